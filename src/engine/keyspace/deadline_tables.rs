//! Redis's way with deadlines: a second hash table, and a cycle that samples it.
//!
//! The table is in no order, so nothing says which key is next. Ten times a second a cursor moves
//! on by twenty keys and deletes those that are due. If many were, it is likely that more are,
//! and it goes round again. A dead key may wait long for the cursor, but no write pays O(log n).

use super::windows::{EXACT_UP_TO, KEYS_SHOWN, count_among};
use super::{DATABASES, Keyspace};
use crate::engine::settings::Expiry;
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::structures::hash_table::{HashTable, TableConfig};
use crate::trace::expiry::{Deadline, DeadlinesEvent, DeadlinesWindow};
use crate::trace::{Figure, Timestamp, Tracer, Work};

const KEYS_PER_ROUND: usize = 20;
const BUCKETS_PER_ROUND: usize = 400;
/// A round with more than this share of dead keys is followed by another.
const TOLERATED_DEAD_PERCENT: usize = 10;
/// Redis stops a cycle after 25 ms. We count instead, so that a run can be repeated.
const ROUNDS_PER_CYCLE: usize = 1000;

/// A key's entry in the keyspace, and its deadline.
pub(super) type DeadlineTable = HashTable<(Id, Timestamp)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct DeadlineTables {
    tables: Vec<DeadlineTable>,
    cursors: [u64; DATABASES],
    /// Where the next cycle starts, so that a busy database cannot starve the others.
    next_table: usize,
    last_sample: Vec<(Bytes, Id, Timestamp)>,
    sampled_at: Timestamp,
}

impl DeadlineTables {
    pub fn new(config: TableConfig) -> Self {
        Self {
            tables: vec![HashTable::new(config); DATABASES],
            cursors: [0; DATABASES],
            next_table: 0,
            last_sample: Vec::new(),
            sampled_at: Timestamp::default(),
        }
    }

    pub fn table(&self, table: u8) -> &DeadlineTable {
        &self.tables[usize::from(table)]
    }

    pub fn set(&mut self, handle: Handle, key: &Bytes, deadline: Timestamp) {
        let (table, quiet) = (&mut self.tables[usize::from(handle.table)], Tracer::off());
        // A sample of keys that are all gone would say nothing about the new ones.
        if table.is_empty() {
            self.last_sample.clear();
        }
        match table.lookup(key, &quiet) {
            Ok(id) => *table.value_mut(id) = (handle.id, deadline),
            // Cloning shares a long key's bytes with the keyspace.
            Err(vacancy) => _ = table.fill(vacancy, key.clone(), (handle.id, deadline), &quiet),
        }
    }

    pub fn remove(&mut self, table: u8, key: &[u8]) {
        self.tables[usize::from(table)].remove(key, &Tracer::off());
    }

    pub fn bytes(&self) -> usize {
        self.tables.iter().filter(|table| !table.is_empty()).map(HashTable::own_bytes).sum()
    }

    pub fn is_resizing(&self) -> bool {
        self.tables.iter().any(HashTable::is_resizing)
    }

    pub fn migrate(&mut self, buckets: usize) {
        if let Some(table) = self.tables.iter_mut().find(|table| table.is_resizing()) {
            table.migrate(buckets, &Tracer::off());
        }
    }

    /// Moves one table's cursor on by a round. Returns false once it has been all the way round.
    fn sample(&mut self, index: usize, now: Timestamp) -> bool {
        let (table, cursor) = (&self.tables[index], &mut self.cursors[index]);
        self.last_sample.clear();
        self.sampled_at = now;
        for _ in 0..BUCKETS_PER_ROUND {
            *cursor = table.scan(*cursor, &Tracer::off(), |id| {
                let (entry, deadline) = *table.value(id);
                self.last_sample.push((table.key(id).clone(), entry, deadline));
            });
            if *cursor == 0 || self.last_sample.len() >= KEYS_PER_ROUND {
                break;
            }
        }
        *cursor != 0
    }
}

impl Keyspace {
    pub(super) fn sampling_cycle(&mut self, tracer: &Tracer) {
        let mut rounds = 0;
        for _ in 0..DATABASES {
            let Some(tables) = &mut self.deadline_tables else { return };
            let table = tables.next_table;
            tables.next_table = (table + 1) % DATABASES;
            while self.sampling_round(table, tracer) {
                rounds += 1;
                if rounds == ROUNDS_PER_CYCLE {
                    return;
                }
            }
        }
    }

    /// Returns whether another round is called for.
    fn sampling_round(&mut self, table: usize, tracer: &Tracer) -> bool {
        let tables = self.deadline_tables.as_mut();
        let Some(tables) = tables.filter(|tables| !tables.tables[table].is_empty()) else {
            return false;
        };
        let unfinished = tables.sample(table, self.now);
        let keys = tables.last_sample.len();
        let dead = tables.last_sample.iter().filter(|(_, _, deadline)| *deadline <= self.now);
        let dead: Vec<Id> = dead.map(|(_, id, _)| *id).collect();
        let again = unfinished && (keys == 0 || dead.len() * 100 / keys > TOLERATED_DEAD_PERCENT);
        tracer.count(Work::Visited, keys);
        self.report_deadlines(tracer, || DeadlinesEvent::Sampled { keys, due: dead.len(), again });
        for id in dead {
            self.expire(Handle { table: table as u8, id }, false, tracer);
        }
        again
    }

    /// Keys past their deadline that still hold memory.
    pub fn dead_keys(&self) -> Figure {
        let tables = self.deadline_tables.iter().flat_map(|tables| &tables.tables);
        let limit = if self.volatile_len() <= EXACT_UP_TO { EXACT_UP_TO } else { EXACT_UP_TO / 20 };
        let deadlines = tables.flat_map(|table| table.spread(limit).map(|id| table.value(id).1));
        count_among(deadlines.map(|deadline| deadline <= self.now), self.volatile_len())
    }

    pub(super) fn deadlines_window(&self, scroll: usize) -> DeadlinesWindow {
        let describe = |key: &Bytes, deadline: Timestamp| Deadline { key: key.label(), deadline };
        let tables = self.deadline_tables.as_ref();
        let all = || tables.into_iter().flat_map(|tables| &tables.tables);
        let len = all().map(HashTable::len).sum::<usize>();
        let skipped = scroll.min(len.saturating_sub(1));
        let keys = all().flat_map(HashTable::iter).skip(skipped).take(KEYS_SHOWN);
        let sample = tables.iter().flat_map(|tables| &tables.last_sample).take(KEYS_SHOWN);
        DeadlinesWindow {
            sampling: self.settings.expiry == Expiry::Sampling,
            len,
            dead: self.dead_keys(),
            last_sample: sample.map(|(key, _, deadline)| describe(key, *deadline)).collect(),
            sampled_at: tables.map_or(self.now, |tables| tables.sampled_at),
            skipped,
            keys: keys.map(|(key, (_, deadline))| describe(key, *deadline)).collect(),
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
