//! Changing a hash.

use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, Price, Unit, WRITE, command};
use crate::engine::extended_float::ExtendedFloat;
use crate::engine::value::Hash;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::{Bytes, canonical_integer};
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("HSET", "key field value [field value ...]", -4, GROW, set)
        .about(ONE_KEY, Class::Field, || msg!("command-hset"))
        .per(Unit::Field),
    command("HMSET", "key field value [field value ...]", -4, GROW, set_and_say_ok)
        .about(ONE_KEY, Class::Field, || msg!("command-hmset"))
        .per(Unit::Field),
    command("HSETNX", "key field value", 4, GROW, set_if_absent).about(
        ONE_KEY,
        Class::Field,
        || msg!("command-hsetnx"),
    ),
    command("HDEL", "key field [field ...]", -3, WRITE, delete)
        .about(ONE_KEY, Class::Field, || msg!("command-hdel"))
        .per(Unit::Field),
    command("HINCRBY", "key field increment", 4, GROW, increment).about(
        ONE_KEY,
        Class::Field,
        || msg!("command-hincrby"),
    ),
    command("HINCRBYFLOAT", "key field increment", 4, GROW, increment_float)
        .about(ONE_KEY, Class::Field, || msg!("command-hincrbyfloat"))
        .priced(Price::Digits),
];

fn set(call: &mut Call) -> Outcome {
    let (key, pairs) = (call.key()?, call.pairs()?);
    call.write(key, |hash: &mut Hash, edit| {
        edit.changed_many("hset", pairs.len());
        Ok(Reply::count(hash.set(pairs, edit)))
    })
}

fn set_and_say_ok(call: &mut Call) -> Outcome {
    set(call).map(|_| Reply::OK)
}

fn set_if_absent(call: &mut Call) -> Outcome {
    let (key, field, value) = (call.key()?, call.word()?, call.word()?);
    call.write(key, |hash: &mut Hash, edit| {
        let absent = hash.is_empty() || hash.get(field, edit.tracer).is_none();
        if absent {
            hash.set(&[[field, value]], edit);
            edit.changed("hset");
        }
        Ok(Reply::flag(absent))
    })
}

fn delete(call: &mut Call) -> Outcome {
    let (key, fields) = (call.key()?, call.rest());
    let removed = call.modify(key, |hash: &mut Hash, edit| {
        let removed = fields.iter().filter(|field| hash.remove(field, edit)).count();
        if removed > 0 {
            edit.changed_many("hdel", removed);
        }
        Ok(removed)
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

/// Replaces a field's value by what `change` makes of it. A missing field counts as 0.
fn update(
    call: &mut Call,
    (key, field): (&[u8], &[u8]),
    event: &'static str,
    change: impl FnOnce(&[u8]) -> Result<(Bytes, Reply), CommandError>,
) -> Outcome {
    call.write(key, |hash: &mut Hash, edit| {
        let old = if hash.is_empty() { None } else { hash.get(field, edit.tracer) };
        let (new, reply) = change(old.as_deref().unwrap_or(b"0"))?;
        hash.set(&[[field, &new]], edit);
        edit.changed(event);
        Ok(reply)
    })
}

fn increment(call: &mut Call) -> Outcome {
    let (place, amount) = ((call.key()?, call.word()?), call.integer()?);
    update(call, place, "hincrby", |old| {
        let old = canonical_integer(old)
            .ok_or(CommandError::fixed("ERR hash value is not an integer"))?;
        let sum = old.checked_add(amount).ok_or(CommandError::OVERFLOW)?;
        Ok((sum.into(), Reply::Integer(sum)))
    })
}

fn increment_float(call: &mut Call) -> Outcome {
    let place = (call.key()?, call.word()?);
    let amount = ExtendedFloat::parse(call.word()?).ok_or(CommandError::NOT_A_FLOAT)?;
    if amount.is_infinite() {
        return Err(CommandError::fixed("ERR value is NaN or Infinity"));
    }
    update(call, place, "hincrbyfloat", |old| {
        let old = ExtendedFloat::parse(old)
            .ok_or(CommandError::fixed("ERR hash value is not a float"))?;
        let sum = old
            .checked_add(amount)
            .ok_or(CommandError::fixed("ERR increment would produce NaN or Infinity"))?;
        let text = Bytes::from(sum.to_string().as_str());
        Ok((text.clone(), Reply::Bulk(text)))
    })
}
