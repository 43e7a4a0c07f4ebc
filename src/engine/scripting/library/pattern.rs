//! Lua's string patterns, matched by backtracking.
//!
//! Lua's own matcher runs in C, where no hook can count, and `("a"):rep(99):find(("a*"):rep(99)
//! .. "b")` would keep it busy for longer than the universe has lasted. This one counts its steps.

use std::ops::Range;

/// Lua's limit.
const CAPTURE_LIMIT: usize = 32;
/// One level for each quantifier or capture; later versions of Lua have the same limit.
const DEPTH_LIMIT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Malformed(&'static str),
    OutOfSteps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Capture {
    Open(usize),
    Text(Range<usize>),
    /// `()` captures where it is.
    Position(usize),
}

/// Where the match ends, if there is one.
type Matched = Result<Option<usize>, Stop>;

pub struct Matcher<'a> {
    pub text: &'a [u8],
    pub captures: Vec<Capture>,
    pub steps_left: u64,
}

impl Matcher<'_> {
    /// Matches `pattern` at exactly `at`.
    pub fn match_at(&mut self, at: usize, pattern: &[u8]) -> Matched {
        self.captures.clear();
        self.rest(at, pattern, 0)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(Stop::OutOfSteps)?;
        Ok(())
    }

    /// Items that match in only one way are consumed in a loop; a choice recurses.
    fn rest(&mut self, mut at: usize, mut pattern: &[u8], depth: usize) -> Matched {
        if depth > DEPTH_LIMIT {
            return Err(Stop::Malformed("pattern too complex"));
        }
        loop {
            self.spend(1)?;
            let (end, rest) = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', rest @ ..] => {
                    return self.open(Capture::Position(at), at, rest, depth);
                }
                [b'(', rest @ ..] => return self.open(Capture::Open(at), at, rest, depth),
                [b')', rest @ ..] => return self.close(at, rest, depth),
                [b'%', b'b', open, close, rest @ ..] => (self.balanced(at, *open, *close)?, rest),
                [b'%', b'b', ..] => return Err(Stop::Malformed("unbalanced pattern")),
                [b'%', b'f', rest @ ..] => self.frontier(at, rest)?,
                [b'%', digit @ b'0'..=b'9', rest @ ..] => (self.repeat_of(*digit, at)?, rest),
                _ => match pattern.split_at(class_len(pattern)?) {
                    (class, [quantifier @ (b'?' | b'*' | b'+' | b'-'), rest @ ..]) => {
                        return self.quantified(at, class, *quantifier, rest, depth + 1);
                    }
                    (class, rest) => (self.accepts(class, at)?.then_some(at + 1), rest),
                },
            };
            let Some(end) = end else { return Ok(None) };
            (at, pattern) = (end, rest);
        }
    }

    fn quantified(
        &mut self,
        at: usize,
        class: &[u8],
        how: u8,
        rest: &[u8],
        depth: usize,
    ) -> Matched {
        let mut end = at;
        if how == b'-' {
            // As few as possible.
            loop {
                let matched = self.rest(end, rest, depth)?;
                if matched.is_some() || !self.accepts(class, end)? {
                    return Ok(matched);
                }
                end += 1;
            }
        }
        // As many as possible, and then give them back one by one.
        while (how != b'?' || end == at) && self.accepts(class, end)? {
            end += 1;
        }
        for end in (at + usize::from(how == b'+')..=end).rev() {
            if let Some(matched) = self.rest(end, rest, depth)? {
                return Ok(Some(matched));
            }
        }
        self.spend(class.len())?;
        Ok(None)
    }

    fn accepts(&mut self, class: &[u8], at: usize) -> Result<bool, Stop> {
        self.spend(1 + class.len() / 4)?;
        Ok(self.text.get(at).is_some_and(|&byte| class_holds(class, byte)))
    }

    fn open(&mut self, capture: Capture, at: usize, rest: &[u8], depth: usize) -> Matched {
        if self.captures.len() == CAPTURE_LIMIT {
            return Err(Stop::Malformed("too many captures"));
        }
        self.captures.push(capture);
        let matched = self.rest(at, rest, depth + 1)?;
        if matched.is_none() {
            self.captures.pop();
        }
        Ok(matched)
    }

    fn close(&mut self, at: usize, rest: &[u8], depth: usize) -> Matched {
        let innermost = self.captures.iter().enumerate().rev().find_map(|(index, capture)| {
            if let Capture::Open(start) = *capture { Some((index, start)) } else { None }
        });
        let (index, start) = innermost.ok_or(Stop::Malformed("invalid pattern capture"))?;
        self.captures[index] = Capture::Text(start..at);
        let matched = self.rest(at, rest, depth + 1)?;
        if matched.is_none() {
            self.captures[index] = Capture::Open(start);
        }
        Ok(matched)
    }

    /// `%b()`
    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Matched {
        if self.text.get(at) != Some(&open) {
            return Ok(None);
        }
        let mut unclosed = 1;
        for (index, &byte) in self.text.iter().enumerate().skip(at + 1) {
            self.spend(1)?;
            unclosed += if byte == close { -1 } else { i64::from(byte == open) };
            if unclosed == 0 {
                return Ok(Some(index + 1));
            }
        }
        Ok(None)
    }

    /// `%f[set]` matches between a byte outside the set and one inside it.
    fn frontier<'p>(
        &mut self,
        at: usize,
        pattern: &'p [u8],
    ) -> Result<(Option<usize>, &'p [u8]), Stop> {
        if !pattern.starts_with(b"[") {
            return Err(Stop::Malformed("missing '[' after '%f' in pattern"));
        }
        let (set, rest) = pattern.split_at(class_len(pattern)?);
        self.spend(set.len())?;
        let holds = |at| class_holds(set, self.text.get(at).copied().unwrap_or(0));
        Ok(((!holds(at.wrapping_sub(1)) && holds(at)).then_some(at), rest))
    }

    /// `%1` matches what the first capture matched.
    fn repeat_of(&mut self, digit: u8, at: usize) -> Matched {
        match self.captures.get(usize::from(digit.wrapping_sub(b'1'))).cloned() {
            Some(Capture::Text(range)) => {
                self.spend(range.len() / 16)?;
                let end = at + range.len();
                Ok(self.text[at..].starts_with(&self.text[range]).then_some(end))
            }
            Some(Capture::Position(_)) => Ok(None),
            _ => Err(Stop::Malformed("invalid capture index")),
        }
    }
}

/// The length of the item that matches one byte: `x`, `%a` or `[set]`.
fn class_len(pattern: &[u8]) -> Result<usize, Stop> {
    match pattern {
        [b'%'] => Err(Stop::Malformed("malformed pattern (ends with '%')")),
        [b'%', ..] => Ok(2),
        [b'[', set @ ..] => {
            // The first member may be `]` itself.
            let first = 1 + usize::from(set.starts_with(b"^"));
            let mut at = first;
            loop {
                match pattern.get(at) {
                    None => return Err(Stop::Malformed("malformed pattern (missing ']')")),
                    Some(b']') if at > first => return Ok(at + 1),
                    Some(&byte) => at += 1 + usize::from(byte == b'%'),
                }
            }
        }
        _ => Ok(1),
    }
}

fn class_holds(class: &[u8], byte: u8) -> bool {
    match class {
        [b'.'] => true,
        [b'%', letter] => named_class_holds(*letter, byte),
        [b'[', b'^', set @ .., b']'] => !set_holds(set, byte),
        [b'[', set @ .., b']'] => set_holds(set, byte),
        _ => class == [byte],
    }
}

fn set_holds(mut set: &[u8], byte: u8) -> bool {
    loop {
        let holds;
        (holds, set) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (named_class_holds(*letter, byte), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if holds {
            return true;
        }
    }
}

/// A capital letter names the complement; anything that names no class stands for itself.
fn named_class_holds(letter: u8, byte: u8) -> bool {
    let holds = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => matches!(byte, b' ' | b'\t'..=b'\r'),
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return letter == byte,
    };
    holds != letter.is_ascii_uppercase()
}
