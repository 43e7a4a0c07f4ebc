//! Every built-in lesson is true, and reads on a projector.

use keyglass::script::directive::Expectation;
use keyglass::script::outline::{Form, narrates};
use keyglass::script::{Directive, Line, lessons};
use keyglass::ui;
use keyglass::ui::event::KeyCode;
use keyglass::words::{Language, text};
use keyglass::workbench::Limits;

use crate::support::{app, press, screen};

#[test]
fn every_file_is_listed_in_a_place_of_its_own() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/lessons")).unwrap();
    let lessons = lessons::all();
    assert_eq!(
        files.count(),
        lessons.len(),
        "a header is malformed, or src/script/lessons.rs needs a touch"
    );
    assert!(lessons.windows(2).all(|pair| pair[0].place != pair[1].place));
    for listing in Language::ALL.map(|language| language.during(lessons::listing)) {
        assert!(listing.iter().all(|line| text::width(line) <= 76));
    }
}

#[test]
fn every_lesson_passes_check_backs_its_claims_and_ends_on_real_redis() {
    for lesson in lessons::all() {
        let script = lesson.script().unwrap();
        let faults =
            Vec::from_iter(ui::check(&script, Limits::DEFAULT).iter().map(ToString::to_string));
        assert!(faults.is_empty(), "{faults:#?}");
        assert!(
            script.has(|directive| matches!(directive, Directive::Expect(..))),
            "{}",
            lesson.name
        );
        let last_said = script.lines.iter().rfind(|line| narrates(&line.line)).unwrap();
        assert!(
            last_said.text.contains("Redis"),
            "{} does not end on what Redis does",
            lesson.name
        );
    }
}

#[test]
fn every_chapter_has_a_title_and_ends_with_tasks() {
    for chapter in lessons::all().chunk_by(|one, next| one.place.0 == next.place.0) {
        let last = chapter.last().unwrap();
        let exercises = last.script().unwrap().outline.exercises;
        assert!(
            exercises.iter().any(|exercise| matches!(exercise.form, Form::Task(_))),
            "{}",
            last.name
        );
        assert!(!last.chapter_title().to_string().is_empty(), "{}", last.name);
    }
}

#[test]
fn every_lesson_opens_with_words() {
    for lesson in lessons::all() {
        let mut app = app();
        app.start_lesson(lesson.script().unwrap()).unwrap();
        assert!(app.workbench.has_just_narrated(), "{} opens on an empty pane", lesson.name);
    }
}

#[test]
fn the_reply_that_answers_a_question_is_one_that_the_lesson_checks() {
    for lesson in lessons::all() {
        let (script, mut is_open) = (lesson.script().unwrap(), false);
        let has_own_answer = |line| {
            script.outline.exercises.iter().any(|exercise| {
                exercise.line == line
                    && matches!(&exercise.form, Form::Question(it) if it.answer.is_some())
            })
        };
        for pair in script.lines.windows(2) {
            let is_checked = matches!(
                pair[1].line,
                Line::Directive(Directive::Expect(
                    Expectation::Reply | Expectation::PartOfReply,
                    _
                ))
            );
            match &pair[0].line {
                Line::Directive(Directive::Ask(_)) => is_open = !has_own_answer(pair[0].number),
                Line::Command(_) if is_checked => is_open = false,
                // Its plain OK is passed over.
                Line::Command(words) if &*words[0] == b"SET" => {}
                Line::Command(_) | Line::Directive(Directive::Say(_)) => {
                    assert!(!is_open, "{}:{} leaves a question open", lesson.name, pair[0].number)
                }
                _ => {}
            }
        }
    }
}

#[test]
fn every_lesson_plays_to_its_end_with_each_expectation_met() {
    for lesson in lessons::all() {
        let mut app = app();
        app.start_lesson(lesson.script().unwrap()).unwrap();
        while !app.workbench.lesson_status().unwrap().is_over() || !app.has_finished_playing() {
            press(&mut app, KeyCode::PageDown);
            app.update(0);
        }
        assert_eq!(app.take_failures(), []);
        assert!(screen(&mut app, 80, 24).contains("Redis"), "{}", lesson.name);
    }
}
