//! The latest items of a long sequence, each known by its number.

use std::collections::VecDeque;

/// Once it is full, adding an item allocates nothing.
#[derive(Clone, Debug)]
pub struct Ring<T> {
    items: VecDeque<T>,
    /// The oldest item's number. Numbers start at 1, so that 0 can mean no item.
    first: u64,
    most: usize,
}

impl<T> Ring<T> {
    pub fn new(most: usize) -> Self {
        Self { items: VecDeque::new(), first: 1, most }
    }

    /// The number that the next item gets.
    #[inline]
    pub fn end(&self) -> u64 {
        self.first + self.items.len() as u64
    }

    /// Returns the low bits of the item's number, which are enough to find it again.
    #[inline(always)]
    pub fn push(&mut self, item: T) -> u32 {
        let (len, number) = (self.items.len(), self.end());
        if len == self.most {
            self.items.pop_front();
            self.first += 1;
        } else if len == self.items.capacity() {
            self.items.reserve_exact(len.clamp(1, self.most - len));
        }
        self.items.push_back(item);
        number as u32
    }

    pub fn pop(&mut self) -> Option<T> {
        self.items.pop_back()
    }

    pub fn get(&self, number: u64) -> Option<&T> {
        self.items.get(usize::try_from(number.checked_sub(self.first)?).ok()?)
    }

    /// The latest number that has these low bits.
    #[inline]
    pub fn number_of(&self, low_bits: u32) -> u64 {
        self.end().saturating_sub((self.end() as u32).wrapping_sub(low_bits).into())
    }

    #[inline]
    pub fn find(&self, low_bits: u32) -> Option<&T> {
        if low_bits == 0 { None } else { self.get(self.number_of(low_bits)) }
    }

    pub fn newest(&self) -> Option<&T> {
        self.items.back()
    }

    pub fn newest_mut(&mut self) -> Option<&mut T> {
        self.items.back_mut()
    }

    /// The oldest item, if any before it has been dropped.
    pub fn horizon(&self) -> Option<&T> {
        self.items.front().filter(|_| self.first > 1)
    }

    /// The number of the first item that is not `early`. All the early ones must come first.
    pub fn end_of(&self, early: impl Fn(&T) -> bool) -> u64 {
        self.first + self.items.partition_point(early) as u64
    }

    pub fn since(&self, number: u64) -> impl DoubleEndedIterator<Item = &T> {
        self.items.range(self.count_before(number)..)
    }

    pub fn numbered_since_mut(&mut self, number: u64) -> impl Iterator<Item = (u64, &mut T)> {
        let skipped = self.count_before(number);
        (self.first + skipped as u64..).zip(self.items.range_mut(skipped..))
    }

    fn count_before(&self, number: u64) -> usize {
        number.saturating_sub(self.first).min(self.items.len() as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_latest_items_under_their_numbers_and_never_outgrows_its_limit() {
        let mut ring = Ring::new(5);
        let numbers: Vec<u32> = (10..18).map(|item| ring.push(item)).collect();
        let found: Vec<_> = numbers.iter().map(|&number| ring.find(number).copied()).collect();
        assert_eq!(found, [None, None, None, Some(13), Some(14), Some(15), Some(16), Some(17)]);
        assert_eq!((ring.horizon(), ring.items.capacity()), (Some(&13), 5));
    }

    #[test]
    fn low_bits_find_an_item_after_the_numbers_have_outgrown_them() {
        let mut ring = Ring { first: u64::from(u32::MAX), ..Ring::new(4) };
        let numbers = ['a', 'b', 'c'].map(|item| ring.push(item));
        assert_eq!([ring.find(numbers[0]), ring.find(numbers[2])], [Some(&'a'), Some(&'c')]);
    }
}
