//! Circles and boxes on a round Earth, and the few cells that cover one.
//!
//! Two points can be a step apart and share no bits, if a border runs between them. So a search
//! picks cells about as large as its reach, and reads the middle one and its eight neighbours.

use std::f64::consts::PI;

use super::{Area, Bearing, Cell, FULL_DEPTH, Point};

/// Redis's figure. The Earth is not quite a ball, so distances can be off by 0.5%.
const EARTH_RADIUS_METERS: f64 = 6372797.560856;
const HALF_EQUATOR_METERS: f64 = 20037726.37;
const RADIANS_PER_DEGREE: f64 = PI / 180.0;
/// As (east, north), in the order that Redis reads them, which is the order of an unsorted reply.
const BEARINGS: [(i8, i8); 9] =
    [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

/// In meters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle { radius: f64 },
    Box { width: f64, height: f64 },
}

/// Along the surface, by the haversine formula.
pub fn meters_between(a: Point, b: Point) -> f64 {
    let [a_east, a_north, b_east, b_north] = [a.longitude, a.latitude, b.longitude, b.latitude]
        .map(|degrees| degrees * RADIANS_PER_DEGREE);
    let across = ((b_east - a_east) / 2.0).sin();
    if across == 0.0 {
        return EARTH_RADIUS_METERS * (b_north - a_north).abs();
    }
    let along = ((b_north - a_north) / 2.0).sin();
    let haversine = along * along + a_north.cos() * b_north.cos() * across * across;
    2.0 * EARTH_RADIUS_METERS * haversine.min(1.0).sqrt().asin()
}

impl Cell {
    /// Its width and height, through its middle.
    pub fn size_in_meters(self) -> (f64, f64) {
        let (area, per_degree) = (self.area(), EARTH_RADIUS_METERS * RADIANS_PER_DEGREE);
        let narrowing = (self.middle().latitude * RADIANS_PER_DEGREE).cos();
        ((area.east - area.west) * per_degree * narrowing, (area.north - area.south) * per_degree)
    }
}

impl Shape {
    /// Whether the shape holds a point that is `meters` from its `middle`.
    pub fn holds(self, middle: Point, point: Point, meters: f64) -> bool {
        match self {
            Self::Circle { radius } => meters <= radius,
            Self::Box { width, height } => {
                let corner = Point { longitude: middle.longitude, latitude: point.latitude };
                meters_between(corner, middle) <= height / 2.0
                    && meters_between(point, corner) <= width / 2.0
            }
        }
    }

    /// How far it extends to the east and to the north.
    fn half_sizes(self) -> (f64, f64) {
        match self {
            Self::Circle { radius } => (radius, radius),
            Self::Box { width, height } => (width / 2.0, height / 2.0),
        }
    }

    /// The rectangle around it. A meter is more degrees on the side nearer the pole.
    pub fn reach(self, middle: Point) -> Area {
        let (across, along) = self.half_sizes();
        let up = along / EARTH_RADIUS_METERS / RADIANS_PER_DEGREE;
        let poleward = (middle.latitude.abs() + up) * RADIANS_PER_DEGREE;
        let out = across / EARTH_RADIUS_METERS / poleward.cos() / RADIANS_PER_DEGREE;
        let Point { longitude, latitude } = middle;
        Area {
            west: longitude - out,
            east: longitude + out,
            south: latitude - up,
            north: latitude + up,
        }
    }

    /// A first guess at the depth whose cells are wider than the shape's reach.
    fn depth(self, latitude: f64) -> u32 {
        let meters = match (self, self.half_sizes()) {
            (Self::Circle { radius }, _) => radius,
            (Self::Box { .. }, (across, along)) => (across * across + along * along).sqrt(),
        };
        let doubled = std::iter::successors(Some(meters), |meters| Some(meters * 2.0));
        let doublings = doubled.take(64).take_while(|&meters| meters < HALF_EQUATOR_METERS).count();
        // Cells get narrow towards the poles.
        let margin = 1 + u32::from(latitude.abs() > 66.0) + u32::from(latitude.abs() > 80.0);
        (doublings as u32).saturating_sub(margin).clamp(1, FULL_DEPTH)
    }

    /// The cell around `middle`, and the bearings of those to read: at most nine, itself first.
    pub fn cover(self, middle: Point) -> (Cell, Vec<Bearing>) {
        let reach = self.reach(middle);
        let mut home = Cell::around(middle, self.depth(middle.latitude));
        let beside = |east, north| home.neighbour(Bearing { east, north }).area();
        let too_small = beside(0, 1).north < reach.north
            || beside(0, -1).south > reach.south
            || beside(1, 0).east < reach.east
            || beside(-1, 0).west > reach.west;
        if too_small && home.depth > 1 {
            home = Cell::around(middle, home.depth - 1);
        }
        let (own, mut bearings) = (home.area(), Vec::new());
        for bearing @ Bearing { east, north } in
            BEARINGS.map(|(east, north)| Bearing { east, north })
        {
            let out_of_reach = (north < 0 && own.south < reach.south)
                || (north > 0 && own.north > reach.north)
                || (east < 0 && own.west < reach.west)
                || (east > 0 && own.east > reach.east);
            // With two cells to a side, the grid wraps and both neighbours are the same cell.
            let repeated =
                bearings.iter().any(|&seen| home.neighbour(seen) == home.neighbour(bearing));
            if !repeated && (home.depth == 1 || !out_of_reach) {
                bearings.push(bearing);
            }
        }
        (home, bearings)
    }
}
