//! What the strings in a table add up to, kept as they come and go so that accounting is O(1).

use crate::structures::bytes::Bytes;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub payload: usize,
    /// What the strings hold outside the table's own entries.
    pub allocated: usize,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, text: &[u8]) {
        self.payload += text.len();
        self.allocated += Bytes::allocation_for(text.len());
    }

    #[inline]
    pub fn subtract(&mut self, text: &[u8]) {
        self.payload -= text.len();
        self.allocated -= Bytes::allocation_for(text.len());
    }
}
