//! How unions, intersections and differences are worked out.
//!
//! The work is counted but not filmed: it jumps between several values, and the screen shows one.

use crate::engine::value::sorted_set::Scored;
use crate::engine::value::{Kind, Set, SortedSet, Value};
use crate::structures::hash_table::{HashTable, TableConfig};
use crate::trace::{Tracer, Work};

/// How the scores that one member has in several sets become one.
#[derive(Clone, Copy, PartialEq)]
pub enum Aggregate {
    Sum,
    Min,
    Max,
    /// A sum that takes every score as 1.
    Count,
}

impl Aggregate {
    pub const NAMES: [(&str, Self); 4] =
        [("SUM", Self::Sum), ("MIN", Self::Min), ("MAX", Self::Max), ("COUNT", Self::Count)];

    fn weigh(self, score: f64, weight: f64) -> f64 {
        if self == Self::Count { weight } else { score * weight }
    }

    fn merge(self, so_far: f64, score: f64) -> f64 {
        match self {
            Self::Sum | Self::Count => defined(so_far + score),
            Self::Min if score < so_far => score,
            Self::Max if score > so_far => score,
            Self::Min | Self::Max => so_far,
        }
    }
}

/// Infinity times zero, or minus itself, counts as zero.
fn defined(score: f64) -> f64 {
    if score.is_nan() { 0.0 } else { score }
}

/// A sorted set, a set, or a missing key, which is an empty set.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    sorted: Option<&'a SortedSet>,
    plain: Option<&'a Set>,
    weight: f64,
    tracer: &'a Tracer,
}

impl<'a> Operand<'a> {
    pub fn new(value: Option<&'a Value>, weight: f64, tracer: &'a Tracer) -> Self {
        let sorted = value.and_then(|value| SortedSet::of(value).ok());
        Self { sorted, plain: value.and_then(|value| Set::of(value).ok()), weight, tracer }
    }

    fn len(self) -> usize {
        self.sorted.map_or(0, SortedSet::len) + self.plain.map_or(0, Set::len)
    }

    fn entries(self) -> impl Iterator<Item = Scored> + use<'a> {
        let plain = self.plain.into_iter().flat_map(Set::iter).map(|member| (member, 1.0));
        let all = self.sorted.into_iter().flat_map(SortedSet::iter).chain(plain);
        all.inspect(move |_| self.tracer.count(Work::Visited, 1))
    }

    fn score(self, member: &[u8]) -> Option<f64> {
        self.tracer.count(Work::Compared, 1);
        match self.plain {
            Some(set) => set.contains(member, &Tracer::off()).then_some(1.0),
            None => self.sorted?.score(member, &Tracer::off()),
        }
    }
}

pub fn union(mut operands: Vec<Operand>, aggregate: Aggregate, config: TableConfig) -> Vec<Scored> {
    // Smallest first, as in Redis: the order of a sum can change its last digit.
    operands.sort_by_key(|operand| operand.len());
    let (mut totals, quiet) = (HashTable::new(config), Tracer::off());
    for operand in operands {
        for (member, score) in operand.entries() {
            let score = defined(aggregate.weigh(score, operand.weight));
            match totals.lookup(&member, &quiet) {
                Ok(id) => *totals.value_mut(id) = aggregate.merge(*totals.value(id), score),
                Err(vacancy) => _ = totals.fill(vacancy, member, score, &quiet),
            }
        }
    }
    totals.iter().map(|(member, &score)| (member.clone(), score)).collect()
}

/// Walks the smallest set, and asks the others about each of its members.
pub fn intersection(
    mut operands: Vec<Operand<'_>>,
    aggregate: Aggregate,
) -> impl Iterator<Item = Scored> {
    operands.sort_by_key(|operand| operand.len());
    let smallest = operands.first().copied().into_iter().flat_map(Operand::entries);
    smallest.filter_map(move |(member, score)| {
        let first = defined(aggregate.weigh(score, operands[0].weight));
        let total = operands[1..].iter().try_fold(first, |so_far, other| {
            Some(aggregate.merge(so_far, aggregate.weigh(other.score(&member)?, other.weight)))
        })?;
        Some((member, total))
    })
}

/// Asks the others about each member of the first, unless reading them all once is less work.
pub fn difference(operands: &[Operand], config: TableConfig) -> Vec<Scored> {
    let Some((first, others)) = operands.split_first() else { return Vec::new() };
    if first.len() * others.len() <= operands.iter().map(|operand| operand.len()).sum() {
        let is_unique =
            |(member, _): &Scored| others.iter().all(|other| other.score(member).is_none());
        return first.entries().filter(is_unique).collect();
    }
    let (mut unwanted, quiet) = (HashTable::new(config), Tracer::off());
    for (member, _) in others.iter().flat_map(|other| other.entries()) {
        unwanted.insert(&member, (), &quiet);
    }
    first.entries().filter(|(member, _)| unwanted.find(member, &quiet).is_none()).collect()
}
