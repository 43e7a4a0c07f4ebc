//! The integers of `string.format`.
//!
//! Lua prints them through C's `long`, which has 32 bits on Windows and in a browser, so a time in
//! milliseconds would be cut short there. They are printed here, and Lua does the rest.

use mlua::{MultiValue, Value};

use super::Args;
use crate::engine::scripting::convert::{STEPS_PER_VALUE, truncated, unsigned};

const FLAGS: &[u8] = b"-+ #0";
/// Lua refuses a longer width or precision.
const MOST_DIGITS: usize = 2;

/// What follows a `%`.
struct Conversion<'a> {
    flags: &'a [u8],
    width: usize,
    precision: Option<usize>,
    letter: u8,
}

/// The arguments of `string.format`, with each integer's conversion changed to `%s` and its number
/// to text. Whatever is wrong with them is left for Lua to report.
pub fn with_integers_printed(args: &Args) -> mlua::Result<MultiValue> {
    let Value::String(template) = args.value(1) else { return Ok(args.values.clone()) };
    let template = template.as_bytes();
    args.meter.spend_bytes(template.len())?;
    args.meter.prepaid(args.lua, template.len(), || rewritten(args, &template))
}

fn rewritten(args: &Args, template: &[u8]) -> mlua::Result<MultiValue> {
    let mut values = args.values.clone();
    let (mut rest, mut changed, mut place) = (template, Vec::new(), 0);
    while let Some(percent) = memchr::memchr(b'%', rest) {
        args.meter.spend(STEPS_PER_VALUE)?;
        let Some((conversion, after)) = Conversion::read(&rest[percent + 1..]) else { break };
        place += usize::from(conversion.letter != b'%');
        if b"diouxX".contains(&conversion.letter)
            && let Some(value) = values.get_mut(place)
            && let Some(number) = args.lua.coerce_number(value.clone())?
        {
            *value = Value::String(args.lua.create_string(conversion.print(number))?);
            changed.extend_from_slice(&rest[..=percent]);
            changed.push(b's');
        } else {
            changed.extend_from_slice(&rest[..rest.len() - after.len()]);
        }
        rest = after;
    }
    changed.extend_from_slice(rest);
    values[0] = Value::String(args.lua.create_string(changed)?);
    Ok(values)
}

impl<'a> Conversion<'a> {
    /// With the text after it.
    fn read(text: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let flag_count =
            text.iter().take(FLAGS.len()).take_while(|byte| FLAGS.contains(byte)).count();
        let (flags, rest) = text.split_at(flag_count);
        if rest.first().is_some_and(|byte| FLAGS.contains(byte)) {
            return None;
        }
        let (width, rest) = leading_number(rest);
        let (precision, rest) = match rest.strip_prefix(b".").map(leading_number) {
            Some((precision, rest)) => (Some(precision), rest),
            None => (None, rest),
        };
        let (&letter, rest) = rest.split_first()?;
        Some((Self { flags, width, precision, letter }, rest))
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    /// As C's `printf` does.
    fn print(&self, number: f64) -> String {
        let (prefix, digits) = self.prefix_and_digits(number);
        let digits = if digits == "0" && self.precision == Some(0) { "" } else { &digits };
        let least_digits = match self.precision {
            None if self.has(b'0') && !self.has(b'-') => self.width.saturating_sub(prefix.len()),
            precision => precision.unwrap_or(0),
        };
        let mut text = format!("{prefix}{digits:0>least_digits$}");
        if self.letter == b'o' && self.has(b'#') && !text.starts_with('0') {
            text.insert(0, '0');
        }
        let width = self.width;
        if self.has(b'-') { format!("{text:<width$}") } else { format!("{text:>width$}") }
    }

    fn prefix_and_digits(&self, number: f64) -> (&'static str, String) {
        let (signed, bits) = (truncated(number), unsigned(number));
        let marked = |mark| if self.has(b'#') && bits != 0 { mark } else { "" };
        match self.letter {
            b'o' => ("", format!("{bits:o}")),
            b'u' => ("", bits.to_string()),
            b'x' => (marked("0x"), format!("{bits:x}")),
            b'X' => (marked("0X"), format!("{bits:X}")),
            _ if signed < 0 => ("-", signed.unsigned_abs().to_string()),
            _ if self.has(b'+') => ("+", signed.to_string()),
            _ => (if self.has(b' ') { " " } else { "" }, signed.to_string()),
        }
    }
}

fn leading_number(text: &[u8]) -> (usize, &[u8]) {
    let len = text.iter().take(MOST_DIGITS).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = text.split_at(len);
    (digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0')), rest)
}
