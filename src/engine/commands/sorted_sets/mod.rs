//! Sorted sets: members kept in order of score.

mod algebra;
mod combining;
mod members;
mod popping;
mod ranges;
mod sampling;
mod selection;

pub(super) use self::members::{AddOptions, add_all};
use crate::engine::Reply;
use crate::engine::call::Call;
use crate::engine::command::{Command, Outcome};
use crate::engine::keyspace::Ttl;
use crate::engine::value::SortedSet;
use crate::engine::value::sorted_set::Scored;

pub const TABLES: &[&[Command]] = &[
    members::COMMANDS,
    ranges::COMMANDS,
    popping::COMMANDS,
    combining::COMMANDS,
    sampling::COMMANDS,
];

fn pair((member, score): Scored) -> (Reply, Reply) {
    (Reply::Bulk(member), Reply::Double(score))
}

fn listing(entries: impl IntoIterator<Item = Scored>, with_scores: bool) -> Reply {
    if with_scores {
        return Reply::Pairs(entries.into_iter().map(pair).collect());
    }
    Reply::Array(entries.into_iter().map(|(member, _)| Reply::Bulk(member)).collect())
}

/// Replaces a key with a sorted set of these distinct members, and counts them.
pub(super) fn store(
    call: &mut Call,
    key: &[u8],
    entries: &[Scored],
    event: &'static str,
) -> Outcome {
    let set = call.build(|set: &mut SortedSet, edit| set.fill(entries, edit));
    call.store(key, set, Ttl::Clear, event)?;
    Ok(Reply::count(entries.len()))
}
