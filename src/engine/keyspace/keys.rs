//! The keys themselves: everything that an eviction policy may look at.

use super::Entry;
use super::databases::Databases;
use super::deadline_tables::DeadlineTables;
use super::usage::{Format, Usage};
use crate::engine::settings::Settings;
use crate::structures::handle::Handle;
use crate::trace::order::Item;
use crate::trace::{Label, Timestamp};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Keys {
    pub settings: Settings,
    pub format: Format,
    pub now: Timestamp,
    pub databases: Databases,
    pub deadline_tables: Option<DeadlineTables>,
    pub usage: Usage,
    /// What the eviction policy spends on each key that it may evict.
    pub node_bytes: usize,
    /// Counts uses of keys, to tell which of two came later.
    pub uses: u32,
}

impl Keys {
    #[inline(always)]
    pub fn entry(&self, handle: Handle) -> Entry<'_> {
        self.databases[handle.table].entry(handle.id)
    }

    pub fn label(&self, handle: Handle) -> Label {
        self.entry(handle).label()
    }

    /// Describes a key for a structure that only holds handles.
    pub fn item(&self, handle: Handle) -> Item {
        let entry = self.entry(handle);
        Item {
            key: entry.label(),
            database: self.databases.number_of(handle.table),
            bytes: self.charge_of(handle),
            value: entry.string().ok().map(|string| Label::new(&string.bytes())),
        }
    }

    /// A *candidate* is a key that the policy may evict. A volatile policy orders only keys with a
    /// TTL, so its victim is found without a search.
    #[inline(always)]
    pub fn is_candidate(&self, handle: Handle) -> bool {
        !self.settings.policy.volatile_only || self.entry(handle).has_deadline()
    }

    pub fn candidate_count(&self) -> usize {
        self.usage.candidates(self.settings.policy).keys
    }

    pub fn next_use(&mut self) -> u32 {
        self.uses = self.uses.wrapping_add(1);
        self.uses
    }

    /// How many uses of any key ago this one was last used.
    pub fn age(&self, handle: Handle) -> u32 {
        self.uses.wrapping_sub(self.entry(handle).marks().last_use)
    }
}
