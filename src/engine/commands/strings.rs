//! Strings.

use crate::engine::call::{Call, TimeUnit};
use crate::engine::command::{Command, GROW, Outcome, READ, command};
use crate::engine::keyspace::Ttl;
use crate::engine::settings::EventClass;
use crate::engine::value::StringValue;
use crate::engine::{CommandError, Reply};

pub const TABLES: &[&[Command]] = &[&[
    command("GET", "key", 2, READ, get).about("O(1)", "Returns a key's string."),
    command("SET", "key value [NX|XX] [GET] [EX seconds|PX milliseconds|EXAT unix-seconds|PXAT unix-milliseconds|KEEPTTL]", -3, GROW, set)
        .about("O(1)", "Stores a string, replacing any value and, unless told otherwise, any TTL."),
]];

fn get(call: &mut Call) -> Outcome {
    let key = call.key()?;
    Ok(call.read::<StringValue>(key)?.map_or(Reply::Nil, |string| Reply::Bulk(string.to_bytes())))
}

#[derive(Default)]
struct SetOptions<'a> {
    /// NX or XX.
    must_exist: Option<bool>,
    get: bool,
    keep_ttl: bool,
    expiry: Option<(TimeUnit, &'a [u8])>,
}

fn set_options<'a>(call: &mut Call<'a>) -> Result<SetOptions<'a>, CommandError> {
    let mut options = SetOptions::default();
    while call.remaining() > 0 {
        let clashes = if let Some(wanted) = call.one_of(&[("NX", false), ("XX", true)]) {
            options.must_exist.replace(wanted) == Some(!wanted)
        } else if let Some(unit) = call.one_of(&TimeUnit::OPTIONS) {
            let earlier = options.expiry.replace((unit, call.word()?));
            options.keep_ttl || earlier.is_some_and(|(other, _)| other != unit)
        } else if call.option("KEEPTTL") {
            options.keep_ttl = true;
            options.expiry.is_some()
        } else {
            options.get = true;
            !call.option("GET")
        };
        if clashes {
            return Err(CommandError::SYNTAX);
        }
    }
    Ok(options)
}

fn set(call: &mut Call) -> Outcome {
    let (key, value) = (call.key()?, call.word()?);
    let options = set_options(call)?;
    let ttl = match options.expiry {
        Some((unit, amount)) => Ttl::Until(call.positive_deadline(amount, unit)?),
        None if options.keep_ttl => Ttl::Keep,
        None => Ttl::Clear,
    };
    let place = call.locate(key);
    let old = match place.found() {
        Some(handle) if options.get => Reply::Bulk(call.open::<StringValue>(handle)?.to_bytes()),
        _ => Reply::Nil,
    };
    if options.must_exist.is_some_and(|wanted| wanted != place.found().is_some()) {
        place.found().into_iter().for_each(|handle| call.touch(handle));
        return Ok(old);
    }
    if matches!(ttl, Ttl::Until(deadline) if deadline <= call.now()) {
        place.found().map(|handle| call.delete(handle));
    } else {
        let handle = call.store_at(place, key, StringValue::new(value), ttl, "set")?;
        if options.expiry.is_some() {
            call.keyspace().announce_also(handle, EventClass::GENERIC, "expire");
        }
    }
    Ok(if options.get { old } else { Reply::OK })
}
