//! Frequency buckets: the order of an exact LFU cache.
//!
//! **Idea.** Keys used equally often share a bucket, oldest first, and the buckets form a list
//! sorted by that count. A use moves a key to the next bucket up. The victim is the first key of
//! the first bucket.
//!
//! **Invariant.** Counts rise strictly along the list of buckets, and no bucket is empty.
//!
//! **Cost.** O(1) for a use, since a count only ever grows by one, and O(1) for the victim.

use super::arena::{Arena, Id};
use crate::trace::order::{FrequencyRow, FrequencyWindow, Item, OrderEvent};
use crate::trace::{Tracer, Work};

const BUCKETS_SHOWN: usize = 40;
const ITEMS_SHOWN: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
struct Bucket {
    uses: u32,
    len: u32,
    lower: Option<Id>,
    higher: Option<Id>,
    oldest: Option<Id>,
    newest: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Node<T> {
    item: T,
    bucket: Id,
    older: Option<Id>,
    newer: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FrequencyBuckets<T> {
    buckets: Arena<Bucket>,
    nodes: Arena<Node<T>>,
    lowest: Option<Id>,
}

impl<T: Copy + Default> FrequencyBuckets<T> {
    pub const NODE_BYTES: usize = size_of::<Node<T>>();

    /// Adds an item with one use.
    pub fn insert(&mut self, item: T, names: &impl Fn(T) -> Item, tracer: &Tracer) -> Id {
        let id = self.nodes.insert(Node { item, ..Node::default() });
        let bucket = self.bucket_above(None, 1, tracer);
        self.join(id, bucket, tracer);
        self.report_count(id, names, tracer);
        id
    }

    /// For copying the buckets in order: adds an item after `last`, which has no more uses.
    pub fn append(&mut self, item: T, uses: u32, last: Option<Id>) -> Id {
        let (id, quiet) = (self.nodes.insert(Node { item, ..Node::default() }), Tracer::off());
        let highest = last.map(|last| self.nodes[last].bucket);
        let same = highest.filter(|&highest| self.buckets[highest].uses == uses);
        let bucket = same.unwrap_or_else(|| self.bucket_above(highest, uses, &quiet));
        self.join(id, bucket, &quiet);
        id
    }

    pub fn count_use(&mut self, id: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) {
        let from = self.nodes[id].bucket;
        let Some(uses) = self.buckets[from].uses.checked_add(1) else { return };
        let to = self.bucket_above(Some(from), uses, tracer);
        self.leave(id, tracer);
        self.join(id, to, tracer);
        self.report_count(id, names, tracer);
    }

    pub fn remove(&mut self, id: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) {
        let uses = self.uses(id);
        self.leave(id, tracer);
        let item = self.nodes.remove(id).item;
        tracer
            .step(|| (OrderEvent::Uncounted { key: names(item).key, uses }, self.window(0, names)));
    }

    /// The bucket for `uses`, which belongs just above `lower`; made if it is missing.
    fn bucket_above(&mut self, lower: Option<Id>, uses: u32, tracer: &Tracer) -> Id {
        let higher = lower.map_or(self.lowest, |lower| self.buckets[lower].higher);
        if let Some(existing) = higher.filter(|&higher| self.buckets[higher].uses == uses) {
            return existing;
        }
        let id = self.buckets.insert(Bucket { uses, ..Bucket::default() });
        self.adjoin(lower, Some(id), tracer);
        self.adjoin(Some(id), higher, tracer);
        id
    }

    fn adjoin(&mut self, lower: Option<Id>, higher: Option<Id>, tracer: &Tracer) {
        tracer.count(Work::PointerWritten, 1 + usize::from(higher.is_some()));
        match lower {
            Some(lower) => self.buckets[lower].higher = higher,
            None => self.lowest = higher,
        }
        if let Some(higher) = higher {
            self.buckets[higher].lower = lower;
        }
    }

    fn join(&mut self, id: Id, bucket: Id, tracer: &Tracer) {
        // The node's three pointers, and the two that now lead to it.
        tracer.count(Work::PointerWritten, 5);
        let older = self.buckets[bucket].newest.replace(id);
        match older {
            Some(older) => self.nodes[older].newer = Some(id),
            None => self.buckets[bucket].oldest = Some(id),
        }
        self.buckets[bucket].len += 1;
        self.nodes[id] = Node { item: self.nodes[id].item, bucket, older, newer: None };
    }

    fn leave(&mut self, id: Id, tracer: &Tracer) {
        tracer.count(Work::PointerWritten, 2);
        let Node { bucket, older, newer, .. } = self.nodes[id];
        match older {
            Some(older) => self.nodes[older].newer = newer,
            None => self.buckets[bucket].oldest = newer,
        }
        match newer {
            Some(newer) => self.nodes[newer].older = older,
            None => self.buckets[bucket].newest = older,
        }
        self.buckets[bucket].len -= 1;
        if self.buckets[bucket].len == 0 {
            let Bucket { lower, higher, .. } = self.buckets.remove(bucket);
            self.adjoin(lower, higher, tracer);
        }
    }

    pub fn uses(&self, id: Id) -> u32 {
        self.buckets[self.nodes[id].bucket].uses
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The memory of removed nodes and buckets, which new ones will reuse.
    pub fn vacant_bytes(&self) -> usize {
        self.nodes.vacant_bytes() + self.buckets.vacant_bytes()
    }

    /// Every item with its uses, best victim first.
    pub fn iter(&self) -> impl Iterator<Item = (T, u32)> {
        self.rising().flat_map(|bucket| self.items_of(bucket).map(|item| (item, bucket.uses)))
    }

    fn rising(&self) -> impl Iterator<Item = &Bucket> {
        std::iter::successors(self.lowest, |&id| self.buckets[id].higher)
            .map(|id| &self.buckets[id])
    }

    fn items_of(&self, bucket: &Bucket) -> impl Iterator<Item = T> {
        std::iter::successors(bucket.oldest, |&id| self.nodes[id].newer)
            .map(|id| self.nodes[id].item)
    }

    pub fn window(&self, skipped: usize, names: &impl Fn(T) -> Item) -> FrequencyWindow {
        let row = |bucket: &Bucket| FrequencyRow {
            uses: bucket.uses,
            len: bucket.len as usize,
            items: self.items_of(bucket).take(ITEMS_SHOWN).map(names).collect(),
        };
        let bucket_count = self.buckets.len();
        let skipped = skipped.min(bucket_count.saturating_sub(1));
        let buckets = self.rising().skip(skipped).take(BUCKETS_SHOWN).map(row).collect();
        FrequencyWindow { len: self.len(), bucket_count, buckets }
    }

    fn report_count(&self, id: Id, names: &impl Fn(T) -> Item, tracer: &Tracer) {
        tracer.step(|| {
            let key = names(self.nodes[id].item).key;
            (OrderEvent::Counted { key, uses: self.uses(id) }, self.window(0, names))
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn orders_by_uses_then_by_age(
            operations in prop::collection::vec((0..12_usize, prop::bool::weighted(0.8)), 0..120),
        ) {
            let (mut order, tracer) = (FrequencyBuckets::default(), Tracer::off());
            let mut model: BTreeMap<usize, (u32, usize, Id)> = BTreeMap::new();
            for (time, (item, keep)) in operations.into_iter().enumerate() {
                match model.remove(&item) {
                    Some((uses, _, id)) if keep => {
                        order.count_use(id, &Item::numbered, &tracer);
                        model.insert(item, (uses + 1, time, id));
                    }
                    Some((_, _, id)) => order.remove(id, &Item::numbered, &tracer),
                    None => drop(model.insert(item, (1, time, order.insert(item, &Item::numbered, &tracer)))),
                }
                let mut sorted: Vec<_> = model.iter().collect();
                sorted.sort_by_key(|(_, place)| **place);
                prop_assert!(order.iter().eq(sorted.iter().map(|(item, place)| (**item, place.0))));
                prop_assert!(order.rising().all(|bucket| bucket.len > 0));
            }
        }
    }
}
