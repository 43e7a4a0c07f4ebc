//! The parts of the `redis` table that need no engine.

use std::cell::Cell;
use std::rc::Rc;

use mlua::Value;

use super::{Args, Library};
use crate::engine::command;
use crate::engine::scripting::Sha;
use crate::engine::scripting::convert::{Protocol, number_of, tagged};
use crate::engine::scripting::fault::redis_error;

const CONSTANTS: [(&str, u32); 10] = [
    ("LOG_DEBUG", 0),
    ("LOG_VERBOSE", 1),
    ("LOG_NOTICE", 2),
    ("LOG_WARNING", 3),
    ("REPL_NONE", 0),
    ("REPL_AOF", 1),
    ("REPL_SLAVE", 2),
    ("REPL_REPLICA", 2),
    ("REPL_ALL", 3),
    ("REDIS_VERSION_NUM", 0x08_08_00),
];
const WRONG_ARGUMENTS: &str = "ERR wrong number or type of arguments";

pub fn fill(redis: &Library, protocol: &Rc<Cell<Protocol>>) -> mlua::Result<()> {
    for (name, value) in CONSTANTS {
        redis.table.raw_set(name, value)?;
    }
    redis.table.raw_set("REDIS_VERSION", "8.8.0")?;
    let protocol = Rc::clone(protocol);
    redis.add("setresp", move |args| protocol_asked(args).map(|asked| protocol.set(asked)))?;
    redis.add("sha1hex", sha1hex)?;
    redis.add("error_reply", error_reply)?;
    redis.add("status_reply", |args| match args.value(1) {
        Value::String(text) if args.count() == 1 => tagged(args.lua, "ok", text),
        _ => tagged(args.lua, "err", WRONG_ARGUMENTS),
    })?;
    // With no log file, replicas, users or debugger, the rest only check their arguments.
    redis.add("log", log)?;
    redis.add("set_repl", set_repl)?;
    redis.add("acl_check_cmd", acl_check_cmd)?;
    redis.add("replicate_commands", |_| Ok(true))?;
    redis.add("breakpoint", |_| Ok(false))?;
    redis.add("debug", |_| Ok(()))
}

fn protocol_asked(args: &Args) -> mlua::Result<Protocol> {
    if args.count() != 1 {
        return Err(redis_error("ERR redis.setresp() requires one argument."));
    }
    match args.lua.coerce_number(args.value(1))? {
        Some(2.0) => Ok(Protocol::Resp2),
        Some(3.0) => Ok(Protocol::Resp3),
        _ => Err(redis_error("ERR RESP version must be 2 or 3.")),
    }
}

fn sha1hex(args: &Args) -> mlua::Result<String> {
    if args.count() != 1 {
        return Err(redis_error("ERR wrong number of arguments"));
    }
    let Some(text) = args.lua.coerce_string(args.value(1))? else {
        return Ok(Sha::of(b"").to_string());
    };
    let text = text.as_bytes();
    args.meter.spend(64 + text.len() as u64 / 2)?;
    Ok(Sha::of(&text).to_string())
}

/// The first word is the error's code. A message of one word gets the code `ERR`.
fn error_reply(args: &Args) -> mlua::Result<Value> {
    let (Value::String(text), 1) = (args.value(1), args.count()) else {
        return tagged(args.lua, "err", WRONG_ARGUMENTS);
    };
    let text = text.to_string_lossy();
    args.meter.spend_bytes(text.len())?;
    let text = text.strip_prefix('-').unwrap_or(&text);
    let (code, message) = text.split_once(' ').unwrap_or(("ERR", text));
    tagged(args.lua, "err", format!("{code} {}", message.trim_matches(['\r', '\n'])))
}

fn log(args: &Args) -> mlua::Result<()> {
    if args.count() < 2 {
        return Err(redis_error("ERR redis.log() requires two arguments or more."));
    }
    match args.integer(1) {
        Ok(0..=3) => Ok(()),
        Ok(_) => Err(redis_error("ERR Invalid log level.")),
        Err(_) => Err(redis_error("ERR First argument must be a number (log level).")),
    }
}

fn set_repl(args: &Args) -> mlua::Result<()> {
    if args.count() != 1 {
        return Err(redis_error("ERR redis.set_repl() requires one argument."));
    }
    match number_of(&args.value(1)).unwrap_or_default() as i64 {
        0..=3 => Ok(()),
        _ => Err(redis_error(
            "ERR Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE.",
        )),
    }
}

fn acl_check_cmd(args: &Args) -> mlua::Result<bool> {
    let name = (1..=args.count().min(2)).map(|place| Ok(args.string(place)?.as_bytes().to_vec()));
    match command::find(&name.collect::<mlua::Result<Vec<_>>>()?) {
        Some(_) => Ok(true),
        None => Err(redis_error("ERR Invalid command passed to redis.acl_check_cmd()")),
    }
}
