//! A name on its colour.

use ratatui::style::Style;
use ratatui::text::Span;
use unicode_segmentation::UnicodeSegmentation;

use super::{Id, columns};
use crate::narration::steps::Mark;
use crate::trace::{Label, Tint};
use crate::ui::theme::{self, Tone};
use crate::words::text;

/// A name among others gets no more room than this.
const LONGEST_NAME: i32 = 24;

/// One row high. The cell at each end is padding, which a mark colours and writes its sign in, so
/// a mark never moves anything.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chip {
    name: String,
    pub(super) width: i32,
    tint: Option<Tint>,
    mark: Option<Mark>,
    is_stale: bool,
    /// What the first cell has, where no mark does.
    start: &'static str,
    /// Cells at the right end that are not drawn, while it enters or leaves.
    closed: i32,
    pub(super) id: Option<Id>,
    /// The key that a click inspects.
    pub(super) key: Option<Label>,
}

impl Chip {
    /// Grey, with no identity. The text must be safe to print.
    pub fn new(name: impl ToString) -> Self {
        let name = name.to_string();
        let width = columns(&name).min(LONGEST_NAME) + 2;
        Self {
            name,
            width,
            tint: None,
            mark: None,
            is_stale: false,
            start: " ",
            closed: 0,
            id: None,
            key: None,
        }
    }

    /// A key's chip, in its colour.
    pub fn of_key(key: &Label) -> Self {
        Self { tint: key.tint(), key: Some(*key), ..Self::new(text::name(key)).id(Id::of(key)) }
    }

    pub fn id(self, id: Id) -> Self {
        Self { id: Some(id), ..self }
    }

    pub fn tinted(self, tint: impl Into<Option<Tint>>) -> Self {
        Self { tint: tint.into(), ..self }
    }

    pub fn marked(self, mark: impl Into<Option<Mark>>) -> Self {
        Self { mark: mark.into(), ..self }
    }

    /// Struck out and without its colour: still there, and no longer counts.
    pub fn stale(self, is_stale: bool) -> Self {
        Self { is_stale, ..self }
    }

    /// With a line at its start, to part it from a chip that it touches, in `mono` too.
    pub fn edged(self) -> Self {
        Self { start: "▏", ..self }
    }

    /// Other words on the same chip, at the same width.
    pub fn saying(self, name: impl ToString) -> Self {
        Self { name: name.to_string(), ..self }
    }

    /// No wider than this. The padding goes before the name is cut.
    pub fn within(self, width: i32) -> Self {
        let width = self.width.min(width);
        self.sized(width)
    }

    /// Exactly this wide.
    pub fn sized(self, width: i32) -> Self {
        Self { width: width.max(0), ..self }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn tint(&self) -> Option<Tint> {
        self.tint
    }

    pub fn identity(&self) -> Option<Id> {
        self.id
    }

    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// With only this fraction of its width showing.
    pub(super) fn opened(&self, fraction: f32) -> Self {
        Self { closed: (self.width as f32 * (1.0 - fraction)) as i32, ..self.clone() }
    }

    /// For a chip inside a line of text. It neither glides nor takes a click there.
    pub fn spans(&self) -> Vec<Span<'static>> {
        let body = if self.is_stale { Tone::Stale.style() } else { theme::chip(self.tint) };
        let (sign, ends) = match self.mark {
            Some(mark) => (mark.sign(), theme::mark(mark)),
            None if self.is_stale => ("~", Tone::Faint.style()),
            None => (self.start, body),
        };
        let spare = self.width - columns(&self.name);
        if spare == 0 && self.mark.is_some() && self.closed == 0 {
            return self.underlined(body, ends);
        }
        let has_start = self.width > 0 && (spare >= 1 || sign != " ");
        let has_end = spare >= 2;
        let room = (self.width - i32::from(has_start) - i32::from(has_end)) as usize;
        let name = text::squeeze(&self.name, room);
        let filling = if self.is_stale { Tone::Plain.style() } else { body };
        let parts = [
            has_start.then(|| Span::styled(sign, ends)),
            Some(Span::styled(name.clone(), body)),
            Some(Span::styled(" ".repeat(room.saturating_sub(text::width(&name))), filling)),
            has_end.then(|| Span::styled(" ", ends)),
        ];
        let mut showing = (self.width - self.closed).max(0) as usize;
        let cut = |span: Span| {
            let shown = text::prefix(&span.content, showing).to_owned();
            showing -= text::width(&shown);
            Span::styled(shown, span.style)
        };
        parts.into_iter().flatten().map(cut).collect()
    }

    /// A name that fills its chip keeps every letter. Its first takes the colour of the mark, and
    /// a line under it stands for the sign.
    fn underlined(&self, body: Style, mark: Style) -> Vec<Span<'static>> {
        let first = self.name.graphemes(true).next().unwrap_or_default();
        let parts = [(first, mark), (&self.name[first.len()..], body)];
        parts.map(|(text, style)| Span::styled(text.to_owned(), style.underlined())).into()
    }
}
