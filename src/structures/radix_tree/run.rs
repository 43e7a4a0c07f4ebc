//! The bytes on an edge.

use std::ops::Deref;

use super::KEY_BYTES;

/// Part of a key. The runs on a path are never longer than a key, so none needs an allocation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Run {
    bytes: [u8; KEY_BYTES],
    len: u8,
}

impl Run {
    pub fn new(bytes: &[u8]) -> Self {
        Self::default().then(bytes)
    }

    /// This run, followed by `more`.
    pub fn then(mut self, more: &[u8]) -> Self {
        self.bytes[usize::from(self.len)..][..more.len()].copy_from_slice(more);
        self.len += more.len() as u8;
        self
    }

    /// The key that a whole path spells.
    pub fn key(self) -> u128 {
        u128::from_be_bytes(self.bytes)
    }
}

impl Deref for Run {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }
}
