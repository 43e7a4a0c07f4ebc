//! A list: one listpack while it is small, and a quicklist of them beyond.
//!
//! Of all the types, only a list converts back as it shrinks.

mod indexes;
mod search;

use std::ops::Range;

pub use self::indexes::{index_range, index_within};
use super::{Contents, Edit};
use crate::structures::bytes::Bytes;
use crate::structures::listpack::{Element, Listpack};
pub use crate::structures::quicklist::End;
use crate::structures::quicklist::{NodeLimit, Quicklist};
use crate::trace::keyspace::ConversionCause;
use crate::trace::{Tracer, Window, Work};

const SETTING: &str = "list-max-listpack-size";

#[derive(Clone, Debug, PartialEq)]
pub enum List {
    Packed(Listpack),
    Linked(Quicklist),
}

impl Default for List {
    fn default() -> Self {
        Self::Packed(Listpack::default())
    }
}

fn node_limit(edit: &Edit) -> NodeLimit {
    NodeLimit::from_fill(edit.settings.list_max_listpack_size)
}

impl List {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.len(),
            Self::Linked(list) => list.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// From head to tail.
    pub fn iter(&self) -> impl Iterator<Item = Bytes> {
        self.range(0..self.len(), &Tracer::off())
    }

    pub fn range<'a>(
        &'a self,
        range: Range<usize>,
        tracer: &Tracer,
    ) -> impl Iterator<Item = Bytes> + use<'a> {
        let (mut packed, mut linked) = (None, None);
        match self {
            _ if range.is_empty() => {}
            Self::Packed(pack) => {
                packed = Some(pack.entries_between(pack.seek(range.start, tracer), pack.end()));
            }
            Self::Linked(list) => linked = Some(list.iter_from(list.seek(range.start, tracer))),
        }
        tracer.count(Work::Visited, range.len().saturating_sub(1));
        let packed = packed.into_iter().flatten().map(|(_, element)| element);
        packed.chain(linked.into_iter().flatten()).take(range.len()).map(Element::to_bytes)
    }

    /// The first or last element.
    #[inline]
    pub fn peek(&self, end: End) -> Option<Bytes> {
        let element = match self {
            Self::Packed(pack) => pack.get(pack.outermost(end)?),
            Self::Linked(list) => list.get(list.end_position(end)?),
        };
        element.map(Element::to_bytes)
    }

    /// Pushes the elements one after another, so at the head they end up reversed.
    #[inline]
    pub fn push(&mut self, end: End, elements: &[impl AsRef<[u8]>], edit: &Edit) {
        self.make_room_for(elements, edit);
        elements.iter().for_each(|element| self.push_in_place(end, element.as_ref(), edit));
    }

    #[inline]
    fn push_in_place(&mut self, end: End, element: &[u8], edit: &Edit) {
        match self {
            Self::Packed(pack) => pack.insert(pack.edge(end), &[element], edit.tracer),
            Self::Linked(list) => list.push(end, element, node_limit(edit), edit.tracer),
        }
    }

    #[inline]
    pub fn pop(&mut self, end: End, edit: &Edit) -> Option<Bytes> {
        let element = self.peek(end)?;
        self.remove_from(end, 1, edit.tracer);
        self.shrink(edit);
        Some(element)
    }

    /// Up to `count` elements, the outermost first.
    pub fn pop_many(&mut self, end: End, count: usize, edit: &Edit) -> Vec<Bytes> {
        let count = count.min(self.len());
        let first = if end == End::Head { 0 } else { self.len() - count };
        let mut popped: Vec<Bytes> = self.range(first..first + count, &Tracer::off()).collect();
        if end == End::Tail {
            popped.reverse();
        }
        if count > 0 {
            self.remove_from(end, count, edit.tracer);
            self.shrink(edit);
        }
        popped
    }

    /// Pops an element and pushes it again.
    pub fn rotate(&mut self, from: End, to: End, edit: &Edit) -> Option<Bytes> {
        let element = self.peek(from)?;
        self.remove_from(from, 1, edit.tracer);
        self.push(to, &[&element], edit);
        self.shrink(edit);
        Some(element)
    }

    /// Removes everything outside `kept`.
    pub fn trim(&mut self, kept: Range<usize>, edit: &Edit) {
        let after = self.len() - kept.end;
        self.remove_from(End::Head, kept.start, edit.tracer);
        self.remove_from(End::Tail, after, edit.tracer);
        self.shrink(edit);
    }

    /// Replaces the element at `index`, which must exist.
    pub fn set(&mut self, index: usize, element: &[u8], edit: &Edit) {
        self.make_room_for(&[element], edit);
        match self {
            Self::Packed(pack) => pack.replace(pack.seek(index, edit.tracer), element, edit.tracer),
            Self::Linked(list) => {
                if let Some(position) = list.seek(index, edit.tracer) {
                    list.replace(index, position, element, node_limit(edit), edit.tracer);
                }
            }
        }
        self.shrink(edit);
    }

    #[inline]
    fn remove_from(&mut self, end: End, count: usize, tracer: &Tracer) {
        match self {
            Self::Packed(pack) => {
                let first = if end == End::Head { 0 } else { pack.len() - count };
                pack.remove(pack.seek(first, &Tracer::off()), count, tracer);
            }
            Self::Linked(list) => list.remove_from(end, count, tracer),
        }
    }

    /// Like Redis, it converts before the change, on the assumption that all will be added.
    #[inline]
    fn make_room_for(&mut self, elements: &[impl AsRef<[u8]>], edit: &Edit) {
        let (Self::Packed(pack), limit) = (&mut *self, node_limit(edit)) else { return };
        let more_bytes: usize = elements.iter().map(|element| element.as_ref().len()).sum();
        let cause = if pack.len() + elements.len() > limit.entries() {
            ConversionCause::TooMany { setting: SETTING, limit: limit.entries() }
        } else if pack.as_bytes().len() + more_bytes > limit.bytes() {
            ConversionCause::TooLarge { setting: SETTING, limit: limit.bytes() }
        } else {
            return;
        };
        *self = Self::Linked(std::mem::take(pack).into());
        edit.converted(self, "listpack", cause);
    }

    /// After a removal: gives memory back, and becomes one listpack again if that is enough.
    #[inline]
    fn shrink(&mut self, edit: &Edit) {
        let Self::Linked(list) = self else { return };
        list.compact_if_sparse();
        if let Some(pack) = list.only_node().filter(|pack| node_limit(edit).is_half_empty(pack)) {
            *self = Self::Packed(pack.clone());
            edit.converted(self, "quicklist", ConversionCause::SmallAgain);
        }
    }
}

impl Contents for List {
    fn payload_bytes(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.payload_bytes(),
            Self::Linked(list) => list.payload_bytes(),
        }
    }

    fn allocated_bytes(&self) -> usize {
        match self {
            Self::Packed(pack) => pack.allocated_bytes(),
            Self::Linked(list) => list.allocated_bytes(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self {
            Self::Packed(_) => "listpack",
            Self::Linked(_) => "quicklist",
        }
    }

    fn is_spent(&self) -> bool {
        self.is_empty()
    }

    fn window(&self, scroll: usize) -> Window {
        match self {
            Self::Packed(pack) => pack.window(scroll).into(),
            Self::Linked(list) => list.window(scroll).into(),
        }
    }
}
