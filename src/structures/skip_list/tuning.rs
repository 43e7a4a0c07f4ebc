//! Waiting for the cache misses of many searches at once.
//!
//! Each step of a search waits for the link that the step before it named. But different searches
//! do not depend on each other, so if they take their steps in turn, their waits overlap.

use std::hint::{black_box, select_unpredictable};

use super::{HEAD, Link, SkipList};
use crate::structures::arena::{Arena, Id};
use crate::structures::hash_table::PREFETCH_BATCH;

impl SkipList {
    /// Reads the links that searches for the first few `scores` will read, and changes nothing.
    pub fn prefetch(&self, scores: &[f64]) {
        let mut places = [HEAD; PREFETCH_BATCH];
        let places = &mut places[..scores.len().min(PREFETCH_BATCH)];
        for lane in self.lanes[1..].iter().rev() {
            advance_together(lane, places, scores);
            places.iter_mut().for_each(|at| *at = lane[*at].below);
        }
        advance_together(&self.lanes[0], places, scores);
        // A change there writes to the next node's back link.
        let next_nodes = places.iter().map(|&at| &self.nodes[self.after(at).unwrap_or(at)]);
        black_box(next_nodes.fold(0, |sum, node| sum ^ node.height));
    }
}

/// Moves each search along a lane, to the last link before its score. The reads that miss have
/// loops of their own, since whatever depended on one would hold up the reads after it.
fn advance_together(lane: &Arena<Link>, places: &mut [Id], scores: &[f64]) {
    let mut going: [usize; PREFETCH_BATCH] = std::array::from_fn(|search| search);
    let (mut count, mut ahead) = (places.len(), [HEAD; PREFETCH_BATCH]);
    for (next, &at) in ahead.iter_mut().zip(&*places) {
        *next = lane[at].next.unwrap_or(HEAD);
    }
    while count > 0 {
        black_box(ahead[..count].iter().fold(0, |sum, &next| sum ^ lane[next].touch()));
        for turn in 0..std::mem::take(&mut count) {
            let (search, next) = (going[turn], ahead[turn]);
            let moves = (next != HEAD) & (lane[next].score < scores[search]);
            places[search] = select_unpredictable(moves, next, places[search]);
            (going[count], ahead[count]) = (search, lane[next].next.unwrap_or(HEAD));
            count += usize::from(moves);
        }
    }
}

impl Link {
    /// Reads all of it, since it may straddle two cache lines.
    fn touch(&self) -> u64 {
        self.score.to_bits()
            ^ u64::from(self.span)
            ^ (self.below.index() ^ self.node.index()) as u64
    }
}
