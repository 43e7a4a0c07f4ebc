//! EVAL and SCRIPT.

use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, Flags, KeyPlaces, Movable, NO_KEY, NONE, Outcome, command, list_subcommands,
};
use crate::engine::scripting::{self, Access, Sha};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

const OUTSIDE: Flags = Flags::NO_SCRIPT;
const RUNNING: Flags = OUTSIDE.union(Flags::RUNS_SCRIPT);
const READING: Flags = RUNNING.union(Flags::READ);
const SCRIPT_KEYS: KeyPlaces = NO_KEY.and(Movable::MaybeCounted(2));
const BY_SOURCE: &str = "script numkeys [key ...] [arg ...]";
const BY_NAME: &str = "sha1 numkeys [key ...] [arg ...]";
const NO_SUCH_SCRIPT: CommandError =
    CommandError::fixed("NOSCRIPT No matching script. Please use EVAL.");

pub const TABLES: &[&[Command]] = &[&[
    command("EVAL", BY_SOURCE, -3, RUNNING, |call| eval(call, Access::ReadWrite)).about(
        SCRIPT_KEYS,
        Class::Batch,
        || msg!("command-eval"),
    ),
    command("EVAL_RO", BY_SOURCE, -3, READING, |call| eval(call, Access::ReadOnly)).about(
        SCRIPT_KEYS,
        Class::Batch,
        || msg!("command-eval-ro"),
    ),
    command("EVALSHA", BY_NAME, -3, RUNNING, |call| evalsha(call, Access::ReadWrite)).about(
        SCRIPT_KEYS,
        Class::Batch,
        || msg!("command-evalsha"),
    ),
    command("EVALSHA_RO", BY_NAME, -3, READING, |call| evalsha(call, Access::ReadOnly)).about(
        SCRIPT_KEYS,
        Class::Batch,
        || msg!("command-evalsha-ro"),
    ),
    command("SCRIPT LOAD", "script", 3, OUTSIDE, load)
        .about(NO_KEY, Class::AllBytes, || msg!("command-script-load")),
    command("SCRIPT EXISTS", "sha1 [sha1 ...]", -3, OUTSIDE, exists).about(
        NO_KEY,
        Class::AllArguments,
        || msg!("command-script-exists"),
    ),
    command("SCRIPT FLUSH", "[ASYNC|SYNC]", -2, OUTSIDE, flush).about(
        NO_KEY,
        Class::AllScripts,
        || msg!("command-script-flush"),
    ),
    command("SCRIPT KILL", "", 2, OUTSIDE, |_| {
        Err(CommandError::fixed("NOTBUSY No scripts in execution right now."))
    })
    .about(NO_KEY, Class::Constant, || msg!("command-script-kill")),
    command("SCRIPT DEBUG", "YES|SYNC|NO", 3, OUTSIDE, debug).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-script-debug"),
    ),
    command("SCRIPT HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-script-help")),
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
