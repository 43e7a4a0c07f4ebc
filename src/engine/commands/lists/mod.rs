//! Lists: a key that holds elements in the order they were put there.

mod ends;
mod middle;
mod moving;

use crate::engine::CommandError;
use crate::engine::call::Call;
use crate::engine::command::{Command, Flags, WRITE};
use crate::engine::value::list::End;

pub const TABLES: &[&[Command]] = &[ends::COMMANDS, middle::COMMANDS, moving::COMMANDS];

const BLOCK: Flags = WRITE.union(Flags::BLOCKING);

fn left_or_right(call: &mut Call) -> Result<End, CommandError> {
    call.one_of(&[("LEFT", End::Head), ("RIGHT", End::Tail)]).ok_or(CommandError::SYNTAX)
}

fn push_event(end: End) -> &'static str {
    if end == End::Head { "lpush" } else { "rpush" }
}

fn pop_event(end: End) -> &'static str {
    if end == End::Head { "lpop" } else { "rpop" }
}
