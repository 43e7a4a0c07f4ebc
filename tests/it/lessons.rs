//! Every built-in lesson is true, and reads on a projector.

use crossterm::event::KeyCode;
use keyglass::script::directive::Expectation;
use keyglass::script::{Directive, Line, lessons};
use keyglass::words::text::wrap;

use crate::support::{app, press, screen};

/// The lesson pane at 80×24.
const COLUMNS: usize = 44;
const ROWS: usize = 5;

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
    assert!(lessons::listing().iter().all(|line| line.chars().count() <= 76));
}

#[test]
fn every_lesson_checks_itself_fits_the_pane_and_ends_on_real_redis() {
    for lesson in lessons::all() {
        let script = lesson.script().unwrap();
        assert!(
            script.has(|directive| matches!(directive, Directive::Expect(..))),
            "{}",
            lesson.name
        );
        let mut last_said = "";
        for line in &script.lines {
            let (text, room) = match &line.line {
                Line::Directive(Directive::Say(text)) => (text, ROWS),
                // The verdict takes a row.
                Line::Directive(Directive::Ask(text)) => (text, ROWS - 1),
                _ => continue,
            };
            assert!(
                wrap(text, COLUMNS).len() <= room,
                "{}:{} is too long",
                lesson.name,
                line.number
            );
            last_said = text;
        }
        assert!(last_said.contains("Redis"), "{} does not end on what Redis does", lesson.name);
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
        let (lines, mut is_open) = (lesson.script().unwrap().lines, false);
        for pair in lines.windows(2) {
            let is_checked = matches!(
                pair[1].line,
                Line::Directive(Directive::Expect(
                    Expectation::Reply | Expectation::PartOfReply,
                    _
                ))
            );
            match &pair[0].line {
                Line::Directive(Directive::Ask(_)) => is_open = true,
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
