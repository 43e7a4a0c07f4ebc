//! The list as nodes with their real pointers, for a large panel.

use super::{List, Place, left_out, promise};
use crate::trace::Event;
use crate::trace::keyspace::links::{Assignment, Target};
use crate::trace::order::{Item, ListNode, OrderEvent};
use crate::ui::diagram::{Area, Diagram, Id, Point, Side, Stroke};
use crate::ui::pane::Pane;
use crate::ui::panels::parts::key_in;
use crate::ui::panels::parts::nodes::{self, Body, Node, Pointer, Scale};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// Rows for the pointers that pass other nodes, above the boxes and below them.
const ARC_ROWS: i32 = 2;

/// With whether every node is shown; `None` if the pane is too small.
pub(super) fn draw(list: List, pane: &Pane) -> Option<(Diagram, bool)> {
    let shows_fields = pane.height >= 15;
    let known = list.window.nodes.len();
    if known == 0 && pane.width < 60 {
        return None;
    }
    let least = known.min(if list.window.relinking.is_some() { 4 } else { 3 });
    // Narrow boxes show more nodes, which is worth it only where they cut no name.
    let is_short = |node: &ListNode| key_in(node.item.database, &node.item.key, pane).width() <= 6;
    let tightest = if list.window.nodes.iter().all(is_short) { 6 } else { 10 };
    let roomy = (least..=known)
        .rev()
        .flat_map(|room| [(room, 5, 16), (room, 3, 12), (room, 2, 10), (room, 2, tightest)]);
    let mut choices =
        roomy.chain([(least, 2, 8), (least, 2, 6)]).map(|(room, arrow, longest_chip)| {
            (places(list, room), Scale { shows_fields, arrow, longest_chip })
        });
    // No box is narrower than this, so longer rows need not be built to be measured.
    let (places, scale) = choices.find(|(places, scale)| {
        7 * places.len() <= pane.width as usize && scale.width(&row(list, places)) <= pane.width
    })?;
    if pane.height < scale.box_rows() + 2 * ARC_ROWS - 1 {
        return None;
    }
    let written = list.window.relinking.and_then(|relinking| relinking.written);
    let written = written.and_then(|(owner, field)| Some((place_of(owner, &places)?, field)));
    let nodes = row(list, &places);
    let mut diagram = nodes::row(&nodes, written, scale);
    let (width, arc_rows) = (scale.width(&nodes), ARC_ROWS + i32::from(pane.height >= 12));
    diagram.reserve(Area::new(
        0,
        -arc_rows,
        width,
        (scale.box_rows() + 2 * arc_rows).min(pane.height),
    ));
    if let Some(old_place) = list.old_place(&places) {
        let starts = scale.starts(&nodes);
        // The head comes before the places.
        if let Some((&first, &after)) = starts.get(1).zip(starts.get(old_place + 2)) {
            let under = |x: i32| Point { x, y: scale.box_rows() - 1 }.port(Side::Bottom);
            let arrow = diagram.arrow(
                under(after - 1 - scale.arrow / 2),
                under(first + 5),
                Stroke::of(Tone::Action).dashed(),
            );
            arrow.labelled(Tone::Action.on(msg!("label-moved")));
        }
    }
    if known == 0 {
        diagram.centred_text((width / 2, scale.box_rows() + 1), Tone::Faint.on(promise(pane)));
    }
    let top = (pane.height - diagram.height()).max(0) / 2 + arc_rows;
    Some((diagram.shifted((pane.width - width) / 2, top), !places.iter().any(Place::is_gap)))
}

/// Once it is being linked in, a node that moves is drawn where it is going. Each write then
/// straightens one arrow.
fn places(list: List, room: usize) -> Vec<Place> {
    let mut places = list.places(room);
    let is_being_unlinked = matches!(list.pane.latest, Some(Event::Order(OrderEvent::PointerWritten { write, .. }))
        if matches!(write.assignment, Assignment::PrevNext | Assignment::NextPrev));
    let is_lifted = matches!(list.pane.latest, Some(Event::Order(OrderEvent::Lifted { .. })));
    let moving = list
        .window
        .relinking
        .filter(|_| !is_being_unlinked && !is_lifted)
        .map(|relinking| Place::Node(relinking.node));
    if let Some(at) = places.iter().position(|place| Some(*place) == moving) {
        places[..=at].rotate_right(1);
    }
    places
}

/// The index in the row of a pointer's target, if that is shown.
fn place_of(target: Target, places: &[Place]) -> Option<usize> {
    match target {
        Target::Head => Some(0),
        Target::Tail => Some(places.len() + 1),
        Target::Node(index) => {
            places.iter().position(|place| *place == Place::Node(index)).map(|at| at + 1)
        }
        Target::Nil | Target::Hidden => None,
    }
}

fn row(list: List, places: &[Place]) -> Vec<Node> {
    let pointer = |target: Target, beside: usize| match target {
        Target::Nil => Pointer::Nil,
        _ => Pointer::To(place_of(target, places).unwrap_or(beside)),
    };
    let sentinel = |name: &str| Node::new(Id::of(name), Body::Named(name.to_owned()));
    let describe = |(at, place): (usize, &Place)| match *place {
        Place::Gap(count) => Node::new(Id::of(("gap", at)), Body::Gap(left_out(count))),
        Place::Node(index) => {
            let node = list.window.nodes[index];
            let Item { key, database, bytes, value } = node.item;
            let detail = value.map_or_else(|| text::bytes(bytes), |value| text::name(&value));
            Node {
                prev: pointer(node.prev, at - 1),
                next: pointer(node.next, at + 1),
                variables: list
                    .pane
                    .variables_of(&key)
                    .filter(|_| database == list.pane.scene.database),
                remark: remark(list, index),
                is_acted_on: list.focus() == Some(index),
                ..Node::new(
                    Id::of(("node", key, database)),
                    Body::Key(key_in(database, &key, list.pane), detail),
                )
            }
        }
    };
    let head = Node { next: pointer(list.window.head, 1), ..sentinel("head") };
    let tail = Node { prev: pointer(list.window.tail, places.len()), ..sentinel("tail") };
    [head].into_iter().chain((1..).zip(places).map(describe)).chain([tail]).collect()
}

fn remark(list: List, index: usize) -> Option<ratatui::text::Line<'static>> {
    let is_settled = list.window.relinking.is_none();
    Some(match Target::Node(index) {
        _ if list.is_next_to_go(index) => Tone::Strong.on(msg!("label-next-to-go")).into(),
        node if is_settled
            && node == list.window.head
            && (list.pane.width >= 60 || list.window.len > 2) =>
        {
            Tone::Faint.on(msg!("label-newest")).into()
        }
        node if is_settled && node == list.window.tail => {
            Tone::Faint.on(msg!("label-oldest")).into()
        }
        _ => return None,
    })
}
