//! What was typed and what came of it, line by line.

use std::collections::VecDeque;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Typed,
    Reply,
    /// A reply that is an error.
    Error,
    /// A directive did as it was told.
    Done,
    /// Something else that the user should know.
    Notice,
    Hint,
    /// A line that could not be run.
    Problem,
    Narration,
    Expired,
    Evicted,
    /// What a network client sent.
    Remote,
    /// A step's sentence, or a script's call.
    Step,
}

/// The text is already safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub kind: Kind,
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Log {
    lines: VecDeque<LogLine>,
    /// Lines that were dropped or taken from the front.
    gone: u64,
}

impl Log {
    /// A few hours of teaching.
    const KEPT_LINES: usize = 10_000;

    pub fn add(&mut self, kind: Kind, text: impl Into<String>) {
        self.lines.push_back(LogLine { kind, text: text.into() });
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// How many lines were ever added.
    pub fn end(&self) -> u64 {
        self.gone + self.lines.len() as u64
    }

    /// The lines before `end`, oldest first.
    pub fn until(&self, end: u64) -> impl DoubleEndedIterator<Item = &LogLine> + ExactSizeIterator {
        self.lines.iter().take(end.saturating_sub(self.gone) as usize)
    }

    /// For a front end that prints each line once.
    pub fn take(&mut self) -> VecDeque<LogLine> {
        self.gone = self.end();
        std::mem::take(&mut self.lines)
    }

    /// For a front end that keeps a scrollback.
    pub fn trim(&mut self) {
        let excess = self.lines.len().saturating_sub(Self::KEPT_LINES);
        self.lines.drain(..excess);
        self.gone += excess as u64;
    }

    pub(super) fn truncate(&mut self, end: u64) {
        self.lines.truncate(end.saturating_sub(self.gone) as usize);
    }

    /// For a running count, which takes the place of its earlier figure.
    pub(super) fn add_or_replace(&mut self, kind: Kind, text: String, replaces: bool) {
        if replaces {
            self.lines.pop_back();
        }
        self.add(kind, text);
    }
}
