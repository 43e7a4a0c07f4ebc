//! Linking a node into a chain, and unlinking it.
//!
//! A bucket points at its chain's first node. Each node points at the next one, and back at the
//! one before, so that a node can leave its chain without a search. Redis's nodes have no such
//! back link: it finds the node before by walking the chain.

use super::window::Change;
use super::{Buckets, ChainedTable, Entries};
use crate::structures::arena::{Id, Renumbering};
use crate::trace::Tracer;
use crate::trace::keyspace::links::Assignment;
use crate::trace::table::Side;

/// Links are kept apart from keys and values, so that a walk or a resize reads little memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Link {
    pub next: Option<Id>,
    pub prev: Option<Id>,
    pub hash: u32,
}

impl<E: Entries> ChainedTable<E> {
    pub(super) fn chain(
        &self,
        array: &Buckets,
        bucket: usize,
    ) -> impl Iterator<Item = Id> + use<'_, E> {
        std::iter::successors(array.first(bucket), |node| self.links[node.index()].next)
    }

    pub(super) fn link_new(&mut self, node: Id, hash: u32, tracer: &Tracer) {
        if node.index() == self.links.len() {
            self.links.push(Link::default());
        }
        let bucket = self.link(node, hash, tracer);
        self.report_linked(node, bucket, tracer);
    }

    /// Puts a node first in its chain in the current array, and returns the bucket.
    #[inline(always)]
    pub(super) fn link(&mut self, node: Id, hash: u32, tracer: &Tracer) -> usize {
        let bucket = self.current.index_of(hash);
        let first = self.current.first(bucket);
        let change = Change { side: Side::New, bucket, node };
        self.lengths.lengthened_to(self.current.count_in(bucket));

        self.links[node.index()] = Link { next: first, prev: None, hash };
        self.report_write(change, Assignment::NodeNext, tracer);

        if let Some(first) = first {
            self.links[first.index()].prev = Some(node);
            self.report_write(change, Assignment::FirstPrev, tracer);
        }

        self.current.set_first(bucket, Some(node));
        self.report_write(change, Assignment::HeadNext, tracer);
        bucket
    }

    pub(super) fn unlink(&mut self, node: Id, tracer: &Tracer) {
        let bucket = self.unlink_from(self.side_of(node), node, tracer);
        self.report_unlinked(node, bucket, tracer);
    }

    /// Joins a node's neighbours to each other, and returns the bucket that it was in.
    #[inline(always)]
    pub(super) fn unlink_from(&mut self, side: Side, node: Id, tracer: &Tracer) -> usize {
        let Link { prev, next, hash } = self.links[node.index()];
        let bucket = self.array(side).index_of(hash);
        let change = Change { side, bucket, node };

        match prev {
            Some(prev) => self.links[prev.index()].next = next,
            None => self.array_mut(side).set_first(bucket, next),
        }
        self.report_write(change, Assignment::PrevNext, tracer);

        if let Some(next) = next {
            self.links[next.index()].prev = prev;
            self.report_write(change, Assignment::NextPrev, tracer);
        }

        let chain_len = self.array_mut(side).count_out(bucket);
        self.lengths.shortened_to(chain_len);
        bucket
    }

    /// Which array has the node.
    pub(super) fn side_of(&self, node: Id) -> Side {
        let Some(old) = &self.old else { return Side::Only };
        let mut old_chain = self.chain(old, old.index_of(self.hash_at(node)));
        if old_chain.any(|other| other == node) { Side::Old } else { Side::New }
    }

    /// Gives back the memory of removed entries. `compact` does so for the entries themselves,
    /// which changes some ids. Every chain keeps its order.
    pub fn compact_with(&mut self, compact: impl FnOnce(&mut E) -> Renumbering) -> Renumbering {
        let new_ids = compact(&mut self.entries);
        for (old, new) in new_ids.moves() {
            self.relink(old, new);
        }
        new_ids.drop_last_places(&mut self.links);
        new_ids
    }

    /// Makes the pointers that lead to a node lead to its new id.
    fn relink(&mut self, old: Id, new: Id) {
        let link = self.links[old.index()];
        match link.prev {
            Some(prev) => self.links[prev.index()].next = Some(new),
            None => {
                let array = self.array_mut(self.side_of(old));
                array.set_first(array.index_of(link.hash), Some(new));
            }
        }
        if let Some(next) = link.next {
            self.links[next.index()].prev = Some(new);
        }
        self.links[new.index()] = link;
    }

    /// How many removed entries still have a place, which new ones will reuse.
    pub fn vacant_places(&self) -> usize {
        self.links.len() - self.len()
    }
}
