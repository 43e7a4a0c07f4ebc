//! The layer between the panels and the cells.
//!
//! ```text
//! window ──panel──▶ diagram ──(tween from the previous diagram)──▶ painter ──▶ cells
//!                      └──▶ what is at this cell? (mouse)
//! ```
//!
//! A [`Diagram`] is plain data: chips, text, boxes, lines and arrows, each with a place and perhaps
//! an identity. Places are signed, so a panel can lay out past any edge; the painter clips.

pub mod bars;
mod chip;
mod geometry;
mod painter;
mod routing;
mod shape;
#[cfg(test)]
mod tests;
mod tween;
mod wires;

use ratatui::text::Line;

pub use self::chip::Chip;
pub use self::geometry::{Area, Point, Port, Side, columns, signed};
pub use self::painter::paint;
pub use self::shape::{Id, Shape, Stroke};
pub use self::tween::{moving_shapes, tween};

use self::shape::Form;
use super::theme::Tone;
use crate::trace::Label;
use crate::words::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagram {
    shapes: Vec<Shape>,
    reserved: Area,
    /// Places that can be clicked, each with the text that a click there stands for.
    targets: Vec<(Area, String)>,
}

impl Diagram {
    pub fn new() -> Self {
        Self::default()
    }

    /// Rows of text, from the top left corner down.
    pub fn of_lines(lines: impl IntoIterator<Item = Line<'static>>) -> Self {
        let mut diagram = Self::new();
        (0..).zip(lines).for_each(|(y, line)| _ = diagram.text((0, y), line));
        diagram
    }

    /// Text wrapped to `width`, with each row centred.
    pub fn of_paragraph(words: impl ToString, tone: Tone, width: i32) -> Self {
        let mut diagram = Self::new();
        for (y, row) in (0..).zip(text::wrap(&words.to_string(), width.max(0) as usize)) {
            diagram.centred_text((0, y), tone.on(row));
        }
        diagram.at((0, 0))
    }

    fn add(&mut self, form: Form) -> &mut Shape {
        let index = self.shapes.len();
        self.shapes.push(Shape::new(form));
        &mut self.shapes[index]
    }

    pub fn chip(&mut self, at: impl Into<Point>, chip: Chip) -> &mut Shape {
        let id = chip.id;
        let shape = self.add(Form::Chip(at.into(), chip));
        shape.id = id;
        shape
    }

    /// A chip whose middle is at `at`.
    pub fn centred_chip(&mut self, at: impl Into<Point>, chip: Chip) -> &mut Shape {
        self.chip(at.into().shifted(-chip.width() / 2, 0), chip)
    }

    /// One row of text, which starts at `at`. It hides any line under it.
    pub fn text(&mut self, at: impl Into<Point>, text: impl Into<Line<'static>>) -> &mut Shape {
        self.add(Form::Text(at.into(), text.into()))
    }

    pub fn centred_text(
        &mut self,
        at: impl Into<Point>,
        text: impl Into<Line<'static>>,
    ) -> &mut Shape {
        let line = text.into();
        self.text(at.into().shifted(-width_of(&line) / 2, 0), line)
    }

    /// Text that ends just before `at`.
    pub fn text_before(
        &mut self,
        at: impl Into<Point>,
        text: impl Into<Line<'static>>,
    ) -> &mut Shape {
        let line = text.into();
        self.text(at.into().shifted(-width_of(&line), 0), line)
    }

    /// A box along the outermost cells of `area`. Boxes that share an edge are joined, so an array
    /// is a row of boxes that overlap by one column.
    pub fn boxed(&mut self, area: Area, stroke: Stroke) -> &mut Shape {
        self.add(Form::Box(area, stroke))
    }

    /// A line through these corners, joined to any line or box that it touches.
    pub fn line(
        &mut self,
        corners: impl IntoIterator<Item = impl Into<Point>>,
        stroke: Stroke,
    ) -> &mut Shape {
        self.add(Form::Line(corners.into_iter().map(Into::into).collect(), stroke))
    }

    /// An arrow from one side of a box or chip to a side of another. The painter routes it around
    /// whatever is in the way, so leave it a free row or column.
    pub fn arrow(&mut self, from: Port, to: Port, stroke: Stroke) -> &mut Shape {
        self.add(Form::Arrow(from, to, stroke))
    }

    /// Adds another diagram, with its origin at `at`. Returns the area that it takes.
    pub fn include(&mut self, at: impl Into<Point>, part: Self) -> Area {
        let at = at.into();
        let part = part.shifted(at.x, at.y);
        let area = part.bounds();
        self.reserve(part.reserved);
        self.shapes.extend(part.shapes);
        self.targets.extend(part.targets);
        area
    }

    /// Gives an identity to each shape that has none, so that they glide together as one node.
    /// Shapes that come and go must be added last.
    pub fn identified(mut self, id: Id) -> Self {
        for (index, shape) in self.shapes.iter_mut().enumerate() {
            shape.id.get_or_insert(id.part(index));
        }
        self
    }

    /// Makes every shape swing this far out of its way when it glides.
    pub fn hopping(mut self, hop: impl Into<Point>) -> Self {
        let hop = hop.into();
        self.shapes.iter_mut().for_each(|shape| shape.hop = hop);
        self
    }

    /// Counts `area` as used, so that the drawing holds still when a label there comes and goes.
    pub fn reserve(&mut self, area: Area) {
        self.reserved = self.reserved.union(area);
    }

    pub fn bounds(&self) -> Area {
        self.shapes.iter().map(Shape::area).fold(self.reserved, Area::union)
    }

    pub fn width(&self) -> i32 {
        self.bounds().width
    }

    pub fn height(&self) -> i32 {
        self.bounds().height
    }

    pub fn fits(&self, width: i32, height: i32) -> bool {
        let bounds = self.bounds();
        bounds.width <= width && bounds.height <= height
    }

    pub fn shifted(mut self, dx: i32, dy: i32) -> Self {
        self.shapes.iter_mut().for_each(|shape| shape.form.shift(dx, dy));
        self.reserved = self.reserved.shifted(dx, dy);
        self.targets.iter_mut().for_each(|(area, _)| *area = area.shifted(dx, dy));
        self
    }

    /// Moved so that its top left corner is at `corner`.
    pub fn at(self, corner: impl Into<Point>) -> Self {
        let (corner, bounds) = (corner.into(), self.bounds());
        self.shifted(corner.x - bounds.x, corner.y - bounds.y)
    }

    /// In the middle of `room`; or at its top left, where it does not fit.
    pub fn centred_in(self, room: Area) -> Self {
        let bounds = self.bounds();
        let margin = |room: i32, used: i32| (room - used).max(0) / 2;
        self.at((
            room.x + margin(room.width, bounds.width),
            room.y + margin(room.height, bounds.height),
        ))
    }

    /// The key whose chip covers this cell.
    pub fn key_at(&self, cell: Point) -> Option<Label> {
        self.shapes.iter().rev().find_map(|shape| match &shape.form {
            Form::Chip(_, chip) if shape.area().contains(cell) => chip.key,
            _ => None,
        })
    }

    /// Lets a click in `area` stand for typing `text`.
    pub fn target(&mut self, area: Area, text: impl ToString) {
        self.targets.push((area, text.to_string()));
    }

    pub fn target_at(&self, cell: Point) -> Option<&str> {
        self.targets.iter().rfind(|(area, _)| area.contains(cell)).map(|(_, text)| text.as_str())
    }

    pub fn has_chips(&self) -> bool {
        self.shapes.iter().any(|shape| matches!(shape.form, Form::Chip(..)))
    }
}

pub fn width_of(line: &Line) -> i32 {
    line.spans.iter().map(|span| columns(&span.content)).sum()
}
