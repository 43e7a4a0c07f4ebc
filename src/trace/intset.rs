//! The intset, as seen and told.

use std::cmp::Ordering;
use std::ops::Range;

use super::Label;

/// The place a window is built around.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IntsetFocus {
    pub index: usize,
    /// During a search: the indexes where the number can still be.
    pub candidates: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct IntsetWindow {
    /// Bytes to a member.
    pub width: usize,
    pub len: usize,
    pub total_bytes: usize,
    pub focus: Option<IntsetFocus>,
    /// The index of `members[0]`.
    pub first: usize,
    pub members: Vec<i64>,
}

impl IntsetWindow {
    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.members)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum IntsetEvent {
    /// `wanted` sorts this way against the middle one of `candidates`.
    Halved {
        wanted: i64,
        middle: i64,
        order: Ordering,
        candidates: usize,
    },
    Missing {
        wanted: i64,
        index: usize,
    },
    NotAnInteger {
        wanted: Label,
    },
    /// No search is needed: the number is wider than every member.
    TooWide {
        wanted: i64,
        width: usize,
    },
    Widened {
        number: i64,
        from: usize,
        to: usize,
        members: usize,
    },
    Inserted {
        number: i64,
        index: usize,
        shifted: usize,
    },
    Removed {
        number: i64,
        shifted: usize,
    },
}
