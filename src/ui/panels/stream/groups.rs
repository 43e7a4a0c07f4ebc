//! Each group under the listpacks: a track with its cursor, and a row for each consumer, where a
//! pending entry sits under the entry itself.

use super::cells::{self, HEIGHT};
use super::shelf::{Row, Spot};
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

fn cell_of<'r>(row: &'r Row, id: StreamId) -> Option<&'r Spot> {
    row.spots.iter().find(|spot| spot.is_entry && *spot.ids.start() == id)
}

pub fn draws_pending(view: &View, row: &Row) -> bool {
    let mut pending = view.stream.groups.iter().flat_map(|group| &group.pending);
    pending.any(|pending| cell_of(row, pending.id).is_some())
}

/// How many entries a consumer has pending, if some of them are not drawn.
fn tally(row: &Row, group: &GroupWindow, (consumer, count): (Label, usize)) -> Option<Message> {
    let is_drawn = |it: &&PendingWindow| it.consumer == consumer && cell_of(row, it.id).is_some();
    (group.pending.iter().filter(is_drawn).count() < count)
        .then(|| msg!("stream-pending", count = count))
}

/// The columns that the groups take beyond the row of listpacks, on both sides together.
pub fn margins(view: &View, row: &Row) -> i32 {
    let (mut left, mut right) = (0, 0);
    for group in &view.stream.groups {
        for label in group.consumers.iter().map(|(name, _)| name).chain([&group.name]) {
            left = left.max(columns(&name(label)) + 1 - start(row));
        }
        let tallies = group.consumers.iter().filter_map(|&consumer| tally(row, group, consumer));
        for figure in tallies.chain([lag(group)]) {
            right = right.max(columns(&figure.to_string()) + 1);
        }
    }
    left + right
}

pub fn draw(view: &View, row: &Row, readers: Readers, gap: i32) -> Diagram {
    let (shown, room) = match readers {
        Readers::All => (view.stream.groups.iter().collect(), usize::MAX),
        Readers::One => {
            (Vec::from_iter(foremost(view)), (view.pane.height - HEIGHT - 1).max(1) as usize)
        }
        Readers::Nobody => return Diagram::new(),
    };
    let (mut diagram, mut y) = (Diagram::new(), 0);
    for group in &shown {
        diagram.include((0, y), track(view, row, group));
        let consumers = consumers(view, group, room);
        for (y, &consumer) in (y + 1..).zip(&consumers) {
            diagram.include((0, y), lane(view, row, group, consumer));
        }
        y += 1 + signed(consumers.len());
        if group.consumer_count > consumers.len() && consumers.len() < room {
            diagram.text((start(row), y), left_out(group.consumer_count - consumers.len()));
            y += 1;
        }
        y += gap;
    }
    if readers == Readers::All && view.stream.group_count > shown.len() {
        diagram.text((start(row), y), left_out(view.stream.group_count - shown.len()));
    }
    diagram
}

/// At most `room` of them, in order. The one with the entry in focus is never left out.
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

fn track(view: &View, row: &Row, group: &GroupWindow) -> Diagram {
    use GroupAction::{Created, CursorSet, Delivered, DeliveredAll, NothingNew};
    let tone = Tone::Note.or_action(matches!(
        view.action.in_group(group.name),
        Some(
            Created { .. }
                | CursorSet { .. }
                | Delivered { .. }
                | DeliveredAll { .. }
                | NothingNew { .. }
        )
    ));
    let (mut diagram, x) = (Diagram::new(), cursor_column(row, group.cursor));
    diagram.text_before((start(row) - 1, 0), Tone::Strong.on(name(&group.name)));
    diagram.line([(x, 0), (row.width - 1, 0)], Stroke::FAINT);
    diagram.line([(start(row), 0), (x, 0)], Stroke::of(tone).heavy());
    diagram.text((x, 0), tone.on("▲"));
    diagram.text((row.width + 1, 0), Tone::Faint.on(lag(group)));
    let word = tone.on(format!(" {} ", msg!("stream-cursor")));
    if x + columns(&word.content) < row.width {
        diagram.text((x + 1, 0), word);
    } else if x - columns(&word.content) > start(row) {
        diagram.text_before((x, 0), word);
    }
    diagram.identified(Id::of(("group", group.name)))
}

fn lane(view: &View, row: &Row, group: &GroupWindow, consumer: (Label, usize)) -> Diagram {
    let mut diagram = Diagram::new();
    diagram.text_before((start(row) - 1, 0), Tone::Plain.on(name(&consumer.0)));
    if let Some(tally) = tally(row, group, consumer) {
        diagram.text((row.width + 1, 0), Tone::Faint.on(tally));
    }
    for pending in group.pending.iter().filter(|pending| pending.consumer == consumer.0) {
        if let Some(Spot { area, .. }) = cell_of(row, pending.id) {
            let chip = pending_chip(view, group, pending).within(area.width - 2);
            diagram.chip((area.x + (area.width - chip.width()) / 2, 0), chip);
        }
    }
    diagram.identified(Id::of(("consumer", group.name, consumer.0)))
}

/// It has its entry's colour, and one identity in its group, so a claim carries it to its new row.
fn pending_chip(view: &View, group: &GroupWindow, pending: &PendingWindow) -> Chip {
    let pack = view.stream.packs.get(cells::pack_near(view.stream, pending.id));
    let tint = pack.and_then(|pack| {
        Some(cells::tint_of(pack, pack.entries.iter().find(|entry| entry.id == pending.id)?))
    });
    let mark = view.action.in_group(group.name).and_then(|_| view.action.mark_of(pending.id));
    let words =
        format!("{} ×{}", idle(pending.delivered_at, view.pane.scene.now), pending.deliveries);
    Chip::new(words).id(Id::of(("pending", group.name, pending.id))).tinted(tint).marked(mark)
}

/// In the smallest unit that keeps it to three columns.
fn idle(since: Timestamp, now: Timestamp) -> String {
    match now.ms_since(since).max(0) / 1000 {
        seconds @ ..100 => format!("{seconds}s"),
        seconds @ ..6000 => format!("{}m", seconds / 60),
        seconds @ ..360_000 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}
