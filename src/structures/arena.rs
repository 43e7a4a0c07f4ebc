//! Nodes in one vector, linked by index.
//!
//! Where C would allocate a node and keep a pointer, we push a node and keep its [`Id`]. An id
//! stays valid until its node is removed, and the next insert then reuses the place.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

/// Never zero, so that an `Option<Id>` takes four bytes, like a pointer that may be null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub(super) NonZeroU32);

impl Id {
    pub const fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::from_index(0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arena<T> {
    nodes: Vec<T>,
    vacant: Vec<Id>,
}

impl<T: Default> Arena<T> {
    pub fn insert(&mut self, node: T) -> Id {
        if let Some(id) = self.vacant.pop() {
            self[id] = node;
            return id;
        }
        self.nodes.push(node);
        Id::from_index(self.nodes.len() - 1)
    }

    pub fn remove(&mut self, id: Id) -> T {
        self.vacant.push(id);
        std::mem::take(&mut self[id])
    }
}

impl<T> Arena<T> {
    pub fn len(&self) -> usize {
        self.nodes.len() - self.vacant.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn is_mostly_vacant(&self) -> bool {
        self.vacant.len() > self.len()
    }
}

impl<T> Index<Id> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.nodes[id.index()]
    }
}

impl<T> IndexMut<Id> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.nodes[id.index()]
    }
}
