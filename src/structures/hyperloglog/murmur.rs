//! Austin Appleby's MurmurHash64A. With Redis's seed, both count the same elements alike.

const SEED: u64 = 0xadc8_3b19;
const MULTIPLIER: u64 = 0xc6a4_a793_5bd1_e995;

pub fn hash(bytes: &[u8]) -> u64 {
    let scramble = |bits: u64| bits.wrapping_mul(MULTIPLIER);
    let fold_down = |bits: u64| bits ^ bits >> 47;
    let (words, tail) = bytes.as_chunks();
    let mut hash = SEED ^ scramble(bytes.len() as u64);
    for &word in words {
        hash = scramble(hash ^ scramble(fold_down(scramble(u64::from_le_bytes(word)))));
    }
    if !tail.is_empty() {
        hash =
            scramble(hash ^ tail.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    fold_down(scramble(fold_down(hash)))
}
