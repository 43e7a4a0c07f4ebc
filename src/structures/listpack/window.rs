//! The listpack's description of itself.

use super::{Cursor, Element, Listpack};
use crate::trace::listpack::{EntryWindow, ListpackEvent, ListpackWindow};
use crate::trace::{Label, Tracer};

/// A tall screen's worth. A multiple of four, so that neither it nor its half cuts a pair.
const ENTRIES_SHOWN: usize = 64;

impl Listpack {
    /// A screenful, starting `scroll` elements or pairs in.
    pub fn window(&self, scroll: usize) -> ListpackWindow {
        let width = self.layout.width();
        let first = scroll.min((self.len / width).saturating_sub(1)) * width;
        self.window_from(self.seek(first, &Tracer::off()), None)
    }

    /// A screenful around `focus`.
    pub fn window_at(&self, focus: Cursor) -> ListpackWindow {
        let reach = ENTRIES_SHOWN / 2 + focus.index % self.layout.width();
        let before = self.entries_between(self.start(), focus).rev().take(reach);
        self.window_from(before.fold(focus, |_, (at, _)| at), Some(focus.index))
    }

    fn window_from(&self, first: Cursor, focus: Option<usize>) -> ListpackWindow {
        let shown = self.entries_between(first, self.end()).take(ENTRIES_SHOWN);
        ListpackWindow {
            layout: self.layout,
            len: self.len,
            total_bytes: self.bytes.len(),
            focus,
            first: first.index,
            entries: shown.map(|(at, element)| self.entry_window(at, element)).collect(),
        }
    }

    fn entry_window(&self, at: Cursor, element: Element) -> EntryWindow {
        let (entry, tag_len) = (&self.bytes[at.offset..][..element.entry_bytes()], element.tag().1);
        EntryWindow {
            label: element.label(),
            is_integer: matches!(element, Element::Integer(_)),
            offset: at.offset,
            bytes: entry.len(),
            tag: entry[..tag_len].into(),
            back_length: entry[tag_len + element.data().len()..].into(),
        }
    }

    pub(super) fn label_at(&self, at: Cursor) -> Label {
        self.get(at).map(Element::label).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        at: Cursor,
        tracer: &Tracer,
        event: impl FnOnce() -> ListpackEvent,
    ) {
        tracer.step(|| (event(), self.window_at(at)));
    }
}
