//! Visiting a table piece by piece, and at random.
//!
//! A scan's cursor is a bucket index that counts with its bits *reversed*: 0, 4, 2, 6, 1, 5, 3, 7.
//! When the table doubles, bucket `b` splits into `b` and `b + size`, which are neighbours in
//! that order. So the buckets already visited stay visited through any resize, and a key that
//! is present throughout is seen at least once.

use super::{Buckets, ChainedTable, Entries};
use crate::structures::arena::Id;
use crate::structures::random::Random;
use crate::trace::table::{TableAction, TableFocus};
use crate::trace::{Tracer, Work};

/// Buckets tried for each key wanted, so that sampling a sparse table is still O(1).
const BUCKETS_PER_SAMPLE: usize = 10;
/// A key picked from this many is picked fairly enough, however long its chain.
pub const FAIR_SAMPLE: usize = 20;

fn next_cursor(cursor: u64, array: &Buckets) -> u64 {
    let mask = array.size() as u64 - 1;
    (cursor | !mask).reverse_bits().wrapping_add(1).reverse_bits()
}

impl<E: Entries> ChainedTable<E> {
    /// Visits the bucket at `cursor`, and returns the next cursor: 0 when the scan is complete.
    pub fn scan(&self, cursor: u64, tracer: &Tracer, mut visit: impl FnMut(Id)) -> u64 {
        let mut keys = 0;
        let mut visit_bucket = |array: &Buckets, cursor: u64| {
            let bucket = array.index_of(cursor as u32);
            keys += array.chain_len(bucket);
            self.chain(array, bucket).for_each(&mut visit);
        };
        let (small, large) = match &self.old {
            Some(old) if old.size() <= self.current.size() => (old, Some(&self.current)),
            old => (&self.current, old.as_ref()),
        };
        visit_bucket(small, cursor);
        if let Some(large) = large {
            // Every bucket of the large array that the small one's bucket expands to.
            let extra_bits = (large.size() - small.size()) as u64;
            let mut expansion = cursor;
            loop {
                visit_bucket(large, expansion);
                expansion = next_cursor(expansion, large);
                if expansion & extra_bits == 0 {
                    break;
                }
            }
        }
        let next = next_cursor(cursor, small);
        tracer.count(Work::Visited, 1 + keys);
        self.report(tracer, TableFocus::on(cursor as u32), || TableAction::Scanned {
            cursor,
            bucket: small.index_of(cursor as u32),
            keys,
            next,
        });
        next
    }

    /// Scans until about `count` entries are found, as the SCAN commands do.
    pub fn scan_some(&self, mut cursor: u64, count: usize, tracer: &Tracer) -> (u64, Vec<Id>) {
        let mut found = Vec::new();
        for _ in 0..count.saturating_mul(BUCKETS_PER_SAMPLE) {
            cursor = self.scan(cursor, tracer, |id| found.push(id));
            if cursor == 0 || found.len() >= count {
                break;
            }
        }
        (cursor, found)
    }

    /// Replaces `found` with up to `count` entries from neighbouring buckets at a random place.
    /// It may find fewer, or none.
    pub fn sample(&self, count: usize, random: &mut Random, found: &mut Vec<Id>) {
        found.clear();
        let count = count.min(self.len());
        let span = self.arrays().map(Buckets::size).max().unwrap_or(1);
        let start = random.below(span);
        let mut seen = 0;
        for index in (start..start + span).take(count * BUCKETS_PER_SAMPLE).map(|at| at % span) {
            for array in self.arrays().filter(|array| index < array.size()) {
                for id in self.chain(array, index) {
                    // Reservoir sampling, so that the end of a long chain has its chance too.
                    seen += 1;
                    if found.len() < count {
                        found.push(id);
                    } else if let Some(place) = found.get_mut(random.below(seen)) {
                        *place = id;
                    }
                }
            }
            if seen >= count {
                break;
            }
        }
    }

    pub fn random_id(&self, random: &mut Random) -> Option<Id> {
        let mut found = Vec::with_capacity(FAIR_SAMPLE);
        while found.is_empty() && !self.is_empty() {
            self.sample(FAIR_SAMPLE, random, &mut found);
        }
        found.get(random.below(found.len())).copied()
    }

    /// About `limit` entries spread over the table, the same ones each time, for estimates.
    pub fn spread(&self, limit: usize) -> impl Iterator<Item = Id> {
        // Odd, so that it does not keep step with the patterns that a weak hash leaves.
        let stride = self.len().div_ceil(limit.max(1)) | 1;
        self.arrays()
            .flat_map(move |array| {
                (0..array.size()).step_by(stride).flat_map(move |index| self.chain(array, index))
            })
            .take(self.len().min(limit * 2))
    }
}
