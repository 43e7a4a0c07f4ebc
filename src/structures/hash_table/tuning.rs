//! Two ways to search faster: leaving the steps out, and waiting for many cache misses at once.
//!
//! A lookup in a large table is a chain of reads, each of which waits for memory before the next
//! can start: the bucket, the link, the entry. The reads of different keys are independent, so
//! when a batch of keys is known, taking each step for all of them lets the waits overlap. The
//! lookups that follow find everything in the cache. Redis 8 does the same for a pipeline.

use std::hint::{black_box, select_unpredictable};

use super::{ChainedTable, Entries};
use crate::structures::arena::Id;
use crate::structures::hash_function::HashFunction;
use crate::trace::Tracer;

/// About as many misses as a processor can have in flight.
pub const PREFETCH_BATCH: usize = 32;
/// Nearly every key is this near the start of its chain.
const DEPTH: usize = 3;

impl<E: Entries> ChainedTable<E> {
    /// Like [`Self::find`], for a caller that already knows the hash. Every command searches at
    /// least twice, so an unwatched search gets a copy of the code that has no steps in it.
    #[inline(always)]
    pub fn search(&self, key: &[u8], hash: u32, tracer: &Tracer) -> Option<Id> {
        tracer.checked_once(
            #[inline(always)]
            move |tracer| self.search_arrays(key, hash, tracer),
        )
    }

    /// A hash that was computed earlier is right only while this stays the same.
    pub fn hash_function(&self) -> HashFunction {
        self.config.function
    }

    /// Reads the buckets and links that looking up the first few `keys` will read, and changes
    /// nothing. `touch` gets the hash and the likely entry of each key. Where a key is absent or
    /// far down its chain, it gets the first place, which may be vacant.
    ///
    /// A branch on what was just read would wait for it, so the loops avoid them: a chain that has
    /// ended, or whose node has the right hash, reads the same node again.
    pub fn prefetch(&self, keys: &[&[u8]], touch: impl FnOnce(&[u32], &[Id])) {
        if self.is_empty() {
            return;
        }
        let count = keys.len().min(PREFETCH_BATCH);
        let (mut hashes, mut nodes) = ([0; PREFETCH_BATCH], [Id::default(); PREFETCH_BATCH]);
        let (hashes, nodes) = (&mut hashes[..count], &mut nodes[..count]);
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = self.hash(key);
        }
        for (hash, node) in hashes.iter().zip(nodes.iter_mut()) {
            *node = or_else(self.current.first(self.current.index_of(*hash)), *node);
        }
        // During a resize, a key is in the old array for as long as its bucket there has any.
        if let Some(old) = &self.old {
            for (hash, node) in hashes.iter().zip(nodes.iter_mut()) {
                *node = or_else(old.first(old.index_of(*hash)), *node);
            }
        }
        for _ in 0..DEPTH {
            for (hash, node) in hashes.iter().zip(nodes.iter_mut()) {
                let link = self.links[node.index()];
                *node = select_unpredictable(link.hash == *hash, *node, or_else(link.next, *node));
            }
        }
        for (hash, node) in hashes.iter().zip(nodes.iter_mut()) {
            *node = select_unpredictable(self.hash_at(*node) == *hash, *node, Id::default());
        }
        touch(hashes, nodes);
    }

    /// Reads the links and buckets that removing these nodes will write, and changes nothing.
    pub fn prefetch_around(&self, nodes: &[Id]) {
        black_box(nodes.iter().fold(0, |sum, &node| sum ^ self.hash_at(node)));
        for array in self.arrays() {
            let lengths =
                nodes.iter().map(|&node| array.chain_len(array.index_of(self.hash_at(node))));
            black_box(lengths.sum::<usize>());
        }
        let neighbours = nodes.iter().flat_map(|&node| {
            let link = self.links[node.index()];
            [or_else(link.prev, node), or_else(link.next, node)]
        });
        black_box(neighbours.fold(0, |sum, node| sum ^ self.hash_at(node)));
    }
}

/// `unwrap_or`, asking the compiler for no branch.
#[inline(always)]
fn or_else(id: Option<Id>, otherwise: Id) -> Id {
    select_unpredictable(id.is_some(), id.unwrap_or(otherwise), otherwise)
}
