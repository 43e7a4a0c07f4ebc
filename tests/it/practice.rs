//! Practice problems, their screen, and marking answer files.

mod files;
mod problems;
mod screen;
mod student;

use keyglass::practice::{Problem, ProblemSet, TOPICS};

use crate::support::seeds;

/// One problem of every kind for each seed, with the set and its number there.
fn problems(usually: u64) -> impl Iterator<Item = (ProblemSet, usize, Problem)> {
    TOPICS.iter().flat_map(move |topic| {
        seeds(usually).flat_map(move |seed| {
            let set = ProblemSet::new(topic.name, seed, topic.variety()).unwrap();
            (1..=set.count).map(move |number| (set, number, set.problem(number).unwrap()))
        })
    })
}

fn place(set: ProblemSet, number: usize) -> String {
    format!("practice {} --seed {}, problem {number}", set.topic.name, set.seed)
}

fn right_answers(problem: &Problem) -> Vec<String> {
    problem.turns.iter().map(|turn| turn.key.spelled()).collect()
}
