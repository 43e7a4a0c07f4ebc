//! A binary min-heap of deadlines, with lazy deletion.
//!
//! **Idea.** A *heap* is a binary tree in which every record is due no later than its children, so
//! the top record has the next deadline. The tree needs no pointers. It lies in an array, level by
//! level, and the record at index `i` has its children at `2i + 1` and `2i + 2`.
//!
//! **Example.** `d`, due in 20 s, is added at the end of the array. It is due before its parent
//! `b`, so they swap. It is due after its new parent `a`, so it stays there.
//!
//! ```text
//!         a 10                      a 10
//!        ╱    ╲                    ╱    ╲
//!     b 50    c 30      ─▶      d 20    c 30
//!     ╱                         ╱
//!  d 20                      b 50
//!
//!  [a, b, c, d]              [a, d, c, b]
//! ```
//!
//! **Lazy deletion.** The heap cannot find the record of a given key without a search. So when a
//! key's deadline changes, the old record stays where it is. Each key has a *version* number, which
//! goes up with each change, and each record has the version that it was made for. A record with
//! an old version is *stale*, and is dropped when it reaches the top.
//!
//! **Invariant.** No record is due before its parent.
//!
//! **Cost.** O(log n) to push or pop, since a record passes each level at most once. O(1) to cancel
//! a deadline or to read the top.

mod record;
#[cfg(test)]
mod tests;
mod window;

pub use self::record::Record;
use self::record::Version;
use super::arena::release_spare_room;
use super::handle::{Column, Handle, NewHandles};
use crate::trace::expiry::HeapEvent;
use crate::trace::{Label, Tracer, Work};

/// Compaction waits for this many stale records, so that a small demo keeps them all on show.
const COMPACTION_MINIMUM: usize = 256;
/// It also waits for this many for each live record, so that it adds O(1) to each cancellation.
const COMPACTION_RATIO: usize = 3;

/// A place in the array, and so in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Index(usize);

impl Index {
    const TOP: Self = Self(0);

    fn parent(self) -> Option<Self> {
        Some(Self(self.0.checked_sub(1)? / 2))
    }

    fn children(self) -> [Self; 2] {
        [Self(2 * self.0 + 1), Self(2 * self.0 + 2)]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeadlineHeap {
    records: Vec<Record>,
    versions: Column<Version>,
    stale: usize,
    /// What the records' long keys take outside the array.
    key_bytes: usize,
}

impl DeadlineHeap {
    /// Gives `owner` a deadline, in place of any that it had.
    pub fn push(&mut self, owner: Handle, mut record: Record, tracer: &Tracer) {
        self.cancel(owner, || record.label(), tracer);
        let version = self.versions.get(owner).next();
        self.versions.set(owner, version);
        record.belong_to(owner, version);
        self.key_bytes += record.key_bytes();

        self.records.push(record);
        let last = Index(self.len() - 1);
        self.report(tracer, last, || HeapEvent::Pushed { item: self.item(last) });
        self.sift_up(last, tracer);
    }

    /// Removes the top record. If it was not stale, it is returned with its owner.
    pub fn pop(&mut self, tracer: &Tracer) -> Option<(Handle, Record)> {
        let owner = self.live_owner(self.top()?);
        // The last record takes the top's place, so that the array has no gap.
        let top = self.records.swap_remove(0);
        release_spare_room(&mut self.records);
        self.key_bytes -= top.key_bytes();
        match owner {
            Some(owner) => self.versions.set(owner, self.versions.get(owner).next()),
            None => self.stale -= 1,
        }
        self.report(tracer, Index::TOP, || HeapEvent::Popped {
            item: top.item(0, owner),
            replacement: self.top().map(|_| self.item(Index::TOP)),
        });
        self.sift_down(Index::TOP, tracer);
        Some((owner?, top))
    }

    /// Swaps a record with its parent for as long as it is due before that parent.
    fn sift_up(&mut self, mut child: Index, tracer: &Tracer) {
        while let Some(parent) = child.parent() {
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

    /// Swaps a record with its earlier child for as long as that child is due before it.
    fn sift_down(&mut self, mut parent: Index, tracer: &Tracer) {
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

    fn earlier_child(&self, parent: Index, tracer: &Tracer) -> Option<Index> {
        let [left, right] = parent.children();
        if !self.has(right) {
            return self.has(left).then_some(left);
        }
        let (earlier, later) =
            if self.is_earlier(right, left, tracer) { (right, left) } else { (left, right) };
        self.report(tracer, earlier, || HeapEvent::EarlierChild {
            earlier: self.item(earlier),
            later: self.item(later),
        });
        Some(earlier)
    }

    fn is_earlier(&self, a: Index, b: Index, tracer: &Tracer) -> bool {
        tracer.count(Work::Compared, 1);
        self.records[a.0].deadline < self.records[b.0].deadline
    }

    fn swap(&mut self, a: Index, b: Index, tracer: &Tracer) {
        tracer.count(Work::Swapped, 1);
        self.records.swap(a.0, b.0);
    }

    /// Makes the owner's record stale, wherever it is. `label` names the owner for the screen.
    pub fn cancel(&mut self, owner: Handle, label: impl FnOnce() -> Label, tracer: &Tracer) {
        let version = self.versions.get(owner);
        if !version.has_deadline() {
            return;
        }
        self.versions.set(owner, version.next());
        self.stale += 1;
        self.report(tracer, Index::TOP, || HeapEvent::WentStale { key: label() });
        if self.stale >= COMPACTION_MINIMUM && self.stale > COMPACTION_RATIO * self.live() {
            self.compact(tracer);
        }
    }

    /// Drops every stale record, then restores the order from the bottom up, in O(n).
    fn compact(&mut self, tracer: &Tracer) {
        tracer.count(Work::Visited, self.len());
        let mut records = std::mem::take(&mut self.records);
        records.retain(|record| !self.is_stale(record));
        release_spare_room(&mut records);
        self.key_bytes = records.iter().map(Record::key_bytes).sum();
        self.records = records;
        for parent in (0..self.len() / 2).rev() {
            self.sift_down(Index(parent), &Tracer::off());
        }
        let dropped = std::mem::take(&mut self.stale);
        self.report(tracer, Index::TOP, || HeapEvent::Compacted { dropped, kept: self.len() });
    }

    /// Follows the owners to their new handles. No record moves.
    pub fn renumber(&mut self, new: &NewHandles) {
        self.records.iter_mut().for_each(|record| record.renumber(new));
        self.versions.renumber(new);
    }

    pub fn top(&self) -> Option<&Record> {
        self.records.first()
    }

    pub fn is_stale(&self, record: &Record) -> bool {
        self.live_owner(record).is_none()
    }

    fn live_owner(&self, record: &Record) -> Option<Handle> {
        record.owner().filter(|&owner| self.versions.get(owner) == record.version)
    }

    fn has(&self, index: Index) -> bool {
        index.0 < self.len()
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// How many records are not stale.
    pub fn live(&self) -> usize {
        self.len() - self.stale
    }
}
