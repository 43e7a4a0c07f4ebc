//! Background traffic, as seen.

use std::ops::AddAssign;

/// The requests of one stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub requests: u64,
    pub hits: u64,
    /// Misses whose SET was refused for lack of memory.
    pub refused: u64,
    /// Misses that asked the origin.
    pub queries: u64,
    /// Misses that got no answer: too many were in flight, or they could not get the lock.
    pub failed: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.requests += more.requests;
        self.hits += more.hits;
        self.refused += more.refused;
        self.queries += more.queries;
        self.failed += more.failed;
    }
}

impl Tally {
    pub fn hit_percent(self) -> Option<u64> {
        (self.hits * 100 + self.requests / 2).checked_div(self.requests)
    }
}

/// What the traffic does to spare the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    None,
    Jitter,
    Lock,
    JitterAndLock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Second {
    pub tally: Tally,
    pub remedy: Remedy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OriginWindow {
    pub delay_ms: i64,
    /// That of the rebuild lock, if there is one.
    pub lease_ms: Option<i64>,
    /// Asked, and not yet answered.
    pub queries: usize,
    /// Requests that found a lock taken.
    pub waiters: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrafficWindow {
    pub pattern: &'static str,
    pub running: bool,
    pub keys: usize,
    pub per_second: usize,
    pub total: Tally,
    /// The latest whole seconds, oldest first.
    pub seconds: Vec<Second>,
    pub origin: Option<OriginWindow>,
}

impl TrafficWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.seconds)
    }
}
