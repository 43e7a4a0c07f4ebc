//! The journal as a script.

use std::fmt::Write;

use super::Workbench;
use super::journal::Gap;
use super::world::Input;
use crate::engine::clients::without_secrets;
use crate::script::amounts::{HOUR_MS, spell_duration};
use crate::script::{FORMAT_VERSION, Line, Script};

/// Idle time is written in pieces that stay under the limits of one `:wait`, even with traffic.
const LONGEST_PIECE_MS: i64 = HOUR_MS / 12;

impl Input {
    /// The line that gives this input.
    pub(super) fn spell(&self) -> String {
        match self {
            Self::Command(words) => {
                Line::spell(&without_secrets(&words.iter().map(|word| &**word).collect::<Vec<_>>()))
            }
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
        let mut script = format!(
            "# Saved by keyglass. Repeat it with keyglass run, play or record.\n\
             :format {FORMAT_VERSION}\n:preset {}\n:seed {}\n:start {}\n\n",
            opening.preset.name(),
            opening.seed,
            opening.start.0
        );
        let mut now = opening.start;
        for entry in journal.entries() {
            write_idle_time(&mut script, entry.at.now.ms_since(now));
            _ = writeln!(script, "{}", entry.input.spell());
            now = entry.at.now.plus_ms(if let Input::Wait(ms) = entry.input { ms } else { 0 });
        }
        write_idle_time(&mut script, self.world().now().ms_since(now));
        match Script::parse("the script", script.as_bytes(), opening) {
            Ok(_) => Ok(script),
            Err(error) => {
                Err(format!("this session cannot be repeated, because {}", error.message))
            }
        }
    }
}

fn write_idle_time(script: &mut String, mut ms: i64) {
    while ms > 0 {
        _ = writeln!(script, "{}", Input::Wait(ms.min(LONGEST_PIECE_MS)).spell());
        ms -= LONGEST_PIECE_MS;
    }
}
