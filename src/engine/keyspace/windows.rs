//! The keyspace's description of itself.

use super::Keyspace;
use super::compaction::FEWEST_VACANT;
use crate::structures::handle::Handle;
use crate::trace::keyspace::{KeyEvent, MemoryWindow, Share};
use crate::trace::table::TableFocus;
use crate::trace::{Figure, Scene, Slot, Tracer, Window};

/// A figure that needs a scan is exact up to this many keys, and estimated beyond.
pub(super) const EXACT_UP_TO: usize = 10_000;
/// A tall screen's worth.
pub(super) const KEYS_SHOWN: usize = 48;

/// Where the viewer is looking, beyond the key that was last touched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewpoint {
    /// Rows that the user scrolled each panel by.
    pub scroll: [isize; Slot::COUNT],
    /// The end of the heap's path that last moved.
    pub heap_index: usize,
}

impl Viewpoint {
    pub fn rows_scrolled(&self, slot: Slot) -> usize {
        self.scroll[slot as usize].max(0).unsigned_abs()
    }
}

/// Which windows a change may have put out of date, beyond those that had steps of their own.
#[derive(Clone, Copy)]
pub(super) enum Affected {
    /// Those that describe keys: the eviction order, the deadlines and the memory.
    Keys,
    /// Those, and this key's value, which was replaced as a whole.
    Value(Handle),
    /// Those, and the buckets.
    Everything,
}

/// How many of `population` keys pass a test, given the verdicts on all or on some of them.
pub(super) fn count_among(verdicts: impl Iterator<Item = bool>, population: usize) -> Figure {
    let (passed, seen) =
        verdicts.fold((0, 0), |(passed, seen), verdict| (passed + usize::from(verdict), seen + 1));
    if population <= EXACT_UP_TO {
        return Figure::Exact(passed);
    }
    Figure::Estimate(passed * population / seen.max(1_usize))
}

impl Keyspace {
    pub fn scene(&self, viewpoint: &Viewpoint) -> Scene {
        let mut scene = Scene::at(self.keys.now);
        let hash =
            self.focus.hash.wrapping_add_signed(viewpoint.scroll[Slot::Buckets as usize] as i32);
        scene.show(Window::from(
            self.keys.databases[self.focus.table].window(TableFocus { hash, depth: 0 }),
        ));
        scene.show(self.order_window(viewpoint.rows_scrolled(Slot::Order)));
        scene.show(self.expiry_window(viewpoint));
        scene.show(Window::from(self.memory_window()));
        scene.database = self.keys.databases.number_of(self.focus.table);
        if let Some(handle) = self.focus.entry {
            scene.subject = Some(self.subject(handle));
            scene.show(
                self.entry(handle).value().contents().window(viewpoint.rows_scrolled(Slot::Value)),
            );
        }
        scene
    }

    fn order_window(&self, scroll: usize) -> Window {
        self.order.policy().window(scroll, &self.keys)
    }

    fn expiry_window(&self, viewpoint: &Viewpoint) -> Window {
        let scroll = viewpoint.scroll[Slot::Expiry as usize];
        match &self.heap {
            Some(heap) => heap.window(viewpoint.heap_index.saturating_add_signed(scroll)).into(),
            None => self.deadlines_window(viewpoint.rows_scrolled(Slot::Expiry)).into(),
        }
    }

    pub fn memory_window(&self) -> MemoryWindow {
        let (settings, all) = (self.settings(), self.keys.usage.all);
        let share = |handle: Handle| Share {
            key: self.keys.label(handle),
            database: self.keys.databases.number_of(handle.table),
            bytes: self.charge_of(handle),
        };
        MemoryWindow {
            used: self.used_memory(),
            limit: settings.maxmemory,
            accounting: settings.accounting,
            policy_name: settings.policy.name(),
            rule: settings.policy.rule,
            volatile_only: settings.policy.volatile_only,
            keys: all.keys,
            key_bytes: all.key_bytes,
            value_bytes: all.value_bytes,
            overhead: self.overhead(self.keys.format),
            evicted: self.stats.evicted,
            expired: self.stats.expired,
            shares: self.gauge_order().take(KEYS_SHOWN).map(share).collect(),
        }
    }

    /// The keys that the policy keeps in order, and then the others in the order of their slots.
    fn gauge_order(&self) -> impl Iterator<Item = Handle> {
        let ordered = self.order.policy().in_order();
        let has_order = ordered.is_some();
        // While there are few keys, compaction keeps them all among these first slots.
        let by_slot = self.keys.databases.tables().flat_map(|(table, own)| {
            own.entries().first_ids(2 * FEWEST_VACANT).map(move |id| Handle { table, id })
        });
        let others = by_slot.filter(move |&handle| !has_order || !self.keys.is_candidate(handle));
        ordered.into_iter().flatten().chain(others)
    }

    /// Reports a step about whole keys.
    #[inline(always)]
    pub(super) fn report(&self, tracer: &Tracer, event: impl FnOnce() -> KeyEvent) {
        self.report_on(Affected::Keys, tracer, event);
    }

    #[inline(always)]
    pub(super) fn report_on(
        &self,
        affected: Affected,
        tracer: &Tracer,
        event: impl FnOnce() -> KeyEvent,
    ) {
        tracer.step(|| (event(), self.memory_window()));
        self.refresh(affected, tracer);
    }

    /// Brings the latest step's windows up to date. This is the only place that does, and it runs
    /// after each step about whole keys, and at the end of each command and tick.
    #[inline(always)]
    pub(super) fn refresh(&self, affected: Affected, tracer: &Tracer) {
        if tracer.is_watching() {
            self.refresh_watched(affected, tracer);
        }
    }

    fn refresh_watched(&self, affected: Affected, tracer: &Tracer) {
        tracer.refresh(Slot::Memory, |_| self.memory_window().into());
        tracer.refresh(Slot::Order, |_| self.order_window(0));
        tracer.refresh(Slot::Expiry, |filmed| {
            let heap_index = if let Some(Window::Heap(heap)) = filmed { heap.focus } else { 0 };
            self.expiry_window(&Viewpoint { heap_index, ..Viewpoint::default() })
        });
        match affected {
            Affected::Keys => {}
            Affected::Value(handle) => {
                tracer.refresh(Slot::Value, |_| self.entry(handle).value().contents().window(0));
            }
            Affected::Everything => tracer.refresh(Slot::Buckets, |_| {
                self.keys.databases[self.focus.table].window(TableFocus::default()).into()
            }),
        }
    }
}
