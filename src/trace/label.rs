use std::fmt;

const START_BYTES: usize = 28;
const END_BYTES: usize = 14;
const KEPT_BYTES: usize = START_BYTES + END_BYTES;
/// Enough to tell real keys apart, without reading a huge one for every window.
const FINGERPRINTED_BYTES: usize = 512;

/// A key or value, cut to a fixed size so that windows stay small. A long one keeps both its
/// ends, since `user:1001` and `user:1002` differ at the back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label {
    kept: [u8; KEPT_BYTES],
    fingerprint: u16,
    full_len: u32,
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
        Self { kept, fingerprint, full_len: u32::try_from(bytes.len()).unwrap_or(u32::MAX) }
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
