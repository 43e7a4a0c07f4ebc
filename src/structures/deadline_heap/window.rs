//! The heap's description of itself.

use super::{DeadlineHeap, Index, Record, Version};
use crate::structures::handle::Handle;
use crate::trace::expiry::{HeapEvent, HeapItem, HeapWindow};
use crate::trace::{Timestamp, Tracer};

/// Six full levels.
const TOP_SHOWN: usize = 63;

impl DeadlineHeap {
    /// A record, and its owner's version.
    pub const RECORD_BYTES: usize = size_of::<Record>() + size_of::<Version>();

    /// What the records' long keys take outside the array.
    pub fn key_bytes(&self) -> usize {
        self.key_bytes
    }

    /// The versions that are kept for keys without a record.
    pub fn vacant_bytes(&self) -> usize {
        self.versions.bytes_beyond(self.len())
    }

    /// The top levels, and each pair of siblings from there down to the focus's children.
    pub fn window(&self, focus: usize) -> HeapWindow {
        let focus = focus.min(self.len().saturating_sub(1));
        let path = std::iter::successors(Some(Index(focus)), |index| index.parent());
        let top = (0..TOP_SHOWN).map(Index);
        let mut shown: Vec<Index> = top.chain(path.flat_map(Index::children)).collect();
        shown.retain(|&index| self.has(index));
        shown.sort_unstable();
        shown.dedup();
        let items = shown.into_iter().map(|index| self.item(index)).collect();
        HeapWindow { len: self.len(), stale: self.stale, focus, items }
    }

    /// The index of the owner's live record, if it is among the first `limit`.
    pub fn search(&self, owner: Handle, limit: usize) -> Option<usize> {
        self.records.iter().take(limit).position(|record| self.live_owner(record) == Some(owner))
    }

    /// About `limit` live deadlines from all over the array, or all if there are no more.
    pub fn spread_of_deadlines(&self, limit: usize) -> impl Iterator<Item = Timestamp> {
        let records = self.records.iter().step_by(self.live().div_ceil(limit).max(1));
        records.filter(|record| !self.is_stale(record)).map(|record| record.deadline)
    }

    /// Tells why a sweep stops here.
    pub fn report_not_due(&self, tracer: &Tracer) {
        if !self.is_empty() {
            self.report(tracer, Index::TOP, || HeapEvent::NotDue { item: self.item(Index::TOP) });
        }
    }

    pub(super) fn item(&self, Index(index): Index) -> HeapItem {
        let record = &self.records[index];
        record.item(index, self.live_owner(record))
    }

    #[inline(always)]
    pub(super) fn report(&self, tracer: &Tracer, focus: Index, event: impl FnOnce() -> HeapEvent) {
        tracer.step(move || (event(), self.window(focus.0)));
    }
}
