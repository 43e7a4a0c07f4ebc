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
pub const PREFETCH_BATCH: usize = 32;
/// Nearly every key is this near the head of its chain.
const DEPTH: usize = 3;

impl<V: Default> HashTable<V> {
    /// Reads what looking up the first few `keys` will read, and changes nothing. `touch` reads
    /// from a value.
    ///
    /// A branch on what was just read would wait for it, so no loop has one: a chain that has
    /// ended, or whose node has the right hash, reads the same node again.
    pub fn prefetch(&self, keys: &[&[u8]], touch: impl Fn(&V)) {
        if self.is_empty() {
            return;
        }
        let mut searches = [(0, 0); PREFETCH_BATCH];
        let searches = &mut searches[..keys.len().min(PREFETCH_BATCH)];
        for ((hash, _), key) in searches.iter_mut().zip(keys) {
            *hash = self.hash(key);
        }
        for (hash, node) in searches.iter_mut() {
            *node = number_of(self.current.head(self.current.index_of(*hash))).max(1);
        }
        for _ in 0..DEPTH {
            for (hash, node) in searches.iter_mut() {
                let link = self.links[*node - 1];
                let next = number_of(link.next);
                // Hidden from the compiler, which would turn the product back into a branch.
                let moves_on = black_box(usize::from((link.hash != *hash) & (next != 0)));
                *node = moves_on * next + (1 - moves_on) * *node;
            }
        }
        for id in searches.iter().map(|&(_, node)| Id::from_index(node - 1)) {
            black_box(self.key(id).len());
            touch(self.value(id));
        }
    }
}

/// An id counted from 1, or 0 for none: how it is stored, so it takes no branch.
#[inline(always)]
fn number_of(id: Option<Id>) -> usize {
    id.map_or(0, |id| id.0.get() as usize)
}
