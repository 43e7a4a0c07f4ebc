//! What network clients did, as lines of a script: a saved capture, or a MONITOR log.
//!
//! | Module | Its job |
//! |---|---|
//! | `event` | One thing that one client did, in little memory |
//! | `capture`, `monitor` | The two ways to write an event down |
//! | `gathering` | A script's events, put together in a few beats |

pub mod capture;
mod event;
pub(super) mod gathering;
pub mod monitor;

use std::sync::Arc;

pub use self::event::{Deed, Event};
use super::{Directive, Line};
use crate::trace::Timestamp;
use crate::words::{Message, msg};

/// The year 9999.
const LATEST_MS: i64 = 253_402_300_799_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Replay {
    /// The server that a capture was made on.
    Server { port: u16, has_password: bool },
    /// One line's event, or all those of a beat.
    Events(Arc<[Event]>),
}

impl Replay {
    pub fn of(line: &Line) -> Option<&Self> {
        match line {
            Line::Directive(Directive::Replay(replay)) => Some(replay),
            _ => None,
        }
    }

    pub fn events(&self) -> &[Event] {
        match self {
            Self::Events(events) => events,
            Self::Server { .. } => &[],
        }
    }

    /// The time in its first line, if that is from a MONITOR log.
    pub fn logged_at(&self) -> Option<Timestamp> {
        let first = self.events().first()?;
        matches!(first.deed, Deed::Logged { .. }).then_some(Timestamp(first.at_ms))
    }

    /// Whether it only leads up to the first command.
    pub fn is_preamble(&self) -> bool {
        self.events().iter().all(|event| event.deed == Deed::State)
    }
}

impl From<Replay> for Line {
    fn from(replay: Replay) -> Self {
        Self::Directive(Directive::Replay(replay))
    }
}

impl From<Event> for Line {
    fn from(event: Event) -> Self {
        Replay::Events(Arc::new([event])).into()
    }
}

/// Picks a capture's or a log's lines out from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NetworkReader {
    #[default]
    Elsewhere,
    InLog,
    AfterCutLine,
}

impl NetworkReader {
    /// `None` for a line of another kind.
    pub fn read(&mut self, typed: &[u8]) -> Option<Result<Line, Message>> {
        let line = super::without_byte_order_mark(typed).trim_ascii();
        if line.starts_with(b":") {
            return capture::parse(line);
        }
        if monitor::is_from_redis_cli(line) {
            *self = if *self == Self::Elsewhere { *self } else { Self::InLog };
            return Some(Ok(Line::Nothing));
        }
        let Some(logged) = monitor::parse(line, *self != Self::Elsewhere) else {
            return monitor::has_other_beginning(line)
                .then(|| Err(msg!("monitor-other-beginning")));
        };
        let is_cut = matches!(&logged, Ok(Some(event)) if event.deed == Deed::CutOff);
        let next = if is_cut { Self::AfterCutLine } else { Self::InLog };
        Some(match std::mem::replace(self, next) {
            Self::AfterCutLine => Err(msg!("monitor-cut-in-the-middle")),
            _ => logged.map(|event| event.map_or(Line::Nothing, Line::from)),
        })
    }
}

/// `12.345` as 12,345 ms. Any further digits are dropped, as Redis's own clock drops them.
fn milliseconds(text: &[u8]) -> Option<i64> {
    let text = std::str::from_utf8(text).ok()?;
    let (seconds, fraction) = text.split_once('.').unwrap_or((text, ""));
    if !seconds.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let digits = fraction.bytes().chain(*b"000").take(3);
    let part = digits.fold(0, |ms, digit| 10 * ms + i64::from(digit - b'0'));
    let ms = seconds.parse::<i64>().ok()?.checked_mul(1000)?.checked_add(part)?;
    (ms <= LATEST_MS).then_some(ms)
}
