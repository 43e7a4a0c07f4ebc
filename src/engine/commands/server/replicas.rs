//! WAIT and WAITAOF. They count the replicas that have a write, and keyglass has none.

use crate::engine::call::{Call, TimeUnit};
use crate::engine::command::{Class, Command, Flags, NO_KEY, Outcome, command};
use crate::engine::value::List;
use crate::engine::{CommandError, Reply};
use crate::trace::Timestamp;
use crate::words::msg;

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("WAIT", "numreplicas timeout", 3, Flags::BLOCKING, wait)
        .about(NO_KEY, Class::Constant, || msg!("command-wait")),
    command("WAITAOF", "numlocal numreplicas timeout", 4, Flags::BLOCKING, wait_for_disks)
        .about(NO_KEY, Class::Constant, || msg!("command-waitaof")),
];

fn wait(call: &mut Call) -> Outcome {
    let (replicas, deadline) = (call.integer()?, deadline(call)?);
    Ok(wait_for(replicas, deadline, Reply::Integer(0), call))
}

fn wait_for_disks(call: &mut Call) -> Outcome {
    let local = call.integer()?;
    if !(0..=1).contains(&local) {
        return Err(CommandError::fixed("ERR value is out of range, value must between 0 and 1"));
    }
    let replicas = call.integer().ok().filter(|&replicas| replicas >= 0);
    let (replicas, deadline) = (replicas.ok_or(CommandError::NOT_POSITIVE)?, deadline(call)?);
    if local == 1 {
        return Err(CommandError::fixed(
            "ERR WAITAOF cannot be used when numlocal is set but appendonly is disabled.",
        ));
    }
    Ok(wait_for(replicas, deadline, Reply::Array(vec![Reply::Integer(0); 2]), call))
}

/// A client that wants a replica waits for no key, so only its timeout ends the wait.
fn wait_for(replicas: i64, deadline: Option<Timestamp>, none: Reply, call: &mut Call) -> Reply {
    if replicas > 0 { call.block::<List>(&[], deadline, none) } else { none }
}

/// From a timeout in milliseconds. Zero means never.
fn deadline(call: &mut Call) -> Result<Option<Timestamp>, CommandError> {
    match call.integer() {
        Err(_) => Err(CommandError::fixed("ERR timeout is not an integer or out of range")),
        Ok(..0) => Err(CommandError::fixed("ERR timeout is negative")),
        Ok(0) => Ok(None),
        Ok(ms) => (TimeUnit::Milliseconds.deadline(ms, call.now()).map(Some))
            .ok_or(CommandError::fixed("ERR timeout is out of range")),
    }
}
