//! Redlock's five engines. They share nothing with the main engine, or with one another.

use super::Actor;
use super::sending::Server;
use crate::engine::value::Hash;
use crate::engine::{ClientId, Engine, Preset, Reply};
use crate::script::locking::{LockKind, REDLOCK_ENGINES, Switch};
use crate::structures::bytes::Bytes;
use crate::trace::timers::{Deed, Voter};
use crate::trace::{EngineId, Label, Timestamp};
use crate::workbench::engines::{Engines, Stage};

/// How long a client waits for an engine that does not answer. The clock stands still within a
/// line, so this is only charged to the lease.
const TIMEOUT_MS: i64 = 50;

/// How long a lease can be relied on. Redlock takes off the time spent asking, and an allowance
/// of 1% and 2 ms for clocks that run at different rates.
pub fn validity_ms(kind: LockKind, lease_ms: i64, unanswered: usize) -> i64 {
    match kind {
        LockKind::Redlock => lease_ms - TIMEOUT_MS * unanswered as i64 - (lease_ms / 100 + 2),
        LockKind::Unfair | LockKind::Fair => lease_ms,
    }
}

/// One of the five.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Node {
    id: EngineId,
    is_running: bool,
}

fn empty_engine(now: Timestamp) -> Engine {
    Engine::new(Preset::Textbook, 0, now)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Redlock {
    /// Empty until one is needed.
    nodes: Vec<Node>,
    /// The lock that the panel shows their votes for.
    pub latest: Bytes,
}

impl Redlock {
    pub fn is_running(&self, number: usize) -> bool {
        self.nodes.get(number - 1).is_none_or(|node| node.is_running)
    }

    fn node(&mut self, number: usize, engines: &mut Engines) -> &mut Node {
        for missing in self.nodes.len() + 1..=REDLOCK_ENGINES {
            let engine = empty_engine(engines.now());
            let id = engines.add(format!("redlock-{missing}"), engine, Stage::Hidden);
            self.nodes.push(Node { id, is_running: true });
        }
        &mut self.nodes[number - 1]
    }

    /// `None` while the engine is stopped.
    pub fn reach(&mut self, number: usize, engines: &mut Engines) -> Option<EngineId> {
        let node = self.node(number, engines);
        node.is_running.then_some(node.id)
    }

    /// The messages that the five have published.
    pub fn take_deliveries(&self, engines: &mut Engines) -> Vec<(Server, ClientId, Reply)> {
        let recipients = (1..).zip(&self.nodes).flat_map(|(number, node)| {
            let deliveries = engines[node.id].take_deliveries().into_iter();
            deliveries.map(move |(to, message)| (Server::Voter(number), to, message))
        });
        recipients.collect()
    }

    pub fn voters(&self, engines: &Engines) -> Vec<Voter> {
        let now = engines.now();
        let grant = |engine: &Engine| {
            let entry = engine.keyspace().peek(0, &self.latest)?;
            let (owner, _) = entry.collection::<Hash>().ok()?.iter().next()?;
            Some((Label::new(&owner), entry.deadline().filter(|&deadline| deadline > now)?))
        };
        self.nodes
            .iter()
            .map(|node| Voter { is_running: node.is_running, granted: grant(&engines[node.id]) })
            .collect()
    }
}

impl Actor<'_> {
    pub(super) fn switch_engines(&mut self, switch: Switch, numbers: &[usize]) {
        let now = self.now();
        for &number in numbers {
            let node = self.locks.redlock.node(number, self.engines);
            if switch != Switch::Start {
                let clients = self.locks.clients.iter_mut();
                let connections = clients.filter_map(|client| client.forget(Server::Voter(number)));
                connections.for_each(|connection| self.engines[node.id].disconnect(connection));
            }
            match switch {
                Switch::Stop | Switch::Start => node.is_running = switch == Switch::Start,
                Switch::Restart => {
                    (self.engines[node.id], node.is_running) = (empty_engine(now), true)
                }
            }
            let (is_running, is_empty) = (node.is_running, switch == Switch::Restart);
            self.report(&Bytes::default(), Deed::Switched { engine: number, is_running, is_empty });
        }
        if switch != Switch::Stop {
            self.wake_redlock_waiters();
        }
        let running = (1..=REDLOCK_ENGINES).filter(|&number| self.locks.redlock.is_running(number));
        let running: Vec<String> = running.map(|number| number.to_string()).collect();
        let running = match running.split_last() {
            None => "none".to_owned(),
            Some((only, [])) => only.clone(),
            Some((last, others)) => format!("{} and {last}", others.join(", ")),
        };
        self.answer(Ok(format!("engines running: {running}")));
    }

    /// A client that reconnects may have missed a message, so it tries again.
    fn wake_redlock_waiters(&mut self) {
        let waiters = self.locks.clients.iter().enumerate().filter(|(_, client)| {
            client.waiting.as_ref().is_some_and(|waiting| waiting.request.kind == LockKind::Redlock)
        });
        self.locks.woken.extend(waiters.map(|(who, _)| who));
    }
}
