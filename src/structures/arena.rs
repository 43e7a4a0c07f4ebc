//! Nodes in one vector, linked by index.
//!
//! Where C would allocate a node and keep a pointer, we push a node and keep its [`Id`]. An id
//! stays valid until its node is removed, and the next insert then reuses the place.
//!
//! A vector cannot give back a place in its middle. So once most places are vacant, the owner
//! calls [`Arena::compact`], and corrects every id that it holds. That takes O(n), but more than
//! n/2 removals came before it, so it adds O(1) to each.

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

    pub fn to_bytes(self) -> [u8; 4] {
        (self.index() as u32).to_le_bytes()
    }

    pub fn from_bytes(bytes: [u8; 4]) -> Self {
        Self::from_index(u32::from_le_bytes(bytes) as usize)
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

    /// Every place, vacant or not. A vacant one holds the default node.
    pub fn places(&self) -> impl ExactSizeIterator<Item = (Id, &T)> {
        self.nodes.iter().enumerate().map(|(index, node)| (Id::from_index(index), node))
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.nodes.iter_mut()
    }

    /// The memory of its vacant places.
    pub fn vacant_bytes(&self) -> usize {
        self.vacant.len() * (size_of::<T>() + size_of::<Id>())
    }

    /// Closes the gaps and frees their memory. The nodes keep their order.
    pub fn compact(&mut self) -> Renumbering {
        let mut new_ids = vec![Some(Id::default()); self.nodes.len()];
        for id in std::mem::take(&mut self.vacant) {
            new_ids[id.index()] = None;
        }
        for (index, id) in new_ids.iter_mut().flatten().enumerate() {
            *id = Id::from_index(index);
        }
        let renumbering = Renumbering(new_ids);
        renumbering.close_gaps(&mut self.nodes);
        renumbering
    }
}

/// The id that each node has after [`Arena::compact`], by the id that it had before.
#[derive(Debug)]
pub struct Renumbering(Vec<Option<Id>>);

impl Renumbering {
    /// `None` if that place was vacant.
    pub fn get(&self, old: Id) -> Option<Id> {
        *self.0.get(old.index())?
    }

    /// Corrects the id of a node that is still there.
    pub fn correct(&self, id: &mut Id) {
        *id = self.get(*id).unwrap_or(*id);
    }

    /// Drops the vacant places from a vector that has one element for each id.
    pub fn close_gaps<T>(&self, elements: &mut Vec<T>) {
        let mut new_ids = self.0.iter();
        elements.retain(|_| new_ids.next().is_some_and(Option::is_some));
        elements.shrink_to_fit();
    }
}

/// Frees a vector's spare room once three quarters of it is unused. Half is kept, so that
/// pushing and popping one element cannot make it grow and shrink again and again.
pub fn release_spare_room<T>(elements: &mut Vec<T>) {
    if elements.capacity() / 4 > elements.len() {
        elements.shrink_to(2 * elements.len());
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
