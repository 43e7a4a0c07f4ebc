//! `struct`: numbers and strings laid out as in a C struct. The sizes and the default byte order
//! are those of x86-64 Linux on every machine.

use mlua::{MultiValue, Value};

use super::{Args, Library, RESULTS_LIMIT};
use crate::engine::scripting::convert::{STEPS_PER_VALUE, unsigned};

const WIDEST_INTEGER: u64 = 32;
/// What `!` alone asks for: the alignment of a double.
const NATURAL_ALIGNMENT: u64 = 8;

pub fn fill(structs: &Library) -> mlua::Result<()> {
    structs.add("pack", pack)?;
    structs.add("unpack", unpack)?;
    structs.add("size", size)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Integer {
        signed: bool,
    },
    Float,
    Padding,
    /// So many bytes; `c0` takes its length from elsewhere.
    Bytes,
    /// Bytes up to a zero.
    Terminated,
    /// A space, a byte order or an alignment.
    Control,
    Unknown(u8),
}

/// Reads a format, one option at a time.
struct Format<'a> {
    args: &'a Args<'a>,
    rest: &'a [u8],
    is_big_endian: bool,
    alignment: u64,
}

impl<'a> Format<'a> {
    fn new(args: &'a Args, text: &'a [u8]) -> Self {
        Self { args, rest: text, is_big_endian: false, alignment: 1 }
    }

    /// The next option's kind and size.
    fn next(&mut self) -> mlua::Result<Option<(Kind, u64)>> {
        let Some(&letter @ 1..) = self.rest.split_off_first() else { return Ok(None) };
        self.args.meter.spend(STEPS_PER_VALUE)?;
        let integer = Kind::Integer { signed: letter.is_ascii_lowercase() };
        Ok(Some(match letter {
            b'b' | b'B' => (integer, 1),
            b'h' | b'H' => (integer, 2),
            b'l' | b'L' | b'T' => (integer, 8),
            b'i' | b'I' => (integer, self.integer_size()?),
            b'f' => (Kind::Float, 4),
            b'd' => (Kind::Float, 8),
            b'x' => (Kind::Padding, 1),
            b'c' => (Kind::Bytes, self.count(1)?),
            b's' => (Kind::Terminated, 0),
            b' ' | b'<' | b'>' | b'!' => (self.control(letter)?, 0),
            other => (Kind::Unknown(other), 0),
        }))
    }

    fn control(&mut self, letter: u8) -> mlua::Result<Kind> {
        match letter {
            b'<' | b'>' => self.is_big_endian = letter == b'>',
            b'!' => self.alignment = self.count(NATURAL_ALIGNMENT)?,
            _ => {}
        }
        if !self.alignment.is_power_of_two() {
            return Err(self
                .args
                .error(format!("alignment {} is not a power of 2", self.alignment)));
        }
        Ok(Kind::Control)
    }

    fn integer_size(&mut self) -> mlua::Result<u64> {
        let size = self.count(4)?;
        if size > WIDEST_INTEGER {
            let why = format!("integral size {size} is larger than limit of {WIDEST_INTEGER}");
            return Err(self.args.error(why));
        }
        Ok(size)
    }

    /// The digits after an option's letter.
    fn count(&mut self, default: u64) -> mlua::Result<u64> {
        let digits;
        let len = self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        (digits, self.rest) = self.rest.split_at(len);
        self.args.meter.spend(len as u64)?;
        let count = (digits.iter())
            .try_fold(0_i32, |count, digit| {
                count.checked_mul(10)?.checked_add((digit - b'0').into())
            })
            .ok_or_else(|| self.args.error("integral size overflow"))?;
        Ok(if digits.is_empty() { default } else { count as u64 })
    }

    /// Where an option starts, if the one before it ended at `end`.
    fn aligned(&self, end: u64, kind: Kind, size: u64) -> u64 {
        if size == 0 || kind == Kind::Bytes {
            return end;
        }
        let unit = size.min(self.alignment);
        end.wrapping_add((unit - (end & (unit - 1))) & (unit - 1))
    }

    fn unknown(&self, letter: u8) -> mlua::Error {
        self.args.bad(1, &format!("invalid format option '{}'", char::from(letter)))
    }

    /// Bytes beyond the eighth are zero.
    fn write(&self, bits: u64, size: usize, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend(bits.to_le_bytes());
        out.resize(start + size, 0);
        if self.is_big_endian {
            out[start..].reverse();
        }
    }

    fn read(&self, kind: Kind, bytes: &[u8]) -> f64 {
        let shift_in = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, shift_in)
        } else {
            bytes.iter().rfold(0, shift_in)
        };
        match (kind, bytes.len()) {
            (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
            (Kind::Float, _) => f64::from_bits(bits),
            (Kind::Integer { signed: true }, size @ 1..) => {
                let unused = 64 - 8 * size.min(8);
                ((bits << unused) as i64 >> unused) as f64
            }
            _ => bits as f64,
        }
    }
}

fn pack(args: &Args) -> mlua::Result<Value> {
    let text = args.string(1)?.as_bytes();
    // Redis reports the first missing value as nil.
    let args = &Args { values: args.values.iter().cloned().chain([Value::Nil]).collect(), ..*args };
    let (mut format, mut out, mut place) = (Format::new(args, &text), Vec::new(), 2);
    while let Some((kind, size)) = format.next()? {
        out.resize(format.aligned(out.len() as u64, kind, size) as usize, 0);
        let size = size as usize;
        match kind {
            Kind::Integer { .. } => format.write(unsigned(args.number(place)?), size, &mut out),
            Kind::Float if size == 4 => {
                format.write((args.number(place)? as f32).to_bits().into(), size, &mut out);
            }
            Kind::Float => format.write(args.number(place)?.to_bits(), size, &mut out),
            Kind::Bytes | Kind::Terminated => {
                let given = args.string(place)?.as_bytes();
                let taken = given.get(..if size == 0 { given.len() } else { size });
                out.extend_from_slice(
                    taken.ok_or_else(|| args.bad(place + 1, "string too short"))?,
                );
                out.extend((kind == Kind::Terminated).then_some(0));
            }
            Kind::Padding => out.push(0),
            Kind::Control => {}
            Kind::Unknown(letter) => return Err(format.unknown(letter)),
        }
        place += usize::from(!matches!(kind, Kind::Padding | Kind::Control));
        args.meter.require_room(out.len())?;
    }
    args.prepaid_string(&out)
}

/// The values, and then the position after them.
fn unpack(args: &Args) -> mlua::Result<MultiValue> {
    let (text, data) = (args.string(1)?.as_bytes(), args.string(2)?.as_bytes());
    let mut at = match args.integer_or(3, 1)? {
        0 => return Err(args.bad(3, "offset must be 1 or greater")),
        position => (position as u64).wrapping_sub(1),
    };
    let (mut format, mut values) = (Format::new(args, &text), MultiValue::new());
    let too_short = || args.bad(2, "data string too short");
    while let Some((kind, mut size)) = format.next()? {
        at = format.aligned(at, kind, size);
        let rest = usize::try_from(at).ok().and_then(|at| data.get(at..)).ok_or_else(too_short)?;
        if values.len() == RESULTS_LIMIT {
            return Err(args.error("stack overflow (too many results)"));
        }
        if size == 0 {
            size = variable_size(args, kind, rest, &mut values)?;
        }
        let bytes =
            usize::try_from(size).ok().and_then(|size| rest.get(..size)).ok_or_else(too_short)?;
        match kind {
            Kind::Integer { .. } | Kind::Float => {
                values.push_back(Value::Number(format.read(kind, bytes)));
            }
            Kind::Bytes => values.push_back(args.prepaid_string(bytes)?),
            Kind::Terminated => values.push_back(args.prepaid_string(&bytes[..bytes.len() - 1])?),
            Kind::Padding | Kind::Control => {}
            Kind::Unknown(letter) => return Err(format.unknown(letter)),
        }
        at += size;
    }
    values.push_back(Value::Number(at.wrapping_add(1) as i64 as f64));
    Ok(values)
}

/// `s` ends after a zero byte, and `c0` takes the value before it as its size.
fn variable_size(
    args: &Args,
    kind: Kind,
    rest: &[u8],
    values: &mut MultiValue,
) -> mlua::Result<u64> {
    match kind {
        Kind::Terminated => (memchr::memchr(0, rest).map(|zero| zero as u64 + 1))
            .ok_or_else(|| args.error("unfinished string in data")),
        Kind::Bytes => {
            (args.lua.coerce_number(values.pop_back().unwrap_or_default())?.map(unsigned))
                .ok_or_else(|| args.error("format 'c0' needs a previous size"))
        }
        _ => Ok(0),
    }
}

fn size(args: &Args) -> mlua::Result<f64> {
    let text = args.string(1)?.as_bytes();
    let (mut format, mut end) = (Format::new(args, &text), 0);
    while let Some((kind, size)) = format.next()? {
        match (kind, size) {
            (Kind::Terminated, _) => return Err(args.bad(1, "option 's' has no fixed size")),
            (Kind::Bytes, 0) => return Err(args.bad(1, "option 'c0' has no fixed size")),
            (Kind::Unknown(letter), _) if !letter.is_ascii_alphanumeric() => {
                return Err(format.unknown(letter));
            }
            _ => end = format.aligned(end, kind, size) + size,
        }
    }
    Ok(end as f64)
}
