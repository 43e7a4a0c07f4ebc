//! What happens between sets. The steps inside one belong to its encoding.

use super::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Intersection,
    Union,
    Difference,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SetEvent {
    /// An intersection will walk this set.
    Smallest {
        key: Label,
        len: usize,
    },
    /// The other sets have been asked about a member.
    Judged {
        operation: Operation,
        member: Label,
        kept: bool,
    },
    /// A difference will remove this many members from a copy of the first set.
    Subtracting {
        members: usize,
    },
    Combined {
        operation: Operation,
        sets: usize,
        members: usize,
    },
}
