//! Keeping track of use, for whichever policy is on.

use super::Keyspace;
use super::access::Access;
use super::sampled_eviction::Sampler;
use crate::engine::settings::{Rule, Settings};
use crate::structures::arena::Id;
use crate::structures::frequency_buckets::FrequencyBuckets;
use crate::structures::handle::{Column, Handle};
use crate::structures::linked_list::LinkedList;
use crate::trace::Tracer;
use crate::trace::order::OrderEvent;

/// In an exact order each entry knows its node, through `nodes`.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Order {
    Recency { list: LinkedList<Handle>, nodes: Column<Id> },
    Frequency { buckets: FrequencyBuckets<Handle>, nodes: Column<Id> },
    Unordered(Sampler),
}

impl Order {
    pub fn new(settings: &Settings) -> Self {
        let nodes = Column::default();
        match settings.policy.rule {
            Rule::Lru | Rule::Lrm | Rule::Never if settings.is_exact() => {
                Self::Recency { list: LinkedList::default(), nodes }
            }
            Rule::Lfu if settings.is_exact() => {
                Self::Frequency { buckets: FrequencyBuckets::default(), nodes }
            }
            _ => Self::Unordered(Sampler::default()),
        }
    }

    /// The memory it spends on each key it orders.
    #[inline]
    pub fn bytes_per_key(&self) -> usize {
        match self {
            Self::Recency { .. } => LinkedList::<Handle>::NODE_BYTES + size_of::<Id>(),
            Self::Frequency { .. } => FrequencyBuckets::<Handle>::NODE_BYTES + size_of::<Id>(),
            Self::Unordered(_) => 0,
        }
    }
}

impl Keyspace {
    /// A volatile policy orders only keys with a TTL, so its victim is found without a search.
    #[inline]
    pub(super) fn is_candidate(&self, handle: Handle) -> bool {
        !self.settings.policy.volatile_only || self.entry(handle).deadline().is_some()
    }

    #[inline(always)]
    pub(super) fn join_order(&mut self, handle: Handle, tracer: &Tracer) {
        if !self.is_candidate(handle) {
            return;
        }
        let names = self.databases.names();
        match &mut self.order {
            Order::Recency { list, nodes } => {
                nodes.set(handle, list.push_front(handle, &names, tracer))
            }
            Order::Frequency { buckets, nodes } => {
                nodes.set(handle, buckets.insert(handle, &names, tracer))
            }
            Order::Unordered(_) => {}
        }
    }

    #[inline(always)]
    pub(super) fn leave_order(&mut self, handle: Handle, tracer: &Tracer) {
        if !self.is_candidate(handle) {
            return;
        }
        let names = self.databases.names();
        match &mut self.order {
            Order::Recency { list, nodes } => {
                list.remove(nodes.get(handle), &names, tracer);
            }
            Order::Frequency { buckets, nodes } => {
                buckets.remove(nodes.get(handle), &names, tracer)
            }
            Order::Unordered(_) => {}
        }
    }

    /// Counts a use that did not change the key.
    #[inline]
    pub fn touch(&mut self, handle: Handle, tracer: &Tracer) {
        if self.settings.policy.rule != Rule::Lrm {
            tracer.checked_once(
                #[inline(always)]
                move |tracer| self.count_use(handle, tracer),
            );
        }
    }

    #[inline]
    pub(super) fn next_use(&mut self) -> u32 {
        self.uses = self.uses.wrapping_add(1);
        self.uses
    }

    /// How many uses of any key ago this one was last used.
    pub(super) fn age(&self, handle: Handle) -> u32 {
        self.uses.wrapping_sub(self.entry(handle).last_use)
    }

    #[inline(always)]
    pub(super) fn count_use(&mut self, handle: Handle, tracer: &Tracer) {
        let last_use = self.next_use();
        let entry = self.databases.entry_mut(handle);
        let before = entry.access;
        entry.last_use = last_use;
        entry.access = match self.settings.policy.rule {
            Rule::Lfu => before.used_once_more(&self.settings, self.now, &mut self.random),
            _ => Access::stamped(self.now),
        };
        if !self.is_candidate(handle) {
            return;
        }
        let names = self.databases.names();
        match &mut self.order {
            Order::Recency { list, nodes } => list.move_to_front(nodes.get(handle), &names, tracer),
            Order::Frequency { buckets, nodes } => {
                buckets.count_use(nodes.get(handle), &names, tracer)
            }
            Order::Unordered(_)
                if matches!(self.settings.policy.rule, Rule::Random | Rule::Ttl) =>
            {
                tracer.also(|| self.order_window(0))
            }
            Order::Unordered(_) => {
                tracer.step(|| (self.stamp_event(handle, before), self.order_window(0)))
            }
        }
    }

    fn stamp_event(&self, handle: Handle, before: Access) -> OrderEvent {
        let (key, access) = (self.databases.label(handle), self.entry(handle).access);
        if self.settings.policy.rule != Rule::Lfu {
            return OrderEvent::Stamped { key, clock: access.clock() };
        }
        let [from, to] = [before, access].map(|access| access.counter(&self.settings, self.now));
        OrderEvent::CounterRolled { key, from, to, odds: Access::odds(from, &self.settings) }
    }

    /// What OBJECT IDLETIME reports; LFU keeps no such clock.
    pub fn idle_seconds(&self, handle: Handle) -> Option<u32> {
        let idle = self.entry(handle).access.idle_seconds(self.now);
        (self.settings.policy.rule != Rule::Lfu).then_some(idle)
    }

    /// What OBJECT FREQ reports: the exact count where one is kept, else Redis's counter.
    pub fn frequency(&self, handle: Handle) -> Option<u32> {
        match &self.order {
            Order::Frequency { buckets, nodes } if self.is_candidate(handle) => {
                Some(buckets.uses(nodes.get(handle)))
            }
            Order::Frequency { .. } => Some(0),
            _ if self.settings.policy.rule == Rule::Lfu => {
                Some(self.entry(handle).access.counter(&self.settings, self.now).into())
            }
            _ => None,
        }
    }

    /// Builds the current policy's order from the true order of last use.
    pub(super) fn rebuild_order(&mut self) {
        self.order = Order::new(&self.settings);
        if matches!(self.order, Order::Unordered(_)) {
            return;
        }
        let mut by_age: Vec<(u32, Handle)> =
            self.databases.handles().map(|handle| (self.age(handle), handle)).collect();
        by_age.sort_unstable();
        by_age.into_iter().rev().for_each(|(_, handle)| self.join_order(handle, &Tracer::off()));
    }
}
