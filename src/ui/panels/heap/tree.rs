//! The heap as a tree, with the top at the top.

use super::Heap;
use crate::trace::Event;
use crate::trace::expiry::{HeapEvent, HeapItem};
use crate::ui::diagram::{Area, Diagram, Point, Stroke, columns, signed, width_of};
use crate::ui::theme::Tone;
use crate::words::msg;
use crate::words::text::number;

const LONGEST_CHIP: i32 = 16;
/// A name is not cut shorter than this to make a tree fit.
const SHORTEST_CHIP: i32 = 7;
/// Further apart than this, children no longer look like a pair.
const WIDEST_SLOT: i32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// A box with the index on it, around the name and its TTL running down.
    Boxed,
    Metered,
    /// The countdown after the name.
    Inline,
}

pub(super) struct Tree<'a> {
    heap: Heap<'a>,
    style: Style,
    root: usize,
    levels: u32,
}

/// The sizes that every node shares.
#[derive(Clone, Copy)]
struct Sizes {
    node: i32,
    countdown: i32,
    /// The columns of one leaf.
    slot: i32,
    /// A missing node keeps its room, so that the others never shift.
    keeps_room: bool,
    last_index: usize,
}

impl<'a> Tree<'a> {
    pub fn new(heap: Heap<'a>, style: Style, root: usize, levels: u32) -> Self {
        Self { heap, style, root, levels }
    }

    fn node_rows(&self) -> i32 {
        match self.style {
            Style::Boxed => 4,
            Style::Metered => 2,
            Style::Inline => 1,
        }
    }

    fn leaves(&self, index: usize, level: u32, keeps_room: bool) -> i32 {
        let children = [2 * index + 1, 2 * index + 2].into_iter();
        let drawn = children.filter(|&child| {
            level + 1 < self.levels && (keeps_room || child < self.heap.window.len)
        });
        drawn.map(|child| self.leaves(child, level + 1, keeps_room)).sum::<i32>().max(1)
    }

    /// `None` if it does not fit.
    pub fn draw(&self, room: Area) -> Option<Diagram> {
        let window = self.heap.window;
        let is_part = self.root > 0 || (1_usize << self.levels.min(31)) <= window.len;
        let rows = (self.node_rows() + 1) * signed(self.levels as usize) - 1;
        if self.levels > 6 || rows + i32::from(is_part) > room.height {
            return None;
        }
        let items =
            window.items.iter().filter(|item| self.root > 0 || item.index + 1 < 1 << self.levels);
        let widest =
            |measure: &dyn Fn(&HeapItem) -> i32| items.clone().map(measure).max().unwrap_or(0);
        let chip = widest(&|item| self.heap.chip(item).width()).min(LONGEST_CHIP);
        let countdown = widest(&|item| columns(&self.heap.countdown(item).content)).max(3);
        let (wanted, least) = match self.style {
            Style::Boxed => (chip.max(countdown + 7) + 2, chip.max(countdown + 3) + 2),
            Style::Metered => (chip.max(countdown + 6), chip.min(SHORTEST_CHIP).max(countdown)),
            Style::Inline => (chip + 1 + countdown, chip.min(SHORTEST_CHIP) + 1 + countdown),
        };
        let sizes =
            [(true, wanted), (false, least)].into_iter().find_map(|(keeps_room, needed)| {
                let slot = ((room.width + 1) / self.leaves(self.root, 0, keeps_room))
                    .min(WIDEST_SLOT.max(wanted + 2));
                (slot > needed).then_some(Sizes {
                    node: wanted.min(slot - 1),
                    countdown,
                    slot,
                    keeps_room,
                    last_index: (self.root + 1)
                        .saturating_mul(1 << (self.levels - 1))
                        .saturating_mul(2)
                        .min(window.len)
                        - 1,
                })
            })?;
        let mut diagram = Diagram::new();
        let width = sizes.slot * self.leaves(self.root, 0, sizes.keeps_room) - 1;
        diagram.reserve(Area::new(0, 0, width, rows + i32::from(is_part)));
        let top = self.add_subtree(self.root, 0, 0, sizes, &mut diagram);
        self.add_remarks(top, rows, room.width, is_part, &mut diagram);
        Some(diagram)
    }

    fn add_remarks(&self, top: Area, rows: i32, room: i32, is_part: bool, diagram: &mut Diagram) {
        let (window, width) = (self.heap.window, diagram.width());
        let remark = match self.root {
            0 if window.item(0).is_some_and(|item| item.stale) => msg!("heap-top-stale"),
            0 if self.heap.pane.is_veiled => msg!("heap-top-veiled"),
            0 => msg!("heap-top"),
            root => msg!("heap-subtree", index = root),
        };
        let (remark, x) = (format!("◀ {remark}"), top.right() + 1);
        let overhang = x + columns(&remark) - width;
        // In the middle of a repair, the top is not yet the soonest.
        let is_settled =
            matches!(self.heap.pane.event, Some(Event::Heap(HeapEvent::NotDue { .. })))
                || self.heap.actors()[0].is_none();
        if 2 * overhang.max(0) + width <= room {
            diagram.reserve(Area::new(-overhang.max(0), 0, 1, 1));
            diagram.reserve(Area::new(x, 0, columns(&remark), 1));
            if is_settled || self.root > 0 {
                diagram.text(
                    (x, top.y + i32::from(self.style == Style::Boxed)),
                    Tone::Faint.on(remark),
                );
            }
        }
        if is_part {
            let count = (1_usize << self.levels) - 1;
            let words = match self.root {
                0 => msg!("heap-below", count = window.len - count),
                _ => msg!("heap-of-all", count = window.len),
            };
            diagram.centred_text((width / 2, rows), Tone::Faint.on(words));
        }
    }

    /// Returns the area of the subtree's own root.
    fn add_subtree(
        &self,
        index: usize,
        level: u32,
        left: i32,
        sizes: Sizes,
        diagram: &mut Diagram,
    ) -> Area {
        let span = sizes.slot * self.leaves(index, level, sizes.keeps_room) - 1;
        let y = signed(level as usize) * (self.node_rows() + 1);
        let area = Area::new(left + (span - sizes.node) / 2, y, sizes.node, self.node_rows());
        let mut child_left = left;
        let children = [2 * index + 1, 2 * index + 2].into_iter();
        for child in
            children.filter(|&child| level + 1 < self.levels && child < self.heap.window.len)
        {
            let below = self.add_subtree(child, level + 1, child_left, sizes, diagram);
            child_left += sizes.slot * self.leaves(child, level + 1, sizes.keeps_room);
            let (from, to) = (
                Point { x: area.centre().x, y: area.bottom() - 1 },
                Point { x: below.centre().x, y: below.y },
            );
            let is_compared = self.heap.is_acted_on(child)
                && (self.heap.is_acted_on(index) || self.heap.is_acted_on(4 * index + 3 - child));
            diagram.line(
                [from, from.shifted(0, 1), to.shifted(0, -1), to],
                Stroke::PLAIN.or_action(is_compared),
            );
        }
        match self.heap.window.item(index) {
            Some(item) => self.add_node(item, area, sizes, diagram),
            None => _ = diagram.centred_text((area.centre().x, area.y), Tone::Faint.on(" … ")),
        }
        area
    }

    fn add_node(&self, item: &HeapItem, area: Area, sizes: Sizes, diagram: &mut Diagram) {
        let (heap, index) = (self.heap, number(item.index));
        let inner = if self.style == Style::Boxed { area.inset(1, 1) } else { area };
        let mut node = Diagram::new();
        if self.style == Style::Inline {
            let chip =
                node.chip((0, 0), heap.chip(item).sized(inner.width - 1 - sizes.countdown)).area();
            node.text((chip.right(), 0), vec![Tone::Plain.on(" "), heap.countdown(item)]);
        } else {
            node.chip((0, 0), heap.chip(item).sized(inner.width));
            let mut row = heap.meter(item, inner.width - 1 - sizes.countdown);
            let countdown = heap.countdown(item);
            let gap = inner.width - width_of(&row) - columns(&countdown.content);
            row.spans.extend([Tone::Plain.on(" ".repeat(gap.max(0) as usize)), countdown]);
            node.text((0, 1), row);
        }
        diagram.include(inner.corner(), node.identified(Heap::id(item)));
        // The box and the index are the array's cell, which stays while records pass through it.
        if self.style == Style::Boxed {
            diagram.boxed(area, Stroke::PLAIN.or_action(heap.actors()[0] == Some(item.index)));
            diagram.text((area.x + 1, area.y), Tone::Faint.on(format!(" {index} ")));
        } else if sizes.slot - sizes.node > 2 * (columns(&number(sizes.last_index)) + 1) {
            diagram.text_before((area.x - 1, area.y), Tone::Faint.on(index));
        }
    }
}
