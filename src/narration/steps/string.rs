use std::ops::Range;

use super::Caption;
use crate::trace::Panel;
use crate::trace::string::{Layout, Room, StringEvent};
use crate::words::{Message, msg, ungrouped};

const ADD: Message = msg!("code-string-add");
const WRITE: Message = msg!("code-string-write");
const READ: Message = msg!("code-string-read");
const LCS: Message = msg!("code-string-lcs");

pub fn caption_of(event: &StringEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        StringEvent::Counted { from, by, to } => say(counted(from, by, to)).at(&ADD, 2).headline(),
        StringEvent::FloatAdded { sum } => {
            say(msg!("string-float-added", sum = sum)).at(&ADD, 2).headline()
        }
        StringEvent::Grew { needed, from, to } => say(grew(needed, from, to)).at(&WRITE, 2),
        StringEvent::Created { len } => say(msg!("string-created", zeros = len)).at(&WRITE, 3),
        StringEvent::Padded { zeros } => say(msg!("string-padded", zeros = zeros)).at(&WRITE, 3),
        StringEvent::Wrote { ref bytes, .. } if bytes.is_empty() => {
            say(msg!("string-nothing-written")).at(&WRITE, 4).headline()
        }
        StringEvent::Wrote { ref bytes, appended, grew, spare } => {
            let (bytes, first, last) = (bytes.len(), bytes.start, bytes.end - 1);
            let sentence = match (appended, grew) {
                (true, true) => msg!("string-appended-after-growing", bytes = bytes, spare = spare),
                (true, false) => msg!("string-appended", bytes = bytes, spare = spare),
                (false, true) => msg!(
                    "string-written-after-growing",
                    bytes = bytes,
                    first = first,
                    last = last,
                    spare = spare
                ),
                (false, false) => {
                    msg!("string-overwritten", bytes = bytes, first = first, last = last)
                }
            };
            say(sentence).at(&WRITE, 4).headline()
        }
        StringEvent::Sliced { ref bytes } => say(sliced(bytes)).at(&READ, 1).headline(),
        StringEvent::Measured { len, layout: Layout::Int(number) } => {
            say(msg!("string-number-measured", number = ungrouped(number), bytes = len)).headline()
        }
        StringEvent::Measured { len, .. } => {
            say(msg!("string-measured", bytes = len)).at(&READ, 0).headline()
        }
        StringEvent::Aligned { lens: [first, second], common } => {
            let sentence = msg!("string-aligned", first = first, second = second, bytes = common);
            say(sentence).at(&LCS, 3).headline()
        }
    }
}

fn counted(from: i64, change: i64, to: i64) -> Message {
    let (from, by, to) = (ungrouped(from), ungrouped(change.unsigned_abs()), ungrouped(to));
    match change {
        ..0 => msg!("string-subtracted", from = from, by = by, to = to),
        _ => msg!("string-added", from = from, by = by, to = to),
    }
}

fn grew(bytes: usize, from: Room, to: Room) -> Message {
    let (had, room) = (from.capacity, to.capacity);
    // The catalogue takes 0 for a header that stays as wide as it was.
    let header = if to.header.bytes() == from.header.bytes() { 0 } else { to.header.bytes() };
    if room == 2 * bytes {
        return msg!("string-doubled", bytes = bytes, had = had, room = room, header = header);
    }
    msg!("string-grew", bytes = bytes, had = had, room = room, header = header)
}

fn sliced(bytes: &Range<usize>) -> Message {
    match bytes.len() {
        0 => msg!("string-range-empty"),
        len => msg!("string-sliced", bytes = len, first = bytes.start, last = bytes.end - 1),
    }
}
