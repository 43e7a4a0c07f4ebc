//! The pool that makes sampled eviction nearly as good as exact eviction.
//!
//! **Idea.** A handful of random keys rarely includes a very good victim. So keep the best
//! candidates of earlier samples too, and evict the best of all.
//!
//! **Invariant.** At most [`EvictionPool::CAPACITY`] candidates, worst first. A score is that of
//! the moment it was sampled, and the key may since have been used, or deleted.
//!
//! **Cost.** O(1): the array is tiny, and nothing at all is kept per key.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EvictionPool<T> {
    candidates: Vec<(u64, T)>,
}

impl<T> EvictionPool<T> {
    pub const CAPACITY: usize = 16;

    /// Offers a candidate; a higher score is a better victim. Returns its place counted from the
    /// best, or `None` if the pool is full of better ones.
    pub fn offer(&mut self, score: u64, candidate: T) -> Option<usize> {
        let mut place = self.candidates.iter().take_while(|(other, _)| *other < score).count();
        if self.candidates.len() == Self::CAPACITY {
            place = place.checked_sub(1)?;
            self.candidates.remove(0);
        }
        self.candidates.insert(place, (score, candidate));
        Some(self.candidates.len() - 1 - place)
    }

    pub fn take_best(&mut self) -> Option<T> {
        self.candidates.pop().map(|(_, candidate)| candidate)
    }

    pub fn best_first(&self) -> impl Iterator<Item = &T> {
        self.candidates.iter().rev().map(|(_, candidate)| candidate)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn keeps_the_best_sixteen(offers in prop::collection::vec(prop::option::weighted(0.8, 0..40_u64), 0..90)) {
            let (mut pool, mut model) = (EvictionPool::default(), Vec::new());
            for offer in offers {
                if let Some(score) = offer {
                    pool.offer(score, score);
                    model.push(score);
                    model.sort_by(|a, b| b.cmp(a));
                    model.truncate(16);
                } else {
                    prop_assert_eq!(pool.take_best(), (!model.is_empty()).then(|| model.remove(0)));
                }
                prop_assert!(pool.best_first().eq(&model));
            }
        }
    }
}
