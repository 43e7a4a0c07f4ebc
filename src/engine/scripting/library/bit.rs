//! `bit`: operations on 32-bit integers, which Lua 5.1 lacks.

use super::{Args, Library};

type Operation = fn(i32, i32) -> i32;

const FOLDS: [(&str, Operation); 3] =
    [("band", |a, b| a & b), ("bor", |a, b| a | b), ("bxor", |a, b| a ^ b)];

/// All use only the low five bits of the distance.
const SHIFTS: [(&str, Operation); 5] = [
    ("lshift", |bits, by| bits.wrapping_shl(by as u32)),
    ("rshift", |bits, by| (bits as u32).wrapping_shr(by as u32) as i32),
    ("arshift", |bits, by| bits.wrapping_shr(by as u32)),
    ("rol", |bits, by| bits.rotate_left(by as u32)),
    ("ror", |bits, by| bits.rotate_right(by as u32)),
];

pub fn fill(bit: &Library) -> mlua::Result<()> {
    for (name, fold) in FOLDS {
        bit.add(name, move |args| {
            (2..=args.count())
                .try_fold(bits(args, 1)?, |all, place| Ok(fold(all, bits(args, place)?)))
        })?;
    }
    for (name, shift) in SHIFTS {
        bit.add(name, move |args| Ok(shift(bits(args, 1)?, bits(args, 2)?)))?;
    }
    bit.add("tobit", |args| bits(args, 1))?;
    bit.add("bnot", |args| Ok(!bits(args, 1)?))?;
    bit.add("bswap", |args| Ok(bits(args, 1)?.swap_bytes()))?;
    bit.add("tohex", to_hex)
}

/// Adding 2^52 + 2^51 rounds the number and leaves it, modulo 2^32, in the double's low bits.
fn bits(args: &Args, place: usize) -> mlua::Result<i32> {
    Ok((args.number(place)? + (3_u64 << 51) as f64).to_bits() as i32)
}

/// A negative count of digits asks for capitals.
fn to_hex(args: &Args) -> mlua::Result<String> {
    let value = bits(args, 1)?;
    let digits = if args.count() < 2 { 8 } else { bits(args, 2)? };
    let mut all = if digits < 0 { format!("{value:08X}") } else { format!("{value:08x}") };
    Ok(all.split_off(8 - digits.unsigned_abs().min(8) as usize))
}
