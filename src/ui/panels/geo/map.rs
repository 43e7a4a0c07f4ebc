//! The nine cells around a search's centre, with its shape and the places that it measured.

use ratatui::text::Line;

use super::sign_of;
use super::sketch::{Pair, Sketch};
use crate::trace::geo::{Area, Bearing, GeoWindow, Point, Search};
use crate::ui::canvas::Canvas;
use crate::ui::theme::Tone;
use crate::words::text;

/// A terminal's character is about this many times as high as it is wide.
const CHARACTER_ASPECT: f64 = 2.0;
const LONGEST_CAPTION: usize = 10;

/// Between degrees and characters.
struct Projection {
    home: Area,
    /// From one border of a cell to the next.
    cell: Pair,
}

impl Projection {
    fn degrees_per_character(&self) -> (f64, f64) {
        let Area { west, east, south, north } = self.home;
        ((east - west) / self.cell.0 as f64, (north - south) / self.cell.1 as f64)
    }

    fn point_at(&self, (column, row): Pair) -> Point {
        let (across, down) = self.degrees_per_character();
        Point {
            longitude: self.home.west + (column as f64 - self.cell.0 as f64) * across,
            latitude: self.home.north - (row as f64 - self.cell.1 as f64) * down,
        }
    }

    /// Never on a border, so that it is plain which cell a point is in.
    fn place_of(&self, point: Point) -> Pair {
        let Area { west, east, south, north } = self.home;
        let eastward = (point.longitude - (west + east) / 2.0 + 180.0).rem_euclid(360.0) - 180.0;
        let inside = |cells: f64, size: usize| {
            let cells = cells.clamp(0.0, 3.0_f64.next_down());
            cells as usize * size
                + ((cells.fract() * size as f64).round() as usize).clamp(1, size - 1)
        };
        (
            inside(1.5 + eastward / (east - west), self.cell.0),
            inside(1.0 + (north - point.latitude) / (north - south), self.cell.1),
        )
    }

    fn corner_of(&self, bearing: Bearing) -> Pair {
        ((1 + bearing.east) as usize * self.cell.0, (1 - bearing.north) as usize * self.cell.1)
    }
}

pub fn draw(geo: &GeoWindow, search: &Search, canvas: &Canvas) -> Vec<Line<'static>> {
    let (columns, rows) = cell_size(search, canvas);
    let projection = Projection { home: search.home, cell: (columns, rows) };
    let size = (3 * columns + 1, (3 * rows + 1).min(canvas.height));
    let mut sketch = Sketch::new(size);
    for place in (0..size.1).flat_map(|row| (0..size.0).map(move |column| (column, row))) {
        if is_in_shape(search, geo.point, projection.point_at(place)) {
            sketch.put(place, '░', Tone::Accent);
        }
    }
    sketch.grid((0, 0), projection.cell, 3, Tone::Faint);
    number_cells(&mut sketch, search, &projection);
    for place in &search.places {
        let (sign, tone) = sign_of(place);
        sketch.put(projection.place_of(place.point), sign, tone);
    }
    let centre = projection.place_of(geo.point);
    if sketch.is_free(centre, 1) {
        sketch.put(centre, '+', Tone::Strong);
    }
    name_places(&mut sketch, search, &projection);
    sketch.into_lines()
}

/// As large as fits, and in its true proportions where that leaves room to draw in. The pane's
/// own border may stand in for the last one.
fn cell_size(search: &Search, canvas: &Canvas) -> Pair {
    let aspect = CHARACTER_ASPECT * search.cell_meters.0 / search.cell_meters.1;
    let most_columns = canvas.width.saturating_sub(2) / 3;
    let rows = (canvas.height / 3).min((most_columns as f64 / aspect).round() as usize).max(2);
    (((rows as f64 * aspect).round() as usize).max(6).min(most_columns).max(2), rows)
}

fn is_in_shape(search: &Search, middle: Point, point: Point) -> bool {
    let across = (point.longitude - middle.longitude) / (search.reach.east - middle.longitude);
    let along = (point.latitude - middle.latitude) / (search.reach.north - middle.latitude);
    if search.round {
        across.hypot(along) <= 1.0
    } else {
        across.abs() <= 1.0 && along.abs() <= 1.0
    }
}

/// On its top border, each cell to be read has its turn, and a tick once it has been.
fn number_cells(sketch: &mut Sketch, search: &Search, projection: &Projection) {
    for (turn, &bearing) in (1..).zip(&search.cells) {
        let (left, top) = projection.corner_of(bearing);
        let (label, tone) = match turn {
            _ if turn > search.opened => (format!("{turn}"), Tone::Plain),
            _ if turn == search.opened && !search.finished => (format!("▶{turn}"), Tone::Touched),
            _ => (format!("{turn}✓"), Tone::Moved),
        };
        sketch.write((left + 1, top), &label, tone);
    }
}

/// Where there is room. The list beside the map has every name.
fn name_places(sketch: &mut Sketch, search: &Search, projection: &Projection) {
    for place in search.places.iter().rev() {
        let ((column, row), name) = (projection.place_of(place.point), text::name(&place.name));
        let starts = [Some(column + 1), column.checked_sub(name.len())];
        let free =
            starts.into_iter().flatten().find(|&start| sketch.is_free((start, row), name.len()));
        if let Some(start) = free.filter(|_| name.is_ascii() && name.len() <= LONGEST_CAPTION) {
            sketch.write((start, row), &name, Tone::Plain);
        }
    }
}
