//! Which towers fit in the pane.

use crate::engine::number::format_double;
use crate::trace::skip_list::{Hop, SkipListWindow, Tower};
use crate::words::text;

/// For the number of each level.
pub const MARGIN: usize = 3;
pub const HEAD_WIDTH: usize = 6;
/// Stands for towers that are left out.
pub const GAP: &str = "… ";
const GAP_WIDTH: usize = 2;
/// A tower, and a link with room for its span.
const NARROWEST: usize = 6;
const WIDEST: usize = 12;

pub struct Columns<'a> {
    /// In order, the head first.
    pub towers: Vec<&'a Tower>,
    /// Of each but the head.
    pub width: usize,
    len: usize,
}

impl<'a> Columns<'a> {
    /// The towers at work come first; then those where the search dropped a level, the rest of
    /// its path, and the neighbours.
    pub fn choose(list: &'a SkipListWindow, room: usize) -> Self {
        let mut wanted: Vec<&Tower> = list.towers.iter().collect();
        wanted.sort_by_key(|tower| {
            let is_needed = [Some(0), Some(list.spot.position), list.next_position()]
                .contains(&Some(tower.position));
            let hop = |of: fn(&Hop) -> usize| {
                list.path.iter().find(|hop| list.is_searching() && of(hop) == tower.position)
            };
            let (arrival, departure) = (hop(|hop| hop.from + hop.span), hop(|hop| hop.from));
            let is_turn = arrival
                .zip(departure)
                .is_some_and(|(arrival, departure)| arrival.level > departure.level);
            (!is_needed, !is_turn, departure.is_none(), tower.position.abs_diff(list.spot.position))
        });
        let widest = list.towers.iter().map(width_needed).max().unwrap_or(0);
        let width = widest.min(WIDEST).min(room / 5).max(NARROWEST);
        let mut columns =
            Self { towers: list.towers.iter().take(1).collect(), width, len: list.len };
        for tower in wanted.into_iter().filter(|tower| tower.position > 0) {
            let index = columns.towers.partition_point(|shown| shown.position < tower.position);
            columns.towers.insert(index, tower);
            if columns.total_width() > room {
                columns.towers.remove(index);
            }
        }
        columns
    }

    fn total_width(&self) -> usize {
        MARGIN + (0..self.towers.len()).map(|index| self.width_at(index)).sum::<usize>()
    }

    /// From the left edge of a tower to that of the next one shown.
    pub fn width_at(&self, index: usize) -> usize {
        (if index == 0 { HEAD_WIDTH } else { self.width })
            + GAP_WIDTH * usize::from(self.has_gap_after(index))
    }

    pub fn has_gap_after(&self, index: usize) -> bool {
        let next = self.towers.get(index + 1).map_or(self.len + 1, |next| next.position);
        next > self.towers[index].position + 1
    }
}

/// For its captions, with a mark and a space.
fn width_needed(tower: &Tower) -> usize {
    let figures = format_double(tower.score).len().max(tower.position.to_string().len());
    (text::width(&text::name(&tower.member)) + 1).max(figures) + 1
}
