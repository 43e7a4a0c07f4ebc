//! Scoring, sampling and counting the candidates, for whichever policy needs it.

use std::cmp::Reverse;

use super::{Access, Keys};
use crate::engine::keyspace::deadline_tables::DeadlineTable;
use crate::engine::keyspace::windows::{EXACT_UP_TO, KEYS_SHOWN, count_among};
use crate::engine::settings::Rule;
use crate::structures::handle::Handle;
use crate::structures::random::Random;
use crate::trace::Figure;
use crate::trace::order::{Candidate, Method, OrderEvent, PoolWindow, Score};

/// The candidates behind an estimate, which is then within about 3% of their number.
const ESTIMATE_FROM: usize = 1000;

/// Higher is a better victim.
pub(super) fn merit(score: Score) -> u64 {
    match score {
        Score::IdleSeconds(idle) => idle.into(),
        Score::Counter(counter) => (u8::MAX - counter).into(),
        Score::Deadline(deadline) => u64::MAX - deadline.0.unsigned_abs(),
        Score::Nothing => 0,
    }
}

impl Keys {
    pub fn score(&self, key: Handle) -> Score {
        let entry = self.entry(key);
        let access = entry.marks().access;
        match self.settings.policy.rule {
            Rule::Lru | Rule::Lrm | Rule::Never => {
                Score::IdleSeconds(access.idle_seconds(self.now))
            }
            Rule::Lfu => Score::Counter(access.counter(&self.settings, self.now)),
            Rule::Ttl => entry.deadline().map_or(Score::Nothing, Score::Deadline),
            Rule::Random => Score::Nothing,
        }
    }

    /// What a use did to the key's 24 bits.
    pub(super) fn describe_use(&self, key: Handle, before: Access) -> OrderEvent {
        let (access, key) = (self.entry(key).marks().access, self.label(key));
        if self.settings.policy.rule != Rule::Lfu {
            return OrderEvent::Stamped { key, clock: access.bits() };
        }
        let [from, to] = [before, access].map(|access| access.counter(&self.settings, self.now));
        OrderEvent::CounterRolled { key, from, to, odds: Access::odds(from, &self.settings) }
    }

    /// A volatile policy samples the table of deadlines, so that it never meets a key it may not
    /// evict, however few have a TTL.
    fn volatile_table(&self, table: u8) -> Option<&DeadlineTable> {
        let tables =
            self.deadline_tables.as_ref().filter(|_| self.settings.policy.volatile_only)?;
        Some(tables.table(table))
    }

    /// Up to `count` of one database's candidates, from a random place.
    pub(super) fn sample(&self, table: u8, count: usize, random: &mut Random) -> Vec<Handle> {
        let mut found = Vec::new();
        match self.volatile_table(table) {
            Some(own) if !own.is_empty() => {
                own.sample(count, random, &mut found);
                found.iter_mut().for_each(|id| *id = own.owner(*id));
            }
            None if !self.databases[table].is_empty() => {
                self.databases[table].sample(count, random, &mut found)
            }
            _ => {}
        }
        found.into_iter().map(|id| Handle { table, id }).collect()
    }

    /// About `limit` candidates, the same ones each time, and from each database its fair share.
    /// If there are no more than that, it is all of them.
    fn spread(&self, limit: usize) -> impl Iterator<Item = Handle> {
        let share = move |len: usize| {
            let share = (limit as u64 * len as u64).div_ceil(self.candidate_count().max(1) as u64);
            // Without a table of deadlines, rare candidates must be picked out from all the keys.
            share.min(2 * EXACT_UP_TO as u64) as usize
        };
        let spread = self.databases.tables().flat_map(move |(table, all)| {
            let volatile = self.volatile_table(table);
            let with_ttl = (volatile.into_iter())
                .flat_map(move |own| own.spread(share(own.len())).map(|id| own.owner(id)));
            let any =
                volatile.is_none().then(|| all.spread(share(all.len()))).into_iter().flatten();
            with_ttl.chain(any).map(move |id| Handle { table, id })
        });
        spread.filter(|&key| self.is_candidate(key))
    }

    /// How many candidates have a higher `merit` than this key.
    pub(super) fn count_ahead<M: Ord>(&self, key: Handle, merit: impl Fn(Handle) -> M) -> Figure {
        let (own, candidates) = (merit(key), self.candidate_count());
        let limit = if candidates <= EXACT_UP_TO { EXACT_UP_TO } else { ESTIMATE_FROM };
        count_among(self.spread(limit).map(|other| merit(other) > own), candidates)
    }

    /// How many keys come before this one in `line`. In a long line it is estimated from `merit`.
    pub(super) fn place_in_line<M: Ord>(
        &self,
        key: Handle,
        mut line: impl Iterator<Item = Handle>,
        merit: impl Fn(Handle) -> M,
    ) -> Option<Figure> {
        if self.candidate_count() > EXACT_UP_TO {
            return Some(self.count_ahead(key, merit));
        }
        line.position(|other| other == key).map(Figure::Exact)
    }

    /// The window of a policy that keeps no order: some candidates with their scores.
    pub(super) fn unordered_window(&self, method: Method) -> PoolWindow {
        let mut shown: Vec<Handle> = match method {
            Method::HeapTop => Vec::new(),
            _ => self.spread(KEYS_SHOWN).take(KEYS_SHOWN).collect(),
        };
        shown.sort_by_key(|&key| Reverse((merit(self.score(key)), self.age(key))));
        let describe = |key| Candidate { key: self.label(key), score: self.score(key) };
        PoolWindow {
            method,
            last_sample: Vec::new(),
            pool: Vec::new(),
            candidates: self.candidate_count(),
            keys: shown.into_iter().map(describe).collect(),
        }
    }
}
