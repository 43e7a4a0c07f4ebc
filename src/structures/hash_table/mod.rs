//! A hash table that keeps a chain of nodes in each bucket.
//!
//! **Idea.** A *hash function* turns a key into a number. That number, modulo the size of an
//! array, picks one of the array's *buckets*. Keys that pick the same bucket *collide*, and are
//! kept in a linked list, the bucket's *chain*. To find a key, walk only that one chain.
//!
//! **Example.** With 8 buckets, djb2 gives `a` the hash 177670, `i` 177678 and `c` 177672.
//! Modulo 8, those are 6, 6 and 0. `i` came after `a`, and a new node goes first in its chain.
//!
//! ```text
//!   0   1   2   3   4   5   6   7
//! ┌───┬───┬───┬───┬───┬───┬───┬───┐
//! │ ● │   │   │   │   │   │ ● │   │     find(a) looks in bucket 6,
//! └─┼─┴───┴───┴───┴───┴───┴─┼─┴───┘     passes i, and finds a:
//!   ▼                       ▼           two comparisons.
//!   c                       i ⇄ a
//! ```
//!
//! **Invariant.** Every node is in exactly one chain: the one that its hash picks. During a
//! resize there are two arrays, and that chain may be in either.
//!
//! **Cost.** O(1) on average, because the array grows before the chains get long. A poor hash
//! function puts many keys in one chain, and makes it O(n).
//!
//! This file has find, insert and remove. `chains.rs` has the pointer writes, `resize.rs` growing
//! and shrinking, and `scan.rs` SCAN and sampling. `tuning.rs` only makes searches faster.

mod buckets;
mod chains;
mod config;
mod pairs;
mod resize;
mod scan;
#[cfg(test)]
mod tests;
mod tuning;
mod window;

use self::buckets::{Buckets, ChainLengths};
use self::chains::Link;
pub use self::config::{SlowShrink, TableConfig};
pub use self::pairs::{HashTable, Pairs};
pub use self::scan::FAIR_SAMPLE;
pub use self::tuning::PREFETCH_BATCH;
use super::arena::Id;
use crate::trace::table::{Rehash, Side};
use crate::trace::{Label, Tracer, Work};

/// Where a table's keys and values are. The table itself only arranges their ids into chains.
pub trait Entries: Default {
    fn key(&self, id: Id) -> &[u8];

    /// The key as the screen shows it.
    fn label(&self, id: Id) -> Label {
        Label::new(self.key(id))
    }
}

/// Proof that a key is absent, with the hash that inserting it needs.
#[derive(Clone, Copy, Debug)]
pub struct Vacancy {
    pub hash: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChainedTable<E> {
    config: TableConfig,
    entries: E,
    /// The links of each entry, at the index of its id.
    links: Vec<Link>,
    /// The array that takes new keys.
    current: Buckets,
    /// The array that a resize is emptying.
    old: Option<Buckets>,
    /// Every bucket of `old` before this one is empty.
    cursor: usize,
    lengths: ChainLengths,
}

impl<E: Entries> ChainedTable<E> {
    pub fn new(config: TableConfig) -> Self {
        Self {
            config,
            entries: E::default(),
            links: Vec::new(),
            current: Buckets::new(config.fewest_buckets()),
            old: None,
            cursor: 0,
            lengths: ChainLengths::default(),
        }
    }

    /// Searches without changing anything.
    pub fn find(&self, key: &[u8], tracer: &Tracer) -> Option<Id> {
        self.search(key, self.hash(key), tracer)
    }

    /// Searches, after doing this operation's share of a resize that is under way.
    pub fn lookup(&mut self, key: &[u8], tracer: &Tracer) -> Result<Id, Vacancy> {
        self.lookup_hashed(key, self.hash(key), tracer)
    }

    /// Like [`Self::lookup`], for a caller that already knows the hash.
    #[inline]
    pub fn lookup_hashed(&mut self, key: &[u8], hash: u32, tracer: &Tracer) -> Result<Id, Vacancy> {
        if self.is_resizing() {
            self.migrate_for(hash, tracer);
        }
        self.search(key, hash, tracer).ok_or(Vacancy { hash })
    }

    /// During a resize a key may be in either array.
    #[inline(always)]
    fn search_arrays(&self, key: &[u8], hash: u32, tracer: &Tracer) -> Option<Id> {
        if !self.is_resizing() {
            return self.search_chain(Side::Only, key, hash, tracer);
        }
        self.search_chain(Side::Old, key, hash, tracer)
            .or_else(|| self.search_chain(Side::New, key, hash, tracer))
    }

    #[inline(always)]
    fn search_chain(&self, side: Side, key: &[u8], hash: u32, tracer: &Tracer) -> Option<Id> {
        let array = self.array(side);
        self.report_hashed(side, key, hash, tracer);
        for (depth, node) in self.chain(array, array.index_of(hash)).enumerate() {
            tracer.count(Work::Compared, 1);
            self.report_compared(node, depth, key, hash, tracer);
            if self.holds(node, key, hash) {
                return Some(node);
            }
        }
        self.report_missing(side, key, hash, tracer);
        None
    }

    /// Keys with different hashes are different, so most wrong keys are never read.
    #[inline(always)]
    fn holds(&self, node: Id, key: &[u8], hash: u32) -> bool {
        self.hash_at(node) == hash && self.entries.key(node) == key
    }

    /// Inserts a key that a lookup did not find. `add` stores the entry, and returns its id.
    /// Growing is put off for a while if the new array would take more than `spare_bytes`.
    pub fn insert_with(
        &mut self,
        Vacancy { hash }: Vacancy,
        spare_bytes: usize,
        tracer: &Tracer,
        add: impl FnOnce(&mut E) -> Id,
    ) -> Id {
        let node = add(&mut self.entries);
        match self.config.rehash {
            Rehash::AllAtOnce => {
                self.link_new(node, hash, tracer);
                self.grow_if_crowded(self.len(), spare_bytes, hash, tracer);
            }
            // Redis starts its resize first, so that the new key never has to move.
            Rehash::Incremental => {
                self.grow_if_crowded(self.len() + 1, spare_bytes, hash, tracer);
                self.link_new(node, hash, tracer);
            }
        }
        node
    }

    /// Removes a node. `take` frees its entry, and what it returns is passed on.
    pub fn remove_with<R>(
        &mut self,
        node: Id,
        tracer: &Tracer,
        take: impl FnOnce(&mut E) -> R,
    ) -> R {
        self.unlink(node, tracer);
        self.shrink_if_sparse(self.hash_at(node), tracer);
        take(&mut self.entries)
    }

    /// Every entry, in bucket order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.arrays().flat_map(move |array| {
            (0..array.size()).flat_map(move |bucket| self.chain(array, bucket))
        })
    }

    pub fn entries(&self) -> &E {
        &self.entries
    }

    /// For changing values. Keys must stay as they are.
    pub fn entries_mut(&mut self) -> &mut E {
        &mut self.entries
    }

    pub fn len(&self) -> usize {
        self.current.keys() + self.old.as_ref().map_or(0, Buckets::keys)
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn hash(&self, key: &[u8]) -> u32 {
        self.config.function.hash(key)
    }

    /// The hash of an entry's key, which is stored so that a resize need not compute it again.
    pub fn hash_at(&self, id: Id) -> u32 {
        self.links[id.index()].hash
    }

    fn array(&self, side: Side) -> &Buckets {
        self.old.as_ref().filter(|_| side == Side::Old).unwrap_or(&self.current)
    }

    fn array_mut(&mut self, side: Side) -> &mut Buckets {
        self.old.as_mut().filter(|_| side == Side::Old).unwrap_or(&mut self.current)
    }

    fn arrays(&self) -> impl Iterator<Item = &Buckets> {
        self.old.iter().chain([&self.current])
    }
}
