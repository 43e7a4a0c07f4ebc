//! Peeking at a pipeline, so that the engine can fetch its keys from memory together.

use std::ops::Range;

use smallvec::SmallVec;

use super::Limits;
use super::resp::usual_command;
use crate::engine::number::parse_double;
use crate::engine::value::SortedSet;
use crate::engine::{ClientId, Engine};
use crate::structures::hash_table::PREFETCH_BATCH;

/// Fewer keys or members than this stay in the processor's cache anyway.
const FEWEST_KEYS: usize = 2000;

/// A wrong guess only wastes a read.
pub fn prefetch(input: &[u8], client: ClientId, engine: &Engine, limits: &Limits) {
    if prefetch_members(input, client, engine, limits).is_none() {
        prefetch_keys(input, client, engine, limits);
    }
}

/// For a run of ZADDs on one large sorted set; `None` for anything else.
fn prefetch_members(
    mut input: &[u8],
    client: ClientId,
    engine: &Engine,
    limits: &Limits,
) -> Option<()> {
    let (mut members, mut scores) = ([&input[..0]; PREFETCH_BATCH], [0.0; PREFETCH_BATCH]);
    let (mut first_key, mut found) = (None, 0);
    while found < PREFETCH_BATCH
        && let Some((key, score, member)) = take_zadd(&mut input, limits)
        && key == *first_key.get_or_insert(key)
    {
        (members[found], scores[found]) = (member, score);
        found += 1;
    }
    let key = first_key.filter(|_| found > 1)?;
    let set: &SortedSet =
        engine.keyspace().peek(engine.database_of(client), key)?.collection().ok()?;
    (set.len() >= FEWEST_KEYS).then(|| set.prefetch(&members[..found], &scores[..found]))
}

/// The key, and the last score and member.
fn take_zadd<'a>(input: &mut &'a [u8], limits: &Limits) -> Option<(&'a [u8], f64, &'a [u8])> {
    let mut spans = SmallVec::<[Range<usize>; 8]>::new();
    let length = usual_command(input, limits, |span| spans.push(span))?;
    let command = input.split_off(..length)?;
    let [name, key, .., score, member] = &spans[..] else { return None };
    let word = |span: &Range<usize>| &command[span.clone()];
    word(name).eq_ignore_ascii_case(b"ZADD").then_some(())?;
    Some((word(key), parse_double(word(score))?, word(member)))
}

/// Takes each command's second word for its key.
fn prefetch_keys(mut input: &[u8], client: ClientId, engine: &Engine, limits: &Limits) {
    if engine.keyspace().len() < FEWEST_KEYS {
        return;
    }
    let (mut keys, mut found) = ([&input[..0]; PREFETCH_BATCH], 0);
    for key in &mut keys {
        let (mut words, mut second) = (0, 0..0);
        let length = usual_command(input, limits, |span| {
            words += 1;
            if words == 2 {
                second = span;
            }
        });
        let Some(length) = length else { break };
        (*key, input) = (&input[second], &input[length..]);
        found += 1;
    }
    // A pipeline of commands on one key, such as a list, has nothing to wait for.
    if found > 1 && keys[0] != keys[found - 1] {
        engine.prefetch(client, &keys[..found]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Origin, Preset};
    use crate::net::resp::write_command;
    use crate::trace::{Timestamp, Tracer};

    #[test]
    fn only_a_run_of_zadds_on_a_large_set_has_its_members_fetched_and_nothing_changes() {
        let mut engine = Engine::new(Preset::Redis, 1, Timestamp(0));
        let client = engine.connect(None, Origin::Local);
        for number in (0..FEWEST_KEYS + 100).map(|number| number.to_string()) {
            let words = ["ZADD", "large", &number, &number].map(str::as_bytes);
            engine.execute(client, &words, Timestamp(0), &Tracer::off());
        }
        let before = engine.clone();
        let is_fetched = |lines: &[&str]| {
            let mut input = Vec::new();
            for line in lines.iter().cycle().take(PREFETCH_BATCH + 1) {
                write_command(&mut input, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>());
            }
            prefetch_members(&input, client, &engine, &Limits::default()).is_some()
        };
        assert!(is_fetched(&[
            "ZADD large -inf 7",
            "zadd large GT inf new",
            "ZADD large 50.5 2050"
        ]));
        assert!(!is_fetched(&["ZADD large 1 a", "ZADD other 1 a"]));
        assert!(!is_fetched(&["ZADD other 1 a"]));
        assert!(!is_fetched(&["ZADD large nan a"]));
        assert!(!is_fetched(&["HSET large 1 a"]));
        assert!(engine == before);
    }
}
