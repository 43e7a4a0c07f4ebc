//! What changes with the language, and what must not.

mod command_line;
mod screens;

use keyglass::script::{LessonHash, Opening, Script, lessons};
use keyglass::words::Language;
use keyglass::workbench::{AnswerKey, Limits};

use crate::support::{app, run, screen, type_lines, workbench};

const LESSON: &str = include_str!("../saved/translated-2.redis");

fn parse(source: &str) -> Result<Script, String> {
    Script::parse("t", source.as_bytes(), Opening::default()).map_err(|error| error.to_string())
}

fn without_translations(source: &str) -> String {
    source.lines().filter(|line| !line.starts_with(":ko ")).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn translations_change_neither_the_beats_nor_the_hash() {
    let [both, english] = [LESSON, &without_translations(LESSON)].map(|it| parse(it).unwrap());
    assert_eq!((both.hash, both.outline.beats), (english.hash, english.outline.beats));
    assert_ne!(both.hash, LessonHash::of(LESSON.replace("Two", "2").as_bytes()));
}

#[test]
fn a_translation_that_fits_no_line_is_refused_at_its_own() {
    for (source, fault) in [
        ("SET a 1\n:ko 가", "t:2: :ko belongs in a script, under"),
        (":ko 가\n:say a", "t:1: :ko belongs"),
        (":say a\n:ko 가\n:KO 나", "t:3: The line above has a :ko line already"),
        (":ask a\n:choices 1 | 2\n:ko 1 | 2 | 3", "t:3: The line above has 2 choices, and its"),
    ] {
        let error = parse(source).unwrap_err();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[test]
fn a_lesson_written_in_korean_takes_english_as_its_translation() {
    let mut app = app();
    app.start_lesson(parse(":say 안녕하세요\n:en Hello there").unwrap()).unwrap();
    assert!(screen(&mut app, 80, 24).contains("Hello there"));
    type_lines(&mut app, ":lang ko");
    assert!(screen(&mut app, 80, 24).contains("안녕하세요"));
}

#[test]
fn a_guess_in_either_language_gets_the_same_mark_under_both() {
    for language in Language::ALL {
        language.choose();
        let mut key = AnswerKey::of(&parse(LESSON).unwrap(), Limits::DEFAULT).unwrap();
        for right in ["the older", "오래된 것", "오래된것", "A", "ㅁ"] {
            assert_eq!(key.mark(&[(1, right), (2, "1개")]), [true, true], "{right}");
        }
        for wrong in ["the newer", "새 것", "ㅠ"] {
            assert_eq!(key.mark(&[(1, wrong), (2, "2개")]), [false, false], "{wrong}");
        }
    }
}

#[test]
fn a_saved_lesson_keeps_both_languages_and_is_the_same_under_either() {
    let [english, korean] = Language::ALL.map(|language| {
        language.choose();
        let mut app = app();
        app.start_lesson_at(parse(LESSON).unwrap(), 2).unwrap();
        app.workbench.as_script().unwrap()
    });
    assert_eq!(english, korean);
    assert!(korean.contains(":say Two jobs wait.\n:ko 작업 두 개가 기다립니다.\n"), "{korean}");
}

#[test]
fn replies_are_the_same_in_every_language() {
    let lines =
        "COMMAND DOCS\nOBJECT HELP\nCLIENT HELP\nCONFIG SET expiry x\nNOPE\n:lock a\n:unlock b";
    let [english, korean] = Language::ALL.map(|it| it.during(|| run(&mut workbench(), lines)));
    assert_eq!(english, korean);
}

#[test]
fn expect_step_takes_the_same_words_under_any_language() {
    let checks = ":expect-step table-found key=a\n:expect-step bucket\n:expect-step 버킷";
    for language in Language::ALL {
        language.choose();
        let mut bench = workbench();
        assert_eq!(run(&mut bench, &format!("SET a 1\nGET a\n{checks}")), ["OK", "\"1\""]);
        assert!(run(&mut bench, ":expect-step 축출")[0].starts_with("error: "));
    }
}

#[test]
fn every_word_of_a_built_in_lesson_has_its_translation() {
    for lesson in lessons::all() {
        let lines = Vec::from_iter(lesson.source.lines().chain([""]));
        for (index, pair) in lines.windows(2).enumerate() {
            let is_prose = [":say ", ":ask ", ":task ", ":hint ", ":section "]
                .iter()
                .any(|directive| pair[0].starts_with(directive));
            let is_translated = pair[1].starts_with(":ko ");
            assert!(is_translated || !(is_prose || index == 0), "{}: {}", lesson.name, pair[0]);
        }
    }
}
