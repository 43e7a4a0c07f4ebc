//! The list's description of itself, also while a node is half linked.

use super::{HEAD, LinkedList, NIL, TAIL, is_real, walk};
use crate::structures::arena::Id;
use crate::trace::keyspace::links::{Assignment, Field, Pointee, PointerWrite, Relinking, Target};
use crate::trace::order::{Gap, Item, ListNode, ListOperation, ListWindow, OrderEvent};
use crate::trace::{Label, Tracer};

/// Nodes in a window at each end: together, a tall screen's worth.
const END_SHOWN: usize = 24;

/// A node that is being linked or unlinked, and the neighbours between which it is listed.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub operation: ListOperation,
    pub node: Id,
    pub prev: Id,
    pub next: Id,
}

/// Reports the steps of one change.
pub(super) struct Witness<'a, N> {
    pub change: Change,
    pub names: &'a N,
    pub tracer: &'a Tracer,
}

impl<N> Witness<'_, N> {
    /// Reports the assignment that was just made.
    #[inline(always)]
    pub fn saw<T: Copy + Default>(&self, list: &LinkedList<T>, assignment: Assignment)
    where
        N: Fn(T) -> Item,
    {
        self.tracer.pointer_write(|| list.describe_write(self.change, assignment, self.names));
    }

    pub fn lifted<T: Copy + Default>(&self, list: &LinkedList<T>)
    where
        N: Fn(T) -> Item,
    {
        self.tracer.step(|| {
            let key = (self.names)(list.nodes[self.change.node].item).key;
            (OrderEvent::Lifted { key }, list.window_during(self.change, None, self.names))
        });
    }

    pub fn done<T: Copy + Default>(
        &self,
        list: &LinkedList<T>,
        item: T,
        event: impl FnOnce(Label) -> OrderEvent,
    ) where
        N: Fn(T) -> Item,
    {
        self.tracer.step(|| (event((self.names)(item).key), list.window(0, self.names)));
    }
}

/// The order in which nodes are listed. It is the order of the real pointers, except that a node
/// which is being changed keeps its place.
struct Listing<'a, T> {
    list: &'a LinkedList<T>,
    change: Option<Change>,
}

impl<T: Copy + Default> Listing<'_, T> {
    fn after(&self, id: Id) -> Id {
        match self.change {
            Some(change) if id == change.prev => change.node,
            Some(change) if id == change.node => change.next,
            _ => self.list.nodes[id].next,
        }
    }

    fn before(&self, id: Id) -> Id {
        let prev = self.list.nodes[id].prev;
        match self.change {
            Some(change) if id == change.next => change.node,
            Some(change) if id == change.node => change.prev,
            // The first node already points back at the node that is about to come before it.
            Some(change) if prev == change.node => HEAD,
            _ => prev,
        }
    }

    /// The nodes at the front, those around the change, and those at the back.
    fn shown(&self, skipped: usize) -> Vec<Id> {
        let front = walk(HEAD, |id| self.after(id)).skip(skipped).take(END_SHOWN);
        let mut shown: Vec<Id> = front.collect();
        let rest = (self.list.len() - skipped - shown.len()).min(END_SHOWN);
        let back: Vec<Id> = walk(TAIL, |id| self.before(id)).take(rest).collect();
        for id in self.change.iter().flat_map(|change| [change.prev, change.node, change.next]) {
            if is_real(id) && !shown.contains(&id) && !back.contains(&id) {
                shown.push(id);
            }
        }
        shown.extend(back.iter().rev());
        shown
    }

    fn window(&self, shown: &[Id], skipped: usize, names: &impl Fn(T) -> Item) -> ListWindow {
        let (len, nodes) = (self.list.len(), &self.list.nodes);
        let follows_gap = |index: usize| self.after(shown[index - 1]) != shown[index];
        let inner_gap = match (1..shown.len()).filter(|&index| follows_gap(index)).count() {
            1 => Gap::Of(len - skipped - shown.len()),
            _ => Gap::Uncounted,
        };
        let describe = |(index, &id): (usize, &Id)| ListNode {
            item: names(nodes[id].item),
            prev: target(shown, nodes[id].prev),
            next: target(shown, nodes[id].next),
            gap_before: match index {
                0 if skipped > 0 => Gap::Of(skipped),
                1.. if follows_gap(index) => inner_gap,
                _ => Gap::None,
            },
        };
        ListWindow {
            len,
            head: target(shown, nodes[HEAD].next),
            tail: target(shown, nodes[TAIL].prev),
            nodes: shown.iter().enumerate().map(describe).collect(),
            relinking: None,
        }
    }
}

fn target(shown: &[Id], id: Id) -> Target {
    match id {
        HEAD => Target::Head,
        TAIL => Target::Tail,
        NIL => Target::Nil,
        _ => shown.iter().position(|&other| other == id).map_or(Target::Hidden, Target::Node),
    }
}

impl<T: Copy + Default> LinkedList<T> {
    /// Both ends, after leaving out `skipped` nodes at the front.
    pub fn window(&self, skipped: usize, names: &impl Fn(T) -> Item) -> ListWindow {
        let listing = Listing { list: self, change: None };
        let skipped = skipped.min(self.len().saturating_sub(1));
        listing.window(&listing.shown(skipped), skipped, names)
    }

    fn window_during(
        &self,
        change: Change,
        written: Option<(Id, Field)>,
        names: &impl Fn(T) -> Item,
    ) -> ListWindow {
        let has_arrived = self.nodes[HEAD].next == change.node;
        let listing = Listing { list: self, change: Some(change).filter(|_| !has_arrived) };
        let shown = listing.shown(0);
        let written = written.map(|(owner, field)| (target(&shown, owner), field));
        let node = shown.iter().position(|&id| id == change.node);
        let relinking = node.map(|node| Relinking { node, written });
        ListWindow { relinking, ..listing.window(&shown, 0, names) }
    }

    fn describe_write(
        &self,
        change: Change,
        assignment: Assignment,
        names: &impl Fn(T) -> Item,
    ) -> (OrderEvent, ListWindow) {
        let (node, field) = (&self.nodes[change.node], assignment.field());
        let owner = match assignment {
            Assignment::PrevNext => node.prev,
            Assignment::NextPrev | Assignment::FirstPrev => node.next,
            Assignment::NodePrev | Assignment::NodeNext => change.node,
            Assignment::HeadNext => HEAD,
        };
        let name = |id: Id| match id {
            HEAD => Pointee::Head,
            TAIL => Pointee::Tail,
            NIL => Pointee::Nil,
            _ => Pointee::Key(names(self.nodes[id].item).key),
        };
        let write = Box::new(PointerWrite {
            assignment,
            owner: name(owner),
            target: name(match field {
                Field::Prev => self.nodes[owner].prev,
                Field::Next => self.nodes[owner].next,
            }),
            node: names(node.item).key,
            node_prev: name(node.prev),
            node_next: name(node.next),
        });
        let event = OrderEvent::PointerWritten { operation: change.operation, write };
        (event, self.window_during(change, Some((owner, field)), names))
    }
}
