//! Every line of a diagram on one grid, so that lines which meet are joined.

use super::{Area, Point, Side, Stroke};

/// The glyph for each choice of arms. In base 3, the digits of its index are the arms that go up,
/// right, down and left: 0 for none, 1 for light and 2 for heavy.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, Default)]
struct Junction {
    arms: [u8; 4],
    /// Of the most prominent line here.
    stroke: Option<Stroke>,
    /// An arrow should go around this cell.
    is_taken: bool,
}

pub(super) struct Wires {
    pub area: Area,
    cells: Vec<Junction>,
}

/// Each cell on the way through these corners, as far as they lie near `area`.
pub(super) fn cells_along(corners: &[Point], area: Area) -> Vec<Point> {
    let near = |at: &Point| Point {
        x: at.x.clamp(area.x - 2, area.right() + 1),
        y: at.y.clamp(area.y - 2, area.bottom() + 1),
    };
    let mut cells = Vec::from_iter(corners.first().map(near));
    for corner in corners.iter().map(near) {
        while let Some(&at) = cells.last().filter(|at| **at != corner) {
            cells.push(at.step(at.side_toward(corner)));
        }
    }
    cells
}

impl Wires {
    pub fn new(area: Area) -> Self {
        Self { area, cells: vec![Junction::default(); area.width as usize * area.height as usize] }
    }

    fn index(&self, at: Point) -> Option<usize> {
        let (column, row) = (at.x - self.area.x, at.y - self.area.y);
        self.area.contains(at).then(|| row as usize * self.area.width as usize + column as usize)
    }

    fn get(&self, at: Point) -> Junction {
        self.index(at).map_or_else(Junction::default, |index| self.cells[index])
    }

    pub fn has_arm(&self, at: Point, side: Side) -> bool {
        self.get(at).arms[side as usize] > 0
    }

    pub fn has_line(&self, at: Point) -> bool {
        self.get(at).stroke.is_some()
    }

    pub fn is_free(&self, at: Point) -> bool {
        self.area.contains(at) && !self.get(at).is_taken
    }

    pub fn take(&mut self, area: Area) {
        let area = area.intersection(self.area);
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                if let Some(index) = self.index(Point { x, y }) {
                    self.cells[index].is_taken = true;
                }
            }
        }
    }

    /// Removes the lines under something that lies on top of them.
    pub fn erase(&mut self, at: Point) {
        if let Some(index) = self.index(at) {
            self.cells[index] =
                Junction { is_taken: self.cells[index].is_taken, ..Junction::default() };
        }
    }

    pub fn add_arm(&mut self, at: Point, side: Side, stroke: Stroke) {
        let Some(index) = self.index(at) else { return };
        let cell = &mut self.cells[index];
        let arm = &mut cell.arms[side as usize];
        *arm = (*arm).max(1 + u8::from(stroke.is_heavy));
        if cell.stroke.is_none_or(|old| old.tone.prominence() <= stroke.tone.prominence()) {
            cell.stroke = Some(stroke);
        }
    }

    /// Joins each cell to the next.
    pub fn add_path(&mut self, cells: &[Point], stroke: Stroke) {
        for pair in cells.windows(2) {
            let side = pair[0].side_toward(pair[1]);
            self.add_arm(pair[0], side, stroke);
            self.add_arm(pair[1], side.opposite(), stroke);
        }
    }

    pub fn glyphs(&self) -> impl Iterator<Item = (Point, char, Stroke)> {
        let junctions: Vec<char> = JUNCTIONS.chars().collect();
        let Area { x, y, width, .. } = self.area;
        (0..).zip(&self.cells).filter_map(move |(index, cell): (i32, _)| {
            let stroke = cell.stroke?;
            // A line that ends in the open fills its last cell.
            let arms = match cell.arms {
                [up, 0, down, 0] if up == 0 || down == 0 => [up + down, 0, up + down, 0],
                [0, right, 0, left] if right == 0 || left == 0 => {
                    [0, right + left, 0, right + left]
                }
                arms => arms,
            };
            let glyph = junctions[arms.iter().fold(0, |code, &arm| 3 * code + usize::from(arm))];
            Some((
                Point { x: x + index % width, y: y + index / width },
                styled(glyph, stroke),
                stroke,
            ))
        })
    }
}

fn styled(glyph: char, stroke: Stroke) -> char {
    match glyph {
        '─' if stroke.is_dashed => '╌',
        '━' if stroke.is_dashed => '╍',
        '│' if stroke.is_dashed => '╎',
        '┃' if stroke.is_dashed => '╏',
        _ if stroke.is_square => glyph,
        '┌' => '╭',
        '┐' => '╮',
        '┘' => '╯',
        '└' => '╰',
        _ => glyph,
    }
}
