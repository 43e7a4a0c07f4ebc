//! OBJECT and MEMORY: what the engine knows about a key, and about all. None of them counts as a use.

use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, NO_KEY, NONE, Outcome, Price, READ, SUBCOMMAND_KEY, command, list_subcommands,
};
use crate::engine::keyspace::{DATABASES, Keyspace};
use crate::engine::{CommandError, Reply};
use crate::structures::handle::Handle;
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[&[
    command("OBJECT ENCODING", "key", 3, READ, |call| describe(call, encoding)).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-object-encoding"),
    ),
    command("OBJECT IDLETIME", "key", 3, READ, |call| describe(call, idle_time)).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-object-idletime"),
    ),
    command("OBJECT FREQ", "key", 3, READ, |call| describe(call, frequency)).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-object-freq"),
    ),
    command("OBJECT REFCOUNT", "key", 3, READ, |call| describe(call, |_, _| Ok(Reply::Integer(1))))
        .about(SUBCOMMAND_KEY, Class::Constant, || msg!("command-object-refcount")),
    command("OBJECT HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-object-help")),
    command("MEMORY USAGE", "key [SAMPLES count]", -3, READ, usage).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-memory-usage"),
    ),
    command("MEMORY STATS", "", 2, NONE, stats)
        .about(NO_KEY, Class::AllScripts, || msg!("command-memory-stats"))
        .priced(Price::Report),
    command("MEMORY PURGE", "", 2, NONE, |_| Ok(Reply::OK))
        .about(NO_KEY, Class::Constant, || msg!("command-memory-purge")),
    command("MEMORY HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-memory-help")),
]];

fn describe(call: &mut Call, fact: fn(&Keyspace, Handle) -> Outcome) -> Outcome {
    let key = call.key()?;
    let (place, keyspace) = (call.locate(key), call.keyspace());
    // A hit or a miss like any other, but no `keymiss` is published.
    keyspace.count_lookup(place, key);
    place.found().map_or(Ok(Reply::Nil), |handle| fact(keyspace, handle))
}

fn encoding(keyspace: &Keyspace, handle: Handle) -> Outcome {
    Ok(Reply::bulk(keyspace.entry(handle).value().contents().encoding()))
}

fn untracked(what: &str) -> CommandError {
    CommandError::new(format!(
        "ERR An LFU maxmemory policy is {what} not tracked. Please note that when switching \
         between policies at runtime LRU and LFU data will take some time to adjust."
    ))
}

fn idle_time(keyspace: &Keyspace, handle: Handle) -> Outcome {
    let idle = keyspace.idle_seconds(handle).ok_or_else(|| untracked("selected, idle time"))?;
    Ok(Reply::Integer(idle.into()))
}

fn frequency(keyspace: &Keyspace, handle: Handle) -> Outcome {
    let uses =
        keyspace.frequency(handle).ok_or_else(|| untracked("not selected, access frequency"))?;
    Ok(Reply::Integer(uses.into()))
}

fn usage(call: &mut Call) -> Outcome {
    let key = call.key()?;
    // Sizes are kept exactly, so there is nothing to sample.
    while call.option("SAMPLES") {
        if call.integer()? < 0 {
            return Err(CommandError::SYNTAX);
        }
    }
    call.end()?;
    let found = call.locate(key).found();
    Ok(found.map_or(Reply::Nil, |handle| Reply::count(call.engine.keyspace.charge_of(handle))))
}

/// The total is what `used_memory` is under `total` accounting. As in Redis, the data set is the
/// entries themselves, and the overhead is the structures that lead to them.
fn stats(call: &mut Call) -> Outcome {
    let keyspace = &call.engine.keyspace;
    let (total, dataset, keys) = (keyspace.total_bytes(), keyspace.entry_bytes(), keyspace.len());
    let field = |name: &str, bytes: usize| (Reply::bulk(name), Reply::count(bytes));
    let mut fields = vec![
        field("total.allocated", total),
        field("lua.caches", call.engine.scripts.source_bytes()),
    ];
    for database in (0..DATABASES).filter(|&database| !keyspace.table(database).is_empty()) {
        let (main, expires) = keyspace.table_overhead(database);
        let tables = vec![
            field("overhead.hashtable.main", main),
            field("overhead.hashtable.expires", expires),
        ];
        fields.push((Reply::bulk(format!("db.{database}")), Reply::Map(tables)));
    }
    let percentage = 100.0 * dataset as f64 / total.max(1) as f64;
    fields.extend([
        field("overhead.total", total.saturating_sub(dataset)),
        field("keys.count", keys),
        field("keys.bytes-per-key", total / keys.max(1)),
        field("dataset.bytes", dataset),
        (Reply::bulk("dataset.percentage"), Reply::Double(percentage)),
    ]);
    Ok(Reply::Map(fields))
}
