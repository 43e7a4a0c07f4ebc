//! From a client's id to its state, in one step.
//!
//! Every command starts here. A client sits in the slot that the low bits of its id name, and a
//! new client skips the ids whose slots are taken, so there are no collisions to resolve. Ids
//! still only rise, as Redis promises.

use std::collections::BTreeSet;

use super::{Client, ClientId};

#[derive(Clone, Debug, PartialEq)]
pub struct Directory {
    /// A power of two in length, and at most half full so that few ids are skipped.
    slots: Vec<Option<Box<Client>>>,
    ids: BTreeSet<ClientId>,
    last_id: ClientId,
}

impl Default for Directory {
    fn default() -> Self {
        Self { slots: vec![None; 8], ids: BTreeSet::new(), last_id: ClientId(0) }
    }
}

/// Room for far more clients than a server takes.
const MOST_SEATS: usize = 1 << 20;

impl Directory {
    /// An empty one that gives out the ids that one with this [`Self::last_id`] and these
    /// [`Self::seats`] would, once it has the same clients.
    pub fn after(last_id: ClientId, seats: usize) -> Option<Self> {
        (seats.is_power_of_two() && seats <= MOST_SEATS).then(|| Self {
            slots: vec![None; seats],
            ids: BTreeSet::new(),
            last_id,
        })
    }

    pub fn last_id(&self) -> ClientId {
        self.last_id
    }

    pub fn seats(&self) -> usize {
        self.slots.len()
    }

    /// `None` if the id cannot have been given out.
    pub fn insert_with_its_id(&mut self, client: Client) -> Option<()> {
        let is_free = self.slots[self.slot_of(client.id)].is_none();
        (is_free && (1..=self.last_id.0).contains(&client.id.0)).then(|| {
            self.ids.insert(client.id);
            self.seat(Box::new(client));
        })
    }

    #[inline]
    fn slot_of(&self, id: ClientId) -> usize {
        id.0 as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub fn get(&self, id: ClientId) -> Option<&Client> {
        self.slots[self.slot_of(id)].as_deref().filter(|client| client.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: ClientId) -> Option<&mut Client> {
        let slot = self.slot_of(id);
        self.slots[slot].as_deref_mut().filter(|client| client.id == id)
    }

    pub fn insert(&mut self, mut client: Client) -> ClientId {
        if self.len() * 2 >= self.slots.len() {
            // Ids that differ in their low bits still differ with one more bit.
            let doubled = vec![None; self.slots.len() * 2];
            for client in std::mem::replace(&mut self.slots, doubled).into_iter().flatten() {
                self.seat(client);
            }
        }
        self.last_id.0 += 1;
        while self.slots[self.slot_of(self.last_id)].is_some() {
            self.last_id.0 += 1;
        }
        client.id = self.last_id;
        self.ids.insert(client.id);
        self.seat(Box::new(client));
        self.last_id
    }

    fn seat(&mut self, client: Box<Client>) {
        let slot = self.slot_of(client.id);
        self.slots[slot] = Some(client);
    }

    pub fn remove(&mut self, id: ClientId) {
        if self.ids.remove(&id) {
            let slot = self.slot_of(id);
            self.slots[slot] = None;
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Client> {
        self.ids.iter().filter_map(|&id| self.get(id))
    }
}
