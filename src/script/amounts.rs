//! Durations and counts as people type them.

use std::fmt;

use crate::words::text::{clip, printable};
use crate::words::{Message, msg};

pub const HOUR_MS: i64 = 3_600_000;
pub const DAY_MS: i64 = 24 * HOUR_MS;
/// The longest duration in a directive.
pub const MAX_DURATION_MS: i64 = 366 * DAY_MS;

const UNITS: [(&str, i64); 5] =
    [("d", DAY_MS), ("h", HOUR_MS), ("m", 60_000), ("s", 1000), ("ms", 1)];

fn shown(typed: &str) -> String {
    clip(&printable(typed), 40)
}

/// `250ms`, `1.5s`, `2m`, `1h`, `7d`; a bare number is seconds.
pub fn duration(text: &str) -> Result<i64, Message> {
    let lower = text.trim().to_ascii_lowercase();
    let (amount, unit) =
        lower.split_at(lower.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count());
    let unit = match unit.trim() {
        "" | "sec" => "s",
        "min" => "m",
        unit => unit,
    };
    let unit_ms = UNITS.iter().find(|(name, _)| *name == unit).map(|(_, ms)| *ms as f64);
    match amount
        .parse::<f64>()
        .ok()
        .zip(unit_ms)
        .map(|(amount, unit_ms)| (amount * unit_ms).round())
    {
        Some(ms) if ms <= MAX_DURATION_MS as f64 => Ok(ms as i64),
        Some(_) => {
            Err(msg!("amount-too-long", text = shown(text), days = MAX_DURATION_MS / DAY_MS))
        }
        None => Err(msg!("amount-not-a-duration", text = shown(text))),
    }
}

/// A duration that [`duration`] reads back exactly.
pub fn spell_duration(ms: i64) -> String {
    match UNITS.iter().take(4).find(|(_, unit_ms)| ms >= *unit_ms && ms % unit_ms == 0) {
        Some((name, unit_ms)) => format!("{}{name}", ms / unit_ms),
        None if ms < 1000 => format!("{ms}ms"),
        None => format!("{}s", ms as f64 / 1000.0),
    }
}

/// `1000`, `1,000` or `1_000`.
pub fn count(text: &str, most: usize) -> Result<usize, Message> {
    let groups_of_three = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
    let digits = text.replace([',', '_'], "");
    if digits.is_empty() || !groups_of_three || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(msg!("amount-not-whole", text = shown(text)));
    }
    let count = digits.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| msg!("amount-too-large", text = shown(text), most = most))
}

/// TTLs between two bounds: `30s`, or `5s..60s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtlRange {
    pub shortest_ms: i64,
    pub longest_ms: i64,
}

impl TtlRange {
    pub fn parse(text: &str) -> Result<Self, Message> {
        let (shortest, longest) = text.split_once("..").unwrap_or((text, text));
        match (duration(shortest)?, duration(longest)?) {
            (0, _) => Err(msg!("amount-ttl-too-short")),
            (shortest_ms, longest_ms) if shortest_ms <= longest_ms => {
                Ok(Self { shortest_ms, longest_ms })
            }
            _ => Err(msg!("amount-ttls-reversed")),
        }
    }

    /// The TTL a `fraction` of the way through the range.
    pub fn at(self, fraction: f64) -> i64 {
        self.shortest_ms + ((self.longest_ms - self.shortest_ms + 1) as f64 * fraction) as i64
    }
}

impl fmt::Display for TtlRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", spell_duration(self.shortest_ms), spell_duration(self.longest_ms))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_read_in_any_unit_and_spelled_back_exactly() {
        let read = ["250ms", "1.5S", "2 min", "3", "1h"].map(|text| duration(text).unwrap());
        assert_eq!(read, [250, 1500, 120_000, 3000, HOUR_MS]);
        for ms in [0, 1, 999, 1001, 61_000, DAY_MS + 1, MAX_DURATION_MS] {
            assert_eq!(duration(&spell_duration(ms)), Ok(ms));
        }
        assert!(["-1s", "1,5s", "nan", "367d", ""].iter().all(|text| duration(text).is_err()));
    }
}
