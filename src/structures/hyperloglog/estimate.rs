//! From registers to a count, by Otmar Ertl's estimator, as in Redis.
//!
//! At heart it is a harmonic mean of 2^register, which one lucky register cannot drag upwards.
//! Registers that are still empty, or already full, say less than the others; σ and τ correct for
//! them, so one formula serves from zero to billions.

use std::f64::consts::LN_2;

use crate::trace::hyperloglog::{INDEX_BITS, REGISTERS};

const HIGHEST_RANK: usize = (u64::BITS - INDEX_BITS) as usize + 1;

/// How many registers hold each value that six bits can.
pub struct Histogram([u32; 64]);

impl Default for Histogram {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, value: u8, registers: usize) {
        self.0[usize::from(value)] += registers as u32;
    }

    /// Up to the highest value held.
    pub fn counts(&self) -> &[u32] {
        &self.0[..=self.0.iter().rposition(|&count| count > 0).unwrap_or(0)]
    }

    /// The registers that are not zero.
    pub fn used(&self) -> usize {
        REGISTERS - self.0[0] as usize
    }

    pub fn estimate(&self) -> i64 {
        let (m, holding) = (REGISTERS as f64, |value: usize| f64::from(self.0[value]));
        let full = m * tau(1.0 - holding(HIGHEST_RANK) / m);
        // The sum of 2^-register, by halving from the highest value down.
        let sum = (1..HIGHEST_RANK).rev().fold(full, |sum, value| (sum + holding(value)) / 2.0);
        let sum = sum + m * sigma(holding(0) / m);
        (0.5 / LN_2 * m * m / sum).round() as i64
    }
}

/// σ(x) = x + Σ x^(2^k) · 2^(k−1)
fn sigma(mut x: f64) -> f64 {
    if x == 1.0 {
        return f64::INFINITY;
    }
    let mut weight = 0.5;
    sum_until_settled(x, || {
        (x, weight) = (x * x, weight * 2.0);
        x * weight
    })
}

/// τ(x) = (1 − x − Σ (1 − x^(2^−k))² · 2^−k) / 3
fn tau(mut x: f64) -> f64 {
    if x == 0.0 {
        return 0.0;
    }
    let mut weight = 1.0;
    let sum = sum_until_settled(1.0 - x, || {
        (x, weight) = (x.sqrt(), weight / 2.0);
        -(1.0 - x) * (1.0 - x) * weight
    });
    sum / 3.0
}

/// Adds terms until one is too small to change the sum.
fn sum_until_settled(mut sum: f64, mut next_term: impl FnMut() -> f64) -> f64 {
    loop {
        let next = sum + next_term();
        if next == sum {
            return sum;
        }
        sum = next;
    }
}
