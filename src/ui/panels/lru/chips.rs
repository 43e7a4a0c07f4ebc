//! The list as chips with a sign between each two, across a low panel or down a narrow one.

use super::{List, Place, left_out};
use crate::trace::order::Item;
use crate::ui::diagram::{Area, Chip, Diagram, Id, Point, Side, Stroke, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::panels::parts::key_in;
use crate::ui::theme::Tone;
use crate::words::{msg, text};

const LONGEST_CHIP: i32 = 16;

fn chip(list: List, index: usize) -> Chip {
    let Item { key, database, .. } = list.window.nodes[index].item;
    key_in(database, &key, list.pane)
}

/// The node that is out of the list just now: its neighbours no longer point at it.
fn is_lifted(list: List, place: Place) -> bool {
    list.window.relinking.is_some_and(|relinking| place == Place::Node(relinking.node))
}

fn shows_all(list: List, places: &[Place]) -> bool {
    places.len() == list.window.len && !places.iter().any(Place::is_gap)
}

fn gap_text(count: Option<usize>) -> String {
    format!("… {}", left_out(count)).trim_end().to_owned()
}

/// Returns whether every node is shown.
pub(super) fn across(list: List, pane: &Pane) -> (Diagram, bool) {
    let width_of = |place: &Place| match *place {
        Place::Node(index) => chip(list, index).width().min(LONGEST_CHIP),
        Place::Gap(count) => columns(&gap_text(count)),
    };
    let most = list.window.nodes.len().min(pane.width as usize / 4);
    // The signs give up their spaces only if that shows the whole list.
    let tries = [(most, 3), (most, 1)].into_iter().chain((1..most).rev().map(|room| (room, 3)));
    let mut choices = tries.map(|(room, link)| (list.places(room), link));
    let fits = |(places, link): &(Vec<Place>, i32)| {
        8 + link + places.iter().map(|place| width_of(place) + link).sum::<i32>() <= pane.width
    };
    let (places, link) = choices.find(fits).unwrap_or_else(|| (list.places(1), 1));
    let (mut diagram, has_headroom) = (Diagram::new(), pane.height >= 2);
    diagram.reserve(Area::new(0, if has_headroom { -1 } else { 0 }, 1, pane.height.min(3)));
    let mut x =
        diagram.text((0, 0), Tone::Faint.on(msg!("label-head"))).id(Id::of("head")).area().right();
    let (old_place, mut first, mut was_at) = (list.old_place(&places), None, None);
    for (order, &place) in places.iter().enumerate() {
        let is_raised = is_lifted(list, place) && has_headroom;
        if !is_raised {
            diagram.text((x + link / 2, 0), Tone::Wire.on("⇄")).id(Id::of(("link", order)));
        }
        x += link;
        let area = match place {
            Place::Gap(count) => diagram.text((x, 0), Tone::Faint.on(gap_text(count))).area(),
            Place::Node(index) => {
                let hop = if list.focus() == Some(index) && has_headroom { -1 } else { 0 };
                diagram
                    .chip((x, -i32::from(is_raised)), chip(list, index).within(LONGEST_CHIP))
                    .hopping((0, hop))
                    .area()
            }
        };
        if is_raised {
            diagram.line(
                [(x - link + link / 2, 0), (area.right() + link / 2 - 1, 0)],
                Stroke::of(Tone::Action),
            );
        }
        first.get_or_insert(area);
        if matches!(place, Place::Node(index) if list.is_next_to_go(index)) && has_headroom {
            diagram
                .text_before(
                    (area.right().max(x + 6), -1),
                    Tone::Strong.on(msg!("label-next-to-go")),
                )
                .id(Id::of("next to go"));
        }
        x = area.right();
        if old_place == Some(order) {
            was_at = Some(x + link / 2);
        }
    }
    diagram.text((x + link / 2, 0), Tone::Wire.on("⇄")).id(Id::of("last link"));
    diagram.text((x + link, 0), Tone::Faint.on(msg!("label-tail"))).id(Id::of("tail"));
    if let Some((first, x)) = first.zip(was_at).filter(|_| pane.height >= 3) {
        let (from, stroke) =
            (Point { x, y: 0 }.port(Side::Bottom), Stroke::of(Tone::Action).dashed());
        diagram
            .arrow(from, first.port(Side::Bottom), stroke)
            .labelled(Tone::Action.on(msg!("label-moved")));
    }
    (diagram, shows_all(list, &places))
}

/// Returns whether every node is shown.
pub(super) fn down(list: List, pane: &Pane) -> (Diagram, bool) {
    let known = list.window.nodes.len();
    let pitch = if 2 * signed(list.window.len) + 3 <= pane.height { 2 } else { 1 };
    let rows = ((pane.height - 2) / pitch).max(1) as usize;
    let fitting = (1..=known.min(rows))
        .rev()
        .map(|room| list.places(room))
        .find(|places| places.len() <= rows);
    let places = fitting.unwrap_or_else(|| list.places(1));
    let sizes: Vec<String> =
        list.window.nodes.iter().map(|node| text::bytes(node.item.bytes)).collect();
    let size_width = sizes
        .iter()
        .map(|size| columns(size) + 1)
        .max()
        .filter(|&width| pane.width >= width + 13)
        .unwrap_or(0);
    let longest = (0..known).map(|index| chip(list, index).width()).max().unwrap_or(0);
    let width = longest.clamp(8, LONGEST_CHIP).min(pane.width - 3 - size_width);
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, width + 3 + size_width, pane.height));
    diagram.text((2, 0), Tone::Faint.on(msg!("label-head")));
    let (old_place, mut y, mut was_at) = (list.old_place(&places), 0, None);
    for (order, &place) in places.iter().enumerate() {
        y += pitch;
        let is_out = is_lifted(list, place);
        let link = if pitch == 2 { (3, y - 1) } else { (1, y) };
        diagram.text(link, Tone::Wire.or_action(is_out).on(if is_out { "│" } else { "↕" }));
        match place {
            Place::Gap(count) => _ = diagram.text((3, y), Tone::Faint.on(gap_text(count))),
            Place::Node(index) => {
                let hop = if list.focus() == Some(index) { 3 } else { 0 };
                let x = 2 + if is_out { 3.min(size_width + 1) } else { 0 };
                diagram.chip((x, y), chip(list, index).sized(width)).hopping((hop, 0));
                if size_width > 0 && !is_out {
                    diagram.text_before((2 + width + size_width, y), Tone::Faint.on(&sizes[index]));
                }
            }
        }
        if old_place == Some(order) {
            was_at = Some(y + 1);
        }
    }
    if pitch == 2 {
        diagram.text((3, y + 1), Tone::Wire.on("↕"));
    }
    let end =
        diagram.text((2, y + pitch), Tone::Faint.on(msg!("label-tail"))).id(Id::of("tail")).area();
    if matches!(places.last(), Some(&Place::Node(index)) if list.is_next_to_go(index)) {
        let remark = Tone::Strong.on(format!("▲ {}", msg!("label-next-to-go")));
        let x = (end.right() + 1).min(pane.width - columns(&remark.content));
        if x > end.right() {
            diagram.text((x, end.y), remark).id(Id::of("next to go"));
        }
    }
    if let Some(y) = was_at {
        diagram.line([(1, y), (0, y), (0, pitch), (1, pitch)], Stroke::of(Tone::Action).dashed());
        diagram.text((1, pitch), Tone::Action.on("▶"));
    }
    (diagram, shows_all(list, &places))
}
