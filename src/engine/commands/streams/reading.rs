//! Following streams: XREAD and XREADGROUP, which can wait for new entries.

use super::{ensure_room, greet, ids, limit, no_key_or_group, note_bookkeeping};
use crate::engine::call::{Call, TimeUnit, integer};
use crate::engine::clients::Awaited;
use crate::engine::command::{
    Class, Command, Flags, Movable, NO_KEY, Outcome, Price, READ, WRITE, command,
};
use crate::engine::keyspace::Place;
use crate::engine::value::Stream;
use crate::engine::value::stream::{Reader, StreamId, id_bytes};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::structures::stream_log::Query;
use crate::trace::Timestamp;
use crate::words::msg;

const ALONE: &str = "[COUNT count] [BLOCK ms] STREAMS key [key ...] id [id ...]";
const IN_GROUP: &str =
    "GROUP group consumer [COUNT count] [BLOCK ms] [NOACK] STREAMS key [key ...] id [id ...]";

pub const COMMANDS: &[Command] = &[
    command("XREAD", ALONE, -4, READ.union(Flags::BLOCKING), read)
        .about(NO_KEY.and(Movable::Streams { from: 1 }), Class::StreamRange, || {
            msg!("command-xread")
        })
        .priced(Price::StreamSeeks),
    command("XREADGROUP", IN_GROUP, -7, WRITE.union(Flags::BLOCKING), read_as_group)
        .about(NO_KEY.and(Movable::Streams { from: 4 }), Class::StreamRange, || {
            msg!("command-xreadgroup")
        })
        .priced(Price::StreamSeeks),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Alone,
    InGroup,
}

#[derive(Default)]
struct Options<'a> {
    count: i64,
    /// If it may block: until when, or `None` for ever.
    block: Option<Option<Timestamp>>,
    /// The group and the consumer.
    member: Option<[&'a [u8]; 2]>,
    no_ack: bool,
    keys: &'a [&'a [u8]],
    ids: &'a [&'a [u8]],
}

fn options<'a>(call: &mut Call<'a>, mode: Mode) -> Result<Options<'a>, CommandError> {
    let only_in_group = |option: &str| match mode {
        Mode::InGroup => Ok(()),
        Mode::Alone => Err(CommandError::new(format!(
            "ERR The {option} option is only supported by XREADGROUP. You called XREAD instead."
        ))),
    };
    let mut options = Options::default();
    while !(call.remaining() > 1 && call.option("STREAMS")) {
        if call.option("COUNT") {
            options.count = call.integer()?;
        } else if call.option("BLOCK") {
            options.block = Some(deadline(call)?);
        } else if call.remaining() > 2 && call.option("GROUP") {
            only_in_group("GROUP")?;
            options.member = Some([call.word()?, call.word()?]);
        } else if call.option("NOACK") {
            only_in_group("NOACK")?;
            options.no_ack = true;
        } else {
            return Err(CommandError::SYNTAX);
        }
    }
    if call.remaining() % 2 == 1 {
        let wanted = if mode == Mode::Alone { "an ID, '+', or '$'" } else { "an ID or '>'" };
        return Err(CommandError::new(format!(
            "ERR Unbalanced '{}' list of streams: for each stream key {wanted} must be specified.",
            call.command.wire_name()
        )));
    }
    Ok(Options { keys: call.words(call.remaining() / 2)?, ids: call.rest(), ..options })
}

fn deadline(call: &mut Call) -> Result<Option<Timestamp>, CommandError> {
    match integer(call.word()?) {
        Err(_) => Err(CommandError::fixed("ERR timeout is not an integer or out of range")),
        Ok(..0) => Err(CommandError::fixed("ERR timeout is negative")),
        Ok(0) => Ok(None),
        Ok(ms) => (TimeUnit::Milliseconds.deadline(ms, call.now()).map(Some))
            .ok_or(CommandError::fixed("ERR timeout is out of range")),
    }
}

/// The key's handle, if it exists. It is an error if it holds another type.
fn fetch_stream(call: &mut Call, key: &[u8]) -> Result<Option<Handle>, CommandError> {
    let handle = call.inspect(key);
    handle.map(|handle| call.entry(handle).collection::<Stream>().map(|_| handle)).transpose()
}

/// The ID after which XREAD starts.
fn start_after(word: &[u8], stream: Option<&Stream>) -> Result<StreamId, CommandError> {
    match word {
        b"$" => Ok(stream.map(Stream::last_id).unwrap_or_default()),
        b"+" => Ok(stream.and_then(|it| it.log().last()?.id.previous()).unwrap_or_default()),
        b">" => Err(CommandError::fixed(
            "ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> \
             <consumer> option.",
        )),
        _ => ids::exact(word),
    }
}

fn read(call: &mut Call) -> Outcome {
    let Options { count, block, keys, ids, .. } = options(call, Mode::Alone)?;
    let (mut found, mut starts, tracer) = (Vec::new(), Vec::with_capacity(keys.len()), call.tracer);
    for (key, word) in keys.iter().zip(ids) {
        let stream = call.read::<Stream>(key)?;
        let after = start_after(word, stream)?;
        if let Some((stream, from)) = stream.zip(after.next())
            && stream.log().has_entry_after(after)
        {
            let entries =
                stream.read(Query::onward_from(from, limit(count)), stream.onlooker(tracer));
            found.push((Reply::bulk(key), Reply::Array(entries)));
        }
        starts.push(after);
    }
    Ok(match block {
        _ if !found.is_empty() => Reply::Keyed(found),
        None => Reply::NilArray,
        Some(deadline) => wait_for_entries(call, (keys, ids), starts, deadline),
    })
}

/// `$` means the last ID at the time of asking. So the command that waits has that ID in its place,
/// or on waking it would look past the very entry that woke it.
fn wait_for_entries(
    call: &mut Call,
    (keys, ids): (&[&[u8]], &[&[u8]]),
    starts: Vec<StreamId>,
    deadline: Option<Timestamp>,
) -> Reply {
    let pin = |(word, start): (&&[u8], &StreamId)| match *word {
        b"$" => id_bytes(*start),
        _ => Bytes::new(word),
    };
    let pinned: Vec<Bytes> = ids.iter().zip(&starts).map(pin).collect();
    let before_ids = call.args[..call.args.len() - ids.len()].iter().copied();
    let words: Vec<&[u8]> = before_ids.chain(pinned.iter().map(|id| &**id)).collect();
    let awaited = Awaited::EntriesAfter(keys.iter().copied().map(Bytes::new).zip(starts).collect());
    call.block_as(&words, keys, awaited, deadline, Reply::NilArray)
}

/// `None` for `>`, which asks for new entries. An ID asks for the consumer's pending ones after it.
fn pending_after(word: &[u8]) -> Result<Option<StreamId>, CommandError> {
    match word {
        b">" => Ok(None),
        [sign @ (b'$' | b'+')] => Err(CommandError::new(format!(
            "ERR The {0} ID is meaningless in the context of XREADGROUP: you want to read the \
             history of this consumer by specifying a proper ID, or use the > ID to get new \
             messages. The {0} ID would just return an empty result set.",
            char::from(*sign)
        ))),
        // Redis spells `>` as the greatest ID, which so has no history after it.
        _ => Ok(ids::exact(word)?.next()),
    }
}

fn read_as_group(call: &mut Call) -> Outcome {
    let options = options(call, Mode::InGroup)?;
    let [group, consumer] =
        options.member.ok_or(CommandError::fixed("ERR Missing GROUP option for XREADGROUP"))?;
    let (reader, count) = (Reader { group, consumer, now: call.now() }, limit(options.count));
    let mut sources = Vec::with_capacity(options.keys.len());
    for (key, word) in options.keys.iter().zip(options.ids) {
        let has_group = |call: &Call, handle| {
            call.entry(handle).collection::<Stream>().is_ok_and(|it| it.group(group).is_some())
        };
        let handle = fetch_stream(call, key)?.filter(|&handle| has_group(call, handle));
        let missing = || no_key_or_group(key, group, " in XREADGROUP with GROUP option");
        sources.push((*key, handle.ok_or_else(missing)?, pending_after(word)?));
    }
    let takes_new = !options.no_ack && sources.iter().any(|(.., from)| from.is_none());
    ensure_room(call, options.keys, reader, |stream, group| {
        let ahead = group.lag(stream.log()).and_then(|lag| usize::try_from(lag).ok());
        if takes_new { ahead.unwrap_or(stream.len()).min(count) } else { 0 }
    })?;
    let mut found = Vec::new();
    for (key, handle, pending_from) in sources {
        // With several keys, the panels must turn back to this one.
        let place = if options.keys.len() > 1 { call.locate(key) } else { Place::Found(handle) };
        let entries = call.write_at(place, key, |stream: &mut Stream, edit| {
            greet(stream, reader, edit);
            let entries = match pending_from {
                Some(from) => stream.reread(reader, from, count, edit.tracer),
                None => stream.deliver(reader, count, !options.no_ack, edit.tracer),
            };
            note_bookkeeping(entries.len(), edit);
            Ok(entries)
        })?;
        if pending_from.is_some() || !entries.is_empty() {
            found.push((Reply::bulk(key), Reply::Array(entries)));
        }
    }
    Ok(match options.block {
        _ if !found.is_empty() => Reply::Keyed(found),
        None => Reply::NilArray,
        Some(deadline) => {
            let awaited = Awaited::EntriesFor(group.into());
            call.block_as(call.args, options.keys, awaited, deadline, Reply::NilArray)
        }
    })
}
