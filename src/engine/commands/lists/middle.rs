//! Reading and changing a list by index or by value.

use crate::engine::call::{Call, integer};
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, Price, READ, WRITE, command};
use crate::engine::value::List;
use crate::engine::value::list::{End, index_range, index_within};
use crate::engine::value::set::negatable;
use crate::engine::{CommandError, Reply};
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("LLEN", "key", 2, READ, length)
        .about(ONE_KEY, Class::Constant, || msg!("command-llen")),
    command("LINDEX", "key index", 3, READ, get)
        .about(ONE_KEY, Class::ListWalk, || msg!("command-lindex"))
        .priced(Price::ListIndex),
    command("LRANGE", "key start stop", 4, READ, range)
        .about(ONE_KEY, Class::ListWalk, || msg!("command-lrange"))
        .priced(Price::ListIndex),
    command("LPOS", "key element [RANK rank] [COUNT matches] [MAXLEN length]", -3, READ, position)
        .about(ONE_KEY, Class::AllElements, || msg!("command-lpos"))
        .priced(Price::NamedValues),
    command("LSET", "key index element", 4, GROW, set)
        .about(ONE_KEY, Class::ListWalk, || msg!("command-lset"))
        .priced(Price::ListIndex),
    command("LINSERT", "key BEFORE|AFTER pivot element", 5, GROW, insert)
        .about(ONE_KEY, Class::AllElements, || msg!("command-linsert"))
        .priced(Price::NamedValues),
    command("LREM", "key count element", 4, WRITE, remove)
        .about(ONE_KEY, Class::AllElements, || msg!("command-lrem"))
        .priced(Price::NamedValues),
    command("LTRIM", "key start stop", 4, WRITE, trim)
        .about(ONE_KEY, Class::AllElements, || msg!("command-ltrim")),
];

fn length(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::count(call.read::<List>(key)?.map_or(0, List::len)))
}

fn get(call: &mut Call) -> Outcome {
    let (key, index, tracer) = (call.key()?, call.word()?, call.tracer);
    let Some(list) = call.read::<List>(key)? else { return Ok(Reply::Nil) };
    let index = index_within(integer(index)?, list.len());
    let element = index.and_then(|index| list.range(index..index + 1, tracer).next());
    Ok(element.map_or(Reply::Nil, Reply::Bulk))
}

fn range(call: &mut Call) -> Outcome {
    let (key, start, stop, tracer) = (call.key()?, call.integer()?, call.integer()?, call.tracer);
    let Some(list) = call.read::<List>(key)? else { return Ok(Reply::Array(Vec::new())) };
    let range = index_range(start, stop, list.len());
    let mut elements = Vec::with_capacity(range.len());
    list.range(range, tracer).for_each(|element| elements.push(Reply::Bulk(element)));
    Ok(Reply::Array(elements))
}

/// A signed count: its sign picks the end to start from, and zero means no limit.
fn from_either_end(count: i64) -> (End, usize) {
    let size = usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX);
    (if count < 0 { End::Tail } else { End::Head }, unlimited_if_zero(size))
}

fn unlimited_if_zero(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

/// The options of LPOS.
struct Search {
    rank: i64,
    count: Option<usize>,
    most_compared: usize,
}

impl Search {
    fn parse(call: &mut Call) -> Result<Self, CommandError> {
        let mut search = Self { rank: 1, count: None, most_compared: 0 };
        while call.remaining() > 0 {
            if call.option("RANK") {
                search.rank = Some(negatable(call.integer()?)?)
                    .filter(|&rank| rank != 0)
                    .ok_or(RANK_IS_ZERO)?;
            } else if call.option("COUNT") {
                search.count =
                    Some(call.count_from(0, CommandError::fixed("ERR COUNT can't be negative"))?);
            } else if call.option("MAXLEN") {
                search.most_compared =
                    call.count_from(0, CommandError::fixed("ERR MAXLEN can't be negative"))?;
            } else {
                return Err(CommandError::SYNTAX);
            }
        }
        Ok(search)
    }
}

const RANK_IS_ZERO: CommandError = CommandError::fixed(
    "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... \
     or use negative to start from the end of the list",
);

fn position(call: &mut Call) -> Outcome {
    let (key, element, search, tracer) =
        (call.key()?, call.word()?, Search::parse(call)?, call.tracer);
    let (from, rank) = from_either_end(search.rank);
    let mut found = call.read::<List>(key)?.into_iter().flat_map(|list| {
        let compared =
            list.matches(element, from, tracer).take(unlimited_if_zero(search.most_compared));
        let index = move |passed| if from == End::Head { passed } else { list.len() - 1 - passed };
        let matches = compared.enumerate().filter(|(_, equal)| *equal).skip(rank - 1);
        matches.map(move |(passed, _)| Reply::count(index(passed)))
    });
    Ok(match search.count {
        None => found.next().unwrap_or(Reply::Nil),
        Some(count) => Reply::Array(found.take(unlimited_if_zero(count)).collect()),
    })
}

fn set(call: &mut Call) -> Outcome {
    let (key, index, element) = (call.key()?, call.word()?, call.word()?);
    let reply = call.modify(key, |list: &mut List, edit| {
        let index = index_within(integer(index)?, list.len());
        list.set(index.ok_or(CommandError::fixed("ERR index out of range"))?, element, edit);
        edit.changed("lset");
        Ok(Reply::OK)
    })?;
    reply.ok_or(CommandError::NO_SUCH_KEY)
}

fn insert(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let side =
        call.one_of(&[("BEFORE", End::Head), ("AFTER", End::Tail)]).ok_or(CommandError::SYNTAX)?;
    let (pivot, element) = (call.word()?, call.word()?);
    let reply = call.modify(key, |list: &mut List, edit| {
        if !list.insert(pivot, side, element, edit) {
            return Ok(Reply::Integer(-1));
        }
        edit.changed("linsert");
        Ok(Reply::count(list.len()))
    })?;
    Ok(reply.unwrap_or(Reply::Integer(0)))
}

fn remove(call: &mut Call) -> Outcome {
    let (key, count, element) = (call.key()?, negatable(call.integer()?)?, call.word()?);
    let (from, most) = from_either_end(count);
    let removed = call.modify(key, |list: &mut List, edit| {
        let removed = list.remove(element, from, most, edit);
        if removed > 0 {
            edit.changed_many("lrem", removed);
        }
        Ok(removed)
    })?;
    Ok(Reply::count(removed.unwrap_or(0)))
}

fn trim(call: &mut Call) -> Outcome {
    let (key, start, stop) = (call.key()?, call.integer()?, call.integer()?);
    call.modify(key, |list: &mut List, edit| {
        let before = list.len();
        list.trim(index_range(start, stop, before), edit);
        edit.changed_many("ltrim", before - list.len());
        Ok(())
    })?;
    Ok(Reply::OK)
}
