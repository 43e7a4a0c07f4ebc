//! A reply as it is on the wire, which is where the two sides are compared.

use std::io::{self, BufRead};

use keyglass::engine::Reply;
use keyglass::engine::number::format_double;
use keyglass::structures::bytes::Bytes;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frame {
    Status(String),
    Error(String),
    Integer(i64),
    Bulk(Bytes),
    Nil,
    /// Only in RESP2.
    NilArray,
    Array(Vec<Frame>),
    Set(Vec<Frame>),
    /// Keys and values in turn.
    Map(Vec<Frame>),
    Push(Vec<Frame>),
    Double(String),
    Boolean(bool),
    BigNumber(String),
    /// With its format.
    Text(Bytes, Bytes),
}

impl Frame {
    pub fn read(source: &mut impl BufRead) -> io::Result<Self> {
        let mut line = Vec::new();
        source.read_until(b'\n', &mut line)?;
        let [kind, rest @ .., b'\r', b'\n'] = &line[..] else {
            return Err(io::ErrorKind::UnexpectedEof.into());
        };
        let text = String::from_utf8_lossy(rest).into_owned();
        let len = text.parse::<usize>().ok();
        Ok(match (kind, len) {
            (b'+', _) => Self::Status(text),
            (b'-', _) => Self::Error(text),
            (b':', _) => Self::Integer(text.parse().map_err(io::Error::other)?),
            (b',', _) => Self::Double(text),
            (b'(', _) => Self::BigNumber(text),
            (b'#', _) => Self::Boolean(text == "t"),
            (b'_' | b'$', None) => Self::Nil,
            (b'*', None) => Self::NilArray,
            (b'$', Some(len)) => Self::Bulk(read_bytes(source, len)?),
            (b'=', Some(len)) => {
                let bytes = read_bytes(source, len)?;
                Self::Text(bytes[..3].into(), bytes["txt:".len()..].into())
            }
            (b'*', Some(len)) => Self::Array(read_frames(source, len)?),
            (b'~', Some(len)) => Self::Set(read_frames(source, len)?),
            (b'>', Some(len)) => Self::Push(read_frames(source, len)?),
            (b'%', Some(len)) => Self::Map(read_frames(source, 2 * len)?),
            _ => return Err(io::Error::other(format!("not RESP: {}", line.escape_ascii()))),
        })
    }

    /// What a client of this protocol receives: usually one frame.
    pub fn all_of(reply: Reply, protocol: u8) -> Vec<Self> {
        let many = |items: Vec<Reply>| -> Vec<Self> {
            items.into_iter().flat_map(|item| Self::all_of(item, protocol)).collect()
        };
        let pair = |(first, second)| many(vec![first, second]);
        vec![match if protocol == 2 { reply.into_resp2() } else { reply } {
            Reply::Silence => return Vec::new(),
            Reply::Several(replies) => return many(replies),
            Reply::Status(text) => Self::Status(text.into_owned()),
            Reply::Error(error) => Self::Error(error.to_string()),
            Reply::Integer(number) => Self::Integer(number),
            Reply::Text(bytes) if protocol == 3 => Self::Text("txt".into(), bytes),
            Reply::Verbatim(format, bytes) => Self::Text(format[..].into(), bytes),
            Reply::Bulk(bytes) | Reply::Text(bytes) => Self::Bulk(bytes),
            Reply::NilArray if protocol == 2 => Self::NilArray,
            Reply::Nil | Reply::NilArray => Self::Nil,
            Reply::Array(items) => Self::Array(many(items)),
            Reply::Set(items) => Self::Set(many(items)),
            Reply::Push(items) => Self::Push(many(items)),
            Reply::Map(pairs) | Reply::Keyed(pairs) => {
                Self::Map(pairs.into_iter().flat_map(pair).collect())
            }
            Reply::Pairs(pairs) => {
                Self::Array(pairs.into_iter().map(pair).map(Self::Array).collect())
            }
            Reply::Double(number) => Self::Double(format_double(number)),
            Reply::Boolean(flag) => Self::Boolean(flag),
            Reply::BigNumber(digits) => Self::BigNumber(digits.escape_ascii().to_string()),
        }]
    }

    /// The elements, if it is any kind of collection.
    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::Array(items) | Self::Set(items) | Self::Map(items) | Self::Push(items) => {
                Some(items)
            }
            _ => None,
        }
    }

    /// The text of a status, a string or a double; else empty.
    pub fn text(&self) -> &[u8] {
        match self {
            Self::Status(text) | Self::Double(text) => text.as_bytes(),
            Self::Bulk(bytes) | Self::Text(_, bytes) => bytes,
            _ => b"",
        }
    }
}

fn read_bytes(source: &mut impl BufRead, len: usize) -> io::Result<Bytes> {
    let mut bytes = vec![0; len + "\r\n".len()];
    source.read_exact(&mut bytes)?;
    Ok(Bytes::new(&bytes[..len]))
}

fn read_frames(source: &mut impl BufRead, count: usize) -> io::Result<Vec<Frame>> {
    (0..count).map(|_| Frame::read(source)).collect()
}
