//! The buckets of exact LFU, fewest uses first.

use ratatui::text::Line;

use super::memory;
use crate::trace::Label;
use crate::trace::order::FrequencyWindow;
use crate::ui::canvas::{Canvas, Drawing, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{number, plural};

pub fn draw(order: &FrequencyWindow, canvas: &Canvas) -> Drawing {
    if order.len == 0 {
        return memory::with_gauge(
            "LFU",
            canvas.paragraph("Keys will gather here by how often they are used.", Tone::Faint),
            canvas,
        );
    }
    let room = canvas.height.saturating_sub(1);
    let shown = if order.bucket_count <= room { room } else { room.saturating_sub(1) }
        .min(order.buckets.len());
    let digits = order.buckets[..shown].last().map_or(1, |row| number(row.uses).len());
    let cell = canvas.sized(canvas.width.saturating_sub(digits + 2), 1);
    let mut lines: Vec<Line> = Vec::new();
    for row in &order.buckets[..shown] {
        let keys: Vec<Label> = row.items.iter().map(|item| item.key).collect();
        let uses = Tone::Accent.on(format!("{:>digits$}× ", number(row.uses)));
        lines.push([vec![uses], cell.chain(&keys, 0, row.len, " ")].concat().into());
    }
    match order.bucket_count - shown {
        0 if memory::can_evict(canvas) && (1..room).contains(&shown) => {
            lines.insert(1, vec![spaces(digits + 2), Tone::Strong.on("▲ next to go")].into());
        }
        0 => {}
        more => lines.push(Tone::Faint.on(format!("… {}", plural(more, "other count"))).into()),
    }
    memory::with_gauge("LFU", lines, canvas)
}
