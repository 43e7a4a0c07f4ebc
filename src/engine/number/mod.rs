//! Floating-point numbers as Redis reads and writes them.

mod digits;
mod reading;
mod writing;

pub use reading::{Reading, parse_double, read_like_c};
pub use writing::{format_double, format_with_17_digits};
