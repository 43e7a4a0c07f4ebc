//! The bucket array, and the counters that spare the screen a scan.

use std::num::NonZeroU32;

use crate::structures::arena::Id;

/// A chain's first node and its length. Plain numbers, so that an empty array is zeroed pages
/// from the system and making one of any size takes no time.
pub(super) type Bucket = (Option<NonZeroU32>, u32);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Buckets {
    buckets: Vec<Bucket>,
    keys: usize,
}

impl Buckets {
    /// `size` is a power of two, so that a mask can stand in for a division.
    pub fn new(size: usize) -> Self {
        Self { buckets: vec![(None, 0); size], keys: 0 }
    }

    pub fn size(&self) -> usize {
        self.buckets.len()
    }

    pub fn keys(&self) -> usize {
        self.keys
    }

    pub fn index_of(&self, hash: u32) -> usize {
        hash as usize & (self.size() - 1)
    }

    pub fn first(&self, index: usize) -> Option<Id> {
        self.buckets[index].0.map(Id)
    }

    pub fn set_first(&mut self, index: usize, first: Option<Id>) {
        self.buckets[index].0 = first.map(|id| id.0);
    }

    pub fn chain_len(&self, index: usize) -> usize {
        self.buckets[index].1 as usize
    }

    /// Counts one more node in a chain, and returns its new length.
    pub fn count_in(&mut self, index: usize) -> usize {
        self.keys += 1;
        self.buckets[index].1 += 1;
        self.chain_len(index)
    }

    pub fn count_out(&mut self, index: usize) -> usize {
        self.keys -= 1;
        self.buckets[index].1 -= 1;
        self.chain_len(index)
    }
}

/// Element `n` is the number of chains with more than `n` nodes. A chain that grows or shrinks
/// by one changes one element, and the vector's length is the longest chain.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ChainLengths(Vec<usize>);

impl ChainLengths {
    pub fn lengthened_to(&mut self, len: usize) {
        match self.0.get_mut(len - 1) {
            Some(chains) => *chains += 1,
            None => self.0.push(1),
        }
    }

    pub fn shortened_to(&mut self, len: usize) {
        self.0[len] -= 1;
        if self.0[len] == 0 {
            self.0.pop();
        }
    }

    pub fn longest(&self) -> usize {
        self.0.len()
    }

    pub fn occupied(&self) -> usize {
        self.longer_than(0)
    }

    pub fn longer_than(&self, len: usize) -> usize {
        self.0.get(len).copied().unwrap_or(0)
    }
}
