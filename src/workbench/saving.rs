//! The journal as a script.

use super::journal::{Gap, INPUT_BYTES};
use super::world::Input;
use super::{Session, Workbench};
use crate::engine::clients::without_secrets;
use crate::script::amounts::{DAY_MS, HOUR_MS, spell_duration};
use crate::script::teaching::Part;
use crate::script::translation;
use crate::script::{Directive, Line, Script, words};
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg};

/// A `:wait` that the heaviest traffic, or the most watchdogs, are allowed.
const BUSY_PIECE_MS: i64 = HOUR_MS / 12;

impl Input {
    /// The line that gives this input, in the newest format.
    pub(super) fn spell(&self) -> String {
        match self {
            Self::Command(words) => Line::spell(&without_password(words)),
            Self::Fill(fill) => fill.to_string(),
            Self::Wait(ms) => format!(":wait {}", spell_duration(*ms)),
            Self::Preset(preset) => format!(":preset {}", preset.name()),
            Self::Split(Some(plan)) => plan.to_string(),
            Self::Split(None) => ":split off".to_owned(),
            Self::Traffic(Some(plan)) => plan.to_string(),
            Self::Traffic(None) => ":traffic off".to_owned(),
            Self::Client(name) => format!(":client {name}"),
            Self::Locking(order) => order.to_string(),
            Self::Staging(order) => order.to_string(),
            Self::Note(directive) => spell_note(directive),
        }
    }

    fn spell_in(&self, format: u64) -> String {
        match self {
            Self::Command(words) if format == 1 => Line::join(&without_password(words)),
            _ => self.spell(),
        }
    }
}

fn spell_note(directive: &Directive) -> String {
    match directive {
        Directive::View(view) => format!(":view {view}"),
        Directive::Inspect(key) => format!(":inspect {}", words::spell(key)),
        Directive::Slow(Some(ms)) => format!(":slow {}", spell_duration(*ms)),
        Directive::Slow(None) => ":slow off".to_owned(),
        Directive::Say(text) => translation::spell("say", text),
        Directive::Teach(Part::Section(title)) => translation::spell("section", title),
        Directive::Ask(text) => translation::spell("ask", text),
        Directive::Expect(expectation, text) => format!(":{} {text}", expectation.directive()),
        // No other directive is kept as a note.
        _ => String::new(),
    }
}

impl Session {
    /// Why no text can repeat the session, if the entries from `first` on are part of it.
    pub(super) fn obstacle(&self, first: usize) -> Option<Message> {
        let journal = &self.history.journal;
        let has_secret = |input: &Input| matches!(input, Input::Command(words) if without_secrets(words) != *words);
        match journal.gap {
            Some(Gap::Network) => Some(msg!("unrepeatable-network")),
            Some(Gap::TooLong) => {
                Some(msg!("unrepeatable-too-long", mebibytes = INPUT_BYTES >> 20))
            }
            Some(Gap::Limit) => Some(msg!("unrepeatable-limit")),
            None if !self.world.engines.main().has_password() => None,
            None => (journal.entries().iter().skip(first))
                .any(|entry| has_secret(&entry.input))
                .then(|| msg!("unrepeatable-password")),
        }
    }
}

impl Workbench {
    /// Everything done so far, as a script that gives the same replies and the same state. A
    /// session that began as a script of format 1 stays in it, because the format sets the prices
    /// of memory, and so the victims.
    pub fn as_script(&self) -> Result<String, Message> {
        if let Some(why) = self.session.obstacle(0) {
            return Err(msg!("save-refused", why = why));
        }
        let opening = self.session.opening;
        let mut script = format!(
            "# {}\n:format {}\n:preset {}\n:seed {}\n:start {}\n\n",
            msg!("save-heading").in_english(),
            opening.format,
            opening.preset.name(),
            opening.seed,
            opening.start.0
        );
        // Notes wait here, because a check of steps looks back only as far as the last `:wait`,
        // and so must come before the time that passed while it was typed.
        let mut later = String::new();
        let (mut now, mut piece_ms) = (opening.start, DAY_MS);
        for entry in self.session.history.journal.entries() {
            let line = entry.input.spell_in(opening.format) + "\n";
            if matches!(entry.input, Input::Note(Directive::Expect(check, _)) if check.is_of_a_step())
            {
                script += &line;
                continue;
            }
            later.extend(idle_time(entry.at.now.ms_since(now), piece_ms).chain([line]));
            now = entry.ended();
            if let Input::Traffic(Some(_)) | Input::Locking(_) | Input::Staging(_) = entry.input {
                piece_ms = BUSY_PIECE_MS;
            }
            if !matches!(entry.input, Input::Note(_)) {
                script += &std::mem::take(&mut later);
            }
        }
        script += &later;
        script.extend(idle_time(self.world().now().ms_since(now), piece_ms));
        match Script::parse("", script.as_bytes(), opening) {
            Ok(_) => Ok(script),
            Err(error) => Err(msg!("save-unreadable", why = error.message)),
        }
    }
}

/// Time that passed by itself, in pieces that stay under the limits of one `:wait`.
fn idle_time(ms: i64, piece_ms: i64) -> impl Iterator<Item = String> {
    let starts = (0..ms).step_by(piece_ms as usize);
    starts.map(move |start| Input::Wait(piece_ms.min(ms - start)).spell() + "\n")
}

/// With no password set, only the user's name decides whether AUTH succeeds, so `default` stays.
fn without_password(words: &[Bytes]) -> Vec<Bytes> {
    let mut public = without_secrets(words);
    let first_secret = words.iter().zip(&public).position(|(word, shown)| word != shown);
    if let Some(at) = first_secret.filter(|&at| *words[at] == *b"default" && at + 1 < words.len()) {
        public[at] = words[at].clone();
    }
    public
}
