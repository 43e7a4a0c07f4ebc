//! The screen in Korean.

use keyglass::script::lessons::{self, Lesson};
use keyglass::ui::App;
use keyglass::ui::event::KeyCode;
use keyglass::words::Language::{self, English, Korean};

use crate::support::{app, press, screen, type_lines};

/// What each PageDown of a lesson shows in the language `shown`, when it is played in `played`.
fn screens(name: &str, played: Language, shown: Language) -> Vec<String> {
    played.choose();
    let (mut app, mut screens) = (app(), Vec::new());
    app.start_lesson(lessons::find(name).unwrap().script().unwrap()).unwrap();
    while !app.workbench.lesson_status().unwrap().is_over() || !app.has_finished_playing() {
        press(&mut app, KeyCode::PageDown);
        app.update(0);
        screens.push(shown.during(|| screen(&mut app, 80, 24)));
    }
    assert_eq!(app.take_failures(), []);
    screens
}

/// Thousands of keys or requests take an unoptimised build minutes, and show no other words.
fn is_light(lesson: &Lesson) -> bool {
    let is_heavy = |line: &str| {
        let is_bulk = line.starts_with(":fill") || line.starts_with("EVAL");
        line.starts_with(":traffic") || (is_bulk && (line.contains("000") || line.contains("999")))
    };
    !lesson.source.lines().any(is_heavy)
}

/// Text that was rendered too early would stay in the language in which it was made.
#[test]
fn a_lesson_looks_the_same_whenever_its_language_was_chosen() {
    for lesson in lessons::all().into_iter().filter(is_light) {
        let [switched, throughout] = [English, Korean].map(|it| screens(lesson.name, it, Korean));
        assert_eq!(switched.len(), throughout.len(), "{}", lesson.name);
        for (switched, throughout) in switched.iter().zip(&throughout) {
            assert!(switched == throughout, "{}:\n{switched}\n{throughout}", lesson.name);
        }
    }
}

fn on_a_past_step() -> App {
    let mut app = app();
    type_lines(&mut app, "CONFIG SET maxmemory 16\nSET 사과 1\nSET 수박 2 EX 9\nSET 귤 3\n:back 4");
    app
}

#[test]
fn lang_changes_a_past_step_and_stays_on_it() {
    let (mut app, korean) =
        (on_a_past_step(), Korean.during(|| screen(&mut on_a_past_step(), 80, 24)));
    let english = screen(&mut app, 80, 24);
    type_lines(&mut app, ":lang ko");
    assert_eq!(screen(&mut app, 80, 24), korean);
    insta::assert_snapshot!(korean);
    type_lines(&mut app, ":lang en");
    assert_eq!(screen(&mut app, 80, 24), english);
}

#[test]
fn the_overview_and_the_help_in_korean() {
    let mut app = on_a_past_step();
    type_lines(&mut app, ":now\n:lang ko");
    insta::assert_snapshot!("overview", screen(&mut app, 80, 24));
    type_lines(&mut app, ":lang en\n:help\n:lang ko");
    insta::assert_snapshot!("help", screen(&mut app, 80, 24));
}

#[test]
fn an_unknown_language_is_refused_with_the_list() {
    let mut app = app();
    type_lines(&mut app, ":lang fr");
    assert!(screen(&mut app, 160, 48).contains("ko (한국어)"));
    assert_eq!(Language::current(), English);
}
