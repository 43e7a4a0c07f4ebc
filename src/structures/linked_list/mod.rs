//! A doubly linked list with sentinels: the order of an exact LRU cache.
//!
//! **Idea.** LRU means *least recently used*. Each use of a key moves its node to the front of
//! the list, so the node at the back belongs to the key that has waited longest. The owner of the
//! list remembers the id of each key's node, so no node is ever searched for.
//!
//! **Example.** The key `b` is used. First its two neighbours are joined to each other, which
//! takes two pointer writes. Then `b` is linked in after the head, which takes four.
//!
//! ```text
//! before      head ⇄ a ⇄ b ⇄ c ⇄ tail
//!
//! unlinked    head ⇄ a ⇄ c ⇄ tail         a.next = c      c.prev = a
//!
//! linked      head ⇄ b ⇄ a ⇄ c ⇄ tail     b.prev = head   b.next = a
//!                                         a.prev = b      head.next = b
//! ```
//!
//! **Invariant.** `head` and `tail` are *sentinels*: nodes that hold no key and are always there.
//! So every real node has two neighbours, and no operation needs a special case for an end of the
//! list or for an empty list.
//!
//! **Cost.** Every operation is O(1). The price is two pointers for each key, and six pointer
//! writes on most reads.

#[cfg(test)]
mod tests;
mod window;

use self::window::{Change, Witness};
use super::arena::{Arena, Id};
use crate::trace::Tracer;
use crate::trace::keyspace::links::Assignment;
use crate::trace::order::{Item, ListOperation, OrderEvent};

const HEAD: Id = Id::from_index(0);
const TAIL: Id = Id::from_index(1);
/// Where the pointers of a new node lead until it is linked.
const NIL: Id = Id::from_index(u32::MAX as usize);

#[derive(Clone, Debug, Default, PartialEq)]
struct Node<T> {
    prev: Id,
    next: Id,
    item: T,
}

/// Wherever a method takes `names`, that function describes an item for the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkedList<T> {
    nodes: Arena<Node<T>>,
}

impl<T: Copy + Default> Default for LinkedList<T> {
    fn default() -> Self {
        let mut nodes = Arena::default();
        nodes.insert(Node { prev: NIL, next: TAIL, item: T::default() });
        nodes.insert(Node { prev: HEAD, next: NIL, item: T::default() });
        Self { nodes }
    }
}

impl<T: Copy + Default> LinkedList<T> {
    pub const NODE_BYTES: usize = size_of::<Node<T>>();

    /// Gives an item a node at the front, and returns the node's id.
    pub fn push_front(&mut self, item: T, names: &impl Fn(T) -> Item, tracer: &Tracer) -> Id {
        let node = self.nodes.insert(Node { prev: NIL, next: NIL, item });
        let witness = self.witness(ListOperation::Push, node, names, tracer);
        self.link_at_front(node, &witness);
        witness.done(self, item, |key| OrderEvent::PushedFront { key });
        node
    }

    pub fn move_to_front(&mut self, node: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) {
        let item = self.nodes[node].item;
        let witness = self.witness(ListOperation::Move, node, names, tracer);
        if self.nodes[HEAD].next == node {
            return witness.done(self, item, |key| OrderEvent::AlreadyFront { key });
        }
        self.unlink(node, &witness);
        witness.lifted(self);
        self.link_at_front(node, &witness);
        witness.done(self, item, |key| OrderEvent::MovedToFront { key });
    }

    pub fn remove(&mut self, node: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) -> T {
        let witness = self.witness(ListOperation::Remove, node, names, tracer);
        self.unlink(node, &witness);
        let item = self.nodes.remove(node).item;
        witness.done(self, item, |key| OrderEvent::Unlinked { key });
        item
    }

    /// Joins the node's neighbours to each other. The node's own pointers stay as they were.
    fn unlink(&mut self, node: Id, witness: &Witness<impl Fn(T) -> Item>) {
        let Node { prev, next, .. } = self.nodes[node];

        self.nodes[prev].next = next;
        witness.saw(self, Assignment::PrevNext);

        self.nodes[next].prev = prev;
        witness.saw(self, Assignment::NextPrev);
    }

    /// Puts the node between the head and the first node. `head.next` is written last, because
    /// until then it is the only pointer to the first node that the head has.
    fn link_at_front(&mut self, node: Id, witness: &Witness<impl Fn(T) -> Item>) {
        let first = self.nodes[HEAD].next;

        self.nodes[node].prev = HEAD;
        witness.saw(self, Assignment::NodePrev);

        self.nodes[node].next = first;
        witness.saw(self, Assignment::NodeNext);

        self.nodes[first].prev = node;
        witness.saw(self, Assignment::FirstPrev);

        self.nodes[HEAD].next = node;
        witness.saw(self, Assignment::HeadNext);
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - [HEAD, TAIL].len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items before and after a node. A sentinel has none.
    pub fn neighbours(&self, node: Id) -> [Option<T>; 2] {
        let Node { prev, next, .. } = self.nodes[node];
        [prev, next].map(|id| is_real(id).then(|| self.nodes[id].item))
    }

    pub fn iter_from_front(&self) -> impl Iterator<Item = T> {
        walk(HEAD, |id| self.nodes[id].next).map(|id| self.nodes[id].item)
    }

    pub fn iter_from_back(&self) -> impl Iterator<Item = T> {
        walk(TAIL, |id| self.nodes[id].prev).map(|id| self.nodes[id].item)
    }

    /// The memory of removed nodes, which new ones will reuse.
    pub fn vacant_bytes(&self) -> usize {
        self.nodes.vacant_bytes()
    }

    fn witness<'a, N>(
        &self,
        operation: ListOperation,
        node: Id,
        names: &'a N,
        tracer: &'a Tracer,
    ) -> Witness<'a, N> {
        let (prev, next) = match operation {
            ListOperation::Push => (HEAD, self.nodes[HEAD].next),
            _ => (self.nodes[node].prev, self.nodes[node].next),
        };
        Witness { change: Change { operation, node, prev, next }, names, tracer }
    }
}

fn is_real(id: Id) -> bool {
    id != HEAD && id != TAIL
}

/// The real nodes that `step` leads to, from one sentinel until the other.
fn walk(sentinel: Id, step: impl Fn(Id) -> Id) -> impl Iterator<Item = Id> {
    let after = move |&id: &Id| Some(step(id)).filter(|&id| is_real(id));
    std::iter::successors(after(&sentinel), after)
}
