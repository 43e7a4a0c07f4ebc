//! The sparse form: runs of equal registers, which is tiny while most are still zero.
//!
//! | Bits | A run of |
//! |---|---|
//! | `00llllll` | up to 64 zeros |
//! | `01llllll llllllll` | up to 16,384 zeros |
//! | `1vvvvvll` | up to 4 registers that hold a value of up to 32 |
//!
//! Lengths and values are stored less one. Finding a register means reading every run before it,
//! which is why the form is given up past a few thousand bytes.

use smallvec::SmallVec;

use super::HEADER_BYTES;
use crate::structures::sds::Sds;
use crate::trace::hyperloglog::{DenseCause, REGISTERS, Run};

const LONG_ZEROS: u8 = 0b0100_0000;
const VALUE: u8 = 0b1000_0000;
const MOST_SHORT_ZEROS: usize = 64;
const MOST_EQUAL_VALUES: usize = 4;
const HIGHEST_VALUE: u8 = 32;
/// A split leaves three runs, and each may join a neighbour.
const RUNS_TIDIED: usize = 5;

pub const ALL_ZERO: [u8; 2] = [0x7F, 0xFF];

/// The run that `bytes` start with: its value, its length, and the bytes it takes.
#[inline]
fn decode(bytes: &[u8]) -> Option<(u8, usize, usize)> {
    let first = *bytes.first()?;
    Some(match first {
        VALUE.. => ((first - VALUE) / 4 + 1, usize::from(first % 4) + 1, 1),
        LONG_ZEROS.. => {
            (0, usize::from(u16::from_be_bytes([first - LONG_ZEROS, *bytes.get(1)?])) + 1, 2)
        }
        _ => (0, usize::from(first) + 1, 1),
    })
}

/// The bytes for these runs, each a value and a length. An empty run takes none.
fn encode(runs: &[(u8, usize)]) -> SmallVec<[u8; 8]> {
    let mut bytes = SmallVec::new();
    for &(value, len) in runs.iter().filter(|(_, len)| *len > 0) {
        let [high, low] = (len as u16 - 1).to_be_bytes();
        match value {
            0 if len > MOST_SHORT_ZEROS => bytes.extend([LONG_ZEROS | high, low]),
            0 => bytes.push(low),
            _ => bytes.push(VALUE | (value - 1) << 2 | low),
        }
    }
    bytes
}

/// Each run, with where its bytes end.
#[inline]
fn walk(body: &[u8]) -> impl Iterator<Item = (Run, usize)> {
    let (mut at, mut first) = (0, 0);
    std::iter::from_fn(move || {
        let (value, len, width) = decode(&body[at..])?;
        let run = Run { first, len, value };
        (at, first) = (at + width, run.end());
        Some((run, at))
    })
}

pub fn runs(body: &[u8]) -> impl Iterator<Item = Run> {
    walk(body).map(|(run, _)| run)
}

/// Whether the last register and the last byte come together.
pub fn is_complete(body: &[u8]) -> bool {
    let last = walk(body).find(|(run, _)| run.end() >= REGISTERS);
    last.is_some_and(|(run, end)| run.end() == REGISTERS && end == body.len())
}

/// Makes a register at least `rank`, by splitting its run around it. Gives what it held, or why
/// this form cannot do it.
pub fn raise(string: &mut Sds, register: usize, rank: u8, limit: usize) -> Result<u8, DenseCause> {
    if rank > HIGHEST_VALUE {
        return Err(DenseCause::RankTooHigh { rank });
    }
    let (mut previous, mut place) = (HEADER_BYTES, HEADER_BYTES..HEADER_BYTES);
    let mut run = Run { first: 0, len: 0, value: 0 };
    for (next, end) in walk(&string[HEADER_BYTES..]).take_while(|(run, _)| run.first <= register) {
        (previous, place, run) = (place.start, place.end..HEADER_BYTES + end, next);
    }
    if run.value < rank {
        let (before, after) = (register - run.first, run.end() - register - 1);
        let split = encode(&[(run.value, before), (rank, 1), (run.value, after)]);
        if split.len() > place.len() && string.len() - place.len() + split.len() > limit {
            return Err(DenseCause::TooLarge { limit });
        }
        string.replace(place, &split);
        join_equal_neighbours(string, previous);
    }
    Ok(run.value)
}

fn join_equal_neighbours(string: &mut Sds, mut at: usize) {
    for _ in 0..RUNS_TIDIED {
        let Some((value, len, width)) = decode(&string[at..]) else { return };
        match decode(&string[at + width..]) {
            Some((next, more, _))
                if value > 0 && next == value && len + more <= MOST_EQUAL_VALUES =>
            {
                string.replace(at..at + 2, &encode(&[(value, len + more)]));
            }
            _ => at += width,
        }
    }
}
