//! Moving every field to a fresh array, and leaving the tombstones behind.
//!
//! The new size depends on the live fields alone. A table crowded by fields doubles; one crowded
//! by tombstones is rebuilt at the size it had.

use super::{FEWEST_SLOTS, ProbingTable, Slot, home_of};
use crate::structures::hash_function::HashFunction;
use crate::trace::probing::{ProbePath, ProbingEvent, RehashCause};
use crate::trace::{Tracer, Work};

/// Chains work at any load, but a search here needs an empty slot to end at. At 85%, eight slots
/// still have one when the insert that crowds them is made.
const MOST_LOAD_PERCENT: usize = 85;
/// The table shrinks at one field per this many slots, so that a random slot is often full.
const SPARSE_RATIO: usize = 8;

pub(super) fn usable(load_percent: u32) -> usize {
    (load_percent as usize).clamp(1, MOST_LOAD_PERCENT)
}

impl ProbingTable {
    /// Adopts new rules. A new hash function moves every field: they are all misplaced.
    pub fn reconfigure(&mut self, function: HashFunction, load_percent: u32, tracer: &Tracer) {
        self.load_percent = usable(load_percent);
        if function != self.function {
            self.function = function;
            self.rehash(RehashCause::NewFunction, tracer);
        }
        self.rehash_if_crowded(tracer);
    }

    #[inline]
    pub(super) fn rehash_if_crowded(&mut self, tracer: &Tracer) {
        if (self.len + self.tombstones) * 100 > self.slots.len() * self.load_percent {
            self.rehash(RehashCause::Crowded { load_percent: self.load_percent }, tracer);
        }
    }

    #[inline]
    pub(super) fn rehash_if_sparse(&mut self, tracer: &Tracer) {
        if self.len * SPARSE_RATIO <= self.slots.len() && self.fitting_size() < self.slots.len() {
            self.rehash(RehashCause::Sparse, tracer);
        }
    }

    /// Room for half as many fields again, so that O(N) inserts pay for each O(N) rehash.
    fn fitting_size(&self) -> usize {
        (self.len * 150).div_ceil(self.load_percent).next_power_of_two().max(FEWEST_SLOTS)
    }

    #[cold]
    fn rehash(&mut self, cause: RehashCause, tracer: &Tracer) {
        let (fields, tombstones, size) = (self.len, self.tombstones, self.fitting_size());
        let mut old = std::mem::replace(&mut self.slots, vec![Slot::Empty; size]);
        tracer.step(|| {
            let event =
                ProbingEvent::RehashBegan { fields, tombstones, from: old.len(), to: size, cause };
            (event, self.rehash_window(None, &old, 0))
        });
        // How far each home's last probe went. Without it, a hash function that gives many fields
        // one home would make this loop O(N²).
        let mut reach = vec![0_u32; size];
        for from in 0..old.len() {
            let Some(Slot::Full(mut entry)) =
                old[from].entry().is_some().then(|| std::mem::take(&mut old[from]))
            else {
                continue;
            };
            if cause == RehashCause::NewFunction {
                entry.hash = self.function.hash(&entry.field);
            }
            let path = self.first_empty(home_of(entry.hash, size), &mut reach);
            let field = tracer.is_watching().then(|| entry.field.label());
            self.slots[path.at] = Slot::Full(entry);
            tracer.count(Work::Moved, 1);
            tracer.step(|| {
                let event = ProbingEvent::Moved { field: field.unwrap_or_default(), from, path };
                (event, self.rehash_window(Some(path), &old, from))
            });
        }
        self.tombstones = 0;
        tracer.step(|| {
            (ProbingEvent::RehashEnded { size, tombstones_cleared: tombstones }, self.window(0))
        });
    }

    fn first_empty(&self, home: usize, reach: &mut [u32]) -> ProbePath {
        let mask = self.slots.len() - 1;
        let mut at = (home + reach[home] as usize) & mask;
        while self.slots[at].entry().is_some() {
            at = self.after(at);
        }
        reach[home] = (at.wrapping_sub(home) & mask) as u32;
        ProbePath { home, at }
    }
}
