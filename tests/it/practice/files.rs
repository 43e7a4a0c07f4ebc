//! `practice` as plain text, the files that it writes, and `grade`.

use std::fs;
use std::path::Path;

use keyglass::answers::{Answer, Exercise, Header, LessonHash};
use keyglass::practice::{ProblemSet, TOPICS};
use keyglass::script::{Opening, lessons};
use tempfile::tempdir;

use super::right_answers;
use crate::support::keyglass;

const SAVED: &str = include_str!("../../saved/answers-1.txt");

/// The exit code, standard output and standard error.
fn run(folder: &Path, args: &[&str], input: &str) -> (i32, String, String) {
    let output = keyglass(folder, args, input.as_bytes());
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn grade(folder: &Path, files: &[(&str, &[u8])], options: &[&str]) -> (i32, String, String) {
    files.iter().for_each(|(name, contents)| fs::write(folder.join(name), contents).unwrap());
    let names: Vec<&str> = files.iter().map(|(name, _)| *name).collect();
    run(folder, &[&["grade"], options, &names].concat(), "")
}

/// The right answers to these problems, one on each line.
fn solutions(topic: &str, seed: u64, numbers: std::ops::RangeInclusive<usize>) -> String {
    let set = ProblemSet::new(topic, seed, *numbers.end()).unwrap();
    let answers = numbers.flat_map(|number| right_answers(&set.problem(number).unwrap()));
    answers.map(|answer| answer + "\r\n").collect()
}

#[test]
fn with_no_topic_they_are_listed_and_a_wrong_one_is_named() {
    let folder = tempdir().unwrap();
    let (code, listing, _) = run(folder.path(), &["practice"], "");
    let names: Vec<&str> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let topics = "buckets resize eviction lfu heap ttl probing skiplist transactions";
    assert_eq!((code, &*names.join(" ")), (0, topics));
    for (args, cause) in [
        (&["haep"][..], "did you mean heap?"),
        (&["heap", "--count", "0"], "from 1 to 100"),
        (&["heap", "--preset", "redis"], "no --preset"),
        (&["heap", "--answers", "none/a.txt"], "cannot write none/a.txt"),
    ] {
        let (code, out, errors) = run(folder.path(), &[&["practice"], args].concat(), "");
        assert!(code == 1 && out.is_empty() && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_same_problems_again() {
    let folder = tempdir().unwrap();
    let (_, first, _) = run(folder.path(), &["practice", "ttl"], "skip\n");
    let again: Vec<&str> =
        first.lines().last().unwrap().split(" keyglass ").nth(1).unwrap().split(' ').collect();
    assert_eq!(run(folder.path(), &again, "skip\n").1, first);
}

#[test]
fn every_topic_is_answered_as_text_and_graded_the_same() {
    let folder = tempdir().unwrap();
    let mut rows = "file,name,exercise,score,out_of\n".to_owned();
    for name in TOPICS.iter().map(|topic| topic.name) {
        let args =
            ["practice", name, "--seed", "7", "--count", "4", "--answers", name, "--name", "Ada"];
        let input = format!("what?\n\nskip\n{}", solutions(name, 7, 2..=4));
        let (code, out, _) = run(folder.path(), &args, &input);
        assert!(code == 0 && out.contains("You solved 3 of 4.") && !out.contains('\x1b'), "{out}");
        rows += &format!("{name},Ada,{name} --seed 7,3,4\n");
    }
    let names = TOPICS.iter().map(|topic| topic.name);
    let args: Vec<&str> = ["grade", "--csv"].into_iter().chain(names).collect();
    assert_eq!(run(folder.path(), &args, ""), (0, rows, String::new()));
}

#[test]
fn a_file_has_only_what_was_typed_and_is_continued_but_never_overwritten() {
    let folder = tempdir().unwrap();
    let (path, start) = (folder.path().join("a.txt"), ["practice", "heap", "--answers", "a.txt"]);
    let name = "김 \"Ada\" O'Neil";
    let first = [&start[..], &["--seed", "1", "--count", "3", "--name", name]].concat();
    let (_, out, _) = run(folder.path(), &first, "pea\nBAT\nstop\nnut\n");
    assert!(out.contains("You stopped after 1 of 3, and solved 1."), "{out}");
    let unfinished = fs::read_to_string(&path).unwrap();
    for other in [["--seed", "2"], ["--count", "4"], ["--name", "Bob"]] {
        let (code, _, errors) = run(folder.path(), &[&start[..], &other].concat(), "skip\n");
        assert!(code == 1 && errors.contains("left as it is"), "{errors}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), unfinished);

    fs::write(&path, unfinished.trim_end()).unwrap();
    let (_, out, _) = run(folder.path(), &start, "egg\noak, bat, ant, emu, jam, cod, ivy\n");
    assert!(out.contains("You solved 2 of 3.") && !out.contains("Problem 1"), "{out}");
    for contents in [SAVED, "my essay\n"] {
        assert_eq!(run(folder.path(), &start, "skip\n").0, 1);
        assert_eq!(fs::read_to_string(&path).unwrap(), contents);
        fs::write(&path, "my essay\n").unwrap();
    }
}

#[test]
fn a_file_of_format_1_keeps_its_mark_through_editors_and_mail() {
    let folder = tempdir().unwrap();
    let resaved = [
        SAVED.to_owned(),
        format!("\u{feff}{}", SAVED.replace('\n', "\r\n")),
        SAVED.replace('\n', "\r"),
        format!("\n# for Monday\n{}", SAVED.replace('\n', "  \n\n\t")),
    ];
    for contents in resaved {
        let (code, out, _) = grade(folder.path(), &[("a", contents.as_bytes())], &["--csv"]);
        let row = "a,\"김 \"\"Ada\"\" O'Neil\",heap --seed 1,2,3";
        assert_eq!((code, out.lines().nth(1)), (0, Some(row)));
    }
}

#[test]
fn a_second_try_added_by_hand_earns_nothing() {
    let folder = tempdir().unwrap();
    let more: String =
        solutions("heap", 1, 2..=2).lines().map(|it| format!("answer 2 {it}\n")).collect();
    let (_, out, _) =
        grade(folder.path(), &[("a", (SAVED.to_owned() + &more).as_bytes())], &["--csv"]);
    assert!(out.ends_with(",2,3\n"), "{out}");
}

#[test]
fn a_damaged_file_is_named_with_its_cause_and_the_rest_are_marked() {
    let folder = tempdir().unwrap();
    let utf16: Vec<u8> = SAVED.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let edited = |from: &str, to: &str| SAVED.replace(from, to).into_bytes();
    let damaged = [
        (Vec::new(), "not an answer file"),
        (utf16, "not UTF-8"),
        (SAVED.as_bytes()[..SAVED.len() - 4].to_vec(), "bad:11: "),
        (edited("answers 1", "answers 2"), "newer keyglass"),
        (edited("count 3", "count 3\nscore 3"), "bad:6: an answer file has no such line: score 3"),
        (edited("count 3", "count 99999999"), "from 1 to 100"),
        (edited("seed 1\n", ""), "no seed line"),
        (edited("seed 1", "seed \x1b[2J"), "\\x1b[2J"),
        (edited("answer 3 ", "answer\u{a0}3 "), "no-break spaces"),
        (edited("ivy\"", "ivy\" I think"), "one text in straight double quotes"),
        (edited("heap", "streams"), "no topic streams"),
        (edited("answer 3", "answer 4"), "question 4"),
        (SAVED.repeat(2).into_bytes(), "a second answer file"),
        (vec![b'\n'; (4 << 20) + 1], "limit of 4 MiB"),
    ];
    for (contents, cause) in damaged {
        let files = [("bad", &contents[..]), ("good", SAVED.as_bytes())];
        let (code, out, errors) = grade(folder.path(), &files, &["--csv"]);
        assert!(errors.starts_with("keyglass: bad") && errors.contains(cause), "{cause}: {errors}");
        assert!(code == 1 && out.lines().count() == 2 && out.contains("\ngood,"), "{out}");
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_and_on_a_terminal() {
    let folder = tempdir().unwrap();
    for (name, cell) in [
        ("=cmd|' /C calc'!A0", "'=cmd|' /C calc'!A0"),
        (" @SUM(1,2)", "\"' @SUM(1,2)\""),
        ("-1;+2", "'-1;'+2"),
        ("\t=1\x1b[2J", "\\t=1\\x1b[2J"),
        ("Jean-Luc", "Jean-Luc"),
    ] {
        _ = fs::remove_file(folder.path().join("=a"));
        run(
            folder.path(),
            &["practice", "ttl", "--seed", "1", "--answers", "=a", "--name", name],
            "",
        );
        let (_, out, _) = run(folder.path(), &["grade", "--csv", "=a"], "");
        assert_eq!(out.lines().nth(1), Some(&*format!("'=a,{cell},ttl --seed 1,0,6")));
    }
}

#[test]
fn the_report_names_the_questions_most_often_missed() {
    let folder = tempdir().unwrap();
    let cut = &SAVED[..SAVED.find("answer 3").unwrap()];
    let (_, out, _) = grade(folder.path(), &[("a", SAVED.as_bytes()), ("b", cut.as_bytes())], &[]);
    let missed = "Most often missed:\n  2 of 2  heap, question 2: Sift down\n  \
                  1 of 2  heap, question 3: Predict the array\n";
    assert!(out.starts_with("file  name") && out.ends_with(missed), "{out}");

    let other_seed = SAVED.replace("seed 1", "seed 2");
    let (_, out, _) =
        grade(folder.path(), &[("a", SAVED.as_bytes()), ("b", other_seed.as_bytes())], &[]);
    assert!(out.contains("  2 of 2  heap: Sift down\n"), "{out}");
}

#[test]
fn the_help_says_that_marks_are_for_practice() {
    for command in ["practice", "grade"] {
        let (_, help, _) = run(Path::new("."), &[command, "--help"], "");
        let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            help.contains("for practice, and not for exams, since a student can ask the engine")
        );
    }
}

const LESSON: &str = "SET a 1\n:ask What does INCR reply?\nINCR a\n\
                      :task Make a 5.\n:limit 2\n:goal GET a = 5\n:solution SET a 5\n";

fn lesson_answers(name: &str, source: &str, answers: &[(usize, &str)]) -> Vec<u8> {
    let (Opening { preset, seed, .. }, hash) =
        (Opening::default(), LessonHash::of(source.as_bytes()));
    let exercise = Exercise::Lesson { name: name.to_owned(), hash, preset, seed };
    let lines = answers
        .iter()
        .map(|&(question, text)| Answer { question, text: text.to_owned() }.to_string());
    (Header { name: "Ada".to_owned(), exercise }.to_string() + &lines.collect::<String>())
        .into_bytes()
}

#[test]
fn a_lesson_is_known_by_its_text_and_played_again_with_each_files_answers() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("renamed.redis"), LESSON.replace('\n', "\r\n")).unwrap();
    fs::write(folder.path().join("edited.redis"), LESSON.replace("a 1", "a 2")).unwrap();
    let answers = |answers| lesson_answers("week1.redis", LESSON, answers);
    let contents = [
        include_bytes!("../../saved/lesson-answers-1.txt").to_vec(),
        answers(&[(1, "3"), (1, "2"), (2, "INCR a\nINCR a\nINCR a")]),
        answers(&[(2, ":save stolen.redis\nSET a 5"), (2, "SETRANGE b 500000000 x\nSET a 5")]),
    ];
    let files = [("a", &*contents[0]), ("b", &*contents[1]), ("c", &*contents[2])];
    let options =
        ["--csv", "--lesson", "edited.redis", "--lesson", "renamed.redis", "--memory-limit", "64"];
    let rows = "file,name,exercise,score,out_of\n\
                a,Ada,renamed.redis,2,2\nb,Ada,renamed.redis,0,2\nc,Ada,renamed.redis,0,2\n";
    assert_eq!(grade(folder.path(), &files, &options), (0, rows.to_owned(), String::new()));
    assert!(!folder.path().join("stolen.redis").exists());
    for (options, cause) in
        [(&[][..], "with --lesson"), (&["--lesson", "edited.redis"], "same text")]
    {
        let (code, _, errors) = grade(folder.path(), &files[..1], options);
        assert!(
            code == 1 && errors.contains("a: it answers week1.redis") && errors.contains(cause)
        );
    }
}

#[test]
fn a_built_in_lesson_is_found_by_itself() {
    let (folder, lesson) = (tempdir().unwrap(), lessons::find("no-rollback").unwrap());
    let contents = lesson_answers("any name", lesson.source, &[(1, "queued")]);
    let (code, out, _) = grade(folder.path(), &[("a", &contents)], &["--csv"]);
    assert!(code == 0 && out.contains("\na,Ada,no-rollback,1,"), "{out}");
}
