//! Writing a saved script: its opening, its lines, and the time that passed between them.

use super::journal::Entry;
use super::world::Input;
use crate::script::amounts::{DAY_MS, HOUR_MS};
use crate::script::network::{Deed, capture};
use crate::script::{Directive, Opening};
use crate::trace::Timestamp;
use crate::words::msg;

/// A `:wait` that the heaviest traffic, or the most watchdogs, are allowed.
const BUSY_PIECE_MS: i64 = HOUR_MS / 12;

pub(super) struct Transcript<'a> {
    /// Takes each line, without its line end.
    pub emit: &'a mut dyn FnMut(&str),
    start: Timestamp,
    /// Where the lines so far have brought the clock.
    pub now: Timestamp,
    piece_ms: i64,
    /// Notes wait here, because a check of steps looks back only as far as the last `:wait`,
    /// and so must come before the time that passed while it was typed.
    later: Vec<String>,
}

impl<'a> Transcript<'a> {
    pub fn begin(opening: Opening, emit: &'a mut dyn FnMut(&str)) -> Self {
        let Opening { format, preset, seed, start } = opening;
        let (heading, preset) = (msg!("save-heading").in_english(), preset.name());
        emit(&format!(
            "# {heading}\n:format {format}\n:preset {preset}\n:seed {seed}\n:start {}\n",
            start.0
        ));
        Self { emit, start, now: start, piece_ms: DAY_MS, later: Vec::new() }
    }

    pub fn add_entry(&mut self, entry: &Entry, line: String) {
        self.add_input(entry.at.now, &entry.input, line);
        self.now = self.now.max(entry.ended());
    }

    pub fn add_input(&mut self, at: Timestamp, input: &Input, line: String) {
        if matches!(input, Input::Note(Directive::Expect(check, _)) if check.is_of_a_step()) {
            return (self.emit)(&line);
        }
        self.wait_until(at);
        self.later.push(line);
        if let Input::Traffic(Some(_)) | Input::Locking(_) | Input::Staging(_) = input {
            self.piece_ms = BUSY_PIECE_MS;
        }
        if !matches!(input, Input::Note(_)) {
            self.flush();
        }
    }

    /// Such a line has its own time, so it needs a `:wait` only after a very long silence.
    pub fn add_network(&mut self, at: Timestamp, deed: Deed, words: &[impl AsRef<[u8]>]) {
        if at.ms_since(self.now) > self.piece_ms {
            self.wait_until(at);
        }
        self.flush();
        self.now = at;
        (self.emit)(&capture::spell(deed, at.ms_since(self.start), words));
    }

    pub fn end(mut self, now: Timestamp) {
        self.wait_until(now);
        self.flush();
    }

    /// Time that passed by itself, in pieces that stay under the limits of one `:wait`.
    fn wait_until(&mut self, until: Timestamp) {
        while self.now < until {
            let ms = self.piece_ms.min(until.ms_since(self.now));
            self.later.push(Input::Wait(ms).spell());
            self.now = self.now.plus_ms(ms);
        }
    }

    fn flush(&mut self) {
        self.later.drain(..).for_each(|line| (self.emit)(&line));
    }
}
