//! A string read as bits. Bit 0 is the highest bit of the first byte, so the bits run from left to
//! right as they are written, and every bit past the end is 0.
//!
//! One bit is O(1): its offset divided by 8 names the byte. Counting and searching are O(n), but go
//! eight bytes at a time.

use std::ops::Range;

use crate::trace::bits::{BitOperation, BitsWindow, Field, Overflow};
use crate::trace::string::Excerpt;

/// Counting this many bytes for a window costs less than drawing it.
const COUNTED_BYTES: usize = 16 * 1024;

pub fn byte_of(offset: u64) -> usize {
    (offset / 8) as usize
}

pub fn bit_len(bytes: &[u8]) -> u64 {
    8 * bytes.len() as u64
}

fn mask_of(offset: u64) -> u8 {
    0x80 >> (offset % 8)
}

pub fn get(bytes: &[u8], offset: u64) -> bool {
    bytes.get(byte_of(offset)).is_some_and(|byte| byte & mask_of(offset) != 0)
}

/// The string must be long enough.
pub fn set(bytes: &mut [u8], offset: u64, bit: bool) {
    let byte = &mut bytes[byte_of(offset)];
    *byte = if bit { *byte | mask_of(offset) } else { *byte & !mask_of(offset) };
}

/// A range within the string, as the bits before its first whole word, the words, and the rest.
fn split<'a>(bytes: &'a [u8], bits: &Range<u64>) -> (Range<u64>, &'a [[u8; 8]], Range<u64>) {
    let head = bits.start..bits.start.next_multiple_of(8).min(bits.end);
    let (words, _) = bytes[byte_of(head.end)..byte_of(bits.end)].as_chunks();
    let tail = head.end + bit_len(words.as_flattened())..bits.end;
    (head, words, tail)
}

pub fn count_ones(bytes: &[u8], bits: &Range<u64>) -> u64 {
    let (head, words, tail) = split(bytes, bits);
    let in_words = words.iter().map(|word| u64::from(u64::from_ne_bytes(*word).count_ones()));
    in_words.sum::<u64>() + head.chain(tail).filter(|&offset| get(bytes, offset)).count() as u64
}

pub fn find(bytes: &[u8], bits: &Range<u64>, wanted: bool) -> Option<u64> {
    let is_wanted = |offset: &u64| get(bytes, *offset) == wanted;
    let (mut head, words, _) = split(bytes, bits);
    head.find(is_wanted).or_else(|| {
        let barren = [if wanted { 0 } else { 0xFF }; 8];
        let skipped = words.iter().take_while(|word| **word == barren).count() as u64;
        (head.end + 64 * skipped..bits.end).find(is_wanted)
    })
}

/// As long as the longest source; a shorter one counts as padded with zeros.
pub fn combine(operation: BitOperation, sources: &[impl AsRef<[u8]>]) -> Vec<u8> {
    fn apply(result: &mut [u8], source: &[u8], operator: impl Fn(u8, u8) -> u8) {
        result.iter_mut().zip(source).for_each(|(into, from)| *into = operator(*into, *from));
    }
    let lens = || sources.iter().map(|source| source.as_ref().len());
    let mut result = vec![0; lens().max().unwrap_or(0)];
    if operation == BitOperation::And {
        result[..lens().min().unwrap_or(0)].fill(0xFF);
    }
    for source in sources.iter().map(AsRef::as_ref) {
        match operation {
            BitOperation::And => apply(&mut result, source, |a, b| a & b),
            BitOperation::Or => apply(&mut result, source, |a, b| a | b),
            BitOperation::Xor => apply(&mut result, source, |a, b| a ^ b),
            BitOperation::Not => apply(&mut result, source, |_, b| !b),
        }
    }
    result
}

impl Field {
    pub fn bits(self) -> Range<u64> {
        self.offset..self.offset + u64::from(self.width)
    }

    pub fn read(self, bytes: &[u8]) -> i64 {
        self.wrap(
            self.bits().fold(0, |number, offset| number << 1 | i128::from(get(bytes, offset))),
        )
    }

    /// The string must be long enough.
    pub fn write(self, bytes: &mut [u8], number: i64) {
        for (place, offset) in self.bits().rev().enumerate() {
            set(bytes, offset, number >> place & 1 == 1);
        }
    }

    /// What to store for `number`; `None` if it does not fit and the rule is to fail.
    pub fn fit(self, number: i128, overflow: Overflow) -> Option<i64> {
        let nearest = number.clamp(self.least(), self.least() + (1 << self.width) - 1);
        match overflow {
            Overflow::Wrap => Some(self.wrap(number)),
            Overflow::Fail if nearest != number => None,
            Overflow::Saturate | Overflow::Fail => Some(nearest as i64),
        }
    }

    fn least(self) -> i128 {
        if self.signed { -(1 << (self.width - 1)) } else { 0 }
    }

    fn wrap(self, number: i128) -> i64 {
        ((number - self.least()).rem_euclid(1 << self.width) + self.least()) as i64
    }
}

pub fn window(bytes: &[u8], marked: Range<u64>, scroll: usize) -> BitsWindow {
    let ones = (bytes.len() <= COUNTED_BYTES).then(|| count_ones(bytes, &(0..bit_len(bytes))));
    BitsWindow { excerpt: Excerpt::around(bytes, byte_of(marked.start), scroll), marked, ones }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn whole_words_give_what_single_bits_do(
            fill in prop::sample::select(vec![0, 0xFF]),
            flips in prop::collection::vec(0..320_u64, 0..4),
            ends in [0..=320_u64, 0..=320_u64],
        ) {
            let (mut bytes, bits) = ([fill; 40], ends[0].min(ends[1])..ends[0].max(ends[1]));
            flips.into_iter().for_each(|offset| set(&mut bytes, offset, fill == 0));
            let bytes = &bytes;
            let holding = |wanted| bits.clone().filter(move |&offset| get(bytes, offset) == wanted);
            prop_assert_eq!(count_ones(bytes, &bits), holding(true).count() as u64);
            prop_assert_eq!(find(bytes, &bits, true), holding(true).next());
            prop_assert_eq!(find(bytes, &bits, false), holding(false).next());
        }

        #[test]
        fn a_field_reads_back_and_leaves_its_neighbours_alone(
            offset in 0..16_u64, width in 1..64_u32, signed: bool, number: i64,
        ) {
            let (field, mut bytes) = (Field { offset, width, signed }, [0xFF; 10]);
            let fitted = field.fit(number.into(), Overflow::Wrap).unwrap();
            field.write(&mut bytes, fitted);
            prop_assert_eq!(field.read(&bytes), fitted);
            prop_assert!((0..80).all(|offset| field.bits().contains(&offset) || get(&bytes, offset)));
        }
    }
}
