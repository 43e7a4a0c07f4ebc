//! The lock client as seen: its timing wheel, and who believed they held which lock.

use super::{Label, Timestamp};

/// Ten, so that a level is a decimal digit of the time and the wheel reads like an odometer.
pub const SLOTS: usize = 10;
/// The time that a slot of the lowest level stands for: Netty's default, and the engine's grid.
pub const TICK_MS: i64 = 100;

/// The time that one slot of a level stands for.
pub fn slot_ms(level: usize) -> i64 {
    (SLOTS as i64).saturating_pow(level as u32).saturating_mul(TICK_MS)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimersWindow {
    pub wheel: WheelWindow,
    /// A watchdog or a time limit has used the wheel. A waiter's retry alone is not worth its room.
    pub wheel_matters: bool,
    /// The latest spans, oldest first.
    pub timeline: Vec<Span>,
    /// Redlock's engines, once they are in use.
    pub voters: Vec<Voter>,
}

impl TimersWindow {
    pub fn owned_bytes(&self) -> usize {
        let slots = self.wheel.levels.iter().flatten();
        slots.map(|slot| size_of::<SlotWindow>() + size_of_val(&*slot.first)).sum::<usize>()
            + size_of_val(&*self.timeline)
            + self.timeline.iter().map(|span| size_of_val(&*span.renewals)).sum::<usize>()
            + size_of_val(&*self.voters)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WheelWindow {
    /// The time at which every hand was on slot 0.
    pub origin: Timestamp,
    /// Ticks since then. Its digits are the hands.
    pub hand: u64,
    pub len: usize,
    /// From the finest up to the coarsest in use.
    pub levels: Vec<[SlotWindow; SLOTS]>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotWindow {
    pub len: usize,
    pub first: Vec<Timer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub level: usize,
    pub slot: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Chore {
    /// The watchdog's next renewal.
    #[default]
    Renew,
    /// A waiter tries again when the holder's lease should have ended.
    Retry,
    GiveUp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Task {
    pub chore: Chore,
    pub client: Label,
    pub lock: Label,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timer {
    pub task: Task,
    pub due: Timestamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Waiting,
    /// It went away without the lock. Such a span is one instant.
    Refused,
    /// The client believes that it holds the lock, whether or not its lease has ended.
    Holding { lease_ends: Timestamp },
    /// Two or more clients believe it at once.
    Overlap,
}

/// A stretch of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub lock: Label,
    pub client: Label,
    pub stance: Stance,
    pub from: Timestamp,
    pub until: Option<Timestamp>,
    pub crashed: bool,
    /// When its lease was made longer, the latest few times.
    pub renewals: Vec<Timestamp>,
    /// Who cut its lease short by deleting the key.
    pub deleted_by: Option<Label>,
}

/// One of Redlock's engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voter {
    pub is_running: bool,
    /// Whom it has granted the latest Redlock, and until when.
    pub granted: Option<(Label, Timestamp)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimersEvent {
    Wheel { timer: Timer, place: Place, turn: Turn },
    Lock { client: Label, lock: Label, deed: Deed },
}

/// What the wheel did with a timer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Inserted,
    Cancelled,
    Cascaded { from: Place },
    Fired,
}

/// What a lock client did or learned. Redlock's engines are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Sent {
        script: &'static str,
        engine: Option<usize>,
    },
    Unanswered {
        engine: usize,
    },
    /// `votes` is for Redlock.
    Acquired {
        valid_ms: i64,
        watchdog: bool,
        votes: Option<usize>,
    },
    /// It took some parts of a lock and not enough, so it gives them back.
    Retreated {
        taken: usize,
        needed: usize,
    },
    /// Without a retry, only a message can wake it.
    Slept {
        retry_in_ms: Option<i64>,
    },
    Woken,
    GaveUp,
    Renewed {
        lease_ms: i64,
    },
    Lost,
    Released {
        holds_left: usize,
    },
    NotOwner,
    Overlapped {
        other: Label,
    },
    Crashed,
    Switched {
        engine: usize,
        is_running: bool,
        is_empty: bool,
    },
}
