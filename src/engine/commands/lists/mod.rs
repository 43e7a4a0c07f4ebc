//! Lists: a key that holds elements in the order they were put there.

mod ends;
mod middle;
mod moving;

use crate::engine::command::{Command, Flags, WRITE};
use crate::engine::value::list::End;

pub const TABLES: &[&[Command]] = &[ends::COMMANDS, middle::COMMANDS, moving::COMMANDS];

const BLOCK: Flags = WRITE.union(Flags::BLOCKING);
const ENDS: &[(&str, End)] = &[("LEFT", End::Head), ("RIGHT", End::Tail)];

fn push_event(end: End) -> &'static str {
    if end == End::Head { "lpush" } else { "rpush" }
}

fn pop_event(end: End) -> &'static str {
    if end == End::Head { "lpop" } else { "rpop" }
}
