//! The keyspace's description of itself.

use super::Keyspace;
use super::order::Order;
use crate::trace::keyspace::KeyEvent;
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
        let mut scene = Scene::at(self.now);
        let hash =
            self.focus.hash.wrapping_add_signed(viewpoint.scroll[Slot::Buckets as usize] as i32);
        scene.show(Window::from(
            self.databases[self.focus.table].window(TableFocus { hash, depth: 0 }),
        ));
        scene.show(self.order_window(viewpoint.rows_scrolled(Slot::Order)));
        scene.show(self.expiry_window(viewpoint));
        scene.show(Window::from(self.memory_window()));
        scene.database = self.databases.number_of(self.focus.table);
        if let Some(handle) = self.focus.entry {
            scene.subject = Some(self.subject(handle));
            scene.show(
                self.entry(handle).value.contents().window(viewpoint.rows_scrolled(Slot::Value)),
            );
        }
        scene
    }

    pub(super) fn order_window(&self, scroll: usize) -> Window {
        let names = self.databases.names();
        match &self.order {
            Order::Recency { list, .. } => list.window(scroll, &names).into(),
            Order::Frequency { buckets, .. } => buckets.window(scroll, &names).into(),
            Order::Unordered(sampler) => self.pool_window(sampler).into(),
        }
    }

    pub(super) fn expiry_window(&self, viewpoint: &Viewpoint) -> Window {
        let scroll = viewpoint.scroll[Slot::Expiry as usize];
        match &self.heap {
            Some(heap) => heap.window(viewpoint.heap_index.saturating_add_signed(scroll)).into(),
            None => self.deadlines_window(viewpoint.rows_scrolled(Slot::Expiry)).into(),
        }
    }

    /// A step that changed every structure at once.
    pub(super) fn report_everything(&self, tracer: &Tracer, event: KeyEvent) {
        self.report_memory(tracer, || event);
        tracer.also(|| self.databases[self.focus.table].window(TableFocus::default()));
        tracer.also(|| self.expiry_window(&Viewpoint::default()));
    }
}
