//! Playing a lesson.

use crossterm::event::KeyCode;
use keyglass::script::{Opening, Script};
use keyglass::ui::App;

use crate::support::{app, press, screen, type_lines};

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
