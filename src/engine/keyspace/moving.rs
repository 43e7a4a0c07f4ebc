//! Giving a value another name or database, without copying it.

use super::{Entry, Keyspace, Place, Ttl};
use crate::engine::CommandError;
use crate::engine::settings::EventClass;
use crate::structures::handle::Handle;
use crate::trace::{Label, Subject, Tracer};

impl Keyspace {
    /// Moves a key's value, TTL and LFU counter to `key`, which was just located at `place`.
    /// `events` are the notifications for the old name and the new.
    pub fn relocate(
        &mut self,
        source: Handle,
        (place, key): (Place, &[u8]),
        events: [&'static str; 2],
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        let table = match place {
            Place::Found(replaced) => replaced.table,
            Place::Vacant { table, .. } => {
                // Only a longer name takes more room. A key that is replaced frees more than that.
                let write = (Place::Found(source), key.len(), self.entry(source).value.size());
                self.ensure_room(&[write], tracer)?;
                table
            }
        };
        tracer.about(|| self.subject(source));
        let entry = self.delete(source, events[0], tracer);
        let (ttl, database) = (Ttl::like(&entry), self.databases.number_of(table));
        tracer.about(|| Subject { key: Label::new(key), database, holds: None });
        let handle =
            self.store(place, key, entry.value, ttl, (EventClass::GENERIC, events[1]), tracer);
        self.databases.entry_mut(handle).access = entry.access;
        tracer.also(|| self.order_window(0));
        Ok(())
    }
}

impl Ttl {
    /// The same deadline as `entry`, or none.
    pub fn like(entry: &Entry) -> Self {
        entry.deadline().map_or(Self::Clear, Self::Until)
    }
}
