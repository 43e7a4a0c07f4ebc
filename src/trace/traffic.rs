//! Background traffic, as seen.

/// The requests of one stretch of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub requests: u64,
    pub hits: u64,
    /// Misses whose SET was refused for lack of memory.
    pub refused: u64,
}

impl Tally {
    pub fn hit_percent(self) -> Option<u64> {
        (self.hits * 100 + self.requests / 2).checked_div(self.requests)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrafficWindow {
    pub pattern: &'static str,
    pub running: bool,
    pub keys: usize,
    pub per_second: usize,
    pub total: Tally,
    /// The latest whole seconds, oldest first.
    pub seconds: Vec<Tally>,
}

impl TrafficWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.seconds)
    }
}
