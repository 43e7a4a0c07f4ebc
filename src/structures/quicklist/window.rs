//! The quicklist's description of itself.

use super::{End, Numbered, Quicklist};
use crate::structures::listpack::Cursor;
use crate::trace::Tracer;
use crate::trace::quicklist::{NodeWindow, QuicklistEvent, QuicklistFocus, QuicklistWindow};

/// Nodes at each end, and on each side of the focus: together, a tall screen's worth.
const NODES_SHOWN: usize = 10;
/// Entries at each end of a node, and on each side of the focus: together, a line's worth.
const ENTRIES_SHOWN: usize = 4;

impl Quicklist {
    /// A screenful, starting `scroll` nodes in.
    pub fn window(&self, scroll: usize) -> QuicklistWindow {
        let first = self.nodes_from(self.end_node(End::Head), End::Tail).take(scroll + 1).last();
        self.window_of(first, None, None)
    }

    #[inline(always)]
    pub(super) fn report(
        &self,
        node: Option<Numbered>,
        at: Option<Cursor>,
        tracer: &Tracer,
        event: impl FnOnce() -> QuicklistEvent,
    ) {
        tracer.step(|| (event(), self.window_of(self.end_node(End::Head), node, at)));
    }

    pub(super) fn window_of(
        &self,
        first: Option<Numbered>,
        focus: Option<Numbered>,
        at: Option<Cursor>,
    ) -> QuicklistWindow {
        let tail = self.end_node(End::Tail);
        let runs = [(first, End::Tail), (focus, End::Head), (focus, End::Tail), (tail, End::Head)];
        let run = |(from, toward)| self.nodes_from(from, toward).take(NODES_SHOWN);
        let mut shown: Vec<Numbered> = runs.into_iter().flat_map(run).collect();
        shown.retain(|node| first.is_some_and(|first| node.number >= first.number));
        shown.sort_unstable_by_key(|node| node.number);
        shown.dedup();
        let describe = |node| self.node_window(node, at.filter(|_| Some(node) == focus));
        QuicklistWindow {
            len: self.len(),
            node_count: self.nodes.len(),
            focus: focus
                .map(|node| QuicklistFocus { node: node.number, entry: at.map(Cursor::index) }),
            nodes: shown.into_iter().map(describe).collect(),
        }
    }

    fn node_window(&self, node: Numbered, focus: Option<Cursor>) -> NodeWindow {
        let pack = self.pack(node);
        let around = |at: Cursor| {
            let before = pack.entries_between(pack.start(), at).rev().take(ENTRIES_SHOWN);
            before.chain(pack.entries_between(at, pack.end()).take(ENTRIES_SHOWN))
        };
        let shown = [pack.start(), pack.end()].into_iter().chain(focus).flat_map(around);
        let mut shown: Vec<_> = shown.collect();
        shown.sort_unstable_by_key(|(at, _)| at.index());
        shown.dedup_by_key(|(at, _)| at.index());
        NodeWindow {
            number: node.number,
            len: pack.len(),
            bytes: pack.as_bytes().len(),
            entries: shown.iter().map(|(at, element)| (at.index(), element.label())).collect(),
        }
    }
}
