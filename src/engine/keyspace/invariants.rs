//! Checking, by a full scan, that the keyspace's structures agree with one another.

use super::Keyspace;
use super::memory::Usage;
use super::order::Order;
use crate::structures::handle::Handle;
use crate::trace::Tracer;

impl Keyspace {
    /// For tests and endurance runs: names the first invariant that does not hold.
    pub fn check(&self) -> Result<(), &'static str> {
        let (mut usage, mut candidates) = (Usage::default(), Vec::new());
        for handle in self.databases.handles() {
            let (key, entry) = (self.key(handle), self.entry(handle));
            usage.add(handle.table, key.len(), entry);
            candidates.extend(Some(handle).filter(|&handle| self.is_candidate(handle)));
            require(
                self.databases[handle.table].find(key, &Tracer::off()) == Some(handle.id),
                "a key is not in its bucket",
            )?;
            require(!entry.value.contents().is_spent(), "an empty collection has a key")?;
            if let Some(tables) = &self.deadline_tables {
                let recorded = tables.table(handle.table).get(key, &Tracer::off()).copied();
                require(
                    recorded == entry.deadline().map(|deadline| (handle.id, deadline)),
                    "the table of deadlines disagrees with an entry",
                )?;
            }
        }
        require(usage == self.usage, "the memory figures have drifted")?;
        require(
            self.heap.as_ref().is_none_or(|heap| heap.live() == self.volatile_len()),
            "the heap has not one live record for each TTL",
        )?;
        let mut ordered: Vec<Handle> = match &self.order {
            Order::Recency { list, .. } => list.iter_from_front().collect(),
            Order::Frequency { buckets, .. } => buckets.iter().map(|(handle, _)| handle).collect(),
            Order::Unordered(_) => return Ok(()),
        };
        ordered.sort_unstable();
        candidates.sort_unstable();
        require(ordered == candidates, "the eviction order does not hold exactly the candidates")
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}
