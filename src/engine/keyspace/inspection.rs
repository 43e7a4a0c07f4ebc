//! One key's place in every structure. Looking changes nothing.

use super::Keyspace;
use super::windows::EXACT_UP_TO;
use crate::engine::value::Value;
use crate::engine::value::stream::id_bytes;
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::trace::Label;
use crate::trace::entry::{EntryFacts, EntryWindow, ExpiryPlace, OrderPlace};

/// Elements in a collection's preview: more than a panel's row has room for.
const ELEMENTS_SHOWN: usize = 8;
/// Heap records searched for the key's own. With the stale ones, that covers every heap of
/// [`EXACT_UP_TO`] keys.
const RECORDS_SEARCHED: usize = 5 * EXACT_UP_TO;

impl Keyspace {
    /// A key that is past its deadline, but not yet deleted, is described like any other.
    pub fn inspect(&self, database: usize, key: &[u8]) -> EntryWindow {
        let handle = self.place_of(database, key).found();
        EntryWindow {
            key: handle.map_or_else(|| Label::new(key), |handle| self.keys.label(handle)),
            database,
            entry: handle.map(|handle| self.facts(handle)),
            story: Default::default(),
        }
    }

    fn facts(&self, handle: Handle) -> EntryFacts {
        let entry = self.entry(handle);
        let value = entry.value();
        let (preview, elements) = preview(&value);
        let in_heap =
            || self.heap.as_ref().map(|heap| (heap.search(handle, RECORDS_SEARCHED), heap.len()));
        EntryFacts {
            kind: value.type_name(),
            encoding: value.contents().encoding(),
            preview,
            elements,
            key_bytes: entry.key_len(),
            value_bytes: entry.size().payload,
            charged_bytes: self.charge_of(handle),
            idle_seconds: self.idle_seconds(handle),
            chain: self.keys.databases[handle.table].place_of(handle.id),
            order: OrderPlace {
                standing: self.standing(handle),
                keys_ahead: self.true_rank(handle).map(|rank| rank.better_victims),
                candidates: self.keys.candidate_count(),
            },
            expiry: entry.deadline().map(|deadline| ExpiryPlace { deadline, heap: in_heap() }),
            is_dead: self.is_expired(entry),
        }
    }
}

/// A string, or a collection's first elements and their number.
fn preview(value: &Value) -> (Vec<Label>, Option<usize>) {
    fn first(elements: impl Iterator<Item = Bytes>) -> Vec<Label> {
        elements.take(ELEMENTS_SHOWN).map(|element| element.label()).collect()
    }
    match value {
        Value::String(string) => (vec![Label::new(&string.bytes())], None),
        Value::List(list) => (first(list.iter()), Some(list.len())),
        Value::Set(set) => (first(set.iter()), Some(set.len())),
        Value::Hash(hash) => (first(hash.iter().flat_map(<[Bytes; 2]>::from)), Some(hash.len())),
        Value::SortedSet(set) => (first(set.iter().map(|(member, _)| member)), Some(set.len())),
        Value::Stream(stream) => {
            (first(stream.log().iter().map(|entry| id_bytes(entry.id))), Some(stream.len()))
        }
    }
}
