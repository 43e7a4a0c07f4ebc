//! The commands that would give a real Redis the same keys.

mod stream;

use super::keyspace::{DATABASES, Keyspace};
use super::number::format_double;
use super::value::Value;
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;

/// A command ends at this many elements or bytes, so that none stalls the server that reads it.
const BATCH_ELEMENTS: usize = 128;
const BATCH_BYTES: usize = 1 << 20;

/// Emits the commands for every live key. A key of the same name is replaced, and other keys are
/// left alone. TTLs are given as time left, since this engine's clock may be a simulated one.
pub fn commands(keyspace: &Keyspace, mut emit: impl FnMut(&[&[u8]])) {
    for database in 0..DATABASES {
        let mut entries = keyspace.live_entries(database).peekable();
        if entries.peek().is_some() {
            emit(&[b"SELECT", database.to_string().as_bytes()]);
        }
        for (key, entry) in entries {
            write_value(key, &entry.value(), keyspace.now(), &mut emit);
            if let Some(deadline) = entry.deadline() {
                emit(&[
                    b"PEXPIRE",
                    key,
                    &Bytes::from(time_left(deadline.ms_since(keyspace.now()))),
                ]);
            }
        }
    }
}

/// Zero would delete a key in its last millisecond, and Redis refuses a TTL that overflows its
/// own clock, which may be later than ours.
fn time_left(ms: i64) -> i64 {
    ms.clamp(1, i64::MAX / 2)
}

fn write_value(key: &[u8], value: &Value, now: Timestamp, emit: &mut impl FnMut(&[&[u8]])) {
    match value {
        Value::String(string) => emit(&[b"SET", key, &string.to_bytes()]),
        Value::List(list) => {
            write_batches("RPUSH", key, list.iter().map(|element| [element]), emit)
        }
        Value::Set(set) => write_batches("SADD", key, set.iter().map(|member| [member]), emit),
        Value::Hash(hash) => write_batches("HSET", key, hash.iter().map(<[Bytes; 2]>::from), emit),
        Value::SortedSet(set) => {
            let pairs =
                set.iter().map(|(member, score)| [format_double(score).as_str().into(), member]);
            write_batches("ZADD", key, pairs, emit);
        }
        Value::Stream(log) => stream::write(key, log, now, emit),
    }
}

fn write_batches<const WORDS: usize>(
    command: &str,
    key: &[u8],
    elements: impl Iterator<Item = [Bytes; WORDS]>,
    emit: &mut impl FnMut(&[&[u8]]),
) {
    emit(&[b"DEL", key]);
    let mut elements = elements.peekable();
    while elements.peek().is_some() {
        let (mut words, mut bytes): (Vec<Bytes>, _) = (Vec::new(), 0);
        for element in elements.by_ref().take(BATCH_ELEMENTS) {
            bytes += element.iter().map(|word| word.len()).sum::<usize>();
            words.extend(element);
            if bytes >= BATCH_BYTES {
                break;
            }
        }
        let start = [command.as_bytes(), key].into_iter();
        emit(&start.chain(words.iter().map(Bytes::as_ref)).collect::<Vec<_>>());
    }
}
