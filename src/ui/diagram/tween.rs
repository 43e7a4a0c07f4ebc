//! Motion, as a pure function of two diagrams and a fraction.
//!
//! Shapes with one identity glide. A new chip opens from its left end, a new arrow grows from its
//! tail, and a chip that leaves closes where it was. Anything else changes halfway.

use std::collections::HashMap;
use std::mem::discriminant;

use super::shape::Form;
use super::{Area, Diagram, Id, Point, Port, Shape};

enum Change<'a> {
    Stays(&'a Shape, &'a Shape),
    Enters(&'a Shape),
    Leaves(&'a Shape),
}

/// A shape with no identity is known by what it is and where. Where several share an identity, the
/// first matches the first, and so on.
fn changes<'a>(from: &'a Diagram, to: &'a Diagram) -> Vec<Change<'a>> {
    let identity = |shape: &Shape| match (&shape.form, shape.id) {
        (form, Some(id)) => id.part(discriminant(form)),
        (Form::Text(at, _) | Form::Chip(at, _), None) => Id::of((discriminant(&shape.form), at)),
        (Form::Box(area, _), None) => Id::of(area),
        (Form::Line(corners, _), None) => Id::of(corners),
        (Form::Arrow(from, to, _), None) => Id::of((from, to)),
    };
    let mut waiting: HashMap<Id, Vec<usize>> = HashMap::new();
    for (index, shape) in from.shapes.iter().enumerate().rev() {
        waiting.entry(identity(shape)).or_default().push(index);
    }
    let mut earlier: Vec<Option<&Shape>> = from.shapes.iter().map(Some).collect();
    let mut pair = |shape: &'a Shape| {
        let index = waiting.get_mut(&identity(shape)).and_then(Vec::pop);
        index
            .and_then(|index| earlier[index].take())
            .map_or(Change::Enters(shape), |old| Change::Stays(old, shape))
    };
    let mut present: Vec<Change> = to.shapes.iter().map(&mut pair).collect();
    // A key that leaves one place as it enters another goes there, whatever its identities.
    let key_of =
        |shape: &Shape| if let Form::Chip(_, chip) = &shape.form { chip.key } else { None };
    for change in &mut present {
        if let Change::Enters(new) = *change
            && let Some(key) = key_of(new)
            && let Some(old) =
                earlier.iter_mut().find_map(|old| old.take_if(|old| key_of(old) == Some(key)))
        {
            *change = Change::Stays(old, new);
        }
    }
    earlier.into_iter().flatten().map(Change::Leaves).chain(present).collect()
}

/// How many chips and arrows would move, enter or leave.
pub fn moving_shapes(from: &Diagram, to: &Diagram) -> usize {
    let moves = |change: &&Change| match change {
        Change::Stays(old, new) => {
            old.area() != new.area() && !matches!(new.form, Form::Text(..) | Form::Line(..))
        }
        Change::Enters(shape) => matches!(shape.form, Form::Chip(..) | Form::Arrow(..)),
        Change::Leaves(shape) => matches!(shape.form, Form::Chip(..)),
    };
    changes(from, to).iter().filter(moves).count()
}

/// `from` at 0, and `to` at 1.
pub fn tween(from: &Diagram, to: &Diagram, fraction: f32) -> Diagram {
    if fraction <= 0.0 || fraction >= 1.0 {
        return if fraction <= 0.0 { from } else { to }.clone();
    }
    let changes = changes(from, to);
    // An arrow drawn to where a chip is still heading would point at nothing.
    let is_gliding = changes.iter().any(|change| {
        matches!(change, Change::Stays(old, new) if matches!(new.form, Form::Chip(..)) && old.area().corner() != new.area().corner())
    });
    let grown = if is_gliding { (5.0 * fraction - 4.0).max(0.0) } else { fraction };
    let mut shapes: Vec<(i32, Shape)> = changes
        .into_iter()
        .filter_map(|change| match change {
            Change::Stays(old, new) => Some((distance(old, new), glided(old, new, fraction))),
            Change::Enters(shape @ Shape { form: Form::Arrow(..), .. }) => {
                Some((0, Shape { grown, ..shape.clone() }))
            }
            Change::Leaves(Shape { form: Form::Arrow(..), .. }) => None,
            Change::Enters(shape) => Some((0, partly(shape, fraction)?)),
            Change::Leaves(shape) => Some((0, partly(shape, 1.0 - fraction)?)),
        })
        .collect();
    // Whatever travels furthest is on top, and so is never out of sight.
    shapes.sort_by_key(|(distance, _)| *distance);
    Diagram {
        shapes: shapes.into_iter().map(|(_, shape)| shape).collect(),
        reserved: to.reserved,
        targets: Vec::new(),
    }
}

fn distance(old: &Shape, new: &Shape) -> i32 {
    let (old, new) = (old.area(), new.area());
    (old.x - new.x).abs() + 2 * (old.y - new.y).abs()
}

fn partly(shape: &Shape, presence: f32) -> Option<Shape> {
    let mut shape = shape.clone();
    match &mut shape.form {
        Form::Chip(_, chip) => *chip = chip.opened(presence),
        _ if presence <= 0.5 => return None,
        _ => {}
    }
    Some(shape)
}

fn between(from: i32, to: i32, fraction: f32) -> i32 {
    from + ((to - from) as f32 * fraction).round() as i32
}

impl Area {
    pub fn toward(self, to: Self, fraction: f32) -> Self {
        // Edges, not sizes, so that boxes which share an edge keep sharing it.
        let (x, y) = (between(self.x, to.x, fraction), between(self.y, to.y, fraction));
        let (right, bottom) = (
            between(self.right(), to.right(), fraction),
            between(self.bottom(), to.bottom(), fraction),
        );
        Self::new(x, y, right - x, bottom - y)
    }
}

fn glided(old: &Shape, new: &Shape, fraction: f32) -> Shape {
    let point = |from: Point, to: Point| Point {
        x: between(from.x, to.x, fraction),
        y: between(from.y, to.y, fraction),
    };
    let port = |from: Port, to: Port| Port { at: point(from.at, to.at), ..to };
    let form = match (&old.form, &new.form) {
        (Form::Chip(from, before), Form::Chip(to, after)) => Form::Chip(
            point(*from, *to),
            after.clone().sized(between(before.width, after.width, fraction)),
        ),
        (Form::Text(from, _), Form::Text(to, line)) => Form::Text(point(*from, *to), line.clone()),
        (Form::Box(from, _), Form::Box(to, stroke)) => {
            Form::Box(from.toward(*to, fraction), *stroke)
        }
        (Form::Line(from, _), Form::Line(to, stroke)) if from.len() == to.len() => {
            Form::Line(from.iter().zip(to).map(|(from, to)| point(*from, *to)).collect(), *stroke)
        }
        (Form::Arrow(old_from, old_to, _), Form::Arrow(from, to, stroke)) => {
            Form::Arrow(port(*old_from, *from), port(*old_to, *to), *stroke)
        }
        (_, form) => form.clone(),
    };
    let mut shape = Shape { form, ..new.clone() };
    let hop = new.hop;
    let (before, after) = (old.area(), new.area());
    // A hop is only for overtaking: across a row, or along a column.
    let overtakes =
        if hop.y == 0 { before.y != after.y } else { (before.x - after.x).abs() >= after.width };
    if overtakes {
        let height = (8.0 * fraction * (1.0 - fraction)).min(1.0);
        shape.form.shift(between(0, hop.x, height), between(0, hop.y, height));
    }
    shape
}
