//! Entries that were delivered and not yet acknowledged: listing, acknowledging and claiming them.

use super::{ensure_room, greet, id_reply, ids, no_key_or_group, note_bookkeeping};
use crate::engine::call::{Call, integer};
use crate::engine::command::{Class, Command, ONE_KEY, Outcome, Price, READ, Unit, WRITE, command};
use crate::engine::keyspace::Place;
use crate::engine::value::stream::{Claim, Claimed, Delivery, Group, Reader, StreamId};
use crate::engine::value::{Edit, Stream};
use crate::engine::{CommandError, Reply};
use crate::structures::radix_tree::Direction::{Backward, Forward};
use crate::trace::{Timestamp, Work};
use crate::words::msg;

const LIST: &str = "key group [[IDLE min-idle-ms] start end count [consumer]]";
const CLAIM: &str = "key group consumer min-idle-ms id [id ...] [IDLE ms] [TIME unix-ms] \
                     [RETRYCOUNT count] [FORCE] [JUSTID] [LASTID last-id]";
const AUTO_CLAIM: &str = "key group consumer min-idle-ms start [COUNT count] [JUSTID]";

pub const COMMANDS: &[Command] = &[
    command("XACK", "key group id [id ...]", -4, WRITE, acknowledge)
        .about(ONE_KEY, Class::PendingFind, || msg!("command-xack"))
        .per(Unit::Entry),
    command("XPENDING", LIST, -3, READ, list)
        .about(ONE_KEY, Class::PendingRange, || msg!("command-xpending"))
        .priced(Price::PendingScan),
    command("XCLAIM", CLAIM, -6, WRITE, claim)
        .about(ONE_KEY, Class::StreamFind, || msg!("command-xclaim"))
        .per(Unit::Entry)
        .priced(Price::StreamSeeks),
    command("XAUTOCLAIM", AUTO_CLAIM, -6, WRITE, auto_claim)
        .about(ONE_KEY, Class::StreamFind, || msg!("command-xautoclaim"))
        .per(Unit::Entry)
        .priced(Price::PendingScan),
];

const USUAL_AUTO_CLAIM_COUNT: usize = 100;
/// XAUTOCLAIM looks at no more than this many entries for each that it is asked to claim.
const ATTEMPTS_PER_CLAIM: usize = 10;
/// Redis's bound on that count.
const GREATEST_AUTO_CLAIM_COUNT: i64 = i64::MAX / 16;

/// Edits a stream that has this group, which counts as a read. `None` if there is no such group.
fn with_group(
    call: &mut Call,
    (key, group): (&[u8], &[u8]),
    work: impl FnOnce(&mut Stream, &mut Edit) -> Outcome,
) -> Result<Option<Reply>, CommandError> {
    let Some(handle) = call.inspect(key) else { return Ok(None) };
    call.write_at(Place::Found(handle), key, |stream: &mut Stream, edit| {
        stream.group(group).is_some().then(|| work(stream, edit)).transpose()
    })
}

fn acknowledge(call: &mut Call) -> Outcome {
    let (key, group, words) = (call.key()?, call.word()?, call.rest());
    let reply = with_group(call, (key, group), |stream, edit| {
        let ids = ids::all_exact(words)?.into_iter();
        let count = ids.filter(|&id| stream.acknowledge(group, id, edit.tracer)).count();
        note_bookkeeping(count, edit);
        Ok(Reply::count(count))
    })?;
    Ok(reply.unwrap_or(Reply::Integer(0)))
}

/// What the long form of XPENDING asks for.
struct Listing<'a> {
    least_idle_ms: i64,
    start: StreamId,
    end: StreamId,
    count: usize,
    consumer: Option<&'a [u8]>,
}

fn listing<'a>(call: &mut Call<'a>) -> Result<Listing<'a>, CommandError> {
    if !(3..=6).contains(&call.remaining()) {
        return Err(CommandError::SYNTAX);
    }
    let least_idle_ms = if call.option("IDLE") { call.integer()? } else { 0 };
    let (start, end, count) = (call.word()?, call.word()?, call.integer()?);
    Ok(Listing {
        least_idle_ms,
        start: ids::start(start)?,
        end: ids::end(end)?,
        count: usize::try_from(count.max(0)).unwrap_or(usize::MAX),
        consumer: call.optional_word(),
    })
}

fn list(call: &mut Call) -> Outcome {
    let (key, name, now, tracer) = (call.key()?, call.word()?, call.now(), call.tracer);
    let listing = (call.remaining() > 0).then(|| listing(call)).transpose()?;
    let group = call.read::<Stream>(key)?.and_then(|stream| stream.group(name));
    let group = group.ok_or_else(|| no_key_or_group(key, name, ""))?;
    let Some(Listing { least_idle_ms, start, end, count, consumer }) = listing else {
        return Ok(summary(group));
    };
    let pending: Box<dyn Iterator<Item = (StreamId, &Delivery)>> = match consumer {
        Some(consumer) => Box::new(group.pending_of(consumer, start)),
        None => Box::new(group.pending_from(start, Forward)),
    };
    let in_range =
        pending.take_while(|(id, _)| *id <= end).inspect(|_| tracer.count(Work::Visited, 1));
    let idle = in_range.filter(|(_, delivery)| delivery.idle_ms(now) >= least_idle_ms);
    let rows = idle.take(count).map(|(id, delivery)| {
        let [idle, count] = [delivery.idle_ms(now), delivery.count].map(Reply::Integer);
        Reply::Array(vec![id_reply(id), Reply::Bulk(delivery.consumer.clone()), idle, count])
    });
    Ok(Reply::Array(rows.collect()))
}

fn summary(group: &Group) -> Reply {
    let end = |from, direction| {
        group.pending_from(from, direction).next().map_or(Reply::Nil, |(id, _)| id_reply(id))
    };
    let busy = group.consumers().filter(|(_, consumer)| consumer.pending_count() > 0);
    let rows = busy.map(|(name, consumer)| {
        Reply::bulks([name.clone(), (consumer.pending_count() as i64).into()])
    });
    Reply::Array(vec![
        Reply::count(group.pending_count()),
        end(StreamId::MIN, Forward),
        end(StreamId::MAX, Backward),
        if group.pending_count() == 0 { Reply::NilArray } else { Reply::Array(rows.collect()) },
    ])
}

fn number(word: &[u8], what: &str, command: &str) -> Result<i64, CommandError> {
    integer(word)
        .map_err(|_| CommandError::new(format!("ERR Invalid {what} argument for {command}")))
}

/// Reads XCLAIM's options into `claim`, and gives its LASTID.
fn claim_options(words: &[&[u8]], claim: &mut Claim) -> Result<StreamId, CommandError> {
    let (mut words, mut last_id, now) = (words.iter(), StreamId::MIN, claim.by.now);
    let mut delivered_at = now;
    while let Some(&word) = words.next() {
        let mut value = || words.next().ok_or_else(|| unrecognized(word));
        match &*word.to_ascii_uppercase() {
            b"FORCE" => claim.is_forced = true,
            b"JUSTID" => claim.is_id_only = true,
            b"IDLE" => {
                let idle_ms = number(value()?, "IDLE option", "XCLAIM")?;
                delivered_at = Timestamp(now.0.saturating_sub(idle_ms));
            }
            b"TIME" => delivered_at = Timestamp(number(value()?, "TIME option", "XCLAIM")?),
            b"RETRYCOUNT" => {
                let count = number(value()?, "RETRYCOUNT option", "XCLAIM")?;
                claim.deliveries = Some(count).filter(|&count| count >= 0);
            }
            b"LASTID" => last_id = ids::exact(value()?)?,
            _ => return Err(unrecognized(word)),
        }
    }
    // A client's clock may be wrong, so an impossible time is not an error.
    claim.delivered_at = if (0..=now.0).contains(&delivered_at.0) { delivered_at } else { now };
    Ok(last_id)
}

fn unrecognized(option: &[u8]) -> CommandError {
    CommandError::new(format!(
        "ERR Unrecognized XCLAIM option '{}'",
        String::from_utf8_lossy(option)
    ))
}

fn claim(call: &mut Call) -> Outcome {
    let (key, group, consumer) = (call.key()?, call.word()?, call.word()?);
    let (reader, least_idle, words) =
        (Reader { group, consumer, now: call.now() }, call.word()?, call.rest());
    ensure_room(call, &[key], reader, |_, _| words.len())?;
    let reply = with_group(call, (key, group), |stream, edit| {
        let mut claim = Claim::new(reader, number(least_idle, "min-idle-time", "XCLAIM")?);
        let ids: Vec<_> = words.iter().map_while(|word| ids::exact(word).ok()).collect();
        let last_id = claim_options(&words[ids.len()..], &mut claim)?;
        if let Some(behind) = stream.group(group).filter(|group| group.cursor < last_id) {
            stream.set_cursor(group, last_id, behind.entries_read, edit.tracer);
        }
        greet(stream, reader, edit);
        let taken = ids.into_iter().filter_map(|id| match stream.claim(id, claim, edit.tracer) {
            Claimed::Taken(reply) => Some(reply),
            Claimed::Vanished | Claimed::Left => None,
        });
        let taken: Vec<Reply> = taken.collect();
        note_bookkeeping(taken.len(), edit);
        Ok(Reply::Array(taken))
    })?;
    reply.ok_or_else(|| no_key_or_group(key, group, ""))
}

fn auto_claim(call: &mut Call) -> Outcome {
    let (key, group, consumer) = (call.key()?, call.word()?, call.word()?);
    let reader = Reader { group, consumer, now: call.now() };
    let mut claim = Claim::new(reader, number(call.word()?, "min-idle-time", "XAUTOCLAIM")?);
    let (start, mut count) = (ids::start(call.word()?)?, USUAL_AUTO_CLAIM_COUNT);
    while call.remaining() > 0 {
        if call.option("JUSTID") {
            claim.is_id_only = true;
        } else if call.option("COUNT") {
            count = match integer(call.word()?) {
                Ok(count @ 1..=GREATEST_AUTO_CLAIM_COUNT) => super::limit(count),
                _ => return Err(CommandError::fixed("ERR COUNT must be > 0")),
            };
        } else {
            return Err(CommandError::SYNTAX);
        }
    }
    ensure_room(call, &[key], reader, |_, group| group.pending_count().min(count))?;
    let reply = with_group(call, (key, group), |stream, edit| {
        greet(stream, reader, edit);
        Ok(sweep(stream, claim, start, count, edit))
    })?;
    reply.ok_or_else(|| no_key_or_group(key, group, ""))
}

/// Tries to claim each pending entry from `start` on. The reply says where to go on from.
fn sweep(
    stream: &mut Stream,
    claim: Claim,
    start: StreamId,
    count: usize,
    edit: &mut Edit,
) -> Reply {
    let pending_from = |stream: &Stream, from| {
        Some(stream.group(claim.by.group)?.pending_from(from, Forward).next()?.0)
    };
    let (mut taken, mut vanished, mut next) = (Vec::new(), Vec::new(), pending_from(stream, start));
    for _ in 0..count.saturating_mul(ATTEMPTS_PER_CLAIM) {
        let Some(id) = next.filter(|_| taken.len() + vanished.len() < count) else { break };
        match stream.claim(id, claim, edit.tracer) {
            Claimed::Taken(reply) => taken.push(reply),
            Claimed::Vanished => vanished.push(id_reply(id)),
            Claimed::Left => {}
        }
        next = id.next().and_then(|from| pending_from(stream, from));
    }
    note_bookkeeping(taken.len() + vanished.len(), edit);
    let cursor = id_reply(next.unwrap_or_default());
    Reply::Array(vec![cursor, Reply::Array(taken), Reply::Array(vanished)])
}
