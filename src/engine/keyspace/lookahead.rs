//! Keys that are about to be used: fetching them from memory early, and hashing them only once.

use std::sync::Mutex;

use super::Keyspace;
use crate::structures::hash_function::HashFunction;

/// Copying a longer key would cost about as much as hashing it again.
const LONGEST_KEY: usize = 64;

/// The keys that were prefetched, with their hashes. They change the speed and nothing else, so
/// they are no part of the state. The lock lets a prefetch through a shared reference fill them.
#[derive(Debug, Default)]
pub(super) struct ExpectedKeys(Mutex<Queue>);

#[derive(Debug, Default)]
struct Queue {
    function: HashFunction,
    /// The keys, end to end.
    bytes: Vec<u8>,
    /// Where each key lies in `bytes`, and its hash. The next one to be used is last.
    keys: Vec<(usize, usize, u32)>,
}

impl Clone for ExpectedKeys {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for ExpectedKeys {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl ExpectedKeys {
    /// The hash of `key`, if that is the key that was expected next.
    #[inline(always)]
    pub fn hash_of(&mut self, key: &[u8], function: HashFunction) -> Option<u32> {
        let queue = self.0.get_mut().ok()?;
        let (start, end, hash) = queue.keys.pop()?;
        (queue.bytes.get(start..end)? == key && queue.function == function).then_some(hash)
    }

    fn expect(&self, keys: &[&[u8]], hashes: &[u32], function: HashFunction) {
        let Ok(mut queue) = self.0.lock() else { return };
        queue.function = function;
        queue.bytes.clear();
        queue.keys.clear();
        for (key, &hash) in
            keys.iter().zip(hashes).rev().filter(|(key, _)| key.len() <= LONGEST_KEY)
        {
            let start = queue.bytes.len();
            queue.bytes.extend_from_slice(key);
            queue.keys.push((start, start + key.len(), hash));
        }
    }
}

impl Keyspace {
    pub fn prefetch(&self, database: usize, keys: &[&[u8]]) {
        let table = self.table(database);
        table.prefetch(keys, |hashes, ids| {
            table.entries().prefetch(ids);
            self.expected.expect(keys, hashes, table.hash_function());
        });
    }
}
