//! Redlock's five engines. They share nothing with the main engine, or with one another.

use super::Actor;
use super::sending::Server;
use crate::engine::value::{Hash, Kind};
use crate::engine::{ClientId, Engine, Preset};
use crate::script::locking::{LockKind, REDLOCK_ENGINES, Switch};
use crate::structures::bytes::Bytes;
use crate::trace::timers::{Deed, Voter};
use crate::trace::{Label, Timestamp, Tracer};
use crate::words::text::listing;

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

#[derive(Clone, Debug, PartialEq)]
struct Node {
    engine: Engine,
    is_running: bool,
}

impl Node {
    fn empty(now: Timestamp) -> Self {
        Self { engine: Engine::new(Preset::Textbook, 0, now), is_running: true }
    }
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

    fn node(&mut self, number: usize, now: Timestamp) -> &mut Node {
        self.nodes.resize_with(REDLOCK_ENGINES, || Node::empty(now));
        &mut self.nodes[number - 1]
    }

    /// The engine, with its clock brought up to date; `None` while it is stopped.
    pub fn reach(&mut self, number: usize, now: Timestamp) -> Option<&mut Engine> {
        let node = self.node(number, now);
        node.engine.advance(now, &Tracer::off());
        node.is_running.then_some(&mut node.engine)
    }

    /// The connections that messages were published to.
    pub fn take_recipients(&mut self) -> Vec<(Server, ClientId)> {
        let recipients = (1..).zip(&mut self.nodes).flat_map(|(number, node)| {
            node.engine
                .take_deliveries()
                .into_iter()
                .map(move |(to, _)| (Server::Voter(number), to))
        });
        recipients.collect()
    }

    pub fn voters(&self, now: Timestamp) -> Vec<Voter> {
        let grant = |engine: &Engine| {
            let entry = engine.keyspace().peek(0, &self.latest)?;
            let (owner, _) = Hash::of(&entry.value).ok()?.iter().next()?;
            Some((Label::new(&owner), entry.deadline().filter(|&deadline| deadline > now)?))
        };
        self.nodes
            .iter()
            .map(|node| Voter { is_running: node.is_running, granted: grant(&node.engine) })
            .collect()
    }
}

impl Actor<'_> {
    pub(super) fn switch_engines(&mut self, switch: Switch, numbers: &[usize]) {
        let now = self.now();
        for &number in numbers {
            let node = self.locks.redlock.node(number, now);
            if switch != Switch::Start {
                let clients = self.locks.clients.iter_mut();
                let connections = clients.filter_map(|client| client.forget(Server::Voter(number)));
                connections.for_each(|connection| node.engine.disconnect(connection));
            }
            match switch {
                Switch::Stop | Switch::Start => node.is_running = switch == Switch::Start,
                Switch::Restart => *node = Node::empty(now),
            }
            let (is_running, is_empty) = (node.is_running, switch == Switch::Restart);
            self.report(&Bytes::default(), Deed::Switched { engine: number, is_running, is_empty });
        }
        if switch != Switch::Stop {
            self.wake_redlock_waiters();
        }
        let running = (1..=REDLOCK_ENGINES).filter(|&number| self.locks.redlock.is_running(number));
        let running: Vec<String> = running.map(|number| number.to_string()).collect();
        let running = if running.is_empty() { "none".to_owned() } else { listing(&running) };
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
