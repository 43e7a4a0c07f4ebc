//! The keys that expired, were evicted or were deleted.

use super::NAMED;
use crate::trace::{Reason, Trace};
use crate::words::{Argument, Message, list, msg};

/// Which of the keys are named. The others are counted.
#[derive(Clone, Copy)]
pub enum Naming {
    First,
    None,
}

/// `a and b`, `a, b, c and 40 more`, `43 keys`.
pub fn names(trace: &Trace, reason: Reason, naming: Naming) -> Option<Argument> {
    let count = Some(trace.departed(reason)).filter(|&count| count > 0)?;
    let known = trace.departures.iter().filter(|departure| departure.reason == reason);
    let named = known.take(if matches!(naming, Naming::First) { NAMED } else { 0 });
    let mut names: Vec<Argument> = named.map(|departure| departure.key.into()).collect();
    match count - names.len() as u64 {
        0 => {}
        _ if names.is_empty() => names.push(msg!("summary-keys", count = count).into()),
        more => names.push(msg!("summary-more", count = more).into()),
    }
    Some(list(names))
}

pub fn sentence(trace: &Trace, reason: Reason, naming: Naming) -> Option<Message> {
    let (keys, count) = (names(trace, reason, naming)?, trace.departed(reason));
    Some(match reason {
        Reason::Expired => msg!("summary-expired", keys = keys),
        Reason::Evicted => msg!("summary-evicted", keys = keys, count = count),
        Reason::Deleted => msg!("summary-deleted", keys = keys, count = count),
    })
}

/// A line for the log: `a and b expired`.
pub fn departed(trace: &Trace, reason: Reason) -> Option<Message> {
    let (keys, count) = (names(trace, reason, Naming::First)?, trace.departed(reason));
    match reason {
        Reason::Expired => Some(msg!("departed-expired", keys = keys)),
        Reason::Evicted => Some(msg!("departed-evicted", keys = keys, count = count)),
        // The command's reply tells of these.
        Reason::Deleted => None,
    }
}
