//! How many buckets have each length of chain.

use crate::trace::table::TableWindow;
use crate::ui::diagram::{Area, Diagram, bars, columns};
use crate::ui::theme::Tone;
use crate::words::msg;
use crate::words::text::number;

pub(super) fn draw(table: &TableWindow, width: i32, height: i32) -> Diagram {
    let all = &table.chain_histogram;
    let rows = all.len().min(table.longest_chain + 1).min((height - 1).max(1) as usize);
    let mut counts = all[..rows].to_vec();
    if let Some(last) = counts.last_mut() {
        *last += all[rows..].iter().sum::<usize>();
    }
    let most = counts.iter().copied().max().unwrap_or(0);
    let mut diagram = Diagram::new();
    diagram.reserve(Area::new(0, 0, width, 1));
    diagram.text((0, 0), Tone::Faint.on(msg!("buckets-histogram")));
    for (y, (len, &count)) in (1..).zip(counts.iter().enumerate()) {
        let or_more = if len + 1 == rows && table.longest_chain > len { "+" } else { "" };
        diagram.text((0, y), Tone::Plain.on(format!("×{len}{or_more}")));
        let filled = bars::bar(count as u64, most as u64, width - 5 - columns(&number(most)));
        let tone = if len == 0 { Tone::Frame } else { Tone::Note };
        let end = diagram.text((4, y), tone.on(filled)).area().right();
        diagram.text((end + 1, y), Tone::Plain.on(number(count)));
    }
    diagram
}
