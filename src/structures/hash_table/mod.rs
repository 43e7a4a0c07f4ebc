//! A hash table with a doubly linked chain in each bucket.
//!
//! **Idea.** Hash the key; the low bits pick a bucket; walk that bucket's chain.
//!
//! **Invariant.** Every node is in exactly one chain: the one its hash picks, in the current
//! array or, during a resize, in the old one.
//!
//! **Cost.** O(1) on average, because resizing keeps chains short (see `resize.rs`). A poor hash
//! function makes it O(n). The back link lets a known node leave its chain in O(1).

mod buckets;
mod prefetch;
mod resize;
mod scan;
#[cfg(test)]
mod tests;
mod window;

use self::buckets::{Buckets, ChainLengths};
pub use self::prefetch::PREFETCH_BATCH;
pub use self::scan::FAIR_SAMPLE;
use super::arena::{Arena, Id};
use super::bytes::Bytes;
use super::hash_function::HashFunction;
use crate::trace::table::{Role, Side, TableAction};
use crate::trace::{Label, Tracer, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableConfig {
    pub role: Role,
    pub function: HashFunction,
    /// The table grows when keys per bucket would pass this.
    pub load_factor_percent: u32,
    /// Spread a resize over later operations, as Redis does.
    pub incremental: bool,
}

impl TableConfig {
    pub const TEXTBOOK: Self = Self {
        role: Role::Keyspace,
        function: HashFunction::Djb2,
        load_factor_percent: 75,
        incremental: false,
    };

    fn fewest_buckets(&self) -> usize {
        if self.incremental { 4 } else { 8 }
    }
}

/// Links are kept apart from keys and values, so that a walk or a resize reads little memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Link {
    next: Option<Id>,
    previous: Option<Id>,
    hash: u32,
}

/// Proof that a key is absent, with the hash that inserting it needs.
#[derive(Clone, Copy, Debug)]
pub struct Vacancy {
    pub hash: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HashTable<V> {
    config: TableConfig,
    entries: Arena<(Bytes, V)>,
    links: Vec<Link>,
    current: Buckets,
    /// The array that a resize is emptying.
    old: Option<Buckets>,
    /// Every bucket of `old` before this one is empty.
    cursor: usize,
    lengths: ChainLengths,
}

impl<V: Default> HashTable<V> {
    pub const ENTRY_BYTES: usize = size_of::<(Bytes, V)>();
    pub const LINK_BYTES: usize = size_of::<Link>();

    pub fn new(config: TableConfig) -> Self {
        Self {
            config,
            entries: Arena::default(),
            links: Vec::new(),
            current: Buckets::new(config.fewest_buckets()),
            old: None,
            cursor: 0,
            lengths: ChainLengths::default(),
        }
    }

    /// Searches without changing anything.
    #[inline(always)]
    pub fn find(&self, key: &[u8], tracer: &Tracer) -> Option<Id> {
        tracer.checked_once(
            #[inline(always)]
            move |tracer| self.search(key, self.hash(key), tracer),
        )
    }

    #[inline(always)]
    pub fn get(&self, key: &[u8], tracer: &Tracer) -> Option<&V> {
        self.find(key, tracer).map(|id| self.value(id))
    }

    /// Searches, after doing this operation's share of a resize in progress.
    #[inline(always)]
    pub fn lookup(&mut self, key: &[u8], tracer: &Tracer) -> Result<Id, Vacancy> {
        let hash = self.hash(key);
        if self.old.is_some() {
            self.migrate_for(hash, tracer);
        }
        self.search(key, hash, tracer).ok_or(Vacancy { hash })
    }

    #[inline(always)]
    fn search(&self, key: &[u8], hash: u32, tracer: &Tracer) -> Option<Id> {
        let Some(old) = &self.old else {
            return self.walk_chain(&self.current, Side::Only, key, hash, tracer);
        };
        self.walk_chain(old, Side::Old, key, hash, tracer)
            .or_else(|| self.walk_chain(&self.current, Side::New, key, hash, tracer))
    }

    #[inline(always)]
    fn walk_chain(
        &self,
        array: &Buckets,
        side: Side,
        key: &[u8],
        hash: u32,
        tracer: &Tracer,
    ) -> Option<Id> {
        let bucket = array.index_of(hash);
        self.report(tracer, hash, 0, || {
            let function = self.config.function.name();
            TableAction::Hashed { key: Label::new(key), function, hash, size: array.size(), side }
        });
        for (depth, id) in self.chain(array, bucket).enumerate() {
            // Unequal hashes mean unequal keys, which spares reading most of the wrong ones.
            let equal = self.links[id.index()].hash == hash && **self.key(id) == *key;
            tracer.count(Work::Compared, 1);
            self.report(tracer, hash, depth, || TableAction::Compared {
                key: Label::new(key),
                other: self.key(id).label(),
                equal,
            });
            if equal {
                return Some(id);
            }
        }
        self.report(tracer, hash, 0, || TableAction::Missing {
            key: Label::new(key),
            bucket,
            compared: array.chain_len(bucket),
            side,
        });
        None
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
        self.fill_within(vacancy, key, value, usize::MAX, tracer)
    }

    /// Like [`Self::fill`], but puts off growing if the new array exceeds `spare_bytes`.
    #[inline(always)]
    pub fn fill_within(
        &mut self,
        Vacancy { hash }: Vacancy,
        key: Bytes,
        value: V,
        spare_bytes: usize,
        tracer: &Tracer,
    ) -> Id {
        // Redis starts its resize first, so that the new key never has to move.
        if self.config.incremental {
            self.grow_if_crowded(self.len() + 1, spare_bytes, hash, tracer);
        }
        let id = self.entries.insert((key, value));
        if id.index() == self.links.len() {
            self.links.push(Link::default());
        }
        let bucket = self.link(id, hash);
        tracer.count(Work::PointerWritten, 1);
        self.report(tracer, hash, 0, || TableAction::Linked {
            key: self.key(id).label(),
            bucket,
            chain_len: self.current.chain_len(bucket),
        });
        if !self.config.incremental {
            self.grow_if_crowded(self.len(), spare_bytes, hash, tracer);
        }
        id
    }

    pub fn remove(&mut self, key: &[u8], tracer: &Tracer) -> Option<V> {
        let id = self.lookup(key, tracer).ok()?;
        Some(self.remove_at(id, tracer).1)
    }

    #[inline(always)]
    pub fn remove_at(&mut self, id: Id, tracer: &Tracer) -> (Bytes, V) {
        let hash = self.hash_at(id);
        let bucket = self.unlink(id);
        let (key, value) = self.entries.remove(id);
        tracer.count(Work::PointerWritten, 1);
        self.report(tracer, hash, 0, || TableAction::Unlinked { key: key.label(), bucket });
        self.shrink_if_sparse(hash, tracer);
        (key, value)
    }

    /// Puts a node at the head of its chain in the current array, and returns the bucket.
    #[inline]
    fn link(&mut self, id: Id, hash: u32) -> usize {
        let bucket = self.current.index_of(hash);
        let next = self.current.head(bucket);
        self.links[id.index()] = Link { next, previous: None, hash };
        if let Some(next) = next {
            self.links[next.index()].previous = Some(id);
        }
        self.current.set_head(bucket, Some(id));
        self.lengths.lengthened_to(self.current.count_in(bucket));
        bucket
    }

    /// Joins a node's neighbours to each other, and returns the bucket it was in.
    fn unlink(&mut self, id: Id) -> usize {
        let Link { next, previous, hash } = self.links[id.index()];
        let in_old = (self.old.as_ref())
            .is_some_and(|old| self.chain(old, old.index_of(hash)).any(|node| node == id));
        let array = match &mut self.old {
            Some(old) if in_old => old,
            _ => &mut self.current,
        };
        let bucket = array.index_of(hash);
        match previous {
            Some(previous) => self.links[previous.index()].next = next,
            None => array.set_head(bucket, next),
        }
        if let Some(next) = next {
            self.links[next.index()].previous = previous;
        }
        self.lengths.shortened_to(array.count_out(bucket));
        bucket
    }

    #[inline(always)]
    fn chain(&self, array: &Buckets, bucket: usize) -> impl Iterator<Item = Id> + use<'_, V> {
        std::iter::successors(array.head(bucket), |id| self.links[id.index()].next)
    }

    fn arrays(&self) -> impl Iterator<Item = &Buckets> {
        self.old.iter().chain([&self.current])
    }

    /// Every entry, in bucket order.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.arrays().flat_map(move |array| {
            (0..array.size()).flat_map(move |index| self.chain(array, index))
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Bytes, &V)> {
        self.ids().map(|id| (self.key(id), self.value(id)))
    }

    #[inline]
    pub fn key(&self, id: Id) -> &Bytes {
        &self.entries[id].0
    }

    #[inline]
    pub fn value(&self, id: Id) -> &V {
        &self.entries[id].1
    }

    #[inline]
    pub fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.entries[id].1
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn hash(&self, key: &[u8]) -> u32 {
        self.config.function.hash(key)
    }

    /// The hash of an entry's key, as stored with its links.
    #[inline]
    pub fn hash_at(&self, id: Id) -> u32 {
        self.links[id.index()].hash
    }

    /// The size of the array that takes new keys.
    pub fn bucket_count(&self) -> usize {
        self.current.size()
    }

    pub fn used_buckets(&self) -> usize {
        self.lengths.occupied()
    }

    pub fn longest_chain(&self) -> usize {
        self.lengths.longest()
    }

    pub fn bucket_bytes(&self) -> usize {
        (self.current.size() + self.old.as_ref().map_or(0, Buckets::size)) * Buckets::BYTES_EACH
    }

    /// Entries, links and buckets, without what keys and values allocate for themselves.
    pub fn own_bytes(&self) -> usize {
        self.len() * (Self::ENTRY_BYTES + Self::LINK_BYTES) + self.bucket_bytes()
    }
}
