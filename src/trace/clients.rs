//! Clients: who did what lately, and their transactions, watches, subscriptions and waits.

use std::sync::Arc;

use super::{Label, Timestamp, Tint};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClientsWindow {
    /// The latest records, oldest first.
    pub records: Vec<Arc<Record>>,
    /// Oldest first. Every connected client that the records name is among them.
    pub clients: Vec<ClientRow>,
    /// Who is at the keys and channels that those clients watch, wait for or listen to.
    pub crowds: Vec<Crowd>,
    pub connected: usize,
    pub blocked: usize,
    /// The id of the client that sent the first recorded command.
    pub first_speaker: Option<u64>,
    /// Set when the user has scrolled down to the list of clients: how many it passes over.
    pub listed_from: Option<usize>,
}

impl ClientsWindow {
    pub fn owned_bytes(&self) -> usize {
        /// A command adds about this many records. The rest are shared with earlier windows.
        const OWN_RECORDS: usize = 4;
        let crowds = self.crowds.iter().map(|crowd| size_of_val(&*crowd.first));
        size_of_val(&*self.records)
            + self.records.len().min(OWN_RECORDS) * size_of::<Record>()
            + size_of_val(&*self.clients)
            + size_of_val(&*self.crowds)
            + crowds.sum::<usize>()
    }
}

/// A client at one instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    pub id: u64,
    pub name: Option<Label>,
    pub database: usize,
    pub posture: Posture,
}

/// Clients take colours from the end of the palette, since keys take them from its start.
pub fn client_tint(id: u64) -> Tint {
    Tint::nth(Tint::COUNT - id as usize % Tint::COUNT)
}

/// What a client is in the middle of. Where several apply, it is the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Gone,
    Blocked {
        until: Option<Timestamp>,
    },
    /// A command was refused or a watched key changed, so its next EXEC will run nothing.
    Doomed,
    Queueing {
        queued: usize,
    },
    Executing {
        left: usize,
    },
    Watching,
    Listening,
    Monitoring,
    Tracking,
    Idle,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClientRow {
    pub party: Party,
    /// `None` for a client inside this process.
    pub address: Option<Label>,
    /// Whether it has ever sent a command.
    pub has_spoken: bool,
    /// A connection that keyglass opened for its own work.
    pub is_helper: bool,
    /// The first few keys and channels that it watches, waits for or listens to.
    pub ties: [Option<(Tie, Shared)>; 2],
}

/// Something at which clients can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    Key {
        database: usize,
        key: Label,
    },
    /// Or a pattern of channels.
    Channel(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tie {
    Waits,
    Watches,
    Listens,
    /// It will be told when the key changes.
    Tracks,
}

/// The clients that have one kind of tie to a key or channel, in the order they came.
#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    pub tie: Tie,
    pub at: Shared,
    pub first: Vec<Party>,
    pub total: usize,
}

/// One line of the clients' recent history.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// It counts up from the first record ever.
    pub serial: u64,
    /// The same for all that one command or tick caused.
    pub turn: u64,
    /// As it was just afterwards. `None` where no client was the cause, as when a key expires.
    pub client: Option<Party>,
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Sent(Order),
    Replied {
        from: Option<Shared>,
        answer: Answer,
    },
    /// A key that is being followed now holds something else.
    Changed {
        key: Shared,
        holds: Glimpse,
    },
    /// The value that the client last read from this key is there no longer.
    Outdated {
        key: Shared,
    },
    Did(Deed),
    /// Further copies of the message in the record before.
    MoreCopies(usize),
    /// Commands that ran without being recorded.
    Unrecorded(u64),
    Left,
}

/// A command on its way to a key or channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub words: Label,
    /// The same without the name of its target.
    pub brief: Label,
    /// Its first key or channel, and what a key held before the command.
    pub target: Option<(Shared, Glimpse)>,
    /// Its place in the queue, from 1, if EXEC runs it.
    pub place: Option<usize>,
}

/// As much of a value as fits on a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glimpse {
    Absent,
    Text(Label),
    Elements(usize),
    /// A channel holds nothing, and a very long key is not followed.
    Unknown,
}

/// As much of a reply as fits on an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// OK, QUEUED or a subscription's confirmation: it tells nothing of the data.
    Accepted,
    Nil,
    Text(Label),
    /// A number, a status, or the start of an array.
    Words(Label),
    /// Only the error's code, since the rest may quote a password.
    Error(Label),
}

/// The first change to a watched key, after which EXEC must fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dirt {
    pub key: Label,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    WrittenBy(Label),
    FlushedBy(Label),
    SwappedBy(Label),
    Expired,
    Evicted,
}

/// The three things that a client can subscribe to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Channel,
    Pattern,
    ShardChannel,
}

impl Topic {
    pub const ALL: [Self; 3] = [Self::Channel, Self::Pattern, Self::ShardChannel];
}

/// Something that happened to one client.
#[derive(Clone, Debug, PartialEq)]
pub struct ClientsEvent {
    pub client: Label,
    pub deed: Deed,
}

macro_rules! deeds {
    ($($variant:ident($deed:ty),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Deed {
            $($variant($deed),)*
        }

        $(impl From<$deed> for Deed {
            fn from(deed: $deed) -> Self {
                Self::$variant(deed)
            }
        })*
    };
}

deeds! {
    Transaction(TransactionDeed),
    Watch(WatchDeed),
    PubSub(PubSubDeed),
    Wait(WaitDeed),
    Tracking(TrackingDeed),
    Connection(ConnectionDeed),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TransactionDeed {
    Began,
    Queued { command: Label, place: usize },
    Doomed,
    Running { command: Label, place: usize, of: usize },
    Failed { command: Label },
    Committed { ran: usize, failed: usize },
    AbortedByError,
    AbortedByWatch { dirt: Dirt, dropped: usize },
    Discarded { dropped: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WatchDeed {
    Watching {
        key: Label,
    },
    Dirtied(Dirt),
    Unwatched,
    /// It replaced a value that had changed since it read the key, with no WATCH to stop it.
    Overwrote {
        key: Label,
        unread: Label,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PubSubDeed {
    Subscribed { topic: Topic, name: Label },
    Unsubscribed { topic: Topic, name: Label },
    Heard { channel: Label, pattern: Option<Label>, message: Label },
    Published { channel: Label, receivers: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaitDeed {
    Blocked { key: Label, other_keys: usize, place: usize },
    Woken { key: Label, command: &'static str },
    GaveUp { timed_out: bool },
}

/// An invalidation is the deed of the client that receives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackingDeed {
    Began,
    BeganBroadcast,
    Ended,
    Noted {
        key: Label,
    },
    Invalidated {
        database: usize,
        key: Label,
        why: Staleness,
    },
    /// One message, about this key and `others` more.
    Broadcast {
        database: usize,
        key: Label,
        others: usize,
    },
    Flushed,
    /// Its protocol has no way to carry the message.
    Unreachable,
}

/// Why a client must drop its copy of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Staleness {
    Written,
    Expired,
    Evicted,
    /// The key had to leave the tracking table.
    NoRoom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConnectionDeed {
    Selected {
        database: usize,
    },
    Swapped {
        databases: [usize; 2],
    },
    Monitoring,
    Reset,
    /// Its unread messages passed the limit.
    CutOff,
}
