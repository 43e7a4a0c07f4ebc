//! `cmsgpack`: MessagePack, without its binary and extension types, which Redis does not read.

use mlua::{MultiValue, Table, Value};
use rmp::{Marker, encode};

use super::{Args, Library, NESTING_LIMIT, RESULTS_LIMIT};
use crate::engine::scripting::convert::{STEPS_PER_VALUE, number_of, string};
use crate::engine::scripting::fault::Fault;

/// A table inside this many others is packed as nil, which also ends a cycle.
const PACKED_DEPTH: usize = 16;

pub fn fill(cmsgpack: &Library) -> mlua::Result<()> {
    cmsgpack.table.raw_set("_NAME", "cmsgpack")?;
    cmsgpack.table.raw_set("_VERSION", "lua-cmsgpack 0.4.0")?;
    cmsgpack.add("pack", pack)?;
    cmsgpack.add("unpack", |args| unpack(args, 0, 0))?;
    cmsgpack.add("unpack_one", |args| unpack(args, 1, args.integer_or(2, 0)? as i32))?;
    cmsgpack.add("unpack_limit", |args| {
        unpack(args, args.integer(2)? as i32, args.integer_or(3, 0)? as i32)
    })
}

fn pack(args: &Args) -> mlua::Result<Value> {
    if args.count() == 0 {
        return Err(args.bad(0, "MessagePack pack needs input."));
    }
    let mut packer = Packer { args, packed: encode::ByteBuf::new() };
    args.values.iter().try_for_each(|value| packer.value(value, 0))?;
    args.prepaid_string(packer.packed.as_slice())
}

/// Writing to its buffer cannot fail, so the results are dropped.
struct Packer<'a> {
    args: &'a Args<'a>,
    packed: encode::ByteBuf,
}

impl Packer<'_> {
    fn value(&mut self, value: &Value, depth: usize) -> mlua::Result<()> {
        self.args.meter.spend(2 * STEPS_PER_VALUE)?;
        match value {
            Value::Boolean(flag) => _ = encode::write_bool(&mut self.packed, *flag),
            Value::String(text) => {
                let text = text.as_bytes();
                self.args.meter.spend_bytes(text.len())?;
                _ = encode::write_str_len(&mut self.packed, text.len() as u32);
                self.packed.as_mut_vec().extend_from_slice(&text);
            }
            Value::Table(table) if depth < PACKED_DEPTH => self.table(table, depth + 1)?,
            other => match number_of(other) {
                Some(number) => self.number(number),
                None => _ = encode::write_nil(&mut self.packed),
            },
        }
        self.args.meter.require_room(self.packed.as_slice().len())
    }

    /// In the shortest form that loses nothing.
    fn number(&mut self, number: f64) {
        let integers = i64::MIN as f64..i64::MAX as f64;
        if number.fract() == 0.0 && integers.contains(&number) {
            _ = encode::write_sint(&mut self.packed, number as i64);
        } else if f64::from(number as f32) == number {
            _ = encode::write_f32(&mut self.packed, number as f32);
        } else {
            _ = encode::write_f64(&mut self.packed, number);
        }
    }

    /// An array if its keys are 1 to n, and otherwise a map.
    fn table(&mut self, table: &Table, depth: usize) -> mlua::Result<()> {
        let (mut len, mut largest) = (0_u32, 0.0_f64);
        table.for_each(|key: Value, _: Value| {
            let index = number_of(&key).filter(|index| *index >= 1.0 && index.fract() == 0.0);
            (len, largest) = (len + 1, largest.max(index.unwrap_or(f64::INFINITY)));
            self.args.meter.spend(STEPS_PER_VALUE)
        })?;
        if largest == f64::from(len) {
            _ = encode::write_array_len(&mut self.packed, len);
            return (1..=len).try_for_each(|index| self.value(&table.raw_get(index)?, depth));
        }
        _ = encode::write_map_len(&mut self.packed, len);
        table.for_each(|key: Value, value: Value| {
            self.value(&key, depth)?;
            self.value(&value, depth)
        })
    }
}

/// With a limit or an offset, the first result is where to go on from, or -1 at the end.
fn unpack(args: &Args, limit: i32, offset: i32) -> mlua::Result<MultiValue> {
    let packed = args.string(1)?.as_bytes();
    let len = packed.len();
    let (Ok(limit), Ok(start)) = (usize::try_from(limit), usize::try_from(offset)) else {
        // Redis names the length as the limit.
        let why = format!("Invalid request to unpack with offset of {offset} and limit of {len}.");
        return Err(args.error(why));
    };
    let rest = (packed.get(start..)).ok_or_else(|| {
        args.error(format!("Start offset {start} greater than input length {len}."))
    })?;
    let (mut unpacker, mut values) = (Unpacker { args, rest }, MultiValue::new());
    let takes_all = limit == 0 && start == 0;
    while !unpacker.rest.is_empty() && (takes_all || values.len() < limit) {
        if values.len() == RESULTS_LIMIT {
            return Err(args.error(
                "stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)",
            ));
        }
        values.push_back(args.meter.prepaid(args.lua, len, || unpacker.value(0))?);
    }
    if !takes_all {
        let next = if unpacker.rest.is_empty() { -1.0 } else { (len - unpacker.rest.len()) as f64 };
        values.push_front(Value::Number(next));
    }
    Ok(values)
}

struct Unpacker<'a> {
    args: &'a Args<'a>,
    rest: &'a [u8],
}

impl<'a> Unpacker<'a> {
    fn value(&mut self, depth: usize) -> mlua::Result<Value> {
        self.args.meter.spend(2 * STEPS_PER_VALUE)?;
        let marker = Marker::from_u8(self.take(1)?[0]);
        let operand = self.take(operand_bytes(marker))?;
        let bits = operand.iter().fold(0_u64, |bits, &byte| bits << 8 | u64::from(byte));
        Ok(Value::Number(match marker {
            Marker::Null => return Ok(Value::Nil),
            Marker::True | Marker::False => return Ok(Value::Boolean(marker == Marker::True)),
            Marker::FixStr(len) => return self.text(len.into()),
            Marker::Str8 | Marker::Str16 | Marker::Str32 => return self.text(bits as usize),
            Marker::FixArray(len) => return self.array(len.into(), depth + 1),
            Marker::Array16 | Marker::Array32 => return self.array(bits, depth + 1),
            Marker::FixMap(len) => return self.map(len.into(), depth + 1),
            Marker::Map16 | Marker::Map32 => return self.map(bits, depth + 1),
            Marker::FixPos(number) => number.into(),
            Marker::FixNeg(number) => number.into(),
            Marker::I8 => (bits as i8).into(),
            Marker::I16 => (bits as i16).into(),
            Marker::I32 => (bits as i32).into(),
            // Redis reads even an unsigned 64-bit integer as signed.
            Marker::U8 | Marker::U16 | Marker::U32 | Marker::U64 | Marker::I64 => {
                bits as i64 as f64
            }
            Marker::F32 => f32::from_bits(bits as u32).into(),
            Marker::F64 => f64::from_bits(bits),
            _ => return Err(self.args.error("Bad data format in input.")),
        }))
    }

    fn take(&mut self, len: usize) -> mlua::Result<&'a [u8]> {
        self.rest.split_off(..len).ok_or_else(|| self.args.error("Missing bytes in input."))
    }

    fn text(&mut self, len: usize) -> mlua::Result<Value> {
        string(self.args.lua, self.args.meter, self.take(len)?)
    }

    fn array(&mut self, len: u64, depth: usize) -> mlua::Result<Value> {
        let array = self.table(depth)?;
        (1..=len).try_for_each(|index| array.raw_set(index, self.value(depth)?))?;
        Ok(Value::Table(array))
    }

    fn map(&mut self, len: u64, depth: usize) -> mlua::Result<Value> {
        let map = self.table(depth)?;
        let bad_key = |what| Err(Fault::Lua(format!("table index is {what}")).into());
        for _ in 0..len {
            match (self.value(depth)?, self.value(depth)?) {
                (Value::Nil, _) => return bad_key("nil"),
                (Value::Number(key), _) if key.is_nan() => return bad_key("NaN"),
                (key, value) => map.raw_set(key, value)?,
            }
        }
        Ok(Value::Table(map))
    }

    /// It gets no room in advance, since the length that the input claims may be false.
    fn table(&self, depth: usize) -> mlua::Result<Table> {
        if depth > NESTING_LIMIT {
            return Err(self.args.error("stack overflow (in function mp_decode_to_lua_array)"));
        }
        self.args.lua.create_table()
    }
}

/// The size of the number or length that follows a marker.
fn operand_bytes(marker: Marker) -> usize {
    match marker {
        Marker::U8 | Marker::I8 | Marker::Str8 => 1,
        Marker::U16 | Marker::I16 | Marker::Str16 | Marker::Array16 | Marker::Map16 => 2,
        Marker::U32 | Marker::I32 | Marker::F32 => 4,
        Marker::Str32 | Marker::Array32 | Marker::Map32 => 4,
        Marker::U64 | Marker::I64 | Marker::F64 => 8,
        _ => 0,
    }
}
