//! Commands about the whole server.

mod catalog;
mod replicas;
mod slow_log;
pub mod syntax;

use crate::engine::call::{Call, integer};
use crate::engine::command::{Class, Command, Flags, NO_KEY, NONE, Outcome, Price, WRITE, command};
use crate::engine::keyspace::DATABASES;
use crate::engine::{CommandError, Reply};
use crate::trace::clients::ConnectionDeed;
use crate::words::msg;

const ADMIN: Flags = Flags::ADMIN.union(Flags::NO_SCRIPT);
const ALONE: Flags = ADMIN.union(Flags::NO_TRANSACTION);

pub const TABLES: &[&[Command]] =
    &[COMMANDS, catalog::COMMANDS, slow_log::COMMANDS, replicas::COMMANDS];

const COMMANDS: &[Command] = &[
    command("FLUSHALL", "[ASYNC|SYNC]", -1, WRITE, |call| flush(call, None))
        .about(NO_KEY, Class::AllKeys, || msg!("command-flushall"))
        .priced(Price::Flush),
    command("FLUSHDB", "[ASYNC|SYNC]", -1, WRITE, |call| flush(call, Some(call.database)))
        .about(NO_KEY, Class::AllKeys, || msg!("command-flushdb"))
        .priced(Price::Flush),
    command("SWAPDB", "index1 index2", 3, WRITE, swap)
        .about(NO_KEY, Class::AllWatched, || msg!("command-swapdb")),
    command("TIME", "", 1, NONE, time).about(NO_KEY, Class::Constant, || msg!("command-time")),
    command("ROLE", "", 1, Flags::NO_SCRIPT, role)
        .about(NO_KEY, Class::Constant, || msg!("command-role")),
    command("MONITOR", "", 1, ADMIN, monitor)
        .about(NO_KEY, Class::Constant, || msg!("command-monitor")),
    // Out of scope like the rest of cluster mode, but `redis-cli --bigkeys` needs these very words.
    command("READONLY", "", 1, NONE, |_| {
        Err(CommandError::fixed("ERR This instance has cluster support disabled"))
    })
    .about(NO_KEY, Class::Constant, || msg!("command-readonly")),
    command("SAVE", "", 1, ALONE, no_disk).about(NO_KEY, Class::Constant, || msg!("command-save")),
    command("BGSAVE", "[SCHEDULE]", -1, ADMIN, no_disk)
        .about(NO_KEY, Class::Constant, || msg!("command-bgsave")),
    command("BGREWRITEAOF", "", 1, ADMIN, no_disk)
        .about(NO_KEY, Class::Constant, || msg!("command-bgrewriteaof")),
    command("LASTSAVE", "", 1, NONE, no_disk)
        .about(NO_KEY, Class::Constant, || msg!("command-lastsave")),
    command("SHUTDOWN", "[NOSAVE|SAVE]", -1, ALONE, shutdown).about(
        NO_KEY,
        Class::Constant,
        || msg!("command-shutdown"),
    ),
];

fn flush(call: &mut Call, database: Option<usize>) -> Outcome {
    call.one_of(&[("ASYNC", ()), ("SYNC", ())]);
    call.end()?;
    call.engine.flush(database, call.client, call.tracer);
    Ok(Reply::OK)
}

fn swap(call: &mut Call) -> Outcome {
    let mut index = |error| {
        let index = integer(call.word()?).ok().and_then(|index| i32::try_from(index).ok());
        index.ok_or(CommandError::fixed(error))
    };
    let indexes = [index("ERR invalid first DB index")?, index("ERR invalid second DB index")?];
    match indexes.map(usize::try_from) {
        [Ok(a @ ..DATABASES), Ok(b @ ..DATABASES)] => {
            call.engine.swap_databases([a, b], call.client, call.tracer);
            Ok(Reply::OK)
        }
        _ => Err(CommandError::NO_SUCH_DATABASE),
    }
}

fn time(call: &mut Call) -> Outcome {
    Ok(Reply::bulks([call.now().seconds(), call.engine.microseconds()].map(|n| n.to_string())))
}

fn role(_: &mut Call) -> Outcome {
    Ok(Reply::Array(vec![Reply::bulk("master"), Reply::Integer(0), Reply::Array(Vec::new())]))
}

fn monitor(call: &mut Call) -> Outcome {
    if call.engine.clients.nested {
        return Err(CommandError::fixed("ERR MONITOR isn't allowed for DENY BLOCKING client"));
    }
    if call.sender()?.monitoring {
        return Ok(Reply::Silence);
    }
    call.engine.clients.start_monitoring(call.client);
    call.report(ConnectionDeed::Monitoring);
    Ok(Reply::OK)
}

fn no_disk(call: &mut Call) -> Outcome {
    Err(CommandError::out_of_scope(call.command.name, "persistence; its data lives in memory only"))
}

fn shutdown(_: &mut Call) -> Outcome {
    Err(CommandError::fixed(
        "ERR SHUTDOWN is refused: stop keyglass where it runs, with Ctrl-C or SIGTERM",
    ))
}
