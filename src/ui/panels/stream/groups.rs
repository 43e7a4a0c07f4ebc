//! Each group under the listpacks: a track with its cursor, and a row for each consumer, where a
//! pending entry sits under the entry itself.

use ratatui::text::Span;

use super::packs::{self, Row};
use super::{Readers, View};
use crate::trace::stream::{GroupAction, GroupWindow, PendingWindow, StreamId};
use crate::trace::{Label, Timestamp};
use crate::ui::diagram::{Chip, Diagram, Id, Stroke, columns, signed};
use crate::ui::panels::strip::left_out;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const LONGEST_NAME: usize = 12;

pub fn name(label: &Label) -> String {
    text::squeeze(&text::name(label), LONGEST_NAME)
}

pub fn lag(group: &GroupWindow) -> Message {
    group.lag.map_or(msg!("stream-lag-unknown"), |count| msg!("stream-lag", count = count))
}

/// The group that the command is about, or else the first.
pub fn foremost<'a>(view: &View<'a>) -> Option<&'a GroupWindow> {
    let mut groups = view.stream.groups.iter();
    groups.clone().find(|group| view.action.in_group(group.name).is_some()).or(groups.next())
}

/// Where the first entry starts. Names end just before it.
fn start(row: &Row) -> i32 {
    row.spots.first().map_or(0, |spot| spot.area.x)
}

/// The columns that the groups take beyond the row of listpacks, on both sides together.
pub fn margins(view: &View, row: &Row) -> i32 {
    let groups = view.stream.groups.iter();
    let names =
        groups.clone().flat_map(|group| group.consumers.iter().map(|it| it.0).chain([group.name]));
    let left = names.map(|label| columns(&name(&label)) + 1 - start(row)).max().unwrap_or(0);
    left.max(0) + groups.map(|group| columns(&lag(group).to_string()) + 1).max().unwrap_or(0)
}

pub fn draw(view: &View, row: &Row, readers: Readers, gap: i32) -> Diagram {
    let (shown, room) = match readers {
        Readers::All => (view.stream.groups.iter().collect(), usize::MAX),
        Readers::One => {
            let room = view.pane.height - packs::HEIGHT - 1;
            (Vec::from_iter(foremost(view)), room.max(1) as usize)
        }
        Readers::Nobody => return Diagram::new(),
    };
    let (mut diagram, mut y) = (Diagram::new(), 0);
    for group in &shown {
        track(view, row, group, y, &mut diagram);
        let consumers = consumers(view, group, room);
        for (y, &consumer) in (y + 1..).zip(&consumers) {
            lane(view, row, (group, consumer), y, &mut diagram);
        }
        y += 1 + signed(consumers.len());
        if group.consumer_count > consumers.len() && consumers.len() < room {
            diagram
                .text_before((start(row) - 1, y), left_out(group.consumer_count - consumers.len()));
            y += 1;
        }
        y += gap;
    }
    if readers == Readers::All && view.stream.group_count > shown.len() {
        diagram.text((start(row), y), left_out(view.stream.group_count - shown.len()));
    }
    diagram
}

/// At most `room` of them, in order. Those with the entry in focus are never left out.
fn consumers(view: &View, group: &GroupWindow, room: usize) -> Vec<(Label, usize)> {
    let mut shown: Vec<_> = group.consumers.iter().copied().enumerate().collect();
    let owner = group.pending.iter().find(|it| it.id == view.action.focus).map(|it| it.consumer);
    shown.sort_by_key(|&(_, (name, pending))| (Some(name) != owner, pending == 0));
    shown.truncate(room);
    shown.sort_by_key(|(place, _)| *place);
    shown.into_iter().map(|(_, consumer)| consumer).collect()
}

/// On the border after the last entry that was delivered, or in the middle of what hides it.
fn cursor_column(row: &Row, cursor: StreamId) -> i32 {
    match row.spots.iter().rfind(|spot| *spot.ids.start() <= cursor) {
        Some(spot) if cursor >= *spot.ids.end() => spot.area.right() - 1,
        Some(spot) => spot.area.centre().x,
        None => start(row),
    }
}

fn track(view: &View, row: &Row, group: &GroupWindow, y: i32, diagram: &mut Diagram) {
    use GroupAction::{Created, CursorSet, Delivered, DeliveredAll, NothingNew};
    let is_acted_on = matches!(
        view.action.in_group(group.name),
        Some(
            Created { .. }
                | CursorSet { .. }
                | Delivered { .. }
                | DeliveredAll { .. }
                | NothingNew { .. }
        )
    );
    let (id, x) = (Id::of(("group", group.name)), cursor_column(row, group.cursor));
    diagram.text_before((start(row) - 1, y), Tone::Strong.on(name(&group.name))).id(id);
    diagram.line([(x, y), (row.width - 1, y)], Stroke::FAINT).id(id.part("ahead"));
    let behind = Stroke::of(Tone::Note.or_action(is_acted_on)).heavy();
    diagram.line([(start(row), y), (x, y)], behind).id(id.part("behind"));
    diagram.text((x, y), Tone::Note.or_action(is_acted_on).on("▲")).id(id.part("cursor"));
    diagram.text((row.width + 1, y), Tone::Faint.on(lag(group))).id(id.part("lag"));
}

fn lane(
    view: &View,
    row: &Row,
    (group, (consumer, pending)): (&GroupWindow, (Label, usize)),
    y: i32,
    diagram: &mut Diagram,
) {
    let id = Id::of(("consumer", group.name, consumer));
    diagram.text_before((start(row) - 1, y), Span::raw(name(&consumer))).id(id);
    let own = group.pending.iter().filter(|pending| pending.consumer == consumer);
    let mut drawn = 0;
    for pending in own {
        let is_its_cell = |spot: &&packs::Spot| spot.is_entry && *spot.ids.start() == pending.id;
        if let Some(spot) = row.spots.iter().find(is_its_cell) {
            let chip = pending_chip(view, group, pending).sized(spot.area.width - 2);
            diagram.chip((spot.area.x + 1, y), chip);
            drawn += 1;
        }
    }
    if pending > drawn {
        diagram.text_before((row.width + 6, y), left_out(pending - drawn)).id(id.part("more"));
    }
}

/// It has its entry's colour, and one identity in its group, so a claim carries it to its new row.
fn pending_chip(view: &View, group: &GroupWindow, pending: &PendingWindow) -> Chip {
    let pack = view.stream.packs.get(packs::pack_near(view.stream, pending.id));
    let tint = pack.and_then(|pack| {
        Some(packs::tint_of(pack, pack.entries.iter().find(|entry| entry.id == pending.id)?))
    });
    let mark = view.action.in_group(group.name).and_then(|_| view.action.mark_of(pending.id));
    let words =
        format!("{} ×{}", idle(pending.delivered_at, view.pane.scene.now), pending.deliveries);
    Chip::new(words).id(Id::of(("pending", group.name, pending.id))).tinted(tint).marked(mark)
}

/// In the largest unit that keeps it to three columns.
fn idle(since: Timestamp, now: Timestamp) -> String {
    match now.ms_since(since).max(0) / 1000 {
        seconds @ ..100 => format!("{seconds}s"),
        seconds @ ..6000 => format!("{}m", seconds / 60),
        seconds @ ..360_000 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}
