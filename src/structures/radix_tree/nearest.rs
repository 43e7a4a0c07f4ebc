//! Keys in order. No leaf stores its key, so each search spells it from the edges that it takes.

use std::cmp::Ordering;

use super::{Edge, KEY_BYTES, Node, RadixTree, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward larger keys.
    Forward,
    Backward,
}

impl Direction {
    /// The items from the first to the last, or the other way.
    pub fn along<T>(
        self,
        mut items: impl DoubleEndedIterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        std::iter::from_fn(move || match self {
            Self::Forward => items.next(),
            Self::Backward => items.next_back(),
        })
    }

    /// Whether a walk in this direction meets `one` before `other`.
    pub fn meets_sooner<T: Ord>(self, one: T, other: T) -> bool {
        one.cmp(&other) == if self == Self::Forward { Ordering::Less } else { Ordering::Greater }
    }
}

impl<V> RadixTree<V> {
    /// `key` itself if it is there, or else the next key in this direction.
    pub fn nearest(&self, key: u128, direction: Direction) -> Option<(u128, &V)> {
        nearest(&self.root, Run::default(), &key.to_be_bytes(), direction)
    }

    /// The keys from `key` on. Each is a search of its own, so a walk holds no path.
    pub fn walk(&self, key: u128, direction: Direction) -> impl Iterator<Item = (u128, &V)> {
        let mut from = Some(key);
        std::iter::from_fn(move || {
            let (key, value) = self.nearest(from?, direction)?;
            from = key.checked_add_signed(if direction == Direction::Forward { 1 } else { -1 });
            Some((key, value))
        })
    }

    pub fn first(&self) -> Option<(u128, &V)> {
        first_met(self.root.first()?, Run::default(), Direction::Forward)
    }

    pub fn last(&self) -> Option<(u128, &V)> {
        first_met(self.root.last()?, Run::default(), Direction::Backward)
    }

    /// Takes the last edge of every fork, so it compares nothing.
    pub fn last_mut(&mut self) -> Option<(u128, &mut V)> {
        let (mut edge, mut path) = (self.root.last_mut()?, Run::default());
        loop {
            path = path.then(&edge.run);
            match &mut edge.node {
                Node::Fork(below) => edge = below.last_mut()?,
                Node::Leaf(value) => return Some((path.key(), value)),
            }
        }
    }
}

/// Searches the fork at the end of `path`, which is the start of `key`. It tries at most two edges:
/// the one that starts as the rest of the key does, and the next in this direction.
fn nearest<'a, V>(
    edges: &'a [Edge<V>],
    path: Run,
    key: &[u8; KEY_BYTES],
    direction: Direction,
) -> Option<(u128, &'a V)> {
    let rest = &key[path.len()..];
    let ahead = match direction {
        Direction::Forward => &edges[edges.partition_point(|edge| edge.run[0] < rest[0])..],
        Direction::Backward => &edges[..edges.partition_point(|edge| edge.run[0] <= rest[0])],
    };
    direction.along(ahead.iter()).find_map(|edge| {
        let (own, wanted) = (&*edge.run, &rest[..edge.run.len()]);
        match &edge.node {
            Node::Fork(below) if own == wanted => nearest(below, path.then(own), key, direction),
            _ if direction.meets_sooner(own, wanted) => None,
            _ => first_met(edge, path, direction),
        }
    })
}

/// Of all the leaves below `edge`, the one that a walk in this direction meets first.
fn first_met<V>(edge: &Edge<V>, path: Run, direction: Direction) -> Option<(u128, &V)> {
    let path = path.then(&edge.run);
    match &edge.node {
        Node::Fork(below) => first_met(direction.along(below.iter()).next()?, path, direction),
        Node::Leaf(value) => Some((path.key(), value)),
    }
}
