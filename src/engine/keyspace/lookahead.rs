//! Keys that are about to be used: fetching them from memory early, and hashing them only once.

use std::cell::Cell;

use super::Keyspace;
use super::entries::Table;
use crate::structures::arena::Id;
use crate::structures::hash_table::PREFETCH_BATCH;
use crate::trace::Tracer;

/// The hashes of the keys that were prefetched, in order. They are only guesses at what comes next.
#[derive(Clone, Debug, Default)]
pub(super) struct ExpectedHashes {
    hashes: [Cell<u32>; PREFETCH_BATCH],
    next: Cell<usize>,
    end: Cell<usize>,
}

/// They change the speed and nothing else, so they are no part of the state.
impl PartialEq for ExpectedHashes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl ExpectedHashes {
    /// Looks for `key` where the next expected hash leads. A wrong guess cannot find a wrong entry,
    /// because a search compares the keys too. `None` says nothing about the key.
    #[inline(always)]
    pub fn find(&self, key: &[u8], table: &Table, tracer: &Tracer) -> Option<Id> {
        let next = self.next.get();
        let hash = self.hashes.get(next).filter(|_| next < self.end.get())?.get();
        self.next.set(next + 1);
        // A real lookup also reports its steps, and does its share of a resize.
        if tracer.is_watching() || table.is_resizing() {
            return None;
        }
        table.search(key, hash, &Tracer::off())
    }
}

impl Keyspace {
    pub fn prefetch(&self, database: usize, keys: &[&[u8]]) {
        let (table, expected) = (self.table(database), &self.expected);
        table.prefetch(keys, |hashes, ids| {
            table.entries().prefetch(ids);
            expected.hashes.iter().zip(hashes).for_each(|(kept, &hash)| kept.set(hash));
            expected.next.set(0);
            expected.end.set(hashes.len());
        });
    }
}
