//! Redis's way of choosing a victim: look at a few random keys, and remember the best in a pool.

use super::sampling::merit;
use super::{Access, DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::engine::keyspace::DATABASES;
use crate::engine::settings::Rule;
use crate::structures::bytes::Bytes;
use crate::structures::eviction_pool::EvictionPool;
use crate::structures::handle::Handle;
use crate::trace::keyspace::Choice;
use crate::trace::order::{Candidate, Method, OrderEvent, PoolWindow, Score};
use crate::trace::{Figure, Tint, Tracer, Window, Work};

/// Held by name, because the key may be deleted while it waits in the pool.
#[derive(Clone, Debug, Default, PartialEq)]
struct Sampled {
    table: u8,
    key: Bytes,
    tint: Tint,
    score: Score,
}

impl Sampled {
    fn of(handle: Handle, keys: &Keys) -> Self {
        let (entry, score) = (keys.entry(handle), keys.score(handle));
        Self { table: handle.table, key: entry.shared_key(), tint: entry.marks().tint, score }
    }

    fn describe(&self) -> Candidate {
        Candidate { key: self.key.label().tinted(self.tint), score: self.score }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BestOfSamples {
    pool: EvictionPool<Sampled>,
    last_sample: Vec<Sampled>,
}

impl BestOfSamples {
    /// Offers a sample of one database's keys to the pool.
    fn feed(&mut self, table: u8, search: &mut Search) {
        let (keys, tracer) = (search.keys, search.tracer);
        let mut found = keys.sample(table, keys.settings.samples, search.random);
        found.retain(|&key| !search.is_spared(key));
        if found.is_empty() {
            return;
        }
        tracer.count(Work::Visited, found.len());
        self.last_sample.clear();
        self.last_sample.extend(found.into_iter().map(|key| Sampled::of(key, keys)));
        self.report(search, || OrderEvent::Sampled {
            keys: self.last_sample.iter().map(Sampled::describe).collect(),
        });
        for sampled in &self.last_sample {
            let place = self.pool.offer(merit(sampled.score), sampled.clone());
            self.report(search, || OrderEvent::Pooled { candidate: sampled.describe(), place });
        }
    }

    fn report(&self, search: &Search, event: impl FnOnce() -> OrderEvent) {
        search.tracer.step(|| (event(), self.window(0, search.keys)));
    }
}

impl EvictionPolicy for BestOfSamples {
    fn used(&mut self, key: Handle, before: Access, keys: &Keys, tracer: &Tracer) {
        // A use changes nothing that `volatile-ttl` looks at.
        if keys.settings.policy.rule != Rule::Ttl {
            tracer.step(|| (keys.describe_use(key, before), self.window(0, keys)));
        }
    }

    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)> {
        loop {
            (0..DATABASES as u8).for_each(|table| self.feed(table, search));
            while let Some(best) = self.pool.take_best() {
                let found = search.keys.databases[best.table].find(&best.key, &Tracer::off());
                match found.map(|id| Handle { table: best.table, id }) {
                    Some(key) if search.keys.is_candidate(key) && !search.is_spared(key) => {
                        return vec![(key, Choice::BestInPool(best.score))];
                    }
                    _ => self.report(search, || OrderEvent::Ghost { key: best.describe().key }),
                }
            }
        }
    }

    fn window(&self, _: usize, keys: &Keys) -> Window {
        Window::from(PoolWindow {
            last_sample: self.last_sample.iter().map(Sampled::describe).collect(),
            pool: self.pool.best_first().map(Sampled::describe).collect(),
            ..keys.unordered_window(Method::Pool { samples: keys.settings.samples })
        })
    }

    fn keys_ahead(&self, key: Handle, keys: &Keys, _: Option<&DeadlineHeap>) -> Option<Figure> {
        // The clock counts whole seconds, but the true order of use is finer.
        Some(keys.count_ahead(key, |key| match keys.score(key) {
            Score::IdleSeconds(_) => keys.age(key).into(),
            score => merit(score),
        }))
    }
}
