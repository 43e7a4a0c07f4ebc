//! Entry IDs, as commands spell them.

use crate::engine::CommandError;
use crate::engine::value::stream::StreamId;

pub const INVALID: CommandError =
    CommandError::fixed("ERR Invalid stream ID specified as stream command argument");
/// Redis reads no longer word as an ID.
const LONGEST: usize = 127;

type Parsed<T> = Result<T, CommandError>;

/// The ID that XADD is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// `*`
    Next,
    /// `ms-*`
    NextIn(u64),
    Exactly(StreamId),
}

/// Like C's `strtoull`, it takes leading blanks, zeros and a plus sign.
fn half(digits: &[u8]) -> Parsed<u64> {
    let text = std::str::from_utf8(digits.trim_ascii_start()).ok();
    let text = text.map(|text| if text == "-0" { "0" } else { text });
    text.and_then(|text| text.parse().ok()).ok_or(INVALID)
}

fn with_default_seq(word: &[u8], seq: u64) -> Parsed<StreamId> {
    match word.iter().position(|&byte| byte == b'-') {
        _ if word.len() > LONGEST => Err(INVALID),
        Some(dash) => Ok(StreamId { ms: half(&word[..dash])?, seq: half(&word[dash + 1..])? }),
        None => Ok(StreamId { ms: half(word)?, seq }),
    }
}

/// `5-1`, or `5` for `5-0`.
pub fn exact(word: &[u8]) -> Parsed<StreamId> {
    with_default_seq(word, 0)
}

pub fn all_exact(words: &[&[u8]]) -> Parsed<Vec<StreamId>> {
    words.iter().map(|word| exact(word)).collect()
}

pub fn wanted(word: &[u8]) -> Parsed<Wanted> {
    match word {
        b"*" => Ok(Wanted::Next),
        [ms @ .., b'-', b'*'] if !ms.contains(&b'-') => Ok(Wanted::NextIn(exact(ms)?.ms)),
        _ => exact(word).map(Wanted::Exactly),
    }
}

/// An ID, or `-` or `+` for the least or greatest of all.
pub fn bound(word: &[u8], default_seq: u64) -> Parsed<StreamId> {
    match word {
        b"-" => Ok(StreamId::MIN),
        b"+" => Ok(StreamId::MAX),
        _ => with_default_seq(word, default_seq),
    }
}

/// The start of a range. `(` leaves the ID itself out.
pub fn start(word: &[u8]) -> Parsed<StreamId> {
    let Some(excluded) = word.strip_prefix(b"(") else { return bound(word, 0) };
    exact(excluded)?.next().ok_or(CommandError::fixed("ERR invalid start ID for the interval"))
}

/// The end of a range. A bare time takes in all of its entries.
pub fn end(word: &[u8]) -> Parsed<StreamId> {
    let Some(excluded) = word.strip_prefix(b"(") else { return bound(word, u64::MAX) };
    let previous = with_default_seq(excluded, u64::MAX)?.previous();
    previous.ok_or(CommandError::fixed("ERR invalid end ID for the interval"))
}
