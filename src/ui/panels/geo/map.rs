//! The cells that a search reads, with its shape and the places that it measured.

use crate::narration::steps::geo::distance;
use crate::trace::geo::{self, Bearing, GeoWindow, Place, Search};
use crate::ui::diagram::{Area, Diagram, Id, Point, Stroke, columns};
use crate::ui::pane::Pane;
use crate::ui::panels::strip::left_out;
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// A terminal's character is about this many times as high as it is wide.
const CHARACTER_ASPECT: f64 = 2.0;
const LONGEST_NAME: i32 = 12;
/// A sign, a name and a distance.
const LIST_COLUMNS: i32 = 25;
const SHAPE: &str = "░";

/// Between degrees and characters. The home cell has its top left corner at the origin.
struct Projection {
    home: geo::Area,
    /// From one border of a cell to the next.
    cell: (i32, i32),
}

impl Projection {
    fn point_at(&self, Point { x, y }: Point) -> geo::Point {
        let geo::Area { west, east, south, north } = self.home;
        geo::Point {
            longitude: west + f64::from(x) * (east - west) / f64::from(self.cell.0),
            latitude: north - f64::from(y) * (north - south) / f64::from(self.cell.1),
        }
    }

    /// Never on a border, so that it is plain which cell a point is in.
    fn place_of(&self, point: geo::Point) -> Point {
        let geo::Area { west, east, south, north } = self.home;
        let eastward = (point.longitude - (west + east) / 2.0 + 180.0).rem_euclid(360.0) - 180.0;
        let inside = |cells: f64, size: i32| {
            let cells = cells.clamp(-1.0, 2.0_f64.next_down());
            let within = ((cells - cells.floor()) * f64::from(size)).round() as i32;
            cells.floor() as i32 * size + within.clamp(1, size - 1)
        };
        let x = inside(0.5 + eastward / (east - west), self.cell.0);
        Point { x, y: inside((north - point.latitude) / (north - south), self.cell.1) }
    }

    fn area_of(&self, bearing: Bearing) -> Area {
        let (across, down) = self.cell;
        Area::new(
            i32::from(bearing.east) * across,
            -i32::from(bearing.north) * down,
            across + 1,
            down + 1,
        )
    }
}

pub fn draw(geo: &GeoWindow, search: &Search, pane: &Pane) -> Diagram {
    let beside = |map: Diagram| {
        let (bounds, mut diagram) = (map.bounds(), map);
        let list = list(search, &pane.sized(LIST_COLUMNS, bounds.height));
        diagram.include((bounds.right() + 3, bounds.y), list);
        diagram
    };
    pane.richest(&[
        &|| map(geo, search, pane.width - LIST_COLUMNS - 3, pane.height).map(beside),
        &|| map(geo, search, pane.width, pane.height),
        &|| Some(list(search, pane)),
    ])
}

fn sign_of(place: &Place) -> ratatui::text::Span<'static> {
    if place.inside { Tone::Good.on("●") } else { Tone::Bad.on("○") }
}

/// Only the cells that are read, as large as fits, and near their true proportions.
fn map(geo: &GeoWindow, search: &Search, width: i32, height: i32) -> Option<Diagram> {
    let count = |side: fn(&Bearing) -> i8| {
        let sides = search.cells.iter().map(side);
        Some(i32::from(sides.clone().max()? - sides.min()?) + 1)
    };
    let most_columns = (width - 1) / count(|bearing| bearing.east)?;
    // A low pane does without the top and bottom borders.
    let down = count(|bearing| bearing.north)?;
    let is_low = (height - 1) / down < 3;
    let rows = (height + if is_low { 1 } else { -1 }) / down;
    let aspect = CHARACTER_ASPECT * search.cell_meters.0 / search.cell_meters.1;
    let columns =
        ((f64::from(rows) * aspect).round() as i32).max(LONGEST_NAME + 2).min(most_columns);
    if rows < 2 || columns < 10 {
        return None;
    }
    let (projection, mut diagram) =
        (Projection { home: search.home, cell: (columns, rows) }, Diagram::new());
    let whole = search
        .cells
        .iter()
        .map(|&bearing| projection.area_of(bearing))
        .fold(Area::default(), Area::union);
    let shown = whole.inset(0, i32::from(is_low));
    for (turn, &bearing) in (1..).zip(&search.cells) {
        let (area, is_open) =
            (projection.area_of(bearing), turn == search.opened && !search.finished);
        add_borders(area, shown, Stroke::CELL.or_action(is_open), &mut diagram);
        shade(geo, search, &projection, area.inset(1, 1), &mut diagram);
        let tick = if turn <= search.opened && !is_open { "✓" } else { "" };
        let tone = Tone::Faint.or_action(is_open);
        if is_low {
            diagram.text((area.x + 1, area.y + 1), tone.on(format!("{turn}{tick}")));
        } else {
            diagram.text(
                (area.x + 1, area.y),
                tone.on(format!(" {}{tick} ", msg!("geo-panel-cell", turn = turn))),
            );
        }
    }
    diagram.text(projection.place_of(geo.point), Tone::Strong.on("+"));
    add_places(search, &projection, &mut diagram);
    Some(diagram)
}

/// Those of a cell's four borders that lie in `shown`.
fn add_borders(cell: Area, shown: Area, stroke: Stroke, diagram: &mut Diagram) {
    let (part, right) = (cell.intersection(shown), cell.right() - 1);
    for x in [cell.x, right] {
        diagram.line([(x, part.y), (x, part.bottom() - 1)], stroke);
    }
    for y in
        [cell.y, cell.bottom() - 1].into_iter().filter(|y| (shown.y..shown.bottom()).contains(y))
    {
        diagram.line([(cell.x, y), (right, y)], stroke);
    }
}

fn shade(
    geo: &GeoWindow,
    search: &Search,
    projection: &Projection,
    cell: Area,
    diagram: &mut Diagram,
) {
    let is_in_shape = |x: i32, y: i32| {
        let (point, middle) = (projection.point_at(Point { x, y }), geo.point);
        let across = (point.longitude - middle.longitude) / (search.reach.east - middle.longitude);
        let along = (point.latitude - middle.latitude) / (search.reach.north - middle.latitude);
        if search.round { across.hypot(along) <= 1.0 } else { across.abs().max(along.abs()) <= 1.0 }
    };
    for y in cell.y..cell.bottom() {
        let inside: Vec<i32> = (cell.x..cell.right()).filter(|&x| is_in_shape(x, y)).collect();
        if let Some(&x) = inside.first() {
            diagram.text((x, y), Tone::Note.on(SHAPE.repeat(inside.len())));
        }
    }
}

/// Each place has its name beside it where there is room. The list has every name.
fn add_places(search: &Search, projection: &Projection, diagram: &mut Diagram) {
    let spots: Vec<Point> =
        search.places.iter().map(|place| projection.place_of(place.point)).collect();
    let (bounds, mut taken) =
        (diagram.bounds(), Vec::from_iter(spots.iter().copied().map(Area::of_cell)));
    for (place, &spot) in search.places.iter().zip(&spots).rev() {
        diagram.text(spot, sign_of(place));
        let name = text::name(&place.name);
        let width = columns(&name);
        let is_free = |area: &Area| {
            bounds.inset(1, 0).intersection(*area) == *area
                && taken.iter().all(|other| other.intersection(*area).is_empty())
        };
        let sides = [spot.x + 1, spot.x - width].map(|x| Area::new(x, spot.y, width, 1));
        if let Some(area) = sides.into_iter().find(is_free).filter(|_| width <= LONGEST_NAME) {
            diagram.text(area.corner(), Tone::Plain.on(name));
            taken.push(area);
        }
    }
}

/// The latest places that fit, under a key to the map's signs.
fn list(search: &Search, pane: &Pane) -> Diagram {
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, LIST_COLUMNS.min(pane.width), pane.height));
    let has_key = pane.height > 6;
    if has_key {
        let key = [
            (Tone::Note.on(SHAPE), msg!("geo-panel-shape")),
            (Tone::Good.on("●"), msg!("geo-panel-inside")),
            (Tone::Bad.on("○"), msg!("geo-panel-outside")),
        ];
        let spans = key
            .into_iter()
            .flat_map(|(sign, meaning)| [sign, Tone::Faint.on(format!(" {meaning}  "))]);
        let mut spans: Vec<_> = spans.collect();
        spans
            .last_mut()
            .into_iter()
            .for_each(|last| last.content = last.content.trim_end().to_owned().into());
        diagram.text((0, 0), spans);
    }
    let top = if has_key { 2 } else { 0 };
    let room = (pane.height - top).max(1) as usize;
    let shown = if search.measured > room { room - 1 } else { room }.min(search.places.len());
    let hidden = search.measured - shown;
    if hidden > 0 {
        diagram.text((0, top), left_out(hidden));
    }
    for (y, place) in
        (top + i32::from(hidden > 0)..).zip(&search.places[search.places.len() - shown..])
    {
        diagram.text((0, y), sign_of(place)).id(Id::of(place.name));
        diagram.chip((2, y), pane.member(&place.name).within(LONGEST_NAME));
        diagram.text_before(
            (LIST_COLUMNS.min(pane.width) - 2, y),
            Tone::Plain.on(distance(place.meters)),
        );
    }
    diagram
}
