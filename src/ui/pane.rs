//! What a panel is given, and what it gives back.

use ratatui::text::Line;

use super::diagram::{Area, Chip, Diagram, Id};
use super::theme::Tone;
use crate::narration::steps::{Held, Mark};
use crate::trace::{Event, Label, Scene, Slot, Step, Tint, Window};
use crate::words::{Message, text};

/// A panel's contents. The frame around them, clipping and motion are done for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// In place of the title in the table of panels.
    pub title: Option<Message>,
    /// Figures for the top border, most important first. Those that do not fit are left out.
    pub summary: Vec<Message>,
    /// Its origin is the top left cell inside the frame.
    pub diagram: Diagram,
    /// For the bottom border.
    pub footer: Option<Line<'static>>,
    /// With more room it would show more of the structure.
    pub wants_room: bool,
}

impl Picture {
    pub fn new(summary: Vec<Message>, diagram: Diagram) -> Self {
        Self { summary, diagram, ..Self::default() }
    }

    pub fn with_footer(self, footer: impl Into<Line<'static>>) -> Self {
        Self { footer: Some(footer.into()), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Pane<'a> {
    /// Columns and rows inside the frame; either may be 0.
    pub width: i32,
    pub height: i32,
    /// `:view` asked for this panel, so pointer steps are shown in it.
    pub is_large: bool,
    /// A question is open, so nothing may name the next victim or work out a hash.
    pub is_veiled: bool,
    pub scene: &'a Scene,
    /// The step being looked at, if any, whichever panel it is in.
    pub event: Option<&'a Event>,
    /// The last event so far that gave this panel a window, also once the command is over.
    pub latest: Option<&'a Event>,
    /// The command's steps so far.
    pub steps: &'a [Step],
    pub marks: &'a [(Label, Mark)],
    /// The variables of the step's code, if the step is in this panel.
    pub variables: &'a [(&'static str, Held)],
}

/// One way to draw a structure; `None` if it does not suit the data or the room.
pub type Form<'f> = &'f dyn Fn() -> Option<Diagram>;

impl<'a> Pane<'a> {
    /// With nothing marked and no step.
    pub fn at_rest(scene: &'a Scene, room: Area) -> Self {
        let Area { width, height, .. } = room;
        Self {
            width,
            height,
            is_large: false,
            is_veiled: false,
            scene,
            event: None,
            latest: None,
            steps: &[],
            marks: &[],
            variables: &[],
        }
    }

    pub fn sized(self, width: i32, height: i32) -> Self {
        Self { width: width.max(0), height: height.max(0), ..self }
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.width, self.height)
    }

    /// The first form that fits, centred. Give them from richest to most compact; if none fits, the
    /// last is clipped.
    pub fn richest(&self, forms: &[Form]) -> Diagram {
        let mut last = Diagram::new();
        for diagram in forms.iter().filter_map(|form| form()) {
            last = diagram;
            if last.fits(self.width, self.height) {
                break;
            }
        }
        last.centred_in(self.area())
    }

    /// The line that says what an empty panel will show, centred.
    pub fn promise(&self, words: Message) -> Diagram {
        Diagram::of_paragraph(words, Tone::Faint, self.width).centred_in(self.area())
    }

    /// The mark that matters most, of those on this key or member.
    pub fn mark_of(&self, label: &Label) -> Option<Mark> {
        Mark::ALL.into_iter().rfind(|&mark| self.marks.contains(&(*label, mark)))
    }

    /// A key of the keyspace: its colour, its mark, its identity, and a click inspects it.
    pub fn key(&self, key: &Label) -> Chip {
        Chip::of_key(key).tinted(key.tint().or_else(|| self.tint_of(key))).marked(self.mark_of(key))
    }

    /// A member, field or other name. Its colour comes from the name, so it keeps that for life too.
    pub fn member(&self, member: &Label) -> Chip {
        let name = text::name(member);
        let tint = Tint::nth(name.bytes().map(usize::from).sum());
        Chip::new(name).id(Id::of(member).part("member")).tinted(tint).marked(self.mark_of(member))
    }

    /// An event names a key without its colour, which the table in view may know.
    fn tint_of(&self, key: &Label) -> Option<Tint> {
        let Some(Window::Table(table)) = self.scene.window(Slot::Buckets) else { return None };
        table.keys().find(|known| known == key)?.tint()
    }

    /// The variables that hold this node, such as `node` or `prev, head`, to write beside it.
    pub fn variables_of(&self, node: &Label) -> Option<String> {
        let holders = self.variables.iter().filter(|(_, held)| *held == Held::Node(*node));
        let names: Vec<&str> = holders.map(|(name, _)| *name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

/// The first of `len` things to show where `room` fit, so that `focus` is among them. It moves a
/// page at a time, so that they hold still while the focus wanders among them.
pub fn first_shown(len: usize, room: usize, focus: usize) -> usize {
    (focus / room.max(1) * room).min(len.saturating_sub(room))
}
