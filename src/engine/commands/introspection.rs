//! OBJECT and MEMORY: what the engine knows about a key. None of them counts as a use.

use crate::engine::call::Call;
use crate::engine::command::{Command, NONE, Outcome, READ, command, list_subcommands};
use crate::engine::keyspace::Keyspace;
use crate::engine::{CommandError, Reply};
use crate::structures::handle::Handle;

pub const TABLES: &[&[Command]] = &[&[
    command("OBJECT ENCODING", "key", 3, READ, |call| describe(call, encoding))
        .about("O(1)", "Names the structure that holds a key's value."),
    command("OBJECT IDLETIME", "key", 3, READ, |call| describe(call, idle_time))
        .about("O(1)", "Returns the whole seconds since a key was last used."),
    command("OBJECT FREQ", "key", 3, READ, |call| describe(call, frequency)).about(
        "O(1)",
        "Returns a key's LFU counter, or its exact uses when maxmemory-samples is 0.",
    ),
    command("OBJECT REFCOUNT", "key", 3, READ, |call| describe(call, |_, _| Ok(Reply::Integer(1))))
        .about("O(1)", "Counts the references to a value. Values are never shared, so it is 1."),
    command("OBJECT HELP", "", 2, NONE, list_subcommands)
        .about("O(1)", "Lists OBJECT's subcommands."),
    command("MEMORY USAGE", "key [SAMPLES count]", -3, READ, usage)
        .about("O(1)", "Returns the bytes that a key adds to used_memory."),
    command("MEMORY HELP", "", 2, NONE, list_subcommands)
        .about("O(1)", "Lists MEMORY's subcommands."),
]];

fn describe(call: &mut Call, fact: fn(&Keyspace, Handle) -> Outcome) -> Outcome {
    let key = call.key()?;
    let (found, keyspace) = (call.locate(key).found(), call.keyspace());
    // A hit or a miss like any other, but no `keymiss` is published.
    *(if found.is_some() { &mut keyspace.stats.hits } else { &mut keyspace.stats.misses }) += 1;
    found.map_or(Ok(Reply::Nil), |handle| fact(keyspace, handle))
}

fn encoding(keyspace: &Keyspace, handle: Handle) -> Outcome {
    Ok(Reply::bulk(keyspace.entry(handle).value.contents().encoding()))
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
