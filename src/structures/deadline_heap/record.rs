//! What the heap keeps for one deadline.

use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::structures::handle::{Handle, NewHandles};
use crate::trace::expiry::HeapItem;
use crate::trace::{Label, Timestamp, Tint};

/// Counts the times that a key has gained or lost a deadline, so it is odd while the key has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Version(pub u32);

impl Version {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }

    pub fn has_deadline(self) -> bool {
        self.0 % 2 == 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub deadline: Timestamp,
    pub(super) version: Version,
    /// The owner's handle, in two parts so that it takes no padding. There is no id once the
    /// owner's place has been given back.
    table: u8,
    id: Option<Id>,
    /// The rest is only for the screen. A stale record can outlive its key, and is still drawn.
    key: Bytes,
    tint: Tint,
    /// A float fits in the four bytes that are spare, and is exact enough for a bar.
    ttl_ms: f32,
}

impl Record {
    pub fn new(key: Bytes, tint: Tint, deadline: Timestamp, now: Timestamp) -> Self {
        let ttl_ms = deadline.ms_since(now).max(0) as f32;
        Self { deadline, version: Version::default(), table: 0, id: None, key, tint, ttl_ms }
    }

    pub(super) fn belong_to(&mut self, owner: Handle, version: Version) {
        (self.table, self.id, self.version) = (owner.table, Some(owner.id), version);
    }

    pub(super) fn owner(&self) -> Option<Handle> {
        Some(Handle { table: self.table, id: self.id? })
    }

    pub(super) fn renumber(&mut self, new: &NewHandles) {
        self.id = self.owner().and_then(|owner| new.get(owner)).map(|owner| owner.id);
    }

    pub(super) fn key_bytes(&self) -> usize {
        self.key.allocated_bytes()
    }

    pub(super) fn label(&self) -> Label {
        self.key.label().tinted(self.tint)
    }

    pub(super) fn item(&self, index: usize, live_owner: Option<Handle>) -> HeapItem {
        let (key, ttl_ms) = (self.label(), self.ttl_ms as i64);
        HeapItem { index, key, deadline: self.deadline, ttl_ms, stale: live_owner.is_none() }
    }
}
