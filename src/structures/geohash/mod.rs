//! A geohash: a place on Earth as one number, such that nearby places mostly get nearby numbers.
//!
//! **Idea.** Halve the map from west to east and from south to north, and note the point's half
//! each time as a bit. Repeat inside that quarter, 26 times. The 52 bits fit a double exactly, so
//! they can be a score in an ordinary sorted set.
//!
//! **Invariant.** All points in a cell share the cell's bits as a prefix, so a cell of any size is
//! one unbroken range of scores.
//!
//! **Cost.** O(1) to encode or decode. The price is precision: a point comes back as the middle
//! of its cell, up to 0.3 m away in each direction.

mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::shape::{Shape, meters_between};
pub use crate::trace::geo::{Area, Bearing, Point};
use crate::trace::geo::{GeoEvent, GeoWindow, Map};
use crate::trace::{Label, Tracer};

/// Twice this many bits still fit the 53 of a double.
pub const FULL_DEPTH: u32 = 26;
/// The square of the Web Mercator map, which leaves out the poles.
pub const WORLD: Area = Area { west: -180.0, east: 180.0, south: -85.05112878, north: 85.05112878 };
/// What the standard geohash covers.
const GLOBE: Area = Area { south: -90.0, north: 90.0, ..WORLD };
const BASE_32: &[u8; 32] = b"0123456789bcdefghjkmnpqrstuvwxyz";
/// Enough halvings to see the pattern; the rest are one step.
const HALVINGS_TOLD: u32 = 3;
/// A large screen's worth.
const HALVINGS_DRAWN: u32 = 12;

/// One square of the grid that `depth` halvings make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    column: u32,
    row: u32,
    pub depth: u32,
}

pub fn is_on_the_map(point: Point) -> bool {
    (WORLD.west..=WORLD.east).contains(&point.longitude)
        && (WORLD.south..=WORLD.north).contains(&point.latitude)
}

/// Makes room between bits: `abc` becomes `0a0b0c`.
fn spread(bits: u32) -> u64 {
    (0..32).fold(0, |wide, place| wide | u64::from(bits >> place & 1) << (2 * place))
}

/// Keeps every other bit: `xaybzc` becomes `abc`.
fn gather(wide: u64) -> u32 {
    (0..32).fold(0, |bits, place| bits | ((wide >> (2 * place) & 1) as u32) << place)
}

impl Cell {
    pub fn around(point: Point, depth: u32) -> Self {
        Self::within(WORLD, point, depth)
    }

    /// Scaling a coordinate to `0..2^depth` does all the halvings at once.
    fn within(map: Area, point: Point, depth: u32) -> Self {
        let scale = |at: f64, low: f64, high: f64| {
            ((at - low) / (high - low) * f64::from(1 << depth)) as u32
        };
        let column = scale(point.longitude, map.west, map.east);
        Self { column, row: scale(point.latitude, map.south, map.north), depth }
    }

    /// The smallest cell that a score names. ZADD can store any score, so all must name one.
    pub fn of_score(score: f64) -> Self {
        let bits = (score as i128).clamp(i64::MIN.into(), 1 << 64) as u64;
        Self { column: gather(bits >> 1), row: gather(bits), depth: FULL_DEPTH }
    }

    /// A longitude bit, a latitude bit, and so on.
    pub fn bits(self) -> u64 {
        spread(self.column) << 1 | spread(self.row)
    }

    /// The scores of all points in the cell.
    pub fn scores(self) -> Range<u64> {
        let free_bits = 2 * (FULL_DEPTH - self.depth);
        self.bits() << free_bits..(self.bits() + 1) << free_bits
    }

    pub fn area(self) -> Area {
        let edge =
            |line: f64, low: f64, high: f64| low + line / f64::from(1 << self.depth) * (high - low);
        let (column, row) = (f64::from(self.column), f64::from(self.row));
        let [west, east] = [column, column + 1.0].map(|line| edge(line, WORLD.west, WORLD.east));
        let [south, north] = [row, row + 1.0].map(|line| edge(line, WORLD.south, WORLD.north));
        Area { west, east, south, north }
    }

    pub fn middle(self) -> Point {
        let area = self.area();
        Point {
            longitude: ((area.west + area.east) / 2.0).min(WORLD.east),
            latitude: ((area.south + area.north) / 2.0).min(WORLD.north),
        }
    }

    /// The grid wraps around at its edges.
    pub fn neighbour(self, bearing: Bearing) -> Self {
        let shift = |line: u32, by: i8| match by {
            0 => line,
            _ => line.wrapping_add_signed(by.into()) % (1 << self.depth),
        };
        Self {
            column: shift(self.column, bearing.east),
            row: shift(self.row, bearing.north),
            ..self
        }
    }

    /// The larger cell that this one is in.
    fn widened_to(self, depth: u32) -> Self {
        let dropped = self.depth - depth;
        Self { column: self.column >> dropped, row: self.row >> dropped, depth }
    }

    /// The picture of the first `depth` halvings that lead to this smallest cell.
    fn window(self, name: &[u8], point: Point, depth: u32) -> GeoWindow {
        let cuts = (0..depth.min(HALVINGS_DRAWN)).map(|depth| self.widened_to(depth).middle());
        let (name, map) = (Some(Label::new(name)), Map::Halvings(cuts.collect()));
        GeoWindow { name, point, score: self.bits(), depth, map }
    }
}

/// The score of a point on the map.
pub fn encode(name: &[u8], point: Point, tracer: &Tracer) -> f64 {
    let cell = Cell::around(point, FULL_DEPTH);
    for depth in 1..=HALVINGS_TOLD {
        tracer.step(|| {
            let (half, middle) = (cell.widened_to(depth), cell.widened_to(depth - 1).middle());
            let (east, north) = (half.column % 2 == 1, half.row % 2 == 1);
            let event = GeoEvent::Halved { name: Label::new(name), depth, east, north, middle };
            (event, cell.window(name, point, depth))
        });
    }
    let score = cell.bits();
    tracer.step(|| {
        (GeoEvent::Encoded { name: Label::new(name), score }, cell.window(name, point, FULL_DEPTH))
    });
    score as f64
}

/// Returns to the picture of a point, if `score` shows that it was stored.
pub fn report_stored(name: &[u8], point: Point, score: Option<f64>, tracer: &Tracer) {
    let cell = Cell::around(point, FULL_DEPTH);
    if score == Some(cell.bits() as f64) {
        let event = GeoEvent::Stored { name: Label::new(name), score: cell.bits() };
        tracer.step(|| (event, cell.window(name, point, FULL_DEPTH)));
    }
}

pub fn decode(name: &[u8], score: f64, tracer: &Tracer) -> Point {
    let cell = Cell::of_score(score);
    let point = cell.middle();
    tracer.step(|| {
        (GeoEvent::Decoded { name: Label::new(name), point }, cell.window(name, point, FULL_DEPTH))
    });
    point
}

/// The geohash that other systems read: five bits a letter, over latitudes up to ±90. There are
/// not enough bits for an eleventh letter, which is always `0`.
pub fn standard_text(point: Point) -> [u8; 11] {
    let bits = Cell::within(GLOBE, point, FULL_DEPTH).bits();
    std::array::from_fn(|letter| match 47_usize.checked_sub(5 * letter) {
        Some(shift) => BASE_32[(bits >> shift) as usize % 32],
        None => b'0',
    })
}

/// A member's standard geohash. Its bits differ from the score's, whose map ends at ±85°.
pub fn spell(name: &[u8], point: Point, tracer: &Tracer) -> [u8; 11] {
    let letters = standard_text(point);
    tracer.step(|| {
        let map = Map::Spelling { bits: Cell::within(GLOBE, point, FULL_DEPTH).bits(), letters };
        let window = Cell::around(point, FULL_DEPTH).window(name, point, FULL_DEPTH);
        (GeoEvent::Spelled { name: Label::new(name), letters }, GeoWindow { map, ..window })
    });
    letters
}
