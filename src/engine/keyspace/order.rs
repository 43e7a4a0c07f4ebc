//! Keeping track of use, and telling the eviction policy.

use super::Keyspace;
use super::access::Access;
use super::keys::Keys;
use super::policies::Order;
use crate::engine::settings::Rule;
use crate::structures::handle::Handle;
use crate::trace::Tracer;
use crate::trace::entry::Standing;
use crate::trace::order::Score;

impl Keyspace {
    pub(super) fn join_order(&mut self, handle: Handle, tracer: &Tracer) {
        if self.keys.is_candidate(handle) {
            self.order.policy_mut().added(handle, &self.keys, tracer);
        }
    }

    pub(super) fn leave_order(&mut self, handle: Handle, tracer: &Tracer) {
        if self.keys.is_candidate(handle) {
            self.order.policy_mut().removed(handle, &self.keys, tracer);
        }
    }

    /// Counts a use that did not change the key.
    #[inline]
    pub fn touch(&mut self, handle: Handle, tracer: &Tracer) {
        if self.settings().policy.rule != Rule::Lrm {
            self.count_use(handle, tracer);
        }
    }

    #[inline]
    pub(super) fn count_use(&mut self, handle: Handle, tracer: &Tracer) {
        let last_use = self.keys.next_use();
        let Keys { databases, settings, now, .. } = &mut self.keys;
        let marks = databases.marks_mut(handle);
        let before = marks.access;
        marks.last_use = last_use;
        marks.access = match settings.policy.rule {
            Rule::Lfu => before.used_once_more(settings, *now, &mut self.random),
            _ => Access::stamped(*now),
        };
        if self.keys.is_candidate(handle) {
            self.order.policy_mut().used(handle, before, &self.keys, tracer);
        }
    }

    /// What the policy knows of a key.
    pub(super) fn standing(&self, handle: Handle) -> Standing {
        match self.keys.is_candidate(handle) {
            true => self.order.policy().standing(handle, &self.keys),
            false => Standing::Scored(self.keys.score(handle)),
        }
    }

    /// What OBJECT IDLETIME reports; LFU keeps no such clock.
    pub fn idle_seconds(&self, handle: Handle) -> Option<u32> {
        let idle = self.entry(handle).marks().access.idle_seconds(self.now());
        (self.settings().policy.rule != Rule::Lfu).then_some(idle)
    }

    /// What OBJECT FREQ reports: the exact count where one is kept, else Redis's counter.
    pub fn frequency(&self, handle: Handle) -> Option<u32> {
        match self.standing(handle) {
            Standing::Counted { uses } => Some(uses),
            // Exact LFU counts only its candidates.
            Standing::Scored(Score::Counter(_)) if self.settings().is_exact() => Some(0),
            Standing::Scored(Score::Counter(counter)) => Some(counter.into()),
            _ => None,
        }
    }

    /// Builds the current policy's order from the true order of last use.
    pub(super) fn rebuild_order(&mut self) {
        self.order = Order::new(self.settings());
        self.keys.node_bytes = self.order.policy().node_bytes();
        if self.order.policy().in_order().is_none() {
            return;
        }
        let mut by_age: Vec<(u32, Handle)> =
            self.keys.databases.handles().map(|handle| (self.keys.age(handle), handle)).collect();
        by_age.sort_unstable();
        by_age.into_iter().rev().for_each(|(_, handle)| self.join_order(handle, &Tracer::off()));
    }
}
