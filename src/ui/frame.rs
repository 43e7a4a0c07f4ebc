//! A picture in its place on the screen, with the border around it.

use ratatui::buffer::Buffer;
use ratatui::text::{Line, Span};

use super::diagram::{Area, Diagram, Point, bars, columns, paint, tween, width_of};
use super::pane::Picture;
use super::theme::Tone;
use crate::trace::{Label, Panel};
use crate::words::Message;
use crate::workbench::Side;

/// Narrower panes cannot spare a column of margin.
const PADDED_FROM: i32 = 40;
/// The corner, a piece of line and a space come before a title or a footer.
pub const BORDER_TEXT_INSET: i32 = 3;

pub fn inside(area: Area) -> Area {
    area.inset(1 + i32::from(area.width >= PADDED_FROM), 1)
}

/// What a pane holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The panel that names the place.
    Panel(Panel),
    Narration,
    Reader,
    Command,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Framed {
    pub content: Content,
    /// During a split, the engine that it shows.
    pub side: Option<Side>,
    pub area: Area,
    pub title: Line<'static>,
    /// The current step happens here, and not in another panel on screen.
    pub is_active: bool,
    pub picture: Picture,
}

impl Framed {
    pub fn new(content: Content, area: Area, title: Message, picture: Picture) -> Self {
        let title = Tone::Strong.on(picture.title.as_ref().unwrap_or(&title)).into();
        Self { content, side: None, area, title, is_active: false, picture }
    }

    /// On its way from how it was.
    pub fn coming_from(&self, earlier: &Self, fraction: f32) -> Self {
        let diagram = tween(&earlier.picture.diagram, &self.picture.diagram, fraction);
        let Picture { summary, footer, .. } = &self.picture;
        let picture = Picture {
            summary: summary.clone(),
            footer: footer.clone(),
            diagram,
            ..Picture::default()
        };
        Self {
            area: earlier.area.toward(self.area, fraction),
            title: self.title.clone(),
            picture,
            ..*self
        }
    }

    pub fn key_at(&self, cell: Point) -> Option<Label> {
        let origin = inside(self.area).corner();
        self.picture.diagram.key_at(cell.shifted(-origin.x, -origin.y))
    }

    /// The text that a click here stands for: a bucket's number, or a choice's label.
    pub fn target_at(&self, cell: Point) -> Option<&str> {
        let origin = inside(self.area).corner();
        self.picture.diagram.target_at(cell.shifted(-origin.x, -origin.y))
    }

    pub fn has_title_at(&self, cell: Point) -> bool {
        cell.y == self.area.y && cell.x <= self.area.x + BORDER_TEXT_INSET + width_of(&self.title)
    }

    pub fn render(&self, buffer: &mut Buffer) {
        let whole = self.area.shifted(-self.area.x, -self.area.y);
        paint(&self.border(), self.area.corner(), whole, whole, buffer);
        self.render_border_texts(whole, buffer);
        let inside = inside(self.area);
        let room = Area::new(0, 0, inside.width, inside.height);
        // A key that left lingers on the bottom border.
        let clip = Area { height: room.height + i32::from(room.height > 0), ..room };
        paint(&self.picture.diagram, inside.corner(), room, clip, buffer);
    }

    fn border(&self) -> Diagram {
        let Area { width, height, .. } = self.area;
        let (tone, rule) = (Tone::Frame.or_action(self.is_active), bars::repeated("─", width - 2));
        let piece = |text: String| Span::styled(text, tone.style().not_bold());
        let mut border = Diagram::new();
        for y in 1..height - 1 {
            border.text((0, y), piece("│".to_owned()));
            border.text((width - 1, y), piece("│".to_owned()));
        }
        border.text((0, height - 1), piece(format!("╰{rule}╯")));
        border.text((0, 0), piece(format!("╭{rule}╮")));
        border
    }

    fn render_border_texts(&self, whole: Area, buffer: &mut Buffer) {
        let spaced = |mut spans: Vec<Span<'static>>| {
            spans.insert(0, Span::raw(" "));
            spans.push(Span::raw(" "));
            spans
        };
        let mut title = spaced(self.title.spans.clone());
        if self.is_active {
            title.iter_mut().take(3).for_each(|span| span.style = Tone::Badge.style());
        }
        let room = whole.width - width_of(&self.title) - 2 * BORDER_TEXT_INSET - 3;
        let figures = self.picture.summary.iter().fold(String::new(), |shown, figure| {
            let longer =
                if shown.is_empty() { figure.to_string() } else { format!("{shown} · {figure}") };
            if columns(&longer) <= room { longer } else { shown }
        });
        let mut texts = Diagram::new();
        texts.text((BORDER_TEXT_INSET - 1, 0), title);
        if !figures.is_empty() {
            texts.text_before((whole.width - 2, 0), spaced(vec![Tone::Faint.on(figures)]));
        }
        if let Some(footer) = &self.picture.footer {
            texts.text((BORDER_TEXT_INSET - 1, whole.height - 1), spaced(footer.spans.clone()));
        }
        paint(&texts, self.area.corner(), whole, whole.inset(1, 0), buffer);
    }
}
