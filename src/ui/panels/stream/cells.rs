//! One listpack as a row of cells: the names that its entries share, and then the entries.

use std::ops::RangeInclusive;

use super::{View, spelling};
use crate::narration::steps::stream::difference;
use crate::trace::Tint;
use crate::trace::stream::{PackWindow, StreamEntryWindow, StreamId, StreamWindow};
use crate::ui::diagram::{Chip, Id, columns};
use crate::ui::panels::strip::{Cell, left_out};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// Two borders, the differences and the values.
pub const HEIGHT: i32 = 4;
const LONGEST_CHIP: i32 = 14;
const LONGEST_NAMES: usize = 10;
/// Room for an idle time and a count of deliveries under an entry.
const PENDING_WIDTH: i32 = 8;

/// What a cell stands for.
#[derive(Clone)]
pub enum Holds {
    Names,
    Entry(StreamId),
    /// Entries that are not drawn.
    Several(RangeInclusive<StreamId>),
}

/// How much room an entry gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Tight,
    /// Enough to write the end of its ID under it.
    ShortIds,
    WholeIds,
}

/// An entry has one colour wherever it is drawn, and its neighbours have others.
pub fn tint_of(pack: &PackWindow, entry: &StreamEntryWindow) -> Tint {
    Tint::nth((pack.base.ms % 7 + pack.base.seq % 7) as usize + entry.index)
}

/// Its first value, after its first name if that is its own.
pub fn entry_chip(view: &View, pack: &PackWindow, entry: &StreamEntryWindow) -> Chip {
    let name = entry.name.map(|name| format!("{}=", text::name(&name))).unwrap_or_default();
    let more = if entry.field_count > 1 { ",…" } else { "" };
    let chip = Chip::new(format!("{name}{}{more}", text::name(&entry.value)));
    let chip = chip.id(Id::of(("entry", entry.id))).tinted(tint_of(pack, entry));
    chip.stale(entry.is_deleted).marked(view.action.mark_of(entry.id)).within(LONGEST_CHIP)
}

/// The place in the window of the listpack that holds `id`, or else of the nearest.
pub fn pack_near(stream: &StreamWindow, id: StreamId) -> usize {
    stream.packs.partition_point(|pack| pack.base <= id).saturating_sub(1)
}

pub fn deleted(pack: &PackWindow) -> Option<Message> {
    (pack.deleted > 0).then(|| msg!("stream-deleted", count = pack.deleted))
}

fn last_id(pack: &PackWindow) -> StreamId {
    pack.entries.last().map_or(pack.base, |entry| entry.id)
}

/// Only its counts.
pub fn closed(pack: &PackWindow) -> Vec<(Cell, Holds)> {
    let below = deleted(pack).map_or_else(|| text::bytes(pack.bytes), |count| count.to_string());
    let cell = Cell::new(Id::of(("names", pack.base)))
        .text(Tone::Plain.on(msg!("stream-entries", count = pack.live)))
        .text(Tone::Faint.on(below))
        .at_least(columns(&spelling::id_within(pack.base, 0)) + 2);
    vec![(cell, Holds::Several(pack.base..=last_id(pack)))]
}

/// The entries within `reach` of the focus and the cursors, fewer at its ends, and a count for each
/// run of the others.
pub fn open(view: &View, pack: &PackWindow, reach: usize, width: Width) -> Vec<(Cell, Holds)> {
    let cursors = view.stream.groups.iter().map(|group| group.cursor);
    let is_inside = |id: &StreamId| (pack.base..=last_id(pack)).contains(id);
    let index_of = |id| Some(pack.entries.iter().rfind(|entry| entry.id <= id)?.index);
    let places = cursors.chain([view.action.focus.min(last_id(pack))]).filter(is_inside);
    let (places, len) = (Vec::from_iter(places.filter_map(index_of)), pack.live + pack.deleted);
    let is_shown = |entry: &&StreamEntryWindow| {
        let from_an_end = entry.index.min(len - 1 - entry.index);
        from_an_end + 1 < reach || places.iter().any(|place| place.abs_diff(entry.index) <= reach)
    };
    let gap = |from: usize, to: usize, ids| {
        let cell = Cell::new(Id::of(("gap", pack.base, from))).text("");
        (to > from).then(|| (cell.text(left_out(to - from)), Holds::Several(ids)))
    };
    let (mut cells, mut next, mut after) = (vec![(names_cell(pack), Holds::Names)], 0, pack.base);
    for entry in pack.entries.iter().filter(is_shown) {
        cells.extend(gap(next, entry.index, after..=entry.id.previous().unwrap_or(after)));
        cells.push((entry_cell(view, pack, entry, width), Holds::Entry(entry.id)));
        next = entry.index + 1;
        let following = pack.entries.iter().find(|other| other.index == next).map(|it| it.id);
        after = following.or(entry.id.next()).unwrap_or(entry.id);
    }
    cells.extend(gap(next, len, after..=last_id(pack)));
    cells
}

fn names_cell(pack: &PackWindow) -> Cell {
    let more = (pack.name_count > pack.names.len()).then(|| "…".to_owned());
    let names: Vec<String> = pack.names.iter().map(text::name).chain(more).collect();
    Cell::new(Id::of(("names", pack.base)))
        .text(Tone::Faint.on(msg!("stream-difference")))
        .text(Tone::Note.on(text::clip(&names.join(","), LONGEST_NAMES)))
}

fn entry_cell(view: &View, pack: &PackWindow, entry: &StreamEntryWindow, width: Width) -> Cell {
    let tone = if entry.is_deleted { Tone::Stale } else { Tone::Plain };
    let cell = Cell::new(Id::of(("cell", entry.id)))
        .text(tone.on(difference(entry.id, pack.base)))
        .chip(entry_chip(view, pack, entry))
        .at_least(if view.stream.groups.is_empty() { 0 } else { PENDING_WIDTH });
    match width {
        Width::Tight => cell,
        Width::ShortIds => cell.at_least(columns(&spelling::id_within(entry.id, 0)) + 2),
        Width::WholeIds => cell.padded().at_least(columns(&entry.id.to_string()) + 2),
    }
}
