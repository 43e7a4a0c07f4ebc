//! The links that Share offers. The page packs a script into its link.

use serde_json::{Value, json};

use super::showing::{THE_END, practice_address};
use super::{Page, spell_bytes};
use crate::words::{Language, Message, msg};

/// The name of a session, as a download and in a link.
pub const SESSION_NAME: &str = "session.redis";

impl Page {
    pub(super) fn offer_links(&mut self) {
        let offers = match &self.showing.desk {
            Some(desk) => {
                let address = practice_address(desk.sitting.set);
                let fresh = format!("practice={}", desk.sitting.set.topic.name);
                vec![
                    offer(&msg!("page-share-problems"), &address, None),
                    offer(&msg!("page-share-topic"), &fresh, None),
                ]
            }
            None => self.lesson_offers().into_iter().chain([self.session_offer()]).collect(),
        };
        let language = Language::current().code();
        self.errands.push(json!({ "type": "offers", "offers": offers, "language": language }));
    }

    fn lesson_offers(&self) -> Vec<Value> {
        let Some(lesson) = self.app.workbench.lesson_status() else { return Vec::new() };
        let script = self.showing.source.as_deref().map(|source| (lesson.name.as_str(), source));
        let start =
            if script.is_some() { String::new() } else { format!("lesson={}", lesson.name) };
        let here = format!("{start}&section={}", lesson.beats_done);
        let mut offers = vec![offer(&msg!("page-share-lesson"), &start, script)];
        if lesson.beats_done > 1 {
            offers.push(offer(&msg!("page-share-beat", beat = lesson.beats_done), &here, script));
        }
        offers
    }

    fn session_offer(&self) -> Value {
        let (bench, label) = (&self.app.workbench, msg!("page-share-session"));
        if bench.lesson_script().is_none() && !bench.own_work().is_worth_keeping() {
            return offer(&msg!("page-share-page"), "", None);
        }
        match bench.as_script() {
            Ok(script) => offer(
                &label,
                &format!("section={THE_END}"),
                Some((SESSION_NAME, script.as_bytes())),
            ),
            Err(why) => json!({ "label": label.to_string(), "refusal": why.to_string() }),
        }
    }
}

/// `script` is a name and a text.
fn offer(label: &Message, address: &str, script: Option<(&str, &[u8])>) -> Value {
    let script = script.map(|(name, text)| json!({ "name": name, "bytes": spell_bytes(text) }));
    json!({ "label": label.to_string(), "address": address, "script": script })
}
