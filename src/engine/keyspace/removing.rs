//! Taking a key out of every structure, whether it was deleted, expired or evicted.

use super::Keyspace;
use crate::engine::settings::EventClass;
use crate::engine::value::Value;
use crate::structures::handle::Handle;
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Departure, Rank, Reason, Tracer};

impl Keyspace {
    /// Removes a key on a command's orders.
    pub fn delete(&mut self, handle: Handle, event: &'static str, tracer: &Tracer) {
        self.remove(handle, Reason::Deleted, None, event, tracer);
    }

    /// Returns the value, unless it was a packed string.
    pub(super) fn remove(
        &mut self,
        handle: Handle,
        reason: Reason,
        rank: Option<Rank>,
        event: &'static str,
        tracer: &Tracer,
    ) -> Option<Value> {
        let class = match reason {
            Reason::Deleted => EventClass::GENERIC,
            Reason::Expired => EventClass::EXPIRED,
            Reason::Evicted => EventClass::EVICTED,
        };
        self.record_departure(handle, reason);
        self.broadcast(handle, class, event);
        tracer.departure(reason, || Departure { key: self.keys.label(handle), reason, rank });
        let freed = tracer.is_watching().then(|| (self.keys.label(handle), self.charge_of(handle)));

        self.detach(handle, tracer);
        let table = &mut self.keys.databases[handle.table];
        let value = table.remove_with(handle.id, tracer, |store| store.remove(handle.id));
        self.unchecked_deletions += 1;
        self.focus.entry.take_if(|focused| *focused == handle);
        self.written.retain(|written| *written != handle);

        if let Some((key, bytes)) = freed {
            self.report(tracer, || KeyEvent::Released { key, bytes, used: self.used_memory() });
        }
        value
    }

    /// Takes a key out of everything but its hash table.
    pub(super) fn detach(&mut self, handle: Handle, tracer: &Tracer) {
        self.leave_order(handle, tracer);
        self.forget_deadline(handle, tracer);
        self.keys.usage.subtract(handle.table, self.keys.databases[handle.table].entry(handle.id));
    }
}
