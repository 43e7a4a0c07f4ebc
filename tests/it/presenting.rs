//! Playing a lesson.

mod authoring;
mod class;
mod exercises;
mod steering;

use keyglass::script::directive::View;
use keyglass::script::{Opening, Script};
use keyglass::trace::{Panel, Slot};
use keyglass::ui::App;
use keyglass::ui::event::KeyCode;

use crate::support::{app, control, press, screen, type_lines};

const LESSON: &str =
    ":say First words\nSET a 1\n:ask What is a?\nGET a\n:expect \"1\"\n:say Last words";

fn start(app: &mut App) {
    app.start_lesson(Script::parse("demo", LESSON.as_bytes(), Opening::default()).unwrap())
        .unwrap();
}

/// A command takes one press to start appearing, and another to skip the rest of its typing.
fn go_on(app: &mut App, presses: usize) -> String {
    (0..presses).for_each(|_| press(app, KeyCode::PageDown));
    screen(app, 80, 24)
}

#[test]
fn a_lesson_waits_and_its_commands_appear_as_if_typed() {
    let mut app = app();
    start(&mut app);
    app.update(60_000);
    assert!(go_on(&mut app, 1).contains("First words"));
    app.update(60_130);
    assert!(
        screen(&mut app, 80, 24).contains("│ > SET ")
            && app.workbench.engine().keyspace().is_empty()
    );
    app.update(62_000);
    assert_eq!((app.workbench.engine().keyspace().len(), app.workbench.elapsed_ms()), (1, 0));
}

#[test]
fn a_prediction_is_judged_by_the_next_reply() {
    for (guess, verdict) in [("1", "✓ Right: \"1\""), ("nil", "✗ You said nil. It is \"1\"")] {
        let mut app = app();
        start(&mut app);
        assert!(go_on(&mut app, 3).contains("type a guess"));
        type_lines(&mut app, guess);
        assert!(go_on(&mut app, 1).contains(verdict));
    }
}

#[test]
fn the_presenters_own_commands_are_taken_back() {
    let mut app = app();
    start(&mut app);
    go_on(&mut app, 2);
    let own_state = app.workbench.world().clone();
    type_lines(&mut app, "SET a 2\n:preset redis\n:wait 1h\n:undo\n:undo\n:undo\n:undo");
    assert!(go_on(&mut app, 1).contains("Back to the lesson"));
    assert!(*app.workbench.world() == own_state);
    assert!(go_on(&mut app, 4).contains("Last words") && app.take_failures().is_empty());
}

#[test]
fn going_back_brings_back_the_earlier_narration() {
    let mut app = app();
    start(&mut app);
    assert!(go_on(&mut app, 3).contains("What is a?"));
    press(&mut app, KeyCode::PageUp);
    assert!(screen(&mut app, 80, 24).contains("First words"));
}

#[test]
fn a_lesson_started_at_the_prompt_leaves_the_users_keys_alone() {
    let mut app = app();
    type_lines(&mut app, "SET mine 1");
    start(&mut app);
    go_on(&mut app, 2);
    type_lines(&mut app, ":stop\nKEYS *");
    assert!(screen(&mut app, 80, 24).contains("1) \"mine\""));
}

fn beats_done(app: &App) -> usize {
    app.workbench.lesson_status().unwrap().beats_done
}

pub fn start_with(app: &mut App, lesson: &str) {
    app.start_lesson(Script::parse("demo", lesson.as_bytes(), Opening::default()).unwrap())
        .unwrap();
}

#[test]
fn step_with_a_count_plays_that_many_beats_and_stops_at_the_end() {
    let mut app = app();
    start_with(&mut app, &format!(":say Go\n:wait 1h\n{}", "INCR c\n:view lru\n".repeat(14)));
    type_lines(&mut app, ":step 10");
    assert_eq!((beats_done(&app), app.workbench.elapsed_ms()), (11, 3_600_000));
    type_lines(&mut app, ":step 100000");
    assert!(beats_done(&app) == 16 && !app.is_busy() && app.take_failures().is_empty());
}

#[test]
fn a_branch_takes_the_replies_and_the_narration_back_with_the_panels() {
    let mut app = app();
    start_with(&mut app, ":say Early\nSET a 1\nSET second 2\n:say Late\nSET third 3\n:say End");
    type_lines(&mut app, ":step 4");
    let before = screen(&mut app, 120, 36);
    (0..3).for_each(|_| control(&mut app, 'p'));
    type_lines(&mut app, ":branch");
    let shown = screen(&mut app, 120, 36);
    assert!(shown.contains("Early") && shown.contains("> SET a 1"), "{shown}");
    assert!(
        ["Late", "second", "third"]
            .iter()
            .all(|later| before.contains(later) && !shown.contains(later)),
        "{shown}"
    );
    let back = go_on(&mut app, 1);
    assert!(back.contains("Late") && back.contains("> SET third 3"), "{back}");
}

#[test]
fn slow_motion_is_not_the_past_until_the_presenter_goes_back() {
    let mut app = app();
    start_with(&mut app, ":say Watch\n:slow on\nSET a 1 EX 5\n:say Done");
    let shown = go_on(&mut app, 3);
    assert!(
        shown.contains("step 2/") && shown.contains("2/3") && !shown.contains("PAST"),
        "{shown}"
    );
    press(&mut app, KeyCode::PageUp);
    assert!(screen(&mut app, 80, 24).contains("PAST"));
}

#[test]
fn an_inspection_lasts_through_narration_and_is_there_on_the_way_back() {
    let mut app = app();
    start_with(&mut app, "SET a 1\n:inspect a\n:say Look\nGET a\n:say Done");
    let is_open = |app: &App| {
        let moment = app.workbench.moment(&Default::default());
        moment.view == View::of(Panel::Entry) && moment.scene.window(Slot::Entry).is_some()
    };
    type_lines(&mut app, ":step 3");
    assert!(is_open(&app));
    type_lines(&mut app, ":step");
    assert!(!is_open(&app));
    control(&mut app, 'p');
    assert!(is_open(&app));
}

#[test]
fn ctrl_c_stops_a_lessons_wait_and_does_not_leave() {
    let mut app = app();
    start_with(&mut app, ":say Wait\n:wait 1h");
    go_on(&mut app, 2);
    assert!(app.workbench.progress().is_some());
    control(&mut app, 'c');
    assert!(app.workbench.progress().is_none() && !app.has_quit());
}
