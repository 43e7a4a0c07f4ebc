//! From counted work to modelled time. The prices are round numbers of about the right size, and
//! `docs/event-loop.md` states them. A command's own prices are the engine's, which SLOWLOG shares.

use crate::engine::Engine;
use crate::engine::statistics::timing::modelled_nanos;
use crate::trace::Tracer;
use crate::trace::event_loop::{MICROSECOND, Nanos};

/// Between two machines in one data centre.
pub const USUAL_ROUND_TRIP: Nanos = 200 * MICROSECOND;
const SYSTEM_CALL: Nanos = 2 * MICROSECOND;
/// Read or written.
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
        modelled_nanos(words, self.work(tracer), freed).into()
    }
}
