//! Each live engine has a ledger. A copy of a world has none until it is given one.

use crate::engine::ledger::Ledger;
use crate::trace::story::{Occasion, Stamp};
use crate::workbench::journal::Mark;
use crate::workbench::{Side, World};

/// One for each side.
pub(in crate::workbench) type Ledgers = [Option<Box<Ledger>>; 2];

impl Mark {
    /// The last occasion that the world had seen by then.
    pub(in crate::workbench) fn occasion(self) -> Occasion {
        Occasion { stamp: Stamp::after(self.number), at: self.now }
    }
}

impl World {
    fn lend(&mut self, ledger: Option<Box<Ledger>>) -> Option<Box<Ledger>> {
        self.engines.main_mut().lend(ledger)
    }

    pub(in crate::workbench) fn with_new_ledger(mut self) -> Self {
        self.lend(Some(Box::default()));
        self
    }

    /// For a state that was loaded: the commands that loaded it are nothing that happened to its keys.
    pub(in crate::workbench) fn begin_stories_now(&mut self) {
        let now = self.now();
        if let Some(ledger) = self.engines.main_mut().ledger_mut() {
            ledger.begin_afresh(now);
        }
    }

    /// Says which input the next lines of the ledgers belong to.
    #[inline]
    pub(in crate::workbench) fn stamp(&mut self, input: u64) {
        if let Some(ledger) = self.engines.main_mut().ledger_mut() {
            ledger.stamp = Stamp::during(input);
        }
        self.split.iter_mut().for_each(|split| split.world.stamp(input));
    }

    pub(in crate::workbench) fn stamp_tick(&mut self) {
        if let Some(ledger) = self.engines.main_mut().ledger_mut() {
            ledger.stamp = Stamp::after(ledger.stamp.input());
        }
    }

    /// For a copy that will go on live, such as the second world of a split.
    pub(in crate::workbench) fn copy_ledgers_of(&mut self, original: &Self) {
        let is_split = self.split.is_some();
        for (side, own) in
            Side::BOTH.into_iter().zip(original.sides()).take(1 + usize::from(is_split))
        {
            self.side_mut(side).lend(own.engines.main().keyspace().ledger().cloned().map(Box::new));
        }
    }

    /// Notes that this world's ledger has just parted from the one that it was copied from.
    pub(in crate::workbench) fn fork_ledger(&mut self) {
        if let Some(ledger) = self.engines.main_mut().ledger_mut() {
            ledger.forked_after = ledger.stamp.input();
            ledger.stamp = Stamp::during(ledger.forked_after + 1);
        }
    }

    pub(in crate::workbench) fn take_ledgers(&mut self) -> Ledgers {
        Side::BOTH.map(|side| self.side_mut(side).lend(None))
    }

    /// Gives a world that was rebuilt up to `mark` what the ledgers knew by then. If its second
    /// engine is not the one that they were kept for, that one's story starts afresh.
    pub(in crate::workbench) fn resume_ledgers(&mut self, [first, second]: Ledgers, mark: Mark) {
        let cut = |mut ledger: Box<Ledger>| {
            ledger.truncate(mark.occasion());
            ledger
        };
        self.lend(first.map(cut));
        if let Some(split) = &mut self.split {
            let second = second.filter(|ledger| ledger.forked_after < mark.number);
            let fresh = || Box::new(Ledger::beginning_late(mark.occasion()));
            split.world.lend(Some(second.map_or_else(fresh, cut)));
        }
    }
}
