//! Replaying the lines of a MONITOR log.
//!
//! A log has only the commands that Redis ran, each at the time when it ran. So a transaction's
//! commands appear just before its EXEC, and a script's calls just after the script.

use std::collections::BTreeSet;

use super::senders::Senders;
use crate::engine::command::{self, Command, Flags};
use crate::engine::{ClientId, Standing};
use crate::script::network::Event;
use crate::script::network::monitor::{SCRIPT, is_script_command, shift_deadline};
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;
use crate::words::msg;
use crate::words::text::{clip, printable};
use crate::workbench::{Kind, Medium, Workbench};

/// A log that goes back further than this has begun again. Less is a system clock being set.
const SETBACK_MS: i64 = 1000;
/// Under the notice, in the smallest Replies pane.
const COMMANDS_ON_SCREEN: u64 = 3;
/// Of the commands that keyglass lacks, this many are named.
const LACKS_NAMED: usize = 20;
/// A log gives all the clients of a Unix socket one address, so what one of them does to its
/// connection would reach the others. A transaction's commands are side by side anyway.
const NOT_FOR_A_SHARED_ADDRESS: [&str; 7] =
    ["MULTI", "EXEC", "DISCARD", "WATCH", "UNWATCH", "RESET", "QUIT"];

#[derive(Clone, Default)]
pub(super) struct LogState {
    /// From the log's clock to the engine's.
    shift_seconds: Option<i64>,
    has_begun: bool,
    /// Who ran the latest script.
    caller: Option<Bytes>,
    lacking: BTreeSet<String>,
    pub senders: Senders,
}

impl LogState {
    /// A log begins at once, whatever the engine's date. Time stands still during a script.
    pub fn time_of(&mut self, event: &Event, now: Timestamp) -> Timestamp {
        let shifted = |seconds: i64| Timestamp(event.at_ms + 1000 * seconds);
        if self.shift_seconds.is_some() && event.words().next() == Some(SCRIPT) {
            return now;
        }
        self.shift_seconds.take_if(|seconds| now.ms_since(shifted(*seconds)) > SETBACK_MS);
        shifted(*self.shift_seconds.get_or_insert((now.0 - event.at_ms + 999).div_euclid(1000)))
    }
}

impl Workbench {
    pub(super) fn play_logged(&mut self, database: usize, words: &[&[u8]]) {
        let [sender, words @ ..] = words else { return };
        let state = &mut self.session.replay.log;
        if !std::mem::replace(&mut state.has_begun, true) {
            self.log.add(Kind::Notice, msg!("monitor-keys-missing"));
        }
        if words.first().is_some_and(|name| is_script_command(name)) {
            state.caller = Some(Bytes::new(sender));
            return;
        }
        let is_call = *sender == SCRIPT;
        let address =
            state.caller.clone().filter(|_| is_call).unwrap_or_else(|| Bytes::new(sender));
        let Some(command) = self.command_to_replay(words) else { return };
        if Senders::is_shared(&address) && NOT_FOR_A_SHARED_ADDRESS.contains(&command.name) {
            return;
        }
        let client = self.connection_for(&address, command);
        let is_queueing = self.engine().in_transaction(client);
        // The log began inside this transaction.
        if matches!(command.name, "EXEC" | "DISCARD") && !is_queueing {
            return;
        }
        let before = self.session.replay.log.senders.note_database(client, database);
        if before != database && !matches!(command.name, "SELECT" | "RESET") {
            self.send_unlogged(client, &[b"SELECT", database.to_string().as_bytes()]);
        }
        // Nothing blocks inside a script, nor inside a transaction.
        if is_call && command.flags.contains(Flags::BLOCKING) && !is_queueing {
            self.send_unlogged(client, &[b"MULTI"]);
            self.send_unlogged(client, words);
            return self.send(client, &[b"EXEC"]);
        }
        self.send_with_deadline_shifted(client, words);
        if self.engine().standing_of(client) == Standing::Dismissed {
            self.hang_up(client);
        }
    }

    /// Whoever goes straight to the end of a log has not seen the notice at its start.
    pub(super) fn remind_of_missing_keys(&mut self) {
        let is_at_end = self.lesson.is_some() && self.upcoming_beat().is_none();
        let has_scrolled = self.capture().latest_number() > COMMANDS_ON_SCREEN;
        if is_at_end && has_scrolled && self.session.replay.log.has_begun {
            self.log.add(Kind::Notice, msg!("monitor-keys-missing"));
        }
    }

    /// Redis ran every command in its log, so an error for one that keyglass lacks would be false.
    fn command_to_replay(&mut self, words: &[&[u8]]) -> Option<&'static Command> {
        match command::find(words) {
            Some(command) if command.accepts(words.len()) => return Some(command),
            Some(_) => self.log.add(Kind::Notice, msg!("monitor-cut-off")),
            None => {
                let length = if command::subcommands(words.first()?).is_empty() { 1 } else { 2 };
                let name = words[..length.min(words.len())].join(&b' ').to_ascii_uppercase();
                let (name, lacking) =
                    (clip(&printable(name), 40), &mut self.session.replay.log.lacking);
                if lacking.len() < LACKS_NAMED && lacking.insert(name.clone()) {
                    self.log.add(Kind::Notice, msg!("monitor-command-lacking", command = name));
                }
            }
        }
        None
    }

    fn send_with_deadline_shifted(&mut self, client: ClientId, words: &[&[u8]]) {
        let seconds = self.session.replay.log.shift_seconds.filter(|&seconds| seconds != 0);
        match seconds.and_then(|seconds| shift_deadline(words, seconds)) {
            Some((place, time)) => {
                self.send(client, &[&words[..place], &[&time[..]], &words[place + 1..]].concat())
            }
            None => self.send(client, words),
        }
    }

    /// A command that the log only implies. As text, only the log's own lines get replies.
    fn send_unlogged(&mut self, client: ClientId, words: &[&[u8]]) {
        let end = self.log.end();
        self.execute_remote(client, words);
        if self.setup.medium == Medium::Text {
            self.log.truncate(end);
        }
    }
}
