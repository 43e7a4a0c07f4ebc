//! The open-addressing table, as seen and told.

use super::Label;

/// A probe in progress: from the slot that a hash picked to the one it has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProbePath {
    pub home: usize,
    pub at: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProbingWindow {
    pub function: &'static str,
    pub len: usize,
    pub tombstones: usize,
    /// The share of the slots that fields and tombstones may fill.
    pub load_percent: usize,
    pub path: Option<ProbePath>,
    pub current: SlotsWindow,
    /// During a rehash: the array being emptied, and the slot that a field just left.
    pub old: Option<(SlotsWindow, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotsWindow {
    pub size: usize,
    /// The index of `slots[0]`.
    pub first: usize,
    pub slots: Vec<SlotWindow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotWindow {
    Empty,
    Tombstone,
    Full { field: Label, value: Label, home: usize },
}

impl ProbingWindow {
    pub fn owned_bytes(&self) -> usize {
        let old = self.old.as_ref().map_or(0, |(old, _)| size_of_val(&*old.slots));
        size_of_val(&*self.current.slots) + old
    }
}

/// What a probe met in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Met {
    Match,
    Other(Label),
    Tombstone,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RehashCause {
    /// Fields and tombstones together passed this share of the slots.
    Crowded {
        load_percent: usize,
    },
    Sparse,
    NewFunction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProbingEvent {
    Hashed {
        field: Label,
        function: &'static str,
        hash: u32,
        size: usize,
        home: usize,
        /// False when `home` is simply `hash` modulo `size`.
        scrambled: bool,
    },
    Probed {
        field: Label,
        slot: usize,
        met: Met,
    },
    Placed {
        field: Label,
        path: ProbePath,
        on_tombstone: bool,
    },
    Overwritten {
        field: Label,
        value: Label,
        slot: usize,
    },
    Buried {
        field: Label,
        slot: usize,
    },
    RehashBegan {
        fields: usize,
        tombstones: usize,
        from: usize,
        to: usize,
        cause: RehashCause,
    },
    Moved {
        field: Label,
        from: usize,
        path: ProbePath,
    },
    RehashEnded {
        size: usize,
        tombstones_cleared: usize,
    },
    Scanned {
        cursor: u64,
        home: usize,
        fields: usize,
        next: u64,
    },
}
