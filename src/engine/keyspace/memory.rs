//! `used_memory`, kept up to date in O(1) for each change.

use super::{DATABASES, Entry, Keyspace, Place};
use crate::engine::CommandError;
use crate::engine::settings::{Accounting, EvictionTiming, Rule};
use crate::engine::value::Size;
use crate::structures::bytes::Bytes;
use crate::structures::deadline_heap::DeadlineHeap;
use crate::structures::handle::Handle;
use crate::structures::hash_table::HashTable;
use crate::trace::Tracer;
use crate::trace::keyspace::{KeyEvent, MemoryWindow, Overhead, Share};

type Table = HashTable<Entry>;

/// The sums over some set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    keys: usize,
    key_bytes: usize,
    value_bytes: usize,
    /// What keys and values hold outside their entries.
    allocated: usize,
}

impl Totals {
    #[inline]
    fn of(key_len: usize, value: Size) -> Self {
        let allocated = Bytes::allocation_for(key_len) + value.allocated;
        Self { keys: 1, key_bytes: key_len, value_bytes: value.payload, allocated }
    }

    #[inline]
    fn combine(&mut self, other: Self, operation: impl Fn(usize, usize) -> usize) {
        self.keys = operation(self.keys, other.keys);
        self.key_bytes = operation(self.key_bytes, other.key_bytes);
        self.value_bytes = operation(self.value_bytes, other.value_bytes);
        self.allocated = operation(self.allocated, other.allocated);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Usage {
    all: Totals,
    /// The keys that have a TTL.
    volatile: Totals,
    volatile_keys_in: [usize; DATABASES],
}

impl Usage {
    #[inline]
    pub fn add(&mut self, table: u8, key_len: usize, entry: &Entry) {
        self.count(table, key_len, entry, |sum, more| sum + more);
    }

    #[inline]
    pub fn subtract(&mut self, table: u8, key_len: usize, entry: &Entry) {
        self.count(table, key_len, entry, |sum, less| sum - less);
    }

    #[inline(always)]
    fn count(
        &mut self,
        table: u8,
        key_len: usize,
        entry: &Entry,
        operation: impl Fn(usize, usize) -> usize,
    ) {
        let totals = Totals::of(key_len, entry.value.size());
        self.all.combine(totals, &operation);
        if entry.deadline().is_some() {
            self.volatile.combine(totals, &operation);
            let keys = &mut self.volatile_keys_in[usize::from(table)];
            *keys = operation(*keys, 1);
        }
    }
}

impl Keyspace {
    /// Keys in all databases, dead ones included.
    pub fn len(&self) -> usize {
        self.usage.all.keys
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn volatile_keys(&self, database: usize) -> usize {
        self.usage.volatile_keys_in[usize::from(self.databases.table_of(database))]
    }

    /// How many keys have a TTL.
    pub fn volatile_len(&self) -> usize {
        self.usage.volatile.keys
    }

    pub(super) fn candidate_count(&self) -> usize {
        if self.settings.policy.volatile_only { self.volatile_len() } else { self.len() }
    }

    pub fn used_memory(&self) -> usize {
        match self.settings.accounting {
            Accounting::Payload => self.payload_bytes(),
            Accounting::Total => self.total_bytes(),
        }
    }

    fn payload_bytes(&self) -> usize {
        self.usage.all.key_bytes + self.usage.all.value_bytes
    }

    /// What the data really takes, whichever way `used_memory` counts.
    pub fn total_bytes(&self) -> usize {
        self.payload_bytes() + self.overhead().total()
    }

    fn overhead(&self) -> Overhead {
        let Totals { keys, allocated, .. } = self.usage.all;
        let in_use = self.databases.tables().filter(|(_, table)| !table.is_empty());
        Overhead {
            // Packed integers can take less room than their digits.
            entries: (keys * Table::ENTRY_BYTES + allocated).saturating_sub(self.payload_bytes()),
            chain_links: keys * Table::LINK_BYTES,
            order_links: self.candidate_count() * self.order.bytes_per_key(),
            bucket_arrays: in_use.map(|(_, table)| table.bucket_bytes()).sum(),
            heap_records: self
                .heap
                .as_ref()
                .map_or(0, |heap| heap.len() * DeadlineHeap::RECORD_BYTES),
            deadline_tables: self.deadline_tables.as_ref().map_or(0, |tables| tables.bytes()),
        }
    }

    /// What these keys add to `used_memory`.
    fn charge(&self, totals: Totals) -> usize {
        match self.settings.accounting {
            Accounting::Payload => totals.key_bytes + totals.value_bytes,
            Accounting::Total => self.real_bytes(totals),
        }
    }

    fn real_bytes(&self, totals: Totals) -> usize {
        let per_key = Table::ENTRY_BYTES + Table::LINK_BYTES + self.order.bytes_per_key();
        totals.keys * per_key + totals.allocated
    }

    fn totals_of(&self, handle: Handle) -> Totals {
        Totals::of(self.key(handle).len(), self.entry(handle).value.size())
    }

    /// What one key adds to `used_memory`, as MEMORY USAGE reports it.
    pub fn charge_of(&self, handle: Handle) -> usize {
        self.charge(self.totals_of(handle))
    }

    /// True when a write must be refused if its result cannot be made to fit.
    #[inline]
    pub fn checks_writes(&self) -> bool {
        self.settings.maxmemory > 0 && self.settings.eviction_timing == EvictionTiming::AfterWrite
    }

    /// What would remain in use after these writes, if every key that may go were evicted.
    /// `None` if that is within the limit, or the writes free as much as they take.
    pub(super) fn shortfall(&self, writes: &[(Place, usize, Size)]) -> Option<usize> {
        let (mut before, mut after, mut spared) = (0, 0_usize, 0);
        for &(place, key_len, size) in writes {
            after = after.saturating_add(self.charge(Totals::of(key_len, size)));
            if let Some(handle) = place.found() {
                before += self.charge_of(handle);
                spared += if self.is_candidate(handle) { self.charge_of(handle) } else { 0 };
            }
        }
        let policy = self.settings.policy;
        let candidates = if policy.volatile_only { self.usage.volatile } else { self.usage.all };
        let evictable = match policy.rule {
            Rule::Never => 0,
            _ => self.charge(candidates).saturating_sub(spared),
        };
        let needed = self.used_memory().saturating_add(after).saturating_sub(before + evictable);
        (after > before && needed > self.settings.maxmemory).then_some(needed)
    }

    /// Refuses writes whose results could never fit, before anything has changed. Each is a
    /// distinct key's place, its length, and the size of its new value.
    pub fn ensure_room(
        &self,
        writes: &[(Place, usize, Size)],
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        match self.checks_writes().then(|| self.shortfall(writes)).flatten() {
            Some(needed) => Err(self.refusal(needed, tracer)),
            None => Ok(()),
        }
    }

    pub(super) fn refusal(&self, needed: usize, tracer: &Tracer) -> CommandError {
        self.report_memory(tracer, || KeyEvent::Refused { needed, limit: self.settings.maxmemory });
        CommandError::OUT_OF_MEMORY
    }

    /// Room for a larger bucket array.
    #[inline]
    pub(super) fn spare_bytes(&self) -> usize {
        if self.settings.maxmemory == 0 || self.settings.accounting == Accounting::Payload {
            return usize::MAX;
        }
        self.settings.maxmemory.saturating_sub(self.used_memory())
    }

    fn shares(&self) -> Vec<Share> {
        let share = |handle: Handle| Share {
            key: self.databases.label(handle),
            database: self.databases.number_of(handle.table),
            bytes: self.charge_of(handle),
        };
        match &self.order {
            super::order::Order::Recency { list, .. } => {
                list.iter_from_front().take(48).map(share).collect()
            }
            _ => self.databases.handles().take(48).map(share).collect(),
        }
    }

    pub fn memory_window(&self) -> MemoryWindow {
        MemoryWindow {
            used: self.used_memory(),
            limit: self.settings.maxmemory,
            accounting: self.settings.accounting,
            policy_name: self.settings.policy.name(),
            rule: self.settings.policy.rule,
            volatile_only: self.settings.policy.volatile_only,
            shares: self.shares(),
            keys: self.len(),
            key_bytes: self.usage.all.key_bytes,
            value_bytes: self.usage.all.value_bytes,
            overhead: self.overhead(),
            evicted: self.stats.evicted,
            expired: self.stats.expired,
        }
    }

    /// The order's window comes along, since it shows each key's size.
    #[inline(always)]
    pub(super) fn report_memory(&self, tracer: &Tracer, event: impl FnOnce() -> KeyEvent) {
        tracer.step(|| (event(), self.memory_window()));
        tracer.also(|| self.order_window(0));
    }
}
