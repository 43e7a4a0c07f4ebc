//! A string: a number when it spells one, a snug copy as it was set, or an SDS once it is edited.
//!
//! Bitmaps and HyperLogLogs are strings too. Only the commands that read them differ.

pub mod bitmap;
mod view;

use std::borrow::Cow;
use std::ops::Range;

pub use self::view::StringRef;
use super::{Contents, Edit, Keeping, Size};
use crate::structures::bytes::{Bytes, allocation_bytes, canonical_integer};
use crate::structures::hyperloglog::Sketch;
use crate::structures::prices;
use crate::structures::sds::Sds;
use crate::trace::Window;
use crate::trace::hyperloglog::Observation;
use crate::trace::keyspace::ConversionCause;
use crate::trace::string::{EMBEDDED_BYTES, Layout, Room, StringWindow};

/// Redis's `proto-max-bulk-len`: nothing longer could be sent back to a client.
pub const LONGEST_STRING: usize = 512 << 20;
/// Beyond this, an allocation of its own adds only a few percent to a string.
const LONGEST_PACKED: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum StringValue {
    Int(i64),
    /// Never changed, so a reply can share it. `embstr` if it is short, else `raw` with no spare room.
    Whole(Bytes),
    Edited(Box<Editable>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Editable {
    pub sds: Sds,
    pub last_write: LastWrite,
}

/// Only for windows: how to draw the string, and where to look.
#[derive(Clone, Debug, PartialEq)]
pub enum LastWrite {
    Bytes(Range<usize>),
    Bits(Range<u64>),
    Observed(Observation),
}

impl StringValue {
    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        canonical_integer(bytes).map_or_else(|| Self::Whole(bytes.into()), Self::Int)
    }

    pub fn edited(sds: Sds, last_write: LastWrite) -> Self {
        Self::Edited(Box::new(Editable { sds, last_write }))
    }

    #[inline]
    pub fn to_bytes(&self) -> Bytes {
        match self {
            Self::Int(number) => (*number).into(),
            Self::Whole(bytes) => bytes.clone(),
            Self::Edited(editable) => Bytes::new(&editable.sds),
        }
    }

    /// The bytes, copied only if a number has to be spelled out.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Int(number) => Cow::Owned(number.to_string().into_bytes()),
            Self::Whole(bytes) => Cow::Borrowed(bytes),
            Self::Edited(editable) => Cow::Borrowed(&editable.sds),
        }
    }

    #[inline]
    pub fn integer(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            _ => canonical_integer(&self.bytes()),
        }
    }

    #[inline]
    pub fn keeping(&self) -> Keeping {
        match self {
            Self::Int(_) => Keeping::PackedNumber,
            Self::Whole(bytes) if bytes.len() <= LONGEST_PACKED => Keeping::PackedText,
            Self::Whole(_) => Keeping::Shared,
            Self::Edited(_) => Keeping::Owned,
        }
    }

    pub fn layout(&self) -> Layout {
        match self {
            Self::Int(number) => Layout::Int(*number),
            Self::Whole(bytes) if bytes.len() <= EMBEDDED_BYTES => Layout::Embedded,
            _ => Layout::Raw(self.room()),
        }
    }

    fn room(&self) -> Room {
        match self {
            Self::Edited(editable) => editable.sds.room(),
            _ => Room::exact(self.payload_bytes()),
        }
    }

    /// Changes the bytes in place, first moving them to an SDS of their own if need be.
    pub fn edit<R>(
        &mut self,
        edit: &mut Edit,
        work: impl FnOnce(&mut Editable, &mut Edit) -> R,
    ) -> R {
        if let Self::Edited(editable) = self {
            return work(editable, edit);
        }
        let from = self.encoding();
        *self = Self::edited(Sds::new(self.bytes().into_owned()), LastWrite::Bytes(0..0));
        if from != self.encoding() {
            edit.converted(self, from, ConversionCause::EditedInPlace);
        }
        self.edit(edit, work)
    }

    /// The size that `string`, or a new one, will have once edited to be at least `len` long.
    pub fn size_when_edited(string: Option<StringRef>, len: usize) -> Size {
        let string = string.map(StringRef::value);
        let string = string.as_deref();
        let room = string.map_or(Room::exact(len), |string| string.room().holding(len));
        let payload = len.max(string.map_or(0, Self::payload_bytes));
        Size { payload, allocated: editable_bytes(room), keeping: Keeping::Owned }
    }

    /// The window that shows it as text, whatever it holds.
    pub fn text_window(&self, marked: Range<usize>, scroll: usize) -> StringWindow {
        StringWindow::new(self.layout(), &self.bytes(), marked, scroll)
    }
}

fn editable_bytes(room: Room) -> usize {
    allocation_bytes(prices::EDITABLE_STRING) + allocation_bytes(room.bytes())
}

impl Default for StringValue {
    fn default() -> Self {
        Self::Whole(Bytes::default())
    }
}

impl Contents for StringValue {
    #[inline]
    fn payload_bytes(&self) -> usize {
        match self {
            Self::Int(number) => {
                let digits = number.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1;
                digits + usize::from(*number < 0)
            }
            Self::Whole(bytes) => bytes.len(),
            Self::Edited(editable) => editable.sds.len(),
        }
    }

    #[inline]
    fn allocated_bytes(&self) -> usize {
        match self {
            Self::Int(_) => 0,
            Self::Whole(bytes) => bytes.allocated_bytes(),
            Self::Edited(editable) => editable_bytes(editable.sds.room()),
        }
    }

    fn encoding(&self) -> &'static str {
        match self.layout() {
            Layout::Int(_) => "int",
            Layout::Embedded => "embstr",
            Layout::Raw(_) => "raw",
        }
    }

    fn is_spent(&self) -> bool {
        false
    }

    fn window(&self, scroll: usize) -> Window {
        let bytes = self.bytes();
        let last_write = match self {
            Self::Edited(editable) => editable.last_write.clone(),
            _ => LastWrite::Bytes(0..0),
        };
        match (last_write, Sketch::new(&bytes).and_then(Sketch::checked)) {
            (LastWrite::Bits(marked), _) => bitmap::window(&bytes, marked, scroll).into(),
            (LastWrite::Observed(seen), Ok(sketch)) => sketch.window(Some(seen), scroll).into(),
            (LastWrite::Bytes(marked), Ok(sketch)) if marked.is_empty() => {
                sketch.window(None, scroll).into()
            }
            (LastWrite::Bytes(marked), _) => self.text_window(marked, scroll).into(),
            (LastWrite::Observed(_), Err(_)) => self.text_window(0..0, scroll).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::value::Value;

    #[test]
    fn a_short_string_makes_no_value_larger() {
        assert_eq!(size_of::<Value>(), 24);
    }

    #[test]
    fn a_number_is_as_long_as_its_spelling() {
        for number in [0, 9, 10, -1, -10, i64::MAX, i64::MIN] {
            assert_eq!(StringValue::Int(number).payload_bytes(), number.to_string().len());
        }
    }
}
