//! What a blocked client waits for.
//!
//! A list or a sorted set exists only while it has something to pop, so its key tells all. A stream
//! keeps its entries when they are read, so each reader waits for an entry after an ID of its own.

use crate::engine::keyspace::Entry;
use crate::engine::value::Stream;
use crate::engine::value::stream::StreamId;
use crate::structures::bytes::Bytes;

#[derive(Clone, Debug, PartialEq)]
pub enum Awaited {
    /// A value of this type, as TYPE names it.
    Kind(&'static str),
    /// In each key, an entry after the ID that goes with it.
    EntriesAfter(Vec<(Bytes, StreamId)>),
    /// An entry that this group has not delivered. The wait also ends, with an error, if the group
    /// or its stream goes.
    EntriesFor(Bytes),
}

impl Awaited {
    /// Whether the command would answer if it ran now, given what `key` holds.
    pub(super) fn is_met_by(&self, key: &[u8], entry: Option<Entry>) -> bool {
        let stream = entry.and_then(|entry| entry.collection::<Stream>().ok());
        match self {
            Self::Kind(kind) => entry.is_some_and(|entry| entry.type_name() == *kind),
            Self::EntriesAfter(starts) => stream.is_some_and(|stream| {
                starts.iter().any(|(own, id)| **own == *key && stream.log().has_entry_after(*id))
            }),
            Self::EntriesFor(group) => stream
                .and_then(|stream| Some(stream.log().has_entry_after(stream.group(group)?.cursor)))
                .unwrap_or(true),
        }
    }

    pub(super) fn ends_with_its_key(&self) -> bool {
        matches!(self, Self::EntriesFor(_))
    }
}
