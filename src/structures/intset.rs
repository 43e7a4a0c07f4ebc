//! An intset: a set of integers as one sorted array.
//!
//! **Idea.** Keep the numbers in order, all in the same width, and find one by binary search.
//! The width is that of the widest number ever added: 2, 4 or 8 bytes.
//!
//! **Invariant.** The members ascend strictly. The width never narrows, since learning that it
//! could is work that a removal need not do.
//!
//! **Cost.** O(log N) to search. O(N) to add or remove, because the larger members shift.

use std::cmp::Ordering;

use super::bytes::allocation_bytes;
use crate::trace::intset::{IntsetEvent, IntsetFocus, IntsetWindow};
use crate::trace::{Tracer, Work};

/// Redis keeps the width and the count in front of the members, in four bytes each.
const HEADER_BYTES: usize = 8;
/// A screenful.
const MEMBERS_SHOWN: usize = 96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intset {
    /// Each member in `width` bytes, low byte first.
    bytes: Vec<u8>,
    width: usize,
}

impl Default for Intset {
    fn default() -> Self {
        Self { bytes: Vec::new(), width: 2 }
    }
}

fn width_of(number: i64) -> usize {
    match (i16::try_from(number), i32::try_from(number)) {
        (Ok(_), _) => 2,
        (_, Ok(_)) => 4,
        _ => 8,
    }
}

impl Intset {
    pub fn len(&self) -> usize {
        self.bytes.len() / self.width
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn allocated_bytes(&self) -> usize {
        allocation_bytes(HEADER_BYTES + self.bytes.len())
    }

    /// The member at `index`, which must be below [`Self::len`].
    #[inline]
    pub fn at(&self, index: usize) -> i64 {
        match self.width {
            2 => i16::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            4 => i32::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            _ => i64::from_le_bytes(self.bytes.as_chunks().0[index]),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.at(index))
    }

    pub fn contains(&self, wanted: i64, tracer: &Tracer) -> bool {
        self.search(wanted, tracer).is_ok()
    }

    /// The index of `wanted`, or else the index that it belongs at.
    fn search(&self, wanted: i64, tracer: &Tracer) -> Result<usize, usize> {
        if width_of(wanted) > self.width {
            tracer.step(|| (IntsetEvent::TooWide { wanted, width: self.width }, self.window(0)));
            return Err(if wanted < 0 { 0 } else { self.len() });
        }
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let index = low + (high - low) / 2;
            let middle = self.at(index);
            let order = wanted.cmp(&middle);
            tracer.count(Work::Compared, 1);
            tracer.step(|| {
                let event = IntsetEvent::Halved { wanted, middle, order, candidates: high - low };
                (event, self.window_at(IntsetFocus { index, candidates: Some(low..high) }))
            });
            match order {
                Ordering::Less => high = index,
                Ordering::Equal => return Ok(index),
                Ordering::Greater => low = index + 1,
            }
        }
        tracer.step(|| {
            let focus = IntsetFocus { index: low, candidates: Some(low..low) };
            (IntsetEvent::Missing { wanted, index: low }, self.window_at(focus))
        });
        Err(low)
    }

    /// False if it was there already.
    pub fn insert(&mut self, number: i64, tracer: &Tracer) -> bool {
        let Err(index) = self.search(number, tracer) else { return false };
        if width_of(number) > self.width {
            self.widen_for(number, tracer);
        }
        let (offset, shifted) = (index * self.width, self.len() - index);
        self.bytes.reserve_exact(self.width);
        self.bytes.splice(offset..offset, number.to_le_bytes().into_iter().take(self.width));
        tracer.count(Work::Moved, shifted);
        self.report(index, tracer, || IntsetEvent::Inserted { number, index, shifted });
        true
    }

    fn widen_for(&mut self, number: i64, tracer: &Tracer) {
        let (from, to, members) = (self.width, width_of(number), self.len());
        let bytes = self.iter().flat_map(|member| member.to_le_bytes().into_iter().take(to));
        let mut widened = Vec::with_capacity((members + 1) * to);
        widened.extend(bytes);
        *self = Self { bytes: widened, width: to };
        tracer.count(Work::Moved, members);
        tracer.step(|| (IntsetEvent::Widened { number, from, to, members }, self.window(0)));
    }

    /// False if it was not there.
    pub fn remove(&mut self, number: i64, tracer: &Tracer) -> bool {
        let Ok(index) = self.search(number, tracer) else { return false };
        self.bytes.drain(index * self.width..(index + 1) * self.width);
        self.bytes.shrink_to_fit();
        let shifted = self.len() - index;
        tracer.count(Work::Moved, shifted);
        self.report(index, tracer, || IntsetEvent::Removed { number, shifted });
        true
    }

    /// A screenful, starting `scroll` members in.
    pub fn window(&self, scroll: usize) -> IntsetWindow {
        self.window_from(scroll.min(self.len().saturating_sub(1)), None)
    }

    pub fn window_at(&self, focus: IntsetFocus) -> IntsetWindow {
        self.window_from(focus.index.saturating_sub(MEMBERS_SHOWN / 2), Some(focus))
    }

    fn window_from(&self, first: usize, focus: Option<IntsetFocus>) -> IntsetWindow {
        IntsetWindow {
            width: self.width,
            len: self.len(),
            total_bytes: HEADER_BYTES + self.bytes.len(),
            focus,
            first,
            members: (first..self.len()).take(MEMBERS_SHOWN).map(|index| self.at(index)).collect(),
        }
    }

    #[inline(always)]
    fn report(&self, index: usize, tracer: &Tracer, event: impl FnOnce() -> IntsetEvent) {
        tracer.step(|| (event(), self.window_at(IntsetFocus { index, candidates: None })));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;
    use crate::trace::Window;

    #[test]
    fn it_widens_for_a_large_number_and_never_narrows() {
        let (mut set, tracer) = (Intset::default(), Tracer::off());
        let widths = [32_767, -32_769, 1 << 31].map(|number| {
            set.insert(number, &tracer);
            set.width
        });
        assert_eq!(widths, [2, 4, 8]);
        set.remove(1 << 31, &tracer);
        assert_eq!((set.width, set.iter().collect()), (8, vec![-32_769, 32_767]));
    }

    #[test]
    fn a_search_among_511_members_takes_at_most_nine_comparisons() {
        let mut set = Intset::default();
        (0..511).for_each(|half| assert!(set.insert(2 * half, &Tracer::off())));
        for wanted in -1..1022 {
            let tracer = Tracer::counting();
            assert_eq!(set.contains(wanted, &tracer), wanted % 2 == 0);
            assert!(tracer.finish().cost.of(Work::Compared) <= 9);
        }
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_a_tree(operations in prop::collection::vec((0..3, -4..4_i64, 0..5_u32), 0..60)) {
            let (mut set, mut model) = (Intset::default(), BTreeSet::new());
            for (operation, digit, scale) in operations {
                let (number, tracer) = (digit << (15 * scale), Tracer::filming());
                match operation {
                    0 => prop_assert_eq!(set.remove(number, &tracer), model.remove(&number)),
                    _ => prop_assert_eq!(set.insert(number, &tracer), model.insert(number)),
                }
                prop_assert!(set.bytes.capacity() <= set.bytes.len() + 8);
                prop_assert!(set.iter().eq(model.iter().copied()));
                let last = tracer.finish().windows().last().map(|window| (**window).clone());
                let Some(Window::Intset(last)) = last else { return Err(TestCaseError::fail("no step")) };
                let fresh = last.focus.clone().map_or_else(|| set.window(0), |at| set.window_at(at));
                prop_assert_eq!(*last, fresh);
            }
        }
    }
}
