//! The quicklist, as seen and told. Nodes are numbered from the head, starting at 0.

use super::Label;

/// The node a window is built around, and the entry within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuicklistFocus {
    pub node: usize,
    pub entry: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct QuicklistWindow {
    pub len: usize,
    pub node_count: usize,
    pub focus: Option<QuicklistFocus>,
    /// Nodes at the head, around the focus and at the tail, in order.
    pub nodes: Vec<NodeWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeWindow {
    pub number: usize,
    pub len: usize,
    pub bytes: usize,
    /// Entries at both ends and around the focus, in order, each with its index in the node.
    pub entries: Vec<(usize, Label)>,
}

impl QuicklistWindow {
    pub fn owned_bytes(&self) -> usize {
        self.nodes.iter().map(|node| size_of_val(node) + size_of_val(&*node.entries)).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuicklistEvent {
    /// A walk to an index passed a whole node by its count.
    Skipped {
        node: usize,
        len: usize,
        left: usize,
    },
    Reached {
        element: Label,
        node: usize,
        index: usize,
    },
    Compared {
        wanted: Label,
        node: usize,
        other: Label,
        equal: bool,
    },
    Inserted {
        element: Label,
        node: usize,
        node_len: usize,
    },
    /// No node in reach had room for the element, so it got a new one.
    NodeAdded {
        element: Label,
        node: usize,
    },
    Replaced {
        old: Label,
        new: Label,
        node: usize,
    },
    Removed {
        first: Label,
        count: usize,
        node: usize,
    },
    /// A node lost its last `count` elements, and was unlinked.
    NodeDropped {
        first: Label,
        count: usize,
        node: usize,
    },
    Split {
        node: usize,
        front_len: usize,
        back_len: usize,
    },
    /// The node after `node` was joined onto it.
    Merged {
        node: usize,
        len: usize,
    },
}
