//! A client that uses the engine as a cache: it reads a key, and on a miss it writes it.

use std::collections::VecDeque;

use super::origin::{Cache, InFlight};
use super::workload::Workload;
use crate::engine::{ClientId, Engine, Origin, TICK_MS};
use crate::script::directive::TrafficPlan;
use crate::structures::random::Random;
use crate::trace::traffic::{OriginWindow, Remedy, Second, Tally, TrafficWindow};
use crate::trace::{Timestamp, Tracer};

/// A wide chart's worth.
const SECONDS_KEPT: usize = 200;
const TICKS_PER_SECOND: u64 = 1000 / TICK_MS as u64;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Traffic {
    plan: TrafficPlan,
    /// `None` once stopped; the chart stays.
    client: Option<ClientId>,
    workload: Workload,
    in_flight: InFlight,
    /// For the TTLs of the origin's answers, so that the keys asked for do not depend on the misses.
    jitter: Random,
    ticks: u64,
    total: Tally,
    this_second: Tally,
    seconds: VecDeque<Second>,
}

impl Traffic {
    /// The chart of any earlier traffic goes on, so that a change shows as a change. So do its
    /// requests in flight.
    pub fn start(
        plan: TrafficPlan,
        earlier: Option<Self>,
        engine: &mut Engine,
        random: Random,
    ) -> Self {
        let (client, seconds, in_flight) = earlier
            .map(|earlier| (earlier.client, earlier.seconds, earlier.in_flight))
            .unwrap_or_default();
        Self {
            plan,
            client: client.or_else(|| Some(engine.connect(Some("traffic".into()), Origin::Helper))),
            in_flight,
            jitter: random.clone().fork(),
            workload: Workload::new(plan.pattern, plan.keys, random),
            ticks: 0,
            total: Tally::default(),
            this_second: Tally::default(),
            seconds,
        }
    }

    pub fn stop(&mut self, engine: &mut Engine) {
        self.client.take().into_iter().for_each(|client| engine.disconnect(client));
        self.in_flight = InFlight::default();
    }

    pub fn workload(&mut self) -> &mut Workload {
        &mut self.workload
    }

    pub fn is_running(&self) -> bool {
        self.client.is_some()
    }

    /// The most requests in a stretch of time, with the tries of those that wait for a lock.
    pub fn requests_in(&self, ms: i64) -> i64 {
        let retries = self.in_flight.most_retries_per_second(&self.plan);
        if self.is_running() { ms / 1000 * (self.plan.per_second as i64 + retries) } else { 0 }
    }

    /// What it holds beyond its chart.
    pub fn bytes(&self) -> usize {
        self.in_flight.bytes()
    }

    pub fn next_deadline(&self, now: Timestamp) -> Option<Timestamp> {
        self.client.map(|_| now.plus_ms(TICK_MS - now.0.rem_euclid(TICK_MS)))
    }

    /// Sends this tick's share of the requests, and returns how many.
    pub fn tick(&mut self, engine: &mut Engine, tracer: &Tracer) -> u64 {
        if self.client.is_some_and(|client| !engine.is_connected(client)) {
            (self.client, self.in_flight) = (None, InFlight::default());
        }
        let Some(client) = self.client else { return 0 };
        let mut cache = Cache { engine, client, tracer };
        self.ticks += 1;
        let due = self.ticks * self.plan.per_second as u64 / TICKS_PER_SECOND - self.total.requests;
        let retries = self.in_flight.waiters() as u64;
        let mut tally = self.in_flight.tick(&self.plan, &mut cache, &mut self.jitter);
        for _ in 0..due {
            tally += self.request(&mut cache);
        }
        self.total += tally;
        self.this_second += tally;
        if self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            let tally = std::mem::take(&mut self.this_second);
            self.seconds.push_back(Second { tally, remedy: self.remedy() });
            self.seconds.drain(..self.seconds.len().saturating_sub(SECONDS_KEPT));
        }
        due + retries
    }

    fn request(&mut self, cache: &mut Cache) -> Tally {
        let key = self.workload.next_key();
        let outcome = if cache.has(&key) {
            Tally { hits: 1, ..Tally::default() }
        } else if self.plan.origin_ms.is_some() {
            self.in_flight.miss(key, &self.plan, cache)
        } else {
            Tally { queries: 1, ..cache.store(&key, self.plan.ttl, self.workload.random()) }
        };
        Tally { requests: 1, ..outcome }
    }

    fn remedy(&self) -> Remedy {
        let has_jitter = self.plan.ttl.is_some_and(|ttl| ttl.shortest_ms < ttl.longest_ms);
        match (has_jitter, self.plan.lock_ms) {
            (false, None) => Remedy::None,
            (true, None) => Remedy::Jitter,
            (false, Some(_)) => Remedy::Lock,
            (true, Some(_)) => Remedy::JitterAndLock,
        }
    }

    pub fn window(&self) -> TrafficWindow {
        TrafficWindow {
            pattern: self.plan.pattern.name(),
            running: self.is_running(),
            keys: self.plan.keys,
            per_second: self.plan.per_second,
            total: self.total,
            seconds: self.seconds.iter().copied().collect(),
            origin: self.plan.origin_ms.map(|delay_ms| OriginWindow {
                delay_ms,
                lease_ms: self.plan.lock_ms,
                queries: self.in_flight.queries(),
                waiters: self.in_flight.waiters(),
            }),
        }
    }
}
