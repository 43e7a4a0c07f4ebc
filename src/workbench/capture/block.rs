//! A few hundred records in a row, packed as bytes. `SET key:1234 sixteen-bytes-ok` takes about 50.
//!
//! A record holds at most the first [`SHORT_BYTES`] of a command. A longer command is also kept whole
//! in `long`, which has a budget of its own. So large values shorten how far back a replay reaches,
//! and never how far back the log does.

use super::answer::Start;
use super::packing::{Packer, Unpacker};
use super::sent::{Form, Heading, Sender, Sent};
use crate::engine::ClientId;
use crate::trace::Timestamp;
use crate::workbench::world::Input;

/// Small enough for the allocator to reuse, and to be a fine unit of forgetting.
const BLOCK_BYTES: usize = 64 << 10;
const LONG_BLOCK_BYTES: usize = 1 << 20;
/// With the heading, this keeps every record under 447 bytes: 600,000 to the log's budget.
const SHORT_BYTES: usize = 224;
/// Of one word in a clipped command, so that a script's source leaves room for its keys.
const CLIPPED_WORD_BYTES: usize = 96;
const NAME_BYTES: usize = 24;
/// What a word's length takes, at most, in a clipped command.
const LENGTH_BYTES: usize = 6;

/// A record's first byte is its kind, and these two flags.
const CONNECT: u8 = 0;
const DISCONNECT: u8 = 1;
const LINE: u8 = 2;
const TYPED: u8 = 3;
const NETWORK: u8 = 4;
const HANDSHAKE: u8 = 5;
const IS_CLIPPED: u8 = 0x10;
const HAS_SECOND: u8 = 0x20;

/// One thing that happened.
#[derive(Clone, Copy, Debug)]
pub(in crate::workbench) struct Kept<'a> {
    pub at: Timestamp,
    /// Its own, or else that of the latest command or line before it.
    pub number: u64,
    pub event: Event<'a>,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every event is a command, and none is stored")]
pub(in crate::workbench) enum Event<'a> {
    Connect {
        client: ClientId,
        address: &'a str,
    },
    Disconnect(ClientId),
    /// A typed command comes as a `Line` too, and that is what a replay repeats.
    Command(Sent<'a>),
    Line(&'a Input),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    /// The position of its first record among all that there ever were.
    pub first: u64,
    /// Those of its first record. The others keep only the difference.
    number: u64,
    began: Timestamp,
    index: Vec<Place>,
    packed: Vec<u8>,
    long: Vec<u8>,
    lines: Vec<Input>,
    line_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    number: u32,
    start: u32,
}

impl Block {
    pub fn end(&self) -> u64 {
        self.first + self.index.len() as u64
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.packed.len() >= BLOCK_BYTES || self.long.len() + self.line_bytes >= LONG_BLOCK_BYTES
    }

    /// Returns its records with no spare room, and becomes the block that follows them. Records are
    /// copied out, so that the next ones are written to memory that is in the processor's cache.
    pub fn seal(&mut self) -> Self {
        let room = Vec::with_capacity(self.long.len().min(LONG_BLOCK_BYTES) * 5 / 4);
        let mut sealed = Self {
            index: self.index.clone(),
            packed: self.packed.clone(),
            long: std::mem::replace(&mut self.long, room),
            lines: std::mem::take(&mut self.lines),
            ..*self
        };
        sealed.long.shrink_to_fit();
        sealed.lines.shrink_to_fit();
        (self.first, self.line_bytes) = (sealed.end(), 0);
        self.index.clear();
        self.packed.clear();
        sealed
    }

    /// What the log needs.
    pub fn log_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.index[..]) + self.packed.len()
    }

    /// What only a replay needs.
    pub fn long_bytes(&self) -> usize {
        self.long.len() + self.line_bytes
    }

    pub fn forget_long(&mut self) {
        (self.long, self.lines, self.line_bytes) = Default::default();
    }

    #[inline(always)]
    fn begin(&mut self, kind: u8, number: u64, at: Timestamp) -> Packer<'_> {
        if self.index.is_empty() {
            (self.number, self.began) = (number, at);
        }
        let (number, start) = ((number - self.number) as u32, self.packed.len() as u32);
        self.index.push(Place { number, start });
        self.packed.push(kind);
        let mut packer = Packer(&mut self.packed);
        packer.number(at.ms_since(self.began).cast_unsigned());
        packer
    }

    /// Adds anything but a command.
    pub fn add(&mut self, Kept { at, number, event }: Kept) {
        match event {
            Event::Connect { client, address } => {
                let mut packer = self.begin(CONNECT, number, at);
                packer.number(client.0);
                packer.bytes(address.as_bytes());
            }
            Event::Disconnect(client) => self.begin(DISCONNECT, number, at).number(client.0),
            Event::Line(input) => {
                let place = self.lines.len() as u64;
                self.begin(LINE, number, at).number(place);
                self.line_bytes += size_of::<Input>() + input.held_bytes();
                self.lines.push(input.clone());
            }
            Event::Command(sent) => self.add_command(&sent, &sent.words()),
        }
    }

    #[inline(always)]
    pub fn add_command(&mut self, heading: &Heading, words: &[&[u8]]) {
        let is_short = words.iter().map(|word| word.len() + 1).sum::<usize>() <= SHORT_BYTES;
        let kind = match heading.sender {
            Sender::Prompt => TYPED,
            Sender::Network => NETWORK,
            Sender::Handshake => HANDSHAKE,
        };
        let flags =
            (u8::from(!is_short) * IS_CLIPPED) | (u8::from(heading.second.is_some()) * HAS_SECOND);
        let mut packer = self.begin(kind | flags, heading.number, heading.at);
        packer.number(heading.client.0);
        packer.number(heading.database as u64);
        packer.bytes(Start::of(heading.name, NAME_BYTES).bytes);
        packer.answer(&heading.answer);
        if let Some(second) = &heading.second {
            packer.answer(second);
        }
        packer.number(words.len() as u64);
        match is_short {
            true => words.iter().for_each(|word| packer.bytes(word)),
            false => self.add_long_words(words, heading.sender),
        }
    }

    fn add_long_words(&mut self, words: &[&[u8]], sender: Sender) {
        let mut packer = Packer(&mut self.packed);
        packer.number(self.long.len() as u64);
        let mut room = SHORT_BYTES;
        for word in words {
            let Some(left) = room.checked_sub(LENGTH_BYTES).filter(|&left| left > 0) else { break };
            let start = Start::of(word, left.min(CLIPPED_WORD_BYTES));
            packer.start(start);
            room = left - start.bytes.len();
        }
        if sender != Sender::Prompt {
            words.iter().for_each(|word| Packer(&mut self.long).bytes(word));
        }
    }

    /// Forgets the records from `position` on. Their long words stay until the block goes.
    pub fn truncate(&mut self, position: u64) {
        let len = position.saturating_sub(self.first) as usize;
        if let Some(place) = self.index.get(len) {
            self.packed.truncate(place.start as usize);
            self.index.truncate(len);
        }
    }

    pub fn first_number(&self) -> Option<u64> {
        (!self.index.is_empty()).then_some(self.number)
    }

    /// The position of the first record whose number is at least this.
    pub fn position_of(&self, number: u64) -> u64 {
        let is_earlier = |place: &Place| self.number + u64::from(place.number) < number;
        self.first + self.index.partition_point(is_earlier) as u64
    }

    /// `None` for a line that was forgotten with the long commands.
    #[inline]
    pub fn get(&self, position: u64) -> Option<Kept<'_>> {
        let at = position.checked_sub(self.first)? as usize;
        let place = self.index.get(at)?;
        let end = self.index.get(at + 1).map_or(self.packed.len(), |next| next.start as usize);
        let mut packed = Unpacker(&self.packed[place.start as usize..end]);
        let (kind, number) = (packed.byte(), self.number + u64::from(place.number));
        let at = self.began.plus_ms(packed.number().cast_signed());
        let event = match kind {
            CONNECT => Event::Connect {
                client: ClientId(packed.number()),
                address: std::str::from_utf8(packed.bytes()).ok()?,
            },
            DISCONNECT => Event::Disconnect(ClientId(packed.number())),
            LINE => Event::Line(self.lines.get(packed.number() as usize)?),
            _ => Event::Command(self.unpack_command(kind, number, at, packed)),
        };
        Some(Kept { at, number, event })
    }

    #[inline]
    fn unpack_command<'a>(
        &'a self,
        kind: u8,
        number: u64,
        at: Timestamp,
        mut packed: Unpacker<'a>,
    ) -> Sent<'a> {
        let sender = match kind & !(IS_CLIPPED | HAS_SECOND) {
            TYPED => Sender::Prompt,
            NETWORK => Sender::Network,
            _ => Sender::Handshake,
        };
        let heading = Heading {
            number,
            at,
            sender,
            client: ClientId(packed.number()),
            database: packed.number() as usize,
            name: packed.bytes(),
            answer: packed.answer(),
            second: (kind & HAS_SECOND != 0).then(|| packed.answer()),
        };
        let word_count = packed.number() as usize;
        if kind & IS_CLIPPED == 0 {
            return Sent { heading, word_count, form: Form::Whole, packed_words: packed };
        }
        let whole = self.long.get(packed.number() as usize..);
        match whole.filter(|whole| !whole.is_empty() && sender != Sender::Prompt) {
            Some(whole) => {
                Sent { heading, word_count, form: Form::Whole, packed_words: Unpacker(whole) }
            }
            None => Sent { heading, word_count, form: Form::Clipped, packed_words: packed },
        }
    }
}
