//! A lock client that behaves like Redisson's.
//!
//! The engine knows nothing of locks. Each named client has connections of its own, over which it
//! sends the scripts of `assets/locks/`, and keeps its timers on a timing wheel. What it *believes*
//! is kept here, apart from what the engine holds, because every bug of a distributed lock is a
//! difference between the two.
//!
//! | Module | Its job |
//! |---|---|
//! | `acquiring` | Trying, waiting and giving up |
//! | `holding` | The watchdog, unlocking and crashing |
//! | `sending` | Connections, scripts and subscriptions |
//! | `redlock` | The five engines |
//! | `timeline` | Who believed what, and when |

mod acquiring;
mod holding;
mod redlock;
mod sending;
#[cfg(test)]
mod simulation;
mod timeline;

use self::redlock::Redlock;
use self::sending::{Part, Server};
use self::timeline::Timeline;
use super::engines::Engines;
use super::world::Said;
use crate::engine::{ClientId, CommandError, Reply};
use crate::script::locking::{LockKind, LockOrder, LockRequest, spell_names};
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::structures::random::Random;
use crate::structures::timing_wheel::{TimingWheel, Watcher};
use crate::trace::timers::{Chore, Deed, Task, TimersEvent, TimersWindow, WheelWindow};
use crate::trace::{Label, Timestamp, Tracer};
use crate::words::text::word;
use crate::words::{Message, msg};

/// Redisson's `lockWatchdogTimeout`.
const WATCHDOG_LEASE_MS: i64 = 30_000;
/// A third of the lease, so that it outlasts a renewal that comes late.
const RENEWAL_MS: i64 = WATCHDOG_LEASE_MS / 3;
/// Each has a timer and a row of the timeline.
const MAX_HOLDS: usize = 32;
/// About ten seconds of work.
const SCRIPTS_PER_WAIT: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Locks {
    clients: Vec<Client>,
    wheel: TimingWheel,
    redlock: Redlock,
    timeline: Timeline,
    /// Waiters that a message has reached, and that have not tried again yet.
    woken: Vec<usize>,
    /// Decides which of them is quickest, as the network would.
    random: Random,
    pub said: Vec<Said>,
    /// Scripts sent since the world last counted them.
    pub work: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Client {
    name: String,
    /// Its name, in its colour.
    label: Label,
    crashes: u32,
    connections: Vec<(Server, ClientId)>,
    subscriptions: Vec<Part>,
    holds: Vec<Hold>,
    waiting: Option<Waiting>,
}

/// A lock that a client believes it has.
#[derive(Clone, Debug, PartialEq)]
struct Hold {
    name: Bytes,
    kind: LockKind,
    count: usize,
    /// The lease that it set last, and when that can no longer be relied on.
    lease_ms: i64,
    valid_until: Timestamp,
    renewal: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
struct Waiting {
    request: LockRequest,
    retry: Option<Id>,
    give_up: Option<Id>,
}

impl Client {
    /// Its field in a lock's hash. A restarted process is a new owner, as its random id makes it
    /// in Redisson.
    fn owner(&self) -> String {
        match self.crashes {
            0 => self.name.clone(),
            crashes => format!("{}#{}", self.name, crashes + 1),
        }
    }

    fn hold(&self, name: &Bytes) -> Option<&Hold> {
        self.holds.iter().find(|hold| hold.name == *name)
    }

    fn take_hold(&mut self, name: &Bytes) -> Option<Hold> {
        Some(self.holds.remove(self.holds.iter().position(|hold| hold.name == *name)?))
    }

    fn timers(&self) -> impl Iterator<Item = Id> {
        let waiting = self.waiting.iter().flat_map(|waiting| [waiting.retry, waiting.give_up]);
        self.holds.iter().map(|hold| hold.renewal).chain(waiting).flatten()
    }
}

impl Locks {
    pub fn new(seed: u64, now: Timestamp) -> Self {
        Self {
            clients: Vec::new(),
            wheel: TimingWheel::new(now),
            redlock: Redlock::default(),
            timeline: Timeline::default(),
            woken: Vec::new(),
            random: Random::new(seed),
            said: Vec::new(),
            work: 0,
        }
    }

    /// Refuses an order that the client cannot carry out just now.
    pub fn check(&self, name: &str, order: &LockOrder) -> Result<(), Message> {
        let Some(client) = self.clients.iter().find(|client| client.name == name) else {
            return Ok(());
        };
        if let (Some(waiting), LockOrder::Lock(_) | LockOrder::Unlock(_)) = (&client.waiting, order)
        {
            let names = spell_names(&waiting.request.names);
            return Err(msg!("lock-still-waiting", client = name, locks = names));
        }
        let LockOrder::Lock(request) = order else { return Ok(()) };
        let held: Vec<&Hold> = request.names.iter().filter_map(|name| client.hold(name)).collect();
        if let Some(hold) = held.iter().find(|hold| hold.kind != request.kind) {
            return Err(msg!("lock-of-another-kind", client = name, lock = word(&hold.name)));
        }
        if client.holds.len() + request.names.len() - held.len() > MAX_HOLDS {
            return Err(msg!("lock-too-many", most = MAX_HOLDS));
        }
        Ok(())
    }

    /// Refuses a wait in which the watchdogs, and the waiters behind them, have too much to do.
    pub fn check_wait(&self, ms: i64) -> Result<(), Message> {
        let holds = self.clients.iter().flat_map(|client| &client.holds);
        let renewed = holds.filter(|hold| hold.renewal.is_some()).map(|hold| hold.kind);
        let awaited =
            self.clients.iter().flat_map(|client| &client.waiting).map(|waiting| &waiting.request);
        // A waiter with no lease gets a watchdog once it has the lock.
        let has_watchdog = renewed.clone().count() > 0
            || awaited.clone().any(|request| request.lease_ms.is_none());
        let kinds =
            renewed.chain(awaited.flat_map(|request| request.names.iter().map(|_| request.kind)));
        let scripts_per_round: usize = kinds.map(|kind| Server::of(kind).len()).sum();
        if has_watchdog && ms / RENEWAL_MS * scripts_per_round as i64 > SCRIPTS_PER_WAIT {
            return Err(msg!("lock-wait-too-long", most = SCRIPTS_PER_WAIT));
        }
        Ok(())
    }

    pub fn obey(&mut self, name: &str, order: &LockOrder, engines: &mut Engines, tracer: &Tracer) {
        let who = self.clients.iter().position(|client| client.name == name).unwrap_or_else(|| {
            let label = timeline::labelled(name, engines.main());
            self.clients.push(Client { name: name.to_owned(), label, ..Client::default() });
            self.clients.len() - 1
        });
        let mut actor = Actor { locks: self, engines, tracer, who };
        match order {
            LockOrder::Lock(request) => actor.lock(request),
            LockOrder::Unlock(names) => actor.unlock(names),
            LockOrder::Crash => actor.crash(),
            LockOrder::Switch(switch, numbers) => actor.switch_engines(*switch, numbers),
        }
    }

    pub fn next_deadline(&self) -> Option<Timestamp> {
        self.wheel.next_work()
    }

    /// Runs the timers that are due.
    pub fn tick(&mut self, engines: &mut Engines, tracer: &Tracer) {
        let now = engines.now();
        while let Some((timer, task)) =
            self.turn_wheel(engines, tracer, |wheel, watcher| wheel.pop_due(now, watcher))
        {
            let owner =
                self.clients.iter().position(|client| client.timers().any(|id| id == timer));
            let Some(who) = owner else { continue };
            let mut actor = Actor { locks: self, engines, tracer, who };
            match task.chore {
                Chore::Renew => actor.renew(timer),
                Chore::Retry | Chore::GiveUp => actor.stop_sleeping(timer),
            }
        }
    }

    #[inline]
    pub fn has_clients(&self) -> bool {
        !self.clients.is_empty()
    }

    /// Hands the lock clients their messages, and lets those that were woken try again, until
    /// all is quiet. Returns what the engine owes to everyone else.
    pub fn settle(&mut self, engines: &mut Engines, tracer: &Tracer) -> Vec<(ClientId, Reply)> {
        let mut others = Vec::new();
        loop {
            let deliveries = engines.main_mut().take_deliveries().into_iter();
            others.extend(deliveries.filter(|(to, reply)| !self.hear(Server::Main, *to, reply)));
            for (server, connection, reply) in self.redlock.take_deliveries(engines) {
                self.hear(server, connection, &reply);
            }
            if self.woken.is_empty() {
                return others;
            }
            let who = self.woken.swap_remove(self.random.below(self.woken.len()));
            Actor { locks: self, engines, tracer, who }.wake();
        }
    }

    /// Returns whether the connection is a lock client's.
    fn hear(&mut self, server: Server, connection: ClientId, reply: &Reply) -> bool {
        let who = self
            .clients
            .iter()
            .position(|client| client.connections.contains(&(server, connection)));
        // An error says that it was cut off, so its next try must subscribe again.
        if let (Some(who), Reply::Error(_)) = (who, reply) {
            self.clients[who].subscriptions.retain(|part| part.server != server);
        }
        self.woken.extend(who.filter(|who| !self.woken.contains(who)));
        who.is_some()
    }

    /// Absent until there is something to show.
    pub fn window(&self, engines: &Engines) -> Option<TimersWindow> {
        let is_used = !self.clients.is_empty() || !self.timeline.is_empty();
        is_used.then(|| {
            framed(self.wheel.window(engines.now()), &self.timeline, &self.redlock, engines)
        })
    }

    fn turn_wheel<T>(
        &mut self,
        engines: &Engines,
        tracer: &Tracer,
        turn: impl FnOnce(&mut TimingWheel, Watcher) -> T,
    ) -> T {
        let frame = &|wheel| framed(wheel, &self.timeline, &self.redlock, engines);
        turn(&mut self.wheel, Watcher { tracer, frame })
    }

    fn report(&self, client: Label, lock: Label, deed: Deed, engines: &Engines, tracer: &Tracer) {
        tracer.step(|| {
            (TimersEvent::Lock { client, lock, deed }, self.window(engines).unwrap_or_default())
        });
    }
}

fn framed(
    wheel: WheelWindow,
    timeline: &Timeline,
    redlock: &Redlock,
    engines: &Engines,
) -> TimersWindow {
    TimersWindow {
        wheel,
        wheel_matters: timeline.wheel_matters,
        timeline: timeline.spans().to_vec(),
        voters: redlock.voters(engines),
    }
}

/// One client, while it acts.
struct Actor<'a> {
    locks: &'a mut Locks,
    engines: &'a mut Engines,
    tracer: &'a Tracer,
    who: usize,
}

impl Actor<'_> {
    fn client(&mut self) -> &mut Client {
        &mut self.locks.clients[self.who]
    }

    fn label(&self) -> Label {
        self.locks.clients[self.who].label
    }

    fn now(&self) -> Timestamp {
        self.engines.now()
    }

    fn set_timer(&mut self, chore: Chore, lock: &Bytes, in_ms: i64) -> Id {
        let (task, now) = (Task { chore, client: self.label(), lock: lock.label() }, self.now());
        self.locks.timeline.wheel_matters |= chore != Chore::Retry;
        self.locks.turn_wheel(self.engines, self.tracer, |wheel, watcher| {
            wheel.insert(task, now.plus_ms(in_ms), now, watcher)
        })
    }

    fn cancel_timers(&mut self, timers: impl IntoIterator<Item = Id>) {
        let now = self.now();
        for timer in timers {
            self.locks.turn_wheel(self.engines, self.tracer, |wheel, watcher| {
                wheel.cancel(timer, now, watcher)
            });
        }
    }

    fn report(&self, lock: &Bytes, deed: Deed) {
        self.locks.report(self.label(), lock.label(), deed, self.engines, self.tracer);
    }

    /// What the application gets back. It is logged as a reply, so that `:expect` can check it,
    /// and like any reply it is the same in every language.
    fn answer(&mut self, outcome: Result<String, CommandError>) {
        let reply = outcome.map_or_else(Reply::Error, |text| Reply::Status(text.into()));
        let client = self.client().name.clone();
        self.locks.said.push(Said::Reply { client, reply });
    }
}
