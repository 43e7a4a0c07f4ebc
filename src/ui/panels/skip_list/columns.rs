//! Which towers and levels fit, and where each one stands.

use std::ops::Range;

use crate::engine::number::format_double;
use crate::trace::skip_list::{Activity, SkipListWindow, Tower};
use crate::ui::diagram::{Area, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::panels::strip::left_out;
use crate::words::text;

/// For the names of the levels.
const MARGIN: i32 = 3;
const LONGEST_NAME: i32 = 12;
const WIDEST_GAP: i32 = 9;
/// `head` and `nil` must fit.
const NARROWEST_BASE: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Each level is a box.
    Boxes,
    /// Each level is two rows of the member's colour.
    TallBlocks,
    Blocks,
}

impl Style {
    /// Rows from one level to the next.
    pub fn pitch(self) -> i32 {
        if self == Self::Blocks { 1 } else { 2 }
    }

    pub fn border(self) -> i32 {
        i32::from(self == Self::Boxes)
    }

    /// From the row of a tower's name to the row under its score.
    pub fn base_rows(self) -> i32 {
        2 + self.border()
    }

    /// From the top of a tower down to its name.
    fn rows_above(self, levels: usize) -> i32 {
        signed(levels) * self.pitch() + self.border()
    }

    /// With a row for the variables' names, or else the half-linked node under the rest.
    pub fn rows_for(self, list: &SkipListWindow) -> i32 {
        let loose = list.towers.iter().find(|tower| Some(tower.position) == loose_in(list));
        let below = loose.map_or(1, |tower| 1 + self.rows_above(tower.spans.len()));
        self.rows_above(list.levels()) + below + self.base_rows()
    }
}

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub tower: &'a Tower,
    /// The row of its name, as wide as the tower's base.
    pub base: Area,
}

pub struct Columns<'a> {
    pub list: &'a SkipListWindow,
    pub pane: &'a Pane<'a>,
    pub style: Style,
    pub towers: Vec<Placed<'a>>,
    /// Each run of members that is left out, with the place of its note.
    pub gaps: Vec<(Range<usize>, Area)>,
    pub levels: Range<usize>,
    /// The width of a level's cell in the block styles.
    pub cell_width: i32,
}

fn loose_in(list: &SkipListWindow) -> Option<usize> {
    matches!(list.spot.activity, Activity::Relinking(_)).then_some(list.spot.position)
}

pub fn score_of(tower: &Tower) -> String {
    format_double(tower.score).to_string()
}

impl<'a> Columns<'a> {
    pub fn new(list: &'a SkipListWindow, pane: &'a Pane<'a>, style: Style) -> Self {
        let spans = list.towers.iter().flat_map(|tower| tower.spans.iter().flatten());
        let cell_width = (columns(&text::number(spans.copied().max().unwrap_or(0))) | 1).max(3);
        let room = ((pane.height - style.base_rows() - 1) / style.pitch()).max(1) as usize;
        let lowest = (list.spot.level + 1).saturating_sub(room);
        let levels = lowest..list.levels().min(lowest + room);
        let mut all =
            Self { list, pane, style, towers: Vec::new(), gaps: Vec::new(), levels, cell_width };
        let (least, mut chosen) = (1 + style.border(), Vec::new());
        for tower in all.by_importance() {
            let place = chosen.partition_point(|other: &&Tower| other.position < tower.position);
            chosen.insert(place, tower);
            if all.place(&chosen, least) > pane.width && chosen.len() > 1 {
                chosen.remove(place);
            }
        }
        let spare = pane.width - all.place(&chosen, least);
        let slots = signed(all.towers.len() + all.gaps.len()).max(1);
        all.place(&chosen, (least + spare.max(0) / slots).min(WIDEST_GAP));
        all
    }

    /// The position of the node that is half linked.
    pub fn loose(&self) -> Option<usize> {
        loose_in(self.list)
    }

    fn by_importance(&self) -> Vec<&'a Tower> {
        let SkipListWindow { spot, path, towers, .. } = self.list;
        let before = self.loose().and(self.list.position_before());
        let mut wanted: Vec<&Tower> = towers.iter().collect();
        wanted.sort_by_key(|tower| {
            let distance = tower.position.abs_diff(spot.position);
            let is_linked = [before, self.list.next_position()].contains(&Some(tower.position));
            let is_on_path =
                self.list.is_searching() && path.iter().any(|hop| hop.from == tower.position);
            (distance > 0, !is_linked, tower.position > 0, distance > 1, !is_on_path, distance)
        });
        wanted
    }

    /// Stands the towers `gap` columns apart, and gives the width that they take.
    fn place(&mut self, towers: &[&'a Tower], gap: i32) -> i32 {
        (self.towers, self.gaps) = (Vec::new(), Vec::new());
        let (mut x, mut next) = (MARGIN, 0);
        for tower in towers.iter().map(Some).chain([None]) {
            let position = tower.map_or(self.list.len + 1, |tower| tower.position);
            if next < position {
                let width = columns(&left_out(position - next).content);
                self.gaps.push((next..position, Area::new(x, 0, width, 1)));
                x += width + gap;
            }
            let Some(&tower) = tower else { break };
            let widest = LONGEST_NAME.min(self.pane.width / 5);
            let name =
                self.pane.member(&tower.member).width().max(columns(&score_of(tower))).min(widest);
            let width =
                (name.max(NARROWEST_BASE).max(self.cell_width) | 1) + 2 * self.style.border();
            // A half-linked node hangs below the rest, with room on each side for its pointers.
            let (y, margin) = match self.loose() == Some(position) {
                true => (self.drop_of(tower), (signed(tower.spans.len()) + 3 - gap).max(0)),
                false => (0, 0),
            };
            self.towers.push(Placed { tower, base: Area::new(x + margin, y, width, 1) });
            (x, next) = (x + width + 2 * margin + gap, position + 1);
        }
        x - gap
    }

    /// How far below the row of names the name of a half-linked node is.
    fn drop_of(&self, tower: &Tower) -> i32 {
        let wanted =
            1 + self.style.rows_above(tower.spans.len().min(self.levels.end) - self.levels.start);
        let room =
            self.pane.height - self.style.rows_above(self.levels.len()) - self.style.base_rows();
        wanted.min(room).max(0)
    }

    /// The towers' rows, and those kept under them for names and for a low half-linked node.
    pub fn reserved(&self) -> Area {
        let above = self.style.rows_above(self.levels.len());
        let rows = above + self.style.base_rows() + 1;
        let with_node = rows + self.style.rows_above(1);
        Area::new(
            0,
            -above,
            1,
            if with_node <= self.pane.height { with_node } else { rows.min(self.pane.height) },
        )
    }

    /// The row of a level, counted from the row of a tower's name.
    pub fn row_of(&self, level: usize) -> i32 {
        -(signed(level) - signed(self.levels.start) + 1) * self.style.pitch()
    }

    /// The cell of one level of a tower, which its pointer leaves and others reach.
    pub fn cell(&self, placed: &Placed, level: usize) -> Area {
        let inset =
            if self.style == Style::Boxes { 0 } else { (placed.base.width - self.cell_width) / 2 };
        placed.base.inset(inset, 0).shifted(0, self.row_of(level))
    }

    pub fn tower_at(&self, position: usize) -> Option<&Placed<'a>> {
        self.towers.iter().find(|placed| placed.tower.position == position)
    }

    pub fn gap_at(&self, position: usize) -> Option<Area> {
        self.gaps.iter().find(|(members, _)| members.contains(&position)).map(|gap| gap.1)
    }

    /// Those of a tower's levels that are drawn.
    pub fn levels_of(&self, tower: &Tower) -> Range<usize> {
        self.levels.start..self.levels.end.min(tower.spans.len())
    }
}
