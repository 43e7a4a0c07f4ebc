//! Passing on what happened to keys: to watchers, subscribers, trackers and blocked clients.

use super::ClientId;
use crate::engine::Engine;
use crate::engine::keyspace::Change;
use crate::engine::settings::EventClass;
use crate::structures::bytes::Bytes;
use crate::trace::Tracer;
use crate::trace::clients::{Cause, ConnectionDeed};

impl Engine {
    /// Has the keyspace collect changes only while someone would hear of them.
    pub(in crate::engine) fn listen_for_changes(&mut self) {
        let clients = &self.clients;
        let notifying = (self.keyspace.settings().notifications)
            .intersects(EventClass::KEYSPACE | EventClass::KEYEVENT)
            && clients.subscribers.iter().any(|roster| !roster.is_empty());
        let wanted = notifying
            || !clients.watchers.is_empty()
            || !clients.waiters.is_empty()
            || clients.tracker.is_some();
        self.keyspace.collect_changes(wanted);
    }

    /// Ends a command or a tick. Waiters are served only now, so that none of them sees the
    /// middle of a transaction or script.
    #[inline]
    pub(in crate::engine) fn deliver_changes(&mut self, tracer: &Tracer) {
        self.announce_changes(tracer);
        if !self.clients.ready_keys.is_empty() {
            self.serve_waiters(tracer);
        }
        if self.clients.tracker.is_some() {
            self.settle_tracking(tracer);
        }
        if !self.clients.overflowed.is_empty() {
            self.cut_off_overflowed(tracer);
        }
    }

    /// Announces what no command wrote: expiry and eviction.
    #[inline]
    pub(in crate::engine) fn announce_changes(&mut self, tracer: &Tracer) {
        self.announce_changes_by(ClientId::default(), tracer);
    }

    #[inline]
    pub(in crate::engine) fn announce_changes_by(&mut self, writer: ClientId, tracer: &Tracer) {
        let changes = self.keyspace.take_changes();
        if !changes.is_empty() {
            self.announce(changes, writer, tracer);
        }
    }

    #[cold]
    fn announce(&mut self, changes: Vec<Change>, writer: ClientId, tracer: &Tracer) {
        for change in changes {
            self.notify_subscribers(&change, tracer);
            let name = (change.database, change.key.clone());
            if change.alters_value() {
                self.invalidate(&change, writer, tracer);
                self.clients.touch_watchers(&name, change.class, writer, tracer);
            }
            if change.may_wake() {
                self.clients.note_ready(name);
            }
        }
    }

    fn notify_subscribers(&mut self, change: &Change, tracer: &Tracer) {
        let wanted = self.keyspace.settings().notifications;
        if !wanted.intersects(change.class) || !change.is_published() {
            return;
        }
        let (key, event) = (&change.key, &Bytes::from(change.event));
        for (form, prefix, about, message) in [
            (EventClass::KEYSPACE, "keyspace", key, event),
            (EventClass::KEYEVENT, "keyevent", event, key),
        ] {
            if wanted.contains(form) {
                let prefix = format!("__{prefix}@{}__:", change.database);
                let channel = Bytes::new(&[prefix.as_bytes(), about].concat());
                self.clients.publish(&channel, message, tracer);
            }
        }
    }

    /// Empties one database, or all. That reports no change key by key, so watchers are told here.
    pub(in crate::engine) fn flush(
        &mut self,
        database: Option<usize>,
        by: ClientId,
        tracer: &Tracer,
    ) {
        let cause = Cause::FlushedBy(self.clients.label_of(by));
        for name in self.clients.watchers.names().cloned().collect::<Vec<_>>() {
            if database.is_none_or(|database| database == name.0) {
                self.replace_watched(&name, None, cause, tracer);
            }
        }
        self.keyspace.flush(database, tracer);
        if self.clients.waits_ending_with_keys > 0 {
            self.clients.ready_keys.extend(self.clients.waiters.names().cloned());
        }
        if self.clients.tracker.is_some() {
            self.record_changes(Some(by));
            self.clients.invalidate_everything(tracer);
        }
    }

    /// Clients stay with their database's number, so their keys change under them.
    pub(in crate::engine) fn swap_databases(
        &mut self,
        [a, b]: [usize; 2],
        by: ClientId,
        tracer: &Tracer,
    ) {
        if a == b {
            return;
        }
        let cause = Cause::SwappedBy(self.clients.label_of(by));
        let swapped = |name: &&(usize, Bytes)| name.0 == a || name.0 == b;
        for name in self.clients.watchers.names().filter(swapped).cloned().collect::<Vec<_>>() {
            self.replace_watched(&name, Some(a + b - name.0), cause, tracer);
        }
        self.keyspace.swap_databases(a, b, tracer);
        self.clients.report(by, tracer, || ConnectionDeed::Swapped { databases: [a, b] });
        self.clients.ready_keys.extend(self.clients.waiters.names().filter(swapped).cloned());
    }
}
