//! For each key or channel, the clients that care about it, in the order they came.

use std::collections::{BTreeMap, VecDeque};

use super::ClientId;

static NOBODY: VecDeque<ClientId> = VecDeque::new();

/// No line is ever empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster<Name>(BTreeMap<Name, VecDeque<ClientId>>);

impl<Name: Ord> Roster<Name> {
    pub fn join(&mut self, name: Name, client: ClientId) {
        self.0.entry(name).or_default().push_back(client);
    }

    pub fn leave(&mut self, name: &Name, client: ClientId) {
        let Some(line) = self.0.get_mut(name) else { return };
        if let Some(index) = line.iter().position(|&other| other == client) {
            line.remove(index);
        }
        if line.is_empty() {
            self.0.remove(name);
        }
    }

    pub fn line(&self, name: &Name) -> &VecDeque<ClientId> {
        self.0.get(name).unwrap_or(&NOBODY)
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.0.keys()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
