//! What happened to one key, from its first write until after its end.

use super::keyspace::Choice;
use super::{Label, Timestamp};

/// A place in the order of a session's inputs, which are its lines and network commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(u64);

impl Stamp {
    pub fn during(input: u64) -> Self {
        Self(2 * input)
    }

    /// In the background, between this input and the next.
    pub fn after(input: u64) -> Self {
        Self(2 * input + 1)
    }

    pub fn input(self) -> u64 {
        self.0 / 2
    }

    pub fn is_in_background(self) -> bool {
        self == Self::after(self.input())
    }
}

/// When something happened. Later occasions are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occasion {
    pub stamp: Stamp,
    pub at: Timestamp,
}

/// A client's command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doer {
    pub client: Label,
    pub command: &'static str,
    /// The EVAL or EXEC that ran it.
    pub within: Option<&'static str>,
}

/// What a write did to the key's TTL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retiming {
    Untouched,
    /// To this many milliseconds.
    Set(i64),
    /// With the milliseconds that were left, if they are known.
    Dropped(Option<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Created(Retiming),
    Wrote(Retiming),
    /// Only the TTL changed.
    Retimed(Retiming),
    /// RENAME, MOVE or SWAPDB put another key's value under this name.
    Arrived(Option<Address>, Retiming),
    Read,
    Missed,
    Ended(End),
}

/// Another key, or the same name in another database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    Key(Label),
    Database(usize),
}

/// How a key left. What is `None` has been forgotten since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Deleted,
    /// A collection lost its last element.
    Emptied,
    Flushed,
    Moved(Option<Address>),
    /// It was removed this long after its deadline.
    Expired {
        late_ms: i64,
    },
    Evicted(Option<Eviction>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eviction {
    pub policy: &'static str,
    pub choice: Choice,
    pub limit: u64,
    pub pressure: Pressure,
}

/// What made the policy look for a victim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    /// The command had just written this key.
    Wrote(Label),
    /// Redis evicts before a command, to make up for an earlier write.
    Overshot,
    /// The limit or the way of counting changed.
    Settings,
}

/// One deed, or many of one kind with no turning point between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter {
    /// From 1.
    pub number: usize,
    pub deed: Deed,
    /// The first, if a command did it. For an eviction before a command, it is the last write.
    pub doer: Option<Doer>,
    /// The next few clients that did the same.
    pub others: Vec<Label>,
    pub has_more_clients: bool,
    pub count: u64,
    pub began: Timestamp,
    /// Of the last.
    pub occasion: Occasion,
    /// Whether the key existed afterwards, and its deadline.
    pub life: Life,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Life {
    #[default]
    Absent,
    /// It was there, but its last write has been forgotten.
    Present,
    Endless,
    Until(Timestamp),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoryWindow {
    /// Those around the chosen one, oldest first.
    pub chapters: Vec<Chapter>,
    /// The number of the one that Enter goes to.
    pub chosen: usize,
    /// The number of the newest.
    pub newest: usize,
    /// How the key left, if it has not come back.
    pub last_end: Option<Chapter>,
    /// Anything before this time may have been forgotten.
    pub kept_since: Option<Timestamp>,
    /// Another database that has had a key of this name, if this one has not.
    pub elsewhere: Option<usize>,
}

impl Deed {
    pub fn retiming(self) -> Retiming {
        match self {
            Self::Created(ttl) | Self::Wrote(ttl) | Self::Retimed(ttl) | Self::Arrived(_, ttl) => {
                ttl
            }
            Self::Read | Self::Missed | Self::Ended(_) => Retiming::Untouched,
        }
    }

    pub fn is_lookup(self) -> bool {
        matches!(self, Self::Read | Self::Missed)
    }
}

impl Chapter {
    /// When it last happened. A key is gone for every client at its deadline, whenever it is removed.
    pub fn at(&self) -> Timestamp {
        match self.deed {
            Deed::Ended(End::Expired { late_ms }) => self.occasion.at.plus_ms(-late_ms),
            _ => self.occasion.at,
        }
    }
}

impl StoryWindow {
    pub fn chosen(&self) -> Option<&Chapter> {
        self.chapters.iter().find(|chapter| chapter.number == self.chosen)
    }

    pub fn owned_bytes(&self) -> usize {
        self.chapters.iter().map(|it| size_of_val(it) + size_of_val(&*it.others)).sum()
    }
}
