//! Problems for practice, made fresh from a seed.
//!
//! A topic draws some keys and commands, runs them on a real engine, and reads the right answers
//! from the films. So nothing here knows how any structure works, and the steps that explain a
//! wrong answer are the engine's own.
//!
//! | Module | Its job |
//! |---|---|
//! | `topics` | What is asked: a file for each topic |
//! | `dice`, `rig` | The random choices, and the engine that they are tried on |
//! | `problem`, `key` | A problem as plain data, and judging one answer |
//! | `sitting` | A student's way through a set of problems |
//!
//! Answer files name only a topic and a seed. So the problems of a released topic must never
//! change: not its list of kinds, nor the order in which it throws the dice.

mod dice;
mod key;
mod problem;
mod rig;
mod sitting;
mod topics;

pub use self::key::{Key, SKIP, Shape};
pub use self::problem::{Command, Problem, Shot, Standing, Turn, standing};
pub use self::sitting::Sitting;
pub use self::topics::{TOPICS, Topic};

use self::dice::Dice;
use crate::answers::Exercise;
use crate::words::{Message, msg, ungrouped};

pub const USUAL_COUNT: usize = 6;
/// It bounds the work that one answer file can ask of `grade`.
pub const MAX_COUNT: usize = 100;
/// A kind of problem turns down a draw that would be dull, and needs far fewer than this.
const MOST_DRAWS: usize = 5000;

#[derive(Clone, Copy)]
pub struct ProblemSet {
    pub topic: &'static Topic,
    pub seed: u64,
    pub count: usize,
}

impl ProblemSet {
    pub fn new(topic: &str, seed: u64, count: usize) -> Result<Self, Message> {
        if !(1..=MAX_COUNT).contains(&count) {
            return Err(msg!("practice-bad-count", most = MAX_COUNT));
        }
        Ok(Self { topic: Topic::named(topic)?, seed, count })
    }

    /// Problems are counted from 1, and take the topic's kinds in turn. They do not depend on
    /// `count`, so a longer set begins with the shorter one.
    pub fn problem(&self, number: usize) -> Result<Problem, Message> {
        let kinds = self.topic.kinds;
        let make = kinds[number.saturating_sub(1) % kinds.len()];
        let mut dice = Dice::new(self.topic.name, self.seed, number);
        let problem = (0..MOST_DRAWS).find_map(|_| make(&mut dice));
        problem.ok_or_else(|| msg!("practice-no-problem", seed = ungrouped(self.seed)))
    }

    pub fn exercise(&self) -> Exercise {
        Exercise::Practice { topic: self.topic.name.to_owned(), seed: self.seed, count: self.count }
    }
}
