//! What `total` accounting charges for the parts of a value's structures, in bytes.
//!
//! These are the real sizes on a 64-bit machine, and each structure's tests check that. They are
//! written out so that every platform gives the same figures, and so evicts the same keys.

pub const SKIP_LIST_NODE: usize = 40;
/// One level of one tower.
pub const SKIP_LIST_LINK: usize = 24;
/// What holds all the links of one level.
pub const SKIP_LIST_LANE: usize = 48;
/// Without the bytes of its listpack.
pub const QUICKLIST_NODE: usize = 56;
/// Full or not.
pub const PROBING_SLOT: usize = 56;
/// An edge of a stream's radix tree with its node, without the bytes of a leaf's listpack.
pub const STREAM_EDGE: usize = 88;
