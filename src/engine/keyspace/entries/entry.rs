//! Reading one key, whether it is packed or boxed.

use std::borrow::Cow;

use super::{Location, Marks, Slot, Store};
use crate::engine::CommandError;
use crate::engine::value::{Collection, Kind, Size, StringRef, StringValue, Value};
use crate::structures::bytes::Bytes;
use crate::trace::{Label, Timestamp, Tint};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub(super) store: &'a Store,
    pub(super) slot: &'a Slot,
}

impl<'a> Entry<'a> {
    #[inline(always)]
    pub fn key(self) -> &'a [u8] {
        match self.slot.location {
            Location::Packed(packed) => packed.key(&self.store.records),
            Location::Boxed(body) => &self.store.bodies[body].key,
            Location::Vacant => b"",
        }
    }

    /// The key, to keep. A long one is shared, not copied.
    pub fn shared_key(self) -> Bytes {
        match self.slot.location {
            Location::Boxed(body) => self.store.bodies[body].key.clone(),
            _ => self.key().into(),
        }
    }

    pub fn label(self) -> Label {
        Label::new(self.key()).tinted(self.tint())
    }

    pub fn tint(self) -> Tint {
        self.marks().tint
    }

    #[inline(always)]
    pub fn deadline(self) -> Option<Timestamp> {
        match self.slot.location {
            Location::Packed(packed) => packed.deadline(&self.store.records),
            Location::Boxed(body) => {
                self.store.bodies[body].deadline_ms.map(|ms| Timestamp(ms.get()))
            }
            Location::Vacant => None,
        }
    }

    #[inline(always)]
    pub fn has_deadline(self) -> bool {
        match self.slot.location {
            Location::Packed(packed) => packed.has_deadline,
            _ => self.deadline().is_some(),
        }
    }

    /// The value. A packed string is copied, so prefer the methods below where they will do.
    #[inline(always)]
    pub fn value(self) -> Cow<'a, Value> {
        match self.slot.location {
            Location::Packed(packed) => {
                Cow::Owned(packed.string(&self.store.records).value().into_owned().into())
            }
            Location::Boxed(body) => Cow::Borrowed(&self.store.bodies[body].value),
            Location::Vacant => Cow::Owned(Value::default()),
        }
    }

    #[inline(always)]
    pub fn string(self) -> Result<StringRef<'a>, CommandError> {
        match self.slot.location {
            Location::Packed(packed) => Ok(packed.string(&self.store.records)),
            _ => {
                StringValue::of(self.boxed().ok_or(CommandError::WRONG_TYPE)?).map(StringRef::Boxed)
            }
        }
    }

    pub fn collection<T: Collection>(self) -> Result<&'a T, CommandError> {
        T::of(self.boxed().ok_or(CommandError::WRONG_TYPE)?)
    }

    pub fn type_name(self) -> &'static str {
        self.boxed().map_or(StringValue::NAME, Value::type_name)
    }

    #[inline(always)]
    pub fn size(self) -> Size {
        match self.slot.location {
            Location::Packed(packed) => packed.size(&self.store.records),
            _ => self.boxed().map_or_else(Size::default, Value::size),
        }
    }

    #[inline(always)]
    pub fn key_len(self) -> usize {
        match self.slot.location {
            Location::Packed(packed) => packed.key_len.into(),
            Location::Boxed(body) => self.store.bodies[body].key.len(),
            Location::Vacant => 0,
        }
    }

    pub(in crate::engine::keyspace) fn marks(self) -> Marks {
        self.slot.marks
    }

    /// The value, unless it is a packed string.
    #[inline(always)]
    pub fn boxed(self) -> Option<&'a Value> {
        match self.slot.location {
            Location::Boxed(body) => Some(&self.store.bodies[body].value),
            _ => None,
        }
    }
}
