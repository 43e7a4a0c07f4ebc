//! Growing and shrinking.
//!
//! A resize makes a new bucket array, and moves every node to the bucket that its hash picks
//! there. Moving the nodes is called *rehashing*. When 8 buckets become 16, one more bit of the
//! hash counts, so each chain splits in two:
//!
//! ```text
//! old, 8 buckets      6: i ⇄ a
//!
//! new, 16 buckets     6: a        177670 mod 16 = 6
//!                    14: i        177678 mod 16 = 14
//! ```
//!
//! Because the array doubles, resizing adds O(1) to each insert on average. But one unlucky insert
//! pays for all of it. An *incremental* resize avoids that: it keeps both arrays, and each later
//! operation moves one bucket.

use super::{Buckets, ChainedTable, Entries, SlowShrink, TableConfig};
use crate::structures::prices;
use crate::trace::table::{Rehash, ResizeCause, Side, TableAction, TableFocus};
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
/// A resize overtaken by removals is finished at once beyond this many old buckets for each key.
/// By then seven eighths of the keys have gone since it began, and they pay for the work.
const OVERTAKEN_RATIO: usize = 64;

/// Where a moving node's hash comes from.
#[derive(Clone, Copy, PartialEq)]
enum Hashes {
    Stored,
    /// The hash function has changed.
    ComputedAgain,
}

impl<E: Entries> ChainedTable<E> {
    pub fn is_resizing(&self) -> bool {
        self.old.is_some()
    }

    /// Grows if `keys` keys would pass the load factor. The screen follows the hash `focus`.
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
            self.finish_resize(Hashes::Stored, tracer);
        }
        let size = self.size_for(keys);
        let overdue = keys * 100 > self.bucket_count() * OVERDUE_LOAD_PERCENT;
        if overdue || size * prices::BUCKET <= spare_bytes {
            self.resize(size, ResizeCause::Grow { load_factor_percent }, focus, tracer);
        }
    }

    pub(super) fn shrink_if_sparse(&mut self, focus: u32, tracer: &Tracer) {
        self.end_resize_if_done(self.config.rehash, focus, tracer);
        let is_overtaken = |old: &Buckets| old.size() > self.len() * OVERTAKEN_RATIO;
        if self.config.slow_shrink == SlowShrink::Finish
            && self.old.as_ref().is_some_and(is_overtaken)
        {
            self.finish_resize(Hashes::Stored, tracer);
        }
        if self.len() * SPARSE_RATIO > self.bucket_count() || self.is_resizing() {
            return;
        }
        let size = self.size_for(self.len());
        if size < self.bucket_count() {
            self.resize(size, ResizeCause::Shrink, focus, tracer);
        }
    }

    /// The smallest array that holds `keys` within the load factor.
    fn size_for(&self, keys: usize) -> usize {
        let buckets = (keys * 100).div_ceil(self.config.load_factor_percent as usize);
        buckets.next_power_of_two().max(self.config.fewest_buckets())
    }

    fn resize(&mut self, size: usize, cause: ResizeCause, focus: u32, tracer: &Tracer) {
        let rehash = self.config.rehash;
        self.begin_resize(size, cause, rehash, focus, tracer);
        self.end_resize_if_done(rehash, focus, tracer);
        if rehash == Rehash::AllAtOnce {
            self.finish_resize(Hashes::Stored, tracer);
        }
    }

    fn begin_resize(
        &mut self,
        to: usize,
        cause: ResizeCause,
        rehash: Rehash,
        focus: u32,
        tracer: &Tracer,
    ) {
        let from = self.bucket_count();
        self.old = Some(std::mem::replace(&mut self.current, Buckets::new(to)));
        self.cursor = 0;
        self.report(tracer, TableFocus::on(focus), || TableAction::ResizeBegan {
            keys: self.len(),
            from,
            to,
            cause,
            rehash,
        });
    }

    fn finish_resize(&mut self, hashes: Hashes, tracer: &Tracer) {
        while let Some(bucket) = self.next_occupied(usize::MAX) {
            self.migrate_bucket(bucket, hashes, Rehash::AllAtOnce, tracer);
        }
    }

    /// Moves every node of one old bucket. Each counts as one move, whatever pointers it takes.
    fn migrate_bucket(&mut self, from: usize, hashes: Hashes, rehash: Rehash, tracer: &Tracer) {
        let (mut hash, quiet) = (0, Tracer::off());
        while let Some(node) = self.array(Side::Old).first(from) {
            self.unlink_from(Side::Old, node, &quiet);
            hash = match hashes {
                Hashes::Stored => self.hash_at(node),
                Hashes::ComputedAgain => self.hash(self.entries.key(node)),
            };
            let to = self.link(node, hash, &quiet);
            if from == self.cursor && self.array(Side::Old).first(from).is_none() {
                self.cursor += 1;
            }
            tracer.count(Work::Moved, 1);
            self.report(tracer, TableFocus::on(hash), || TableAction::KeyMoved {
                key: self.label(node),
                from,
                to,
                rehash,
            });
        }
        self.end_resize_if_done(rehash, hash, tracer);
    }

    fn end_resize_if_done(&mut self, rehash: Rehash, focus: u32, tracer: &Tracer) {
        if self.old.take_if(|old| old.keys() == 0).is_some() {
            self.cursor = 0;
            let size = self.bucket_count();
            self.report(tracer, TableFocus::on(focus), || TableAction::ResizeEnded {
                size,
                rehash,
            });
        }
    }

    /// One operation's share of an incremental resize: the bucket that it is about to read anyway,
    /// or else the next one.
    pub(super) fn migrate_for(&mut self, hash: u32, tracer: &Tracer) {
        let Some(old) = &self.old else { return };
        let own = old.index_of(hash);
        if old.first(own).is_some() {
            self.migrate_bucket(own, Hashes::Stored, Rehash::Incremental, tracer);
        } else {
            self.migrate(1, tracer);
        }
    }

    /// Moves up to `buckets` occupied buckets of a resize that is under way.
    pub fn migrate(&mut self, buckets: usize, tracer: &Tracer) {
        for _ in 0..buckets {
            if !self.is_resizing() {
                return;
            }
            match self.next_occupied(EMPTY_VISITS) {
                Some(next) => {
                    self.migrate_bucket(next, Hashes::Stored, Rehash::Incremental, tracer)
                }
                None => self.report(tracer, TableFocus::on(self.cursor as u32), || {
                    TableAction::CursorAdvanced { to: self.cursor }
                }),
            }
        }
    }

    /// Moves the cursor to the next old bucket that has a node, past at most `empty_visits`.
    fn next_occupied(&mut self, empty_visits: usize) -> Option<usize> {
        let old = self.old.as_ref()?;
        for _ in 0..empty_visits {
            // The old array still has a key, so the cursor meets it before the end.
            if old.first(self.cursor).is_some() {
                return Some(self.cursor);
            }
            self.cursor += 1;
        }
        None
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
        if new_function || config.rehash == Rehash::AllAtOnce {
            self.finish_resize(Hashes::Stored, tracer);
        }
        self.config = config;
        if new_function {
            let size = self.bucket_count().max(self.size_for(self.len()));
            self.begin_resize(size, ResizeCause::NewFunction, Rehash::AllAtOnce, 0, tracer);
            self.finish_resize(Hashes::ComputedAgain, tracer);
        }
        self.grow_if_crowded(self.len(), usize::MAX, 0, tracer);
    }
}
