//! The RESP server.
//!
//! It has no thread and no loop of its own. Whoever owns the engine polls, shows the [`Server`]
//! each event, and lets it do a bounded round of work on a [`Host`]. So one loop can serve
//! sockets, keys and ticks, and nothing needs a lock.

mod buffer;
mod connection;
mod host;
mod limits;
mod listener;
mod lookahead;
pub mod resp;
mod server;
mod standalone;

pub use host::Host;
pub use limits::Limits;
pub use listener::{ListenError, Options};
pub use server::{Server, WAKER};
pub use standalone::{Standalone, Stopper};
