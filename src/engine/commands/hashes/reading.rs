//! Reading a hash.

use crate::engine::call::{Call, Scanned};
use crate::engine::command::{
    Class, Command, Flags, ONE_KEY, Outcome, Price, READ, READ_UNORDERED, Unit, command,
};
use crate::engine::value::Hash;
use crate::engine::value::hash::Field;
use crate::engine::value::set::{Draw, negatable};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Work;
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("HGET", "key field", 3, READ, get)
        .about(ONE_KEY, Class::Field, || msg!("command-hget")),
    command("HMGET", "key field [field ...]", -3, READ, get_many)
        .about(ONE_KEY, Class::Field, || msg!("command-hmget"))
        .per(Unit::Field),
    command("HEXISTS", "key field", 3, READ, exists)
        .about(ONE_KEY, Class::Field, || msg!("command-hexists")),
    command("HSTRLEN", "key field", 3, READ, value_length)
        .about(ONE_KEY, Class::Field, || msg!("command-hstrlen")),
    command("HLEN", "key", 2, READ, length)
        .about(ONE_KEY, Class::Constant, || msg!("command-hlen")),
    command("HGETALL", "key", 2, READ.union(Flags::UNORDERED_PAIRS), get_all).about(
        ONE_KEY,
        Class::AllElements,
        || msg!("command-hgetall"),
    ),
    command("HKEYS", "key", 2, READ_UNORDERED, fields)
        .about(ONE_KEY, Class::AllElements, || msg!("command-hkeys")),
    command("HVALS", "key", 2, READ_UNORDERED, values)
        .about(ONE_KEY, Class::AllElements, || msg!("command-hvals")),
    command("HRANDFIELD", "key [count [WITHVALUES]]", -2, READ, random).about(
        ONE_KEY,
        Class::Sample,
        || msg!("command-hrandfield"),
    ),
    command("HSCAN", "key cursor [MATCH pattern] [COUNT count] [NOVALUES]", -3, READ, scan)
        .about(ONE_KEY, Class::Scan, || msg!("command-hscan"))
        .priced(Price::NamedValues),
];

fn value_of_field(call: &mut Call) -> Result<Option<Bytes>, CommandError> {
    let (key, field, tracer) = (call.key()?, call.word()?, call.tracer);
    Ok(call.read::<Hash>(key)?.and_then(|hash| hash.get(field, tracer)))
}

fn get(call: &mut Call) -> Outcome {
    Ok(value_of_field(call)?.map_or(Reply::Nil, Reply::Bulk))
}

fn exists(call: &mut Call) -> Outcome {
    Ok(Reply::flag(value_of_field(call)?.is_some()))
}

fn value_length(call: &mut Call) -> Outcome {
    Ok(Reply::count(value_of_field(call)?.map_or(0, |value| value.len())))
}

fn get_many(call: &mut Call) -> Outcome {
    let (key, fields, tracer) = (call.key()?, call.rest(), call.tracer);
    let hash = call.read::<Hash>(key)?;
    let values = fields.iter().map(|field| hash?.get(field, tracer));
    Ok(Reply::Array(values.map(|value| value.map_or(Reply::Nil, Reply::Bulk)).collect()))
}

fn length(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::count(call.read::<Hash>(key)?.map_or(0, Hash::len)))
}

fn each_field<T>(call: &mut Call, show: fn(Field) -> T) -> Result<Vec<T>, CommandError> {
    let (key, tracer) = (call.key()?, call.tracer);
    let Some(hash) = call.read::<Hash>(key)? else { return Ok(Vec::new()) };
    tracer.count(Work::Visited, hash.len());
    let mut shown = Vec::with_capacity(hash.len());
    shown.extend(hash.iter().map(show));
    Ok(shown)
}

fn name((field, _): Field) -> Reply {
    Reply::Bulk(field)
}

fn name_and_value((field, value): Field) -> (Reply, Reply) {
    (Reply::Bulk(field), Reply::Bulk(value))
}

fn get_all(call: &mut Call) -> Outcome {
    each_field(call, name_and_value).map(Reply::Map)
}

fn fields(call: &mut Call) -> Outcome {
    each_field(call, name).map(Reply::Array)
}

fn values(call: &mut Call) -> Outcome {
    each_field(call, |(_, value)| Reply::Bulk(value)).map(Reply::Array)
}

fn random(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let count = (call.remaining() > 0).then(|| negatable(call.integer()?)).transpose()?;
    let with_values = call.option("WITHVALUES");
    call.end()?;
    let (draw, mut random) = (Draw::of(count.unwrap_or(1), with_values)?, call.random());
    let drawn = call.read::<Hash>(key)?.map(|hash| hash.draw(draw, &mut random)).transpose()?;
    let mut drawn = drawn.unwrap_or_default().into_iter();
    call.tracer.count(Work::Visited, drawn.len());
    Ok(match count {
        None => drawn.next().map_or(Reply::Nil, name),
        Some(_) if with_values => Reply::Pairs(drawn.map(name_and_value).collect()),
        Some(_) => Reply::Array(drawn.map(name).collect()),
    })
}

fn scan(call: &mut Call) -> Outcome {
    // Redis looks at the options only once it has a hash to scan.
    let (key, cursor, options, tracer) =
        (call.key()?, call.cursor()?, call.scan_options(Scanned::Fields), call.tracer);
    let Some(hash) = call.read::<Hash>(key)? else { return Ok(Reply::page(0, Vec::new())) };
    let options = options?;
    let (next, found) = hash.scan(cursor, options.count, tracer);
    let admitted = found.into_iter().filter(|(field, _)| options.admits(field));
    let parts = if options.no_values { 1 } else { 2 };
    let items = admitted.flat_map(|(field, value)| [field, value].into_iter().take(parts));
    Ok(Reply::page(next, items.map(Reply::Bulk).collect()))
}
