//! Real time for the Loop panel.

use std::time::{Duration, Instant};

use crate::trace::event_loop::Nanos;

/// A poll that returns sooner than this found input that was there already.
const LEAST_SLEEP: Duration = Duration::from_micros(100);

/// The system does not say when bytes arrived, so a wait is counted from the earliest moment at
/// which they can have: the last time that the loop saw none.
#[derive(Clone, Copy)]
pub(super) struct Stopwatch {
    started: Instant,
    woke: Instant,
    pub unseen_since: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        let now = Instant::now();
        Self { started: now, woke: now, unseen_since: now }
    }

    pub fn woke(&mut self, slept: Duration) {
        let now = Instant::now();
        self.unseen_since = if slept < LEAST_SLEEP { self.woke } else { now };
        self.woke = now;
    }

    pub fn reading(self, time: Instant) -> Nanos {
        time.saturating_duration_since(self.started).as_nanos() as Nanos
    }
}
