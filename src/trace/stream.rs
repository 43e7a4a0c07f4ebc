//! A stream, as seen and told. A listpack is named by its *base*: the ID of its first entry.

use std::fmt;

use super::{Label, Timestamp};

/// A time in milliseconds, and a sequence number among the entries of that millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamId {
    pub ms: u64,
    pub seq: u64,
}

impl StreamId {
    pub const MIN: Self = Self { ms: 0, seq: 0 };
    pub const MAX: Self = Self { ms: u64::MAX, seq: u64::MAX };

    /// Both halves as one number, which sorts as the ID does.
    pub fn number(self) -> u128 {
        u128::from(self.ms) << 64 | u128::from(self.seq)
    }

    pub fn of_number(number: u128) -> Self {
        Self { ms: (number >> 64) as u64, seq: number as u64 }
    }

    pub fn next(self) -> Option<Self> {
        self.number().checked_add(1).map(Self::of_number)
    }

    pub fn previous(self) -> Option<Self> {
        self.number().checked_sub(1).map(Self::of_number)
    }

    /// What a listpack stores in place of the ID. The second half may be negative.
    pub fn difference_from(self, base: Self) -> (i64, i64) {
        (self.ms.wrapping_sub(base.ms) as i64, self.seq.wrapping_sub(base.seq) as i64)
    }

    pub fn plus(self, (ms, seq): (i64, i64)) -> Self {
        Self { ms: self.ms.wrapping_add_signed(ms), seq: self.seq.wrapping_add_signed(seq) }
    }
}

impl fmt::Display for StreamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.ms, self.seq)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StreamWindow {
    pub len: usize,
    pub pack_count: usize,
    pub focus: Option<StreamId>,
    /// The part of the radix tree that leads to `packs`.
    pub root: ForkWindow,
    /// Listpacks at both ends, around the focus and under the groups' cursors, in order.
    pub packs: Vec<PackWindow>,
    pub group_count: usize,
    pub groups: Vec<GroupWindow>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ForkWindow {
    pub edge_count: usize,
    pub edges: Vec<EdgeWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EdgeWindow {
    /// Its place among the edges of its fork.
    pub index: usize,
    pub bytes: Vec<u8>,
    /// `None` if it leads to a leaf.
    pub fork: Option<ForkWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PackWindow {
    pub base: StreamId,
    pub live: usize,
    pub deleted: usize,
    pub bytes: usize,
    /// The first few of the field names that its entries share.
    pub names: Vec<Label>,
    pub name_count: usize,
    /// Entries at both ends and around the focus, in order.
    pub entries: Vec<StreamEntryWindow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StreamEntryWindow {
    /// Its place in the listpack, deleted entries included.
    pub index: usize,
    pub id: StreamId,
    pub is_deleted: bool,
    /// Its first field's name, if it stores names of its own.
    pub name: Option<Label>,
    /// Its first field's value.
    pub value: Label,
    pub field_count: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupWindow {
    pub name: Label,
    /// The last ID that it delivered.
    pub cursor: StreamId,
    /// Entries still to deliver, if that can be told without counting them.
    pub lag: Option<i64>,
    pub pending_count: usize,
    /// The oldest, and those around the focus, in order.
    pub pending: Vec<PendingWindow>,
    pub consumer_count: usize,
    /// Each with its number of pending entries.
    pub consumers: Vec<(Label, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PendingWindow {
    pub id: StreamId,
    pub consumer: Label,
    pub delivered_at: Timestamp,
    pub deliveries: i64,
}

impl ForkWindow {
    fn owned_bytes(&self) -> usize {
        let below = |edge: &EdgeWindow| edge.fork.as_ref().map_or(0, Self::owned_bytes);
        self.edges.iter().map(|edge| size_of_val(edge) + edge.bytes.len() + below(edge)).sum()
    }
}

impl StreamWindow {
    pub fn owned_bytes(&self) -> usize {
        let packs = self.packs.iter().map(|pack| {
            size_of_val(pack) + size_of_val(&*pack.names) + size_of_val(&*pack.entries)
        });
        let groups = self.groups.iter().map(|group| {
            size_of_val(group) + size_of_val(&*group.pending) + size_of_val(&*group.consumers)
        });
        self.root.owned_bytes() + packs.chain(groups).sum::<usize>()
    }
}

/// Why a search took an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// Its bytes are the next bytes of the ID.
    Matches,
    /// No edge matches, and this is the nearest before the ID.
    Before,
    /// The ID comes before every listpack.
    First,
    /// An edge above was already before the ID, so the last of all below it is the nearest.
    Last,
}

/// What happens to the entries and their tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogEvent {
    /// The clock gave the ID, unless it had not passed the last ID's millisecond.
    Stamped {
        id: StreamId,
        is_from_clock: bool,
    },
    /// The last listpack is at a limit: of entries, or else of bytes.
    PackFull {
        base: StreamId,
        limit: usize,
        is_of_entries: bool,
    },
    /// A fork was put into an edge, after the first `depth` bytes of `id`.
    EdgeSplit {
        id: StreamId,
        depth: usize,
    },
    /// A new listpack with one entry hangs from the fork that is `depth` bytes down.
    PackAdded {
        id: StreamId,
        depth: usize,
    },
    Appended {
        id: StreamId,
        base: StreamId,
        shares_names: bool,
    },
    /// A search for `wanted` is now `depth` bytes down, on its way to the listpack `base`.
    Followed {
        wanted: StreamId,
        base: StreamId,
        depth: usize,
        turn: Turn,
    },
    /// A walk through a listpack passed an entry that is deleted, or not yet in the range.
    Passed {
        id: StreamId,
        is_deleted: bool,
    },
    Read {
        id: StreamId,
        base: StreamId,
    },
    /// A read is over. It has the first and last IDs that it found, if any.
    Returned {
        count: usize,
        ends: Option<[StreamId; 2]>,
    },
    Missing {
        id: StreamId,
    },
    /// `count` entries, of which `id` is the last, were flagged. Their listpack has `live` left.
    Flagged {
        id: StreamId,
        count: usize,
        live: usize,
    },
    /// A listpack was freed, with the live entries that it still had.
    PackDropped {
        base: StreamId,
        live: usize,
    },
    /// The fork after the first `depth` bytes of `id` had one edge left, and went.
    EdgesMerged {
        id: StreamId,
        depth: usize,
    },
    /// An approximate trim left this listpack whole.
    PackSpared {
        base: StreamId,
        len: usize,
    },
    Trimmed {
        removed: usize,
        len: usize,
    },
    LastIdSet {
        id: StreamId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GroupEvent {
    pub group: Label,
    pub action: GroupAction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroupAction {
    Created {
        cursor: StreamId,
    },
    CursorSet {
        cursor: StreamId,
    },
    Destroyed {
        pending: usize,
    },
    ConsumerAdded {
        consumer: Label,
    },
    ConsumerRemoved {
        consumer: Label,
        pending: usize,
    },
    /// The cursor moved on to `id`. Without NOACK, the entry is now pending.
    Delivered {
        id: StreamId,
        consumer: Label,
        is_pending: bool,
    },
    /// A read that delivered several entries is over.
    DeliveredAll {
        count: usize,
        cursor: StreamId,
        consumer: Label,
    },
    NothingNew {
        cursor: StreamId,
    },
    /// A consumer read one of its own pending entries again.
    Reread {
        id: StreamId,
        consumer: Label,
        deliveries: i64,
    },
    Acknowledged {
        id: StreamId,
        consumer: Label,
    },
    NotPending {
        id: StreamId,
    },
    /// `from` is `None` if FORCE made the entry pending.
    Claimed {
        id: StreamId,
        from: Option<Label>,
        to: Label,
        idle_ms: i64,
        deliveries: i64,
    },
    TooFresh {
        id: StreamId,
        consumer: Label,
        idle_ms: i64,
        least_ms: i64,
    },
    /// A claim found that the entry itself had been deleted.
    Vanished {
        id: StreamId,
    },
}
