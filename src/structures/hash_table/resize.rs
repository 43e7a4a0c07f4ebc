//! Growing and shrinking.
//!
//! A resize makes a new bucket array and moves every node to the bucket that its hash picks
//! there. Doubling makes that O(1) per insert on average, but one unlucky insert pays for all.
//! An *incremental* resize keeps both arrays instead, and each later operation moves one bucket.

use super::{Buckets, HashTable, TableConfig};
use crate::trace::table::{ResizeCause, TableAction};
use crate::trace::{Tracer, Work};

/// A table shrinks at one key per this many buckets, far enough from the point where it grows
/// that adding and removing one key cannot resize it back and forth.
const SPARSE_RATIO: usize = 8;
/// Empty buckets passed for each bucket to be moved, so that a step is O(1) in a sparse table.
const EMPTY_VISITS: usize = 10;
/// Growth that was put off for lack of memory happens anyway at this load.
const OVERDUE_LOAD_PERCENT: usize = 162;
/// A shrink overtaken by inserts is finished at once at this load, before chains get long.
const OVERTAKEN_LOAD: usize = 8;

impl<V: Default> HashTable<V> {
    pub fn is_resizing(&self) -> bool {
        self.old.is_some()
    }

    /// Adopts new rules. A new hash function moves every key at once: they are all misplaced.
    pub fn reconfigure(&mut self, config: TableConfig, tracer: &Tracer) {
        if config == self.config {
            return;
        }
        if self.is_empty() {
            *self = Self::new(config);
            return;
        }
        let new_function = config.function != self.config.function;
        if new_function || !config.incremental {
            self.finish_resize(tracer);
        }
        self.config = config;
        if new_function {
            let size = self.bucket_count().max(self.size_for(self.len()));
            self.begin_resize(size, ResizeCause::NewFunction, 0, tracer);
            while let Some(bucket) = self.next_occupied(usize::MAX) {
                self.migrate_bucket(bucket, true, tracer);
            }
        }
        self.grow_if_crowded(self.len(), usize::MAX, 0, tracer);
    }

    fn size_for(&self, keys: usize) -> usize {
        let buckets = (keys * 100).div_ceil(self.config.load_factor_percent as usize);
        buckets.next_power_of_two().max(self.config.fewest_buckets())
    }

    #[inline]
    pub(super) fn grow_if_crowded(
        &mut self,
        keys: usize,
        spare_bytes: usize,
        focus: u32,
        tracer: &Tracer,
    ) {
        let load_factor_percent = self.config.load_factor_percent;
        if keys * 100 <= self.bucket_count() * load_factor_percent as usize {
            return;
        }
        if self.is_resizing() {
            if keys <= self.bucket_count() * OVERTAKEN_LOAD {
                return;
            }
            self.finish_resize(tracer);
        }
        let size = self.size_for(keys);
        let overdue = keys * 100 > self.bucket_count() * OVERDUE_LOAD_PERCENT;
        if overdue || size * Buckets::BYTES_EACH <= spare_bytes {
            self.resize(size, ResizeCause::Grow { load_factor_percent }, focus, tracer);
        }
    }

    #[inline]
    pub(super) fn shrink_if_sparse(&mut self, focus: u32, tracer: &Tracer) {
        self.end_resize_if_done(focus, tracer);
        if self.len() * SPARSE_RATIO > self.bucket_count() || self.is_resizing() {
            return;
        }
        let size = self.size_for(self.len());
        if size < self.bucket_count() {
            self.resize(size, ResizeCause::Shrink, focus, tracer);
        }
    }

    fn resize(&mut self, size: usize, cause: ResizeCause, focus: u32, tracer: &Tracer) {
        self.begin_resize(size, cause, focus, tracer);
        self.end_resize_if_done(focus, tracer);
        if !self.config.incremental {
            self.finish_resize(tracer);
        }
    }

    fn begin_resize(&mut self, to: usize, cause: ResizeCause, focus: u32, tracer: &Tracer) {
        let from = self.bucket_count();
        self.old = Some(std::mem::replace(&mut self.current, Buckets::new(to)));
        self.cursor = 0;
        self.report(tracer, focus, 0, || {
            let incremental = self.config.incremental && cause != ResizeCause::NewFunction;
            TableAction::ResizeBegan { keys: self.len(), from, to, cause, incremental }
        });
    }

    fn finish_resize(&mut self, tracer: &Tracer) {
        while let Some(bucket) = self.next_occupied(usize::MAX) {
            self.migrate_bucket(bucket, false, tracer);
        }
    }

    /// Moves up to `buckets` occupied buckets of a resize in progress.
    pub fn migrate(&mut self, buckets: usize, tracer: &Tracer) {
        for _ in 0..buckets {
            if !self.is_resizing() {
                return;
            }
            match self.next_occupied(EMPTY_VISITS) {
                Some(bucket) => self.migrate_bucket(bucket, false, tracer),
                None => self.report(tracer, self.cursor as u32, 0, || {
                    TableAction::CursorAdvanced { to: self.cursor }
                }),
            }
        }
    }

    /// One operation's share: the bucket it is about to read anyway, or else the next one.
    pub(super) fn migrate_for(&mut self, hash: u32, tracer: &Tracer) {
        let Some(old) = &self.old else { return };
        let own = old.index_of(hash);
        if old.head(own).is_some() {
            self.migrate_bucket(own, false, tracer);
        } else {
            self.migrate(1, tracer);
        }
    }

    fn next_occupied(&mut self, empty_visits: usize) -> Option<usize> {
        let old = self.old.as_ref()?;
        for _ in 0..empty_visits {
            // The old array still has a key, so the cursor meets it before the end.
            if old.head(self.cursor).is_some() {
                return Some(self.cursor);
            }
            self.cursor += 1;
        }
        None
    }

    fn migrate_bucket(&mut self, from: usize, hash_again: bool, tracer: &Tracer) {
        let mut hash = 0;
        while let Some(id) = self.old.as_ref().and_then(|old| old.head(from)) {
            let link = self.links[id.index()];
            if let Some(old) = &mut self.old {
                old.set_head(from, link.next);
                self.lengths.shortened_to(old.count_out(from));
            }
            match link.next {
                Some(next) => self.links[next.index()].previous = None,
                None if from == self.cursor => self.cursor += 1,
                None => {}
            }
            hash = if hash_again { self.hash(self.key(id)) } else { link.hash };
            let to = self.link(id, hash);
            tracer.count(Work::Moved, 1);
            self.report(tracer, hash, 0, || TableAction::KeyMoved {
                key: self.key(id).label(),
                from,
                to,
            });
        }
        self.end_resize_if_done(hash, tracer);
    }

    fn end_resize_if_done(&mut self, focus: u32, tracer: &Tracer) {
        if self.old.take_if(|old| old.keys() == 0).is_some() {
            self.cursor = 0;
            self.report(tracer, focus, 0, || TableAction::ResizeEnded {
                size: self.bucket_count(),
            });
        }
    }
}
