//! The log of a split: once what both engines said, and apart what they said differently.

use std::sync::Arc;

use super::{Contrast, Side};
use crate::engine::Reply;
use crate::words::msg;
use crate::workbench::log::Tally;
use crate::workbench::outcome::Outcome;
use crate::workbench::world::Said;
use crate::workbench::{Kind, Log, LogLine, LogText, Medium};

/// The lines that end the log, if they count keys that leave both engines.
#[derive(Clone, Copy, Debug)]
pub(in crate::workbench) struct RunningCounts {
    tally: Tally,
    counts: [u64; 2],
    lines: usize,
}

impl LogText {
    /// The one engine that it is true of, if it is not true of both.
    pub fn side(&self) -> Option<Side> {
        match self {
            Self::First(_) => Some(Side::First),
            Self::Second { .. } => Some(Side::Second),
            Self::Message(_) | Self::WholeReply { .. } | Self::Burst(_) => None,
        }
    }

    fn of_side(self, side: Side, contrast: &Contrast) -> Self {
        let name = contrast.name(side);
        match (self, side) {
            (Self::Message(message), Side::First) => Self::First(message),
            (Self::Message(message), Side::Second) => Self::Second { name: name.clone(), message },
            (Self::WholeReply { lead: client, reply }, Side::Second) => {
                Self::WholeReply { lead: format!("[{name}] {client}"), reply }
            }
            (text, _) => text,
        }
    }
}

impl Log {
    /// Adds what `write` says of each side. Without a split, that is only the first.
    pub(in crate::workbench) fn add_each(
        &mut self,
        contrast: Option<&Contrast>,
        write: impl Fn(&mut Self, Side),
    ) {
        let Some(contrast) = contrast else { return write(self, Side::First) };
        let [first, second] = Side::BOTH.map(|side| {
            let mut own = Self::default();
            write(&mut own, side);
            own.take()
        });
        if first == second {
            return first.into_iter().for_each(|line| self.push(line.kind, line.text));
        }
        for (side, lines) in Side::BOTH.into_iter().zip([first, second]) {
            for LogLine { kind, text } in lines {
                self.push(kind, text.of_side(side, contrast));
            }
        }
    }

    pub(in crate::workbench) fn add_of_each(
        &mut self,
        outcome: &Outcome,
        write: impl Fn(&mut Self, &Outcome),
    ) {
        self.add_each(outcome.contrast(), |log, side| write(log, outcome.side(side)));
    }

    pub(in crate::workbench) fn add_said_by_each(
        &mut self,
        contrast: Option<&Contrast>,
        said: [&[Said<Arc<Reply>>]; 2],
        speaker: &str,
        medium: Medium,
    ) {
        let [first, second] = said;
        if contrast.is_none() || first == second {
            return self.add_said(first, speaker, medium);
        }
        if first.len() == second.len() {
            for (one, other) in first.chunks(1).zip(second.chunks(1)) {
                self.add_differing(contrast, [one, other], speaker, medium);
            }
        } else {
            self.add_differing(contrast, said, speaker, medium);
        }
        if medium == Medium::Screen {
            self.trim_if_flooded();
        }
    }

    fn add_differing(
        &mut self,
        contrast: Option<&Contrast>,
        said: [&[Said<Arc<Reply>>]; 2],
        speaker: &str,
        medium: Medium,
    ) {
        let has_reply = said.map(|own| own.iter().any(|it| matches!(it, Said::Reply { .. })));
        self.add_each(contrast, |log, side| {
            log.add_said(said[side as usize], speaker, medium);
            // Where only differences are printed, silence would mean the same reply.
            if side == Side::Second && has_reply == [true, false] {
                log.add(Kind::Reply, msg!("split-no-reply"));
            }
        });
    }

    /// The new figures take the place of the earlier ones.
    pub(in crate::workbench) fn count_each(
        &mut self,
        contrast: &Contrast,
        tally: Tally,
        more: [u64; 2],
    ) {
        if more == [0; 2] {
            return;
        }
        let earlier = self.running_counts.filter(|running| running.tally == tally);
        self.truncate(self.end() - earlier.map_or(0, |running| running.lines as u64));
        let counts = [0, 1].map(|at| more[at] + earlier.map_or(0, |running| running.counts[at]));
        let before = self.len();
        self.add_each(Some(contrast), |log, side| {
            if counts[side as usize] > 0 {
                log.count(tally, counts[side as usize]);
            }
        });
        self.running_counts = Some(RunningCounts { tally, counts, lines: self.len() - before });
    }
}
