//! The usual kind of table, which maps byte strings to values.

use super::{ChainedTable, Entries, Vacancy};
use crate::structures::arena::{Arena, Id};
use crate::structures::bytes::Bytes;
use crate::trace::Tracer;

pub type HashTable<V> = ChainedTable<Pairs<V>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pairs<V>(Arena<(Bytes, V)>);

impl<V: Default> Entries for Pairs<V> {
    fn key(&self, id: Id) -> &[u8] {
        &self.0[id].0
    }
}

impl<V: Default> HashTable<V> {
    pub fn get(&self, key: &[u8], tracer: &Tracer) -> Option<&V> {
        self.find(key, tracer).map(|id| self.value(id))
    }

    /// Inserts or replaces, and returns the value replaced.
    pub fn insert(&mut self, key: &[u8], value: V, tracer: &Tracer) -> Option<V> {
        match self.lookup(key, tracer) {
            Ok(id) => Some(std::mem::replace(self.value_mut(id), value)),
            Err(vacancy) => {
                self.fill(vacancy, key.into(), value, tracer);
                None
            }
        }
    }

    /// Inserts the key that a lookup did not find.
    pub fn fill(&mut self, vacancy: Vacancy, key: Bytes, value: V, tracer: &Tracer) -> Id {
        self.insert_with(vacancy, usize::MAX, tracer, |pairs| pairs.0.insert((key, value)))
    }

    /// Removes a key, and returns its value. The ids of other entries may change.
    pub fn remove(&mut self, key: &[u8], tracer: &Tracer) -> Option<V> {
        let id = self.lookup(key, tracer).ok()?;
        let (_, value) = self.remove_with(id, tracer, |pairs| pairs.0.remove(id));
        if self.entries.0.is_mostly_vacant() {
            self.compact_with(|pairs| pairs.0.compact());
        }
        Some(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Bytes, &V)> {
        self.ids().map(|id| (self.key(id), self.value(id)))
    }

    pub fn key(&self, id: Id) -> &Bytes {
        &self.entries.0[id].0
    }

    pub fn value(&self, id: Id) -> &V {
        &self.entries.0[id].1
    }

    pub fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries.0[id].1
    }
}
