//! The random choices that make a problem.

use std::ops::RangeInclusive;

use crate::structures::hash_function::HashFunction;
use crate::structures::random::Random;

/// All of one length, so that every key takes the same memory and the same room on the screen.
const NAMES: [&str; 48] = [
    "ant", "ape", "bat", "bee", "bus", "cap", "cat", "cod", "cow", "cup", "dog", "eel", "egg",
    "elk", "emu", "fig", "fly", "fox", "gem", "hat", "hen", "ice", "ink", "ivy", "jam", "jet",
    "koi", "map", "mud", "nut", "oak", "owl", "pea", "pen", "pig", "pot", "ram", "rat", "rug",
    "sky", "sun", "tea", "toy", "van", "wax", "yak", "yam", "zoo",
];

pub type Name = &'static str;

pub struct Dice(Random);

impl Dice {
    /// Each problem has a stream of its own.
    pub fn new(topic: &str, seed: u64, number: usize) -> Self {
        let place = u64::from(HashFunction::Djb2.hash(topic.as_bytes())) << 32 | number as u64;
        Self(Random::new(Random::new(seed).bits() ^ place))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.bits()
    }

    pub fn between(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.0.below(range.end() + 1 - range.start())
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.0.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.0.below(items.len())).copied()
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.0.below(last + 1));
        }
        items
    }

    /// Some names for the keys that are there at the start, and all the other names.
    pub fn names(&mut self, count: RangeInclusive<usize>) -> (Vec<Name>, Vec<Name>) {
        let mut present = self.shuffled(NAMES);
        let absent = present.split_off(self.between(count));
        (present, absent)
    }

    /// Keeps a draw that is worth asking about. It keeps a few of the others too, or else students
    /// would learn that the obvious answer is never right.
    pub fn favour(&mut self, is_interesting: bool) -> Option<()> {
        (is_interesting || self.one_in(8)).then_some(())
    }
}
