//! Whatever decides the next eviction victim, as seen and told.

use super::keyspace::links::{PointerWrite, Relinking, Target};
use super::{Label, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub key: Label,
    pub database: usize,
    /// What it counts for in `used_memory`.
    pub bytes: usize,
    /// A string's bytes; `None` for a collection.
    pub value: Option<Label>,
}

#[cfg(test)]
impl Item {
    /// An item whose name and size are both `number`.
    pub fn numbered(number: usize) -> Self {
        let key = Label::new(number.to_string().as_bytes());
        Self { key, database: 0, bytes: number, value: None }
    }
}

/// Both ends of the recency list, and the run around a node that is being moved or removed.
#[derive(Clone, Debug, PartialEq)]
pub struct ListWindow {
    pub len: usize,
    /// Where `head.next` and `tail.prev` lead.
    pub head: Target,
    pub tail: Target,
    /// From the head to the tail. A node that moves stays at its old place until the last write.
    pub nodes: Vec<ListNode>,
    pub relinking: Option<Relinking>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListNode {
    pub item: Item,
    pub prev: Target,
    pub next: Target,
    /// What the window leaves out just before this node. Nothing is left out after the last.
    pub gap_before: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Of(usize),
    /// On either side of a run in the middle, where counting would take a walk along the list.
    Uncounted,
}

impl ListWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.nodes)
    }
}

/// What the list is doing to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListOperation {
    Push,
    Move,
    Remove,
}

/// The lowest frequency buckets, from which victims come.
#[derive(Clone, Debug, PartialEq)]
pub struct FrequencyWindow {
    pub len: usize,
    pub bucket_count: usize,
    pub buckets: Vec<FrequencyRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FrequencyRow {
    pub uses: u32,
    pub len: usize,
    /// Least recently used first.
    pub items: Vec<Item>,
}

impl FrequencyWindow {
    pub fn owned_bytes(&self) -> usize {
        self.buckets.iter().map(|row| size_of_val(row) + size_of_val(&*row.items)).sum()
    }
}

/// What a policy knows about a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Score {
    IdleSeconds(u32),
    Counter(u8),
    Deadline(Timestamp),
    #[default]
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub key: Label,
    pub score: Score,
}

/// How a policy that keeps no order finds a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Pool { samples: usize },
    Random,
    HeapTop,
    Never,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PoolWindow {
    pub method: Method,
    pub last_sample: Vec<Candidate>,
    /// Best victim first, with the scores they had when sampled.
    pub pool: Vec<Candidate>,
    /// How many keys the policy may evict.
    pub candidates: usize,
    /// Some of them, with their scores now.
    pub keys: Vec<Candidate>,
}

impl PoolWindow {
    pub fn owned_bytes(&self) -> usize {
        (self.last_sample.len() + self.pool.len() + self.keys.len()) * size_of::<Candidate>()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum OrderEvent {
    PointerWritten {
        operation: ListOperation,
        write: Box<PointerWrite>,
    },
    PushedFront {
        key: Label,
    },
    AlreadyFront {
        key: Label,
    },
    /// The first half of a move to the front.
    Lifted {
        key: Label,
    },
    MovedToFront {
        key: Label,
    },
    Unlinked {
        key: Label,
    },
    Counted {
        key: Label,
        uses: u32,
    },
    Uncounted {
        key: Label,
        uses: u32,
    },
    Stamped {
        key: Label,
        clock: u32,
    },
    CounterRolled {
        key: Label,
        from: u8,
        to: u8,
        odds: u64,
    },
    Sampled {
        keys: Vec<Candidate>,
    },
    Pooled {
        candidate: Candidate,
        place: Option<usize>,
    },
    /// The pool's best candidate was already gone.
    Ghost {
        key: Label,
    },
}
