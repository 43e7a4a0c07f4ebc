//! Nodes in one vector, linked by index.
//!
//! Where C would allocate a node and keep a pointer, we push a node and keep its [`Id`]. An id
//! stays valid until its node is removed, and the next insert then reuses the place.
//!
//! A vector cannot give back a place in its middle. So from time to time the owner calls
//! [`Arena::compact`], which moves the last nodes into the vacant places, and corrects the ids of
//! those nodes. At most one node moves for each that was removed.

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

    /// Fills the gaps with the last nodes, and frees the places that those leave.
    pub fn compact(&mut self) -> Renumbering {
        let renumbering = self.renumbering();
        renumbering.close_gaps(&mut self.nodes);
        self.vacant = Vec::new();
        renumbering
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

    /// The memory of its vacant places.
    pub fn vacant_bytes(&self) -> usize {
        self.vacant.len() * (size_of::<T>() + size_of::<Id>())
    }

    /// What [`Self::compact`] would do.
    pub fn renumbering(&self) -> Renumbering {
        let kept = self.len();
        let (mut gaps, mut moved) = (Vec::new(), vec![Some(Id::default()); self.vacant.len()]);
        for &id in &self.vacant {
            match id.index().checked_sub(kept) {
                Some(beyond) => moved[beyond] = None,
                None => gaps.push(id),
            }
        }
        gaps.sort_unstable();
        moved.iter_mut().flatten().zip(&gaps).for_each(|(new_id, gap)| *new_id = *gap);
        Renumbering { kept, gaps, moved }
    }
}

/// The id that each node has after [`Arena::compact`], by the id that it had before.
#[derive(Debug)]
pub struct Renumbering {
    /// How many places remain. A node in one of them stays there.
    kept: usize,
    /// Those of them that were vacant, in order.
    gaps: Vec<Id>,
    /// For each later place, the gap that its node fills.
    moved: Vec<Option<Id>>,
}

impl Renumbering {
    /// `None` if that place was vacant.
    pub fn get(&self, old: Id) -> Option<Id> {
        match old.index().checked_sub(self.kept) {
            Some(beyond) => *self.moved.get(beyond)?,
            None => self.gaps.binary_search(&old).is_err().then_some(old),
        }
    }

    /// The old and the new id of each node that moves.
    pub fn moves(&self) -> impl Iterator<Item = (Id, Id)> {
        let old_ids = (self.kept..).map(Id::from_index);
        old_ids.zip(&self.moved).filter_map(|(old, new)| Some((old, (*new)?)))
    }

    /// Makes the same moves in a vector that has an element for each id, up to its length.
    pub fn close_gaps<T: Default>(&self, elements: &mut Vec<T>) {
        for (old, new) in self.moves() {
            let element = elements.get_mut(old.index()).map(std::mem::take);
            if let Some(gap) = elements.get_mut(new.index()) {
                *gap = element.unwrap_or_default();
            }
        }
        self.drop_last_places(elements);
    }

    /// For a vector whose elements have been moved.
    pub fn drop_last_places<T>(&self, elements: &mut Vec<T>) {
        elements.truncate(self.kept);
        if elements.capacity() > 2 * elements.len() {
            // Some room is left, so that the next insert does not double it again.
            elements.shrink_to(elements.len() + elements.len() / 8);
        }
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
