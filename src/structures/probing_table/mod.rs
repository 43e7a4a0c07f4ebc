//! A hash table with open addressing: every field lives in the array itself.
//!
//! **Idea.** The hash picks a field's *home* slot. If that is taken, *probe* the next, and the
//! next. A search follows the same path, and gives up at the first empty slot.
//!
//! **Invariant.** No slot between a field's home and its place is empty. Emptying a slot would
//! hide the fields beyond it, so a deletion leaves a *tombstone*: searches pass over it, and
//! inserts reuse it. At least one slot is always empty, so every search ends.
//!
//! **Cost.** O(1) on average, but steeply worse as slots fill, and tombstones fill them as much
//! as fields do. A rehash (see `rehash.rs`) clears them. Redis chains instead, and needs none.

mod rehash;
mod scan;
#[cfg(test)]
mod tests;
mod window;

use super::bytes::{Bytes, allocation_bytes};
use super::hash_function::HashFunction;
use super::value_prices::PROBING_SLOT;
use crate::trace::probing::{Met, ProbePath, ProbingEvent};
use crate::trace::{Label, Tracer, Work};

const FEWEST_SLOTS: usize = 8;
/// Up to this size, a home slot is the hash modulo the size, which a student can check by hand.
const PLAIN_SLOTS: usize = 64;
/// 2^64 divided by the golden ratio: multiplying by it scatters neighbouring numbers.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Debug, Default, PartialEq)]
enum Slot {
    #[default]
    Empty,
    Tombstone,
    Full(Entry),
}

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    hash: u32,
    field: Bytes,
    value: Bytes,
}

impl Slot {
    #[inline]
    fn entry(&self) -> Option<&Entry> {
        if let Self::Full(entry) = self { Some(entry) } else { None }
    }
}

/// The slot where the search for a hash starts, in an array of `size`, a power of two.
///
/// DJB2 gives `f1`, `f2`, `f3` … neighbouring hashes. Chains do not mind, but here such runs grow
/// together until a probe takes hundreds of steps. So the bits that only a large table uses are
/// scrambled.
#[inline]
fn home_of(hash: u32, size: usize) -> usize {
    let scrambled = (u64::from(hash).wrapping_mul(GOLDEN) >> 32) as usize;
    let plain_bits = PLAIN_SLOTS - 1;
    ((hash as usize & plain_bits) | (scrambled & !plain_bits)) & (size - 1)
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProbingTable {
    slots: Vec<Slot>,
    len: usize,
    tombstones: usize,
    function: HashFunction,
    /// The share of slots that fields and tombstones may fill.
    load_percent: usize,
}

impl ProbingTable {
    pub fn new(function: HashFunction, load_percent: u32) -> Self {
        let (slots, load_percent) = (vec![Slot::Empty; FEWEST_SLOTS], rehash::usable(load_percent));
        Self { slots, len: 0, tombstones: 0, function, load_percent }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The slots, without what fields and values allocate for themselves.
    pub fn own_bytes(&self) -> usize {
        allocation_bytes(self.slots.len() * PROBING_SLOT)
    }

    /// Fields and their values, in slot order.
    pub fn iter(&self) -> impl Iterator<Item = (&Bytes, &Bytes)> {
        self.slots.iter().filter_map(Slot::entry).map(|entry| (&entry.field, &entry.value))
    }

    pub fn get(&self, field: &[u8], tracer: &Tracer) -> Option<&Bytes> {
        let path = self.probe(field, self.function.hash(field), tracer).ok()?;
        self.slots[path.at].entry().map(|entry| &entry.value)
    }

    /// Inserts or replaces, and returns the value replaced.
    pub fn insert(&mut self, field: &[u8], value: Bytes, tracer: &Tracer) -> Option<Bytes> {
        let hash = self.function.hash(field);
        let (Ok(path) | Err(path)) = self.probe(field, hash, tracer);
        if let Slot::Full(entry) = &mut self.slots[path.at] {
            let new_value = tracer.is_watching().then(|| value.label());
            let old = std::mem::replace(&mut entry.value, value);
            self.report(path, tracer, || ProbingEvent::Overwritten {
                field: Label::new(field),
                value: new_value.unwrap_or_default(),
                slot: path.at,
            });
            return Some(old);
        }
        let on_tombstone = matches!(self.slots[path.at], Slot::Tombstone);
        self.slots[path.at] = Slot::Full(Entry { hash, field: field.into(), value });
        self.len += 1;
        self.tombstones -= usize::from(on_tombstone);
        self.report(path, tracer, || ProbingEvent::Placed {
            field: Label::new(field),
            path,
            on_tombstone,
        });
        self.rehash_if_crowded(tracer);
        None
    }

    pub fn remove(&mut self, field: &[u8], tracer: &Tracer) -> Option<Bytes> {
        let path = self.probe(field, self.function.hash(field), tracer).ok()?;
        let removed = std::mem::replace(&mut self.slots[path.at], Slot::Tombstone);
        self.len -= 1;
        self.tombstones += 1;
        self.report(path, tracer, || ProbingEvent::Buried {
            field: Label::new(field),
            slot: path.at,
        });
        self.rehash_if_sparse(tracer);
        if let Slot::Full(entry) = removed { Some(entry.value) } else { None }
    }

    /// The path to the field, or else to the first slot on its way that could take it.
    #[inline]
    fn probe(&self, field: &[u8], hash: u32, tracer: &Tracer) -> Result<ProbePath, ProbePath> {
        let size = self.slots.len();
        let home = home_of(hash, size);
        let (mut path, mut first_tombstone) = (ProbePath { home, at: home }, None);
        self.report(path, tracer, || ProbingEvent::Hashed {
            field: Label::new(field),
            function: self.function.name(),
            hash,
            size,
            home,
            scrambled: size > PLAIN_SLOTS,
        });
        loop {
            let slot = &self.slots[path.at];
            let found = slot.entry().is_some_and(|it| it.hash == hash && *it.field == *field);
            tracer.count(if slot.entry().is_some() { Work::Compared } else { Work::Visited }, 1);
            self.report(path, tracer, || {
                let met = match slot {
                    Slot::Full(_) if found => Met::Match,
                    Slot::Full(other) => Met::Other(other.field.label()),
                    Slot::Tombstone => Met::Tombstone,
                    Slot::Empty => Met::Empty,
                };
                ProbingEvent::Probed { field: Label::new(field), slot: path.at, met }
            });
            match slot {
                Slot::Full(_) if found => return Ok(path),
                Slot::Full(_) => {}
                // The field may yet lie further on, so an insert cannot stop here.
                Slot::Tombstone => first_tombstone = first_tombstone.or(Some(path)),
                Slot::Empty => return Err(first_tombstone.unwrap_or(path)),
            }
            path.at = self.after(path.at);
        }
    }

    /// The next slot; after the last comes the first.
    #[inline]
    fn after(&self, index: usize) -> usize {
        (index + 1) & (self.slots.len() - 1)
    }
}
