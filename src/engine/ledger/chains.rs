//! Lines in the order of time, of which one key's can be found without a search.
//!
//! A key's name picks a *head*, which holds the number of the newest line of the keys that share
//! it. Each line says how far back the one before it is. So a walk passes only a few other keys'.

use super::ring::Ring;
use crate::trace::story::Occasion;

/// About four lines to a head when the ring is full, in a table that fits a processor's cache.
pub const HEADS: usize = 1 << 18;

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
}

impl<T> Chains<T> {
    pub(super) fn new(most: usize) -> Self {
        Self { lines: Ring::new(most), heads: vec![0; HEADS] }
    }

    #[inline]
    pub(super) fn push(&mut self, line: Line<T>) {
        let head = &mut self.heads[line.name.head()];
        let lines_back = (self.lines.end() as u32).wrapping_sub(*head);
        *head = self.lines.push(Line { lines_back, ..line });
    }

    /// Forgets the lines after an occasion, and returns how many there were.
    pub(super) fn truncate(&mut self, until: Occasion) -> usize {
        let mut count = 0;
        while self.lines.newest().is_some_and(|line| line.occasion > until)
            && let Some(line) = self.lines.pop()
        {
            self.heads[line.name.head()] = (self.lines.end() as u32).wrapping_sub(line.lines_back);
            count += 1;
        }
        count
    }

    /// Newest first, back to the number `since`: this name's lines, among a few of other names.
    pub fn around(&self, name: Fingerprint, since: u64) -> impl Iterator<Item = &Line<T>> {
        let mut next = Some(self.lines.number_of(self.heads[name.head()]));
        std::iter::from_fn(move || {
            let number = next.filter(|&number| number >= since)?;
            let line = self.lines.get(number)?;
            next = number.checked_sub(line.lines_back.into()).filter(|&earlier| earlier < number);
            Some(line)
        })
    }
}
