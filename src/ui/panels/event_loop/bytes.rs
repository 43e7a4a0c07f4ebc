//! Requests and replies, byte by byte.

use std::ops::Range;

use ratatui::text::Line;

use super::lanes::Grid;
use crate::trace::event_loop::{Activity, Chart, Doing, Excerpt, Lane};
use crate::ui::diagram::{Diagram, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// The requests that wait; or else that of the client being served, and its reply.
pub fn draw(chart: &Chart, activity: &Activity, rows: i32, grid: Grid) -> Diagram {
    let mut diagram = Diagram::new();
    let Some(focus) = chart.lanes.get(chart.focus) else { return diagram };
    let is_executing = matches!(activity, Activity::Execute { .. });
    let waiting = chart.lanes.iter().filter(|lane| is_executing && lane.doing.0 == Doing::Waiting);
    let mut shown: Vec<(&Lane, Message, Tone, &Excerpt)> =
        waiting.map(|lane| (lane, msg!("loop-bytes-waiting"), Tone::Bad, &lane.request)).collect();
    if shown.is_empty() {
        let has_reply = focus.reply.full_len > 0 && !is_executing;
        if rows > 1 || !has_reply {
            shown.push((focus, msg!("loop-bytes-request"), Tone::Faint, &focus.request));
        }
        shown.extend(
            has_reply.then(|| (focus, msg!("loop-bytes-reply"), Tone::Faint, &focus.reply)),
        );
    }
    shown.retain(|(.., excerpt)| excerpt.full_len > 0);
    let labels = shown.iter().map(|(_, label, ..)| columns(&label.to_string()));
    let left = grid.left + labels.max().unwrap_or(0) + 1;
    for (y, (lane, label, tone, excerpt)) in (0..rows).zip(shown) {
        let piece = match activity {
            Activity::Parse(piece) => piece.clone(),
            _ => 0..0,
        };
        let name = text::squeeze(&text::name(&lane.name), (grid.left - 2).max(0) as usize);
        diagram.text((1, y), Tone::Tinted(lane.tint).on(name));
        diagram.text((grid.left, y), tone.on(label));
        diagram.text((left, y), spelled(excerpt, &piece, grid.width - left));
    }
    diagram
}

/// Words stand out from the counts and lengths around them, and `piece` from everything.
fn spelled(excerpt: &Excerpt, piece: &Range<usize>, width: i32) -> Line<'static> {
    let escaped: Vec<String> =
        excerpt.bytes.iter().map(|it| it.escape_ascii().to_string()).collect();
    let whole: i32 = escaped.iter().map(|byte| columns(byte)).sum();
    let is_cut = whole > width || excerpt.bytes.len() < excerpt.full_len;
    let rest = is_cut.then(|| format!("… {}", msg!("loop-bytes-in-all", bytes = excerpt.full_len)));
    let mut room = width - rest.as_deref().map_or(0, columns);
    let mut line = Line::default();
    for (at, byte) in escaped.into_iter().enumerate() {
        room -= columns(&byte);
        if room < 0 {
            break;
        }
        let starts_line = at == 0 || excerpt.bytes[at - 1] == b'\n';
        let tone = match excerpt.bytes[at] {
            _ if piece.contains(&at) => Tone::Badge,
            _ if excerpt.words.iter().any(|word| word.contains(&at)) => Tone::Strong,
            b'\r' | b'\n' => Tone::Faint,
            b'*' | b'$' | b'+' | b'-' | b':' if starts_line => Tone::Note,
            _ if excerpt.words.is_empty() => Tone::Plain,
            _ => Tone::Note,
        };
        line.push_span(tone.on(byte));
    }
    line.extend(rest.map(|rest| Tone::Faint.on(rest)));
    line
}
