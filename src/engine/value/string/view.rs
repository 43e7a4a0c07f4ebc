//! A string that is being read, wherever the keyspace keeps it.

use std::borrow::Cow;

use super::StringValue;
use crate::engine::value::Contents;
use crate::structures::bytes::Bytes;

#[derive(Clone, Copy, Debug)]
pub enum StringRef<'a> {
    /// Packed beside its key.
    Text(&'a [u8]),
    Number(i64),
    Boxed(&'a StringValue),
}

impl<'a> StringRef<'a> {
    /// The bytes, copied only if a number has to be spelled out.
    pub fn bytes(self) -> Cow<'a, [u8]> {
        match self {
            Self::Text(bytes) => Cow::Borrowed(bytes),
            Self::Number(number) => Cow::Owned(number.to_string().into_bytes()),
            Self::Boxed(string) => string.bytes(),
        }
    }

    #[inline(always)]
    pub fn to_bytes(self) -> Bytes {
        match self {
            Self::Text(bytes) => Bytes::new(bytes),
            Self::Number(number) => number.into(),
            Self::Boxed(string) => string.to_bytes(),
        }
    }

    #[inline(always)]
    pub fn payload_bytes(self) -> usize {
        match self {
            Self::Text(bytes) => bytes.len(),
            Self::Number(number) => StringValue::Int(number).payload_bytes(),
            Self::Boxed(string) => string.payload_bytes(),
        }
    }

    #[inline]
    pub fn value(self) -> Cow<'a, StringValue> {
        match self {
            Self::Text(bytes) => Cow::Owned(StringValue::Whole(bytes.into())),
            Self::Number(number) => Cow::Owned(StringValue::Int(number)),
            Self::Boxed(string) => Cow::Borrowed(string),
        }
    }
}
