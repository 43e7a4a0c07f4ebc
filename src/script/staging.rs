//! The directives that stage clients on the event loop: reading them, and spelling them back.

use std::fmt;

use super::parse_directive::{Parsed, client_name};
use super::{Line, amounts, words};
use crate::engine::command::{self, Flags};
use crate::structures::bytes::Bytes;
use crate::trace::event_loop::{MICROSECOND, MILLISECOND, Nanos};
use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

const SECOND: Nanos = 1000 * MILLISECOND;
const UNITS: [(&str, Nanos); 4] =
    [("ms", MILLISECOND), ("us", MICROSECOND), ("µs", MICROSECOND), ("s", SECOND)];
const LONGEST_SECONDS: Nanos = 60;
/// For a client that never stops.
const USUAL_PACE: Nanos = 5 * MILLISECOND;
const MAX_PER_SECOND: u64 = 4000;
const MAX_TIMES: usize = 100_000;
const MAX_PIPELINE: usize = 1000;
/// A command is copied for each place in a pipeline.
const MAX_COMMAND_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StageOrder {
    Start(String, Routine),
    Stop(String),
    Clear,
    RoundTrip(Nanos),
}

/// What a staged client sends, and when. It never sends before it has its last replies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    pub command: Vec<Bytes>,
    /// From one send to the next.
    pub every: Nanos,
    /// Commands in all; `None` goes on for ever.
    pub times: Option<u64>,
    /// Commands in one send.
    pub pipeline: u64,
}

impl Routine {
    /// Which word is a cursor, that each reply gives anew.
    pub fn cursor_place(&self) -> Option<usize> {
        match command::find(&self.command)?.name {
            "SCAN" => Some(1),
            "HSCAN" | "SSCAN" | "ZSCAN" => Some(2),
            _ => None,
        }
    }

    /// The most that it sends in a second, if it never stops.
    pub fn endless_rate(&self) -> Option<u64> {
        let rate = Nanos::from(self.pipeline) * SECOND / self.every.max(1);
        self.times.is_none().then_some(rate as u64)
    }
}

pub(super) fn parse(directive: &str, rest: &str) -> Parsed<StageOrder> {
    if directive == "round-trip" {
        return Ok(StageOrder::RoundTrip(short_duration(rest)?));
    }
    let words = words::split(rest.as_bytes()).map_err(Message::from)?;
    let name = |word: &Bytes| match &**word {
        [] => Err(None),
        _ => client_name(&String::from_utf8_lossy(word)),
    };
    match &words[..] {
        [off] if off.eq_ignore_ascii_case(b"off") => Ok(StageOrder::Clear),
        [who, off] if off.eq_ignore_ascii_case(b"off") => Ok(StageOrder::Stop(name(who)?)),
        [who, rest @ ..] => Ok(StageOrder::Start(name(who)?, routine(rest)?)),
        [] => Err(None),
    }
}

fn routine(mut words: &[Bytes]) -> Parsed<Routine> {
    let (mut every, mut times, mut pipeline) = (None, None, None);
    while let [option, amount, rest @ ..] = words {
        let amount = String::from_utf8_lossy(amount);
        let count = |most| match amounts::count(&amount, most)? {
            0 => Err(msg!("stage-zero")),
            count => Ok(count as u64),
        };
        let is_repeated = match &option.to_ascii_lowercase()[..] {
            b"every" => every.replace(short_duration(&amount)?).is_some(),
            b"times" => times.replace(count(MAX_TIMES)?).is_some(),
            b"pipeline" => pipeline.replace(count(MAX_PIPELINE)?).is_some(),
            _ => break,
        };
        if is_repeated {
            return Err(None);
        }
        words = rest;
    }
    check_command(words)?;
    let mut routine =
        Routine { command: words.to_vec(), every: 0, times, pipeline: pipeline.unwrap_or(1) };
    if routine.cursor_place().is_some() {
        if routine.pipeline > 1 {
            return Err(Some(msg!("stage-pipelined-scan")));
        }
        routine.times.get_or_insert(MAX_TIMES as u64);
    }
    routine.every = every.unwrap_or(if routine.times.is_some() { 0 } else { USUAL_PACE });
    match routine.endless_rate() {
        Some(rate) if rate > MAX_PER_SECOND => {
            Err(Some(msg!("stage-too-fast", most = MAX_PER_SECOND)))
        }
        _ => Ok(routine),
    }
}

/// A staged client has no state but its cursor, and expects one reply to each command.
fn check_command(words: &[Bytes]) -> Parsed<()> {
    let name = clip(&printable(words.first().ok_or(None)?), 40);
    let command = command::find(words).ok_or_else(|| msg!("stage-unknown", name = name))?;
    let is_plain = command.flags.intersects(Flags::READ | Flags::WRITE)
        && !command.flags.intersects(Flags::BLOCKING | Flags::RUNS_SCRIPT | Flags::ADMIN);
    let fault = if !is_plain && !["PING", "ECHO", "PUBLISH"].contains(&command.name) {
        msg!("stage-not-plain", command = command.name)
    } else if !command.accepts(words.len()) {
        msg!("stage-arity", command = command.name, syntax = command.syntax)
    } else if words.iter().map(|word| word.len() + 1).sum::<usize>() > MAX_COMMAND_BYTES {
        msg!("stage-too-long", most = MAX_COMMAND_BYTES)
    } else {
        return Ok(());
    };
    Err(Some(fault))
}

/// `200us`, `0.5ms` or `2s`, to the microsecond.
fn short_duration(text: &str) -> Result<Nanos, Message> {
    let lower = text.to_lowercase();
    let in_unit = |&(name, unit): &(&str, Nanos)| {
        let amount: f64 = lower.strip_suffix(name)?.trim_end().parse().ok()?;
        Some((amount * (unit / MICROSECOND) as f64).round())
    };
    let longest = (LONGEST_SECONDS * SECOND / MICROSECOND) as f64;
    match UNITS.iter().find_map(in_unit).filter(|micros| (0.0..=longest).contains(micros)) {
        Some(micros) => Ok(micros as Nanos * MICROSECOND),
        None => Err(msg!(
            "stage-bad-duration",
            text = clip(&printable(text), 40),
            most = LONGEST_SECONDS as u64
        )),
    }
}

fn spell_duration(time: Nanos) -> String {
    match time % MILLISECOND {
        0 => format!("{}ms", time / MILLISECOND),
        _ => format!("{}us", time / MICROSECOND),
    }
}

impl fmt::Display for StageOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start(name, Routine { command, every, times, pipeline }) => {
                write!(f, ":stage {name} every {}", spell_duration(*every))?;
                times.map_or(Ok(()), |times| write!(f, " times {times}"))?;
                if *pipeline > 1 {
                    write!(f, " pipeline {pipeline}")?;
                }
                write!(f, " {}", Line::join(command))
            }
            Self::Stop(name) => write!(f, ":stage {name} off"),
            Self::Clear => f.write_str(":stage off"),
            Self::RoundTrip(time) => write!(f, ":round-trip {}", spell_duration(*time)),
        }
    }
}
