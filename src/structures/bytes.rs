//! An immutable byte string that keeps short contents inside itself.
//!
//! Most keys are short. Holding them inline saves an allocation and, on a lookup, a cache miss.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::trace::Label;

/// What fits beside a tag and a length in the 24 bytes that the other form takes anyway.
const INLINE_BYTES: usize = 22;
/// The two reference counts of an `Arc`.
const SHARED_HEADER_BYTES: usize = 16;

#[derive(Clone)]
pub struct Bytes(Form);

#[derive(Clone)]
enum Form {
    Inline { len: u8, bytes: [u8; INLINE_BYTES] },
    Shared(Arc<[u8]>),
}

impl Bytes {
    #[inline]
    pub fn new(source: &[u8]) -> Self {
        if source.len() > INLINE_BYTES {
            return Self(Form::Shared(source.into()));
        }
        let mut bytes = [0; INLINE_BYTES];
        bytes[..source.len()].copy_from_slice(source);
        Self(Form::Inline { len: source.len() as u8, bytes })
    }

    pub fn label(&self) -> Label {
        Label::new(self)
    }

    /// Memory held outside the `Bytes` itself.
    #[inline]
    pub fn allocated_bytes(&self) -> usize {
        Self::allocation_for(self.len())
    }

    #[inline]
    pub fn allocation_for(len: usize) -> usize {
        if len <= INLINE_BYTES { 0 } else { allocation_bytes(SHARED_HEADER_BYTES + len) }
    }
}

/// What a typical allocator spends on a request: a size word, rounded up to 16 bytes.
#[inline]
pub fn allocation_bytes(requested: usize) -> usize {
    if requested == 0 { 0 } else { (requested + 8).next_multiple_of(16) }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Form::Inline { len, bytes } => &bytes[..usize::from(*len)],
            Form::Shared(bytes) => bytes,
        }
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self::new(b"")
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Borrow<[u8]> for Bytes {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl From<&[u8]> for Bytes {
    fn from(source: &[u8]) -> Self {
        Self::new(source)
    }
}

impl From<&str> for Bytes {
    fn from(source: &str) -> Self {
        Self::new(source.as_bytes())
    }
}

impl From<i64> for Bytes {
    fn from(number: i64) -> Self {
        itoa::Buffer::new().format(number).into()
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Bytes {}

impl PartialOrd for Bytes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Bytes {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}

/// The number that `text` spells, if it is the only way to spell it: no `+`, no leading zero,
/// no space. Only then can the number stand in for the text.
#[inline]
pub fn canonical_integer(text: &[u8]) -> Option<i64> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    match digits {
        // Nineteen digits cannot overflow a `u64`.
        [b'1'..=b'9', ..] if digits.len() <= 19 => {
            let append = |number: u64, digit: &u8| {
                digit.is_ascii_digit().then(|| number * 10 + u64::from(digit - b'0'))
            };
            let magnitude = digits.iter().try_fold(0, append)?;
            match digits.len() == text.len() {
                true => i64::try_from(magnitude).ok(),
                false => 0_i64.checked_sub_unsigned(magnitude),
            }
        }
        _ => (text == b"0").then_some(0),
    }
}

#[cfg(test)]
mod tests {
    use super::canonical_integer;

    #[test]
    fn only_a_numbers_own_spelling_is_canonical() {
        let texts = "0 -0 00 07 +7 7 -7 7a - --7 1.0 9223372036854775807 9223372036854775808 \
            -9223372036854775808 -9223372036854775809 9999999999999999999 99999999999999999999 ";
        for text in texts.split(' ') {
            let expected = text.parse::<i64>().ok().filter(|number| number.to_string() == text);
            assert_eq!(canonical_integer(text.as_bytes()), expected, "{text}");
        }
    }
}
