//! Visiting the table piece by piece, and at random.
//!
//! A rehash can move a field to any slot, so a cursor over *places* could miss it. But its *home*
//! splits and joins just as a bucket of the chained table does. So the cursor counts homes, with
//! its bits reversed (see `hash_table/scan.rs`), and each step finds the fields that have that
//! home by probing from it. A field that is present throughout is seen at least once.

use super::{ProbingTable, Slot, home_of};
use crate::structures::bytes::Bytes;
use crate::structures::random::Random;
use crate::trace::probing::{ProbePath, ProbingEvent};
use crate::trace::{Tracer, Work};

/// Slots read for each field wanted, so that a call is O(count) however full or sparse the table.
/// A whole scan of a crowded table needs about half of this.
const SLOTS_PER_FIELD: usize = 64;

type Found<'a> = Vec<(&'a Bytes, &'a Bytes)>;

impl ProbingTable {
    /// Scans until about `count` fields are found, and gives the next cursor: 0 when complete.
    pub fn scan_some(&self, mut cursor: u64, count: usize, tracer: &Tracer) -> (u64, Found<'_>) {
        let mask = self.slots.len() as u64 - 1;
        let (mut found, mut budget) = (Vec::new(), count.min(self.slots.len()) * SLOTS_PER_FIELD);
        loop {
            let (home, before) = ((cursor & mask) as usize, found.len());
            let path = self.gather(home, &mut found);
            let slots_read = 1 + (path.at.wrapping_sub(home) & mask as usize);
            let next = (cursor | !mask).reverse_bits().wrapping_add(1).reverse_bits();
            tracer.count(Work::Visited, slots_read);
            let fields = found.len() - before;
            self.report(path, tracer, || ProbingEvent::Scanned { cursor, home, fields, next });
            (cursor, budget) = (next, budget.saturating_sub(slots_read));
            if cursor == 0 || found.len() >= count || budget == 0 {
                return (cursor, found);
            }
        }
    }

    /// Adds the fields whose home this is. They all lie before the next empty slot.
    fn gather<'a>(&'a self, home: usize, found: &mut Found<'a>) -> ProbePath {
        let mut at = home;
        while !matches!(self.slots[at], Slot::Empty) {
            let own =
                self.slots[at].entry().filter(|it| home_of(it.hash, self.slots.len()) == home);
            found.extend(own.map(|entry| (&entry.field, &entry.value)));
            at = self.after(at);
        }
        ProbePath { home, at }
    }

    /// Tries slots at random until one is full, which gives every field the same chance.
    pub fn random(&self, random: &mut Random) -> Option<(&Bytes, &Bytes)> {
        while !self.is_empty() {
            if let Some(entry) = self.slots[random.below(self.slots.len())].entry() {
                return Some((&entry.field, &entry.value));
            }
        }
        None
    }
}
