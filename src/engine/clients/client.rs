//! One client's state.

use std::collections::{BTreeMap, BTreeSet};

use super::blocking::Wait;
use super::tracking::Tracking;
use super::transactions::{Stage, Transaction};
use super::watching::Watch;
use super::{KeyName, MAX_UNREAD_BYTES};
use crate::engine::command::{Command, Flags};
use crate::engine::{CommandError, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::clients::{Dirt, Party, Posture, Topic};
use crate::trace::{Label, Timestamp};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// The prompt, or a script.
    #[default]
    Local,
    /// A connection that keyglass opens for its own work, such as a lock client's.
    Helper,
    Network {
        address: String,
    },
}

/// What the server may do with a client's next command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Ready,
    /// It has yet to give the password.
    Stranger,
    Blocked,
    /// It sent QUIT, or was killed.
    Dismissed,
}

/// As CLIENT REPLY sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Replies {
    #[default]
    On,
    Off,
    SkipThisAndNext,
    SkipThis,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Client {
    pub id: ClientId,
    pub name: Option<Bytes>,
    pub origin: Origin,
    pub library_name: Bytes,
    pub library_version: Bytes,
    pub connected_at: Timestamp,
    pub spoke_at: Timestamp,
    pub last_command: Option<&'static Command>,
    pub database: usize,
    pub protocol: u8,
    pub replies: Replies,
    pub authenticated: bool,
    pub dismissed: bool,
    pub monitoring: bool,
    pub transaction: Option<Transaction>,
    pub watches: BTreeMap<KeyName, Watch>,
    /// Of the watched keys' names.
    pub watched_bytes: usize,
    pub dirt: Option<Dirt>,
    pub subscriptions: [BTreeSet<Bytes>; Topic::ALL.len()],
    /// Of those names.
    pub subscribed_bytes: usize,
    /// Of the messages that have not been taken from the engine yet.
    pub unread_bytes: usize,
    pub wait: Option<Box<Wait>>,
    pub tracking: Option<Box<Tracking>>,
}

impl Client {
    pub fn new(name: Option<Bytes>, origin: Origin, now: Timestamp) -> Self {
        Self { name, origin, protocol: 2, connected_at: now, spoke_at: now, ..Self::default() }
    }

    pub fn is_local(&self) -> bool {
        !matches!(self.origin, Origin::Network { .. })
    }

    pub fn address(&self) -> &str {
        match &self.origin {
            Origin::Local | Origin::Helper => "local:0",
            Origin::Network { address } => address,
        }
    }

    pub fn label(&self) -> Label {
        let numbered = || Label::new(format!("#{}", self.id.0).as_bytes());
        self.name.as_ref().map_or_else(numbered, Bytes::label)
    }

    pub(super) fn held_bytes(&self) -> usize {
        /// A name is kept by the client, and by a roster, whose line is an allocation of its own.
        const TIE_BYTES: usize = 160;
        let awaited = self.wait.as_ref().map_or(0, |wait| wait.keys.len());
        let subscribed: usize = self.subscriptions.iter().map(BTreeSet::len).sum();
        let prefixes = self.tracking.iter().flat_map(|tracking| &tracking.prefixes);
        size_of::<Self>()
            + prefixes.map(|prefix| TIE_BYTES + prefix.len()).sum::<usize>()
            + (self.watches.len() + subscribed + awaited) * TIE_BYTES
            + self.watched_bytes
            + self.subscribed_bytes
            + self.transaction.as_ref().map_or(0, Transaction::held_bytes)
            + self.wait.as_ref().map_or(0, |wait| wait.bytes)
            + self.unread_bytes.min(MAX_UNREAD_BYTES)
    }

    pub fn party(&self) -> Party {
        let name = self.name.as_ref().map(Bytes::label);
        Party { id: self.id.0, name, database: self.database, posture: self.posture() }
    }

    fn posture(&self) -> Posture {
        let transaction = self.transaction.as_ref().map(|open| (open.stage, open.queue.len()));
        match (&self.wait, transaction) {
            (Some(wait), _) => Posture::Blocked { until: wait.deadline },
            _ if self.dirt.is_some() => Posture::Doomed,
            (_, Some((Stage::Doomed, _))) => Posture::Doomed,
            (_, Some((Stage::Queueing, queued))) => Posture::Queueing { queued },
            (_, Some((Stage::Running, left))) => Posture::Executing { left },
            _ if !self.watches.is_empty() => Posture::Watching,
            _ if self.is_subscribed() => Posture::Listening,
            _ if self.monitoring => Posture::Monitoring,
            _ if self.tracking.is_some() => Posture::Tracking,
            _ => Posture::Idle,
        }
    }

    #[inline]
    pub fn standing(&self) -> Standing {
        match self {
            Self { dismissed: true, .. } => Standing::Dismissed,
            Self { wait: Some(_), .. } => Standing::Blocked,
            Self { authenticated: false, .. } => Standing::Stranger,
            _ => Standing::Ready,
        }
    }

    #[inline]
    pub fn is_subscribed(&self) -> bool {
        self.subscriptions.iter().any(|names| !names.is_empty())
    }

    /// RESP2 cannot tell a message from a reply, so its subscribers may send very little.
    #[inline]
    pub fn only_listens(&self) -> bool {
        self.protocol == 2 && self.is_subscribed()
    }

    /// Refuses a command that this client may not send just now.
    #[inline]
    pub fn may_send(&self, command: &Command) -> Result<(), CommandError> {
        if self.standing() == Standing::Ready && !self.monitoring && !self.only_listens() {
            return Ok(());
        }
        self.objection_to(command).map_or(Ok(()), Err)
    }

    #[cold]
    fn objection_to(&self, command: &Command) -> Option<CommandError> {
        let flags = command.flags;
        Some(match self.standing() {
            Standing::Dismissed => CommandError::fixed("ERR this connection is closing"),
            _ if flags.contains(Flags::ANY_TIME) => return None,
            Standing::Blocked => CommandError::fixed(
                "ERR this client is blocked: another client or its timeout can wake it, and RESET \
                 gives up",
            ),
            Standing::Stranger if !flags.contains(Flags::NO_AUTH) => {
                CommandError::fixed("NOAUTH Authentication required.")
            }
            _ if self.only_listens() && !flags.contains(Flags::WHILE_SUBSCRIBED) => {
                CommandError::new(format!(
                    "ERR Can't execute '{}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / \
                 RESET are allowed in this context",
                    command.wire_name()
                ))
            }
            // Redis feeds a monitor as it feeds a replica, and its error says so.
            _ if self.monitoring && flags.intersects(Flags::READ | Flags::WRITE) => {
                CommandError::fixed("ERR Replica can't interact with the keyspace")
            }
            _ => return None,
        })
    }

    /// Drops a reply that the client asked not to be sent. Subscriptions are always confirmed.
    #[inline]
    pub fn mute(&mut self, reply: &mut Reply) {
        self.replies = match self.replies {
            Replies::On => return,
            Replies::Off => Replies::Off,
            Replies::SkipThisAndNext => Replies::SkipThis,
            Replies::SkipThis => Replies::On,
        };
        if !matches!(reply, Reply::Several(_)) {
            *reply = Reply::Silence;
        }
    }
}
