//! Geohashes and searches by place, as seen and told.

use super::Label;

/// In degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub longitude: f64,
    pub latitude: f64,
}

/// A rectangle on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub west: f64,
    pub east: f64,
    pub south: f64,
    pub north: f64,
}

/// Where a neighbouring cell lies: each of the two is -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing {
    pub east: i8,
    pub north: i8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GeoWindow {
    pub name: Option<Label>,
    pub point: Point,
    /// The point's 52 bits.
    pub score: u64,
    /// How many pairs of them, from the top, name the cell in question.
    pub depth: u32,
    pub map: Map,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Map {
    /// Where each of the first few halvings cuts.
    Halvings(Vec<Point>),
    Search(Search),
    /// The bits of the standard geohash, which are not those of the score, and its letters.
    Spelling {
        bits: u64,
        letters: [u8; 11],
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Search {
    /// The rectangle around the circle, or the box itself.
    pub reach: Area,
    pub round: bool,
    /// The point's own cell.
    pub home: Area,
    /// Its width and height.
    pub cell_meters: (f64, f64),
    /// The cells that the shape may reach, in the order they are read.
    pub cells: Vec<Bearing>,
    /// How many of them have been opened; the last of those is being read.
    pub opened: usize,
    pub finished: bool,
    /// The latest places that were measured.
    pub places: Vec<Place>,
    pub measured: usize,
    pub found: usize,
    pub members: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub name: Label,
    pub point: Point,
    pub meters: f64,
    pub inside: bool,
}

impl GeoWindow {
    pub fn owned_bytes(&self) -> usize {
        match &self.map {
            Map::Halvings(cuts) => size_of_val(&**cuts),
            Map::Spelling { .. } => 0,
            Map::Search(search) => size_of_val(&*search.cells) + size_of_val(&*search.places),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum GeoEvent {
    Halved { name: Label, depth: u32, east: bool, north: bool, middle: Point },
    Encoded { name: Label, score: u64 },
    Stored { name: Label, score: u64 },
    Decoded { name: Label, point: Point },
    Spelled { name: Label, letters: [u8; 11] },
    Covered { depth: u32, cells: usize, cell_meters: (f64, f64) },
    CellOpened { bearing: Bearing, scores: std::ops::Range<u64> },
    Measured(Place),
    Searched { found: usize, measured: usize, members: usize },
}
