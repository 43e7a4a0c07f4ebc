//! Running sums over the keys, so that `used_memory` costs O(1) for each change.

use super::entries::{LONGEST_PACKED_KEY, Store, Table};
use super::keys::Keys;
use super::{DATABASES, Entry};
use crate::engine::settings::{Accounting, Policy};
use crate::engine::value::{Keeping, Size};
use crate::structures::bytes::Bytes;
use crate::structures::handle::Handle;
use crate::structures::prices::{self, format_1};

/// The format of the script that is running, as far as it changes a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    First,
    Current,
}

/// The sums over some set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Totals {
    pub keys: usize,
    pub key_bytes: usize,
    pub value_bytes: usize,
    /// The price of the entries, with their keys and values, in each format.
    priced: usize,
    priced_in_format_1: usize,
    /// The part of `priced` that a clone shares instead of copying.
    pub shared: usize,
}

impl Totals {
    #[inline]
    pub fn of(key_len: usize, value: Size) -> Self {
        let key_allocation = Bytes::allocation_for(key_len);
        let allocated = key_allocation + value.allocated;
        let (contents, shared) = match value.keeping {
            Keeping::PackedNumber if key_len <= LONGEST_PACKED_KEY => {
                (prices::RECORD_HEADER + key_len + prices::NUMBER, 0)
            }
            Keeping::PackedText if key_len <= LONGEST_PACKED_KEY => {
                (prices::RECORD_HEADER + key_len + value.payload, 0)
            }
            Keeping::Owned => (prices::BODY + allocated, key_allocation),
            _ => (prices::BODY + allocated, allocated),
        };
        Self {
            keys: 1,
            key_bytes: key_len,
            value_bytes: value.payload,
            priced: prices::SLOT + contents,
            priced_in_format_1: format_1::ENTRY + allocated,
            shared,
        }
    }

    pub fn payload(self) -> usize {
        self.key_bytes + self.value_bytes
    }

    pub fn entry_bytes(self, format: Format) -> usize {
        match format {
            Format::First => self.priced_in_format_1,
            Format::Current => self.priced,
        }
    }

    #[inline]
    fn combine(&mut self, other: Self, operation: impl Fn(usize, usize) -> usize) {
        self.keys = operation(self.keys, other.keys);
        self.key_bytes = operation(self.key_bytes, other.key_bytes);
        self.value_bytes = operation(self.value_bytes, other.value_bytes);
        self.priced = operation(self.priced, other.priced);
        self.priced_in_format_1 = operation(self.priced_in_format_1, other.priced_in_format_1);
        self.shared = operation(self.shared, other.shared);
    }
}

/// All that the sums depend on, for one entry.
#[derive(Clone, Copy, PartialEq)]
struct Footprint {
    key_len: usize,
    value: Size,
    has_deadline: bool,
}

impl Footprint {
    #[inline(always)]
    fn of(entry: Entry) -> Self {
        Self { key_len: entry.key_len(), value: entry.size(), has_deadline: entry.has_deadline() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Usage {
    pub all: Totals,
    /// The keys that have a TTL.
    pub volatile: Totals,
    pub volatile_keys_in: [usize; DATABASES],
}

impl Usage {
    pub fn add(&mut self, table: u8, entry: Entry) {
        self.count(table, Footprint::of(entry), |sum, more| sum + more);
    }

    pub fn subtract(&mut self, table: u8, entry: Entry) {
        self.count(table, Footprint::of(entry), |sum, less| sum - less);
    }

    /// Makes a change to one entry of `table`, and counts it.
    #[inline(always)]
    pub fn recount<R>(
        &mut self,
        handle: Handle,
        table: &mut Table,
        change: impl FnOnce(&mut Store) -> R,
    ) -> R {
        let before = Footprint::of(table.entry(handle.id));
        let result = change(table.entries_mut());
        let after = Footprint::of(table.entry(handle.id));
        if after != before {
            self.replace(handle.table, before, after);
        }
        result
    }

    fn replace(&mut self, table: u8, before: Footprint, after: Footprint) {
        self.count(table, before, |sum, less| sum - less);
        self.count(table, after, |sum, more| sum + more);
    }

    #[inline(always)]
    fn count(
        &mut self,
        table: u8,
        footprint: Footprint,
        operation: impl Fn(usize, usize) -> usize,
    ) {
        let totals = Totals::of(footprint.key_len, footprint.value);
        self.all.combine(totals, &operation);
        if footprint.has_deadline {
            self.volatile.combine(totals, &operation);
            let keys = &mut self.volatile_keys_in[usize::from(table)];
            *keys = operation(*keys, 1);
        }
    }

    /// The keys that a policy may evict.
    pub fn candidates(&self, policy: Policy) -> Totals {
        if policy.volatile_only { self.volatile } else { self.all }
    }
}

impl Keys {
    /// What these keys add to `used_memory`.
    pub fn charge(&self, totals: Totals) -> usize {
        match self.settings.accounting {
            Accounting::Payload => totals.payload(),
            Accounting::Total => {
                totals.entry_bytes(self.format)
                    + totals.keys * (prices::CHAIN_LINK + self.node_bytes)
            }
        }
    }

    pub fn charge_of(&self, handle: Handle) -> usize {
        let entry = self.entry(handle);
        self.charge(Totals::of(entry.key_len(), entry.size()))
    }
}
