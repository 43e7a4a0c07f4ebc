//! Renaming, moving and copying keys of any type. The TTL goes with the value.

use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, GROW, ONE_KEY, Outcome, Price, TWO_KEYS, WRITE, command,
};
use crate::engine::keyspace::Ttl;
use crate::engine::settings::EventClass;
use crate::engine::{CommandError, Reply};
use crate::structures::handle::Handle;
use crate::trace::Work;
use crate::words::msg;

pub const TABLES: &[&[Command]] =
    &[&[
        command("RENAME", "key newkey", 3, WRITE, |call| rename(call, true).map(|_| Reply::OK))
            .about(TWO_KEYS, Class::Replace, || msg!("command-rename")),
        command("RENAMENX", "key newkey", 3, WRITE, |call| rename(call, false).map(Reply::flag))
            .about(TWO_KEYS, Class::Deadline, || msg!("command-renamenx")),
        command("MOVE", "key db", 3, WRITE, move_to_database).about(
            ONE_KEY,
            Class::Deadline,
            || msg!("command-move"),
        ),
        command("COPY", "source destination [DB db] [REPLACE]", -3, GROW, copy)
            .about(TWO_KEYS, Class::AllBytes, || msg!("command-copy"))
            .priced(Price::NamedValues),
    ]];

const SAME_OBJECT: CommandError =
    CommandError::fixed("ERR source and destination objects are the same");

fn source(call: &mut Call, key: &[u8]) -> Option<Handle> {
    call.locate(key).found().inspect(|&handle| call.touch(handle))
}

fn rename(call: &mut Call, replaces: bool) -> Result<bool, CommandError> {
    let (key, new_key) = (call.key()?, call.key()?);
    let source = source(call, key).ok_or(CommandError::NO_SUCH_KEY)?;
    let place = call.locate(new_key);
    if place.found().is_some_and(|taken| taken == source || !replaces) {
        return Ok(false);
    }
    call.engine.keyspace.relocate(
        source,
        (place, new_key),
        ["rename_from", "rename_to"],
        call.tracer,
    )?;
    Ok(true)
}

fn move_to_database(call: &mut Call) -> Outcome {
    let (key, database) = (call.key()?, call.database_index()?);
    if database == call.database {
        return Err(SAME_OBJECT);
    }
    let Some(source) = source(call, key) else { return Ok(Reply::flag(false)) };
    let place = call.engine.keyspace.locate(database, key, call.tracer);
    if place.found().is_none() {
        call.engine.keyspace.relocate(
            source,
            (place, key),
            ["move_from", "move_to"],
            call.tracer,
        )?;
    }
    Ok(Reply::flag(place.found().is_none()))
}

fn copy(call: &mut Call) -> Outcome {
    let (key, new_key) = (call.key()?, call.key()?);
    let (mut database, mut replaces) = (call.database, false);
    while call.remaining() > 0 {
        if call.option("REPLACE") {
            replaces = true;
        } else if call.option("DB") {
            database = call.database_index()?;
        } else {
            return Err(CommandError::SYNTAX);
        }
    }
    if (database, new_key) == (call.database, key) {
        return Err(SAME_OBJECT);
    }
    let Some(source) = call.fetch(key) else { return Ok(Reply::flag(false)) };
    let (keyspace, tracer) = (&mut call.engine.keyspace, call.tracer);
    let place = keyspace.locate(database, new_key, tracer);
    if place.found().is_some() && !replaces {
        return Ok(Reply::flag(false));
    }
    let original = keyspace.entry(source);
    keyspace.ensure_room(&[(place, new_key.len(), original.size())], tracer)?;
    tracer.count(Work::Moved, original.size().payload);
    let (value, ttl) = (original.value().into_owned(), Ttl::like(original));
    keyspace.store(place, new_key, value, ttl, (EventClass::GENERIC, "copy_to"), tracer);
    Ok(Reply::flag(true))
}
