//! Creating, replacing and editing values.

use smallvec::SmallVec;

use super::access::Access;
use super::{Entry, Keyspace, Place};
use crate::engine::CommandError;
use crate::engine::settings::EventClass;
use crate::engine::value::{Edit, Kind, Size, Value};
use crate::structures::handle::Handle;
use crate::structures::hash_table::TableConfig;
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::Role;
use crate::trace::{Label, Subject, Timestamp, Tracer};

/// What happens to a key's TTL when its value is replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ttl {
    Clear,
    Keep,
    /// Must be in the future.
    Until(Timestamp),
}

/// Whether an edit must be refused if its result cannot fit.
#[derive(Clone, Copy, Debug)]
pub enum Guard {
    None,
    /// The most that the edit can add. Only if that much might not fit is the value copied, so
    /// that the edit can be taken back.
    GrowthUpTo(usize),
}

impl Keyspace {
    /// Creates a key or replaces its value. The caller has made sure of the room.
    #[inline]
    pub fn store(
        &mut self,
        place: Place,
        key: &[u8],
        value: Value,
        ttl: Ttl,
        (class, event): (EventClass, &'static str),
        tracer: &Tracer,
    ) -> Handle {
        let handle = tracer.checked_once(
            #[inline(always)]
            |tracer| self.put(place, key, value, tracer),
        );
        match ttl {
            Ttl::Keep => {}
            Ttl::Clear => self.move_deadline(handle, None, tracer),
            Ttl::Until(deadline) => self.move_deadline(handle, Some(deadline), tracer),
        }
        self.spare(handle);
        self.announce(handle.table, key, class, event);
        handle
    }

    #[inline(always)]
    fn put(&mut self, place: Place, key: &[u8], value: Value, tracer: &Tracer) -> Handle {
        match place {
            Place::Found(handle) => {
                self.change_entry(handle, |entry| entry.value = value);
                self.report_stored(handle, false, tracer);
                self.count_use(handle, tracer);
                handle
            }
            Place::Vacant { table, vacancy } => {
                let entry =
                    Entry::new(value, Access::first(&self.settings, self.now), self.next_use());
                let spare_bytes = self.spare_bytes();
                self.usage.add(table, key.len(), &entry);
                let id = self.databases[table].fill_within(
                    vacancy,
                    key.into(),
                    entry,
                    spare_bytes,
                    tracer,
                );
                let handle = Handle { table, id };
                self.focus.entry = Some(handle);
                self.join_order(handle, tracer);
                self.report_stored(handle, true, tracer);
                self.notify(table, key, EventClass::NEW, "new");
                handle
            }
        }
    }

    /// Publishes one more notification about a key that the running command changed.
    pub fn announce_also(&mut self, handle: Handle, class: EventClass, event: &'static str) {
        let key = self.key(handle).clone();
        self.announce(handle.table, &key, class, event);
    }

    /// Changes an entry, and the memory figures with it.
    #[inline]
    pub(super) fn change_entry(&mut self, handle: Handle, change: impl FnOnce(&mut Entry)) {
        let key_len = self.key(handle).len();
        let entry = self.databases.entry_mut(handle);
        self.usage.subtract(handle.table, key_len, entry);
        change(entry);
        self.usage.add(handle.table, key_len, entry);
    }

    /// The value as a `T`. This and [`Self::edit`] are where WRONGTYPE is decided.
    #[inline]
    pub fn open<T: Kind>(&self, handle: Handle, tracer: &Tracer) -> Result<&T, CommandError> {
        let value = T::of(&self.entry(handle).value)?;
        // A string is used whole, so opening it is not worth a step.
        if T::CLASS != EventClass::STRING {
            tracer.step(|| {
                let key = self.databases.label(handle);
                (
                    KeyEvent::Opened { key, kind: T::NAME, encoding: value.encoding() },
                    value.window(0),
                )
            });
        }
        Ok(value)
    }

    /// Runs `work` with what a value needs in order to change.
    #[inline]
    pub fn with_edit<R>(&mut self, tracer: &Tracer, work: impl FnOnce(&mut Edit) -> R) -> R {
        let table = TableConfig { role: Role::Value, ..self.table_config() };
        let (settings, random, events) = (&self.settings, &mut self.random, SmallVec::new());
        work(&mut Edit { tracer, settings, random, table, existed: false, events })
    }

    /// Edits the value at `place`, or a fresh one. The edit must fail before it changes anything.
    #[inline]
    pub fn edit<T: Kind, R>(
        &mut self,
        place: Place,
        key: &[u8],
        guard: Guard,
        tracer: &Tracer,
        work: impl FnOnce(&mut T, &mut Edit) -> Result<R, CommandError>,
    ) -> Result<R, CommandError> {
        let Some(handle) = place.found() else {
            return self.create(place, key, guard, tracer, work);
        };
        if let Err(error) = self.open::<T>(handle, tracer) {
            self.touch(handle, tracer);
            return Err(error);
        }
        let backup = self.backup_if_at_risk(handle, guard);
        let table = TableConfig { role: Role::Value, ..self.table_config() };
        let (settings, random) = (&self.settings, &mut self.random);
        let mut edit =
            Edit { tracer, settings, random, table, existed: true, events: SmallVec::new() };
        let entry = self.databases.entry_mut(handle);
        self.usage.subtract(handle.table, key.len(), entry);
        let result = T::of_mut(&mut entry.value).and_then(|value| work(value, &mut edit));
        self.usage.add(handle.table, key.len(), entry);
        let events = edit.events;
        if events.is_empty() {
            self.touch(handle, tracer);
            return result;
        }
        if let Some(backup) = backup {
            self.take_back_unless_it_fits(handle, backup, tracer)?;
        }
        events.iter().for_each(|event| self.announce(handle.table, key, T::CLASS, event));
        if self.entry(handle).value.contents().is_spent() {
            tracer.note(|| KeyEvent::Emptied { key: Label::new(key) });
            self.delete(handle, "del", tracer);
        } else {
            self.report_stored(handle, false, tracer);
            self.count_use(handle, tracer);
            self.spare(handle);
        }
        result
    }

    fn create<T: Kind, R>(
        &mut self,
        place: Place,
        key: &[u8],
        guard: Guard,
        tracer: &Tracer,
        work: impl FnOnce(&mut T, &mut Edit) -> Result<R, CommandError>,
    ) -> Result<R, CommandError> {
        let mut fresh = T::default();
        tracer.about(|| Subject {
            key: Label::new(key),
            database: self.databases.number_of(self.focus.table),
            holds: Some((T::NAME, fresh.encoding())),
        });
        let (result, events) = self
            .with_edit(tracer, |edit| (work(&mut fresh, edit), std::mem::take(&mut edit.events)));
        if let Some((first, others)) = events.split_first().filter(|_| !fresh.is_spent()) {
            let value: Value = fresh.into();
            if let Guard::GrowthUpTo(_) = guard {
                self.ensure_room(&[(place, key.len(), value.size())], tracer)?;
            }
            let handle = self.store(place, key, value, Ttl::Keep, (T::CLASS, first), tracer);
            others.iter().for_each(|event| self.announce(handle.table, key, T::CLASS, event));
        }
        result
    }

    #[inline]
    fn backup_if_at_risk(&self, handle: Handle, guard: Guard) -> Option<Value> {
        let Guard::GrowthUpTo(growth) = guard else { return None };
        let value = &self.entry(handle).value;
        let Size { payload, allocated } = value.size();
        // Allocations can double on one more element.
        let worst = Size { payload: payload + growth, allocated: 3 * (allocated + growth) };
        self.shortfall(&[(Place::Found(handle), self.key(handle).len(), worst)])
            .map(|_| value.clone())
    }

    fn take_back_unless_it_fits(
        &mut self,
        handle: Handle,
        mut other: Value,
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        self.change_entry(handle, |entry| std::mem::swap(&mut entry.value, &mut other));
        let write = (Place::Found(handle), self.key(handle).len(), other.size());
        if let Some(needed) = self.shortfall(&[write]) {
            let refusal = self.refusal(needed, tracer);
            tracer.also(|| self.entry(handle).value.contents().window(0));
            return Err(refusal);
        }
        self.change_entry(handle, |entry| entry.value = other);
        Ok(())
    }

    #[inline]
    pub(super) fn spare(&mut self, handle: Handle) {
        if self.checks_writes() {
            self.written.push(handle);
        }
    }

    #[inline(always)]
    fn report_stored(&self, handle: Handle, created: bool, tracer: &Tracer) {
        tracer.about(|| self.subject(handle));
        self.report_memory(tracer, || KeyEvent::Stored {
            key: self.databases.label(handle),
            created,
            bytes: self.charge_of(handle),
            used: self.used_memory(),
        });
    }
}
