//! An array as a row of cells. A long one wraps into bands, and counts what does not fit.

mod remarks;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ratatui::text::{Line, Span};

pub use self::remarks::{brace, hop, point_down, shift_arrow, value_steps};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, columns, signed, width_of};
use crate::ui::theme::Tone;
use crate::words::text;

/// Between two bands: a row for the captions of one, and a row for remarks on the next.
const BAND_GAP: i32 = 2;

#[derive(Clone)]
enum Content {
    Chip(Chip),
    Text(Line<'static>),
}

#[derive(Clone)]
pub struct Cell {
    id: Id,
    /// Inside its borders.
    width: i32,
    rows: Vec<Content>,
    title: Option<Span<'static>>,
    caption: Option<Span<'static>>,
    stroke: Stroke,
    /// How many elements it stands for, should it be left out.
    elements: usize,
}

impl Cell {
    pub fn new(id: Id) -> Self {
        let (title, caption) = (None, None);
        Self { id, width: 1, rows: Vec::new(), title, caption, stroke: Stroke::CELL, elements: 1 }
    }

    /// Adds a row.
    pub fn chip(mut self, chip: Chip) -> Self {
        let width = chip.width();
        self.rows.push(Content::Chip(chip));
        self.at_least(width)
    }

    /// Adds a row.
    pub fn text(mut self, text: impl Into<Line<'static>>) -> Self {
        let line = text.into();
        let width = width_of(&line);
        self.rows.push(Content::Text(line));
        self.at_least(width)
    }

    /// On its top border.
    pub fn titled(self, title: impl ToString) -> Self {
        let title = Tone::Faint.on(format!(" {} ", title.to_string()));
        let width = columns(&title.content);
        Self { title: Some(title), ..self }.at_least(width)
    }

    /// Under it.
    pub fn captioned(self, caption: Span<'static>) -> Self {
        let width = columns(&caption.content);
        Self { caption: Some(caption), ..self }.at_least(width)
    }

    pub fn acted_on(self, is_acted_on: bool) -> Self {
        Self { stroke: self.stroke.or_action(is_acted_on), ..self }
    }

    pub fn standing_for(self, elements: usize) -> Self {
        Self { elements, ..self }
    }

    pub fn at_least(self, width: i32) -> Self {
        Self { width: self.width.max(width), ..self }
    }

    /// With a blank column on each side.
    pub fn padded(self) -> Self {
        Self { width: self.width + 2, ..self }
    }

    fn draw_row(&self, row: usize, (left, y): (i32, i32), diagram: &mut Diagram) {
        let start = |width: i32| (left + (self.width - width) / 2, y);
        match self.rows.get(row) {
            Some(Content::Chip(chip)) => _ = diagram.chip(start(chip.width()), chip.clone()),
            Some(Content::Text(line)) => {
                diagram.text(start(width_of(line)), line.clone()).id(self.id.part(row));
            }
            None => {}
        }
    }

    fn draw(&self, area: Area, diagram: &mut Diagram) {
        diagram.boxed(area, self.stroke).id(self.id);
        for row in 0..self.rows.len() {
            self.draw_row(row, (area.x + 1, area.y + 1 + signed(row)), diagram);
        }
        for (y, words, part) in
            [(area.y, &self.title, "title"), (area.bottom(), &self.caption, "caption")]
        {
            if let Some(words) = words {
                let x = area.x + 1 + (self.width - columns(&words.content)) / 2;
                diagram.text((x, y), words.clone()).id(self.id.part(part));
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Strip {
    pub cells: Vec<Cell>,
    /// Elements that come before the cells and after them, and are not in the window.
    pub beyond: (usize, usize),
    /// The cell to keep in view.
    pub focus: usize,
}

/// A strip on the page. The top border of its first band is row 0.
pub struct Laid {
    pub diagram: Diagram,
    areas: Vec<Option<Area>>,
    /// No element is left out.
    pub is_whole: bool,
}

impl Laid {
    pub fn area(&self, cell: usize) -> Option<Area> {
        *self.areas.get(cell)?
    }

    /// What these cells cover in the first band that has any of them.
    pub fn span(&self, cells: Range<usize>) -> Option<Area> {
        let mut shown = cells.filter_map(|cell| self.area(cell));
        let first = shown.next()?;
        Some(shown.filter(|area| area.y == first.y).fold(first, Area::union))
    }

    /// What all the cells cover.
    pub fn extent(&self) -> Area {
        self.areas.iter().flatten().copied().fold(Area::default(), Area::union)
    }
}

/// `… +3`, for elements that are there but not drawn.
pub fn left_out(count: usize) -> Span<'static> {
    Tone::Faint.on(format!("… +{}", text::number(count)))
}

impl Strip {
    pub fn of(cells: Vec<Cell>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// In one band.
    pub fn width(&self) -> i32 {
        1 + self.cells.iter().map(|cell| cell.width + 1).sum::<i32>()
    }

    /// Pads every cell on each side by up to `most` columns, as far as `room` allows.
    pub fn stretched(mut self, room: i32, most: i32) -> Self {
        let each = ((room - self.width()) / (2 * signed(self.cells.len()).max(1))).clamp(0, most);
        self.cells.iter_mut().for_each(|cell| cell.width += 2 * each);
        self
    }

    /// In boxes, with as many bands as `height` rows hold, and at least one.
    pub fn boxed(&self, width: i32, height: i32) -> Laid {
        let tallest = self.cells.iter().map(|cell| signed(cell.rows.len())).max().unwrap_or(0) + 2;
        let bands = self.bands(width, ((height + BAND_GAP) / (tallest + BAND_GAP)).max(1) as usize);
        let (mut diagram, mut areas) = (Diagram::new(), vec![None; self.cells.len()]);
        for (y, band) in (0..).map(|band| band * (tallest + BAND_GAP)).zip(&bands) {
            let mut x = 0;
            for index in band.clone() {
                let area = Area::new(x, y, self.cells[index].width + 2, tallest);
                self.cells[index].draw(area, &mut diagram);
                (x, areas[index]) = (area.right() - 1, Some(area));
            }
        }
        let shown =
            bands.first().map_or(0, |band| band.start)..bands.last().map_or(0, |band| band.end);
        let (before, after) = self.hidden(&shown);
        if before > 0 {
            diagram.text_before((-1, 1), left_out(before));
        }
        if let Some(last) = areas.iter().flatten().last().filter(|_| after > 0) {
            diagram.text((last.right() + 1, last.y + 1), left_out(after));
        }
        Laid { diagram, areas, is_whole: before + after == 0 }
    }

    /// The first row of each cell, without boxes.
    pub fn bare(&self, width: i32) -> Diagram {
        let (mut diagram, mut x) = (Diagram::new(), 0);
        let shown = self.bands(width, 1).pop().unwrap_or_default();
        for cell in &self.cells[shown.clone()] {
            cell.draw_row(0, (x, 0), &mut diagram);
            x += cell.width + 1;
        }
        let (before, after) = self.hidden(&shown);
        if before > 0 {
            diagram.text_before((-1, 0), left_out(before));
        }
        if after > 0 {
            diagram.text((x, 0), left_out(after));
        }
        diagram
    }

    fn hidden(&self, shown: &Range<usize>) -> (usize, usize) {
        let count = |cells: &[Cell]| cells.iter().map(|cell| cell.elements).sum::<usize>();
        let (before, after) = (&self.cells[..shown.start], &self.cells[shown.end..]);
        (self.beyond.0 + count(before), self.beyond.1 + count(after))
    }

    /// The cells of each band. They turn a page at a time, so they hold still under a moving focus.
    fn bands(&self, width: i32, most: usize) -> Vec<Range<usize>> {
        let whole = self.wrapped(0..self.cells.len(), width);
        if whole.len() <= most && self.beyond == (0, 0) {
            return whole;
        }
        let (_, after) = self.hidden(&(0..0));
        let note = columns(&left_out(self.beyond.0 + after).content) + 1;
        // A page at an end of the array needs room for only one note.
        let notes = |beyond: usize| if beyond == 0 { note } else { 2 * note };
        let mut first = self.wrapped(0..self.cells.len(), width - notes(self.beyond.0));
        first.truncate(most);
        if first.last().is_none_or(|band| self.focus < band.end) {
            return first;
        }
        let from =
            |start: usize| self.wrapped(start..self.cells.len(), width - notes(self.beyond.1));
        let fitting = (0..self.cells.len()).rev().take_while(|&start| from(start).len() <= most);
        if let Some(start) = fitting.last().filter(|&start| start <= self.focus) {
            return from(start);
        }
        let all = self.wrapped(0..self.cells.len(), width - 2 * note);
        let page = all.iter().take_while(|band| band.end <= self.focus).count() / most * most;
        all.into_iter().skip(page).take(most).collect()
    }

    fn wrapped(&self, cells: Range<usize>, width: i32) -> Vec<Range<usize>> {
        let (mut bands, mut used) = (Vec::<Range<usize>>::new(), 0);
        for index in cells {
            let needs = self.cells[index].width + 1;
            match bands.last_mut().filter(|_| used + needs <= width) {
                Some(band) => (band.end, used) = (index + 1, used + needs),
                None => {
                    bands.push(index..index + 1);
                    used = 1 + needs;
                }
            }
        }
        bands
    }
}

/// One part under another, each centred, with `gap` blank rows between them.
pub fn stacked(parts: impl IntoIterator<Item = Diagram>, gap: i32) -> Diagram {
    let (mut diagram, mut y) = (Diagram::new(), 0);
    for part in parts.into_iter().filter(|part| part.height() > 0) {
        let left = -part.width() / 2;
        y = diagram.include((left, y), part.at((0, 0))).bottom() + gap;
    }
    diagram
}
