//! A consumer group: a cursor, and the entries that were delivered but not yet acknowledged.
//!
//! Each pending entry is in two radix trees: the group's, which says who has it and since when, and
//! that consumer's own. So both "who has this entry?" and "what do I have?" need no search through
//! the rest. Neither tree holds the entry's fields, which stay in the log.

use std::collections::BTreeMap;

use super::groups::Sums;
use super::{Reader, StreamId};
use crate::engine::value::Size;
use crate::structures::bytes::Bytes;
use crate::structures::prices;
use crate::structures::radix_tree::{Direction, RadixTree};
use crate::trace::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The last ID that it delivered.
    pub cursor: StreamId,
    /// How many entries were ever added up to the cursor, if that is known.
    pub entries_read: Option<i64>,
    pending: RadixTree<Delivery>,
    consumers: BTreeMap<Bytes, Consumer>,
    consumer_sums: Sums,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub consumer: Bytes,
    pub at: Timestamp,
    pub count: i64,
}

impl Delivery {
    pub fn idle_ms(&self, now: Timestamp) -> i64 {
        now.ms_since(self.at).max(0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consumer {
    pending: RadixTree<()>,
    /// When it last asked for anything.
    pub seen_at: Timestamp,
    /// When it was last given an entry.
    pub active_at: Option<Timestamp>,
}

impl Consumer {
    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    fn sums(&self, name: &[u8]) -> Sums {
        let own_bytes = prices::STREAM_CONSUMER + self.pending.edge_count() * prices::OWNED_EDGE;
        Sums::of_record(name, own_bytes)
    }
}

impl Group {
    pub(super) fn new(cursor: StreamId, entries_read: Option<i64>) -> Self {
        let (pending, consumers, consumer_sums) = Default::default();
        Self { cursor, entries_read, pending, consumers, consumer_sums }
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    pub fn delivery(&self, id: StreamId) -> Option<&Delivery> {
        self.pending.get(id.number())
    }

    pub fn pending_from(
        &self,
        from: StreamId,
        direction: Direction,
    ) -> impl Iterator<Item = (StreamId, &Delivery)> {
        let pending = self.pending.walk(from.number(), direction);
        pending.map(|(key, delivery)| (StreamId::of_number(key), delivery))
    }

    /// One consumer's pending entries from `from` on, through its own tree.
    pub fn pending_of<'a>(
        &'a self,
        consumer: &[u8],
        from: StreamId,
    ) -> impl Iterator<Item = (StreamId, &'a Delivery)> + use<'a> {
        let own = self.consumers.get(consumer).into_iter();
        let keys = own.flat_map(move |own| own.pending.walk(from.number(), Direction::Forward));
        keys.filter_map(|(key, ())| Some((StreamId::of_number(key), self.pending.get(key)?)))
    }

    pub fn consumer(&self, name: &[u8]) -> Option<&Consumer> {
        self.consumers.get(name)
    }

    /// In the order of their names.
    pub fn consumers(&self) -> impl ExactSizeIterator<Item = (&Bytes, &Consumer)> {
        self.consumers.iter()
    }

    /// The most that a stream of this `size` can take once `consumer` has this many more entries.
    pub fn size_after_handing(&self, size: Size, consumer: &[u8], entries: usize) -> Size {
        let is_new = self.consumer(consumer).is_none();
        let new = if is_new {
            Sums::of_record(consumer, prices::STREAM_CONSUMER)
        } else {
            Sums::default()
        };
        // In each of the two trees, a key adds its own edge and may split another.
        let edges = entries.saturating_mul(2 * (prices::PENDING_EDGE + prices::OWNED_EDGE));
        let allocated = (size.allocated + new.allocated_bytes).saturating_add(edges);
        Size { payload: size.payload + new.name_bytes, allocated, ..size }
    }

    pub(super) fn sums(&self, name: &[u8]) -> Sums {
        let own_bytes = prices::STREAM_GROUP + self.pending.edge_count() * prices::PENDING_EDGE;
        let mut sums = Sums::of_record(name, own_bytes);
        sums.replace(Sums::default(), self.consumer_sums);
        Sums { records: sums.records + self.pending.len(), ..sums }
    }

    /// True if the consumer is new.
    pub(super) fn greet(&mut self, Reader { consumer: name, now, .. }: Reader) -> bool {
        if let Some(known) = self.consumers.get_mut(name) {
            known.seen_at = now;
            return false;
        }
        let consumer = Consumer { pending: RadixTree::default(), seen_at: now, active_at: None };
        self.consumer_sums.replace(Sums::default(), consumer.sums(name));
        self.consumers.insert(name.into(), consumer);
        true
    }

    pub(super) fn remove_consumer(&mut self, name: &[u8]) -> Option<usize> {
        let consumer = self.consumers.remove(name)?;
        self.consumer_sums.replace(consumer.sums(name), Sums::default());
        for (key, ()) in consumer.pending.walk(0, Direction::Forward) {
            self.pending.remove(key);
        }
        Some(consumer.pending.len())
    }

    /// Makes an entry pending with a consumer that was greeted, whoever had it before.
    pub(super) fn hand_over(&mut self, id: StreamId, to: Reader, at: Timestamp, count: i64) {
        // The group's own copy of the name, which the deliveries share.
        let Some((name, _)) = self.consumers.get_key_value(to.consumer) else { return };
        let delivery = Delivery { consumer: name.clone(), at, count };
        self.release(id);
        self.pending.insert(id.number(), delivery);
        self.change_consumer(to.consumer, |consumer| {
            consumer.pending.insert(id.number(), ());
            consumer.active_at = Some(to.now);
        });
    }

    /// Counts one more delivery to the same consumer, and gives the new count.
    pub(super) fn deliver_again(&mut self, id: StreamId, now: Timestamp) -> Option<i64> {
        let delivery = self.pending.get_mut(id.number())?;
        (delivery.at, delivery.count) = (now, delivery.count.wrapping_add(1));
        Some(delivery.count)
    }

    /// Takes an entry out of both trees.
    pub(super) fn release(&mut self, id: StreamId) -> Option<Delivery> {
        let delivery = self.pending.remove(id.number())?;
        self.change_consumer(&delivery.consumer, |consumer| {
            _ = consumer.pending.remove(id.number())
        });
        Some(delivery)
    }

    fn change_consumer(&mut self, name: &[u8], change: impl FnOnce(&mut Consumer)) {
        if let Some(consumer) = self.consumers.get_mut(name) {
            let before = consumer.sums(name);
            change(consumer);
            self.consumer_sums.replace(before, consumer.sums(name));
        }
    }
}
