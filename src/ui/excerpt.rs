//! Parts of the screen on their own, for recordings and handouts.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::app::App;
use super::diagram::Area;
use super::frame::{Content, Framed};
use super::view::Screen;
use crate::narration::steps::{self, Caption};
use crate::script::directive::View;
use crate::trace::Panel;
use crate::words::{Message, msg};

/// How a recording departs from the usual screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Framing {
    /// This panel alone fills the screen.
    pub panel: Option<Panel>,
    /// `None` leaves it to the lesson, which veils them while a question is open.
    pub(super) labels: Option<Labels>,
}

/// What to do with the labels that could answer a question, such as "next to go".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Labels {
    Shown,
    Veiled,
}

/// The panels of one moment, without the prompt, the replies or the narration.
#[derive(Clone, PartialEq)]
pub struct Figure {
    pub picture: Buffer,
    /// The main panels have no keys to show yet.
    pub is_bare: bool,
}

impl App {
    /// Whether a lesson that plays by itself is where a presenter's key press would leave it.
    pub fn is_at_rest(&self) -> bool {
        self.typed_so_far().is_none()
            && self.workbench.progress().is_none()
            && self.next_wake_ms() != Some(0)
    }

    /// The beat that is being typed, or else the last that has run.
    pub fn beat_under_way(&self) -> usize {
        let done = self.workbench.lesson_status().map_or(0, |status| status.beats_done);
        done + usize::from(self.typed_so_far().is_some())
    }

    /// The columns and rows that the panel has on a screen of this size, if it is there.
    pub fn size_of_panel(&self, panel: Panel, screen: (u16, u16)) -> Option<(u16, u16)> {
        let panes = Screen::compose(self, screen).panes;
        // A split draws it twice.
        let own = panes.iter().filter(|pane| pane.content == Content::Panel(panel));
        let Area { width, height, .. } = own.map(|pane| pane.area).reduce(Area::union)?;
        (width > 0 && height > 0).then_some((width as u16, height as u16))
    }

    /// What the step or the command on screen does in the panels that are being recorded.
    pub fn caption(&self) -> Option<Message> {
        let (mut moment, only) = (self.workbench.moment(&self.viewpoint), self.framing.panel);
        moment.view = only.map_or(moment.view, View::of);
        let Some((past, step)) = moment.past.and_then(|past| Some((past, past.step?))) else {
            return moment.summary();
        };
        let Caption { panel, sentence, .. } = steps::caption_of(&step.event, moment.scene.now);
        only.is_none_or(|only| only == panel.place() || only == Panel::Code).then(|| {
            msg!("handout-step", number = past.number, count = past.count, sentence = sentence)
        })
    }

    /// Packs the panels into rows no wider than the screen, and leaves out blank lines.
    pub fn figure(&mut self, screen: (u16, u16), labels: Labels) -> Option<Figure> {
        self.framing.labels = Some(labels);
        let mut panes = Screen::compose(self, screen).panes;
        self.framing.labels = None;
        let view = self.workbench.moment(&self.viewpoint).view;
        let is_chosen = |panel| view.shows_large(panel) || self.framing.panel == Some(panel);
        panes.retain(|pane| match pane.content {
            Content::Panel(Panel::Replies) => false,
            Content::Panel(panel) => {
                !pane.area.is_empty() && (panel != Panel::Code || is_chosen(panel))
            }
            _ => false,
        });
        let is_bare =
            view == View::All && !panes.iter().any(|pane| pane.picture.diagram.has_chips());
        // On a wide screen, the panel beside the replies comes after the main ones.
        panes.sort_by_key(|pane| {
            let is_aside = pane.side.is_none() && pane.area.right() < screen.0.into();
            (is_aside && pane.area.y > 0, pane.area.y)
        });
        let shelves = shelved(panes, screen.0.into());
        let width = shelves.iter().flatten().map(|pane| pane.area.right()).max()? as u16;
        let content: Vec<Cell> = shelves.iter().flat_map(|shelf| drawn(shelf, width)).collect();
        let area = Rect::new(0, 0, width, (content.len() / usize::from(width)) as u16);
        let mut picture = Buffer { area, content };
        self.options.look.apply(&mut picture);
        Some(Figure { picture, is_bare })
    }
}

/// Puts panes side by side while they fit. Each shelf has its own origin.
fn shelved(panes: Vec<Framed>, width: i32) -> Vec<Vec<Framed>> {
    let mut shelves: Vec<Vec<Framed>> = Vec::new();
    for pane in panes {
        let end = shelves.last().and_then(|shelf| shelf.last()).map(|last| last.area.right());
        let x = end.filter(|end| end + pane.area.width <= width);
        let pane = Framed { area: Area { x: x.unwrap_or(0), y: 0, ..pane.area }, ..pane };
        match shelves.last_mut().filter(|_| x.is_some()) {
            Some(shelf) => shelf.push(pane),
            None => shelves.push(vec![pane]),
        }
    }
    shelves
}

/// The cells of a shelf. Of blank rows, only one is kept between two that are not.
fn drawn(shelf: &[Framed], width: u16) -> Vec<Cell> {
    let height = shelf.iter().map(|pane| pane.area.height).max().unwrap_or(0);
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height as u16));
    shelf.iter().for_each(|pane| pane.render(&mut buffer));
    let is_edge = |x: i32| shelf.iter().any(|pane| x == pane.area.x || x + 1 == pane.area.right());
    let rows: Vec<&[Cell]> = buffer.content.chunks(width.into()).collect();
    let is_blank = |y: usize| {
        let is_empty = |cell: &Cell| cell.symbol() == " " && cell.bg == Cell::EMPTY.bg;
        (0..).zip(rows[y]).all(|(x, cell)| is_empty(cell) || (is_edge(x) && cell.symbol() == "│"))
    };
    let last_inside = (1..rows.len().saturating_sub(1)).rfind(|&y| !is_blank(y)).unwrap_or(0);
    let is_kept = |&y: &usize| !is_blank(y) || (y > 1 && y < last_inside && !is_blank(y - 1));
    (0..rows.len()).filter(is_kept).flat_map(|y| rows[y].to_vec()).collect()
}
