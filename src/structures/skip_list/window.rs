//! The skip list's description of itself.

use super::{HEAD, SkipList};
use crate::structures::arena::Id;
use crate::trace::Tracer;
use crate::trace::skip_list::{Activity, Hop, SkipListEvent, SkipListWindow, Spot, Tower};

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

    /// Any search that reaches a tower gets there by the same links, so the path is found again
    /// here rather than remembered.
    pub fn window(&self, spot: Spot) -> SkipListWindow {
        let (mut at, mut position) = (HEAD, 0);
        let (mut shown, mut path) = (vec![(0, HEAD)], Vec::new());
        for level in (0..self.levels()).rev() {
            while let Some((to, next)) =
                self.follow((position, at), level).filter(|&(to, _)| to <= spot.position)
            {
                path.push(Hop { from: position, level, span: to - position });
                (position, at) = (to, next);
                shown.push((position, at));
            }
        }
        shown.extend(self.follow((position, at), spot.level));
        let here = Some((position, at));
        let back = |&(position, id): &(usize, Id)| {
            Some((position.checked_sub(1)?, self.nodes[id].previous))
        };
        shown.extend(std::iter::successors(here, back).take(NEIGHBOURS_SHOWN));
        let ahead = 2 * NEIGHBOURS_SHOWN - position.min(NEIGHBOURS_SHOWN);
        shown.extend(std::iter::successors(here, |&from| self.follow(from, 0)).take(ahead));
        shown.sort_unstable();
        shown.dedup();
        let towers = shown.into_iter().map(|(position, id)| self.describe(position, id)).collect();
        SkipListWindow { len: self.len(), spot, towers, path }
    }

    /// The node that this one's link on `level` leads to, and its position.
    fn follow(&self, (position, id): (usize, Id), level: usize) -> Option<(usize, Id)> {
        let (_, link) = self.tower(id).find(|&(own, _)| own == level)?;
        let lane = &self.lanes[level];
        Some((position + lane[link].span as usize, lane[lane[link].next?].node))
    }

    fn describe(&self, position: usize, id: Id) -> Tower {
        let links = self.tower(id).map(|(level, link)| self.lanes[level][link]);
        let mut spans: Vec<_> = links.map(|link| link.next.map(|_| link.span)).collect();
        spans.reverse();
        Tower { position, member: self.nodes[id].member.label(), score: self.score(id), spans }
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
