//! Copies of the world, spaced by what it would cost to replay the commands between them.
//!
//! Work is counted in ordinary commands. A dearer one counts as several.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Budget;
use crate::trace::Timestamp;
use crate::workbench::World;

/// The spacing in an empty world, which is some 10 ms of replay.
const LEAST_SPACING: u64 = 20_000;
/// A larger world is copied less often, so that copying takes a small share of the time.
const BYTES_PER_SPACING: usize = 64;
/// About half a second of replay.
const MOST_SPACING: u64 = 1_000_000;
/// No replay is longer. To stay within their budget, checkpoints are first thinned out to this.
const LONGEST_REPLAY: u64 = 2 * MOST_SPACING;

#[derive(Clone)]
pub(super) struct Checkpoint {
    /// The position of the first record after it.
    pub position: u64,
    pub world: Arc<World>,
    work: u64,
    bytes: usize,
    /// The last position that a replay from here may reach, if no checkpoint followed in time.
    reach: Option<u64>,
}

/// Why no replay leads to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum OutOfReach {
    TooOld,
    TooLarge,
}

#[derive(Clone, Default)]
pub(super) struct Checkpoints {
    kept: VecDeque<Checkpoint>,
    /// Of everything that was recorded so far.
    pub work: u64,
    /// Until then no checkpoint can be due.
    next_look: u64,
    /// One was due, and the world was too large.
    has_skipped: bool,
}

impl Checkpoints {
    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    pub fn oldest(&self) -> Option<&Checkpoint> {
        self.kept.front()
    }

    #[inline]
    pub fn may_be_due(&self) -> bool {
        self.work >= self.next_look
    }

    /// `position` is that of the record that is about to be made.
    #[cold]
    pub fn take_if_due(&mut self, world: &World, position: u64, budget: &Budget) {
        let (bytes, work) = (world.bytes(), self.work);
        let spacing = MOST_SPACING.min(LEAST_SPACING + (bytes / BYTES_PER_SPACING) as u64);
        self.next_look = work + LEAST_SPACING;
        if let Some(last) = self.kept.back_mut().filter(|last| last.reach.is_none()) {
            if work - last.work < spacing {
                self.next_look = self.next_look.min(last.work + spacing);
                return;
            }
            if work - last.work > LONGEST_REPLAY {
                last.reach = Some(position.saturating_sub(1));
            }
        }
        if bytes > budget.checkpoint_bytes {
            self.has_skipped = true;
            return;
        }
        while self.bytes() + bytes > budget.all_checkpoints_bytes && self.thin().is_some() {}
        let world = Arc::new(world.clone());
        self.kept.push_back(Checkpoint { position, world, work, bytes, reach: None });
    }

    /// Drops the checkpoint that leaves the shortest replay, or else the oldest.
    fn thin(&mut self) -> Option<Checkpoint> {
        let gap_without = |index: usize| {
            let (before, own) = (&self.kept[index - 1], &self.kept[index]);
            let gap = self.kept.get(index + 1).map_or(self.work, |next| next.work) - before.work;
            let is_bridged = gap <= LONGEST_REPLAY && before.reach.or(own.reach).is_none();
            is_bridged.then_some((gap, index))
        };
        let spared = (1..self.kept.len()).filter_map(gap_without).min();
        self.kept.remove(spared.map_or(0, |(_, index)| index))
    }

    /// The world changed at `position` in a way that no replay would repeat.
    pub fn cut_at(&mut self, position: u64) {
        self.kept.back_mut().into_iter().for_each(|last| _ = last.reach.get_or_insert(position));
        self.next_look = 0;
    }

    pub fn forget_before(&mut self, position: u64) {
        self.kept.retain(|checkpoint| checkpoint.position >= position);
        if self.kept.is_empty() {
            self.next_look = 0;
        }
    }

    pub fn forget_after(&mut self, position: u64, now: Timestamp) {
        self.kept.retain(|checkpoint| checkpoint.is_at_or_before(position, now));
        self.next_look = 0;
    }

    /// The checkpoint from which to replay the records before `position`, and the time until `now`.
    pub fn before(&self, position: u64, now: Timestamp) -> Result<&Checkpoint, OutOfReach> {
        match self.kept.iter().rfind(|checkpoint| checkpoint.is_at_or_before(position, now)) {
            Some(found) if found.reach.is_none_or(|reach| position <= reach) => Ok(found),
            _ if self.has_skipped => Err(OutOfReach::TooLarge),
            _ => Err(OutOfReach::TooOld),
        }
    }
}

impl Checkpoint {
    fn is_at_or_before(&self, position: u64, now: Timestamp) -> bool {
        self.position <= position && self.world.now() <= now
    }
}
