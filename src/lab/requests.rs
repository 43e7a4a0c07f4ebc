//! What a cache is asked for, and when.

use std::collections::HashMap;

use crate::script::amounts::TtlRange;
use crate::script::directive::Pattern;
use crate::structures::random::Random;
use crate::workbench::workload::Workload;

/// Some seconds for each policy and capacity. At one request a second, it also stays within the
/// 194 days after which Redis's LRU clock wraps.
pub const MAX_REQUESTS: usize = 10_000_000;

/// A sequence of keys, each replaced by a number: 0 for the first, 1 for the next new one.
#[derive(Debug, Default, PartialEq)]
pub struct KeySequence {
    numbers: HashMap<Vec<u8>, u32>,
    order: Vec<u32>,
}

impl KeySequence {
    pub fn generate(pattern: Pattern, keys: usize, requests: usize, random: Random) -> Self {
        let (mut workload, mut sequence) = (Workload::new(pattern, keys, random), Self::default());
        (0..requests).for_each(|_| sequence.push(workload.next_key().as_bytes()));
        sequence
    }

    pub fn push(&mut self, key: &[u8]) {
        let number = self.numbers.get(key).copied().unwrap_or_else(|| {
            let next = self.distinct() as u32;
            self.numbers.insert(key.to_vec(), next);
            next
        });
        self.order.push(number);
    }

    pub fn order(&self) -> &[u32] {
        &self.order
    }

    pub fn distinct(&self) -> usize {
        self.numbers.len()
    }

    /// Each key once, in order of first appearance.
    pub fn into_names(self) -> Vec<Vec<u8>> {
        let mut names = vec![Vec::new(); self.distinct()];
        self.numbers.into_iter().for_each(|(name, number)| names[number as usize] = name);
        names
    }
}

pub struct Requests {
    pub keys: KeySequence,
    pub per_second: usize,
    pub ttl: Option<TtlRange>,
    /// By key, so that every policy meets the same TTLs however its misses fall.
    ttls_ms: Vec<i64>,
}

impl Requests {
    pub fn new(
        keys: KeySequence,
        per_second: usize,
        ttl: Option<TtlRange>,
        mut random: Random,
    ) -> Self {
        let ranges = ttl.into_iter().flat_map(|range| std::iter::repeat_n(range, keys.distinct()));
        let ttls_ms = ranges.map(|range| range.at(random.fraction())).collect();
        Self { keys, per_second: per_second.max(1), ttl, ttls_ms }
    }

    pub fn count(&self) -> usize {
        self.keys.order.len()
    }

    /// When the request at `position` arrives, counted from the first.
    pub fn arrival_ms(&self, position: usize) -> i64 {
        position as i64 * 1000 / self.per_second as i64
    }

    pub fn ttl_ms(&self, key: u32) -> Option<i64> {
        self.ttls_ms.get(key as usize).copied()
    }
}
