//! A run of memory as boxes side by side, for every structure that packs its elements.

use std::ops::Range;

use ratatui::text::{Line, Span};

use crate::ui::canvas::{Canvas, first_row, fit, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{self, number};

/// The top and bottom edges of a row of boxes.
const EDGE_ROWS: usize = 2;
/// An edge, and a space on each side of the text.
const PADDING: usize = 3;

pub struct Cell {
    pub rows: Vec<Span<'static>>,
    /// It belongs with the cell before it, as a value does with its field.
    pub is_attached: bool,
}

impl Cell {
    pub fn new(rows: impl IntoIterator<Item = Span<'static>>) -> Self {
        Self { rows: rows.into_iter().collect(), is_attached: false }
    }

    fn text_width(&self) -> usize {
        self.rows.iter().map(|row| text::width(&row.content)).max().unwrap_or(0)
    }
}

pub fn width_of_boxes(cells: &[Cell]) -> usize {
    1 + cells.iter().map(|cell| cell.text_width() + PADDING).sum::<usize>()
}

/// One row of boxes, with its edges.
pub fn boxes(cells: &[Cell]) -> Vec<Vec<Span<'static>>> {
    let edge = |[left, middle, right]: [&str; 3]| {
        let runs: Vec<String> =
            cells.iter().map(|cell| "─".repeat(cell.text_width() + 2)).collect();
        vec![Tone::Accent.on(format!("{left}{}{right}", runs.join(middle)))]
    };
    let inside = |row: usize| {
        let each = cells.iter().flat_map(|cell| {
            let text = fit(Vec::from_iter(cell.rows.get(row).cloned()), cell.text_width());
            let wall = Tone::Accent.on(if cell.is_attached { "┊ " } else { "│ " });
            [vec![wall], text, vec![spaces(1)]].concat()
        });
        each.chain([Tone::Accent.on("│")]).collect()
    };
    let depth = cells.iter().map(|cell| cell.rows.len()).max().unwrap_or(0);
    let insides = (0..depth).map(inside);
    [edge(["┌", "┬", "┐"])].into_iter().chain(insides).chain([edge(["└", "┴", "┘"])]).collect()
}

pub struct Strip {
    pub lines: Vec<Line<'static>>,
    /// The cells that there was room for.
    pub shown: Range<usize>,
    pub has_edges: bool,
}

/// Boxes wrapped to the canvas, and cut to the rows of them around the cell `focus`.
pub fn strip(cells: &[Cell], focus: usize, canvas: &Canvas) -> Strip {
    let bands = wrap(cells, canvas.width);
    let depth = cells.iter().map(|cell| cell.rows.len()).max().unwrap_or(0).max(1);
    let fit_in = |bands: usize, rows_each: usize| bands * rows_each <= canvas.height;
    // The edges go if that lets every box be seen, or if the panel is low.
    let has_edges = fit_in(bands.len(), depth + EDGE_ROWS)
        || (!fit_in(bands.len(), depth) && fit_in(2, depth + EDGE_ROWS));
    let edge_rows = usize::from(!has_edges);
    let room = (canvas.height / (depth + if has_edges { EDGE_ROWS } else { 0 })).max(1);
    let focused = bands.iter().position(|band| band.contains(&focus)).unwrap_or(0);
    let first = first_row(bands.len(), room, focused);
    let bands = &bands[first..bands.len().min(first + room)];
    let lines = bands.iter().flat_map(|band| {
        let rows = boxes(&cells[band.clone()]);
        let kept = rows.len() - 2 * edge_rows;
        rows.into_iter().skip(edge_rows).take(kept).map(Line::from)
    });
    let shown = bands.first().zip(bands.last()).map_or(0..0, |(first, last)| first.start..last.end);
    Strip { lines: lines.collect(), shown, has_edges }
}

/// Which cells go in each row. Attached cells stay together.
fn wrap(cells: &[Cell], width: usize) -> Vec<Range<usize>> {
    let (mut bands, mut start, mut end) = (Vec::new(), 0, 0);
    for group in cells.chunk_by(|_, next| next.is_attached) {
        if end > start && width_of_boxes(&cells[start..end + group.len()]) > width {
            bands.push(start..end);
            start = end;
        }
        end += group.len();
    }
    bands.extend((end > start).then_some(start..end));
    bands
}

/// For a footer: which of `len` things are on screen, unless all are.
pub fn showing(noun: &str, shown: Range<usize>, len: usize) -> Option<String> {
    (!shown.is_empty() && shown.len() < len).then(|| {
        format!("{noun} {}–{} of {}", number(shown.start), number(shown.end - 1), number(len))
    })
}

/// `05 00 ff`.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}
