//! One key, and its place in every structure.

use super::order::Score;
use super::story::StoryWindow;
use super::table::Linking;
use super::{Figure, Label, Timestamp};

#[derive(Clone, Debug, PartialEq)]
pub struct EntryWindow {
    pub key: Label,
    pub database: usize,
    /// `None` if there is no such key.
    pub entry: Option<EntryFacts>,
    /// The workbench adds it, since an engine knows only the present.
    pub story: StoryWindow,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EntryFacts {
    pub kind: &'static str,
    pub encoding: &'static str,
    /// A string's bytes, or a collection's first few elements; a hash's go field, value, field.
    pub preview: Vec<Label>,
    /// How many elements a collection has.
    pub elements: Option<usize>,
    pub key_bytes: usize,
    pub value_bytes: usize,
    /// What the key counts for in `used_memory`.
    pub charged_bytes: usize,
    /// Whole seconds since its last use. LFU keeps no such clock.
    pub idle_seconds: Option<u32>,
    pub chain: ChainPlace,
    pub order: OrderPlace,
    pub expiry: Option<ExpiryPlace>,
    /// It is past its deadline but still held: the next lookup would delete it.
    pub is_dead: bool,
}

/// Where the hash table keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChainPlace {
    pub function: &'static str,
    pub linking: Linking,
    pub hash: u32,
    pub bucket: usize,
    pub buckets: usize,
    /// A rehash is under way, and has not reached it yet.
    pub is_in_old_array: bool,
    /// Nodes before it in the chain.
    pub depth: usize,
    pub chain_len: usize,
    pub previous: Option<Label>,
    pub next: Option<Label>,
}

/// What the eviction policy knows of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderPlace {
    pub standing: Standing,
    /// Keys that an exact policy would evict before it; `None` if it cannot be evicted, or only
    /// chance decides.
    pub keys_ahead: Option<Figure>,
    /// Keys that the policy may evict.
    pub candidates: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub key: Label,
    /// Its database, if that is another. The list spans them all.
    pub elsewhere: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// In the recency list, between a newer key and an older one.
    Listed { newer: Option<Neighbour>, older: Option<Neighbour> },
    /// In the frequency bucket for this many uses.
    Counted { uses: u32 },
    /// In no order, with what a sample would find.
    Scored(Score),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExpiryPlace {
    pub deadline: Timestamp,
    /// Its record's index and the heap's length, where a heap keeps the deadlines. The index is
    /// `None` if finding it would take too long a scan.
    pub heap: Option<(Option<usize>, usize)>,
}

impl EntryWindow {
    pub fn owned_bytes(&self) -> usize {
        self.entry.as_ref().map_or(0, |entry| size_of_val(&*entry.preview))
            + self.story.owned_bytes()
    }
}
