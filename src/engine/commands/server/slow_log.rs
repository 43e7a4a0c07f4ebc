//! SLOWLOG.

use crate::engine::call::Call;
use crate::engine::command::{
    self, Class, Command, Flags, NO_KEY, NONE, Outcome, command, list_subcommands,
};
use crate::engine::statistics::SlowCommand;
use crate::engine::{CommandError, Reply};
use crate::words::msg;

const ENTRIES_UNLESS_ASKED: usize = 10;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("SLOWLOG GET", "[count]", -2, Flags::ADMIN, get)
        .about(NO_KEY, Class::AllElements, || msg!("command-slowlog-get")),
    command("SLOWLOG LEN", "", 2, Flags::ADMIN, len)
        .about(NO_KEY, Class::Constant, || msg!("command-slowlog-len")),
    command("SLOWLOG RESET", "", 2, Flags::ADMIN, reset)
        .about(NO_KEY, Class::AllElements, || msg!("command-slowlog-reset")),
    command("SLOWLOG HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-slowlog-help")),
];

fn get(call: &mut Call) -> Outcome {
    let count = match call.remaining() {
        0 => ENTRIES_UNLESS_ASKED,
        1 => match call.integer() {
            Ok(count @ -1..) => usize::try_from(count).unwrap_or(usize::MAX),
            _ => {
                return Err(CommandError::fixed("ERR count should be greater than or equal to -1"));
            }
        },
        _ => return Err(command::misused_subcommand(call)),
    };
    let entries = call.engine.statistics.slow_log.entries().iter();
    Ok(Reply::Array(entries.take(count).map(describe).collect()))
}

fn describe(entry: &SlowCommand) -> Reply {
    Reply::Array(vec![
        Reply::Integer(entry.id.cast_signed()),
        Reply::Integer(entry.unix_seconds),
        Reply::Integer(entry.microseconds.cast_signed()),
        Reply::bulks(&entry.words),
        Reply::bulk(&entry.address),
        Reply::bulk(&entry.client_name),
    ])
}

fn len(call: &mut Call) -> Outcome {
    Ok(Reply::count(call.engine.statistics.slow_log.entries().len()))
}

fn reset(call: &mut Call) -> Outcome {
    call.engine.statistics.slow_log.keep_newest(0);
    Ok(Reply::OK)
}
