//! The lines that Redis's MONITOR prints.
//!
//! ```text
//! 1767225600.000001 [0 127.0.0.1:50000] "SET" "a" "1"
//! ```
//!
//! The brackets hold the database, and the sender: an address, a Unix socket, or `lua`.

use super::{Deed, Event, milliseconds};
use crate::engine::command;
use crate::engine::keyspace::DATABASES;
use crate::script::words;
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg, ungrouped};

/// The sender of the calls that a script makes.
pub const SCRIPT: &[u8] = b"lua";

/// A log has the calls that a script made, so the script itself must not run as well.
const SCRIPT_COMMANDS: [&str; 7] =
    ["EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO", "FCALL", "FCALL_RO", "FUNCTION"];

/// What redis-cli and the terminal print around a log.
const AROUND_A_LOG: [&[u8]; 4] = [
    b"Warning: Using a password with '-a'",
    b"Error: Server closed the connection",
    b"Error: Connection reset by peer",
    b"^C",
];

pub fn is_one_of(word: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

pub fn is_script_command(name: &[u8]) -> bool {
    is_one_of(name, &SCRIPT_COMMANDS)
}

pub(super) fn is_from_redis_cli(line: &[u8]) -> bool {
    AROUND_A_LOG.iter().any(|start| line.starts_with(start))
}

/// `None` if the line is not from a log, and no event if there is nothing in it to replay.
pub(super) fn parse(line: &[u8], follows_log: bool) -> Option<Result<Option<Event>, Message>> {
    // `redis-cli --csv` quotes each line, and a line straight off the wire has a `+` in front.
    if let [b'"', b'0'..=b'9', ..] = line {
        let inner = words::scan(line).next()?.bytes;
        return parse(&inner, false);
    }
    let line = line.strip_prefix(b"+").unwrap_or(line);
    let length = line.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let (time, rest) = line.split_at(length);
    let cut_off = || Some(Ok(Some(Event::new(Deed::CutOff, 0, []))));
    let at_ms = milliseconds(time)?;
    let rest = match rest.trim_ascii_start() {
        [] if follows_log => return cut_off(),
        [b'[', rest @ ..] if time.contains(&b'.') => rest,
        _ => return None,
    };
    // An IPv6 address has brackets of its own.
    let Some(end) = memchr::memmem::find(rest, b"] \"") else { return cut_off() };
    let (database, sender) = rest[..end].split_at(memchr::memchr(b' ', &rest[..end])?);
    let database: usize = std::str::from_utf8(database).ok()?.parse().ok()?;
    if database >= DATABASES {
        let (database, last) = (ungrouped(database), DATABASES - 1);
        return Some(Err(msg!("monitor-no-such-database", database = database, last = last)));
    }
    let command = match words::split(&rest[end + 1..]) {
        Ok(words) => without_credentials(words),
        Err(words::WordError::TooMany) => return Some(Err(words::WordError::TooMany.into())),
        Err(_) => return cut_off(),
    };
    let words = std::iter::once(&sender[1..]).chain(command.iter().map(Bytes::as_ref));
    Some(Ok((!command.is_empty()).then(|| Event::new(Deed::Logged { database }, at_ms, words))))
}

/// Whether it has a log's sender and command behind something else, such as a container's name.
pub(super) fn has_other_beginning(line: &[u8]) -> bool {
    let Some(end) = memchr::memmem::find(line, b"] \"") else { return false };
    let mut before = line[..end].rsplit(|&byte| byte == b' ');
    let is_database = |word: &[u8]| matches!(word, [b'[', number @ ..] if (1..=2).contains(&number.len()) && number.iter().all(u8::is_ascii_digit));
    let is_typed = |word: &[u8]| word.starts_with(b"#") || command::find(&[word]).is_some();
    before.nth(1).is_some_and(is_database) && !before.any(is_typed)
}

/// The replay has no password to give, and an old Redis logs the real one.
fn without_credentials(mut words: Vec<Bytes>) -> Vec<Bytes> {
    let is = |word: &Bytes, name| is_one_of(word, &[name]);
    match words.first() {
        Some(name) if is(name, "AUTH") => words.clear(),
        Some(name) if is(name, "HELLO") => {
            if let Some(at) = words.iter().position(|word| is(word, "AUTH")) {
                words.drain(at..words.len().min(at + 3));
            }
        }
        _ => {}
    }
    words
}

/// Moves the Unix time in a command such as EXPIREAT, for a log that is replayed at a later date.
pub fn shift_deadline(words: &[&[u8]], seconds: i64) -> Option<(usize, Bytes)> {
    let (name, first_option) = (*words.first()?, 2 + usize::from(is_one_of(words[0], &["SET"])));
    let (unit, place) = if is_one_of(name, &["EXPIREAT", "PEXPIREAT"]) {
        (name, 2)
    } else if is_one_of(name, &["SET", "GETEX"]) {
        let at = (first_option..words.len()).find(|&at| is_one_of(words[at], &["EXAT", "PXAT"]))?;
        (words[at], at + 1)
    } else {
        return None;
    };
    let per_second = if unit[0].eq_ignore_ascii_case(&b'P') { 1000 } else { 1 };
    let time: i64 = std::str::from_utf8(words.get(place)?).ok()?.parse().ok()?;
    // A time that Redis refused or took as long past must stay so.
    let shifted = time.checked_add(seconds.checked_mul(per_second)?).filter(|_| time > 0)?;
    Some((place, shifted.max(1).into()))
}
