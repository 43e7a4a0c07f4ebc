//! XGROUP: making and removing groups and consumers.

use super::{ids, no_group};
use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, GROW, NO_KEY, NONE, Outcome, SUBCOMMAND_KEY, WRITE, command, list_subcommands,
    misused_subcommand,
};
use crate::engine::keyspace::MADE_EMPTY;
use crate::engine::value::stream::Reader;
use crate::engine::value::{Edit, Stream};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

const CONSUMER: &str = "key group consumer";

pub const COMMANDS: &[Command] = &[
    command("XGROUP CREATE", "key group id|$ [MKSTREAM] [ENTRIESREAD count]", -5, GROW, create)
        .about(SUBCOMMAND_KEY, Class::Constant, || msg!("command-xgroup-create")),
    command("XGROUP SETID", "key group id|$ [ENTRIESREAD count]", -5, WRITE, set_id).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-xgroup-setid"),
    ),
    command("XGROUP DESTROY", "key group", 4, WRITE, destroy).about(
        SUBCOMMAND_KEY,
        Class::AllPending,
        || msg!("command-xgroup-destroy"),
    ),
    command("XGROUP CREATECONSUMER", CONSUMER, 5, GROW, create_consumer).about(
        SUBCOMMAND_KEY,
        Class::Constant,
        || msg!("command-xgroup-createconsumer"),
    ),
    command("XGROUP DELCONSUMER", CONSUMER, 5, WRITE, delete_consumer).about(
        SUBCOMMAND_KEY,
        Class::AllPending,
        || msg!("command-xgroup-delconsumer"),
    ),
    command("XGROUP HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-xgroup-help")),
];

const NO_STREAM: CommandError = CommandError::fixed(
    "ERR The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use \
     the MKSTREAM option to create an empty stream automatically.",
);

#[derive(Default)]
struct Options {
    makes_stream: bool,
    entries_read: Option<i64>,
    /// The error, if an option came more often than its subcommand has room for.
    excess: Option<CommandError>,
}

fn options(call: &mut Call, takes_mkstream: bool) -> Result<Options, CommandError> {
    let has_excess = call.remaining() > 2 + usize::from(takes_mkstream);
    let mut options =
        Options { excess: has_excess.then(|| misused_subcommand(call)), ..Options::default() };
    while call.remaining() > 0 {
        if takes_mkstream && call.option("MKSTREAM") {
            options.makes_stream = true;
        } else if call.remaining() > 1 && call.option("ENTRIESREAD") {
            options.entries_read = match call.integer()? {
                -1 => None,
                ..0 => {
                    return Err(CommandError::fixed(
                        "ERR value for ENTRIESREAD must be positive or -1",
                    ));
                }
                count => Some(count),
            };
        } else {
            return Err(misused_subcommand(call));
        }
    }
    Ok(options)
}

/// Edits a stream that must exist, and must have this group.
fn with_group(
    call: &mut Call,
    (key, group): (&[u8], &[u8]),
    work: impl FnOnce(&mut Stream, &mut Edit) -> Outcome,
) -> Outcome {
    let reply = call.modify(key, |stream: &mut Stream, edit| {
        stream.group(group).ok_or_else(|| no_group(key, group))?;
        work(stream, edit)
    })?;
    reply.ok_or(NO_STREAM)
}

fn create(call: &mut Call) -> Outcome {
    let (key, group, word) = (call.key()?, call.word()?, call.word()?);
    let Options { makes_stream, entries_read, excess } = options(call, true)?;
    call.write(key, |stream: &mut Stream, edit| {
        if !edit.existed && !makes_stream {
            return Err(NO_STREAM);
        }
        excess.map_or(Ok(()), Err)?;
        let cursor = if word == b"$" { stream.last_id() } else { ids::exact(word)? };
        if !stream.create_group(group, cursor, entries_read, edit.tracer) {
            return Err(CommandError::fixed("BUSYGROUP Consumer Group name already exists"));
        }
        if !edit.existed {
            edit.changed_many(MADE_EMPTY, 0);
        }
        edit.changed("xgroup-create");
        Ok(Reply::OK)
    })
}

fn set_id(call: &mut Call) -> Outcome {
    let (key, group, word) = (call.key()?, call.word()?, call.word()?);
    let Options { entries_read, excess, .. } = options(call, false)?;
    with_group(call, (key, group), |stream, edit| {
        excess.map_or(Ok(()), Err)?;
        let cursor = if word == b"$" { stream.last_id() } else { ids::bound(word, 0)? };
        stream.set_cursor(group, cursor, entries_read, edit.tracer);
        edit.changed("xgroup-setid");
        Ok(Reply::OK)
    })
}

fn destroy(call: &mut Call) -> Outcome {
    let (key, group) = (call.key()?, call.word()?);
    let reply = call.modify(key, |stream: &mut Stream, edit| {
        let existed = stream.destroy_group(group, edit.tracer);
        if existed {
            edit.changed("xgroup-destroy");
        }
        Ok(Reply::flag(existed))
    })?;
    reply.ok_or(NO_STREAM)
}

fn create_consumer(call: &mut Call) -> Outcome {
    let (key, group, consumer, now) = (call.key()?, call.word()?, call.word()?, call.now());
    with_group(call, (key, group), |stream, edit| {
        let is_new = stream.group(group).is_some_and(|group| group.consumer(consumer).is_none());
        if is_new {
            super::greet(stream, Reader { group, consumer, now }, edit);
        }
        Ok(Reply::flag(is_new))
    })
}

fn delete_consumer(call: &mut Call) -> Outcome {
    let (key, group, consumer) = (call.key()?, call.word()?, call.word()?);
    with_group(call, (key, group), |stream, edit| {
        let pending = stream.remove_consumer(group, consumer, edit.tracer);
        if pending.is_some() {
            edit.changed("xgroup-delconsumer");
        }
        Ok(Reply::count(pending.unwrap_or(0)))
    })
}
