//! Every input with its time, and now and then a copy of the world.
//!
//! Any earlier state is the checkpoint before it plus a replay of the inputs since. That is how
//! `:undo` takes back everything, with no command knowing how to reverse itself.

use std::collections::VecDeque;
use std::sync::Arc;

use super::world::{Input, World};
use crate::script::Directive;
use crate::script::teaching::Part;
use crate::structures::bytes::allocation_bytes;
use crate::trace::Timestamp;
use crate::words::{Message, msg};

/// A world beyond this takes long enough to copy that the prompt would stutter.
pub(super) const CHECKPOINT_BYTES: usize = 256 << 20;
/// A larger world may still have this many checkpoints.
const ALL_CHECKPOINTS_BYTES: usize = 128 << 20;
const LEAST_CHECKPOINTS: usize = 3;
pub(super) const INPUT_BYTES: usize = 64 << 20;
/// Commands and ticks between checkpoints of a small world.
const WORK_BETWEEN_CHECKPOINTS: u64 = 2000;
/// Copying this much takes about as long as one command. A larger world is copied less often, so
/// that copying never takes longer than the commands did.
pub(super) const BYTES_PER_COMMAND: usize = 800;
/// A replay beyond this would take more than about half a second.
const REPLAY_WORK: u64 = 500_000;
/// A Lua script may depend on addresses, which no replay repeats. So a world up to this size is
/// copied after each script that is typed.
const COPIED_AFTER_SCRIPT_BYTES: usize = 32 << 20;

/// A point between two inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark {
    /// Counts the gaps: inputs that were not recorded.
    pub era: u64,
    pub inputs: usize,
    pub now: Timestamp,
    pub work: u64,
    /// The latest line or network command.
    pub number: u64,
    /// The position of the capture's next record.
    pub records: u64,
}

impl Mark {
    /// A point among network commands, to which the journal has no way.
    pub fn in_capture(now: Timestamp, number: u64, records: u64) -> Self {
        Self { era: 0, inputs: 0, now, work: 0, number, records }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// No other entry ever has it, even after an `:undo`.
    pub serial: u64,
    pub at: Mark,
    pub input: Input,
    /// What it did beyond its count as one command.
    extra_work: u64,
    /// What the world held after it.
    world_bytes: usize,
}

/// Why inputs are missing from the journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Network,
    TooLong,
    /// A script's limit stopped a line halfway.
    Limit,
}

#[derive(Clone)]
struct Checkpoint {
    at: Mark,
    world: Arc<World>,
    bytes: usize,
}

#[derive(Clone, Default)]
pub(super) struct Journal {
    entries: Vec<Entry>,
    /// The indexes of the entries that are not notes.
    changes: Vec<usize>,
    /// The index of the first entry that gave the user something to lose.
    first_work: Option<usize>,
    serial: u64,
    bytes: usize,
    checkpoints: VecDeque<Checkpoint>,
    era: u64,
    pub gap: Option<Gap>,
    /// Work that commands did beyond their count, since the last checkpoint.
    extra_work: u64,
    /// A Lua script has run since then.
    pub has_script: bool,
}

/// A way to rebuild an earlier world.
pub(super) struct Replay<'a> {
    from: &'a Checkpoint,
    entries: &'a [Entry],
    to: Mark,
}

impl Entry {
    pub fn ended(&self) -> Timestamp {
        self.at.now.plus_ms(if let Input::Wait(ms) = self.input { ms } else { 0 })
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.input.held_bytes()
    }
}

impl Input {
    pub fn held_bytes(&self) -> usize {
        match self {
            Input::Command(words) => {
                allocation_bytes(size_of_val(&words[..]))
                    + words.iter().map(|word| word.allocated_bytes()).sum::<usize>()
            }
            Input::Note(
                Directive::Say(text) | Directive::Ask(text) | Directive::Teach(Part::Section(text)),
            ) => text.owned_bytes(),
            Input::Note(Directive::Expect(_, text)) => text.len(),
            Input::Note(Directive::Inspect(key)) => key.len(),
            _ => 0,
        }
    }
}

impl Journal {
    /// It knows nothing of the capture, so that part of the mark is left at its lowest.
    pub fn mark(&self, world: &World) -> Mark {
        let (era, inputs) = (self.era, self.entries.len());
        Mark { era, inputs, now: world.now(), work: world.work, number: 0, records: 0 }
    }

    /// The point just before the tick at this time.
    pub fn mark_before(&self, tick: Timestamp, world: &World) -> Mark {
        let inputs = self.entries.partition_point(|entry| entry.ended() < tick);
        let work = self.entries.get(inputs).map_or(world.work, |next| next.at.work);
        let begun = self.entries.iter().take(inputs + 1).rfind(|entry| entry.at.now < tick);
        let number = begun.map_or(0, |entry| entry.at.number);
        Mark { inputs, now: tick.plus_ms(-1), work, number, ..self.mark(world) }
    }

    /// The typed line with this number.
    pub fn line(&self, number: u64) -> Option<&Entry> {
        let place = self.changes.binary_search_by_key(&number, |&at| self.entries[at].at.number);
        self.entries.get(self.changes[place.ok()?])
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether any entry did more than look around an empty engine.
    pub fn has_work(&self) -> bool {
        self.first_work.is_some()
    }

    /// Takes a checkpoint before an input, if replaying has become dearer than copying.
    pub fn prepare(&mut self, world: &World) {
        if self.bytes > INPUT_BYTES {
            self.interrupt(Gap::TooLong);
        }
        let bytes = world.bytes();
        let worth = WORK_BETWEEN_CHECKPOINTS + (bytes / BYTES_PER_COMMAND) as u64;
        let is_due = self
            .checkpoints
            .back()
            .is_none_or(|last| (world.work - last.at.work).saturating_add(self.extra_work) > worth);
        let follows_script = self.has_script && bytes <= COPIED_AFTER_SCRIPT_BYTES;
        if !(is_due || follows_script) || bytes > CHECKPOINT_BYTES {
            return;
        }
        (self.extra_work, self.has_script) = (0, false);
        let mut all_bytes = bytes + self.checkpoints.iter().map(|old| old.bytes).sum::<usize>();
        while all_bytes > ALL_CHECKPOINTS_BYTES.max(LEAST_CHECKPOINTS * bytes)
            && let Some(oldest) = self.checkpoints.pop_front()
        {
            all_bytes -= oldest.bytes;
        }
        let (at, world) = (self.mark(world), Arc::new(world.clone()));
        self.checkpoints.push_back(Checkpoint { at, world, bytes });
    }

    /// Adds an input that began `at` a mark, and has left the world as it is now.
    pub fn record(&mut self, at: Mark, input: Input, extra_work: u64, world: &World) {
        // A gap opened while the input was being carried out.
        if let Some(gap) = self.gap.filter(|_| at.era != self.era) {
            return self.interrupt(gap);
        }
        if !matches!(input, Input::Note(_)) {
            self.changes.push(self.entries.len());
        }
        if !self.has_work() && (input.is_work() || !world.engines.main().keyspace().is_empty()) {
            self.first_work = Some(self.entries.len());
        }
        let entry =
            Entry { serial: self.serial, at, input, extra_work, world_bytes: world.bytes() };
        self.serial += 1;
        self.extra_work = self.extra_work.saturating_add(extra_work);
        self.bytes += entry.bytes();
        self.entries.push(entry);
    }

    /// The world changed in a way that was not recorded, so nothing before now can be replayed.
    pub fn interrupt(&mut self, gap: Gap) {
        *self = Self { era: self.era + 1, gap: Some(gap), serial: self.serial, ..Self::default() };
    }

    /// The last input that changed anything.
    pub fn last_change(&self) -> Option<&Entry> {
        self.entries.get(*self.changes.last()?)
    }

    /// The way back to the world as it was at `mark`, or why there is none.
    pub fn replay_to(&self, mark: Mark) -> Result<Replay<'_>, Message> {
        let too_large = || msg!("replay-too-large", mebibytes = CHECKPOINT_BYTES >> 20);
        let checkpoint = self.checkpoints.iter().rev().find(|checkpoint| checkpoint.at <= mark);
        let from = match (checkpoint, self.gap.filter(|_| mark.era != self.era)) {
            (_, Some(Gap::Network)) => return Err(msg!("replay-after-network")),
            (Some(found), None) => found,
            (_, None) if self.checkpoints.is_empty() => return Err(too_large()),
            _ => return Err(msg!("replay-too-far-back")),
        };
        let replay = Replay { from, entries: &self.entries[from.at.inputs..mark.inputs], to: mark };
        if replay.work() > REPLAY_WORK { Err(too_large()) } else { Ok(replay) }
    }

    /// Forgets everything after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.bytes -= self.entries.drain(mark.inputs..).map(|entry| entry.bytes()).sum::<usize>();
        self.changes.truncate(self.changes.partition_point(|&index| index < mark.inputs));
        self.first_work.take_if(|index| *index >= mark.inputs);
        self.checkpoints.retain(|checkpoint| checkpoint.at <= mark);
    }
}

impl Replay<'_> {
    /// In commands and ticks.
    fn work(&self) -> u64 {
        let extra_work: u64 = self.entries.iter().map(|entry| entry.extra_work).sum();
        self.to.work.saturating_sub(self.from.at.work) + extra_work
    }

    /// The same, with the copy of the checkpoint, and with every byte that the replay builds.
    pub fn whole_work(&self) -> u64 {
        self.work() + self.entries.len() as u64 + (self.most_bytes() / BYTES_PER_COMMAND) as u64
    }

    /// The most that the world holds on the way.
    pub fn most_bytes(&self) -> usize {
        self.entries.iter().map(|entry| entry.world_bytes).fold(self.from.bytes, usize::max)
    }

    pub fn run(&self) -> World {
        let mut world = World::clone(&self.from.world);
        for entry in self.entries {
            world.replay_until(entry.at.now);
            world.replay(&entry.input);
        }
        world.replay_until(self.to.now);
        world
    }
}
