//! The log as rows: bursts folded or laid out, handshakes folded, and the filter applied. Rows are
//! made only as they are asked for, so a frame costs the same however much is kept.

use std::iter::once;
use std::ops::Range;

use super::burst::Burst;
use super::sent::{Sender, Sent};
use crate::workbench::{Kind, LogLine, LogText, Workbench};

/// A longer run of handshakes takes another row, so that one row never costs much.
const HANDSHAKES_PER_ROW: usize = 64;

/// Where the log ends, at some moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LogEnd {
    pub line: u64,
    /// The latest command.
    pub number: u64,
}

#[allow(clippy::large_enum_variant, reason = "only a screenful is held at a time")]
pub enum Row<'a> {
    /// With the number of the typed line that it belongs to.
    Line(&'a LogLine, Option<u64>),
    Command(Sent<'a>),
    /// Its commands follow it if it is open.
    Fold {
        burst: &'a Burst,
        is_open: bool,
    },
    /// Commands with which one client introduced itself, newest first.
    Handshake(Vec<Sent<'a>>),
    /// This many were dropped to stay within the budget.
    Dropped(u64),
}

type Rows<'a> = Box<dyn Iterator<Item = Row<'a>> + 'a>;

impl Row<'_> {
    /// The command that choosing this row selects.
    pub fn number(&self) -> Option<u64> {
        match self {
            Self::Line(_, number) => *number,
            Self::Command(sent) => Some(sent.number),
            Self::Fold { burst, .. } => Some(burst.first),
            Self::Handshake(run) => run.last().map(|sent| sent.number),
            Self::Dropped(_) => None,
        }
    }
}

impl Workbench {
    /// The rows before `end`, newest first. A fold that ends the log shows its last `tail` commands.
    pub fn log_rows(&self, end: LogEnd, tail: usize) -> impl Iterator<Item = Row<'_>> {
        let dropped = Some(self.capture().dropped()).filter(|&count| count > self.log.cleared());
        let dropped = dropped.filter(|_| !self.capture().is_empty()).map(Row::Dropped);
        match self.filter() {
            Some(_) => self.filtered_rows(end),
            None => self.all_rows(end, tail),
        }
        .chain(dropped)
    }

    /// The commands that stepping would come to after this one, oldest first.
    pub fn commands_after(&self, number: u64) -> impl Iterator<Item = Sent<'_>> {
        self.capture().stops(number + 1..u64::MAX)
    }

    fn all_rows(&self, end: LogEnd, tail: usize) -> Rows<'_> {
        let is_chosen = self.is_in_past() || self.refused_command().is_some();
        let rows_of = move |(index, line)| -> Rows {
            let line: &LogLine = line;
            let LogText::Burst(burst) = &line.text else {
                return Box::new(once(Row::Line(line, self.log.number_of_line(index))));
            };
            let commands = self.command_rows(burst.first..burst.last.min(end.number) + 1);
            let fold = |is_open| once(Row::Fold { burst, is_open });
            match (burst.is_folded && burst.commands() > 1, index + 1 == end.line) {
                (false, _) => commands,
                _ if burst.last <= self.capture().dropped() => Box::new(std::iter::empty()),
                (true, true) if is_chosen => Box::new(commands.chain(fold(true))),
                (true, true) => Box::new(commands.take(tail).chain(fold(tail > 0))),
                (true, false) => Box::new(fold(false)),
            }
        };
        // The capture may reach further back than the log's own lines.
        let floor =
            if end.number <= self.log.cleared() && is_chosen { 0 } else { self.log.cleared() };
        let older = self.command_rows(floor + 1..self.log.forgotten().min(end.number) + 1);
        let older =
            older.take(if self.capture().is_empty() && !is_chosen { 0 } else { usize::MAX });
        Box::new(self.log.indexed(0..end.line).rev().flat_map(rows_of).chain(older))
    }

    fn command_rows(&self, numbers: Range<u64>) -> Rows<'_> {
        let mut commands = self.capture().commands(numbers).rev().peekable();
        let selected = self.selected();
        let is_folded = |sent: &Sent| sent.sender == Sender::Handshake;
        let rows = std::iter::from_fn(move || {
            let mut run = vec![commands.next()?];
            while is_folded(&run[0])
                && run.len() < HANDSHAKES_PER_ROW
                && let Some(sent) =
                    commands.next_if(|it| is_folded(it) && it.client == run[0].client)
            {
                run.push(sent);
            }
            Some(match is_folded(&run[0]) && run.iter().all(|sent| Some(sent.number) != selected) {
                true => vec![Row::Handshake(run)],
                false => run.into_iter().map(Row::Command).collect(),
            })
        });
        Box::new(rows.flatten())
    }

    /// The matches. The newest typed line and the selected command show whether they match or not.
    fn filtered_rows(&self, end: LogEnd) -> Rows<'_> {
        let selected = self.selected().filter(|&number| number == end.number);
        let (newest, after) = self.log.newest_exchange();
        let is_fresh = after <= end.number && newest.end <= end.line && !self.is_in_past();
        let before_selected = selected.unwrap_or(end.number + 1);
        let matches = move |numbers: Range<u64>| {
            let numbers =
                numbers.start.max(self.log.cleared() + 1)..numbers.end.min(before_selected);
            self.capture().stops(numbers).rev().flat_map(move |sent| self.rows_of(sent, end))
        };
        let chosen = selected.and_then(|number| self.capture().command(number));
        let chosen = chosen.into_iter().flat_map(move |sent| self.rows_of(sent, end));
        if !is_fresh || selected.is_some() {
            return Box::new(chosen.chain(matches(0..u64::MAX)));
        }
        let is_own = |line: &LogLine| line.kind != Kind::Remote;
        let own_number = self.log.number_of_line(newest.start);
        let exchange = self.log.indexed(newest).rev().filter(move |(_, line)| is_own(line));
        let exchange = exchange.map(move |(_, line)| Row::Line(line, own_number));
        let earlier = matches(0..if own_number == Some(after) { after } else { after + 1 });
        Box::new(matches(after + 1..u64::MAX).chain(exchange).chain(earlier))
    }

    /// A typed command has its own lines, for as long as the log has them.
    fn rows_of<'a>(&'a self, sent: Sent<'a>, end: LogEnd) -> Rows<'a> {
        match self.log.lines_of(sent.number) {
            Some(lines) => Box::new(
                (self.log.indexed(lines.start..lines.end.min(end.line)).rev())
                    .map(move |(_, line)| Row::Line(line, Some(sent.number))),
            ),
            None => Box::new(once(Row::Command(sent))),
        }
    }
}
