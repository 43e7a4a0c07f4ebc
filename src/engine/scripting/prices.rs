//! Estimates, in steps, of the work that a command does beyond its words and its reply.

use crate::engine::Reply;
use crate::engine::call::integer;
use crate::engine::command::Command;
use crate::engine::keyspace::Keyspace;

/// Commands that can read a whole value for a short reply, by how their names start. They pay
/// for every value they name: that is their size in bytes.
const READ_WHOLE_VALUES: [&str; 21] = [
    "BITCOUNT",
    "BITOP",
    "BITPOS",
    "COPY",
    "DIGEST",
    "GEORADIUS",
    "GEOSEARCH",
    "HSCAN",
    "LINSERT",
    "LPOS",
    "LREM",
    "PFCOUNT",
    "PFMERGE",
    "SDIFF",
    "SINTER",
    "SSCAN",
    "SUNION",
    "ZDIFF",
    "ZINTER",
    "ZSCAN",
    "ZUNION",
];

/// Putting one element into a new collection.
const STEPS_PER_STORED: u64 = 64;

/// What can be told from a command's words and the values that they name.
pub fn before(command: &Command, words: &[&[u8]], keyspace: &Keyspace, database: usize) -> u64 {
    if command.complexity == "O(1)" {
        return 0;
    }
    let sizes = (words.iter().skip(1)).map(|word| {
        keyspace.peek(database, word).map_or(0, |entry| entry.value.size().payload as u64)
    });
    let magnitude = |word: &[u8]| integer(word).map_or(0, i64::unsigned_abs);
    let keys = keyspace.len() as u64;
    match command.name {
        "KEYS" => 4 * keys,
        "SCAN" => {
            let count = words.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(b"COUNT"));
            4 * keys.min(count.map_or(0, |pair| magnitude(pair[1])))
        }
        "INFO" => 5000 + 4 * keys,
        "FLUSHALL" | "FLUSHDB" => 200,
        "LCS" => sizes.take(2).fold(1, u64::saturating_mul),
        // These walk a list's nodes as far as their index.
        "LINDEX" | "LSET" | "LRANGE" => magnitude(words[2]).min(sizes.take(1).sum()) / 8,
        "SORT" | "SORT_RO" => 3 * sizes.sum::<u64>(),
        name if READ_WHOLE_VALUES.iter().any(|start| name.starts_with(start)) => sizes.sum(),
        _ => 0,
    }
}

/// What only the reply reveals.
pub fn after(command: &Command, reply: &Reply) -> u64 {
    match (command.name, reply) {
        ("ZRANGESTORE", Reply::Integer(stored)) => STEPS_PER_STORED * stored.unsigned_abs(),
        // Each digit comes out of arithmetic on big numbers.
        ("INCRBYFLOAT" | "HINCRBYFLOAT", Reply::Bulk(digits)) => 100 + 16 * digits.len() as u64,
        _ => 0,
    }
}
