//! Keys in no order, or in an array, each with one figure.

use ratatui::text::Span;

use crate::ui::diagram::{Area, Chip, Diagram, Stroke, bars, columns, signed};
use crate::ui::pane::first_shown;
use crate::ui::theme::Tone;
use crate::words::text::number;

const LONGEST_CHIP: i32 = 14;
const LONGEST_ROW: i32 = 90;

pub struct Cell {
    pub chip: Chip,
    pub figure: Span<'static>,
    /// The figure as a part of a whole, for a bar.
    pub amount: Option<(u64, u64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A row to each key, with a long bar, and a free row after.
    Long,
    /// The cells of an array, with the figure under the name.
    Boxed,
    /// A bar and the figure under the name, and a free row after.
    Airy,
    Metered,
    /// The figure after the name.
    Inline,
}

/// As many of `cells` as fit, in the richest of `styles` that shows them all, or else in the last.
/// They are the first of `len`. Returns whether any was left out.
pub fn draw(
    cells: &[Cell],
    len: usize,
    styles: &[Style],
    width: i32,
    height: i32,
) -> (Diagram, bool) {
    let figure = cells.iter().map(|cell| columns(&cell.figure.content)).max().unwrap_or(0);
    let chip = cells
        .iter()
        .map(|cell| cell.chip.width())
        .max()
        .unwrap_or(0)
        .min(LONGEST_CHIP)
        .min(width - figure - 1);
    let size = |style: Style| match style {
        Style::Long => (width.min(LONGEST_ROW).max(chip + figure + 8), 2, 0),
        Style::Boxed => (chip.max(figure + 5) + 1, 4, 1),
        Style::Airy => (chip.max(figure + 4) + 2, 3, -2),
        Style::Metered => (chip.max(figure + 4) + 1, 2, -1),
        Style::Inline => (chip + figure + 1 + i32::from(figure > 0), 1, -1),
    };
    let capacity = |style: Style| {
        let (across, down, overhang) = size(style);
        (
            ((width - overhang) / across.max(1)).max(1) as usize,
            ((height + i32::from(matches!(style, Style::Airy | Style::Long))) / down).max(0)
                as usize,
        )
    };
    let shows_all = |style: &&Style| capacity(**style).0 * capacity(**style).1 >= cells.len();
    let style = styles.iter().find(shows_all).or(styles.last()).copied().unwrap_or(Style::Inline);
    let ((per_row, rows), (across, down, _)) = (capacity(style), size(style));
    let room = match per_row * rows {
        room if len > room.min(cells.len()) && room > 1 => room - 1,
        room => room,
    };
    let focus = cells.iter().position(|cell| cell.chip.mark().is_some()).unwrap_or(0);
    let shown = cells.iter().skip(first_shown(cells.len(), room, focus)).take(room);
    let place = |index: usize| (signed(index % per_row) * across, signed(index / per_row) * down);
    let (mut diagram, count) = (Diagram::new(), shown.len());
    for (index, cell) in shown.enumerate() {
        let drawn = one(cell, style, chip, across);
        diagram.include(
            place(index),
            if let Some(id) = cell.chip.identity() { drawn.identified(id) } else { drawn },
        );
    }
    if len > count && count < per_row * rows {
        let (x, y) = place(count);
        diagram.text(
            (x + 1, y + i32::from(style == Style::Boxed)),
            Tone::Faint.on(format!("… +{}", number(len - count))),
        );
    }
    (diagram, len > count)
}

fn one(cell: &Cell, style: Style, chip_width: i32, across: i32) -> Diagram {
    let mut diagram = Diagram::new();
    match style {
        Style::Long => {
            diagram.chip((0, 0), cell.chip.clone().sized(chip_width));
            add_figure(
                cell,
                Area::new(chip_width + 1, 0, across - chip_width - 1, 1),
                &mut diagram,
            );
        }
        Style::Inline => {
            diagram.chip((0, 0), cell.chip.clone().sized(chip_width));
            diagram.text((chip_width + 1, 0), cell.figure.clone());
        }
        Style::Boxed => {
            diagram.chip((1, 1), cell.chip.clone().sized(across - 1));
            add_figure(cell, Area::new(1, 2, across - 1, 1), &mut diagram);
            diagram.boxed(Area::new(0, 0, across + 1, 4), Stroke::CELL);
        }
        Style::Airy | Style::Metered => {
            let width = across - 1 - i32::from(style == Style::Airy);
            diagram.chip((0, 0), cell.chip.clone().sized(width));
            add_figure(cell, Area::new(0, 1, width, 1), &mut diagram);
        }
    }
    diagram
}

fn add_figure(cell: &Cell, row: Area, diagram: &mut Diagram) {
    let end = diagram.text_before((row.right(), row.y), cell.figure.clone()).area().x;
    if let Some((part, whole)) = cell.amount {
        diagram.text(
            row.corner(),
            bars::meter(part, whole, end - 1 - row.x, Tone::of_tint(cell.chip.tint())),
        );
    }
}

/// A heading, and the cells that go under it or beside it.
pub struct Band {
    pub heading: Span<'static>,
    pub cells: Vec<Cell>,
    pub len: usize,
    pub styles: &'static [Style],
}

/// Bands one under another. Those that come last in `bands` get their room first, and an empty
/// one is left out. Returns whether any key was left out.
pub fn stacked(bands: &[Band], width: i32, height: i32) -> (Diagram, bool) {
    let bands: Vec<&Band> = bands.iter().filter(|band| !band.cells.is_empty()).collect();
    let heading = bands.iter().map(|band| columns(&band.heading.content)).max().unwrap_or(0) + 2;
    let is_beside = width >= 3 * heading && height < 6 * signed(bands.len());
    let (indent, above) = if is_beside { (heading, 0) } else { (0, 1) };
    let gap = i32::from(height >= 3 * signed(bands.len()) - 1 + above * signed(bands.len()));
    let (mut parts, mut rows_left, mut is_cut) = (Vec::new(), height + gap, false);
    for (index, band) in bands.iter().enumerate().rev() {
        let fair = (rows_left / (signed(index) + 1)).max(1 + above + gap).min(rows_left);
        let (grid, leaves_out) =
            draw(&band.cells, band.len, band.styles, width - indent, fair - above - gap);
        is_cut |= leaves_out;
        if grid.height() > 0 {
            let mut part = Diagram::new();
            part.text(
                (0, i32::from(is_beside && grid.height() >= 4 && band.styles[0] == Style::Boxed)),
                band.heading.clone(),
            );
            part.include((indent, above), grid);
            rows_left -= part.height() + gap;
            parts.push(part);
        }
    }
    let (mut diagram, mut y) = (Diagram::new(), 0);
    for part in parts.into_iter().rev() {
        y = diagram.include((0, y), part).bottom() + gap;
    }
    (diagram, is_cut)
}
