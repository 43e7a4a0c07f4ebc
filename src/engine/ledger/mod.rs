//! A compact record of what happens to keys, from which a key's story is put together on demand.
//!
//! A ledger is no part of an engine's state. The workbench *lends* one to each live engine. A copy
//! of the engine has none, so a replay records nothing twice, and `serve` never has one.
//!
//! Each read and each change adds one line of fixed size. Reads and changes have a ring each, so a
//! flood of reads never pushes out the write that explains them.

mod actors;
mod chains;
mod giants;
mod loan;
mod names;
mod ring;
mod writing;

pub use self::chains::{Chains, Fingerprint, Line};
pub(super) use self::loan::Loan;
pub use self::names::RECENT_READS;
pub use self::ring::Ring;
pub(super) use self::writing::Departing;

use self::actors::Actors;
use self::giants::Giants;
use self::names::Names;
use self::writing::Draft;
use crate::trace::story::{Address, Doer, Eviction, Occasion, Stamp};
use crate::trace::{Timestamp, Tint};

/// Of reads, and of changes: a quarter of an hour at 1,000 a second.
pub const LINES_KEPT: usize = 1_000_000;
const REMARKS_KEPT: usize = 1 << 18;
const UPHEAVALS_KEPT: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    Hit,
    Miss,
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    pub ttl: TtlChange,
    pub tint: Tint,
    /// After a write, or until the key's end. [`Timestamp::NEVER`] for none.
    pub deadline: Timestamp,
    remark: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    Created,
    Wrote,
    Retimed,
    Arrived,
    Deleted,
    Emptied,
    Moved,
    Expired,
    Evicted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TtlChange {
    #[default]
    None,
    Set,
    Dropped,
}

/// What happens to whole databases at once, and so has no line for each key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upheaval {
    Flushed(Option<u8>),
    Swapped(u8, u8),
}

/// What few changes need, and is too large for every line to have room for.
#[derive(Clone, Copy, Debug)]
enum Remark {
    Eviction(Eviction),
    Address(Address),
}

#[derive(Clone, Debug)]
pub struct Ledger {
    pub reads: Chains<Lookup>,
    pub changes: Chains<Change>,
    pub upheavals: Ring<Line<Upheaval>>,
    remarks: Ring<Remark>,
    actors: Actors,
    names: Names,
    giants: Giants,
    /// The input in hand, which only the workbench knows.
    pub stamp: Stamp,
    /// For the second engine of a split: the last input that it shared with the first.
    pub forked_after: u64,
    began: Option<Timestamp>,
    draft: Draft,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            reads: Chains::new(LINES_KEPT),
            changes: Chains::new(LINES_KEPT),
            upheavals: Ring::new(UPHEAVALS_KEPT),
            remarks: Ring::new(REMARKS_KEPT),
            actors: Actors::new(),
            names: Names::default(),
            giants: Giants::default(),
            stamp: Stamp::default(),
            forked_after: 0,
            began: None,
            draft: Draft::default(),
        }
    }
}

impl Ledger {
    /// For an engine that already has a past, of which nothing is known.
    pub fn beginning_late(now: Occasion) -> Self {
        let (stamp, forked_after) = (now.stamp, now.stamp.input());
        Self { stamp, forked_after, began: Some(now.at), ..Self::default() }
    }

    /// Forgets every line, though not which keys are the largest.
    pub fn begin_afresh(&mut self, at: Timestamp) {
        let (giants, stamp) = (std::mem::take(&mut self.giants), self.stamp);
        *self = Self { giants, ..Self::beginning_late(Occasion { stamp, at }) };
    }

    /// Forgets everything after an occasion.
    pub fn truncate(&mut self, until: Occasion) {
        (0..self.reads.truncate(until)).for_each(|_| self.names.pop());
        self.changes.truncate(until);
        while self.upheavals.newest().is_some_and(|line| line.occasion > until) {
            self.upheavals.pop();
        }
        self.draft.forget_last_writer();
    }

    pub fn doer<T>(&self, line: &Line<T>) -> Option<Doer> {
        self.actors.doer(line.actor)
    }

    pub fn eviction(&self, change: &Change) -> Option<Eviction> {
        match self.remarks.find(change.remark)? {
            Remark::Eviction(eviction) => Some(*eviction),
            Remark::Address(_) => None,
        }
    }

    /// Where a key was moved to, or came from.
    pub fn address(&self, change: &Change) -> Option<Address> {
        match self.remarks.find(change.remark)? {
            Remark::Address(address) => Some(*address),
            Remark::Eviction(_) => None,
        }
    }

    /// The latest reads with their keys, newest first.
    pub fn named_reads(&self) -> impl Iterator<Item = (&[u8], &Line<Lookup>)> {
        let numbers = (0..self.reads.lines.end()).rev();
        self.names.newest_first().zip(numbers.map_while(|number| self.reads.lines.get(number)))
    }

    /// Names that large values were written under.
    pub fn giants(&self) -> impl Iterator<Item = &[u8]> {
        self.giants.keys()
    }

    /// The time before which something has been forgotten.
    pub fn kept_since(&self) -> Option<Timestamp> {
        let read = self.reads.lines.horizon().map(|line| line.occasion.at);
        let change = self.changes.lines.horizon().map(|line| line.occasion.at);
        read.max(change).max(self.began).max(self.upheavals.horizon().map(|line| line.occasion.at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_ledger_fits_the_budget_that_the_docs_state() {
        let lines = LINES_KEPT * (size_of::<Line<Lookup>>() + size_of::<Line<Change>>());
        let rest = REMARKS_KEPT * size_of::<Remark>()
            + UPHEAVALS_KEPT * size_of::<Line<Upheaval>>()
            + actors::KEPT * size_of::<actors::Actor>()
            + 2 * chains::HEADS * size_of::<u32>()
            + 2 * RECENT_READS * (names::LONGEST_NAME + size_of::<usize>());
        assert!(lines + rest <= 160 << 20, "{} MiB", (lines + rest) >> 20);
    }
}
