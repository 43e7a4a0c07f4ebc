//! The entries of a stream: a radix tree of listpacks.
//!
//! **Idea.** Entries arrive in the order of their IDs, so each goes at the end of the last listpack
//! (see `pack.rs`). When that is full, the entry starts a new one. A [`RadixTree`] maps the ID of
//! each listpack's first entry, its *base*, to the listpack. The tree finds the place, and the
//! listpacks save the memory: there is one tree node for a hundred entries, not one for each.
//!
//! **Example.** With three entries to a listpack, the IDs 10-0, 10-1, 12-0, 15-0 and 19-0 are kept
//! like this, each as its difference from its base:
//!
//! ```text
//! 10-0 ──▶ [ +0-0 │ +0-1 │ +2-0 ]
//! 15-0 ──▶ [ +0-0 │ +4-0 ]
//! ```
//!
//! To find 12-0, ask the tree for the greatest base that is not above it, which is 10-0, and walk
//! that listpack. To delete it, set a flag in it. A listpack is freed when its last live entry goes.
//!
//! **Invariant.** Live entries are in the order of their IDs, within listpacks and across them. Each
//! listpack has a live entry. `last_id` is at least the ID of every live entry, and a new entry's
//! ID is above it, so deleting an entry never frees its ID.
//!
//! **Cost.** Adding is O(1). Finding is O(1) in the tree and O(K) in a listpack of K entries, and
//! each further entry of a range is O(1). Trimming is O(1) for each whole listpack.

mod pack;
mod reading;
mod removing;
#[cfg(test)]
mod tests;
mod window;

pub use self::pack::{Entry, Field, Pack};
pub use self::reading::Query;
pub use self::removing::{Keep, Trim};
pub use self::window::{Frame, Onlooker};
use super::listpack::Listpack;
use super::radix_tree::RadixTree;
use super::value_prices::STREAM_EDGE;
use crate::trace::Work;
use crate::trace::stream::{LogEvent, StreamId};

/// When a listpack is full. Zero means no limit.
#[derive(Clone, Copy, Debug)]
pub struct PackLimits {
    pub entries: usize,
    pub bytes: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StreamLog {
    packs: RadixTree<Pack>,
    totals: Totals,
    /// Of the first live entry, or 0-0.
    first_id: StreamId,
    history: History,
}

/// What a log remembers of entries that may be gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub last_id: StreamId,
    pub entries_added: i64,
    /// The greatest ID that was deleted by name, or 0-0. Trimming does not count.
    pub greatest_deleted: StreamId,
}

/// Sums over listpacks, of what is live in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Totals {
    entries: usize,
    fields: usize,
    payload_bytes: usize,
    allocated_bytes: usize,
}

impl Totals {
    /// One listpack's share changed.
    fn replace(&mut self, old: Self, new: Self) {
        self.entries = self.entries - old.entries + new.entries;
        self.fields = self.fields - old.fields + new.fields;
        self.payload_bytes = self.payload_bytes - old.payload_bytes + new.payload_bytes;
        self.allocated_bytes = self.allocated_bytes - old.allocated_bytes + new.allocated_bytes;
    }
}

impl PackLimits {
    /// The limit that keeps these fields out of `pack`, and whether it is the one on entries.
    fn reached_by(self, pack: &Pack, fields: &[Field]) -> Option<(usize, bool)> {
        let most_bytes = match self.bytes {
            1..Listpack::MOST_BYTES => self.bytes,
            _ => Listpack::MOST_BYTES,
        };
        let header = pack.header();
        if pack.bytes() + text_bytes(fields) >= most_bytes {
            return Some((most_bytes, false));
        }
        (1..=header.live + header.deleted).contains(&self.entries).then_some((self.entries, true))
    }
}

/// The length of all the names and values.
pub fn text_bytes(fields: &[Field]) -> usize {
    fields.iter().map(|[name, value]| name.len() + value.len()).sum()
}

impl StreamLog {
    pub fn len(&self) -> usize {
        self.totals.entries
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The fields of all the entries.
    pub fn field_count(&self) -> usize {
        self.totals.fields
    }

    pub fn pack_count(&self) -> usize {
        self.packs.len()
    }

    /// The tree's root, forks and leaves.
    pub fn node_count(&self) -> usize {
        1 + self.packs.edge_count()
    }

    /// The values, and the field names that are stored.
    pub fn payload_bytes(&self) -> usize {
        self.totals.payload_bytes
    }

    pub fn allocated_bytes(&self) -> usize {
        self.totals.allocated_bytes + self.packs.edge_count() * STREAM_EDGE
    }

    /// 0-0 if there is no entry.
    pub fn first_id(&self) -> StreamId {
        self.first_id
    }

    pub fn history(&self) -> History {
        self.history
    }

    /// `history.last_id` must not be below a live entry's ID.
    pub fn rewrite_history(&mut self, history: History, onlooker: Onlooker) {
        self.history = history;
        onlooker.report(self, None, || LogEvent::LastIdSet { id: history.last_id });
    }

    /// `id` must be above the last ID, and there must be a field.
    pub fn append(
        &mut self,
        id: StreamId,
        fields: &[Field],
        limits: PackLimits,
        onlooker: Onlooker,
    ) {
        if self.is_empty() {
            self.first_id = id;
        }
        self.history.last_id = id;
        self.history.entries_added = self.history.entries_added.wrapping_add(1);
        onlooker.tracer.count(Work::Visited, 1);
        if let Some((key, pack)) = self.packs.last_mut() {
            let base = StreamId::of_number(key);
            let Some((limit, is_of_entries)) = limits.reached_by(pack, fields) else {
                let before = pack.totals();
                let shares_names = pack.push(id.difference_from(base), fields);
                self.totals.replace(before, pack.totals());
                let appended = || LogEvent::Appended { id, base, shares_names };
                return onlooker.report(self, Some(id), appended);
            };
            pack.seal();
            onlooker.report(self, Some(id), || LogEvent::PackFull { base, limit, is_of_entries });
        }
        self.add_pack(id, fields, onlooker);
    }

    fn add_pack(&mut self, id: StreamId, fields: &[Field], onlooker: Onlooker) {
        if let Some(depth) = self.packs.split_edge(id.number()) {
            onlooker.tracer.count(Work::PointerWritten, 2);
            onlooker.report(self, Some(id), || LogEvent::EdgeSplit { id, depth });
        }
        let mut pack = Pack::for_names_of(fields);
        pack.push((0, 0), fields);
        self.totals.replace(Totals::default(), pack.totals());
        let depth = self.packs.attach(id.number(), pack).unwrap_or_default();
        onlooker.tracer.count(Work::PointerWritten, 1);
        onlooker.report(self, Some(id), || LogEvent::PackAdded { id, depth });
    }
}
