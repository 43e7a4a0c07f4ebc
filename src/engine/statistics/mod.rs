//! What the engine remembers of the commands that it has run: for INFO, and for SLOWLOG.
//!
//! | Module | Its job |
//! |---|---|
//! | this file | Calls and errors, counted by command and by error code |
//! | `timing` | How long a command took: measured, or modelled from its counted work |
//! | `slow_log` | The latest commands that took too long |

mod slow_log;
pub mod timing;

use std::collections::BTreeMap;

pub use self::slow_log::SlowCommand;
use self::slow_log::SlowLog;
use self::timing::Sampler;
pub use self::timing::Timing;
use super::command::{self, Command, Flags};
use super::{CommandError, Engine, Reply};

/// A script can make up any number of error codes. Redis stops counting at this many too.
const MOST_ERROR_CODES: usize = 128;
/// A longer first word is the start of a sentence, and not a code.
const LONGEST_ERROR_CODE: usize = 31;

/// Who asked for a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caller {
    Client,
    Script,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CommandCounts {
    pub command: &'static Command,
    pub calls: u64,
    pub nanos: u64,
    /// Refused before it could start.
    pub rejected: u64,
    /// It ran, and its reply was an error.
    pub failed: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Statistics {
    pub timing: Timing,
    sampler: Sampler,
    /// Only the commands that were sent, in the order of their addresses. A program uses few, so
    /// a search of these is quicker than hashing a name.
    commands: Vec<CommandCounts>,
    pub errors: BTreeMap<String, u64>,
    pub error_replies: u64,
    /// The code of the latest error that the running script was given.
    error_in_script: Option<String>,
    pub slow_log: SlowLog,
}

fn code_of(error: &CommandError) -> &str {
    let code = error.0.split_once(' ').map(|(code, _)| code);
    code.filter(|code| code.len() <= LONGEST_ERROR_CODE).unwrap_or("ERR")
}

impl Statistics {
    pub fn commands(&self) -> &[CommandCounts] {
        &self.commands
    }

    #[inline]
    fn counts_of(&mut self, command: &'static Command) -> &mut CommandCounts {
        let address = std::ptr::from_ref::<Command>;
        let found = self.commands.binary_search_by_key(&address(command), |it| address(it.command));
        let index = found.unwrap_or_else(|index| {
            let unused = CommandCounts { command, calls: 0, nanos: 0, rejected: 0, failed: 0 };
            self.commands.insert(index, unused);
            index
        });
        &mut self.commands[index]
    }

    #[inline]
    pub fn count_call(&mut self, command: &'static Command, reply: &Reply, caller: Caller) {
        self.counts_of(command).calls += 1;
        if let Reply::Error(error) = reply {
            self.count_failure(command, error, caller);
        }
        if command.flags.contains(Flags::RUNS_SCRIPT) {
            self.error_in_script = None;
        }
    }

    #[cold]
    fn count_failure(&mut self, command: &'static Command, error: &CommandError, by: Caller) {
        self.counts_of(command).failed += 1;
        // An error that a script only passes on was counted when the script was given it.
        let is_passed_on = command.flags.contains(Flags::RUNS_SCRIPT)
            && self.error_in_script.as_deref() == Some(code_of(error));
        if !is_passed_on {
            self.count_error(error, by);
        }
    }

    #[cold]
    pub fn count_rejection(&mut self, args: &[&[u8]], error: &CommandError, caller: Caller) {
        if let Some(command) = command::find(args) {
            self.counts_of(command).rejected += 1;
        }
        self.count_error(error, caller);
    }

    fn count_error(&mut self, error: &CommandError, caller: Caller) {
        let code = code_of(error);
        self.error_replies += 1;
        self.error_in_script = (caller == Caller::Script).then(|| code.to_owned());
        if let Some(count) = self.errors.get_mut(code) {
            *count += 1;
        } else if self.errors.len() < MOST_ERROR_CODES {
            self.errors.insert(code.to_owned(), 1);
        }
    }

    /// As CONFIG RESETSTAT does, which leaves the slow log alone.
    pub fn reset(&mut self) {
        let slow_log = std::mem::take(&mut self.slow_log);
        *self = Self { timing: self.timing, slow_log, ..Self::default() };
    }

    pub fn held_bytes(&self) -> usize {
        self.slow_log.held_bytes()
    }
}

impl Engine {
    /// Counts a call that a script was not allowed to make.
    pub(super) fn count_refusal_in_script(&mut self, args: &[&[u8]], error: &CommandError) {
        self.statistics.count_rejection(args, error, Caller::Script);
    }
}
