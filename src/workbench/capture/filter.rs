//! `:filter`: the numbers of the commands that match, kept up to date as commands come.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::Capture;
use super::answer::{Counts, Gist};
use super::sent::{Heading, Sender, Sent};
use crate::engine::ClientId;
use crate::engine::command::{self, Command, Flags};
use crate::script::filter::{FilterPlan, Trouble};
use crate::words::{Message, msg};
use crate::workbench::{Kind, Medium, Side, Workbench};

/// Where there are no panels, `:filter` prints this many of the newest matches.
const PRINTED_MATCHES: usize = 100;

#[derive(Clone)]
pub(super) struct Filter {
    plan: FilterPlan,
    matches: VecDeque<u64>,
    /// Clients that have queued a command for a matching key. Their EXEC is what runs it.
    queueing: BTreeSet<ClientId>,
}

impl Filter {
    pub fn look_at(&mut self, heading: &Heading, words: &[&[u8]]) {
        let command = command::find(words);
        let plan = &self.plan;
        let has_trouble = |trouble: &Trouble| {
            Side::BOTH.iter().any(|&side| count_of(*trouble, heading.answer_of(side).counts) > 0)
        };
        let is_match = (plan.troubles.is_empty() || plan.troubles.iter().any(has_trouble))
            && plan.takes_client(heading.name, heading.client.0)
            && plan.takes_command(words.first().copied().unwrap_or_default());
        if self.has_key(heading, command, words) && is_match {
            self.matches.push_back(heading.number);
        }
    }

    fn has_key(&mut self, heading: &Heading, command: Option<&Command>, words: &[&[u8]]) -> bool {
        let Some(pattern) = &self.plan.key else { return true };
        let Some(command) = command else { return false };
        let ends_queue = command.flags.contains(Flags::RUNS_QUEUE) || command.name == "DISCARD";
        if ends_queue {
            return self.queueing.remove(&heading.client);
        }
        let places = command.keys.among(words).unwrap_or_default();
        let has_key = places.iter().filter_map(|&at| words.get(at)).any(|key| pattern.matches(key));
        if has_key && matches!(heading.answer.gist, Gist::Status(it) if it.bytes == b"QUEUED") {
            self.queueing.insert(heading.client);
        }
        has_key
    }

    pub fn forget_through(&mut self, number: u64) {
        self.matches.drain(..self.matches.partition_point(|&own| own <= number));
    }

    pub fn forget_from(&mut self, number: u64) {
        self.matches.truncate(self.matches.partition_point(|&own| own < number));
    }
}

fn count_of(trouble: Trouble, counts: Counts) -> u64 {
    match trouble {
        Trouble::Errors => counts.errors,
        Trouble::Misses => counts.misses,
        Trouble::Evictions => counts.evicted,
    }
}

impl Capture {
    /// The commands at which stepping stops, among these numbers: those that match the filter, or
    /// else those from the network, without handshakes.
    pub(super) fn stops(
        &self,
        numbers: Range<u64>,
    ) -> Box<dyn DoubleEndedIterator<Item = Sent<'_>> + '_> {
        let Some(Filter { matches, .. }) = &self.filter else {
            return Box::new(self.commands(numbers).filter(|sent| sent.sender == Sender::Network));
        };
        let [start, end] =
            [numbers.start, numbers.end].map(|bound| matches.partition_point(|&own| own < bound));
        Box::new(matches.range(start..end.max(start)).filter_map(|&number| self.command(number)))
    }
}

impl Workbench {
    /// The filter that is on, and how many kept commands match it.
    pub fn filter(&self) -> Option<(&FilterPlan, usize)> {
        self.capture().filter.as_ref().map(|filter| (&filter.plan, filter.matches.len()))
    }

    /// Carries out `:filter`.
    pub(in crate::workbench) fn set_filter(&mut self, plan: Option<&FilterPlan>, echo: &str) {
        let capture = &mut self.session.history.capture;
        let mut looked_at = 0;
        capture.filter = plan.map(|plan| {
            let (matches, queueing) = Default::default();
            let mut filter = Filter { plan: plan.clone(), matches, queueing };
            for sent in capture.commands(0..u64::MAX) {
                filter.look_at(&sent, &sent.words());
                looked_at += 1;
            }
            filter
        });
        self.spend(looked_at * crate::workbench::budget::COMMAND_WORK / 4);
        self.log.forget_newest_exchange();
        if self.setup.medium == Medium::Text {
            self.echo(echo);
            self.print_matches();
        }
    }

    fn print_matches(&mut self) {
        let Some((_, count)) = self.filter() else { return };
        let newest: Vec<Sent> =
            self.capture().stops(0..u64::MAX).rev().take(PRINTED_MATCHES).collect();
        let line = |sent: &Sent| {
            let shown = sent.shown();
            let (command, reply) = (shown.spelled(), shown.public_gist(sent.answer.gist).told());
            Message::verbatim(format!("{} {}> {command} → {reply}", sent.number, sent.who()))
        };
        let lines: Vec<Message> = newest.iter().rev().map(line).collect();
        self.log.add(Kind::Notice, msg!("filter-listed", count = count, listed = lines.len()));
        lines.into_iter().for_each(|line| self.log.add(Kind::Step, line));
    }
}
