//! The patterns of KEYS, SCAN and PSUBSCRIBE: `*`, `?`, `[a-z]`, `[^a]` and `\`.

use super::CommandError;

/// Matching costs up to pattern length × text length, so one of the two needs a bound.
pub const MAX_PATTERN_BYTES: usize = 1024;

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
        let mut latest_run = None;
        while let Some(&byte) = text.get(at) {
            match (self.0.get(part), latest_run) {
                (Some(Part::AnyRun), _) if part + 1 == self.0.len() => return true,
                (Some(Part::AnyRun), _) => {
                    part += 1;
                    latest_run = Some((part, at));
                }
                (Some(single), _) if single.accepts(byte) => (part, at) = (part + 1, at + 1),
                (_, Some((after_run, run_end))) => {
                    (part, at) = (after_run, run_end + 1);
                    latest_run = Some((part, at));
                }
                (_, None) => return false,
            }
        }
        self.0[part..].iter().all(|part| *part == Part::AnyRun)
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
    use super::*;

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
}
