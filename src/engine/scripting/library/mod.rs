//! The functions written in Rust that `sandbox.lua` hands to scripts.

mod bit;
mod format;
mod json;
mod msgpack;
mod pattern;
mod random;
mod redis;
mod strings;
mod structs;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub use json::Settings as JsonSettings;
use mlua::{Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use super::convert::{Protocol, STEPS_PER_VALUE, string};
use super::fault::{explain, lua_error, script_line};
use super::meter::Meter;
use super::varargs;
use crate::structures::random::Random;

/// Of JSON and MessagePack. Redis allows 1000 and more, but each level here is a Rust stack frame,
/// and real documents are shallow.
const NESTING_LIMIT: usize = 200;
/// Lua has room for 8000 values around a call, and the interpreter's own take a few.
const RESULTS_LIMIT: usize = 7900;
/// Raising an error from Rust builds a traceback.
const STEPS_PER_ERROR: u64 = 1000;

/// What the functions share with the interpreter's owner, who sets it before each script.
#[derive(Default)]
pub struct State {
    pub json: Rc<Cell<JsonSettings>>,
    pub protocol: Rc<Cell<Protocol>>,
    pub random: Rc<RefCell<Option<Random>>>,
}

pub fn natives(lua: &Lua, meter: &Rc<Meter>, state: &State) -> mlua::Result<Table> {
    let root = Library { lua, meter, table: lua.create_table()? };
    root.add("spend", |args| args.meter.spend(args.number(1)? as u64))?;
    root.add("spend_string", |args| args.meter.spend_string(args.number(1)? as usize))?;
    root.add("script_line", |args| Ok(script_line(args.lua)))?;
    root.add("count_varargs", |args| {
        let source = args.value(1).as_string().and_then(|text| varargs::counted(&text.as_bytes()));
        source.map(|source| args.lua.create_string(source)).transpose()
    })?;
    root.add("next_match", strings::next_match)?;
    root.add("with_integers_printed", format::with_integers_printed)?;
    root.add("explain", |args| {
        let caught = args.value(1);
        args.meter.spend(if caught.is_error() { STEPS_PER_ERROR } else { 0 })?;
        explain(args.lua, args.meter, caught)
    })?;
    redis::fill(&root.section("redis")?, &state.protocol)?;
    bit::fill(&root.section("bit")?)?;
    random::fill(&root.section("math")?, &state.random)?;
    strings::fill(&root.section("string")?)?;
    let format: Function = lua.globals().raw_get::<Table>("string")?.raw_get("format")?;
    json::fill(&root.section("cjson")?, &state.json, &format)?;
    msgpack::fill(&root.section("cmsgpack")?)?;
    structs::fill(&root.section("struct")?)?;
    root.section("os")?.add("clock", |args| Ok(args.meter.clock_seconds()))?;
    Ok(root.table)
}

struct Library<'a> {
    lua: &'a Lua,
    meter: &'a Rc<Meter>,
    table: Table,
}

impl Library<'_> {
    fn section(&self, name: &str) -> mlua::Result<Self> {
        let table = self.lua.create_table()?;
        self.table.raw_set(name, &table)?;
        Ok(Self { table, ..*self })
    }

    fn add<R: IntoLuaMulti>(
        &self,
        name: &'static str,
        body: impl Fn(&Args) -> mlua::Result<R> + 'static,
    ) -> mlua::Result<()> {
        let meter = Rc::clone(self.meter);
        let function = self.lua.create_function(move |lua, values: MultiValue| {
            // Not checked here: the sandbox must be able to ask where a stopped script was.
            let _ = meter
                .spend(STEPS_PER_VALUE + values.len() as u64)
                .and_then(|()| meter.collect_if_due(lua));
            body(&Args { lua, meter: &meter, name, values })
        })?;
        self.table.raw_set(name, function)
    }
}

/// A call's arguments, counted from 1 and checked with Lua's own messages.
struct Args<'a> {
    lua: &'a Lua,
    meter: &'a Meter,
    name: &'static str,
    values: MultiValue,
}

impl Args<'_> {
    fn count(&self) -> usize {
        self.values.len()
    }

    fn value(&self, place: usize) -> Value {
        self.values.get(place - 1).cloned().unwrap_or_default()
    }

    fn string(&self, place: usize) -> mlua::Result<LuaString> {
        self.lua.coerce_string(self.value(place))?.ok_or_else(|| self.expected(place, "string"))
    }

    fn number(&self, place: usize) -> mlua::Result<f64> {
        self.lua.coerce_number(self.value(place))?.ok_or_else(|| self.expected(place, "number"))
    }

    fn integer(&self, place: usize) -> mlua::Result<i64> {
        Ok(self.number(place)? as i64)
    }

    fn integer_or(&self, place: usize, default: i64) -> mlua::Result<i64> {
        if self.value(place).is_nil() { Ok(default) } else { self.integer(place) }
    }

    /// Makes a result that may be long.
    fn prepaid_string(&self, bytes: &[u8]) -> mlua::Result<Value> {
        self.meter.prepaid(self.lua, bytes.len(), || string(self.lua, self.meter, bytes))
    }

    fn require_exactly_one(&self) -> mlua::Result<()> {
        if self.count() == 1 { Ok(()) } else { Err(self.bad(1, "expected 1 argument")) }
    }

    fn expected(&self, place: usize, wanted: &str) -> mlua::Error {
        let given = self.values.get(place - 1).map_or("no value", type_name);
        self.bad(place, &format!("{wanted} expected, got {given}"))
    }

    fn bad(&self, place: usize, why: &str) -> mlua::Error {
        self.error(format!("bad argument #{place} to '{}' ({why})", self.name))
    }

    fn error(&self, message: impl AsRef<str>) -> mlua::Error {
        lua_error(self.lua, message)
    }
}

/// As Lua's `type` gives it.
fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "number",
        Value::LightUserData(_) => "userdata",
        other => other.type_name(),
    }
}
