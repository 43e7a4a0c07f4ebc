//! Reading entries by their IDs.

use super::{ids, limit};
use crate::engine::Reply;
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, ONE_KEY, Outcome, Price, READ, command};
use crate::engine::value::Stream;
use crate::structures::radix_tree::Direction::{self, Backward, Forward};
use crate::structures::stream_log::Query;
use crate::words::msg;

pub const COMMANDS: &[Command] = &[
    command("XLEN", "key", 2, READ, length)
        .about(ONE_KEY, Class::Constant, || msg!("command-xlen")),
    command("XRANGE", "key start end [COUNT count]", -4, READ, |call| range(call, Forward))
        .about(ONE_KEY, Class::StreamRange, || msg!("command-xrange"))
        .priced(Price::StreamSeeks),
    command("XREVRANGE", "key end start [COUNT count]", -4, READ, |call| range(call, Backward))
        .about(ONE_KEY, Class::StreamRange, || msg!("command-xrevrange"))
        .priced(Price::StreamSeeks),
];

fn length(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(Reply::count(call.read::<Stream>(key)?.map_or(0, Stream::len)))
}

fn range(call: &mut Call, direction: Direction) -> Outcome {
    let (key, first, second) = (call.key()?, call.word()?, call.word()?);
    let (from, to) = match direction {
        Forward => (ids::start(first)?, ids::end(second)?),
        Backward => ids::start(second).and_then(|start| Ok((ids::end(first)?, start)))?,
    };
    let mut count = i64::MAX;
    while call.option("COUNT") {
        count = call.integer()?;
    }
    call.end()?;
    let (query, tracer) = (Query { from, to, direction, count: limit(count) }, call.tracer);
    Ok(match call.read::<Stream>(key)? {
        None => Reply::Array(Vec::new()),
        Some(_) if count <= 0 => Reply::NilArray,
        Some(stream) => Reply::Array(stream.read(query, stream.onlooker(tracer))),
    })
}
