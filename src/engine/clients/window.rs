//! The clients' description of themselves.

use super::blocking::Wait;
use super::{Client, ClientId, Clients, without_secrets};
use crate::engine::Viewpoint;
use crate::trace::clients::{
    ClientRow, ClientsEvent, ClientsWindow, Deed, Excerpt, Queue, Topic, Waiting,
};
use crate::trace::{Label, Slot, Tracer};

/// A tall panel's worth.
const CLIENTS_SHOWN: usize = 16;
/// Of each client's queue, watches, subscriptions and awaited keys.
const ITEMS_SHOWN: usize = 8;
/// More words, and longer ones, than a label has room for.
const LABEL_WORDS: usize = 24;
const LABEL_WORD_BYTES: usize = 64;

pub(super) fn command_label(args: &[impl AsRef<[u8]>]) -> Label {
    let words = args.iter().take(LABEL_WORDS).map(AsRef::as_ref);
    let starts: Vec<&[u8]> = words.map(|word| &word[..word.len().min(LABEL_WORD_BYTES)]).collect();
    Label::new(&without_secrets(&starts).join(&b' '))
}

fn excerpt<T>(items: impl Iterator<Item = T>, total: usize) -> Excerpt<T> {
    Excerpt { shown: items.take(ITEMS_SHOWN).collect(), total }
}

impl Clients {
    pub(super) fn label_of(&self, id: ClientId) -> Label {
        self.connected.get(id).map_or_else(|| Label::new(b"a client"), Client::label)
    }

    #[inline]
    pub fn report<D: Into<Deed>>(&self, id: ClientId, tracer: &Tracer, deed: impl FnOnce() -> D) {
        tracer.step(|| {
            let event = ClientsEvent { client: self.label_of(id), deed: deed().into() };
            (event, self.window(&Viewpoint::default()))
        });
    }

    pub fn window(&self, viewpoint: &Viewpoint) -> ClientsWindow {
        let connected = self.connected.len();
        let scroll = viewpoint.rows_scrolled(Slot::Clients).min(connected.saturating_sub(1));
        let mut shown: Vec<_> = self.connected.iter().skip(scroll).take(CLIENTS_SHOWN).collect();
        if let Some(speaker) = self.spoke_last.and_then(|id| self.connected.get(id))
            && let Some(last) = shown.last_mut().filter(|last| last.id < speaker.id)
        {
            *last = speaker;
        }
        let rows = shown.into_iter().map(|client| self.row(client)).collect();
        ClientsWindow { rows, connected, blocked: self.blocked_count() }
    }

    fn row(&self, client: &Client) -> ClientRow {
        let subscriptions = Topic::ALL.into_iter().flat_map(|topic| {
            client.subscriptions[topic as usize].iter().map(move |name| (topic, name.label()))
        });
        let subscribed = client.subscriptions.iter().map(|names| names.len()).sum();
        ClientRow {
            name: client.label(),
            address: (!client.is_local()).then(|| Label::new(client.address().as_bytes())),
            database: client.database,
            spoke_last: self.spoke_last == Some(client.id),
            last_command: client.last_command.map(|command| command.name),
            queue: client.transaction.as_ref().map(|open| Queue {
                commands: excerpt(open.queue.iter().map(|next| next.label()), open.queue.len()),
                stage: open.stage,
            }),
            watches: excerpt(
                client.watches.keys().map(|name| name.1.label()),
                client.watches.len(),
            ),
            dirt: client.dirt,
            subscriptions: excerpt(subscriptions, subscribed),
            heard: client.heard,
            waiting: client.wait.as_ref().map(|wait| self.waiting(client.id, wait)),
            monitoring: client.monitoring,
        }
    }

    fn waiting(&self, id: ClientId, wait: &Wait) -> Waiting {
        let places = wait.keys.iter().map(|name| {
            let ahead = self.waiters.line(name).iter().take_while(|&&other| other != id);
            (name.1.label(), ahead.count() + 1)
        });
        let keys = excerpt(places, wait.keys.len());
        Waiting { command: wait.request.command.name, keys, deadline: wait.deadline }
    }
}
