//! Places in the order of a sorted set. Ranks, scores and names all name a gap between two
//! members, so one search serves them all.

use crate::trace::Label;
use crate::trace::skip_list::{Goal, Scored};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Boundary<'a> {
    /// Just before where this member is, or would go.
    Entry { score: f64, member: &'a [u8] },
    /// After this many members.
    Rank(usize),
    /// Before the members with this score, or `past` them.
    Score { score: f64, past: bool },
    /// Before this name, or `past` it. Only equal scores leave names in order.
    Member { member: &'a [u8], past: bool },
}

impl Boundary<'_> {
    pub const START: Self = Self::Rank(0);
    pub const END: Self = Self::Rank(usize::MAX);

    /// Whether the boundary comes after this entry. The name is read only if it matters.
    #[inline(always)]
    pub fn follows(self, rank: usize, score: f64, name: &(impl AsRef<[u8]> + ?Sized)) -> bool {
        match self {
            Self::Entry { score: own, member } => {
                score < own || (score == own && name.as_ref() < member)
            }
            Self::Rank(own) => rank < own,
            Self::Score { score: own, past } => score < own || (past && score == own),
            Self::Member { member, past } => {
                name.as_ref() < member || (past && name.as_ref() == member)
            }
        }
    }

    pub(super) fn goal(self) -> Goal {
        match self {
            Self::Entry { score, member } => {
                Goal::Entry(Scored { member: Label::new(member), score })
            }
            Self::Rank(rank) => Goal::Rank(rank),
            Self::Score { score, past } => Goal::Score { score, past },
            Self::Member { member, past } => Goal::Member { member: Label::new(member), past },
        }
    }
}

/// The members between two boundaries; none if `to` comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval<'a> {
    pub from: Boundary<'a>,
    pub to: Boundary<'a>,
}

impl Interval<'_> {
    pub fn of_ranks(ranks: std::ops::Range<usize>) -> Self {
        Self { from: Boundary::Rank(ranks.start), to: Boundary::Rank(ranks.end) }
    }

    #[inline]
    pub fn contains(self, rank: usize, score: f64, name: &[u8]) -> bool {
        !self.from.follows(rank, score, name) && self.to.follows(rank, score, name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Ascending,
    Descending,
}
