//! How much one node may hold.

use crate::structures::listpack::Listpack;

/// Even a limit by count has this one by size, or a few large elements would make shifts slow.
const SAFE_BYTES: usize = 8 * 1024;
/// Redis's guess at an entry's tag and back-length, when it asks whether an element fits.
const ENTRY_OVERHEAD_BYTES: usize = 8;
/// Redis stores a node's count in 16 bits, and so caps the setting.
const MOST_ENTRIES: usize = (1 << 15) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeLimit {
    Entries(usize),
    Bytes(usize),
}

impl NodeLimit {
    /// From Redis's one number for both: entries if positive, and 4 to 64 KiB for -1 to -5.
    pub fn from_fill(fill: i64) -> Self {
        match usize::try_from(fill) {
            Ok(entries) => Self::Entries(entries.clamp(1, MOST_ENTRIES)),
            Err(_) => Self::Bytes(2048 << fill.unsigned_abs().min(5)),
        }
    }

    #[inline]
    pub fn entries(self) -> usize {
        if let Self::Entries(entries) = self { entries } else { usize::MAX }
    }

    #[inline]
    pub fn bytes(self) -> usize {
        if let Self::Bytes(bytes) = self { bytes } else { SAFE_BYTES }
    }

    /// Whether a listpack is at most half of what is allowed. A list waits for that before it is
    /// packed again, so that pushing and popping one element cannot convert it back and forth.
    pub fn is_half_empty(self, pack: &Listpack) -> bool {
        let oversized = pack.len() == 1 && pack.payload_bytes() > SAFE_BYTES;
        match self {
            Self::Entries(entries) => pack.len() <= entries / 2 && !oversized,
            Self::Bytes(bytes) => pack.as_bytes().len() <= bytes / 2,
        }
    }

    #[inline]
    pub(super) fn admits(self, pack: &Listpack, text: &[u8]) -> bool {
        let bytes = pack.as_bytes().len() + text.len() + ENTRY_OVERHEAD_BYTES;
        pack.len() < self.entries() && bytes <= self.bytes()
    }

    pub(super) fn admits_both(self, front: &Listpack, back: &Listpack) -> bool {
        let bytes = front.as_bytes().len() + back.as_bytes().len() - Listpack::EMPTY_BYTES;
        front.len() + back.len() <= self.entries() && bytes <= self.bytes()
    }
}
