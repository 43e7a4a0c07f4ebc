//! The seeded source of every random choice, so that a run can be repeated.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Goes on where the stream that had this [`Self::state`] was.
    pub fn in_state(state: u128) -> Self {
        Self(Pcg64Mcg::new(state))
    }

    pub fn state(&self) -> u128 {
        self.0.state()
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`; 0 if the range is empty.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// An independent stream, for use while the owner of this one is borrowed.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }
}
