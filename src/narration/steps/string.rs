use std::ops::Range;

use super::Caption;
use crate::trace::Panel;
use crate::trace::string::{Layout, Room, StringEvent};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const ADD: Message = msg!("code-string-add");
const WRITE: Message = msg!("code-string-write");
const READ: Message = msg!("code-string-read");
const LCS: Message = msg!("code-string-lcs");

/// `byte 3`, or `bytes 3 to 7`. The range must not be empty.
pub fn span(noun: &str, range: Range<u64>) -> String {
    match range.end - range.start {
        1 => format!("{noun} {}", number(range.start)),
        _ => format!("{noun}s {} to {}", number(range.start), number(range.end - 1)),
    }
}

fn byte_span(bytes: &Range<usize>) -> String {
    span("byte", bytes.start as u64..bytes.end as u64)
}

pub fn caption_of(event: &StringEvent) -> Caption {
    let (sentence, listing, line) = match *event {
        StringEvent::Counted { from, by, to } => {
            let (sign, by) = (if by < 0 { '-' } else { '+' }, by.unsigned_abs());
            let sentence =
                format!("{from} {sign} {by} = {to}, which is kept as a number, not as its digits.");
            (sentence, &ADD, 2)
        }
        StringEvent::FloatAdded { sum } => (
            format!(
                "The sum is {}. It is kept as text: only integers have an encoding of their own.",
                name(&sum)
            ),
            &ADD,
            2,
        ),
        StringEvent::Grew { needed, from, to } => {
            return Caption::new(Panel::Value, grew(needed, from, to)).at(&WRITE, 2);
        }
        StringEvent::Created { len } => {
            let sentence = format!(
                "The key is new, so it starts as {}, with no spare room.",
                plural(len, "zero byte")
            );
            return Caption::new(Panel::Value, sentence).at(&WRITE, 3);
        }
        StringEvent::Padded { zeros } => {
            let sentence = format!(
                "The write lies past the end, so the string gains {}.",
                plural(zeros, "zero byte")
            );
            return Caption::new(Panel::Value, sentence).at(&WRITE, 3);
        }
        StringEvent::Wrote { ref bytes, appended, grew, spare } => {
            (wrote(bytes, appended, grew, spare), &WRITE, 4)
        }
        StringEvent::Sliced { ref bytes } if bytes.is_empty() => {
            ("The range holds none of the string's bytes.".to_owned(), &READ, 1)
        }
        StringEvent::Sliced { ref bytes } => (
            format!("The reply is a copy of {}; the rest is never read.", byte_span(bytes)),
            &READ,
            1,
        ),
        StringEvent::Measured { len, layout: Layout::Int(value) } => {
            let sentence = format!(
                "{value} is kept as a number; spelled out, it takes {}.",
                plural(len, "byte")
            );
            return Caption::new(Panel::Value, sentence).headline();
        }
        StringEvent::Measured { len, .. } => (
            format!("The header says {}, so nothing has to be counted.", plural(len, "byte")),
            &READ,
            0,
        ),
        StringEvent::Aligned { lens: [a, b], common } => {
            let (a, b, common) = (number(a), number(b), plural(common, "byte"));
            (
                format!("A table compares {a} × {b} pairs of bytes, and finds {common} in common."),
                &LCS,
                3,
            )
        }
    };
    Caption::new(Panel::Value, sentence).at(listing, line).headline()
}

fn grew(needed: usize, from: Room, to: Room) -> String {
    let rule = if to.capacity == 2 * needed { "twice that" } else { "1 MiB more than that" };
    let header = match to.header.bytes() {
        bytes if bytes == from.header.bytes() => String::new(),
        bytes => format!(" The header widens to {bytes} bytes."),
    };
    let (needed, had, has) = (plural(needed, "byte"), number(from.capacity), number(to.capacity));
    format!("It needs {needed} and has room for {had}, so it asks for {rule}: {has}.{header}")
}

fn wrote(bytes: &Range<usize>, appended: bool, grew: bool, spare: usize) -> String {
    let (written, spare) = (plural(bytes.len(), "byte"), plural(spare, "byte"));
    match (appended, grew) {
        _ if bytes.is_empty() => "There are no bytes to write.".to_owned(),
        (true, true) => {
            format!("The string grew to take another {written}, and now has {spare} spare.")
        }
        (true, false) => {
            format!("{written} went into the spare room, with no new allocation, leaving {spare}.")
        }
        (false, true) => {
            format!("The string grew to take {}, and now has {spare} spare.", byte_span(bytes))
        }
        (false, false) => format!("The data is copied over {}, in place.", byte_span(bytes)),
    }
}
