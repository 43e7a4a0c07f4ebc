//! A string seen as a row of bits.

use std::ops::Range;

use super::Label;
use super::string::Excerpt;

#[derive(Clone, Debug, PartialEq)]
pub struct BitsWindow {
    pub excerpt: Excerpt,
    /// The bits last written or read. They may lie past the end.
    pub marked: Range<u64>,
    /// How many bits are set, if the string is short enough to count for every frame.
    pub ones: Option<u64>,
}

impl BitsWindow {
    pub fn owned_bytes(&self) -> usize {
        self.excerpt.bytes.len()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitOperation {
    And,
    Or,
    Xor,
    Not,
}

/// The start of one of BITOP's sources.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub key: Label,
    pub bytes: Vec<u8>,
}

impl Source {
    /// As many as a wide panel shows in one row.
    pub const BYTES_KEPT: usize = 12;
    const MOST_KEPT: usize = 4;

    pub fn first_of(keys: &[&[u8]], strings: &[impl AsRef<[u8]>]) -> Vec<Self> {
        let source = |(key, string): (&&[u8], &[u8])| Self {
            key: Label::new(key),
            bytes: string.iter().copied().take(Self::BYTES_KEPT).collect(),
        };
        keys.iter()
            .zip(strings.iter().map(AsRef::as_ref))
            .take(Self::MOST_KEPT)
            .map(source)
            .collect()
    }
}

/// An integer of any width, at any bit of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub offset: u64,
    /// 1 to 64 bits; an unsigned field has at most 63, so that a reply can hold it.
    pub width: u32,
    pub signed: bool,
}

/// What to do with a number that does not fit its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overflow {
    Wrap,
    Saturate,
    Fail,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BitsEvent {
    Set { offset: u64, was: bool, now: bool },
    Read { offset: u64, bit: bool, past_end: bool },
    Counted { bits: Range<u64>, ones: u64 },
    Searched { bits: Range<u64>, wanted: bool, found: Option<u64> },
    Combined { operation: BitOperation, sources: usize, first_sources: Vec<Source>, len: usize },
    FieldRead { field: Field, value: i64 },
    FieldWritten { field: Field, from: i64, to: i64, overflowed: Option<Overflow> },
}
