use std::fmt;
use std::hash::{Hash, Hasher};

const START_BYTES: usize = 28;
const END_BYTES: usize = 14;
const KEPT_BYTES: usize = START_BYTES + END_BYTES;
/// Enough to tell real keys apart, without reading a huge one for every window.
const FINGERPRINTED_BYTES: usize = 512;

/// The colour that a key keeps for life, as a number below [`Tint::COUNT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tint(u8);

impl Tint {
    pub const COUNT: usize = 10;

    /// Numbers that follow one another give different tints.
    pub const fn nth(number: usize) -> Self {
        Self((number % Self::COUNT) as u8)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A key or value, cut to a fixed size so that windows stay small. A long one keeps both its
/// ends, since `user:1001` and `user:1002` differ at the back. Labels of the same bytes are
/// equal, whatever their tints.
#[derive(Clone, Copy)]
pub struct Label {
    kept: [u8; KEPT_BYTES],
    fingerprint: u16,
    full_len: u32,
    tint: Option<Tint>,
}

impl Label {
    pub fn new(bytes: &[u8]) -> Self {
        let mut kept = [0; KEPT_BYTES];
        let mut fingerprint = 0_u16;
        if bytes.len() <= KEPT_BYTES {
            kept[..bytes.len()].copy_from_slice(bytes);
        } else {
            kept[..START_BYTES].copy_from_slice(&bytes[..START_BYTES]);
            kept[START_BYTES..].copy_from_slice(&bytes[bytes.len() - END_BYTES..]);
            for &byte in bytes.iter().take(FINGERPRINTED_BYTES) {
                fingerprint = fingerprint.wrapping_mul(251).wrapping_add(byte.into());
            }
        }
        Self {
            kept,
            fingerprint,
            full_len: u32::try_from(bytes.len()).unwrap_or(u32::MAX),
            tint: None,
        }
    }

    /// The label of a key that is in the keyspace.
    pub fn tinted(self, tint: Tint) -> Self {
        Self { tint: Some(tint), ..self }
    }

    pub fn tint(&self) -> Option<Tint> {
        self.tint
    }

    /// The start, and the end if the middle was cut out.
    pub fn parts(&self) -> (&[u8], Option<&[u8]>) {
        match self.kept.get(..self.full_len()) {
            Some(whole) => (whole, None),
            None => (&self.kept[..START_BYTES], Some(&self.kept[START_BYTES..])),
        }
    }

    pub fn full_len(&self) -> usize {
        self.full_len as usize
    }
}

impl PartialEq for Label {
    fn eq(&self, other: &Self) -> bool {
        (self.full_len, self.fingerprint, &self.kept)
            == (other.full_len, other.fingerprint, &other.kept)
    }
}

impl Eq for Label {}

impl Hash for Label {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.full_len, self.fingerprint, &self.kept).hash(state);
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::new(b"")
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            (whole, None) => write!(f, "\"{}\"", whole.escape_ascii()),
            (start, Some(end)) => write!(f, "\"{}..{}\"", start.escape_ascii(), end.escape_ascii()),
        }
    }
}
