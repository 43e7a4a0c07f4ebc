//! The table's description of itself.

use super::{Buckets, HashTable};
use crate::trace::Tracer;
use crate::trace::table::{
    ArrayWindow, ChainWindow, TableAction, TableEvent, TableFocus, TableWindow,
};

/// A tall screen's worth.
const BUCKETS_SHOWN: usize = 64;
/// A wide screen's worth.
const KEYS_SHOWN: usize = 8;
const HISTOGRAM_BARS: usize = 9;

impl<V: Default> HashTable<V> {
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
            let len = array.chain_len(bucket);
            let depth = if bucket == focused && focus.depth < len { focus.depth } else { 0 };
            let skipped = (depth + 1).saturating_sub(KEYS_SHOWN);
            let nodes = self.chain(array, bucket).skip(skipped).take(KEYS_SHOWN);
            ChainWindow { len, skipped, keys: nodes.map(|id| self.key(id).label()).collect() }
        };
        let chains = (first..first + shown).map(chain_window).collect();
        ArrayWindow { size: array.size(), keys: array.keys(), first, chains }
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        tracer: &Tracer,
        hash: u32,
        depth: usize,
        action: impl FnOnce() -> TableAction,
    ) {
        tracer.step(move || {
            let event = TableEvent { role: self.config.role, action: action() };
            (event, self.window(TableFocus { hash, depth }))
        });
    }
}
