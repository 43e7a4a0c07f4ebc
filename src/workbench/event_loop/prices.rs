//! From counted work to modelled time. The prices are round numbers of about the right size, and
//! `docs/event-loop.md` states them.

use crate::engine::Engine;
use crate::trace::Tracer;
use crate::trace::event_loop::{MICROSECOND, Nanos};

/// Between two machines in one data centre.
pub const USUAL_ROUND_TRIP: Nanos = 200 * MICROSECOND;
const SYSTEM_CALL: Nanos = 2 * MICROSECOND;
const COMMAND: Nanos = 500;
/// A comparison, a pointer write, a key looked at: whatever the structures count.
const UNIT_OF_WORK: Nanos = 100;
/// Read, written or freed.
const BYTE: Nanos = 1;

/// One read from a socket, or one write to it.
pub fn of_transfer(bytes: usize) -> Nanos {
    SYSTEM_CALL + BYTE * bytes as Nanos
}

/// The counts before a command.
pub struct Meter {
    work: u64,
    held_bytes: usize,
}

impl Meter {
    pub fn start(engine: &Engine, tracer: &Tracer) -> Self {
        Self { work: tracer.counted(), held_bytes: engine.keyspace().held_bytes() }
    }

    pub(super) fn work(&self, tracer: &Tracer) -> u64 {
        tracer.counted().saturating_sub(self.work)
    }

    /// How long the command that has just run took.
    pub(super) fn price(&self, words: &[&[u8]], engine: &Engine, tracer: &Tracer) -> Nanos {
        let freed = self.held_bytes.saturating_sub(engine.keyspace().held_bytes());
        let freed = if frees_elsewhere(words) { 0 } else { freed };
        COMMAND + UNIT_OF_WORK * Nanos::from(self.work(tracer)) + BYTE * freed as Nanos
    }
}

/// Redis hands what these commands remove to a background thread.
fn frees_elsewhere(words: &[&[u8]]) -> bool {
    let is = |word: &[u8], name: &str| word.eq_ignore_ascii_case(name.as_bytes());
    match *words {
        [name, how] if is(name, "FLUSHALL") || is(name, "FLUSHDB") => is(how, "ASYNC"),
        [name, ..] => is(name, "UNLINK"),
        [] => false,
    }
}
