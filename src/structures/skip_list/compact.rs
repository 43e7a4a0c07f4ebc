//! Giving memory back.
//!
//! A removed node leaves a vacant place in the arenas. Once most places are vacant, the members
//! move to a fresh list, with the same towers. That is O(N) after at least N removals, so O(1) for
//! each of them.

use super::search::{Path, Turn};
use super::{HEAD, SkipList};

impl SkipList {
    #[inline]
    pub(super) fn compact_if_sparse(&mut self) {
        if self.nodes.is_mostly_vacant() {
            *self = self.compacted();
        }
    }

    #[cold]
    fn compacted(&self) -> Self {
        // `ends` has the last link so far on each level.
        let (mut fresh, mut ends) = (Self::default(), Path::AT_HEAD);
        let in_order = std::iter::successors(self.after(HEAD), |&id| self.after(id));
        for (old, position) in in_order.zip(1..) {
            let node = fresh.add_node(self.nodes[old].member.clone());
            fresh.nodes[node].previous = Some(ends.last());
            for level in 0..usize::from(self.nodes[old].height) {
                let (end, own) = (ends.turns[level], fresh.add_level(node, self.score(old)));
                fresh.lanes[level][end.id].next = Some(own);
                fresh.lanes[level][end.id].span = position - end.position;
                ends.turns[level] = Turn { id: own, position };
            }
        }
        for (lane, end) in fresh.lanes.iter_mut().zip(&ends.turns) {
            lane[end.id].span = self.len() as u32 - end.position;
        }
        fresh.nodes[HEAD].previous = Some(ends.last());
        fresh
    }
}
