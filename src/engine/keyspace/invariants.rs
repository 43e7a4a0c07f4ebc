//! Checking, by a full scan, that the keyspace's structures agree with one another.

use super::Keyspace;
use super::usage::Usage;
use crate::structures::handle::Handle;
use crate::trace::Tracer;

impl Keyspace {
    /// For tests and endurance runs: names the first invariant that does not hold.
    pub fn check(&self) -> Result<(), &'static str> {
        let (keys, quiet) = (&self.keys, Tracer::off());
        let (mut usage, mut candidates) = (Usage::default(), Vec::new());
        for handle in keys.databases.handles() {
            let (table, entry) = (&keys.databases[handle.table], self.entry(handle));
            usage.add(handle.table, entry);
            candidates.extend(Some(handle).filter(|&handle| keys.is_candidate(handle)));
            require(
                table.find(entry.key(), &quiet) == Some(handle.id),
                "a key is not in its bucket",
            )?;
            require(!entry.value().contents().is_spent(), "an empty collection has a key")?;
            if let Some(tables) = &keys.deadline_tables {
                let hash = table.hash_at(handle.id);
                let filed = tables.table(handle.table).search(&handle.id.to_bytes(), hash, &quiet);
                require(
                    filed.is_some() == entry.has_deadline(),
                    "the table of deadlines disagrees with an entry",
                )?;
            }
        }
        require(usage == keys.usage, "the memory figures have drifted")?;
        let has_only_those = |(table, &count): (u8, &usize)| {
            keys.deadline_tables.as_ref().is_none_or(|tables| tables.table(table).len() == count)
        };
        require(
            (0..).zip(&usage.volatile_keys_in).all(has_only_those),
            "a table of deadlines has a key that is gone",
        )?;
        require(
            self.heap.as_ref().is_none_or(|heap| heap.live() == self.volatile_len()),
            "the heap has not one live record for each TTL",
        )?;
        let Some(in_order) = self.order.policy().in_order() else { return Ok(()) };
        let mut ordered: Vec<Handle> = in_order.collect();
        ordered.sort_unstable();
        candidates.sort_unstable();
        require(ordered == candidates, "the eviction order does not hold exactly the candidates")
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}
