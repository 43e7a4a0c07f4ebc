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
        let number = self.number_of(key);
        self.push_number(number);
    }

    pub(super) fn number_of(&mut self, key: &[u8]) -> u32 {
        self.numbers.get(key).copied().unwrap_or_else(|| {
            let next = self.distinct() as u32;
            self.numbers.insert(key.to_vec(), next);
            next
        })
    }

    pub(super) fn push_number(&mut self, number: u32) {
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

/// What is done to a key. Only a log has anything but reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Read,
    /// A read, after which even a hit gets its whole TTL again.
    ReadAndRenew,
    Write,
    Delete,
}

impl Act {
    /// Whether it is counted, as a hit or a miss.
    pub fn is_request(self) -> bool {
        matches!(self, Self::Read | Self::ReadAndRenew)
    }

    /// Whether the key is set, given that it was found or not.
    pub fn sets(self, hit: bool) -> bool {
        self != Self::Delete && !(self == Self::Read && hit)
    }
}

pub enum Timing {
    PerSecond(usize),
    /// By position, counted from the first.
    Logged(Vec<i64>),
}

pub struct Requests {
    pub keys: KeySequence,
    pub timing: Timing,
    /// The range that the TTLs were drawn from, unless they are a log's.
    pub ttl: Option<TtlRange>,
    /// By key, so that every policy meets the same TTLs however its misses fall.
    ttls_ms: Vec<Option<i64>>,
    /// By position. Empty if all are reads.
    acts: Vec<Act>,
    count: usize,
}

impl Requests {
    pub fn new(
        keys: KeySequence,
        per_second: usize,
        ttl: Option<TtlRange>,
        random: Random,
    ) -> Self {
        let (timing, count) = (Timing::PerSecond(per_second.max(1)), keys.order.len());
        Self { keys, timing, ttl: None, ttls_ms: Vec::new(), acts: Vec::new(), count }
            .with_ttls(ttl, random)
    }

    pub(super) fn logged(
        keys: KeySequence,
        acts: Vec<Act>,
        arrivals_ms: Vec<i64>,
        ttls_ms: Vec<Option<i64>>,
    ) -> Self {
        let count = acts.iter().filter(|act| act.is_request()).count();
        Self { keys, timing: Timing::Logged(arrivals_ms), ttl: None, ttls_ms, acts, count }
    }

    /// Gives each key a TTL from the range, if there is one.
    pub fn with_ttls(self, ttl: Option<TtlRange>, mut random: Random) -> Self {
        let Some(range) = ttl else { return self };
        let ttls_ms = (0..self.keys.distinct()).map(|_| Some(range.at(random.fraction())));
        Self { ttl, ttls_ms: ttls_ms.collect(), ..self }
    }

    /// The reads.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn act(&self, position: usize) -> Act {
        self.acts.get(position).copied().unwrap_or(Act::Read)
    }

    /// When the request at `position` arrives, counted from the first.
    pub fn arrival_ms(&self, position: usize) -> i64 {
        match &self.timing {
            Timing::PerSecond(rate) => position as i64 * 1000 / *rate as i64,
            Timing::Logged(arrivals_ms) => arrivals_ms.get(position).copied().unwrap_or(i64::MAX),
        }
    }

    pub fn ttl_ms(&self, key: u32) -> Option<i64> {
        self.ttls_ms.get(key as usize).copied().flatten()
    }

    pub fn keys_with_ttls(&self) -> usize {
        self.ttls_ms.iter().flatten().count()
    }
}
