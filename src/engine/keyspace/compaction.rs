//! Giving back the places of deleted keys.
//!
//! A deleted key leaves a vacant slot, which the next new key reuses. Once most slots are vacant,
//! the keys that are left move together, and every structure that points at them is corrected.
//! That takes O(n), after more than n deletions, so it adds O(1) to each. No order changes.

use super::Keyspace;

/// Fewer vacant slots than this are not worth the work.
pub(super) const FEWEST_VACANT: usize = 1024;
/// Counting the vacant slots looks at all sixteen tables, so it waits for this many deletions.
const DELETIONS_PER_CHECK: usize = 64;

impl Keyspace {
    /// Handles change, so this runs only between commands.
    #[inline]
    pub(super) fn compact_if_mostly_vacant(&mut self) {
        if self.unchecked_deletions < DELETIONS_PER_CHECK {
            return;
        }
        self.unchecked_deletions = 0;
        let vacant: usize =
            self.keys.databases.tables().map(|(_, table)| table.vacant_places()).sum();
        if vacant >= FEWEST_VACANT && vacant > self.len() {
            self.compact();
        }
    }

    pub(super) fn compact(&mut self) {
        let new = self.keys.databases.compact();
        self.order.policy_mut().renumber(&new, &self.keys);
        if let Some(heap) = &mut self.heap {
            heap.renumber(&new);
        }
        if let Some(tables) = &mut self.keys.deadline_tables {
            tables.renumber(&new);
        }
        self.focus.entry = self.focus.entry.and_then(|handle| new.get(handle));
    }
}
