//! Which mechanism does each job, and the two presets.

pub mod names;
mod notifications;
mod policy;

pub use notifications::EventClass;
pub use policy::{Policy, Rule};

pub use crate::trace::keyspace::Accounting;
pub use crate::trace::table::Rehash;
use crate::words::{Message, msg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    Textbook,
    Redis,
}

impl Preset {
    pub const ALL: [Self; 2] = [Self::Textbook, Self::Redis];

    pub fn name(self) -> &'static str {
        match self {
            Self::Textbook => "textbook",
            Self::Redis => "redis",
        }
    }
}

impl std::str::FromStr for Preset {
    type Err = Message;

    fn from_str(name: &str) -> Result<Self, Message> {
        let found = Self::ALL.into_iter().find(|preset| preset.name().eq_ignore_ascii_case(name));
        found.ok_or(msg!("preset-unknown"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hashing {
    ByteSum,
    Djb2,
    SipHash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    Heap,
    Sampling,
    Passive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvictionTiming {
    AfterWrite,
    BeforeCommand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HashFields {
    OpenAddressing,
    Chaining,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub hash_function: Hashing,
    pub load_factor_percent: u32,
    pub rehash: Rehash,
    pub active_rehashing: bool,
    pub expiry: Expiry,
    /// 0 means no limit.
    /// It may be more than a browser's `usize` can hold.
    pub maxmemory: u64,
    pub policy: Policy,
    /// 0 means exact.
    pub samples: usize,
    pub eviction_timing: EvictionTiming,
    pub accounting: Accounting,
    pub lfu_log_factor: usize,
    pub lfu_decay_minutes: usize,
    pub hash_fields: HashFields,
    pub hash_max_listpack_entries: usize,
    pub hash_max_listpack_value: usize,
    pub set_max_intset_entries: usize,
    pub set_max_listpack_entries: usize,
    pub set_max_listpack_value: usize,
    pub zset_max_listpack_entries: usize,
    pub zset_max_listpack_value: usize,
    /// Entries per node if positive; -1 to -5 mean 4 KiB to 64 KiB.
    pub list_max_listpack_size: i64,
    pub hll_sparse_max_bytes: usize,
    /// For each of these two, 0 means no limit.
    pub stream_node_max_entries: usize,
    pub stream_node_max_bytes: usize,
    pub notifications: EventClass,
    /// -1 means that no command is slow.
    pub slow_microseconds: i64,
    pub slow_log_len: usize,
    /// 0 means no limit.
    pub tracking_table_keys: usize,
}

pub const USUAL_SLOW_MICROSECONDS: i64 = 10_000;

const REDIS: Settings = Settings {
    hash_function: Hashing::SipHash,
    load_factor_percent: 100,
    rehash: Rehash::Incremental,
    active_rehashing: true,
    expiry: Expiry::Sampling,
    maxmemory: 0,
    policy: Policy::NO_EVICTION,
    samples: 5,
    eviction_timing: EvictionTiming::BeforeCommand,
    accounting: Accounting::Total,
    lfu_log_factor: 10,
    lfu_decay_minutes: 1,
    hash_fields: HashFields::Chaining,
    hash_max_listpack_entries: 512,
    hash_max_listpack_value: 64,
    set_max_intset_entries: 512,
    set_max_listpack_entries: 128,
    set_max_listpack_value: 64,
    zset_max_listpack_entries: 128,
    zset_max_listpack_value: 64,
    list_max_listpack_size: -2,
    hll_sparse_max_bytes: 3000,
    stream_node_max_entries: 100,
    stream_node_max_bytes: 4096,
    notifications: EventClass::empty(),
    slow_microseconds: USUAL_SLOW_MICROSECONDS,
    slow_log_len: 128,
    tracking_table_keys: 1_000_000,
};

/// The limits are small so that a demo crosses each with its fifth element.
const TEXTBOOK: Settings = Settings {
    hash_function: Hashing::Djb2,
    load_factor_percent: 75,
    rehash: Rehash::AllAtOnce,
    expiry: Expiry::Heap,
    policy: Policy::ALLKEYS_LRU,
    samples: 0,
    eviction_timing: EvictionTiming::AfterWrite,
    accounting: Accounting::Payload,
    hash_fields: HashFields::OpenAddressing,
    hash_max_listpack_entries: 0,
    set_max_intset_entries: 4,
    set_max_listpack_entries: 4,
    zset_max_listpack_entries: 4,
    list_max_listpack_size: 4,
    hll_sparse_max_bytes: 32,
    stream_node_max_entries: 4,
    ..REDIS
};

impl Settings {
    /// `maxmemory`, to compare with what is in use.
    #[inline]
    pub fn memory_limit(&self) -> usize {
        usize::try_from(self.maxmemory).unwrap_or(usize::MAX)
    }

    pub fn of(preset: Preset) -> Self {
        match preset {
            Preset::Textbook => TEXTBOOK,
            Preset::Redis => REDIS,
        }
    }

    /// The preset's mechanisms, with the choices that belong to no preset kept.
    pub fn with_preset(&self, preset: Preset) -> Self {
        Self {
            maxmemory: self.maxmemory,
            notifications: self.notifications,
            slow_microseconds: self.slow_microseconds,
            slow_log_len: self.slow_log_len,
            tracking_table_keys: self.tracking_table_keys,
            active_rehashing: self.active_rehashing,
            lfu_log_factor: self.lfu_log_factor,
            lfu_decay_minutes: self.lfu_decay_minutes,
            ..Self::of(preset)
        }
    }

    /// The preset that these settings differ least from, and in how many.
    pub fn nearest_preset(&self) -> (Preset, usize) {
        let distances = Preset::ALL.map(|preset| {
            let pure = self.with_preset(preset);
            (preset, names::SETTINGS.iter().filter(|s| (s.get)(&pure) != (s.get)(self)).count())
        });
        distances.into_iter().min_by_key(|(_, distance)| *distance).unwrap_or_default()
    }

    pub fn is_exact(&self) -> bool {
        self.samples == 0
    }

    pub fn needs_heap(&self) -> bool {
        self.expiry == Expiry::Heap || (self.policy.rule == Rule::Ttl && self.is_exact())
    }

    /// Sampling among the keys that have a TTL needs a table of just those.
    pub fn needs_deadline_tables(&self) -> bool {
        let samples_keys = !self.is_exact() || self.policy.rule == Rule::Random;
        self.expiry != Expiry::Heap || (self.policy.volatile_only && samples_keys)
    }
}
