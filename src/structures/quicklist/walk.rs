//! Getting about in a quicklist: from node to node, and then within one.

use super::{End, Numbered, Quicklist};
use crate::structures::listpack::{Cursor, Element};
use crate::trace::quicklist::QuicklistEvent;
use crate::trace::{Label, Tracer, Work};

/// The place of an element. A change spoils the positions that come after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub(super) node: Numbered,
    pub(super) at: Cursor,
}

impl Quicklist {
    #[inline]
    pub(super) fn end_node(&self, end: End) -> Option<Numbered> {
        match end {
            End::Head => self.head.map(|id| Numbered { id, number: 0 }),
            End::Tail => self.tail.map(|id| Numbered { id, number: self.nodes.len() - 1 }),
        }
    }

    #[inline]
    pub(super) fn neighbour(&self, node: Numbered, toward: End) -> Option<Numbered> {
        let (links, number) = (&self.nodes[node.id], node.number);
        match toward {
            End::Head => links.previous.map(|id| Numbered { id, number: number - 1 }),
            End::Tail => links.next.map(|id| Numbered { id, number: number + 1 }),
        }
    }

    /// `from` and the nodes beyond it.
    pub(super) fn nodes_from(
        &self,
        from: Option<Numbered>,
        toward: End,
    ) -> impl Iterator<Item = Numbered> {
        std::iter::successors(from, move |&node| self.neighbour(node, toward))
    }

    /// The first or last element.
    #[inline]
    pub fn end_position(&self, end: End) -> Option<Position> {
        self.outermost_in(self.end_node(end)?, end)
    }

    #[inline]
    fn outermost_in(&self, node: Numbered, end: End) -> Option<Position> {
        Some(Position { node, at: self.pack(node).outermost(end)? })
    }

    /// The next element in one direction.
    #[inline]
    pub fn step(&self, Position { node, at }: Position, toward: End) -> Option<Position> {
        match self.pack(node).step(at, toward) {
            Some(at) => Some(Position { node, at }),
            None => self.outermost_in(self.neighbour(node, toward)?, toward.opposite()),
        }
    }

    #[inline]
    pub fn get(&self, position: Position) -> Option<Element<'_>> {
        self.pack(position.node).get(position.at)
    }

    /// Walks to an index from the nearer end, a node at a time.
    pub fn seek(&self, index: usize, tracer: &Tracer) -> Option<Position> {
        let after = self.len().checked_sub(index)?.checked_sub(1)?;
        let (from, mut left) = if index <= after { (End::Head, index) } else { (End::Tail, after) };
        for node in self.nodes_from(self.end_node(from), from.opposite()) {
            let (pack, number) = (self.pack(node), node.number);
            tracer.count(Work::Visited, 1);
            if left < pack.len() {
                let within = if from == End::Head { left } else { pack.len() - 1 - left };
                let at = pack.seek(within, &Tracer::off());
                self.report(Some(node), Some(at), tracer, || QuicklistEvent::Reached {
                    element: pack.get(at).map(Element::label).unwrap_or_default(),
                    node: number,
                    index,
                });
                return Some(Position { node, at });
            }
            left -= pack.len();
            let skipped = || QuicklistEvent::Skipped { node: number, len: pack.len(), left };
            self.report(Some(node), None, tracer, skipped);
        }
        None
    }

    /// Whether the element at `position` is `wanted`.
    #[inline]
    pub fn holds(&self, position: Position, wanted: Element, tracer: &Tracer) -> bool {
        let other = self.get(position);
        let equal = other == Some(wanted);
        tracer.count(Work::Compared, 1);
        self.report(Some(position.node), Some(position.at), tracer, || QuicklistEvent::Compared {
            node: position.node.number,
            wanted: wanted.label(),
            other: other.map_or_else(Label::default, Element::label),
            equal,
        });
        equal
    }

    /// The elements from `from` to the tail.
    pub fn iter_from(&self, from: Option<Position>) -> impl Iterator<Item = Element<'_>> {
        self.nodes_from(from.map(|from| from.node), End::Tail).flat_map(move |node| {
            let pack = self.pack(node);
            let start = from.filter(|from| from.node == node).map_or(pack.start(), |from| from.at);
            pack.entries_between(start, pack.end()).map(|(_, element)| element)
        })
    }
}
