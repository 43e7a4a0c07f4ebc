//! `:expect`, `:expect-part` and `:expect-step`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::budget::STEP_WORK;
use super::journal::Entry;
use super::world::Said;
use super::{KeptFilm, Problem, Workbench};
use crate::engine::Reply;
use crate::narration::{reply, steps};
use crate::script::Directive;
use crate::script::directive::Expectation;
use crate::words::text::printable;
use crate::words::{Message, msg};

/// A larger reply can be checked only until the next command, whoever sends that.
const LASTING_REPLY_BYTES: usize = 1 << 20;
/// How many steps a failed check lists.
const STEPS_LISTED: usize = 60;
const REPLY_COLUMNS: usize = 400;

/// What each client was last told, with its size.
#[derive(Clone, Default)]
pub(super) struct LastReplies(BTreeMap<String, (Arc<Reply>, usize)>);

impl LastReplies {
    pub fn record(&mut self, said: &[Said<Arc<Reply>>]) {
        for said in said {
            if let Said::Reply { client, reply } = said {
                self.0.insert(client.clone(), (Arc::clone(reply), reply.held_bytes()));
            }
        }
    }

    pub fn take(&mut self, client: &str) -> Option<Arc<Reply>> {
        Some(self.0.remove(client)?.0)
    }

    pub fn forget_large(&mut self) {
        self.0.retain(|_, (_, bytes)| *bytes <= LASTING_REPLY_BYTES);
    }
}

/// The sentence of each step, and then the summary.
fn sentences(kept: &KeptFilm) -> impl Iterator<Item = Message> {
    let steps = kept.film.trace.events();
    let steps = steps.map(|event| steps::caption_of(event, kept.film.after.now).sentence);
    steps.chain([kept.summary.clone()]).chain(kept.loop_news())
}

impl Workbench {
    /// A check that holds is kept for `:save`.
    pub(super) fn check(&mut self, expectation: Expectation, wanted: &str) -> Result<(), Problem> {
        let will_hold_again = match expectation {
            Expectation::Step => self.check_step(wanted)?,
            Expectation::Reply => self.check_reply(wanted, reply::is).map(|()| true)?,
            Expectation::PartOfReply => self.check_reply(wanted, reply::contains).map(|()| true)?,
        };
        if will_hold_again {
            self.note(Directive::Expect(expectation, wanted.to_owned()));
        }
        Ok(())
    }

    fn check_reply(
        &mut self,
        wanted: &str,
        holds: fn(&Reply, &str) -> bool,
    ) -> Result<(), Message> {
        let last = self.session.last_replies.0.get(self.world().client_name()).cloned();
        let (reply, bytes) =
            last.ok_or_else(|| msg!("expect-no-reply", wanted = printable(wanted)))?;
        self.spend(bytes as u64);
        if holds(&reply, wanted) {
            return Ok(());
        }
        Err(msg!(
            "expect-other-reply",
            wanted = printable(wanted),
            reply = reply::brief(&reply, REPLY_COLUMNS)
        ))
    }

    /// Returns false if only a tick that came with real time says it: a saved script films those
    /// differently.
    fn check_step(&mut self, wanted: &str) -> Result<bool, Problem> {
        let steps: usize = self.session.history.films_of_line().map(KeptFilm::result).sum();
        self.spend(STEP_WORK * steps as u64);
        let history = &self.session.history;
        let says_it = |kept: &&KeptFilm| sentences(kept).any(|said| said.is_described_by(wanted));
        let Some(oldest) = history.films_of_line().filter(says_it).last() else {
            let message = msg!("expect-no-step", wanted = printable(wanted));
            return Err(Problem { message, details: self.list_steps() });
        };
        Ok(Some(oldest.after.now) <= history.journal.last_change().map(Entry::ended))
    }

    /// What the steps do say, each with the id that would check it.
    fn list_steps(&self) -> Vec<Message> {
        let films: Vec<&KeptFilm> = self.session.history.films_of_line().collect();
        let mut all = films.into_iter().rev().flat_map(sentences).filter_map(|sentence| {
            Some(msg!("expect-listed-step", id = sentence.spelling()?, sentence = sentence))
        });
        let mut listed: Vec<Message> = all.by_ref().take(STEPS_LISTED).collect();
        let rest = all.count();
        listed.extend((rest > 0).then(|| msg!("expect-more-steps", count = rest)));
        if !listed.is_empty() {
            listed.insert(0, msg!("expect-steps-say"));
        }
        listed
    }
}
