//! A string that is being read, wherever the keyspace keeps it.

use std::borrow::Cow;

use super::StringValue;
use crate::engine::value::Contents;
use crate::structures::bytes::Bytes;

#[derive(Clone, Copy, Debug)]
pub enum StringRef<'a> {
    /// Beside its key. A number is spelled out.
    Packed(&'a [u8]),
    Boxed(&'a StringValue),
}

impl<'a> StringRef<'a> {
    /// The bytes, copied only if a number has to be spelled out.
    pub fn bytes(self) -> Cow<'a, [u8]> {
        match self {
            Self::Packed(bytes) => Cow::Borrowed(bytes),
            Self::Boxed(string) => string.bytes(),
        }
    }

    #[inline(always)]
    pub fn to_bytes(self) -> Bytes {
        match self {
            Self::Packed(bytes) => Bytes::new(bytes),
            Self::Boxed(string) => string.to_bytes(),
        }
    }

    pub fn payload_bytes(self) -> usize {
        match self {
            Self::Packed(bytes) => bytes.len(),
            Self::Boxed(string) => string.payload_bytes(),
        }
    }

    pub fn value(self) -> Cow<'a, StringValue> {
        match self {
            Self::Packed(bytes) => Cow::Owned(StringValue::new(bytes)),
            Self::Boxed(string) => Cow::Borrowed(string),
        }
    }
}
