//! WATCH: optimistic locking.
//!
//! Watching a key stops nobody. Whoever changes the key marks its watchers dirty, and a dirty
//! client's EXEC runs nothing. Values are never compared, so writing the same value counts too.

use super::{ClientId, Clients, KeyName};
use crate::engine::Engine;
use crate::engine::settings::EventClass;
use crate::trace::Tracer;
use crate::trace::clients::{Cause, Dirt, WatchDeed};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Watch {
    /// The key was past its deadline when watched, so deleting it changes nothing for the client.
    already_dead: bool,
}

impl Clients {
    pub fn unwatch(&mut self, id: ClientId) {
        let Some(client) = self.connected.get_mut(id) else { return };
        (client.dirt, client.watched_bytes) = (None, 0);
        for name in std::mem::take(&mut client.watches).keys() {
            self.watchers.leave(name, id);
        }
    }

    pub(super) fn touch_watchers(
        &mut self,
        name: &KeyName,
        class: EventClass,
        writer: ClientId,
        tracer: &Tracer,
    ) {
        if self.watchers.line(name).is_empty() {
            return;
        }
        let (cause, written) = match class {
            EventClass::EXPIRED => (Cause::Expired, false),
            EventClass::EVICTED => (Cause::Evicted, false),
            _ => (Cause::WrittenBy(self.label_of(writer)), true),
        };
        self.dirty_if(name, cause, tracer, |watch| {
            !std::mem::take(&mut watch.already_dead) || written
        });
    }

    /// Dirties each watcher of a key for whom `changed` holds.
    fn dirty_if(
        &mut self,
        name: &KeyName,
        cause: Cause,
        tracer: &Tracer,
        changed: impl Fn(&mut Watch) -> bool,
    ) {
        for id in self.watchers.line(name).clone() {
            let Some(client) = self.connected.get_mut(id) else { continue };
            if client.watches.get_mut(name).is_some_and(&changed) {
                let dirt = Dirt { key: name.1.label(), cause };
                client.dirt = Some(dirt);
                // One change settles it, so later writes need not find this client.
                client.watches.keys().for_each(|name| self.watchers.leave(name, id));
                self.report(id, tracer, || WatchDeed::Dirtied(dirt));
            }
        }
    }
}

impl Engine {
    /// `None` if there is no such key.
    fn is_dead(&self, database: usize, key: &[u8]) -> Option<bool> {
        self.keyspace.peek(database, key).map(|entry| self.keyspace.is_expired(entry))
    }

    pub(in crate::engine) fn watch(&mut self, id: ClientId, key: &[u8], tracer: &Tracer) {
        let name = (self.database_of(id), key.into());
        let already_dead = self.is_dead(name.0, key) == Some(true);
        let Some(client) = self.clients.connected.get_mut(id) else { return };
        if client.dirt.is_none() && !client.watches.contains_key(&name) {
            client.watches.insert(name.clone(), Watch { already_dead });
            client.watched_bytes += key.len();
            self.clients.watchers.join(name.clone(), id);
            self.clients.report(id, tracer, || WatchDeed::Watching { key: name.1.label() });
            self.listen_for_changes();
        }
    }

    /// Why the client's EXEC must fail. A key that has expired counts before anyone deletes it.
    pub(super) fn dirt_on(&self, id: ClientId) -> Option<Dirt> {
        let client = self.clients.connected.get(id)?;
        client.dirt.or_else(|| {
            let ((_, key), _) = client.watches.iter().find(|((database, key), watch)| {
                !watch.already_dead && self.is_dead(*database, key) == Some(true)
            })?;
            Some(Dirt { key: key.label(), cause: Cause::Expired })
        })
    }

    /// A watched key is about to give way to its namesake in `source`, or to nothing.
    pub(super) fn replace_watched(
        &mut self,
        name: &KeyName,
        source: Option<usize>,
        cause: Cause,
        tracer: &Tracer,
    ) {
        let existed = self.is_dead(name.0, &name.1).is_some();
        let newcomer_dead = source.and_then(|source| self.is_dead(source, &name.1));
        self.clients.dirty_if(name, cause, tracer, |watch| {
            let was_dead = std::mem::replace(&mut watch.already_dead, newcomer_dead == Some(true));
            (existed && !was_dead) || newcomer_dead == Some(false)
        });
    }
}
