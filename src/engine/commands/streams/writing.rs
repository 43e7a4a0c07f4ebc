//! Adding entries, and removing them.

use super::ids::{self, Wanted};
use super::{id_reply, limit};
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, Price, Unit, WRITE, command};
use crate::engine::value::stream::StreamId;
use crate::engine::value::{Edit, Stream};
use crate::engine::{CommandError, Reply};
use crate::structures::listpack::Listpack;
use crate::structures::stream_log::{History, Keep, Trim, text_bytes};
use crate::trace::Timestamp;
use crate::words::msg;

const ADD: &str = "key [NOMKSTREAM] [MAXLEN [=|~] length|MINID [=|~] oldest] [LIMIT count] *|id \
                   field value [field value ...]";
const SET_ID: &str = "key last-id [ENTRIESADDED count] [MAXDELETEDID id]";

pub const COMMANDS: &[Command] = &[
    command("XADD", ADD, -5, GROW, add)
        .about(ONE_KEY, Class::StreamAppend, || msg!("command-xadd")),
    command("XTRIM", "key MAXLEN|MINID [=|~] threshold [LIMIT count]", -4, WRITE, trim).about(
        ONE_KEY,
        Class::StreamTrim,
        || msg!("command-xtrim"),
    ),
    command("XDEL", "key id [id ...]", -3, WRITE, delete)
        .about(ONE_KEY, Class::StreamFind, || msg!("command-xdel"))
        .per(Unit::Entry)
        .priced(Price::StreamSeeks),
    command("XSETID", SET_ID, -3, GROW, set_id)
        .about(ONE_KEY, Class::Constant, || msg!("command-xsetid")),
];

/// Unless LIMIT says otherwise, an approximate trim drops no more full listpacks than this.
const MOST_PACKS_TRIMMED: usize = 100;
/// That bound in entries, where listpacks have no limit of entries; and the most it can be.
const USUAL_MOST_TRIMMED: usize = 10_000;
const GREATEST_MOST_TRIMMED: usize = 1_000_000;

const TOO_SMALL: CommandError = CommandError::fixed(
    "ERR The ID specified in XADD is equal or smaller than the target stream top item",
);
const EXHAUSTED: CommandError = CommandError::fixed(
    "ERR The stream has exhausted the last possible ID, unable to add more items",
);

fn refuse<T>(text: &'static str) -> Result<T, CommandError> {
    Err(CommandError::fixed(text))
}

#[derive(Default)]
struct TrimOptions {
    keep: Option<Keep>,
    is_approximate: bool,
    limit: Option<i64>,
}

impl TrimOptions {
    /// Reads one option. False if the next word starts none.
    fn read(&mut self, call: &mut Call) -> Result<bool, CommandError> {
        if call.remaining() < 2 {
            return Ok(false);
        }
        if call.option("LIMIT") {
            match call.integer()? {
                ..0 => return refuse("ERR The LIMIT argument must be >= 0."),
                limit => self.limit = Some(limit),
            }
            return Ok(true);
        }
        let Some(is_length) = call.one_of(&[("MAXLEN", true), ("MINID", false)]) else {
            return Ok(false);
        };
        if self.keep.is_some() {
            return refuse(
                "ERR syntax error, MAXLEN and MINID options at the same time are not compatible",
            );
        }
        self.is_approximate =
            call.remaining() > 1 && call.one_of(&[("~", true), ("=", false)]) == Some(true);
        self.keep = Some(match is_length.then(|| call.integer()).transpose()? {
            Some(..0) => return refuse("ERR The MAXLEN argument must be >= 0."),
            Some(length) => Keep::Newest(usize::try_from(length).unwrap_or(usize::MAX)),
            None => Keep::From(ids::exact(call.word()?)?),
        });
        Ok(true)
    }

    fn finish(self, call: &Call) -> Result<Option<Trim>, CommandError> {
        let Self { keep, is_approximate, .. } = self;
        let most_removed = match (self.limit, call.settings().stream_node_max_entries) {
            (Some(1..), _) if keep.is_none() => {
                return refuse(
                    "ERR syntax error, LIMIT cannot be used without specifying a trimming strategy",
                );
            }
            _ if keep.is_none() && call.command.name == "XTRIM" => {
                return refuse("ERR syntax error, XTRIM must be called with a trimming strategy");
            }
            (Some(_), _) if !is_approximate => {
                return refuse(
                    "ERR syntax error, LIMIT cannot be used without the special ~ option",
                );
            }
            (Some(count), _) => limit(count),
            (None, _) if !is_approximate => usize::MAX,
            (None, 0) => USUAL_MOST_TRIMMED,
            (None, entries) => {
                entries.saturating_mul(MOST_PACKS_TRIMMED).min(GREATEST_MOST_TRIMMED)
            }
        };
        Ok(keep.map(|keep| Trim { keep, is_approximate, most_removed }))
    }
}

fn trimming(stream: &mut Stream, trim: Option<Trim>, edit: &mut Edit) -> usize {
    let removed = trim.map_or(0, |trim| stream.trim(trim, edit.tracer));
    if removed > 0 {
        edit.changed_many("xtrim", removed);
    }
    removed
}

fn add(call: &mut Call) -> Outcome {
    let (key, mut options, mut may_create) = (call.key()?, TrimOptions::default(), true);
    let wanted = loop {
        if call.option("*") {
            break Some(Wanted::Next);
        } else if call.option("NOMKSTREAM") {
            may_create = false;
        } else if !options.read(call)? {
            break call.optional_word().map(ids::wanted).transpose()?;
        }
    };
    let (trim, fields, now) = (options.finish(call)?, call.pairs()?, call.now());
    let wanted = match wanted.filter(|_| !fields.is_empty()) {
        None => return Err(CommandError::wrong_arity("XADD")),
        Some(Wanted::Exactly(StreamId::MIN)) => {
            return refuse("ERR The ID specified in XADD must be greater than 0-0");
        }
        Some(wanted) => wanted,
    };
    call.write(key, |stream: &mut Stream, edit| {
        if !edit.existed && !may_create {
            return Ok(Reply::Nil);
        }
        let id = choose_id(stream, wanted, now, edit)?;
        if text_bytes(fields) > Listpack::MOST_BYTES {
            return refuse("ERR Elements are too large to be stored");
        }
        stream.append(id, fields, edit);
        edit.changed("xadd");
        trimming(stream, trim, edit);
        Ok(id_reply(id))
    })
}

fn choose_id(
    stream: &Stream,
    wanted: Wanted,
    now: Timestamp,
    edit: &Edit,
) -> Result<StreamId, CommandError> {
    let least = stream.last_id().next().ok_or(EXHAUSTED)?;
    match wanted {
        Wanted::Next => stream.next_id(now, edit.tracer).ok_or(EXHAUSTED),
        Wanted::NextIn(ms) if ms >= least.ms => Ok(StreamId { ms, seq: 0 }.max(least)),
        Wanted::Exactly(id) if id >= least => Ok(id),
        _ => Err(TOO_SMALL),
    }
}

fn trim(call: &mut Call) -> Outcome {
    let (key, mut options) = (call.key()?, TrimOptions::default());
    while options.read(call)? {}
    call.end()?;
    let trim = options.finish(call)?;
    let removed = call.modify(key, |stream: &mut Stream, edit| Ok(trimming(stream, trim, edit)))?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

fn delete(call: &mut Call) -> Outcome {
    let (key, words) = (call.key()?, call.rest());
    let deleted = call.modify(key, |stream: &mut Stream, edit| {
        let ids = ids::all_exact(words)?;
        let deleted = ids.into_iter().filter(|&id| stream.delete(id, edit.tracer)).count();
        if deleted > 0 {
            edit.changed_many("xdel", deleted);
        }
        Ok(deleted)
    })?;
    Ok(Reply::count(deleted.unwrap_or(0)))
}

fn set_id(call: &mut Call) -> Outcome {
    let (key, last_id) = (call.key()?, ids::exact(call.word()?)?);
    let (mut added, mut deleted) = (None, StreamId::MIN);
    while call.remaining() > 1 {
        if call.option("ENTRIESADDED") {
            match call.integer()? {
                ..0 => return refuse("ERR entries_added must be positive"),
                count => added = Some(count),
            }
        } else if call.option("MAXDELETEDID") {
            deleted = ids::exact(call.word()?)?;
            if last_id < deleted {
                return refuse(
                    "ERR The ID specified in XSETID is smaller than the provided max_deleted_entry_id",
                );
            }
        } else {
            break;
        }
    }
    call.end()?;
    let done = call.modify(key, |stream: &mut Stream, edit| {
        let old = stream.log().history();
        check_history(stream, last_id, added)?;
        let entries_added = added.unwrap_or(old.entries_added);
        let greatest_deleted =
            if deleted == StreamId::MIN { old.greatest_deleted } else { deleted };
        stream.rewrite_history(History { last_id, entries_added, greatest_deleted }, edit.tracer);
        edit.changed("xsetid");
        Ok(Reply::OK)
    })?;
    done.ok_or(CommandError::NO_SUCH_KEY)
}

/// A new history must not contradict what the stream holds.
fn check_history(
    stream: &Stream,
    last_id: StreamId,
    added: Option<i64>,
) -> Result<(), CommandError> {
    if last_id < stream.log().history().greatest_deleted {
        refuse("ERR The ID specified in XSETID is smaller than current max_deleted_entry_id")
    } else if stream.log().has_entry_after(last_id) {
        refuse("ERR The ID specified in XSETID is smaller than the target stream top item")
    } else if added.is_some_and(|added| added < stream.len() as i64) {
        refuse("ERR The entries_added specified in XSETID is smaller than the target stream length")
    } else {
        Ok(())
    }
}
