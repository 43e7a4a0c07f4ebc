//! Pushing and popping.

use super::{BLOCK, ENDS, pop_event, push_event};
use crate::engine::call::Call;
use crate::engine::command::{
    COUNTED_KEYS, Class, Command, GROW, KEYS_THEN_TIMEOUT, ONE_KEY, Outcome, TIMEOUT_THEN_COUNTED,
    Unit, WRITE, command,
};
use crate::engine::value::list::End::{self, Head, Tail};
use crate::engine::value::{Edit, List};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::words::msg;

const PUSH: &str = "key element [element ...]";
const WAIT: &str = "key [key ...] timeout";

pub const COMMANDS: &[Command] = &[
    command("LPUSH", PUSH, -3, GROW, |call| push(call, Head))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-lpush"))
        .per(Unit::Element),
    command("RPUSH", PUSH, -3, GROW, |call| push(call, Tail))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-rpush"))
        .per(Unit::Element),
    command("LPUSHX", PUSH, -3, GROW, |call| push_if_present(call, Head))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-lpushx"))
        .per(Unit::Element),
    command("RPUSHX", PUSH, -3, GROW, |call| push_if_present(call, Tail))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-rpushx"))
        .per(Unit::Element),
    command("LPOP", "key [count]", -2, WRITE, |call| pop(call, Head))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-lpop"))
        .per(Unit::Element),
    command("RPOP", "key [count]", -2, WRITE, |call| pop(call, Tail))
        .about(ONE_KEY, Class::ListEnd, || msg!("command-rpop"))
        .per(Unit::Element),
    command("LMPOP", "numkeys key [key ...] LEFT|RIGHT [COUNT count]", -4, WRITE, |call| {
        pop_from_first(call, None)
    })
    .about(COUNTED_KEYS, Class::ListEnd, || msg!("command-lmpop"))
    .per(Unit::Element),
    command("BLPOP", WAIT, -3, BLOCK, |call| pop_or_wait(call, Head))
        .about(KEYS_THEN_TIMEOUT, Class::ListEnd, || msg!("command-blpop"))
        .per(Unit::Key),
    command("BRPOP", WAIT, -3, BLOCK, |call| pop_or_wait(call, Tail))
        .about(KEYS_THEN_TIMEOUT, Class::ListEnd, || msg!("command-brpop"))
        .per(Unit::Key),
    command(
        "BLMPOP",
        "timeout numkeys key [key ...] LEFT|RIGHT [COUNT count]",
        -5,
        BLOCK,
        |call| {
            let timeout = call.word()?;
            pop_from_first(call, Some(timeout))
        },
    )
    .about(TIMEOUT_THEN_COUNTED, Class::ListEnd, || msg!("command-blmpop"))
    .per(Unit::Element),
];

pub(super) fn pushing(
    end: End,
    elements: &[&[u8]],
) -> impl FnOnce(&mut List, &mut Edit) -> Outcome {
    move |list, edit| {
        list.push(end, elements, edit);
        edit.changed_many(push_event(end), elements.len());
        Ok(Reply::count(list.len()))
    }
}

fn push(call: &mut Call, end: End) -> Outcome {
    let (key, elements) = (call.key()?, call.rest());
    call.write(key, pushing(end, elements))
}

fn push_if_present(call: &mut Call, end: End) -> Outcome {
    let (key, elements) = (call.key()?, call.rest());
    Ok(call.modify(key, pushing(end, elements))?.unwrap_or(Reply::Integer(0)))
}

pub(super) fn pop_one(
    call: &mut Call,
    key: &[u8],
    end: End,
) -> Result<Option<Bytes>, CommandError> {
    let popped = call.modify(key, |list: &mut List, edit| {
        edit.changed(pop_event(end));
        Ok(list.pop(end, edit))
    })?;
    Ok(popped.flatten())
}

fn pop_many(
    call: &mut Call,
    key: &[u8],
    end: End,
    count: usize,
) -> Result<Option<Reply>, CommandError> {
    call.modify(key, |list: &mut List, edit| {
        if count > 0 {
            edit.changed_many(pop_event(end), count.min(list.len()));
        }
        Ok(Reply::Array(list.pop_many(end, count, edit).into_iter().map(Reply::Bulk).collect()))
    })
}

fn pop(call: &mut Call, end: End) -> Outcome {
    let key = call.key()?;
    match call.remaining() {
        0 => Ok(pop_one(call, key, end)?.map_or(Reply::Nil, Reply::Bulk)),
        1 => {
            let count = call.count_from(0, CommandError::NOT_POSITIVE)?;
            Ok(pop_many(call, key, end, count)?.unwrap_or(Reply::NilArray))
        }
        _ => Err(CommandError::wrong_arity(call.command.name)),
    }
}

fn pop_or_wait(call: &mut Call, end: End) -> Outcome {
    let (keys, timeout) = (call.words(call.remaining() - 1)?, call.word()?);
    let deadline = call.block_deadline(timeout)?;
    for key in keys {
        if let Some(element) = pop_one(call, key, end)? {
            return Ok(Reply::Array(vec![Reply::bulk(key), Reply::Bulk(element)]));
        }
    }
    Ok(call.block::<List>(keys, deadline, Reply::NilArray))
}

/// LMPOP, or with a timeout BLMPOP.
fn pop_from_first(call: &mut Call, timeout: Option<&[u8]>) -> Outcome {
    let (keys, end, count) = call.multi_pop(ENDS)?;
    let deadline = timeout.map(|timeout| call.block_deadline(timeout)).transpose()?;
    for key in keys {
        if let Some(elements) = pop_many(call, key, end, count)? {
            return Ok(Reply::Array(vec![Reply::bulk(key), elements]));
        }
    }
    Ok(deadline.map_or(Reply::NilArray, |until| call.block::<List>(keys, until, Reply::NilArray)))
}
