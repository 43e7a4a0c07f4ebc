//! The listpacks side by side, oldest first. Their top borders are row 0.

use std::ops::RangeInclusive;

use super::cells::{self, HEIGHT, Holds, Width, pack_near};
use super::twigs::{self, Below, Twig};
use super::{View, groups, spelling};
use crate::trace::stream::{PackWindow, StreamId, StreamWindow};
use crate::ui::diagram::{Area, Diagram, Id, Stroke, columns};
use crate::ui::panels::strip::{Strip, left_out};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

const GAP: i32 = 2;
/// The most entries that the window has on each side of a place of interest.
const FULL_REACH: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Closed,
    /// With the entries that are this near to a place of interest.
    Open(usize),
}

/// The listpacks to draw, and how much of each.
#[derive(Clone)]
pub struct Shelf {
    shown: Vec<(StreamId, Detail)>,
    width: Width,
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
    /// The figures of each open listpack, for a row of their own.
    pub captions: Diagram,
    pub twigs: Vec<Twig<'a>>,
    /// The column where each leaf of `twigs` meets the row, or would.
    pub hooks: Vec<i32>,
    pub spots: Vec<Spot>,
    pub width: i32,
}

impl Shelf {
    /// As much as fits across the pane: the focus opened, then the other listpacks closed, and then
    /// as many of those opened as can be. `None` if not even the focus fits.
    pub fn fitted(view: &View) -> Option<Self> {
        let (packs, focus) = (&view.stream.packs, pack_near(view.stream, view.action.focus));
        let is_marked =
            |at: usize| packs[at].entries.iter().any(|it| view.action.mark_of(it.id).is_some());
        let has_cursor =
            |at| view.stream.groups.iter().any(|it| pack_near(view.stream, it.cursor) == at);
        let mut others: Vec<usize> = (0..packs.len()).filter(|&at| at != focus).collect();
        others.sort_by_cached_key(|&at| (!is_marked(at), !has_cursor(at), at.abs_diff(focus)));
        let alone = |reach| Self {
            shown: Vec::from_iter(packs.get(focus).map(|pack| (pack.base, Detail::Open(reach)))),
            width: Width::Tight,
        };
        let mut shelf = (0..=FULL_REACH).rev().map(alone).find(|shelf| shelf.fits(view))?;
        for &at in &others {
            shelf.try_to(view, |shelf| shelf.shown.push((packs[at].base, Detail::Closed)));
        }
        for index in 1..shelf.shown.len() {
            shelf.try_to(view, |shelf| shelf.shown[index].1 = Detail::Open(FULL_REACH));
        }
        for width in [Width::ShortIds, Width::WholeIds].into_iter().filter(|_| view.pane.is_large) {
            shelf.try_to(view, |shelf| shelf.width = width);
        }
        Some(shelf)
    }

    fn try_to(&mut self, view: &View, change: impl FnOnce(&mut Self)) {
        let mut changed = self.clone();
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
        let is_open = |(_, detail): &(_, Detail)| *detail == Detail::Open(FULL_REACH);
        self.shown.len() == stream.pack_count && self.shown.iter().all(is_open)
    }

    fn detail_of(&self, base: StreamId) -> Option<Detail> {
        self.shown.iter().find(|(own, _)| *own == base).map(|(_, detail)| *detail)
    }

    pub fn lay_out<'a>(&self, view: &View<'a>) -> Row<'a> {
        let twigs = twigs::leading_to(view, &|base| self.detail_of(base).is_some());
        let mut row = Row::default();
        self.add_leaves(view, &twigs, &mut row);
        if twigs.is_empty() {
            let note = row.diagram.text((0, 1), Tone::Faint.on(msg!("stream-no-entries")));
            row.width = note.area().width + GAP;
        }
        Row { twigs, width: row.width - GAP, ..row }
    }

    fn add_leaves(&self, view: &View, twigs: &[Twig], row: &mut Row) {
        for twig in twigs {
            match twig {
                Twig::LeftOut(count) => row.add_left_out(columns(&left_out(*count).content)),
                Twig::Coming(label) => row.add_room(columns(label)),
                Twig::Edge(edge) => match &edge.below {
                    Below::Fork(twigs) => self.add_leaves(view, twigs, row),
                    Below::Pack(pack) => self.add_pack(view, pack, columns(&edge.label), row),
                },
            }
        }
    }

    /// It leaves room for the bytes of its edge.
    fn add_pack(&self, view: &View, pack: &PackWindow, label_width: i32, row: &mut Row) {
        let (cells, holds): (Vec<_>, Vec<_>) = match self.detail_of(pack.base) {
            Some(Detail::Open(reach)) => cells::open(view, pack, reach, self.width),
            _ => cells::closed(pack),
        }
        .into_iter()
        .unzip();
        let strip = Strip::of(cells);
        let (own_width, laid) = (strip.width(), strip.boxed(strip.width(), 0));
        let area =
            Area::new(row.width + (label_width - own_width).max(0) / 2, 0, own_width, HEIGHT);
        let places = (0..holds.len()).filter_map(|cell| Some(laid.area(cell)?.shifted(area.x, 0)));
        let placed: Vec<(Holds, Area)> = holds.into_iter().zip(places).collect();
        row.diagram.include(area.corner(), laid.diagram);
        row.add_room(own_width.max(label_width));
        // An edge that met the wall between two cells would seem to go on through the listpack.
        if let Some(hook) = row.hooks.last_mut() {
            *hook += i32::from(placed.iter().any(|(_, cell)| cell.x == *hook));
        }
        let is_acted_on = view.action.is_on_pack(pack.base);
        if is_acted_on {
            row.diagram.boxed(area, Stroke::ACTION);
        }
        row.write_ids(pack.base, area, &placed, Tone::Strong.or_action(is_acted_on));
        if placed.len() > 1 {
            row.write_caption(pack, area);
        }
        row.spots.extend(placed.into_iter().filter_map(|(holds, area)| match holds {
            Holds::Names => None,
            Holds::Entry(id) => Some(Spot { ids: id..=id, area, is_entry: true }),
            Holds::Several(ids) => Some(Spot { ids, area, is_entry: false }),
        }));
    }
}

impl Row<'_> {
    fn add_room(&mut self, width: i32) {
        self.hooks.push(self.width + width / 2);
        self.width += width + GAP;
    }

    /// Edges that are left out one after another are on different levels, so they can overlap.
    fn add_left_out(&mut self, label_width: i32) {
        let follows_another = |spot: &&mut Spot| !spot.is_entry && spot.area.height == 0;
        if let Some(earlier) = self.spots.last_mut().filter(follows_another) {
            self.width = earlier.area.x + GAP;
            earlier.area.width = GAP + label_width;
        } else {
            let after = self.spots.last().map_or(StreamId::MIN, |spot| *spot.ids.end());
            let area = Area::new(self.width, 0, label_width, 0);
            let ids = after.next().unwrap_or(after)..=StreamId::MAX;
            self.diagram.text((area.centre().x, 1), Tone::Faint.on("…"));
            self.spots.push(Spot { ids, area, is_entry: false });
        }
        self.add_room(label_width);
    }

    /// On the bottom border: each entry's ID if there is room, or else only the base.
    fn write_ids(&mut self, base: StreamId, pack: Area, cells: &[(Holds, Area)], base_tone: Tone) {
        let spelled = |id, room: Area| format!(" {} ", spelling::id_within(id, room.width - 4));
        let entries = cells.iter().filter_map(|(holds, cell)| match *holds {
            Holds::Entry(id) => Some((id, spelled(id, *cell), *cell)),
            _ => None,
        });
        let entries: Vec<_> = entries.collect();
        if entries.is_empty()
            || entries.iter().any(|(_, text, cell)| columns(text) > cell.width - 2)
        {
            let shape =
                self.diagram.text((pack.x + 1, HEIGHT - 1), base_tone.on(spelled(base, pack)));
            shape.id(Id::of(("id", base)));
            return;
        }
        for (id, text, cell) in entries {
            let tone = if id == base { base_tone } else { Tone::Faint };
            self.diagram
                .centred_text((cell.centre().x, HEIGHT - 1), tone.on(text))
                .id(Id::of(("id", id)));
        }
    }

    fn write_caption(&mut self, pack: &PackWindow, area: Area) {
        let size = msg!("stream-pack-size", bytes = text::bytes(pack.bytes)).to_string();
        let whole = cells::deleted(pack).map(|deleted| format!("{size} · {deleted}"));
        let caption = whole.filter(|whole| columns(whole) <= area.width).unwrap_or(size);
        let shape = self.captions.centred_text((area.centre().x, 0), Tone::Faint.on(caption));
        shape.id(Id::of(("caption", pack.base)));
    }
}
