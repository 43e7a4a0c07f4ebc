//! A quicklist: a doubly linked list of small listpacks.
//!
//! **Idea.** A linked list spends two links on every element; one listpack shifts all its bytes
//! on every change. Linking listpacks of bounded size shares the links among many elements, and
//! confines each shift to one node.
//!
//! **Invariant.** No node is empty. An insert fills a node only up to the [`NodeLimit`]; an
//! element too large for any node gets one to itself.
//!
//! **Cost.** O(1) at either end. O(N) in the middle, though a walk to an index passes a whole node
//! by its count, without opening it.

mod limit;
mod middle;
#[cfg(test)]
mod tests;
mod walk;
mod window;

pub use self::limit::NodeLimit;
pub use self::walk::Position;
use super::arena::{Arena, Id};
pub use super::listpack::End;
use super::listpack::{Cursor, Element, Listpack};
use super::value_prices::QUICKLIST_NODE;
use crate::trace::quicklist::QuicklistEvent;
use crate::trace::{Label, Tracer, Work};

#[derive(Clone, Debug, Default, PartialEq)]
struct Node {
    previous: Option<Id>,
    next: Option<Id>,
    pack: Listpack,
}

/// A node, and how many come before it. The algorithms need only the id; the number is for
/// telling the steps, and costs nothing to carry along.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Numbered {
    id: Id,
    number: usize,
}

/// Sums over all the nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    len: usize,
    payload_bytes: usize,
    allocated_bytes: usize,
}

impl Totals {
    #[inline]
    fn count(&mut self, pack: &Listpack, operation: impl Fn(usize, usize) -> usize) {
        self.len = operation(self.len, pack.len());
        self.payload_bytes = operation(self.payload_bytes, pack.payload_bytes());
        self.allocated_bytes = operation(self.allocated_bytes, pack.allocated_bytes());
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quicklist {
    nodes: Arena<Node>,
    head: Option<Id>,
    tail: Option<Id>,
    totals: Totals,
}

impl From<Listpack> for Quicklist {
    /// The listpack becomes the first node as it is: nothing is copied.
    fn from(pack: Listpack) -> Self {
        let mut list = Self::default();
        if !pack.is_empty() {
            list.link_after(None, pack);
        }
        list
    }
}

impl Quicklist {
    pub fn len(&self) -> usize {
        self.totals.len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn payload_bytes(&self) -> usize {
        self.totals.payload_bytes
    }

    pub fn allocated_bytes(&self) -> usize {
        self.totals.allocated_bytes + self.nodes.len() * QUICKLIST_NODE
    }

    /// The listpack, if there is just one.
    pub fn only_node(&self) -> Option<&Listpack> {
        self.head.filter(|_| self.nodes.len() == 1).map(|id| &self.nodes[id].pack)
    }

    #[inline]
    pub fn push(&mut self, end: End, text: &[u8], limit: NodeLimit, tracer: &Tracer) {
        match (self.end_node(end), end) {
            (Some(node), _) if limit.admits(self.pack(node), text) => {
                self.insert_in(node, self.pack(node).edge(end), text, tracer);
            }
            (_, End::Head) => self.add_node_after(None, text, tracer),
            (tail, End::Tail) => self.add_node_after(tail, text, tracer),
        }
    }

    /// Removes up to `count` elements at one end. A node that goes whole is never opened.
    pub fn remove_from(&mut self, end: End, mut count: usize, tracer: &Tracer) {
        while let Some(node) = self.end_node(end).filter(|_| count > 0) {
            let pack = self.pack(node);
            let taken = count.min(pack.len());
            let first = if end == End::Head { 0 } else { pack.len() - taken };
            self.remove_in(node, pack.seek(first, &Tracer::off()), taken, tracer);
            count -= taken;
        }
    }

    /// Gives back the places of dropped nodes once they outnumber the rest, so the removals that
    /// came before pay for the move. It spoils every [`Position`].
    #[inline]
    pub fn compact_if_sparse(&mut self) {
        if !self.nodes.is_mostly_vacant() {
            return;
        }
        let mut old = std::mem::take(self);
        while let Some(first) = old.end_node(End::Head) {
            self.link_after(self.end_node(End::Tail), old.unlink(first));
        }
    }

    #[inline]
    fn insert_in(&mut self, node: Numbered, at: Cursor, text: &[u8], tracer: &Tracer) {
        tracer.count(Work::Moved, self.pack(node).len() - at.index());
        self.change(node, |pack| pack.insert(at, &[text], &Tracer::off()));
        self.report(Some(node), Some(at), tracer, || QuicklistEvent::Inserted {
            element: Label::new(text),
            node: node.number,
            node_len: self.pack(node).len(),
        });
    }

    fn add_node_after(&mut self, previous: Option<Numbered>, text: &[u8], tracer: &Tracer) {
        let mut pack = Listpack::default();
        pack.push(&[text], &Tracer::off());
        let node = self.link_after(previous, pack);
        tracer.count(Work::PointerWritten, 1);
        self.report(Some(node), Some(self.pack(node).start()), tracer, || {
            QuicklistEvent::NodeAdded { element: Label::new(text), node: node.number }
        });
    }

    /// Removes `count` entries of one node, and the node too if they were all it had.
    #[inline]
    fn remove_in(&mut self, node: Numbered, at: Cursor, count: usize, tracer: &Tracer) {
        let first = tracer.is_watching().then(|| self.pack(node).get(at).map(Element::label));
        let (first, number) = (first.flatten(), node.number);
        if count < self.pack(node).len() {
            self.change(node, |pack| pack.remove(at, count, &Tracer::off()));
            tracer.count(Work::Moved, self.pack(node).len() - at.index());
            self.report(Some(node), None, tracer, || QuicklistEvent::Removed {
                first: first.unwrap_or_default(),
                count,
                node: number,
            });
            return;
        }
        let previous = self.neighbour(node, End::Head);
        self.unlink(node);
        tracer.count(Work::PointerWritten, 1);
        self.report(previous.or(self.end_node(End::Head)), None, tracer, || {
            QuicklistEvent::NodeDropped { first: first.unwrap_or_default(), count, node: number }
        });
    }

    /// Changes a node's listpack, and the totals with it.
    #[inline]
    fn change<R>(&mut self, node: Numbered, change: impl FnOnce(&mut Listpack) -> R) -> R {
        let pack = &mut self.nodes[node.id].pack;
        self.totals.count(pack, |sum, less| sum - less);
        let result = change(pack);
        self.totals.count(pack, |sum, more| sum + more);
        result
    }

    /// Links a new node in after `previous`, or at the head.
    fn link_after(&mut self, previous: Option<Numbered>, pack: Listpack) -> Numbered {
        let number = previous.map_or(0, |previous| previous.number + 1);
        let previous = previous.map(|previous| previous.id);
        let next = previous.map_or(self.head, |previous| self.nodes[previous].next);
        self.totals.count(&pack, |sum, more| sum + more);
        let id = self.nodes.insert(Node { previous: None, next: None, pack });
        self.join(previous, Some(id));
        self.join(Some(id), next);
        Numbered { id, number }
    }

    fn unlink(&mut self, node: Numbered) -> Listpack {
        let Node { previous, next, pack } = self.nodes.remove(node.id);
        self.join(previous, next);
        self.totals.count(&pack, |sum, less| sum - less);
        pack
    }

    /// Makes two nodes neighbours. `None` stands for the list's end.
    fn join(&mut self, front: Option<Id>, back: Option<Id>) {
        match front {
            Some(front) => self.nodes[front].next = back,
            None => self.head = back,
        }
        match back {
            Some(back) => self.nodes[back].previous = front,
            None => self.tail = front,
        }
    }

    #[inline]
    fn pack(&self, node: Numbered) -> &Listpack {
        &self.nodes[node.id].pack
    }
}
