//! The clients' recent history, which the Clients panel draws as lanes.
//!
//! It is part of the engine's state, and is the same whether or not a command is filmed. So a
//! replay rebuilds it. It is only ever drawn: no command reads it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Client, ClientId, Clients, KeyName};
use crate::trace::clients::{
    Act, Deed, Glimpse, Party, Posture, PubSubDeed, Record, Shared, TrackingDeed, TransactionDeed,
};

/// A command takes about three, and a tall panel shows about twenty commands.
const RECORDS_KEPT: usize = 64;
/// Copies of one message that get a record each. The rest are counted.
const COPIES_KEPT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chronicle {
    pub records: VecDeque<Arc<Record>>,
    next_serial: u64,
    pub turn: u64,
    /// The sender of the recorded command that is running.
    pub speaker: Option<ClientId>,
    pub first_speaker: Option<ClientId>,
    /// The keys that were named last, the latest at the back.
    pub followed: VecDeque<Followed>,
    /// The keyspace's version when those keys were last looked at.
    pub version_seen: u64,
    /// The engine's count of commands when the last recorded one ended.
    pub commands_seen: u64,
    /// Whether the running command has reported a step of the clients.
    pub has_step: bool,
}

/// A key whose changes are recorded, whoever makes them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Followed {
    pub name: KeyName,
    pub holds: Glimpse,
    /// Clients that read its string, and have not used the key since.
    pub readers: Vec<Reader>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reader {
    pub client: ClientId,
    pub is_outdated: bool,
}

pub(super) fn shared_key((database, key): &KeyName) -> Shared {
    Shared::Key { database: *database, key: key.label() }
}

fn is_copy(act: &Act) -> bool {
    use TrackingDeed::{Broadcast, Flushed, Invalidated};
    matches!(
        act,
        Act::Did(
            Deed::PubSub(PubSubDeed::Heard { .. })
                | Deed::Tracking(Invalidated { .. } | Broadcast { .. } | Flushed)
        )
    )
}

impl Chronicle {
    pub fn add(&mut self, client: Option<Party>, act: Act) {
        let latest = self.records.back().filter(|latest| latest.turn == self.turn);
        match (latest.map(|latest| latest.act), act) {
            // What was only queued never reached its key.
            (Some(Act::Sent(_)), Act::Did(Deed::Transaction(TransactionDeed::Queued { .. }))) => {
                self.records.pop_back();
            }
            (Some(Act::MoreCopies(count)), _) if is_copy(&act) => {
                if let Some(latest) = self.records.back_mut() {
                    Arc::make_mut(latest).act = Act::MoreCopies(count + 1);
                }
                return;
            }
            _ if is_copy(&act) && self.copies_in_a_row() == COPIES_KEPT => {
                return self.add(None, Act::MoreCopies(1));
            }
            _ => {}
        }
        if self.records.len() == RECORDS_KEPT {
            self.records.pop_front();
        }
        let record = Record { serial: self.next_serial, turn: self.turn, client, act };
        self.records.push_back(Arc::new(record));
        self.next_serial += 1;
    }

    pub fn held_bytes(&self) -> usize {
        self.records.len() * size_of::<Record>() + self.followed.len() * size_of::<Followed>()
    }

    fn copies_in_a_row(&self) -> usize {
        let latest = self.records.iter().rev();
        latest.take_while(|record| record.turn == self.turn && is_copy(&record.act)).count()
    }
}

impl Clients {
    pub(super) fn record(&mut self, id: ClientId, act: Act) {
        if let Some(chronicle) = &mut self.chronicle {
            chronicle.add(self.connected.get(id).map(Client::party), act);
        }
    }

    pub(super) fn speaker(&self) -> Option<ClientId> {
        self.chronicle.as_ref()?.speaker
    }

    pub(super) fn record_leaving(&mut self, id: ClientId) {
        let (Some(chronicle), Some(client)) = (&mut self.chronicle, self.connected.get(id)) else {
            return;
        };
        for key in &mut chronicle.followed {
            key.readers.retain(|reader| reader.client != id);
        }
        let mut parties = chronicle.records.iter().filter_map(|record| record.client);
        if parties.any(|party| party.id == id.0) {
            chronicle.add(Some(Party { posture: Posture::Gone, ..client.party() }), Act::Left);
        }
    }
}
