//! Numbers, strings and answers as bytes. A small number takes one byte: seven bits of it go in
//! each, and the eighth says that more follow.

use super::answer::{Answer, Counts, Gist, Start};

/// These share a byte with the kind of the gist, and say what follows the gist.
const HAS_DIGEST: u8 = 0x40;
const HAS_COUNTS: u8 = 0x20;

pub(super) struct Packer<'a>(pub &'a mut Vec<u8>);

/// Reads only what a [`Packer`] wrote, in the same order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unpacker<'a>(pub &'a [u8]);

impl Packer<'_> {
    #[inline(always)]
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        if !bytes.is_empty() {
            self.0.extend_from_slice(bytes);
        }
    }

    #[inline(always)]
    pub fn start(&mut self, start: Start) {
        self.number((start.len - start.bytes.len()) as u64);
        self.bytes(start.bytes);
    }

    #[inline(always)]
    pub fn answer(&mut self, answer: &Answer) {
        let (kind, number, start) = match answer.gist {
            Gist::Silence => (0, None, None),
            Gist::Nil => (1, None, None),
            Gist::Integer(number) => (2, Some(number.cast_unsigned()), None),
            Gist::Double(bits) => (3, Some(bits), None),
            Gist::Elements(count) => (4, Some(count), None),
            Gist::Pairs(count) => (5, Some(count), None),
            Gist::Status(start) => (6, None, Some(start)),
            Gist::Error(start) => (7, None, Some(start)),
            Gist::Text(start) => (8, None, Some(start)),
        };
        let (has_digest, has_counts) = (answer.digest != 0, answer.counts != Counts::default());
        self.0
            .push(kind | (u8::from(has_digest) * HAS_DIGEST) | (u8::from(has_counts) * HAS_COUNTS));
        number.into_iter().for_each(|number| self.number(number));
        start.into_iter().for_each(|start| self.start(start));
        if has_digest {
            self.number(answer.digest.into());
        }
        if has_counts {
            let Counts { errors, misses, evicted, expired } = answer.counts;
            [errors, misses, evicted, expired].into_iter().for_each(|count| self.number(count));
        }
    }
}

impl<'a> Unpacker<'a> {
    #[inline]
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or_default()
    }

    #[inline]
    pub fn number(&mut self) -> u64 {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.byte();
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        number
    }

    #[inline]
    pub fn bytes(&mut self) -> &'a [u8] {
        let len = self.number() as usize;
        self.0.split_off(..len).unwrap_or_default()
    }

    #[inline]
    pub fn start(&mut self) -> Start<'a> {
        let (left_out, bytes) = (self.number() as usize, self.bytes());
        Start { bytes, len: bytes.len() + left_out }
    }

    #[inline]
    pub fn answer(&mut self) -> Answer<'a> {
        let kind = self.byte();
        let gist = match kind & !(HAS_DIGEST | HAS_COUNTS) {
            0 => Gist::Silence,
            1 => Gist::Nil,
            2 => Gist::Integer(self.number().cast_signed()),
            3 => Gist::Double(self.number()),
            4 => Gist::Elements(self.number()),
            5 => Gist::Pairs(self.number()),
            6 => Gist::Status(self.start()),
            7 => Gist::Error(self.start()),
            _ => Gist::Text(self.start()),
        };
        let digest = if kind & HAS_DIGEST == 0 { 0 } else { self.number() as u32 };
        let [errors, misses, evicted, expired] =
            [(); 4].map(|()| if kind & HAS_COUNTS == 0 { 0 } else { self.number() });
        Answer { gist, digest, counts: Counts { errors, misses, evicted, expired } }
    }
}
