//! Questions and tasks.

use keyglass::script::lessons;
use keyglass::structures::random::Random;
use keyglass::ui::event::{Event, KeyCode};
use keyglass::workbench::{AnswerKey, Limits};

use super::class::{CACHE, Class, TASK, script, shows};
use crate::support::{press, screen, seeds};

#[test]
fn each_kind_of_answer_comes_from_the_engine_and_is_judged_by_meaning() {
    let heap = "SET a 1 EX 20\nSET b 1 EX 40\n";
    for (before, after, right, wrong) in [
        (CACHE, "GET ann\nSET dan 4\n:answer victim", "BOB", "ann"),
        (CACHE, "MSET dan 4 eve 5\n:answer evicted", "bob, ann", "ann"),
        (CACHE, "GET ann\n:answer evicted", "none", "ann"),
        (CACHE, "GET bob\n:answer lru", "bob -> cat -> ann", "ann cat bob"),
        (CACHE, "SET dan 4", "ann", "bob"),
        (CACHE, "SET dan 4", "ok", "nil"),
        (CACHE, "KEYS *", "cat, ann and bob", "ann bob"),
        (heap, "SET c 1 EX 5\n:answer heap", "c b a", "c a b"),
        (heap, ":wait 30s\n:answer expired", "a", "a b"),
        ("CONFIG SET hash-function byte-sum\n", "SET m 1\n:answer bucket m", "5", "4"),
        ("SET a 1\n", "MSET i 2 q 3\n:answer chain a", "3", "2"),
        ("SADD s x 63 19\n", "SMEMBERS s", "19, 63, x", "19, 63"),
        ("HSET h a 1 b 2\n", "HGETALL h", "b 2 a 1", "a 2 b 1"),
        ("RPUSH l 63 19\n", "LRANGE l 0 -1", "63, 19", "19, 63"),
        ("RPUSH l 63 19\n", "LRANGE l 0 -1\n:answer members", "19, 63", "19"),
        ("SET k time\n", "GET k", "time", "ping"),
        ("SET k word\n", "INCR k", "an error", "1"),
        ("", ":choices Red | Dark green\n:answer is dark green", "b", "red"),
        ("SET k b\n", ":choices b | a\nGET k", "1", "a"),
    ] {
        let source = format!("{before}:ask Which?\n{after}\n:say Next");
        shows(Class::at_exercise(&source).types(right), "✓ Right");
        shows(Class::at_exercise(&source).types(wrong), "✗ You said");
        let mut key = AnswerKey::of(&script(&source), Limits::DEFAULT).unwrap();
        assert_eq!(
            [key.mark(&[(1, right)]), key.mark(&[(1, wrong), (1, right)])],
            [[true], [false]],
            "{after}"
        );
    }
}

#[test]
fn a_whole_command_still_runs_while_a_question_is_open_and_other_words_must_be_a_choice() {
    let mut class = Class::at_exercise("SET k 7\n:ask Which?\n:choices 7 | 8\nGET k");
    shows(class.types("DBSIZE\nSET k 8"), "(integer) 1");
    shows(class.types("9"), "not one of the choices");
    shows(class.types("7"), "✓ Right");
    assert_eq!(class.answers(), ["7"]);
}

#[test]
fn a_choice_a_key_and_a_bucket_can_be_clicked() {
    shows(
        Class::at_exercise(":ask Which?\n:choices Red | Green\n:answer is B").clicks("Green"),
        "✓ Right",
    );
    let mut class =
        Class::at_exercise(&format!(":view lru\n{CACHE}:ask Which?\nSET dan 4\n:answer victim"));
    shows(class.clicks("bob"), "✗ You said bob. It is ann");
    let mut class = Class::at_exercise(&format!(
        ":view lru\n{CACHE}:ask Which?\nMSET dan 4 eve 5\n:answer evicted"
    ));
    class.clicks("bob");
    shows(class.clicks("ann"), "> bob ann");
    shows(class.presses(KeyCode::Enter), "✓ Right");
    let source =
        ":view buckets\nCONFIG SET hash-function byte-sum\n:ask Which?\nSET m 1\n:answer bucket m";
    shows(Class::at_exercise(source).clicks(" 5 "), "✓ Right: 5");
}

#[test]
fn the_picture_does_not_give_an_open_question_away() {
    for (view, giveaway) in [("lru", "next to go"), ("buckets", "mod 8")] {
        let source = format!(":view {view}\n{CACHE}:ask Which?\nSET dan 4\n:answer victim");
        shows(Class::at(2, &source).settle(), giveaway);
        assert!(!Class::at(3, &source).settle().contains(giveaway));
    }
}

#[test]
fn a_wrong_guess_is_followed_by_the_steps_that_show_why_and_a_right_one_is_not() {
    let source = format!("{CACHE}:ask Which?\nSET dan 4\n:answer victim\n:say Next");
    let mut class = Class::at_exercise(&source);
    shows(class.types("cat"), "Space shows why");
    let steps: Vec<String> = std::iter::repeat_with(|| class.presses(KeyCode::Char(' ')))
        .take(9)
        .take_while(|it| !it.contains("Next"))
        .collect();
    assert!(
        (2..=7).contains(&steps.len()) && steps.iter().all(|step| step.contains("✗ You said cat"))
    );
    assert!(
        steps.iter().any(|step| step.contains(" step ") && step.contains("evicted")),
        "{steps:#?}"
    );
    let mut class = Class::at_exercise(&source);
    class.types("ann");
    shows(class.presses(KeyCode::Char(' ')), "Next");
}

#[test]
fn checking_a_goal_changes_nothing() {
    let mut class = Class::at_exercise(&format!("{CACHE}{TASK}"));
    shows(class.types("GET bob"), "Not yet");
    let mut plain = Class::at(9, &format!("{CACHE}GET bob"));
    plain.settle();
    assert!(class.app.workbench.world() == plain.app.workbench.world());
}

#[test]
fn a_task_can_be_failed_hinted_retried_and_solved_in_the_students_own_way() {
    let mut class = Class::at_exercise(&format!("{CACHE}{TASK}"));
    shows(class.types("GTE ann\nGET\nGET bob"), "1 of 2 used");
    shows(class.types(":undo"), "0 of 2 used");
    shows(class.types(":retry\nGET bob\nEXISTS ann"), "✗ EXISTS ann eve is 1, not 2");
    shows(class.types(":hint\n:hint"), "Hint 2 of 2: Read it.");
    shows(class.types("TOUCH ann"), "✓ Solved, in 1 command.");
    assert_eq!(class.answers(), ["GET bob\nEXISTS ann", "TOUCH ann"]);
    shows(class.presses(KeyCode::Char(' ')), "One solution: GET ann");
    class.types(":step 2");
    assert!(
        class.beat() == 8 && class.app.take_failures().is_empty() && class.answers().is_empty()
    );
}

#[test]
fn the_lessons_own_solution_is_not_played_back_to_a_student_who_gave_it() {
    let mut class = Class::at_exercise(&format!("{CACHE}{TASK}"));
    class.types("get ann");
    shows(class.presses(KeyCode::Char(' ')), "After");
}

#[test]
fn going_back_to_before_a_task_begins_it_again() {
    for lines in [
        ":undo",
        "GET bob\n:undo\n:undo",
        "GET bob\n:back command\n:back command\n:back command\n:branch",
        "GET bob\nGET bob\n:back command\n:branch",
    ] {
        let mut class = Class::at_exercise(&format!("{CACHE}{TASK}"));
        let start = class.app.workbench.world().clone();
        shows(class.types(lines), "0 of 2 used");
        assert!(*class.app.workbench.world() == start, "{lines}");
    }
}

#[test]
fn only_attempts_that_keep_the_rules_and_come_before_the_solution_are_marked_right() {
    let mut key = AnswerKey::of(&script(&format!("{CACHE}{TASK}")), Limits::DEFAULT).unwrap();
    assert_eq!(key.answer(1).unwrap(), "GET ann");
    for (attempts, is_right) in [
        (&["GET bob", "GTE x\nGET bob\nTOUCH ann"][..], true),
        (&[], false),
        (&["", "GET ann"], false),
        (&["PING\nPING\nGET ann"], false),
        (&["CONFIG SET maxmemory 0"], false),
        (&[":save x\nGET ann"], false),
        (&["GET ann", "CONFIG SET maxmemory 0\n:fill 5000000"], true),
    ] {
        let attempts = Vec::from_iter(attempts.iter().map(|&text| (1, text)));
        assert_eq!(key.mark(&attempts), [is_right], "{attempts:?}");
    }
}

#[test]
fn an_answer_is_kept_whatever_line_comes_after_it() {
    for line in [":stop", ":goto 1"] {
        let mut class = Class::at_exercise(&format!("{CACHE}{TASK}"));
        class.types(&format!("GET ann\n{line}"));
        assert_eq!(class.answers(), ["GET ann"], "{line}");
    }
}

#[test]
fn a_task_may_fill_as_many_keys_as_the_docs_say_and_no_more() {
    let task = |keys| format!(":task Go.\n:then :fill {keys}\n:goal GET a = 1\n:solution SET a 1");
    shows(Class::at_exercise(&task(100_000)).types("SET a 1"), "Solved");
    let mut class = Class::at_exercise(&task(5_000_000));
    shows(class.types("SET a 1"), "fewer keys");
    assert!(class.app.workbench.engine().keyspace().is_empty());
}

#[test]
fn nothing_that_a_student_does_breaks_the_lessons_own_claims() {
    let lines = [
        "GET cat",
        "SET e 1",
        "FLUSHALL",
        "MULTI",
        "BLPOP x 0",
        "SUBSCRIBE c",
        "SELECT 3",
        "b",
        "5",
        ":undo",
        ":retry",
        ":hint",
        ":solution",
        ":branch",
        ":back 3",
        ":wait 9s",
        ":client eve",
        ":crash",
        ":step 2",
        ":step 3",
        ":slow on",
        ":inspect a",
        ":say Mine",
        ":ask Mine?",
        ":goto 9",
        ":goto",
        ":view heap",
    ];
    let keys =
        [KeyCode::PageDown, KeyCode::PageUp, KeyCode::Enter, KeyCode::Char(' '), KeyCode::Esc];
    let with_tasks = lessons::all().into_iter().filter(|lesson| lesson.source.contains("\n:task "));
    for (lesson, seed) in
        with_tasks.flat_map(|lesson| seeds(3).map(move |seed| (lesson.clone(), seed)))
    {
        let (mut class, mut random) = (Class::at(1, lesson.source), Random::new(seed));
        for _ in 0..120 {
            match random.below(2 * lines.len()) {
                line if line < lines.len() => {
                    class.app.handle(&Event::Paste(format!("{}\n", lines[line])))
                }
                key => press(&mut class.app, keys[key % keys.len()]),
            }
            class.lets_pass(random.below(3000) as u64);
            if random.below(8) == 0 {
                screen(&mut class.app, random.below(110) as u16, random.below(34) as u16);
            }
        }
        class.presses(KeyCode::Esc);
        class.settle();
        class.types(":step 1000");
        let failures = Vec::from_iter(class.app.take_failures().iter().map(ToString::to_string));
        assert!(failures.is_empty(), "{} with seed {seed}: {failures:?}", lesson.name);
        assert!(
            class.app.workbench.lesson_status().unwrap().is_over(),
            "{} with seed {seed}",
            lesson.name
        );
    }
}
