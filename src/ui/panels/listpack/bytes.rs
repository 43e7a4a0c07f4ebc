//! A listpack's bytes: those of one entry with their meanings, and all of them in a run.

use ratatui::text::Span;

use super::View;
use crate::trace::listpack::EntryWindow;
use crate::ui::diagram::{Diagram, Id, signed};
use crate::ui::panels::strip::{Cell, Strip};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// The total size in four bytes, and the number of entries in two.
pub const HEADER_BYTES: usize = 6;
/// Two hexadecimal digits and a gap.
const BYTE_COLUMNS: i32 = 3;
const LONGEST_TEXT: usize = 20;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// The entry that the step acts on, taken apart.
pub fn of_entry(view: &View) -> Option<Diagram> {
    let index = view.pack.focus.filter(|&focus| view.acts_on(focus))?;
    let entry = view.pack.entries.get(index.checked_sub(view.pack.first)?)?;
    let part = |name: &str, bytes: &[u8], meaning| {
        let content = vec![Tone::Strong.on(hex(bytes)), Tone::Note.on(format!(" {meaning}"))];
        Cell::new(Id::of(("part", name))).text(content).padded()
    };
    let meaning = if entry.is_integer {
        msg!("listpack-tag-number", number = entry.label)
    } else {
        msg!("listpack-tag-text", bytes = entry.label.full_len())
    };
    let words = Tone::Strong.on(text::squeeze(&text::name(&entry.label), LONGEST_TEXT));
    let back = msg!("listpack-back", bytes = entry.bytes - entry.back_length.len());
    let cells = [
        Some(part("tag", &entry.tag, meaning).titled(msg!("listpack-tag"))),
        (!entry.is_integer)
            .then(|| Cell::new(Id::of("text")).text(words).padded().titled(msg!("listpack-text"))),
        Some(part("back", &entry.back_length, back).titled(msg!("listpack-back-length"))),
    ];
    let strip = Strip::of(cells.into_iter().flatten().collect());
    let mut diagram = strip.boxed(strip.width(), 0).diagram;
    diagram.text_before((-1, 1), Tone::Action.on(msg!("listpack-entry", index = index)));
    Some(diagram)
}

/// Each byte of an entry: text as its letters, and the rest in hexadecimal.
fn spelling(entry: &EntryWindow) -> Option<Vec<Span<'static>>> {
    let (whole, None) = entry.label.parts() else { return None };
    let coded = |byte: &u8| Tone::Faint.on(hex(&[*byte]));
    let letter = |byte: &u8| match byte.is_ascii_graphic() {
        true => Tone::Strong.on(format!(" {}", char::from(*byte))),
        false => Tone::Strong.on(hex(&[*byte])),
    };
    let letters = whole.iter().filter(|_| !entry.is_integer).map(letter);
    Some(
        entry
            .tag
            .iter()
            .map(coded)
            .chain(letters)
            .chain(entry.back_length.iter().map(coded))
            .collect(),
    )
}

/// The whole run, underlined in the colours of its entries, if the window has all of it.
pub fn of_all(view: &View) -> Option<Diagram> {
    let pack = view.pack;
    if pack.entries.len() < pack.len {
        return None;
    }
    let frame = |bytes: &[u8]| {
        (bytes.iter().map(|byte| Tone::Faint.on(hex(&[*byte]))).collect(), Tone::Frame)
    };
    let (size, count) = ((pack.total_bytes as u32).to_le_bytes(), (pack.len as u16).to_le_bytes());
    let mut runs: Vec<(Vec<Span>, Tone)> = vec![frame(&[&size[..], &count].concat())];
    for (index, entry) in pack.entries.iter().enumerate() {
        runs.push((spelling(entry)?, Tone::of_tint(view.chip(index)?.tint())));
    }
    runs.push(frame(&[0xff]));
    let most = (view.pane.width / BYTE_COLUMNS).max(1).unsigned_abs() as usize;
    let per_row = pack.total_bytes.div_ceil(pack.total_bytes.div_ceil(most));
    let (mut diagram, mut offset) = (Diagram::new(), 0);
    diagram.text((0, -1), Tone::Faint.on(msg!("listpack-in-memory", bytes = pack.total_bytes)));
    for (bytes, tone) in runs {
        let last = offset + bytes.len() - 1;
        for byte in bytes {
            let (x, y) = (BYTE_COLUMNS * signed(offset % per_row), 2 * signed(offset / per_row));
            diagram.text((x, y), byte);
            diagram.text((x, y + 1), tone.on(if offset == last { "━━" } else { "━━━" }));
            offset += 1;
        }
    }
    Some(diagram)
}
