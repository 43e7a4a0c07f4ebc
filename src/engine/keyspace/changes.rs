//! Collecting what happened to keys, for WATCH, notifications and blocked clients.

use super::Keyspace;
use crate::engine::settings::EventClass;
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;

/// A stream's groups delivered, handed over or forgot entries. Redis publishes no event for that.
pub const BOOKKEEPING: &str = "bookkeeping";
/// A stream was made with no entry. Redis publishes only the event of the group that it is for.
pub const MADE_EMPTY: &str = "mkstream";

/// Something that happened to a key, for whoever watches, subscribes or waits.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub database: usize,
    pub key: Bytes,
    pub class: EventClass,
    pub event: &'static str,
}

impl Change {
    pub fn is_published(&self) -> bool {
        ![BOOKKEEPING, MADE_EMPTY].contains(&self.event)
    }

    /// Whether WATCH and clients' caches notice it. They do not see a stream's groups or last ID.
    pub fn alters_value(&self) -> bool {
        if self.class == EventClass::STREAM {
            return ["xadd", "xdel", "xtrim", MADE_EMPTY].contains(&self.event);
        }
        !self.class.intersects(EventClass::MISS | EventClass::NEW)
    }

    /// Whether it can end a client's wait.
    pub fn may_wake(&self) -> bool {
        self.alters_value() || self.event == "xgroup-destroy"
    }
}

impl Keyspace {
    /// Changes are collected only while someone would hear of them.
    pub fn collect_changes(&mut self, wanted: bool) {
        self.changes = wanted.then(|| self.take_changes());
    }

    #[inline]
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.changes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Records that a key was written.
    #[inline(always)]
    pub fn announce(&mut self, handle: Handle, class: EventClass, event: &'static str) {
        self.record_write(handle, event);
        self.broadcast(handle, class, event);
    }

    #[inline(always)]
    pub(super) fn broadcast(&mut self, handle: Handle, class: EventClass, event: &'static str) {
        self.version += 1;
        if let Some(changes) = &mut self.changes {
            let database = self.keys.databases.number_of(handle.table);
            changes.push(Change {
                database,
                key: self.keys.entry(handle).shared_key(),
                class,
                event,
            });
        }
    }

    #[inline]
    pub(super) fn notify(&mut self, table: u8, key: &[u8], class: EventClass, event: &'static str) {
        if let Some(changes) = &mut self.changes {
            let database = self.keys.databases.number_of(table);
            changes.push(Change { database, key: key.into(), class, event });
        }
    }
}
