//! Streams: a key that holds a log of entries, each with an ID and some fields.

mod groups;
mod ids;
mod info;
mod pending;
mod ranges;
mod reading;
mod writing;

use crate::engine::call::Call;
use crate::engine::command::Command;
use crate::engine::keyspace::BOOKKEEPING;
use crate::engine::value::stream::{Group, Reader, StreamId, id_bytes};
use crate::engine::value::{Edit, Stream};
use crate::engine::{CommandError, Reply};

pub const TABLES: &[&[Command]] = &[
    writing::COMMANDS,
    ranges::COMMANDS,
    reading::COMMANDS,
    groups::COMMANDS,
    pending::COMMANDS,
    info::COMMANDS,
];

fn id_reply(id: StreamId) -> Reply {
    Reply::Bulk(id_bytes(id))
}

/// A count in which zero or less means no limit.
fn limit(count: i64) -> usize {
    usize::try_from(count).ok().filter(|&count| count > 0).unwrap_or(usize::MAX)
}

fn no_key_or_group(key: &[u8], group: &[u8], context: &str) -> CommandError {
    let [key, group] = [key, group].map(String::from_utf8_lossy);
    CommandError::new(format!("NOGROUP No such key '{key}' or consumer group '{group}'{context}"))
}

fn no_group(key: &[u8], group: &[u8]) -> CommandError {
    let [key, group] = [key, group].map(String::from_utf8_lossy);
    CommandError::new(format!("NOGROUP No such consumer group '{group}' for key name '{key}'"))
}

/// Redis lets a read or a claim go over `maxmemory`. Under `after-write` nothing may, so one is
/// refused unless its consumer and the most `entries` that it could take would fit.
fn ensure_room(
    call: &mut Call,
    keys: &[&[u8]],
    reader: Reader,
    entries: impl Fn(&Stream, &Group) -> usize,
) -> Result<(), CommandError> {
    let keyspace = call.engine.keyspace();
    let size_after = |key| {
        let entry =
            keyspace.peek(call.database, key).filter(|&entry| !keyspace.is_expired(entry))?;
        let stream = entry.collection::<Stream>().ok()?;
        let group = stream.group(reader.group)?;
        Some((key, group.size_after_handing(entry.size(), reader.consumer, entries(stream, group))))
    };
    let checked = keys.iter().copied().filter(|_| keyspace.checks_writes());
    let writes: Vec<_> = checked.filter_map(size_after).collect();
    call.ensure_room(writes)
}

/// Begins a consumer's read or claim. A consumer exists from the first time that it asks.
fn greet(stream: &mut Stream, reader: Reader, edit: &mut Edit) {
    if stream.greet(reader, edit.tracer) {
        edit.changed("xgroup-createconsumer");
    }
}

/// Records that a group's cursor or pending entries changed, for this many entries.
fn note_bookkeeping(entries: usize, edit: &mut Edit) {
    if entries > 0 {
        edit.changed_many(BOOKKEEPING, entries);
    }
}
