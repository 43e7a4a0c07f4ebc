//! The records in order, within two budgets. A record's *position* counts all that came before it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::Budget;
use super::block::{Block, Event, Kept};
use super::sent::Sent;

#[derive(Clone, Default)]
pub(super) struct Store {
    /// They are shared with any copy of the session.
    sealed: VecDeque<Arc<Block>>,
    pub open: Block,
    /// Of the sealed blocks.
    log_bytes: usize,
    long_bytes: usize,
    /// Before this position, long commands are clipped and typed lines are gone.
    whole_from: u64,
}

impl Store {
    pub fn positions(&self) -> Range<u64> {
        self.sealed.front().map_or(self.open.first, |block| block.first)..self.open.end()
    }

    /// No replay can begin before this position.
    pub fn whole_from(&self) -> u64 {
        self.whole_from.max(self.positions().start)
    }

    pub fn bytes(&self) -> usize {
        self.log_bytes + self.long_bytes + self.open.log_bytes() + self.open.long_bytes()
    }

    /// Begins a new block, and forgets the oldest of what is past the budgets.
    pub fn seal(&mut self, budget: &Budget) {
        let full = self.open.seal();
        self.log_bytes += full.log_bytes();
        self.long_bytes += full.long_bytes();
        self.sealed.push_back(Arc::new(full));
        while self.log_bytes > budget.log_bytes
            && let Some(oldest) = self.sealed.pop_front()
        {
            self.log_bytes -= oldest.log_bytes();
            self.long_bytes -= oldest.long_bytes();
        }
        let whole = self.sealed.partition_point(|block| block.end() <= self.whole_from);
        for block in self.sealed.range_mut(whole..) {
            if self.long_bytes <= budget.long_bytes {
                break;
            }
            self.long_bytes -= block.long_bytes();
            self.whole_from = block.end();
            Arc::make_mut(block).forget_long();
        }
    }

    /// Forgets the records from `position` on.
    pub fn truncate(&mut self, position: u64) {
        while self.open.first > position
            && let Some(last) = self.sealed.pop_back()
        {
            self.log_bytes -= last.log_bytes();
            self.long_bytes -= last.long_bytes();
            self.open = Arc::unwrap_or_clone(last);
        }
        self.open.truncate(position);
    }

    fn block(&self, index: usize) -> &Block {
        self.sealed.get(index).map_or(&self.open, |block| block)
    }

    /// The records at these positions, oldest first.
    pub fn range(&self, wanted: Range<u64>) -> impl DoubleEndedIterator<Item = (u64, Kept<'_>)> {
        let index_of = |position| self.sealed.partition_point(|block| block.end() <= position);
        (index_of(wanted.start)..=index_of(wanted.end)).flat_map(move |index| {
            let block = self.block(index);
            let own = wanted.start.max(block.first)..wanted.end.min(block.end());
            own.filter_map(|position| Some((position, block.get(position)?)))
        })
    }

    /// The position of the first record whose number is at least this.
    pub fn position_of(&self, number: u64) -> u64 {
        let begins_earlier = |block: &Block| block.first_number().is_some_and(|it| it < number);
        let earlier = self.sealed.partition_point(|block| begins_earlier(block));
        match earlier.checked_sub(1) {
            _ if begins_earlier(&self.open) => self.open.position_of(number),
            Some(last) => self.block(last).position_of(number),
            None => self.positions().start,
        }
    }

    /// The commands with these numbers, oldest first.
    pub fn commands(&self, numbers: Range<u64>) -> impl DoubleEndedIterator<Item = Sent<'_>> {
        let positions = self.position_of(numbers.start)..self.position_of(numbers.end);
        self.range(positions).filter_map(|(_, kept)| match kept.event {
            Event::Command(sent) => Some(sent),
            _ => None,
        })
    }

    pub fn first_number(&self) -> Option<u64> {
        self.block(0).first_number()
    }
}
