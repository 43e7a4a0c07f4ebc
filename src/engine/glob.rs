//! The patterns of KEYS, SCAN and PSUBSCRIBE: `*`, `?`, `[a-z]`, `[^a]` and `\`.

use super::CommandError;

/// Matching costs up to pattern length × text length ÷ 64, so one of the two needs a bound.
pub const MAX_PATTERN_BYTES: usize = 1024;
/// Bytes that may be read again, for each part of a pattern, before backtracking is given up:
/// about what it costs to prepare the other way.
const RETRIES_PER_PART: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    AnyRun,
    Byte(u8),
    /// A bit for each byte that is accepted.
    OneOf([u64; 4]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Part>);

impl Pattern {
    pub fn new(mut text: &[u8]) -> Result<Self, CommandError> {
        if text.len() > MAX_PATTERN_BYTES {
            let message = format!("ERR pattern is longer than {MAX_PATTERN_BYTES} bytes");
            return Err(CommandError::new(message));
        }
        let mut parts = Vec::new();
        loop {
            let part;
            (part, text) = match text {
                [] => return Ok(Self(parts)),
                [b'*', rest @ ..] => (Part::AnyRun, rest),
                [b'?', rest @ ..] => (Part::OneOf([u64::MAX; 4]), rest),
                [b'[', rest @ ..] => class(rest),
                [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (Part::Byte(*byte), rest),
            };
            parts.push(part);
        }
    }

    /// On a mismatch only the latest `*` takes one more byte: an earlier one could gain nothing
    /// that this one cannot, so there is no exponential search.
    pub fn matches(&self, text: &[u8]) -> bool {
        let (mut part, mut at) = (0, 0);
        let (mut latest_run, mut retries_left) = (None, RETRIES_PER_PART * self.0.len());
        while let Some(&byte) = text.get(at) {
            match (self.0.get(part), latest_run) {
                (Some(Part::AnyRun), _) if part + 1 == self.0.len() => return true,
                (Some(Part::AnyRun), _) => {
                    part += 1;
                    latest_run = Some((part, at));
                }
                (Some(single), _) if single.accepts(byte) => (part, at) = (part + 1, at + 1),
                (_, Some((after_run, run_end))) => {
                    let Some(left) = retries_left.checked_sub(at - run_end) else {
                        return self.matches_in_one_pass(text);
                    };
                    retries_left = left;
                    (part, at) = (after_run, run_end + 1);
                    latest_run = Some((part, at));
                }
                (_, None) => return false,
            }
        }
        self.0[part..].iter().all(|part| *part == Part::AnyRun)
    }

    /// Follows every way to match at once. Bit `n` of the state says that the text so far can
    /// match the first `n` one-byte parts; a byte shifts it along, and a `*` lets it stay.
    #[cold]
    fn matches_in_one_pass(&self, text: &[u8]) -> bool {
        let words = self.0.len() / 64 + 1;
        let (mut entered_by, mut stays) = (vec![vec![0_u64; words]; 256], vec![0_u64; words]);
        let mut last = 0;
        for part in &self.0 {
            if *part == Part::AnyRun {
                stays[last / 64] |= 1 << (last % 64);
                continue;
            }
            last += 1;
            for byte in (0..=u8::MAX).filter(|&byte| part.accepts(byte)) {
                entered_by[usize::from(byte)][last / 64] |= 1 << (last % 64);
            }
        }
        let mut state = vec![0; words];
        state[0] = 1;
        for &byte in text {
            let mut carry = 0;
            for ((word, entered), stays) in
                state.iter_mut().zip(&entered_by[usize::from(byte)]).zip(&stays)
            {
                (*word, carry) = ((*word << 1 | carry) & entered | *word & stays, *word >> 63);
            }
        }
        state[last / 64] >> (last % 64) & 1 == 1
    }
}

impl Part {
    fn accepts(&self, byte: u8) -> bool {
        match self {
            Self::AnyRun => true,
            Self::Byte(expected) => byte == *expected,
            Self::OneOf(bits) => bits[usize::from(byte / 64)] >> (byte % 64) & 1 == 1,
        }
    }
}

/// Reads what follows a `[`. As in Redis, the end of the pattern closes an open class.
fn class(text: &[u8]) -> (Part, &[u8]) {
    let (negated, mut text) = text.strip_prefix(b"^").map_or((false, text), |rest| (true, rest));
    let mut bits = [0_u64; 4];
    loop {
        let range;
        (range, text) = match text {
            [b'\\', byte, rest @ ..] => (*byte..=*byte, rest),
            [b']', rest @ ..] | rest @ [] => {
                return (Part::OneOf(if negated { bits.map(|word| !word) } else { bits }), rest);
            }
            [from, b'-', to, rest @ ..] => (*from.min(to)..=*from.max(to), rest),
            [byte, rest @ ..] => (*byte..=*byte, rest),
        };
        range.for_each(|byte| bits[usize::from(byte / 64)] |= 1 << (byte % 64));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn matches(pattern: &str, text: &str) -> bool {
        Pattern::new(pattern.as_bytes()).unwrap().matches(text.as_bytes())
    }

    #[test]
    fn each_wildcard_matches_what_it_should() {
        for (pattern, yes, no) in [
            ("h?llo", "hallo", "hllo"),
            ("h*llo", "hllllo", "hello!"),
            ("h[ae]llo", "hello", "hillo"),
            ("h[^e]llo", "hallo", "hello"),
            ("h[c-a]llo", "hbllo", "hdllo"),
            ("a\\*", "a*", "ab"),
            ("[ab", "a", "c"),
            ("*a*b", "xaxbxb", "xaxbx"),
        ] {
            assert!(matches(pattern, yes) && !matches(pattern, no), "{pattern}");
        }
    }

    #[test]
    fn many_stars_do_not_explode_and_a_huge_pattern_is_refused() {
        assert!(!matches(&("a*".repeat(500) + "b"), &"a".repeat(5000)));
        assert!(Pattern::new(&[b'*'; MAX_PATTERN_BYTES + 1]).is_err());
    }

    #[test]
    fn a_long_near_miss_is_settled_in_one_pass() {
        let (pattern, run) = (format!("*{}b*", "a".repeat(1000)), "a".repeat(20_000));
        assert!(!matches(&pattern, &run) && matches(&pattern, &(run + "bc")));
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn both_ways_of_matching_agree(
            pattern in prop::collection::vec(prop::sample::select(&b"ab**?"[..]), 0..7),
            text in prop::collection::vec(prop::sample::select(&b"ab"[..]), 0..9),
        ) {
            let pattern = Pattern::new(&pattern).unwrap();
            prop_assert_eq!(pattern.matches(&text), pattern.matches_in_one_pass(&text));
        }
    }
}
