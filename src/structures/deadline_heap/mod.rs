//! A binary min-heap of deadlines in an array, with lazy deletion.
//!
//! **Idea.** The record at index `i` has its children at `2i + 1` and `2i + 2`, so the tree needs
//! no links. A heap cannot find a given key's record, so changing a deadline leaves the old
//! record behind: the key's version moves on, and the record, stamped with the old version, is
//! *stale*. It is dropped when it reaches the top.
//!
//! **Invariant.** No record is due before its parent, so the top is the next deadline.
//!
//! **Cost.** O(log n) to push or pop, O(1) to cancel or to read the top.

#[cfg(test)]
mod tests;

use super::bytes::Bytes;
use super::handle::{Column, Handle};
use crate::trace::expiry::{HeapEvent, HeapItem, HeapWindow};
use crate::trace::{Timestamp, Tracer, Work};

/// Compaction waits for this many stale records, so that a small demo keeps them all on show.
const COMPACTION_MINIMUM: usize = 256;
/// … and for this many per live record, so that its O(n) cost is O(1) per cancellation.
const COMPACTION_RATIO: usize = 3;
/// Six full levels.
const TOP_SHOWN: usize = 63;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub deadline: Timestamp,
    pub owner: Handle,
    version: u32,
    /// A stale record can outlive its key, and is still drawn by name.
    key: Bytes,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeadlineHeap {
    records: Vec<Record>,
    /// Odd while the owner has a deadline.
    versions: Column<u32>,
    stale: usize,
}

impl DeadlineHeap {
    pub const RECORD_BYTES: usize = size_of::<Record>() + size_of::<u32>();

    /// Gives `owner` a deadline, in place of any it had.
    pub fn set(&mut self, owner: Handle, key: &Bytes, deadline: Timestamp, tracer: &Tracer) {
        self.cancel(owner, key, tracer);
        let version = self.versions.get(owner).wrapping_add(1);
        self.versions.set(owner, version);
        self.records.push(Record { deadline, owner, version, key: key.clone() });
        let last = self.records.len() - 1;
        self.report(tracer, last, || HeapEvent::Pushed { item: self.item(last) });
        tracer.checked_once(
            #[inline(always)]
            |tracer| self.sift_up(last, tracer),
        );
    }

    /// Makes the owner's record stale, wherever it is.
    #[inline(always)]
    pub fn cancel(&mut self, owner: Handle, key: &Bytes, tracer: &Tracer) {
        if !self.retire(owner) {
            return;
        }
        self.stale += 1;
        self.report(tracer, 0, || HeapEvent::WentStale { key: key.label() });
        if self.stale >= COMPACTION_MINIMUM && self.stale > COMPACTION_RATIO * self.live() {
            self.compact(tracer);
        }
    }

    /// Moves the owner's version on, if it has a deadline.
    fn retire(&mut self, owner: Handle) -> bool {
        let version = self.versions.get(owner);
        let had_deadline = version % 2 == 1;
        if had_deadline {
            self.versions.set(owner, version.wrapping_add(1));
        }
        had_deadline
    }

    pub fn top(&self) -> Option<&Record> {
        self.records.first()
    }

    pub fn is_stale(&self, record: &Record) -> bool {
        self.versions.get(record.owner) != record.version
    }

    /// Removes the top record, and returns its owner unless it was stale.
    pub fn pop(&mut self, tracer: &Tracer) -> Option<Handle> {
        let stale = self.is_stale(self.top()?);
        let top = self.records.swap_remove(0);
        if stale {
            self.stale -= 1;
        } else {
            self.retire(top.owner);
        }
        self.report(tracer, 0, || HeapEvent::Popped {
            item: HeapItem { index: 0, key: top.key.label(), deadline: top.deadline, stale },
            replacement: self.top().map(|_| self.item(0)),
        });
        tracer.checked_once(
            #[inline(always)]
            |tracer| self.sift_down(0, tracer),
        );
        (!stale).then_some(top.owner)
    }

    #[inline(always)]
    fn sift_up(&mut self, mut child: usize, tracer: &Tracer) {
        while child > 0 {
            let parent = (child - 1) / 2;
            if !self.is_earlier(child, parent, tracer) {
                return self.report(tracer, child, || HeapEvent::StaysBelow {
                    item: self.item(child),
                    parent: self.item(parent),
                });
            }
            self.swap(child, parent, tracer);
            self.report(tracer, child, || HeapEvent::RoseAbove {
                item: self.item(parent),
                former_parent: self.item(child),
            });
            child = parent;
        }
    }

    #[inline(always)]
    fn sift_down(&mut self, mut parent: usize, tracer: &Tracer) {
        while let Some(child) = self.earlier_child(parent, tracer) {
            if !self.is_earlier(child, parent, tracer) {
                return self.report(tracer, child, || HeapEvent::StaysAbove {
                    item: self.item(parent),
                    child: self.item(child),
                });
            }
            self.swap(child, parent, tracer);
            self.report(tracer, child, || HeapEvent::SankBelow {
                item: self.item(child),
                former_child: self.item(parent),
            });
            parent = child;
        }
    }

    #[inline(always)]
    fn earlier_child(&self, parent: usize, tracer: &Tracer) -> Option<usize> {
        let (left, right) = (2 * parent + 1, 2 * parent + 2);
        if right >= self.len() {
            return (left < self.len()).then_some(left);
        }
        let (earlier, later) =
            if self.is_earlier(right, left, tracer) { (right, left) } else { (left, right) };
        self.report(tracer, earlier, || HeapEvent::EarlierChild {
            earlier: self.item(earlier),
            later: self.item(later),
        });
        Some(earlier)
    }

    #[inline(always)]
    fn is_earlier(&self, a: usize, b: usize, tracer: &Tracer) -> bool {
        tracer.count(Work::Compared, 1);
        self.records[a].deadline < self.records[b].deadline
    }

    #[inline(always)]
    fn swap(&mut self, a: usize, b: usize, tracer: &Tracer) {
        tracer.count(Work::Swapped, 1);
        self.records.swap(a, b);
    }

    /// Drops every stale record, then restores the order from the bottom up, in O(n).
    fn compact(&mut self, tracer: &Tracer) {
        tracer.count(Work::Visited, self.len());
        let versions = &self.versions;
        self.records.retain(|record| versions.get(record.owner) == record.version);
        let dropped = std::mem::take(&mut self.stale);
        for parent in (0..self.len() / 2).rev() {
            self.sift_down(parent, &Tracer::off());
        }
        self.report(tracer, 0, || HeapEvent::Compacted { dropped, kept: self.len() });
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn live(&self) -> usize {
        self.len() - self.stale
    }

    /// The top levels, and each pair of siblings from there down to the focus's children.
    pub fn window(&self, focus: usize) -> HeapWindow {
        let focus = focus.min(self.len().saturating_sub(1));
        let path = std::iter::successors(Some(focus), |&index| Some(index.checked_sub(1)? / 2));
        let children = path.flat_map(|parent| [2 * parent + 1, 2 * parent + 2]);
        let mut indexes: Vec<usize> = (0..TOP_SHOWN).chain(children).collect();
        indexes.retain(|&index| index < self.len());
        indexes.sort_unstable();
        indexes.dedup();
        let items = indexes.into_iter().map(|index| self.item(index)).collect();
        HeapWindow { len: self.len(), stale: self.stale, focus, items }
    }

    /// Tells why a sweep stops here.
    pub fn report_not_due(&self, tracer: &Tracer) {
        if !self.is_empty() {
            self.report(tracer, 0, || HeapEvent::NotDue { item: self.item(0) });
        }
    }

    fn item(&self, index: usize) -> HeapItem {
        let record = &self.records[index];
        let stale = self.is_stale(record);
        HeapItem { index, key: record.key.label(), deadline: record.deadline, stale }
    }

    #[inline(always)]
    fn report(&self, tracer: &Tracer, focus: usize, event: impl FnOnce() -> HeapEvent) {
        tracer.step(move || (event(), self.window(focus)));
    }
}
