//! The buckets of exact LFU, fewest uses first, each with its keys from oldest to newest.

use super::parts::chains::{Chain, Chains};
use super::parts::{gauge, key_in};
use crate::trace::order::{FrequencyRow, FrequencyWindow};
use crate::ui::diagram::{Area, Diagram, Id, Stroke};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::msg;
use crate::words::text::number;

/// A name, and the arrow to the next bucket.
const BUCKET_COLUMNS: i32 = 14;

pub fn draw(order: &FrequencyWindow, pane: &Pane) -> Picture {
    let above = gauge::above(pane);
    if order.len == 0 {
        return gauge::under(above.promise(msg!("promise-lfu")), 0, pane);
    }
    let has_remark = gauge::can_evict(pane) && above.height >= 4;
    let (width, height) = (above.width, above.height - i32::from(has_remark));
    let is_hanging =
        width >= 3 * BUCKET_COLUMNS && (height >= 6 || order.bucket_count > height as usize);
    let room = (if is_hanging { width / BUCKET_COLUMNS } else { height }).max(1) as usize;
    let rows = &order.buckets[..order.buckets.len().min(room)];
    let chains: Vec<Chain> = rows.iter().map(|row| chain(row, width >= 44, pane)).collect();
    let chains = Chains { chains: &chains, link: Stroke::PLAIN.two_way(), is_listed: true };
    let drawn = is_hanging
        .then(|| chains.hanging(width, height))
        .flatten()
        .or_else(|| chains.rows(width, height));
    let is_whole =
        drawn.as_ref().is_some_and(|drawn| drawn.is_whole) && rows.len() == order.bucket_count;
    let mut diagram = drawn.map_or_else(Diagram::new, |drawn| drawn.diagram).at((0, 0));
    if has_remark {
        diagram.reserve(Area::new(0, -1, 1, 1));
        let remark =
            if width >= 44 { msg!("lfu-next-to-go") } else { msg!("lfu-next-to-go-short") };
        if !pane.is_veiled {
            diagram.text((0, -1), Tone::Strong.on(remark));
        }
    }
    let hidden = order.bucket_count - rows.len();
    let footer =
        (hidden > 0).then(|| Tone::Faint.on(msg!("lfu-more-buckets", count = hidden)).into());
    Picture {
        footer,
        wants_room: !is_whole,
        ..gauge::under(diagram.centred_in(above.area()), order.len, pane)
    }
}

fn chain(row: &FrequencyRow, is_wide: bool, pane: &Pane) -> Chain {
    let chips: Vec<_> =
        row.items.iter().map(|item| key_in(item.database, &item.key, pane)).collect();
    Chain {
        id: Id::of(row.uses),
        heading: if is_wide {
            msg!("lfu-uses", count = row.uses).to_string()
        } else {
            format!("×{}", number(row.uses))
        },
        tone: Tone::Plain.or_action(chips.iter().any(|chip| chip.mark().is_some())),
        len: row.len,
        skipped: 0,
        shows_nil: false,
        chips,
    }
}
