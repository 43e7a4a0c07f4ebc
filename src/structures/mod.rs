//! The data structures that keyglass teaches, one to a file or folder.
//!
//! All are safe Rust, linked by index, with no standard map, set, list or heap inside. Each
//! can describe a window of itself, and reports its steps to a [`Tracer`](crate::trace::Tracer).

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
pub mod random;
pub mod sds;
pub mod shelves;
pub mod skip_list;
pub mod timing_wheel;
mod value_prices;
