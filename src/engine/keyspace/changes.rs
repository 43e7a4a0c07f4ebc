//! Collecting what happened to keys, for WATCH, notifications and blocked clients.

use super::Keyspace;
use crate::engine::settings::EventClass;
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;

/// Something that happened to a key, for whoever watches, subscribes or waits.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub database: usize,
    pub key: Bytes,
    pub class: EventClass,
    pub event: &'static str,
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

    /// Records that a key changed.
    #[inline(always)]
    pub fn announce(&mut self, handle: Handle, class: EventClass, event: &'static str) {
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
