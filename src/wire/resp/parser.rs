//! From bytes to commands.
//!
//! TCP may cut a command anywhere, so the parser keeps its place: it is shown the same bytes
//! again with more after them, and goes on where it stopped. A bulk string's bytes are not
//! looked at. Words are not copied, only located, so a declared length costs
//! nothing until its bytes have arrived.

use std::ops::Range;

use crate::script::words;
use crate::structures::bytes::canonical_integer;
use crate::wire::Limits;

/// The spans that are kept from one command to the next. A huge command gives the rest back.
const KEPT_SPANS: usize = 1024;

/// The texts are Redis's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    #[error("too big inline request")]
    LongInline,
    #[error("unbalanced quotes in request")]
    UnbalancedQuotes,
    #[error("too big mbulk count string")]
    LongCount,
    #[error("invalid multibulk length")]
    InvalidCount,
    #[error("unauthenticated multibulk length")]
    StrangersCount,
    #[error("expected '$', got '{0}'")]
    NotBulk(char),
    #[error("too big bulk count string")]
    LongLength,
    #[error("invalid bulk length")]
    InvalidLength,
    #[error("unauthenticated bulk length")]
    StrangersLength,
    #[error("too big request")]
    LongRequest,
}

/// Why parsing stopped short of a whole command.
enum Stop {
    NeedsMore,
    Broken(ProtocolError),
}

impl From<ProtocolError> for Stop {
    fn from(error: ProtocolError) -> Self {
        Self::Broken(error)
    }
}

/// Positions count from the start of the command, so the caller may move its bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parser {
    /// Where the next line starts. It is past the input while a bulk string is arriving.
    at: usize,
    /// How much of that line is known not to hold its end.
    searched: usize,
    /// The bulk strings whose length line is still to come.
    missing: usize,
    spans: Vec<Range<usize>>,
    /// The words of an inline command with quotes, which are not in the input as they are meant.
    unquoted: Option<Vec<u8>>,
}

impl Parser {
    /// The length of the command at the start of `input`, once all of it is there. Until then
    /// each call must get the same bytes, and perhaps more.
    #[inline]
    pub fn parse(
        &mut self,
        input: &[u8],
        limits: &Limits,
        authenticated: bool,
    ) -> Result<Option<usize>, ProtocolError> {
        if self.at == 0 {
            self.spans.clear();
            self.spans.shrink_to(KEPT_SPANS);
            self.unquoted = None;
            let usual =
                authenticated.then(|| usual_command(input, limits, |span| self.spans.push(span)));
            match usual.flatten() {
                Some(length) => {
                    self.searched = 0;
                    return Ok(Some(length));
                }
                None => self.spans.clear(),
            }
        }
        let parsed = match input.first() {
            None => Err(Stop::NeedsMore),
            Some(b'*') => self.array(input, limits, authenticated),
            Some(_) => self.inline(input, limits),
        };
        match parsed {
            Ok(()) => Ok(Some(std::mem::take(&mut self.at))),
            Err(Stop::NeedsMore) => Ok(None),
            Err(Stop::Broken(error)) => Err(error),
        }
    }

    /// The words of the command just parsed. An empty line or array has none.
    #[inline]
    pub fn words<'a>(&'a self, input: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let source = self.unquoted.as_deref().unwrap_or(input);
        self.spans.iter().map(move |span| &source[span.clone()])
    }

    /// Where those words are in the input. Words that were quoted are not there as they are meant.
    pub fn spans(&self) -> &[Range<usize>] {
        if self.unquoted.is_some() { &[] } else { &self.spans }
    }

    #[inline]
    fn array(&mut self, input: &[u8], limits: &Limits, authenticated: bool) -> Result<(), Stop> {
        if self.at == 0 {
            let line = self.line(input, b"\r\n", limits, ProtocolError::LongCount)?;
            // Redis skips an array of negative length, as it does an empty one.
            let count = canonical_integer(&line[1..]).map(|count| count.max(0));
            self.missing = within(count, limits.arguments).ok_or(ProtocolError::InvalidCount)?;
            if !authenticated && self.missing > Limits::STRANGER_ARGUMENTS {
                return Err(ProtocolError::StrangersCount.into());
            }
        }
        while self.missing > 0 {
            let digits = match self.line(input, b"\r\n", limits, ProtocolError::LongLength)? {
                [b'$', digits @ ..] => digits,
                other => return Err(not_bulk(other).into()),
            };
            let length = within(canonical_integer(digits), limits.bulk_bytes);
            let length = length.ok_or(ProtocolError::InvalidLength)?;
            if !authenticated && length > Limits::STRANGER_BULK_BYTES {
                return Err(ProtocolError::StrangersLength.into());
            }
            self.spans.push(self.at..self.at + length);
            self.at += length + "\r\n".len();
            self.missing -= 1;
            if self.at > limits.request_bytes {
                return Err(ProtocolError::LongRequest.into());
            }
        }
        if self.at <= input.len() { Ok(()) } else { Err(Stop::NeedsMore) }
    }

    /// A command as a person types it into telnet.
    fn inline(&mut self, input: &[u8], limits: &Limits) -> Result<(), Stop> {
        let line = self.line(input, b"\n", limits, ProtocolError::LongInline)?;
        if memchr::memchr2(b'"', b'\'', line).is_none() {
            let mut start = 0;
            for word in line.split(u8::is_ascii_whitespace) {
                self.spans.extend((!word.is_empty()).then_some(start..start + word.len()));
                start += word.len() + 1;
            }
            return Ok(());
        }
        let unquoted = self.unquoted.insert(Vec::new());
        for word in words::split(line).map_err(|_| ProtocolError::UnbalancedQuotes)? {
            self.spans.push(unquoted.len()..unquoted.len() + word.len());
            unquoted.extend_from_slice(&word);
        }
        Ok(())
    }

    /// Reads the line at `self.at`. Like Redis, it checks only the first byte of the ending.
    #[inline(always)]
    fn line<'a>(
        &mut self,
        input: &'a [u8],
        ending: &[u8],
        limits: &Limits,
        too_long: ProtocolError,
    ) -> Result<&'a [u8], Stop> {
        let rest = input.get(self.at..).unwrap_or_default();
        let allowed = &rest[..rest.len().min(limits.line_bytes + 1)];
        let mut length = self.searched;
        while allowed.get(length).is_some_and(|&byte| byte != ending[0]) {
            length += 1;
        }
        if length > limits.line_bytes {
            return Err(too_long.into());
        }
        if length + ending.len() > rest.len() {
            self.searched = length;
            return Err(Stop::NeedsMore);
        }
        self.searched = 0;
        self.at += length + ending.len();
        Ok(&rest[..length])
    }
}

/// The length of the command at the start of `input`, if it is like nearly all: a short array of
/// short strings that has arrived whole. It keeps no place and reports no error, which makes it
/// several times as quick as [`Parser`].
#[inline(always)]
pub fn usual_command(
    input: &[u8],
    limits: &Limits,
    mut word: impl FnMut(Range<usize>),
) -> Option<usize> {
    let (count, mut at) = short_header(input, 0, b'*')?;
    for _ in 0..count {
        let (length, start) =
            short_header(input, at, b'$').filter(|&(length, _)| length <= limits.bulk_bytes)?;
        word(start..start + length);
        at = start + length + "\r\n".len();
    }
    (at <= input.len().min(limits.request_bytes) && count <= limits.arguments).then_some(at)
}

/// A number of up to three digits after `kind`, and where its line ends.
#[inline(always)]
fn short_header(input: &[u8], at: usize, kind: u8) -> Option<(usize, usize)> {
    let value = |digit: u8| usize::from(digit - b'0');
    match *input.get(at..)? {
        [first, ..] if first != kind => None,
        [_, a @ b'0'..=b'9', b'\r', _, ..] => Some((value(a), at + 4)),
        [_, a @ b'1'..=b'9', b @ b'0'..=b'9', b'\r', _, ..] => {
            Some((value(a) * 10 + value(b), at + 5))
        }
        [_, a @ b'1'..=b'9', b @ b'0'..=b'9', c @ b'0'..=b'9', b'\r', _, ..] => {
            Some((value(a) * 100 + value(b) * 10 + value(c), at + 6))
        }
        _ => None,
    }
}

#[inline]
fn within(number: Option<i64>, most: usize) -> Option<usize> {
    usize::try_from(number?).ok().filter(|&number| number <= most)
}

fn not_bulk(line: &[u8]) -> ProtocolError {
    ProtocolError::NotBulk(line.first().map_or(' ', |&byte| char::from(byte)))
}
