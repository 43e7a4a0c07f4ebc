use crate::engine::command::Command;

pub const TABLES: &[&[Command]] = &[];
