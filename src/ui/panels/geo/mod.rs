//! A place's bits, with the halvings that gave them, its letters, or the cells that a search reads.

mod halvings;
mod map;
mod spelling;

use ratatui::text::Span;

use super::strip::stacked;
use crate::narration::steps::geo::{degrees, distance};
use crate::structures::geohash::FULL_DEPTH;
use crate::trace::geo::{GeoWindow, Map};
use crate::ui::diagram::Diagram;
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text, ungrouped};

const LONGITUDE: Tone = Tone::Note;
const LATITUDE: Tone = Tone::Good;
const BITS: u32 = 2 * FULL_DEPTH;

pub fn draw(geo: &GeoWindow, pane: &Pane) -> Picture {
    let place = Message::verbatim(format!(
        "{}, {}",
        degrees(geo.point.longitude),
        degrees(geo.point.latitude)
    ));
    let name = geo.name.map(|name| Message::verbatim(text::name(&name)));
    match &geo.map {
        Map::Halvings(cuts) => {
            let tiles = |size| halvings::draw(geo, cuts, size, pane.width);
            let diagram = pane.richest(&[
                &|| Some(stacked([tiles(halvings::LARGE), interleaved(geo, 2, pane.width)], 2)),
                &|| Some(stacked([tiles(halvings::LARGE), interleaved(geo, 1, pane.width)], 1)),
                &|| Some(stacked([tiles(halvings::SMALL), interleaved(geo, 1, pane.width)], 1)),
                &|| Some(interleaved(geo, 1, pane.width)),
            ]);
            let picture = Picture::new(name.into_iter().chain([place]).collect(), diagram);
            let score = Tone::Strong.on(msg!("geo-panel-score-is", score = ungrouped(geo.score)));
            if geo.depth == FULL_DEPTH { picture.with_footer(score) } else { picture }
        }
        Map::Spelling { .. } => {
            Picture::new(name.into_iter().chain([place]).collect(), spelling::draw(geo, pane))
        }
        Map::Search(search) => {
            let (width, height) = search.cell_meters;
            let cells = msg!("geo-panel-cells", width = distance(width), height = distance(height));
            let counts = msg!(
                "geo-panel-counts",
                found = search.found,
                measured = search.measured,
                members = search.members
            );
            Picture::new(vec![cells, place], map::draw(geo, search, pane))
                .with_footer(Tone::Plain.on(counts))
        }
    }
}

/// Counted from the top.
fn bit_of(bits: u64, place: u32) -> u64 {
    bits >> (BITS - 1 - place) & 1
}

/// Longitude's bits and latitude's, each above its place in the score.
fn interleaved(geo: &GeoWindow, pitch: i32, width: i32) -> Diagram {
    let mut diagram = Diagram::new();
    let names = [msg!("geo-panel-longitude"), msg!("geo-panel-latitude"), msg!("geo-panel-score")];
    for (y, (name, tone)) in (0..).zip(names.into_iter().zip([LONGITUDE, LATITUDE, Tone::Strong])) {
        diagram.text_before((-1, y), tone.on(name));
    }
    let fitting = ((width - diagram.width() - 1) / pitch).clamp(1, BITS as i32) as u32;
    for place in 0..fitting {
        let is_latest = geo.depth < FULL_DEPTH && place / 2 + 1 == geo.depth;
        let tone = if place % 2 == 0 { LONGITUDE } else { LATITUDE };
        let bit: Span = match place {
            _ if place + 1 == fitting && fitting < BITS => Tone::Faint.on("…"),
            _ if place >= 2 * geo.depth => Tone::Faint.on("·"),
            _ => if is_latest { Tone::Badge } else { tone }.on(bit_of(geo.score, place)),
        };
        let x = place as i32 * pitch;
        diagram.text((x, place as i32 % 2), bit.clone());
        diagram.text((x, 2), bit);
    }
    diagram
}
