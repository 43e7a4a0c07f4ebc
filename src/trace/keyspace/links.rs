//! Pointers between nodes, as the recency list and the bucket chains show them.

use crate::trace::Label;

/// Where a pointer in a window leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Nil,
    /// The list's head sentinel, or the chain's bucket.
    Head,
    /// The list's tail sentinel.
    Tail,
    /// The node at this index of the window's `nodes`. Names would not do, because two databases
    /// may each have a key of the same name.
    Node(usize),
    /// A node that the window leaves out.
    Hidden,
}

/// One end of a pointer, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointee {
    Nil,
    /// The list's head sentinel, or the chain's bucket.
    Head,
    Tail,
    Key(Label),
}

impl Pointee {
    pub fn key(self) -> Option<Label> {
        match self {
            Self::Key(key) => Some(key),
            _ => None,
        }
    }
}

/// Which of a node's two pointers. A bucket's only pointer counts as its `Next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Prev,
    Next,
}

/// The six assignments that unlink a node, and link it at the front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// `node.prev.next = node.next`
    PrevNext,
    /// `node.next.prev = node.prev`
    NextPrev,
    /// `node.prev = head`
    NodePrev,
    /// `node.next = head.next`
    NodeNext,
    /// `head.next.prev = node`
    FirstPrev,
    /// `head.next = node`
    HeadNext,
}

impl Assignment {
    pub fn field(self) -> Field {
        match self {
            Self::PrevNext | Self::NodeNext | Self::HeadNext => Field::Next,
            Self::NextPrev | Self::NodePrev | Self::FirstPrev => Field::Prev,
        }
    }
}

/// One assignment: `owner.field = target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerWrite {
    pub assignment: Assignment,
    pub owner: Pointee,
    pub target: Pointee,
    /// The node that is being linked or unlinked, and where its own pointers lead now.
    pub node: Label,
    pub node_prev: Pointee,
    pub node_next: Pointee,
}

/// A node that is halfway into or out of its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relinking {
    /// Its index in the window's `nodes`.
    pub node: usize,
    /// The pointer that this step wrote, if it wrote one.
    pub written: Option<(Target, Field)>,
}
