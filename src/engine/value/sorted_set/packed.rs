//! A small sorted set: member, score, member, score in one listpack, in order.
//!
//! Every operation is a walk from one end, so O(N). Scores are kept as text, which the listpack
//! turns into a packed integer when it can.

use std::cmp::Ordering;

use super::{Boundary, Direction, Interval, Scored};
use crate::engine::number::{format_double, parse_double};
use crate::structures::bytes::Bytes;
use crate::structures::listpack::{Cursor, Element, Layout, Listpack, Pair};
use crate::trace::{Tracer, Work};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Packed(pub Listpack);

impl Default for Packed {
    fn default() -> Self {
        Self(Listpack::new(Layout::Scores))
    }
}

#[inline]
fn score_in(element: Element) -> f64 {
    match element {
        Element::Integer(whole) => whole as f64,
        text => text.with_text(parse_double).unwrap_or_default(),
    }
}

fn scored(pair: Pair) -> Scored {
    (pair.key.to_bytes(), score_in(pair.value))
}

fn rank_at(at: Cursor) -> usize {
    at.index() / 2
}

impl Packed {
    pub fn len(&self) -> usize {
        self.0.len() / 2
    }

    pub fn iter(&self) -> impl Iterator<Item = Scored> {
        self.0.pairs().map(scored)
    }

    /// A member's place and score.
    #[inline]
    pub fn find(&self, member: &[u8], tracer: &Tracer) -> Option<(Cursor, f64)> {
        let at = self.0.find(member, tracer)?;
        Some((at, score_in(self.0.get(self.0.next(at))?)))
    }

    pub fn rank(&self, member: &[u8], tracer: &Tracer) -> Option<(usize, f64)> {
        self.find(member, tracer).map(|(at, score)| (rank_at(at), score))
    }

    /// The first entry after a boundary, or the end.
    fn seek(&self, boundary: Boundary, tracer: &Tracer) -> Cursor {
        if let Boundary::Rank(rank) = boundary {
            return self.0.seek(rank.saturating_mul(2), tracer);
        }
        let mut pairs = self.0.pairs();
        pairs
            .find(|&pair| !self.passes(pair, boundary, tracer))
            .map_or(self.0.end(), |pair| pair.at)
    }

    /// Whether the boundary comes after this pair.
    #[inline(always)]
    fn passes(&self, pair: Pair, boundary: Boundary, tracer: &Tracer) -> bool {
        let score = score_in(pair.value);
        let passes = pair.key.with_text(|name| boundary.follows(rank_at(pair.at), score, name));
        if tracer.is_watching() {
            let order = if passes { Ordering::Greater } else { Ordering::Less };
            let (at, wanted): (_, Bytes) = match boundary {
                Boundary::Entry { member, .. } | Boundary::Member { member, .. } => {
                    (pair.at, member.into())
                }
                Boundary::Score { score, .. } => {
                    (self.0.next(pair.at), format_double(score).as_str().into())
                }
                Boundary::Rank(_) => return passes,
            };
            let level = self.0.get(at) == Some(Element::of(&wanted));
            self.0.report_order(at, &wanted, if level { Ordering::Equal } else { order }, tracer);
        } else if !matches!(boundary, Boundary::Rank(_)) {
            tracer.count(Work::Compared, 1);
        }
        passes
    }

    /// The places of an interval's first entry and of the entry after its last.
    fn bounds(&self, interval: Interval, tracer: &Tracer) -> (Cursor, Cursor) {
        let from = self.seek(interval.from, tracer);
        let mut rest = self.0.entries_between(from, self.0.end()).pairs();
        let beyond = rest.find(|&pair| !self.passes(pair, interval.to, tracer));
        (from, beyond.map_or(self.0.end(), |pair| pair.at))
    }

    pub fn count(&self, interval: Interval, tracer: &Tracer) -> usize {
        let (from, to) = self.bounds(interval, tracer);
        rank_at(to) - rank_at(from)
    }

    pub fn range<'a>(
        &'a self,
        interval: Interval,
        direction: Direction,
        tracer: &'a Tracer,
    ) -> impl Iterator<Item = Scored> + use<'a> {
        let (from, to) = self.bounds(interval, tracer);
        let mut pairs = self.0.entries_between(from, to).pairs();
        std::iter::from_fn(move || match direction {
            Direction::Ascending => pairs.next(),
            Direction::Descending => pairs.next_back(),
        })
        .inspect(|_| tracer.count(Work::Visited, 1))
        .map(scored)
    }

    /// Adds a member that is not in the set.
    pub fn insert(&mut self, member: &[u8], score: f64, tracer: &Tracer) {
        let at = self.seek(Boundary::Entry { score, member }, tracer);
        // A packed integer has no -0, and Redis lets the sign go.
        self.0.insert(at, &[member, format_double(score + 0.0).as_bytes()], tracer);
    }

    pub fn remove_at(&mut self, at: Cursor, tracer: &Tracer) {
        self.0.remove(at, 2, tracer);
    }

    pub fn drain(
        &mut self,
        interval: Interval,
        tracer: &Tracer,
        mut leaving: impl FnMut(&Bytes, f64),
    ) {
        let (from, to) = self.bounds(interval, tracer);
        for (member, score) in self.0.entries_between(from, to).pairs().map(scored) {
            leaving(&member, score);
        }
        self.0.remove(from, to.index() - from.index(), tracer);
    }
}
