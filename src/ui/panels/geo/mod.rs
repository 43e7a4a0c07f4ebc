//! A place's interleaved bits, with the halvings that gave them or the cells that a search reads.

mod halvings;
mod map;
mod sketch;

use ratatui::text::{Line, Span};

use crate::narration::steps::geo::{degrees, distance};
use crate::structures::geohash::FULL_DEPTH;
use crate::trace::geo::{GeoWindow, Map, Place, Search};
use crate::ui::canvas::{Canvas, Drawing, fit, spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, number};

const LONGITUDE: Tone = Tone::Moved;
const LATITUDE: Tone = Tone::Expired;
/// Three rows of cells, each with room for a place, and their borders.
const SHORTEST_MAP: usize = 7;
/// A short name and its distance.
const LIST_COLUMNS: usize = 24;

pub fn draw(geo: &GeoWindow, canvas: &Canvas) -> Drawing {
    let place = format!("{}, {}", degrees(geo.point.longitude), degrees(geo.point.latitude));
    let mut lines = bit_rows(geo, canvas.width);
    let (summary, footer) = match &geo.map {
        Map::Halvings(cuts) => {
            let room = canvas.sized(canvas.width, canvas.height.saturating_sub(lines.len()));
            lines.extend(halvings::draw(geo, cuts, &room));
            let legend = canvas.paragraph(halvings::LEGEND, Tone::Faint);
            if lines.len() + legend.len() <= canvas.height && lines.len() > SHORTEST_MAP {
                lines.extend(legend);
            }
            let score = (geo.depth == FULL_DEPTH).then(|| format!("score {}", geo.score));
            (geo.name.iter().map(text::name).chain([place]).collect(), score)
        }
        Map::Spelling { .. } => (vec![place], None),
        Map::Search(search) => {
            // In a low pane the map gets every row, and the bits go beside it.
            let is_low = canvas.height < 2 * SHORTEST_MAP;
            lines.retain(|_| !is_low);
            let room = canvas.sized(canvas.width, canvas.height - lines.len());
            lines.extend(map_and_list(geo, search, is_low, &room));
            let (width, height) = search.cell_meters;
            let cells = format!("cells {} × {}", distance(width), distance(height));
            let [found, measured, members] =
                [search.found, search.measured, search.members].map(number);
            (vec![cells, place], Some(format!("{found} inside · {measured} of {members} measured")))
        }
    };
    Drawing { footer: footer.map(Line::from), ..Drawing::new("Value", summary, lines) }
}

/// Longitude's bits and latitude's, each above its place in the score.
fn bit_rows(geo: &GeoWindow, width: usize) -> Vec<Line<'static>> {
    let (titles, margin) = if width >= 62 {
        (["longitude", "latitude", "score"], 10)
    } else {
        (["lon", "lat", "both"], 5)
    };
    let row = |title: &str, wanted: fn(u32) -> bool| -> Line<'static> {
        let bits = (0..2 * FULL_DEPTH)
            .map(|place| if wanted(place) { bit(geo, place) } else { spaces(1) });
        let mut spans: Vec<Span> =
            [Span::raw(text::pad(title, margin))].into_iter().chain(bits).collect();
        if width_of(&spans) > width {
            spans.truncate(width.saturating_sub(margin));
            spans.push(Tone::Faint.on("…"));
        }
        spans.into()
    };
    vec![
        row(titles[0], |place| place % 2 == 0),
        row(titles[1], |place| place % 2 == 1),
        row(titles[2], |_| true),
    ]
}

/// Past the depth, a bit is not known yet, or is ignored by a search.
fn bit(geo: &GeoWindow, place: u32) -> Span<'static> {
    if place >= 2 * geo.depth {
        return Tone::Faint.on("·");
    }
    let tone = if place.is_multiple_of(2) { LONGITUDE } else { LATITUDE };
    tone.on((geo.score >> (2 * FULL_DEPTH - 1 - place) & 1).to_string())
}

fn map_and_list(
    geo: &GeoWindow,
    search: &Search,
    with_bits: bool,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let map_columns = canvas.width - LIST_COLUMNS.min(canvas.width / 2);
    let mut lines = match canvas.height {
        SHORTEST_MAP.. => map::draw(geo, search, &canvas.sized(map_columns, canvas.height)),
        _ => Vec::new(),
    };
    let indent = lines.first().map_or(0, |line| line.width() + 1);
    let columns = canvas.width.saturating_sub(indent);
    let mut beside = if with_bits { bit_rows(geo, columns) } else { Vec::new() };
    if beside.len() + search.places.len() > canvas.height {
        // The interleaved row says the most.
        beside.drain(..beside.len().saturating_sub(1));
    }
    let hidden = (beside.len() + search.places.len()).saturating_sub(canvas.height);
    let places = search.places.iter().skip(hidden);
    beside.extend(places.map(|place| listed(place, columns.min(LIST_COLUMNS), canvas).into()));
    lines.resize(lines.len().max(beside.len()), Line::default());
    for (line, beside) in lines.iter_mut().zip(beside) {
        line.spans = [fit(std::mem::take(&mut line.spans), indent), beside.spans].concat();
    }
    lines
}

fn sign_of(place: &Place) -> (char, Tone) {
    if place.inside { ('●', Tone::Good) } else { ('○', Tone::Bad) }
}

fn listed(place: &Place, columns: usize, canvas: &Canvas) -> Vec<Span<'static>> {
    let ((sign, tone), distance) = (sign_of(place), format!(" {}", distance(place.meters)));
    let room = columns.saturating_sub(2 + distance.len());
    [
        vec![tone.on(format!("{sign} "))],
        fit(vec![canvas.key(&place.name, room)], room),
        vec![Span::raw(distance)],
    ]
    .concat()
}
