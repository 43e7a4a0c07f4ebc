//! `used_memory`, what the keyspace really holds, and whether a write can fit.

use super::usage::{Format, Totals};
use super::{Keyspace, Place};
use crate::engine::CommandError;
use crate::engine::settings::{Accounting, EvictionTiming, Rule};
use crate::engine::value::Size;
use crate::structures::handle::Handle;
use crate::structures::prices::{self, format_1};
use crate::trace::Tracer;
use crate::trace::keyspace::{KeyEvent, Overhead};

impl Keyspace {
    /// Keys in all databases, dead ones included.
    pub fn len(&self) -> usize {
        self.keys.usage.all.keys
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn volatile_keys(&self, database: usize) -> usize {
        self.keys.usage.volatile_keys_in[usize::from(self.keys.databases.table_of(database))]
    }

    /// How many keys have a TTL.
    pub fn volatile_len(&self) -> usize {
        self.keys.usage.volatile.keys
    }

    pub fn used_memory(&self) -> usize {
        match self.settings().accounting {
            Accounting::Payload => self.keys.usage.all.payload(),
            Accounting::Total => self.total_bytes(),
        }
    }

    /// What `used_memory` is under `total` accounting, whichever accounting is on.
    pub fn total_bytes(&self) -> usize {
        self.keys.usage.all.payload() + self.overhead(self.keys.format).total()
    }

    /// The entries with their keys and values, without the structures that lead to them.
    #[inline]
    pub fn entry_bytes(&self) -> usize {
        self.keys.usage.all.entry_bytes(self.keys.format)
    }

    /// What the buckets and links of a database's table take, and what its table of deadlines does.
    pub fn table_overhead(&self, database: usize) -> (usize, usize) {
        let table = self.table(database);
        let deadlines = self.keys.deadline_tables.as_ref().map_or(0, |tables| {
            tables.bytes_in(self.keys.databases.table_of(database), prices::DEADLINE_TABLE_ENTRY)
        });
        (table.bucket_bytes() + table.len() * prices::CHAIN_LINK, deadlines)
    }

    /// What the keyspace really holds, with the places that deleted keys left. Vacant places inside
    /// a collection are not counted; they are never more than its full ones.
    pub fn held_bytes(&self) -> usize {
        let keys = &self.keys;
        let vacant = keys.databases.vacant_bytes()
            + self.expiry_history.as_ref().map_or(0, |history| history.bytes())
            + keys.deadline_tables.as_ref().map_or(0, |tables| tables.vacant_bytes())
            + self.heap.as_ref().map_or(0, |heap| heap.vacant_bytes())
            + self.order.policy().vacant_bytes();
        keys.usage.all.payload() + self.overhead(Format::Current).total() + vacant
    }

    /// What a clone copies: all that is held, except long keys and strings, which it shares.
    pub fn clone_bytes(&self) -> usize {
        self.held_bytes().saturating_sub(self.keys.usage.all.shared)
    }

    pub(super) fn overhead(&self, format: Format) -> Overhead {
        let (keys, all) = (&self.keys, self.keys.usage.all);
        let heap_keys = self.heap.as_ref().map_or(0, |heap| heap.key_bytes());
        let (deadline, table_entry, heap_keys) = match format {
            Format::First => (0, format_1::DEADLINE_TABLE_ENTRY, 0),
            Format::Current => (prices::DEADLINE, prices::DEADLINE_TABLE_ENTRY, heap_keys),
        };
        let entries = all.entry_bytes(format) + self.volatile_len() * deadline;
        let in_use = keys.databases.tables().filter(|(_, table)| !table.is_empty());
        Overhead {
            // Packed integers can take less room than their digits.
            entries: entries.saturating_sub(all.payload()),
            chain_links: all.keys * prices::CHAIN_LINK,
            order_links: keys.candidate_count() * keys.node_bytes,
            bucket_arrays: in_use.map(|(_, table)| table.bucket_bytes()).sum(),
            heap_records: self
                .heap
                .as_ref()
                .map_or(0, |heap| heap.len() * prices::HEAP_RECORD + heap_keys),
            deadline_tables: keys
                .deadline_tables
                .as_ref()
                .map_or(0, |tables| tables.bytes(table_entry)),
        }
    }

    /// What one key adds to `used_memory`, as MEMORY USAGE reports it.
    pub fn charge_of(&self, handle: Handle) -> usize {
        self.keys.charge_of(handle)
    }

    /// True when a write must be refused if its result cannot be made to fit.
    #[inline]
    pub fn checks_writes(&self) -> bool {
        self.settings().maxmemory > 0
            && self.settings().eviction_timing == EvictionTiming::AfterWrite
    }

    /// What would remain in use after these writes, if every key that may go were evicted.
    /// `None` if that is within the limit, or the writes free as much as they take.
    pub(super) fn shortfall(&self, writes: &[(Place, usize, Size)]) -> Option<usize> {
        let (mut before, mut after, mut spared) = (0, 0_usize, 0);
        for &(place, key_len, size) in writes {
            after = after.saturating_add(self.keys.charge(Totals::of(key_len, size)));
            if let Some(handle) = place.found() {
                before += self.charge_of(handle);
                spared += if self.keys.is_candidate(handle) { self.charge_of(handle) } else { 0 };
            }
        }
        let policy = self.settings().policy;
        let evictable = match policy.rule {
            Rule::Never => 0,
            _ => self.keys.charge(self.keys.usage.candidates(policy)).saturating_sub(spared),
        };
        let needed = self.used_memory().saturating_add(after).saturating_sub(before + evictable);
        (after > before && needed > self.settings().memory_limit()).then_some(needed)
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
        self.report(tracer, || KeyEvent::Refused { needed, limit: self.settings().memory_limit() });
        CommandError::OUT_OF_MEMORY
    }

    /// Room for a larger bucket array.
    #[inline]
    pub(super) fn spare_bytes(&self) -> usize {
        if self.settings().maxmemory == 0 || self.settings().accounting == Accounting::Payload {
            return usize::MAX;
        }
        self.settings().memory_limit().saturating_sub(self.used_memory())
    }
}
