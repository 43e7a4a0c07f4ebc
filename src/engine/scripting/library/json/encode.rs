//! `cjson.encode`, with lua-cjson's choices, such as `{}` for an empty table.

use mlua::{Function, LuaString, Table, Value};

use super::settings::{FULL_PRECISION, NonFinite};
use super::{ARRAY_MARK, Settings};
use crate::engine::scripting::convert::{STEPS_PER_VALUE, number_of, string};
use crate::engine::scripting::library::{Args, NESTING_LIMIT, type_name};

pub fn encode(args: &Args, settings: Settings, format: &Function) -> mlua::Result<Value> {
    args.require_exactly_one()?;
    let mut encoder = Encoder { args, settings, format, json: Vec::new() };
    encoder.value(args.value(1), 0)?;
    string(args.lua, args.meter, &encoder.json)
}

struct Encoder<'a> {
    args: &'a Args<'a>,
    settings: Settings,
    /// Lua's own `string.format`.
    format: &'a Function,
    json: Vec<u8>,
}

impl Encoder<'_> {
    fn value(&mut self, value: Value, depth: usize) -> mlua::Result<()> {
        self.args.meter.spend(2 * STEPS_PER_VALUE)?;
        match value {
            Value::Nil | Value::LightUserData(_) => self.json.extend(b"null"),
            Value::Boolean(flag) => self.json.extend(flag.to_string().bytes()),
            Value::Integer(_) | Value::Number(_) => self.number(value)?,
            Value::String(text) => self.string(&text.as_bytes())?,
            Value::Table(table) => self.table(&table, depth + 1)?,
            other => return Err(self.refusal(type_name(&other), "type not supported")),
        }
        self.args.meter.require_room(self.json.len())
    }

    fn number(&mut self, value: Value) -> mlua::Result<()> {
        let number = number_of(&value).unwrap_or_default();
        let word = match self.settings.non_finite {
            _ if number.is_finite() => return self.digits(value),
            NonFinite::Refused => return Err(self.refusal("number", "must not be NaN or Inf")),
            NonFinite::Null => "null",
            NonFinite::Spelled if number.is_nan() => "nan",
            NonFinite::Spelled if number < 0.0 => "-inf",
            NonFinite::Spelled => "inf",
        };
        self.json.extend(word.bytes());
        Ok(())
    }

    fn digits(&mut self, number: Value) -> mlua::Result<()> {
        let digits: Option<LuaString> = match self.settings.precision {
            FULL_PRECISION => self.args.lua.coerce_string(number)?,
            fewer => self.format.call((format!("%.{fewer}g"), number))?,
        };
        if let Some(digits) = digits {
            self.json.extend_from_slice(&digits.as_bytes());
        }
        Ok(())
    }

    fn string(&mut self, text: &[u8]) -> mlua::Result<()> {
        self.args.meter.spend(text.len() as u64 / 2)?;
        self.json.push(b'"');
        for &byte in text {
            match byte {
                b'"' | b'\\' | b'/' => self.json.extend([b'\\', byte]),
                8 | 9 | 10 | 12 | 13 => self.json.extend([b'\\', b"btn.fr"[usize::from(byte - 8)]]),
                0..32 | 127 => {
                    self.json.extend(format!("\\u{byte:04x}").bytes());
                    self.args.meter.spend(STEPS_PER_VALUE)?;
                }
                _ => self.json.push(byte),
            }
        }
        self.json.push(b'"');
        Ok(())
    }

    fn table(&mut self, table: &Table, depth: usize) -> mlua::Result<()> {
        if depth > NESTING_LIMIT.min(self.settings.encode_depth as usize) {
            return Err(self.args.error(format!("Cannot serialise, excessive nesting ({depth})")));
        }
        let Some(len) = self.array_len(table)? else { return self.object(table, depth) };
        self.json.push(b'[');
        for index in 1..=len {
            self.json.extend((index > 1).then_some(b','));
            self.value(table.raw_get(index)?, depth)?;
        }
        self.json.push(b']');
        Ok(())
    }

    /// The largest key, if all are positive integers; `None` for an object.
    fn array_len(&self, table: &Table) -> mlua::Result<Option<u64>> {
        if let Some(metatable) = table.metatable()
            && metatable.raw_get::<bool>(ARRAY_MARK)?
        {
            return Ok(Some(table.raw_len() as u64));
        }
        let (mut largest, mut items) = (0, 0);
        for pair in table.pairs::<Value, Value>() {
            self.args.meter.spend(STEPS_PER_VALUE)?;
            let Some(index @ 1..) = pair?.0.as_i32() else { return Ok(None) };
            (largest, items) = (largest.max(index as u64), items + 1);
        }
        let Settings { sparse_ratio, sparse_safe, converts_sparse, .. } = self.settings;
        let is_sparse =
            sparse_ratio > 0 && largest > (sparse_safe as u64).max(sparse_ratio as u64 * items);
        if is_sparse && !converts_sparse {
            return Err(self.refusal("table", "excessively sparse array"));
        }
        Ok((items > 0 && !is_sparse).then_some(largest))
    }

    fn object(&mut self, table: &Table, depth: usize) -> mlua::Result<()> {
        self.json.push(b'{');
        for (index, pair) in table.pairs::<Value, Value>().enumerate() {
            let (key, value) = pair?;
            self.json.extend((index > 0).then_some(b','));
            self.key(key)?;
            self.json.push(b':');
            self.value(value, depth)?;
        }
        self.json.push(b'}');
        Ok(())
    }

    fn key(&mut self, key: Value) -> mlua::Result<()> {
        match key {
            Value::String(text) => self.string(&text.as_bytes()),
            Value::Integer(_) | Value::Number(_) => {
                self.json.push(b'"');
                self.number(key)?;
                self.json.push(b'"');
                Ok(())
            }
            other => Err(self.refusal(type_name(&other), "table key must be a number or string")),
        }
    }

    fn refusal(&self, kind: &str, why: &str) -> mlua::Error {
        self.args.error(format!("Cannot serialise {kind}: {why}"))
    }
}
