//! How one entry is spelled in bytes.
//!
//! An entry is a tag, its data, and a *back-length*: the size of tag and data, readable from
//! right to left. The tag says how far to the next entry, the back-length how far to this one's
//! start. Neither mentions a neighbour, so changing one entry never changes another.
//!
//! | Tag        | Then               | Holds                       |
//! |------------|--------------------|-----------------------------|
//! | `0xxxxxxx` |                    | an integer from 0 to 127    |
//! | `10xxxxxx` | the text           | up to 63 bytes              |
//! | `110xxxxx` | 1 byte             | a 13-bit integer            |
//! | `1110xxxx` | 1 byte, the text   | up to 4095 bytes            |
//! | `F0`       | 4 bytes, the text  | anything longer             |
//! | `F1`–`F4`  | 2, 3, 4 or 8 bytes | an integer, low byte first  |

use crate::structures::bytes::{Bytes, canonical_integer};
use crate::trace::Label;

/// The sizes of the integers behind tags `F1` to `F4`.
const INTEGER_WIDTHS: [usize; 4] = [2, 3, 4, 8];
/// The longest tag: `F4` and its eight bytes.
const TAG_BYTES: usize = 9;

/// What an entry holds. Text that spells an integer is always stored as the integer, so two
/// elements are equal exactly when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element<'a> {
    Integer(i64),
    Text(&'a [u8]),
}

impl<'a> Element<'a> {
    #[inline]
    pub fn of(text: &'a [u8]) -> Self {
        canonical_integer(text).map_or(Self::Text(text), Self::Integer)
    }

    /// Lends the element as text, without allocating.
    #[inline]
    pub fn with_text<R>(self, read: impl FnOnce(&[u8]) -> R) -> R {
        match self {
            Self::Integer(number) => read(itoa::Buffer::new().format(number).as_bytes()),
            Self::Text(text) => read(text),
        }
    }

    #[inline]
    pub fn to_bytes(self) -> Bytes {
        self.with_text(Bytes::new)
    }

    pub fn label(self) -> Label {
        self.with_text(Label::new)
    }

    #[inline]
    pub fn text_len(self) -> usize {
        self.with_text(<[u8]>::len)
    }

    /// The size of its entry.
    #[inline]
    pub fn entry_bytes(self) -> usize {
        let body = self.tag().1 + self.data().len();
        body + back_length_bytes(body)
    }

    /// What follows the tag. An integer lives in its tag.
    #[inline]
    pub(super) fn data(self) -> &'a [u8] {
        if let Self::Text(text) = self { text } else { &[] }
    }

    /// The tag, and how many of its bytes are used.
    #[inline]
    pub(super) fn tag(self) -> ([u8; TAG_BYTES], usize) {
        let (first, rest, rest_len) = match self {
            Self::Integer(number @ 0..=127) => (number as u8, 0, 0),
            Self::Integer(number @ -4096..=4095) => (0xC0 | (number >> 8) as u8 & 0x1F, number, 1),
            Self::Integer(number) => {
                let fits = |&width: &usize| sign_extended(number, 8 * width) == number;
                let kind = INTEGER_WIDTHS.iter().position(fits).unwrap_or(3);
                (0xF1 + kind as u8, number, INTEGER_WIDTHS[kind])
            }
            Self::Text(text) => match text.len() {
                len @ ..64 => (0x80 | len as u8, 0, 0),
                len @ ..4096 => (0xE0 | (len >> 8) as u8, len as i64, 1),
                len => (0xF0, len as i64, 4),
            },
        };
        let mut tag = [first; TAG_BYTES];
        tag[1..].copy_from_slice(&rest.to_le_bytes());
        (tag, 1 + rest_len)
    }

    /// Spells the entry into `place`, which is [`Self::entry_bytes`] long.
    #[inline]
    pub(super) fn write(self, place: &mut [u8]) {
        let ((tag, tag_len), data) = (self.tag(), self.data());
        let (body, back_length) = place.split_at_mut(tag_len + data.len());
        body[..tag_len].copy_from_slice(&tag[..tag_len]);
        body[tag_len..].copy_from_slice(data);
        // Seven bits to a byte; the top bit says that there is more to the left.
        for (digit, byte) in back_length.iter_mut().rev().enumerate() {
            *byte = 0x80 | (body.len() >> (7 * digit)) as u8;
        }
        back_length[0] &= 0x7F;
    }

    /// The entry that `bytes` starts with, and its size.
    #[inline(always)]
    pub(super) fn read(bytes: &'a [u8]) -> (Self, usize) {
        let first = bytes[0];
        let text = |from: usize, len: usize| (Self::Text(&bytes[from..from + len]), from + len);
        let two_bytes = |mask: u8| u16::from_be_bytes([first & mask, bytes[1]]);
        let (element, body) = match first {
            0x00..=0x7F => (Self::Integer(first.into()), 1),
            0x80..=0xBF => text(1, usize::from(first & 0x3F)),
            0xC0..=0xDF => (Self::Integer(sign_extended(two_bytes(0x1F).into(), 13)), 2),
            0xE0..=0xEF => text(2, two_bytes(0x0F).into()),
            0xF0 => text(5, little_endian(&bytes[1..5]) as usize),
            _ => {
                let width = INTEGER_WIDTHS[usize::from(first - 0xF1)];
                let number = sign_extended(little_endian(&bytes[1..=width]), 8 * width);
                (Self::Integer(number), 1 + width)
            }
        };
        (element, body + back_length_bytes(body))
    }
}

/// The size of the entry that `bytes` ends with.
#[inline]
pub(super) fn last_entry_bytes(bytes: &[u8]) -> usize {
    let mut body = 0;
    for (digit, byte) in bytes.iter().rev().enumerate() {
        body |= usize::from(byte & 0x7F) << (7 * digit);
        if byte & 0x80 == 0 {
            break;
        }
    }
    body + back_length_bytes(body)
}

#[inline(always)]
fn back_length_bytes(body: usize) -> usize {
    if body < 128 { 1 } else { body.ilog2() as usize / 7 + 1 }
}

/// The low `bits` of `number`, read as a signed number.
fn sign_extended(number: i64, bits: usize) -> i64 {
    number << (64 - bits) >> (64 - bits)
}

fn little_endian(bytes: &[u8]) -> i64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte))
}
