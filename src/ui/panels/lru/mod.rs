//! The recency list from head to tail, over a gauge that is made of the keys.

mod boxes;
mod chips;

use super::parts::{ends_and, gauge};
use crate::trace::keyspace::links::Target;
use crate::trace::order::{Gap, ListWindow, OrderEvent};
use crate::trace::{Event, Window};
use crate::ui::diagram::Diagram;
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::msg;
use crate::words::text::number;

/// A narrower panel stands the list on end.
const ROW_FROM_WIDTH: i32 = 44;

#[derive(Clone, Copy)]
struct List<'a> {
    window: &'a ListWindow,
    pane: &'a Pane<'a>,
}

/// A place in the drawing, between the head and the tail.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// An index of the window's nodes.
    Node(usize),
    /// Nodes that are left out, if it is known how many.
    Gap(Option<usize>),
}

impl Place {
    fn is_gap(&self) -> bool {
        matches!(self, Self::Gap(_))
    }
}

pub fn draw(window: &ListWindow, pane: &Pane) -> Picture {
    let (list, above) = (List { window, pane }, gauge::above(pane));
    let is_midway = window.relinking.is_some();
    // The pointers that pass other nodes may need the gauge's row.
    let needs_every_row = is_midway && pane.height < 10;
    if let Some((diagram, is_whole)) = boxes::draw(list, &above).filter(|_| pane.is_large) {
        let finish = if needs_every_row { gauge::without } else { gauge::under };
        return Picture { wants_room: !is_whole, ..finish(diagram, window.len, pane) };
    }
    let (diagram, is_whole) = match window.len {
        0 => (empty(&above), true),
        _ if pane.width >= ROW_FROM_WIDTH => chips::across(list, &above),
        _ => chips::down(list, &above),
    };
    // More rows would not make a row of chips any longer.
    Picture {
        wants_room: !is_whole && pane.width < ROW_FROM_WIDTH,
        ..gauge::under(diagram.centred_in(above.area()), window.len, pane)
    }
}

fn promise(pane: &Pane) -> crate::words::Message {
    let is_volatile = pane.scene.memory().is_some_and(|memory| memory.volatile_only);
    if is_volatile { msg!("promise-lru-volatile") } else { msg!("promise-lru") }
}

fn empty(pane: &Pane) -> Diagram {
    let mut diagram = Diagram::of_paragraph(promise(pane), Tone::Faint, pane.width);
    if diagram.height() < pane.height {
        diagram.centred_text(
            (diagram.width() / 2, -1),
            Tone::Plain.on(format!("{} ⇄ {}", msg!("label-head"), msg!("label-tail"))),
        );
    }
    diagram
}

impl List<'_> {
    /// The node that is being moved, or else that of the command's key.
    fn focus(self) -> Option<usize> {
        let is_marked = |node: &crate::trace::order::ListNode| {
            node.item.database == self.pane.scene.database
                && self.pane.mark_of(&node.item.key).is_some()
        };
        self.window
            .relinking
            .map(|relinking| relinking.node)
            .or_else(|| self.window.nodes.iter().position(is_marked))
    }

    /// The nodes to show where `room` fit, with the gaps between them.
    fn places(self, room: usize) -> Vec<Place> {
        let nodes = &self.window.nodes;
        let last = nodes.len().saturating_sub(1);
        let wanted = match (self.focus(), self.window.relinking) {
            (Some(at), Some(_)) => vec![at, at.saturating_sub(1), at + 1, 0],
            (Some(at), None) => vec![at, last],
            (None, _) => vec![last],
        };
        let shown = ends_and(&wanted, nodes.len(), room);
        let (mut places, mut hidden) = (Vec::new(), Some(0));
        for (index, node) in nodes.iter().enumerate() {
            hidden = match node.gap_before {
                Gap::None => hidden,
                Gap::Of(count) => hidden.map(|hidden| hidden + count),
                Gap::Uncounted => None,
            };
            if shown.contains(&index) {
                places.extend((hidden != Some(0)).then_some(Place::Gap(hidden)));
                places.push(Place::Node(index));
                hidden = Some(0);
            } else {
                hidden = hidden.map(|hidden| hidden + 1);
            }
        }
        places.extend((hidden != Some(0)).then_some(Place::Gap(hidden)));
        places
    }

    /// Whether the tail's key is the one that the next eviction takes.
    fn is_next_to_go(self, index: usize) -> bool {
        let is_settled = self.window.relinking.is_none();
        is_settled
            && !self.pane.is_veiled
            && self.window.tail == Target::Node(index)
            && gauge::can_evict(self.pane)
    }

    /// Which of `places` the first node has just come from behind: that node's, or else a gap's.
    fn old_place(self, places: &[Place]) -> Option<usize> {
        let before = Place::Node(self.moved_from_behind()?);
        let shown = places.iter().position(|&place| place == before);
        shown.or_else(|| places.iter().position(Place::is_gap))
    }

    /// If this command has just moved the first node, the node that used to come before it.
    fn moved_from_behind(self) -> Option<usize> {
        let first = self.window.nodes.first().filter(|_| self.window.relinking.is_none())?.item.key;
        let lifted = self.pane.steps.iter().rfind(
            |step| matches!(step.event, Event::Order(OrderEvent::Lifted { key }) if key == first),
        )?;
        let Window::List(then) = &**lifted.windows.first()? else { return None };
        let before = then.nodes.get(then.relinking?.node.checked_sub(1)?)?.item;
        self.window
            .nodes
            .iter()
            .position(|node| (node.item.key, node.item.database) == (before.key, before.database))
    }
}

fn left_out(count: Option<usize>) -> String {
    count.map_or_else(String::new, |count| format!("+{}", number(count)))
}
