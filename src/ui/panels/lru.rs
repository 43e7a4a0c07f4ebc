//! The recency list from head to tail, with the memory gauge.

use ratatui::text::{Line, Span};

use super::memory::{self, can_evict};
use crate::trace::order::{Gap, Item, ListWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, fit, spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{bytes, number};

/// A wide and low panel lays the list out in a row.
const ROW_FROM_WIDTH: usize = 40;
const COLUMN_FROM_HEIGHT: usize = 9;
const LINK: &str = " ⇄ ";
const LINK_COLUMNS: usize = 3;

pub fn draw(list: &ListWindow, canvas: &Canvas) -> Drawing {
    let above = canvas.sized(canvas.width, canvas.height.saturating_sub(1));
    let lines = match list.len {
        0 => [
            vec![Tone::Faint.on("head ⇄ tail").into()],
            above.paragraph(promise(canvas), Tone::Faint),
        ]
        .concat(),
        _ if canvas.width >= ROW_FROM_WIDTH && canvas.height < COLUMN_FROM_HEIGHT => {
            as_row(list, &above)
        }
        _ => as_column(list, &above),
    };
    memory::with_gauge("LRU", lines, canvas)
}

fn promise(canvas: &Canvas) -> &'static str {
    match canvas.scene.memory() {
        Some(memory) if memory.volatile_only => "Keys with a TTL will line up here by last use.",
        _ => "Keys will line up here by last use.",
    }
}

fn name(item: &Item, columns: usize, canvas: &Canvas) -> Vec<Span<'static>> {
    if item.database == canvas.scene.database {
        return vec![canvas.key(&item.key, columns)];
    }
    let place = format!(" db{}", item.database);
    vec![
        Canvas { marks: &[], ..*canvas }.key(&item.key, columns.saturating_sub(place.len())),
        Tone::Faint.on(place),
    ]
}

/// The first and last few items, with the number left out between them.
fn ends(list: &ListWindow, room: usize) -> (Vec<&Item>, usize, Vec<&Item>) {
    let known: Vec<&Item> = list.nodes.iter().map(|node| &node.item).collect();
    let remaining = list.len - skipped(list);
    if remaining == known.len() && remaining <= room {
        return (known, 0, Vec::new());
    }
    let shown = room.saturating_sub(1).min(known.len());
    let front = shown.div_ceil(2);
    (known[..front].to_vec(), remaining - shown, known[known.len() - (shown - front)..].to_vec())
}

fn head(list: &ListWindow) -> Span<'static> {
    Tone::Faint.on(if skipped(list) == 0 {
        "head".to_owned()
    } else {
        format!("head +{}", number(skipped(list)))
    })
}

fn as_column(list: &ListWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let (front, between, back) = ends(list, canvas.height.saturating_sub(2));
    let width = canvas.width.min(48);
    let row = |item: &Item| -> Line {
        let size = bytes(item.bytes);
        let room = width.saturating_sub(size.chars().count() + 2);
        [vec![spaces(1)], fit(name(item, room, canvas), room + 1), vec![Tone::Faint.on(size)]]
            .concat()
            .into()
    };
    let mut lines = vec![head(list).into()];
    lines.extend(front.into_iter().map(row));
    lines.extend(
        (between > 0).then(|| Tone::Faint.on(format!(" … {} more", number(between))).into()),
    );
    lines.extend(back.into_iter().map(row));
    lines.push(
        vec![
            Tone::Faint.on("tail"),
            Tone::Strong.on(if can_evict(canvas) { " ▲ next to go" } else { "" }),
        ]
        .into(),
    );
    lines
}

/// The list wrapped into rows, with up to `room` nodes, and the column of its last key.
fn wrapped(list: &ListWindow, room: usize, canvas: &Canvas) -> (Vec<Vec<Span<'static>>>, usize) {
    let (front, between, back) = ends(list, room);
    let named = |item: &Item| name(item, LONGEST_NAME, canvas);
    let count =
        (between > 0).then(|| vec![Tone::Faint.on(format!("… {} more …", number(between)))]);
    let mut nodes: Vec<_> =
        front.into_iter().map(named).chain(count).chain(back.into_iter().map(named)).collect();
    if let Some(last) = nodes.last_mut() {
        last.extend([Tone::Accent.on(LINK), Tone::Faint.on("tail")]);
    }
    let (mut rows, mut row, mut last_at) = (Vec::new(), vec![head(list)], 0);
    for node in nodes {
        if width_of(&row) + LINK_COLUMNS + width_of(&node) > canvas.width {
            rows.push(std::mem::take(&mut row));
        }
        last_at = width_of(&row) + LINK_COLUMNS;
        row.push(Tone::Accent.on(LINK));
        row.extend(node);
    }
    rows.push(row);
    (rows, last_at)
}

fn as_row(list: &ListWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let height = canvas.height.saturating_sub(can_evict(canvas).into()).max(1);
    let known = list.nodes.len();
    let rooms: Vec<usize> = (3..=known + 1).collect();
    let fitting = rooms.partition_point(|&room| wrapped(list, room, canvas).0.len() <= height);
    let (mut rows, last_at) = wrapped(list, 3 + fitting.saturating_sub(1), canvas);
    if can_evict(canvas) {
        rows.push(match last_at + 12 <= canvas.width {
            true => vec![spaces(last_at), Tone::Strong.on("▲ next to go")],
            false => vec![spaces(last_at.saturating_sub(11)), Tone::Strong.on("next to go ▲")],
        });
    }
    rows.into_iter().map(Line::from).collect()
}

fn skipped(list: &ListWindow) -> usize {
    match list.nodes.first().map(|node| node.gap_before) {
        Some(Gap::Of(skipped)) => skipped,
        _ => 0,
    }
}
