//! `cjson`. A JSON library will not do: strings here are any bytes, and scripts match on
//! lua-cjson's messages.

mod decode;
mod encode;
mod settings;

use std::cell::Cell;
use std::rc::Rc;

use mlua::{Function, Value};
pub use settings::Settings;

use super::Library;

/// `cjson.new` makes a dozen functions.
const STEPS_PER_INSTANCE: u64 = 2000;

/// An array's metatable has this field, so that an empty one can be told from an object.
const ARRAY_MARK: &str = "__is_cjson_array";

/// `format` is Lua's own `string.format`.
pub fn fill(cjson: &Library, settings: &Rc<Cell<Settings>>, format: &Function) -> mlua::Result<()> {
    cjson.table.raw_set("_NAME", "cjson")?;
    cjson.table.raw_set("_VERSION", "2.1.0")?;
    cjson.table.raw_set("null", Value::NULL)?;
    settings::fill(cjson, settings)?;
    let (own, digits) = (Rc::clone(settings), format.clone());
    cjson.add("encode", move |args| encode::encode(args, own.get(), &digits))?;
    let own = Rc::clone(settings);
    cjson.add("decode", move |args| decode::decode(args, own.get()))?;
    let (meter, format) = (Rc::clone(cjson.meter), format.clone());
    cjson.add("new", move |args| {
        meter.spend(STEPS_PER_INSTANCE)?;
        let instance = Library { lua: args.lua, meter: &meter, table: args.lua.create_table()? };
        fill(&instance, &Rc::default(), &format)?;
        Ok(instance.table)
    })
}
