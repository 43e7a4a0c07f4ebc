//! Hashes: a key that holds named fields.

mod reading;
mod writing;

use crate::engine::command::Command;

pub const TABLES: &[&[Command]] = &[writing::COMMANDS, reading::COMMANDS];
