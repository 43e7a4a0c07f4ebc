//! The dense form: every register in six bits, low bits first, so four share three bytes.

use crate::trace::hyperloglog::{REGISTERS, Run};

/// Enough for the highest rank, 51.
const REGISTER_BITS: usize = 6;
const MASK: u32 = (1 << REGISTER_BITS) - 1;
pub const BYTES: usize = REGISTERS * REGISTER_BITS / 8;

/// Where a register's three bytes start, those bytes as a number, and its shift within that.
#[inline]
fn locate(body: &[u8], register: usize) -> (usize, u32, usize) {
    let at = register / 4 * 3;
    let group = u32::from_le_bytes([body[at], body[at + 1], body[at + 2], 0]);
    (at, group, register % 4 * REGISTER_BITS)
}

#[inline]
fn get(body: &[u8], register: usize) -> u8 {
    let (_, group, shift) = locate(body, register);
    (group >> shift & MASK) as u8
}

/// Makes a register at least `rank`. Gives what it held.
pub fn raise(body: &mut [u8], register: usize, rank: u8) -> u8 {
    let held = get(body, register);
    if rank > held {
        let (at, group, shift) = locate(body, register);
        let group = group & !(MASK << shift) | u32::from(rank) << shift;
        body[at..at + 3].copy_from_slice(&group.to_le_bytes()[..3]);
    }
    held
}

pub fn runs(body: &[u8]) -> impl Iterator<Item = Run> {
    (0..REGISTERS).map(|first| Run { first, len: 1, value: get(body, first) })
}
