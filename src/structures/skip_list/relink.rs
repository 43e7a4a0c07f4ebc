//! Linking a node in and out, one pointer at a time.
//!
//! On each level, `before` is the link at which the search left that level. A pointer and its span
//! are written together, and spans count the node for as long as any of its pointers is changing.

use super::search::Path;
use super::{HEAD, SkipList};
use crate::structures::arena::Id;
use crate::trace::Tracer;
use crate::trace::skip_list::{Activity, Pointer, SkipListEvent, Spot};

impl SkipList {
    /// Makes the node after `path` one level higher, by cutting the link over it in two. The
    /// node's own pointer comes first: written second, it would find `before.next` overwritten.
    pub(super) fn link_next_level(&mut self, node: Id, score: f64, path: &Path, tracer: &Tracer) {
        let level = usize::from(self.nodes[node].height);
        let (before, own) = (path.turns[level].id, self.add_level(node, score));
        let steps_to_node = path.passed() as u32 + 1 - path.turns[level].position;

        let lane = &mut self.lanes[level];
        lane[own].next = lane[before].next;
        lane[own].span = lane[before].span - steps_to_node;
        self.report_write(Pointer::OutOfNode, node, level, path, tracer);

        let lane = &mut self.lanes[level];
        lane[before].next = Some(own);
        lane[before].span = steps_to_node;
        self.report_write(Pointer::IntoNode, node, level, path, tracer);
    }

    /// Sets the back links, which only the bottom level has.
    pub(super) fn link_backwards(&mut self, node: Id, path: &Path, tracer: &Tracer) {
        self.nodes[node].previous = Some(path.last());
        self.report_write(Pointer::BackOutOfNode, node, 0, path, tracer);

        let after = self.after_or_head(node);
        self.nodes[after].previous = Some(node);
        self.report_write(Pointer::BackIntoNode, node, 0, path, tracer);
    }

    /// Makes every pointer into the node after `path` lead around it.
    pub(super) fn unlink(&mut self, node: Id, path: &Path, tracer: &Tracer) {
        for level in 0..usize::from(self.nodes[node].height) {
            let (lane, before) = (&mut self.lanes[level], path.turns[level].id);
            let Some(own) = lane[before].next else { break };
            lane[before].next = lane[own].next;
            lane[before].span += lane[own].span;
            self.report_write(Pointer::AroundNode, node, level, path, tracer);
        }

        let after = self.after_or_head(node);
        self.nodes[after].previous = self.nodes[node].previous;
        self.report_write(Pointer::BackAroundNode, node, 0, path, tracer);
    }

    /// The node whose back link should lead to this one. The head's leads to the last node.
    fn after_or_head(&self, node: Id) -> Id {
        self.after(node).unwrap_or(HEAD)
    }

    #[inline(always)]
    fn report_write(&self, pointer: Pointer, node: Id, level: usize, path: &Path, tracer: &Tracer) {
        tracer.pointer_write(|| {
            let position = path.passed() + 1;
            let event = SkipListEvent::Relinked {
                pointer,
                level,
                before: self.member(self.lanes[level][path.turns[level].id].node),
                node: self.nodes[node].member.label(),
                after: self.follow((position, node), level).and_then(|(_, id)| self.member(id)),
            };
            let spot = Spot { position, level, activity: Activity::Relinking(pointer) };
            (event, self.window_with(spot, Some(node)))
        });
    }
}
