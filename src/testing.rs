//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::trace::Label;
use crate::trace::order::Item;

/// The same cases on every run, so that a failure can be repeated.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6379), failure_persistence: None, ..Config::default() }
}

pub fn numbered_item(number: usize) -> Item {
    Item { key: Label::new(number.to_string().as_bytes()), database: 0, bytes: 0 }
}
