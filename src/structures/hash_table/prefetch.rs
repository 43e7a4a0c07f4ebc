//! Waiting for many cache misses at once.
//!
//! A lookup in a large table is a chain of reads, each of which waits for memory before the next
//! can start: the bucket, the link, the entry. The reads of different keys are independent, so
//! when a batch of keys is known, taking each step for all of them lets the waits overlap. The
//! lookups that follow find everything in the cache. Redis 8 does the same for a pipeline.

use std::hint::black_box;

use super::HashTable;
use crate::structures::arena::Id;

/// About as many misses as a processor can have in flight.
const BATCH: usize = 16;
/// Nine keys in ten are this near the head of their chain.
const DEPTH: usize = 2;

impl<V: Default> HashTable<V> {
    /// Reads what looking up the first few `keys` will read, and changes nothing. `touch` reads from a value.
    pub fn prefetch(&self, keys: &[&[u8]], touch: impl Fn(&V)) {
        if self.is_empty() {
            return;
        }
        let mut buckets = [0; BATCH];
        for (bucket, key) in buckets.iter_mut().zip(keys) {
            *bucket = self.current.index_of(self.hash(key));
        }
        let mut nodes = buckets.map(|bucket| self.current.head(bucket));
        for _ in 0..DEPTH {
            for node in &mut nodes {
                // A branch on what was just read would wait for it, so a chain that has ended
                // goes on with the first node instead.
                let id = Id::from_index(node.map_or(0, |id| id.0.get() as usize).saturating_sub(1));
                black_box(self.key(id).last().copied());
                touch(self.value(id));
                *node = self.links[id.index()].next;
            }
        }
    }
}
