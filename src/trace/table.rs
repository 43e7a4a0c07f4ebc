//! The chained hash table, as seen and told.

use super::Label;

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

#[derive(Clone, Debug, PartialEq)]
pub struct TableWindow {
    pub role: Role,
    pub function: &'static str,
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
    pub len: usize,
    /// Nodes before `keys[0]`.
    pub skipped: usize,
    pub keys: Vec<Label>,
}

impl TableWindow {
    /// Every key that it shows.
    pub fn keys(&self) -> impl Iterator<Item = Label> {
        let old = self.old.iter().flat_map(|(array, _)| &array.chains);
        self.current.chains.iter().chain(old).flat_map(|chain| chain.keys.iter().copied())
    }

    pub fn owned_bytes(&self) -> usize {
        let old = self.old.iter().flat_map(|(array, _)| &array.chains);
        let chains = self.current.chains.iter().chain(old);
        chains.map(|chain| size_of_val(chain) + size_of_val(&*chain.keys)).sum()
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
    },
    Compared {
        key: Label,
        other: Label,
        equal: bool,
    },
    Missing {
        key: Label,
        bucket: usize,
        compared: usize,
        side: Side,
    },
    Linked {
        key: Label,
        bucket: usize,
        chain_len: usize,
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
        incremental: bool,
    },
    KeyMoved {
        key: Label,
        from: usize,
        to: usize,
    },
    /// The cursor passed empty buckets and stopped here.
    CursorAdvanced {
        to: usize,
    },
    ResizeEnded {
        size: usize,
    },
    Scanned {
        cursor: u64,
        bucket: usize,
        keys: usize,
        next: u64,
    },
}
