//! Finding the places in a circle or a box.

use super::query::{Form, Query};
use super::survey::{Found, survey};
use super::{coordinates, four_decimals};
use crate::engine::Reply;
use crate::engine::call::Call;
use crate::engine::command::{
    Class, Command, GROW, KeyPlaces, Movable, ONE_KEY, Outcome, Price, READ, TWO_KEYS, command,
};
use crate::engine::commands::sorted_sets::store;
use crate::engine::value::sorted_set::Direction;
use crate::words::msg;

macro_rules! syntax {
    (search $before:literal, $after:literal) => {
        concat!($before, " FROMMEMBER member|FROMLONLAT longitude latitude BYRADIUS radius unit|BYBOX width height unit [ASC|DESC] [COUNT count [ANY]] ", $after)
    };
    (radius $before:literal, $after:literal) => {
        concat!($before, " radius M|KM|FT|MI [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count [ANY]] [ASC|DESC]", $after)
    };
}

pub const COMMANDS: &[Command] = &[
    command(
        "GEOSEARCH",
        syntax!(search "key", "[WITHCOORD] [WITHDIST] [WITHHASH]"),
        -7,
        READ,
        |call| search(call, Form::Search),
    )
    .about(ONE_KEY, Class::SortedRange, || msg!("command-geosearch"))
    .priced(Price::NamedValues),
    command("GEOSEARCHSTORE", syntax!(search "destination key", "[STOREDIST]"), -8, GROW, |call| {
        search(call, Form::SearchStore)
    })
    .about(TWO_KEYS, Class::SortedRange, || msg!("command-geosearchstore"))
    .priced(Price::NamedValues),
    command(
        "GEORADIUS",
        syntax!(radius "key longitude latitude", " [STORE key|STOREDIST key]"),
        -6,
        GROW,
        |call| search(call, Form::Radius { by_member: false, may_store: true }),
    )
    .about(storing_from(6), Class::SortedRange, || msg!("command-georadius"))
    .priced(Price::NamedValues),
    command("GEORADIUS_RO", syntax!(radius "key longitude latitude", ""), -6, READ, |call| {
        search(call, Form::Radius { by_member: false, may_store: false })
    })
    .about(ONE_KEY, Class::SortedRange, || msg!("command-georadius-ro"))
    .priced(Price::NamedValues),
    command(
        "GEORADIUSBYMEMBER",
        syntax!(radius "key member", " [STORE key|STOREDIST key]"),
        -5,
        GROW,
        |call| search(call, Form::Radius { by_member: true, may_store: true }),
    )
    .about(storing_from(5), Class::SortedRange, || msg!("command-georadiusbymember"))
    .priced(Price::NamedValues),
    command("GEORADIUSBYMEMBER_RO", syntax!(radius "key member", ""), -5, READ, |call| {
        search(call, Form::Radius { by_member: true, may_store: false })
    })
    .about(ONE_KEY, Class::SortedRange, || msg!("command-georadiusbymember-ro"))
    .priced(Price::NamedValues),
];

/// The key to search, and any destination among the options that start at word `from`.
const fn storing_from(from: u8) -> KeyPlaces {
    ONE_KEY.and(Movable::AfterEach { from, options: &["STORE", "STOREDIST"] })
}

fn search(call: &mut Call, form: Form) -> Outcome {
    let query = Query::parse(call, form)?;
    let (found, unit) = match (query.set(call), query.middle, query.shape) {
        (Some(set), Some(middle), Some((shape, unit))) => {
            let enough = query.count.filter(|_| query.any).unwrap_or(usize::MAX);
            (arranged(survey(set, middle, shape, enough, call.tracer), &query), unit)
        }
        _ => (Vec::new(), 1.0),
    };
    let Some(destination) = query.destination else {
        return Ok(Reply::Array(
            found.into_iter().map(|place| describe(place, unit, &query)).collect(),
        ));
    };
    let score =
        |place: &Found| if query.store_distance { place.meters / unit } else { place.score };
    let entries: Vec<_> = found.iter().map(|place| (place.name.clone(), score(place))).collect();
    let event = if form == Form::SearchStore { "geosearchstore" } else { "georadiusstore" };
    store(call, destination, &entries, event)
}

fn arranged(mut found: Vec<Found>, query: &Query) -> Vec<Found> {
    // COUNT alone means the nearest.
    let implied = (query.count.is_some() && !query.any).then_some(Direction::Ascending);
    match query.order.or(implied) {
        Some(Direction::Ascending) => found.sort_by(|a, b| a.meters.total_cmp(&b.meters)),
        Some(Direction::Descending) => found.sort_by(|a, b| b.meters.total_cmp(&a.meters)),
        None => {}
    }
    found.truncate(query.count.unwrap_or(usize::MAX));
    found
}

fn describe(place: Found, unit: f64, query: &Query) -> Reply {
    if !query.wants_details() {
        return Reply::Bulk(place.name);
    }
    let parts = [
        Some(Reply::Bulk(place.name)),
        query.with_distance.then(|| four_decimals(place.meters / unit)),
        query.with_hash.then_some(Reply::Integer(place.score as i64)),
        query.with_coordinates.then(|| coordinates(place.point)),
    ];
    Reply::Array(parts.into_iter().flatten().collect())
}
