use std::ops::Range;

use super::Caption;
use crate::trace::Panel;
use crate::trace::bits::{BitOperation, BitsEvent, Field, Overflow};
use crate::words::{Message, msg, ungrouped};

const BIT: Message = msg!("code-bits-bit");
const COUNT: Message = msg!("code-bits-count");
const FIND: Message = msg!("code-bits-find");
const COMBINE: Message = msg!("code-bits-combine");
const FIELD: Message = msg!("code-bits-field");

pub fn caption_of(event: &BitsEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence).headline();
    match *event {
        BitsEvent::Set { offset, was, now } => {
            let (byte, place, bit) = (offset / 8, offset % 8, u8::from(now));
            let sentence = if was == now {
                msg!("bits-unchanged", offset = offset, byte = byte, place = place, bit = bit)
            } else {
                msg!("bits-changed", offset = offset, byte = byte, place = place, bit = bit)
            };
            say(sentence).at(&BIT, if now { 3 } else { 4 })
        }
        BitsEvent::Read { offset, past_end: true, .. } => {
            say(msg!("bits-past-end", offset = offset)).at(&BIT, 0)
        }
        BitsEvent::Read { offset, bit, .. } => {
            let (byte, place, bit) = (offset / 8, offset % 8, u8::from(bit));
            say(msg!("bits-read", offset = offset, byte = byte, place = place, bit = bit))
                .at(&BIT, 2)
        }
        BitsEvent::Counted { ref bits, .. } | BitsEvent::Searched { ref bits, .. }
            if bits.is_empty() =>
        {
            say(msg!("bits-range-empty"))
        }
        BitsEvent::Counted { ref bits, ones } => {
            say(msg!("bits-counted", range = range(bits), ones = ones)).at(&COUNT, 1)
        }
        BitsEvent::Searched { ref bits, wanted, found } => {
            let (bit, range) = (u8::from(wanted), range(bits));
            let sentence = match found {
                None => msg!("bits-not-found", bit = bit, range = range),
                Some(at) if at == bits.end => msg!("bits-found-past-end", range = range),
                Some(at) => msg!("bits-found", bit = bit, offset = at, range = range),
            };
            say(sentence).at(&FIND, 1)
        }
        BitsEvent::Combined { operation, sources, len, .. } => {
            let sentence = match operation {
                BitOperation::And => msg!("bits-and", bytes = len, sources = sources),
                BitOperation::Or => msg!("bits-or", bytes = len, sources = sources),
                BitOperation::Xor => msg!("bits-xor", bytes = len, sources = sources),
                BitOperation::Not => msg!("bits-not", bytes = len, sources = sources),
            };
            say(sentence).at(&COMBINE, 1)
        }
        BitsEvent::FieldRead { field, value } => {
            let (kind, range, value) = (kind_of(field), range(&field.bits()), ungrouped(value));
            say(msg!("bits-field-read", kind = kind, range = range, value = value)).at(&FIELD, 0)
        }
        BitsEvent::FieldWritten { field, from, to, overflowed } => {
            let line = if overflowed.is_some() { 2 } else { 3 };
            say(field_written(field, from, to, overflowed)).at(&FIELD, line)
        }
    }
}

fn field_written(field: Field, from: i64, to: i64, overflowed: Option<Overflow>) -> Message {
    let (kind, range, from, to) =
        (kind_of(field), range(&field.bits()), ungrouped(from), ungrouped(to));
    match overflowed {
        None => msg!("bits-field-written", kind = kind, range = range, from = from, to = to),
        Some(Overflow::Wrap) => {
            msg!("bits-field-wrapped", kind = kind, range = range, from = from, to = to)
        }
        Some(Overflow::Saturate) => {
            msg!("bits-field-saturated", kind = kind, range = range, to = to)
        }
        Some(Overflow::Fail) => msg!("bits-field-failed", kind = kind, range = range, from = from),
    }
}

/// The range must not be empty.
fn range(bits: &Range<u64>) -> Message {
    msg!("bits-range", bits = bits.end - bits.start, first = bits.start, last = bits.end - 1)
}

/// As BITFIELD spells it: `u4`, `i16`.
fn kind_of(field: Field) -> String {
    format!("{}{}", if field.signed { 'i' } else { 'u' }, field.width)
}
