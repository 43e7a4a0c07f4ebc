//! How far a group has read, told from counters alone.
//!
//! A group's *lag* is the entries ever added, less those that it has read. That subtraction holds
//! only while nothing ahead of its cursor has been deleted. Otherwise the lag is unknown, since
//! finding it would take a walk through the log.

use super::{Group, StreamId};
use crate::structures::stream_log::{History, StreamLog};

/// Whether an entry at or after `id` was deleted by name.
fn has_gap_from(log: &StreamLog, id: StreamId) -> bool {
    let deleted = log.history().greatest_deleted;
    !log.is_empty() && deleted != StreamId::MIN && deleted >= id
}

/// How many entries were ever added up to `id`. It can be told only at the ends of the log.
fn added_up_to(log: &StreamLog, id: StreamId) -> Option<i64> {
    let History { last_id, entries_added, greatest_deleted } = log.history();
    if entries_added == 0 || id == last_id || (log.is_empty() && id < last_id) {
        return Some(entries_added);
    }
    let is_before_a_gap = id != StreamId::MIN && id < greatest_deleted;
    if id > log.first_id() || is_before_a_gap || has_gap_from(log, log.first_id()) {
        return None;
    }
    Some(entries_added.wrapping_sub(log.len() as i64) + i64::from(id == log.first_id()))
}

impl Group {
    /// The entries that are still to be delivered.
    pub fn lag(&self, log: &StreamLog) -> Option<i64> {
        let History { entries_added, greatest_deleted, .. } = log.history();
        if log.is_empty() || self.cursor.max(greatest_deleted) < log.first_id() {
            return Some(log.len() as i64);
        }
        let counted = self.entries_read.filter(|_| !has_gap_from(log, self.cursor));
        Some(entries_added.wrapping_sub(counted.or_else(|| added_up_to(log, self.cursor))?))
    }

    /// Moves the cursor on to `id`, which is the next live entry.
    pub(super) fn advance(&mut self, id: StreamId, log: &StreamLog) {
        let skips_nothing = self.cursor >= log.first_id() && !has_gap_from(log, self.cursor);
        self.entries_read = match self.entries_read {
            Some(read) if skips_nothing => Some(read.wrapping_add(1)),
            _ => added_up_to(log, id),
        };
        self.cursor = id;
    }
}
