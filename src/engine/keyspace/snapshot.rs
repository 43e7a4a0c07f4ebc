//! What a snapshot says of the keys besides their values: how each has been used.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::access::Access;
use super::{DATABASES, Keyspace};
use crate::engine::snapshot::{Emit, digits, parsed};
use crate::structures::handle::Handle;
use crate::trace::entry::Standing;

impl Keyspace {
    pub(in crate::engine) fn random_state(&self) -> u128 {
        self.random.state()
    }

    /// A fact for each live key, the least recently used first. It has the key's 24 bits, and its
    /// count under exact LFU.
    pub(in crate::engine) fn describe_use(&self, emit: Emit) {
        let mut keys: Vec<Handle> = self.keys.databases.handles().collect();
        keys.retain(|&key| !self.is_expired(self.entry(key)));
        keys.sort_by_key(|&key| Reverse(self.keys.age(key)));
        for key in keys {
            let (entry, database) = (self.entry(key), self.keys.databases.number_of(key.table));
            let (database, bits) = (digits(database), digits(entry.marks().access.bits()));
            match self.standing(key) {
                Standing::Counted { uses } => {
                    emit(&[b"used", &database, entry.key(), &bits, &digits(uses)])
                }
                _ => emit(&[b"used", &database, entry.key(), &bits]),
            }
        }
        emit(&[b"ordered"]);
    }

    /// Marks a key as the latest used, and returns its count if it has one.
    pub(in crate::engine) fn restore_use(
        &mut self,
        words: &[&[u8]],
    ) -> Option<Option<(Handle, u32)>> {
        let [database, key, bits, uses @ ..] = words else { return None };
        let database = parsed(database).filter(|&database| database < DATABASES)?;
        let (key, last_use) = (self.place_of(database, key).found()?, self.keys.next_use());
        let marks = self.keys.databases.marks_mut(key);
        (marks.access, marks.last_use) = (Access::of(parsed(bits)?), last_use);
        match uses {
            [] => Some(None),
            [uses] => Some(Some((key, parsed(uses).filter(|&uses| uses > 0)?))),
            _ => None,
        }
    }

    pub(in crate::engine) fn restore_order(&mut self, uses: &BTreeMap<Handle, u32>) {
        self.rebuild_order();
        self.order.policy_mut().recount(uses);
    }
}
