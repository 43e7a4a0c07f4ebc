//! What `used_memory` counts, and what it leaves out.

use ratatui::text::Line;

use crate::trace::keyspace::{Accounting, MemoryWindow, Rule};
use crate::ui::canvas::{Canvas, Drawing, bar};
use crate::ui::theme::Tone;
use crate::words::text::{self, bytes, number};

pub fn draw(memory: &MemoryWindow, canvas: &Canvas) -> Drawing {
    if memory.keys == 0 && memory.overhead.total() == 0 {
        let promise = "What keys cost, and what used_memory leaves out, will appear here.";
        return Drawing::new("Memory", Vec::new(), canvas.paragraph(promise, Tone::Faint));
    }
    let overhead = memory.overhead;
    let payload = [("keys", memory.key_bytes), ("values", memory.value_bytes)];
    let hidden = [
        ("entries", overhead.entries),
        ("chain links", overhead.chain_links),
        (if memory.rule == Rule::Lfu { "LFU links" } else { "LRU links" }, overhead.order_links),
        ("bucket array", overhead.bucket_arrays),
        ("heap records", overhead.heap_records),
        ("deadline table", overhead.deadline_tables),
    ];
    let most = payload.iter().chain(&hidden).map(|(_, size)| *size).max().unwrap_or(0);
    let row = |tone: Tone| {
        move |&(name, size): &(&str, usize)| -> Line {
            let figures = format!(" {name:14}{:>10} ", bytes(size));
            let filled = bar(size, most, canvas.width.saturating_sub(text::width(&figures)));
            vec![Tone::Plain.on(figures), tone.on(filled)].into()
        }
    };
    let heading = |name: &str, size: usize| {
        Line::from(Tone::Strong.on(format!("{name:15}{:>10}", bytes(size))))
    };
    let mut lines = vec![heading("used_memory", memory.used)];
    lines.extend(payload.iter().map(row(Tone::Good)));
    lines.extend(
        (memory.accounting == Accounting::Payload)
            .then(|| heading("not counted", overhead.total())),
    );
    let in_use = hidden.iter().filter(|(name, size)| {
        *size > 0
            || (*name == "heap records"
                && overhead.deadline_tables == 0
                && memory.accounting == Accounting::Payload)
    });
    lines.extend(in_use.map(row(Tone::Accent)));
    let total = memory.key_bytes + memory.value_bytes + overhead.total();
    let each = (memory.keys > 0).then(|| format!("≈{} B a key", number(total / memory.keys)));
    let summary = [Some(format!("{} in all", bytes(total))), each].into_iter().flatten().collect();
    Drawing { footer: Some(limit(memory)), ..Drawing::new("Memory", summary, lines) }
}

fn limit(memory: &MemoryWindow) -> Line<'static> {
    let limit = if memory.limit == 0 { "0".to_owned() } else { bytes(memory.limit) };
    Tone::Faint.on(format!("maxmemory {limit} · {}", memory.policy_name)).into()
}

/// An eviction panel: its own lines, the policy's figures, and the gauge on its last row.
pub fn with_gauge(title: &'static str, mut lines: Vec<Line<'static>>, canvas: &Canvas) -> Drawing {
    let Some(memory) = canvas.scene.memory() else { return Drawing::new(title, Vec::new(), lines) };
    lines.resize(canvas.height.saturating_sub(1), Line::default());
    lines.push(gauge(memory, canvas.width));
    let footer = (memory.evicted > 0)
        .then(|| Tone::Faint.on(format!("{} evicted", number(memory.evicted))).into());
    Drawing { footer, ..Drawing::new(title, vec![memory.policy_name.to_owned()], lines) }
}

pub fn can_evict(canvas: &Canvas) -> bool {
    canvas.scene.memory().is_some_and(MemoryWindow::can_evict)
}

fn gauge(memory: &MemoryWindow, width: usize) -> Line<'static> {
    let label = if width >= 40 { "memory " } else { "" };
    if memory.limit == 0 {
        return Tone::Faint.on(format!("{label}{}, no limit", bytes(memory.used))).into();
    }
    let is_over = memory.used > memory.limit;
    let used = bytes(memory.used);
    let used =
        used.strip_suffix(" B").filter(|_| bytes(memory.limit).ends_with(" B")).unwrap_or(&used);
    let figures = format!("{used}{}{}", if is_over { ">" } else { "/" }, bytes(memory.limit));
    let columns = width.saturating_sub(label.len() + text::width(&figures) + 1);
    let filled = bar(memory.used, memory.limit, columns);
    let empty = "░".repeat(columns - filled.chars().count());
    let tone = if is_over { Tone::Bad } else { Tone::Accent };
    let figures = (if is_over { Tone::Bad } else { Tone::Plain })
        .on(format!("{}{figures}", if columns > 0 { " " } else { "" }));
    vec![Tone::Faint.on(label), tone.on(filled), Tone::Faint.on(empty), figures].into()
}
