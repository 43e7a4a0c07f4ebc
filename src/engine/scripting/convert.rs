//! Replies into Lua values and back, by Redis's rules.
//!
//! Two of them surprise people. A nil reply becomes `false`, because a Lua table cannot hold
//! `nil`; and a number that a script returns loses its fraction.

use mlua::{IntoLua, Lua, LuaString, Table, Value};
use smallvec::SmallVec;

use super::meter::{Limit, MEMORY_LIMIT, Meter, REPLY_DEPTH_LIMIT};
use crate::engine::number::format_double;
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;

/// Moving one value between Rust and Lua takes about as long as this many instructions.
pub const STEPS_PER_VALUE: u64 = 16;

/// An element of a reply costs this much besides: it is read, interned, stored and collected.
const STEPS_PER_ELEMENT: u64 = 64;

/// What `redis.setresp` chose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Resp2,
    Resp3,
}

/// A table with one field, which is how Lua spells the reply types that it lacks.
pub fn tagged(lua: &Lua, tag: &str, value: impl IntoLua) -> mlua::Result<Value> {
    lua.create_table_from([(tag, value)]).map(Value::Table)
}

pub fn string(lua: &Lua, meter: &Meter, bytes: &[u8]) -> mlua::Result<Value> {
    meter.spend_string(bytes.len())?;
    lua.create_string(bytes).map(Value::String)
}

pub fn strings(lua: &Lua, meter: &Meter, words: &[&[u8]]) -> mlua::Result<Table> {
    words.iter().try_for_each(|word| meter.spend_string(word.len()))?;
    // mlua passes text on directly, but takes and drops a reference to other bytes.
    match words.iter().map(|word| str::from_utf8(word)).collect::<Result<SmallVec<[_; 8]>, _>>() {
        Ok(texts) => lua.create_sequence_from(texts),
        Err(_) => lua.create_sequence_from(words.iter().map(LuaString::wrap)),
    }
}

fn sequence(lua: &Lua, values: impl Iterator<Item = mlua::Result<Value>>) -> mlua::Result<Value> {
    let table = lua.create_table_with_capacity(values.size_hint().0, 0)?;
    for (index, value) in values.enumerate() {
        table.raw_seti(index + 1, value?)?;
    }
    Ok(Value::Table(table))
}

/// One argument of `redis.call`.
pub fn word_of(value: &Value) -> Option<Bytes> {
    match value {
        Value::String(text) => Some(Bytes::new(&text.as_bytes())),
        other => number_of(other).map(|number| {
            // Adding zero turns -0 into 0.
            format_double(number + 0.0).as_str().into()
        }),
    }
}

/// Lua 5.1 has only doubles; mlua presents the whole ones as integers.
pub fn number_of(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(whole) => Some(whole as f64),
        Value::Number(number) => Some(number),
        _ => None,
    }
}

pub fn to_lua(lua: &Lua, meter: &Meter, reply: Reply, protocol: Protocol) -> mlua::Result<Value> {
    meter.spend(STEPS_PER_VALUE)?;
    let convert =
        |reply| meter.spend(STEPS_PER_ELEMENT).and_then(|()| to_lua(lua, meter, reply, protocol));
    let keyed = |tag, pairs: Vec<(Reply, Reply)>| {
        let table = lua.create_table()?;
        for (key, value) in pairs {
            table.raw_set(convert(key)?, convert(value)?)?;
        }
        tagged(lua, tag, table)
    };
    match reply {
        Reply::Status(text) => tagged(lua, "ok", &*text),
        Reply::Error(error) => tagged(lua, "err", &*error.0),
        Reply::Integer(number) => Ok(Value::Number(number as f64)),
        Reply::Bulk(bytes) | Reply::Verbatim(_, bytes) => string(lua, meter, &bytes),
        Reply::Text(bytes) if protocol == Protocol::Resp2 => string(lua, meter, &bytes),
        Reply::Text(bytes) => {
            let fields =
                [("format", string(lua, meter, b"txt")?), ("string", string(lua, meter, &bytes)?)];
            tagged(lua, "verbatim_string", lua.create_table_from(fields)?)
        }
        Reply::Nil | Reply::NilArray | Reply::Silence => {
            Ok(if protocol == Protocol::Resp2 { Value::Boolean(false) } else { Value::Nil })
        }
        Reply::Array(items) | Reply::Push(items) | Reply::Several(items) => {
            sequence(lua, items.into_iter().map(convert))
        }
        Reply::Pairs(pairs) => {
            sequence(lua, pairs.into_iter().map(|(a, b)| convert(Reply::Array(vec![a, b]))))
        }
        Reply::Map(pairs) | Reply::Keyed(pairs) => keyed("map", pairs),
        Reply::Set(members) => {
            keyed("set", members.into_iter().map(|member| (member, Reply::Boolean(true))).collect())
        }
        Reply::Double(number) => tagged(lua, "double", number),
        Reply::Boolean(flag) => Ok(Value::Boolean(flag)),
        Reply::BigNumber(digits) => tagged(lua, "big_number", string(lua, meter, &digits)?),
    }
}

/// Builds the reply for what a script returned. One table may appear in it many times over, so
/// the reply is measured apart from the script's memory.
pub struct ReplyBuilder<'a> {
    meter: &'a Meter,
    protocol: Protocol,
    bytes: usize,
}

impl<'a> ReplyBuilder<'a> {
    pub fn new(meter: &'a Meter, protocol: Protocol) -> Self {
        Self { meter, protocol, bytes: 0 }
    }

    pub fn reply(&mut self, value: Value, depth: usize) -> mlua::Result<Reply> {
        self.grow(size_of::<Reply>())?;
        Ok(match value {
            Value::String(text) => Reply::Bulk(self.bytes_of(&text)?),
            Value::Boolean(flag) if self.protocol == Protocol::Resp3 => Reply::Boolean(flag),
            Value::Boolean(true) => Reply::Integer(1),
            Value::Table(_) if depth == REPLY_DEPTH_LIMIT => {
                return Err(self.meter.halt(Limit::ReplyDepth));
            }
            Value::Table(table) => self.table(&table, depth + 1)?,
            other => {
                number_of(&other).map_or(Reply::Nil, |number| Reply::Integer(truncated(number)))
            }
        })
    }

    fn table(&mut self, table: &Table, depth: usize) -> mlua::Result<Reply> {
        self.meter.spend(8 * STEPS_PER_VALUE)?;
        if let Some(reply) = self.tagged_scalar(table)? {
            return Ok(reply);
        }
        if let Value::Table(map) = table.raw_get("map")? {
            let pairs = map.pairs().map(|pair| {
                let (key, value) = pair?;
                Ok((self.reply(key, depth)?, self.reply(value, depth)?))
            });
            return pairs.collect::<mlua::Result<_>>().map(Reply::Map);
        }
        if let Value::Table(set) = table.raw_get("set")? {
            let members = set.pairs::<Value, Value>().map(|pair| self.reply(pair?.0, depth));
            return members.collect::<mlua::Result<_>>().map(Reply::Set);
        }
        // An array ends at its first nil.
        let items = table.sequence_values().map(|item| self.reply(item?, depth));
        items.collect::<mlua::Result<_>>().map(Reply::Array)
    }

    fn tagged_scalar(&mut self, table: &Table) -> mlua::Result<Option<Reply>> {
        Ok(Some(if let Value::String(text) = table.raw_get("err")? {
            Reply::Error(CommandError::new(self.line_of(&text)?))
        } else if let Value::String(text) = table.raw_get("ok")? {
            Reply::Status(self.line_of(&text)?.into())
        } else if let Some(number) = number_of(&table.raw_get("double")?) {
            Reply::Double(number)
        } else if let Value::String(digits) = table.raw_get("big_number")? {
            Reply::BigNumber(self.line_of(&digits)?.as_str().into())
        } else if let Value::Table(verbatim) = table.raw_get("verbatim_string")?
            && let Value::String(format) = verbatim.raw_get("format")?
            && let Value::String(text) = verbatim.raw_get("string")?
        {
            Reply::verbatim(&format.as_bytes(), self.bytes_of(&text)?)
        } else {
            return Ok(None);
        }))
    }

    fn bytes_of(&mut self, text: &LuaString) -> mlua::Result<Bytes> {
        let bytes = text.as_bytes();
        self.grow(bytes.len())?;
        Ok(Bytes::new(&bytes))
    }

    /// For the reply types that the protocol ends at a line break.
    fn line_of(&mut self, text: &LuaString) -> mlua::Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes_of(text)?).replace(['\r', '\n'], " "))
    }

    fn grow(&mut self, bytes: usize) -> mlua::Result<()> {
        self.bytes += bytes;
        if self.bytes > MEMORY_LIMIT { Err(self.meter.halt(Limit::ReplySize)) } else { Ok(()) }
    }
}

/// C's cast as x86 does it: whatever does not fit becomes the smallest integer.
pub fn truncated(number: f64) -> i64 {
    if number.abs() < -(i64::MIN as f64) { number as i64 } else { i64::MIN }
}

/// The same for a cast to an unsigned integer, in which a negative number wraps round.
pub fn unsigned(number: f64) -> u64 {
    let half = -(i64::MIN as f64);
    if number >= half {
        truncated(number - half) as u64 ^ 1 << 63
    } else {
        truncated(number) as u64
    }
}
