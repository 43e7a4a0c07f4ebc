//! EVAL and SCRIPT.

use crate::engine::call::Call;
use crate::engine::command::{Command, Flags, NONE, Outcome, command, list_subcommands};
use crate::engine::scripting::{self, Access, Sha};
use crate::engine::{CommandError, Reply};

const OUTSIDE: Flags = Flags::NO_SCRIPT;
const READING: Flags = Flags::NO_SCRIPT.union(Flags::READ);
const BY_SOURCE: &str = "script numkeys [key ...] [arg ...]";
const BY_NAME: &str = "sha1 numkeys [key ...] [arg ...]";
const AS_THE_SCRIPT: &str = "That of the script";
const NO_SUCH_SCRIPT: CommandError =
    CommandError::fixed("NOSCRIPT No matching script. Please use EVAL.");

pub const TABLES: &[&[Command]] = &[&[
    command("EVAL", BY_SOURCE, -3, OUTSIDE, |call| eval(call, Access::ReadWrite))
        .about(AS_THE_SCRIPT, "Runs a Lua script, with no other client's command in between."),
    command("EVAL_RO", BY_SOURCE, -3, READING, |call| eval(call, Access::ReadOnly))
        .about(AS_THE_SCRIPT, "Runs a Lua script that may not write."),
    command("EVALSHA", BY_NAME, -3, OUTSIDE, |call| evalsha(call, Access::ReadWrite))
        .about(AS_THE_SCRIPT, "Runs a cached script, named by the SHA-1 of its source."),
    command("EVALSHA_RO", BY_NAME, -3, READING, |call| evalsha(call, Access::ReadOnly))
        .about(AS_THE_SCRIPT, "Runs a cached script that may not write."),
    command("SCRIPT LOAD", "script", 3, OUTSIDE, load)
        .about("O(N) for N bytes", "Caches a script without running it, and returns its SHA-1."),
    command("SCRIPT EXISTS", "sha1 [sha1 ...]", -3, OUTSIDE, exists)
        .about("O(N) for N names", "Tells which of these scripts are cached."),
    command("SCRIPT FLUSH", "[ASYNC|SYNC]", -2, OUTSIDE, flush)
        .about("O(N) for N scripts", "Forgets every cached script."),
    command("SCRIPT KILL", "", 2, OUTSIDE, |_| {
        Err(CommandError::fixed("NOTBUSY No scripts in execution right now."))
    })
    .about("O(1)", "Stops a running script in Redis. Here a script stops itself at its limits."),
    command("SCRIPT DEBUG", "YES|SYNC|NO", 3, OUTSIDE, debug)
        .about("O(1)", "Starts Redis's Lua debugger. Here, step through a script's calls instead."),
    command("SCRIPT HELP", "", 2, NONE, list_subcommands)
        .about("O(1)", "Lists SCRIPT's subcommands."),
]];

type Words<'a> = &'a [&'a [u8]];

fn keys_and_arguments<'a>(call: &mut Call<'a>) -> Result<(Words<'a>, Words<'a>), CommandError> {
    let keys = usize::try_from(call.integer()?)
        .map_err(|_| CommandError::fixed("ERR Number of keys can't be negative"))?;
    (call.rest().split_at_checked(keys))
        .ok_or(CommandError::fixed("ERR Number of keys can't be greater than number of args"))
}

fn eval(call: &mut Call, access: Access) -> Outcome {
    let source = call.word()?;
    let (keys, arguments) = keys_and_arguments(call)?;
    let script = call.engine.scripts.remember(source)?;
    scripting::run(call, &script, access, keys, arguments)
}

fn evalsha(call: &mut Call, access: Access) -> Outcome {
    let sha = Sha::parse(call.word()?).ok_or(NO_SUCH_SCRIPT)?;
    let (keys, arguments) = keys_and_arguments(call)?;
    let script = call.engine.scripts.fetch(sha).ok_or(NO_SUCH_SCRIPT)?;
    scripting::run(call, &script, access, keys, arguments)
}

fn load(call: &mut Call) -> Outcome {
    let source = call.word()?;
    Ok(Reply::bulk(call.engine.scripts.load(source)?.as_bytes()))
}

fn exists(call: &mut Call) -> Outcome {
    let names = call.rest();
    let is_cached = |name| Sha::parse(name).is_some_and(|sha| call.engine.scripts.contains(sha));
    Ok(Reply::Array(names.iter().map(|name| Reply::flag(is_cached(name))).collect()))
}

fn flush(call: &mut Call) -> Outcome {
    call.one_of(&[("ASYNC", ()), ("SYNC", ())]);
    call.end()
        .map_err(|_| CommandError::fixed("ERR SCRIPT FLUSH only support SYNC|ASYNC option"))?;
    call.engine.scripts.flush();
    Ok(Reply::OK)
}

fn debug(call: &mut Call) -> Outcome {
    match call.one_of(&[("YES", true), ("SYNC", true), ("NO", false)]) {
        Some(false) => Ok(Reply::OK),
        Some(true) => Err(CommandError::fixed(
            "ERR SCRIPT DEBUG is out of scope: keyglass has no Lua debugger",
        )),
        None => Err(CommandError::fixed("ERR Use SCRIPT DEBUG YES/SYNC/NO")),
    }
}
