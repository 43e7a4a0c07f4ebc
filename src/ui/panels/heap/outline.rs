//! The tree on its side, for a narrow panel.

use super::Heap;
use crate::ui::diagram::{Area, Diagram, Point, Stroke, columns, signed};
use crate::ui::theme::Tone;
use crate::words::msg;

/// Deeper records would leave no room for their names.
const DEEPEST_INDENT: usize = 4;

/// The path to where the step works comes first, and then as much of the top as fits.
pub(super) fn draw(heap: Heap, room: Area) -> Diagram {
    let window = heap.window;
    let rows = (room.height - i32::from(signed(window.len) > room.height)).max(0) as usize;
    let actors: Vec<usize> = heap.actors().into_iter().flatten().collect();
    let path = heap.path_to(actors.iter().copied().max().unwrap_or(0));
    let mut shown = Vec::new();
    for index in
        [0].into_iter().chain(actors).chain(path.into_iter().rev()).chain(0..window.len.min(rows))
    {
        if shown.len() < rows && !shown.contains(&index) && window.item(index).is_some() {
            shown.push(index);
        }
    }
    // A parent comes just before its subtree.
    shown.sort_by_key(|&index| heap.path_to(index));
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, room.width, 1));
    let indent = |index: usize| {
        2 * signed(
            heap.path_to(index)
                .iter()
                .filter(|ancestor| shown.contains(ancestor))
                .count()
                .min(DEEPEST_INDENT + 1)
                - 1,
        )
    };
    for (y, item) in (0..).zip(shown.iter().filter_map(|&index| window.item(index))) {
        let (x, countdown) = (indent(item.index), heap.countdown(item));
        let mut node = Diagram::new();
        let end = node
            .chip((0, 0), heap.chip(item).within(room.width - x - 1 - columns(&countdown.content)))
            .area()
            .right();
        node.text((end + 1, 0), countdown);
        diagram.include((x, y), node.identified(Heap::id(item)));
        let ancestors = heap.path_to(item.index);
        let above = ancestors
            .iter()
            .rev()
            .skip(1)
            .find_map(|ancestor| shown.iter().position(|index| index == ancestor));
        if let Some(row) = above {
            let (parent, trunk) = (shown[row], (x - 2).max(0));
            let stroke = if 2 * parent + 2 >= item.index { Stroke::PLAIN } else { Stroke::FAINT };
            let corners = [(trunk, signed(row)), (trunk, y), (x, y)].map(Point::from);
            diagram.line(
                corners,
                stroke.or_action(heap.is_acted_on(parent) && heap.is_acted_on(item.index)),
            );
        }
    }
    if shown.len() < window.len {
        diagram.text(
            (0, signed(shown.len())),
            Tone::Faint.on(msg!("heap-below", count = window.len - shown.len())),
        );
    }
    diagram
}
