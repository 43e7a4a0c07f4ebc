//! Strings: whole values, counters, parts of a string, and what two strings have in common.

mod counters;
mod lcs;
mod parts;
mod whole;

pub(super) use self::parts::{clamp_range, edit_in_place};
use crate::engine::command::Command;

pub const TABLES: &[&[Command]] = &[whole::TABLE, counters::TABLE, parts::TABLE, lcs::TABLE];
