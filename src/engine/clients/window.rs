//! The clients' description of themselves.

use std::collections::{BTreeSet, VecDeque};

use super::chronicle::shared_key;
use super::{Client, ClientId, Clients, Origin};
use crate::engine::Viewpoint;
use crate::trace::clients::{
    Act, ClientRow, ClientsEvent, ClientsWindow, Crowd, Deed, Shared, Tie, Topic,
};
use crate::trace::{Label, Slot, Tracer};

/// A tall panel's worth, besides those that the records name.
const CLIENTS_SHOWN: usize = 32;
/// Of the clients at one key or channel.
const CROWD_SHOWN: usize = 4;
/// More than a panel has lanes for.
const CROWDS_SHOWN: usize = 8;

impl Clients {
    pub(super) fn label_of(&self, id: ClientId) -> Label {
        self.connected.get(id).map_or_else(|| Label::new(b"?"), Client::label)
    }

    /// Records what a client did, and films it as a step.
    #[inline]
    pub fn report<D: Into<Deed>>(&mut self, id: ClientId, tracer: &Tracer, deed: impl Fn() -> D) {
        if let Some(chronicle) = &mut self.chronicle {
            chronicle.has_step = true;
            self.record(id, Act::Did(deed().into()));
        }
        tracer.step(|| {
            let event = ClientsEvent { client: self.label_of(id), deed: deed().into() };
            (event, self.window(&Viewpoint::default()))
        });
    }

    /// Shows what has been recorded since the clients' last step.
    pub(super) fn refresh(&self, tracer: &Tracer) {
        tracer.also(|| self.window(&Viewpoint::default()));
    }

    /// Scrolling up goes back through the records, and scrolling down lists the clients.
    pub fn window(&self, viewpoint: &Viewpoint) -> ClientsWindow {
        let (scroll, connected) = (viewpoint.scroll[Slot::Clients as usize], self.connected.len());
        let listed_from =
            (scroll > 0).then(|| (scroll.unsigned_abs() - 1).min(connected.saturating_sub(1)));
        let mut records: Vec<_> =
            self.chronicle.iter().flat_map(|chronicle| &chronicle.records).cloned().collect();
        for _ in scroll.max(-(records.len() as isize))..0 {
            let turn = records.last().map(|latest| latest.turn);
            let earlier = records.iter().rposition(|record| Some(record.turn) != turn);
            records.truncate(earlier.map_or(records.len(), |last| last + 1));
        }
        let page = self.connected.iter().skip(listed_from.unwrap_or(0)).take(CLIENTS_SHOWN);
        let mut ids: BTreeSet<ClientId> = page.map(|client| client.id).collect();
        if listed_from.is_none() {
            ids.extend(records.iter().filter_map(|record| Some(ClientId(record.client?.id))));
        }
        let (mut clients, mut crowds) = (Vec::new(), Vec::<Crowd>::new());
        for client in ids.into_iter().filter_map(|id| self.connected.get(id)) {
            let mut lines = self.lines_joined_by(client);
            let ties = std::array::from_fn(|_| {
                let (tie, at, line) = lines.next()?;
                let is_new = crowds.iter().all(|crowd| (crowd.tie, crowd.at) != (tie, at));
                if is_new && crowds.len() < CROWDS_SHOWN {
                    let first = line.iter().take(CROWD_SHOWN);
                    let first = first.filter_map(|&id| self.connected.get(id)).map(Client::party);
                    crowds.push(Crowd { tie, at, first: first.collect(), total: line.len() });
                }
                Some((tie, at))
            });
            let address = (!client.is_local()).then(|| Label::new(client.address().as_bytes()));
            let has_spoken = client.last_command.is_some();
            let is_helper = client.origin == Origin::Helper;
            clients.push(ClientRow { party: client.party(), address, has_spoken, is_helper, ties });
        }
        let blocked = self.blocked_count();
        let first_speaker = self.chronicle.as_ref().and_then(|it| Some(it.first_speaker?.0));
        ClientsWindow { records, clients, crowds, connected, blocked, first_speaker, listed_from }
    }

    /// The lines of the rosters that this client stands in.
    fn lines_joined_by<'a>(
        &'a self,
        client: &'a Client,
    ) -> impl Iterator<Item = (Tie, Shared, &'a VecDeque<ClientId>)> {
        let awaited = client.wait.iter().flat_map(|wait| &wait.keys);
        let waits = awaited.map(|name| (Tie::Waits, shared_key(name), self.waiters.line(name)));
        // A dirty client has left the watchers' lines.
        let watched = client.watches.keys().take_while(|_| client.dirt.is_none());
        let watches =
            watched.map(|name| (Tie::Watches, shared_key(name), self.watchers.line(name)));
        let subscriptions = Topic::ALL.into_iter().flat_map(move |topic| {
            let roster = &self.subscribers[topic as usize];
            let names = client.subscriptions[topic as usize].iter();
            names.map(move |name| (Tie::Listens, Shared::Channel(name.label()), roster.line(name)))
        });
        // The table cannot list one client's keys, so only those that have lanes are looked up.
        let followed = self.chronicle.iter().flat_map(|chronicle| chronicle.followed.iter().rev());
        let tracked = followed.filter_map(|key| {
            Some((Tie::Tracks, shared_key(&key.name), self.fellow_readers(client.id, &key.name.1)?))
        });
        waits.chain(watches).chain(subscriptions).chain(tracked)
    }
}
