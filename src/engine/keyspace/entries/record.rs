//! The bytes of a packed entry: its slot's id, its deadline if it has one, its key and its string.

use crate::structures::arena::Id;
use crate::structures::prices::{DEADLINE, RECORD_HEADER};
use crate::structures::shelves::{Shelves, Spot};
use crate::trace::Timestamp;

pub const LONGEST_PACKED_KEY: usize = u8::MAX as usize;

/// What a slot knows of its record. The record itself holds no lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packed {
    pub index: u32,
    pub text_len: u16,
    pub key_len: u8,
    pub has_deadline: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub deadline: Option<Timestamp>,
    pub key: &'a [u8],
    pub text: &'a [u8],
}

impl Packed {
    fn key_start(self) -> usize {
        RECORD_HEADER + usize::from(self.has_deadline) * DEADLINE
    }

    fn text_start(self) -> usize {
        self.key_start() + usize::from(self.key_len)
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        let len = self.text_start() + usize::from(self.text_len);
        Spot { len, index: self.index as usize }
    }

    #[inline(always)]
    pub fn key(self, records: &Shelves) -> &[u8] {
        records.part(self.spot(), self.key_start(), self.key_len.into())
    }

    #[inline(always)]
    pub fn text(self, records: &Shelves) -> &[u8] {
        records.part(self.spot(), self.text_start(), self.text_len.into())
    }

    #[inline(always)]
    pub fn text_mut(self, records: &mut Shelves) -> &mut [u8] {
        &mut records.get_mut(self.spot())[self.text_start()..]
    }

    #[inline(always)]
    pub fn deadline(self, records: &Shelves) -> Option<Timestamp> {
        self.has_deadline.then(|| {
            let mut ms = [0; size_of::<i64>()];
            ms[..DEADLINE].copy_from_slice(records.part(self.spot(), RECORD_HEADER, DEADLINE));
            Timestamp(i64::from_le_bytes(ms))
        })
    }
}

impl Record<'_> {
    /// Six bytes of milliseconds reach the year 10889. A key that outlasts that is boxed.
    pub fn can_hold(key: &[u8], deadline: Option<Timestamp>) -> bool {
        key.len() <= LONGEST_PACKED_KEY
            && deadline.is_none_or(|deadline| (1..1 << (8 * DEADLINE)).contains(&deadline.0))
    }

    pub fn len(self) -> usize {
        RECORD_HEADER + self.deadline.map_or(0, |_| DEADLINE) + self.key.len() + self.text.len()
    }

    /// Fills `bytes`, which are those at `spot`.
    pub fn write(self, owner: Id, spot: Spot, bytes: &mut [u8]) -> Packed {
        let packed = Packed {
            index: spot.index as u32,
            text_len: self.text.len() as u16,
            key_len: self.key.len() as u8,
            has_deadline: self.deadline.is_some(),
        };
        Self::set_owner(bytes, owner);
        if let Some(Timestamp(ms)) = self.deadline {
            bytes[RECORD_HEADER..][..DEADLINE].copy_from_slice(&ms.to_le_bytes()[..DEADLINE]);
        }
        let (key, text) = bytes[packed.key_start()..].split_at_mut(self.key.len());
        key.copy_from_slice(self.key);
        text.copy_from_slice(self.text);
        packed
    }

    pub fn owner(bytes: &[u8]) -> Id {
        Id::from_bytes(bytes.first_chunk().copied().unwrap_or_default())
    }

    pub fn set_owner(bytes: &mut [u8], owner: Id) {
        bytes[..RECORD_HEADER].copy_from_slice(&owner.to_bytes());
    }
}
