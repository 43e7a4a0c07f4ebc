//! Redis's way with deadlines: a second hash table, and a cycle that samples it.
//!
//! The table is in no order, so nothing says which key is next. Ten times a second a cursor moves
//! on by twenty keys and deletes those that are due. If many were, it is likely that more are,
//! and it goes round again. A dead key may wait long for the cursor, but no write pays O(log n).
//!
//! As in Redis 8, the deadline itself is in the key's entry, and the table only points there.

use smallvec::SmallVec;

use super::compaction::FEWEST_VACANT;
use super::databases::Databases;
use super::expiry::Finder;
use super::keys::Keys;
use super::windows::{EXACT_UP_TO, KEYS_SHOWN, count_among};
use super::{DATABASES, Entry, Keyspace};
use crate::engine::settings::Expiry;
use crate::structures::arena::{Arena, Id};
use crate::structures::handle::{Handle, NewHandles};
use crate::structures::hash_table::{ChainedTable, Entries, PREFETCH_BATCH, TableConfig};
use crate::structures::prices;
use crate::trace::expiry::{Deadline, DeadlinesEvent, DeadlinesWindow, ExpiryChart};
use crate::trace::{Figure, Timestamp, Tracer, Work};

const KEYS_PER_ROUND: usize = 20;
const BUCKETS_PER_ROUND: usize = 400;
/// A round with more than this share of dead keys is followed by another.
const TOLERATED_DEAD_PERCENT: usize = 10;
/// Redis stops a cycle after 25 ms. We count instead, so that a run can be repeated.
const ROUNDS_PER_CYCLE: usize = 1000;

/// The ids of the entries that have a TTL. Each is filed under the hash of the entry's key.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Owners(Arena<[u8; prices::DEADLINE_TABLE_ENTRY]>);

impl Entries for Owners {
    fn key(&self, id: Id) -> &[u8] {
        &self.0[id]
    }
}

pub(super) type DeadlineTable = ChainedTable<Owners>;

impl DeadlineTable {
    /// The keyspace's entry that one of this table's own stands for.
    pub(super) fn owner(&self, id: Id) -> Id {
        Id::from_bytes(self.entries().0[id])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct DeadlineTables {
    tables: Vec<DeadlineTable>,
    cursors: [u64; DATABASES],
    /// Where the next cycle starts, so that a busy database cannot starve the others.
    next_table: usize,
    last_sample: Vec<Deadline>,
    sampled_at: Timestamp,
}

impl DeadlineTables {
    pub fn new(config: TableConfig) -> Self {
        Self {
            tables: vec![DeadlineTable::new(config); DATABASES],
            cursors: [0; DATABASES],
            next_table: 0,
            last_sample: Vec::new(),
            sampled_at: Timestamp::default(),
        }
    }

    pub fn table(&self, table: u8) -> &DeadlineTable {
        &self.tables[usize::from(table)]
    }

    /// `hash` is that of the key.
    pub fn add(&mut self, handle: Handle, hash: u32) {
        let (table, quiet) = (&mut self.tables[usize::from(handle.table)], Tracer::off());
        // A sample of keys that are all gone would say nothing about the new ones.
        if table.is_empty() {
            self.last_sample.clear();
        }
        let owner = handle.id.to_bytes();
        if let Err(vacancy) = table.lookup_hashed(&owner, hash, &quiet) {
            table.insert_with(vacancy, usize::MAX, &quiet, |owners| owners.0.insert(owner));
        }
    }

    pub fn remove(&mut self, handle: Handle, hash: u32) {
        let (table, quiet) = (&mut self.tables[usize::from(handle.table)], Tracer::off());
        if let Ok(id) = table.lookup_hashed(&handle.id.to_bytes(), hash, &quiet) {
            table.remove_with(id, &quiet, |owners| owners.0.remove(id));
        }
        if table.vacant_places() >= FEWEST_VACANT || table.entries().0.is_mostly_vacant() {
            table.compact_with(|owners| owners.0.compact());
        }
    }

    /// Follows the entries of `databases` that have moved.
    pub fn renumber(&mut self, new: &NewHandles, databases: &Databases) {
        for ((own, new_ids), (_, all)) in self.tables.iter_mut().zip(&new.0).zip(databases.tables())
        {
            for (old, new) in new_ids.moves() {
                if let Some(id) = own.search(&old.to_bytes(), all.hash_at(new), &Tracer::off()) {
                    own.entries_mut().0[id] = new.to_bytes();
                }
            }
        }
    }

    pub fn bytes(&self, entry_price: usize) -> usize {
        let in_use = self.tables.iter().filter(|table| !table.is_empty());
        in_use.map(|table| table.bytes(entry_price)).sum()
    }

    pub fn bytes_in(&self, table: u8, entry_price: usize) -> usize {
        let table = &self.tables[usize::from(table)];
        if table.is_empty() { 0 } else { table.bytes(entry_price) }
    }

    pub fn vacant_bytes(&self) -> usize {
        let of = |table: &DeadlineTable| {
            table.entries().0.vacant_bytes() + table.vacant_places() * prices::CHAIN_LINK
        };
        self.tables.iter().map(of).sum()
    }

    pub fn is_resizing(&self) -> bool {
        self.tables.iter().any(DeadlineTable::is_resizing)
    }

    pub fn migrate(&mut self, buckets: usize) {
        if let Some(table) = self.tables.iter_mut().find(|table| table.is_resizing()) {
            table.migrate(buckets, &Tracer::off());
        }
    }

    /// Moves one table's cursor on by a round. Returns the keys that it passed, and the cursor,
    /// which is 0 once it has been all the way round.
    fn sample(&mut self, table: u8) -> (Vec<Handle>, u64) {
        let (own, cursor) =
            (&self.tables[usize::from(table)], &mut self.cursors[usize::from(table)]);
        let mut sample = Vec::with_capacity(2 * KEYS_PER_ROUND);
        for _ in 0..BUCKETS_PER_ROUND {
            *cursor = own.scan(*cursor, &Tracer::off(), |id| {
                sample.push(Handle { table, id: own.owner(id) })
            });
            if *cursor == 0 || sample.len() >= KEYS_PER_ROUND {
                break;
            }
        }
        (sample, *cursor)
    }
}

fn describe(entry: Entry) -> Deadline {
    Deadline { key: entry.label(), deadline: entry.deadline().unwrap_or(Timestamp::NEVER) }
}

impl Keys {
    /// The entries that `pick` chooses from each table of deadlines.
    fn with_deadlines<'a, I: Iterator<Item = Id> + 'a>(
        &'a self,
        pick: impl Fn(&'a DeadlineTable) -> I + 'a,
    ) -> impl Iterator<Item = Entry<'a>> {
        let tables = self.deadline_tables.iter().flat_map(|tables| &tables.tables);
        tables
            .zip(self.databases.tables())
            .flat_map(move |(own, (_, all))| pick(own).map(move |id| all.entry(own.owner(id))))
    }

    fn is_due(&self, entry: Entry) -> bool {
        entry.deadline().is_some_and(|deadline| deadline <= self.now)
    }
}

impl Keyspace {
    pub(super) fn sampling_cycle(&mut self, tracer: &Tracer) {
        let mut rounds = 0;
        for _ in 0..DATABASES {
            let Some(tables) = &mut self.keys.deadline_tables else { return };
            let table = tables.next_table;
            tables.next_table = (table + 1) % DATABASES;
            while self.sampling_round(table as u8, tracer) {
                rounds += 1;
                if rounds == ROUNDS_PER_CYCLE {
                    return;
                }
            }
        }
    }

    /// Returns whether another round is called for.
    fn sampling_round(&mut self, table: u8, tracer: &Tracer) -> bool {
        let Keys { deadline_tables, databases, now, .. } = &mut self.keys;
        let Some(tables) =
            deadline_tables.as_mut().filter(|tables| !tables.table(table).is_empty())
        else {
            return false;
        };
        let (mut sample, cursor) = tables.sample(table);
        let ids: SmallVec<[Id; PREFETCH_BATCH]> = sample.iter().map(|handle| handle.id).collect();
        databases[table].entries().prefetch(&ids);
        databases[table].prefetch_around(&ids);
        let shown = sample
            .iter()
            .take(KEYS_SHOWN)
            .map(|handle| describe(databases[table].entry(handle.id)));
        tables.last_sample.clear();
        tables.last_sample.extend(shown);
        tables.sampled_at = *now;

        let keys = sample.len();
        sample.retain(|&handle| self.keys.is_due(self.entry(handle)));
        let due = sample.len();
        let again = cursor != 0 && (keys == 0 || due * 100 / keys > TOLERATED_DEAD_PERCENT);
        tracer.count(Work::Visited, keys);
        if let Some(history) = &mut self.expiry_history {
            history.note_round(keys, self.keys.now);
        }
        self.report_deadlines(tracer, || DeadlinesEvent::Sampled { keys, due, again });
        sample.into_iter().for_each(|handle| self.expire(handle, Finder::Sweep, tracer));
        again
    }

    /// The deadlines of all the keys that have one, or of an even spread if they are many.
    fn surveyed_deadlines(&self) -> Vec<Timestamp> {
        let limit = if self.volatile_len() <= EXACT_UP_TO { EXACT_UP_TO } else { EXACT_UP_TO / 32 };
        let entries = self.keys.with_deadlines(move |table| table.spread(limit));
        entries.filter_map(|entry| entry.deadline()).collect()
    }

    /// Keys past their deadline that still hold memory.
    pub fn dead_keys(&self) -> Figure {
        self.dead_among(&self.surveyed_deadlines())
    }

    fn dead_among(&self, surveyed: &[Timestamp]) -> Figure {
        count_among(surveyed.iter().map(|&deadline| deadline <= self.now()), self.volatile_len())
    }

    fn expiry_chart(&self, surveyed: &[Timestamp]) -> Option<ExpiryChart> {
        self.expiry_history.as_ref()?.chart(surveyed, self.volatile_len(), self.now())
    }

    pub(super) fn deadlines_window(&self, scroll: usize) -> DeadlinesWindow {
        let tables = self.keys.deadline_tables.as_ref();
        let len =
            tables.iter().flat_map(|tables| &tables.tables).map(DeadlineTable::len).sum::<usize>();
        let skipped = scroll.min(len.saturating_sub(1));
        let shown = self.keys.with_deadlines(|table| table.ids()).skip(skipped).take(KEYS_SHOWN);
        let surveyed = self.surveyed_deadlines();
        DeadlinesWindow {
            sampling: self.settings().expiry == Expiry::Sampling,
            len,
            dead: self.dead_among(&surveyed),
            chart: self.expiry_chart(&surveyed),
            last_sample: tables.map(|tables| tables.last_sample.clone()).unwrap_or_default(),
            sampled_at: tables.map_or(self.now(), |tables| tables.sampled_at),
            skipped,
            keys: shown.map(describe).collect(),
        }
    }

    /// Where there is a heap, the panel shows that instead.
    #[inline(always)]
    pub(super) fn report_deadlines(&self, tracer: &Tracer, event: impl FnOnce() -> DeadlinesEvent) {
        if self.heap.is_none() {
            tracer.step(|| (event(), self.deadlines_window(0)));
        }
    }
}
