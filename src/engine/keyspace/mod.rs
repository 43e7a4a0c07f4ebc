//! The keys, and everything that must stay in step with them.
//!
//! A key has an entry in a hash table, perhaps a deadline, a place in the eviction order and a
//! share of the memory figure. Only this module changes them, so no command can forget one.
//!
//! | To read about | Open |
//! |---|---|
//! | Finding a key | this file |
//! | Where its bytes are | `entries/`, `compaction.rs` |
//! | Writing, moving and removing it | `writing.rs`, `moving.rs`, `removing.rs` |
//! | TTLs | `expiry.rs`, `deadline_tables.rs` |
//! | Eviction | `eviction.rs`, `order.rs`, `policies/` |
//! | `used_memory` | `usage.rs`, `memory.rs` |
//! | What the screen is told | `windows.rs`, `inspection.rs`, `census.rs`, `reporting.rs` |

mod access;
mod census;
mod changes;
mod compaction;
mod databases;
mod deadline_tables;
mod entries;
mod eviction;
mod expiry;
mod expiry_history;
mod inspection;
mod invariants;
mod keys;
mod lookahead;
mod memory;
mod moving;
mod order;
mod policies;
mod removing;
mod reporting;
mod snapshot;
mod switching;
#[cfg(test)]
mod tests;
mod usage;
mod windows;
mod writing;

pub use census::Counted;
pub use changes::{BOOKKEEPING, Change, MADE_EMPTY};
pub use databases::DATABASES;
pub use entries::Entry;
pub use windows::Viewpoint;
pub use writing::{Guard, Ttl};

use self::databases::Databases;
use self::deadline_tables::DeadlineTables;
use self::expiry::Finder;
use self::expiry_history::ExpiryHistory;
use self::keys::Keys;
use self::policies::Order;
use self::usage::{Format, Usage};
use self::windows::Affected;
use super::ledger::Loan;
use super::settings::{EventClass, Rule, Settings};
use crate::structures::deadline_heap::DeadlineHeap;
use crate::structures::handle::Handle;
use crate::structures::hash_table::Vacancy;
use crate::structures::random::Random;
use crate::trace::{Label, Subject, Timestamp, Tint, Tracer};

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
    keys: Keys,
    heap: Option<DeadlineHeap>,
    /// Kept only where somebody may look at it.
    expiry_history: Option<ExpiryHistory>,
    order: Order,
    random: Random,
    hash_seed: u64,
    /// The names of the settings that cannot be changed.
    pub(super) held_settings: Vec<&'static str>,
    pub stats: Stats,
    /// What commands have changed, counted as Redis counts it to decide when to save: mostly one
    /// for each element. Expiry and eviction are left out.
    pub changes_made: u64,
    /// The next new key's, so that keys made one after another differ.
    next_tint: Tint,
    /// Counts changes to keys.
    version: u64,
    /// Deletions since the vacant slots were last counted.
    unchecked_deletions: usize,
    focus: Focus,
    expected: lookahead::ExpectedKeys,
    /// The keys that the running command wrote, which eviction spares.
    written: Vec<Handle>,
    changes: Option<Vec<Change>>,
    loan: Loan,
}

impl Keyspace {
    pub fn new(settings: Settings, seed: u64, now: Timestamp) -> Self {
        let mut random = Random::new(seed);
        let (hash_seed, format) = (random.bits(), Format::Current);
        let config = switching::table_config(&settings, hash_seed, format);
        let order = Order::new(&settings);
        Self {
            heap: settings.needs_heap().then(DeadlineHeap::default),
            keys: Keys {
                format,
                now,
                databases: Databases::new(config),
                deadline_tables: settings
                    .needs_deadline_tables()
                    .then(|| DeadlineTables::new(config)),
                usage: Usage::default(),
                node_bytes: order.policy().node_bytes(),
                uses: 0,
                settings,
            },
            expiry_history: None,
            order,
            random,
            hash_seed,
            held_settings: Vec::new(),
            stats: Stats::default(),
            changes_made: 0,
            next_tint: Tint::default(),
            version: 0,
            unchecked_deletions: 0,
            focus: Focus::default(),
            expected: lookahead::ExpectedKeys::default(),
            written: Vec::new(),
            changes: None,
            loan: Loan::default(),
        }
    }

    #[inline]
    pub fn settings(&self) -> &Settings {
        &self.keys.settings
    }

    #[inline]
    pub fn now(&self) -> Timestamp {
        self.keys.now
    }

    /// The clock never runs backwards.
    #[inline]
    pub fn set_time(&mut self, now: Timestamp) {
        self.keys.now = self.keys.now.max(now);
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Differs whenever any key has changed.
    pub fn version(&self) -> u64 {
        self.version
    }

    #[inline]
    pub fn entry(&self, handle: Handle) -> Entry<'_> {
        self.keys.entry(handle)
    }

    /// Finds a key, deleting it instead if its deadline has passed. Recency is left alone.
    pub fn locate(&mut self, database: usize, key: &[u8], tracer: &Tracer) -> Place {
        tracer.about(|| self.subject_named(database, key));
        let table = self.keys.databases.table_of(database);
        let keys = &mut self.keys.databases[table];
        let hash =
            self.expected.hash_of(key, keys.hash_function()).unwrap_or_else(|| keys.hash(key));
        let vacancy = match keys.lookup_hashed(key, hash, tracer) {
            Ok(id) => {
                let handle = Handle { table, id };
                if !self.is_expired(self.entry(handle)) {
                    self.focus = Focus { table, hash, entry: Some(handle) };
                    tracer.about(|| self.subject(handle));
                    return Place::Found(handle);
                }
                self.expire(handle, Finder::Lookup, tracer);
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
        self.count_lookup(place, key);
        if let Place::Vacant { table, .. } = place {
            self.notify(table, key, EventClass::MISS, "keymiss");
        }
    }

    /// Looks without deleting, counting or rehashing. The entry may be past its deadline.
    pub fn place_of(&self, database: usize, key: &[u8]) -> Place {
        let table = self.keys.databases.table_of(database);
        match self.keys.databases[table].find(key, &Tracer::off()) {
            Some(id) => Place::Found(Handle { table, id }),
            None => Place::Vacant {
                table,
                vacancy: Vacancy { hash: self.keys.databases[table].hash(key) },
            },
        }
    }

    pub fn peek(&self, database: usize, key: &[u8]) -> Option<Entry<'_>> {
        self.place_of(database, key).found().map(|handle| self.entry(handle))
    }

    fn subject(&self, handle: Handle) -> Subject {
        let value = self.entry(handle).value();
        Subject {
            key: self.keys.label(handle),
            database: self.keys.databases.number_of(handle.table),
            holds: Some((value.type_name(), value.contents().encoding())),
        }
    }

    /// A key that has not been found yet. If it exists, it already has its tint.
    fn subject_named(&self, database: usize, key: &[u8]) -> Subject {
        let key = self.peek(database, key).map_or_else(|| Label::new(key), Entry::label);
        Subject { key, database, holds: None }
    }

    #[inline]
    pub fn before_command(&mut self, tracer: &Tracer) {
        self.sweep_before_command(tracer);
        // Otherwise a write could be refused for memory that only dead keys hold.
        if self.keys.settings.maxmemory > 0 && self.keys.settings.policy.rule == Rule::Never {
            self.drain_due(tracer);
        }
        self.evict_before_command(tracer);
    }

    /// No handle is good after this.
    #[inline]
    pub fn after_command(&mut self, tracer: &Tracer) {
        self.evict_after_write(tracer);
        self.settle(tracer);
    }

    /// Ends a command, a tick or a change of settings.
    #[inline]
    fn settle(&mut self, tracer: &Tracer) {
        self.compact_if_mostly_vacant();
        self.refresh(Affected::Keys, tracer);
    }

    /// When a tick next has something to do; a time already past means the very next one.
    pub fn next_work(&self) -> Option<Timestamp> {
        let rehashing = self.keys.settings.active_rehashing
            && (self.keys.databases.is_resizing()
                || self.keys.deadline_tables.as_ref().is_some_and(DeadlineTables::is_resizing));
        if rehashing { Some(self.keys.now) } else { self.next_expiry_work() }
    }

    pub fn tick(&mut self, tracer: &Tracer) {
        self.expire_on_tick(tracer);
        if self.keys.settings.active_rehashing {
            self.keys.databases.migrate(REHASH_BUCKETS_PER_TICK, tracer);
            if let Some(tables) = &mut self.keys.deadline_tables {
                tables.migrate(REHASH_BUCKETS_PER_TICK);
            }
        }
        self.settle(tracer);
    }
}
