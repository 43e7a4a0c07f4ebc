//! The event loop as the Loop panel shows it.
//!
//! | Module | Its job |
//! |---|---|
//! | `stage`, `thread` | Staged clients, and the one thread that serves them in modelled time |
//! | `prices` | From counted work to that time |
//! | `sockets` | Real clients, whose times the server measures |
//! | `record`, `excerpt` | What the panel shows of either kind |

mod excerpt;
mod prices;
mod record;
mod sockets;
mod stage;
mod thread;

pub(super) use self::prices::Meter;
pub(super) use self::sockets::Sockets;
pub use self::sockets::Turn;
pub(super) use self::stage::Stage;
use crate::engine::keyspace::DATABASES;
use crate::engine::settings::Expiry;
use crate::engine::{Engine, TICK_MS};
use crate::narration::steps::event_loop::time;
use crate::script::staging::StageOrder;
use crate::trace::Timestamp;
use crate::trace::event_loop::{Alarm, AlarmCause, MILLISECOND, Nanos};
use crate::words::{Message, msg};

pub(super) fn summary_of(order: &StageOrder) -> Message {
    match order {
        StageOrder::Start(name, _) => msg!("stage-began", name = name),
        StageOrder::Stop(name) => msg!("stage-stopped", name = name),
        StageOrder::Clear => msg!("stage-cleared"),
        StageOrder::RoundTrip(nanos) => msg!("stage-round-trip", time = time(*nanos)),
    }
}

fn nanos(time: Timestamp) -> Nanos {
    Nanos::from(time.0) * MILLISECOND
}

/// The engine's next tick that has work, and what that work is.
fn alarm(engine: &Engine) -> Option<Alarm> {
    let (tick, keyspace) = (engine.next_deadline()?, engine.keyspace());
    let (in_ms, settings) = (tick.ms_since(engine.now()), keyspace.settings());
    let is_resizing = || (0..DATABASES).any(|database| keyspace.table(database).is_resizing());
    let cause = if keyspace.next_work().is_none_or(|work| work > tick) {
        AlarmCause::Timeout
    } else if settings.expiry == Expiry::Sampling && keyspace.volatile_len() > 0 {
        AlarmCause::Sampling
    } else if settings.expiry != Expiry::Heap
        || (in_ms <= TICK_MS && settings.active_rehashing && is_resizing())
    {
        AlarmCause::Rehash
    } else {
        AlarmCause::HeapTop
    };
    Some(Alarm { in_ms, cause })
}
