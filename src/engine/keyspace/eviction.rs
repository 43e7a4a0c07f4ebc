//! Making room at the memory limit.

use super::Keyspace;
use super::policies::Search;
use crate::engine::CommandError;
use crate::engine::settings::{EvictionTiming, Rule};
use crate::structures::handle::Handle;
use crate::trace::keyspace::{Choice, KeyEvent};
use crate::trace::{Rank, Reason, Tracer};

/// Why room is needed.
#[derive(Clone, Copy)]
pub(super) enum Need<'a> {
    /// For these keys, which are sorted, and are spared.
    Written(&'a [Handle]),
    Overshoot,
    Settings,
}

impl Keyspace {
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.settings().maxmemory > 0 && self.used_memory() > self.settings().memory_limit()
    }

    #[inline]
    fn has_overshot(&self) -> bool {
        self.settings().eviction_timing == EvictionTiming::BeforeCommand && self.is_over_limit()
    }

    /// Redis evicts before a command, so a write can leave the data over the limit.
    #[inline]
    pub(super) fn evict_before_command(&mut self, tracer: &Tracer) {
        if self.has_overshot() {
            self.evict_to_fit(Need::Overshoot, tracer);
        }
    }

    /// Refuses a command that may need memory, when eviction before it could not make room.
    #[inline]
    pub fn refuse_if_full(&self, tracer: &Tracer) -> Result<(), CommandError> {
        if self.has_overshot() { Err(self.refusal(self.used_memory(), tracer)) } else { Ok(()) }
    }

    /// The textbook evicts right after a write, and never what was written.
    #[inline]
    pub(super) fn evict_after_write(&mut self, tracer: &Tracer) {
        if self.written.is_empty() {
            return;
        }
        let mut written = std::mem::take(&mut self.written);
        written.sort_unstable();
        written.dedup();
        self.evict_to_fit(Need::Written(&written), tracer);
    }

    /// Evicts until the data fits or no candidate is left.
    pub(super) fn evict_to_fit(&mut self, need: Need, tracer: &Tracer) {
        if !self.is_over_limit() || self.settings().policy.rule == Rule::Never {
            return;
        }
        self.drain_due(tracer);
        let spared = if let Need::Written(keys) = need { keys } else { &[] };
        let spared_candidates = spared.iter().filter(|&&key| self.keys.is_candidate(key)).count();
        let mut victims = Vec::new().into_iter();
        while self.is_over_limit() && self.keys.candidate_count() > spared_candidates {
            if victims.len() == 0 {
                let (keys, heap, random) = (&self.keys, self.heap.as_mut(), &mut self.random);
                let mut search = Search { keys, spared, heap, random, tracer };
                victims = self.order.policy_mut().victims(&mut search).into_iter();
            }
            let Some((victim, choice)) = victims.next() else { break };
            self.record_choice(choice, need);
            self.evict(victim, choice, tracer);
        }
    }

    fn evict(&mut self, victim: Handle, choice: Choice, tracer: &Tracer) {
        let sampled = matches!(choice, Choice::BestInPool(_));
        let rank = (sampled && tracer.wants_departures()).then(|| self.true_rank(victim)).flatten();
        tracer.note(|| KeyEvent::Evicting {
            key: self.keys.label(victim),
            used: self.used_memory(),
            limit: self.settings().memory_limit(),
            choice,
            rank,
        });
        self.stats.evicted += 1;
        self.advance_resizes(victim, tracer);
        self.remove(victim, Reason::Evicted, rank, "evicted", tracer);
    }

    /// How many keys an exact policy would evict before this one; `None` if it cannot be evicted,
    /// or only chance decides.
    pub(super) fn true_rank(&self, key: Handle) -> Option<Rank> {
        if !self.keys.is_candidate(key) || self.settings().policy.rule == Rule::Never {
            return None;
        }
        let better_victims = self.order.policy().keys_ahead(key, &self.keys, self.heap.as_ref())?;
        Some(Rank { better_victims, candidates: self.keys.candidate_count() })
    }

    /// Moves a bucket for each sample and one for the deletion, as Redis does. Otherwise a long run
    /// of evictions would never finish a shrink, and would evict keys to pay for the old array.
    fn advance_resizes(&mut self, victim: Handle, tracer: &Tracer) {
        let buckets = self.settings().samples + 1;
        self.keys.databases[victim.table].migrate(buckets, tracer);
        let has_ttl = self.entry(victim).has_deadline();
        if let Some(tables) = self.keys.deadline_tables.as_mut().filter(|_| has_ttl) {
            tables.migrate(buckets);
        }
    }
}
