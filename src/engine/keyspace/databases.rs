//! The sixteen hash tables, and whole-database operations.

use std::ops::{Index, IndexMut};

use super::entries::{Marks, Table};
use super::windows::Affected;
use super::{Entry, Keyspace};
use crate::engine::ledger::Upheaval;
use crate::structures::bytes::Bytes;
use crate::structures::handle::{Handle, NewHandles};
use crate::structures::hash_table::TableConfig;
use crate::structures::prices;
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Tracer, Work};

pub const DATABASES: usize = 16;

/// Handles name a table rather than a database, so that SWAPDB only swaps two numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Databases {
    tables: Vec<Table>,
    table_of: [u8; DATABASES],
}

impl Databases {
    pub fn new(config: TableConfig) -> Self {
        let tables = vec![Table::new(config); DATABASES];
        Self { tables, table_of: std::array::from_fn(|number| number as u8) }
    }

    #[inline]
    pub fn table_of(&self, database: usize) -> u8 {
        self.table_of[database % DATABASES]
    }

    pub fn number_of(&self, table: u8) -> usize {
        self.table_of.iter().position(|&other| other == table).unwrap_or(0)
    }

    pub fn tables(&self) -> impl Iterator<Item = (u8, &Table)> {
        (0..).zip(&self.tables)
    }

    pub fn handles_in(&self, table: u8) -> impl Iterator<Item = Handle> {
        self[table].ids().map(move |id| Handle { table, id })
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.tables().flat_map(|(table, _)| self.handles_in(table))
    }

    #[inline(always)]
    pub fn marks_mut(&mut self, handle: Handle) -> &mut Marks {
        self[handle.table].entries_mut().marks_mut(handle.id)
    }

    pub fn is_resizing(&self) -> bool {
        self.tables.iter().any(Table::is_resizing)
    }

    pub fn migrate(&mut self, buckets: usize, tracer: &Tracer) {
        if let Some(table) = self.tables.iter_mut().find(|table| table.is_resizing()) {
            table.migrate(buckets, tracer);
        }
    }

    pub fn reconfigure(&mut self, config: TableConfig, tracer: &Tracer) {
        self.tables.iter_mut().for_each(|table| table.reconfigure(config, tracer));
    }

    pub fn compact(&mut self) -> NewHandles {
        NewHandles(self.tables.iter_mut().map(Table::compact).collect())
    }

    pub fn vacant_bytes(&self) -> usize {
        let of = |table: &Table| {
            table.entries().vacant_bytes() + table.vacant_places() * prices::CHAIN_LINK
        };
        self.tables.iter().map(of).sum()
    }
}

impl Index<u8> for Databases {
    type Output = Table;

    #[inline]
    fn index(&self, table: u8) -> &Self::Output {
        &self.tables[usize::from(table)]
    }
}

impl IndexMut<u8> for Databases {
    #[inline]
    fn index_mut(&mut self, table: u8) -> &mut Self::Output {
        &mut self.tables[usize::from(table)]
    }
}

impl Keyspace {
    /// One database's table. It may hold keys that are past their deadline.
    pub fn table(&self, database: usize) -> &Table {
        &self.keys.databases[self.keys.databases.table_of(database)]
    }

    /// The keys that a client can still see.
    pub fn live_entries(&self, database: usize) -> impl Iterator<Item = (&[u8], Entry<'_>)> {
        let table = self.table(database);
        let entries = table.ids().map(|id| table.entry(id));
        entries.filter(|&entry| !self.is_expired(entry)).map(|entry| (entry.key(), entry))
    }

    pub fn random_key(&mut self, database: usize, tracer: &Tracer) -> Option<Bytes> {
        let table = self.keys.databases.table_of(database);
        loop {
            let id = self.keys.databases[table].random_id(&mut self.random)?;
            let key = self.entry(Handle { table, id }).shared_key();
            if self.locate(database, &key, tracer).found().is_some() {
                return Some(key);
            }
        }
    }

    pub fn swap_databases(&mut self, a: usize, b: usize, tracer: &Tracer) {
        self.keys.databases.table_of.swap(a % DATABASES, b % DATABASES);
        self.changes_made += 1;
        self.version += 1;
        self.record_upheaval(Upheaval::Swapped(a as u8, b as u8));
        self.report_on(Affected::Everything, tracer, || KeyEvent::Swapped { a, b });
    }

    /// Empties one database, or all of them.
    pub fn flush(&mut self, database: Option<usize>, tracer: &Tracer) {
        let keys = database.map_or(self.len(), |database| self.table(database).len());
        tracer.count(Work::Visited, keys);
        self.changes_made += keys as u64;
        self.focus.entry = None;
        match database.filter(|_| keys < self.len()) {
            Some(database) => self.flush_one(self.keys.databases.table_of(database)),
            None => {
                let empty = Table::new(self.table_config());
                self.keys.databases.tables.fill(empty);
                self.keys.usage = Default::default();
                self.rebuild_deadlines();
                self.rebuild_order();
            }
        }
        self.version += 1;
        self.record_upheaval(Upheaval::Flushed(database.map(|number| number as u8)));
        self.report_on(Affected::Everything, tracer, || KeyEvent::Flushed { keys });
    }

    /// The order and the heap are shared with the other databases, so the keys leave them one by one.
    fn flush_one(&mut self, table: u8) {
        let handles: Vec<Handle> = self.keys.databases.handles_in(table).collect();
        handles.iter().for_each(|&handle| self.detach(handle, &Tracer::off()));
        self.keys.databases[table] = Table::new(self.table_config());
        if handles.len() > self.len() {
            self.compact();
        }
    }
}
