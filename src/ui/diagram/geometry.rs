//! Places on a grid of cells.

use ratatui::layout::Rect;

use crate::words::text;

/// Far beyond any screen, and small enough to add and multiply without overflow.
const FARTHEST: i32 = 30_000;

/// A count or an index as a distance.
pub fn signed(count: usize) -> i32 {
    count.min(FARTHEST as usize) as i32
}

/// How wide a text is on a terminal.
pub fn columns(text: &str) -> i32 {
    signed(text::width(text))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl Point {
    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub fn step(self, side: Side) -> Self {
        match side {
            Side::Top => self.shifted(0, -1),
            Side::Right => self.shifted(1, 0),
            Side::Bottom => self.shifted(0, 1),
            Side::Left => self.shifted(-1, 0),
        }
    }

    /// Where an arrow leaves or meets the one cell here.
    pub fn port(self, side: Side) -> Port {
        Port { at: self.step(side), side }
    }

    /// The way to go first to reach `other`: along the row, and then along the column.
    pub(super) fn side_toward(self, other: Self) -> Side {
        match ((other.x - self.x).signum(), other.y > self.y) {
            (1, _) => Side::Right,
            (-1, _) => Side::Left,
            (_, true) => Side::Bottom,
            (_, false) => Side::Top,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    pub fn opposite(self) -> Self {
        [Self::Bottom, Self::Left, Self::Top, Self::Right][self as usize]
    }
}

/// Where an arrow starts or ends: the cell just outside a shape, on this side of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    pub at: Point,
    pub side: Side,
}

impl Port {
    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self { at: self.at.shifted(dx, dy), ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x.into(), rect.y.into(), rect.width.into(), rect.height.into())
    }
}

impl Area {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn of_cell(cell: Point) -> Self {
        Self::new(cell.x, cell.y, 1, 1)
    }

    /// The column just after it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The row just below it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn corner(self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub fn centre(self) -> Point {
        self.corner().shifted(self.width / 2, self.height / 2)
    }

    pub fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    pub fn contains(self, cell: Point) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// Smaller by this much on every side; or larger, for a negative margin.
    pub fn inset(self, columns: i32, rows: i32) -> Self {
        let (width, height) = (self.width - 2 * columns, self.height - 2 * rows);
        Self::new(self.x + columns, self.y + rows, width.max(0), height.max(0))
    }

    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// The middle of one side.
    pub fn port(self, side: Side) -> Port {
        let is_level = matches!(side, Side::Top | Side::Bottom);
        self.port_at(side, if is_level { self.width / 2 } else { self.height / 2 })
    }

    /// A place on one side, `offset` cells from its top or left end.
    pub fn port_at(self, side: Side, offset: i32) -> Port {
        let at = match side {
            Side::Top => (self.x + offset, self.y - 1),
            Side::Right => (self.right(), self.y + offset),
            Side::Bottom => (self.x + offset, self.bottom()),
            Side::Left => (self.x - 1, self.y + offset),
        };
        Port { at: at.into(), side }
    }
}
