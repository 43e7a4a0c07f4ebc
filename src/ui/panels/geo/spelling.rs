//! Standard geohashes: five bits to a letter, under the score's bits, which are not the same.

use ratatui::text::Span;

use super::{BITS, bit_of};
use crate::trace::Window;
use crate::trace::geo::{GeoWindow, Map};
use crate::ui::diagram::{Diagram, Id};
use crate::ui::pane::Pane;
use crate::ui::panels::strip::{Cell, Strip, stacked, value_steps};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

const BITS_PER_LETTER: u32 = 5;
const LONGEST_NAME: i32 = 9;

pub fn draw(geo: &GeoWindow, pane: &Pane) -> Diagram {
    let spelled = value_steps(pane).filter_map(|(_, window)| match window {
        Window::Geo(other) if matches!(other.map, Map::Spelling { .. }) => Some(&**other),
        _ => None,
    });
    let earlier: Vec<&GeoWindow> = spelled.skip(1).take(2).collect();
    let with = |count: usize, gap: i32| {
        let places = earlier.get(..count)?.iter().rev().copied().chain([geo]);
        let (mut diagram, mut y) = (Diagram::new(), 0);
        for place in places {
            y = diagram.include((0, y), letters(place, pane)).bottom() + gap;
        }
        diagram.include((0, y), score(geo, pane));
        let note = Diagram::of_paragraph(msg!("geo-panel-differing"), Tone::Faint, pane.width);
        Some(if gap > 0 { stacked([diagram, note], gap) } else { diagram })
    };
    pane.richest(&[
        &|| with(2, 1),
        &|| with(1, 1),
        &|| with(1, 0),
        &|| with(0, 1),
        &|| with(0, 0),
        &|| {
            let Map::Spelling { letters, .. } = geo.map else { return None };
            Some(Diagram::of_lines([Tone::Strong.on(text::printable(letters)).into()]))
        },
    ])
}

/// The places of the bits of each whole letter that fits.
fn groups(pane: &Pane) -> impl Iterator<Item = std::ops::Range<u32>> {
    let fitting = (pane.width - LONGEST_NAME - 4) / (BITS_PER_LETTER as i32 + 1);
    let count = (BITS / BITS_PER_LETTER).min(fitting.max(1) as u32);
    (0..count).map(|letter| letter * BITS_PER_LETTER..(letter + 1) * BITS_PER_LETTER)
}

fn letters(geo: &GeoWindow, pane: &Pane) -> Diagram {
    let Map::Spelling { bits, letters } = geo.map else { return Diagram::new() };
    let cell = |(places, letter): (std::ops::Range<u32>, u8)| {
        let id = Id::of((geo.name, places.start));
        let digits: String = places.map(|place| bit_of(bits, place).to_string()).collect();
        Cell::new(id).text(Tone::Strong.on(char::from(letter))).text(Tone::Faint.on(digits))
    };
    let mut cells: Vec<Cell> = groups(pane).zip(letters).map(cell).collect();
    // No bits are left for the last letter. In a narrow pane, more than that one is left out.
    let rest = if cells.len() + 1 == letters.len() {
        text::printable(&letters[cells.len()..])
    } else {
        "…".to_owned()
    };
    cells.push(Cell::new(Id::of(geo.name)).text(Tone::Strong.on(rest)));
    let mut diagram = Strip::of(cells).boxed(i32::MAX, 0).diagram;
    if let Some(name) = geo.name {
        let chip = pane.member(&name).within(LONGEST_NAME);
        diagram.chip((-1 - chip.width(), 1), chip);
    }
    diagram
}

/// The score's bits in the same columns. Those that differ from the letters' stand out.
fn score(geo: &GeoWindow, pane: &Pane) -> Diagram {
    let Map::Spelling { bits, .. } = geo.map else { return Diagram::new() };
    let digit = |place| {
        let own = bit_of(geo.score, place);
        if own == bit_of(bits, place) { Tone::Faint } else { Tone::Badge }.on(own)
    };
    let spaced =
        groups(pane).flat_map(|places| [Span::raw(" ")].into_iter().chain(places.map(digit)));
    let mut diagram = Diagram::of_lines([spaced.collect()]);
    diagram.text_before((-1, 0), Tone::Plain.on(msg!("geo-panel-score")));
    diagram
}
