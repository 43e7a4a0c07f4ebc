//! A stream's groups by name, with running sums, so that measuring a stream is O(1).

use std::collections::BTreeMap;

use super::Group;
use crate::structures::bytes::Bytes;
use crate::structures::prices;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Groups {
    by_name: BTreeMap<Bytes, Group>,
    sums: Sums,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    /// Groups, consumers and pending entries.
    pub records: usize,
    pub name_bytes: usize,
    pub allocated_bytes: usize,
}

impl Sums {
    pub fn of_record(name: &[u8], own_bytes: usize) -> Self {
        let allocated_bytes = prices::BYTES + Bytes::allocation_for(name.len()) + own_bytes;
        Self { records: 1, name_bytes: name.len(), allocated_bytes }
    }

    /// One part's share changed.
    pub fn replace(&mut self, old: Self, new: Self) {
        self.records = self.records - old.records + new.records;
        self.name_bytes = self.name_bytes - old.name_bytes + new.name_bytes;
        self.allocated_bytes = self.allocated_bytes - old.allocated_bytes + new.allocated_bytes;
    }
}

impl Groups {
    pub fn sums(&self) -> Sums {
        self.sums
    }

    pub fn get(&self, name: &[u8]) -> Option<&Group> {
        self.by_name.get(name)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Bytes, &Group)> {
        self.by_name.iter()
    }

    /// The name must be free.
    pub fn insert(&mut self, name: &[u8], group: Group) {
        self.sums.replace(Sums::default(), group.sums(name));
        self.by_name.insert(name.into(), group);
    }

    pub fn remove(&mut self, name: &[u8]) -> Option<Group> {
        let group = self.by_name.remove(name)?;
        self.sums.replace(group.sums(name), Sums::default());
        Some(group)
    }

    /// `None` if there is no such group.
    pub fn change<R>(&mut self, name: &[u8], change: impl FnOnce(&mut Group) -> R) -> Option<R> {
        let group = self.by_name.get_mut(name)?;
        let before = group.sums(name);
        let result = change(group);
        self.sums.replace(before, group.sums(name));
        Some(result)
    }
}
