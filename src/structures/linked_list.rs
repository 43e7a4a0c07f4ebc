//! A doubly linked list with sentinels: the order of an exact LRU cache.
//!
//! **Idea.** Each use moves a key's node to the front, so the back is always the least recently
//! used. The owner remembers each node's id, so nothing is ever searched for.
//!
//! **Invariant.** The head and tail sentinels are always there. Every real node therefore has
//! two neighbours, and no operation has a special case for an end or for an empty list.
//!
//! **Cost.** O(1) for everything, at the price of two links per key and a write on every read.

use super::arena::{Arena, Id};
use crate::trace::order::{Item, ListWindow, OrderEvent};
use crate::trace::{Label, Tracer, Work};

const HEAD: Id = Id::from_index(0);
const TAIL: Id = Id::from_index(1);
/// Nodes in a window at each end: together, a tall screen's worth.
const END_SHOWN: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
struct Node<T> {
    previous: Id,
    next: Id,
    item: T,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LinkedList<T> {
    nodes: Arena<Node<T>>,
}

impl<T: Copy + Default> Default for LinkedList<T> {
    fn default() -> Self {
        let mut nodes = Arena::default();
        nodes.insert(Node { next: TAIL, ..Node::default() });
        nodes.insert(Node { previous: HEAD, ..Node::default() });
        Self { nodes }
    }
}

impl<T: Copy + Default> LinkedList<T> {
    pub const NODE_BYTES: usize = size_of::<Node<T>>();

    #[inline(always)]
    pub fn push_front(&mut self, item: T, names: &impl Fn(T) -> Item, tracer: &Tracer) -> Id {
        let id = self.nodes.insert(Node { item, ..Node::default() });
        self.link_after_head(id);
        self.report(item, names, tracer, |key| OrderEvent::PushedFront { key });
        id
    }

    #[inline(always)]
    pub fn move_to_front(&mut self, id: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) {
        let item = self.nodes[id].item;
        if self.nodes[HEAD].next == id {
            tracer.step(|| {
                (OrderEvent::AlreadyFront { key: names(item).key }, self.window(0, names))
            });
            return;
        }
        self.unlink(id);
        tracer.step(|| {
            let window = self.window_of(self.len() - 1, 0, names);
            (OrderEvent::Lifted { key: names(item).key }, window)
        });
        self.link_after_head(id);
        self.report(item, names, tracer, |key| OrderEvent::MovedToFront { key });
    }

    #[inline(always)]
    pub fn remove(&mut self, id: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) -> T {
        self.unlink(id);
        let item = self.nodes.remove(id).item;
        self.report(item, names, tracer, |key| OrderEvent::Unlinked { key });
        item
    }

    #[inline]
    fn link_after_head(&mut self, id: Id) {
        let first = self.nodes[HEAD].next;
        self.nodes[id].previous = HEAD;
        self.nodes[id].next = first;
        self.nodes[first].previous = id;
        self.nodes[HEAD].next = id;
    }

    #[inline]
    fn unlink(&mut self, id: Id) {
        let Node { previous, next, .. } = self.nodes[id];
        self.nodes[previous].next = next;
        self.nodes[next].previous = previous;
    }

    pub fn len(&self) -> usize {
        self.nodes.len() - 2
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter_from_front(&self) -> impl Iterator<Item = T> {
        self.walk(HEAD, TAIL, |node| node.next)
    }

    pub fn iter_from_back(&self) -> impl Iterator<Item = T> {
        self.walk(TAIL, HEAD, |node| node.previous)
    }

    fn walk(&self, from: Id, to: Id, follow: fn(&Node<T>) -> Id) -> impl Iterator<Item = T> {
        let after = move |&id: &Id| Some(follow(&self.nodes[id])).filter(|&id| id != to);
        std::iter::successors(after(&from), after).map(|id| self.nodes[id].item)
    }

    pub fn window(&self, skipped: usize, names: &impl Fn(T) -> Item) -> ListWindow {
        self.window_of(self.len(), skipped, names)
    }

    fn window_of(&self, len: usize, skipped: usize, names: &impl Fn(T) -> Item) -> ListWindow {
        let skipped = skipped.min(len.saturating_sub(1));
        let front: Vec<Item> =
            self.iter_from_front().skip(skipped).take(END_SHOWN).map(names).collect();
        let rest = (len - skipped - front.len()).min(END_SHOWN);
        let mut back: Vec<Item> = self.iter_from_back().take(rest).map(names).collect();
        back.reverse();
        ListWindow { len, skipped, front, back }
    }

    #[inline(always)]
    fn report(
        &self,
        item: T,
        names: &impl Fn(T) -> Item,
        tracer: &Tracer,
        event: impl FnOnce(Label) -> OrderEvent,
    ) {
        tracer.count(Work::PointerWritten, 1);
        tracer.step(|| (event(names(item).key), self.window(0, names)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::{numbered_item, seeded};

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_a_deque(operations in prop::collection::vec((0..3, 0..50_usize), 0..80)) {
            let (mut list, tracer) = (LinkedList::default(), Tracer::filming());
            let mut model: VecDeque<(usize, Id)> = VecDeque::new();
            for (item, (operation, place)) in operations.into_iter().enumerate() {
                let taken = if operation == 0 { None } else { model.remove(place % (model.len() + 1)) };
                match (operation, taken) {
                    (1, Some(taken)) => {
                        list.move_to_front(taken.1, &numbered_item, &tracer);
                        model.push_front(taken);
                    }
                    (_, Some((item, id))) => assert_eq!(list.remove(id, &numbered_item, &tracer), item),
                    (_, None) => model.push_front((item, list.push_front(item, &numbered_item, &tracer))),
                }
                prop_assert!(list.iter_from_front().eq(model.iter().map(|pair| pair.0)));
                prop_assert!(list.iter_from_back().eq(model.iter().rev().map(|pair| pair.0)));
                prop_assert_eq!(list.len(), model.len());
            }
        }
    }
}
