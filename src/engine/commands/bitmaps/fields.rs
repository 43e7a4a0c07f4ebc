//! BITFIELD: integers of any width, packed side by side in one string.

use super::{bit_offset, edit_bits, report};
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, READ, Unit, command};
use crate::engine::value::{Edit, StringRef};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::canonical_integer;
use crate::trace::Tracer;
use crate::trace::bits::{BitsEvent, Field, Overflow};
use crate::words::msg;

#[rustfmt::skip]
pub const TABLE: &[Command] = &[
    command("BITFIELD", "key [GET type offset|SET type offset value|INCRBY type offset increment|OVERFLOW WRAP|OVERFLOW SAT|OVERFLOW FAIL ...]", -2, GROW, |call| bitfield(call, true))
        .about(ONE_KEY, Class::Extend, || msg!("command-bitfield")).per(Unit::Field),
    command("BITFIELD_RO", "key [GET type offset ...]", -2, READ, |call| bitfield(call, false))
        .about(ONE_KEY, Class::Constant, || msg!("command-bitfield-ro")).per(Unit::Field),
];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Get,
    Set,
    Add,
}

struct Operation {
    verb: Verb,
    field: Field,
    amount: i64,
    overflow: Overflow,
}

fn field(call: &mut Call) -> Result<Field, CommandError> {
    let kind = call.word()?.split_first().map(|(sign, width)| (sign, canonical_integer(width)));
    let (signed, width) = match kind {
        Some((b'i', Some(width @ 1..=64))) => (true, width as u32),
        Some((b'u', Some(width @ 1..=63))) => (false, width as u32),
        _ => {
            return Err(CommandError::fixed(
                "ERR Invalid bitfield type. Use something like i16 u8. \
                 Note that u64 is not supported but i64 is.",
            ));
        }
    };
    let offset = match call.word()? {
        [b'#', index @ ..] => bit_offset(index, width)?,
        offset => bit_offset(offset, 1)?,
    };
    Ok(Field { offset, width, signed })
}

/// All are read before any runs, so a mistake in the last leaves the string untouched.
fn operations(call: &mut Call) -> Result<Vec<Operation>, CommandError> {
    let rules = [("WRAP", Overflow::Wrap), ("SAT", Overflow::Saturate), ("FAIL", Overflow::Fail)];
    let verbs = [("GET", (Verb::Get, 2)), ("SET", (Verb::Set, 3)), ("INCRBY", (Verb::Add, 3))];
    let (mut operations, mut overflow) = (Vec::new(), Overflow::Wrap);
    while call.remaining() > 0 {
        if call.remaining() > 1 && call.option("OVERFLOW") {
            overflow = (call.one_of(&rules))
                .ok_or(CommandError::fixed("ERR Invalid OVERFLOW type specified"))?;
            continue;
        }
        let verb = call.one_of(&verbs).filter(|(_, words)| call.remaining() >= *words);
        let (verb, field) = (verb.ok_or(CommandError::SYNTAX)?.0, field(call)?);
        let amount = if verb == Verb::Get { 0 } else { call.integer()? };
        operations.push(Operation { verb, field, amount, overflow });
    }
    Ok(operations)
}

fn bitfield(call: &mut Call, may_write: bool) -> Outcome {
    let (key, operations, tracer) = (call.key()?, operations(call)?, call.tracer);
    let writes = operations.iter().filter(|operation| operation.verb != Verb::Get);
    let Some(last_bit) = writes.map(|operation| operation.field.bits().end - 1).max() else {
        let bytes = call.read_string(key)?.map(StringRef::bytes).unwrap_or_default();
        let values = operations.iter().map(|operation| read(operation.field, &bytes, tracer));
        return Ok(Reply::Array(values.collect()));
    };
    if !may_write {
        return Err(CommandError::fixed("ERR BITFIELD_RO only supports the GET subcommand"));
    }
    edit_bits(call, key, last_bit, |bytes, edit| {
        let replies = operations.iter().map(|operation| operation.run(bytes, edit)).collect();
        (Reply::Array(replies), operations.last().map_or(0..0, |last| last.field.bits()))
    })
}

fn read(field: Field, bytes: &[u8], tracer: &Tracer) -> Reply {
    let value = field.read(bytes);
    report(tracer, bytes, field.bits(), || BitsEvent::FieldRead { field, value });
    Reply::Integer(value)
}

impl Operation {
    fn run(&self, bytes: &mut [u8], edit: &mut Edit) -> Reply {
        let Self { verb, field, amount, overflow } = *self;
        let from = field.read(bytes);
        let wanted = match verb {
            Verb::Get => return read(field, bytes, edit.tracer),
            Verb::Add => i128::from(from) + i128::from(amount),
            Verb::Set if field.signed => amount.into(),
            // To an unsigned field, Redis takes a negative number for a huge one.
            Verb::Set => amount.cast_unsigned().into(),
        };
        let fitted = field.fit(wanted, overflow);
        let to = fitted.unwrap_or(from);
        if to != from {
            field.write(bytes, to);
            edit.changed("setbit");
        }
        report(edit.tracer, bytes, field.bits(), || {
            let overflowed = (wanted != to.into()).then_some(overflow);
            BitsEvent::FieldWritten { field, from, to, overflowed }
        });
        fitted.map_or(Reply::Nil, |_| Reply::Integer(if verb == Verb::Set { from } else { to }))
    }
}
