//! Setting, reading and removing TTLs.

use crate::engine::call::{Call, TimeUnit, integer};
use crate::engine::command::{Class, Command, ONE_KEY, Outcome, READ, WRITE, command};
use crate::engine::{CommandError, Reply};
use crate::trace::Timestamp;
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[&[
    command("EXPIRE", "key seconds [NX|XX|GT|LT]", -3, WRITE, |call| {
        expire(call, TimeUnit::Seconds)
    })
    .about(ONE_KEY, Class::Deadline, || msg!("command-expire")),
    command("PEXPIRE", "key milliseconds [NX|XX|GT|LT]", -3, WRITE, |call| {
        expire(call, TimeUnit::Milliseconds)
    })
    .about(ONE_KEY, Class::Deadline, || msg!("command-pexpire")),
    command("EXPIREAT", "key unix-seconds [NX|XX|GT|LT]", -3, WRITE, |call| {
        expire(call, TimeUnit::UnixSeconds)
    })
    .about(ONE_KEY, Class::Deadline, || msg!("command-expireat")),
    command("PEXPIREAT", "key unix-milliseconds [NX|XX|GT|LT]", -3, WRITE, |call| {
        expire(call, TimeUnit::UnixMilliseconds)
    })
    .about(ONE_KEY, Class::Deadline, || msg!("command-pexpireat")),
    command("TTL", "key", 2, READ, |call| time_since(call, call.now(), 1000)).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-ttl"),
    ),
    command("PTTL", "key", 2, READ, |call| time_since(call, call.now(), 1)).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-pttl"),
    ),
    command("EXPIRETIME", "key", 2, READ, |call| time_since(call, Timestamp(0), 1000)).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-expiretime"),
    ),
    command("PEXPIRETIME", "key", 2, READ, |call| time_since(call, Timestamp(0), 1)).about(
        ONE_KEY,
        Class::Constant,
        || msg!("command-pexpiretime"),
    ),
    command("PERSIST", "key", 2, WRITE, persist)
        .about(ONE_KEY, Class::Constant, || msg!("command-persist")),
]];

#[derive(Clone, Copy, PartialEq)]
enum Condition {
    NoTtl,
    HasTtl,
    Later,
    Sooner,
}

fn conditions(call: &mut Call) -> Result<Vec<Condition>, CommandError> {
    use Condition::*;
    let keywords = [("NX", NoTtl), ("XX", HasTtl), ("GT", Later), ("LT", Sooner)];
    let given: Vec<Condition> = std::iter::from_fn(|| call.one_of(&keywords)).collect();
    if let Some(word) = call.optional_word() {
        return Err(CommandError::new(format!(
            "ERR Unsupported option {}",
            CommandError::quoting(word)
        )));
    }
    if given.contains(&NoTtl) && given.iter().any(|&other| other != NoTtl) {
        return Err(CommandError::fixed(
            "ERR NX and XX, GT or LT options at the same time are not compatible",
        ));
    }
    if given.contains(&Later) && given.contains(&Sooner) {
        return Err(CommandError::fixed(
            "ERR GT and LT options at the same time are not compatible",
        ));
    }
    Ok(given)
}

fn expire(call: &mut Call, unit: TimeUnit) -> Outcome {
    let (key, amount, conditions) = (call.key()?, call.word()?, conditions(call)?);
    let deadline = (unit.deadline(integer(amount)?, call.now()))
        .ok_or_else(|| CommandError::invalid_expire_time(call.command.name))?;
    let Some(handle) = call.locate(key).found() else { return Ok(Reply::flag(false)) };
    let current = call.entry(handle).deadline();
    let allowed = conditions.iter().all(|condition| match condition {
        Condition::NoTtl => current.is_none(),
        Condition::HasTtl => current.is_some(),
        Condition::Later => current.is_some_and(|current| deadline > current),
        Condition::Sooner => current.is_none_or(|current| deadline < current),
    });
    if allowed {
        call.engine.keyspace.set_deadline(handle, Some(deadline), call.tracer);
    } else {
        call.touch(handle);
    }
    Ok(Reply::flag(allowed))
}

/// The time from `origin` to a key's deadline, to the nearest unit.
fn time_since(call: &mut Call, origin: Timestamp, unit_ms: u64) -> Outcome {
    let key = call.key()?;
    Ok(Reply::Integer(match call.inspect(key).map(|handle| call.entry(handle).deadline()) {
        None => -2,
        Some(None) => -1,
        Some(Some(deadline)) => {
            ((deadline.ms_since(origin).unsigned_abs() + unit_ms / 2) / unit_ms) as i64
        }
    }))
}

fn persist(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let Some(handle) = call.locate(key).found() else { return Ok(Reply::flag(false)) };
    let had_ttl = call.entry(handle).deadline().is_some();
    if had_ttl {
        call.engine.keyspace.set_deadline(handle, None, call.tracer);
    } else {
        call.touch(handle);
    }
    Ok(Reply::flag(had_ttl))
}
