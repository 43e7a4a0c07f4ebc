//! Every kind of problem, over many seeds.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use keyglass::practice::{Key, Problem, ProblemSet, Shape, Standing, TOPICS, standing};

use super::{place, problems, right_answers, student};

fn keys(problem: &Problem) -> impl Iterator<Item = &Key> {
    problem.turns.iter().map(|turn| &turn.key)
}

/// Answers that differ from the right one by one change.
fn near_misses(key: &Key) -> Vec<Vec<String>> {
    let mut misses = Vec::new();
    for (at, item) in key.items.iter().enumerate() {
        let neighbour = item.parse::<i64>().ok().map(|number| (number + 1).to_string());
        for other in key.choices().cloned().chain(neighbour).filter(|other| other != item) {
            misses.push([&key.items[..at], &[other], &key.items[at + 1..]].concat());
        }
        misses.push([&key.items[..at], &key.items[at + 1..]].concat());
    }
    misses
        .extend(key.choices().map(|extra| [&key.items[..], std::slice::from_ref(extra)].concat()));
    misses
}

#[test]
fn each_question_has_one_right_answer_however_it_is_written() {
    for (set, number, problem) in problems(10) {
        let place = place(set, number);
        assert!(!problem.turns.is_empty() && !problem.explanation.is_empty(), "{place}");
        for key in keys(&problem) {
            let loud = format!(" {} ", key.items.join(", ").to_uppercase());
            for right in [key.spelled(), key.items.join(" "), loud] {
                assert!(key.accepts(&right) && key.objection(&right).is_none(), "{place}: {right}");
            }
            let reversed = key.items.iter().rev().cloned().collect::<Vec<_>>().join(" ");
            let has_order = key.shape != Shape::Set && key.items.len() > 1;
            assert_eq!(key.accepts(&reversed), !has_order, "{place}: {reversed}");
            for miss in near_misses(key) {
                assert!(!key.accepts(&miss.join(" ")), "{place}: {miss:?}");
            }
            assert!(!key.accepts("skip") && key.objection("skip").is_none(), "{place}");
            assert!(key.objection("bta").is_some() && key.objection("").is_some(), "{place}");
        }
    }
}

#[test]
fn a_student_who_follows_the_stated_rules_gets_every_answer() {
    for (set, number, problem) in problems(25) {
        let answers = student::solve(&problem);
        let standing = standing(keys(&problem), answers.iter().map(String::as_str));
        let (place, right) = (place(set, number), right_answers(&problem));
        assert_eq!(standing, Standing::Solved, "{place}: gave {answers:?}, not {right:?}");
    }
}

#[test]
fn the_student_is_stopped_at_the_first_wrong_turn() {
    let problem = ProblemSet::new("eviction", 1, 2).unwrap().problem(2).unwrap();
    let mut answers = right_answers(&problem);
    let after = |answers: &[String]| standing(keys(&problem), answers.iter().map(String::as_str));
    assert_eq!((after(&answers[..5]), after(&answers)), (Standing::At(5), Standing::Solved));
    answers[2] = answers[2].replace(".prev", ".next");
    assert_eq!(after(&answers), Standing::Failed(2));
    let first_told = problem.explanation[problem.explanation_after(2)];
    assert_eq!(problem.sentence(first_told).id(), Some("lru-node-prev"));
}

/// The ways to answer without thinking that would have solved this problem: always the same words,
/// or always the same place among the choices or in the picture.
fn lucky_habits(problem: &Problem) -> BTreeSet<String> {
    let habits = |describe: &dyn Fn(&Key, &String) -> Option<usize>| {
        let places =
            keys(problem).map(|key| key.items.iter().map(|item| describe(key, item)).collect());
        places.collect::<Option<Vec<Vec<usize>>>>()
    };
    let drawn = student::names_in_picture(problem);
    let among_choices = habits(&|key, item| key.choices().position(|choice| choice == item));
    let in_picture = habits(&|_, item| drawn.iter().position(|name| name == item));
    let commands: Vec<&str> = problem.commands.iter().map(|command| &*command.text).collect();
    let in_commands =
        habits(&|_, item| commands.iter().position(|it| it.split(' ').any(|word| word == item)));
    [("choice", among_choices), ("picture", in_picture), ("command", in_commands)]
        .into_iter()
        .filter_map(|(name, places)| Some(format!("{name} {:?}", places?)))
        .chain([format!("words {:?}", right_answers(problem))])
        .collect()
}

#[test]
fn problems_vary_and_no_constant_guess_scores_well() {
    let mut kinds: BTreeMap<_, (BTreeSet<String>, BTreeMap<String, usize>, usize)> =
        BTreeMap::new();
    for (set, number, problem) in problems(60) {
        let (different, wins, count) = kinds.entry((set.topic.name, number)).or_default();
        different.insert(described(&problem));
        lucky_habits(&problem).into_iter().for_each(|habit| *wins.entry(habit).or_default() += 1);
        *count += 1;
    }
    let mut faults = Vec::new();
    for (kind, (different, wins, count)) in kinds {
        let (habit, wins) = wins.into_iter().max_by_key(|(_, wins)| *wins).unwrap();
        println!("{kind:?}: {wins} of {count} by {habit}");
        if different.len() * 10 < count * 9 || wins * 100 > count * 40 {
            faults.push(format!("{kind:?}: {} differ, and {habit} wins {wins}", different.len()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Everything that decides a mark, and nothing that rewording or redrawing would change.
fn described(problem: &Problem) -> String {
    let commands: Vec<&str> = problem.commands.iter().map(|command| &*command.text).collect();
    let drawn = student::names_in_picture(problem).join(" ");
    format!("[{drawn}] {} => {}", commands.join("; "), right_answers(problem).join("; "))
}

/// Answer files name only a seed, so a change here would mark old files against other problems.
#[test]
fn a_seed_gives_the_problems_that_it_always_has() {
    let mut found = String::new();
    for topic in &TOPICS {
        let mut digest = sha1_smol::Sha1::new();
        for seed in [0, 1, 2, 6379, u64::MAX] {
            let set = ProblemSet::new(topic.name, seed, 2 * topic.variety()).unwrap();
            for number in 1..=set.count {
                let line = described(&set.problem(number).unwrap());
                digest.update(line.as_bytes());
                if seed == 1 && number <= topic.variety() {
                    writeln!(found, "{} {number}: {line}", topic.name).unwrap();
                }
            }
        }
        writeln!(found, "{} with five seeds: {}", topic.name, digest.digest()).unwrap();
    }
    assert!(found == include_str!("../../saved/problems.txt"), "they are now:\n{found}");
}
