//! Finding entries: down the tree to a listpack, and then along it.

use std::cmp::Ordering;

use super::{Entry, Onlooker, StreamLog};
use crate::structures::radix_tree::Direction::{self, Backward, Forward};
use crate::trace::Work;
use crate::trace::stream::{LogEvent, StreamId, Turn};

/// At most `count` entries, from one ID to another, both included.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub from: StreamId,
    pub to: StreamId,
    pub direction: Direction,
    pub count: usize,
}

impl Query {
    pub fn onward_from(from: StreamId, count: usize) -> Self {
        Self { from, to: StreamId::MAX, direction: Forward, count }
    }
}

impl StreamLog {
    /// The live entries, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        self.scan(StreamId::MIN, Forward).filter(|entry| !entry.is_deleted())
    }

    /// The newest live entry.
    pub fn last(&self) -> Option<Entry<'_>> {
        self.scan(StreamId::MAX, Backward).find(|entry| !entry.is_deleted())
    }

    /// Whether there is a live entry after `id`.
    pub fn has_entry_after(&self, id: StreamId) -> bool {
        id < self.history.last_id && self.last().is_some_and(|last| last.id > id)
    }

    /// The live entry with this ID.
    pub fn find(&self, id: StreamId, onlooker: Onlooker) -> Option<Entry<'_>> {
        self.live_from(id, Forward, onlooker).next().filter(|entry| entry.id == id)
    }

    /// Hands each entry of a range to `take`.
    pub fn read<'a>(&'a self, query: Query, onlooker: Onlooker, mut take: impl FnMut(Entry<'a>)) {
        let Query { from, to, direction, count } = query;
        let in_range = (self.live_from(from, direction, onlooker))
            .take_while(|entry| !direction.meets_sooner(to, entry.id));
        let (mut found, mut ends) = (0, None::<[StreamId; 2]>);
        for entry in in_range.take(count) {
            let (id, base) = (entry.id, entry.base);
            onlooker.report(self, Some(id), || LogEvent::Read { id, base });
            (found, ends) = (found + 1, Some([ends.map_or(id, |[first, _]| first), id]));
            take(entry);
        }
        let last = ends.map(|[_, last]| last);
        onlooker.report(self, last, || LogEvent::Returned { count: found, ends });
    }

    fn live_from(
        &self,
        from: StreamId,
        direction: Direction,
        onlooker: Onlooker,
    ) -> impl Iterator<Item = Entry<'_>> {
        if onlooker.tracer.is_counting() {
            self.report_descent(from, direction, onlooker);
        }
        self.scan(from, direction).filter(move |entry| {
            let (id, is_deleted) = (entry.id, entry.is_deleted());
            let is_passed = is_deleted || direction.meets_sooner(id, from);
            onlooker.tracer.count(Work::Visited, 1);
            if is_passed {
                onlooker.report(self, Some(id), || LogEvent::Passed { id, is_deleted });
            }
            !is_passed
        })
    }

    /// The base of the only listpack that can hold `id`: the greatest that is not above it.
    pub(super) fn base_for(&self, id: StreamId) -> Option<u128> {
        self.packs.nearest(id.number(), Backward).map(|(key, _)| key)
    }

    /// Every entry, deleted or not, of the listpack that can hold `from` and of those beyond it.
    fn scan(&self, from: StreamId, direction: Direction) -> impl Iterator<Item = Entry<'_>> {
        let start = match direction {
            Forward => self.base_for(from).unwrap_or_default(),
            Backward => from.number(),
        };
        let packs = self.packs.walk(start, direction);
        packs.flat_map(move |(key, pack)| direction.along(pack.entries(StreamId::of_number(key))))
    }

    /// A step for each edge on the way to the listpack where a scan starts.
    fn report_descent(&self, wanted: StreamId, direction: Direction, onlooker: Onlooker) {
        let first = || self.packs.first().map(|(key, _)| key).filter(|_| direction == Forward);
        let Some(key) = self.base_for(wanted).or_else(first) else { return };
        let (base, own, other) =
            (StreamId::of_number(key), key.to_be_bytes(), wanted.number().to_be_bytes());
        for bytes in self.packs.path_to(key) {
            let turn = match own[..bytes.end].cmp(&other[..bytes.end]) {
                Ordering::Equal => Turn::Matches,
                Ordering::Greater => Turn::First,
                Ordering::Less if own[..bytes.start] == other[..bytes.start] => Turn::Before,
                Ordering::Less => Turn::Last,
            };
            onlooker.tracer.count(Work::Compared, 1);
            let followed = || LogEvent::Followed { wanted, base, depth: bytes.end, turn };
            onlooker.report(self, Some(base), followed);
        }
    }
}
