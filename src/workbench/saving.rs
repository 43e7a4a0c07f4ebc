//! The journal as a script.

use super::journal::{Gap, INPUT_BYTES};
use super::transcript::Transcript;
use super::world::Input;
use super::{Session, Workbench};
use crate::engine::clients::without_secrets;
use crate::script::amounts::spell_duration;
use crate::script::teaching::Part;
use crate::script::translation;
use crate::script::{Directive, Line, Script, words};
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg};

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

    /// `hide` takes any password out of a command.
    pub(super) fn spell_in(&self, format: u64, hide: impl Fn(&[Bytes]) -> Vec<Bytes>) -> String {
        match self {
            Self::Command(words) if format == 1 => Line::join(&hide(words)),
            Self::Command(words) => Line::spell(&hide(words)),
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
        let (opening, mut script) = (self.session.opening, String::new());
        let mut emit = |line: &str| script.extend([line, "\n"]);
        if !self.capture().is_empty() {
            return self.write_capture(&mut emit).map(drop).map(|()| script);
        }
        if let Some(why) = self.session.obstacle(0) {
            return Err(msg!("save-refused", why = why));
        }
        let mut transcript = Transcript::begin(opening, &mut emit);
        for entry in self.session.history.journal.entries() {
            transcript.add_entry(entry, entry.input.spell_in(opening.format, without_password));
        }
        transcript.end(self.world().now());
        match Script::parse("", script.as_bytes(), opening) {
            Ok(_) => Ok(script),
            Err(error) => Err(msg!("save-unreadable", why = error.message)),
        }
    }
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
