//! A radix tree: a sorted map that finds a key by spelling it.
//!
//! **Idea.** Write each key as 16 bytes, the most significant first, so that keys sort as their
//! bytes do. Each edge carries a *run* of bytes, and the runs on the way from the root to a leaf
//! spell that leaf's key. Keys that begin alike share those edges. A stream's IDs are times, so
//! they nearly all begin alike.
//!
//! **Example.** With keys of three bytes, the tree on the left holds `01 A0 00` and `01 B5 00`.
//! The new key `01 B5 07` agrees with the edge `B5 00` for one byte only. So that edge is *split*
//! by a new fork, and the rest of the key becomes a second edge of the fork.
//!
//! ```text
//!          root                      root
//!           │ 01                      │ 01
//!       ┌───┴───┐                 ┌───┴───┐
//! A0 00 │       │ B5 00     A0 00 │       │ B5
//!      leaf    leaf              leaf  ┌──┴──┐
//!                                   00 │     │ 07
//!                                     leaf  leaf
//! ```
//!
//! Removing that key leaves the fork with one edge, so `B5` and `00` are *merged* again.
//!
//! **Invariant.** The edges of a fork start with different bytes, and are sorted by them. Every
//! fork but the root has at least two edges. Every leaf is exactly 16 bytes down.
//!
//! **Cost.** A search crosses at most 16 edges, and picks each among at most 256, however many keys
//! there are. So finding, adding and removing are O(1), and nothing is ever rebalanced.

mod nearest;
mod run;
#[cfg(test)]
mod tests;
mod window;

pub use self::nearest::Direction;
use self::run::Run;
use super::arena::release_spare_room;

pub const KEY_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct RadixTree<V> {
    root: Vec<Edge<V>>,
    leaves: usize,
    /// Besides the root.
    forks: usize,
}

/// An edge owns the node that it leads to, since a tree has no other way to that node.
#[derive(Clone, Debug, PartialEq)]
struct Edge<V> {
    run: Run,
    node: Node<V>,
}

#[derive(Clone, Debug, PartialEq)]
enum Node<V> {
    Fork(Vec<Edge<V>>),
    Leaf(V),
}

impl<V> Default for RadixTree<V> {
    fn default() -> Self {
        Self { root: Vec::new(), leaves: 0, forks: 0 }
    }
}

/// The place of the edge that starts as `rest` does, or else the place for such an edge.
fn place_of<V>(edges: &[Edge<V>], rest: &[u8]) -> Result<usize, usize> {
    edges.binary_search_by_key(&rest[0], |edge| edge.run[0])
}

/// The place of the edge whose whole run is the start of `rest`.
fn matching<V>(edges: &[Edge<V>], rest: &[u8]) -> Option<usize> {
    place_of(edges, rest).ok().filter(|&place| rest.starts_with(&edges[place].run))
}

impl<V> RadixTree<V> {
    /// The size of an edge with its node.
    pub const EDGE_BYTES: usize = size_of::<Edge<V>>();

    pub fn len(&self) -> usize {
        self.leaves
    }

    pub fn is_empty(&self) -> bool {
        self.leaves == 0
    }

    /// One for each leaf, and for each fork but the root.
    pub fn edge_count(&self) -> usize {
        self.leaves + self.forks
    }

    pub fn get(&self, key: u128) -> Option<&V> {
        let (key, mut edges, mut depth) = (key.to_be_bytes(), &self.root, 0);
        loop {
            let edge = &edges[matching(edges, &key[depth..])?];
            match &edge.node {
                Node::Fork(below) => (edges, depth) = (below, depth + edge.run.len()),
                Node::Leaf(value) => return Some(value),
            }
        }
    }

    pub fn get_mut(&mut self, key: u128) -> Option<&mut V> {
        let key = key.to_be_bytes();
        let (edges, depth) = self.last_fork(&key)?;
        let place = matching(edges, &key[depth..])?;
        if let Node::Leaf(value) = &mut edges[place].node { Some(value) } else { None }
    }

    /// Adds a key, or replaces its value.
    pub fn insert(&mut self, key: u128, value: V) {
        self.split_edge(key);
        self.attach(key, value);
    }

    pub fn remove(&mut self, key: u128) -> Option<V> {
        let value = self.detach(key)?;
        self.merge_edges(key);
        Some(value)
    }

    /// The first half of an insert. If `key` parts from an edge in the middle of its run, a fork is
    /// put there. Gives the number of bytes above the new fork.
    pub(super) fn split_edge(&mut self, key: u128) -> Option<usize> {
        let key = key.to_be_bytes();
        let (edges, depth) = self.last_fork(&key)?;
        let place = place_of(edges, &key[depth..]).ok()?;
        let edge = &mut edges[place];
        let shared = edge.run.iter().zip(&key[depth..]).position(|(own, other)| own != other)?;
        let (upper, lower) = (Run::new(&edge.run[..shared]), Run::new(&edge.run[shared..]));
        let node = std::mem::replace(&mut edge.node, Node::Fork(Vec::new()));
        *edge = Edge { run: upper, node: Node::Fork(vec![Edge { run: lower, node }]) };
        self.forks += 1;
        Some(depth + shared)
    }

    /// The second half of an insert: the rest of `key` becomes one edge, to a new leaf. Gives the
    /// number of bytes above that edge.
    pub(super) fn attach(&mut self, key: u128, value: V) -> Option<usize> {
        let key = key.to_be_bytes();
        let (edges, depth) = self.last_fork(&key)?;
        let edge = Edge { run: Run::new(&key[depth..]), node: Node::Leaf(value) };
        match place_of(edges, &key[depth..]) {
            Ok(place) => edges[place] = edge,
            Err(place) => {
                edges.insert(place, edge);
                self.leaves += 1;
            }
        }
        Some(depth)
    }

    /// The first half of a removal: takes away the leaf and its edge.
    pub(super) fn detach(&mut self, key: u128) -> Option<V> {
        let key = key.to_be_bytes();
        let (edges, depth) = self.last_fork(&key)?;
        let edge = edges.remove(matching(edges, &key[depth..])?);
        release_spare_room(edges);
        self.leaves -= 1;
        if let Node::Leaf(value) = edge.node { Some(value) } else { None }
    }

    /// The second half of a removal. If a fork on the way to `key` has only one edge, the edges
    /// above and below it become one. Gives the number of bytes that were above the fork.
    pub(super) fn merge_edges(&mut self, key: u128) -> Option<usize> {
        let (key, mut edges, mut depth) = (key.to_be_bytes(), &mut self.root, 0);
        loop {
            let place = matching(edges, &key[depth..])?;
            let edge = &mut edges[place];
            depth += edge.run.len();
            if let Some(only) = edge.node.take_only_edge() {
                *edge = Edge { run: edge.run.then(&only.run), node: only.node };
                self.forks -= 1;
                return Some(depth);
            }
            edges = edge.node.edges_mut()?;
        }
    }

    /// Follows `key` from fork to fork for as long as whole edges match. Gives the edges of the last
    /// fork, and the number of bytes above it.
    fn last_fork(&mut self, key: &[u8; KEY_BYTES]) -> Option<(&mut Vec<Edge<V>>, usize)> {
        let (mut edges, mut depth) = (&mut self.root, 0);
        while let Some(place) = matching(edges, &key[depth..])
            && matches!(edges[place].node, Node::Fork(_))
        {
            depth += edges[place].run.len();
            edges = edges[place].node.edges_mut()?;
        }
        Some((edges, depth))
    }
}

impl<V> Node<V> {
    fn edges_mut(&mut self) -> Option<&mut Vec<Edge<V>>> {
        if let Self::Fork(edges) = self { Some(edges) } else { None }
    }

    fn take_only_edge(&mut self) -> Option<Edge<V>> {
        self.edges_mut().filter(|edges| edges.len() == 1)?.pop()
    }
}
