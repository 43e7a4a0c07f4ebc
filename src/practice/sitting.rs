//! One student's way through a set of problems. The screen and plain text both use it.

use super::{Problem, ProblemSet, Standing, Turn, standing};
use crate::answers::Answer;
use crate::words::{Message, msg, text};

/// No answer needs a tenth of this.
const LONGEST_ANSWER_BYTES: usize = 1000;

pub struct Sitting {
    pub set: ProblemSet,
    pub problem: Problem,
    /// Whether each problem before this one was solved.
    earlier: Vec<bool>,
    /// The answers to this problem so far.
    given: Vec<String>,
}

impl Sitting {
    /// Goes on from where `answers` left off. With none, that is the start.
    pub fn resume(set: ProblemSet, answers: &[Answer]) -> Result<Self, Message> {
        let mut sitting =
            Self { set, problem: set.problem(1)?, earlier: Vec::new(), given: Vec::new() };
        loop {
            let own = answers.iter().filter(|answer| answer.question == sitting.number());
            sitting.given = own.map(|answer| answer.text.clone()).collect();
            if sitting.turn().is_some() || !sitting.go_on()? {
                return Ok(sitting);
            }
        }
    }

    /// That of the present problem, counted from 1.
    pub fn number(&self) -> usize {
        self.earlier.len() + 1
    }

    pub fn standing(&self) -> Standing {
        let keys = self.problem.turns.iter().map(|turn| &turn.key);
        standing(keys, self.given.iter().map(String::as_str))
    }

    /// The turn that waits for an answer, if the problem is not over.
    pub fn turn(&self) -> Option<&Turn> {
        let Standing::At(turn) = self.standing() else { return None };
        self.problem.turns.get(turn)
    }

    /// Takes an answer, and returns it for the answer file. An error says why it is not an answer,
    /// and then the question stays open.
    pub fn answer(&mut self, typed: &str) -> Result<Answer, Message> {
        let (typed, key) = (typed.trim(), &self.turn().ok_or_else(|| self.verdict())?.key);
        if typed.len() > LONGEST_ANSWER_BYTES {
            return Err(key.instruction());
        }
        if let Some(objection) = key.objection(typed) {
            return Err(objection);
        }
        self.given.push(typed.to_owned());
        Ok(Answer { question: self.number(), text: typed.to_owned() })
    }

    /// What is said of the last answer.
    pub fn verdict(&self) -> Message {
        let Standing::Failed(turn) = self.standing() else { return msg!("practice-right") };
        let (right, given) = (self.problem.turns[turn].key.spelled(), &self.given[turn]);
        if given.eq_ignore_ascii_case(super::SKIP) {
            return msg!("practice-skipped", right = right);
        }
        msg!("practice-wrong", given = text::clip(&text::printable(given), 28), right = right)
    }

    /// Moves to the next problem, and returns whether there was one.
    pub fn go_on(&mut self) -> Result<bool, Message> {
        if self.number() == self.set.count {
            return Ok(false);
        }
        let next = self.set.problem(self.number() + 1)?;
        self.earlier.push(self.standing() == Standing::Solved);
        (self.problem, self.given) = (next, Vec::new());
        Ok(true)
    }

    /// Whether each problem that is over was solved.
    pub fn results(&self) -> Vec<bool> {
        let present = self.turn().is_none().then(|| self.standing() == Standing::Solved);
        self.earlier.iter().copied().chain(present).collect()
    }

    pub fn score(&self) -> usize {
        self.results().into_iter().filter(|is_solved| *is_solved).count()
    }

    /// The score, as it is told on leaving.
    pub fn farewell(&self) -> Message {
        let (score, done, count) = (self.score(), self.results().len(), self.set.count);
        match self.is_finished() {
            true => msg!("practice-score", score = score, count = count),
            false => msg!("practice-score-so-far", score = score, done = done, count = count),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.results().len() == self.set.count
    }
}
