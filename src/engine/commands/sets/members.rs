//! Commands on one set.

use super::set_reply;
use crate::engine::call::{Call, Scanned, integer};
use crate::engine::command::{
    Class, Command, Flags, GROW, ONE_KEY, Outcome, Price, READ, READ_UNORDERED, Unit, WRITE,
    command,
};
use crate::engine::value::Set;
use crate::engine::value::set::Draw;
use crate::engine::{CommandError, Reply};
use crate::trace::Work;
use crate::words::msg;

const MEMBERS: &str = "key member [member ...]";

pub const COMMANDS: &[Command] = &[
    command("SADD", MEMBERS, -3, GROW, |call| {
        let (key, members) = (call.key()?, call.rest());
        add(call, key, members).map(Reply::count)
    })
    .about(ONE_KEY, Class::SetEdit, || msg!("command-sadd"))
    .per(Unit::Member),
    command("SREM", MEMBERS, -3, WRITE, |call| {
        let (key, members) = (call.key()?, call.rest());
        remove(call, key, members).map(Reply::count)
    })
    .about(ONE_KEY, Class::SetEdit, || msg!("command-srem"))
    .per(Unit::Member),
    command("SISMEMBER", "key member", 3, READ, contains)
        .about(ONE_KEY, Class::SetLookup, || msg!("command-sismember")),
    command("SMISMEMBER", MEMBERS, -3, READ, contains_each)
        .about(ONE_KEY, Class::SetLookup, || msg!("command-smismember"))
        .per(Unit::Member),
    command("SCARD", "key", 2, READ, size)
        .about(ONE_KEY, Class::Constant, || msg!("command-scard")),
    command("SMEMBERS", "key", 2, READ_UNORDERED, members).about(
        ONE_KEY,
        Class::AllElements,
        || msg!("command-smembers"),
    ),
    command("SRANDMEMBER", "key [count]", -2, READ_UNORDERED, random).about(
        ONE_KEY,
        Class::Sample,
        || msg!("command-srandmember"),
    ),
    command("SPOP", "key [count]", -2, WRITE.union(Flags::UNORDERED), pop)
        .about(ONE_KEY, Class::SetEdit, || msg!("command-spop"))
        .per(Unit::Member),
    command("SSCAN", "key cursor [MATCH pattern] [COUNT count]", -3, READ, scan)
        .about(ONE_KEY, Class::Scan, || msg!("command-sscan"))
        .priced(Price::NamedValues),
];

pub(super) fn add(call: &mut Call, key: &[u8], members: &[&[u8]]) -> Result<usize, CommandError> {
    call.write(key, |set: &mut Set, edit| {
        let added = set.add_all(members, edit);
        if added > 0 {
            edit.changed_many("sadd", added);
        }
        Ok(added)
    })
}

pub(super) fn remove(
    call: &mut Call,
    key: &[u8],
    members: &[&[u8]],
) -> Result<usize, CommandError> {
    let removed = call.modify(key, |set: &mut Set, edit| {
        let removed = members.iter().filter(|member| set.remove(member, edit)).count();
        if removed > 0 {
            edit.changed_many("srem", removed);
        }
        Ok(removed)
    })?;
    Ok(removed.unwrap_or(0))
}

fn contains(call: &mut Call) -> Outcome {
    let (key, member, tracer) = (call.key()?, call.word()?, call.tracer);
    Ok(Reply::flag(call.read::<Set>(key)?.is_some_and(|set| set.contains(member, tracer))))
}

fn contains_each(call: &mut Call) -> Outcome {
    let (key, members, tracer) = (call.key()?, call.rest(), call.tracer);
    let set = call.read::<Set>(key)?;
    let verdicts = members.iter().map(|member| set.is_some_and(|set| set.contains(member, tracer)));
    Ok(Reply::Array(verdicts.map(Reply::flag).collect()))
}

fn size(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::count(call.read::<Set>(key)?.map_or(0, Set::len)))
}

fn members(call: &mut Call) -> Outcome {
    let (key, tracer) = (call.key()?, call.tracer);
    let set = call.read::<Set>(key)?;
    tracer.count(Work::Visited, set.map_or(0, Set::len));
    Ok(set_reply(set.into_iter().flat_map(Set::iter)))
}

fn random(call: &mut Call) -> Outcome {
    let (key, count, mut random) = (call.key()?, call.optional_word(), call.random());
    call.end()?;
    let Some(count) = count else {
        let member = call.read::<Set>(key)?.and_then(|set| set.random(&mut random));
        call.tracer.count(Work::Visited, member.iter().len());
        return Ok(member.map_or(Reply::Nil, Reply::Bulk));
    };
    let draw = Draw::of(integer(count)?, false)?;
    let drawn = call.read::<Set>(key)?.map(|set| set.draw(draw, &mut random)).transpose()?;
    call.tracer.count(Work::Visited, drawn.as_ref().map_or(0, Vec::len));
    Ok(Reply::Array(drawn.into_iter().flatten().map(Reply::Bulk).collect()))
}

fn pop(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let count = match call.remaining() {
        0 => None,
        1 => Some(call.count_from(0, CommandError::NOT_POSITIVE)?),
        _ => return Err(CommandError::SYNTAX),
    };
    let popped = call.modify(key, |set: &mut Set, edit| {
        let popped = match count {
            None => set.random(edit.random).into_iter().collect(),
            Some(count) => set.draw(Draw::Distinct(count), edit.random)?,
        };
        for member in &popped {
            set.remove(member, edit);
            edit.changed("spop");
        }
        Ok(popped)
    })?;
    let mut popped = popped.unwrap_or_default();
    Ok(if count.is_some() {
        set_reply(popped)
    } else {
        popped.pop().map_or(Reply::Nil, Reply::Bulk)
    })
}

fn scan(call: &mut Call) -> Outcome {
    // Redis looks at the options only once it has a set to scan.
    let (key, cursor, options, tracer) =
        (call.key()?, call.cursor()?, call.scan_options(Scanned::Members), call.tracer);
    let Some(set) = call.read::<Set>(key)? else { return Ok(Reply::page(0, Vec::new())) };
    let options = options?;
    let (next, found) = set.scan(cursor, options.count, tracer);
    let admitted = found.into_iter().filter(|member| options.admits(member));
    Ok(Reply::page(next, admitted.map(Reply::Bulk).collect()))
}
