//! A connection without its socket: bytes in, commands, and bytes out. It does no I/O, so the
//! same code serves the network and the clients that a script stages.

mod buffer;
mod conversation;
mod limits;
pub mod resp;

pub use conversation::Conversation;
pub use limits::Limits;
