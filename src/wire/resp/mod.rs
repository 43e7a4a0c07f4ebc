//! RESP, the protocol that Redis speaks.
//!
//! Each item starts with a byte that gives its type, and a string states its length first, so
//! nothing is ever escaped. `GET name` travels as `*2\r\n$3\r\nGET\r\n$4\r\nname\r\n`.

mod encoder;
mod parser;
#[cfg(test)]
mod tests;

pub use encoder::{TooLarge, write_command, write_reply};
pub use parser::{Parser, ProtocolError, usual_command};
