//! The slow log: the latest commands that kept the one thread for too long.
//!
//! Only a command's own time counts. The clients that waited behind it are not logged.

use std::collections::VecDeque;

use super::{Caller, Timing};
use crate::engine::clients::without_secrets;
use crate::engine::command::{Command, Flags};
use crate::engine::{ClientId, Engine};
use crate::structures::bytes::Bytes;

/// Redis keeps this much of a command, so that the log stays small.
const WORDS_KEPT: usize = 32;
const WORD_BYTES_KEPT: usize = 128;
/// An entry has no field for a remark. Redis also says what it left out in words of this form,
/// so every tool shows it.
const MODELLED: &str = "... (modelled time)";

#[derive(Clone, Debug, PartialEq)]
pub struct SlowCommand {
    pub id: u64,
    pub unix_seconds: i64,
    pub microseconds: u64,
    pub words: Vec<Bytes>,
    /// Both are empty for a command that a script called.
    pub address: Bytes,
    pub client_name: Bytes,
}

impl SlowCommand {
    fn held_bytes(&self) -> usize {
        let texts = self.words.iter().chain([&self.address, &self.client_name]);
        size_of::<Self>() + texts.map(|text| size_of::<Bytes>() + text.len()).sum::<usize>()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::engine) struct SlowLog {
    /// Newest first.
    entries: VecDeque<SlowCommand>,
    /// A reset does not start it again, so a tool can tell which entries it has seen.
    next_id: u64,
    held_bytes: usize,
}

impl SlowLog {
    pub fn entries(&self) -> &VecDeque<SlowCommand> {
        &self.entries
    }

    pub fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    fn add(&mut self, entry: SlowCommand) {
        self.next_id += 1;
        self.held_bytes += entry.held_bytes();
        self.entries.push_front(entry);
    }

    pub fn keep_newest(&mut self, count: usize) {
        while self.entries.len() > count
            && let Some(oldest) = self.entries.pop_back()
        {
            self.held_bytes -= oldest.held_bytes();
        }
    }
}

fn shortened(args: &[&[u8]]) -> Vec<Bytes> {
    let kept = if args.len() > WORDS_KEPT { WORDS_KEPT - 1 } else { args.len() };
    let clip = |word: &&[u8]| match word.split_at_checked(WORD_BYTES_KEPT) {
        Some((start, rest @ [_, ..])) => {
            [start, format!("... ({} more bytes)", rest.len()).as_bytes()].concat()
        }
        _ => word.to_vec(),
    };
    let mut words = without_secrets(&args[..kept].iter().map(clip).collect::<Vec<_>>());
    if kept < args.len() {
        words.push(format!("... ({} more arguments)", args.len() - kept).as_str().into());
    }
    words
}

impl Engine {
    pub(super) fn log_if_slow(
        &mut self,
        microseconds: u64,
        (client, caller): (ClientId, Caller),
        command: &Command,
        args: &[&[u8]],
    ) {
        let settings = self.keyspace.settings();
        let is_slow = u64::try_from(settings.slow_microseconds).is_ok_and(|at| microseconds >= at);
        // The commands of a transaction are logged one by one.
        if !is_slow || command.flags.contains(Flags::RUNS_QUEUE) {
            return;
        }
        let mut words = shortened(args);
        words.extend((self.statistics.timing == Timing::Modelled).then(|| MODELLED.into()));
        let sender = self.clients.connected.get(client).filter(|_| caller == Caller::Client);
        let log = &mut self.statistics.slow_log;
        log.add(SlowCommand {
            id: log.next_id,
            unix_seconds: self.keyspace.now().seconds(),
            microseconds,
            words,
            address: sender.map(|sender| sender.address().into()).unwrap_or_default(),
            client_name: sender.and_then(|sender| sender.name.clone()).unwrap_or_default(),
        });
        log.keep_newest(settings.slow_log_len);
    }
}
