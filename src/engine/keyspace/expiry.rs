//! Deadlines: setting them, and deleting keys that reach them.
//!
//! Expiry is *passive* when a lookup finds the key too old, and *active* when background work
//! does: by popping the heap here, or by sampling in `deadline_tables.rs`.

use super::deadline_tables::DeadlineTables;
use super::expiry_history::ExpiryHistory;
use super::{Entry, Keyspace};
use crate::engine::ledger::TtlChange;
use crate::engine::settings::{EventClass, Expiry};
use crate::structures::deadline_heap::{DeadlineHeap, Record};
use crate::structures::handle::Handle;
use crate::trace::expiry::DeadlinesEvent;
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Reason, Timestamp, Tracer};

/// Records popped before a command: few enough that no command waits long for a backlog.
const BATCH_BEFORE_COMMAND: usize = 20;
/// Records popped on a tick: a few milliseconds' worth.
const BATCH_ON_TICK: usize = 10_000;

/// What found that a key is past its deadline.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Finder {
    Lookup,
    Sweep,
}

impl Keyspace {
    /// Redis's lookups allow a key its last millisecond. With the heap they must not, or a key's
    /// fate at its deadline would depend on whether a batch had reached it.
    #[inline(always)]
    pub fn is_expired(&self, entry: Entry) -> bool {
        entry.deadline().is_some_and(|deadline| {
            deadline < self.keys.now
                || (deadline == self.keys.now && self.keys.settings.expiry == Expiry::Heap)
        })
    }

    /// Sets or removes a TTL. A deadline that is not in the future deletes the key at once.
    pub fn set_deadline(&mut self, handle: Handle, deadline: Option<Timestamp>, tracer: &Tracer) {
        self.changes_made += 1;
        if deadline.is_some_and(|deadline| deadline <= self.keys.now) {
            self.delete(handle, "del", tracer);
            return;
        }
        self.count_use(handle, tracer);
        self.move_deadline(handle, deadline, tracer);
        self.spare(handle);
        let event = if deadline.is_some() { "expire" } else { "persist" };
        self.announce(handle, EventClass::GENERIC, event);
    }

    pub(super) fn move_deadline(
        &mut self,
        handle: Handle,
        deadline: Option<Timestamp>,
        tracer: &Tracer,
    ) {
        let had_one = self.entry(handle).has_deadline();
        let change = if deadline.is_some() { TtlChange::Set } else { TtlChange::Dropped };
        self.with_ledger(|ledger| ledger.expect_ttl(change));
        let changes_candidacy =
            self.keys.settings.policy.volatile_only && had_one != deadline.is_some();
        if changes_candidacy {
            self.leave_order(handle, tracer);
        }
        if deadline.is_none() {
            self.forget_deadline(handle, tracer);
        }
        self.change_entry(handle, |store| store.set_deadline(handle.id, deadline));
        self.record_deadline(handle, tracer);
        if changes_candidacy {
            self.join_order(handle, tracer);
        }
    }

    fn record_deadline(&mut self, handle: Handle, tracer: &Tracer) {
        let table = &self.keys.databases[handle.table];
        let entry = table.entry(handle.id);
        let Some(deadline) = entry.deadline() else { return };
        if let Some(heap) = &mut self.heap {
            let record =
                Record::new(entry.shared_key(), entry.marks().tint, deadline, self.keys.now);
            heap.push(handle, record, tracer);
        }
        if let Some(tables) = &mut self.keys.deadline_tables {
            tables.add(handle, table.hash_at(handle.id));
            if let Some(history) = &mut self.expiry_history {
                history.note_deadline_set(self.keys.now);
            }
            self.report_deadlines(tracer, || DeadlinesEvent::Set { key: entry.label(), deadline });
        }
    }

    pub(super) fn forget_deadline(&mut self, handle: Handle, tracer: &Tracer) {
        let table = &self.keys.databases[handle.table];
        let entry = table.entry(handle.id);
        if !entry.has_deadline() {
            return;
        }
        if let Some(heap) = &mut self.heap {
            heap.cancel(handle, || entry.label(), tracer);
        }
        if let Some(tables) = &mut self.keys.deadline_tables {
            tables.remove(handle, table.hash_at(handle.id));
            if let Some(history) = &mut self.expiry_history {
                history.note_deletion(entry.deadline().unwrap_or(Timestamp::NEVER), self.keys.now);
            }
            self.report_deadlines(tracer, || DeadlinesEvent::Removed { key: entry.label() });
        }
    }

    pub fn keep_expiry_history(&mut self) {
        self.expiry_history = Some(ExpiryHistory::default());
    }

    /// Builds the structures that the settings call for, from the deadlines in the entries.
    pub(super) fn rebuild_deadlines(&mut self) {
        // Keys may have gone without being counted.
        self.expiry_history.iter_mut().for_each(|history| *history = ExpiryHistory::default());
        self.heap = self.keys.settings.needs_heap().then(DeadlineHeap::default);
        self.keys.deadline_tables = self
            .keys
            .settings
            .needs_deadline_tables()
            .then(|| DeadlineTables::new(self.table_config()));
        let has_ttl = |handle: &Handle| self.entry(*handle).has_deadline();
        for handle in self.keys.databases.handles().filter(has_ttl).collect::<Vec<_>>() {
            self.record_deadline(handle, &Tracer::off());
        }
    }

    pub(super) fn expire(&mut self, handle: Handle, finder: Finder, tracer: &Tracer) {
        self.stats.expired += 1;
        tracer.note(|| KeyEvent::Expired {
            key: self.keys.label(handle),
            late_ms: self
                .entry(handle)
                .deadline()
                .map_or(0, |deadline| self.keys.now.ms_since(deadline)),
            on_access: finder == Finder::Lookup,
        });
        self.remove(handle, Reason::Expired, None, "expired", tracer);
    }

    /// Pops up to `limit` records: a stale one is dropped, a due one deletes its key, and one not
    /// yet due stops the sweep, since nothing below it can be earlier.
    fn sweep(&mut self, limit: usize, tracer: &Tracer) {
        for popped in 0..limit {
            let Some(heap) = &mut self.heap else { return };
            let Some(top) = heap.top() else { return };
            if !heap.is_stale(top) && top.deadline > self.keys.now {
                // Every command peeks at the top; that is only worth a step after some work.
                if popped > 0 {
                    heap.report_not_due(tracer);
                }
                return;
            }
            if let Some((owner, _)) = heap.pop(tracer) {
                self.expire(owner, Finder::Sweep, tracer);
            }
        }
    }

    #[inline]
    pub(super) fn sweep_before_command(&mut self, tracer: &Tracer) {
        let has_work = |heap: &DeadlineHeap| {
            heap.top().is_some_and(|top| top.deadline <= self.keys.now || heap.is_stale(top))
        };
        if self.keys.settings.expiry == Expiry::Heap && self.heap.as_ref().is_some_and(has_work) {
            self.sweep(BATCH_BEFORE_COMMAND, tracer);
        }
    }

    /// With the heap, deletes every key that is due, so that a count or a listing has none.
    /// Sampling cannot find them all, and Redis does not try.
    pub fn drain_due(&mut self, tracer: &Tracer) {
        let top = self.heap.as_ref().and_then(DeadlineHeap::top);
        if self.keys.settings.expiry == Expiry::Heap
            && top.is_some_and(|top| top.deadline <= self.keys.now)
        {
            self.sweep(usize::MAX, tracer);
        }
    }

    pub(super) fn expire_on_tick(&mut self, tracer: &Tracer) {
        match self.keys.settings.expiry {
            Expiry::Heap => self.sweep(BATCH_ON_TICK, tracer),
            Expiry::Sampling => self.sampling_cycle(tracer),
            Expiry::Passive => {}
        }
    }

    pub(super) fn next_expiry_work(&self) -> Option<Timestamp> {
        match self.keys.settings.expiry {
            Expiry::Heap => Some(self.heap.as_ref()?.top()?.deadline),
            Expiry::Sampling => (self.volatile_len() > 0).then_some(self.keys.now),
            Expiry::Passive => None,
        }
    }
}
