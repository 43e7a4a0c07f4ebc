use super::Caption;
use super::string::span;
use crate::trace::Panel;
use crate::trace::bits::{BitOperation, BitsEvent, Field, Overflow};
use crate::words::text::{number, plural};
use crate::words::{Message, msg};

const BIT: Message = msg!("code-bits-bit");
const COUNT: Message = msg!("code-bits-count");
const FIND: Message = msg!("code-bits-find");
const COMBINE: Message = msg!("code-bits-combine");
const FIELD: Message = msg!("code-bits-field");

pub fn caption_of(event: &BitsEvent) -> Caption {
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
            return Caption::new(Panel::Value, "The range holds none of the string's bits.")
                .headline();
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
    Caption::new(Panel::Value, sentence).at(listing, line).headline()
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
