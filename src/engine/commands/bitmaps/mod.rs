//! Strings as rows of bits.

mod fields;

use std::ops::Range;

use super::strings::{clamp_range, edit_in_place};
use crate::engine::call::{Call, integer};
use crate::engine::command::{
    Class, Command, GROW, KeyPlaces, ONE_KEY, Outcome, Price, READ, command,
};
use crate::engine::keyspace::Ttl;
use crate::engine::value::string::{LONGEST_STRING, LastWrite, bitmap};
use crate::engine::value::{Edit, StringRef, StringValue};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::canonical_integer;
use crate::structures::sds::Sds;
use crate::trace::bits::{BitOperation, BitsEvent, Source};
use crate::trace::{Tracer, Work};
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[TABLE, fields::TABLE];

const TABLE: &[Command] = &[
    command("SETBIT", "key offset 0|1", 4, GROW, setbit)
        .about(ONE_KEY, Class::Extend, || msg!("command-setbit")),
    command("GETBIT", "key offset", 3, READ, getbit)
        .about(ONE_KEY, Class::Constant, || msg!("command-getbit")),
    command("BITCOUNT", "key [start end [BYTE|BIT]]", -2, READ, bitcount)
        .about(ONE_KEY, Class::AllBytes, || msg!("command-bitcount"))
        .priced(Price::NamedValues),
    command("BITPOS", "key 0|1 [start [end [BYTE|BIT]]]", -3, READ, bitpos)
        .about(ONE_KEY, Class::AllBytes, || msg!("command-bitpos"))
        .priced(Price::NamedValues),
    command("BITOP", "AND|OR|XOR|NOT destination key [key ...]", -4, GROW, bitop)
        .about(KeyPlaces::between(2, -1), Class::AllBytes, || msg!("command-bitop"))
        .priced(Price::NamedValues),
];

/// An offset counted in steps of `stride` bits. It must lie within the longest string.
fn bit_offset(word: &[u8], stride: u32) -> Result<u64, CommandError> {
    (canonical_integer(word).and_then(|steps| u64::try_from(steps).ok()))
        .and_then(|steps| steps.checked_mul(stride.into()))
        .filter(|&offset| offset < 8 * LONGEST_STRING as u64)
        .ok_or(CommandError::fixed("ERR bit offset is not an integer or out of range"))
}

#[inline(always)]
fn report(tracer: &Tracer, bytes: &[u8], marked: Range<u64>, event: impl FnOnce() -> BitsEvent) {
    tracer.step(|| (event(), bitmap::window(bytes, marked, 0)));
}

/// Lets `work` change a string that is long enough to hold bit `last`. It says which bits it wrote
/// last. Making or lengthening the string counts as a change, even if no bit flips.
fn edit_bits<R>(
    call: &mut Call,
    key: &[u8],
    last: u64,
    work: impl FnOnce(&mut [u8], &mut Edit) -> (R, Range<u64>),
) -> Result<R, CommandError> {
    let (place, len) = (call.locate(key), bitmap::byte_of(last) + 1);
    edit_in_place(call, place, key, len, |string, edit| {
        let grows = !edit.existed || string.sds.len() < len;
        string.sds.pad_to(len, edit.tracer);
        let (result, written) = work(&mut string.sds, edit);
        if grows && !edit.has_changed() {
            edit.changed("setbit");
        }
        string.last_write = LastWrite::Bits(written);
        result
    })
}

fn setbit(call: &mut Call) -> Outcome {
    let (key, offset) = (call.key()?, bit_offset(call.word()?, 1)?);
    let now = (call.one_of(&[("0", false), ("1", true)]))
        .ok_or(CommandError::fixed("ERR bit is not an integer or out of range"))?;
    edit_bits(call, key, offset, |bytes, edit| {
        let was = bitmap::get(bytes, offset);
        if was != now {
            bitmap::set(bytes, offset, now);
            edit.changed("setbit");
        }
        report(edit.tracer, bytes, offset..offset + 1, || BitsEvent::Set { offset, was, now });
        (Reply::flag(was), offset..offset + 1)
    })
}

fn getbit(call: &mut Call) -> Outcome {
    let (key, offset, tracer) = (call.key()?, bit_offset(call.word()?, 1)?, call.tracer);
    let Some(bytes) = call.read_string(key)?.map(StringRef::bytes) else {
        return Ok(Reply::flag(false));
    };
    let (bit, past_end) = (bitmap::get(&bytes, offset), offset >= bitmap::bit_len(&bytes));
    report(tracer, &bytes, offset..offset + 1, || BitsEvent::Read { offset, bit, past_end });
    Ok(Reply::flag(bit))
}

/// A range as BITCOUNT and BITPOS take it.
struct Span {
    first: i64,
    last: i64,
    /// 8 for BYTE, 1 for BIT.
    unit_bits: u64,
}

impl Span {
    const ALL: Self = Self { first: 0, last: -1, unit_bits: 8 };

    fn unit_bits(call: &mut Call) -> Result<u64, CommandError> {
        let unit_bits = call.one_of(&[("BYTE", 8), ("BIT", 1)]).unwrap_or(8);
        call.end().map(|()| unit_bits)
    }

    fn within(&self, bytes: &[u8]) -> Range<u64> {
        let units = clamp_range(self.first, self.last, bitmap::bit_len(bytes) / self.unit_bits);
        units.start * self.unit_bits..units.end * self.unit_bits
    }
}

fn bitcount(call: &mut Call) -> Outcome {
    let (key, tracer) = (call.key()?, call.tracer);
    let span = match call.remaining() {
        0 => Span::ALL,
        2 | 3 => Span {
            first: call.integer()?,
            last: call.integer()?,
            unit_bits: Span::unit_bits(call)?,
        },
        _ => return Err(CommandError::SYNTAX),
    };
    let string = call.read_string(key)?.filter(|_| !(span.last < span.first && span.first < 0));
    let Some(bytes) = string.map(StringRef::bytes) else { return Ok(Reply::count(0)) };
    let bits = span.within(&bytes);
    let ones = bitmap::count_ones(&bytes, &bits);
    tracer.count(Work::Visited, bitmap::byte_of(bits.end - bits.start));
    report(tracer, &bytes, bits.clone(), || BitsEvent::Counted { bits, ones });
    Ok(Reply::Integer(ones as i64))
}

fn bitpos(call: &mut Call) -> Outcome {
    let (key, tracer) = (call.key()?, call.tracer);
    let wanted = match call.integer()? {
        bit @ (0 | 1) => bit == 1,
        _ => return Err(CommandError::fixed("ERR The bit argument must be 1 or 0.")),
    };
    let has_end = call.remaining() > 1;
    let span = match call.remaining() {
        0 => Span::ALL,
        1 => Span { first: call.integer()?, ..Span::ALL },
        2 | 3 => {
            let (first, last, unit_bits) = (call.integer()?, call.word()?, Span::unit_bits(call)?);
            Span { first, last: integer(last)?, unit_bits }
        }
        _ => return Err(CommandError::SYNTAX),
    };
    let Some(bytes) = call.read_string(key)?.map(StringRef::bytes) else {
        return Ok(Reply::Integer(if wanted { -1 } else { 0 }));
    };
    let bits = span.within(&bytes);
    // With no end given, the search runs on into the zeros past the string.
    let beyond = (!wanted && !has_end && !bits.is_empty()).then_some(bits.end);
    let found = bitmap::find(&bytes, &bits, wanted).or(beyond);
    tracer.count(Work::Visited, bitmap::byte_of(found.unwrap_or(bits.end) - bits.start));
    let marked = found.map_or(bits.clone(), |offset| offset..offset + 1);
    report(tracer, &bytes, marked, || BitsEvent::Searched { bits, wanted, found });
    Ok(Reply::Integer(found.map_or(-1, |offset| offset as i64)))
}

fn bitop(call: &mut Call) -> Outcome {
    use BitOperation::*;
    let operation = call.one_of(&[("AND", And), ("OR", Or), ("XOR", Xor), ("NOT", Not)]);
    let (operation, destination, keys) =
        (operation.ok_or(CommandError::SYNTAX)?, call.key()?, call.rest());
    if operation == Not && keys.len() > 1 {
        return Err(CommandError::fixed("ERR BITOP NOT must be called with a single source key."));
    }
    let is_watched = call.tracer.is_watching();
    let strings = call.read_strings(keys)?.into_iter();
    let sources: Vec<_> =
        strings.map(|string| string.map(StringRef::bytes).unwrap_or_default()).collect();
    let result = bitmap::combine(operation, &sources);
    let first_sources = if is_watched { Source::first_of(keys, &sources) } else { Vec::new() };
    let (len, place) = (result.len(), call.locate(destination));
    if len == 0 {
        if let Some(handle) = place.found() {
            call.delete(handle);
        }
    } else {
        let string = StringValue::edited(Sds::new(result), LastWrite::Bits(0..0));
        call.tracer.count(Work::Visited, len * keys.len());
        let handle = call.store_at(place, destination, string, Ttl::Clear, "set")?;
        call.tracer.step(|| {
            let window = call.entry(handle).value().contents().window(0);
            (BitsEvent::Combined { operation, sources: keys.len(), first_sources, len }, window)
        });
    }
    Ok(Reply::count(len))
}
