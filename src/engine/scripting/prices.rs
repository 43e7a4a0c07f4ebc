//! Estimates, in steps, of the work that a command does beyond its words and its reply.

use crate::engine::Reply;
use crate::engine::call::integer;
use crate::engine::command::{Command, Flags, Price};
use crate::engine::keyspace::Keyspace;
use crate::engine::value::Stream;

/// Putting one element into a new collection.
const STEPS_PER_STORED: u64 = 64;
/// Walking half of a stream's listpack, at Redis's limits.
const STEPS_PER_SEEK: u64 = 50;

/// What can be told from a command's words and the values that they name.
pub fn before(command: &Command, words: &[&[u8]], keyspace: &Keyspace, database: usize) -> u64 {
    let sizes = (words.iter().skip(1))
        .map(|word| keyspace.peek(database, word).map_or(0, |entry| entry.size().payload as u64));
    let magnitude = |word: &[u8]| integer(word).map_or(0, i64::unsigned_abs);
    let keys = keyspace.len() as u64;
    match command.price {
        Price::EveryKey => 4 * keys,
        Price::ScannedKeys => {
            let count = words.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(b"COUNT"));
            4 * keys.min(count.map_or(0, |pair| magnitude(pair[1])))
        }
        Price::Report => 5000 + 4 * keys,
        Price::Flush => 200,
        Price::PairOfValues => sizes.take(2).fold(1, u64::saturating_mul),
        Price::ListIndex => magnitude(words[2]).min(sizes.take(1).sum()) / 8,
        Price::StreamSeeks => STEPS_PER_SEEK * (words.len() as u64 - 2),
        Price::PendingScan => pending_scan(command, words, keyspace, database),
        Price::Sorting => 3 * sizes.sum::<u64>(),
        Price::NamedValues => sizes.sum(),
        Price::Flat | Price::StoredElements | Price::Digits => 0,
    }
}

/// XAUTOCLAIM seeks ten entries for each that it may claim, and XPENDING may pass them all.
fn pending_scan(command: &Command, words: &[&[u8]], keyspace: &Keyspace, database: usize) -> u64 {
    let stream = keyspace.peek(database, words[1]).and_then(|it| it.collection::<Stream>().ok());
    let Some(group) = stream.and_then(|stream| stream.group(words[2])) else { return 0 };
    let pending = group.pending_count() as u64;
    match words {
        _ if command.flags.contains(Flags::WRITE) => {
            let count = words[6..].windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(b"COUNT"));
            let count = count.map_or(100, |pair| integer(pair[1]).map_or(0, i64::unsigned_abs));
            STEPS_PER_SEEK * pending.min(count.saturating_mul(10))
        }
        [_, _, _] => group.consumers().len() as u64,
        [_, _, _, option, ..] if option.eq_ignore_ascii_case(b"IDLE") => 4 * pending,
        _ => 0,
    }
}

/// What only the reply reveals.
pub fn after(command: &Command, reply: &Reply) -> u64 {
    match (command.price, reply) {
        (Price::StoredElements, Reply::Integer(stored)) => STEPS_PER_STORED * stored.unsigned_abs(),
        (Price::Digits, Reply::Bulk(digits)) => 100 + 16 * digits.len() as u64,
        _ => 0,
    }
}
