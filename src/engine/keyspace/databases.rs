//! The sixteen hash tables, and whole-database operations.

use std::num::NonZeroI64;
use std::ops::{Index, IndexMut};

use super::Keyspace;
use super::access::Access;
use crate::engine::value::{Kind, StringValue, Value};
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::structures::hash_table::{HashTable, TableConfig};
use crate::trace::keyspace::KeyEvent;
use crate::trace::order::Item;
use crate::trace::{Label, Timestamp, Tracer, Work};

pub const DATABASES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub value: Value,
    /// Never zero, which keeps the `Option` to eight bytes: 1970 is never in the future.
    deadline_ms: Option<NonZeroI64>,
    pub(super) access: Access,
    /// The keyspace's count of uses when this key was last used. Redis has no such field; it is
    /// how we know the true order that sampling only approximates.
    pub(super) last_use: u32,
}

impl Entry {
    pub(super) fn new(value: Value, access: Access, last_use: u32) -> Self {
        Self { value, deadline_ms: None, access, last_use }
    }

    #[inline]
    pub fn deadline(&self) -> Option<Timestamp> {
        self.deadline_ms.map(|ms| Timestamp(ms.get()))
    }

    pub(super) fn set_deadline(&mut self, deadline: Option<Timestamp>) {
        self.deadline_ms = deadline.and_then(|deadline| NonZeroI64::new(deadline.0));
    }
}

/// Handles name a table rather than a database, so that SWAPDB only swaps two numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Databases {
    tables: Vec<HashTable<Entry>>,
    table_of: [u8; DATABASES],
}

impl Databases {
    pub fn new(config: TableConfig) -> Self {
        let tables = vec![HashTable::new(config); DATABASES];
        Self { tables, table_of: std::array::from_fn(|number| number as u8) }
    }

    #[inline]
    pub fn table_of(&self, database: usize) -> u8 {
        self.table_of[database % DATABASES]
    }

    pub fn number_of(&self, table: u8) -> usize {
        self.table_of.iter().position(|&other| other == table).unwrap_or(0)
    }

    pub fn tables(&self) -> impl Iterator<Item = (u8, &HashTable<Entry>)> {
        (0..).zip(&self.tables)
    }

    pub fn handles_in(&self, table: u8) -> impl Iterator<Item = Handle> {
        self[table].ids().map(move |id| Handle { table, id })
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.tables().flat_map(|(table, _)| self.handles_in(table))
    }

    #[inline]
    pub fn entry(&self, handle: Handle) -> &Entry {
        self[handle.table].value(handle.id)
    }

    #[inline]
    pub fn entry_mut(&mut self, handle: Handle) -> &mut Entry {
        self[handle.table].value_mut(handle.id)
    }

    #[inline]
    pub fn key(&self, handle: Handle) -> &Bytes {
        self[handle.table].key(handle.id)
    }

    pub fn label(&self, handle: Handle) -> Label {
        self[handle.table].label(handle.id)
    }

    /// Lends the names of keys to a structure that only holds handles.
    pub fn names(&self) -> impl Fn(Handle) -> Item {
        |handle| Item {
            key: self.label(handle),
            value: StringValue::of(&self.entry(handle).value)
                .ok()
                .map(|string| Label::new(&string.bytes())),
            database: self.number_of(handle.table),
            bytes: self.key(handle).len() + self.entry(handle).value.size().payload,
        }
    }

    pub fn is_resizing(&self) -> bool {
        self.tables.iter().any(HashTable::is_resizing)
    }

    pub fn migrate(&mut self, buckets: usize, tracer: &Tracer) {
        if let Some(table) = self.tables.iter_mut().find(|table| table.is_resizing()) {
            table.migrate(buckets, tracer);
        }
    }

    pub fn reconfigure(&mut self, config: TableConfig, tracer: &Tracer) {
        self.tables.iter_mut().for_each(|table| table.reconfigure(config, tracer));
    }
}

impl Index<u8> for Databases {
    type Output = HashTable<Entry>;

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
    pub fn table(&self, database: usize) -> &HashTable<Entry> {
        &self.databases[self.databases.table_of(database)]
    }

    /// The keys that a client can still see.
    pub fn live_entries(&self, database: usize) -> impl Iterator<Item = (&Bytes, &Entry)> {
        self.table(database).iter().filter(|(_, entry)| !self.is_expired(entry))
    }

    pub fn random_key(&mut self, database: usize, tracer: &Tracer) -> Option<Bytes> {
        let table = self.databases.table_of(database);
        loop {
            let id = self.databases[table].random_id(&mut self.random)?;
            let key = self.databases[table].key(id).clone();
            if self.locate(database, &key, tracer).found().is_some() {
                return Some(key);
            }
        }
    }

    pub fn swap_databases(&mut self, a: usize, b: usize, tracer: &Tracer) {
        self.databases.table_of.swap(a % DATABASES, b % DATABASES);
        self.version += 1;
        self.report_everything(tracer, KeyEvent::Swapped { a, b });
    }

    /// Empties one database, or all of them.
    pub fn flush(&mut self, database: Option<usize>, tracer: &Tracer) {
        let keys = database.map_or(self.len(), |database| self.table(database).len());
        tracer.count(Work::Visited, keys);
        let config = self.table_config();
        match database.filter(|_| keys < self.len()) {
            Some(database) => {
                let (table, quiet) = (self.databases.table_of(database), Tracer::off());
                for handle in self.databases.handles_in(table).collect::<Vec<_>>() {
                    self.leave_order(handle, &quiet);
                    self.forget_deadline(handle, &quiet);
                    self.usage.subtract(
                        table,
                        self.key(handle).len(),
                        self.databases.entry(handle),
                    );
                }
                self.databases[table] = HashTable::new(config);
            }
            None => {
                self.databases.tables.fill(HashTable::new(config));
                self.usage = Default::default();
                self.rebuild_deadlines();
                self.rebuild_order();
            }
        }
        self.focus.entry = None;
        self.version += 1;
        self.report_everything(tracer, KeyEvent::Flushed { keys });
    }
}
