//! A lock client's connections, and the scripts and subscriptions that go over them.

use super::Actor;
use crate::engine::{ClientId, Engine, Origin, Reply};
use crate::script::locking::{LockKind, REDLOCK_ENGINES};
use crate::structures::bytes::Bytes;
use crate::trace::Tracer;
use crate::trace::timers::Deed;
use crate::workbench::EngineId;

pub struct LockScript {
    name: &'static str,
    source: &'static str,
}

macro_rules! lock_script {
    ($name:literal) => {
        LockScript { name: $name, source: include_str!(concat!("../../../assets/locks/", $name)) }
    };
}

pub const ACQUIRE: LockScript = lock_script!("acquire.lua");
pub const ACQUIRE_FAIR: LockScript = lock_script!("acquire-fair.lua");
pub const LEAVE_QUEUE: LockScript = lock_script!("leave-queue.lua");
pub const RELEASE: LockScript = lock_script!("release.lua");
pub const RENEW: LockScript = lock_script!("renew.lua");

/// A script costs about as much as this many plain commands.
const WORK_PER_SCRIPT: u64 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Server {
    /// The engine that the panels show.
    Main,
    /// Numbered from 1.
    Voter(usize),
}

impl Server {
    pub fn of(kind: LockKind) -> Vec<Self> {
        match kind {
            LockKind::Redlock => (1..=REDLOCK_ENGINES).map(Self::Voter).collect(),
            LockKind::Unfair | LockKind::Fair => vec![Self::Main],
        }
    }
}

/// One key on one server. A multi-lock has a part for each name, and Redlock one for each engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub server: Server,
    pub name: Bytes,
    pub kind: LockKind,
}

impl Part {
    pub fn all_of(names: &[Bytes], kind: LockKind) -> Vec<Self> {
        let parts = |name: &Bytes| {
            let name = name.clone();
            Server::of(kind).into_iter().map(move |server| Self {
                server,
                name: name.clone(),
                kind,
            })
        };
        names.iter().flat_map(parts).collect()
    }

    /// How many of `parts` make the lock.
    pub fn quorum(parts: &[Self]) -> usize {
        match parts.first() {
            Some(Self { kind: LockKind::Redlock, .. }) => parts.len() / 2 + 1,
            _ => parts.len(),
        }
    }

    fn named(&self, suffix: &str) -> Vec<u8> {
        [&self.name, suffix.as_bytes()].concat()
    }

    fn keys(&self) -> Vec<Vec<u8>> {
        let suffixes =
            if self.kind == LockKind::Fair { &["", ":queue", ":deadlines"][..] } else { &[""] };
        suffixes.iter().map(|suffix| self.named(suffix)).collect()
    }

    fn channel(&self) -> Vec<u8> {
        self.named(":unlocked")
    }
}

impl Actor<'_> {
    /// Every script takes the same arguments, and uses those it needs. `None` is a timeout.
    pub(super) fn run(&mut self, script: &LockScript, part: &Part, lease_ms: i64) -> Option<Reply> {
        let number = if let Server::Voter(number) = part.server { Some(number) } else { None };
        if number.is_some() && script.name == ACQUIRE.name {
            self.locks.redlock.latest = part.name.clone();
        }
        if let Some(engine) = number.filter(|&number| !self.locks.redlock.is_running(number)) {
            self.report(&part.name, Deed::Unanswered { engine });
            return None;
        }
        self.report(&part.name, Deed::Sent { script: script.name, engine: number });
        self.locks.work += WORK_PER_SCRIPT;
        let (keys, owner, channel) = (part.keys(), self.client().owner(), part.channel());
        let [key_count, lease_ms, now] =
            [keys.len() as i64, lease_ms, self.now().0].map(Bytes::from);
        let mut words: Vec<&[u8]> = vec![b"EVAL", script.source.as_bytes(), &key_count];
        words.extend(keys.iter().map(Vec::as_slice));
        words.extend([owner.as_bytes(), &lease_ms, &channel, &now]);
        self.send(part.server, &words)
    }

    /// Subscribes to the unlock messages of exactly these parts.
    pub(super) fn listen_to(&mut self, parts: Vec<Part>) {
        let before = std::mem::replace(&mut self.client().subscriptions, parts.clone());
        let dropped =
            before.iter().filter(|part| !parts.contains(part)).map(|part| ("UNSUBSCRIBE", part));
        let added =
            parts.iter().filter(|part| !before.contains(part)).map(|part| ("SUBSCRIBE", part));
        for (command, part) in dropped.chain(added) {
            let mut channel = part.channel();
            if part.kind == LockKind::Fair {
                channel.extend(format!(":{}", self.client().owner()).bytes());
            }
            self.send(part.server, &[command.as_bytes(), &channel]);
        }
    }

    fn send(&mut self, server: Server, words: &[&[u8]]) -> Option<Reply> {
        let (connection, engine) = (self.connection(server)?, self.reach(server)?);
        let reply = self.engines.execute(engine, connection, words, self.tracer);
        if server != Server::Main {
            // So that Redlock's boxes change one at a time, as each engine answers.
            self.tracer.also(|| self.locks.window(self.engines).unwrap_or_default());
        }
        Some(reply)
    }

    fn reach(&mut self, server: Server) -> Option<EngineId> {
        match server {
            Server::Main => Some(EngineId::MAIN),
            Server::Voter(number) => self.locks.redlock.reach(number, self.engines),
        }
    }

    fn engine_of(&mut self, server: Server) -> Option<&mut Engine> {
        self.reach(server).map(|id| &mut self.engines[id])
    }

    /// Connects if need be. RESP3 lets one connection send scripts while it is subscribed.
    fn connection(&mut self, server: Server) -> Option<ClientId> {
        let known =
            self.client().connections.iter().find(|(to, _)| *to == server).map(|(_, id)| *id);
        if known.is_some() {
            return known;
        }
        let name = format!("{}:locks", self.client().name);
        let engine = self.engine_of(server)?;
        let connection = engine.connect(Some(name.as_str().into()), Origin::Helper);
        engine.execute(connection, &[b"HELLO", b"3"], engine.now(), &Tracer::off());
        self.client().connections.push((server, connection));
        Some(connection)
    }

    pub(super) fn disconnect(&mut self) {
        self.client().subscriptions.clear();
        for (server, connection) in std::mem::take(&mut self.client().connections) {
            if let Some(engine) = self.engine_of(server) {
                engine.disconnect(connection);
            }
        }
    }
}

impl super::Client {
    /// Drops what it knows of a connection that is gone, and returns the connection.
    pub(super) fn forget(&mut self, server: Server) -> Option<ClientId> {
        self.subscriptions.retain(|part| part.server != server);
        let place = self.connections.iter().position(|(to, _)| *to == server)?;
        Some(self.connections.remove(place).1)
    }
}
