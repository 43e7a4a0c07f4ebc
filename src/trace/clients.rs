//! Clients: their transactions, watches, subscriptions and waits.

use super::{Label, Timestamp};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClientsWindow {
    /// Oldest first. The client that spoke last is always among them.
    pub rows: Vec<ClientRow>,
    pub connected: usize,
    pub blocked: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClientRow {
    pub name: Label,
    /// `None` for a client inside this process.
    pub address: Option<Label>,
    pub database: usize,
    pub spoke_last: bool,
    pub last_command: Option<&'static str>,
    pub queue: Option<Queue>,
    pub watches: Excerpt<Label>,
    pub dirt: Option<Dirt>,
    pub subscriptions: Excerpt<(Topic, Label)>,
    /// Messages delivered to it so far.
    pub heard: u64,
    pub waiting: Option<Waiting>,
    pub monitoring: bool,
}

/// A few items of a list that may be long.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt<T> {
    pub shown: Vec<T>,
    pub total: usize,
}

impl<T> Default for Excerpt<T> {
    fn default() -> Self {
        Self { shown: Vec::new(), total: 0 }
    }
}

/// The commands of an open transaction that have not run yet, next first.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    pub commands: Excerpt<Label>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Queueing,
    /// A command was refused, so EXEC will run none.
    Doomed,
    Running,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub command: &'static str,
    /// Each key, and the client's place in its line, from 1.
    pub keys: Excerpt<(Label, usize)>,
    pub deadline: Option<Timestamp>,
}

impl ClientsWindow {
    pub fn owned_bytes(&self) -> usize {
        let lists = self.rows.iter().map(|row| {
            size_of_val(&*row.watches.shown)
                + size_of_val(&*row.subscriptions.shown)
                + row.queue.as_ref().map_or(0, |queue| size_of_val(&*queue.commands.shown))
                + row.waiting.as_ref().map_or(0, |waiting| size_of_val(&*waiting.keys.shown))
        });
        size_of_val(&*self.rows) + lists.sum::<usize>()
    }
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
    Watching { key: Label },
    Dirtied(Dirt),
    Unwatched,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PubSubDeed {
    Subscribed { topic: Topic, name: Label },
    Unsubscribed { topic: Topic, name: Label },
    Heard { channel: Label, pattern: Option<Label> },
    Published { channel: Label, receivers: usize },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaitDeed {
    Blocked { key: Label, other_keys: usize, place: usize },
    Woken { key: Label, command: &'static str },
    GaveUp { timed_out: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ConnectionDeed {
    Selected { database: usize },
    Swapped { databases: [usize; 2] },
    Monitoring,
    Reset,
}
