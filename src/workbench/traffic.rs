//! A client that uses the engine as a cache: it reads a key, and on a miss it writes it.

use std::collections::VecDeque;

use super::workload::Workload;
use crate::engine::{ClientId, Engine, Origin, Reply, TICK_MS};
use crate::script::directive::TrafficPlan;
use crate::structures::random::Random;
use crate::trace::traffic::{Tally, TrafficWindow};
use crate::trace::{Timestamp, Tracer};

/// A wide chart's worth.
const SECONDS_KEPT: usize = 200;
const TICKS_PER_SECOND: u64 = 1000 / TICK_MS as u64;
const VALUE: &[u8] = b"content";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Traffic {
    plan: TrafficPlan,
    /// `None` once stopped; the chart stays.
    client: Option<ClientId>,
    workload: Workload,
    ticks: u64,
    total: Tally,
    this_second: Tally,
    seconds: VecDeque<Tally>,
}

impl Traffic {
    /// The chart of any earlier traffic goes on, so that a change shows as a change.
    pub fn start(
        plan: TrafficPlan,
        earlier: Option<Self>,
        engine: &mut Engine,
        random: Random,
    ) -> Self {
        let (client, seconds) =
            earlier.map(|earlier| (earlier.client, earlier.seconds)).unwrap_or_default();
        Self {
            plan,
            client: client.or_else(|| Some(engine.connect(Some("traffic".into()), Origin::Local))),
            workload: Workload::new(plan.pattern, plan.keys, random),
            ticks: 0,
            total: Tally::default(),
            this_second: Tally::default(),
            seconds,
        }
    }

    pub fn stop(&mut self, engine: &mut Engine) {
        self.client.take().into_iter().for_each(|client| engine.disconnect(client));
    }

    pub fn is_running(&self) -> bool {
        self.client.is_some()
    }

    /// Requests in a stretch of time.
    pub fn requests_in(&self, ms: i64) -> i64 {
        if self.is_running() { ms / 1000 * self.plan.per_second as i64 } else { 0 }
    }

    pub fn next_deadline(&self, now: Timestamp) -> Option<Timestamp> {
        self.client.map(|_| now.plus_ms(TICK_MS - now.0.rem_euclid(TICK_MS)))
    }

    /// Sends this tick's share of the requests, and returns how many.
    pub fn tick(&mut self, engine: &mut Engine, tracer: &Tracer) -> u64 {
        self.client.take_if(|client| !engine.is_connected(*client));
        let Some(client) = self.client else { return 0 };
        self.ticks += 1;
        let due = self.ticks * self.plan.per_second as u64 / TICKS_PER_SECOND - self.total.requests;
        for _ in 0..due {
            let outcome = self.request(client, engine, tracer);
            for tally in [&mut self.total, &mut self.this_second] {
                tally.requests += 1;
                tally.hits += outcome.hits;
                tally.refused += outcome.refused;
            }
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND) {
            self.seconds.push_back(std::mem::take(&mut self.this_second));
            self.seconds.drain(..self.seconds.len().saturating_sub(SECONDS_KEPT));
        }
        due
    }

    fn request(&mut self, client: ClientId, engine: &mut Engine, tracer: &Tracer) -> Tally {
        let (key, now) = (self.workload.next_key(), engine.now());
        if let Reply::Bulk(_) = engine.execute(client, &[b"GET", key.as_bytes()], now, tracer) {
            return Tally { requests: 1, hits: 1, refused: 0 };
        }
        let ttl =
            self.plan.ttl.map(|range| range.at(self.workload.random().fraction()).to_string());
        let reply = match ttl {
            Some(ttl) => engine.execute(
                client,
                &[b"SET", key.as_bytes(), VALUE, b"PX", ttl.as_bytes()],
                now,
                tracer,
            ),
            None => engine.execute(client, &[b"SET", key.as_bytes(), VALUE], now, tracer),
        };
        Tally { requests: 1, hits: 0, refused: matches!(reply, Reply::Error(_)).into() }
    }

    pub fn window(&self) -> TrafficWindow {
        TrafficWindow {
            pattern: self.plan.pattern.name(),
            running: self.is_running(),
            keys: self.plan.keys,
            per_second: self.plan.per_second,
            total: self.total,
            seconds: self.seconds.iter().copied().collect(),
        }
    }
}
