//! The deadline heap and Redis's table of deadlines, as seen and told.

use super::{Figure, Label, Timestamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapItem {
    pub index: usize,
    pub key: Label,
    pub deadline: Timestamp,
    /// The time that was left when the record was made, to seven digits.
    pub ttl_ms: i64,
    pub stale: bool,
}

/// The top of the heap, and the path from there to the focus.
#[derive(Clone, Debug, PartialEq)]
pub struct HeapWindow {
    pub len: usize,
    pub stale: usize,
    pub focus: usize,
    /// In array order.
    pub items: Vec<HeapItem>,
}

impl HeapWindow {
    pub fn item(&self, index: usize) -> Option<&HeapItem> {
        let place = self.items.binary_search_by_key(&index, |item| item.index).ok()?;
        self.items.get(place)
    }

    pub fn owned_bytes(&self) -> usize {
        size_of_val(&*self.items)
    }
}

/// Items are given as they stand after the event.
#[derive(Clone, Debug, PartialEq)]
pub enum HeapEvent {
    Pushed {
        item: HeapItem,
    },
    WentStale {
        key: Label,
    },
    RoseAbove {
        item: HeapItem,
        former_parent: HeapItem,
    },
    StaysBelow {
        item: HeapItem,
        parent: HeapItem,
    },
    SankBelow {
        item: HeapItem,
        former_child: HeapItem,
    },
    StaysAbove {
        item: HeapItem,
        child: HeapItem,
    },
    EarlierChild {
        earlier: HeapItem,
        later: HeapItem,
    },
    /// The top left, and the last record took its place.
    Popped {
        item: HeapItem,
        replacement: Option<HeapItem>,
    },
    NotDue {
        item: HeapItem,
    },
    Compacted {
        dropped: usize,
        kept: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    pub key: Label,
    pub deadline: Timestamp,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DeadlinesWindow {
    /// False when only a lookup can expire a key.
    pub sampling: bool,
    pub len: usize,
    /// Past their deadline, and still in memory.
    pub dead: Figure,
    /// Only if many keys were dead at once, not long ago.
    pub chart: Option<ExpiryChart>,
    pub last_sample: Vec<Deadline>,
    pub sampled_at: Timestamp,
    pub skipped: usize,
    pub keys: Vec<Deadline>,
}

impl DeadlinesWindow {
    pub fn owned_bytes(&self) -> usize {
        let chart = self.chart.as_ref().map_or(0, |chart| size_of_val(&*chart.columns));
        size_of_val(&*self.last_sample) + size_of_val(&*self.keys) + chart
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExpiryChart {
    /// From the first tick to the latest.
    pub span_ms: i64,
    /// Oldest first.
    pub columns: Vec<ExpiryColumn>,
    /// Keys that the latest tick checked.
    pub latest_work: u32,
    /// From this column on, the dead keys that are still there were estimated from a sample.
    pub estimated_from: Option<usize>,
}

/// The most that any tick had in one stretch of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpiryColumn {
    /// As the tick began.
    pub dead: u32,
    /// Keys that the sampling cycle checked.
    pub work: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DeadlinesEvent {
    Set { key: Label, deadline: Timestamp },
    Removed { key: Label },
    Sampled { keys: usize, due: usize, again: bool },
}
