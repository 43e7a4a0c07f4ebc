//! A listpack: a small collection packed into one run of bytes.
//!
//! **Idea.** Lay the entries end to end, each in as few bytes as it needs (see `entry.rs`). With
//! no pointers and one allocation, a short element costs two bytes more than its text.
//!
//! **Invariant.** The bytes are a header (total size, entry count), the entries with no gap
//! between them, and the end byte `FF`: Redis's layout.
//!
//! **Cost.** O(N) to find an entry, since the only way to it is through its neighbours, and O(N)
//! to change one, since all that follows must shift. That is quick while N is small, which is
//! why every type leaves this encoding as it grows.

mod appending;
mod entry;
#[cfg(test)]
mod tests;
mod walk;
mod window;

use std::ops::Range;

pub use self::entry::Element;
pub use self::walk::{Cursor, End, Entries, Pair};
use super::bytes::allocation_bytes;
pub use crate::trace::listpack::Layout;
use crate::trace::listpack::ListpackEvent;
use crate::trace::{Tracer, Work};

const HEADER_BYTES: usize = 6;
const END: u8 = 0xFF;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listpack {
    bytes: Vec<u8>,
    /// The header's count has 16 bits; past that, Redis counts by walking.
    len: usize,
    payload_bytes: usize,
    layout: Layout,
}

impl Default for Listpack {
    fn default() -> Self {
        Self::new(Layout::default())
    }
}

impl Listpack {
    /// The header and the end byte.
    pub const EMPTY_BYTES: usize = HEADER_BYTES + 1;
    /// Redis's bound, well inside the 32 bits that the header has for the size.
    pub const MOST_BYTES: usize = 1 << 30;

    pub fn new(layout: Layout) -> Self {
        let bytes = vec![Self::EMPTY_BYTES as u8, 0, 0, 0, 0, 0, END];
        Self { bytes, len: 0, payload_bytes: 0, layout }
    }

    /// Entries, so twice the number of pairs.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The length of all the elements, as text.
    pub fn payload_bytes(&self) -> usize {
        self.payload_bytes
    }

    pub fn allocated_bytes(&self) -> usize {
        allocation_bytes(self.bytes.len())
    }

    /// Whether `more` bytes keep it within [`Self::MOST_BYTES`].
    pub fn has_room_for(&self, more: usize) -> bool {
        self.bytes.len() + more <= Self::MOST_BYTES
    }

    /// Adds entries at the end.
    #[inline]
    pub fn push(&mut self, texts: &[&[u8]], tracer: &Tracer) {
        self.insert(self.end(), texts, tracer);
    }

    /// Adds entries before `at`, which then points at the first of them.
    pub fn insert(&mut self, at: Cursor, texts: &[&[u8]], tracer: &Tracer) {
        let (before, shifted_bytes) = (self.bytes.len(), self.bytes.len() - 1 - at.offset);
        tracer.count(Work::Moved, self.len - at.index);
        let mut offset = at.offset;
        for text in texts {
            offset += self.overwrite(offset..offset, text);
        }
        self.set_len(self.len + texts.len());
        self.report(at, tracer, || ListpackEvent::Inserted {
            element: self.label_at(at),
            value: (texts.len() == 2).then(|| self.label_at(self.next(at))),
            bytes: self.bytes.len() - before,
            shifted_bytes,
        });
    }

    /// Changes the entry at `at`, which stays a valid cursor.
    pub fn replace(&mut self, at: Cursor, text: &[u8], tracer: &Tracer) {
        let Some(old) = self.get(at) else { return };
        let (old_label, after) = (tracer.is_watching().then(|| old.label()), self.next(at));
        self.payload_bytes -= old.text_len();
        let old_bytes = after.offset - at.offset;
        let new_bytes = self.overwrite(at.offset..after.offset, text);
        if new_bytes != old_bytes {
            tracer.count(Work::Moved, self.len - after.index);
            self.set_len(self.len);
        }
        self.report(at, tracer, || ListpackEvent::Replaced {
            old: old_label.unwrap_or_default(),
            new: self.label_at(at),
            old_bytes,
            new_bytes,
            following_bytes: self.bytes.len() - 1 - at.offset - new_bytes,
        });
    }

    /// Removes up to `count` entries from `at` on. `at` then points at what followed them.
    pub fn remove(&mut self, at: Cursor, count: usize, tracer: &Tracer) {
        let first = tracer.is_watching().then(|| self.label_at(at));
        let mut gone = self.entries_between(at, self.end());
        let payload: usize = gone.by_ref().take(count).map(|(_, gone)| gone.text_len()).sum();
        let after = gone.front();
        if after == at {
            return;
        }
        self.payload_bytes -= payload;
        self.resize_gap(at.offset..after.offset, 0);
        self.set_len(self.len - (after.index - at.index));
        tracer.count(Work::Moved, self.len - at.index);
        self.report(at, tracer, || ListpackEvent::Removed {
            first: first.unwrap_or_default(),
            items: (after.index - at.index) / self.layout.width(),
            bytes: after.offset - at.offset,
            shifted_bytes: self.bytes.len() - 1 - at.offset,
        });
    }

    /// Moves the entries from `at` on into a listpack of their own.
    pub fn split_off(&mut self, at: Cursor) -> Self {
        let mut back = Self::new(self.layout);
        back.push_raw(&self.bytes[at.offset..self.end().offset], self.len - at.index);
        let payload_before = self.payload_bytes;
        self.remove(at, back.len, &Tracer::off());
        back.payload_bytes = payload_before - self.payload_bytes;
        back
    }

    /// Copies all of `other` to the end. Entries need no rewriting, wherever they lie.
    pub fn append(&mut self, other: &Self) {
        self.push_raw(&other.bytes[HEADER_BYTES..other.end().offset], other.len);
        self.payload_bytes += other.payload_bytes;
    }

    fn push_raw(&mut self, entries: &[u8], count: usize) {
        let end = self.end().offset;
        self.resize_gap(end..end, entries.len()).copy_from_slice(entries);
        self.set_len(self.len + count);
    }

    /// Puts one entry where `old` was, and returns its size.
    #[inline]
    fn overwrite(&mut self, old: Range<usize>, text: &[u8]) -> usize {
        let element = Element::of(text);
        let size = element.entry_bytes();
        element.write(self.resize_gap(old, size));
        self.payload_bytes += text.len();
        size
    }

    /// Makes the bytes in `gap` number `size`, by shifting everything after them.
    #[inline]
    fn resize_gap(&mut self, gap: Range<usize>, size: usize) -> &mut [u8] {
        let old_total = self.bytes.len();
        let new_total = old_total - gap.len() + size;
        if new_total > self.bytes.capacity() {
            // An eighth to spare, like an allocator's size classes. Doubling would waste the
            // memory that packing saves.
            self.bytes.reserve_exact(new_total + new_total / 8 - old_total);
        }
        if new_total != old_total {
            self.bytes.resize(new_total.max(old_total), 0);
            self.bytes.copy_within(gap.end..old_total, gap.start + size);
            self.bytes.truncate(new_total);
        }
        if new_total + new_total / 4 < self.bytes.capacity() {
            self.bytes.shrink_to(new_total + new_total / 8);
        }
        &mut self.bytes[gap.start..gap.start + size]
    }

    /// Sets the count, and brings the header up to date.
    #[inline]
    fn set_len(&mut self, len: usize) {
        self.len = len;
        let total = self.bytes.len() as u32;
        let count = u16::try_from(len).unwrap_or(u16::MAX);
        self.bytes[..4].copy_from_slice(&total.to_le_bytes());
        self.bytes[4..HEADER_BYTES].copy_from_slice(&count.to_le_bytes());
    }
}
