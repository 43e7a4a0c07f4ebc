//! A simple dynamic string (SDS): bytes that know their length, with room to grow.
//!
//! **Idea.** A header in front of the bytes records the length and the capacity, so the length
//! costs nothing to find and any byte may be zero. The header is the narrowest that can hold those
//! numbers. A string that outgrows its room asks for twice what it needs, since one that grew once
//! will probably grow again.
//!
//! **Invariant.** Length ≤ capacity, and the header is wide enough for the capacity.
//!
//! **Cost.** O(1) for the length. Doubling makes an append amortised O(1) per byte; past 1 MiB a
//! string gains only 1 MiB at a time, which bounds the waste instead.

use std::ops::{Deref, DerefMut, Range};

use crate::trace::string::{Header, Layout, Room, StringEvent, StringWindow};
use crate::trace::{Tracer, Work};

const MOST_SPARE_BYTES: usize = 1 << 20;

/// The narrowest header that can record a capacity.
fn header_for(capacity: usize) -> Header {
    match capacity {
        ..=0xFF => Header::Bits8,
        0x100..=0xFFFF => Header::Bits16,
        _ => Header::Bits32,
    }
}

impl Room {
    /// For a new string. An empty one is about to be appended to, so it skips the 5-bit header.
    pub fn exact(len: usize) -> Self {
        let header = if (1..32).contains(&len) { Header::Bits5 } else { header_for(len) };
        Self { header, capacity: len }
    }

    /// The room after growing, if it must, to hold `len` bytes.
    pub fn holding(self, len: usize) -> Self {
        if len <= self.capacity {
            return self;
        }
        let capacity = len + len.min(MOST_SPARE_BYTES);
        Self { header: header_for(capacity), capacity }
    }

    /// The header, the capacity, and a closing zero that lets C read it as a string.
    pub fn bytes(self) -> usize {
        self.header.bytes() + self.capacity + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sds {
    room: Room,
    bytes: Vec<u8>,
}

impl Sds {
    pub fn new(bytes: Vec<u8>) -> Self {
        Self { room: Room::exact(bytes.len()), bytes }
    }

    pub fn room(&self) -> Room {
        self.room
    }

    /// Writes `data` at `offset`, which may be at or beyond the end.
    pub fn write(&mut self, offset: usize, data: &[u8], tracer: &Tracer) {
        let (written, appended) = (offset..offset + data.len(), offset == self.len());
        let grew = self.make_room(written.end, tracer);
        self.pad_to(offset, tracer);
        let (overwriting, extending) = data.split_at(data.len().min(self.len() - offset));
        self.bytes[offset..][..overwriting.len()].copy_from_slice(overwriting);
        self.bytes.extend_from_slice(extending);
        tracer.step(|| {
            let (bytes, spare) = (written.clone(), self.room.capacity - self.len());
            (StringEvent::Wrote { bytes, appended, grew, spare }, self.window(written, 0))
        });
    }

    /// Adds zero bytes until it is `len` long.
    pub fn pad_to(&mut self, len: usize, tracer: &Tracer) {
        let padding = self.len()..len;
        if !padding.is_empty() {
            self.make_room(len, tracer);
            self.bytes.resize(len, 0);
            tracer.step(|| (StringEvent::Padded { zeros: padding.len() }, self.window(padding, 0)));
        }
    }

    /// Puts `data` in place of a range, and moves what follows.
    pub fn replace(&mut self, range: Range<usize>, data: &[u8]) {
        self.make_room(self.len() - range.len() + data.len(), &Tracer::off());
        self.bytes.splice(range, data.iter().copied());
    }

    /// True if it had to grow.
    fn make_room(&mut self, needed: usize, tracer: &Tracer) -> bool {
        let (from, to) = (self.room, self.room.holding(needed));
        if from == to {
            return false;
        }
        self.bytes.reserve_exact(to.capacity - self.len());
        self.room = to;
        tracer.count(Work::Moved, self.len());
        tracer.step(|| {
            (StringEvent::Grew { needed, from, to }, self.window(self.len()..self.len(), 0))
        });
        true
    }

    pub fn window(&self, marked: Range<usize>, scroll: usize) -> StringWindow {
        StringWindow::new(Layout::Raw(self.room), self, marked, scroll)
    }
}

impl Deref for Sds {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl DerefMut for Sds {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::trace::Window;

    #[test]
    fn a_new_string_gets_the_narrowest_header() {
        let header_bytes =
            [0, 1, 31, 32, 255, 256, 65535, 65536].map(|len| Room::exact(len).header.bytes());
        assert_eq!(header_bytes, [3, 1, 1, 3, 3, 5, 5, 9]);
    }

    #[test]
    fn growth_doubles_up_to_a_mebibyte_and_then_adds_one() {
        let grown = |len| Room::exact(5).holding(len);
        assert_eq!(grown(5), Room::exact(5));
        assert_eq!(grown(6), Room { header: Header::Bits8, capacity: 12 });
        assert_eq!(grown(128), Room { header: Header::Bits16, capacity: 256 });
        assert_eq!(grown(3 << 20).capacity, 4 << 20);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn agrees_with_a_vec(
            writes in prop::collection::vec((0..700_usize, prop::collection::vec(any::<u8>(), 0..40)), 0..20),
        ) {
            let (mut sds, mut model) = (Sds::new(Vec::new()), Vec::new());
            for (offset, data) in writes {
                let (tracer, written) = (Tracer::filming(), offset..offset + data.len());
                sds.write(offset, &data, &tracer);
                model.resize(model.len().max(written.end), 0);
                model[written.clone()].copy_from_slice(&data);
                prop_assert_eq!(&*sds, &*model);
                prop_assert!(sds.len() <= sds.room.capacity && sds.room.capacity <= sds.bytes.capacity());
                prop_assert!(sds.room.capacity >> sds.room.header.bits() == 0);
                let trace = tracer.finish();
                prop_assert_eq!(&**trace.windows().last().unwrap(), &Window::from(sds.window(written, 0)));
            }
        }
    }
}
