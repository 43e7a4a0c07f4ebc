//! From a diagram to cells: lines first, then text, then chips.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use super::routing::route;
use super::shape::Form;
use super::wires::{Wires, cells_along};
use super::{Area, Diagram, Point, Port, Shape, Side, Stroke, columns, signed, width_of};

/// Paints the part of `diagram` that lies in `clip`, in its own coordinates, with its origin at
/// `origin` in the buffer. Arrows stay in `room`.
pub fn paint(diagram: &Diagram, origin: Point, room: Area, clip: Area, buffer: &mut Buffer) {
    let clip = clip.intersection(Area::from(buffer.area).shifted(-origin.x, -origin.y));
    let mut brush = Brush { buffer, origin, clip };
    if diagram.shapes.iter().any(|shape| !matches!(shape.form, Form::Chip(..) | Form::Text(..))) {
        paint_lines(diagram, room.intersection(clip), &mut brush);
    }
    for shape in &diagram.shapes {
        if let Form::Text(at, line) = &shape.form {
            brush.write(*at, &line.spans);
        }
    }
    for shape in &diagram.shapes {
        if let Form::Chip(at, chip) = &shape.form {
            brush.write(*at, &chip.spans());
        }
    }
}

/// Text that goes on top of the lines: an arrow's head or its label.
type Overlay = (Point, Vec<Span<'static>>);

fn paint_lines(diagram: &Diagram, room: Area, brush: &mut Brush) {
    let mut wires = Wires::new(room);
    for shape in &diagram.shapes {
        match &shape.form {
            Form::Box(area, stroke) if !area.is_empty() => {
                let (left, top, right, bottom) =
                    (area.x, area.y, area.right() - 1, area.bottom() - 1);
                let corners =
                    [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
                wires.add_path(&cells_along(&corners.map(Point::from), room), *stroke);
                wires.take(*area);
            }
            Form::Line(corners, stroke) => wires.add_path(&cells_along(corners, room), *stroke),
            Form::Chip(..) | Form::Text(..) => wires.take(shape.area()),
            Form::Box(..) | Form::Arrow(..) => {}
        }
    }
    let mut overlays = Vec::new();
    for shape in &diagram.shapes {
        if let Form::Arrow(from, to, stroke) = shape.form {
            add_arrow(shape, (from, to), stroke, &mut wires, &mut overlays);
        }
    }
    for (at, glyph, stroke) in wires.glyphs() {
        brush.put(at, glyph.encode_utf8(&mut [0; 4]), 1, stroke.tone.style().not_bold());
    }
    overlays.iter().for_each(|(at, spans)| brush.write(*at, spans));
}

fn add_arrow(
    shape: &Shape,
    (from, to): (Port, Port),
    stroke: Stroke,
    wires: &mut Wires,
    overlays: &mut Vec<Overlay>,
) {
    let mut cells = route(from, to, wires);
    let whole = cells.len();
    cells.truncate((whole as f32 * shape.grown).ceil() as usize);
    let (Some(&start), Some(&end)) = (cells.first(), cells.last()) else { return };
    // A junction would say that two arrows meet, so this one passes over the other.
    for run in cells.windows(3).filter(|run| run[0].x == run[2].x || run[0].y == run[2].y) {
        let onward = run[1].side_toward(run[2]);
        if !wires.has_arm(run[1], onward) && !wires.has_arm(run[1], onward.opposite()) {
            wires.erase(run[1]);
        }
    }
    wires.add_path(&cells, stroke);
    wires.add_arm(start, from.side.opposite(), stroke);
    let source = start.step(from.side.opposite());
    if wires.has_line(source) && !stroke.is_two_way {
        wires.add_arm(source, from.side, stroke);
    }
    let heading = match cells[..] {
        [.., before, last] if cells.len() < whole => before.side_toward(last),
        _ => to.side.opposite(),
    };
    let head = |side: Side| vec![stroke.tone.on(["▲", "▶", "▼", "◀"][side as usize])];
    match (stroke.is_two_way, whole, heading) {
        (true, 1, Side::Top | Side::Bottom) => overlays.push((end, vec![stroke.tone.on("↕")])),
        (true, 1, _) => overlays.push((end, vec![stroke.tone.on("⇄")])),
        (true, ..) => overlays.extend([(start, head(from.side.opposite())), (end, head(heading))]),
        (false, ..) => overlays.push((end, head(heading))),
    }
    wires.take(Area::of_cell(end));
    if let Some(label) = shape.label.as_ref().filter(|_| cells.len() == whole) {
        let padded = [vec![Span::raw(" ")], label.spans.clone(), vec![Span::raw(" ")]].concat();
        overlays.extend(place_for_label(&cells, width_of(label) + 2).map(|at| (at, padded)));
    }
}

/// The middle of the route's longest level run, if that leaves some line on both sides.
fn place_for_label(cells: &[Point], width: i32) -> Option<Point> {
    let run = cells.chunk_by(|a, b| a.y == b.y).max_by_key(|run| run.len())?;
    let (left, spare) = (run.iter().min_by_key(|at| at.x)?, signed(run.len()) - width);
    (spare >= 2).then(|| left.shifted(spare / 2, 0))
}

struct Brush<'a> {
    buffer: &'a mut Buffer,
    origin: Point,
    clip: Area,
}

impl Brush<'_> {
    fn write(&mut self, mut at: Point, spans: &[Span]) {
        if !(self.clip.y..self.clip.bottom()).contains(&at.y) {
            return;
        }
        for span in spans {
            for grapheme in span.content.graphemes(true) {
                if at.x >= self.clip.right() {
                    return;
                }
                let width = columns(grapheme);
                if width > 0 && !grapheme.contains(char::is_control) {
                    self.put(at, grapheme, width, span.style);
                    at.x += width;
                }
            }
        }
    }

    fn put(&mut self, at: Point, grapheme: &str, width: i32, style: Style) {
        if !self.clip.contains(at) || !self.clip.contains(at.shifted(width - 1, 0)) {
            return;
        }
        let (x, y) = ((self.origin.x + at.x) as u16, (self.origin.y + at.y) as u16);
        // Half of a wide character cannot stay.
        let before = x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
        if let Some(wide) =
            before.filter(|cell| cell.symbol().len() > 1 && columns(cell.symbol()) > 1)
        {
            wide.set_symbol(" ");
        }
        for offset in 0..width as u16 {
            if let Some(cell) = self.buffer.cell_mut((x + offset, y)) {
                cell.reset();
                cell.set_symbol(if offset == 0 { grapheme } else { " " }).set_style(style);
            }
        }
    }
}
