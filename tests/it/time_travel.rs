//! Stepping, the clock, and undo.

use crossterm::event::KeyCode;

use crate::support::{app, press, run, screen, type_lines, workbench};

#[test]
fn a_past_step_looks_the_same_from_either_direction() {
    let mut app = app();
    type_lines(
        &mut app,
        ":fill 6 ttl 5s..9s\nSET more 1 EX 1\n:wait 2s\nZADD z 1 a 2 b\nGET key:0",
    );
    let present = screen(&mut app, 100, 30);
    let mut seen = vec![present];
    loop {
        press(&mut app, KeyCode::PageUp);
        match screen(&mut app, 100, 30) {
            shown if shown.contains("as far back") => break,
            shown => seen.push(shown),
        }
    }
    assert!(seen.len() > 50 && seen[1..].iter().all(|shown| shown.contains("PAST")));
    for expected in seen.iter().rev().skip(1) {
        press(&mut app, KeyCode::PageDown);
        assert_eq!(&screen(&mut app, 100, 30), expected);
    }
    press(&mut app, KeyCode::PageDown);
    assert!(screen(&mut app, 100, 30).contains("This is the present"));
}

#[test]
fn looking_at_the_past_holds_the_clock() {
    let mut app = app();
    type_lines(&mut app, "SET otp 1 EX 5\n:back");
    app.update(60_000);
    assert_eq!(app.workbench.elapsed_ms(), 0);
    type_lines(&mut app, ":now\n:speed 10");
    app.update(60_500);
    assert_eq!((app.workbench.elapsed_ms(), app.workbench.engine().keyspace().len()), (5000, 0));
}

#[test]
fn slow_plays_each_step_and_typing_does_not_wait_for_it() {
    let mut app = app();
    type_lines(&mut app, ":slow 500ms\nSET a 1");
    assert!(screen(&mut app, 80, 24).contains("step 1/"));
    app.update(500);
    assert!(screen(&mut app, 80, 24).contains("step 2/"));
    type_lines(&mut app, "SET b 2");
    assert_eq!(app.workbench.engine().keyspace().len(), 2);
    (2..20).for_each(|beat| app.update(beat * 500));
    assert!(!app.workbench.is_in_past());
}

#[test]
fn a_class_can_undo_a_write_and_try_reading_first() {
    let mut workbench = workbench();
    run(&mut workbench, "CONFIG SET maxmemory 4\nSET a 1\nSET b 2\nSET c 3");
    assert_eq!(
        run(&mut workbench, ":undo\nGET a\nSET c 3\nEXISTS a\nEXISTS b"),
        ["Undid SET c 3", "\"1\"", "OK", "(integer) 1", "(integer) 0"]
    );
}

#[test]
fn a_branch_goes_on_from_the_command_being_looked_at() {
    let mut workbench = workbench();
    run(
        &mut workbench,
        "SET a 1 EX 9\n:wait 2s\nSET b 2\n:wait 60s\nSET c 3\n:back command\n:back command\n:branch",
    );
    assert_eq!(
        run(&mut workbench, "MGET a b c\nTTL a"),
        ["1) \"1\"", "2) \"2\"", "3) (nil)", "(integer) 7"]
    );
}

#[test]
fn where_undo_cannot_work_it_says_why_and_stepping_still_does() {
    let mut workbench = workbench();
    assert_eq!(
        run(&mut workbench, ":undo\n:back"),
        ["Nothing to undo.", "Nothing has happened yet."]
    );
    let client = workbench.connect_remote("127.0.0.1:1".to_owned());
    assert!(run(&mut workbench, "SET a 1\n:undo")[1].contains("network clients are connected"));
    workbench.disconnect_remote(client);
    assert!(workbench.as_script().unwrap_err().to_string().contains("network clients"));
    assert_eq!(
        run(&mut workbench, "SET b 2\n:undo\nDBSIZE")[1..],
        ["Undid SET b 2", "(integer) 1"]
    );
    assert!(run(&mut workbench, ":fill 510000\nGET a\n:undo")[2].contains("stepping still works"));
    assert!(run(&mut workbench, ":back").is_empty() && workbench.is_in_past());
}

#[test]
fn the_films_stay_within_their_budget() {
    let mut workbench = workbench();
    for _ in 0..60 {
        run(&mut workbench, ":fill 130");
    }
    let bytes: usize = workbench.working_films().map(|kept| kept.film.bytes()).sum();
    assert!(workbench.working_films().count() < 60 && bytes <= 48 << 20, "{bytes}");
}

#[test]
fn after_a_short_burst_from_the_network_the_sentence_is_about_its_last_command() {
    let mut app = app();
    let client = app.workbench.connect_remote("127.0.0.1:1".to_owned());
    for key in [b"one", b"two"] {
        app.workbench.execute_remote(client, &[b"SET", key, b"x"]);
    }
    assert!(screen(&mut app, 80, 24).contains("two is new in bucket"));
}
