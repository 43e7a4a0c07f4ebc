//! A large sorted set: the same members in two structures.
//!
//! The dict answers "what is this member's score?" in O(1), and the skip list answers every
//! question of order in O(log N). A change to a member needs both: the dict gives the score by
//! which the skip list can find it.

use smallvec::SmallVec;

use super::{Decision, Interval};
use crate::engine::value::Edit;
use crate::structures::bytes::Bytes;
use crate::structures::hash_table::{HashTable, PREFETCH_BATCH, TableConfig};
use crate::structures::prices;
use crate::structures::skip_list::SkipList;
use crate::trace::Tracer;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Indexed {
    pub scores: HashTable<f64>,
    pub order: SkipList,
}

impl Indexed {
    pub fn new(config: TableConfig) -> Self {
        Self { scores: HashTable::new(config), order: SkipList::default() }
    }

    /// A long member's bytes are shared by the two, and counted with the skip list.
    pub fn allocated_bytes(&self) -> usize {
        prices::TABLE
            + self.scores.bytes(prices::BYTES + prices::SCORE)
            + prices::SKIP_LIST
            + self.order.allocated_bytes()
    }

    pub fn prefetch(&self, members: &[&[u8]], scores: &[f64]) {
        self.scores.prefetch(members, |hashes, ids| {
            // A member that is there already is first sought by its old score.
            let present =
                ids.iter().zip(hashes).filter(|&(&id, &hash)| self.scores.hash_at(id) == hash);
            let old: SmallVec<[f64; PREFETCH_BATCH]> =
                present.map(|(&id, _)| *self.scores.value(id)).collect();
            self.order.prefetch(&old);
        });
        self.order.prefetch(scores);
    }

    pub fn rank(&self, member: &[u8], tracer: &Tracer) -> Option<(usize, f64)> {
        let score = *self.scores.get(member, tracer)?;
        Some((self.order.rank(member, score, tracer), score))
    }

    #[inline]
    pub fn update(
        &mut self,
        member: &[u8],
        decide: impl FnOnce(Option<f64>) -> Option<f64>,
        edit: &mut Edit,
    ) -> Decision {
        self.scores.reconfigure(edit.table, edit.tracer);
        let place = self.scores.lookup(member, edit.tracer);
        let old = place.ok().map(|id| *self.scores.value(id));
        let decision = Decision::between(old, decide(old));
        match (decision, place) {
            (Decision::Added(score), Err(vacancy)) => {
                let member = Bytes::new(member);
                self.scores.fill(vacancy, member.clone(), score, edit.tracer);
                self.order.insert(member, score, edit.random, edit.tracer);
            }
            (Decision::Rescored(score), Ok(id)) => {
                let old = std::mem::replace(self.scores.value_mut(id), score);
                self.order.rescore(member, old, score, edit.random, edit.tracer);
            }
            _ => {}
        }
        decision
    }

    pub fn remove(&mut self, member: &[u8], tracer: &Tracer) -> bool {
        let score = self.scores.remove(member, tracer);
        score.inspect(|&score| self.order.remove(member, score, tracer)).is_some()
    }

    pub fn drain(
        &mut self,
        interval: Interval,
        tracer: &Tracer,
        mut leaving: impl FnMut(&Bytes, f64),
    ) {
        self.order.drain(interval, tracer, |member, score| {
            self.scores.remove(member, tracer);
            leaving(member, score);
        });
    }
}
