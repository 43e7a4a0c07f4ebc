//! The radix tree's description of itself.

use std::ops::Range;

use super::{Edge, KEY_BYTES, Node, RadixTree, matching, place_of};
use crate::trace::stream::{EdgeWindow, ForkWindow};

impl<V> RadixTree<V> {
    /// The edges that lead to these keys, which are in the tree and in order.
    pub fn window(&self, keys: &[u128]) -> ForkWindow {
        let keys: Vec<_> = keys.iter().map(|key| key.to_be_bytes()).collect();
        fork_window(&self.root, 0, &keys)
    }

    /// For each edge on the way to `key`, which of the key's bytes it carries.
    pub fn path_to(&self, key: u128) -> impl Iterator<Item = Range<usize>> {
        let (key, mut fork, mut depth) = (key.to_be_bytes(), Some(&self.root), 0);
        std::iter::from_fn(move || {
            let (edges, above) = (fork?, depth);
            let edge = &edges[matching(edges, &key[above..])?];
            fork = if let Node::Fork(below) = &edge.node { Some(below) } else { None };
            depth += edge.run.len();
            Some(above..depth)
        })
    }
}

fn fork_window<V>(edges: &[Edge<V>], depth: usize, keys: &[[u8; KEY_BYTES]]) -> ForkWindow {
    let describe = |keys: &[[u8; KEY_BYTES]]| {
        let index = place_of(edges, &keys[0][depth..]).ok()?;
        let Edge { run, node } = &edges[index];
        let fork = match node {
            Node::Fork(below) => Some(fork_window(below, depth + run.len(), keys)),
            Node::Leaf(_) => None,
        };
        Some(EdgeWindow { index, bytes: run.to_vec(), fork })
    };
    let by_edge = keys.chunk_by(|one, other| one[depth] == other[depth]);
    ForkWindow { edge_count: edges.len(), edges: by_edge.filter_map(describe).collect() }
}
