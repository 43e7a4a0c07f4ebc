//! Words for people. A [`Message`] is an id and its arguments, and becomes text when it is shown.
//!
//! The sentences are in `assets/locales/`, written in Fluent. Code never glues clauses together,
//! adds a plural ending, or decides anything by reading text.

mod argument;
mod catalogue;
mod language;
mod message;
mod particles;
mod prose;
#[cfg(test)]
mod tests;
pub mod text;

pub use argument::{Argument, duration, list, ungrouped};
pub use catalogue::muted;
pub use language::Language;
pub use message::Message;
pub(crate) use message::msg;
pub use prose::Prose;
