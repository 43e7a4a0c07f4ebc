//! The bytes of a packed entry: its slot's id, its deadline if it has one, its key and its
//! string. A string that is a number is kept as the number's eight bytes.

use crate::engine::value::{Size, StringRef};
use crate::structures::arena::Id;
use crate::structures::prices::{DEADLINE, NUMBER, RECORD_HEADER};
use crate::structures::shelves::{Shelves, Spot};
use crate::trace::Timestamp;

pub const LONGEST_PACKED_KEY: usize = u8::MAX as usize;

/// The length of a text, or a mark for a number, in the two bytes that a slot has for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape(u16);

impl Shape {
    const NUMBER: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn of(string: PackedString) -> Self {
        match string {
            PackedString::Text(text) => Self(text.len() as u16),
            PackedString::Number(_) => Self::NUMBER,
        }
    }

    #[inline(always)]
    fn len(self) -> usize {
        if self == Self::NUMBER { NUMBER } else { self.0.into() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum PackedString<'a> {
    Text(&'a [u8]),
    Number(i64),
}

impl PackedString<'_> {
    #[inline(always)]
    pub fn write(self, bytes: &mut [u8]) {
        match self {
            Self::Text(text) => bytes.copy_from_slice(text),
            Self::Number(number) => bytes.copy_from_slice(&number.to_le_bytes()),
        }
    }
}

/// What a slot knows of its record. The record itself holds no lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Packed {
    pub index: u32,
    pub shape: Shape,
    pub key_len: u8,
    pub has_deadline: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub deadline: Option<Timestamp>,
    pub key: &'a [u8],
    pub string: PackedString<'a>,
}

impl Packed {
    fn key_start(self) -> usize {
        RECORD_HEADER + usize::from(self.has_deadline) * DEADLINE
    }

    fn string_start(self) -> usize {
        self.key_start() + usize::from(self.key_len)
    }

    #[inline(always)]
    pub fn spot(self) -> Spot {
        let len = self.string_start() + self.shape.len();
        Spot { len, index: self.index as usize }
    }

    #[inline(always)]
    pub fn key(self, records: &Shelves) -> &[u8] {
        records.part(self.spot(), self.key_start(), self.key_len.into())
    }

    #[inline(always)]
    pub fn string(self, records: &Shelves) -> StringRef<'_> {
        let bytes = records.part(self.spot(), self.string_start(), self.shape.len());
        match bytes.first_chunk() {
            Some(&number) if self.shape == Shape::NUMBER => {
                StringRef::Number(i64::from_le_bytes(number))
            }
            _ => StringRef::Text(bytes),
        }
    }

    #[inline(always)]
    pub fn size(self, records: &Shelves) -> Size {
        match self.shape {
            Shape::NUMBER => Size::of_number(self.string(records).payload_bytes()),
            text => Size::of_text(text.len()),
        }
    }

    #[inline(always)]
    pub fn string_mut(self, records: &mut Shelves) -> &mut [u8] {
        &mut records.get_mut(self.spot())[self.string_start()..]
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
        RECORD_HEADER
            + self.deadline.map_or(0, |_| DEADLINE)
            + self.key.len()
            + Shape::of(self.string).len()
    }

    /// Fills `bytes`, which are those at `spot`.
    pub fn write(self, owner: Id, spot: Spot, bytes: &mut [u8]) -> Packed {
        let packed = Packed {
            index: spot.index as u32,
            shape: Shape::of(self.string),
            key_len: self.key.len() as u8,
            has_deadline: self.deadline.is_some(),
        };
        Self::set_owner(bytes, owner);
        if let Some(Timestamp(ms)) = self.deadline {
            bytes[RECORD_HEADER..][..DEADLINE].copy_from_slice(&ms.to_le_bytes()[..DEADLINE]);
        }
        let (key, string) = bytes[packed.key_start()..].split_at_mut(self.key.len());
        key.copy_from_slice(self.key);
        self.string.write(string);
        packed
    }

    pub fn owner(bytes: &[u8]) -> Id {
        Id::from_bytes(bytes.first_chunk().copied().unwrap_or_default())
    }

    pub fn set_owner(bytes: &mut [u8], owner: Id) {
        bytes[..RECORD_HEADER].copy_from_slice(&owner.to_bytes());
    }
}
