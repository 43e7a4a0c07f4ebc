//! The data structures that keyglass teaches, one to a file or folder.
//!
//! All are safe Rust, with no standard map, set, list or heap inside. Nodes are linked by index,
//! except in the radix tree, where each has one owner. Each structure can describe a window of
//! itself, and its steps are reported to a [`Tracer`](crate::trace::Tracer).

pub mod arena;
pub mod bytes;
pub mod deadline_heap;
pub mod eviction_pool;
pub mod frequency_buckets;
pub mod geohash;
pub mod handle;
pub mod hash_function;
pub mod hash_table;
pub mod hyperloglog;
pub mod intset;
pub mod linked_list;
pub mod listpack;
pub mod prices;
pub mod probing_table;
pub mod quicklist;
pub mod radix_tree;
pub mod random;
pub mod sds;
pub mod shelves;
pub mod skip_list;
pub mod stream_log;
pub mod timing_wheel;
mod value_prices;
