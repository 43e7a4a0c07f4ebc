//! Short records, packed end to end with no allocation of their own.
//!
//! **Idea.** An allocator adds a header to each block and rounds its size up, which can double the
//! cost of a short string. Records of one length need neither: they can lie side by side on a
//! *shelf*, where record `i` starts at `i × length`. So there is one shelf for each length.
//!
//! **Example.** When a record is removed, the last one on its shelf moves into the gap.
//!
//! ```text
//! length 3   [ann][bob][cat][dan]     remove index 1     [ann][dan][cat]
//! length 4   [erin][finn]                                [erin][finn]
//! ```
//!
//! **Invariant.** No shelf has a gap, so memory goes back as records leave.
//!
//! **Cost.** O(1) to read a record, and O(length) to add or remove one. Whoever knows the index of
//! the record that moved has to be told its new one.

use super::arena::release_spare_room;

/// A shelf is cut into pages of this many records, so that growing never copies more than a page.
const RECORDS_PER_PAGE: usize = 128;

/// Where a record is. Its length is never zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub len: usize,
    pub index: usize,
}

impl Spot {
    fn page(self) -> usize {
        self.index / RECORDS_PER_PAGE
    }

    fn start(self) -> usize {
        self.index % RECORDS_PER_PAGE * self.len
    }
}

type Page = Vec<u8>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelves {
    /// The shelf at index `n` has the records of `n` bytes.
    by_len: Vec<Vec<Page>>,
}

impl Shelves {
    #[inline(always)]
    pub fn get(&self, spot: Spot) -> &[u8] {
        self.part(spot, 0, spot.len)
    }

    /// Some of a record's bytes.
    #[inline(always)]
    pub fn part(&self, spot: Spot, offset: usize, len: usize) -> &[u8] {
        let start = spot.start() + offset;
        &self.by_len[spot.len][spot.page()][start..start + len]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, spot: Spot) -> &mut [u8] {
        &mut self.by_len[spot.len][spot.page()][spot.start()..][..spot.len]
    }

    /// Adds a record of `len` zeros.
    pub fn push(&mut self, len: usize) -> Spot {
        if self.by_len.len() <= len {
            self.by_len.resize(len + 1, Vec::new());
        }
        let (pages, full) = (&mut self.by_len[len], len * RECORDS_PER_PAGE);
        if pages.last().is_none_or(|page| page.len() == full) {
            // A first page starts small and doubles, since most lengths have few records.
            pages.push(Vec::with_capacity(if pages.is_empty() { len } else { full }));
        }
        let last = pages.len() - 1;
        let used = pages[last].len();
        pages[last].resize(used + len, 0);
        Spot { len, index: last * RECORDS_PER_PAGE + used / len }
    }

    /// Removes a record. If another one moved to its spot, that one is returned.
    pub fn swap_remove(&mut self, spot: Spot) -> Option<&[u8]> {
        let pages = &mut self.by_len[spot.len];
        let (last_page, earlier_pages) = pages.split_last_mut()?;
        let last = last_page.len() - spot.len;
        let is_last = spot.page() == earlier_pages.len() && spot.start() == last;
        match earlier_pages.get_mut(spot.page()) {
            Some(page) => page[spot.start()..][..spot.len].copy_from_slice(&last_page[last..]),
            None => last_page.copy_within(last.., spot.start()),
        }
        last_page.truncate(last);
        if last_page.is_empty() {
            pages.pop();
            release_spare_room(pages);
        }
        (!is_last).then(|| self.get(spot))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn agrees_with_a_vec_for_each_length(
            runs in prop::collection::vec((1..4_usize, any::<bool>(), 1..200_usize), 0..16),
        ) {
            let (mut shelves, mut model) = (Shelves::default(), vec![Vec::<Vec<u8>>::new(); 4]);
            for (len, adds, count) in runs {
                for n in 0..count {
                    let records = &mut model[len];
                    if adds {
                        let (record, spot) = (vec![(n + count) as u8; len], shelves.push(len));
                        prop_assert_eq!(spot.index, records.len());
                        shelves.get_mut(spot).copy_from_slice(&record);
                        records.push(record);
                    } else if let Some(index) = (n * 37).checked_rem(records.len()) {
                        records.swap_remove(index);
                        let moved = shelves.swap_remove(Spot { len, index });
                        prop_assert_eq!(moved, records.get(index).map(Vec::as_slice));
                    }
                }
                for (records, pages) in model.iter().zip(&shelves.by_len) {
                    prop_assert_eq!(pages.concat(), records.concat());
                    prop_assert_eq!(pages.len(), records.len().div_ceil(RECORDS_PER_PAGE));
                }
            }
        }
    }
}
