//! A table with open addressing: its slots, a probe hopping along them, and how full it is.

use std::cmp::Ordering;

use ratatui::text::Span;

use super::strip::{Cell, Laid, Strip, hop, stacked, value_steps};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::probing::{Met, ProbePath, ProbingEvent, ProbingWindow, SlotWindow, SlotsWindow};
use crate::ui::diagram::bars::{repeated, share};
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// The slots of the smallest table, which should fit in one band if they can be read so.
const FEWEST_SLOTS: i32 = 8;
const TWO_BANDS_FROM: i32 = 10;
const NARROWEST_SLOT: i32 = 4;
const WIDEST_SLOT: i32 = 13;
const TOMBSTONE: &str = "▒";

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Fields,
    /// With their values and homes.
    Everything,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Array {
    Current,
    Old,
}

struct View<'a> {
    table: &'a ProbingWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a ProbingEvent>,
}

pub fn draw(table: &ProbingWindow, pane: &Pane) -> Picture {
    let event = if let Some(Event::Probing(event)) = pane.latest { Some(event) } else { None };
    let view = View { table, pane, event };
    let probed = |detail, headroom: i32, rows_below: i32| {
        view.probed(detail, headroom, pane.height - headroom - 1 - rows_below)
    };
    let is_whole = |detail| view.slots(Array::Current, detail, pane.height - 4).is_whole;
    let detailed = |headroom, rows_below| {
        let suits = is_whole(Detail::Everything) || !is_whole(Detail::Fields);
        Some(probed(Detail::Everything, headroom, rows_below)).filter(|_| suits)
    };
    let diagram = pane.richest(&[
        &|| view.rehashing(Detail::Everything, 3),
        &|| view.rehashing(Detail::Fields, 3),
        &|| view.rehashing(Detail::Fields, 1),
        &|| Some(stacked([detailed(4, 5)?, view.gauge()], 2)),
        &|| detailed(3, 0),
        &|| detailed(2, 0),
        &|| Some(probed(Detail::Fields, 2, 0)),
        &|| Some(probed(Detail::Fields, 1, 0)),
        &|| Some(view.strip(Array::Current, Detail::Fields).bare(pane.width)),
    ]);
    let summary = vec![
        msg!("probing-encoding"),
        msg!("value-fields", fields = table.len),
        msg!("probing-slots", slots = table.current.size),
        Message::verbatim(table.function),
    ];
    Picture { wants_room: !is_whole(Detail::Fields), ..Picture::new(summary, diagram) }
        .with_footer(view.load())
}

impl View<'_> {
    fn array(&self, array: Array) -> (&SlotsWindow, Option<usize>) {
        match (&self.table.old, array) {
            (Some((old, from)), Array::Old) => (old, self.table.path.map(|_| *from)),
            _ => (&self.table.current, self.table.path.map(|path| path.at)),
        }
    }

    fn mark(&self) -> Option<Mark> {
        match self.event? {
            ProbingEvent::Placed { .. } => Some(Mark::New),
            ProbingEvent::Moved { .. } => Some(Mark::Moved),
            ProbingEvent::Probed { met: Met::Other(_), .. } => Some(Mark::Other),
            ProbingEvent::Probed { .. } | ProbingEvent::Overwritten { .. } => Some(Mark::Touched),
            _ => None,
        }
    }

    fn strip(&self, array: Array, detail: Detail) -> Strip {
        let (window, focus) = self.array(array);
        let names = window.slots.iter().map(|slot| match slot {
            SlotWindow::Full { field, .. } => self.pane.member(field).width(),
            _ => 0,
        });
        let even_share = (self.pane.width - 1) / FEWEST_SLOTS - 1;
        let needed = names.max().unwrap_or(0).max(if detail == Detail::Everything { 8 } else { 0 });
        let is_small = window.size as i32 == FEWEST_SLOTS;
        let width = match is_small {
            true if even_share + 1 >= needed => even_share,
            true if self.pane.height >= TWO_BANDS_FROM => {
                needed.max(2 * (self.pane.width - 1) / FEWEST_SLOTS - 1)
            }
            _ => needed,
        }
        .clamp(NARROWEST_SLOT, WIDEST_SLOT);
        let cell = |(index, slot): (usize, &SlotWindow)| {
            let is_focus = focus == Some(index);
            let cell = Cell::new(Id::of((array, index))).at_least(width).acted_on(is_focus);
            let cell = self.filled(cell, index, slot, width, detail, is_focus);
            cell.captioned(Tone::Faint.or_action(is_focus).on(index))
        };
        Strip {
            cells: (window.first..).zip(&window.slots).map(cell).collect(),
            beyond: (window.first, window.size - window.first - window.slots.len()),
            focus: focus.map_or(0, |focus| focus.saturating_sub(window.first)),
        }
    }

    fn filled(
        &self,
        cell: Cell,
        index: usize,
        slot: &SlotWindow,
        width: i32,
        detail: Detail,
        is_focus: bool,
    ) -> Cell {
        let hatch = Tone::Faint.on(repeated(TOMBSTONE, width));
        match (slot, detail) {
            (SlotWindow::Empty, Detail::Fields) => cell.text(""),
            (SlotWindow::Empty, Detail::Everything) => cell.text("").text("").text(""),
            (SlotWindow::Tombstone, Detail::Fields) => cell.text(hatch),
            (SlotWindow::Tombstone, Detail::Everything) => {
                let word = Tone::Strong.on(msg!("probing-tombstone"));
                let middle = if columns(&word.content) <= width { word } else { hatch.clone() };
                cell.text(hatch.clone()).text(middle).text(hatch)
            }
            (SlotWindow::Full { field, value, home }, _) => {
                let has_moved = matches!(self.event, Some(ProbingEvent::RehashEnded { .. }));
                let mark = self.mark().filter(|_| is_focus).or(has_moved.then_some(Mark::Moved));
                let cell = cell.chip(self.pane.member(field).marked(mark).within(width));
                if detail == Detail::Fields {
                    return cell;
                }
                let tone = if *home == index { Tone::Faint } else { Tone::Note };
                cell.text(text::squeeze(&text::name(value), width as usize))
                    .text(tone.on(msg!("probing-home", slot = home.to_string())))
            }
        }
    }

    fn slots(&self, array: Array, detail: Detail, height: i32) -> Laid {
        self.strip(array, detail).boxed(self.pane.width, height)
    }

    /// The slots, with `headroom` rows above them for the hash and the probe.
    fn probed(&self, detail: Detail, headroom: i32, height: i32) -> Diagram {
        let laid = self.slots(Array::Current, detail, height);
        let (extent, mut diagram) = (laid.extent(), Diagram::new());
        diagram.reserve(Area { y: -headroom, height: extent.height + headroom + 1, ..extent });
        if let Some(path) = self.table.path {
            self.add_hops(path, &laid, &mut diagram);
            self.add_hash(path, &laid, headroom, &mut diagram);
        }
        diagram.include((0, 0), laid.diagram);
        diagram
    }

    fn add_hops(&self, ProbePath { home, at }: ProbePath, laid: &Laid, diagram: &mut Diagram) {
        let SlotsWindow { size, first, ref slots } = self.table.current;
        let (area, distance) =
            (|slot: usize| laid.area(slot.checked_sub(first)?), |slot| (slot + size - home) % size);
        for from in (first..first + slots.len()).chain(first.checked_sub(1)) {
            if distance(from) < distance(at) {
                hop(
                    diagram,
                    area(from),
                    area((from + 1) % size),
                    Ordering::Greater,
                    Stroke::ACTION,
                );
            }
        }
    }

    /// The formula that chose the home slot, with an arrow down to it.
    fn add_hash(&self, path: ProbePath, laid: &Laid, headroom: i32, diagram: &mut Diagram) {
        let home = path.home.checked_sub(self.table.current.first).and_then(|cell| laid.area(cell));
        let hashed = value_steps(self.pane).find_map(|(event, _)| match *event {
            Event::Probing(ProbingEvent::Hashed {
                field, function, size, home, scrambled, ..
            }) => {
                let (size, slot) = (size.to_string(), home.to_string());
                Some(match scrambled {
                    true => msg!(
                        "probing-scrambled-formula",
                        function = function,
                        field = field,
                        slot = slot
                    ),
                    false => msg!(
                        "probing-formula",
                        function = function,
                        field = field,
                        size = size,
                        slot = slot
                    ),
                })
            }
            _ => None,
        });
        let (Some(home), Some(formula)) = (home, hashed.filter(|_| !self.pane.is_veiled)) else {
            return;
        };
        let (x, extent) = (home.centre().x - 1, laid.extent());
        diagram.text((x, home.y), Tone::Action.on("▼"));
        if headroom < 2 {
            return;
        }
        let formula = Tone::Action.on(text::squeeze(&formula.to_string(), extent.width as usize));
        let width = columns(&formula.content);
        diagram.text(((x - width / 2).min(extent.right() - width).max(0), -headroom), formula);
        if home.y == 0 {
            diagram.line([(x, 1 - headroom), (x, 0)], Stroke::ACTION);
        }
    }

    /// The old array above the new, with the field that has just crossed.
    fn rehashing(&self, detail: Detail, gap: i32) -> Option<Diagram> {
        let (old_window, from) = self.table.old.as_ref()?;
        let [old, new] = [Array::Old, Array::Current].map(|array| self.slots(array, detail, 0));
        let below = old.extent().bottom() + 1 + gap;
        let mut diagram = Diagram::new();
        let source = old.area(from.saturating_sub(old_window.first));
        let target = self
            .table
            .path
            .and_then(|path| new.area(path.at.checked_sub(self.table.current.first)?));
        if let Some((source, target)) = source.zip(target) {
            let (start, end) = (
                source.port_at(Side::Bottom, source.width - 2),
                target.port_at(Side::Top, target.width - 2),
            );
            diagram.arrow(start, end.shifted(0, below), Stroke::ACTION).id(Id::of(("moved", from)));
        }
        for (y, laid, name) in [(0, old, msg!("probing-old")), (below, new, msg!("probing-new"))] {
            diagram.include((0, y), laid.diagram);
            diagram.text((1, y), Tone::Strong.on(format!(" {name} ")));
        }
        Some(diagram)
    }

    /// Fields, tombstones and empty slots, as shares of `width`.
    fn bar(&self, width: i32) -> Vec<Span<'static>> {
        let ProbingWindow { len, tombstones, ref current, .. } = *self.table;
        let [fields, used] =
            [len, len + tombstones].map(|count| share(count as u64, current.size as u64, width));
        vec![
            Tone::Note.on(repeated("█", fields)),
            Tone::Faint.on(repeated(TOMBSTONE, used - fields)),
            Tone::Frame.on(repeated("╌", width - used)),
        ]
    }

    fn gauge(&self) -> Diagram {
        let (width, percent) = (self.pane.width.min(64), self.table.load_percent);
        let mut diagram = Diagram::new();
        diagram.text((0, 1), self.bar(width));
        let limit = Tone::Faint.on(format!("{} ▼", msg!("probing-limit", percent = percent)));
        diagram.text_before((share(percent as u64, 100, width) + 1, 0), limit);
        diagram
    }

    /// Also the key to the gauge's signs.
    fn load(&self) -> Vec<Span<'static>> {
        let ProbingWindow { len, tombstones, ref current, .. } = *self.table;
        let empty = current.size.saturating_sub(len + tombstones);
        let parts = [
            (Tone::Faint.on(TOMBSTONE), msg!("value-tombstones", tombstones = tombstones)),
            (Tone::Note.on("  █"), msg!("value-fields", fields = len)),
            (Tone::Frame.on("  ╌"), msg!("probing-empty", slots = empty)),
        ];
        let count = if self.pane.width < 60 { 1 } else { parts.len() };
        parts
            .into_iter()
            .take(count)
            .flat_map(|(sign, words)| [sign, Tone::Plain.on(format!(" {words}"))])
            .collect()
    }
}
