//! Which collections a log leaves empty. LPOP may or may not remove its key, and a log has no
//! replies, so an engine with no memory limit runs the commands that could.

use std::collections::{HashMap, HashSet};

use crate::engine::command::{Command, Flags};
use crate::engine::commands::FAMILIES;
use crate::engine::{ClientId, Engine, Origin, Preset};
use crate::structures::bytes::Bytes;
use crate::trace::{Timestamp, Tracer};

/// Redis removes a key of these types with its last element.
const EMPTIED: [&str; 5] = ["hashes", "lists", "sets", "sorted-sets", "geo"];
/// These move, remove and expire keys of any type.
const GENERAL: [&str; 2] = ["keys", "expiry"];
const FLUSHES: [&str; 2] = ["FLUSHDB", "FLUSHALL"];
/// A longer element is held as its SHA-1, which is all that it takes to tell it from others.
const LONGEST_ELEMENT: usize = 40;

pub struct Collections {
    engine: Engine,
    client: ClientId,
    /// By sender. Each may be blocked, so it has a connection of its own.
    waiters: HashMap<Bytes, ClientId>,
    emptying: HashSet<&'static str>,
    general: HashSet<&'static str>,
}

fn writes_of(families: &[&str]) -> HashSet<&'static str> {
    let own = FAMILIES.iter().filter(|family| families.contains(&family.name));
    let commands = own.flat_map(|family| family.commands());
    commands.filter(|it| it.flags.contains(Flags::WRITE)).map(|it| it.name).collect()
}

impl Default for Collections {
    fn default() -> Self {
        let mut engine = Engine::new(Preset::Textbook, 0, Timestamp(0));
        let client = engine.connect(None, Origin::Local);
        let general = writes_of(&GENERAL).into_iter().chain(FLUSHES).collect();
        Self { engine, client, waiters: HashMap::new(), emptying: writes_of(&EMPTIED), general }
    }
}

impl Collections {
    /// Takes the log's next command, which has its keys at `places`.
    pub fn follow(
        &mut self,
        (sender, database, at): (&[u8], usize, Timestamp),
        command: &Command,
        words: &[&[u8]],
        places: &[usize],
    ) {
        // Whoever sends again is no longer waiting.
        self.waiters.remove(sender).into_iter().for_each(|waiter| self.engine.disconnect(waiter));
        if !self.emptying.contains(command.name) && !self.general.contains(command.name) {
            return;
        }
        let held = |(place, word): (usize, &&[u8])| match word.len() {
            len if len <= LONGEST_ELEMENT || places.contains(&place) => Bytes::new(word),
            _ => Bytes::new(&sha1_smol::Sha1::from(word).digest().bytes()),
        };
        let words: Vec<Bytes> = words.iter().enumerate().map(held).collect();
        let words: Vec<&[u8]> = words.iter().map(|word| &**word).collect();
        let mut client = self.client;
        if command.flags.contains(Flags::BLOCKING) {
            client = self.engine.connect(None, Origin::Local);
            self.waiters.insert(Bytes::new(sender), client);
        }
        self.engine.advance(at.max(self.engine.now()), &Tracer::off());
        self.engine.set_database(client, database);
        self.engine.execute(client, &words, self.engine.now(), &Tracer::off());
        self.engine.take_deliveries();
    }

    /// Whether the command that was just followed has left this key of its own with no element.
    pub fn is_left_empty(&self, command: &Command, database: usize, key: &[u8]) -> bool {
        self.emptying.contains(command.name) && self.engine.keyspace().peek(database, key).is_none()
    }
}
