//! The journal as a script.

use super::Workbench;
use super::journal::Gap;
use super::world::Input;
use crate::engine::clients::without_secrets;
use crate::script::amounts::{DAY_MS, HOUR_MS, spell_duration};
use crate::script::{FORMAT_VERSION, Line, Script};
use crate::structures::bytes::Bytes;

/// A `:wait` that the heaviest traffic, or the most watchdogs, are allowed.
const BUSY_PIECE_MS: i64 = HOUR_MS / 12;

impl Input {
    /// The line that gives this input.
    pub(super) fn spell(&self) -> String {
        match self {
            Self::Command(words) => Line::spell(&without_password(words)),
            Self::Fill(fill) => fill.to_string(),
            Self::Wait(ms) => format!(":wait {}", spell_duration(*ms)),
            Self::Preset(preset) => format!(":preset {}", preset.name()),
            Self::Traffic(Some(plan)) => plan.to_string(),
            Self::Traffic(None) => ":traffic off".to_owned(),
            Self::Client(name) => format!(":client {name}"),
            Self::Locking(order) => order.to_string(),
            Self::Note(line) => line.clone(),
        }
    }
}

impl Workbench {
    /// Everything done so far, as a script that gives the same replies and the same state.
    pub fn as_script(&self) -> Result<String, String> {
        let (journal, opening) = (&self.session.journal, self.session.opening);
        match journal.gap {
            Some(Gap::Network) => return Err("network clients' commands are not recorded, so no script can repeat this session; :save FILE.resp writes the keys".to_owned()),
            Some(Gap::TooLong) => return Err("the session outgrew its 64 MiB journal, so no script can repeat it; :save FILE.resp writes the keys".to_owned()),
            None => {}
        }
        let has_password = self.engine().has_password();
        let mut lines = vec![format!(
            "# Saved by keyglass. Repeat it with keyglass run, play or record.\n\
             :format {FORMAT_VERSION}\n:preset {}\n:seed {}\n:start {}\n",
            opening.preset.name(),
            opening.seed,
            opening.start.0
        )];
        let (mut now, mut piece_ms, mut after_last_change) = (opening.start, DAY_MS, 1);
        for entry in journal.entries() {
            let line = entry.input.spell();
            match &entry.input {
                // A check of steps looks back only as far as the last `:wait`.
                Input::Note(note) if note.starts_with(":expect-step ") => {
                    lines.insert(after_last_change, line);
                    after_last_change += 1;
                    continue;
                }
                Input::Command(words) if has_password && without_secrets(words) != *words => {
                    return Err("passwords are never saved, so no script can repeat what was typed with one; :save FILE.resp writes the keys".to_owned());
                }
                _ => {}
            }
            lines.extend(idle_time(entry.at.now.ms_since(now), piece_ms));
            lines.push(line);
            now = entry.ended();
            if let Input::Traffic(Some(_)) | Input::Locking(_) = entry.input {
                piece_ms = BUSY_PIECE_MS;
            }
            if !matches!(entry.input, Input::Note(_)) {
                after_last_change = lines.len();
            }
        }
        lines.extend(idle_time(self.world().now().ms_since(now), piece_ms));
        let script = lines.join("\n") + "\n";
        match Script::parse("the script", script.as_bytes(), opening) {
            Ok(_) => Ok(script),
            Err(error) => {
                Err(format!("this session cannot be repeated, because {}", error.message))
            }
        }
    }
}

/// Time that passed by itself, in pieces that stay under the limits of one `:wait`.
fn idle_time(ms: i64, piece_ms: i64) -> impl Iterator<Item = String> {
    let starts = (0..ms).step_by(piece_ms as usize);
    starts.map(move |start| Input::Wait(piece_ms.min(ms - start)).spell())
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
