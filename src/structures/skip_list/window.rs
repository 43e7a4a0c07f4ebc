//! The skip list's description of itself.

use super::{HEAD, SkipList};
use crate::structures::arena::Id;
use crate::trace::skip_list::{Activity, Hop, SkipListEvent, SkipListWindow, Spot, Tower};
use crate::trace::{Label, Tracer};

/// Towers on each side of the spot: together, a wide screen's worth.
const NEIGHBOURS_SHOWN: usize = 16;

impl SkipList {
    pub fn window_from(&self, position: usize) -> SkipListWindow {
        self.window(Spot {
            position: position.min(self.len()),
            level: 0,
            activity: Activity::Resting,
        })
    }

    pub fn window(&self, spot: Spot) -> SkipListWindow {
        self.window_with(spot, None)
    }

    /// `loose` is the node at the spot, if it is only half linked and so may be out of reach.
    ///
    /// Any search that reaches a tower gets there by the same links, so the path is found again
    /// here rather than remembered.
    pub(super) fn window_with(&self, spot: Spot, loose: Option<Id>) -> SkipListWindow {
        let goal = spot.position - usize::from(loose.is_some());
        let (mut at, mut position) = (HEAD, 0);
        let (mut shown, mut path) = (vec![(0, HEAD)], Vec::new());
        for level in (0..self.levels()).rev() {
            while let Some((to, next)) =
                self.follow((position, at), level).filter(|&(to, _)| to <= goal)
            {
                path.push(Hop { from: position, level, span: to - position });
                (position, at) = (to, next);
                shown.push((position, at));
            }
        }
        let centre = loose.map_or((position, at), |id| (spot.position, id));
        shown.push(centre);
        shown.extend(self.follow(centre, spot.level));
        let here = Some((position, at));
        let back = |&(position, id): &(usize, Id)| {
            Some((position.checked_sub(1)?, self.nodes[id].previous?))
        };
        shown.extend(std::iter::successors(here, back).take(NEIGHBOURS_SHOWN));
        let ahead = 2 * NEIGHBOURS_SHOWN - position.min(NEIGHBOURS_SHOWN);
        shown.extend(std::iter::successors(here, |&from| self.follow(from, 0)).take(ahead));
        shown.sort_unstable();
        shown.dedup();
        let towers = shown.iter().map(|&tower| self.describe(tower, &shown)).collect();
        SkipListWindow { len: self.len(), spot, towers, path }
    }

    /// The node that this one's link on `level` leads to, and its position.
    pub(super) fn follow(&self, (position, id): (usize, Id), level: usize) -> Option<(usize, Id)> {
        let (_, link) = self.tower(id).find(|&(own, _)| own == level)?;
        let lane = &self.lanes[level];
        Some((position + lane[link].span as usize, lane[lane[link].next?].node))
    }

    fn describe(&self, (position, id): (usize, Id), shown: &[(usize, Id)]) -> Tower {
        let links = self.tower(id).map(|(level, link)| self.lanes[level][link]);
        let mut spans: Vec<_> = links.map(|link| link.next.map(|_| link.span)).collect();
        spans.reverse();
        // Only beside a half-linked node can it be another than the neighbour, and those are shown.
        let neighbour = position.checked_sub(1).unwrap_or(self.len());
        let previous = self.nodes[id].previous.map(|previous| {
            shown.iter().find(|tower| tower.1 == previous).map_or(neighbour, |tower| tower.0)
        });
        let member = self.nodes[id].member.label();
        Tower { position, member, score: self.score(id), spans, previous }
    }

    /// `None` for the head.
    pub(super) fn member(&self, id: Id) -> Option<Label> {
        (id != HEAD).then(|| self.nodes[id].member.label())
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        spot: Spot,
        tracer: &Tracer,
        event: impl FnOnce() -> SkipListEvent,
    ) {
        tracer.step(move || (event(), self.window(spot)));
    }
}
