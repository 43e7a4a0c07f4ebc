//! Three ways to turn a key into a number.
//!
//! Byte sum ignores order and spans a tiny range, so similar keys pile into a few buckets.
//! DJB2 mixes in each byte's position and spreads ordinary keys well, but anyone can compute
//! keys that collide. SipHash takes a secret seed, so nobody outside can.

use siphasher::sip::SipHasher13;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HashFunction {
    ByteSum,
    #[default]
    Djb2,
    SipHash {
        seed: u64,
    },
}

impl HashFunction {
    #[inline]
    pub fn hash(self, key: &[u8]) -> u32 {
        let bytes = key.iter().map(|&byte| u32::from(byte));
        match self {
            Self::ByteSum => bytes.fold(0, u32::wrapping_add),
            Self::Djb2 => bytes.fold(5381, |hash, byte| hash.wrapping_mul(33).wrapping_add(byte)),
            Self::SipHash { seed } => SipHasher13::new_with_keys(seed, !seed).hash(key) as u32,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::ByteSum => "byte-sum",
            Self::Djb2 => "djb2",
            Self::SipHash { .. } => "siphash",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::HashFunction::*;

    #[test]
    fn djb2_follows_its_definition_and_wraps_at_32_bits() {
        assert_eq!(Djb2.hash(b""), 5381);
        assert_eq!(Djb2.hash(b"a"), 5381 * 33 + 97);
        assert_eq!(Djb2.hash(b"hello"), 261_238_937);
    }

    #[test]
    fn byte_sum_cannot_tell_anagrams_apart() {
        assert_eq!(ByteSum.hash(b"listen"), ByteSum.hash(b"silent"));
    }

    #[test]
    fn siphash_depends_on_its_seed() {
        assert_ne!(SipHash { seed: 1 }.hash(b"key"), SipHash { seed: 2 }.hash(b"key"));
    }
}
