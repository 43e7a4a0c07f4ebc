//! Who is connected, and what each is waiting for.
//!
//! Commands run one at a time, so clients need no locks, only bookkeeping. Each relation is kept
//! from both ends: a client knows its keys and channels, so that leaving is quick, and a
//! [`Roster`] knows each key's or channel's clients, so that a write finds them at once.

mod awaited;
mod blocking;
mod changes;
mod chronicle;
mod client;
mod directory;
mod monitor;
mod outbox;
mod pubsub;
mod recording;
mod roster;
mod secrets;
mod snapshot;
#[cfg(test)]
mod tests;
mod tracking;
mod transactions;
mod watching;
mod window;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(super) use self::awaited::Awaited;
use self::chronicle::Chronicle;
pub(super) use self::client::{Client, Replies};
pub use self::client::{ClientId, Origin, Standing};
use self::directory::Directory;
pub use self::outbox::MAX_UNREAD_BYTES;
use self::roster::Roster;
pub use self::secrets::{Password, REDACTED, may_take_secret, without_secrets};
use self::tracking::Tracker;
pub(super) use self::tracking::{Tracking, TrackingMode};
pub use self::transactions::{MAX_QUEUED_BYTES, MAX_QUEUED_COMMANDS};
use super::call::Call;
use super::glob::Pattern;
use super::{CommandError, Engine, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::Timestamp;
use crate::trace::clients::{Deed, Topic};

/// A database's number, and a key in it.
type KeyName = (usize, Bytes);

/// What the engine must know of the server in front of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listening {
    pub port: u16,
    /// Asked of network clients only.
    pub password: Option<Password>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clients {
    pub connected: Directory,
    pub listening: Listening,
    pub connections_received: u64,
    pub watchers: Roster<KeyName>,
    pub subscribers: [Roster<Bytes>; Topic::ALL.len()],
    /// The patterns that have subscribers, parsed.
    patterns: BTreeMap<Bytes, Pattern>,
    waiters: Roster<KeyName>,
    /// Every blocked client, by when it gives up.
    timeouts: BTreeSet<(Timestamp, ClientId)>,
    /// How many of them must also be woken when their key goes.
    waits_ending_with_keys: usize,
    /// Keys that were written while someone waited for them.
    ready_keys: VecDeque<KeyName>,
    monitors: Vec<ClientId>,
    pub tracker: Option<Box<Tracker>>,
    deliveries: Vec<(ClientId, Reply)>,
    /// Clients with too many unread messages, to be cut off when the command is over.
    overflowed: Vec<ClientId>,
    /// Absent until a command is run on the record, so that `serve` keeps none.
    chronicle: Option<Box<Chronicle>>,
    /// Nobody will ever look at the lanes.
    forgoes_chronicle: bool,
    /// True while a command runs inside another, where nothing may block.
    pub nested: bool,
    /// True while a command runs that a script called.
    pub in_script: bool,
}

impl Clients {
    /// Roughly what a copy of them takes or keeps alive. A replay asks after every command, so of
    /// thousands of clients it visits only some, and takes the others to be idle.
    pub(in crate::engine) fn held_bytes(&self) -> usize {
        /// At each end, which is more than a script can type as.
        const VISITED: usize = 128;
        let (mut others, all) = (self.connected.iter(), self.connected.len());
        let oldest: usize = others.by_ref().take(VISITED).map(Client::held_bytes).sum();
        let newest: usize = others.rev().take(VISITED).map(Client::held_bytes).sum();
        let clients = oldest + newest + all.saturating_sub(2 * VISITED) * size_of::<Client>();
        let chronicle = self.chronicle.as_ref().map_or(0, |chronicle| chronicle.held_bytes());
        let tracked = self.tracker.as_ref().map_or(0, |tracker| tracker.table.held_bytes());
        clients + chronicle + tracked + self.deliveries.len() * outbox::COPY_BYTES
    }
}

impl Engine {
    pub fn listen(&mut self, listening: Listening) {
        self.clients.listening = listening;
    }

    pub fn has_password(&self) -> bool {
        self.clients.listening.password.is_some()
    }

    pub fn connect(&mut self, name: Option<Bytes>, origin: Origin) -> ClientId {
        let mut client = Client::new(name, origin, self.now());
        client.authenticated = client.is_local() || self.clients.listening.password.is_none();
        self.clients.connections_received += 1;
        self.clients.connected.insert(client)
    }

    pub fn disconnect(&mut self, client: ClientId) {
        self.clients.stop_tracking(client);
        self.clients.leave_tracker(client);
        self.release(client);
        self.clients.record_leaving(client);
        self.clients.connected.remove(client);
    }

    /// Ends everything that a client has going: its transaction, watches, subscriptions, wait and
    /// tracking.
    pub(super) fn release(&mut self, client: ClientId) {
        self.clients.end_transaction(client);
        self.clients.unsubscribe_from_everything(client);
        self.clients.stop_waiting(client);
        self.clients.stop_monitoring(client);
        self.clients.stop_tracking(client);
        self.listen_for_changes();
    }

    /// Asks the server to close a network client's connection.
    pub(super) fn dismiss(&mut self, id: ClientId) {
        self.release(id);
        if let Some(client) = self.clients.connected.get_mut(id) {
            client.dismissed = true;
            self.clients.deliveries.push((id, Reply::Silence));
        }
    }

    pub fn is_connected(&self, client: ClientId) -> bool {
        self.clients.connected.get(client).is_some()
    }

    /// The oldest, if several have that name.
    pub fn client_named(&self, name: &[u8]) -> Option<ClientId> {
        let mut clients = self.clients.connected.iter();
        Some(clients.find(|client| client.name.as_deref() == Some(name))?.id)
    }

    pub fn client_name(&self, client: ClientId) -> Option<&Bytes> {
        self.clients.connected.get(client)?.name.as_ref()
    }

    #[inline]
    pub fn database_of(&self, client: ClientId) -> usize {
        self.clients.connected.get(client).map_or(0, |client| client.database)
    }

    pub fn set_database(&mut self, client: ClientId, database: usize) {
        if let Some(client) = self.clients.connected.get_mut(client) {
            client.database = database;
        }
    }

    /// 2 or 3.
    #[inline]
    pub fn protocol_of(&self, client: ClientId) -> u8 {
        self.clients.connected.get(client).map_or(2, |client| client.protocol)
    }

    pub fn in_transaction(&self, client: ClientId) -> bool {
        self.clients.connected.get(client).is_some_and(|client| client.transaction.is_some())
    }

    /// A blocked client must send nothing until its reply is delivered.
    pub fn is_blocked(&self, client: ClientId) -> bool {
        self.standing_of(client) == Standing::Blocked
    }

    /// When a blocked client's timeout passes, if it has one.
    pub fn blocked_until(&self, client: ClientId) -> Option<Timestamp> {
        self.clients.connected.get(client)?.wait.as_ref()?.deadline
    }

    #[inline]
    pub fn standing_of(&self, client: ClientId) -> Standing {
        self.clients.connected.get(client).map_or(Standing::Dismissed, Client::standing)
    }
}

impl Call<'_> {
    /// The client that sent the command.
    pub(super) fn sender(&mut self) -> Result<&mut Client, CommandError> {
        let client = self.engine.clients.connected.get_mut(self.client);
        client.ok_or(CommandError::fixed("ERR this client is not connected"))
    }

    /// Reports a step of the client that sent the command.
    pub(super) fn report(&mut self, deed: impl Into<Deed> + Copy) {
        self.engine.clients.report(self.client, self.tracer, || deed);
    }
}
