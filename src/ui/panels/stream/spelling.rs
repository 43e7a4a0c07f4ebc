//! IDs and their bytes as text.

use std::ops::Range;

use ratatui::text::{Line, Span};

use super::View;
use crate::structures::radix_tree::KEY_BYTES;
use crate::trace::stream::{LogEvent, StreamId};
use crate::ui::diagram::width_of;
use crate::ui::theme::Tone;
use crate::words::msg;

/// The bytes of the time. Those of the sequence number follow.
const HALF: usize = KEY_BYTES / 2;
/// This many equal bytes in a row are written as `00×4`.
const LONG_RUN: usize = 4;
/// Of a time from the clock, these last digits are the ones that differ within a minute.
const LAST_DIGITS: usize = 5;

/// Some of an ID's bytes in hexadecimal, with the ID's own dash between its halves.
pub fn bytes(path: &[u8], part: Range<usize>) -> String {
    let spell = |run: &[u8]| match run.len() {
        ..LONG_RUN => vec![format!("{:02X}", run[0]); run.len()],
        count => vec![format!("{:02X}×{count}", run[0])],
    };
    let (time, sequence) =
        path[part.clone()].split_at(HALF.clamp(part.start, part.end) - part.start);
    let [time, sequence] = [time, sequence].map(|half| half.chunk_by(u8::eq).flat_map(spell));
    let dash = (part.start..part.end).contains(&HALF).then(|| "-".to_owned());
    time.chain(dash).chain(sequence).collect::<Vec<_>>().join(" ")
}

/// The whole ID, or only its end if it would not fit.
pub fn id_within(id: StreamId, width: i32) -> String {
    let (whole, ms) = (id.to_string(), id.ms.to_string());
    match ms.len().checked_sub(LAST_DIGITS) {
        Some(cut @ 2..) if whole.len() > width.max(0) as usize => format!("…{}", &whole[cut..]),
        _ => whole,
    }
}

/// The ID that is being put into the tree or looked for, as the bytes that the tree reads. At other
/// times, a key to the pending entries.
pub fn footer(view: &View, has_pending: bool) -> Option<Line<'static>> {
    let line = match view.action.in_log() {
        Some(LogEvent::PackFull { .. }) => in_bytes(view.stream.focus?, 0),
        Some(LogEvent::EdgeSplit { id, depth } | LogEvent::PackAdded { id, depth }) => {
            in_bytes(id, depth)
        }
        Some(LogEvent::Followed { wanted, base, depth, .. }) => {
            let agreeing = (wanted.number() ^ base.number()).leading_zeros() as usize / 8;
            in_bytes(wanted, agreeing.min(depth))
        }
        _ if !has_pending => return None,
        _ => Tone::Faint.on(msg!("stream-pending-key")).into(),
    };
    // The frame leaves a little of its line at each end.
    (width_of(&line) + 4 <= view.pane.width).then_some(line)
}

/// The bytes after the first `shared` are where it parts from the tree.
fn in_bytes(id: StreamId, shared: usize) -> Line<'static> {
    let path = id.number().to_be_bytes();
    let parts = [
        Tone::Strong.on(format!("{id} =")),
        Tone::Plain.on(bytes(&path, 0..shared)),
        Tone::Action.on(bytes(&path, shared..KEY_BYTES)),
    ];
    let parts = parts.into_iter().filter(|part| !part.content.is_empty());
    parts.flat_map(|part| [Span::raw(" "), part]).skip(1).collect()
}
