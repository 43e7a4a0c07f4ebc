//! A kept command: who sent what, when, and what came of it.

use smallvec::SmallVec;

use super::answer::{Answer, Gist, Start};
use super::packing::Unpacker;
use crate::engine::ClientId;
use crate::engine::clients::without_secrets;
use crate::engine::command::{self, Command};
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;
use crate::words::text::printable;
use crate::workbench::Side;

/// More words, and longer ones, than a row of the log has room for.
const SHOWN_WORDS: usize = 24;
const SHOWN_WORD_BYTES: usize = 96;

pub type Words<'a> = SmallVec<[&'a [u8]; 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sender {
    Prompt,
    Network,
    /// A network client that was still introducing itself.
    Handshake,
}

/// All that is kept of a command, besides its words.
#[derive(Clone, Copy, Debug)]
pub struct Heading<'a> {
    pub number: u64,
    pub at: Timestamp,
    pub sender: Sender,
    pub client: ClientId,
    /// The start of the client's name. It is empty if the client had none.
    pub name: &'a [u8],
    pub database: usize,
    pub answer: Answer<'a>,
    /// During a split, if the second engine gave another.
    pub second: Option<Answer<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sent<'a> {
    pub heading: Heading<'a>,
    pub(super) word_count: usize,
    pub(super) form: Form,
    pub(super) packed_words: Unpacker<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    /// Only the starts of the first words are left.
    Clipped,
}

/// A command as it may be shown: cut short, and with no password.
pub struct Shown {
    /// Each word's start, and its whole length.
    pub words: Vec<(Bytes, usize)>,
    /// Words that were left out.
    pub more: usize,
    /// Part of the command is withheld, so an error is cut where it would begin to quote that.
    quote_begins: Option<&'static [u8]>,
}

impl<'a> std::ops::Deref for Sent<'a> {
    type Target = Heading<'a>;

    fn deref(&self) -> &Heading<'a> {
        &self.heading
    }
}

impl<'a> Heading<'a> {
    pub fn answer_of(&self, side: Side) -> Answer<'a> {
        self.second.filter(|_| side == Side::Second).unwrap_or(self.answer)
    }

    /// The client's name, or else `#` and its id.
    pub fn who(&self) -> String {
        if self.name.is_empty() { format!("#{}", self.client.0) } else { printable(self.name) }
    }
}

impl<'a> Sent<'a> {
    fn starts(&self) -> impl Iterator<Item = Start<'a>> + use<'a> {
        let (mut packed, form) = (self.packed_words, self.form);
        let next = move || match form {
            _ if packed.0.is_empty() => None,
            Form::Whole => Some(Start::of(packed.bytes(), usize::MAX)),
            Form::Clipped => Some(packed.start()),
        };
        std::iter::from_fn(next).take(self.word_count)
    }

    /// As they were sent, passwords included. A long command that is past its budget is cut short.
    pub fn words(&self) -> Words<'a> {
        self.starts().map(|start| start.bytes).collect()
    }

    pub fn command(&self) -> Option<&'static Command> {
        command::find(&self.starts().take(2).map(|start| start.bytes).collect::<Words>())
    }

    pub fn shown(&self) -> Shown {
        Shown::of(self.starts(), self.word_count)
    }
}

impl Shown {
    pub fn of<'a>(starts: impl Iterator<Item = Start<'a>>, count: usize) -> Self {
        let starts: Vec<Start> = starts.take(SHOWN_WORDS).collect();
        let mut words: Words =
            starts.iter().map(|start| Start::of(start.bytes, SHOWN_WORD_BYTES).bytes).collect();
        // The rest of an unknown command may be the password of a mistyped AUTH.
        let is_known = command::find(&words).is_some();
        if !is_known {
            let is_family = words.first().is_some_and(|it| !command::subcommands(it).is_empty());
            words.truncate(1 + usize::from(is_family));
        }
        let public = without_secrets(&words);
        let has_secret = public.iter().zip(&words).any(|(one, own)| **one != **own);
        let quote_begins: Option<&[u8]> =
            if has_secret { Some(b" '") } else { (!is_known).then_some(b", with args") };
        let with_len = |(word, start): (Bytes, &Start)| {
            let len = if start.bytes.starts_with(&word) { start.len } else { word.len() };
            (word, len)
        };
        let words: Vec<_> = public.into_iter().zip(&starts).map(with_len).collect();
        Self { more: count - words.len(), words, quote_begins }
    }

    /// The words on one line, with `…` if there was more.
    pub fn spelled(&self) -> String {
        let words: Vec<&[u8]> = self.words.iter().map(|(word, _)| &**word).collect();
        let is_cut = self.more > 0 || self.words.iter().any(|(word, len)| word.len() < *len);
        crate::script::Line::join(&words) + if is_cut { " …" } else { "" }
    }

    /// The part of an error's text that is safe to show. An error may quote the command's words.
    pub fn public_part<'e>(&self, error: &'e [u8]) -> &'e [u8] {
        let end = self.quote_begins.and_then(|mark| memchr::memmem::find(error, mark));
        &error[..end.unwrap_or(error.len())]
    }

    pub fn public_gist<'g>(&self, gist: Gist<'g>) -> Gist<'g> {
        match gist {
            Gist::Error(start) if self.public_part(start.bytes) != start.bytes => {
                Gist::Error(Start::of(self.public_part(start.bytes), usize::MAX))
            }
            other => other,
        }
    }
}
