//! Intersection, union and difference.

use std::collections::BTreeSet;

use super::Set;
use crate::engine::value::{Contents, Edit, Kind};
use crate::structures::bytes::Bytes;
use crate::trace::set::{Operation, SetEvent};
use crate::trace::{Label, Subject, Tracer, Work};

/// A set with its key, so that a step can say which set it is in.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub key: &'a [u8],
    pub database: usize,
    pub set: &'a Set,
}

impl Operand<'_> {
    fn become_subject(&self, tracer: &Tracer) {
        tracer.about(|| Subject {
            key: Label::new(self.key),
            database: self.database,
            holds: Some((Set::NAME, self.set.encoding())),
        });
    }

    fn contains(&self, member: &[u8], tracer: &Tracer) -> bool {
        self.become_subject(tracer);
        self.set.contains(member, tracer)
    }
}

fn judged(operation: Operation, member: &Bytes, kept: bool, tracer: &Tracer) -> bool {
    tracer.note(|| SetEvent::Judged { operation, member: member.label(), kept });
    kept
}

/// Walks the smallest set, and looks for each member in the others, the smaller ones first since
/// they are likelier to lack it. So a huge set costs no more than a small one.
pub fn intersection<'a>(
    operands: Vec<Operand<'a>>,
    tracer: &'a Tracer,
) -> impl Iterator<Item = Bytes> {
    let mut operands = distinct(operands);
    operands.sort_by_key(|operand| operand.set.len());
    let smallest = (!operands.is_empty()).then(|| operands.remove(0));
    if let Some(smallest @ Operand { key, set, .. }) = smallest {
        smallest.become_subject(tracer);
        tracer
            .step(|| (SetEvent::Smallest { key: Label::new(key), len: set.len() }, set.window(0)));
    }
    smallest.into_iter().flat_map(|smallest| smallest.set.iter()).filter(move |member| {
        tracer.count(Work::Visited, 1);
        let in_all = operands.iter().all(|other| other.contains(member, tracer));
        judged(Operation::Intersection, member, in_all, tracer)
    })
}

/// Members to add to a new set, and members to remove from it afterwards. They are copied out
/// first, because building a value needs the keyspace that the operands are borrowed from.
pub struct Recipe {
    added: Vec<Bytes>,
    removed: Vec<Bytes>,
}

impl Recipe {
    pub fn union(operands: Vec<Operand>, tracer: &Tracer) -> Self {
        Self { added: members_of(&distinct(operands), tracer), removed: Vec::new() }
    }

    /// Either looks up each member of `first` in all the others, or copies `first` and removes all
    /// their members from the copy: whichever is less work.
    pub fn difference(first: Operand, others: Vec<Operand>, tracer: &Tracer) -> Self {
        let mut added = members_of(&[first], tracer);
        let all_members = added.len() + others.iter().map(|other| other.set.len()).sum::<usize>();
        // Halved, because a lookup is cheaper than a change and often ends the search early.
        let lookups = added.len() * (1 + others.len()) / 2;
        let mut others = distinct(others);
        if lookups > all_members {
            let removed = members_of(&others, tracer);
            tracer.note(|| SetEvent::Subtracting { members: removed.len() });
            return Self { added, removed };
        }
        others.sort_by_key(|other| std::cmp::Reverse(other.set.len()));
        added.retain(|member| {
            let in_none = !others.iter().any(|other| other.contains(member, tracer));
            judged(Operation::Difference, member, in_none, tracer)
        });
        Self { added, removed: Vec::new() }
    }

    pub fn apply(&self, set: &mut Set, edit: &Edit) {
        self.added.iter().for_each(|member| _ = set.add(member, edit));
        self.removed.iter().for_each(|member| _ = set.remove(member, edit));
    }
}

/// A key named a thousand times must not be read a thousand times.
fn distinct(mut operands: Vec<Operand>) -> Vec<Operand> {
    let mut seen = BTreeSet::new();
    operands.retain(|operand| seen.insert(operand.key));
    operands
}

fn members_of(operands: &[Operand], tracer: &Tracer) -> Vec<Bytes> {
    let members: Vec<Bytes> = operands.iter().flat_map(|operand| operand.set.iter()).collect();
    tracer.count(Work::Visited, members.len());
    members
}
