//! cjson's settings. As in Redis, a change lasts beyond its script, until SCRIPT FLUSH.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use mlua::{IntoLua, Lua, MultiValue, Value};

use crate::engine::scripting::library::{Args, Library};

/// As many digits as Lua's `tostring` gives.
pub const FULL_PRECISION: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Whether an array that is too sparse becomes an object, or an error.
    pub(super) converts_sparse: bool,
    /// An array is too sparse if it is this many times as long as its items are many …
    pub(super) sparse_ratio: i32,
    /// … and longer than this.
    pub(super) sparse_safe: i32,
    pub(super) encode_depth: i32,
    pub(super) decode_depth: i32,
    pub(super) precision: i32,
    pub(super) non_finite: NonFinite,
    /// Whether `inf`, `nan`, `+1`, `01` and `0x1` are read.
    pub(super) decodes_invalid: bool,
    pub(super) marks_arrays: bool,
    /// Has no effect that a script can see.
    keeps_buffer: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            converts_sparse: false,
            sparse_ratio: 2,
            sparse_safe: 10,
            encode_depth: 1000,
            decode_depth: 1000,
            precision: FULL_PRECISION,
            non_finite: NonFinite::Refused,
            decodes_invalid: true,
            marks_arrays: false,
            keeps_buffer: true,
        }
    }
}

/// How an infinity or NaN is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NonFinite {
    Refused,
    Spelled,
    Null,
}

/// One argument of a function that configures cjson.
enum Field<'a> {
    Switch(&'a mut bool),
    Count(&'a mut i32, RangeInclusive<i32>),
    NonFinite(&'a mut NonFinite),
}

type Fields = for<'a> fn(&'a mut Settings) -> Vec<Field<'a>>;

const FUNCTIONS: [(&str, Fields); 8] = [
    ("encode_sparse_array", |all| {
        vec![
            Field::Switch(&mut all.converts_sparse),
            Field::Count(&mut all.sparse_ratio, 0..=i32::MAX),
            Field::Count(&mut all.sparse_safe, 0..=i32::MAX),
        ]
    }),
    ("encode_max_depth", |all| vec![Field::Count(&mut all.encode_depth, 1..=i32::MAX)]),
    ("decode_max_depth", |all| vec![Field::Count(&mut all.decode_depth, 1..=i32::MAX)]),
    ("encode_number_precision", |all| vec![Field::Count(&mut all.precision, 1..=FULL_PRECISION)]),
    ("encode_keep_buffer", |all| vec![Field::Switch(&mut all.keeps_buffer)]),
    ("encode_invalid_numbers", |all| vec![Field::NonFinite(&mut all.non_finite)]),
    ("decode_invalid_numbers", |all| vec![Field::Switch(&mut all.decodes_invalid)]),
    ("decode_array_with_array_mt", |all| vec![Field::Switch(&mut all.marks_arrays)]),
];

pub fn fill(cjson: &Library, settings: &Rc<Cell<Settings>>) -> mlua::Result<()> {
    FUNCTIONS.into_iter().try_for_each(|(name, fields)| {
        let settings = Rc::clone(settings);
        cjson.add(name, move |args| {
            let mut changed = settings.get();
            let present = configure(args, fields(&mut changed));
            settings.set(changed);
            present
        })
    })
}

/// Sets each field whose argument is not nil, and returns them all.
fn configure(args: &Args, fields: Vec<Field>) -> mlua::Result<MultiValue> {
    if args.count() > fields.len() {
        return Err(args.bad(fields.len() + 1, "found too many arguments"));
    }
    let present = (1..).zip(fields).map(|(place, mut field)| {
        if !args.value(place).is_nil() {
            field.set(args, place)?;
        }
        field.value(args.lua)
    });
    present.collect()
}

impl Field<'_> {
    fn set(&mut self, args: &Args, place: usize) -> mlua::Result<()> {
        match self {
            Self::Switch(is_on) => **is_on = choice(args, place, &["off", "on"])? == 1,
            Self::NonFinite(how) => {
                let ways = [NonFinite::Refused, NonFinite::Spelled, NonFinite::Null];
                **how = ways[choice(args, place, &["off", "on", "null"])?];
            }
            Self::Count(count, allowed) => {
                let asked = args.integer(place)? as i32;
                if !allowed.contains(&asked) {
                    let (least, most) = (allowed.start(), allowed.end());
                    // lua-cjson blames the first argument, whichever it was.
                    return Err(
                        args.bad(1, &format!("expected integer between {least} and {most}"))
                    );
                }
                **count = asked;
            }
        }
        Ok(())
    }

    fn value(&self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Self::Switch(is_on) => is_on.into_lua(lua),
            Self::Count(count, _) => count.into_lua(lua),
            Self::NonFinite(NonFinite::Null) => "null".into_lua(lua),
            Self::NonFinite(how) => (**how == NonFinite::Spelled).into_lua(lua),
        }
    }
}

/// The place of the argument among `names`; `false` and `true` stand for the first two.
fn choice(args: &Args, place: usize, names: &[&str]) -> mlua::Result<usize> {
    if let Value::Boolean(flag) = args.value(place) {
        return Ok(flag.into());
    }
    let given = args.string(place)?;
    (names.iter().position(|name| given == *name))
        .ok_or_else(|| args.bad(place, &format!("invalid option '{}'", given.display())))
}
