//! What was typed and what came of it, line by line.

mod numbers;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use self::numbers::Numbers;
use super::capture::Burst;
use super::films::Source;
use super::outcome::Outcome;
use super::split::RunningCounts;
use super::world::Said;
use super::{Medium, Problem, Setup, Side};
use crate::engine::Reply;
use crate::narration::reply::{self, Extent};
use crate::narration::{script_calls, steps, summary};
use crate::script::directive::View;
use crate::trace::{Depth, Film, Reason};
use crate::words::{Message, Prose, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Typed,
    Reply,
    /// A reply that is an error.
    Error,
    /// A directive did as it was told.
    Done,
    /// Something else that the user should know.
    Notice,
    Hint,
    /// A line that could not be run.
    Problem,
    Narration,
    Expired,
    Evicted,
    /// What a network client sent.
    Remote,
    /// Something seen inside: a step's sentence, a script's call, or a fact from `:inspect`.
    Step,
}

impl Kind {
    pub(super) fn of(reply: &Reply) -> Self {
        if matches!(reply, Reply::Error(_)) { Self::Error } else { Self::Reply }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub kind: Kind,
    pub text: LogText,
}

/// It becomes safe text when it is displayed.
#[derive(Clone, Debug, PartialEq)]
pub enum LogText {
    Message(Message),
    /// Any number of lines, each after `lead`. They are written piece by piece, so that a huge
    /// reply is never held as text.
    WholeReply {
        lead: String,
        reply: Arc<Reply>,
    },
    /// In a split, what is true only of the first engine.
    First(Message),
    /// The same for the second.
    Second {
        name: Prose,
        message: Message,
    },
    /// Network commands, which are in the capture.
    Burst(Box<Burst>),
}

impl fmt::Display for LogText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) | Self::First(message) => message.fmt(f),
            Self::Second { name, message } => write!(f, "[{name}] {message}"),
            Self::WholeReply { lead, reply } => reply::write(f, lead, reply, Extent::WHOLE),
            Self::Burst(burst) => msg!("fold-commands", count = burst.commands()).fmt(f),
        }
    }
}

/// Things too many to log one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tally {
    Expired,
    Evicted,
}

#[derive(Clone, Debug, Default)]
pub struct Log {
    lines: VecDeque<LogLine>,
    /// Lines that were dropped or taken from the front.
    gone: u64,
    /// What the last line counts, if it is a running count, and its figure.
    running_count: Option<(Tally, u64)>,
    pub(super) running_counts: Option<RunningCounts>,
    numbers: Numbers,
}

impl Log {
    /// A few hours of teaching.
    const KEPT_LINES: usize = 10_000;

    pub fn add(&mut self, kind: Kind, message: impl Into<Message>) {
        self.push(kind, LogText::Message(message.into()));
    }

    pub fn add_problem(&mut self, problem: Problem) {
        self.add(Kind::Problem, problem.message);
        problem.details.into_iter().for_each(|detail| self.add(Kind::Notice, detail));
    }

    pub(super) fn push(&mut self, kind: Kind, text: LogText) {
        (self.running_count, self.running_counts) = (None, None);
        self.numbers.note_line(kind, self.end());
        self.lines.push_back(LogLine { kind, text });
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// How many lines were ever added.
    pub fn end(&self) -> u64 {
        self.gone + self.lines.len() as u64
    }

    /// The lines before `end`, oldest first.
    pub fn until(&self, end: u64) -> impl DoubleEndedIterator<Item = &LogLine> + ExactSizeIterator {
        self.lines.iter().take(end.saturating_sub(self.gone) as usize)
    }

    /// The last line, if it is a notice that came after `end`.
    pub fn notice_since(&self, end: u64) -> Option<&Message> {
        match self.lines.back().filter(|_| self.end() > end)? {
            LogLine { kind: Kind::Notice, text: LogText::Message(notice) } => Some(notice),
            _ => None,
        }
    }

    /// For a front end that prints each line once.
    pub fn take(&mut self) -> VecDeque<LogLine> {
        (self.gone, self.running_count, self.running_counts) = (self.end(), None, None);
        self.numbers.clear();
        std::mem::take(&mut self.lines)
    }

    /// For a front end that keeps a scrollback.
    pub fn trim(&mut self) {
        let excess = self.lines.len().saturating_sub(Self::KEPT_LINES);
        self.gone += excess as u64;
        self.numbers.forget(self.lines.drain(..excess), self.gone);
    }

    pub(super) fn truncate(&mut self, end: u64) {
        (self.running_count, self.running_counts) = (None, None);
        self.lines.truncate(end.saturating_sub(self.gone) as usize);
        self.numbers.truncate(end);
    }

    /// A running count takes the place of its earlier figure.
    pub(super) fn count(&mut self, tally: Tally, more: u64) {
        let earlier = self.running_count.filter(|&(same, _)| same == tally);
        if earlier.is_some() {
            self.lines.pop_back();
        }
        let count = more + earlier.map_or(0, |(_, count)| count);
        match tally {
            Tally::Expired => self.add(Kind::Expired, msg!("log-keys-expired", count = count)),
            Tally::Evicted => self.add(Kind::Evicted, msg!("log-keys-evicted", count = count)),
        }
        self.running_count = Some((tally, count));
    }

    pub(super) fn record(&mut self, outcome: &Outcome, setup: &Setup, view: View) {
        let add_said = |log: &mut Self| {
            let said = Side::BOTH.map(|side| &outcome.side(side).said[..]);
            log.add_said_by_each(outcome.contrast(), said, &outcome.speaker, setup.medium);
        };
        if outcome.is_sample {
            return add_said(self);
        }
        if setup.explain {
            self.add_of_each(outcome, |log, own| {
                own.film.iter().for_each(|it| log.explain(it, view))
            });
        }
        // A tick expires keys first, and only then can a waiter take a lock that was one of them.
        let is_tick = outcome.source == Source::Tick;
        if is_tick {
            self.add_departures(outcome);
        }
        if setup.medium == Medium::Screen {
            self.add_of_each(outcome, |log, own| {
                let calls = own.film.iter().flat_map(|film| script_calls::lines(&film.trace));
                calls.for_each(|line| log.add(Kind::Step, line));
            });
        }
        add_said(self);
        if !is_tick {
            self.add_departures(outcome);
        }
    }

    fn explain(&mut self, film: &Film, view: View) {
        for step in &film.trace.steps {
            let told = steps::caption_of(&step.event, film.after.now);
            if step.depth == Depth::Main || view.shows_large(told.panel) {
                self.add(
                    Kind::Step,
                    msg!("log-step", panel = told.panel.name(), sentence = told.sentence),
                );
            }
        }
        if film.trace.omitted > 0 {
            self.add(Kind::Step, msg!("log-steps-left-out", count = film.trace.omitted));
        }
    }

    /// A reply to anyone but the `speaker` says whose it is.
    pub(super) fn add_said(&mut self, said: &[Said<Arc<Reply>>], speaker: &str, medium: Medium) {
        for said in said {
            match said {
                Said::Done(message) => self.add(Kind::Done, message.clone()),
                Said::Reply { reply, .. } if reply::is_blank(reply) => {}
                Said::Reply { client, reply } => {
                    let lead =
                        if client == speaker { String::new() } else { format!("({client}) ") };
                    self.add_reply(lead, reply, medium);
                }
            }
        }
    }

    fn add_reply(&mut self, lead: String, reply: &Arc<Reply>, medium: Medium) {
        let kind = Kind::of(reply);
        if medium == Medium::Text {
            return self.push(kind, LogText::WholeReply { lead, reply: Arc::clone(reply) });
        }
        for line in reply::lines(reply, Extent::SCREEN) {
            self.add(kind, Message::verbatim(format!("{lead}{line}")));
        }
        self.trim_if_flooded();
    }

    /// One line of a script can send any number of messages.
    pub(super) fn trim_if_flooded(&mut self) {
        if self.len() > 2 * Self::KEPT_LINES {
            self.trim();
        }
    }

    fn add_departures(&mut self, outcome: &Outcome) {
        let sides = Side::BOTH.map(|side| outcome.side(side));
        for (kind, reason, tally, counts) in [
            (Kind::Expired, Reason::Expired, Tally::Expired, sides.map(|own| own.expired)),
            (Kind::Evicted, Reason::Evicted, Tally::Evicted, sides.map(|own| own.evicted)),
        ] {
            if let (Some(contrast), None) = (outcome.contrast(), &outcome.film) {
                self.count_each(contrast, tally, counts);
                continue;
            }
            self.add_each(outcome.contrast(), |log, side| {
                let (film, count) = (sides[side as usize].film.as_ref(), counts[side as usize]);
                match film.and_then(|film| summary::departed(&film.trace, reason)) {
                    Some(names) => log.add(kind, names),
                    None if count > 0 => log.count(tally, count),
                    None => {}
                }
            });
        }
    }
}
