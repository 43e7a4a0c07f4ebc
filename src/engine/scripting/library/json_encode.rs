//! `cjson.encode`, with lua-cjson's choices: `{}` for an empty table, and 14 digits.

use mlua::{Table, Value};

use super::{Args, JSON_DEPTH_LIMIT, type_name};
use crate::engine::scripting::convert::{STEPS_PER_VALUE, number_of, string};

/// An array this short may have any number of holes; a longer one must be half full.
const SHORT_ARRAY: usize = 10;

pub fn encode(args: &Args) -> mlua::Result<Value> {
    args.require_exactly_one()?;
    let mut encoder = Encoder { args, json: Vec::new() };
    encoder.value(args.value(1), 0)?;
    string(args.lua, args.meter, &encoder.json)
}

struct Encoder<'a> {
    args: &'a Args<'a>,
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

    fn number(&mut self, number: Value) -> mlua::Result<()> {
        if !number_of(&number).is_some_and(f64::is_finite) {
            return Err(self.refusal("number", "must not be NaN or Inf"));
        }
        if let Some(digits) = self.args.lua.coerce_string(number)? {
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
        if depth > JSON_DEPTH_LIMIT {
            return Err(self.args.error(format!("Cannot serialise, excessive nesting ({depth})")));
        }
        let len = self.array_len(table)?;
        if len == 0 {
            return self.object(table, depth);
        }
        for index in 1..=len {
            self.json.push(if index == 1 { b'[' } else { b',' });
            self.value(table.raw_get(index)?, depth)?;
        }
        self.json.push(b']');
        Ok(())
    }

    /// The largest key if all are positive integers, and otherwise 0.
    fn array_len(&self, table: &Table) -> mlua::Result<usize> {
        let (mut largest, mut items) = (0, 0);
        for pair in table.pairs::<Value, Value>() {
            self.args.meter.spend(STEPS_PER_VALUE)?;
            let Value::Integer(index @ 1..) = pair?.0 else { return Ok(0) };
            largest = largest.max(index as usize);
            items += 1;
        }
        if largest > SHORT_ARRAY.max(2 * items) {
            return Err(self.refusal("table", "excessively sparse array"));
        }
        Ok(largest)
    }

    fn object(&mut self, table: &Table, depth: usize) -> mlua::Result<()> {
        self.json.push(b'{');
        for (index, pair) in table.pairs::<Value, Value>().enumerate() {
            let (key, value) = pair?;
            let kind = type_name(&key);
            let key = (self.args.lua.coerce_string(key)?)
                .ok_or_else(|| self.refusal(kind, "table key must be a number or string"))?;
            self.json.extend((index > 0).then_some(b','));
            self.string(&key.as_bytes())?;
            self.json.push(b':');
            self.value(value, depth)?;
        }
        self.json.push(b'}');
        Ok(())
    }

    fn refusal(&self, kind: &str, why: &str) -> mlua::Error {
        self.args.error(format!("Cannot serialise {kind}: {why}"))
    }
}
