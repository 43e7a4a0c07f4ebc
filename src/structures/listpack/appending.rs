//! For an owner that only adds at the end and changes counters, as a stream does.

use super::{Cursor, END, Element, Listpack};

impl Listpack {
    /// Adds entries at the end, where nothing has to shift. The room doubles when it runs out, so
    /// call [`Self::shrink_to_fit`] when no more will come.
    #[inline]
    pub fn extend<'a>(&mut self, elements: impl IntoIterator<Item = Element<'a>>) {
        let mut len = self.len;
        for element in elements {
            let start = self.bytes.len() - 1;
            let end = start + element.entry_bytes();
            self.bytes.resize(end + 1, END);
            element.write(&mut self.bytes[start..end]);
            self.payload_bytes += element.text_len();
            len += 1;
        }
        self.set_len(len);
    }

    /// Changes the entry at `at`. What follows shifts only if the number takes other room.
    #[inline]
    pub fn set_integer(&mut self, at: Cursor, number: i64) {
        let (old, old_bytes) = Element::read(&self.bytes[at.offset..]);
        let (new, place) = (Element::Integer(number), at.offset..at.offset + old_bytes);
        self.payload_bytes = self.payload_bytes - old.text_len() + new.text_len();
        if new.entry_bytes() == old_bytes {
            return new.write(&mut self.bytes[place]);
        }
        new.write(self.resize_gap(place, new.entry_bytes()));
        self.set_len(self.len);
    }

    pub fn shrink_to_fit(&mut self) {
        self.bytes.shrink_to_fit();
    }
}
