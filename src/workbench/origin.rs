//! The slow database behind the cache, and the requests that wait for it.
//!
//! A request that misses asks the origin, and SETs the key when the answer comes. Until then the
//! key is still missing, so each later request for it asks too. With a rebuild lock, only the
//! request that gets the lock asks, and the others try again on each tick.

use std::collections::VecDeque;

use crate::engine::{ClientId, Engine, Reply, TICK_MS};
use crate::script::amounts::TtlRange;
use crate::script::directive::TrafficPlan;
use crate::structures::random::Random;
use crate::trace::traffic::Tally;
use crate::trace::{Timestamp, Tracer};

const VALUE: &[u8] = b"content";
const MOST_QUERIES: usize = 10_000;
/// Fewer than the queries, because each of these costs commands on every tick.
const MOST_WAITERS: usize = 1000;
/// A waiter gives up after this many leases, so it outlasts one holder that never lets go.
const LEASES_OF_PATIENCE: i64 = 2;

/// The traffic's connection to the engine.
pub(super) struct Cache<'a> {
    pub engine: &'a mut Engine,
    pub client: ClientId,
    pub tracer: &'a Tracer,
}

impl Cache<'_> {
    fn send(&mut self, words: &[&[u8]]) -> Reply {
        self.engine.execute(self.client, words, self.engine.now(), self.tracer)
    }

    pub fn has(&mut self, key: &str) -> bool {
        matches!(self.send(&[b"GET", key.as_bytes()]), Reply::Bulk(_))
    }

    pub fn store(&mut self, key: &str, ttl: Option<TtlRange>, random: &mut Random) -> Tally {
        let reply = match ttl.map(|range| range.at(random.fraction()).to_string()) {
            Some(ttl) => self.send(&[b"SET", key.as_bytes(), VALUE, b"PX", ttl.as_bytes()]),
            None => self.send(&[b"SET", key.as_bytes(), VALUE]),
        };
        Tally { refused: matches!(reply, Reply::Error(_)).into(), ..Tally::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Query {
    key: String,
    answered_at: Timestamp,
    /// The end of its lease, if it took the lock.
    locked_until: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
struct Waiter {
    key: String,
    gives_up_at: Timestamp,
}

/// The requests that missed, and have no answer yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct InFlight {
    /// The earliest answer first.
    queries: VecDeque<Query>,
    waiters: Vec<Waiter>,
}

fn lock_of(key: &str) -> String {
    format!("lock:{key}")
}

impl InFlight {
    pub fn queries(&self) -> usize {
        self.queries.len()
    }

    pub fn waiters(&self) -> usize {
        self.waiters.len()
    }

    /// The most tries that waiters can make in a second of this plan.
    pub fn most_retries_per_second(&self, plan: &TrafficPlan) -> i64 {
        let patience_ms = plan.lock_ms.map_or(0, |lease_ms| lease_ms * LEASES_OF_PATIENCE);
        let waiters = self.waiters.len() as i64 + plan.per_second as i64 * patience_ms / 1000;
        waiters.min(MOST_WAITERS as i64) * (1000 / TICK_MS)
    }

    pub fn bytes(&self) -> usize {
        /// With its key.
        const REQUEST_BYTES: usize = size_of::<Query>() + 32;
        (self.queries.len() + self.waiters.len()) * REQUEST_BYTES
    }

    /// Stores the answers that have come, and then lets each waiter try again.
    pub fn tick(&mut self, plan: &TrafficPlan, cache: &mut Cache, random: &mut Random) -> Tally {
        let (now, mut tally) = (cache.engine.now(), Tally::default());
        let answered = self.queries.partition_point(|query| query.answered_at <= now);
        for query in self.queries.drain(..answered) {
            tally += cache.store(&query.key, plan.ttl, random);
            // After its lease, the lock may be another request's.
            if query.locked_until.is_some_and(|until| now < until) {
                cache.send(&[b"DEL", lock_of(&query.key).as_bytes()]);
            }
        }
        for waiter in std::mem::take(&mut self.waiters) {
            if !cache.has(&waiter.key) {
                tally += self.rebuild(waiter, plan, cache);
            }
        }
        tally
    }

    pub fn miss(&mut self, key: String, plan: &TrafficPlan, cache: &mut Cache) -> Tally {
        let patience_ms = plan.lock_ms.unwrap_or(0) * LEASES_OF_PATIENCE;
        let gives_up_at = cache.engine.now().plus_ms(patience_ms);
        self.rebuild(Waiter { key, gives_up_at }, plan, cache)
    }

    fn rebuild(&mut self, request: Waiter, plan: &TrafficPlan, cache: &mut Cache) -> Tally {
        let (now, nothing) = (cache.engine.now(), Tally::default());
        let failure = Tally { failed: 1, ..nothing };
        if self.queries.len() == MOST_QUERIES {
            return failure;
        }
        if let Some(lease_ms) = plan.lock_ms {
            let (lock, lease) = (lock_of(&request.key), lease_ms.to_string());
            match cache.send(&[b"SET", lock.as_bytes(), b"1", b"NX", b"PX", lease.as_bytes()]) {
                Reply::Error(_) => return Tally { refused: 1, ..failure },
                Reply::Nil if now < request.gives_up_at && self.waiters.len() < MOST_WAITERS => {
                    self.waiters.push(request);
                    return nothing;
                }
                Reply::Nil => return failure,
                _ => {}
            }
        }
        let answered_at = now.plus_ms(plan.origin_ms.unwrap_or(0));
        let locked_until = plan.lock_ms.map(|lease_ms| now.plus_ms(lease_ms));
        let place = self.queries.partition_point(|query| query.answered_at <= answered_at);
        self.queries.insert(place, Query { key: request.key, answered_at, locked_until });
        Tally { queries: 1, ..nothing }
    }
}
