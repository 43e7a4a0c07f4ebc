//! Strings as numbers. Reading, adding and storing are one command, so no update is ever lost.

use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, Price, command};
use crate::engine::extended_float::ExtendedFloat;
use crate::engine::value::{Contents, StringValue};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::string::StringEvent;
use crate::words::msg;

pub const TABLE: &[Command] = &[
    command("INCR", "key", 2, GROW, |call| add(call, |_| Ok(1))).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-incr"),
    ),
    command("DECR", "key", 2, GROW, |call| add(call, |_| Ok(-1))).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-decr"),
    ),
    command("INCRBY", "key increment", 3, GROW, |call| add(call, |call| call.integer())).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-incrby"),
    ),
    command("DECRBY", "key decrement", 3, GROW, |call| add(call, negated)).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-decrby"),
    ),
    command("INCRBYFLOAT", "key increment", 3, GROW, add_float)
        .about(ONE_KEY, Class::Constant, || msg!("command-incrbyfloat"))
        .priced(Price::Digits),
];

fn negated(call: &mut Call) -> Result<i64, CommandError> {
    call.integer()?.checked_neg().ok_or(CommandError::fixed("ERR decrement would overflow"))
}

#[inline]
fn add(call: &mut Call, amount: impl FnOnce(&mut Call) -> Result<i64, CommandError>) -> Outcome {
    let (key, by) = (call.key()?, amount(call)?);
    call.write(key, |string: &mut StringValue, edit| {
        let from = if edit.existed { string.integer() } else { Some(0) };
        let from = from.ok_or(CommandError::NOT_AN_INTEGER)?;
        let to = from.checked_add(by).ok_or(CommandError::OVERFLOW)?;
        *string = StringValue::Int(to);
        edit.tracer.step(|| (StringEvent::Counted { from, by, to }, string.window(0)));
        edit.changed("incrby");
        Ok(Reply::Integer(to))
    })
}

fn add_float(call: &mut Call) -> Outcome {
    let (key, by) = (call.key()?, call.word()?);
    let parse = |text: &[u8]| ExtendedFloat::parse(text).ok_or(CommandError::NOT_A_FLOAT);
    call.write(key, |string: &mut StringValue, edit| {
        let from = if edit.existed { parse(&string.bytes())? } else { ExtendedFloat::ZERO };
        let sum = (from.checked_add(parse(by)?))
            .ok_or(CommandError::fixed("ERR increment would produce NaN or Infinity"))?;
        let sum = Bytes::from(sum.to_string().as_str());
        // As in Redis, it stays text even when it is a whole number.
        *string = StringValue::Whole(sum.clone());
        edit.tracer.step(|| (StringEvent::FloatAdded { sum: sum.label() }, string.window(0)));
        edit.changed("incrbyfloat");
        Ok(Reply::Bulk(sum))
    })
}
