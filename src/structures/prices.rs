//! What `total` accounting charges for a key and for tables, in bytes.
//!
//! These are the real sizes on a 64-bit machine, which `engine/keyspace/tests.rs` checks. They are
//! written out so that every platform gives the same figures, and so evicts the same keys. The
//! parts of values are priced in `value_prices.rs`.

/// The fixed part of every key: where its bytes are, its tint, and its recency.
pub const SLOT: usize = 16;
/// What a packed key and string have in front of them: the id of their slot.
pub const RECORD_HEADER: usize = 4;
/// A packed string that is a number.
pub const NUMBER: usize = 8;
/// What a TTL adds to the key itself.
pub const DEADLINE: usize = 6;
/// What holds a key, value and deadline that are not packed.
pub const BODY: usize = 56;

/// A node's two links and its hash.
pub const CHAIN_LINK: usize = 12;
/// A chain's first node and its length.
pub const BUCKET: usize = 8;

/// A node of the recency list, and the key's pointer to it.
pub const LIST_NODE: usize = 20;
/// A node of the frequency buckets, and the key's pointer to it.
pub const FREQUENCY_NODE: usize = 24;
/// A record in the heap, and the key's version.
pub const HEAP_RECORD: usize = 52;
/// An entry in the table of deadlines, without its link: the id of the key's slot.
pub const DEADLINE_TABLE_ENTRY: usize = 4;

/// A byte string, whose bytes are inside it if there are at most 22.
pub const BYTES: usize = 24;
/// A score in a sorted set's table.
pub const SCORE: usize = 8;
/// A chained table inside a value, without its entries, links and buckets.
pub const TABLE: usize = 192;
/// A skip list, without its nodes and lanes.
pub const SKIP_LIST: usize = 80;

/// The boxes that hold each kind of value.
pub const EDITABLE_STRING: usize = 64;
pub const HASH: usize = 80;
pub const LIST: usize = 80;
pub const SET: usize = 48;
pub const SORTED_SET: usize = 56;
pub const STREAM: usize = 176;

/// A stream's group and its consumer, each without its name and the edges of its tree.
pub const STREAM_GROUP: usize = 120;
pub const STREAM_CONSUMER: usize = 64;
/// An edge with its node, in a group's tree of pending entries and in a consumer's own.
pub const PENDING_EDGE: usize = 64;
pub const OWNED_EDGE: usize = 48;

/// Scripts in format 1 are charged for a larger entry, so that they always evict the same keys.
pub mod format_1 {
    /// Every key has one. A key or string of over 22 bytes adds an allocation.
    pub const ENTRY: usize = 64;
    pub const DEADLINE_TABLE_ENTRY: usize = 40;
}
