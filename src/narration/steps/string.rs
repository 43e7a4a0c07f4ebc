use std::ops::Range;

use super::{Listing, Telling};
use crate::narration::text::{name, number, plural};
use crate::trace::string::{Layout, Room, StringEvent};

const ADD: Listing = Listing {
    name: "add(key, amount)",
    lines: &[
        "number = the value, or 0 if missing",
        "refuse a sum that does not fit",
        "store number + amount",
    ],
};
const WRITE: Listing = Listing {
    name: "write(offset, data)",
    lines: &[
        "needed = offset + length of data",
        "if needed > alloc:",
        "  alloc = needed + min(needed, 1 MiB)",
        "fill any gap with zero bytes",
        "copy the data in, and update len",
    ],
};
const READ: Listing = Listing {
    name: "read(start, end)",
    lines: &["len = header.len", "copy bytes start to end, within len"],
};
const LCS: Listing = Listing {
    name: "lcs(a, b)",
    lines: &[
        "for each byte of a and each of b:",
        "  if equal: cell = diagonal + 1",
        "  else: cell = max(above, left)",
        "walk back from the last cell",
    ],
};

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

pub fn tell(event: &StringEvent) -> Telling {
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
            return Telling::new("value", grew(needed, from, to)).at(&WRITE, 2);
        }
        StringEvent::Created { len } => {
            let sentence = format!(
                "The key is new, so it starts as {}, with no spare room.",
                plural(len, "zero byte")
            );
            return Telling::new("value", sentence).at(&WRITE, 3);
        }
        StringEvent::Padded { zeros } => {
            let sentence = format!(
                "The write lies past the end, so the string gains {}.",
                plural(zeros, "zero byte")
            );
            return Telling::new("value", sentence).at(&WRITE, 3);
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
            return Telling::new("value", sentence).headline();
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
    Telling::new("value", sentence).at(listing, line).headline()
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
