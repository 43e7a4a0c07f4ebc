//! The chained hash table, as seen and told.

use super::Label;
use super::keyspace::links::{PointerWrite, Relinking, Target};

/// Who pays for a resize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rehash {
    /// The operation that crosses the load factor moves every key.
    AllAtOnce,
    /// Each later operation moves one bucket, as in Redis.
    Incremental,
}

/// Which links of a chain are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    BothWays,
    /// Only `next`, which is all that Redis's chains have.
    OneWay,
}

impl Rehash {
    /// The incremental table stands for Redis's, so it keeps its back links out of sight.
    pub fn linking(self) -> Linking {
        match self {
            Self::AllAtOnce => Linking::BothWays,
            Self::Incremental => Linking::OneWay,
        }
    }
}

/// What a table holds, which decides the panel that draws it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Keyspace,
    Value,
}

/// The place a window is built around.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableFocus {
    /// Its low bits pick the bucket in each array.
    pub hash: u32,
    /// How far down that bucket's chain.
    pub depth: usize,
}

impl TableFocus {
    /// The start of the chain that `hash` picks.
    pub fn on(hash: u32) -> Self {
        Self { hash, depth: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableWindow {
    pub role: Role,
    pub function: &'static str,
    pub linking: Linking,
    pub len: usize,
    pub longest_chain: usize,
    /// How many buckets have a chain of length 0, 1, 2 …; the last counts all longer ones.
    pub chain_histogram: Vec<usize>,
    pub focus: TableFocus,
    /// The array that takes new keys.
    pub current: ArrayWindow,
    /// During a rehash: the array being emptied, and the cursor into it.
    pub old: Option<(ArrayWindow, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArrayWindow {
    pub size: usize,
    pub keys: usize,
    /// The index of `chains[0]`.
    pub first: usize,
    pub chains: Vec<ChainWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChainWindow {
    /// A node that is being linked or unlinked counts.
    pub len: usize,
    /// Nodes before `nodes[0]`.
    pub skipped: usize,
    /// Where the bucket's own pointer leads.
    pub first: Target,
    pub nodes: Vec<ChainNode>,
    pub relinking: Option<Relinking>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChainNode {
    pub key: Label,
    /// `Nil` for a chain's first node.
    pub prev: Target,
    pub next: Target,
}

impl TableWindow {
    /// Every key that it shows.
    pub fn keys(&self) -> impl Iterator<Item = Label> {
        let old = self.old.iter().flat_map(|(array, _)| &array.chains);
        self.current.chains.iter().chain(old).flat_map(|chain| &chain.nodes).map(|node| node.key)
    }

    pub fn owned_bytes(&self) -> usize {
        let old = self.old.iter().flat_map(|(array, _)| &array.chains);
        let chains = self.current.chains.iter().chain(old);
        chains.map(|chain| size_of_val(chain) + size_of_val(&*chain.nodes)).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableEvent {
    pub role: Role,
    pub action: TableAction,
}

/// Which array a search is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Only,
    Old,
    New,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResizeCause {
    Grow { load_factor_percent: u32 },
    Shrink,
    NewFunction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableAction {
    Hashed {
        key: Label,
        function: &'static str,
        hash: u32,
        size: usize,
        side: Side,
        rehash: Rehash,
    },
    Compared {
        key: Label,
        other: Label,
        equal: bool,
        rehash: Rehash,
    },
    Missing {
        key: Label,
        bucket: usize,
        compared: usize,
        side: Side,
        rehash: Rehash,
    },
    PointerWritten {
        bucket: usize,
        write: Box<PointerWrite>,
        rehash: Rehash,
    },
    Linked {
        key: Label,
        bucket: usize,
        chain_len: usize,
        rehash: Rehash,
    },
    Unlinked {
        key: Label,
        bucket: usize,
    },
    ResizeBegan {
        keys: usize,
        from: usize,
        to: usize,
        cause: ResizeCause,
        rehash: Rehash,
    },
    KeyMoved {
        key: Label,
        from: usize,
        to: usize,
        rehash: Rehash,
    },
    /// The cursor passed empty buckets and stopped here.
    CursorAdvanced {
        to: usize,
    },
    ResizeEnded {
        size: usize,
        rehash: Rehash,
    },
    Scanned {
        cursor: u64,
        bucket: usize,
        keys: usize,
        next: u64,
    },
}
