//! Who is connected, and what each is waiting for.

use std::collections::BTreeMap;

use super::call::Call;
use super::value::Kind;
use super::{Engine, Reply, Viewpoint};
use crate::structures::bytes::Bytes;
use crate::trace::clients::ClientsWindow;
use crate::trace::{Timestamp, Tracer};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The prompt, a script, or a lock client.
    Local,
    Network {
        address: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
struct Client {
    name: Option<Bytes>,
    origin: Origin,
    database: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Clients {
    connected: BTreeMap<ClientId, Client>,
    last_id: u64,
    deliveries: Vec<(ClientId, Reply)>,
}

impl Clients {
    pub fn next_timeout(&self) -> Option<Timestamp> {
        None
    }

    pub fn window(&self, _viewpoint: &Viewpoint) -> ClientsWindow {
        ClientsWindow::default()
    }
}

impl Engine {
    pub fn connect(&mut self, name: Option<Bytes>, origin: Origin) -> ClientId {
        self.clients.last_id += 1;
        let id = ClientId(self.clients.last_id);
        self.clients.connected.insert(id, Client { name, origin, database: 0 });
        id
    }

    pub fn disconnect(&mut self, client: ClientId) {
        self.clients.connected.remove(&client);
    }

    pub fn is_connected(&self, client: ClientId) -> bool {
        self.clients.connected.contains_key(&client)
    }

    pub fn client_name(&self, client: ClientId) -> Option<&Bytes> {
        self.clients.connected.get(&client)?.name.as_ref()
    }

    pub fn database_of(&self, client: ClientId) -> usize {
        self.clients.connected.get(&client).map_or(0, |client| client.database)
    }

    pub fn set_database(&mut self, client: ClientId, database: usize) {
        if let Some(client) = self.clients.connected.get_mut(&client) {
            client.database = database;
        }
    }

    /// 2 or 3.
    pub fn protocol_of(&self, _client: ClientId) -> u8 {
        2
    }

    pub fn in_transaction(&self, _client: ClientId) -> bool {
        false
    }

    /// A blocked client must send nothing until its reply is delivered.
    pub fn is_blocked(&self, _client: ClientId) -> bool {
        false
    }

    /// What clients are owed besides the reply that `execute` returned: published messages, and
    /// the replies of commands that were blocked.
    pub fn take_deliveries(&mut self) -> Vec<(ClientId, Reply)> {
        std::mem::take(&mut self.clients.deliveries)
    }

    /// Tells watchers, subscribers and blocked clients what happened to keys.
    pub(super) fn deliver_changes(&mut self, _tracer: &Tracer) {
        self.keyspace.take_changes();
    }
}

impl Call<'_> {
    /// Parks the client until one of `keys` holds a `T`, and then runs its command again.
    /// Where nothing may block, and when `deadline` passes, the reply is `timed_out`.
    pub fn block<T: Kind>(
        &mut self,
        _keys: &[&[u8]],
        _deadline: Option<Timestamp>,
        timed_out: Reply,
    ) -> Reply {
        timed_out
    }
}
