//! The lines that `:save` writes for network clients.
//!
//! ```text
//! :capture port 6380 password
//! :connect 2.5 7 127.0.0.1:50000
//! :send 2.501 7 GET a
//! :disconnect 9 7
//! ```
//!
//! After its name, a line has the seconds since `:start`, and the client's id. A capture that has
//! lost its beginning opens with `:state` lines, whose words only the engine understands.

use std::fmt::Write;

use super::{Deed, Event, Replay, milliseconds};
use crate::script::{Line, words};
use crate::structures::bytes::Bytes;
use crate::words::{Message, msg, text};

const NAMES: [&str; 5] = [":send", ":state", ":connect", ":disconnect", ":capture"];

/// `None` if the line is not one of these. Its words are read as redis-cli reads them.
pub(super) fn parse(line: &[u8]) -> Option<Result<Line, Message>> {
    let first = line.split(u8::is_ascii_whitespace).next()?;
    let name = *NAMES.iter().find(|name| name.as_bytes().eq_ignore_ascii_case(first))?;
    let damaged = || msg!("capture-line-damaged", name = name);
    let words = words::split(&line[first.len()..]).map_err(Message::from);
    Some(words.and_then(|words| meaning_of(name, &words).ok_or_else(damaged)))
}

fn meaning_of(name: &str, words: &[Bytes]) -> Option<Line> {
    let event = |deed, at_ms, words: &[Bytes]| {
        Some(Event::new(deed, at_ms, words.iter().map(Bytes::as_ref)).into())
    };
    match (name, words) {
        (":capture", [keyword, port, rest @ ..]) if keyword.eq_ignore_ascii_case(b"port") => {
            let has_password = match rest {
                [] => false,
                [word] if word.eq_ignore_ascii_case(b"password") => true,
                _ => return None,
            };
            Some(Replay::Server { port: number(port)?, has_password }.into())
        }
        (":state", [_, ..]) => event(Deed::State, 0, words),
        (_, [time, client, rest @ ..]) => {
            let client = number(client)?;
            let deed = match (name, rest) {
                (":connect", [_]) => Deed::Connect { client },
                (":send", [_, ..]) => Deed::Send { client },
                (":disconnect", []) => Deed::Disconnect { client },
                _ => return None,
            };
            event(deed, milliseconds(time)?, rest)
        }
        _ => None,
    }
}

fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

pub fn spell_server(port: u16, has_password: bool) -> String {
    format!(":capture port {port}{}", if has_password { " password" } else { "" })
}

/// The line for an event, without its line end.
pub fn spell(deed: Deed, at_ms: i64, words: &[impl AsRef<[u8]>]) -> String {
    let timed = |name, client| format!("{name} {}.{:03} {client}", at_ms / 1000, at_ms % 1000);
    let mut line = match deed {
        Deed::Connect { client } => timed(":connect", client),
        Deed::Send { client } => timed(":send", client),
        Deed::Disconnect { client } => timed(":disconnect", client),
        Deed::State => ":state".to_owned(),
        // Once replayed, these are a client's commands like any other.
        Deed::Logged { .. } | Deed::CutOff => return String::new(),
    };
    words.iter().for_each(|word| _ = write!(line, " {}", text::word(word.as_ref())));
    line
}
