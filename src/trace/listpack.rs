//! The listpack, as seen and told.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::Label;

/// Room for the longest tag, so that it needs no allocation.
pub type FewBytes = SmallVec<[u8; 9]>;

/// What a listpack's entries stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// A list's elements.
    #[default]
    Elements,
    /// A set's members.
    Members,
    /// A hash: field, value, field, value.
    Fields,
    /// A sorted set: member, score, member, score.
    Scores,
}

impl Layout {
    /// Entries to an item.
    pub fn width(self) -> usize {
        match self {
            Self::Elements | Self::Members => 1,
            Self::Fields | Self::Scores => 2,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListpackWindow {
    pub layout: Layout,
    pub len: usize,
    pub total_bytes: usize,
    /// The entry being worked on; `len` is the end byte.
    pub focus: Option<usize>,
    /// The index of `entries[0]`.
    pub first: usize,
    pub entries: Vec<EntryWindow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryWindow {
    pub label: Label,
    pub is_integer: bool,
    pub offset: usize,
    /// Tag, text and back-length together.
    pub bytes: usize,
    /// It holds all of an integer, or the length of a text.
    pub tag: FewBytes,
    pub back_length: FewBytes,
}

impl ListpackWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ListpackEvent {
    Compared {
        layout: Layout,
        wanted: Label,
        index: usize,
        other: Label,
        equal: bool,
    },
    /// In a sorted listpack, `wanted` sorts this way against `other`.
    Ordered {
        wanted: Label,
        other: Label,
        order: Ordering,
    },
    Missing {
        layout: Layout,
        wanted: Label,
        compared: usize,
    },
    /// A walk to an index ended here.
    Reached {
        element: Label,
        passed: usize,
        from_back: bool,
    },
    Inserted {
        element: Label,
        value: Option<Label>,
        bytes: usize,
        shifted_bytes: usize,
    },
    Replaced {
        old: Label,
        new: Label,
        old_bytes: usize,
        new_bytes: usize,
        following_bytes: usize,
    },
    /// `items` counts a pair as one.
    Removed {
        first: Label,
        items: usize,
        bytes: usize,
        shifted_bytes: usize,
    },
}
