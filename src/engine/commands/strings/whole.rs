//! Reading and replacing whole strings.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::engine::call::{Call, TimeUnit};
use crate::engine::command::{
    ALL_KEYS, Class, Command, Flags, GROW, KEY_PAIRS, ONE_KEY, Outcome, READ, Unit, WRITE, command,
};
use crate::engine::keyspace::Ttl;
use crate::engine::settings::EventClass;
use crate::engine::value::{StringRef, StringValue, Value};
use crate::engine::{CommandError, Reply};
use crate::words::msg;

/// A large key that is named many times would be copied as often.
const MGET_BYTES: usize = 1 << 30;

#[rustfmt::skip]
pub const TABLE: &[Command] = &[
    command("GET", "key", 2, READ, get)
        .about(ONE_KEY, Class::Constant, || msg!("command-get")),
    command("SET", "key value [NX|XX] [GET] [EX seconds|PX milliseconds|EXAT unix-seconds|PXAT unix-milliseconds|KEEPTTL]", -3, GROW.union(Flags::ENDS_IN_OPTIONS), set)
        .about(ONE_KEY, Class::Deadline, || msg!("command-set")),
    command("SETNX", "key value", 3, GROW, setnx)
        .about(ONE_KEY, Class::Constant, || msg!("command-setnx")),
    command("SETEX", "key seconds value", 4, GROW, |call| setex(call, TimeUnit::Seconds))
        .about(ONE_KEY, Class::Deadline, || msg!("command-setex")),
    command("PSETEX", "key milliseconds value", 4, GROW, |call| setex(call, TimeUnit::Milliseconds))
        .about(ONE_KEY, Class::Deadline, || msg!("command-psetex")),
    command("GETSET", "key value", 3, GROW, getset)
        .about(ONE_KEY, Class::Constant, || msg!("command-getset")),
    command("GETDEL", "key", 2, WRITE, getdel)
        .about(ONE_KEY, Class::Constant, || msg!("command-getdel")),
    command("GETEX", "key [EX seconds|PX milliseconds|EXAT unix-seconds|PXAT unix-milliseconds|PERSIST]", -2, WRITE, getex)
        .about(ONE_KEY, Class::Deadline, || msg!("command-getex")),
    command("MGET", "key [key ...]", -2, READ, mget)
        .about(ALL_KEYS, Class::Constant, || msg!("command-mget")).per(Unit::Key),
    command("MSET", "key value [key value ...]", -3, GROW, mset)
        .about(KEY_PAIRS, Class::Constant, || msg!("command-mset")).per(Unit::Key),
    command("MSETNX", "key value [key value ...]", -3, GROW, msetnx)
        .about(KEY_PAIRS, Class::Constant, || msg!("command-msetnx")).per(Unit::Key),
];

#[inline]
fn reply_with(string: Option<StringRef>) -> Reply {
    string.map_or(Reply::Nil, |string| Reply::Bulk(string.to_bytes()))
}

fn get(call: &mut Call) -> Outcome {
    let key = call.key()?;
    call.read_string(key).map(reply_with)
}

#[derive(Default)]
struct Options<'a> {
    /// NX or XX.
    must_exist: Option<bool>,
    get: bool,
    /// SET's KEEPTTL or GETEX's PERSIST: the opposite of what each does to a TTL unasked.
    ttl_keyword: bool,
    expiry: Option<(TimeUnit, &'a [u8])>,
}

impl<'a> Options<'a> {
    /// An option may be repeated, but not contradicted.
    #[inline]
    fn read(call: &mut Call<'a>, ttl_keyword: &str) -> Result<Self, CommandError> {
        let mut options = Self::default();
        while call.remaining() > 0 {
            let clashes = if let Some(wanted) = call.one_of(&[("NX", false), ("XX", true)]) {
                options.must_exist.replace(wanted) == Some(!wanted)
            } else if let Some(unit) = call.one_of(&TimeUnit::OPTIONS) {
                let earlier = options.expiry.replace((unit, call.word()?));
                options.ttl_keyword || earlier.is_some_and(|(other, _)| other != unit)
            } else if call.option(ttl_keyword) {
                options.ttl_keyword = true;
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
}

/// What SET and its older spellings share. Gives whether the condition held, and the old string
/// if it was asked for.
#[inline]
fn store(
    call: &mut Call,
    key: &[u8],
    value: &[u8],
    options: &Options,
) -> Result<(bool, Reply), CommandError> {
    let ttl = match options.expiry {
        Some((unit, amount)) => Ttl::Until(call.positive_deadline(amount, unit)?),
        None if options.ttl_keyword => Ttl::Keep,
        None => Ttl::Clear,
    };
    let place = call.locate(key);
    let mut old = Reply::Nil;
    if options.get {
        call.keyspace().count_read(place, key);
        old = reply_with(place.found().map(|handle| call.open_string(handle)).transpose()?);
    }
    if options.must_exist.is_some_and(|wanted| wanted != place.found().is_some()) {
        place.found().into_iter().for_each(|handle| call.touch(handle));
        return Ok((false, old));
    }
    if matches!(ttl, Ttl::Until(deadline) if deadline <= call.now()) {
        if let Some(handle) = place.found() {
            call.delete(handle);
        }
    } else {
        let handle = call.store_at(place, key, StringValue::new(value), ttl, "set")?;
        if options.expiry.is_some() {
            call.keyspace().announce(handle, EventClass::GENERIC, "expire");
        }
    }
    Ok((true, old))
}

fn set(call: &mut Call) -> Outcome {
    let (key, value) = (call.key()?, call.word()?);
    let options = Options::read(call, "KEEPTTL")?;
    let (stored, old) = store(call, key, value, &options)?;
    Ok(if stored && !options.get { Reply::OK } else { old })
}

fn setnx(call: &mut Call) -> Outcome {
    let (key, value) = (call.key()?, call.word()?);
    let options = Options { must_exist: Some(false), ..Options::default() };
    store(call, key, value, &options).map(|(stored, _)| Reply::flag(stored))
}

fn setex(call: &mut Call, unit: TimeUnit) -> Outcome {
    let (key, amount, value) = (call.key()?, call.word()?, call.word()?);
    let options = Options { expiry: Some((unit, amount)), ..Options::default() };
    store(call, key, value, &options).map(|_| Reply::OK)
}

fn getset(call: &mut Call) -> Outcome {
    let (key, value) = (call.key()?, call.word()?);
    store(call, key, value, &Options { get: true, ..Options::default() }).map(|(_, old)| old)
}

fn getdel(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let Some(handle) = call.inspect(key) else { return Ok(Reply::Nil) };
    let string = call.open_string(handle)?.to_bytes();
    call.delete(handle);
    Ok(Reply::Bulk(string))
}

fn getex(call: &mut Call) -> Outcome {
    let key = call.key()?;
    let options = Options::read(call, "PERSIST")?;
    if options.get || options.must_exist.is_some() {
        return Err(CommandError::SYNTAX);
    }
    let Some(handle) = call.inspect(key) else { return Ok(Reply::Nil) };
    let string = call.open_string(handle)?.to_bytes();
    let deadline = options.expiry.map(|(unit, amount)| call.positive_deadline(amount, unit));
    if deadline.is_some() || (options.ttl_keyword && call.entry(handle).deadline().is_some()) {
        call.engine.keyspace.set_deadline(handle, deadline.transpose()?, call.tracer);
    } else {
        call.touch(handle);
    }
    Ok(Reply::Bulk(string))
}

fn mget(call: &mut Call) -> Outcome {
    let handles: SmallVec<[_; 16]> = call.rest().iter().map(|key| call.fetch(key)).collect();
    let strings = handles.iter().map(|&handle| call.entry(handle?).string().ok());
    if strings.clone().flatten().map(|string| string.bytes().len()).sum::<usize>() > MGET_BYTES {
        return Err(CommandError::fixed("ERR MGET may return at most 1 GiB"));
    }
    Ok(Reply::Array(strings.map(reply_with).collect()))
}

fn store_all(call: &mut Call, pairs: &[[&[u8]; 2]]) -> Result<(), CommandError> {
    // Of a key named twice, only the last value stays.
    let mut seen = BTreeSet::new();
    let lasting = pairs.iter().rev().filter(|[key, _]| seen.insert(*key));
    call.ensure_room(
        lasting.map(|[key, value]| (*key, Value::from(StringValue::new(value)).size())),
    )?;
    pairs
        .iter()
        .try_for_each(|[key, value]| call.store(key, StringValue::new(value), Ttl::Clear, "set"))
}

fn mset(call: &mut Call) -> Outcome {
    let pairs = call.pairs()?;
    store_all(call, pairs).map(|()| Reply::OK)
}

fn msetnx(call: &mut Call) -> Outcome {
    let pairs = call.pairs()?;
    if let Some(taken) = pairs.iter().find_map(|[key, _]| call.locate(key).found()) {
        call.touch(taken);
        return Ok(Reply::flag(false));
    }
    store_all(call, pairs).map(|()| Reply::flag(true))
}
