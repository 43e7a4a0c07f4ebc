//! The lock client's directives: reading them, and spelling them back for `:save`.

use std::fmt;

use super::amounts::{duration, spell_duration};
use super::parse_directive::Parsed;
use super::words;
use crate::structures::bytes::Bytes;
use crate::words::msg;

/// An odd number, so that there are no ties; five is what the algorithm's description uses.
pub const REDLOCK_ENGINES: usize = 5;
/// As many as a panel can tell apart.
const MAX_NAMES: usize = 8;
/// A name is copied into keys, channels and the log.
const MAX_NAME_BYTES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LockOrder {
    Lock(LockRequest),
    Unlock(Vec<Bytes>),
    Crash,
    /// Redlock's engines, numbered from 1.
    Switch(Switch, Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LockRequest {
    /// Several make a multi-lock.
    pub names: Vec<Bytes>,
    pub kind: LockKind,
    /// Without one, the watchdog keeps the lock.
    pub lease_ms: Option<i64>,
    /// Without one, the client waits for as long as it takes.
    pub wait_ms: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockKind {
    Unfair,
    Fair,
    Redlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Stop,
    /// With the keys it had.
    Start,
    /// Empty, as a server without persistence comes back.
    Restart,
}

impl Switch {
    const NAMED: [(&str, Self); 3] =
        [("stop", Self::Stop), ("start", Self::Start), ("restart", Self::Restart)];
}

pub(super) fn parse(directive: &str, rest: &str) -> Parsed<LockOrder> {
    let words = words::split(rest.as_bytes()).map_err(|error| Some(error.into()))?;
    match (directive, &words[..]) {
        ("lock", [first, rest @ ..]) => request(first, rest).map(LockOrder::Lock),
        ("unlock", [_, ..]) => checked_names(words).map(LockOrder::Unlock),
        ("crash", []) => Ok(LockOrder::Crash),
        ("redlock", [switch, numbers @ ..]) if !numbers.is_empty() => {
            let named =
                Switch::NAMED.iter().find(|(name, _)| switch.eq_ignore_ascii_case(name.as_bytes()));
            Ok(LockOrder::Switch(named.ok_or(None)?.1, engine_numbers(numbers)?))
        }
        _ => Err(None),
    }
}

/// The first word is always a name, so that a lock can be called `fair` or `lease`.
fn request(first: &Bytes, rest: &[Bytes]) -> Parsed<LockRequest> {
    let (mut names, mut kind, mut lease_ms, mut wait_ms) = (vec![first.clone()], None, None, None);
    let mut words = rest.iter();
    while let Some(word) = words.next() {
        let mut amount =
            || Parsed::Ok(duration(&String::from_utf8_lossy(words.next().ok_or(None)?))?);
        let is_repeated = match &word.to_ascii_lowercase()[..] {
            b"lease" => lease_ms.replace(amount()?).is_some(),
            b"wait" => wait_ms.replace(amount()?).is_some(),
            b"fair" => kind.replace(LockKind::Fair).is_some(),
            b"redlock" => kind.replace(LockKind::Redlock).is_some(),
            b"multi" => kind.replace(LockKind::Unfair).is_some(),
            _ => {
                names.push(word.clone());
                false
            }
        };
        if is_repeated {
            return Err(None);
        }
    }
    match (kind, lease_ms) {
        (_, Some(0)) => Err(Some(msg!("lock-order-lease-too-short"))),
        (None | Some(LockKind::Fair | LockKind::Redlock), _) if names.len() > 1 => {
            Err(Some(msg!("lock-order-several-names")))
        }
        _ => Ok(LockRequest {
            names: checked_names(names)?,
            kind: kind.unwrap_or(LockKind::Unfair),
            lease_ms,
            wait_ms,
        }),
    }
}

fn checked_names(names: Vec<Bytes>) -> Parsed<Vec<Bytes>> {
    if names.len() > MAX_NAMES || names.iter().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(Some(msg!(
            "lock-order-too-many-names",
            names = MAX_NAMES,
            bytes = MAX_NAME_BYTES
        )));
    }
    if (1..names.len()).any(|place| names[..place].contains(&names[place])) {
        return Err(Some(msg!("lock-order-named-twice")));
    }
    Ok(names)
}

fn engine_numbers(words: &[Bytes]) -> Parsed<Vec<usize>> {
    let all = 1..=REDLOCK_ENGINES;
    let names = |number: usize, word: &Bytes| **word == *number.to_string().as_bytes();
    if !words.iter().all(|word| all.clone().any(|number| names(number, word))) {
        return Err(Some(msg!("lock-order-no-such-engine", engines = REDLOCK_ENGINES)));
    }
    Ok(all.filter(|&number| words.iter().any(|word| names(number, word))).collect())
}

pub fn spell_names(names: &[Bytes]) -> String {
    names.iter().map(|name| words::spell(name)).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for LockOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lock(request) => {
                write!(f, ":lock {}", spell_names(&request.names))?;
                for (option, ms) in [("lease", request.lease_ms), ("wait", request.wait_ms)] {
                    ms.map_or(Ok(()), |ms| write!(f, " {option} {}", spell_duration(ms)))?;
                }
                f.write_str(match request.kind {
                    LockKind::Unfair if request.names.len() > 1 => " multi",
                    LockKind::Unfair => "",
                    LockKind::Fair => " fair",
                    LockKind::Redlock => " redlock",
                })
            }
            Self::Unlock(names) => write!(f, ":unlock {}", spell_names(names)),
            Self::Crash => f.write_str(":crash"),
            Self::Switch(switch, numbers) => {
                write!(f, ":redlock {}", Switch::NAMED[*switch as usize].0)?;
                numbers.iter().try_for_each(|number| write!(f, " {number}"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str) -> Parsed<LockOrder> {
        let (directive, rest) = line[1..].split_once(' ').unwrap_or((&line[1..], ""));
        parse(directive, rest)
    }

    #[test]
    fn an_order_is_spelled_as_it_was_read() {
        for line in [
            ":lock fair",
            ":lock \"a b\" lease 1.5s wait 0ms fair",
            ":lock a b multi",
            ":lock a lease 2m redlock",
            ":unlock a b",
            ":crash",
            ":redlock restart 1 5",
        ] {
            assert_eq!(read(line).unwrap().to_string(), line);
        }
    }

    #[test]
    fn a_doubtful_order_is_refused() {
        for line in [
            ":lock",
            ":lock a 5s",
            ":lock a a multi",
            ":lock a b fair",
            ":lock a fair redlock",
            ":lock a lease",
            ":lock a lease 0",
            ":lock a wait 1s wait 2s",
            ":crash now",
            ":redlock stop 6",
        ] {
            assert!(read(line).is_err(), "{line}");
        }
    }
}
