//! The table's description of itself.

use super::{ProbingTable, Slot, home_of};
use crate::trace::Tracer;
use crate::trace::probing::{ProbePath, ProbingEvent, ProbingWindow, SlotWindow, SlotsWindow};

/// A tall screen's worth.
const SLOTS_SHOWN: usize = 64;

impl ProbingTable {
    /// A screenful, starting `scroll` slots in.
    pub fn window(&self, scroll: usize) -> ProbingWindow {
        self.window_of(None, slots_from(&self.slots, scroll.min(self.slots.len() - 1)))
    }

    pub fn window_at(&self, path: ProbePath) -> ProbingWindow {
        self.window_of(Some(path), slots_around(&self.slots, path.at))
    }

    pub(super) fn rehash_window(
        &self,
        path: Option<ProbePath>,
        old: &[Slot],
        from: usize,
    ) -> ProbingWindow {
        let window = path.map_or_else(|| self.window(0), |path| self.window_at(path));
        ProbingWindow { old: Some((slots_around(old, from), from)), ..window }
    }

    fn window_of(&self, path: Option<ProbePath>, current: SlotsWindow) -> ProbingWindow {
        let (function, len, tombstones) = (self.function.name(), self.len, self.tombstones);
        ProbingWindow {
            function,
            len,
            tombstones,
            load_percent: self.load_percent,
            path,
            current,
            old: None,
        }
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        path: ProbePath,
        tracer: &Tracer,
        event: impl FnOnce() -> ProbingEvent,
    ) {
        tracer.step(|| (event(), self.window_at(path)));
    }
}

fn slots_around(slots: &[Slot], index: usize) -> SlotsWindow {
    let last_first = slots.len().saturating_sub(SLOTS_SHOWN);
    slots_from(slots, index.saturating_sub(SLOTS_SHOWN / 2).min(last_first))
}

fn slots_from(slots: &[Slot], first: usize) -> SlotsWindow {
    let size = slots.len();
    let shown = slots[first..].iter().take(SLOTS_SHOWN).map(|slot| match slot {
        Slot::Empty => SlotWindow::Empty,
        Slot::Tombstone => SlotWindow::Tombstone,
        Slot::Full(entry) => SlotWindow::Full {
            field: entry.field.label(),
            value: entry.value.label(),
            home: home_of(entry.hash, size),
        },
    });
    SlotsWindow { size, first, slots: shown.collect() }
}
