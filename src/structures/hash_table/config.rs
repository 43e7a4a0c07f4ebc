//! The rules that a table follows.

use crate::structures::hash_function::HashFunction;
use crate::trace::table::{Rehash, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableConfig {
    pub role: Role,
    pub function: HashFunction,
    /// The *load* is keys per bucket. The table grows when the load would pass this.
    pub load_factor_percent: u32,
    pub rehash: Rehash,
    pub slow_shrink: SlowShrink,
}

/// What an incremental resize does when keys are removed faster than it moves them, so that the
/// old array is huge for the few keys that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlowShrink {
    /// It moves those keys at once, and frees the array.
    Finish,
    /// It goes on a bucket at a time. The order of SCAN and every random pick depend on this, so
    /// scripts in format 1 need it.
    Continue,
}

impl TableConfig {
    pub const TEXTBOOK: Self = Self {
        role: Role::Keyspace,
        function: HashFunction::Djb2,
        load_factor_percent: 75,
        rehash: Rehash::AllAtOnce,
        slow_shrink: SlowShrink::Finish,
    };

    pub(super) fn fewest_buckets(&self) -> usize {
        match self.rehash {
            Rehash::AllAtOnce => 8,
            Rehash::Incremental => 4,
        }
    }
}
