//! Every input with its time, and now and then a copy of the world.
//!
//! Any earlier state is the checkpoint before it plus a replay of the inputs since. That is how
//! `:undo` takes back everything, with no command knowing how to reverse itself.

use std::collections::VecDeque;
use std::sync::Arc;

use super::world::{Input, World};
use crate::trace::{Timestamp, Tracer};

/// A world beyond this takes long enough to copy that the prompt would stutter.
const CHECKPOINT_BYTES: usize = 32 << 20;
const ALL_CHECKPOINTS_BYTES: usize = 128 << 20;
const INPUT_BYTES: usize = 64 << 20;
/// Commands and ticks between checkpoints, besides one for each few keys that a copy costs.
const WORK_BETWEEN_CHECKPOINTS: u64 = 2000;
/// A replay beyond this would take more than about half a second.
const REPLAY_WORK: u64 = 500_000;
/// A Lua script may run for long, or depend on addresses. At this price a checkpoint follows it
/// where one can be taken, and elsewhere few are replayed.
pub(super) const SCRIPT_WORK: u64 = REPLAY_WORK / 4;

/// A point between two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    /// Counts the gaps: inputs that were not recorded.
    era: u64,
    pub inputs: usize,
    pub now: Timestamp,
    pub work: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub at: Mark,
    pub input: Input,
    /// What it did beyond its count as one command.
    extra_work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Network,
    TooLong,
}

#[derive(Clone, Default)]
pub(super) struct Journal {
    entries: Vec<Entry>,
    bytes: usize,
    checkpoints: VecDeque<(Mark, Arc<World>)>,
    era: u64,
    pub gap: Option<Gap>,
    /// Work that commands did beyond their count, since the last checkpoint.
    extra_work: u64,
}

impl Entry {
    pub fn ended(&self) -> Timestamp {
        self.at.now.plus_ms(if let Input::Wait(ms) = self.input { ms } else { 0 })
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + match &self.input {
                Input::Command(words) => {
                    words.iter().map(|word| size_of_val(word) + word.len()).sum()
                }
                Input::Note(text) => text.len(),
                _ => 0,
            }
    }
}

impl Journal {
    pub fn mark(&self, world: &World) -> Mark {
        Mark { era: self.era, inputs: self.entries.len(), now: world.now(), work: world.work }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Takes a checkpoint before an input, if replaying has become dearer than copying.
    pub fn prepare(&mut self, world: &World) {
        if self.bytes > INPUT_BYTES {
            self.interrupt(Gap::TooLong);
        }
        let worth = WORK_BETWEEN_CHECKPOINTS + world.engines.main().keyspace().len() as u64 / 8;
        let is_due = self.checkpoints.back().is_none_or(|(_, last)| {
            (world.work - last.work).saturating_add(self.extra_work) > worth
        });
        if !is_due || world.bytes() > CHECKPOINT_BYTES {
            return;
        }
        self.extra_work = 0;
        self.checkpoints.push_back((self.mark(world), Arc::new(world.clone())));
        while self.checkpoints.iter().map(|(_, world)| world.bytes()).sum::<usize>()
            > ALL_CHECKPOINTS_BYTES
        {
            self.checkpoints.pop_front();
        }
    }

    pub fn record(&mut self, at: Mark, input: Input) {
        // A network client may have cut in while the input was being carried out.
        if at.era != self.era {
            return self.interrupt(Gap::Network);
        }
        let entry = Entry { at, input, extra_work: 0 };
        self.bytes += entry.bytes();
        self.entries.push(entry);
    }

    /// Adds to what the last input costs to replay.
    pub fn count_work(&mut self, work: u64) {
        self.extra_work = self.extra_work.saturating_add(work);
        self.entries.last_mut().into_iter().for_each(|entry| entry.extra_work += work);
    }

    /// The world changed in a way that was not recorded, so nothing before now can be replayed.
    pub fn interrupt(&mut self, gap: Gap) {
        self.era += 1;
        self.gap = Some(gap);
        self.entries.clear();
        self.checkpoints.clear();
        self.bytes = 0;
    }

    /// The last input that changed anything.
    pub fn last_change(&self) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| !matches!(entry.input, Input::Note(_)))
    }

    /// The world as it was at `mark`.
    pub fn replay(&self, mark: Mark) -> Result<World, String> {
        let checkpoint = self.checkpoints.iter().rev().find(|(at, _)| *at <= mark);
        let (from, world) = match (checkpoint, self.gap.filter(|_| mark.era != self.era)) {
            (_, Some(Gap::Network)) => {
                return Err("network clients have had replies since then".to_owned());
            }
            (Some(found), None) => found,
            _ if self.checkpoints.is_empty() => return Err(too_large()),
            _ => return Err("that is further back than the history goes".to_owned()),
        };
        let entries = &self.entries[from.inputs..mark.inputs];
        let extra_work: u64 = entries.iter().map(|entry| entry.extra_work).sum();
        if mark.work.saturating_sub(world.work) + extra_work > REPLAY_WORK {
            return Err(too_large());
        }
        let mut world = World::clone(world);
        for entry in entries {
            world.advance(entry.at.now);
            world.apply(&entry.input, &Tracer::off());
            world.said.clear();
        }
        world.advance(mark.now);
        world.said.clear();
        Ok(world)
    }

    /// Forgets everything after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.bytes -= self.entries.drain(mark.inputs..).map(|entry| entry.bytes()).sum::<usize>();
        self.checkpoints.retain(|(at, _)| *at <= mark);
    }
}

fn too_large() -> String {
    format!(
        "too much has happened since the last checkpoint, and none is taken during long work or of more than {} MiB of data; stepping still works",
        CHECKPOINT_BYTES >> 20
    )
}
