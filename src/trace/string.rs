//! A string's bytes, and what holds them.

use std::ops::Range;

use super::Label;

/// The longest string that fits a 64-byte allocation beside a 16-byte object, a 3-byte header
/// and the closing zero.
pub const EMBEDDED_BYTES: usize = 44;
/// A tall screen's worth.
const BYTES_SHOWN: usize = 512;
/// What one row of scrolling moves by.
const ROW_BYTES: usize = 8;

/// The kinds of SDS header, named for the bits that hold the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// The length shares the flags byte, and there is no room to record a capacity.
    Bits5,
    Bits8,
    Bits16,
    /// Redis has a 64-bit kind too, which no string within the 512 MB limit needs.
    Bits32,
}

impl Header {
    pub fn bits(self) -> usize {
        match self {
            Self::Bits5 => 5,
            Self::Bits8 => 8,
            Self::Bits16 => 16,
            Self::Bits32 => 32,
        }
    }

    /// The length, the capacity and a byte of flags.
    pub fn bytes(self) -> usize {
        2 * (self.bits() / 8) + 1
    }
}

/// The allocation of an SDS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    pub header: Header,
    pub capacity: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Int(i64),
    Embedded,
    Raw(Room),
}

/// A screenful of a string's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The length of the whole string.
    pub len: usize,
    /// Where `bytes` starts in it.
    pub start: usize,
    pub bytes: Vec<u8>,
    /// The byte to keep in view.
    pub focus: usize,
}

impl Excerpt {
    /// The bytes around `focus`. Scrolling moves the focus on, and round to the start.
    pub fn around(whole: &[u8], focus: usize, scroll: usize) -> Self {
        let (len, rows) = (whole.len(), whole.len().div_ceil(ROW_BYTES).max(1));
        let focus = focus.min(len.saturating_sub(1));
        let focus = (focus + scroll % rows * ROW_BYTES) % (rows * ROW_BYTES);
        let start = focus.saturating_sub(BYTES_SHOWN / 2).min(len.saturating_sub(BYTES_SHOWN));
        let start = start.next_multiple_of(ROW_BYTES);
        Self { len, start, bytes: whole[start..len.min(start + BYTES_SHOWN)].to_vec(), focus }
    }

    /// The `size` bytes that have the focus among them. They change a whole page at a time.
    pub fn page(&self, size: usize) -> Self {
        let focus = self.focus.saturating_sub(self.start);
        let skipped = (focus / size.max(1) * size).min(self.bytes.len().saturating_sub(size));
        let bytes = self.bytes.iter().copied().skip(skipped).take(size).collect();
        Self { start: self.start + skipped, bytes, ..*self }
    }

    pub fn shown(&self) -> Range<usize> {
        self.start..self.start + self.bytes.len()
    }

    pub fn byte(&self, offset: usize) -> Option<u8> {
        self.bytes.get(offset.checked_sub(self.start)?).copied()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StringWindow {
    pub layout: Layout,
    pub excerpt: Excerpt,
    /// The bytes last written or read.
    pub marked: Range<usize>,
}

impl StringWindow {
    pub fn new(layout: Layout, whole: &[u8], marked: Range<usize>, scroll: usize) -> Self {
        Self { layout, excerpt: Excerpt::around(whole, marked.start, scroll), marked }
    }

    pub fn owned_bytes(&self) -> usize {
        self.excerpt.bytes.len()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum StringEvent {
    Counted {
        from: i64,
        by: i64,
        to: i64,
    },
    FloatAdded {
        sum: Label,
    },
    /// A write to a missing key starts from zero bytes.
    Created {
        len: usize,
    },
    /// The string moved to a larger allocation.
    Grew {
        needed: usize,
        from: Room,
        to: Room,
    },
    /// Zero bytes filled the gap between the old end and a write beyond it.
    Padded {
        zeros: usize,
    },
    Wrote {
        bytes: Range<usize>,
        appended: bool,
        grew: bool,
        spare: usize,
    },
    Sliced {
        bytes: Range<usize>,
    },
    /// STRLEN, which counts nothing.
    Measured {
        len: usize,
        layout: Layout,
    },
    /// LCS filled its table.
    Aligned {
        lens: [usize; 2],
        common: usize,
    },
}
