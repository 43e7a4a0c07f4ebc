//! Taking members from either end, as from a priority queue.

use super::{listing, pair};
use crate::engine::call::Call;
use crate::engine::command::{
    COUNTED_KEYS, Class, Command, Flags, KEYS_THEN_TIMEOUT, ONE_KEY, Outcome, TIMEOUT_THEN_COUNTED,
    Unit, WRITE, command,
};
use crate::engine::value::SortedSet;
use crate::engine::value::sorted_set::{Interval, Scored};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

const WAITS: Flags = WRITE.union(Flags::BLOCKING);

pub const COMMANDS: &[Command] = &[
    command("ZPOPMIN", "key [count]", -2, WRITE, |call| pop(call, End::Lowest))
        .about(ONE_KEY, Class::Ordered, || msg!("command-zpopmin"))
        .per(Unit::Member),
    command("ZPOPMAX", "key [count]", -2, WRITE, |call| pop(call, End::Highest))
        .about(ONE_KEY, Class::Ordered, || msg!("command-zpopmax"))
        .per(Unit::Member),
    command("ZMPOP", "numkeys key [key ...] MIN|MAX [COUNT count]", -4, WRITE, |call| {
        pop_from_any(call, None)
    })
    .about(COUNTED_KEYS, Class::Ordered, || msg!("command-zmpop"))
    .per(Unit::Member),
    command("BZPOPMIN", "key [key ...] timeout", -3, WAITS, |call| pop_or_wait(call, End::Lowest))
        .about(KEYS_THEN_TIMEOUT, Class::Ordered, || msg!("command-bzpopmin"))
        .per(Unit::Key),
    command("BZPOPMAX", "key [key ...] timeout", -3, WAITS, |call| pop_or_wait(call, End::Highest))
        .about(KEYS_THEN_TIMEOUT, Class::Ordered, || msg!("command-bzpopmax"))
        .per(Unit::Key),
    command("BZMPOP", "timeout numkeys key [key ...] MIN|MAX [COUNT count]", -5, WAITS, |call| {
        let timeout = call.word()?;
        pop_from_any(call, Some(timeout))
    })
    .about(TIMEOUT_THEN_COUNTED, Class::Ordered, || msg!("command-bzmpop"))
    .per(Unit::Member),
];

#[derive(Clone, Copy, PartialEq)]
enum End {
    Lowest,
    Highest,
}

/// A key, and the members that were taken from it.
type Popped<'k> = (&'k [u8], Vec<Scored>);

/// Takes up to `count` members from the first key that exists, the outermost first.
fn take<'k>(
    call: &mut Call,
    keys: &[&'k [u8]],
    end: End,
    count: usize,
) -> Result<Option<Popped<'k>>, CommandError> {
    for &key in keys {
        let taken = call.modify(key, |set: &mut SortedSet, edit| {
            let (ranks, event) = match end {
                End::Lowest => (0..count, "zpopmin"),
                End::Highest => (set.len().saturating_sub(count)..set.len(), "zpopmax"),
            };
            let mut taken = Vec::new();
            set.drain(Interval::of_ranks(ranks), edit.tracer, |member, score| {
                taken.push((member.clone(), score));
            });
            if !taken.is_empty() {
                edit.changed_many(event, taken.len());
            }
            if end == End::Highest {
                taken.reverse();
            }
            Ok(taken)
        })?;
        if let Some(taken) = taken {
            return Ok(Some((key, taken)));
        }
    }
    Ok(None)
}

fn flat(entries: Vec<Scored>) -> impl Iterator<Item = Reply> {
    entries.into_iter().map(pair).flat_map(<[Reply; 2]>::from)
}

fn pop(call: &mut Call, end: End) -> Outcome {
    let key = call.key()?;
    let count = match call.remaining() {
        0 => None,
        1 => Some(call.count_from(0, CommandError::NOT_POSITIVE)?),
        _ => return Err(CommandError::SYNTAX),
    };
    let (_, taken) = take(call, &[key], end, count.unwrap_or(1))?.unwrap_or_default();
    Ok(if count.is_some() { listing(taken, true) } else { Reply::Array(flat(taken).collect()) })
}

fn pop_or_wait(call: &mut Call, end: End) -> Outcome {
    let (keys, timeout) = (call.words(call.remaining() - 1)?, call.word()?);
    let deadline = call.block_deadline(timeout)?;
    Ok(match take(call, keys, end, 1)? {
        Some((key, taken)) => {
            Reply::Array([Reply::bulk(key)].into_iter().chain(flat(taken)).collect())
        }
        None => call.block::<SortedSet>(keys, deadline, Reply::NilArray),
    })
}

fn pop_from_any(call: &mut Call, timeout: Option<&[u8]>) -> Outcome {
    let (keys, end, count) = call.multi_pop(&[("MIN", End::Lowest), ("MAX", End::Highest)])?;
    let deadline = timeout.map(|timeout| call.block_deadline(timeout)).transpose()?;
    Ok(match (take(call, keys, end, count)?, deadline) {
        (Some((key, taken)), _) => {
            let pairs =
                taken.into_iter().map(|entry| Reply::Array(<[Reply; 2]>::from(pair(entry)).into()));
            Reply::Array(vec![Reply::bulk(key), Reply::Array(pairs.collect())])
        }
        (None, Some(deadline)) => call.block::<SortedSet>(keys, deadline, Reply::NilArray),
        (None, None) => Reply::NilArray,
    })
}
