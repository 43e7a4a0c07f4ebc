//! Redis's table of deadlines: the last sample, and the keys that are dead but still there.

use ratatui::text::Line;

use crate::narration::steps::Mark;
use crate::trace::expiry::{Deadline, DeadlinesWindow};
use crate::trace::{Figure, Timestamp};
use crate::ui::canvas::{Canvas, Drawing, marked, side_by_side};
use crate::ui::theme::Tone;
use crate::words::text::{self, countdown, figure, number};

const NARROWEST_COLUMN: usize = 17;
const BOTH_FROM_WIDTH: usize = 56;

pub fn draw(window: &DeadlinesWindow, canvas: &Canvas) -> Drawing {
    let mode = if window.sampling { "sampling" } else { "passive" };
    let summary = vec![mode.to_owned(), format!("{} with a TTL", number(window.len))];
    if window.len == 0 {
        return Drawing::new(
            "Deadlines",
            summary,
            canvas.paragraph("Keys with a TTL will appear here, in no order.", Tone::Faint),
        );
    }
    let has_dead = !matches!(window.dead, Figure::Exact(0) | Figure::Estimate(0));
    let dead = format!("{} of {} dead", figure(window.dead), number(window.len));
    let mut lines: Vec<Line> = vec![match has_dead {
        true => Tone::Expired
            .on(format!("† {dead}{}", if canvas.width >= 44 { ", still in memory" } else { "" }))
            .into(),
        false => Tone::Faint.on(dead).into(),
    }];
    let below = canvas.sized(canvas.width, canvas.height.saturating_sub(1));
    let has_sample = window.sampling && window.skipped == 0 && !window.last_sample.is_empty();
    let (table, mut hidden) = listed(&window.keys, window.len, None, &below);
    if has_sample && canvas.width >= BOTH_FROM_WIDTH {
        let half = below.sized(canvas.width / 2 - 2, below.height.saturating_sub(1));
        let table;
        (table, hidden) = listed(&window.keys, window.len, None, &half);
        let mut table = [vec![Tone::Strong.on("the table").into()], table].concat();
        table.iter_mut().for_each(|row| row.spans.insert(0, Tone::Faint.on("│ ")));
        lines.extend(side_by_side(vec![sample(window, &half), table], canvas.width / 2));
    } else if has_sample && window.len > below.height {
        lines.extend(sample(window, &below.sized(below.width, below.height.saturating_sub(1))));
        hidden = 0;
    } else {
        lines.extend(table);
    }
    let footer = (hidden > 0).then(|| Tone::Faint.on(format!("+{} more", number(hidden))).into());
    Drawing { footer, ..Drawing::new("Deadlines", summary, lines) }
}

/// A heading, and below it the keys that the last round looked at, the dead ones first.
fn sample(window: &DeadlinesWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let (mut keys, alive): (Vec<Deadline>, Vec<Deadline>) =
        window.last_sample.iter().partition(|key| key.deadline <= window.sampled_at);
    let heading =
        Tone::Strong.on(format!("last sample: {} of {} due", keys.len(), window.last_sample.len()));
    keys.extend(alive);
    [vec![heading.into()], listed(&keys, keys.len(), Some(window.sampled_at), canvas).0].concat()
}

/// As many of `len` keys as fit, in columns, and how many do not.
fn listed(
    keys: &[Deadline],
    len: usize,
    sampled_at: Option<Timestamp>,
    canvas: &Canvas,
) -> (Vec<Line<'static>>, usize) {
    let rows = canvas.height.max(1);
    let columns = keys.len().div_ceil(rows).clamp(1, (canvas.width / NARROWEST_COLUMN).max(1));
    let cell = canvas.sized((canvas.width / columns).min(36).saturating_sub(1), 1);
    let row = |key: &Deadline| entry(key, sampled_at.is_some_and(|at| key.deadline <= at), &cell);
    let blocks = keys.chunks(rows).take(columns).map(|chunk| chunk.iter().map(row).collect());
    (
        side_by_side(blocks.collect(), cell.width + 1),
        len.saturating_sub(keys.len().min(rows * columns)),
    )
}

fn entry(key: &Deadline, was_caught: bool, canvas: &Canvas) -> Line<'static> {
    let is_dead = key.deadline <= canvas.scene.now;
    let state = match (is_dead, was_caught) {
        (true, true) => Tone::Expired.on(" gone"),
        (true, false) => Tone::Expired.on(" dead"),
        _ => Tone::Accent.on(format!(" {}", countdown(key.deadline, canvas.scene.now))),
    };
    let room = canvas.width.saturating_sub(state.content.len());
    let name = if is_dead {
        marked(&text::name(&key.key), &[Mark::Expired], room)
    } else {
        canvas.key(&key.key, room)
    };
    vec![name, state].into()
}
