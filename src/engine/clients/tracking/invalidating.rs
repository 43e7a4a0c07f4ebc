//! Sending invalidations. A message names the key, and never carries the new value.

use std::collections::BTreeMap;

use super::{Tracker, TrackingMode};
use crate::engine::clients::{ClientId, Clients};
use crate::engine::keyspace::Change;
use crate::engine::settings::EventClass;
use crate::engine::{Engine, Reply};
use crate::structures::bytes::Bytes;
use crate::trace::clients::{Staleness, TrackingDeed};
use crate::trace::{Tracer, Work};

/// RESP2 has no pushes, so there an invalidation poses as a message on this channel.
const CHANNEL: &str = "__redis__:invalidate";
/// What a name takes in a message that waits to be read, besides its bytes.
const BYTES_PER_KEY: usize = 32;

/// Where a change came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Origin {
    writer: ClientId,
    database: usize,
    why: Staleness,
}

impl Tracker {
    /// Keeps a change for the broadcast that ends the command.
    fn gather(&mut self, key: &Bytes, origin: Origin, tracer: &Tracer) {
        tracer.count(Work::Compared, self.prefixes.names().len());
        for prefix in self.prefixes.names().filter(|prefix| key.starts_with(prefix)) {
            self.unannounced.entry(prefix.clone()).or_default().insert(key.clone(), origin);
        }
    }
}

impl Engine {
    /// `writer` is the client whose command is running, if any.
    pub(in crate::engine::clients) fn invalidate(
        &mut self,
        change: &Change,
        writer: ClientId,
        tracer: &Tracer,
    ) {
        let Some(tracker) = &mut self.clients.tracker else { return };
        let (why, author) = match change.class {
            EventClass::EXPIRED => (Staleness::Expired, None),
            EventClass::EVICTED => (Staleness::Evicted, None),
            _ => (Staleness::Written, Some(writer)),
        };
        // As in Redis, NOLOOP does not keep a client's own script out of a broadcast.
        let sender = author.filter(|_| !self.clients.in_script).unwrap_or_default();
        let origin = Origin { writer: sender, database: change.database, why };
        tracker.gather(&change.key, origin, tracer);
        if tracker.table.readers_of(&change.key).is_some() {
            // In the lanes, the new value comes before the news of it.
            self.record_changes(author);
            self.clients.tell_readers(&change.key, Origin { writer, ..origin }, tracer);
        }
    }

    /// Ends a command or a tick: keeps the table within its limit, and broadcasts.
    #[cold]
    pub(in crate::engine::clients) fn settle_tracking(&mut self, tracer: &Tracer) {
        let max_keys = self.keyspace.settings().tracking_table_keys;
        // The server could no longer say when the key changes, so its readers must drop it now.
        while let Some(key) =
            self.clients.tracker.as_mut().and_then(|it| it.table.surplus(max_keys))
        {
            let database = self.clients.speaker().map_or(0, |speaker| self.database_of(speaker));
            let origin = Origin { writer: ClientId::default(), database, why: Staleness::NoRoom };
            self.clients.tell_readers(&key, origin, tracer);
        }
        let unannounced =
            self.clients.tracker.as_mut().map(|it| std::mem::take(&mut it.unannounced));
        for (prefix, keys) in unannounced.unwrap_or_default() {
            self.record_changes(self.clients.speaker());
            self.clients.broadcast_changes(&prefix, &keys, tracer);
        }
    }
}

impl Clients {
    fn tell_readers(&mut self, key: &Bytes, origin: Origin, tracer: &Tracer) {
        let readers = self.tracker.as_mut().map(|it| it.table.forget(key)).unwrap_or_default();
        tracer.count(Work::Visited, readers.len());
        for id in readers {
            let wants_it = self.tracking_of(id).is_some_and(|tracking| {
                tracking.mode != TrackingMode::Broadcast
                    && !(tracking.no_loop && id == origin.writer)
            });
            if wants_it {
                let Origin { database, why, .. } = origin;
                let deed = TrackingDeed::Invalidated { database, key: key.label(), why };
                self.send_invalidation(id, Some(&[key]), deed, tracer);
            }
        }
    }

    fn broadcast_changes(
        &mut self,
        prefix: &Bytes,
        keys: &BTreeMap<Bytes, Origin>,
        tracer: &Tracer,
    ) {
        let listeners = self.tracker.as_ref().map(|it| it.prefixes.line(prefix).clone());
        for id in listeners.unwrap_or_default() {
            let no_loop = self.tracking_of(id).is_some_and(|tracking| tracking.no_loop);
            let mut news = keys.iter().filter(|(_, origin)| !(no_loop && origin.writer == id));
            let names: Vec<&Bytes> = news.clone().map(|(key, _)| key).collect();
            if let Some((first, &Origin { database, .. })) = news.next() {
                let (key, others) = (first.label(), names.len() - 1);
                let deed = TrackingDeed::Broadcast { database, key, others };
                self.send_invalidation(id, Some(&names), deed, tracer);
            }
        }
    }

    /// After a flush, one message with no key tells each client to drop all that it has.
    pub(in crate::engine::clients) fn invalidate_everything(&mut self, tracer: &Tracer) {
        let Some(tracker) = &mut self.tracker else { return };
        tracker.table = Default::default();
        for id in tracker.members.clone() {
            self.send_invalidation(id, None, TrackingDeed::Flushed, tracer);
        }
    }

    fn send_invalidation(
        &mut self,
        id: ClientId,
        keys: Option<&[&Bytes]>,
        deed: TrackingDeed,
        tracer: &Tracer,
    ) {
        let Some(redirect) = self.tracking_of(id).map(|tracking| tracking.redirect) else { return };
        let receiver_id = redirect.unwrap_or(id);
        let Some(receiver) = self.connected.get(receiver_id) else {
            return self.break_redirect(id, receiver_id);
        };
        let heading = match receiver.protocol {
            3 => &["invalidate"][..],
            _ if redirect.is_some() && receiver.is_subscribed() => &["message", CHANNEL],
            _ => return self.report(receiver_id, tracer, || TrackingDeed::Unreachable),
        };
        let key_bytes = keys.unwrap_or_default().iter().map(|key| BYTES_PER_KEY + key.len());
        let message = || {
            let keys = keys.map_or(Reply::Nil, Reply::bulks);
            Reply::Push(heading.iter().map(Reply::bulk).chain([keys]).collect())
        };
        if self.post(receiver_id, key_bytes.sum(), message) {
            self.report(receiver_id, tracer, || deed);
        }
    }

    /// The client can no longer trust its cache, and is told so if its protocol allows.
    fn break_redirect(&mut self, id: ClientId, gone: ClientId) {
        let Some(client) = self.connected.get_mut(id) else { return };
        client.tracking.iter_mut().for_each(|tracking| tracking.is_redirect_broken = true);
        if client.protocol == 3 {
            let gone = Reply::Integer(gone.0.cast_signed());
            self.post(id, 0, || Reply::Push(vec![Reply::bulk("tracking-redir-broken"), gone]));
        }
    }
}
