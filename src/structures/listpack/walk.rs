//! Getting about in a listpack: one entry at a time, in either direction.

use std::cmp::Ordering;

use super::entry::last_entry_bytes;
use super::{Element, HEADER_BYTES, Listpack};
use crate::trace::listpack::ListpackEvent;
use crate::trace::{Label, Tracer, Work};

/// The place of an entry, or of the end. A change spoils the cursors that come after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub(super) offset: usize,
    pub(super) index: usize,
}

impl Cursor {
    /// How many entries come before it.
    pub fn index(self) -> usize {
        self.index
    }
}

/// Two neighbouring entries: a field and its value, or a member and its score.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    /// The place of `key`.
    pub at: Cursor,
    pub key: Element<'a>,
    pub value: Element<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Head,
    Tail,
}

impl End {
    pub fn opposite(self) -> Self {
        if self == Self::Head { Self::Tail } else { Self::Head }
    }
}

impl Listpack {
    pub fn start(&self) -> Cursor {
        Cursor { offset: HEADER_BYTES, index: 0 }
    }

    /// Just past the last entry.
    pub fn end(&self) -> Cursor {
        Cursor { offset: self.bytes.len() - 1, index: self.len }
    }

    #[inline]
    pub fn get(&self, at: Cursor) -> Option<Element<'_>> {
        self.entries_between(at, self.end()).next().map(|(_, element)| element)
    }

    /// One entry on; the end stays where it is.
    #[inline]
    pub fn next(&self, at: Cursor) -> Cursor {
        let mut rest = self.entries_between(at, self.end());
        rest.next();
        rest.front
    }

    #[inline]
    pub fn previous(&self, at: Cursor) -> Option<Cursor> {
        self.entries_between(self.start(), at).next_back().map(|(cursor, _)| cursor)
    }

    /// Where an entry goes to become the first or the last.
    #[inline]
    pub fn edge(&self, end: End) -> Cursor {
        if end == End::Head { self.start() } else { self.end() }
    }

    /// The first or last entry.
    #[inline]
    pub fn outermost(&self, end: End) -> Option<Cursor> {
        match end {
            End::Head => Some(self.start()).filter(|_| !self.is_empty()),
            End::Tail => self.previous(self.end()),
        }
    }

    /// The next entry in one direction.
    #[inline]
    pub fn step(&self, at: Cursor, toward: End) -> Option<Cursor> {
        match toward {
            End::Head => self.previous(at),
            End::Tail => Some(self.next(at)).filter(|&next| next != self.end()),
        }
    }

    /// Walks to an entry from the nearer end. Past the last entry, it gives the end.
    pub fn seek(&self, index: usize, tracer: &Tracer) -> Cursor {
        let Some(after) = self.len.checked_sub(index.saturating_add(1)) else { return self.end() };
        let from_back = after < index;
        let found =
            if from_back { self.entries().nth_back(after) } else { self.entries().nth(index) };
        let (at, passed) = (found.map_or(self.end(), |(at, _)| at), index.min(after));
        tracer.count(Work::Visited, passed + 1);
        self.report(at, tracer, || ListpackEvent::Reached {
            element: self.label_at(at),
            passed,
            from_back,
        });
        at
    }

    /// The first entry that holds `text`. Of a pair, only the first half is compared.
    #[inline]
    pub fn find(&self, text: &[u8], tracer: &Tracer) -> Option<Cursor> {
        let (wanted, width) = (Element::of(text), self.layout.width());
        let mut entries = self.entries();
        while let Some((at, element)) = entries.next() {
            let equal = element == wanted;
            self.report_match(at, text, equal, tracer);
            if equal {
                return Some(at);
            }
            if width == 2 {
                entries.next();
            }
        }
        self.report(self.end(), tracer, || ListpackEvent::Missing {
            layout: self.layout,
            wanted: Label::new(text),
            compared: self.len / width,
        });
        None
    }

    /// For an owner that searches by itself: the entry at `at` is, or is not, `wanted`.
    #[inline(always)]
    pub fn report_match(&self, at: Cursor, wanted: &[u8], equal: bool, tracer: &Tracer) {
        tracer.count(Work::Compared, 1);
        self.report(at, tracer, || ListpackEvent::Compared {
            layout: self.layout,
            index: at.index,
            wanted: Label::new(wanted),
            other: self.label_at(at),
            equal,
        });
    }

    /// For an owner that keeps its entries sorted: how `wanted` sorts against the one at `at`.
    #[inline(always)]
    pub fn report_order(&self, at: Cursor, wanted: &[u8], order: Ordering, tracer: &Tracer) {
        tracer.count(Work::Compared, 1);
        self.report(at, tracer, || ListpackEvent::Ordered {
            wanted: Label::new(wanted),
            other: self.label_at(at),
            order,
        });
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Element<'_>> + ExactSizeIterator {
        self.entries().map(|(_, element)| element)
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        self.entries_between(self.start(), self.end())
    }

    /// From `front` up to, but without, `back`.
    #[inline]
    pub fn entries_between(&self, front: Cursor, back: Cursor) -> Entries<'_> {
        Entries { bytes: &self.bytes, front, back }
    }

    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = Pair<'_>> {
        self.entries().pairs()
    }
}

/// The entries between two cursors, each with its place.
#[derive(Clone)]
pub struct Entries<'a> {
    bytes: &'a [u8],
    front: Cursor,
    back: Cursor,
}

impl<'a> Entries<'a> {
    /// The place of the next entry.
    pub fn front(&self) -> Cursor {
        self.front
    }

    pub fn pairs(self) -> impl DoubleEndedIterator<Item = Pair<'a>> {
        Pairs(self)
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Cursor, Element<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let at = Some(self.front).filter(|front| front.index < self.back.index)?;
        let (element, size) = Element::read(&self.bytes[at.offset..]);
        self.front = Cursor { offset: at.offset + size, index: at.index + 1 };
        Some((at, element))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.back.index.saturating_sub(self.front.index);
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Entries<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let after = Some(self.back).filter(|back| back.index > self.front.index)?;
        let offset = after.offset - last_entry_bytes(&self.bytes[..after.offset]);
        self.back = Cursor { offset, index: after.index - 1 };
        Some((self.back, Element::read(&self.bytes[offset..]).0))
    }
}

impl ExactSizeIterator for Entries<'_> {}

struct Pairs<'a>(Entries<'a>);

impl<'a> Iterator for Pairs<'a> {
    type Item = Pair<'a>;

    #[inline]
    fn next(&mut self) -> Option<Pair<'a>> {
        let ((at, key), (_, value)) = (self.0.next()?, self.0.next()?);
        Some(Pair { at, key, value })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() / 2, Some(self.0.len() / 2))
    }
}

impl DoubleEndedIterator for Pairs<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        let ((_, value), (at, key)) = (self.0.next_back()?, self.0.next_back()?);
        Some(Pair { at, key, value })
    }
}
