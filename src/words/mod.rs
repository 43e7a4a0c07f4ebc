//! Words for people. A [`Message`] is an id and its arguments, and becomes text when it is shown.
//!
//! The sentences are in `assets/locales/`, written in Fluent. Code never glues clauses together,
//! adds a plural ending, or decides anything by reading text.

mod amendments;
mod argument;
mod catalogue;
mod language;
mod message;
mod needs;
mod particles;
mod prose;
#[cfg(test)]
mod tests;
pub mod text;

pub use amendments::{Amendments, search};
pub use argument::{Argument, duration, list, system_error, ungrouped};
pub use catalogue::muted;
pub use language::Language;
pub use message::Message;
pub(crate) use message::msg;
pub use prose::Prose;
