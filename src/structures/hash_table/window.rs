//! The table's description of itself, and of its steps.

use super::{Buckets, ChainedTable, Entries};
use crate::structures::arena::Id;
use crate::structures::prices;
use crate::trace::entry::ChainPlace;
use crate::trace::keyspace::links::{Assignment, Field, Pointee, PointerWrite, Relinking, Target};
use crate::trace::table::{
    ArrayWindow, ChainNode, ChainWindow, Linking, Side, TableAction, TableEvent, TableFocus,
    TableWindow,
};
use crate::trace::{Label, Tracer};

/// A tall screen's worth.
const BUCKETS_SHOWN: usize = 64;
/// A wide screen's worth.
const KEYS_SHOWN: usize = 8;
const HISTOGRAM_BARS: usize = 9;

/// A node that is being linked into or unlinked from a bucket.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub side: Side,
    pub bucket: usize,
    pub node: Id,
}

impl<E: Entries> ChainedTable<E> {
    /// The size of the array that takes new keys.
    pub fn bucket_count(&self) -> usize {
        self.current.size()
    }

    pub fn used_buckets(&self) -> usize {
        self.lengths.occupied()
    }

    pub fn longest_chain(&self) -> usize {
        self.lengths.longest()
    }

    pub fn bucket_bytes(&self) -> usize {
        self.arrays().map(Buckets::size).sum::<usize>() * prices::BUCKET
    }

    /// Entries at this price each, links and buckets. What keys and values allocate is extra.
    pub fn bytes(&self, entry_price: usize) -> usize {
        self.len() * (entry_price + prices::CHAIN_LINK) + self.bucket_bytes()
    }

    pub(super) fn label(&self, id: Id) -> Label {
        self.entries.label(id)
    }

    pub fn window(&self, focus: TableFocus) -> TableWindow {
        let buckets: usize = self.arrays().map(Buckets::size).sum();
        let at_least = |len: usize| match len {
            0 => buckets,
            HISTOGRAM_BARS.. => 0,
            _ => self.lengths.longer_than(len - 1),
        };
        TableWindow {
            role: self.config.role,
            function: self.config.function.name(),
            linking: self.config.rehash.linking(),
            len: self.len(),
            longest_chain: self.longest_chain(),
            chain_histogram: (0..HISTOGRAM_BARS).map(|n| at_least(n) - at_least(n + 1)).collect(),
            focus,
            current: self.array_window(&self.current, focus),
            old: self.old.as_ref().map(|old| (self.array_window(old, focus), self.cursor)),
        }
    }

    fn array_window(&self, array: &Buckets, focus: TableFocus) -> ArrayWindow {
        let focused = array.index_of(focus.hash);
        let shown = array.size().min(BUCKETS_SHOWN);
        let first = focused.saturating_sub(shown / 2).min(array.size() - shown);
        let chain_window = |bucket: usize| {
            let is_deep = bucket == focused && focus.depth < array.chain_len(bucket);
            let skipped = if is_deep { (focus.depth + 1).saturating_sub(KEYS_SHOWN) } else { 0 };
            let nodes: Vec<Id> = self.chain(array, bucket).skip(skipped).take(KEYS_SHOWN).collect();
            self.chain_window(array, bucket, skipped, &nodes)
        };
        let chains = (first..first + shown).map(chain_window).collect();
        ArrayWindow { size: array.size(), keys: array.keys(), first, chains }
    }

    fn chain_window(
        &self,
        array: &Buckets,
        bucket: usize,
        skipped: usize,
        shown: &[Id],
    ) -> ChainWindow {
        let describe = |&id: &Id| {
            let link = self.links[id.index()];
            let (prev, next) = (target(shown, link.prev), target(shown, link.next));
            ChainNode { key: self.label(id), prev, next }
        };
        ChainWindow {
            len: array.chain_len(bucket),
            skipped,
            first: target(shown, array.first(bucket)),
            nodes: shown.iter().map(describe).collect(),
            relinking: None,
        }
    }

    /// Where one entry is.
    pub fn place_of(&self, id: Id) -> ChainPlace {
        let (link, side) = (self.links[id.index()], self.side_of(id));
        let array = self.array(side);
        let bucket = array.index_of(link.hash);
        ChainPlace {
            function: self.config.function.name(),
            linking: self.config.rehash.linking(),
            hash: link.hash,
            bucket,
            buckets: array.size(),
            is_in_old_array: side == Side::Old,
            depth: self.nodes_before(id).count(),
            chain_len: array.chain_len(bucket),
            previous: link.prev.map(|id| self.label(id)),
            next: link.next.map(|id| self.label(id)),
        }
    }

    /// The nearest first.
    fn nodes_before(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |id| self.links[id.index()].prev).skip(1)
    }

    /// The label of a key that is being searched for, with its tint if the table has it.
    fn label_of(&self, key: &[u8], hash: u32) -> Label {
        self.search(key, hash, &Tracer::off()).map_or_else(|| Label::new(key), |id| self.label(id))
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        tracer: &Tracer,
        focus: TableFocus,
        action: impl FnOnce() -> TableAction,
    ) {
        tracer.step(move || {
            (TableEvent { role: self.config.role, action: action() }, self.window(focus))
        });
    }

    #[inline(always)]
    pub(super) fn report_hashed(&self, side: Side, key: &[u8], hash: u32, tracer: &Tracer) {
        self.report(tracer, TableFocus::on(hash), move || TableAction::Hashed {
            key: self.label_of(key, hash),
            function: self.config.function.name(),
            hash,
            size: self.array(side).size(),
            side,
            rehash: self.config.rehash,
        });
    }

    #[inline(always)]
    pub(super) fn report_compared(
        &self,
        node: Id,
        depth: usize,
        key: &[u8],
        hash: u32,
        tracer: &Tracer,
    ) {
        self.report(tracer, TableFocus { hash, depth }, move || TableAction::Compared {
            key: self.label_of(key, hash),
            other: self.label(node),
            equal: self.holds(node, key, hash),
            rehash: self.config.rehash,
        });
    }

    #[inline(always)]
    pub(super) fn report_missing(&self, side: Side, key: &[u8], hash: u32, tracer: &Tracer) {
        self.report(tracer, TableFocus::on(hash), move || {
            let bucket = self.array(side).index_of(hash);
            let (key, compared) = (self.label_of(key, hash), self.array(side).chain_len(bucket));
            TableAction::Missing { key, bucket, compared, side, rehash: self.config.rehash }
        });
    }

    pub(super) fn report_linked(&self, node: Id, bucket: usize, tracer: &Tracer) {
        self.report(tracer, TableFocus::on(self.hash_at(node)), move || TableAction::Linked {
            key: self.label(node),
            bucket,
            chain_len: self.current.chain_len(bucket),
            rehash: self.config.rehash,
        });
    }

    pub(super) fn report_unlinked(&self, node: Id, bucket: usize, tracer: &Tracer) {
        let focus = TableFocus::on(self.hash_at(node));
        self.report(tracer, focus, move || TableAction::Unlinked { key: self.label(node), bucket });
    }

    /// Reports the assignment that was just made. A table that is shown with one-way chains
    /// neither shows nor counts the writes of its back links.
    #[inline(always)]
    pub(super) fn report_write(&self, change: Change, assignment: Assignment, tracer: &Tracer) {
        if assignment.field() == Field::Next || self.config.rehash.linking() == Linking::BothWays {
            tracer.pointer_write(move || self.describe_write(change, assignment));
        }
    }

    fn describe_write(&self, change: Change, assignment: Assignment) -> (TableEvent, TableWindow) {
        let Change { side, bucket, node } = change;
        let (link, field) = (self.links[node.index()], assignment.field());
        // No owner means the bucket.
        let owner = match assignment {
            Assignment::PrevNext => link.prev,
            Assignment::NextPrev | Assignment::FirstPrev => link.next,
            Assignment::NodePrev | Assignment::NodeNext => Some(node),
            Assignment::HeadNext => None,
        };
        let written = match (owner, field) {
            (None, _) => self.array(side).first(bucket),
            (Some(owner), Field::Prev) => self.links[owner.index()].prev,
            (Some(owner), Field::Next) => self.links[owner.index()].next,
        };
        let name = |id: Option<Id>| id.map_or(Pointee::Nil, |id| Pointee::Key(self.label(id)));
        let write = Box::new(PointerWrite {
            assignment,
            owner: owner.map_or(Pointee::Head, |_| name(owner)),
            target: name(written),
            node: self.label(node),
            node_prev: name(link.prev),
            node_next: name(link.next),
        });
        let action = TableAction::PointerWritten { bucket, write, rehash: self.config.rehash };
        (TableEvent { role: self.config.role, action }, self.window_during(change, owner, field))
    }

    /// The node's own links still lead, or already lead, to its neighbours. So its chain is listed
    /// outward from the node, which keeps it in place however far the change has come.
    fn window_during(&self, change: Change, owner: Option<Id>, field: Field) -> TableWindow {
        let Change { side, bucket, node } = change;
        let depth = self.nodes_before(node).count();
        let mut shown: Vec<Id> = self.nodes_before(node).take(KEYS_SHOWN - 2).collect();
        shown.reverse();
        let index = shown.len();
        let onward = std::iter::successors(Some(node), |id| self.links[id.index()].next);
        shown.extend(onward.take(KEYS_SHOWN - index));

        let owner = owner.map_or(Target::Head, |_| target(&shown, owner));
        let mut window = self.window(TableFocus { hash: self.hash_at(node), depth });
        let array = match &mut window.old {
            Some((old, _)) if side == Side::Old => old,
            _ => &mut window.current,
        };
        array.chains[bucket - array.first] = ChainWindow {
            relinking: Some(Relinking { node: index, written: Some((owner, field)) }),
            ..self.chain_window(self.array(side), bucket, depth - index, &shown)
        };
        window
    }
}

fn target(shown: &[Id], pointer: Option<Id>) -> Target {
    let Some(id) = pointer else { return Target::Nil };
    shown.iter().position(|&other| other == id).map_or(Target::Hidden, Target::Node)
}
