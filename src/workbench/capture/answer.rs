//! What came of a command, in a few bytes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::AddAssign;

use crate::engine::Reply;
use crate::engine::keyspace::Stats;

/// As much of a string as a row of the log has room for.
const TEXT_BYTES: usize = 40;
/// An error's cause often comes late in its text.
const ERROR_BYTES: usize = 72;

/// Two runs of a command have the same answer only if they gave the same reply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer<'a> {
    pub gist: Gist<'a>,
    /// A hash of the whole reply, where the gist leaves part of it out.
    pub(super) digest: u32,
    pub counts: Counts,
}

/// The start of a reply, or its size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gist<'a> {
    /// The client was blocked, or had turned replies off.
    #[default]
    Silence,
    Nil,
    Integer(i64),
    /// The bits of the number.
    Double(u64),
    Elements(u64),
    Pairs(u64),
    Status(Start<'a>),
    Error(Start<'a>),
    Text(Start<'a>),
}

/// The first bytes of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start<'a> {
    pub bytes: &'a [u8],
    /// Of the whole string.
    pub len: usize,
}

/// What went wrong or went missing, in one command or in many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Commands that failed. An EXEC fails if any of its commands does.
    pub errors: u64,
    pub misses: u64,
    pub evicted: u64,
    pub expired: u64,
}

impl<'a> Start<'a> {
    #[inline]
    pub fn of(whole: &'a [u8], most: usize) -> Self {
        Self { bytes: &whole[..whole.len().min(most)], len: whole.len() }
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() == self.len
    }
}

impl Counts {
    /// CONFIG RESETSTAT makes the figures fall, and that counts as nothing.
    #[inline]
    pub(in crate::workbench) fn between(before: Stats, after: Stats) -> Self {
        Self {
            errors: 0,
            misses: after.misses.saturating_sub(before.misses),
            evicted: after.evicted.saturating_sub(before.evicted),
            expired: after.expired.saturating_sub(before.expired),
        }
    }
}

impl AddAssign for Counts {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.errors += more.errors;
        self.misses += more.misses;
        self.evicted += more.evicted;
        self.expired += more.expired;
    }
}

impl<'a> Answer<'a> {
    /// Also returns how many bytes had to be hashed, which is a measure of the command's work.
    #[inline(always)]
    pub(in crate::workbench) fn of(reply: &'a Reply, counts: Counts) -> (Self, usize) {
        let gist = Gist::of(reply);
        let is_whole = match gist {
            Gist::Status(start) | Gist::Error(start) | Gist::Text(start) => start.is_whole(),
            Gist::Elements(count) | Gist::Pairs(count) => count == 0,
            _ => true,
        };
        if is_whole {
            let counts = Counts { errors: matches!(gist, Gist::Error(_)).into(), ..counts };
            return (Self { gist, digest: 0, counts }, 0);
        }
        let digest = Digest::of(reply);
        let counts = Counts { errors: digest.has_error.into(), ..counts };
        (Self { gist, digest: digest.hasher.finish() as u32, counts }, digest.bytes)
    }
}

impl<'a> Gist<'a> {
    #[inline(always)]
    fn of(reply: &'a Reply) -> Self {
        match reply {
            Reply::Silence => Self::Silence,
            Reply::Nil | Reply::NilArray => Self::Nil,
            Reply::Integer(number) => Self::Integer(*number),
            Reply::Boolean(flag) => Self::Integer((*flag).into()),
            Reply::Double(number) => Self::Double(number.to_bits()),
            Reply::Status(text) => Self::Status(Start::of(text.as_bytes(), TEXT_BYTES)),
            Reply::Error(error) => Self::Error(Start::of(error.0.as_bytes(), ERROR_BYTES)),
            Reply::Bulk(text)
            | Reply::Text(text)
            | Reply::BigNumber(text)
            | Reply::Verbatim(_, text) => Self::Text(Start::of(text, TEXT_BYTES)),
            Reply::Array(items)
            | Reply::Set(items)
            | Reply::Push(items)
            | Reply::Several(items) => Self::Elements(items.len() as u64),
            Reply::Map(pairs) | Reply::Pairs(pairs) | Reply::Keyed(pairs) => {
                Self::Pairs(pairs.len() as u64)
            }
        }
    }
}

#[derive(Default)]
struct Digest {
    hasher: DefaultHasher,
    bytes: usize,
    has_error: bool,
}

impl Digest {
    fn of(reply: &Reply) -> Self {
        let mut digest = Self::default();
        digest.add(reply);
        digest
    }

    fn add(&mut self, reply: &Reply) {
        self.bytes += size_of::<Reply>();
        std::mem::discriminant(reply).hash(&mut self.hasher);
        match reply {
            Reply::Silence | Reply::Nil | Reply::NilArray => {}
            Reply::Integer(number) => self.hasher.write_i64(*number),
            Reply::Boolean(flag) => flag.hash(&mut self.hasher),
            Reply::Double(number) => self.hasher.write_u64(number.to_bits()),
            Reply::Status(text) => self.add_text(text.as_bytes()),
            Reply::Error(error) => {
                self.has_error = true;
                self.add_text(error.0.as_bytes());
            }
            Reply::Bulk(text)
            | Reply::Text(text)
            | Reply::BigNumber(text)
            | Reply::Verbatim(_, text) => self.add_text(text),
            Reply::Array(items)
            | Reply::Set(items)
            | Reply::Push(items)
            | Reply::Several(items) => {
                items.len().hash(&mut self.hasher);
                items.iter().for_each(|item| self.add(item));
            }
            Reply::Map(pairs) | Reply::Pairs(pairs) | Reply::Keyed(pairs) => {
                pairs.len().hash(&mut self.hasher);
                pairs.iter().flat_map(|(name, value)| [name, value]).for_each(|it| self.add(it));
            }
        }
    }

    fn add_text(&mut self, text: &[u8]) {
        self.bytes += text.len();
        text.hash(&mut self.hasher);
    }
}
