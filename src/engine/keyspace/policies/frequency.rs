//! Exact LFU: keys wait in a bucket for their count of uses, and the victim is the oldest key of
//! the lowest bucket.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Access, DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::structures::arena::Id;
use crate::structures::frequency_buckets::FrequencyBuckets;
use crate::structures::handle::{Column, Handle, NewHandles};
use crate::structures::prices;
use crate::trace::entry::Standing;
use crate::trace::keyspace::Choice;
use crate::trace::{Figure, Tracer, Window};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeastFrequent {
    buckets: FrequencyBuckets<Handle>,
    /// Each key knows its node.
    nodes: Column<Id>,
}

impl LeastFrequent {
    /// From keys with their counts, the next victim first.
    fn of(line: impl Iterator<Item = (Handle, u32)>) -> Self {
        let (mut policy, mut last) = (Self::default(), None);
        for (key, uses) in line {
            let node = policy.buckets.append(key, uses, last);
            policy.nodes.set(key, node);
            last = Some(node);
        }
        policy
    }

    fn uses(&self, key: Handle) -> u32 {
        self.buckets.uses(self.nodes.get(key))
    }

    fn line(&self) -> impl Iterator<Item = Handle> {
        self.buckets.iter().map(|(key, _)| key)
    }
}

impl EvictionPolicy for LeastFrequent {
    fn added(&mut self, key: Handle, keys: &Keys, tracer: &Tracer) {
        let node = self.buckets.insert(key, &|key| keys.item(key), tracer);
        self.nodes.set(key, node);
    }

    fn used(&mut self, key: Handle, _: Access, keys: &Keys, tracer: &Tracer) {
        self.buckets.count_use(self.nodes.get(key), &|key| keys.item(key), tracer);
    }

    fn removed(&mut self, key: Handle, keys: &Keys, tracer: &Tracer) {
        self.buckets.remove(self.nodes.get(key), &|key| keys.item(key), tracer);
    }

    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)> {
        search.first_of(self.buckets.iter().map(|(key, uses)| (key, Choice::FewestUses(uses))))
    }

    fn window(&self, scroll: usize, keys: &Keys) -> Window {
        self.buckets.window(scroll, &|key| keys.item(key)).into()
    }

    fn keys_ahead(&self, key: Handle, keys: &Keys, _: Option<&DeadlineHeap>) -> Option<Figure> {
        keys.place_in_line(key, self.line(), |key| (Reverse(self.uses(key)), keys.age(key)))
    }

    fn standing(&self, key: Handle, _: &Keys) -> Standing {
        Standing::Counted { uses: self.uses(key) }
    }

    fn in_order(&self) -> Option<Box<dyn Iterator<Item = Handle> + '_>> {
        Some(Box::new(self.line()))
    }

    fn recount(&mut self, uses: &BTreeMap<Handle, u32>) {
        let mut line = Vec::from_iter(self.line().map(|key| (key, *uses.get(&key).unwrap_or(&1))));
        line.sort_by_key(|&(_, uses)| uses);
        *self = Self::of(line.into_iter());
    }

    fn renumber(&mut self, new: &NewHandles, _: &Keys) {
        *self = Self::of(self.buckets.iter().filter_map(|(key, uses)| Some((new.get(key)?, uses))));
    }

    fn node_bytes(&self) -> usize {
        prices::FREQUENCY_NODE
    }

    fn vacant_bytes(&self) -> usize {
        self.buckets.vacant_bytes() + self.nodes.bytes_beyond(self.buckets.len())
    }
}
