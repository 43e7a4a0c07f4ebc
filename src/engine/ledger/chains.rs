//! Lines in the order of time, of which one key's can be found without a search.
//!
//! A key's name picks a *head*, which holds the number of the newest line of the keys that share
//! it. Each line says how far back the one before it is. So a walk passes only a few other keys'.
//! The newest few lines are not yet linked, and a walk passes them all.

use super::ring::Ring;
use crate::trace::story::Occasion;

/// About fifteen lines to a head when the ring is full, in a table that fits a processor's cache.
pub const HEADS: usize = 1 << 16;
/// In a flood each head has to be fetched from memory. Linking many lines at once overlaps the waits.
const LINKED_TOGETHER: u64 = 64;

/// Stands for a key's name. Two of a million names are equal once in 30 million sessions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    #[inline]
    pub fn of(key: &[u8]) -> Self {
        Self(siphasher::sip::SipHasher13::new().hash(key))
    }

    fn head(self) -> usize {
        (self.0 % HEADS as u64) as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Line<T> {
    pub name: Fingerprint,
    pub database: u8,
    pub occasion: Occasion,
    /// Counts the lines of every kind, to order those of one occasion.
    pub(super) order: u32,
    pub(super) actor: u32,
    pub(super) lines_back: u32,
    pub what: T,
}

impl<T> Line<T> {
    /// Later lines rank higher, whatever their kinds.
    pub fn rank(&self) -> (Occasion, u32) {
        (self.occasion, self.order)
    }
}

#[derive(Clone, Debug)]
pub struct Chains<T> {
    pub lines: Ring<Line<T>>,
    /// The low bits of lines' numbers.
    heads: Vec<u32>,
    /// The number of the first line that no head or link leads to.
    unlinked: u64,
}

impl<T> Chains<T> {
    pub(super) fn new(most: usize) -> Self {
        let lines = Ring::new(most);
        Self { unlinked: lines.end(), lines, heads: vec![0; HEADS] }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, line: Line<T>) {
        self.lines.push(line);
        if self.lines.end() - self.unlinked == LINKED_TOGETHER {
            self.link();
        }
    }

    #[inline(never)]
    fn link(&mut self) {
        let first = std::mem::replace(&mut self.unlinked, self.lines.end());
        for (number, line) in self.lines.numbered_since_mut(first) {
            let earlier = std::mem::replace(&mut self.heads[line.name.head()], number as u32);
            line.lines_back = (number as u32).wrapping_sub(earlier);
        }
    }

    /// Forgets the lines after an occasion, and returns how many there were.
    pub(super) fn truncate(&mut self, until: Occasion) -> usize {
        self.link();
        let mut count = 0;
        while self.lines.newest().is_some_and(|line| line.occasion > until)
            && let Some(line) = self.lines.pop()
        {
            self.heads[line.name.head()] = (self.lines.end() as u32).wrapping_sub(line.lines_back);
            count += 1;
        }
        self.unlinked = self.lines.end();
        count
    }

    /// Newest first, back to the number `since`: this name's lines, among a few of other names.
    pub fn around(&self, name: Fingerprint, since: u64) -> impl Iterator<Item = &Line<T>> {
        let mut next = Some(self.lines.number_of(self.heads[name.head()]));
        let linked = std::iter::from_fn(move || {
            let number = next.filter(|&number| number >= since)?;
            let line = self.lines.get(number)?;
            next = number.checked_sub(line.lines_back.into()).filter(|&earlier| earlier < number);
            Some(line)
        });
        self.lines.since(self.unlinked.max(since)).rev().chain(linked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::structures::random::Random;
    use crate::trace::Timestamp;
    use crate::trace::story::Stamp;

    #[test]
    fn a_walk_finds_what_a_search_does_as_lines_come_and_are_undone_and_dropped() {
        let (mut chains, mut random) = (Chains::new(100), Random::new(1));
        let occasion = |input| Occasion { stamp: Stamp::during(input), at: Timestamp(0) };
        // Each head has two of these names.
        let name_of = |key: usize| Fingerprint((key % 3 + key / 3 * HEADS) as u64);
        for input in 10..2000 {
            let (name, occasion_now) = (name_of(random.below(6)), occasion(input));
            let (order, actor, lines_back, what) = (0, 0, 0, input);
            let line =
                Line { name, database: 0, occasion: occasion_now, order, actor, lines_back, what };
            chains.push(line);
            if random.below(90) == 0 {
                chains.truncate(occasion(input - random.below(9) as u64));
            }
            let since = chains.lines.end().saturating_sub(random.below(120) as u64);
            let own = |line: &Line<u64>| (line.name == name).then_some(line.what);
            let walked: Vec<_> = chains.around(name, since).filter_map(own).collect();
            assert_eq!(walked, Vec::from_iter(chains.lines.since(since).rev().filter_map(own)));
        }
    }
}
