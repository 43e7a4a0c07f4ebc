//! The tracking table: for each key's name, the clients that may hold a copy of it.
//!
//! As in Redis, a name stands for that key in every database, and a client that leaves is not
//! searched for. Its id goes when the key next changes. Both can cause a needless message, and
//! neither can lose one.

use std::collections::{BTreeMap, VecDeque};

use crate::engine::ClientId;
use crate::structures::bytes::Bytes;

/// `tracking-table-max-keys` alone would let long names or many readers take any amount of memory.
const MAX_TABLE_BYTES: usize = 256 << 20;
/// What a name takes besides its bytes: its place in the tree, and its line of readers.
const BYTES_PER_NAME: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TrackingTable {
    /// Each line is sorted, and none is empty.
    readers: BTreeMap<Bytes, VecDeque<ClientId>>,
    name_bytes: usize,
    /// The ids in all the lines.
    items: usize,
    /// The name that was last dropped for lack of room.
    last_dropped: Bytes,
}

impl TrackingTable {
    pub fn len(&self) -> usize {
        self.readers.len()
    }

    pub fn items(&self) -> usize {
        self.items
    }

    pub fn held_bytes(&self) -> usize {
        self.name_bytes + self.len() * BYTES_PER_NAME + self.items * size_of::<ClientId>()
    }

    pub fn readers_of(&self, key: &[u8]) -> Option<&VecDeque<ClientId>> {
        self.readers.get(key)
    }

    pub fn lines(&self) -> impl Iterator<Item = (&Bytes, &VecDeque<ClientId>)> {
        self.readers.iter()
    }

    /// False if the client was there already.
    pub fn remember(&mut self, key: &[u8], client: ClientId) -> bool {
        let line = self.readers.entry(Bytes::new(key)).or_default();
        let Err(place) = line.binary_search(&client) else { return false };
        self.name_bytes += if line.is_empty() { key.len() } else { 0 };
        self.items += 1;
        line.insert(place, client);
        true
    }

    /// Removes a key, and gives the clients that must be told.
    pub fn forget(&mut self, key: &[u8]) -> VecDeque<ClientId> {
        let Some(line) = self.readers.remove(key) else { return VecDeque::new() };
        self.name_bytes -= key.len();
        self.items -= line.len();
        line
    }

    /// A key that should go, if the table is too large. A `max_keys` of 0 means any number.
    /// The choice moves round the names, so that no part of them suffers more than another.
    pub fn surplus(&mut self, max_keys: usize) -> Option<Bytes> {
        if (max_keys == 0 || self.len() <= max_keys) && self.held_bytes() <= MAX_TABLE_BYTES {
            return None;
        }
        let later = (std::ops::Bound::Excluded(&self.last_dropped), std::ops::Bound::Unbounded);
        let (name, _) = self.readers.range::<Bytes, _>(later).chain(&self.readers).next()?;
        self.last_dropped = name.clone();
        Some(self.last_dropped.clone())
    }
}
