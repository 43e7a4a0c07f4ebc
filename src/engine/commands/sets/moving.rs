//! Moving a member from one set to another.

use super::members::{add, remove};
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, Outcome, TWO_KEYS, WRITE, command};
use crate::engine::value::{Set, Size};
use crate::engine::{CommandError, Reply};
use crate::trace::Tracer;
use crate::words::msg;

/// About what a collection spends on an element, beyond its text.
const ELEMENT_OVERHEAD_BYTES: usize = 64;

pub const COMMANDS: &[Command] =
    &[command("SMOVE", "source destination member", 4, WRITE, move_member).about(
        TWO_KEYS,
        Class::SetEdit,
        || msg!("command-smove"),
    )];

fn move_member(call: &mut Call) -> Outcome {
    let (source, destination, member) = (call.key()?, call.key()?, call.word()?);
    let (Some(from), to) = (call.locate(source).found(), call.locate(destination).found()) else {
        return Ok(Reply::flag(false));
    };
    let has_member =
        |handle| Ok(call.entry(handle).collection::<Set>()?.contains(member, &Tracer::off()));
    let (present, already_there) = (has_member(from)?, to.map_or(Ok(false), has_member)?);
    if source == destination {
        call.touch(from);
        return Ok(Reply::flag(present));
    }
    if present && !already_there {
        ensure_move(call, source, destination, member)?;
    }
    let moved = remove(call, source, &[member])? > 0;
    if moved {
        add(call, destination, &[member])?;
    }
    Ok(Reply::flag(moved))
}

/// Refuses a move between two keys unless its result can fit. Asking about both keys at once
/// credits the destination with the bytes that the source gives up.
pub fn ensure_move(
    call: &mut Call,
    source: &[u8],
    destination: &[u8],
    element: &[u8],
) -> Result<(), CommandError> {
    if !call.engine.keyspace().checks_writes() {
        return Ok(());
    }
    let size_of = |key| {
        let entry = call.engine.keyspace().peek(call.database, key);
        entry.map_or(Size::default(), |entry| entry.size())
    };
    let (mut smaller, mut larger) = (size_of(source), size_of(destination));
    smaller.payload -= element.len();
    larger.payload += element.len();
    larger.allocated += element.len() + ELEMENT_OVERHEAD_BYTES;
    call.ensure_room([(source, smaller), (destination, larger)])
}
