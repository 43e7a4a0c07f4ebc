//! Words for people: a step as a sentence, a film as a summary, a reply as redis-cli prints it.

pub mod complexity;
pub mod cost;
pub mod legend;
pub mod prefixes;
pub mod reply;
pub mod script_calls;
pub mod steps;
pub mod story;
pub mod summary;
