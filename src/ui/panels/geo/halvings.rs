//! The first few halvings, each a closer look at one quarter of the one before.

use super::{LATITUDE, LONGITUDE, bit_of};
use crate::structures::geohash::FULL_DEPTH;
use crate::trace::geo::{GeoWindow, Point};
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, signed};
use crate::ui::theme::Tone;

/// From one border of a quarter to the next.
pub const LARGE: (i32, i32) = (8, 4);
pub const SMALL: (i32, i32) = (6, 2);
/// For the arrow from one square to the next.
const GAP: i32 = 3;

pub fn draw(geo: &GeoWindow, cuts: &[Point], quarter: (i32, i32), width: i32) -> Diagram {
    let (columns, rows) = (2 * quarter.0 + 1, 2 * quarter.1 + 1);
    let gap = if quarter == LARGE { 2 * GAP } else { GAP - 1 };
    let fitting = ((width + gap - 2) / (columns + gap)).max(1);
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, fitting * (columns + gap) - gap + 2, rows));
    let mut chosen_before: Option<Area> = None;
    for (index, cut) in (0..fitting).zip(cuts) {
        let square = Area::new(index * (columns + gap), 0, columns, rows);
        let is_latest = geo.depth < FULL_DEPTH && index + 1 == signed(cuts.len());
        let chosen = add_square(geo, index as u32, square, is_latest, &mut diagram);
        let cut = vec![
            LONGITUDE.on(format!("{:.0}°", cut.longitude + 0.0)),
            Tone::Faint.on(" "),
            LATITUDE.on(format!("{:.0}°", cut.latitude + 0.0)),
        ];
        if quarter == LARGE {
            diagram.centred_text((square.centre().x, square.bottom()), cut);
        }
        if let Some(before) = chosen_before.replace(chosen) {
            let row = before.centre().y;
            let from = square.shifted(-columns - gap, 0).port_at(Side::Right, row);
            diagram
                .arrow(from, square.port_at(Side::Left, row), Stroke::PLAIN.or_action(is_latest))
                .id(Id::of(index));
        }
    }
    if fitting < geo.depth as i32 {
        let drawn = fitting.min(signed(cuts.len()));
        diagram.text((drawn * (columns + gap) - gap + 1, quarter.1), Tone::Faint.on("…"));
    }
    diagram
}

/// Four quarters with their bits. Gives the one that the place is in.
fn add_square(
    geo: &GeoWindow,
    halving: u32,
    square: Area,
    is_latest: bool,
    diagram: &mut Diagram,
) -> Area {
    let (across, down) = (square.width / 2, square.height / 2);
    let quarter = |east: u64, north: u64| {
        Area::new(square.x + east as i32 * across, (1 - north as i32) * down, across + 1, down + 1)
    };
    let chosen = (bit_of(geo.score, 2 * halving), bit_of(geo.score, 2 * halving + 1));
    for (east, north) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let area = quarter(east, north);
        if (east, north) == chosen {
            diagram.boxed(area, Stroke::of(Tone::Plain).heavy().or_action(is_latest));
            diagram.centred_text(
                area.centre(),
                vec![Tone::Strong.on("●"), LONGITUDE.on(east), LATITUDE.on(north)],
            );
        } else {
            diagram.boxed(area, Stroke { tone: Tone::Frame, ..Stroke::CELL });
            diagram.centred_text(area.centre(), Tone::Faint.on(format!(" {east}{north}")));
        }
    }
    quarter(chosen.0, chosen.1)
}
