//! A listpack: its entries end to end, and the bytes of the one being worked on.

pub mod strip;

use ratatui::text::Line;

use self::strip::{Cell, hex, showing, strip};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::listpack::{EntryWindow, Layout, ListpackEvent, ListpackWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, marked};
use crate::ui::theme::Tone;
use crate::words::text::{self, bytes, plural};

/// Rows for one entry's bytes.
const ANATOMY_ROWS: usize = 5;
/// They are spared only if the other entries keep two rows of boxes, or all that they need.
const ENOUGH_ROWS: usize = 8;
/// Bytes of an entry's text that are spelled out.
const TEXT_BYTES_SHOWN: usize = 12;
/// What the tag and the back-length take beside them.
const OTHER_COLUMNS: usize = 30;

pub fn draw(pack: &ListpackWindow, canvas: &Canvas) -> Drawing {
    let focus = pack.focus.and_then(|focus| focus.checked_sub(pack.first));
    let has_header = usize::from(pack.first == 0);
    let cells = cells(pack, focus, canvas);
    let draw_strip =
        |rows| strip(&cells, focus.unwrap_or(0) + has_header, &canvas.sized(canvas.width, rows));
    let mut drawn = draw_strip(canvas.height);
    let examined = pack.entries.get(focus.unwrap_or(0)).filter(|_| mark(canvas).is_some());
    let rows_left = canvas.height.saturating_sub(ANATOMY_ROWS);
    if let Some(entry) = examined.filter(|_| rows_left >= drawn.lines.len().min(ENOUGH_ROWS)) {
        drawn = draw_strip(rows_left);
        drawn.lines.extend(anatomy(entry, canvas));
    }

    let index_of = |cell: usize| (pack.first + cell.saturating_sub(has_header)).min(pack.len);
    let part = showing("entries", index_of(drawn.shown.start)..index_of(drawn.shown.end), pack.len);
    let (noun, legend) = match pack.layout {
        Layout::Elements => ("element", None),
        Layout::Members => ("member", None),
        Layout::Fields => ("field", Some("field ┊ value")),
        Layout::Scores => ("member", Some("member ┊ score")),
    };
    let count = plural(pack.len / pack.layout.width(), noun);
    let summary = vec!["listpack".to_owned(), bytes(pack.total_bytes), count];
    let footer = part.or(legend.map(str::to_owned)).map(|text| Tone::Faint.on(text).into());
    Drawing { footer, ..Drawing::new("Value", summary, drawn.lines) }
}

/// What the latest step did to the entry in focus.
fn mark(canvas: &Canvas) -> Option<Mark> {
    let Some(Event::Listpack(event)) = canvas.latest else { return Some(Mark::Touched) };
    match event {
        ListpackEvent::Compared { equal: false, .. } | ListpackEvent::Ordered { .. } => {
            Some(Mark::Other)
        }
        ListpackEvent::Compared { .. } | ListpackEvent::Reached { .. } => Some(Mark::Touched),
        ListpackEvent::Inserted { .. } | ListpackEvent::Replaced { .. } => Some(Mark::New),
        ListpackEvent::Removed { .. } => Some(Mark::Moved),
        ListpackEvent::Missing { .. } => None,
    }
}

fn cells(pack: &ListpackWindow, focus: Option<usize>, canvas: &Canvas) -> Vec<Cell> {
    let width = pack.layout.width();
    let columns = (canvas.width.saturating_sub(1) / width).saturating_sub(3).min(LONGEST_NAME);
    let is_insert = matches!(canvas.latest, Some(Event::Listpack(ListpackEvent::Inserted { .. })));
    let marked_cells = focus.map_or(0..0, |focus| focus..focus + if is_insert { width } else { 1 });
    let entry_cell = |(at, entry): (usize, &EntryWindow)| {
        let mark = mark(canvas).filter(|_| marked_cells.contains(&at));
        let name = marked(&text::name(&entry.label), mark.as_slice(), columns);
        let is_attached = !(pack.first + at).is_multiple_of(width);
        Cell { is_attached, ..Cell::new([name, Tone::Faint.on(bytes(entry.bytes))]) }
    };
    let header =
        (pack.first == 0).then(|| Cell::new(["header", "6 B"].map(|row| Tone::Faint.on(row))));
    let end = (pack.first + pack.entries.len() == pack.len).then(|| {
        let reached = mark(canvas).is_none() && pack.focus == Some(pack.len);
        let name =
            if reached { marked("end", &[Mark::Other], columns) } else { Tone::Faint.on("end") };
        Cell::new([name, Tone::Faint.on("1 B")])
    });
    header.into_iter().chain(pack.entries.iter().enumerate().map(entry_cell)).chain(end).collect()
}

/// One entry, byte by byte.
fn anatomy(entry: &EntryWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let part = |bytes: String, meaning: String| {
        Cell::new([Tone::Strong.on(bytes), Tone::Faint.on(meaning)])
    };
    let (tag, len) = (hex(&entry.tag), entry.label.full_len());
    let mut parts = vec![];
    if entry.is_integer {
        parts.push(part(tag, "an integer".to_owned()));
    } else {
        let room = (canvas.width.saturating_sub(OTHER_COLUMNS) / 3).clamp(1, TEXT_BYTES_SHOWN);
        let start = entry.label.parts().0;
        let more = if len > room { "…" } else { "" };
        parts.push(part(tag, format!("{len} B text")));
        parts.push(part(hex(&start[..start.len().min(room)]) + more, "text".to_owned()));
    }
    parts.push(part(hex(&entry.back_length), "back-length".to_owned()));
    let name = text::squeeze(&text::name(&entry.label), LONGEST_NAME);
    let title = Line::from(format!("{name} in bytes, from offset {}:", text::number(entry.offset)));
    [title].into_iter().chain(strip::boxes(&parts).into_iter().map(Line::from)).collect()
}
