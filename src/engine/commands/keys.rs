//! Commands that work on keys of any type.

use crate::engine::call::Call;
use crate::engine::command::{Command, Outcome, READ, WRITE, command};
use crate::engine::glob::Pattern;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Work;

pub const TABLES: &[&[Command]] = &[&[
    command("DEL", "key [key ...]", -2, WRITE, delete).about(
        "O(1) for a string, O(N) for a collection of N",
        "Deletes keys, and counts those that existed.",
    ),
    command("UNLINK", "key [key ...]", -2, WRITE, delete).about(
        "as DEL",
        "Deletes keys. Redis frees large values on another thread; keyglass does not.",
    ),
    command("EXISTS", "key [key ...]", -2, READ, exists)
        .about("O(1) per key", "Counts the keys that exist, without refreshing their recency."),
    command("TOUCH", "key [key ...]", -2, READ, touch)
        .about("O(1) per key", "Refreshes the recency of keys without reading them."),
    command("TYPE", "key", 2, READ, type_of).about("O(1)", "Names the type of a key's value."),
    command("DBSIZE", "", 1, READ, size).about("O(1)", "Counts the keys in this database."),
    command("KEYS", "[pattern]", -1, READ, keys).about(
        "O(N) for N keys in the database",
        "Lists the keys that match a pattern, or all of them.",
    ),
    command("SCAN", "cursor [MATCH pattern] [COUNT count] [TYPE type]", -2, READ, scan).about(
        "O(1) per call, O(N) for a whole scan",
        "Lists a few keys, and gives the cursor for the next few.",
    ),
    command("RANDOMKEY", "", 1, READ, random).about("O(1)", "Returns a key picked at random."),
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
    Ok(Reply::status(
        call.inspect(key).map_or("none", |handle| call.entry(handle).value.type_name()),
    ))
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
    Ok(Reply::Array(keys.filter(|key| pattern.matches(key)).cloned().map(Reply::Bulk).collect()))
}

fn scan(call: &mut Call) -> Outcome {
    let (cursor, options) = (call.cursor()?, call.scan_options()?);
    let keyspace = &mut call.engine.keyspace;
    let table = keyspace.table(call.database);
    let (next, found) = table.scan_some(cursor, options.count, call.tracer);
    let (mut keys, mut dead): (Vec<Reply>, Vec<Bytes>) = Default::default();
    for id in found.into_iter().filter(|&id| options.admits(table.key(id))) {
        let (key, entry) = (table.key(id).clone(), table.value(id));
        let type_name = entry.value.type_name().as_bytes();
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
