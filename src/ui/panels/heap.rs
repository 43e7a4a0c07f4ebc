//! The deadline heap, as a tree and as the array that it really is.

use std::ops::Range;

use ratatui::text::{Line, Span};

use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::expiry::{HeapEvent, HeapItem, HeapWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, fit, marked, spaces, width_of};
use crate::ui::theme::Tone;
use crate::words::text::{self, countdown, number};

/// A short name.
const NARROWEST_NODE: usize = 9;
/// A short name and its countdown.
const ONE_ROW_NODE: usize = 13;
const TREE_FROM_WIDTH: usize = 44;

pub fn draw(heap: &HeapWindow, canvas: &Canvas) -> Drawing {
    if heap.len == 0 {
        return Drawing::new(
            "TTL heap",
            Vec::new(),
            canvas.paragraph("Keys with a TTL will appear here, soonest on top.", Tone::Faint),
        );
    }
    let mut summary = vec![format!("{} live", number(heap.len - heap.stale))];
    let stale = (heap.stale > 0).then(|| format!("{} stale", number(heap.stale)));
    let is_wide = canvas.width >= TREE_FROM_WIDTH;
    let with_indexes = is_wide && canvas.height >= 7;
    let array_rows = usize::from(canvas.height >= 5) + usize::from(with_indexes);
    let above = canvas.sized(canvas.width, canvas.height - array_rows);
    let mut lines = if is_wide { tree(heap, &above) } else { outline(heap, &above) };
    // Rows that the tree leaves, but for a gap, go to more of the array.
    let more_bands =
        if with_indexes { above.height.saturating_sub(lines.len() + 1) / 2 } else { 0 };
    let array =
        if array_rows > 0 { array(heap, with_indexes, 1 + more_bands, canvas) } else { Vec::new() };
    lines.resize(canvas.height - array.len(), Line::default());
    lines.extend(array);
    summary.extend(stale.clone().filter(|_| is_wide));
    let footer =
        stale.filter(|_| !is_wide).map(|stale| Tone::Faint.on(format!("~ {stale}")).into());
    Drawing { footer, ..Drawing::new("TTL heap", summary, lines) }
}

/// The record that this step moves, and the one that it meets.
fn actors(canvas: &Canvas) -> Option<(usize, Option<usize>)> {
    let Some(Event::Heap(event)) = canvas.event else { return None };
    match event {
        HeapEvent::Pushed { item }
        | HeapEvent::NotDue { item }
        | HeapEvent::Popped { replacement: Some(item), .. } => Some((item.index, None)),
        HeapEvent::RoseAbove { item, former_parent: other }
        | HeapEvent::StaysBelow { item, parent: other }
        | HeapEvent::SankBelow { item, former_child: other }
        | HeapEvent::StaysAbove { item, child: other }
        | HeapEvent::EarlierChild { earlier: item, later: other } => {
            Some((item.index, Some(other.index)))
        }
        _ => None,
    }
}

/// A record's name and its countdown, in at most `columns`. Without room for both, the countdown outranks the name.
fn node(item: &HeapItem, columns: usize, canvas: &Canvas) -> Vec<Span<'static>> {
    let left = countdown(item.deadline, canvas.scene.now);
    let name = text::name(&item.key);
    let has_room = name.len() + left.len() + 9 <= columns;
    let state = format!(" {left}{}", if item.stale && has_room { " stale" } else { "" });
    let room = columns.saturating_sub(state.len()).min(LONGEST_NAME);
    let mark = match actors(canvas) {
        Some((moving, _)) if moving == item.index => Some(Mark::Touched),
        Some((_, other)) => (other == Some(item.index)).then_some(Mark::Other),
        None if item.stale => None,
        None => return vec![canvas.key(&item.key, room), Tone::Accent.on(state)],
    };
    let mut name =
        marked(&format!("{}{name}", if item.stale { "~" } else { "" }), mark.as_slice(), room);
    if item.stale && mark.is_none() {
        name.style = Tone::Stale.style();
    }
    vec![name, (if item.stale { Tone::Faint } else { Tone::Accent }).on(state)]
}

/// From the top down to the focus.
fn path(heap: &HeapWindow) -> Vec<usize> {
    let mut path: Vec<usize> =
        std::iter::successors(Some(heap.focus), |index| Some(index.checked_sub(1)? / 2)).collect();
    path.reverse();
    path
}

fn tree(heap: &HeapWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let depth = heap.len.ilog2() as usize + 1;
    let by_width = ((canvas.width / NARROWEST_NODE).max(1).ilog2() as usize + 1).min(6);
    // A crowded last level puts its countdowns on a row of their own.
    let is_crowded = |levels: usize| canvas.width >> (levels - 1) < ONE_ROW_NODE;
    let rows_for = |levels: usize| {
        2 * levels - 1 + usize::from(is_crowded(levels)) + usize::from(levels < depth)
    };
    let levels =
        (2..=depth.min(by_width)).rfind(|&levels| rows_for(levels) <= canvas.height).unwrap_or(1);
    let mut lines = Vec::new();
    for level in 0..levels {
        let (first, count) = ((1 << level) - 1, 1_usize << level);
        let is_last = level + 1 == levels;
        let parts: &[Range<usize>] = if is_last && is_crowded(levels) {
            &[0..1, 1..2]
        } else {
            std::slice::from_ref(&(0..2))
        };
        for part in parts {
            let cell = |place: usize| {
                let columns = (place + 1) * canvas.width / count - place * canvas.width / count;
                let room = if parts.len() == 1 { columns.saturating_sub(1) } else { columns + 3 };
                let spans = heap
                    .item(first + place)
                    .map_or_else(Vec::new, |item| node(item, room, canvas)[part.clone()].to_vec());
                fit(
                    [vec![spaces(columns.saturating_sub(width_of(&spans)).div_ceil(2))], spans]
                        .concat(),
                    columns,
                )
            };
            lines.push((0..count).flat_map(cell).collect());
        }
        lines.extend(
            (!is_last)
                .then(|| Tone::Faint.on(branches(first, count, heap.len, canvas.width)).into()),
        );
    }
    lines.extend((levels < depth).then(|| deeper(heap, levels, canvas)));
    lines
}

/// The lines from one level's nodes to their children.
fn branches(first: usize, count: usize, len: usize, width: usize) -> String {
    let mut row = vec![' '; width];
    for place in (0..count).filter(|place| 2 * (first + place) + 1 < len) {
        let [left, middle, right] =
            [1, 2, 3].map(|quarter| (4 * place + quarter) * width / (4 * count));
        let has_right = 2 * (first + place) + 2 < len;
        row[left..if has_right { right } else { middle }].fill('─');
        row[left] = '┌';
        row[middle] = if has_right { '┴' } else { '┘' };
        if has_right {
            row[right] = '┐';
        }
    }
    row.into_iter().collect()
}

/// The levels that do not fit: a count, and the end of the path that moved.
fn deeper(heap: &HeapWindow, levels: usize, canvas: &Canvas) -> Line<'static> {
    let count =
        Tone::Faint.on(format!("+{} below", number(heap.len.saturating_sub((1 << levels) - 1))));
    let mut tail = Vec::new();
    for item in path(heap).iter().skip(levels).rev().filter_map(|&index| heap.item(index)) {
        let hop = [vec![Tone::Faint.on(format!(" → [{}] ", item.index))], node(item, 22, canvas)]
            .concat();
        if count.content.len() + width_of(&hop) + width_of(&tail) > canvas.width {
            break;
        }
        tail.splice(..0, hop);
    }
    [vec![count], tail].concat().into()
}

/// The tree on its side. The path to the focus comes first, and then as much of the top as fits.
fn outline(heap: &HeapWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let room =
        if heap.len <= canvas.height { canvas.height } else { canvas.height.saturating_sub(1) };
    let path = path(heap);
    if path.len() > room.min(5) {
        return long_path(heap, &path, room, canvas);
    }
    let mut chosen = path;
    chosen.extend(
        actors(canvas).into_iter().flat_map(|(moving, other)| [Some(moving), other]).flatten(),
    );
    chosen.extend(0..heap.len.min(room));
    let mut shown = Vec::new();
    for index in chosen {
        if shown.len() < room && !shown.contains(&index) {
            shown.push(index);
        }
    }
    let mut lines = Vec::new();
    branch(heap, 0, (String::new(), String::new()), &shown, canvas, &mut lines);
    lines.extend(
        (lines.len() < heap.len)
            .then(|| Tone::Faint.on(format!("+{} below", number(heap.len - lines.len()))).into()),
    );
    lines
}

fn branch(
    heap: &HeapWindow,
    index: usize,
    (lead, under): (String, String),
    shown: &[usize],
    canvas: &Canvas,
    lines: &mut Vec<Line<'static>>,
) {
    let Some(item) = heap.item(index) else { return };
    let room = canvas.width.saturating_sub(text::width(&lead));
    lines.push([vec![Tone::Faint.on(lead)], node(item, room, canvas)].concat().into());
    let children: Vec<usize> =
        [2 * index + 1, 2 * index + 2].into_iter().filter(|child| shown.contains(child)).collect();
    for &child in &children {
        let (fork, trunk) =
            if Some(&child) == children.last() { ("└ ", "  ") } else { ("├ ", "│ ") };
        branch(
            heap,
            child,
            (format!("{under}{fork}"), format!("{under}{trunk}")),
            shown,
            canvas,
            lines,
        );
    }
}

/// The top, and the last records on the way down to the focus.
fn long_path(
    heap: &HeapWindow,
    path: &[usize],
    room: usize,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let kept = path.iter().take(1).chain(path.iter().skip(1 + path.len().saturating_sub(room)));
    let digits = heap.focus.to_string().len();
    let row = |item: &HeapItem| -> Line {
        let index = Tone::Faint.on(format!("{:>digits$} ", item.index));
        [vec![index], node(item, canvas.width.saturating_sub(digits + 1), canvas)].concat().into()
    };
    let mut lines: Vec<Line> = kept.filter_map(|&index| heap.item(index)).map(row).collect();
    lines.push(Tone::Faint.on(format!("one path of {} records", number(heap.len))).into());
    lines
}

/// The array from index 0, in up to `bands` rows. The last goes to the focus if that would not show.
fn array(
    heap: &HeapWindow,
    with_indexes: bool,
    bands: usize,
    canvas: &Canvas,
) -> Vec<Line<'static>> {
    let cell = |item: &HeapItem| match with_indexes {
        true => node(item, if heap.len <= 4 { 20 } else { 13 }, canvas),
        false => {
            let mut spans = node(item, usize::MAX, canvas);
            let (state, name) = (spans.pop().unwrap_or_default(), spans.pop().unwrap_or_default());
            vec![Span::styled(
                state.content.split_whitespace().next().unwrap_or_default().to_owned(),
                name.style,
            )]
        }
    };
    let lay_out = |first: usize| {
        let (mut indexes, mut cells) =
            (Vec::new(), vec![Tone::Faint.on(if first == 0 { "│" } else { "…" })]);
        let mut next = first;
        while let Some(spans) = heap
            .item(next)
            .map(cell)
            .filter(|spans| width_of(&cells) + width_of(spans) + 2 <= canvas.width)
        {
            indexes.extend(fit(vec![Tone::Faint.on(format!(" {next}"))], width_of(&spans) + 1));
            cells.extend([spans, vec![Tone::Faint.on("│")]].concat());
            next += 1;
        }
        cells.extend((next < heap.len).then(|| Tone::Faint.on("…")));
        let rows = with_indexes.then_some(indexes).into_iter().chain([cells]);
        (Vec::from_iter(rows.map(Line::from)), next)
    };
    let (mut laid_out, mut next) = (Vec::new(), 0);
    while laid_out.len() < bands && heap.item(next).is_some() {
        let band;
        (band, next) = lay_out(next);
        laid_out.push(band);
    }
    if heap.focus >= next && with_indexes {
        let near_focus = (heap.focus.saturating_sub(2)..heap.focus)
            .find(|&first| (first..heap.focus).all(|at| heap.item(at).is_some()));
        laid_out.truncate(bands - 1);
        laid_out.push(lay_out(near_focus.unwrap_or(heap.focus)).0);
    }
    laid_out.concat()
}
