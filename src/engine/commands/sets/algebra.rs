//! Commands that combine sets. A missing key counts as an empty set.

use super::set_reply;
use crate::engine::call::Call;
use crate::engine::command::{
    ALL_KEYS, COUNTED_KEYS, Class, Command, GROW, Outcome, Price, READ, READ_UNORDERED, command,
};
use crate::engine::keyspace::Ttl;
use crate::engine::value::Set;
use crate::engine::value::set::algebra::{Operand, Recipe, intersection};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::set::{Operation, SetEvent};
use crate::words::msg;

const KEYS: &str = "key [key ...]";
const STORE: &str = "destination key [key ...]";

pub const COMMANDS: &[Command] = &[
    command("SINTER", KEYS, -2, READ_UNORDERED, |call| common_members(call).map(set_reply))
        .about(ALL_KEYS, Class::Intersect, || msg!("command-sinter"))
        .priced(Price::NamedValues),
    command("SINTERCARD", "numkeys key [key ...] [LIMIT limit]", -3, READ, count_common)
        .about(COUNTED_KEYS, Class::Intersect, || msg!("command-sintercard"))
        .priced(Price::NamedValues),
    command("SINTERSTORE", STORE, -3, GROW, |call| store(call, intersect, "sinterstore"))
        .about(ALL_KEYS, Class::Intersect, || msg!("command-sinterstore"))
        .priced(Price::NamedValues),
    command("SUNION", KEYS, -2, READ_UNORDERED, |call| Ok(set_reply(unite(call)?.iter())))
        .about(ALL_KEYS, Class::Combine, || msg!("command-sunion"))
        .priced(Price::NamedValues),
    command("SUNIONSTORE", STORE, -3, GROW, |call| store(call, unite, "sunionstore"))
        .about(ALL_KEYS, Class::Combine, || msg!("command-sunionstore"))
        .priced(Price::NamedValues),
    command("SDIFF", KEYS, -2, READ_UNORDERED, |call| Ok(set_reply(subtract(call)?.iter())))
        .about(ALL_KEYS, Class::Combine, || msg!("command-sdiff"))
        .priced(Price::NamedValues),
    command("SDIFFSTORE", STORE, -3, GROW, |call| store(call, subtract, "sdiffstore"))
        .about(ALL_KEYS, Class::Combine, || msg!("command-sdiffstore"))
        .priced(Price::NamedValues),
];

type Found<T> = Result<T, CommandError>;

/// Each key's set, or `None` where there is no such key.
fn operands<'a>(
    call: &'a mut Call,
    keys: &[&'a [u8]],
) -> Found<impl Iterator<Item = Option<Operand<'a>>>> {
    let database = call.database;
    let sets = call.read_all::<Set>(keys)?.into_iter().zip(keys);
    Ok(sets.map(move |(set, &key)| Some(Operand { key, database, set: set? })))
}

fn common_up_to(call: &mut Call, keys: &[&[u8]], limit: usize) -> Found<Vec<Bytes>> {
    let tracer = call.tracer;
    let all: Option<Vec<Operand>> = operands(call, keys)?.collect();
    let Some(all) = all else { return Ok(Vec::new()) };
    let common: Vec<Bytes> = intersection(all, tracer).take(limit).collect();
    let (operation, sets) = (Operation::Intersection, keys.len());
    tracer.note(|| SetEvent::Combined { operation, sets, members: common.len() });
    Ok(common)
}

fn common_members(call: &mut Call) -> Found<Vec<Bytes>> {
    let keys = call.rest();
    common_up_to(call, keys, usize::MAX)
}

fn count_common(call: &mut Call) -> Outcome {
    let keys = call.count_from(1, CommandError::fixed("ERR numkeys should be greater than 0"))?;
    let too_few = CommandError::fixed("ERR Number of keys can't be greater than number of args");
    let (keys, mut limit) = (call.words(keys).map_err(|_| too_few)?, 0);
    while call.option("LIMIT") {
        limit = call.count_from(0, CommandError::fixed("ERR LIMIT can't be negative"))?;
    }
    call.end()?;
    Ok(Reply::count(common_up_to(call, keys, if limit == 0 { usize::MAX } else { limit })?.len()))
}

fn intersect(call: &mut Call) -> Found<Set> {
    let members = common_members(call)?;
    Ok(call.build(|set, edit| *set = Set::of_distinct(&members, edit)))
}

fn unite(call: &mut Call) -> Found<Set> {
    let (keys, tracer) = (call.rest(), call.tracer);
    let recipe = Recipe::union(operands(call, keys)?.flatten().collect(), tracer);
    Ok(follow(call, &recipe, Operation::Union, keys.len()))
}

fn subtract(call: &mut Call) -> Found<Set> {
    let (keys, tracer) = (call.rest(), call.tracer);
    let recipe = {
        let mut operands = operands(call, keys)?;
        let Some(first) = operands.next().flatten() else { return Ok(Set::default()) };
        Recipe::difference(first, operands.flatten().collect(), tracer)
    };
    Ok(follow(call, &recipe, Operation::Difference, keys.len()))
}

fn follow(call: &mut Call, recipe: &Recipe, operation: Operation, sets: usize) -> Set {
    let result = call.build(|set, edit| recipe.apply(set, edit));
    call.tracer.note(|| SetEvent::Combined { operation, sets, members: result.len() });
    result
}

fn store(call: &mut Call, combine: fn(&mut Call) -> Found<Set>, event: &'static str) -> Outcome {
    let (destination, result) = (call.key()?, combine(call)?);
    let size = result.len();
    call.store(destination, result, Ttl::Clear, event)?;
    Ok(Reply::count(size))
}
