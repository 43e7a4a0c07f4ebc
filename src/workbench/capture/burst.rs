//! One line of the log that stands for a run of network commands.

use super::answer::{Counts, Gist, Start};
use super::sent::Heading;
use crate::engine::number::format_double;
use crate::trace::Timestamp;
use crate::words::text::{bytes, printable, quoted};
use crate::words::{Message, msg};
use crate::workbench::Side;

/// Commands that came in one second, with no other line between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    pub first: u64,
    pub last: u64,
    pub at: Timestamp,
    /// They came too fast to read, so the log shows only their counts.
    pub is_folded: bool,
    /// For each side of a split. A folded burst also counts what the ticks of its second did.
    counts: [Counts; 2],
    second: u64,
}

impl Burst {
    pub(in crate::workbench) fn of(heading: &Heading, second: u64, is_folded: bool) -> Self {
        let (first, at) = (heading.number, heading.at);
        let counts = Side::BOTH.map(|side| heading.answer_of(side).counts);
        Self { first, last: first, at, is_folded, counts, second }
    }

    /// Takes the command in, if it belongs here.
    #[inline(always)]
    pub(in crate::workbench) fn takes(
        &mut self,
        next: &Heading,
        second: u64,
        is_folded: bool,
    ) -> bool {
        let belongs =
            (self.last + 1, self.second, self.is_folded) == (next.number, second, is_folded);
        if belongs {
            self.last = next.number;
            self.count([next.answer.counts, next.second.as_ref().unwrap_or(&next.answer).counts]);
        }
        belongs
    }

    #[inline]
    pub(in crate::workbench) fn count(&mut self, more: [Counts; 2]) {
        self.counts[0] += more[0];
        self.counts[1] += more[1];
    }

    pub fn commands(&self) -> u64 {
        self.last + 1 - self.first
    }

    pub fn counts(&self, side: Side) -> Counts {
        self.counts[side as usize]
    }
}

impl Start<'_> {
    /// Such as a pickle, whose escaped bytes would tell nobody anything.
    pub fn is_binary(&self) -> bool {
        self.len > 4 && std::str::from_utf8(self.readable()).is_err()
    }

    /// Without a last character that was cut in two.
    pub fn readable(&self) -> &[u8] {
        match std::str::from_utf8(self.bytes) {
            Err(fault) if fault.error_len().is_none() && !self.is_whole() => {
                &self.bytes[..fault.valid_up_to()]
            }
            _ => self.bytes,
        }
    }
}

impl Gist<'_> {
    /// Much as redis-cli would begin it, on one line.
    pub fn told(&self) -> Message {
        match *self {
            Self::Silence => msg!("gist-silence"),
            Self::Nil => Message::verbatim("(nil)"),
            Self::Integer(number) => Message::verbatim(number.to_string()),
            Self::Double(bits) => Message::verbatim(printable(format_double(f64::from_bits(bits)))),
            Self::Elements(count) => msg!("gist-elements", count = count),
            Self::Pairs(count) => msg!("gist-pairs", count = count),
            Self::Status(start) | Self::Error(start) => Message::verbatim(
                printable(start.readable()) + if start.is_whole() { "" } else { "…" },
            ),
            Self::Text(start) if start.is_binary() => Message::verbatim(bytes(start.len)),
            Self::Text(start) if start.is_whole() => Message::verbatim(quoted(start.bytes)),
            Self::Text(start) => {
                Message::verbatim(format!("{} {}…", bytes(start.len), quoted(start.readable())))
            }
        }
    }
}
