//! What `used_memory` counts, and what it leaves out.

use super::parts::gauge;
use crate::trace::keyspace::{Accounting, MemoryWindow, Rule};
use crate::ui::diagram::{Area, Diagram, bars, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::text::bytes;
use crate::words::{Message, msg};

enum Row {
    Total(Message, usize),
    Part(Message, usize, Tone),
}

pub fn draw(memory: &MemoryWindow, pane: &Pane) -> Picture {
    if memory.keys == 0 && memory.overhead.total() == 0 {
        return Picture::new(Vec::new(), pane.promise(msg!("promise-memory")));
    }
    let rows = rows(memory);
    let has_gauge = pane.is_large && signed(rows.len()) < pane.height;
    let room = Area { height: pane.height - i32::from(has_gauge), ..pane.area() };
    let mut diagram = chart(&rows, room.width, room.height).centred_in(room);
    if has_gauge {
        diagram.include((0, room.height), gauge::draw(memory, pane));
    }
    let total = memory.key_bytes + memory.value_bytes + memory.overhead.total();
    let mut summary = vec![msg!("memory-in-all", size = bytes(total))];
    summary.extend(total.checked_div(memory.keys).map(|each| msg!("memory-each", bytes = each)));
    let limit = if memory.limit == 0 { "0".to_owned() } else { bytes(memory.limit) };
    let picture =
        Picture { wants_room: signed(rows.len()) > pane.height, ..Picture::new(summary, diagram) };
    picture.with_footer(Tone::Faint.on(format!("maxmemory {limit} · {}", memory.policy_name)))
}

fn rows(memory: &MemoryWindow) -> Vec<Row> {
    let overhead = memory.overhead;
    let is_counted = memory.accounting == Accounting::Total;
    let mut rows = vec![
        Row::Total(Message::verbatim("used_memory"), memory.used),
        Row::Part(msg!("memory-keys"), memory.key_bytes, Tone::Good),
        Row::Part(msg!("memory-values"), memory.value_bytes, Tone::Good),
    ];
    rows.extend((!is_counted).then(|| Row::Total(msg!("memory-not-counted"), overhead.total())));
    let hidden = [
        (msg!("memory-entries"), overhead.entries),
        (msg!("memory-chain-links"), overhead.chain_links),
        (
            if memory.rule == Rule::Lfu {
                msg!("memory-lfu-links")
            } else {
                msg!("memory-lru-links")
            },
            overhead.order_links,
        ),
        (msg!("memory-bucket-array"), overhead.bucket_arrays),
        (msg!("memory-heap-records"), overhead.heap_records),
        (msg!("memory-deadline-table"), overhead.deadline_tables),
    ];
    rows.extend(
        hidden
            .into_iter()
            .filter(|(_, size)| *size > 0)
            .map(|(name, size)| Row::Part(name, size, Tone::Note)),
    );
    rows
}

fn chart(rows: &[Row], width: i32, height: i32) -> Diagram {
    let sizes = rows.iter().map(|(Row::Total(_, size) | Row::Part(_, size, _))| *size);
    let names =
        rows.iter().map(|(Row::Total(name, _) | Row::Part(name, ..))| columns(&name.to_string()));
    let figures_end =
        names.max().unwrap_or(0) + 2 + sizes.map(|size| columns(&bytes(size))).max().unwrap_or(0);
    let most = rows
        .iter()
        .map(|row| if let Row::Part(_, size, _) = row { *size } else { 0 })
        .max()
        .unwrap_or(0);
    let pitch = if 2 * signed(rows.len()) <= height + 1 { 2 } else { 1 };
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, width, 1));
    for (y, row) in (0..).step_by(pitch).zip(rows) {
        let (indent, name, size, tone) = match row {
            Row::Total(name, size) => (0, name, size, Tone::Strong),
            Row::Part(name, size, _) => (1, name, size, Tone::Plain),
        };
        diagram.text((indent, y), tone.on(name));
        diagram.text_before((figures_end, y), tone.on(bytes(*size)));
        if let Row::Part(_, size, tone) = row {
            let cells = bars::share(*size as u64, most as u64, width - figures_end - 1);
            diagram.text(
                (figures_end + 1, y),
                tone.on(bars::repeated(if pitch == 2 { "█" } else { "▆" }, cells)),
            );
        }
    }
    diagram
}
