//! A listpack: its entries end to end, the way that a step took over them, and their bytes.

mod bytes;

use std::cmp::Ordering;

use super::set::verdicts;
use super::strip::{Cell, Laid, Strip, hop, point_down, shift_arrow, stacked};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::listpack::{Layout, ListpackEvent, ListpackWindow};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// The header comes before the cell of entry 0.
const HEADER_CELLS: usize = 1;
const LONGEST_CHIP: i32 = 18;

struct View<'a> {
    pack: &'a ListpackWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a ListpackEvent>,
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Names,
    Sizes,
}

pub fn draw(pack: &ListpackWindow, pane: &Pane) -> Picture {
    let event = match pane.latest {
        Some(Event::Listpack(event)) if pack.focus.is_some() => Some(event),
        _ => None,
    };
    let view = View { pack, pane, event };
    let entries = |detail, height| view.entries(detail, height);
    let (inside, ribbon) = (|| bytes::of_entry(&view), || bytes::of_all(&view));
    let is_whole = entries(Detail::Sizes, 0).is_whole;
    let above = |rows_below: i32| entries(Detail::Sizes, pane.height - rows_below - 2).diagram;
    let diagram = pane.richest(&[
        &|| Some(stacked([above(4), verdicts(pane)?], 1)),
        &|| Some(stacked([above(pane.height), inside()?, ribbon()?], 2)).filter(|_| is_whole),
        &|| Some(stacked([above(pane.height), inside()?, ribbon()?], 1)).filter(|_| is_whole),
        &|| Some(stacked([above(4), inside()?], 1)),
        &|| Some(stacked([above(3), inside()?], 0)),
        &|| Some(stacked([above(pane.height), ribbon()?], 1)).filter(|_| is_whole),
        &|| Some(stacked([above(pane.height), ribbon()?], 0)).filter(|_| is_whole),
        &|| Some(above(0)).filter(|_| is_whole),
        &|| Some(entries(Detail::Names, pane.height - 2).diagram),
        &|| Some(view.strip(Detail::Names).bare(pane.width)),
    ]);
    let items = pack.len / pack.layout.width();
    let count = match pack.layout {
        Layout::Elements => msg!("value-elements", elements = items),
        Layout::Fields => msg!("value-fields", fields = items),
        Layout::Members | Layout::Scores => msg!("value-members", members = items),
    };
    let summary =
        vec![Message::verbatim("listpack"), count, msg!("value-bytes", bytes = pack.total_bytes)];
    Picture { wants_room: !is_whole, ..Picture::new(summary, diagram) }
}

impl View<'_> {
    /// Whether the step acts on this entry. After a removal, the focus is only what came next.
    fn acts_on(&self, index: usize) -> bool {
        match (self.event, self.pack.focus) {
            (Some(ListpackEvent::Removed { .. }), _) => false,
            (Some(ListpackEvent::Inserted { value: Some(_), .. }), Some(focus)) => {
                (focus..focus + 2).contains(&index)
            }
            (_, focus) => focus == Some(index),
        }
    }

    /// A name has its colour, and the value or score that goes with it is grey.
    fn chip(&self, index: usize) -> Option<Chip> {
        let entry = |index: usize| self.pack.entries.get(index.checked_sub(self.pack.first)?);
        let (label, owner) =
            (entry(index)?.label, entry(index - index % self.pack.layout.width())?.label);
        let chip = match index % self.pack.layout.width() {
            0 => self.pane.member(&label),
            _ => Chip::new(text::name(&label)).id(Id::of((owner, "value"))),
        };
        let mark = self.event.filter(|_| self.acts_on(index)).map(|event| match event {
            ListpackEvent::Inserted { .. } => Mark::New,
            ListpackEvent::Compared { equal: false, .. } | ListpackEvent::Ordered { .. } => {
                Mark::Other
            }
            _ => Mark::Touched,
        });
        Some(chip.marked(mark).within(LONGEST_CHIP.min(self.pane.width / 2)))
    }

    /// The header, if the window starts with entry 0, stands for the cell before it.
    fn cell_of(&self, index: usize) -> Option<usize> {
        let header = if self.pack.first == 0 { HEADER_CELLS } else { 0 };
        Some(index.checked_sub(self.pack.first)? + header)
    }

    fn strip(&self, detail: Detail) -> Strip {
        let ListpackWindow { first, len, ref entries, .. } = *self.pack;
        let sized = |cell: Cell, bytes: usize| match detail {
            Detail::Names => cell,
            Detail::Sizes => cell.text(Tone::Faint.on(text::bytes(bytes))),
        };
        let frame = |name: Message, bytes| {
            sized(Cell::new(Id::of(name.id())).text(Tone::Faint.on(name)), bytes).standing_for(0)
        };
        let mut cells = Vec::from_iter(
            (first == 0).then(|| frame(msg!("listpack-header"), bytes::HEADER_BYTES)),
        );
        for (index, entry) in (first..).zip(entries) {
            let Some(chip) = self.chip(index) else { continue };
            let place = index % self.pack.layout.width();
            let owner = entries[index - first - place].label;
            let cell = Cell::new(Id::of((owner, place))).chip(chip).acted_on(self.acts_on(index));
            let number = Tone::Faint.or_action(self.acts_on(index)).on(text::number(index));
            cells.push(sized(cell, entry.bytes).captioned(number));
        }
        let after = len - first - entries.len();
        cells.extend(
            (after == 0).then(|| frame(msg!("listpack-end"), 1).acted_on(self.acts_on(len))),
        );
        let focus = self.pack.focus.and_then(|focus| self.cell_of(focus)).unwrap_or(0);
        Strip { cells, beyond: (first, after), focus }
    }

    fn entries(&self, detail: Detail, height: i32) -> Laid {
        let strip = self.strip(detail).stretched(self.pane.width, 3);
        let mut laid = strip.boxed(self.pane.width, height);
        let mut remarks = Diagram::new();
        remarks.reserve(laid.extent().inset(0, -1));
        if let Some((event, focus)) = self.event.zip(self.pack.focus) {
            self.remark(event, focus, &laid, &mut remarks);
        }
        laid.diagram.include((0, 0), remarks);
        laid
    }

    fn remark(&self, event: &ListpackEvent, focus: usize, laid: &Laid, diagram: &mut Diagram) {
        let ListpackWindow { first, len, layout, .. } = *self.pack;
        let area = |index: usize| laid.area(self.cell_of(index)?);
        let shown = first..=first + self.pack.entries.len();
        let mut shifted = |from: usize, way: Ordering, bytes: usize| {
            let cells = self.cell_of(from).unwrap_or(0)..self.cell_of(*shown.end()).unwrap_or(0);
            if let Some(cells) = laid.span(cells).filter(|_| way.is_ne()) {
                shift_arrow(diagram, cells, way, msg!("listpack-shifted", bytes = bytes));
            }
        };
        match *event {
            ListpackEvent::Inserted { value, shifted_bytes, .. } => {
                shifted(focus + 1 + usize::from(value.is_some()), Ordering::Greater, shifted_bytes)
            }
            ListpackEvent::Replaced { old_bytes, new_bytes, following_bytes, .. } => {
                shifted(focus + 1, new_bytes.cmp(&old_bytes), following_bytes)
            }
            ListpackEvent::Removed { shifted_bytes, .. } => {
                shifted(focus, Ordering::Less, shifted_bytes)
            }
            ListpackEvent::Reached { from_back: true, .. } => {
                // The walk starts at the last entry. Finding that is drawn only if it is the goal.
                let start = len.saturating_sub(1).max(focus + 1);
                for to in shown.filter(|to| (focus..start).contains(to)) {
                    hop(diagram, area(to + 1), area(to), Ordering::Less, Stroke::ACTION);
                }
            }
            _ => {
                let is_search = !matches!(event, ListpackEvent::Reached { .. });
                let stride = if is_search { layout.width() } else { 1 };
                for to in shown.filter(|&to| {
                    (stride..=focus).contains(&to) && (focus - to).is_multiple_of(stride)
                }) {
                    hop(diagram, area(to - stride), area(to), Ordering::Greater, Stroke::ACTION);
                }
                self.name_the_goal(event, area(focus).filter(|_| focus < stride), laid, diagram);
            }
        }
    }

    /// At the first entry there is no hop yet, which leaves room to say what is wanted.
    fn name_the_goal(
        &self,
        event: &ListpackEvent,
        first: Option<Area>,
        laid: &Laid,
        diagram: &mut Diagram,
    ) {
        if let (
            ListpackEvent::Compared { wanted, .. } | ListpackEvent::Ordered { wanted, .. },
            Some(area),
        ) = (event, first)
        {
            let goal = msg!("value-wanted", name = wanted);
            point_down(diagram, (area.centre().x, area.y - 1), goal, laid.extent());
        }
    }
}
