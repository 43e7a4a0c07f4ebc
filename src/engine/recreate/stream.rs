//! The commands that rebuild a stream, with its groups, consumers and pending entries.
//!
//! An entry can be pending after it has left the log, but only an entry that exists can be claimed.
//! So such entries are first added as stand-ins, claimed and trimmed away. The real ones follow.

use std::collections::BTreeSet;

use crate::engine::value::Stream;
use crate::engine::value::stream::{Spelling, StreamId, id_bytes};
use crate::structures::bytes::Bytes;
use crate::structures::radix_tree::Direction::Forward;
use crate::structures::stream_log::Onlooker;
use crate::trace::{Timestamp, Tracer};

pub fn write(key: &[u8], stream: &Stream, now: Timestamp, emit: &mut impl FnMut(&[&[u8]])) {
    let gone = pending_but_gone(stream);
    emit(&[b"DEL", key]);
    // The least ID stands in too, so that even an empty stream gets its key.
    for &id in gone.union(&BTreeSet::from_iter(StreamId::MIN.next())) {
        emit(&[b"XADD", key, &id_bytes(id), b"", b""]);
    }
    for (name, group) in stream.groups() {
        emit(&[b"XGROUP", b"CREATE", key, name, b"0"]);
        for (consumer, _) in group.consumers() {
            emit(&[b"XGROUP", b"CREATECONSUMER", key, name, consumer]);
        }
    }
    write_claims(key, stream, now, |id| gone.contains(&id), emit);
    emit(&[b"XTRIM", key, b"MAXLEN", b"0"]);
    emit(&[b"XSETID", key, b"0"]);
    write_entries(key, stream, emit);
    write_claims(key, stream, now, |id| !gone.contains(&id), emit);
    write_counters(key, stream, emit);
}

fn pending_but_gone(stream: &Stream) -> BTreeSet<StreamId> {
    let quiet = Tracer::off();
    let pending = stream.groups().flat_map(|(_, group)| group.pending_from(StreamId::MIN, Forward));
    let is_gone = |id: &StreamId| stream.log().find(*id, Onlooker::counting(&quiet)).is_none();
    pending.map(|(id, _)| id).filter(is_gone).collect()
}

fn write_entries(key: &[u8], stream: &Stream, emit: &mut impl FnMut(&[&[u8]])) {
    let mut spelling = Spelling::default();
    for entry in stream.log().iter() {
        let (id, fields) = (id_bytes(entry.id), spelling.words(&entry, |word| word));
        let start = [&b"XADD"[..], key, &id].into_iter();
        emit(&start.chain(fields.iter().map(Bytes::as_ref)).collect::<Vec<_>>());
    }
}

/// Times of delivery are given as time idle, as TTLs are given as time left.
fn write_claims(
    key: &[u8],
    stream: &Stream,
    now: Timestamp,
    is_wanted: impl Fn(StreamId) -> bool,
    emit: &mut impl FnMut(&[&[u8]]),
) {
    for (name, group) in stream.groups() {
        for (id, delivery) in
            group.pending_from(StreamId::MIN, Forward).filter(|it| is_wanted(it.0))
        {
            let [idle, count] = [delivery.idle_ms(now), delivery.count].map(Bytes::from);
            let claim: [&[u8]; 6] = [b"XCLAIM", key, name, &delivery.consumer, b"0", &id_bytes(id)];
            emit(&[claim, [b"IDLE", &idle, b"RETRYCOUNT", &count, b"FORCE", b"JUSTID"]].concat());
        }
    }
}

fn write_counters(key: &[u8], stream: &Stream, emit: &mut impl FnMut(&[&[u8]])) {
    let history = stream.log().history();
    let (last, deleted) = (id_bytes(history.last_id), id_bytes(history.greatest_deleted));
    let added = Bytes::from(history.entries_added);
    emit(&[b"XSETID", key, &last, b"ENTRIESADDED", &added, b"MAXDELETEDID", &deleted]);
    // A group cannot have read more than was added, so this comes last.
    for (name, group) in stream.groups() {
        let read = Bytes::from(group.entries_read.unwrap_or(-1));
        emit(&[b"XGROUP", b"SETID", key, name, &id_bytes(group.cursor), b"ENTRIESREAD", &read]);
    }
}
