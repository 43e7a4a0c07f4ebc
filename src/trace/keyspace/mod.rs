//! What happens to whole keys, and the memory they take.

pub mod links;

use super::order::Score;
use super::{Label, Rank};

/// What makes a key a good victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Lru,
    Lfu,
    /// Least recently modified.
    Lrm,
    Random,
    Ttl,
    Never,
}

/// What `used_memory` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accounting {
    /// Only the bytes of keys and values.
    Payload,
    /// The overhead too.
    Total,
}

impl Accounting {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Payload => "payload",
            Self::Total => "total",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryWindow {
    pub used: usize,
    /// 0 means no limit.
    pub limit: u64,
    pub accounting: Accounting,
    /// Only to be shown: `rule` and `volatile_only` say what it does.
    pub policy_name: &'static str,
    pub rule: Rule,
    /// Only keys that have a TTL may be evicted.
    pub volatile_only: bool,
    pub keys: usize,
    pub key_bytes: usize,
    pub value_bytes: usize,
    pub overhead: Overhead,
    pub evicted: u64,
    pub expired: u64,
    /// The first few keys: in the order of the eviction panel where the policy keeps one, and
    /// otherwise in an order that using them does not change.
    pub shares: Vec<Share>,
}

/// One key's part of `used_memory`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub key: Label,
    pub database: usize,
    pub bytes: usize,
}

/// Bytes beyond those of the keys and values themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overhead {
    /// Entries, and the headers and spare room of what they hold.
    pub entries: usize,
    pub chain_links: usize,
    pub order_links: usize,
    pub bucket_arrays: usize,
    pub heap_records: usize,
    pub deadline_tables: usize,
}

impl Overhead {
    pub fn total(&self) -> usize {
        self.entries
            + self.chain_links
            + self.order_links
            + self.bucket_arrays
            + self.heap_records
            + self.deadline_tables
    }
}

impl MemoryWindow {
    /// Whether reaching the limit evicts a key.
    pub fn can_evict(&self) -> bool {
        self.limit > 0 && self.rule != Rule::Never
    }

    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.shares)
    }
}

/// Why a policy chose its victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    LeastRecentlyUsed,
    LeastRecentlyModified,
    FewestUses(u32),
    SoonestDeadline,
    BestInPool(Score),
    Random,
}

/// Why a value left its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConversionCause {
    /// The named setting allows only this many elements.
    TooMany {
        setting: &'static str,
        limit: usize,
    },
    /// The named setting allows only this many bytes.
    TooLarge {
        setting: &'static str,
        limit: usize,
    },
    NotAnInteger,
    /// A command changes the string's bytes in place.
    EditedInPlace,
    SmallAgain,
    SettingChanged {
        setting: &'static str,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum KeyEvent {
    /// A command is about to work inside the value.
    Opened {
        key: Label,
        kind: &'static str,
        encoding: &'static str,
    },
    Converted {
        from: &'static str,
        to: &'static str,
        cause: ConversionCause,
    },
    Stored {
        key: Label,
        created: bool,
        bytes: usize,
        used: usize,
    },
    Released {
        key: Label,
        bytes: usize,
        used: usize,
    },
    Emptied {
        key: Label,
    },
    Expired {
        key: Label,
        late_ms: i64,
        on_access: bool,
    },
    Evicting {
        key: Label,
        used: usize,
        limit: usize,
        choice: Choice,
        rank: Option<Rank>,
    },
    Refused {
        needed: usize,
        limit: usize,
    },
    Flushed {
        keys: usize,
    },
    Swapped {
        a: usize,
        b: usize,
    },
    Rebuilt {
        keys: usize,
    },
}
