//! Every command, with its client, its time and what came of it.
//!
//! Filming a command costs far more than running it, so a busy application's commands are only
//! written down. One is filmed when somebody asks for it, by a replay from the checkpoint before it.
//! The replay must give each command the answer that was kept, or nothing is shown.
//!
//! Typed lines and network commands share one series of *numbers*. Typed commands are always kept,
//! for `:filter`. Checkpoints begin with the first network client; until then the journal serves.
//!
//! | Modules | Their job |
//! |---|---|
//! | `store`, `block`, `packing` | The records, as bytes within a budget |
//! | `sent`, `answer`, `waits` | One command, and what came of it |
//! | `checkpoints`, `replaying` | The world as it was at any record |
//! | `filming`, `stepping` | Films made on demand, and going from one to the next |
//! | `filter`, `burst`, `rows` | What the log shows of it all |

mod answer;
mod block;
mod burst;
mod checkpoints;
mod filming;
mod filter;
mod packing;
mod replaying;
mod rows;
mod sent;
mod stepping;
mod store;
mod waits;

use std::ops::Range;
use std::sync::Arc;

pub use self::answer::{Answer, Counts, Gist, Start};
pub(super) use self::block::{Event, Kept};
pub use self::burst::Burst;
use self::checkpoints::Checkpoints;
pub(super) use self::filming::Visits;
use self::filter::Filter;
pub(super) use self::replaying::Served;
pub use self::rows::{LogEnd, Row};
pub use self::sent::{Heading, Sender, Sent, Shown};
use self::store::Store;
use self::waits::Waits;
use super::journal::{Entry, Journal, Mark};
use super::world::Input;
use super::{Workbench, World};
use crate::trace::Timestamp;

/// Without a network, typed commands are kept only as long as they could be in the log or a film.
const TYPED_LOG_BYTES: usize = 8 << 20;

/// The memory that a capture may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// For the start of every command.
    pub log_bytes: usize,
    /// For the rest of long commands, which only a replay needs.
    pub long_bytes: usize,
    pub checkpoint_bytes: usize,
    pub all_checkpoints_bytes: usize,
}

impl Default for Budget {
    /// Each holds ten minutes at 1,000 commands a second, with values of 1 KB in 100,000 keys.
    fn default() -> Self {
        Self {
            log_bytes: 256 << 20,
            long_bytes: 768 << 20,
            checkpoint_bytes: super::journal::CHECKPOINT_BYTES,
            all_checkpoints_bytes: 1 << 30,
        }
    }
}

#[derive(Clone, Default)]
pub struct Capture {
    budget: Budget,
    store: Store,
    checkpoints: Checkpoints,
    filter: Option<Filter>,
    waits: Waits,
    /// The latest number that was given out.
    number: u64,
    /// Where the first network client came.
    began: Option<u64>,
    /// The journal until then, if it was whole.
    prelude: Option<Arc<[Entry]>>,
}

impl Capture {
    /// True until a network client has connected.
    pub fn is_empty(&self) -> bool {
        self.began.is_none()
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// What it holds, counting each checkpoint as if it shared no value with another.
    pub fn bytes(&self) -> usize {
        self.store.bytes() + self.checkpoints.bytes()
    }

    pub fn latest_number(&self) -> u64 {
        self.number
    }

    /// Commands up to this number were dropped to stay within the budget.
    pub fn dropped(&self) -> u64 {
        match self.store.positions().start {
            0 => 0,
            _ => self.store.first_number().map_or(self.number, |first| first.saturating_sub(1)),
        }
    }

    pub fn command(&self, number: u64) -> Option<Sent<'_>> {
        self.commands(number..number.saturating_add(1)).next()
    }

    /// Those of these numbers that are kept commands, oldest first.
    pub fn commands(&self, numbers: Range<u64>) -> impl DoubleEndedIterator<Item = Sent<'_>> {
        self.store.commands(numbers)
    }

    #[inline]
    pub(super) fn take_number(&mut self) -> u64 {
        self.number += 1;
        self.number
    }

    /// The position of the next record.
    pub(super) fn position(&self) -> u64 {
        self.store.positions().end
    }

    /// Call before the first network client connects. Later calls do nothing.
    pub(super) fn begin(&mut self, journal: &Journal) {
        if self.began.is_none() {
            self.began = Some(self.position());
            self.prelude = journal.gap.is_none().then(|| journal.entries().into());
        }
    }

    /// Call before anything that will be kept. It takes a checkpoint if one is due.
    #[inline]
    pub(super) fn prepare(&mut self, world: &World) {
        if self.began.is_some() && self.checkpoints.may_be_due() {
            let position = self.position();
            self.checkpoints.take_if_due(world, position, &self.budget);
        }
    }

    /// Counts work that a replay would have to repeat, in ordinary commands.
    #[inline]
    pub(super) fn add_work(&mut self, work: u64) {
        self.checkpoints.work = self.checkpoints.work.saturating_add(work);
    }

    pub(super) fn keep(&mut self, at: Timestamp, event: Event) {
        if let Event::Disconnect(client) = event {
            self.waits.abandon(client);
        }
        if self.began.is_some() && !matches!(event, Event::Line(Input::Wait(_))) {
            self.store.open.add(Kept { at, number: self.number, event });
            self.seal_if_full();
        }
    }

    #[inline(always)]
    pub(super) fn keep_command(&mut self, heading: &Heading, words: &[&[u8]]) {
        self.store.open.add_command(heading, words);
        if matches!(heading.answer.gist, Gist::Silence) {
            self.waits.begin(heading, words);
        }
        if let Some(filter) = &mut self.filter {
            filter.look_at(heading, words);
        }
        self.seal_if_full();
    }

    #[inline]
    fn seal_if_full(&mut self) {
        if self.store.open.is_full() {
            self.seal();
        }
    }

    #[cold]
    fn seal(&mut self) {
        let most = if self.is_empty() { TYPED_LOG_BYTES } else { usize::MAX };
        self.store.seal(&Budget { log_bytes: self.budget.log_bytes.min(most), ..self.budget });
        self.checkpoints.forget_before(self.store.whole_from());
        let dropped = self.dropped();
        self.filter.iter_mut().for_each(|filter| filter.forget_through(dropped));
    }

    /// The world has changed in a way that was not kept, so no replay may pass this point.
    pub(super) fn interrupt(&mut self) {
        self.checkpoints.cut_at(self.position());
    }

    /// Forgets the lines that were undone. Their numbers are not used again.
    pub(super) fn truncate(&mut self, mark: Mark) {
        let first_undone = self
            .store
            .range(mark.records..self.position())
            .find_map(|(_, kept)| matches!(kept.event, Event::Command(_)).then_some(kept.number));
        if let Some((filter, number)) = self.filter.as_mut().zip(first_undone) {
            filter.forget_from(number);
        }
        self.store.truncate(mark.records);
        self.checkpoints.forget_after(mark.records, mark.now);
    }
}

impl Workbench {
    pub fn capture(&self) -> &Capture {
        &self.session.history.capture
    }

    pub fn set_capture_budget(&mut self, budget: Budget) {
        self.session.history.capture.budget = budget;
    }

    /// The world was changed off the record, so replays and a saved capture begin again from here.
    pub fn restart_capture(&mut self) {
        let history = &mut self.session.history;
        history.journal.interrupt(super::journal::Gap::Network);
        let capture = &mut history.capture;
        (capture.began, capture.prelude) = (Some(capture.position()), None);
        capture.checkpoints = Checkpoints::default();
        if self.setup.journal {
            capture.prepare(&self.session.world);
        }
    }
}
