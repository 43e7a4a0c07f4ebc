//! The heap as the array that holds it.

use super::Heap;
use crate::trace::expiry::HeapItem;
use crate::ui::diagram::{Area, Diagram, Stroke, columns, signed};
use crate::ui::theme::Tone;
use crate::words::msg;

const WIDEST_CELL: i32 = 12;
/// The room of the `…` that stands for cells left out.
const GAP: i32 = 3;

/// In 4 rows it has boxes and indexes, in 2 only indexes, and in 1 neither.
pub(super) fn draw(heap: Heap, width: i32, rows: i32) -> Diagram {
    let mut diagram = Diagram::new();
    if rows == 0 {
        return diagram;
    }
    let items = &heap.window.items;
    let name =
        items.iter().map(|item| heap.chip(item).width()).max().unwrap_or(0).clamp(5, WIDEST_CELL);
    let count = signed(heap.window.len);
    // With no room for names, colour and countdown still tie a cell to its node.
    let has_names = count * (name - 1) < width || width >= 44;
    let countdown = |item: &HeapItem| heap.countdown(item).content.into_owned();
    let cell = if has_names {
        name.min(((width - 1) / count - 1).max(name - 2))
    } else {
        items.iter().map(|item| columns(&countdown(item))).max().unwrap_or(0)
    };
    // With no row for the indexes, they go inside the cells if they all fit.
    let digits = columns(&count.to_string()) + 1;
    let inset =
        if rows == 1 && has_names && count * (cell + digits + 1) < width { digits } else { 0 };
    let cell = cell + inset;
    let (mut x, mut expected) = (0, 0);
    for item in shown(heap, width, cell + 1) {
        if item.index != expected {
            diagram.text((x + 2, 0), Tone::Faint.on("…"));
            x += GAP + 1;
        }
        let (area, is_acted_on) = (Area::new(x, -1, cell + 2, 3), heap.is_acted_on(item.index));
        let chip = heap.chip(item).sized(cell - inset).id(Heap::id(item).part("cell"));
        diagram
            .chip(
                (x + 1 + inset, 0),
                if has_names { chip } else { chip.marked(None).saying(countdown(item)) },
            )
            .hopping((0, -1));
        if rows >= 4 {
            diagram.boxed(area, Stroke::CELL.or_action(is_acted_on));
        } else {
            [x, area.right() - 1]
                .into_iter()
                .for_each(|x| _ = diagram.text((x, 0), Tone::Wire.on("│")));
        }
        let index = Tone::Faint.or_action(is_acted_on).on(item.index);
        if rows >= 2 {
            diagram.centred_text((area.centre().x, rows / 2), index);
        } else if inset > 0 {
            diagram.text((x + 1, 0), index);
        }
        (x, expected) = (x + cell + 1, item.index + 1);
    }
    if expected < heap.window.len {
        diagram.text((x + 1, 0), Tone::Faint.on("…"));
    }
    let (caption, cells) = (format!("{} ", msg!("heap-array")), diagram.bounds());
    if cells.width + 2 * columns(&caption) <= width {
        diagram.text_before((0, 0), Tone::Faint.on(&caption));
        diagram.reserve(Area::new(cells.right(), 0, columns(&caption), 1));
    }
    diagram
}

/// The first cells, after making room for those that the step works on.
fn shown<'a>(heap: Heap<'a>, width: i32, pitch: i32) -> Vec<&'a HeapItem> {
    let window = heap.window;
    let all_fit = signed(window.len) * pitch < width;
    let room = if all_fit { window.len } else { ((width - 2) / pitch).max(0) as usize };
    let mut far: Vec<usize> = heap.actors().into_iter().flatten().collect();
    if far.is_empty() {
        far.push(window.focus);
    }
    if far.iter().all(|&index| index < room) {
        far.clear();
    }
    far.sort_unstable();
    let near = if far.is_empty() {
        room
    } else {
        ((width - 2 - signed(far.len()) * (pitch + GAP + 1)) / pitch).max(0) as usize
    };
    far.retain(|&index| index >= near);
    (0..near).chain(far).filter_map(|index| window.item(index)).take(room).collect()
}
