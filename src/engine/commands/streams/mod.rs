//! Streams: a key that holds a log of entries, each with an ID and some fields.

mod groups;
mod ids;
mod info;
mod pending;
mod ranges;
mod reading;
mod writing;

use crate::engine::command::Command;
use crate::engine::keyspace::BOOKKEEPING;
use crate::engine::value::stream::{Reader, StreamId, id_bytes};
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
