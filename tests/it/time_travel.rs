//! Stepping, the clock, and undo.

use keyglass::narration::steps::caption_of;
use keyglass::script::directive::View;
use keyglass::trace::entry::EntryWindow;
use keyglass::trace::{Depth, EngineId, Event, Label, Panel, Slot, Window};
use keyglass::ui::App;
use keyglass::ui::event::KeyCode;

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
    assert!(workbench.as_script().unwrap().contains(":connect"));
    assert_eq!(
        run(&mut workbench, "SET b 2\n:undo\nDBSIZE")[1..],
        ["Undid SET b 2", "(integer) 1"]
    );
    let too_large = "SETRANGE big 280000000 x\n:fill 510000\nGET a\n:undo";
    assert!(run(&mut workbench, too_large)[3].contains("stepping still works"));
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

/// Each step that PageDown shows of the last command, whose numbers must count them.
fn steps_shown(app: &mut App) -> Vec<(Panel, Depth)> {
    type_lines(app, ":back command\n:step");
    let mut shown = Vec::new();
    let mut counts = Vec::new();
    loop {
        let moment = app.workbench.moment(&Default::default());
        let Some((past, step)) = moment.past.and_then(|past| Some((past, past.step?))) else {
            break;
        };
        shown.push((caption_of(&step.event, moment.scene.now).panel, step.depth));
        assert_eq!(past.number, shown.len());
        counts.push(past.count);
        press(app, KeyCode::PageDown);
    }
    assert!(counts.iter().all(|&count| count == shown.len()) && !app.workbench.is_in_past());
    shown
}

#[test]
fn stepping_shows_the_large_panels_steps_with_their_pointer_writes() {
    let mut app = app();
    type_lines(&mut app, "MSET a 1 b 2 c 3\nGET b");
    let all = steps_shown(&mut app);
    assert!(all.iter().all(|&(_, depth)| depth == Depth::Main));
    let count = |steps: &[(Panel, Depth)], kind| steps.iter().filter(|&&step| step == kind).count();
    type_lines(&mut app, ":view lru");
    let lru = steps_shown(&mut app);
    assert_eq!(
        (count(&lru, (Panel::Lru, Depth::Pointer)), lru.len()),
        (6, 6 + count(&all, (Panel::Lru, Depth::Main)))
    );
    type_lines(&mut app, ":view buckets lru");
    assert_eq!(steps_shown(&mut app).len(), all.len() + 6);
    type_lines(&mut app, ":view code");
    assert_eq!(steps_shown(&mut app), all);
    type_lines(&mut app, ":view heap\n:expect-step table-found key=b");
    assert_eq!(steps_shown(&mut app), []);
    assert!(!screen(&mut app, 120, 36).contains("error"));
    type_lines(&mut app, ":slow on\nGET a");
    assert!(!app.workbench.is_in_past());
}

#[test]
fn a_step_that_a_new_view_hides_gives_way_to_the_next_and_comes_back() {
    let mut app = app();
    type_lines(&mut app, "MSET a 1 b 2 c 3\nGET b\n:view lru\n:back command\n:step");
    let place = |app: &App| {
        let past = app.workbench.moment(&Default::default()).past.unwrap();
        (past.position, past.step.map(|step| step.depth))
    };
    let first = place(&app);
    assert_eq!(first.1, Some(Depth::Pointer));
    type_lines(&mut app, ":view all");
    assert!(place(&app).0 > first.0 && place(&app).1 == Some(Depth::Main));
    type_lines(&mut app, ":view heap");
    assert_eq!(place(&app).1, None);
    type_lines(&mut app, ":view lru");
    assert_eq!(place(&app), first);
}

#[test]
fn a_step_names_its_engine() {
    let mut workbench = workbench();
    run(&mut workbench, ":lock job redlock");
    let steps = &workbench.working_films().next().unwrap().film.trace.steps;
    let scripts = steps.iter().filter(|step| matches!(step.event, Event::Scripting(_)));
    let mut ids: Vec<EngineId> = scripts.map(|step| step.engine).collect();
    ids.dedup();
    let engines = workbench.world().engines();
    let names: Vec<&str> = ids.iter().map(|&id| engines.name(id)).collect();
    assert_eq!(names, ["redlock-1", "redlock-2", "redlock-3", "redlock-4", "redlock-5"]);
    run(&mut workbench, ":crash\n:wait 31s");
    let (engines, now) = (workbench.world().engines(), workbench.world().now());
    assert!(engines.ids().all(|id| engines[id].now() == now && engines[id].keyspace().is_empty()));
}

fn entry_shown(app: &App) -> Option<EntryWindow> {
    let moment = app.workbench.moment(&Default::default());
    match moment.scene.window(Slot::Entry).filter(|_| moment.view == View::of(Panel::Entry))? {
        Window::Entry(entry) => Some((**entry).clone()),
        _ => None,
    }
}

fn value_shown(app: &App) -> Option<Label> {
    Some(entry_shown(app).unwrap().entry?.preview[0])
}

#[test]
fn an_inspection_changes_nothing_follows_time_and_returns_to_the_view_before() {
    let mut app = app();
    type_lines(&mut app, "SET a 1 EX 5\nSET b 2\n:view heap");
    let before = app.workbench.world().clone();
    type_lines(&mut app, ":inspect a");
    assert!(*app.workbench.world() == before && value_shown(&app) == Some(Label::new(b"1")));
    app.update(6000);
    assert_eq!(value_shown(&app), None);
    press(&mut app, KeyCode::Esc);
    assert_eq!(app.workbench.view(), View::of(Panel::Heap));
    type_lines(&mut app, ":inspect b\nPING");
    assert_eq!(app.workbench.view(), View::of(Panel::Heap));
}

#[test]
fn an_inspection_in_the_past_replays_to_each_command_or_says_that_it_cannot() {
    let mut app = app();
    type_lines(&mut app, "SET a 1\nSET a 2\nSET a 3\n:back command\n:back\n:inspect a");
    assert_eq!(value_shown(&app), Some(Label::new(b"2")));
    press(&mut app, KeyCode::PageUp);
    assert_eq!(value_shown(&app), Some(Label::new(b"1")));
    press(&mut app, KeyCode::Esc);
    assert!(entry_shown(&app).is_none() && app.workbench.is_in_past());
    app.workbench.connect_remote("127.0.0.1:1".to_owned());
    type_lines(&mut app, ":step command\n:inspect a");
    assert!(entry_shown(&app).is_none() && screen(&mut app, 120, 36).contains("Cannot replay"));
}

#[test]
fn a_long_key_is_found_from_its_label() {
    let mut app = app();
    let [wanted, other] = ["a", "b"].map(|middle| format!("{0}{middle}{0}", "x".repeat(40)));
    type_lines(&mut app, &format!("SELECT 3\nMSET {other} no {wanted} yes"));
    assert_eq!(app.workbench.inspect_drawn(&Label::new(wanted.as_bytes())), Ok(()));
    assert_eq!(value_shown(&app), Some(Label::new(b"yes")));
    assert!(app.workbench.inspect_drawn(&Label::new(&[b'z'; 99])).is_err());
}

#[test]
fn a_panel_scrolls_in_the_past_as_it_did_then() {
    let panel = |app: &mut App| screen(app, 80, 24).lines().take(10).collect::<String>();
    let mut app = app();
    type_lines(&mut app, ":view lru\n:fill 300");
    let unscrolled = panel(&mut app);
    type_lines(&mut app, ":scroll lru down 20");
    let scrolled = panel(&mut app);
    type_lines(&mut app, "FLUSHALL\n:back command\n:scroll lru down 20");
    assert_ne!(scrolled, unscrolled);
    assert_eq!(panel(&mut app), scrolled);
}
