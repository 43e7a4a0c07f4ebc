//! Giving a value another name or database, without copying it.

use super::{Entry, Keyspace, Place, Ttl};
use crate::engine::CommandError;
use crate::engine::settings::EventClass;
use crate::structures::handle::Handle;
use crate::trace::{Reason, Tracer};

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
                let write = (Place::Found(source), key.len(), self.entry(source).size());
                self.ensure_room(&[write], tracer)?;
                table
            }
        };
        tracer.about(|| self.subject(source));
        let entry = self.entry(source);
        let (ttl, access) = (Ttl::like(entry), entry.marks().access);
        // A packed string goes with its record, so that one is copied first.
        let packed = entry.boxed().is_none().then(|| entry.value().into_owned());
        let addresses = self.addresses(source, table, key);
        self.record_move(addresses.map(|[to, _]| to));
        let boxed = self.remove(source, Reason::Deleted, None, events[0], tracer);
        let value = boxed.or(packed).unwrap_or_default();
        tracer.about(|| self.subject_named(self.keys.databases.number_of(table), key));
        self.record_move(addresses.map(|[_, from]| from));
        let handle = self.store(place, key, value, ttl, (EventClass::GENERIC, events[1]), tracer);
        self.keys.databases.marks_mut(handle).access = access;
        Ok(())
    }
}

impl Ttl {
    /// The same deadline as `entry`, or none.
    pub fn like(entry: Entry) -> Self {
        entry.deadline().map_or(Self::Clear, Self::Until)
    }
}
