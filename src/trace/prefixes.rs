//! The keyspace, grouped by how its keys' names begin.

use super::{Figure, Label};

#[derive(Clone, Debug, PartialEq)]
pub struct PrefixesWindow {
    /// From the most bytes down, starting at the place that was scrolled to.
    pub groups: Vec<Group>,
    pub groups_before: usize,
    pub group_count: usize,
    pub keys: usize,
    /// Of all the groups.
    pub bytes: usize,
    /// Of the largest group.
    pub most_bytes: usize,
    /// The latest reads, from which hit rates and hottest keys come.
    pub reads: usize,
    /// How many keys were looked at, if not all of them were.
    pub sampled: Option<usize>,
    pub has_several_databases: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub database: usize,
    /// Empty for the keys that fit no other group.
    pub prefix: Label,
    pub keys: Figure,
    pub bytes: Figure,
    pub keys_without_ttl: Figure,
    pub hits: usize,
    pub misses: usize,
    /// With its reads.
    pub hottest: Option<Champion>,
    /// With its bytes.
    pub largest: Option<Champion>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Champion {
    pub key: Label,
    /// Its name after the group's prefix.
    pub rest: Label,
    pub amount: usize,
}

/// To the nearest, but only 0 for nothing and only 100 for everything.
fn percent(part: usize, whole: usize) -> usize {
    let nearest = (100.0 * part as f64 / whole.max(1) as f64).round() as usize;
    nearest.clamp(usize::from(part > 0), 100 - usize::from(part < whole))
}

impl Group {
    pub fn hit_percent(&self) -> Option<usize> {
        let reads = self.hits + self.misses;
        (reads > 0).then(|| percent(self.hits, reads))
    }
}

impl PrefixesWindow {
    /// A group's part of the bytes.
    pub fn percent_of(&self, group: &Group) -> usize {
        let (Figure::Exact(bytes) | Figure::Estimate(bytes)) = group.bytes;
        percent(bytes, self.bytes)
    }

    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.groups)
    }
}
