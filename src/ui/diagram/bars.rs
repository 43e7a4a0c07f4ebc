//! Amounts as lengths.

use ratatui::text::Line;

use crate::ui::theme::Tone;

/// `part / whole` of `cells`, and never nothing for something.
pub fn share(part: u64, whole: u64, cells: i32) -> i32 {
    let cells = u128::from(cells.max(0).unsigned_abs());
    (u128::from(part) * cells).div_ceil(whole.max(1).into()).min(cells) as i32
}

pub fn repeated(glyph: &str, cells: i32) -> String {
    glyph.repeat(cells.max(0) as usize)
}

/// A solid bar, to an eighth of a cell.
pub fn bar(part: u64, whole: u64, cells: i32) -> String {
    let eighths = share(part, whole, 8 * cells);
    repeated("█", eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths as usize % 8]
}

/// A thin bar on a dashed track, such as a TTL that runs down.
pub fn meter(part: u64, whole: u64, cells: i32, tone: Tone) -> Line<'static> {
    let filled = share(part, whole, cells);
    vec![tone.on(repeated("━", filled)), Tone::Frame.on(repeated("╌", cells - filled))].into()
}

/// One cell of a column chart `rows` high, at `row` from the bottom.
pub fn column_cell(value: u64, top: u64, row: i32, rows: i32) -> char {
    let eighths = (share(value, top, 8 * rows) - 8 * row).clamp(0, 8);
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths as usize]
}
