//! Which lines of the log belong to which numbered command.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Kind, Log, LogLine, LogText};
use crate::workbench::capture::{Burst, Counts, Heading};

#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    /// Each typed line's number, and its lines from the echo to the reply.
    typed: VecDeque<(u64, Range<u64>)>,
    /// The last of those is still running.
    is_open: bool,
    latest: u64,
    /// The lines of commands up to these numbers went with `clear`, and went in any way.
    cleared: u64,
    forgotten: u64,
    /// The lines that last answered the user, and the latest number at that time.
    newest: (Range<u64>, u64),
}

impl Numbers {
    pub fn note_line(&mut self, kind: Kind, index: u64) {
        let is_for_user =
            matches!(kind, Kind::Typed | Kind::Notice | Kind::Problem | Kind::Hint | Kind::Done);
        if is_for_user || self.is_open {
            let goes_on = kind != Kind::Typed && self.newest.0.end == index;
            let start = if goes_on { self.newest.0.start } else { index };
            self.newest = (start..index + 1, self.latest);
        }
        if let Some((_, lines)) = self.typed.back_mut().filter(|_| self.is_open) {
            lines.end = index + 1;
        }
    }

    pub fn clear(&mut self) {
        let latest = self.latest;
        *self = Self { latest, cleared: latest, forgotten: latest, ..Self::default() };
    }

    /// `first` is the index of the oldest line that is left.
    pub fn forget(&mut self, dropped: impl Iterator<Item = LogLine>, first: u64) {
        let last_burst = dropped.filter_map(|line| Some(burst_of(&line)?.last)).last();
        let typed = self.typed.partition_point(|(_, lines)| lines.start < first);
        let last_typed = self.typed.drain(..typed).next_back().map(|(number, _)| number);
        self.forgotten = self.forgotten.max(last_burst.max(last_typed).unwrap_or(0));
    }

    pub fn truncate(&mut self, end: u64) {
        self.typed.truncate(self.typed.partition_point(|(_, lines)| lines.start < end));
        self.newest.0.end = self.newest.0.end.min(end);
    }
}

fn burst_of(line: &LogLine) -> Option<&Burst> {
    if let LogText::Burst(burst) = &line.text { Some(burst) } else { None }
}

impl Log {
    /// Empties it for a new session, whose numbers begin again.
    pub(in crate::workbench) fn start_afresh(&mut self) {
        self.take();
        self.numbers = Numbers::default();
    }

    /// The lines that follow are this typed line's, until [`Self::end_exchange`].
    pub(in crate::workbench) fn begin_exchange(&mut self, number: u64) {
        self.numbers.typed.push_back((number, self.end()..self.end()));
        (self.numbers.latest, self.numbers.is_open) = (number, true);
    }

    pub(in crate::workbench) fn end_exchange(&mut self) {
        self.numbers.is_open = false;
    }

    #[inline(always)]
    pub(in crate::workbench) fn add_command(&mut self, next: &Heading, second: u64, folds: bool) {
        self.numbers.latest = next.number;
        if let Some(LogLine { text: LogText::Burst(burst), .. }) = self.lines.back_mut()
            && burst.takes(next, second, folds)
        {
            return;
        }
        self.push(Kind::Remote, LogText::Burst(Box::new(Burst::of(next, second, folds))));
        self.trim_if_flooded();
    }

    pub(in crate::workbench) fn count_in_fold(&mut self, counts: [Counts; 2]) {
        let newest = self.lines.iter_mut().rev().find_map(|line| match &mut line.text {
            LogText::Burst(burst) if burst.is_folded => Some(burst),
            _ => None,
        });
        newest.into_iter().for_each(|burst| burst.count(counts));
    }

    pub(in crate::workbench) fn newest_fold(&self) -> Option<&Burst> {
        self.lines.iter().filter_map(burst_of).rfind(|burst| burst.is_folded)
    }

    pub(in crate::workbench) fn cleared(&self) -> u64 {
        self.numbers.cleared
    }

    pub(in crate::workbench) fn forgotten(&self) -> u64 {
        self.numbers.forgotten
    }

    pub(in crate::workbench) fn newest_exchange(&self) -> (Range<u64>, u64) {
        self.numbers.newest.clone()
    }

    pub(in crate::workbench) fn forget_newest_exchange(&mut self) {
        self.numbers.newest = (self.end()..self.end(), 0);
    }

    /// The lines that are left of these, with their indexes.
    pub(in crate::workbench) fn indexed(
        &self,
        lines: Range<u64>,
    ) -> impl DoubleEndedIterator<Item = (u64, &LogLine)> {
        let kept = lines.start.max(self.gone)..lines.end.min(self.end());
        kept.map(|index| (index, &self.lines[(index - self.gone) as usize]))
    }

    pub(in crate::workbench) fn number_of_line(&self, index: u64) -> Option<u64> {
        let typed = &self.numbers.typed;
        let (number, lines) = typed.get(typed.partition_point(|(_, own)| own.end <= index))?;
        lines.contains(&index).then_some(*number)
    }

    pub(in crate::workbench) fn lines_of(&self, number: u64) -> Option<Range<u64>> {
        let typed = &self.numbers.typed;
        Some(typed[typed.binary_search_by_key(&number, |(own, _)| *own).ok()?].1.clone())
    }

    /// Where the log ended while this command or line ran, and once it had.
    pub(in crate::workbench) fn ends_at(&self, number: u64) -> (u64, u64) {
        if let Some(lines) = self.lines_of(number) {
            return (lines.start + 1, lines.end);
        }
        let has_begun = |line| burst_of(line).is_some_and(|burst| burst.first <= number);
        let found = self.indexed(0..u64::MAX).rfind(|(_, line)| has_begun(line));
        let end = found.map_or(self.gone, |(index, _)| index + 1);
        (end, end)
    }
}
