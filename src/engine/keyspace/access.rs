//! The 24 bits that Redis keeps per key in place of a list.
//!
//! Under LRU they are a clock in whole seconds, which wraps after 194 days. Under LFU they are a
//! 16-bit stamp in minutes and an 8-bit counter. The higher the counter, the less likely a use is
//! to raise it, so that 255 stands for about a million uses; idle minutes lower it again.

use crate::engine::settings::{Rule, Settings};
use crate::structures::random::Random;
use crate::trace::Timestamp;

const CLOCK_MASK: u32 = (1 << 24) - 1;
/// Above zero, so that a new key is not the very next victim.
const FIRST_COUNT: u8 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Access([u8; 3]);

fn minutes(now: Timestamp) -> u16 {
    (now.seconds() / 60) as u16
}

impl Access {
    #[inline]
    pub fn first(settings: &Settings, now: Timestamp) -> Self {
        match settings.policy.rule {
            Rule::Lfu => Self::counted(FIRST_COUNT, now),
            _ => Self::stamped(now),
        }
    }

    #[inline]
    pub fn stamped(now: Timestamp) -> Self {
        Self::of(now.seconds() as u32)
    }

    fn counted(counter: u8, now: Timestamp) -> Self {
        Self::of(u32::from(minutes(now)) << 8 | u32::from(counter))
    }

    /// Keeps the low 24 bits.
    pub fn of(bits: u32) -> Self {
        let [low, middle, high, _] = bits.to_le_bytes();
        Self([low, middle, high])
    }

    pub fn bits(self) -> u32 {
        let [low, middle, high] = self.0;
        u32::from_le_bytes([low, middle, high, 0])
    }

    pub fn idle_seconds(self, now: Timestamp) -> u32 {
        Self::stamped(now).bits().wrapping_sub(self.bits()) & CLOCK_MASK
    }

    /// The counter, less its decay.
    pub fn counter(self, settings: &Settings, now: Timestamp) -> u8 {
        let idle_minutes = usize::from(minutes(now).wrapping_sub((self.bits() >> 8) as u16));
        let decay = idle_minutes.checked_div(settings.lfu_decay_minutes).unwrap_or(0);
        (self.bits() as u8).saturating_sub(u8::try_from(decay).unwrap_or(u8::MAX))
    }

    /// One use in this many raises the counter.
    pub fn odds(counter: u8, settings: &Settings) -> u64 {
        u64::from(counter.saturating_sub(FIRST_COUNT)) * settings.lfu_log_factor as u64 + 1
    }

    pub fn used_once_more(self, settings: &Settings, now: Timestamp, random: &mut Random) -> Self {
        let counter = self.counter(settings, now);
        let lucky = random.fraction() * (Self::odds(counter, settings) as f64) < 1.0;
        Self::counted(counter.saturating_add(lucky.into()), now)
    }
}
