//! Giving back the places of deleted keys.
//!
//! A deleted key leaves a vacant slot, which the next new key reuses. Once there are many, the keys
//! in the last slots move into them, and every structure that points at those keys is corrected.
//! No order changes.
//!
//! The hash tables find a key's pointers in O(1), so with Redis's mechanisms this is done often, a
//! little at a time. The heap and the exact orders have to be gone through, in O(n). With those it
//! waits for more than n deletions, so it still adds O(1) to each.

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
        let takes_linear_time = self.heap.is_some() || self.keys.node_bytes > 0;
        if vacant >= FEWEST_VACANT && (vacant > self.len() || !takes_linear_time) {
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
            tables.renumber(&new, &self.keys.databases);
        }
        self.focus.entry = self.focus.entry.and_then(|handle| new.get(handle));
    }
}
