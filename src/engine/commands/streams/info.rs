//! XINFO: what a stream knows about itself.

use super::{id_reply, limit, no_group};
use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, NO_KEY, NONE, Outcome, READ, SUBCOMMAND_KEY, command, list_subcommands,
    misused_subcommand,
};
use crate::engine::value::Stream;
use crate::engine::value::stream::{Consumer, Group, Spelling, StreamId};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::structures::radix_tree::Direction;
use crate::structures::stream_log::{Entry, Onlooker, Query};
use crate::trace::Tracer;
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("XINFO STREAM", "key [FULL [COUNT count]]", -3, READ, describe_stream).about(
        SUBCOMMAND_KEY,
        Class::StreamReport,
        || msg!("command-xinfo-stream"),
    ),
    command("XINFO GROUPS", "key", 3, READ, describe_groups).about(
        SUBCOMMAND_KEY,
        Class::AllReaders,
        || msg!("command-xinfo-groups"),
    ),
    command("XINFO CONSUMERS", "key group", 4, READ, describe_consumers).about(
        SUBCOMMAND_KEY,
        Class::AllReaders,
        || msg!("command-xinfo-consumers"),
    ),
    command("XINFO HELP", "", 2, NONE, list_subcommands)
        .about(NO_KEY, Class::Constant, || msg!("command-xinfo-help")),
];

/// How many entries FULL gives in each list, unless COUNT says.
const USUAL_COUNT: i64 = 10;

type Facts = Vec<(&'static str, Reply)>;

fn existing<'c>(call: &'c mut Call, key: &[u8]) -> Result<&'c Stream, CommandError> {
    call.read(key)?.ok_or(CommandError::NO_SUCH_KEY)
}

/// The length of FULL's lists, if it was asked for.
fn full_count(call: &mut Call) -> Result<Option<usize>, CommandError> {
    let count = match call.remaining() {
        0 => return Ok(None),
        1 if call.option("FULL") => USUAL_COUNT,
        3 if call.option("FULL") && call.option("COUNT") => call.integer()?,
        _ => return Err(misused_subcommand(call)),
    };
    Ok(Some(limit(if count < 0 { USUAL_COUNT } else { count })))
}

fn describe_stream(call: &mut Call) -> Outcome {
    let (key, full_count, tracer) = (call.key()?, full_count(call), call.tracer);
    let stream = existing(call, key)?;
    let (log, history) = (stream.log(), stream.log().history());
    let mut facts = vec![
        ("length", Reply::count(log.len())),
        ("radix-tree-keys", Reply::count(log.pack_count())),
        ("radix-tree-nodes", Reply::count(log.node_count())),
        ("last-generated-id", id_reply(history.last_id)),
        ("max-deleted-entry-id", id_reply(history.greatest_deleted)),
        ("entries-added", Reply::Integer(history.entries_added)),
        ("recorded-first-entry-id", id_reply(log.first_id())),
    ];
    facts.extend(full_count?.map_or_else(|| ends(stream), |count| contents(stream, count, tracer)));
    Ok(Reply::fields(facts))
}

fn ends(stream: &Stream) -> Facts {
    let spelled =
        |entry: Option<Entry>| entry.map_or(Reply::Nil, |it| Spelling::default().reply(&it));
    vec![
        ("groups", Reply::count(stream.groups().len())),
        ("first-entry", spelled(stream.log().iter().next())),
        ("last-entry", spelled(stream.log().last())),
    ]
}

fn contents(stream: &Stream, count: usize, tracer: &Tracer) -> Facts {
    let entries = stream.read(Query::onward_from(StreamId::MIN, count), Onlooker::counting(tracer));
    let groups = stream.groups().map(|(name, group)| {
        let pending = group.pending_from(StreamId::MIN, Direction::Forward).take(count);
        let pending = pending.map(|(id, delivery)| {
            let [at, count] = [delivery.at.0, delivery.count].map(Reply::Integer);
            Reply::Array(vec![id_reply(id), Reply::Bulk(delivery.consumer.clone()), at, count])
        });
        let consumers = group.consumers().map(|consumer| consumer_in_full(group, consumer, count));
        let lists = [
            ("pel-count", Reply::count(group.pending_count())),
            ("pending", Reply::Array(pending.collect())),
            ("consumers", Reply::Array(consumers.collect())),
        ];
        let name = [("name", Reply::bulk(name))];
        Reply::fields(name.into_iter().chain(progress(stream, group)).chain(lists))
    });
    vec![("entries", Reply::Array(entries)), ("groups", Reply::Array(groups.collect()))]
}

fn consumer_in_full(group: &Group, (name, consumer): (&Bytes, &Consumer), count: usize) -> Reply {
    let pending = group.pending_of(name, StreamId::MIN).take(count).map(|(id, delivery)| {
        let [at, count] = [delivery.at.0, delivery.count].map(Reply::Integer);
        Reply::Array(vec![id_reply(id), at, count])
    });
    Reply::fields([
        ("name", Reply::bulk(name)),
        ("seen-time", Reply::Integer(consumer.seen_at.0)),
        ("active-time", Reply::Integer(consumer.active_at.map_or(-1, |at| at.0))),
        ("pel-count", Reply::count(consumer.pending_count())),
        ("pending", Reply::Array(pending.collect())),
    ])
}

fn progress(stream: &Stream, group: &Group) -> [(&'static str, Reply); 3] {
    [
        ("last-delivered-id", id_reply(group.cursor)),
        ("entries-read", group.entries_read.map_or(Reply::Nil, Reply::Integer)),
        ("lag", group.lag(stream.log()).map_or(Reply::Nil, Reply::Integer)),
    ]
}

fn describe_groups(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let stream = existing(call, key)?;
    let groups = stream.groups().map(|(name, group)| {
        let counts = [
            ("name", Reply::bulk(name)),
            ("consumers", Reply::count(group.consumers().len())),
            ("pending", Reply::count(group.pending_count())),
        ];
        Reply::fields(counts.into_iter().chain(progress(stream, group)))
    });
    Ok(Reply::Array(groups.collect()))
}

fn describe_consumers(call: &mut Call) -> Outcome {
    let (key, name, now) = (call.key()?, call.word()?, call.now());
    let group = existing(call, key)?.group(name).ok_or_else(|| no_group(key, name))?;
    let consumers = group.consumers().map(|(name, consumer)| {
        Reply::fields([
            ("name", Reply::bulk(name)),
            ("pending", Reply::count(consumer.pending_count())),
            ("idle", Reply::Integer(now.ms_since(consumer.seen_at).max(0))),
            ("inactive", Reply::Integer(consumer.active_at.map_or(-1, |at| now.ms_since(at)))),
        ])
    });
    Ok(Reply::Array(consumers.collect()))
}
