//! The string functions whose work is not bounded by their arguments' length, on the meter.

use std::ops::Range;

use mlua::{Function, IntoLuaMulti, MultiValue, Value};

use super::pattern::{Capture, Matcher, Stop};
use super::{Args, Library, type_name};
use crate::engine::scripting::convert::{STEPS_PER_VALUE, string};
use crate::engine::scripting::fault::rethrow;
use crate::engine::scripting::meter::Limit;

/// A pattern with none of these is plain text.
const SPECIALS: &[u8] = b"^$*+?.([%-";

pub fn fill(strings: &Library) -> mlua::Result<()> {
    // A replacement may be a function, or a table with metamethods. Lua's own `pcall` runs it,
    // so that whatever it raises comes back as it was.
    let pcall: Function = strings.lua.globals().raw_get("pcall")?;
    let index = strings.lua.load("local t, key = ... return t[key]").into_function()?;
    strings.add("gsub", move |args| gsub(args, &pcall, &index))?;
    strings.add("find", find)?;
    strings.add("match", first_match)?;
    strings.add("rep", |args| {
        let (text, times) = (args.string(1)?.as_bytes(), args.number(2)? as usize);
        args.meter.require_room(text.len().saturating_mul(times))?;
        args.prepaid_string(&text.repeat(times))
    })
}

/// One pattern, sought in one text.
struct Search<'a> {
    args: &'a Args<'a>,
    matcher: Matcher<'a>,
    pattern: &'a [u8],
    anchored: bool,
}

impl<'a> Search<'a> {
    fn unanchored(args: &'a Args, text: &'a [u8], pattern: &'a [u8]) -> Self {
        // In Lua 5.1 a pattern is a C string; `%z` matches a zero byte.
        let pattern = &pattern[..memchr::memchr(0, pattern).unwrap_or(pattern.len())];
        let matcher = Matcher { text, captures: Vec::new(), steps_left: 0 };
        Self { args, matcher, pattern, anchored: false }
    }

    fn new(args: &'a Args, text: &'a [u8], pattern: &'a [u8]) -> Self {
        let mut search = Self::unanchored(args, text, pattern);
        if let Some(rest) = search.pattern.strip_prefix(b"^") {
            (search.pattern, search.anchored) = (rest, true);
        }
        search
    }

    fn next(&mut self, from: usize) -> mlua::Result<Option<Range<usize>>> {
        let (meter, matcher) = (self.args.meter, &mut self.matcher);
        matcher.steps_left = meter.steps_left();
        let last = if self.anchored { from } else { matcher.text.len() };
        let found = (from..=last).find_map(|start| {
            matcher.match_at(start, self.pattern).map(|end| Some(start..end?)).transpose()
        });
        meter.spend(meter.steps_left() - matcher.steps_left)?;
        found.transpose().map_err(|stop| match stop {
            Stop::Malformed(why) => self.args.error(why),
            Stop::OutOfSteps => meter.halt(Limit::Steps),
        })
    }

    /// With no captures in the pattern, the whole match is the first.
    fn capture(&self, index: usize, whole: &Range<usize>) -> mlua::Result<Value> {
        let range = match self.matcher.captures.get(index) {
            Some(Capture::Text(range)) => range,
            Some(Capture::Position(at)) => return Ok(Value::Number((at + 1) as f64)),
            Some(Capture::Open(_)) => return Err(self.args.error("unfinished capture")),
            None if index == 0 => whole,
            None => return Err(self.args.error("invalid capture index")),
        };
        self.args.meter.spend(STEPS_PER_VALUE)?;
        string(self.args.lua, self.args.meter, &self.matcher.text[range.clone()])
    }

    fn captures(&self, at_least: usize, whole: &Range<usize>) -> mlua::Result<MultiValue> {
        (0..self.matcher.captures.len().max(at_least))
            .map(|index| self.capture(index, whole))
            .collect()
    }

    /// Appends `template` with `%0` to `%9` filled in.
    fn expand(&self, template: &[u8], whole: &Range<usize>, out: &mut Vec<u8>) -> mlua::Result<()> {
        self.args.meter.spend(template.len() as u64)?;
        let mut bytes = template.iter().copied();
        while let Some(byte) = bytes.next() {
            match (byte == b'%').then(|| bytes.next().unwrap_or(0)) {
                Some(b'0') => out.extend_from_slice(&self.matcher.text[whole.clone()]),
                Some(digit @ b'1'..=b'9') => {
                    self.append(self.capture(usize::from(digit - b'1'), whole)?, whole, out)?;
                }
                escaped => out.push(escaped.unwrap_or(byte)),
            }
            self.args.meter.require_room(out.len())?;
        }
        Ok(())
    }

    /// `nil` and `false` keep what was matched.
    fn append(&self, value: Value, whole: &Range<usize>, out: &mut Vec<u8>) -> mlua::Result<()> {
        if matches!(value, Value::Nil | Value::Boolean(false)) {
            out.extend_from_slice(&self.matcher.text[whole.clone()]);
            return Ok(());
        }
        let kind = type_name(&value);
        let text = (self.args.lua.coerce_string(value)?)
            .ok_or_else(|| self.args.error(format!("invalid replacement value (a {kind})")))?;
        out.extend_from_slice(&text.as_bytes());
        self.args.meter.require_room(out.len())
    }
}

/// The third argument of `find` and `match`: from 1, or from the end if negative.
fn start_of(args: &Args, len: usize) -> mlua::Result<usize> {
    let init = args.integer_or(3, 1)?;
    let start = if init < 0 { init + len as i64 } else { init - 1 };
    Ok(start.clamp(0, len as i64) as usize)
}

fn find(args: &Args) -> mlua::Result<MultiValue> {
    let (text, pattern) = (args.string(1)?.as_bytes(), args.string(2)?.as_bytes());
    let (from, mut search) = (start_of(args, text.len())?, Search::new(args, &text, &pattern));
    let asked_plain = !matches!(args.value(4), Value::Nil | Value::Boolean(false));
    args.meter.spend(pattern.len() as u64)?;
    let found = if asked_plain || !pattern.iter().any(|byte| SPECIALS.contains(byte)) {
        let skipped = memchr::memmem::find(&text[from..], &pattern);
        args.meter.spend_bytes(skipped.unwrap_or(text.len() - from))?;
        skipped.map(|skipped| from + skipped..from + skipped + pattern.len())
    } else {
        search.next(from)?
    };
    match found {
        Some(whole) => {
            (whole.start + 1, whole.end, search.captures(0, &whole)?).into_lua_multi(args.lua)
        }
        None => Value::Nil.into_lua_multi(args.lua),
    }
}

fn first_match(args: &Args) -> mlua::Result<MultiValue> {
    let (text, pattern) = (args.string(1)?.as_bytes(), args.string(2)?.as_bytes());
    let mut search = Search::new(args, &text, &pattern);
    match search.next(start_of(args, text.len())?)? {
        Some(whole) => search.captures(1, &whole),
        None => Value::Nil.into_lua_multi(args.lua),
    }
}

/// One turn of `gmatch`: where the next turn starts, and then the captures.
pub fn next_match(args: &Args) -> mlua::Result<MultiValue> {
    let args = &Args { name: "gmatch", values: args.values.clone(), ..*args };
    let (text, pattern) = (args.string(1)?.as_bytes(), args.string(2)?.as_bytes());
    let mut search = Search::unanchored(args, &text, &pattern);
    let Some(whole) = search.next(args.number(3)? as usize)? else { return Ok(MultiValue::new()) };
    (resumption(&whole), search.captures(1, &whole)?).into_lua_multi(args.lua)
}

/// After an empty match, a search moves on a byte.
fn resumption(whole: &Range<usize>) -> usize {
    whole.end + usize::from(whole.is_empty())
}

fn gsub(args: &Args, pcall: &Function, index: &Function) -> mlua::Result<(Value, i64)> {
    let (text, pattern) = (args.string(1)?.as_bytes(), args.string(2)?.as_bytes());
    let (replacement, most) = (args.value(3), args.integer_or(4, i64::MAX)?);
    let template = args.lua.coerce_string(replacement.clone())?.map(|text| text.as_bytes());
    if template.is_none() && !replacement.is_table() && !replacement.is_function() {
        return Err(args.bad(3, "string/function/table expected"));
    }
    let mut search = Search::new(args, &text, &pattern);
    let most = if search.anchored { most.min(1) } else { most };
    let (mut out, mut copied, mut from, mut count) = (Vec::new(), 0, 0, 0);
    while count < most
        && let Some(whole) = search.next(from)?
    {
        out.extend_from_slice(&text[copied..whole.start]);
        if let Some(template) = &template {
            search.expand(template, &whole, &mut out)?;
        } else {
            args.meter.spend(4 * STEPS_PER_VALUE)?;
            let (succeeded, value) = match &replacement {
                Value::Table(table) => pcall.call((index, table, search.capture(0, &whole)?))?,
                function => pcall.call((function, search.captures(1, &whole)?))?,
            };
            if succeeded {
                search.append(value, &whole, &mut out)
            } else {
                Err(rethrow(args.lua, value))
            }?;
        }
        (copied, from, count) = (whole.end, resumption(&whole), count + 1);
    }
    out.extend_from_slice(&text[copied..]);
    Ok((string(args.lua, args.meter, &out)?, count))
}
