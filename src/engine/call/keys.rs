//! Reading and writing keys on a command's behalf.

use super::Call;
use crate::engine::CommandError;
use crate::engine::command::Flags;
use crate::engine::keyspace::{Entry, Guard, Place, Ttl};
use crate::engine::value::{Collection, Edit, Kind, Size, StringRef, Value};
use crate::structures::handle::Handle;
use crate::trace::Tracer;

/// What an edit may add beyond its arguments: a HyperLogLog turning dense, a float spelled out.
const GROWTH_SLACK_BYTES: usize = 16 * 1024;
/// What a collection may spend on each new element.
const GROWTH_PER_ARGUMENT: usize = 128;

impl Call<'_> {
    /// Finds a key, without refreshing its recency or counting a hit.
    #[inline]
    pub fn locate(&mut self, key: &[u8]) -> Place {
        self.engine.keyspace.locate(self.database, key, self.tracer)
    }

    /// Finds a key as EXISTS and TTL do: a hit or a miss, but not a use.
    #[inline(always)]
    pub fn inspect(&mut self, key: &[u8]) -> Option<Handle> {
        let place = self.locate(key);
        self.engine.keyspace.count_read(place, key);
        place.found()
    }

    /// Finds a key of any type for reading: a hit or a miss, and a use.
    #[inline]
    pub fn fetch(&mut self, key: &[u8]) -> Option<Handle> {
        let handle = self.inspect(key)?;
        self.touch(handle);
        Some(handle)
    }

    /// Refreshes a key's recency.
    #[inline]
    pub fn touch(&mut self, handle: Handle) {
        self.engine.keyspace.touch(handle, self.tracer);
    }

    /// A handle is good until its key is deleted.
    #[inline]
    pub fn entry(&self, handle: Handle) -> Entry<'_> {
        self.engine.keyspace.entry(handle)
    }

    #[inline]
    pub fn open<T: Collection>(&self, handle: Handle) -> Result<&T, CommandError> {
        self.engine.keyspace.open(handle, self.tracer)
    }

    #[inline]
    pub fn read<T: Collection>(&mut self, key: &[u8]) -> Result<Option<&T>, CommandError> {
        self.fetch(key).map(|handle| self.open(handle)).transpose()
    }

    pub fn read_all<T: Collection>(
        &mut self,
        keys: &[&[u8]],
    ) -> Result<Vec<Option<&T>>, CommandError> {
        let handles = self.fetch_all(keys, |call, handle| call.open::<T>(handle).map(drop))?;
        let value_of = |handle: Handle| self.entry(handle).collection();
        handles.into_iter().map(|handle| handle.map(value_of).transpose()).collect()
    }

    #[inline(always)]
    pub fn open_string(&self, handle: Handle) -> Result<StringRef<'_>, CommandError> {
        self.entry(handle).string()
    }

    #[inline]
    pub fn read_string(&mut self, key: &[u8]) -> Result<Option<StringRef<'_>>, CommandError> {
        self.fetch(key).map(|handle| self.open_string(handle)).transpose()
    }

    pub fn read_strings(
        &mut self,
        keys: &[&[u8]],
    ) -> Result<Vec<Option<StringRef<'_>>>, CommandError> {
        let handles = self.fetch_all(keys, |call, handle| call.open_string(handle).map(drop))?;
        let value_of = |handle: Handle| self.open_string(handle);
        handles.into_iter().map(|handle| handle.map(value_of).transpose()).collect()
    }

    /// Fetches each key in turn, and stops at the first that fails `check`.
    fn fetch_all(
        &mut self,
        keys: &[&[u8]],
        check: impl Fn(&Self, Handle) -> Result<(), CommandError>,
    ) -> Result<Vec<Option<Handle>>, CommandError> {
        let fetch = |key: &&[u8]| {
            self.fetch(key).map(|handle| check(self, handle).map(|()| handle)).transpose()
        };
        keys.iter().map(fetch).collect()
    }

    /// Edits a key's value, or a fresh one if there is none. `work` says what it changed through
    /// [`Edit::changed`], and fails, if it must, before it changes anything. A collection left
    /// empty loses its key.
    #[inline]
    pub fn write<T: Kind, R>(
        &mut self,
        key: &[u8],
        work: impl FnOnce(&mut T, &mut Edit) -> Result<R, CommandError>,
    ) -> Result<R, CommandError> {
        let place = self.locate(key);
        self.write_at(place, key, work)
    }

    /// Like [`Self::write`], for a key that was just located.
    #[inline]
    pub fn write_at<T: Kind, R>(
        &mut self,
        place: Place,
        key: &[u8],
        work: impl FnOnce(&mut T, &mut Edit) -> Result<R, CommandError>,
    ) -> Result<R, CommandError> {
        let guard = if self.must_check_room() {
            let arguments = self.args.iter().map(|word| word.len() + GROWTH_PER_ARGUMENT);
            Guard::GrowthUpTo(arguments.sum::<usize>() + GROWTH_SLACK_BYTES)
        } else {
            Guard::None
        };
        self.engine.keyspace.edit(place, key, guard, self.tracer, work)
    }

    /// Like [`Self::write`], but gives `None` if the key does not exist.
    #[inline]
    pub fn modify<T: Kind, R>(
        &mut self,
        key: &[u8],
        work: impl FnOnce(&mut T, &mut Edit) -> Result<R, CommandError>,
    ) -> Result<Option<R>, CommandError> {
        let place = self.locate(key);
        place.found().map(|_| self.write_at(place, key, work)).transpose()
    }

    /// Builds a value that belongs to no key yet, without steps.
    pub fn build<T: Kind>(&mut self, fill: impl FnOnce(&mut T, &mut Edit)) -> T {
        let mut value = T::default();
        self.engine.keyspace.with_edit(&Tracer::off(), |edit| fill(&mut value, edit));
        value
    }

    /// Makes `value` the key's value, whatever it held. An empty collection deletes the key.
    #[inline]
    pub fn store<T: Kind>(
        &mut self,
        key: &[u8],
        value: T,
        ttl: Ttl,
        event: &'static str,
    ) -> Result<(), CommandError> {
        let place = self.locate(key);
        if !value.is_spent() {
            self.store_at(place, key, value, ttl, event)?;
        } else if let Some(handle) = place.found() {
            self.delete(handle);
        }
        Ok(())
    }

    /// Like [`Self::store`], for a key that was just located and a value that is not empty.
    #[inline(always)]
    pub fn store_at<T: Kind>(
        &mut self,
        place: Place,
        key: &[u8],
        value: T,
        ttl: Ttl,
        event: &'static str,
    ) -> Result<Handle, CommandError> {
        let value: Value = value.into();
        if self.must_check_room() {
            self.engine.keyspace.ensure_room(&[(place, key.len(), value.size())], self.tracer)?;
        }
        Ok(self.engine.keyspace.store(place, key, value, ttl, (T::CLASS, event), self.tracer))
    }

    pub fn delete(&mut self, handle: Handle) {
        self.engine.keyspace.changes_made += 1;
        self.engine.keyspace.delete(handle, "del", self.tracer);
    }

    /// Refuses the whole command unless values of these sizes can fit under these distinct keys.
    /// For a command that writes several keys, or can grow one far beyond its arguments.
    pub fn ensure_room<'k>(
        &mut self,
        writes: impl IntoIterator<Item = (&'k [u8], Size)>,
    ) -> Result<(), CommandError> {
        if self.engine.keyspace.checks_writes() {
            let place_of = |key: &[u8]| self.engine.keyspace.place_of(self.database, key);
            let writes: Vec<_> =
                writes.into_iter().map(|(key, size)| (place_of(key), key.len(), size)).collect();
            self.engine.keyspace.ensure_room(&writes, self.tracer)?;
        }
        self.room_assured = true;
        Ok(())
    }

    #[inline]
    fn must_check_room(&self) -> bool {
        self.engine.keyspace.checks_writes()
            && !self.room_assured
            && self.command.flags.contains(Flags::GROWS)
    }
}
