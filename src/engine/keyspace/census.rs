//! Looking at all the keys, or at a fair sample of them. Looking changes nothing.

use super::windows::EXACT_UP_TO;
use super::{DATABASES, Entry, Keyspace};
use crate::structures::handle::Handle;

/// A small database beside a huge one still gets a sample of this size.
const LEAST_SAMPLE: usize = 500;

#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub entry: Entry<'a>,
    /// What it counts for in `used_memory`.
    pub bytes: usize,
}

impl Keyspace {
    /// Some of a database's keys, or all of them while the keyspace is small. They are the same
    /// ones from one frame to the next, and no random stream is used to pick them.
    pub fn census(&self, database: usize) -> impl Iterator<Item = Counted<'_>> {
        let table = self.keys.databases.table_of(database % DATABASES);
        let own = &self.keys.databases[table];
        let share = own.len() as u64 * EXACT_UP_TO as u64 / self.len().max(1) as u64;
        let stride = own.len().div_ceil((share as usize).max(LEAST_SAMPLE)).next_power_of_two();
        own.entries().one_in(stride).map(move |id| self.counted(Handle { table, id }))
    }

    pub fn count_one(&self, database: usize, key: &[u8]) -> Option<Counted<'_>> {
        self.place_of(database, key).found().map(|handle| self.counted(handle))
    }

    fn counted(&self, handle: Handle) -> Counted<'_> {
        Counted { entry: self.entry(handle), bytes: self.charge_of(handle) }
    }
}
