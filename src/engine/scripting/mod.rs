//! Lua scripts.
//!
//! A script is atomic for the plainest of reasons: one thread runs it, and serves nobody else
//! until it ends. The engine keeps only plain data about scripts, such as their sources, a random
//! stream and cjson's settings, so it can still be cloned and compared. The interpreter belongs to
//! the thread, and is read-only to scripts, so nothing passes through it from one script to the next.
//!
//! | Module | Its job |
//! |---|---|
//! | `script` | A source, its SHA-1 and its `#!lua` flags |
//! | `machine`, `sandbox.lua` | The interpreter, and what a script can reach in it |
//! | `meter`, `varargs` | The limits that end a runaway script |
//! | `host`, `prices` | `redis.call`: which commands a script may run, and what they cost |
//! | `convert`, `fault` | Replies and errors, between Redis and Lua |
//! | `library` | `redis.*`, `cjson`, `cmsgpack`, `struct`, `bit`, `math.random` and string patterns |

mod convert;
mod fault;
mod host;
mod library;
mod machine;
mod meter;
mod prices;
mod script;
mod snapshot;
#[cfg(test)]
mod tests;
mod varargs;

use std::collections::BTreeMap;

pub use script::{Access, Script, Sha};

use self::host::Permit;
use self::library::JsonSettings;
use self::machine::{Carried, Job};
use self::meter::Spent;
use super::CommandError;
use super::call::Call;
use super::command::Outcome;
use crate::structures::random::Random;
use crate::trace::Label;
use crate::trace::scripting::ScriptingEvent;

/// Redis's bound on scripts that only EVAL brought, for programs that build a new one per call.
const EVALUATED_KEPT: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Scripts {
    cached: BTreeMap<Sha, Cached>,
    /// The scripts that may be forgotten, by their last use.
    evaluated: BTreeMap<u64, Sha>,
    uses: u64,
    /// What the cached scripts hold.
    held_bytes: usize,
    /// Apart from the keyspace's stream, so that a script's draws never change an eviction.
    random: Random,
    step_limit: u64,
    /// Since the running command began, which may be an EXEC of many scripts.
    spent: Spent,
    carried: Carried,
}

#[derive(Clone, Debug, PartialEq)]
struct Cached {
    script: Script,
    /// `None` after SCRIPT LOAD, whose scripts stay until SCRIPT FLUSH.
    last_use: Option<u64>,
}

impl Scripts {
    pub fn new(seed: u64) -> Self {
        Self {
            cached: BTreeMap::new(),
            evaluated: BTreeMap::new(),
            uses: 0,
            held_bytes: 0,
            random: Random::new(!seed),
            step_limit: meter::STEP_LIMIT,
            spent: Spent::default(),
            carried: Carried::default(),
        }
    }

    /// A client's command is over, so the next script has the whole budget.
    #[inline]
    pub fn renew_budget(&mut self) {
        self.spent = Spent::default();
    }

    pub fn held_bytes(&self) -> usize {
        self.held_bytes
    }

    pub fn cached_count(&self) -> usize {
        self.cached.len()
    }

    pub fn source_bytes(&self) -> usize {
        self.cached.values().map(|cached| cached.script.source_bytes()).sum()
    }

    /// By the scripts of the running command.
    #[inline]
    pub fn steps_spent(&self) -> u64 {
        self.spent.steps
    }

    pub fn contains(&self, sha: Sha) -> bool {
        self.cached.contains_key(&sha)
    }

    /// Finds a script in order to run it.
    pub fn fetch(&mut self, sha: Sha) -> Option<Script> {
        let cached = self.cached.get_mut(&sha)?;
        if let Some(last_use) = &mut cached.last_use {
            self.uses += 1;
            self.evaluated.remove(&std::mem::replace(last_use, self.uses));
            self.evaluated.insert(self.uses, sha);
        }
        Some(cached.script.clone())
    }

    /// Caches a script for as long as it is among those used most recently.
    pub fn remember(&mut self, source: &[u8]) -> Result<Script, CommandError> {
        if let Some(script) = self.fetch(Sha::of(source)) {
            return Ok(script);
        }
        let script = Script::parse(source)?;
        machine::check_syntax(&script)?;
        self.uses += 1;
        self.held_bytes += script.held_bytes();
        self.cached
            .insert(script.sha, Cached { script: script.clone(), last_use: Some(self.uses) });
        self.evaluated.insert(self.uses, script.sha);
        if self.evaluated.len() > EVALUATED_KEPT
            && let Some((_, oldest)) = self.evaluated.pop_first()
        {
            self.held_bytes -= self.cached.remove(&oldest).map_or(0, |old| old.script.held_bytes());
        }
        Ok(script)
    }

    /// Caches a script until the next flush.
    pub fn load(&mut self, source: &[u8]) -> Result<Sha, CommandError> {
        let script = Script::parse(source)?;
        machine::check_syntax(&script)?;
        let sha = script.sha;
        self.held_bytes += if self.contains(sha) { 0 } else { script.held_bytes() };
        let replaced = self.cached.insert(sha, Cached { script, last_use: None });
        if let Some(last_use) = replaced.and_then(|cached| cached.last_use) {
            self.evaluated.remove(&last_use);
        }
        Ok(sha)
    }

    pub fn flush(&mut self) {
        self.held_bytes = 0;
        self.cached.clear();
        self.evaluated.clear();
        self.carried.json = JsonSettings::default();
    }
}

/// Runs a script to its end, for the client that made `call`.
pub(super) fn run(
    call: &mut Call,
    script: &Script,
    access: Access,
    keys: &[&[u8]],
    arguments: &[&[u8]],
) -> Outcome {
    let scripts = &mut call.engine.scripts;
    let (random, step_limit, spent_before, carried) =
        (scripts.random.fork(), scripts.step_limit, scripts.spent, scripts.carried);
    if spent_before.leaves_nothing_of(step_limit) {
        return Err(CommandError::fixed(
            "ERR Script not run: the earlier scripts of this transaction used up the budget that they share.",
        ));
    }
    let tracer = call.tracer;
    let permit = &mut Permit::new(call, script, access)?;
    tracer.note(|| ScriptingEvent::Started { sha: Label::new(&script.sha.as_bytes()[..8]) });
    let job = Job { script, keys, arguments, permit, random, step_limit, spent_before, carried };
    let (outcome, spent, carried) = machine::run(job, call);
    tracer.note(|| match outcome {
        Ok(_) => ScriptingEvent::Returned { calls: permit.calls },
        Err(_) => ScriptingEvent::Failed,
    });
    call.engine.charge(spent.steps - spent_before.steps);
    (call.engine.scripts.spent, call.engine.scripts.carried) = (spent, carried);
    // A SELECT in a script is the script's own.
    call.engine.set_database(call.client, call.database);
    outcome
}
