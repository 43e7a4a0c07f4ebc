//! Redis's table of deadlines: the last sample, and the keys that are dead but still there.

use ratatui::text::Line;

use crate::narration::steps::Mark;
use crate::narration::text::{self, countdown, figure, number};
use crate::trace::Figure;
use crate::trace::expiry::{Deadline, DeadlinesWindow};
use crate::ui::canvas::{Canvas, Drawing, marked, side_by_side};
use crate::ui::theme::Tone;

const NARROWEST_COLUMN: usize = 18;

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
    // While everything fits in one sample, the table itself says more than the sample does.
    let shows_sample =
        window.sampling && window.skipped == 0 && !window.last_sample.is_empty() && window.len > 20;
    let keys = if shows_sample {
        let due = window.last_sample.iter().filter(|key| key.deadline <= window.sampled_at).count();
        lines.push(
            Tone::Strong
                .on(format!("last sample: {due} of {} due", window.last_sample.len()))
                .into(),
        );
        &window.last_sample
    } else {
        &window.keys
    };
    let rows = canvas.height.saturating_sub(lines.len()).max(1);
    let columns = keys.len().div_ceil(rows).clamp(1, (canvas.width / NARROWEST_COLUMN).max(1));
    let cell = canvas.sized((canvas.width / columns).min(36).saturating_sub(1), 1);
    let row = |key: &Deadline| entry(key, shows_sample && key.deadline <= window.sampled_at, &cell);
    let blocks = keys.chunks(rows).take(columns).map(|chunk| chunk.iter().map(row).collect());
    lines.extend(side_by_side(blocks.collect(), cell.width + 1));
    let hidden = if shows_sample { keys.len() } else { window.len }.saturating_sub(rows * columns);
    let footer = (hidden > 0).then(|| Tone::Faint.on(format!("+{} more", number(hidden))).into());
    Drawing { footer, ..Drawing::new("Deadlines", summary, lines) }
}

fn entry(key: &Deadline, was_caught: bool, canvas: &Canvas) -> Line<'static> {
    let is_dead = key.deadline <= canvas.scene.now;
    let state = match (is_dead, was_caught) {
        (true, true) => Tone::Expired.on(" deleted"),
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
