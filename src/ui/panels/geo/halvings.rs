//! The first few halvings, each a closer look at one quarter of the one before.

use ratatui::text::Line;

use super::sketch::{Pair, Sketch};
use crate::structures::geohash::FULL_DEPTH;
use crate::trace::geo::{GeoWindow, Point};
use crate::ui::canvas::Canvas;
use crate::ui::theme::Tone;

pub const LEGEND: &str = "Each square is the marked quarter of the one before. Under it are the longitude and latitude at which it is cut.";
/// From one border of a quarter to the next.
const QUARTER: Pair = (5, 2);
/// Four quarters, the arrow after them, and a caption below.
const TILE: Pair = (14, 6);

pub fn draw(geo: &GeoWindow, cuts: &[Point], canvas: &Canvas) -> Vec<Line<'static>> {
    // Short of room, the one row of tiles does without its captions.
    let (across, down) = ((canvas.width + 1) / TILE.0, ((canvas.height + 1) / (TILE.1 + 1)).max(1));
    if canvas.height + 1 < TILE.1 {
        return Vec::new();
    }
    let shown = cuts.len().min(across * down);
    let rows = shown.div_ceil(across.max(1)) * (TILE.1 + 1);
    let margin = usize::from(rows <= canvas.height);
    let mut sketch = Sketch::new((canvas.width, rows.min(canvas.height)));
    for (index, cut) in cuts[..shown].iter().enumerate() {
        let corner = (index % across * TILE.0, margin + index / across * (TILE.1 + 1));
        let chosen = geo.score >> (2 * (FULL_DEPTH as usize - 1 - index)) & 0b11;
        tile(&mut sketch, corner, chosen, *cut);
        if index + 1 < geo.depth as usize {
            let onward = if index + 1 < shown { '→' } else { '…' };
            sketch.put((corner.0 + 2 * QUARTER.0 + 2, corner.1 + QUARTER.1), onward, Tone::Plain);
        }
    }
    sketch.into_lines()
}

fn tile(sketch: &mut Sketch, (left, top): Pair, chosen: u64, cut: Point) {
    sketch.grid((left, top), QUARTER, 2, Tone::Faint);
    for bits in 0..4 {
        let (east, north) = (bits as usize / 2, bits as usize % 2);
        let place = (left + 1 + east * QUARTER.0, top + 1 + (1 - north) * QUARTER.1);
        let (mark, tone) = if bits == chosen { ('▶', Tone::Touched) } else { (' ', Tone::Faint) };
        sketch.write(place, &format!("{mark}{bits:02b} "), tone);
    }
    let caption = format!("{:.1},{:.1}", cut.longitude, cut.latitude);
    sketch.write((left, top + 2 * QUARTER.1 + 1), &format!("{caption:^11}"), Tone::Plain);
}
