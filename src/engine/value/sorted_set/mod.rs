//! A sorted set: distinct members, ordered by score and then by name.
//!
//! It starts as a listpack (`packed.rs`), and becomes a skip list with a dict (`indexed.rs`) when
//! it gets too many members or too long a one. It never turns back.

mod indexed;
mod packed;

use self::indexed::Indexed;
use self::packed::Packed;
use super::{Contents, Edit};
use crate::structures::bytes::Bytes;
use crate::structures::hash_table::HashTable;
pub use crate::structures::skip_list::{Boundary, Direction, Interval};
use crate::trace::keyspace::ConversionCause;
use crate::trace::{Tracer, Window, Work};

/// A member and its score.
pub type Scored = (Bytes, f64);

#[derive(Clone, Debug, PartialEq)]
pub struct SortedSet {
    encoding: Encoding,
    member_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Encoding {
    Packed(Packed),
    Indexed(Box<Indexed>),
}

/// What became of a member that was offered a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Added(f64),
    Rescored(f64),
    /// It had that score already.
    Kept(f64),
    Declined,
}

impl Decision {
    fn between(old: Option<f64>, new: Option<f64>) -> Self {
        match (old, new) {
            (_, None) => Self::Declined,
            (None, Some(new)) => Self::Added(new),
            (Some(old), Some(new)) if old == new => Self::Kept(new),
            (Some(_), Some(new)) => Self::Rescored(new),
        }
    }
}

fn owned((member, score): (&Bytes, f64)) -> Scored {
    (member.clone(), score)
}

impl Default for SortedSet {
    fn default() -> Self {
        Self { encoding: Encoding::Packed(Packed::default()), member_bytes: 0 }
    }
}

impl SortedSet {
    pub fn len(&self) -> usize {
        match &self.encoding {
            Encoding::Packed(packed) => packed.len(),
            Encoding::Indexed(indexed) => indexed.order.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn score(&self, member: &[u8], tracer: &Tracer) -> Option<f64> {
        match &self.encoding {
            Encoding::Packed(packed) => packed.find(member, tracer).map(|(_, score)| score),
            Encoding::Indexed(indexed) => indexed.scores.get(member, tracer).copied(),
        }
    }

    /// Says which members are about to get which scores. It changes nothing but the speed.
    pub fn prefetch(&self, members: &[&[u8]], scores: &[f64]) {
        if let Encoding::Indexed(indexed) = &self.encoding {
            indexed.prefetch(members, scores);
        }
    }

    /// How many members come before this one, and its score.
    pub fn rank(&self, member: &[u8], tracer: &Tracer) -> Option<(usize, f64)> {
        match &self.encoding {
            Encoding::Packed(packed) => packed.rank(member, tracer),
            Encoding::Indexed(indexed) => indexed.rank(member, tracer),
        }
    }

    pub fn count(&self, interval: Interval, tracer: &Tracer) -> usize {
        match &self.encoding {
            Encoding::Packed(packed) => packed.count(interval, tracer),
            Encoding::Indexed(indexed) => indexed.order.count(interval, tracer),
        }
    }

    /// The members of an interval, after the first `skipped`.
    pub fn range<'a>(
        &'a self,
        interval: Interval<'a>,
        direction: Direction,
        skipped: usize,
        tracer: &'a Tracer,
    ) -> Box<dyn Iterator<Item = Scored> + 'a> {
        match &self.encoding {
            Encoding::Packed(packed) => {
                Box::new(packed.range(interval, direction, tracer).skip(skipped))
            }
            Encoding::Indexed(indexed) => {
                Box::new(indexed.order.range(interval, direction, skipped, tracer).map(owned))
            }
        }
    }

    /// Every member in order, without steps.
    pub fn iter(&self) -> Box<dyn Iterator<Item = Scored> + '_> {
        match &self.encoding {
            Encoding::Packed(packed) => Box::new(packed.iter()),
            Encoding::Indexed(indexed) => Box::new(indexed.order.iter().map(owned)),
        }
    }

    /// The dict, unless the set is still a listpack.
    pub fn dict(&self) -> Option<&HashTable<f64>> {
        match &self.encoding {
            Encoding::Packed(_) => None,
            Encoding::Indexed(indexed) => Some(&indexed.scores),
        }
    }

    /// Gives a member the score that `decide` picks, if any, knowing its present one.
    #[inline]
    pub fn update(
        &mut self,
        member: &[u8],
        decide: impl FnOnce(Option<f64>) -> Option<f64>,
        edit: &mut Edit,
    ) -> Decision {
        let decision = match &mut self.encoding {
            Encoding::Indexed(indexed) => indexed.update(member, decide, edit),
            Encoding::Packed(packed) => {
                let (at, old) = packed.find(member, edit.tracer).unzip();
                let decision = Decision::between(old, decide(old));
                match (decision, at) {
                    (Decision::Added(score), _) => self.add_to_listpack(member, score, edit),
                    (Decision::Rescored(score), Some(at)) => {
                        packed.remove_at(at, edit.tracer);
                        packed.insert(member, score, edit.tracer);
                    }
                    _ => {}
                }
                decision
            }
        };
        if let Decision::Added(_) = decision {
            self.member_bytes += member.len();
        }
        decision
    }

    /// Adds a new member to a listpack, or to what the listpack must become for it.
    fn add_to_listpack(&mut self, member: &[u8], score: f64, edit: &mut Edit) {
        self.prepare_for(self.len() + 1, member.len(), edit);
        match &mut self.encoding {
            Encoding::Packed(packed) => packed.insert(member, score, edit.tracer),
            Encoding::Indexed(indexed) => _ = indexed.update(member, |_| Some(score), edit),
        }
    }

    /// Fills an empty set with distinct members.
    pub fn fill(&mut self, entries: &[Scored], edit: &mut Edit) {
        let longest = entries.iter().map(|(member, _)| member.len()).max();
        self.prepare_for(entries.len(), longest.unwrap_or(0), edit);
        for (member, score) in entries {
            self.update(member, |_| Some(*score), edit);
        }
    }

    /// Leaves the listpack unless it may hold this many members, and one of this length.
    #[inline]
    pub fn prepare_for(&mut self, members: usize, longest: usize, edit: &mut Edit) {
        let Encoding::Packed(packed) = &self.encoding else { return };
        let (most, widest) =
            (edit.settings.zset_max_listpack_entries, edit.settings.zset_max_listpack_value);
        let cause = if members > most {
            ConversionCause::TooMany { setting: "zset-max-listpack-entries", limit: most }
        } else if longest > widest || !packed.0.has_room_for(longest) {
            ConversionCause::TooLarge { setting: "zset-max-listpack-value", limit: widest }
        } else {
            return;
        };
        let (mut indexed, quiet) = (Indexed::new(edit.table), Tracer::off());
        for (member, score) in self.iter() {
            if let Err(vacancy) = indexed.scores.lookup(&member, &quiet) {
                indexed.scores.fill(vacancy, member.clone(), score, &quiet);
            }
            indexed.order.insert(member, score, edit.random, &quiet);
        }
        edit.tracer.count(Work::Moved, self.len());
        self.encoding = Encoding::Indexed(Box::new(indexed));
        edit.converted(self, "listpack", cause);
    }

    pub fn remove(&mut self, member: &[u8], tracer: &Tracer) -> bool {
        let removed = match &mut self.encoding {
            Encoding::Packed(packed) => {
                packed.find(member, tracer).map(|(at, _)| packed.remove_at(at, tracer)).is_some()
            }
            Encoding::Indexed(indexed) => indexed.remove(member, tracer),
        };
        self.member_bytes -= if removed { member.len() } else { 0 };
        removed
    }

    /// Removes an interval, and tells `leaving` of each member, lowest first.
    pub fn drain(
        &mut self,
        interval: Interval,
        tracer: &Tracer,
        mut leaving: impl FnMut(&Bytes, f64),
    ) {
        let leaving = |member: &Bytes, score| {
            self.member_bytes -= member.len();
            leaving(member, score);
        };
        match &mut self.encoding {
            Encoding::Packed(packed) => packed.drain(interval, tracer, leaving),
            Encoding::Indexed(indexed) => indexed.drain(interval, tracer, leaving),
        }
    }
}

impl Contents for SortedSet {
    /// A score counts as the eight bytes of a double, however it was spelled.
    fn payload_bytes(&self) -> usize {
        self.member_bytes + self.len() * size_of::<f64>()
    }

    fn allocated_bytes(&self) -> usize {
        match &self.encoding {
            Encoding::Packed(packed) => packed.0.allocated_bytes(),
            Encoding::Indexed(indexed) => indexed.allocated_bytes(),
        }
    }

    fn encoding(&self) -> &'static str {
        match self.encoding {
            Encoding::Packed(_) => "listpack",
            Encoding::Indexed(_) => "skiplist",
        }
    }

    fn is_spent(&self) -> bool {
        self.is_empty()
    }

    fn window(&self, scroll: usize) -> Window {
        match &self.encoding {
            Encoding::Packed(packed) => packed.0.window(scroll).into(),
            Encoding::Indexed(indexed) => indexed.order.window_from(scroll).into(),
        }
    }
}
