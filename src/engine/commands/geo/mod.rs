//! Places. There is no geo type: a place is a member of a sorted set, scored by its geohash.

mod query;
mod search;
mod survey;

use super::sorted_sets::{AddOptions, add_all};
use crate::engine::call::Call;
use crate::engine::command::{Class, Command, GROW, ONE_KEY, Outcome, READ, Unit, command};
use crate::engine::value::SortedSet;
use crate::engine::{CommandError, Reply};
use crate::structures::geohash::{self, Point};
use crate::trace::Tracer;
use crate::words::msg;

pub const TABLES: &[&[Command]] = &[COMMANDS, search::COMMANDS];

const COMMANDS: &[Command] = &[
    command(
        "GEOADD",
        "key [NX|XX] [CH] longitude latitude member [longitude latitude member ...]",
        -5,
        GROW,
        add,
    )
    .about(ONE_KEY, Class::Ordered, || msg!("command-geoadd"))
    .per(Unit::Place),
    command("GEOPOS", "key [member ...]", -2, READ, |call| {
        describe(call, |_, point, _| coordinates(point), Reply::NilArray)
    })
    .about(ONE_KEY, Class::Score, || msg!("command-geopos"))
    .per(Unit::Place),
    command("GEOHASH", "key [member ...]", -2, READ, |call| {
        describe(
            call,
            |name, point, tracer| Reply::bulk(geohash::spell(name, point, tracer)),
            Reply::Nil,
        )
    })
    .about(ONE_KEY, Class::Score, || msg!("command-geohash"))
    .per(Unit::Place),
    command("GEODIST", "key member member [M|KM|FT|MI]", -4, READ, distance).about(
        ONE_KEY,
        Class::Score,
        || msg!("command-geodist"),
    ),
];

fn point(call: &mut Call) -> Result<Point, CommandError> {
    let point @ Point { longitude, latitude } =
        Point { longitude: call.double()?, latitude: call.double()? };
    if !geohash::is_on_the_map(point) {
        return Err(CommandError::new(format!(
            "ERR invalid longitude,latitude pair {longitude:.6},{latitude:.6}"
        )));
    }
    Ok(point)
}

/// The meters in the unit that comes next.
fn unit(call: &mut Call) -> Result<f64, CommandError> {
    call.one_of(&[("M", 1.0), ("KM", 1000.0), ("FT", 0.3048), ("MI", 1609.34)])
        .ok_or(CommandError::fixed("ERR unsupported unit provided. please use M, KM, FT, MI"))
}

fn position(set: &SortedSet, member: &[u8], tracer: &Tracer) -> Option<Point> {
    Some(geohash::decode(member, set.score(member, tracer)?, tracer))
}

fn coordinates(point: Point) -> Reply {
    Reply::Array(vec![Reply::Double(point.longitude), Reply::Double(point.latitude)])
}

fn four_decimals(length: f64) -> Reply {
    let ticks = (length * 10_000.0).round_ties_even() as u64;
    Reply::bulk(format!("{}.{:04}", ticks / 10_000, ticks % 10_000))
}

fn add(call: &mut Call) -> Outcome {
    let (key, mut options) = (call.key()?, AddOptions::default());
    while options.read_common(call) {}
    if call.remaining() == 0
        || !call.remaining().is_multiple_of(3)
        || (options.only_new && options.only_existing)
    {
        return Err(CommandError::SYNTAX);
    }
    let mut places = Vec::new();
    while call.remaining() > 0 {
        places.push((point(call)?, call.word()?));
    }
    call.write(key, |set: &mut SortedSet, edit| {
        let tracer = edit.tracer;
        let entries =
            places.iter().map(|&(point, name)| (geohash::encode(name, point, tracer), name));
        let reply = add_all(set, entries, options, edit);
        if let Some(&(point, name)) = places.last().filter(|_| tracer.is_watching()) {
            geohash::report_stored(name, point, set.score(name, &Tracer::off()), tracer);
        }
        Ok(reply)
    })
}

fn describe(
    call: &mut Call,
    reply_for: fn(&[u8], Point, &Tracer) -> Reply,
    missing: Reply,
) -> Outcome {
    let (key, members, tracer) = (call.key()?, call.rest(), call.tracer);
    let set = call.read::<SortedSet>(key)?;
    let replies = members
        .iter()
        .map(|member| Some(reply_for(member, position(set?, member, tracer)?, tracer)));
    Ok(Reply::Array(replies.map(|reply| reply.unwrap_or_else(|| missing.clone())).collect()))
}

fn distance(call: &mut Call) -> Outcome {
    let (key, from, to, tracer) = (call.key()?, call.word()?, call.word()?, call.tracer);
    let unit = match call.remaining() {
        0 => 1.0,
        1 => unit(call)?,
        _ => return Err(CommandError::SYNTAX),
    };
    let meters = call.read::<SortedSet>(key)?.and_then(|set| {
        Some(geohash::meters_between(position(set, from, tracer)?, position(set, to, tracer)?))
    });
    Ok(meters.map_or(Reply::Nil, |meters| four_decimals(meters / unit)))
}
