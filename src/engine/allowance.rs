//! What one line of a script may still use, checked before each of its commands.
//!
//! This is not `maxmemory`. It evicts nothing and is no part of Redis: it only keeps a stranger's
//! script from exhausting the machine. The check is made inside transactions and Lua scripts too.

use super::call::integer;
use super::command::{Bound, Class, Command, Flags};
use super::keyspace::Entry;
use super::settings::Settings;
use super::value::{Hash, List, Set, SortedSet, Stream};
use super::{ClientId, CommandError, Engine, Reply};
use crate::trace::Tracer;

/// The longest string, and so the most that an offset can add to one.
const LONGEST_STRING: usize = 512 << 20;
/// What an element takes in a reply or a command's working space, besides its bytes.
const BYTES_PER_ELEMENT: usize = 64;
/// Copying this much counts as one unit of work.
const BYTES_PER_WORK: usize = 8;
/// A new mechanism may have to take in every key.
const WORK_PER_SWITCHED_KEY: u64 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    Memory,
    Work,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Allowance {
    bytes: usize,
    work: u64,
    /// Work that no structure counts: copying bytes, and running Lua.
    spent: u64,
    /// What the keyspace held after the last command, and what the rest of the engine did.
    keyspace_bytes: usize,
    other_bytes: usize,
    /// Of the replies that this line has gathered.
    reply_bytes: usize,
    /// The settings after the last command, without `maxmemory`.
    mechanisms: Option<Settings>,
    shortage: Option<Shortage>,
}

impl Allowance {
    /// It only counts.
    pub const UNLIMITED: Self = Self::new(usize::MAX, u64::MAX);

    pub const fn new(bytes: usize, work: u64) -> Self {
        Self {
            bytes,
            work,
            spent: 0,
            other_bytes: 0,
            keyspace_bytes: 0,
            reply_bytes: 0,
            mechanisms: None,
            shortage: None,
        }
    }

    /// For one of two engines, which holds `own_bytes` of their `all_bytes`: half of what is left.
    pub fn shared(self, own_bytes: usize, all_bytes: usize) -> Self {
        if self == Self::UNLIMITED {
            return self;
        }
        Self::new(own_bytes + self.bytes.saturating_sub(all_bytes) / 2, self.work / 2)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Why a command was refused. Every later one was refused too.
    pub fn shortage(&self) -> Option<Shortage> {
        self.shortage
    }

    fn has_room(&self, need: Need) -> bool {
        let held = self.other_bytes.saturating_add(self.keyspace_bytes).saturating_add(need.kept);
        // Replies and working copies soon go again, so they may take half as much on top.
        let peak = held.saturating_add(self.reply_bytes).saturating_add(need.passing);
        held <= self.bytes && peak <= self.bytes.saturating_add(self.bytes / 2)
    }
}

/// All the work that was ever charged. Some is charged only while an allowance is in force, so this
/// is no part of the engine's state, and any two are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Charged(u64);

impl PartialEq for Charged {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The most memory that a command could take.
#[derive(Clone, Copy)]
struct Need {
    /// What it may add to the keyspace.
    kept: usize,
    /// Its reply and its working copies.
    passing: usize,
}

impl Engine {
    /// Everything that it has allocated, whatever `maxmemory` counts.
    pub fn held_bytes(&self) -> usize {
        self.keyspace.held_bytes() + self.other_bytes()
    }

    fn other_bytes(&self) -> usize {
        self.clients.held_bytes() + self.scripts.held_bytes() + self.statistics.held_bytes()
    }

    /// Brings the figures up to date.
    fn measured(&self, allowance: Allowance) -> Allowance {
        let (keyspace_bytes, other_bytes) = (self.keyspace.held_bytes(), self.other_bytes());
        Allowance { keyspace_bytes, other_bytes, ..self.with_switch_charged(allowance) }
    }

    /// Charges for any switch of mechanism since the last time.
    fn with_switch_charged(&self, mut allowance: Allowance) -> Allowance {
        let mechanisms = Settings { maxmemory: 0, ..self.keyspace.settings().clone() };
        if allowance.mechanisms.as_ref().is_some_and(|before| *before != mechanisms) {
            let work = WORK_PER_SWITCHED_KEY * self.keyspace.len() as u64;
            allowance.spent = allowance.spent.saturating_add(work);
        }
        Allowance { mechanisms: Some(mechanisms), ..allowance }
    }

    /// Holds the commands that follow to an allowance, until [`Self::take_allowance`].
    pub fn allow(&mut self, allowance: Allowance) {
        self.allowance = Some(self.measured(allowance));
    }

    pub fn take_allowance(&mut self) -> Option<Allowance> {
        self.allowance.take().map(|allowance| self.with_switch_charged(allowance))
    }

    #[inline]
    pub(super) fn check_allowance(
        &mut self,
        client: ClientId,
        command: &Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        let Some(allowance) = &self.allowance else { return Ok(()) };
        let shortage =
            allowance.shortage.or_else(|| self.shortage(allowance, client, command, args, tracer));
        self.allowance.iter_mut().for_each(|allowance| allowance.shortage = shortage);
        shortage.map_or(Ok(()), |_| Err(CommandError::new("ERR the script has passed its limit")))
    }

    #[cold]
    fn shortage(
        &self,
        allowance: &Allowance,
        client: ClientId,
        command: &Command,
        args: &[&[u8]],
        tracer: &Tracer,
    ) -> Option<Shortage> {
        if allowance.spent.saturating_add(tracer.work()) > allowance.work {
            return Some(Shortage::Work);
        }
        let is_limited = allowance.bytes < usize::MAX;
        (is_limited && !allowance.has_room(self.need(client, command, args)))
            .then_some(Shortage::Memory)
    }

    fn need(&self, client: ClientId, command: &Command, args: &[&[u8]]) -> Need {
        let (database, keys) =
            (self.database_of(client), command.keys.among(args).unwrap_or_default());
        let (mut named_bytes, mut elements) = (0_usize, 0_usize);
        for entry in keys.iter().filter_map(|&place| self.keyspace.peek(database, args[place])) {
            named_bytes = named_bytes.saturating_add(entry.size().allocated);
            elements = elements.saturating_add(elements_of(entry));
        }
        let (walks, grows) =
            (command.class.bound() > Bound::LogN, command.flags.contains(Flags::GROWS));
        let kept = match command.class {
            _ if !grows => 0,
            _ if walks && keys.len() > 1 => named_bytes,
            Class::Extend | Class::AllBytes => farthest_offset(args).saturating_sub(named_bytes),
            _ => 0,
        };
        let passing = match command.class {
            Class::AllKeys if !command.flags.contains(Flags::WRITE) => self.keyspace.held_bytes(),
            Class::Delete => 0,
            _ if walks => named_bytes.saturating_add(elements.saturating_mul(BYTES_PER_ELEMENT)),
            _ => named_bytes,
        };
        let words: usize = if grows { args.iter().map(|word| word.len()).sum() } else { 0 };
        Need { kept: kept.saturating_add(words), passing }
    }

    #[inline]
    pub(super) fn charge_command(&mut self, args: &[&[u8]], reply: &Reply, keeps: Keeps) {
        if self.allowance.is_some() {
            self.charge_bytes(args, if keeps == Keeps::Reply { reply.held_bytes() } else { 0 });
        }
    }

    /// Replies and published messages will be printed, which is slower than copying.
    #[cold]
    fn charge_bytes(&mut self, args: &[&[u8]], reply_bytes: usize) {
        let Some(mut before) = self.allowance.take() else { return };
        before.reply_bytes = before.reply_bytes.saturating_add(reply_bytes);
        let after = self.measured(before.clone());
        let words: usize = args.iter().map(|word| word.len()).sum();
        let copied = words + after.keyspace_bytes.saturating_sub(before.keyspace_bytes);
        let printed = reply_bytes + after.other_bytes.saturating_sub(before.other_bytes);
        self.allowance = Some(after);
        self.charge((copied / BYTES_PER_WORK + printed) as u64);
    }

    /// It rises by the steps of each Lua script, with or without an allowance.
    pub fn charged(&self) -> u64 {
        self.charged.0
    }

    pub(super) fn charge(&mut self, work: u64) {
        self.charged.0 = self.charged.0.saturating_add(work);
        if let Some(allowance) = &mut self.allowance {
            allowance.spent = allowance.spent.saturating_add(work);
        }
    }
}

/// Whether a command's reply stays until the end of the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeps {
    Reply,
    /// A Lua script took it, or it is made of replies that were counted one by one.
    Nothing,
}

impl Keeps {
    #[inline]
    pub fn of(command: &Command) -> Self {
        if command.flags.contains(Flags::RUNS_QUEUE) { Self::Nothing } else { Self::Reply }
    }
}

/// How long a write at an offset could make a string. Any number between the key and the last word
/// may be an offset, and BITFIELD's `#N` counts in fields of up to 8 bytes.
fn farthest_offset(args: &[&[u8]]) -> usize {
    let words = args.get(2..args.len() - 1).unwrap_or_default();
    let offsets = words.iter().filter_map(|word| match word.strip_prefix(b"#") {
        Some(fields) => Some(integer(fields).ok()?.saturating_mul(8)),
        None => integer(word).ok(),
    });
    offsets.max().map_or(0, |offset| offset.clamp(0, LONGEST_STRING as i64) as usize)
}

/// A field and its value are two, and so are a member and its score.
fn elements_of(entry: Entry) -> usize {
    (entry.collection::<List>().map(List::len))
        .or_else(|_| entry.collection::<Set>().map(Set::len))
        .or_else(|_| entry.collection::<Hash>().map(|hash| 2 * hash.len()))
        .or_else(|_| entry.collection::<SortedSet>().map(|sorted| 2 * sorted.len()))
        .or_else(|_| entry.collection::<Stream>().map(Stream::element_count))
        .unwrap_or(0)
}

impl Reply {
    /// The memory that it holds outside itself.
    pub fn held_bytes(&self) -> usize {
        let with_place = |reply: &Self| size_of::<Self>() + reply.held_bytes();
        match self {
            Self::Status(text) => text.len(),
            Self::Error(error) => error.0.len(),
            Self::Bulk(bytes)
            | Self::BigNumber(bytes)
            | Self::Text(bytes)
            | Self::Verbatim(_, bytes) => bytes.allocated_bytes(),
            Self::Array(items) | Self::Set(items) | Self::Push(items) | Self::Several(items) => {
                items.iter().map(with_place).sum()
            }
            Self::Map(pairs) | Self::Pairs(pairs) | Self::Keyed(pairs) => {
                pairs.iter().map(|(first, second)| with_place(first) + with_place(second)).sum()
            }
            _ => 0,
        }
    }
}
