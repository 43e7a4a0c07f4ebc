//! Finding a place, and reading on from it.

use super::{Boundary, Direction, HEAD, Interval, MOST_LEVELS, SkipList};
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::trace::skip_list::{Activity, SkipListEvent, Spot};
use crate::trace::{Label, Tracer, Work};

/// The link at which a search left a level.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub id: Id,
    pub position: u32,
}

/// The turn on each level. Their links are the only ones that cross the boundary searched for,
/// and so the only ones that a change there has to mend.
pub(super) struct Path {
    pub turns: [Turn; MOST_LEVELS],
}

impl Path {
    pub const AT_HEAD: Self = Self { turns: [Turn { id: HEAD, position: 0 }; MOST_LEVELS] };

    /// The last node before the boundary.
    pub fn last(&self) -> Id {
        self.turns[0].id
    }

    /// How many members come before the boundary.
    pub fn passed(&self) -> usize {
        self.turns[0].position as usize
    }
}

impl SkipList {
    #[inline(always)]
    pub(super) fn search(&self, boundary: Boundary, tracer: &Tracer) -> Path {
        let mut path = Path::AT_HEAD;
        let (mut at, mut passed, levels) = (HEAD, 0, self.levels());
        let spot = |position, level, activity| Spot { position, level, activity };
        self.report(spot(0, levels - 1, Activity::Searching), tracer, || SkipListEvent::Began {
            goal: boundary.goal(),
            levels,
        });
        for (level, lane) in self.lanes.iter().enumerate().rev() {
            let mut link = &lane[at];
            while let Some(next) = link.next {
                let (ahead, span) = (&lane[next], link.span as usize);
                tracer.count(Work::Compared, 1);
                if !boundary.follows(passed + span - 1, ahead.score, &self.nodes[ahead.node].member)
                {
                    break;
                }
                (at, passed, link) = (next, passed + span, ahead);
                self.report(spot(passed, level, Activity::Searching), tracer, move || {
                    SkipListEvent::Advanced { to: self.scored(ahead.node), level, span, passed }
                });
            }
            path.turns[level] = Turn { id: at, position: passed as u32 };
            self.report(spot(passed, level, Activity::Overshooting), tracer, move || {
                let next = link.next.map(|next| self.scored(lane[next].node));
                SkipListEvent::Stopped { at: self.member(link.node), next, level, passed }
            });
            at = link.below;
        }
        path
    }

    /// The size of an interval, without visiting its members.
    pub fn count(&self, interval: Interval, tracer: &Tracer) -> usize {
        let [from, to] = [interval.from, interval.to].map(|end| self.search(end, tracer).passed());
        tracer.note(|| SkipListEvent::Counted { from, to });
        to.saturating_sub(from)
    }

    /// How many members come before one that is in the list.
    pub fn rank(&self, member: &[u8], score: f64, tracer: &Tracer) -> usize {
        let rank = self.search(Boundary::Entry { score, member }, tracer).passed();
        let spot = Spot { position: rank, level: 0, activity: Activity::Arrived };
        self.report(spot, tracer, || SkipListEvent::Ranked {
            member: Label::new(member),
            len: self.len(),
            spans: self.window(spot).path.iter().map(|hop| hop.span).collect(),
        });
        rank
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Bytes, f64)> {
        let ids = std::iter::successors(self.after(HEAD), |&id| self.after(id));
        ids.map(|id| (&self.nodes[id].member, self.score(id)))
    }

    /// The last node before the boundary where reading starts, and its position. The list knows
    /// its two ends, so they need no search.
    fn start_of(&self, interval: Interval, direction: Direction, tracer: &Tracer) -> (Id, usize) {
        let (id, position) = match (direction, interval) {
            (Direction::Ascending, Interval { from: Boundary::Rank(0), .. }) => (HEAD, 0),
            (Direction::Descending, Interval { to: Boundary::Rank(rank), .. })
                if rank >= self.len() =>
            {
                (self.nodes[HEAD].previous.unwrap_or(HEAD), self.len())
            }
            (Direction::Ascending, Interval { from: start, .. })
            | (Direction::Descending, Interval { to: start, .. }) => {
                let path = self.search(start, tracer);
                return (path.last(), path.passed());
            }
        };
        let spot = Spot { position, level: 0, activity: Activity::Reading };
        self.report(spot, tracer, || SkipListEvent::StartedAtEnd { tail: self.member(id) });
        (id, position)
    }

    /// The members of an interval, after the first `skipped`. Spans make skipping O(log N) too.
    pub fn range<'a>(
        &'a self,
        interval: Interval<'a>,
        direction: Direction,
        skipped: usize,
        tracer: &'a Tracer,
    ) -> impl Iterator<Item = (&'a Bytes, f64)> {
        let backwards = direction == Direction::Descending;
        let mut start = self.start_of(interval, direction, tracer);
        if skipped > 0 {
            let skip = if backwards { usize::saturating_sub } else { usize::saturating_add };
            let path = self.search(Boundary::Rank(skip(start.1, skipped)), tracer);
            start = (path.last(), path.passed());
        }
        let step = move |&(id, position): &(Id, usize)| match direction {
            Direction::Ascending => Some((self.after(id)?, position + 1)),
            Direction::Descending => Some((self.nodes[id].previous?, position.checked_sub(1)?)),
        };
        // A search stops just before its boundary, where only a walk backwards may start.
        std::iter::successors(Some(start), step)
            .skip(usize::from(!backwards))
            .take_while(move |&(id, position)| {
                position > 0
                    && interval.contains(position - 1, self.score(id), &self.nodes[id].member)
            })
            .map(move |(id, position)| {
                tracer.count(Work::Visited, 1);
                let spot = Spot { position, level: 0, activity: Activity::Reading };
                self.report(spot, tracer, || SkipListEvent::Read {
                    entry: self.scored(id),
                    rank: position - 1,
                    backwards,
                });
                (&self.nodes[id].member, self.score(id))
            })
    }
}
