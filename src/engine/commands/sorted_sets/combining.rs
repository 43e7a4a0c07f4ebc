//! Unions, intersections and differences. A plain set may take part, with every score 1.

use super::algebra::{Aggregate, Operand, difference, intersection, union};
use super::{listing, store};
use crate::engine::call::Call;
use crate::engine::command::{
    COUNTED_KEYS, Class, Command, GROW, KEY_THEN_COUNTED, Outcome, Price, READ, command,
};
use crate::engine::number::parse_double;
use crate::engine::value::sorted_set::Scored;
use crate::engine::value::{Set, SortedSet};
use crate::engine::{CommandError, Reply};
use crate::structures::handle::Handle;
use crate::words::msg;

const LIST: &str = "numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE SUM|MIN|MAX|COUNT] [WITHSCORES]";
const STORE: &str =
    "destination numkeys key [key ...] [WEIGHTS weight [weight ...]] [AGGREGATE SUM|MIN|MAX|COUNT]";

pub const COMMANDS: &[Command] = &[
    command("ZUNION", LIST, -3, READ, |call| list(call, Operation::Union))
        .about(COUNTED_KEYS, Class::CombineSorted, || msg!("command-zunion"))
        .priced(Price::NamedValues),
    command("ZUNIONSTORE", STORE, -4, GROW, |call| keep(call, Operation::Union, "zunionstore"))
        .about(KEY_THEN_COUNTED, Class::CombineSorted, || msg!("command-zunionstore"))
        .priced(Price::NamedValues),
    command("ZINTER", LIST, -3, READ, |call| list(call, Operation::Intersection))
        .about(COUNTED_KEYS, Class::CombineSorted, || msg!("command-zinter"))
        .priced(Price::NamedValues),
    command("ZINTERSTORE", STORE, -4, GROW, |call| {
        keep(call, Operation::Intersection, "zinterstore")
    })
    .about(KEY_THEN_COUNTED, Class::CombineSorted, || msg!("command-zinterstore"))
    .priced(Price::NamedValues),
    command("ZINTERCARD", "numkeys key [key ...] [LIMIT limit]", -3, READ, count_common)
        .about(COUNTED_KEYS, Class::Intersect, || msg!("command-zintercard"))
        .priced(Price::NamedValues),
    command("ZDIFF", "numkeys key [key ...] [WITHSCORES]", -3, READ, |call| {
        list(call, Operation::Difference)
    })
    .about(COUNTED_KEYS, Class::CombineSorted, || msg!("command-zdiff"))
    .priced(Price::NamedValues),
    command("ZDIFFSTORE", "destination numkeys key [key ...]", -4, GROW, |call| {
        keep(call, Operation::Difference, "zdiffstore")
    })
    .about(KEY_THEN_COUNTED, Class::CombineSorted, || msg!("command-zdiffstore"))
    .priced(Price::NamedValues),
];

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
}

/// Looks up the keys that follow `numkeys`.
fn inputs(call: &mut Call) -> Result<Vec<Option<Handle>>, CommandError> {
    let Ok(count @ 1..) = usize::try_from(call.integer()?) else {
        let name = call.command.name.to_ascii_lowercase();
        return Err(CommandError::new(format!(
            "ERR at least 1 input key is needed for '{name}' command"
        )));
    };
    let find = |call: &mut Call, key| {
        let Some(handle) = call.fetch(key) else { return Ok(None) };
        call.open::<SortedSet>(handle).map(drop).or_else(|_| call.open::<Set>(handle).map(drop))?;
        Ok(Some(handle))
    };
    call.words(count)?.iter().map(|key| find(call, key)).collect()
}

fn operands<'a>(call: &'a Call, handles: &[Option<Handle>], weights: &[f64]) -> Vec<Operand<'a>> {
    let operand = |(index, handle): (usize, &Option<Handle>)| {
        let value = handle.and_then(|handle| call.entry(handle).boxed());
        Operand::new(value, weights.get(index).copied().unwrap_or(1.0), call.tracer)
    };
    handles.iter().enumerate().map(operand).collect()
}

/// The result in order, and whether scores were asked for.
fn combine(
    call: &mut Call,
    operation: Operation,
    lists: bool,
) -> Result<(Vec<Scored>, bool), CommandError> {
    let (handles, weighs) = (inputs(call)?, operation != Operation::Difference);
    let (mut weights, mut aggregate, mut with_scores) = (Vec::new(), Aggregate::Sum, false);
    while call.remaining() > 0 {
        if weighs && call.option("WEIGHTS") {
            let given: Option<_> =
                call.words(handles.len())?.iter().map(|word| parse_double(word)).collect();
            weights = given.ok_or(CommandError::fixed("ERR weight value is not a float"))?;
        } else if weighs && call.option("AGGREGATE") {
            aggregate = call.one_of(&Aggregate::NAMES).ok_or(CommandError::SYNTAX)?;
        } else if lists && call.option("WITHSCORES") {
            with_scores = true;
        } else {
            return Err(CommandError::SYNTAX);
        }
    }
    let table = call.keyspace().table_config();
    let operands = operands(call, &handles, &weights);
    let mut entries = match operation {
        Operation::Union => union(operands, aggregate, table),
        Operation::Intersection => intersection(operands, aggregate).collect(),
        Operation::Difference => difference(&operands, table),
    };
    // Adding 0 turns -0 into the 0 that it equals.
    entries
        .sort_unstable_by(|a, b| (a.1 + 0.0).total_cmp(&(b.1 + 0.0)).then_with(|| a.0.cmp(&b.0)));
    Ok((entries, with_scores))
}

fn list(call: &mut Call, operation: Operation) -> Outcome {
    combine(call, operation, true).map(|(entries, with_scores)| listing(entries, with_scores))
}

fn keep(call: &mut Call, operation: Operation, event: &'static str) -> Outcome {
    let destination = call.key()?;
    let (entries, _) = combine(call, operation, false)?;
    store(call, destination, &entries, event)
}

fn count_common(call: &mut Call) -> Outcome {
    let (handles, mut limit) = (inputs(call)?, 0);
    while call.option("LIMIT") {
        limit = call.count_from(0, CommandError::fixed("ERR LIMIT can't be negative"))?;
    }
    call.end()?;
    let common = intersection(operands(call, &handles, &[]), Aggregate::Sum);
    Ok(Reply::count(common.take(if limit == 0 { usize::MAX } else { limit }).count()))
}
