//! A script's events, put together in beats.
//!
//! A short log has a beat for each command. A long one has the same number of beats however long
//! it is, so that it can be paged through or recorded.

use super::{Deed, Event, Replay, monitor};
use crate::script::ScriptLine;
use crate::words::{Message, msg};

const MOST_BEATS: usize = 100;
/// More than the largest capture takes, with its opening state.
const MAX_BYTES: usize = 2 << 30;

#[derive(Default)]
pub(in crate::script) struct Gathering {
    runs: Vec<Run>,
    commands: usize,
    bytes: usize,
}

/// Events with no other line between them.
struct Run {
    /// How many other lines come before it.
    place: usize,
    /// Each with its line in the file.
    events: Vec<(usize, Event)>,
}

impl Gathering {
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn add(&mut self, place: usize, number: usize, event: Event) -> Result<(), Message> {
        self.commands += usize::from(event.is_command());
        self.bytes = self.bytes.saturating_add(event.bytes());
        if self.bytes > MAX_BYTES {
            return Err(msg!("replay-file-too-large", mebibytes = MAX_BYTES >> 20));
        }
        match self.runs.last_mut().filter(|run| run.place == place) {
            Some(run) => run.events.push((number, event)),
            None => self.runs.push(Run { place, events: vec![(number, event)] }),
        }
        Ok(())
    }

    /// The other lines, with the beats of events among them.
    pub fn among(self, others: Vec<ScriptLine>) -> Vec<ScriptLine> {
        if self.is_empty() {
            return others;
        }
        let mut beats = Beats { total: self.commands, ..Beats::default() };
        let (mut others, mut taken) = (others.into_iter(), 0);
        for Run { place, events } in self.runs {
            beats.lines.extend(others.by_ref().take(place - taken));
            taken = place;
            events.into_iter().for_each(|(number, event)| beats.add(number, event));
            beats.close();
        }
        beats.lines.extend(others);
        beats.lines
    }
}

#[derive(Default)]
struct Beats {
    lines: Vec<ScriptLine>,
    /// The beat that is being filled, its first line in the file, and its commands.
    open: Vec<Event>,
    number: usize,
    commands: usize,
    earlier: usize,
    total: usize,
}

impl Beats {
    fn add(&mut self, number: usize, event: Event) {
        let is_state = |event: &Event| event.deed == Deed::State;
        let is_full = self.commands >= self.total.div_ceil(MOST_BEATS).max(1);
        let ends_state = self.open.last().is_some_and(|last| is_state(last) != is_state(&event));
        if ends_state || (is_full && !belongs_to_command_before(&event)) {
            self.close();
        }
        if self.open.is_empty() {
            self.number = number;
        }
        self.commands += usize::from(event.is_command());
        self.open.push(event);
    }

    fn close(&mut self) {
        if self.open.is_empty() {
            return;
        }
        let first = self.earlier + 1;
        self.earlier += std::mem::take(&mut self.commands);
        let text = match self.earlier {
            last if last < first => msg!("replay-beat-setting-up"),
            last => msg!("replay-beat", first = first, last = last, total = self.total),
        };
        let line = Replay::Events(std::mem::take(&mut self.open).into()).into();
        self.lines.push(ScriptLine { number: self.number, line, text: text.to_string() });
    }
}

fn belongs_to_command_before(event: &Event) -> bool {
    match event.deed {
        Deed::Disconnect { .. } | Deed::CutOff => true,
        Deed::Logged { .. } => event.words().next() == Some(monitor::SCRIPT),
        _ => false,
    }
}
