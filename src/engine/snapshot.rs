//! An engine's state as lines of words, and back again. A capture that has lost its beginning
//! opens with these.
//!
//! Each line is one *fact*. Whatever a command can rebuild is a `run` fact, which has a client and
//! that command. The others are for what no command can set, such as when a key was last used.
//!
//! The inner shape of a structure is not described: the size of a table, the order of its chains,
//! an encoding that a value has outgrown, and the eviction pool all start afresh.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::keyspace::{DATABASES, Stats};
use super::settings::Settings;
use super::settings::names::{self, SETTINGS};
use super::{ClientId, Engine, Reply, recreate};
use crate::structures::handle::Handle;
use crate::structures::random::Random;
use crate::trace::{Timestamp, Tracer};

/// A new engine's first client. It loads the keys, and then makes way for the described clients.
const LOADER: &[u8] = b"1";

/// Takes each fact.
pub(super) type Emit<'a> = &'a mut dyn FnMut(&[&[u8]]);

pub(super) fn digits(number: impl ToString) -> Vec<u8> {
    number.to_string().into_bytes()
}

pub(super) fn parsed<T: FromStr>(word: &[u8]) -> Option<T> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

/// A fact that is a name and some numbers.
pub(super) fn emit_numbers(emit: Emit, name: &[u8], numbers: &[impl ToString]) {
    let words: Vec<String> = numbers.iter().map(ToString::to_string).collect();
    emit(&Vec::from_iter([name].into_iter().chain(words.iter().map(String::as_bytes))));
}

fn emit_settings(emit: Emit, settings: &Settings) {
    let values: Vec<String> = SETTINGS.iter().map(|setting| (setting.get)(settings)).collect();
    let pairs = SETTINGS.iter().zip(&values).flat_map(|(setting, value)| [setting.name, value]);
    emit(&Vec::from_iter(["settings"].into_iter().chain(pairs).map(str::as_bytes)));
}

impl Engine {
    /// Emits the facts, in the order in which a [`Restorer`] needs them. Of the local clients it
    /// describes only `locals`.
    pub fn describe(&self, locals: &[ClientId], emit: Emit) {
        let settings = self.keyspace.settings();
        // No key may be evicted while the others are loaded.
        emit_settings(emit, &Settings { maxmemory: 0, ..settings.clone() });
        recreate::commands(&self.keyspace, |words| emit(&[&[b"run", LOADER], words].concat()));
        self.scripts.describe(emit);
        // An open transaction may have an AUTH in its queue.
        self.describe_clients(locals, &mut |fact| {
            let command = fact.get(2..).filter(|_| fact[0] == b"run");
            match command.and_then(|command| self.disguised(command)) {
                Some(public) => {
                    let public = public.iter().map(|word| &**word);
                    emit(&Vec::from_iter(fact[..2].iter().copied().chain(public)));
                }
                None => emit(fact),
            }
        });
        self.keyspace.describe_use(emit);
        emit(&[b"settings", b"maxmemory", &digits(settings.maxmemory)]);
        let streams = [self.keyspace.random_state(), self.scripts.random_state()];
        emit_numbers(emit, b"random", &streams);
        let Stats { hits, misses, expired, evicted, .. } = self.keyspace.stats;
        // Keys past their deadline are left out, so they count as expired already.
        let live: usize = (0..DATABASES).map(|each| self.keyspace.live_entries(each).count()).sum();
        let expired = expired + (self.keyspace.len() - live) as u64;
        let (commands, connections) = (self.commands_processed, self.clients.connections_received);
        emit_numbers(emit, b"counts", &[hits, misses, expired, evicted, commands, connections]);
        emit_numbers(emit, b"started", &[self.started.0]);
    }
}

/// Gives a new engine the state that some facts describe.
#[derive(Clone, Debug, Default)]
pub struct Restorer {
    /// For exact LFU, whose buckets are filled once every count is known.
    uses: BTreeMap<Handle, u32>,
}

impl Restorer {
    /// `None` if the fact is not one that [`Engine::describe`] could have emitted.
    pub fn restore(&mut self, engine: &mut Engine, fact: &[&[u8]], tracer: &Tracer) -> Option<()> {
        match *fact {
            [b"run", client, ref command @ ..] if !command.is_empty() => {
                let reply =
                    engine.execute(ClientId(parsed(client)?), command, engine.now(), tracer);
                engine.take_deliveries();
                if let Reply::Error(_) = reply {
                    return None;
                }
            }
            [b"settings", ref pairs @ ..] => {
                let mut settings = engine.keyspace.settings().clone();
                for pair in pairs.chunks(2) {
                    let setting = names::find(std::str::from_utf8(pair[0]).ok()?)?;
                    (setting.set)(&mut settings, std::str::from_utf8(pair.get(1)?).ok()?).ok()?;
                }
                engine.keyspace.adopt_as_found(settings);
            }
            [b"script", how, source] => engine.scripts.restore(how, source)?,
            [b"used", ref about @ ..] => self.uses.extend(engine.keyspace.restore_use(about)?),
            [b"ordered"] => engine.keyspace.restore_order(&std::mem::take(&mut self.uses)),
            [b"random", keys, scripts] => {
                *engine.keyspace.random() = Random::in_state(parsed(keys)?);
                engine.scripts.set_random(Random::in_state(parsed(scripts)?));
            }
            [b"counts", ref counts @ ..] => restore_counts(engine, counts)?,
            [b"started", at] => engine.started = past(engine, at)?,
            _ => engine.restore_client(fact)?,
        }
        Some(())
    }
}

/// A time that is not after the present.
pub(super) fn past(engine: &Engine, word: &[u8]) -> Option<Timestamp> {
    parsed(word).filter(|ms| (0..=engine.now().0).contains(ms)).map(Timestamp)
}

fn restore_counts(engine: &mut Engine, words: &[&[u8]]) -> Option<()> {
    // Half the range leaves room to count on.
    let count = |word: &&[u8]| u64::try_from(parsed::<i64>(word)?).ok();
    let counts: Vec<u64> = words.iter().map(count).collect::<Option<_>>()?;
    let [hits, misses, expired, evicted, commands, connections] = counts[..] else { return None };
    // The loading is no part of what the clients did.
    engine.execute(ClientId(0), &[b"CONFIG", b"RESETSTAT"], engine.now(), &Tracer::off());
    let stats = &mut engine.keyspace.stats;
    (stats.hits, stats.misses, stats.expired, stats.evicted) = (hits, misses, expired, evicted);
    (engine.commands_processed, engine.clients.connections_received) = (commands, connections);
    Some(())
}
