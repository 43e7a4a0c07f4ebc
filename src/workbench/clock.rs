//! How real time turns into the engine's time.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// False when only `:wait` moves it.
    pub is_real: bool,
    pub is_paused: bool,
    pub speed: f64,
    /// The part of a millisecond that is not yet passed on.
    carry: f64,
}

impl Clock {
    pub(super) fn new(is_real: bool) -> Self {
        Self { is_real, is_paused: false, speed: 1.0, carry: 0.0 }
    }

    pub fn runs(&self) -> bool {
        self.is_real && !self.is_paused
    }

    pub(super) fn engine_ms(&mut self, real_ms: u64) -> i64 {
        let ms = real_ms as f64 * self.speed + self.carry;
        self.carry = ms.fract();
        ms as i64
    }

    pub fn real_ms(&self, engine_ms: i64) -> u64 {
        ((engine_ms as f64 - self.carry) / self.speed).ceil() as u64
    }
}
