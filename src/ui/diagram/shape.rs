//! What a diagram is made of.

use std::hash::{DefaultHasher, Hash, Hasher};

use ratatui::text::Line;

use super::{Area, Chip, Point, Port, width_of};
use crate::ui::theme::Tone;

/// What makes a shape the same shape in the next diagram, so that it glides there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u64);

impl Id {
    /// `Id::of(key)` is the identity of that key's chip.
    pub fn of(what: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        what.hash(&mut hasher);
        Self(hasher.finish())
    }

    pub fn part(self, which: impl Hash) -> Self {
        Self::of((self, which))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stroke {
    pub tone: Tone,
    pub is_heavy: bool,
    pub is_dashed: bool,
    /// Light corners are round unless this is set.
    pub is_square: bool,
    /// An arrow has a head at its start too.
    pub is_two_way: bool,
}

impl Stroke {
    /// The boxes and pointers of a structure.
    pub const PLAIN: Self = Self::of(Tone::Wire);
    /// The cells of an array.
    pub const CELL: Self = Self { is_square: true, ..Self::PLAIN };
    /// What the step acts on, and the pointer just written.
    pub const ACTION: Self = Self::of(Tone::Action).heavy();
    /// What is only implied, or is no longer there.
    pub const FAINT: Self = Self::of(Tone::Faint).dashed();

    pub const fn of(tone: Tone) -> Self {
        Self { tone, is_heavy: false, is_dashed: false, is_square: false, is_two_way: false }
    }

    pub const fn heavy(self) -> Self {
        Self { is_heavy: true, ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    pub const fn two_way(self) -> Self {
        Self { is_two_way: true, ..self }
    }

    /// [`Self::ACTION`] where the step acts, and this stroke elsewhere.
    pub const fn or_action(self, is_acted_on: bool) -> Self {
        if is_acted_on { Self { is_two_way: self.is_two_way, ..Self::ACTION } } else { self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Chip(Point, Chip),
    Text(Point, Line<'static>),
    Box(Area, Stroke),
    Line(Vec<Point>, Stroke),
    Arrow(Port, Port, Stroke),
}

impl Form {
    pub fn shift(&mut self, dx: i32, dy: i32) {
        match self {
            Self::Chip(at, _) | Self::Text(at, _) => *at = at.shifted(dx, dy),
            Self::Box(area, _) => *area = area.shifted(dx, dy),
            Self::Line(corners, _) => corners.iter_mut().for_each(|at| *at = at.shifted(dx, dy)),
            Self::Arrow(from, to, _) => (*from, *to) = (from.shifted(dx, dy), to.shifted(dx, dy)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) form: Form,
    pub(super) id: Option<Id>,
    /// How far out of its way it swings, halfway through a glide.
    pub(super) hop: Point,
    /// Written on an arrow, where there is room.
    pub(super) label: Option<Line<'static>>,
    /// How much of a new arrow has been drawn, from 0 to 1.
    pub(super) grown: f32,
}

impl Shape {
    pub(super) fn new(form: Form) -> Self {
        Self { form, id: None, hop: Point::default(), label: None, grown: 1.0 }
    }

    pub fn id(&mut self, id: Id) -> &mut Self {
        self.id = Some(id);
        self
    }

    pub fn hopping(&mut self, hop: impl Into<Point>) -> &mut Self {
        self.hop = hop.into();
        self
    }

    pub fn labelled(&mut self, label: impl Into<Line<'static>>) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    /// For an arrow, only its two ends count.
    pub fn area(&self) -> Area {
        match &self.form {
            Form::Chip(at, chip) => Area::new(at.x, at.y, chip.width(), 1),
            Form::Text(at, line) => Area::new(at.x, at.y, width_of(line), 1),
            Form::Box(area, _) => *area,
            Form::Line(corners, _) => {
                corners.iter().copied().map(Area::of_cell).fold(Area::default(), Area::union)
            }
            Form::Arrow(from, to, _) => Area::of_cell(from.at).union(Area::of_cell(to.at)),
        }
    }
}
