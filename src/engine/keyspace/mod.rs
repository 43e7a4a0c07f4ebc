//! The keys, and everything that must stay in step with them.
//!
//! A key has an entry in a hash table, perhaps a deadline, a place in the eviction order and a
//! share of the memory figure. Only this module changes them, so no command can forget one.

mod access;
mod databases;
mod deadline_tables;
mod eviction;
mod expiry;
mod invariants;
mod memory;
mod moving;
mod order;
mod sampled_eviction;
mod switching;
mod windows;
mod writing;

pub use databases::{DATABASES, Entry};
pub use windows::Viewpoint;
pub use writing::{Guard, Ttl};

use self::databases::Databases;
use self::deadline_tables::DeadlineTables;
use self::memory::Usage;
use self::order::Order;
use super::settings::{EventClass, Rule, Settings};
use crate::structures::bytes::Bytes;
use crate::structures::deadline_heap::DeadlineHeap;
use crate::structures::handle::Handle;
use crate::structures::hash_table::Vacancy;
use crate::structures::random::Random;
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Departure, Label, Rank, Reason, Subject, Timestamp, Tracer};

/// Buckets rehashed on a tick. Redis moves batches of 100 for a millisecond, which is about this.
const REHASH_BUCKETS_PER_TICK: usize = 2000;

/// Where a key is, or would go.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Found(Handle),
    Vacant { table: u8, vacancy: Vacancy },
}

impl Place {
    #[inline]
    pub fn found(self) -> Option<Handle> {
        match self {
            Self::Found(handle) => Some(handle),
            Self::Vacant { .. } => None,
        }
    }
}

/// Something that happened to a key, for whoever watches, subscribes or waits.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub database: usize,
    pub key: Bytes,
    pub class: EventClass,
    pub event: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub hits: u64,
    pub misses: u64,
    pub expired: u64,
    pub evicted: u64,
}

/// The key last looked for, which the panels follow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Focus {
    table: u8,
    hash: u32,
    entry: Option<Handle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keyspace {
    settings: Settings,
    now: Timestamp,
    random: Random,
    hash_seed: u64,
    databases: Databases,
    heap: Option<DeadlineHeap>,
    deadline_tables: Option<DeadlineTables>,
    order: Order,
    usage: Usage,
    pub stats: Stats,
    /// Counts uses of keys, to tell which of two came later.
    uses: u32,
    /// Counts changes to keys.
    version: u64,
    focus: Focus,
    /// The keys that the running command wrote, which eviction spares.
    written: Vec<Handle>,
    changes: Option<Vec<Change>>,
}

impl Keyspace {
    pub fn new(settings: Settings, seed: u64, now: Timestamp) -> Self {
        let mut random = Random::new(seed);
        let hash_seed = random.bits();
        let config = switching::table_config(&settings, hash_seed);
        Self {
            now,
            random,
            hash_seed,
            databases: Databases::new(config),
            heap: settings.needs_heap().then(DeadlineHeap::default),
            deadline_tables: settings.needs_deadline_tables().then(|| DeadlineTables::new(config)),
            order: Order::new(&settings),
            usage: Usage::default(),
            stats: Stats::default(),
            uses: 0,
            version: 0,
            focus: Focus::default(),
            written: Vec::new(),
            changes: None,
            settings,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    #[inline]
    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// The clock never runs backwards.
    #[inline]
    pub fn set_time(&mut self, now: Timestamp) {
        self.now = self.now.max(now);
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Differs whenever any key has changed.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn entry(&self, handle: Handle) -> &Entry {
        self.databases.entry(handle)
    }

    pub fn key(&self, handle: Handle) -> &Bytes {
        self.databases.key(handle)
    }

    /// Finds a key, deleting it instead if its deadline has passed. Recency is left alone.
    #[inline]
    pub fn locate(&mut self, database: usize, key: &[u8], tracer: &Tracer) -> Place {
        tracer.checked_once(
            #[inline(always)]
            move |tracer| self.find_live(database, key, tracer),
        )
    }

    #[inline(always)]
    fn find_live(&mut self, database: usize, key: &[u8], tracer: &Tracer) -> Place {
        tracer.about(|| Subject { key: Label::new(key), database, holds: None });
        let table = self.databases.table_of(database);
        let moves_keys = tracer.is_watching() && self.databases[table].is_resizing();
        let found = self.databases[table].lookup(key, tracer);
        // A sampled policy's window picks its example keys by bucket.
        if moves_keys {
            tracer.also(|| self.order_window(0));
        }
        let vacancy = match found {
            Ok(id) => {
                let (handle, hash) = (Handle { table, id }, self.databases[table].hash_at(id));
                if !self.is_expired(self.entry(handle)) {
                    self.focus = Focus { table, hash, entry: Some(handle) };
                    tracer.about(|| self.subject(handle));
                    return Place::Found(handle);
                }
                self.expire(handle, true, tracer);
                Vacancy { hash }
            }
            Err(vacancy) => vacancy,
        };
        self.focus = Focus { table, hash: vacancy.hash, entry: None };
        Place::Vacant { table, vacancy }
    }

    /// Counts a read as a hit or a miss.
    #[inline]
    pub fn count_read(&mut self, place: Place, key: &[u8]) {
        match place {
            Place::Found(_) => self.stats.hits += 1,
            Place::Vacant { table, .. } => {
                self.stats.misses += 1;
                self.notify(table, key, EventClass::MISS, "keymiss");
            }
        }
    }

    /// Looks without deleting, counting or rehashing. The entry may be past its deadline.
    pub fn place_of(&self, database: usize, key: &[u8]) -> Place {
        let table = self.databases.table_of(database);
        match self.databases[table].find(key, &Tracer::off()) {
            Some(id) => Place::Found(Handle { table, id }),
            None => {
                Place::Vacant { table, vacancy: Vacancy { hash: self.databases[table].hash(key) } }
            }
        }
    }

    pub fn peek(&self, database: usize, key: &[u8]) -> Option<&Entry> {
        self.place_of(database, key).found().map(|handle| self.entry(handle))
    }

    /// Removes a key on a command's orders, and returns what it held.
    pub fn delete(&mut self, handle: Handle, event: &'static str, tracer: &Tracer) -> Entry {
        self.remove(handle, Reason::Deleted, None, event, tracer)
    }

    #[inline(always)]
    fn remove(
        &mut self,
        handle: Handle,
        reason: Reason,
        rank: Option<Rank>,
        event: &'static str,
        tracer: &Tracer,
    ) -> Entry {
        let (key, label) = (self.key(handle).clone(), self.databases.label(handle));
        tracer.departure(reason, || Departure { key: label, reason, rank });
        let bytes = self.charge_of(handle);
        self.leave_order(handle, tracer);
        self.forget_deadline(handle, tracer);
        self.usage.subtract(handle.table, key.len(), self.databases.entry(handle));
        let (_, entry) = self.databases[handle.table].remove_at(handle.id, tracer);
        self.focus.entry.take_if(|focused| *focused == handle);
        self.written.retain(|written| *written != handle);
        self.report_memory(tracer, || KeyEvent::Released {
            key: label,
            bytes,
            used: self.used_memory(),
        });
        let class = match reason {
            Reason::Deleted => EventClass::GENERIC,
            Reason::Expired => EventClass::EXPIRED,
            Reason::Evicted => EventClass::EVICTED,
        };
        self.announce(handle.table, &key, class, event);
        entry
    }

    fn subject(&self, handle: Handle) -> Subject {
        let value = &self.entry(handle).value;
        Subject {
            key: self.databases.label(handle),
            database: self.databases.number_of(handle.table),
            holds: Some((value.type_name(), value.contents().encoding())),
        }
    }

    /// Changes are collected only while someone would hear of them.
    pub fn collect_changes(&mut self, wanted: bool) {
        self.changes = wanted.then(|| self.take_changes());
    }

    #[inline]
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.changes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Records that a key changed.
    #[inline]
    fn announce(&mut self, table: u8, key: &[u8], class: EventClass, event: &'static str) {
        self.version += 1;
        self.notify(table, key, class, event);
    }

    #[inline]
    fn notify(&mut self, table: u8, key: &[u8], class: EventClass, event: &'static str) {
        if let Some(changes) = &mut self.changes {
            let database = self.databases.number_of(table);
            changes.push(Change { database, key: key.into(), class, event });
        }
    }

    #[inline]
    pub fn before_command(&mut self, tracer: &Tracer) {
        self.sweep_before_command(tracer);
        // Otherwise a write could be refused for memory that only dead keys hold.
        if self.settings.maxmemory > 0 && self.settings.policy.rule == Rule::Never {
            self.drain_due(tracer);
        }
        self.evict_before_command(tracer);
    }

    /// When a tick next has something to do; a time already past means the very next one.
    pub fn next_work(&self) -> Option<Timestamp> {
        let rehashing = self.settings.active_rehashing
            && (self.databases.is_resizing()
                || self.deadline_tables.as_ref().is_some_and(DeadlineTables::is_resizing));
        if rehashing { Some(self.now) } else { self.next_expiry_work() }
    }

    pub fn tick(&mut self, tracer: &Tracer) {
        self.expire_on_tick(tracer);
        if self.settings.active_rehashing {
            self.databases.migrate(REHASH_BUCKETS_PER_TICK, tracer);
            if let Some(tables) = &mut self.deadline_tables {
                tables.migrate(REHASH_BUCKETS_PER_TICK);
            }
        }
    }
}
