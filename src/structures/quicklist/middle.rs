//! Changes away from the ends, where nodes split and merge.
//!
//! An insert inside a full node splits it at that place. Splits alone would leave ever more
//! half-empty nodes, so each is followed by merging the neighbours that fit together. As in
//! Redis, a removal merges nothing.

use super::{End, NodeLimit, Numbered, Position, Quicklist};
use crate::trace::quicklist::QuicklistEvent;
use crate::trace::{Label, Tracer, Work};

impl Quicklist {
    /// Inserts next to `pivot`, on the side that is toward `side`.
    pub fn insert(
        &mut self,
        pivot: Position,
        side: End,
        text: &[u8],
        limit: NodeLimit,
        tracer: &Tracer,
    ) {
        let Position { node, at } = pivot;
        let gap = if side == End::Head { at } else { self.pack(node).next(at) };
        if limit.admits(self.pack(node), text) {
            return self.insert_in(node, gap, text, tracer);
        }
        if gap == self.pack(node).edge(side) {
            return self.insert_beside(node, side, text, limit, tracer);
        }
        let back = self.change(node, |pack| pack.split_off(gap));
        let back = self.link_after(Some(node), back);
        tracer.count(Work::Moved, self.pack(back).len());
        tracer.count(Work::PointerWritten, 1);
        self.report(Some(node), None, tracer, || QuicklistEvent::Split {
            node: node.number,
            front_len: self.pack(node).len(),
            back_len: self.pack(back).len(),
        });
        // The element joins the half that the pivot is not in.
        let mut with_pivot = if side == End::Head { back } else { node };
        let nodes_before = self.nodes.len();
        self.insert_beside(with_pivot, side, text, limit, tracer);
        if side == End::Head {
            with_pivot.number += self.nodes.len() - nodes_before;
        }
        self.merge_around(with_pivot, limit, tracer);
    }

    /// Inserts just outside `node`: in its neighbour if that has room, or else in a new node.
    fn insert_beside(
        &mut self,
        node: Numbered,
        side: End,
        text: &[u8],
        limit: NodeLimit,
        tracer: &Tracer,
    ) {
        match (self.neighbour(node, side), side) {
            (Some(other), _) if limit.admits(self.pack(other), text) => {
                self.insert_in(other, self.pack(other).edge(side.opposite()), text, tracer);
            }
            (previous, End::Head) => self.add_node_after(previous, text, tracer),
            (_, End::Tail) => self.add_node_after(Some(node), text, tracer),
        }
    }

    /// Tries the two nodes before `centre`, the two after it, and then `centre` with each side.
    fn merge_around(&mut self, mut centre: Numbered, limit: NodeLimit, tracer: &Tracer) {
        let second_before = self.nodes_from(Some(centre), End::Head).nth(2);
        if self.merge_with_next(second_before, limit, tracer) {
            centre.number -= 1;
        }
        self.merge_with_next(self.neighbour(centre, End::Tail), limit, tracer);
        let previous = self.neighbour(centre, End::Head);
        let merged = self.merge_with_next(previous, limit, tracer);
        self.merge_with_next(if merged { previous } else { Some(centre) }, limit, tracer);
    }

    fn merge_with_next(
        &mut self,
        front: Option<Numbered>,
        limit: NodeLimit,
        tracer: &Tracer,
    ) -> bool {
        let Some(front) = front else { return false };
        let fits = |back: &Numbered| limit.admits_both(self.pack(front), self.pack(*back));
        let Some(back) = self.neighbour(front, End::Tail).filter(fits) else { return false };
        let back = self.unlink(back);
        self.change(front, |pack| pack.append(&back));
        tracer.count(Work::Moved, back.len());
        tracer.count(Work::PointerWritten, 1);
        self.report(Some(front), None, tracer, || QuicklistEvent::Merged {
            node: front.number,
            len: self.pack(front).len(),
        });
        true
    }

    /// Replaces the element at `index`, which is at `position`.
    pub fn replace(
        &mut self,
        index: usize,
        position: Position,
        text: &[u8],
        limit: NodeLimit,
        tracer: &Tracer,
    ) {
        let Position { node, at } = position;
        let (pack, Some(old)) = (self.pack(node), self.get(position)) else { return };
        if old.text_len().max(text.len()) > limit.bytes() || !pack.has_room_for(text.len()) {
            // One of the two needs a node to itself, which an insert and a removal sort out.
            self.insert(position, End::Tail, text, limit, tracer);
            if let Some(old) = self.seek(index, &Tracer::off()) {
                self.remove(old, End::Tail, tracer);
            }
            return;
        }
        let old = old.label();
        self.change(node, |pack| pack.replace(at, text, &Tracer::off()));
        self.report(Some(node), Some(at), tracer, || QuicklistEvent::Replaced {
            old,
            new: Label::new(text),
            node: node.number,
        });
    }

    /// Removes an element, and gives the position of the next one in the direction `toward`.
    pub fn remove(&mut self, position: Position, toward: End, tracer: &Tracer) -> Option<Position> {
        let (next, nodes_before) = (self.step(position, toward), self.nodes.len());
        self.remove_in(position.node, position.at, 1, tracer);
        let mut next = next?;
        if toward == End::Tail && next.node == position.node {
            next = position;
        } else if toward == End::Tail {
            next.node.number -= nodes_before - self.nodes.len();
        }
        Some(next)
    }
}
