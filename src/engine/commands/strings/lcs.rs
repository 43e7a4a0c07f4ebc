//! The longest common subsequence of two strings, by dynamic programming.
//!
//! Cell (i, j) of a table holds the answer's length for the first i bytes of one string and the
//! first j of the other. Each cell follows from three neighbours, and walking back from the last
//! recovers the subsequence. Time and memory are both the product of the lengths.

use crate::engine::call::Call;
use crate::engine::command::{Class, Command, Outcome, Price, READ, TWO_KEYS, command};
use crate::engine::value::StringRef;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Work;
use crate::trace::string::StringEvent;
use crate::words::msg;

/// Two strings of 4 KiB: a table of 32 MB or so, filled before other clients notice. The shorter
/// string is then at most 4,096 bytes, so every length fits a `u16`.
const MOST_PAIRS: usize = 1 << 24;

pub const TABLE: &[Command] =
    &[command("LCS", "key1 key2 [LEN] [IDX] [MINMATCHLEN length] [WITHMATCHLEN]", -3, READ, lcs)
        .about(TWO_KEYS, Class::Align, || msg!("command-lcs"))
        .priced(Price::PairOfValues)];

#[derive(Default)]
struct Options {
    len: bool,
    indexes: bool,
    shortest_match: i64,
    with_match_len: bool,
}

fn options(call: &mut Call) -> Result<Options, CommandError> {
    let mut options = Options::default();
    while call.remaining() > 0 {
        if call.option("LEN") {
            options.len = true;
        } else if call.option("IDX") {
            options.indexes = true;
        } else if call.option("WITHMATCHLEN") {
            options.with_match_len = true;
        } else if call.option("MINMATCHLEN") {
            options.shortest_match = call.integer()?;
        } else {
            return Err(CommandError::SYNTAX);
        }
    }
    if options.len && options.indexes {
        return Err(CommandError::fixed(
            "ERR If you want both the length and indexes, please just use IDX.",
        ));
    }
    Ok(options)
}

/// A stretch that both strings have, unbroken.
struct Match {
    starts: [usize; 2],
    len: usize,
}

/// The stretches that make up the subsequence, last first.
fn matches(a: &[u8], b: &[u8]) -> Vec<Match> {
    if a.is_empty() || b.is_empty() {
        return Vec::new();
    }
    let width = b.len() + 1;
    let mut table = vec![0_u16; (a.len() + 1) * width];
    for (i, byte) in a.iter().enumerate() {
        let (above, row) = table[i * width..].split_at_mut(width);
        for (j, other) in b.iter().enumerate() {
            row[j + 1] = if byte == other { above[j] + 1 } else { above[j + 1].max(row[j]) };
        }
    }
    let (mut i, mut j, mut found) = (a.len(), b.len(), Vec::new());
    while i > 0 && j > 0 {
        let len = a[..i].iter().rev().zip(b[..j].iter().rev()).take_while(|(x, y)| x == y).count();
        if len > 0 {
            (i, j) = (i - len, j - len);
            found.push(Match { starts: [i, j], len });
        } else if table[(i - 1) * width + j] > table[i * width + j - 1] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    found
}

fn lcs(call: &mut Call) -> Outcome {
    let keys = call.words(2)?;
    let options = options(call);
    let tracer = call.tracer;
    let strings = (call.read_strings(keys))
        .map_err(|_| CommandError::fixed("ERR The specified keys must contain string values"))?;
    let options = options?;
    let [a, b] = [0, 1].map(|which| strings[which].map(StringRef::bytes).unwrap_or_default());
    if a.len().saturating_mul(b.len()) > MOST_PAIRS {
        return Err(CommandError::new(format!(
            "ERR strings too long for LCS: the product of their lengths may be at most {MOST_PAIRS}"
        )));
    }
    let matches = matches(&a, &b);
    let common = matches.iter().map(|found| found.len).sum();
    tracer.count(Work::Compared, a.len() * b.len());
    tracer.note(|| StringEvent::Aligned { lens: [a.len(), b.len()], common });
    Ok(if options.indexes {
        Reply::Map(vec![
            (Reply::bulk("matches"), describe(&matches, &options)),
            (Reply::bulk("len"), Reply::count(common)),
        ])
    } else if options.len {
        Reply::count(common)
    } else {
        let pieces = matches.iter().rev().map(|found| &a[found.starts[0]..][..found.len]);
        Reply::Bulk(Bytes::new(&pieces.collect::<Vec<_>>().concat()))
    })
}

fn describe(matches: &[Match], options: &Options) -> Reply {
    let long_enough = matches.iter().filter(|found| found.len as i64 >= options.shortest_match);
    let described = long_enough.map(|&Match { starts, len }| {
        let ends = |start| Reply::Array(vec![Reply::count(start), Reply::count(start + len - 1)]);
        let len = options.with_match_len.then(|| Reply::count(len));
        Reply::Array(starts.map(ends).into_iter().chain(len).collect())
    });
    Reply::Array(described.collect())
}
