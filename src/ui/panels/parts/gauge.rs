//! `used_memory` as a bar that is made of the keys.

use super::key_in;
use crate::trace::keyspace::{MemoryWindow, Share};
use crate::ui::diagram::{Chip, Diagram, Id, bars, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// One row, as wide as the pane.
pub fn draw(memory: &MemoryWindow, pane: &Pane) -> Diagram {
    let (mut diagram, is_over) =
        (Diagram::new(), memory.limit > 0 && memory.used as u64 > memory.limit);
    let (used, limit) = (text::bytes(memory.used), text::bytes(memory.limit));
    let short_used = used.strip_suffix(" B").filter(|_| limit.ends_with(" B")).unwrap_or(&used);
    let figures = match (memory.limit, pane.width >= 40) {
        (0, true) => msg!("gauge-no-limit", used = &used).to_string(),
        (0, false) => used.clone(),
        (_, true) => format!("{short_used} {} {limit}", if is_over { ">" } else { "/" }),
        (_, false) => format!("{short_used}{}{limit}", if is_over { ">" } else { "/" }),
    };
    // The bar keeps its length while the figures change theirs.
    let figures_width = columns(&figures).max(if memory.limit == 0 {
        0
    } else {
        2 * columns(&limit) + if pane.width >= 40 { 1 } else { -1 }
    });
    diagram
        .text_before((pane.width, 0), (if is_over { Tone::Bad } else { Tone::Plain }).on(figures));
    let start = match pane.width >= 50 {
        true => diagram.text((0, 0), Tone::Faint.on(msg!("gauge-memory"))).area().right() + 1,
        false => 0,
    };
    let cells = (pane.width - figures_width - 1 - start).max(0);
    // With no limit a byte is a cell, for as long as that fits.
    let whole = if memory.limit == 0 {
        memory.used.max(cells as usize) as u64
    } else {
        memory.limit.max(memory.used as u64)
    };
    let edge = |bytes: usize| {
        start + (bytes as f64 * f64::from(cells) / whole.max(1) as f64).round() as i32
    };
    let mut counted = 0;
    // Slivers of colour would say nothing, and flicker.
    let shares = memory
        .shares
        .iter()
        .filter(|_| memory.keys <= memory.shares.len() && memory.keys as i32 <= cells);
    // A name on only a few of the keys would make those look special.
    let fits = |share: &&Share| columns(&text::name(&share.key)) < edge(share.bytes) - start;
    let has_names = 2 * shares.clone().filter(fits).count() >= memory.shares.len();
    for share in shares {
        let (from, to) = (edge(counted), edge(counted + share.bytes));
        counted += share.bytes;
        let chip = key_in(share.database, &share.key, pane).marked(None);
        let (name, id) = (text::name(&share.key), Id::of(("share", share.key, share.database)));
        let words = if has_names && columns(&name) < to - from { name } else { String::new() };
        diagram.chip((from, 0), chip.saying(words).edged().sized(to - from).id(id));
    }
    let (from, to) = (edge(counted), edge(memory.used).max(start + i32::from(memory.used > 0)));
    if to > from {
        let words = if counted == 0 && memory.keys > 0 {
            msg!("count-keys", count = memory.keys)
        } else {
            msg!("gauge-overhead")
        };
        let words =
            if columns(&words.to_string()) < to - from { words } else { Message::default() };
        diagram.chip((from, 0), Chip::new(words).sized(to - from).id(Id::of("other bytes")));
    }
    if memory.limit > 0 {
        diagram.text((to, 0), Tone::Frame.on(bars::repeated("░", start + cells - to)));
    }
    diagram
}

/// The pane that is left for an eviction panel's own drawing, above the gauge.
pub fn above<'a>(pane: &Pane<'a>) -> Pane<'a> {
    pane.sized(pane.width, pane.height - rows(pane))
}

fn rows(pane: &Pane) -> i32 {
    match pane.height {
        ..2 => 0,
        2..12 => 1,
        _ => 2,
    }
}

/// An eviction panel: its own drawing, the policy's figures, and the gauge on the last row.
pub fn under(diagram: Diagram, keys: usize, pane: &Pane) -> Picture {
    let mut picture = without(diagram, keys, pane);
    if let Some(memory) = pane.scene.memory().filter(|_| rows(pane) > 0) {
        picture.diagram.include((0, pane.height - 1), draw(memory, pane));
    }
    picture
}

/// The same, where the drawing needs the gauge's row.
pub fn without(diagram: Diagram, keys: usize, pane: &Pane) -> Picture {
    let Some(memory) = pane.scene.memory() else { return Picture::new(Vec::new(), diagram) };
    let mut summary = vec![Message::verbatim(memory.policy_name)];
    summary.extend((keys > 0).then(|| msg!("count-keys", count = keys)));
    summary.extend((memory.evicted > 0).then(|| msg!("count-evicted", count = memory.evicted)));
    // A narrow panel has no room for the policy beside its title.
    let footer = (pane.width < 30).then(|| Tone::Faint.on(summary.remove(0)).into());
    Picture { footer, ..Picture::new(summary, diagram) }
}

pub fn can_evict(pane: &Pane) -> bool {
    pane.scene.memory().is_some_and(MemoryWindow::can_evict)
}
