//! Commands that work on keys of any type.

use crate::engine::call::{Call, Scanned};
use crate::engine::command::{
    ALL_KEYS, Class, Command, NO_KEY, ONE_KEY, Outcome, Price, READ, READ_UNORDERED, Unit, WRITE,
    command,
};
use crate::engine::glob::Pattern;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Work;
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[&[
    command("DEL", "key [key ...]", -2, WRITE, delete)
        .about(ALL_KEYS, Class::Delete, || msg!("command-del"))
        .per(Unit::Key),
    command("UNLINK", "key [key ...]", -2, WRITE, delete)
        .about(ALL_KEYS, Class::Delete, || msg!("command-unlink"))
        .per(Unit::Key),
    command("EXISTS", "key [key ...]", -2, READ, exists)
        .about(ALL_KEYS, Class::Constant, || msg!("command-exists"))
        .per(Unit::Key),
    command("TOUCH", "key [key ...]", -2, READ, touch)
        .about(ALL_KEYS, Class::Constant, || msg!("command-touch"))
        .per(Unit::Key),
    command("TYPE", "key", 2, READ, type_of)
        .about(ONE_KEY, Class::Constant, || msg!("command-type")),
    command("DBSIZE", "", 1, READ, size).about(NO_KEY, Class::Constant, || msg!("command-dbsize")),
    command("KEYS", "[pattern]", -1, READ_UNORDERED, keys)
        .about(NO_KEY, Class::AllKeys, || msg!("command-keys"))
        .priced(Price::EveryKey),
    command("SCAN", "cursor [MATCH pattern] [COUNT count] [TYPE type]", -2, READ, scan)
        .about(NO_KEY, Class::Scan, || msg!("command-scan"))
        .priced(Price::ScannedKeys),
    command("RANDOMKEY", "", 1, READ, random)
        .about(NO_KEY, Class::Constant, || msg!("command-randomkey")),
]];

fn delete(call: &mut Call) -> Outcome {
    let keys = call.rest().iter();
    Ok(Reply::count(
        keys.filter_map(|key| call.locate(key).found().map(|handle| call.delete(handle))).count(),
    ))
}

fn exists(call: &mut Call) -> Outcome {
    Ok(Reply::count(call.rest().iter().filter_map(|key| call.inspect(key)).count()))
}

fn touch(call: &mut Call) -> Outcome {
    Ok(Reply::count(call.rest().iter().filter_map(|key| call.fetch(key)).count()))
}

fn type_of(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::status(call.inspect(key).map_or("none", |handle| call.entry(handle).type_name())))
}

fn size(call: &mut Call) -> Outcome {
    call.engine.keyspace.drain_due(call.tracer);
    Ok(Reply::count(call.engine.keyspace.table(call.database).len()))
}

fn keys(call: &mut Call) -> Outcome {
    let pattern = Pattern::new(call.optional_word().unwrap_or(b"*"))?;
    call.end().map_err(|_| CommandError::wrong_arity("KEYS"))?;
    let keyspace = &mut call.engine.keyspace;
    keyspace.drain_due(call.tracer);
    call.tracer.count(Work::Visited, keyspace.table(call.database).len());
    let keys = keyspace.live_entries(call.database).map(|(key, _)| key);
    Ok(Reply::Array(
        keys.filter(|key| pattern.matches(key)).map(|key| Reply::Bulk(key.into())).collect(),
    ))
}

fn scan(call: &mut Call) -> Outcome {
    let (cursor, options) = (call.cursor()?, call.scan_options(Scanned::Keys)?);
    let keyspace = &mut call.engine.keyspace;
    let table = keyspace.table(call.database);
    let (next, found) = table.scan_some(cursor, options.count, call.tracer);
    let (mut keys, mut dead): (Vec<Reply>, Vec<Bytes>) = Default::default();
    for id in found.into_iter().filter(|&id| options.admits(table.entry(id).key())) {
        let (key, entry) = (table.entry(id).shared_key(), table.entry(id));
        let type_name = entry.type_name().as_bytes();
        if keyspace.is_expired(entry) {
            dead.push(key);
        } else if options.type_name.is_none_or(|wanted| wanted.eq_ignore_ascii_case(type_name)) {
            keys.push(Reply::Bulk(key));
        }
    }
    for key in dead {
        call.locate(&key);
    }
    Ok(Reply::page(next, keys))
}

fn random(call: &mut Call) -> Outcome {
    Ok(call.engine.keyspace.random_key(call.database, call.tracer).map_or(Reply::Nil, Reply::Bulk))
}
