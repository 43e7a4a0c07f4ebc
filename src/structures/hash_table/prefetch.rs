//! Waiting for many cache misses at once.
//!
//! A lookup in a large table is a chain of reads, each of which waits for memory before the next
//! can start: the bucket, the link, the entry. The reads of different keys are independent, so
//! when a batch of keys is known, taking each step for all of them lets the waits overlap. The
//! lookups that follow find everything in the cache. Redis 8 does the same for a pipeline.

use std::hint::{black_box, select_unpredictable};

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
    /// A branch on what was just read would wait for it, so the loops avoid them: a chain that has
    /// ended, or whose node has the right hash, reads the same node again.
    pub fn prefetch(&self, keys: &[&[u8]], touch: impl Fn(&V)) {
        if self.is_empty() {
            return;
        }
        let mut searches = [(0, Id::default()); PREFETCH_BATCH];
        let searches = &mut searches[..keys.len().min(PREFETCH_BATCH)];
        for ((hash, _), key) in searches.iter_mut().zip(keys) {
            *hash = self.hash(key);
        }
        for (hash, node) in searches.iter_mut() {
            *node = or_else(self.current.head(self.current.index_of(*hash)), *node);
        }
        for _ in 0..DEPTH {
            for (hash, node) in searches.iter_mut() {
                let link = self.links[node.index()];
                *node = select_unpredictable(link.hash == *hash, *node, or_else(link.next, *node));
            }
        }
        for &(_, node) in searches.iter() {
            black_box(self.key(node).len());
            touch(self.value(node));
        }
    }
}

/// `unwrap_or`, asking the compiler for no branch.
#[inline(always)]
fn or_else(id: Option<Id>, otherwise: Id) -> Id {
    select_unpredictable(id.is_some(), id.unwrap_or(otherwise), otherwise)
}
