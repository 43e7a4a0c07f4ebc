use super::string::span;
use super::{Listing, Telling};
use crate::narration::text::{number, plural};
use crate::trace::bits::{BitOperation, BitsEvent, Field, Overflow};

const BIT: Listing = Listing {
    name: "bit(offset)",
    lines: &[
        "byte = offset / 8",
        "mask = 10000000 >> offset % 8",
        "to read: byte AND mask",
        "to set: byte OR mask",
        "to clear: byte AND NOT mask",
    ],
};
const COUNT: Listing = Listing {
    name: "count(range)",
    lines: &["for each 64 bits of the range:", "  total += how many are 1"],
};
const FIND: Listing = Listing {
    name: "find(bit)",
    lines: &["skip each 64 bits that lack it", "then look bit by bit"],
};
const COMBINE: Listing = Listing {
    name: "combine(sources)",
    lines: &["pad the shorter sources with zeros", "apply the operator at every position"],
};
const FIELD: Listing = Listing {
    name: "field(type, offset)",
    lines: &[
        "read the bits as one number",
        "work out the new number",
        "if it overflows: wrap, saturate or fail",
        "write its bits back",
    ],
};

pub fn tell(event: &BitsEvent) -> Telling {
    let (sentence, listing, line) = match *event {
        BitsEvent::Set { offset, was, now } => {
            let verb = if was == now { "is already" } else { "becomes" };
            (
                format!("{}, and {verb} {}.", place(offset), u8::from(now)),
                &BIT,
                if now { 3 } else { 4 },
            )
        }
        BitsEvent::Read { offset, past_end: true, .. } => (
            format!("Bit {} lies past the end, where every bit counts as 0.", number(offset)),
            &BIT,
            0,
        ),
        BitsEvent::Read { offset, bit, .. } => {
            (format!("{}, and it is {}.", place(offset), u8::from(bit)), &BIT, 2)
        }
        BitsEvent::Counted { ref bits, .. } | BitsEvent::Searched { ref bits, .. }
            if bits.is_empty() =>
        {
            return Telling::new("value", "The range holds none of the string's bits.").headline();
        }
        BitsEvent::Counted { ref bits, ones } => (
            format!("A pass over {} finds {} set.", span("bit", bits.clone()), plural(ones, "bit")),
            &COUNT,
            1,
        ),
        BitsEvent::Searched { ref bits, wanted, found } => {
            let (wanted, searched) = (u8::from(wanted), span("bit", bits.clone()));
            let sentence = match found {
                None => format!("There is no {wanted} in {searched}."),
                Some(at) if at == bits.end => {
                    format!(
                        "There is no 0 in {searched}, so the first is the one just past the end."
                    )
                }
                Some(at) => format!("In {searched}, the first {wanted} is bit {}.", number(at)),
            };
            (sentence, &FIND, 1)
        }
        BitsEvent::Combined { operation, sources, len } => {
            (combined(operation, sources, len), &COMBINE, 1)
        }
        BitsEvent::FieldRead { field, value } => {
            (format!("{} holds {value}.", describe(field)), &FIELD, 0)
        }
        BitsEvent::FieldWritten { field, from, to, overflowed } => {
            let outcome = match overflowed {
                None => format!("goes from {from} to {to}"),
                Some(Overflow::Wrap) => format!("overflows, and wraps round from {from} to {to}"),
                Some(Overflow::Saturate) => {
                    format!("would overflow, so it stops at its limit, {to}")
                }
                Some(Overflow::Fail) => format!("would overflow, so it is left at {from}"),
            };
            (
                format!("{} {outcome}.", describe(field)),
                &FIELD,
                if overflowed.is_some() { 2 } else { 3 },
            )
        }
    };
    Telling::new("value", sentence).at(listing, line).headline()
}

fn place(offset: u64) -> String {
    let byte = number(offset / 8);
    format!("Bit {} is in byte {byte} at place {}", number(offset), offset % 8)
}

fn describe(field: Field) -> String {
    let sign = if field.signed { 'i' } else { 'u' };
    format!("The {sign}{} in {}", field.width, span("bit", field.bits()))
}

fn combined(operation: BitOperation, sources: usize, len: usize) -> String {
    let rule = match operation {
        BitOperation::And => "AND sets a bit where every source has a 1",
        BitOperation::Or => "OR sets a bit where any source has a 1",
        BitOperation::Xor => "XOR sets a bit where an odd number of sources have a 1",
        BitOperation::Not => "NOT flips every bit",
    };
    format!("{rule}: {} made from {}.", plural(len, "byte"), plural(sources, "source"))
}
