//! Moving an element from one list to another, in one step that no client can come between.

use super::ends::{pop_one, pushing};
use super::{BLOCK, ENDS, pop_event, push_event};
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, Outcome, TWO_KEYS, command};
use crate::engine::commands::sets::ensure_move;
use crate::engine::value::List;
use crate::engine::value::list::End;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("LMOVE", "source destination LEFT|RIGHT LEFT|RIGHT", 5, GROW, |call| {
        Move::with_ends(call)?.now(call)
    })
    .about(TWO_KEYS, Class::ListEnd, || msg!("command-lmove")),
    command("RPOPLPUSH", "source destination", 3, GROW, |call| Move::tail_to_head(call)?.now(call))
        .about(TWO_KEYS, Class::ListEnd, || msg!("command-rpoplpush")),
    command(
        "BLMOVE",
        "source destination LEFT|RIGHT LEFT|RIGHT timeout",
        6,
        GROW.union(BLOCK),
        |call| Move::with_ends(call)?.or_wait(call),
    )
    .about(TWO_KEYS, Class::ListEnd, || msg!("command-blmove")),
    command("BRPOPLPUSH", "source destination timeout", 4, GROW.union(BLOCK), |call| {
        Move::tail_to_head(call)?.or_wait(call)
    })
    .about(TWO_KEYS, Class::ListEnd, || msg!("command-brpoplpush")),
];

struct Move<'a> {
    source: &'a [u8],
    destination: &'a [u8],
    from: End,
    to: End,
}

impl<'a> Move<'a> {
    fn tail_to_head(call: &mut Call<'a>) -> Result<Self, CommandError> {
        Ok(Self { source: call.key()?, destination: call.key()?, from: End::Tail, to: End::Head })
    }

    fn with_ends(call: &mut Call<'a>) -> Result<Self, CommandError> {
        let keys = Self::tail_to_head(call)?;
        let mut end = || call.one_of(ENDS).ok_or(CommandError::SYNTAX);
        Ok(Self { from: end()?, to: end()?, ..keys })
    }

    fn now(&self, call: &mut Call) -> Outcome {
        Ok(self.run(call)?.map_or(Reply::Nil, Reply::Bulk))
    }

    fn or_wait(&self, call: &mut Call) -> Outcome {
        let timeout = call.word()?;
        let deadline = call.block_deadline(timeout)?;
        Ok(match self.run(call)? {
            Some(element) => Reply::Bulk(element),
            None => call.block::<List>(&[self.source], deadline, Reply::Nil),
        })
    }

    fn run(&self, call: &mut Call) -> Result<Option<Bytes>, CommandError> {
        let Self { source, destination, from, to } = *self;
        if source == destination {
            let rotated = call.modify(source, |list: &mut List, edit| {
                edit.changed(push_event(to));
                edit.changed(pop_event(from));
                Ok(list.rotate(from, to, edit))
            })?;
            return Ok(rotated.flatten());
        }
        let Some(handle) = call.locate(source).found() else { return Ok(None) };
        let element = call.entry(handle).collection::<List>()?.peek(from).unwrap_or_default();
        ensure_move(call, source, destination, &element)?;
        // The push comes first: if it is refused, nothing has changed.
        call.write(destination, pushing(to, &[&element]))?;
        pop_one(call, source, from)
    }
}
