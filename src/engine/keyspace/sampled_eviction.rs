//! Redis's way of choosing a victim: look at a few random keys, and remember the best.

use super::order::Order;
use super::windows::{EXACT_UP_TO, KEYS_SHOWN, count_among};
use super::{DATABASES, Keyspace};
use crate::engine::settings::Rule;
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::structures::eviction_pool::EvictionPool;
use crate::structures::handle::Handle;
use crate::structures::hash_table::FAIR_SAMPLE;
use crate::trace::keyspace::Choice;
use crate::trace::order::{Candidate, Method, OrderEvent, PoolWindow, Score};
use crate::trace::{Rank, Tracer, Work};

/// Held by name, because the key may be deleted while it waits in the pool.
#[derive(Clone, Debug, PartialEq)]
struct Sampled {
    table: u8,
    key: Bytes,
    score: Score,
}

impl Default for Sampled {
    fn default() -> Self {
        Self { table: 0, key: Bytes::default(), score: Score::Nothing }
    }
}

impl Sampled {
    fn describe(&self) -> Candidate {
        Candidate { key: self.key.label(), score: self.score }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sampler {
    pool: EvictionPool<Sampled>,
    last_sample: Vec<Sampled>,
    /// Random eviction takes the databases in turn.
    next_table: u8,
}

/// Higher is a better victim.
fn merit(score: Score) -> u64 {
    match score {
        Score::IdleSeconds(idle) => idle.into(),
        Score::Counter(counter) => (u8::MAX - counter).into(),
        Score::Deadline(deadline) => u64::MAX - deadline.0.unsigned_abs(),
        Score::Nothing => 0,
    }
}

impl Keyspace {
    fn sampler(&mut self) -> Option<&mut Sampler> {
        match &mut self.order {
            Order::Unordered(sampler) => Some(sampler),
            _ => None,
        }
    }

    fn score(&self, handle: Handle) -> Score {
        let entry = self.entry(handle);
        match self.settings.policy.rule {
            Rule::Lru | Rule::Lrm | Rule::Never => {
                Score::IdleSeconds(entry.access.idle_seconds(self.now))
            }
            Rule::Lfu => Score::Counter(entry.access.counter(&self.settings, self.now)),
            Rule::Ttl => entry.deadline().map_or(Score::Nothing, Score::Deadline),
            Rule::Random => Score::Nothing,
        }
    }

    /// A volatile policy samples the table of deadlines, so that it never meets a key it may not
    /// evict, however few have a TTL.
    fn sample_candidates(&mut self, table: u8, count: usize) -> Vec<Id> {
        let mut found = Vec::new();
        match self.deadline_tables.as_ref().filter(|_| self.settings.policy.volatile_only) {
            Some(tables) if !tables.table(table).is_empty() => {
                tables.table(table).sample(count, &mut self.random, &mut found);
                found.iter_mut().for_each(|id| *id = tables.table(table).value(*id).0);
            }
            None if !self.databases[table].is_empty() => {
                self.databases[table].sample(count, &mut self.random, &mut found);
            }
            _ => {}
        }
        found
    }

    /// The caller knows that a key which is not spared exists, so sampling finds one in the end.
    pub(super) fn random_victim(
        &mut self,
        is_spared: &impl Fn(Handle) -> bool,
    ) -> Option<(Handle, Choice)> {
        loop {
            let table = self.sampler()?.next_table;
            let found = self.sample_candidates(table, FAIR_SAMPLE);
            self.sampler()?.next_table = (table + 1) % DATABASES as u8;
            if found.is_empty() {
                continue;
            }
            let handle = Handle { table, id: found[self.random.below(found.len())] };
            if !is_spared(handle) {
                return Some((handle, Choice::Random));
            }
        }
    }

    pub(super) fn best_in_pool(
        &mut self,
        is_spared: &impl Fn(Handle) -> bool,
        tracer: &Tracer,
    ) -> Option<(Handle, Choice)> {
        loop {
            for table in 0..DATABASES as u8 {
                self.feed_pool(table, is_spared, tracer)?;
            }
            while let Some(best) = self.sampler()?.pool.take_best() {
                let found = self.databases[best.table].find(&best.key, &Tracer::off());
                match found.map(|id| Handle { table: best.table, id }) {
                    Some(handle) if self.is_candidate(handle) && !is_spared(handle) => {
                        return Some((handle, Choice::BestInPool(best.score)));
                    }
                    _ => self.report_pool(tracer, || OrderEvent::Ghost { key: best.key.label() }),
                }
            }
        }
    }

    fn feed_pool(
        &mut self,
        table: u8,
        is_spared: &impl Fn(Handle) -> bool,
        tracer: &Tracer,
    ) -> Option<()> {
        let found = self.sample_candidates(table, self.settings.samples);
        let handles =
            found.into_iter().map(|id| Handle { table, id }).filter(|&handle| !is_spared(handle));
        let sample: Vec<Sampled> = handles
            .map(|handle| Sampled {
                table,
                key: self.key(handle).clone(),
                score: self.score(handle),
            })
            .collect();
        if sample.is_empty() {
            return Some(());
        }
        tracer.count(Work::Visited, sample.len());
        self.sampler()?.last_sample.clone_from(&sample);
        self.report_pool(tracer, || OrderEvent::Sampled {
            keys: sample.iter().map(Sampled::describe).collect(),
        });
        for sampled in sample {
            let place = self.sampler()?.pool.offer(merit(sampled.score), sampled.clone());
            self.report_pool(tracer, || OrderEvent::Pooled {
                candidate: sampled.describe(),
                place,
            });
        }
        Some(())
    }

    /// About `limit` of each database's candidates, spread over it.
    fn spread_of_candidates(&self, limit: usize) -> impl Iterator<Item = Handle> {
        let volatile = self.deadline_tables.as_ref().filter(|_| self.settings.policy.volatile_only);
        self.databases.tables().flat_map(move |(table, all)| {
            let of_volatile = volatile.map(|tables| tables.table(table));
            let with_ttl = of_volatile
                .into_iter()
                .flat_map(move |own| own.spread(limit).map(|id| own.value(id).0));
            let any = volatile.is_none().then(|| all.spread(limit)).into_iter().flatten();
            with_ttl.chain(any).map(move |id| Handle { table, id })
        })
    }

    /// How many keys an exact policy would have evicted before this one.
    pub(super) fn true_rank(&self, victim: Handle) -> Rank {
        let true_merit = |handle: Handle| match self.score(handle) {
            Score::IdleSeconds(_) => self.age(handle).into(),
            score => merit(score),
        };
        let (own, candidates) = (true_merit(victim), self.candidate_count());
        let limit = if candidates <= EXACT_UP_TO { EXACT_UP_TO } else { EXACT_UP_TO / 10 };
        let verdicts = self.spread_of_candidates(limit).map(|other| true_merit(other) > own);
        Rank { better_victims: count_among(verdicts, candidates), candidates }
    }

    pub(super) fn pool_window(&self, sampler: &Sampler) -> PoolWindow {
        let method = match self.settings.policy.rule {
            Rule::Never => Method::Never,
            Rule::Random => Method::Random,
            _ if self.settings.is_exact() => Method::HeapTop,
            _ => Method::Pool { samples: self.settings.samples },
        };
        let mut keys: Vec<Handle> = match method {
            Method::HeapTop => Vec::new(),
            _ => self.spread_of_candidates(KEYS_SHOWN).take(KEYS_SHOWN).collect(),
        };
        keys.sort_by_key(|&handle| {
            std::cmp::Reverse((merit(self.score(handle)), self.age(handle)))
        });
        let describe =
            |handle| Candidate { key: self.databases.label(handle), score: self.score(handle) };
        PoolWindow {
            method,
            last_sample: sampler.last_sample.iter().map(Sampled::describe).collect(),
            pool: sampler.pool.best_first().map(Sampled::describe).collect(),
            candidates: self.candidate_count(),
            keys: keys.into_iter().map(describe).collect(),
        }
    }

    #[inline(always)]
    fn report_pool(&self, tracer: &Tracer, event: impl FnOnce() -> OrderEvent) {
        tracer.step(|| (event(), self.order_window(0)));
    }
}
