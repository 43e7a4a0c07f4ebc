//! The RESP server.
//!
//! It has no thread and no loop of its own. Whoever owns the engine polls, shows the [`Server`]
//! each event, and lets it do a bounded round of work on a [`Host`]. So one loop can serve
//! sockets, keys and ticks, and nothing needs a lock.

mod connection;
mod host;
mod listener;
mod lookahead;
mod server;
mod standalone;
mod stopwatch;

pub use host::Host;
pub use listener::{ListenError, Options};
pub use server::{Server, WAKER};
pub use standalone::{Standalone, Stopper};

pub use crate::wire::{Limits, resp};
