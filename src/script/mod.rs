//! The line language of the prompt, scripts, lessons and saved work.
//!
//! A line is a Redis command with redis-cli's quoting, a `#` comment, or a `:directive`.

pub mod amounts;
mod building;
pub mod directive;
mod file;
pub mod filter;
mod hash;
pub mod ideas;
pub mod judge;
pub mod lessons;
mod line;
pub mod locking;
pub mod manual;
pub mod network;
pub mod outline;
mod parse_directive;
mod reading;
pub mod split;
pub mod staging;
pub mod teaching;
pub mod translation;
mod view;
mod what_if;
pub mod words;

pub use building::ScriptBuilder;
pub use directive::Directive;
pub use file::{FORMAT_VERSION, MAX_SCRIPT_BYTES, Opening, Script, ScriptError, ScriptLine};
pub use hash::LessonHash;
pub use line::{Line, split_lines, without_byte_order_mark};
pub use reading::foreign::recognize as foreign_format;
pub use reading::{MAX_REPEATS, Meaning, PASTE_GAP_MS, Reader, Reading, SKIPPED_REPLIES};
