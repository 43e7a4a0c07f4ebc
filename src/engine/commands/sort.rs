//! SORT: order a list, set or sorted set, by its elements or by other keys that they name.

use std::ops::Range;

use crate::engine::call::{Call, as_count};
use crate::engine::command::{
    Class, Command, GROW, KeyPlaces, Movable, ONE_KEY, Outcome, Price, READ, command,
};
use crate::engine::keyspace::Ttl;
use crate::engine::number::parse_double;
use crate::engine::value::list::End;
use crate::engine::value::sorted_set::{Direction, Interval};
use crate::engine::value::{Hash, List, Set, SortedSet, StringRef};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::trace::Work;
use crate::words::msg;

const SORT_KEYS: KeyPlaces = ONE_KEY.and(Movable::AfterLast {
    options: &["STORE"],
    skipping: &[("LIMIT", 2), ("GET", 1), ("BY", 1)],
});
/// Redis calls these movable too, because BY and GET read keys that no word names.
const SORT_RO_KEYS: KeyPlaces = ONE_KEY.and(Movable::AfterLast { options: &[], skipping: &[] });
/// Every GET is done for every element, so a short command can ask for any amount of work and
/// memory. This bounds both, with each lookup counted as [`BYTES_PER_LOOKUP`] more.
const MOST_LOOKUP_BYTES: usize = 512 << 20;
const BYTES_PER_LOOKUP: usize = 64;

pub const TABLES: &[&[Command]] = &[&[
    command("SORT", "key [BY pattern] [LIMIT offset count] [GET pattern ...] [ASC|DESC] [ALPHA] [STORE destination]", -2, GROW, |call| sort(call, true))
        .about(SORT_KEYS, Class::Sort, || msg!("command-sort")).priced(Price::Sorting),
    command("SORT_RO", "key [BY pattern] [LIMIT offset count] [GET pattern ...] [ASC|DESC] [ALPHA]", -2, READ, |call| sort(call, false))
        .about(SORT_RO_KEYS, Class::Sort, || msg!("command-sort-ro")).priced(Price::Sorting),
]];

#[derive(Default)]
struct Options<'a> {
    by: Option<&'a [u8]>,
    /// BY had a pattern without a `*`, which gives every element the same weight.
    unsorted: bool,
    limit: Option<(i64, i64)>,
    gets: Vec<&'a [u8]>,
    descending: bool,
    alphabetical: bool,
    destination: Option<&'a [u8]>,
}

impl<'a> Options<'a> {
    fn parse(call: &mut Call<'a>, may_store: bool) -> Result<Self, CommandError> {
        let mut options = Self::default();
        while call.remaining() > 0 {
            if let Some(descending) = call.one_of(&[("ASC", false), ("DESC", true)]) {
                options.descending = descending;
            } else if call.option("ALPHA") {
                options.alphabetical = true;
            } else if call.remaining() > 2 && call.option("LIMIT") {
                options.limit = Some((call.integer()?, call.integer()?));
            } else if may_store && call.option("STORE") {
                options.destination = Some(call.key()?);
            } else if call.option("BY") {
                options.unsorted |= !options.by.insert(call.word()?).contains(&b'*');
            } else if call.option("GET") {
                options.gets.push(call.word()?);
            } else {
                return Err(CommandError::SYNTAX);
            }
        }
        Ok(options)
    }

    /// The places that LIMIT keeps, out of `len`.
    fn kept(&self, len: usize) -> Range<usize> {
        let (offset, count) = self.limit.unwrap_or((0, -1));
        let start = as_count(offset).unwrap_or(0).min(len);
        start..start + as_count(count).unwrap_or(len).min(len - start)
    }
}

/// Follows patterns to other keys, within a budget.
struct Lookups {
    bytes_left: usize,
}

impl Lookups {
    /// `#` is the element itself; `w:*` is the string at `w:element`; `w:*->f` is a hash's field.
    fn follow(
        &mut self,
        call: &mut Call,
        pattern: &[u8],
        element: &Bytes,
    ) -> Result<Option<Bytes>, CommandError> {
        let found =
            if pattern == b"#" { Some(element.clone()) } else { value_at(call, pattern, element) };
        let cost = BYTES_PER_LOOKUP + pattern.len() + found.as_ref().map_or(0, |value| value.len());
        self.bytes_left = (self.bytes_left.checked_sub(cost)).ok_or(CommandError::fixed(
            "ERR the BY and GET patterns would fetch more than 512 MiB",
        ))?;
        Ok(found)
    }
}

/// A key of the wrong type counts as missing.
fn value_at(call: &mut Call, pattern: &[u8], element: &[u8]) -> Option<Bytes> {
    let (prefix, rest) = pattern.split_at(memchr::memchr(b'*', pattern)?);
    let key_up_to = |end: usize| [prefix, element, &rest[1..end]].concat();
    let tracer = call.tracer;
    match memchr::memmem::find(rest, b"->").filter(|arrow| arrow + 2 < rest.len()) {
        Some(arrow) => call.read::<Hash>(&key_up_to(arrow)).ok()??.get(&rest[arrow + 2..], tracer),
        None => call.read_string(&key_up_to(rest.len())).ok()?.map(StringRef::to_bytes),
    }
}

fn sort(call: &mut Call, may_store: bool) -> Outcome {
    let (key, mut options) = (call.key()?, Options::parse(call, may_store)?);
    let mut lookups = Lookups { bytes_left: MOST_LOOKUP_BYTES };
    let source = call.fetch(key);
    let mut elements =
        source.map_or(Ok(Vec::new()), |source| elements_of(call, source, &mut options))?;
    if !options.unsorted {
        elements = in_order(call, elements, &options, &mut lookups)?;
    }
    let mut results = Vec::new();
    for element in elements {
        for pattern in &options.gets {
            results.push(lookups.follow(call, pattern, &element)?);
        }
        results.extend(options.gets.is_empty().then_some(Some(element)));
    }
    let Some(destination) = options.destination else {
        return Ok(Reply::Array(
            results.into_iter().map(|found| found.map_or(Reply::Nil, Reply::Bulk)).collect(),
        ));
    };
    let results: Vec<Bytes> = results.into_iter().map(Option::unwrap_or_default).collect();
    let list = call.build(|list: &mut List, edit| list.push(End::Tail, &results, edit));
    call.store(destination, list, Ttl::Clear, "sortstore")?;
    Ok(Reply::count(results.len()))
}

/// All the elements; or, if there is no sorting to do, only those that LIMIT keeps.
fn elements_of(
    call: &Call,
    source: Handle,
    options: &mut Options,
) -> Result<Vec<Bytes>, CommandError> {
    if let Ok(set) = call.open::<Set>(source) {
        // What is stored, or what a script sees, must not depend on the order of a hash table.
        if options.unsorted && (options.destination.is_some() || call.engine.clients.in_script) {
            (options.unsorted, options.alphabetical, options.by) = (false, true, None);
        }
        let kept = if options.unsorted { options.kept(set.len()) } else { 0..set.len() };
        call.tracer.count(Work::Visited, kept.end);
        return Ok(set.iter().take(kept.end).skip(kept.start).collect());
    }
    let backwards = options.unsorted && options.descending;
    let wanted = |len: usize| match if options.unsorted { options.kept(len) } else { 0..len } {
        kept if backwards => len - kept.end..len - kept.start,
        kept => kept,
    };
    let mut elements: Vec<Bytes> = match call.open::<List>(source) {
        Ok(list) => list.range(wanted(list.len()), call.tracer).collect(),
        Err(_) => {
            let set = call.open::<SortedSet>(source)?;
            let ranks = Interval::of_ranks(wanted(set.len()));
            set.range(ranks, Direction::Ascending, 0, call.tracer)
                .map(|(member, _)| member)
                .collect()
        }
    };
    if backwards {
        elements.reverse();
    }
    Ok(elements)
}

/// The elements that LIMIT keeps, sorted.
fn in_order(
    call: &mut Call,
    elements: Vec<Bytes>,
    options: &Options,
    lookups: &mut Lookups,
) -> Result<Vec<Bytes>, CommandError> {
    let (mut weighed, mut all_numbers) = (Vec::with_capacity(elements.len()), true);
    for element in elements {
        let weight = match options.by {
            Some(pattern) => lookups.follow(call, pattern, &element)?,
            None => Some(element.clone()),
        };
        // Numbers that tie go by the element; texts that tie stay as they were.
        let rank = if options.alphabetical {
            (0.0, weight)
        } else {
            let number = weight.map_or(Some(0.0), |text| parse_double(&text));
            all_numbers &= number.is_some();
            (number.unwrap_or_default(), Some(element.clone()))
        };
        weighed.push((rank, element));
    }
    if !all_numbers {
        return Err(CommandError::fixed("ERR One or more scores can't be converted into double"));
    }
    weighed.sort_by(|(a, _), (b, _)| {
        call.tracer.count(Work::Compared, 1);
        let order = a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal);
        if options.descending { order.reverse() } else { order }
    });
    Ok(weighed.drain(options.kept(weighed.len())).map(|(_, element)| element).collect())
}
