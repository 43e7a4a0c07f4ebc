//! The connections behind the addresses in a MONITOR log, which never says when one opens or closes.

use std::collections::BTreeMap;

use crate::engine::command::{Command, Flags};
use crate::engine::{ClientId, Engine, Standing};
use crate::structures::bytes::Bytes;
use crate::words::text::printable;
use crate::workbench::Workbench;

/// Redis's default `maxclients`. Past it, some of the log's clients must have left.
const MOST_OPEN: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Senders {
    /// Only a shared address has more than one.
    by_address: BTreeMap<Bytes, Vec<ClientId>>,
    open: BTreeMap<ClientId, Sender>,
    /// Counts the lines.
    latest: u64,
}

#[derive(Clone)]
struct Sender {
    address: Bytes,
    /// Ahead of the engine's while a SELECT is queued.
    database: usize,
    last_line: u64,
}

impl Senders {
    pub fn is_shared(address: &[u8]) -> bool {
        address.starts_with(b"unix:")
    }

    /// Notes a line of this client's, and returns the database that it was in before.
    pub fn note_database(&mut self, client: ClientId, database: usize) -> usize {
        self.latest += 1;
        self.open.get_mut(&client).map_or(database, |sender| {
            sender.last_line = self.latest;
            std::mem::replace(&mut sender.database, database)
        })
    }
}

/// Whether the connection is in a state in which Redis would have run the command.
fn could_send(engine: &Engine, client: ClientId, command: &Command) -> bool {
    engine.standing_of(client) != Standing::Dismissed
        && (!engine.only_listens(client) || command.flags.contains(Flags::WHILE_SUBSCRIBED))
        && !(command.name == "MULTI" && engine.in_transaction(client))
}

impl Workbench {
    /// A command that the address's connection could not have sent is from a new one, which has
    /// got the same port.
    pub(super) fn connection_for(&mut self, address: &Bytes, command: &Command) -> ClientId {
        let (engine, is_shared) = (self.engine(), Senders::is_shared(address));
        let known = self.session.replay.log.senders.by_address.get(address);
        let known = known.map_or(&[][..], Vec::as_slice);
        let is_free = |client: ClientId| {
            could_send(engine, client, command) && !(is_shared && engine.is_blocked(client))
        };
        if let Some(client) = known.iter().copied().find(|&client| is_free(client)) {
            return client;
        }
        if let Some(&gone) = known.first().filter(|_| !is_shared) {
            self.hang_up(gone);
        }
        self.make_room_for_connection();
        let client = self.connect_remote(printable(address));
        let senders = &mut self.session.replay.log.senders;
        let sender = Sender { address: address.clone(), database: 0, last_line: senders.latest };
        senders.open.insert(client, sender);
        senders.by_address.entry(address.clone()).or_default().push(client);
        client
    }

    pub(super) fn hang_up(&mut self, client: ClientId) {
        let Senders { by_address, open, .. } = &mut self.session.replay.log.senders;
        let Some(Sender { address, .. }) = open.remove(&client) else { return };
        let others = by_address.entry(address.clone()).or_default();
        others.retain(|&other| other != client);
        if others.is_empty() {
            by_address.remove(&address);
        }
        self.disconnect_remote(client);
    }

    /// Closes the half that has been silent longest. Waiters and subscribers are silent for a
    /// reason, so they go last.
    fn make_room_for_connection(&mut self) {
        let (open, engine) = (&self.session.replay.log.senders.open, self.engine());
        if open.len() < MOST_OPEN {
            return;
        }
        let rank = |(&client, sender): (&ClientId, &Sender)| {
            (engine.is_blocked(client) || engine.only_listens(client), sender.last_line, client)
        };
        let mut ranked: Vec<_> = open.iter().map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().take(MOST_OPEN / 2).for_each(|(.., client)| self.hang_up(client));
    }
}
