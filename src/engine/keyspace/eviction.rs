//! Making room at the memory limit.

use super::Keyspace;
use super::order::Order;
use crate::engine::CommandError;
use crate::engine::settings::{EvictionTiming, Rule};
use crate::structures::handle::Handle;
use crate::trace::keyspace::{Choice, KeyEvent};
use crate::trace::{Reason, Tracer};

impl Keyspace {
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.settings.maxmemory > 0 && self.used_memory() > self.settings.maxmemory
    }

    /// Redis evicts before each command, so a write overshoots the limit until the next one.
    #[inline]
    pub(super) fn evict_before_command(&mut self, tracer: &Tracer) {
        if self.settings.eviction_timing == EvictionTiming::BeforeCommand && self.is_over_limit() {
            self.evict_to_fit(&[], tracer);
        }
    }

    /// Refuses a command that may need memory, when eviction before it could not make room.
    #[inline]
    pub fn refuse_if_full(&self, tracer: &Tracer) -> Result<(), CommandError> {
        if self.settings.eviction_timing == EvictionTiming::BeforeCommand && self.is_over_limit() {
            return Err(self.refusal(self.used_memory(), tracer));
        }
        Ok(())
    }

    /// The textbook evicts right after a write, and never what was written.
    #[inline]
    pub fn after_command(&mut self, tracer: &Tracer) {
        if self.written.is_empty() {
            return;
        }
        let mut written = std::mem::take(&mut self.written);
        written.sort_unstable();
        written.dedup();
        self.evict_to_fit(&written, tracer);
    }

    /// Evicts until the data fits or no candidate is left. `spared` is sorted.
    pub(super) fn evict_to_fit(&mut self, spared: &[Handle], tracer: &Tracer) {
        if !self.is_over_limit() || self.settings.policy.rule == Rule::Never {
            return;
        }
        self.drain_due(tracer);
        let spared_candidates = spared.iter().filter(|&&handle| self.is_candidate(handle)).count();
        let is_spared = |handle: Handle| spared.binary_search(&handle).is_ok();
        // Taken in batches, so that spared keys at the victims' end are not passed for each one.
        let mut next_victims = Vec::new();
        while self.is_over_limit() && self.candidate_count() > spared_candidates {
            if next_victims.is_empty() {
                next_victims = self.next_victims(spared.len().max(1), &is_spared, tracer);
            }
            let Some((victim, choice)) = next_victims.pop() else { break };
            self.evict(victim, choice, tracer);
        }
    }

    /// Up to `batch` victims, the first last.
    fn next_victims(
        &mut self,
        batch: usize,
        is_spared: &impl Fn(Handle) -> bool,
        tracer: &Tracer,
    ) -> Vec<(Handle, Choice)> {
        let allowed = |(handle, _): &(Handle, Choice)| !is_spared(*handle);
        let mut victims: Vec<_> = match (&self.order, self.settings.policy.rule) {
            (Order::Recency { list, .. }, rule) => {
                let choice = if rule == Rule::Lrm {
                    Choice::LeastRecentlyModified
                } else {
                    Choice::LeastRecentlyUsed
                };
                list.iter_from_back()
                    .map(|handle| (handle, choice))
                    .filter(allowed)
                    .take(batch)
                    .collect()
            }
            (Order::Frequency { buckets, .. }, _) => {
                let rising =
                    buckets.iter().map(|(handle, uses)| (handle, Choice::FewestUses(uses)));
                rising.filter(allowed).take(batch).collect()
            }
            (_, Rule::Ttl) if self.settings.is_exact() => {
                Vec::from_iter(self.soonest_to_expire(is_spared, tracer))
            }
            (_, Rule::Random) => Vec::from_iter(self.random_victim(is_spared)),
            _ => Vec::from_iter(self.best_in_pool(is_spared, tracer)),
        };
        victims.reverse();
        victims
    }

    fn soonest_to_expire(
        &mut self,
        is_spared: &impl Fn(Handle) -> bool,
        tracer: &Tracer,
    ) -> Option<(Handle, Choice)> {
        let heap = self.heap.as_mut()?;
        let mut set_aside = Vec::new();
        let mut victim = None;
        while victim.is_none() && !heap.is_empty() {
            match heap.pop(tracer) {
                Some(popped) if is_spared(popped.0) => set_aside.push(popped),
                popped => victim = popped.map(|(owner, _)| owner),
            }
        }
        for (owner, record) in set_aside {
            heap.push(owner, record, tracer);
        }
        Some((victim?, Choice::SoonestDeadline))
    }

    fn evict(&mut self, victim: Handle, choice: Choice, tracer: &Tracer) {
        let sampled = matches!(choice, Choice::BestInPool(_));
        let rank = (sampled && tracer.wants_departures()).then(|| self.true_rank(victim));
        tracer.note(|| KeyEvent::Evicting {
            key: self.databases.label(victim),
            used: self.used_memory(),
            limit: self.settings.maxmemory,
            choice,
            rank,
        });
        self.stats.evicted += 1;
        self.advance_resizes(victim, tracer);
        tracer.checked_once(
            #[inline(always)]
            move |tracer| self.remove(victim, Reason::Evicted, rank, "evicted", tracer),
        );
    }

    /// Moves a bucket for each sample and one for the deletion, as Redis does. Otherwise a long run
    /// of evictions would never finish a shrink, and would evict keys to pay for the old array.
    fn advance_resizes(&mut self, victim: Handle, tracer: &Tracer) {
        let buckets = self.settings.samples + 1;
        self.databases[victim.table].migrate(buckets, tracer);
        let has_ttl = self.entry(victim).deadline().is_some();
        if let Some(tables) = self.deadline_tables.as_mut().filter(|_| has_ttl) {
            tables.migrate(buckets);
        }
    }
}
