//! Creating, replacing and editing values.

use smallvec::SmallVec;

use super::access::Access;
use super::entries::{Marks, Store};
use super::keys::Keys;
use super::windows::Affected;
use super::{Keyspace, Place};
use crate::engine::CommandError;
use crate::engine::settings::EventClass;
use crate::engine::value::{Collection, Edit, Keeping, Kind, Size, Value};
use crate::structures::handle::Handle;
use crate::structures::hash_table::TableConfig;
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::Role;
use crate::trace::{Label, Subject, Timestamp, Tint, Tracer};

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

#[derive(Clone, Copy, PartialEq)]
enum Stored {
    Created,
    Changed,
}

impl Keyspace {
    /// Creates a key or replaces its value. The caller has made sure of the room.
    pub fn store(
        &mut self,
        place: Place,
        key: &[u8],
        value: Value,
        ttl: Ttl,
        (class, event): (EventClass, &'static str),
        tracer: &Tracer,
    ) -> Handle {
        let handle = self.put(place, key, value, tracer);
        self.refresh(Affected::Value(handle), tracer);
        match ttl {
            Ttl::Keep => {}
            Ttl::Clear if !self.entry(handle).has_deadline() => {}
            Ttl::Clear => self.move_deadline(handle, None, tracer),
            Ttl::Until(deadline) => self.move_deadline(handle, Some(deadline), tracer),
        }
        self.changes_made += 1;
        self.announce(handle, class, event);
        handle
    }

    fn put(&mut self, place: Place, key: &[u8], value: Value, tracer: &Tracer) -> Handle {
        let handle = match place {
            Place::Found(handle) => {
                self.replace_value(handle, value);
                self.report_stored(handle, Stored::Changed, tracer);
                self.count_use(handle, tracer);
                handle
            }
            Place::Vacant { table, vacancy } => {
                let (marks, spare_bytes) = (self.new_marks(), self.spare_bytes());
                let own = &mut self.keys.databases[table];
                let id = own.insert_with(vacancy, spare_bytes, tracer, |store| {
                    store.insert(key, value, marks)
                });
                self.keys.usage.add(table, own.entry(id));
                let handle = Handle { table, id };
                self.focus.entry = Some(handle);
                self.join_order(handle, tracer);
                self.report_stored(handle, Stored::Created, tracer);
                self.notify(table, key, EventClass::NEW, "new");
                self.with_ledger(|ledger| ledger.expect_new_key());
                handle
            }
        };
        self.spare(handle);
        handle
    }

    fn new_marks(&mut self) -> Marks {
        let tint = self.next_tint;
        self.next_tint = Tint::nth(tint.index() + 1);
        Marks {
            tint,
            access: Access::first(self.settings(), self.now()),
            last_use: self.keys.next_use(),
        }
    }

    fn replace_value(&mut self, handle: Handle, value: Value) {
        self.change_entry(handle, |store| store.set_value(handle.id, value));
    }

    /// Changes an entry, and the memory figures with it.
    #[inline]
    pub(super) fn change_entry<R>(
        &mut self,
        handle: Handle,
        change: impl FnOnce(&mut Store) -> R,
    ) -> R {
        let Keys { databases, usage, .. } = &mut self.keys;
        usage.recount(handle, &mut databases[handle.table], change)
    }

    /// The value as a `T`. This and [`Self::edit`] are where WRONGTYPE is decided.
    #[inline]
    pub fn open<T: Collection>(&self, handle: Handle, tracer: &Tracer) -> Result<&T, CommandError> {
        let value = self.entry(handle).collection::<T>()?;
        self.report_opened(handle, value, tracer);
        Ok(value)
    }

    /// Like [`Self::open`], for any type. A string is used whole, so opening it is not worth a step.
    #[inline(always)]
    fn check_type<T: Kind>(&self, handle: Handle, tracer: &Tracer) -> Result<(), CommandError> {
        match self.entry(handle).boxed() {
            _ if T::CLASS == EventClass::STRING => self.entry(handle).string().map(drop),
            Some(value) => T::of(value).map(|value| self.report_opened(handle, value, tracer)),
            None => Err(CommandError::WRONG_TYPE),
        }
    }

    #[inline(always)]
    fn report_opened<T: Kind>(&self, handle: Handle, value: &T, tracer: &Tracer) {
        tracer.step(|| {
            let (key, encoding) = (self.keys.label(handle), value.encoding());
            (KeyEvent::Opened { key, kind: T::NAME, encoding }, value.window(0))
        });
    }

    /// Runs `work` with what a value needs in order to change.
    #[inline]
    pub fn with_edit<R>(&mut self, tracer: &Tracer, work: impl FnOnce(&mut Edit) -> R) -> R {
        let table = TableConfig { role: Role::Value, ..self.table_config() };
        let (settings, random, events) = (&self.keys.settings, &mut self.random, SmallVec::new());
        work(&mut Edit { tracer, settings, random, table, existed: false, events, changes: 0 })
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
        if let Err(error) = self.check_type::<T>(handle, tracer) {
            self.touch(handle, tracer);
            return Err(error);
        }
        let backup = self.backup_if_at_risk(handle, guard);
        let table = TableConfig { role: Role::Value, ..self.table_config() };
        let (Keys { settings, databases, usage, .. }, random) = (&mut self.keys, &mut self.random);
        let mut edit = Edit {
            tracer,
            settings,
            random,
            table,
            existed: true,
            events: SmallVec::new(),
            changes: 0,
        };
        let result = usage.recount(handle, &mut databases[handle.table], |store| {
            store.edit(handle.id, |value| work(T::of_mut(value)?, &mut edit))
        });
        let Edit { events, changes, .. } = edit;
        if events.is_empty() {
            self.touch(handle, tracer);
            return result;
        }
        if let Some(backup) = backup {
            self.take_back_unless_it_fits(handle, backup, tracer)?;
        }
        self.changes_made += changes;
        events.iter().for_each(|event| self.announce(handle, T::CLASS, event));
        if self.entry(handle).boxed().is_some_and(|value| value.contents().is_spent()) {
            tracer.note(|| KeyEvent::Emptied { key: self.keys.label(handle) });
            self.delete(handle, "del", tracer);
        } else {
            self.report_stored(handle, Stored::Changed, tracer);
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
            database: self.keys.databases.number_of(self.focus.table),
            holds: Some((T::NAME, fresh.encoding())),
        });
        let (result, events, changes) = self.with_edit(tracer, |edit| {
            (work(&mut fresh, edit), std::mem::take(&mut edit.events), edit.changes)
        });
        if !events.is_empty() && !fresh.is_spent() {
            let value: Value = fresh.into();
            if let Guard::GrowthUpTo(_) = guard {
                self.ensure_room(&[(place, key.len(), value.size())], tracer)?;
            }
            let handle = self.put(place, key, value, tracer);
            self.changes_made += changes;
            events.iter().for_each(|event| self.announce(handle, T::CLASS, event));
        }
        result
    }

    #[inline(always)]
    fn backup_if_at_risk(&self, handle: Handle, guard: Guard) -> Option<Value> {
        let Guard::GrowthUpTo(growth) = guard else { return None };
        let entry = self.entry(handle);
        let Size { payload, allocated, .. } = entry.size();
        // Allocations can double on one more element.
        let allocated = 3 * (allocated + growth);
        let worst = Size { payload: payload + growth, allocated, keeping: Keeping::Owned };
        let write = (Place::Found(handle), entry.key_len(), worst);
        self.shortfall(&[write]).map(|_| entry.value().into_owned())
    }

    fn take_back_unless_it_fits(
        &mut self,
        handle: Handle,
        backup: Value,
        tracer: &Tracer,
    ) -> Result<(), CommandError> {
        let edited = self.change_entry(handle, |store| {
            store.edit(handle.id, |value| std::mem::replace(value, backup))
        });
        let write = (Place::Found(handle), self.entry(handle).key_len(), edited.size());
        if let Some(needed) = self.shortfall(&[write]) {
            let refusal = self.refusal(needed, tracer);
            self.refresh(Affected::Value(handle), tracer);
            return Err(refusal);
        }
        self.replace_value(handle, edited);
        Ok(())
    }

    #[inline]
    pub(super) fn spare(&mut self, handle: Handle) {
        if self.checks_writes() {
            self.written.push(handle);
        }
    }

    #[inline(always)]
    fn report_stored(&self, handle: Handle, stored: Stored, tracer: &Tracer) {
        tracer.about(|| self.subject(handle));
        self.report(tracer, || KeyEvent::Stored {
            key: self.keys.label(handle),
            created: stored == Stored::Created,
            bytes: self.charge_of(handle),
            used: self.used_memory(),
        });
    }
}
