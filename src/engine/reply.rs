use std::borrow::Cow;

use super::CommandError;
use super::number::format_double;
use crate::structures::bytes::Bytes;

/// A reply in RESP3's terms. [`Reply::into_resp2`] gives what an older client gets.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Status(Cow<'static, str>),
    Error(CommandError),
    Integer(i64),
    Bulk(Bytes),
    Nil,
    /// A nil where an array was expected; RESP2 spells it differently.
    NilArray,
    Array(Vec<Reply>),
    Set(Vec<Reply>),
    Map(Vec<(Reply, Reply)>),
    /// An array of two-element arrays, which RESP2 flattens: members with their scores.
    Pairs(Vec<(Reply, Reply)>),
    /// A map, which RESP2 gives as an array of two-element arrays: streams with their entries.
    Keyed(Vec<(Reply, Reply)>),
    Double(f64),
    Boolean(bool),
    BigNumber(Bytes),
    /// Text for people, which redis-cli prints unquoted.
    Text(Bytes),
    /// Text in a format other than `txt`, which only a script can give.
    Verbatim([u8; 3], Bytes),
    /// A message that the client did not ask for just now.
    Push(Vec<Reply>),
    /// One reply after another, as SUBSCRIBE gives for each channel.
    Several(Vec<Reply>),
    /// No reply, or none yet.
    Silence,
}

impl Reply {
    pub const OK: Self = Self::status("OK");

    pub const fn status(text: &'static str) -> Self {
        Self::Status(Cow::Borrowed(text))
    }

    pub fn count(count: usize) -> Self {
        Self::Integer(i64::try_from(count).unwrap_or(i64::MAX))
    }

    /// 1 or 0.
    pub fn flag(flag: bool) -> Self {
        Self::Integer(flag.into())
    }

    pub fn bulk(bytes: impl AsRef<[u8]>) -> Self {
        Self::Bulk(Bytes::new(bytes.as_ref()))
    }

    pub fn bulk_or_nil(bytes: Option<impl AsRef<[u8]>>) -> Self {
        bytes.map_or(Self::Nil, Self::bulk)
    }

    pub fn bulks(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        Self::Array(items.into_iter().map(Self::bulk).collect())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// The format's name is cut or padded to three bytes.
    pub fn verbatim(format: &[u8], text: Bytes) -> Self {
        match std::array::from_fn(|place| format.get(place).copied().unwrap_or(b' ')) {
            [b't', b'x', b't'] => Self::Text(text),
            format => Self::Verbatim(format, text),
        }
    }

    /// A map whose keys are fixed names.
    pub fn fields(fields: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        Self::Map(fields.into_iter().map(|(name, value)| (Self::bulk(name), value)).collect())
    }

    /// The reply of the SCAN commands.
    pub fn page(cursor: u64, items: Vec<Self>) -> Self {
        Self::Array(vec![Self::bulk(cursor.to_string()), Self::Array(items)])
    }

    /// The same reply in RESP2's types. Text stays [`Reply::Text`], a bulk string on the wire.
    pub fn into_resp2(self) -> Self {
        match self {
            Self::Array(items) | Self::Set(items) | Self::Push(items) => {
                Self::Array(items.into_iter().map(Self::into_resp2).collect())
            }
            Self::Map(pairs) | Self::Pairs(pairs) => {
                let flat = pairs.into_iter().flat_map(<[Self; 2]>::from);
                Self::Array(flat.map(Self::into_resp2).collect())
            }
            Self::Keyed(pairs) => {
                let nested = pairs.into_iter().map(|(key, value)| Self::Array(vec![key, value]));
                Self::Array(nested.map(Self::into_resp2).collect())
            }
            Self::Several(all) => Self::Several(all.into_iter().map(Self::into_resp2).collect()),
            Self::Double(number) => Self::bulk(format_double(number)),
            Self::Boolean(flag) => Self::flag(flag),
            Self::BigNumber(digits) => Self::Bulk(digits),
            Self::Verbatim(_, text) => Self::Text(text),
            other => other,
        }
    }
}
