//! Members in no particular order. In a large set they come from the dict, not the skip list.

use super::listing;
use crate::engine::Reply;
use crate::engine::call::{Call, Scanned};
use crate::engine::command::{Class, Command, ONE_KEY, Outcome, Price, READ, command};
use crate::engine::number::{format_double, format_with_17_digits};
use crate::engine::value::SortedSet;
use crate::engine::value::set::{Draw, negatable};
use crate::engine::value::sorted_set::Scored;
use crate::structures::arena::Id;
use crate::structures::hash_table::HashTable;
use crate::structures::random::Random;
use crate::trace::Work;
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("ZRANDMEMBER", "key [count [WITHSCORES]]", -2, READ, random).about(
        ONE_KEY,
        Class::Sample,
        || msg!("command-zrandmember"),
    ),
    command("ZSCAN", "key cursor [MATCH pattern] [COUNT count]", -3, READ, scan)
        .about(ONE_KEY, Class::Scan, || msg!("command-zscan"))
        .priced(Price::NamedValues),
];

fn entry(dict: &HashTable<f64>, id: Id) -> Scored {
    (dict.key(id).clone(), *dict.value(id))
}

fn random(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let count = (call.remaining() > 0).then(|| negatable(call.integer()?)).transpose()?;
    let with_scores = call.option("WITHSCORES");
    call.end()?;
    let (draw, mut random) = (Draw::of(count.unwrap_or(1), with_scores)?, call.random());
    let mut drawn = Vec::new();
    if let Some(set) = call.read::<SortedSet>(key)? {
        let one = |random: &mut Random| Some(entry(set.dict()?, set.dict()?.random_id(random)?));
        drawn = draw.among(set.len(), &mut random, || set.iter().collect(), one, size_of_val)?;
    }
    call.tracer.count(Work::Visited, drawn.len());
    Ok(match count {
        Some(_) => listing(drawn, with_scores),
        None => drawn.pop().map_or(Reply::Nil, |(member, _)| Reply::Bulk(member)),
    })
}

fn scan(call: &mut Call) -> Outcome {
    let (key, cursor, tracer) = (call.key()?, call.cursor()?, call.tracer);
    // A mistake in the options goes unnoticed if the key is missing.
    let options = call.scan_options(Scanned::Members);
    let Some(set) = call.read::<SortedSet>(key)? else { return Ok(Reply::page(0, Vec::new())) };
    let options = options?;
    let (next, found, format): (_, Vec<Scored>, fn(f64) -> String) = match set.dict() {
        None => {
            tracer.count(Work::Visited, set.len());
            (0, set.iter().collect(), format_double)
        }
        Some(dict) => {
            let (next, ids) = dict.scan_some(cursor, options.count, tracer);
            (next, ids.into_iter().map(|id| entry(dict, id)).collect(), format_with_17_digits)
        }
    };
    let admitted = found.into_iter().filter(|(member, _)| options.admits(member));
    let items =
        admitted.flat_map(|(member, score)| [Reply::Bulk(member), Reply::bulk(format(score))]);
    Ok(Reply::page(next, items.collect()))
}
