//! The listpacks side by side, oldest first. Their top borders are row 0.

use std::ops::RangeInclusive;

use super::twigs::{self, Below, Twig};
use super::{View, groups, spelling};
use crate::narration::steps::stream::difference;
use crate::trace::Tint;
use crate::trace::stream::{PackWindow, StreamEntryWindow, StreamId, StreamWindow};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, columns};
use crate::ui::panels::strip::{Cell, Strip, left_out};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// Two borders, the IDs and the values.
pub const HEIGHT: i32 = 4;
const GAP: i32 = 2;
const LONGEST_CHIP: i32 = 12;
const LONGEST_NAMES: usize = 10;
/// Room for an idle time and a count of deliveries under an entry.
const PENDING_WIDTH: i32 = 8;
/// The most entries that the window has on each side of a place of interest.
const FULL_REACH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Only its counts.
    Closed,
    /// Its entries within this reach of its ends, the focus and the cursors.
    Open(usize),
}

/// The listpacks to draw, and how much of each.
pub struct Shelf {
    shown: Vec<(StreamId, Detail)>,
    /// Blank columns on each side of an entry.
    padding: i32,
}

/// Something in the row, and the IDs that it stands for.
pub struct Spot {
    pub ids: RangeInclusive<StreamId>,
    pub area: Area,
    pub is_entry: bool,
}

#[derive(Default)]
pub struct Row<'a> {
    pub diagram: Diagram,
    pub twigs: Vec<Twig<'a>>,
    /// The column where each leaf of `twigs` meets the row, or would.
    pub hooks: Vec<i32>,
    pub spots: Vec<Spot>,
    pub width: i32,
}

/// An entry has one colour wherever it is drawn.
pub fn tint_of(pack: &PackWindow, entry: &StreamEntryWindow) -> Tint {
    Tint::nth((pack.base.ms % 7 + pack.base.seq % 7) as usize + entry.index)
}

/// Its first value, after its first name if that is its own, and a count of its other fields.
pub fn entry_chip(view: &View, pack: &PackWindow, entry: &StreamEntryWindow) -> Chip {
    let name = entry.name.map(|name| format!("{}=", text::name(&name))).unwrap_or_default();
    let more =
        if entry.field_count > 1 { format!(" +{}", entry.field_count - 1) } else { String::new() };
    let chip = Chip::new(format!("{name}{}{more}", text::name(&entry.value)));
    let chip = chip.id(Id::of(("entry", entry.id))).tinted(tint_of(pack, entry));
    chip.stale(entry.is_deleted).marked(view.action.mark_of(entry.id)).within(LONGEST_CHIP)
}

/// The listpack that holds `id`, or else the nearest in the window.
pub fn pack_near(stream: &StreamWindow, id: StreamId) -> usize {
    stream.packs.partition_point(|pack| pack.base <= id).saturating_sub(1)
}

impl Shelf {
    /// As much as fits across the pane: the focus opened, then the other listpacks closed, and then
    /// as many of those opened as can be. `None` if not even the focus fits.
    pub fn fitted(view: &View) -> Option<Self> {
        let (packs, focus) = (&view.stream.packs, pack_near(view.stream, view.action.focus));
        let has_cursor =
            |place| view.stream.groups.iter().any(|it| pack_near(view.stream, it.cursor) == place);
        let mut others: Vec<usize> = (0..packs.len()).filter(|&place| place != focus).collect();
        others.sort_by_key(|&place| (!has_cursor(place), place.abs_diff(focus)));
        let alone = |reach| Self {
            shown: Vec::from_iter(packs.get(focus).map(|pack| (pack.base, Detail::Open(reach)))),
            padding: 0,
        };
        let mut shelf = (0..=FULL_REACH).rev().map(alone).find(|shelf| shelf.fits(view))?;
        for &place in &others {
            shelf.try_to(view, |shelf| shelf.shown.push((packs[place].base, Detail::Closed)));
        }
        for index in 1..shelf.shown.len() {
            shelf.try_to(view, |shelf| shelf.shown[index].1 = Detail::Open(FULL_REACH));
        }
        if shelf.is_whole(view.stream) {
            shelf.try_to(view, |shelf| shelf.padding = 1);
        }
        Some(shelf)
    }

    fn try_to(&mut self, view: &View, change: impl FnOnce(&mut Self)) {
        let mut changed = Self { shown: self.shown.clone(), ..*self };
        change(&mut changed);
        if changed.fits(view) {
            *self = changed;
        }
    }

    fn fits(&self, view: &View) -> bool {
        let row = self.lay_out(view);
        groups::margins(view, &row) + row.width <= view.pane.width
    }

    pub fn is_whole(&self, stream: &StreamWindow) -> bool {
        self.shown.len() == stream.pack_count && self.shown.iter().all(|it| it.1 != Detail::Closed)
    }

    fn detail_of(&self, base: StreamId) -> Option<Detail> {
        self.shown.iter().find(|(own, _)| *own == base).map(|(_, detail)| *detail)
    }

    pub fn lay_out<'a>(&self, view: &View<'a>) -> Row<'a> {
        let (twigs, mut row) =
            (twigs::leading_to(view, &|base| self.detail_of(base).is_some()), Row::default());
        self.add_leaves(view, &twigs, &mut row);
        if twigs.is_empty() {
            let note = row.diagram.text((0, 1), Tone::Faint.on(msg!("stream-no-entries"))).area();
            row.width = note.width + GAP;
        }
        Row { twigs, width: row.width - GAP, ..row }
    }

    fn add_leaves(&self, view: &View, twigs: &[Twig], row: &mut Row) {
        for twig in twigs {
            let width = match twig {
                Twig::Edge(edge) => match &edge.below {
                    Below::Fork(twigs) => {
                        self.add_leaves(view, twigs, row);
                        continue;
                    }
                    Below::Pack(pack) => self.add_pack(view, pack, columns(&edge.label), row),
                },
                Twig::LeftOut(count) => {
                    let width = columns(&left_out(*count).content);
                    let after = row.spots.last().map_or(StreamId::MIN, |spot| *spot.ids.end());
                    let ids = after.next().unwrap_or(after)..=StreamId::MAX;
                    row.diagram.centred_text((row.width + width / 2, 1), Tone::Faint.on("…"));
                    row.spots.push(Spot {
                        ids,
                        area: Area::new(row.width, 0, width, HEIGHT),
                        is_entry: false,
                    });
                    width
                }
            };
            row.hooks.push(row.width + width / 2);
            row.width += width + GAP;
        }
    }

    /// Gives the columns that it takes, which leave room for the label of its edge.
    fn add_pack(&self, view: &View, pack: &PackWindow, label_width: i32, row: &mut Row) -> i32 {
        let id = Id::of(("pack", pack.base));
        let (cells, ids): (Vec<_>, Vec<_>) = match self.detail_of(pack.base) {
            Some(Detail::Open(reach)) => self.open_cells(view, pack, reach),
            _ => vec![closed_cell(pack)],
        }
        .into_iter()
        .unzip();
        let strip = Strip::of(cells);
        let (own_width, laid) = (strip.width(), strip.boxed(strip.width(), 0));
        let width = own_width.max(label_width + 2);
        let area = Area::new(row.width + (width - own_width) / 2, 0, own_width, HEIGHT);
        for (index, (ids, is_entry)) in
            ids.into_iter().enumerate().filter_map(|(at, it)| Some((at, it?)))
        {
            row.spots.extend(laid.area(index).map(|cell| Spot {
                ids,
                area: cell.shifted(area.x, 0),
                is_entry,
            }));
        }
        row.diagram.include(area.corner(), laid.diagram);
        let is_acted_on = view.action.is_on_pack(pack.base);
        if is_acted_on {
            row.diagram.boxed(area, Stroke::ACTION).id(id.part("action"));
        }
        let base = format!(" {} ", spelling::id_within(pack.base, own_width - 4));
        row.diagram
            .text((area.x + 1, HEIGHT - 1), Tone::Strong.or_action(is_acted_on).on(base))
            .id(id);
        width
    }

    /// The shared names and then the entries, with a count in place of each run that is left out.
    fn open_cells(&self, view: &View, pack: &PackWindow, reach: usize) -> Vec<Standing> {
        let cursors = view.stream.groups.iter().map(|group| group.cursor);
        let inside =
            |id: &StreamId| view.stream.packs[pack_near(view.stream, *id)].base == pack.base;
        let index_of =
            |id| pack.entries.iter().rfind(|entry| entry.id <= id).map(|entry| entry.index);
        let places =
            [view.action.focus].into_iter().chain(cursors).filter(inside).filter_map(index_of);
        let (places, len): (Vec<_>, _) = (places.collect(), pack.live + pack.deleted);
        let is_shown = |entry: &&StreamEntryWindow| {
            let from_an_end = entry.index.min(len - 1 - entry.index);
            from_an_end < reach || places.iter().any(|place| place.abs_diff(entry.index) <= reach)
        };
        let (mut cells, mut next, mut after) = (vec![(names_cell(pack), None)], 0, pack.base);
        let gap = |from: usize, to: usize, ids| {
            let cell =
                Cell::new(Id::of(("gap", pack.base, from))).text("").text(left_out(to - from));
            (to > from).then_some((cell, Some((ids, false))))
        };
        for entry in pack.entries.iter().filter(is_shown) {
            cells.extend(
                (entry.index > next).then(|| gap(next, entry.index, after..=entry.id)).flatten(),
            );
            cells.push((self.entry_cell(view, pack, entry), Some((entry.id..=entry.id, true))));
            (next, after) = (entry.index + 1, entry.id.next().unwrap_or(entry.id));
        }
        cells.extend(gap(next, len, after..=last_id(pack)));
        cells
    }

    fn entry_cell(&self, view: &View, pack: &PackWindow, entry: &StreamEntryWindow) -> Cell {
        let tone = if entry.is_deleted { Tone::Stale } else { Tone::Plain };
        let cell = Cell::new(Id::of(("cell", entry.id)))
            .text(tone.on(difference(entry.id, pack.base)))
            .chip(entry_chip(view, pack, entry));
        match view.stream.groups.is_empty() {
            true if self.padding > 0 => cell.padded(),
            true => cell,
            false => cell.at_least(PENDING_WIDTH + 2 * self.padding),
        }
    }
}

/// A cell, and if it stands for entries: their IDs, and whether it is just one.
type Standing = (Cell, Option<(RangeInclusive<StreamId>, bool)>);

fn last_id(pack: &PackWindow) -> StreamId {
    pack.entries.last().map_or(pack.base, |entry| entry.id)
}

fn names_cell(pack: &PackWindow) -> Cell {
    let more = (pack.name_count > pack.names.len()).then(|| "…".to_owned());
    let names: Vec<String> = pack.names.iter().map(text::name).chain(more).collect();
    Cell::new(Id::of(("names", pack.base)))
        .text(Tone::Faint.on(msg!("stream-difference")))
        .text(Tone::Note.on(text::clip(&names.join(","), LONGEST_NAMES)))
}

fn closed_cell(pack: &PackWindow) -> Standing {
    let deleted =
        (pack.deleted > 0).then(|| msg!("stream-deleted", count = pack.deleted).to_string());
    let cell = Cell::new(Id::of(("names", pack.base)))
        .text(Tone::Plain.on(msg!("stream-entries", count = pack.live)))
        .text(Tone::Faint.on(deleted.unwrap_or_else(|| text::bytes(pack.bytes))))
        .at_least(columns(&spelling::id_within(pack.base, 0)) + 2);
    (cell, Some((pack.base..=last_id(pack), false)))
}
