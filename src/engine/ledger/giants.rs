//! The largest keys that were written. A sample of a large keyspace would nearly always miss them.

use super::Fingerprint;
use crate::engine::keyspace::Entry;
use crate::structures::bytes::Bytes;

const KEPT: usize = 32;
/// Smaller values are most of the writes, and must cost only this one comparison.
const LEAST_BYTES: usize = 2048;

/// These are only leads. A key may have shrunk or gone since, so whoever shows one looks it up.
#[derive(Clone, Debug, Default)]
pub struct Giants(Vec<Giant>);

#[derive(Clone, Debug)]
struct Giant {
    name: Fingerprint,
    database: u8,
    bytes: usize,
    key: Bytes,
}

impl Giants {
    #[inline]
    pub fn note_write(&mut self, name: Fingerprint, database: u8, entry: Entry) {
        let bytes = entry.size().payload;
        if bytes < LEAST_BYTES {
            return;
        }
        let giant = || Giant { name, database, bytes, key: entry.shared_key() };
        if let Some(known) = self.0.iter_mut().find(|it| (it.name, it.database) == (name, database))
        {
            known.bytes = bytes;
        } else if self.0.len() < KEPT {
            self.0.push(giant());
        } else if let Some(least) = self.0.iter_mut().min_by_key(|it| it.bytes)
            && least.bytes < bytes
        {
            *least = giant();
        }
    }

    /// A key that left gives up its place, but only to a newcomer, since `:undo` may bring it back.
    #[inline]
    pub fn note_end(&mut self, name: Fingerprint, database: u8) {
        let gone = self.0.iter_mut().filter(|it| (it.name, it.database) == (name, database));
        gone.for_each(|giant| giant.bytes = 0);
    }

    pub fn note_flush(&mut self, database: Option<u8>) {
        let gone = self.0.iter_mut().filter(|it| database.is_none_or(|own| own == it.database));
        gone.for_each(|giant| giant.bytes = 0);
    }

    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|giant| &*giant.key)
    }
}
