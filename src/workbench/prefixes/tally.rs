//! Adding up keys and reads under each stem.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::stems::stem;
use crate::engine::keyspace::{Counted, Keyspace};
use crate::engine::ledger::{Ledger, Line, Lookup};
use crate::trace::prefixes::{Champion, Group};
use crate::trace::{Figure, Label};

/// By database and stem.
pub(super) type Tallies<'a> = HashMap<(usize, &'a [u8]), Tally<'a>>;

/// An amount and a key. Of equal amounts, the first name is the greatest.
type Leader<'a> = Option<(usize, Reverse<&'a [u8]>)>;

#[derive(Clone, Default)]
pub(super) struct Tally<'a> {
    keys_seen: usize,
    names_read: usize,
    /// A key of a sample stands for many, and adds as much as they all would.
    keys: f64,
    bytes: f64,
    keys_without_ttl: f64,
    is_estimate: bool,
    hits: usize,
    misses: usize,
    hottest: Leader<'a>,
    largest: Leader<'a>,
}

impl<'a> Tally<'a> {
    /// How many different names it has, at least.
    pub fn names(&self) -> usize {
        self.keys_seen.max(self.names_read)
    }

    pub fn bytes(&self) -> usize {
        self.bytes.round() as usize
    }

    pub fn reads(&self) -> usize {
        self.hits + self.misses
    }

    fn add_key(&mut self, key: Counted<'a>, stands_for: f64) {
        self.keys_seen += 1;
        self.keys += stands_for;
        self.bytes += stands_for * key.bytes as f64;
        self.keys_without_ttl += if key.entry.has_deadline() { 0.0 } else { stands_for };
        self.largest = self.largest.max(Some((key.bytes, Reverse(key.entry.key()))));
    }

    pub fn plus(self, other: &Self) -> Self {
        Self {
            keys_seen: self.keys_seen + other.keys_seen,
            names_read: self.names_read + other.names_read,
            keys: self.keys + other.keys,
            bytes: self.bytes + other.bytes,
            keys_without_ttl: self.keys_without_ttl + other.keys_without_ttl,
            is_estimate: self.is_estimate || other.is_estimate,
            hits: self.hits + other.hits,
            misses: self.misses + other.misses,
            hottest: self.hottest.max(other.hottest),
            largest: self.largest.max(other.largest),
        }
    }

    pub fn group(&self, database: usize, prefix: &[u8], keyspace: &Keyspace) -> Group {
        let figure = |sum: f64| match self.is_estimate {
            true => Figure::Estimate(sum.round() as usize),
            false => Figure::Exact(sum as usize),
        };
        let champion = |(amount, Reverse(key)): (usize, Reverse<&[u8]>)| Champion {
            key: keyspace.peek(database, key).map_or_else(|| Label::new(key), |it| it.label()),
            rest: Label::new(key.get(prefix.len()..).filter(|it| !it.is_empty()).unwrap_or(key)),
            amount,
        };
        Group {
            database,
            prefix: Label::new(prefix),
            keys: figure(self.keys),
            bytes: figure(self.bytes),
            keys_without_ttl: figure(self.keys_without_ttl),
            hits: self.hits,
            misses: self.misses,
            hottest: self.hottest.map(champion),
            largest: self.largest.map(champion),
        }
    }
}

/// Returns how many keys it looked at. Each giant stands only for itself, since one of them in a
/// sample would otherwise be multiplied a thousandfold.
pub(super) fn add_keys<'a>(
    tallies: &mut Tallies<'a>,
    keyspace: &'a Keyspace,
    ledger: Option<&Ledger>,
    database: usize,
) -> usize {
    let len = keyspace.table(database).len();
    let mut sample: Vec<Counted> = keyspace.census(database).collect();
    let leads = ledger.into_iter().flat_map(Ledger::giants);
    let mut giants: Vec<Counted> = leads
        .filter(|_| sample.len() < len)
        .filter_map(|key| keyspace.count_one(database, key))
        .collect();
    giants.sort_by_key(|giant| (giant.bytes, giant.entry.key()));
    giants.dedup_by_key(|giant| giant.entry.key());
    let least = giants.first().map_or(usize::MAX, |giant| giant.bytes);
    sample.retain(|key| {
        key.bytes < least || giants.iter().all(|it| it.entry.key() != key.entry.key())
    });
    let stands_for = (len - giants.len()) as f64 / sample.len().max(1) as f64;
    let weighted = sample.iter().map(|key| (key, stands_for));
    for (&key, stands_for) in weighted.chain(giants.iter().map(|key| (key, 1.0))) {
        tallies.entry((database, stem(key.entry.key()))).or_default().add_key(key, stands_for);
    }
    sample.len() + giants.len()
}

/// Returns how many reads there were.
pub(super) fn add_reads<'a>(
    tallies: &mut Tallies<'a>,
    reads: impl Iterator<Item = (&'a [u8], &'a Line<Lookup>)>,
) -> usize {
    let mut reads: Vec<_> =
        reads.map(|(key, line)| (line.name, line.database, line.what, key)).collect();
    reads.sort_unstable_by_key(|&(name, database, ..)| (name, database));
    for same in reads.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (_, database, _, key) = same[0];
        let tally = tallies.entry((database.into(), stem(key))).or_default();
        let hits = same.iter().filter(|(_, _, lookup, _)| *lookup == Lookup::Hit).count();
        tally.names_read += 1;
        tally.hits += hits;
        tally.misses += same.len() - hits;
        tally.hottest = tally.hottest.max(Some((same.len(), Reverse(key))));
    }
    reads.len()
}

pub(super) fn mark_as_estimates(tallies: &mut Tallies, is_sampled: impl Fn(usize) -> bool) {
    tallies.iter_mut().for_each(|((database, _), tally)| tally.is_estimate = is_sampled(*database));
}
