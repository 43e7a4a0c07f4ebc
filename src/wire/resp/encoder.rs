//! From replies to bytes.

use crate::engine::Reply;
use crate::engine::number::format_double;

/// The output passed its limit, and ends in the middle of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// Appends a command as a client sends it.
pub fn write_command(out: &mut Vec<u8>, words: &[&[u8]]) {
    header(out, b'*', words.len());
    words.iter().for_each(|word| bulk(out, word));
}

/// Appends a reply in RESP2 or RESP3. A reply can name one large value any number of times, so
/// writing stops as soon as `out` is longer than `limit`.
#[inline]
pub fn write_reply(
    out: &mut Vec<u8>,
    reply: &Reply,
    protocol: u8,
    limit: usize,
) -> Result<(), TooLarge> {
    Encoder { out, resp3: protocol == 3, limit }.reply(reply)
}

struct Encoder<'a> {
    out: &'a mut Vec<u8>,
    resp3: bool,
    limit: usize,
}

impl Encoder<'_> {
    fn reply(&mut self, reply: &Reply) -> Result<(), TooLarge> {
        let out = &mut *self.out;
        match (reply, self.resp3) {
            (Reply::Silence, _) => {}
            (Reply::Status(text), _) => text_line(out, b'+', text),
            (Reply::Error(error), _) => text_line(out, b'-', &error.0),
            (Reply::Integer(number), _) => header(out, b':', *number),
            (Reply::Bulk(bytes), _)
            | (Reply::Text(bytes) | Reply::Verbatim(_, bytes) | Reply::BigNumber(bytes), false) => {
                bulk(out, bytes);
            }
            (Reply::Text(text), true) => verbatim(out, b"txt", text),
            (Reply::Verbatim(format, text), true) => verbatim(out, format, text),
            (Reply::BigNumber(digits), true) => {
                text_line(out, b'(', &String::from_utf8_lossy(digits))
            }
            (Reply::Nil | Reply::NilArray, true) => line(out, b'_', b""),
            (Reply::Nil, false) => line(out, b'$', b"-1"),
            (Reply::NilArray, false) => line(out, b'*', b"-1"),
            (Reply::Double(number), true) => line(out, b',', format_double(*number).as_bytes()),
            (Reply::Double(number), false) => bulk(out, format_double(*number).as_bytes()),
            (Reply::Boolean(flag), true) => line(out, b'#', if *flag { b"t" } else { b"f" }),
            (Reply::Boolean(flag), false) => header(out, b':', u8::from(*flag)),
            (Reply::Set(items), true) => self.list(b'~', items)?,
            (Reply::Push(items), true) => self.list(b'>', items)?,
            (Reply::Array(items) | Reply::Set(items) | Reply::Push(items), _) => {
                self.list(b'*', items)?;
            }
            (Reply::Map(pairs) | Reply::Keyed(pairs), true) => {
                self.pairs(b'%', pairs.len(), b"", pairs)?
            }
            (Reply::Pairs(pairs), true) | (Reply::Keyed(pairs), false) => {
                self.pairs(b'*', pairs.len(), b"*2\r\n", pairs)?
            }
            (Reply::Map(pairs) | Reply::Pairs(pairs), false) => {
                self.pairs(b'*', 2 * pairs.len(), b"", pairs)?;
            }
            (Reply::Several(replies), _) => replies.iter().try_for_each(|one| self.reply(one))?,
        }
        if self.out.len() > self.limit { Err(TooLarge) } else { Ok(()) }
    }

    fn list(&mut self, kind: u8, items: &[Reply]) -> Result<(), TooLarge> {
        header(self.out, kind, items.len());
        items.iter().try_for_each(|item| self.reply(item))
    }

    fn pairs(
        &mut self,
        kind: u8,
        count: usize,
        before_each: &[u8],
        pairs: &[(Reply, Reply)],
    ) -> Result<(), TooLarge> {
        header(self.out, kind, count);
        pairs.iter().try_for_each(|(first, second)| {
            self.out.extend_from_slice(before_each);
            self.reply(first).and_then(|()| self.reply(second))
        })
    }
}

#[inline]
fn line(out: &mut Vec<u8>, kind: u8, content: &[u8]) {
    out.push(kind);
    out.extend_from_slice(content);
    out.extend_from_slice(b"\r\n");
}

fn verbatim(out: &mut Vec<u8>, format: &[u8; 3], text: &[u8]) {
    header(out, b'=', format.len() + ":".len() + text.len());
    [format, &b":"[..], text, b"\r\n"].iter().for_each(|part| out.extend_from_slice(part));
}

/// A script chooses its own status and error texts, and a line break in one would forge a reply.
#[inline]
fn text_line(out: &mut Vec<u8>, kind: u8, text: &str) {
    out.push(kind);
    out.extend(text.bytes().map(|byte| if matches!(byte, b'\r' | b'\n') { b' ' } else { byte }));
    out.extend_from_slice(b"\r\n");
}

#[inline]
fn header(out: &mut Vec<u8>, kind: u8, number: impl itoa::Integer) {
    line(out, kind, itoa::Buffer::new().format(number).as_bytes());
}

#[inline]
fn bulk(out: &mut Vec<u8>, bytes: &[u8]) {
    match bytes.len() {
        len @ 0..10 => out.extend_from_slice(&[b'$', b'0' + len as u8, b'\r', b'\n']),
        len @ 10..100 => out.extend_from_slice(&[
            b'$',
            b'0' + len as u8 / 10,
            b'0' + len as u8 % 10,
            b'\r',
            b'\n',
        ]),
        len => header(out, b'$', len),
    }
    // Or a large value would fill the buffer exactly, and its line break would double it.
    out.reserve(bytes.len() + 2);
    out.extend_from_slice(bytes);
    out.extend_from_slice(b"\r\n");
}
