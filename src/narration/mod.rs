//! Words for people: a step as a sentence, a film as a summary, a reply as redis-cli prints it.
//!
//! Every sentence about the engine's insides is in this folder, so a translation needs no other.

pub mod cost;
pub mod reply;
pub mod script_calls;
pub mod steps;
pub mod summary;
pub mod text;
