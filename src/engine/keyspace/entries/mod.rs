//! Where a database keeps its keys, values and deadlines.
//!
//! Every key has a *slot* of 16 bytes, and the slot's id is what the hash table, the eviction order
//! and the deadlines point at. The slot says where the rest is. A short string is *packed*: its
//! key, value and deadline are one record on a [shelf](crate::structures::shelves), with no pointer
//! and no padding. Anything else is *boxed*: it has a body of fixed size, which points at whatever
//! the key and the value allocate.
//!
//! ```text
//! slot 7 ──▶ record   7 │ deadline, if any │ user:1 │ alice
//! slot 8 ──▶ body     key "queue" │ value ──▶ a list │ deadline
//! ```

mod entry;
mod record;

use std::hint::black_box;
use std::num::NonZeroI64;

use smallvec::SmallVec;

pub use self::entry::Entry;
pub(super) use self::record::LONGEST_PACKED_KEY;
use self::record::{Packed, PackedString, Record, Shape};
use super::access::Access;
use crate::engine::value::{Keeping, StringRef, StringValue, Value};
use crate::structures::arena::{Arena, Id, Renumbering};
use crate::structures::bytes::Bytes;
use crate::structures::hash_table::{ChainedTable, Entries, PREFETCH_BATCH};
use crate::structures::shelves::Shelves;
use crate::trace::{Label, Timestamp, Tint, Tracer};

pub type Table = ChainedTable<Store>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Slot {
    location: Location,
    pub marks: Marks,
}

/// What a slot holds besides the way to its key and value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    pub tint: Tint,
    pub access: Access,
    /// The keyspace's count of uses when this key was last used. Redis has no such field; it is
    /// how we know the true order that sampling only approximates.
    pub last_use: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Location {
    #[default]
    Vacant,
    Packed(Packed),
    Boxed(Id),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Body {
    key: Bytes,
    value: Value,
    /// Never zero, which keeps the `Option` to eight bytes: 1970 is never in the future.
    deadline_ms: Option<NonZeroI64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Store {
    slots: Arena<Slot>,
    records: Shelves,
    bodies: Arena<Body>,
}

impl Entries for Store {
    #[inline(always)]
    fn key(&self, id: Id) -> &[u8] {
        self.get(id).key()
    }

    fn label(&self, id: Id) -> Label {
        self.get(id).label()
    }
}

impl Table {
    #[inline(always)]
    pub fn entry(&self, id: Id) -> Entry<'_> {
        self.entries().get(id)
    }

    /// Gives back the vacant slots and bodies.
    pub(super) fn compact(&mut self) -> Renumbering {
        // A body does not know its slot, but its key leads there.
        let bodies = &self.entries().bodies;
        let new_bodies: Vec<(Id, Id)> = (bodies.renumbering().moves())
            .filter_map(|(old, new)| Some((self.find(&bodies[old].key, &Tracer::off())?, new)))
            .collect();
        let store = self.entries_mut();
        store.bodies.compact();
        for (id, body) in new_bodies {
            store.slots[id].location = Location::Boxed(body);
        }
        self.compact_with(Store::compact_slots)
    }
}

impl Store {
    #[inline(always)]
    fn get(&self, id: Id) -> Entry<'_> {
        Entry { store: self, slot: &self.slots[id] }
    }

    pub(super) fn insert(&mut self, key: &[u8], value: Value, marks: Marks) -> Id {
        let id = self.slots.insert(Slot { location: Location::Vacant, marks });
        self.put(id, key, value, None);
        id
    }

    /// Returns the value if it was boxed.
    pub(super) fn remove(&mut self, id: Id) -> Option<Value> {
        let body = self.vacate(id);
        self.slots.remove(id);
        body.map(|body| body.value)
    }

    #[inline(always)]
    pub(super) fn marks_mut(&mut self, id: Id) -> &mut Marks {
        &mut self.slots[id].marks
    }

    #[inline]
    pub(super) fn set_value(&mut self, id: Id, value: Value) {
        if let Location::Packed(packed) = self.slots[id].location
            && let Some(string) = packable(&value)
            && Shape::of(string) == packed.shape
        {
            return string.write(packed.string_mut(&mut self.records));
        }
        self.set_resized_value(id, value);
    }

    fn set_resized_value(&mut self, id: Id, value: Value) {
        let entry = self.get(id);
        let packs = packable(&value).is_some() && Record::can_hold(entry.key(), entry.deadline());
        match entry.slot.location {
            Location::Boxed(body) if !packs => self.bodies[body].value = value,
            _ => {
                let (key, deadline) =
                    (SmallVec::<[u8; 64]>::from_slice(entry.key()), entry.deadline());
                self.put(id, &key, value, deadline);
            }
        }
    }

    /// A string is taken out and put back, since the edit may decide whether it can be packed.
    #[inline]
    pub(super) fn edit<R>(&mut self, id: Id, work: impl FnOnce(&mut Value) -> R) -> R {
        let mut taken = None;
        let value = match self.slots[id].location {
            Location::Boxed(body) => match &mut self.bodies[body].value {
                string @ Value::String(_) => taken.insert(std::mem::take(string)),
                collection => collection,
            },
            _ => taken.insert(self.get(id).value().into_owned()),
        };
        let result = work(value);
        if let Some(value) = taken {
            self.set_value(id, value);
        }
        result
    }

    pub(super) fn set_deadline(&mut self, id: Id, deadline: Option<Timestamp>) {
        if let Location::Boxed(body) = self.slots[id].location {
            self.bodies[body].deadline_ms = nonzero(deadline);
            return;
        }
        let entry = self.get(id);
        let key = SmallVec::<[u8; 64]>::from_slice(entry.key());
        match entry.string() {
            // The common case, spared the allocation that a whole value would take.
            Ok(StringRef::Text(text)) if Record::can_hold(&key, deadline) => {
                let text = SmallVec::<[u8; 256]>::from_slice(text);
                self.pack(id, Record { key: &key, string: PackedString::Text(&text), deadline });
            }
            _ => self.put(id, &key, entry.value().into_owned(), deadline),
        }
    }

    /// Gives a slot new contents, packed if they can be.
    fn put(&mut self, id: Id, key: &[u8], value: Value, deadline: Option<Timestamp>) {
        if let Some(string) = packable(&value).filter(|_| Record::can_hold(key, deadline)) {
            return self.pack(id, Record { key, string, deadline });
        }
        self.vacate(id);
        let body = Body { key: key.into(), value, deadline_ms: nonzero(deadline) };
        self.slots[id].location = Location::Boxed(self.bodies.insert(body));
    }

    fn pack(&mut self, id: Id, record: Record) {
        let spot = match self.slots[id].location {
            Location::Packed(old) if old.spot().len == record.len() => old.spot(),
            _ => {
                self.vacate(id);
                self.records.push(record.len())
            }
        };
        self.slots[id].location =
            Location::Packed(record.write(id, spot, self.records.get_mut(spot)));
    }

    /// Frees a slot's record or body.
    fn vacate(&mut self, id: Id) -> Option<Body> {
        match std::mem::take(&mut self.slots[id].location) {
            Location::Vacant => None,
            Location::Boxed(body) => Some(self.bodies.remove(body)),
            Location::Packed(gap) => {
                let moved = Record::owner(self.records.swap_remove(gap.spot())?);
                if let Location::Packed(packed) = &mut self.slots[moved].location {
                    packed.index = gap.index;
                }
                None
            }
        }
    }

    fn compact_slots(&mut self) -> Renumbering {
        let new_ids = self.slots.compact();
        for (_, id) in new_ids.moves() {
            if let Location::Packed(packed) = self.slots[id].location {
                Record::set_owner(self.records.get_mut(packed.spot()), id);
            }
        }
        new_ids
    }

    pub(super) fn vacant_bytes(&self) -> usize {
        self.slots.vacant_bytes() + self.bodies.vacant_bytes()
    }

    /// The keys among the first `places` slots. Using a key does not change this order.
    pub(super) fn first_ids(&self, places: usize) -> impl Iterator<Item = Id> {
        let slots = self.slots.places().take(places);
        slots.filter(|(_, slot)| slot.location != Location::Vacant).map(|(id, _)| id)
    }

    /// The keys in one slot out of every `stride`. Which one is scrambled, so that the sample does
    /// not keep step with an application that makes its keys in turns.
    pub(super) fn one_in(&self, stride: usize) -> impl Iterator<Item = Id> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let offset = move |start: usize| {
            let scattered = ((start / stride) as u64).wrapping_mul(GOLDEN_RATIO);
            ((scattered ^ (scattered >> 29)).wrapping_mul(GOLDEN_RATIO) >> 32) as usize % stride
        };
        let places = self.slots.places().len();
        let indexes = (0..places).step_by(stride).map(move |start| start + offset(start));
        let ids = indexes.filter(move |&index| index < places).map(Id::from_index);
        ids.filter(|&id| self.slots[id].location != Location::Vacant)
    }

    /// Reads these slots, and then what they lead to. Each round of reads is a tight loop of its
    /// own, because only misses that are a few instructions apart can overlap.
    pub fn prefetch(&self, ids: &[Id]) {
        black_box(ids.iter().fold(0, |sum, &id| sum ^ self.slots[id].marks.last_use));
        let mut records: [&[u8]; PREFETCH_BATCH] = [&[0]; PREFETCH_BATCH];
        for (record, &id) in records.iter_mut().zip(ids) {
            match self.slots[id].location {
                Location::Vacant => {}
                Location::Boxed(body) => _ = black_box(self.bodies[body].key.len()),
                Location::Packed(packed) => *record = self.records.get(packed.spot()),
            }
        }
        // A record may straddle two cache lines.
        black_box(records.iter().fold(0, |sum, record| sum ^ record[0] ^ record[record.len() - 1]));
    }
}

#[inline(always)]
fn packable(value: &Value) -> Option<PackedString<'_>> {
    match value {
        Value::String(StringValue::Int(number)) => Some(PackedString::Number(*number)),
        Value::String(string @ StringValue::Whole(text))
            if string.keeping() == Keeping::PackedText =>
        {
            Some(PackedString::Text(text))
        }
        _ => None,
    }
}

fn nonzero(deadline: Option<Timestamp>) -> Option<NonZeroI64> {
    NonZeroI64::new(deadline?.0)
}
