//! A key's story, and what a miss says.

use keyglass::engine::Viewpoint;
use keyglass::engine::ledger::LINES_KEPT;
use keyglass::trace::{Event, Slot, Window, keyspace};
use keyglass::ui::App;
use keyglass::ui::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind,
};
use keyglass::workbench::{Kind, Side, Workbench};

use crate::support::{app, frame, press, run, screen, try_line, type_lines, workbench};

fn after(lines: &str) -> Workbench {
    let mut bench = workbench();
    run(&mut bench, &lines.replace(" ; ", "\n"));
    bench
}

/// The chapters that `:inspect` prints, without their numbers.
fn story(bench: &mut Workbench, key: &str) -> Vec<String> {
    let printed = run(bench, &format!(":inspect {key}"));
    let chapter = |line: &String| Some(format!("({}", line.split_once(". (")?.1));
    printed.iter().filter_map(chapter).collect()
}

fn notes_after(bench: &mut Workbench, line: &str) -> Vec<String> {
    bench.log.take();
    try_line(bench, line).unwrap();
    let notes = bench.log.take().into_iter().filter(|line| line.kind == Kind::Hint);
    notes.map(|line| line.text.to_string()).collect()
}

const EVICTION: &str = "CONFIG SET maxmemory 20 ; :client web ; SET s 1 EX 60 ; :wait 5s ; GET s ; \
                        :client job ; SET page 0123456789abcdef ; :wait 12s ; :client web";

#[test]
fn it_tells_who_wrote_and_read_a_key_and_each_change_of_its_ttl() {
    let mut bench = after(
        ":client web ; GET s ; SET s 1 EX 30 ; GET s ; :wait 10s ; :client api ; GET s ; INCR s ; \
         EXPIRE s 60 ; EXPIRE s 60 ; :wait 5s ; :client job ; SET s 9 ; PEXPIRE s 500 ; PERSIST s",
    );
    assert_eq!(
        story(&mut bench, "s"),
        [
            "(15 s ago) GET from web did not find it.",
            "(15 s ago) SET from web created it, with a TTL of 30 s.",
            "(15 s ago) GET from web and api read it. That happened 2 times, last 5 s ago.",
            "(5 s ago) INCR from api changed it.",
            "(5 s ago) EXPIRE from api set its TTL to 60 s. That happened 2 times, last 5 s ago.",
            "(just now) SET from job replaced it, which dropped its TTL (55 s left).",
            "(just now) PEXPIRE from job set its TTL to 500 ms.",
            "(just now) PERSIST from job removed its TTL.",
        ]
    );
}

#[test]
fn reads_and_renewals_fold_but_the_last_chapter_is_what_happened_last() {
    let visits = "SET s 1 EX 99 ; GET s ; ".repeat(4);
    for (ending, expected) in [
        ("PING", &["SET 3 times", "GET 3 times"][..]),
        ("SET s 1 EX 99", &["SET 3 times", "GET 3 times", "SET wrote"]),
        ("SET s 1 EX 99 ; DEL s", &["SET 3 times", "GET 3 times", "SET wrote", "DEL deleted"]),
        ("SET s 1 EX 99 ; GET s", &["SET 4 times", "GET 4 times"]),
    ] {
        let told = story(&mut after(&format!("{visits}{ending}")), "s").split_off(2);
        assert_eq!(told.len(), expected.len(), "{told:?}");
        for (chapter, parts) in told.iter().zip(expected) {
            let (command, rest) = parts.split_once(' ').unwrap();
            assert!(chapter.contains(command) && chapter.contains(rest), "{told:?}");
        }
    }
}

#[test]
fn it_tells_every_way_in_which_a_key_can_end() {
    let mut faults = Vec::new();
    for (lines, ending) in [
        ("SET k 1 ; DEL k", "DEL from main deleted it."),
        ("SET k 1 ; GETDEL k", "GETDEL from main deleted it."),
        ("SET k 1 ; EXPIRE k -1", "EXPIRE from main deleted it."),
        ("SET k 1 ; FLUSHALL ; FLUSHDB", "FLUSHALL from main deleted it, with every other key"),
        ("SET k 1 ; SELECT 1 ; FLUSHDB ; SELECT 0", "SET from main created it, with no TTL."),
        ("SET k 1 ; RENAME k new", "RENAME from main moved it to new."),
        ("SET old 1 EX 9 ; SET k 2 ; RENAME old k", "moved it here from old, with a TTL of 9 s."),
        ("SET k 1 ; MOVE k 3", "MOVE from main moved it to database 3."),
        ("SET k 1 ; SWAPDB 0 2", "SWAPDB from main moved it to database 2."),
        ("SET k 1 ; SWAPDB 0 2 ; SELECT 2", "moved it here from database 0, with no TTL."),
        ("RPUSH k a ; LPOP k", "LPOP from main took its last element, which deleted it."),
        (":client b ; BLPOP k 0 ; :client main ; RPUSH k a", "BLPOP from b took its last element"),
        ("SET k 1 ; MULTI ; DEL k ; EXEC", "DEL (in EXEC) from main deleted it."),
        ("SET k 1 ; EVAL \"redis.call('del','k')\" 0", "DEL (in EVAL) from main deleted it."),
        ("SET k 1 EX 3 ; :wait 10s", "(7 s ago) Its TTL ran out."),
        (
            "CONFIG SET expiry passive ; SET k 1 EX 3 ; :wait 10s ; DEL k",
            "(7 s ago) Its TTL ran out. It was removed 7 s later.",
        ),
        (
            "CONFIG SET maxmemory 5 ; SET k 1 ; SET big 12",
            "allkeys-lru evicted it as the least recently used: SET from main needed room for big within 5 B.",
        ),
        (
            "CONFIG SET maxmemory 5 eviction-timing before-command ; SET k 1 ; APPEND big 12 ; :client b ; PING",
            "APPEND from main took memory past 5 B. Before a later command, allkeys-lru evicted it",
        ),
        (
            "SET k 1 ; SET j 2 ; CONFIG SET maxmemory 2",
            "CONFIG SET from main left memory over the limit of 2 B",
        ),
    ] {
        let story = story(&mut after(lines), "k");
        if !story.last().is_some_and(|last| last.contains(ending)) {
            faults.push(format!("{lines}: {story:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_database_has_its_own_story_and_points_to_the_other() {
    let mut bench = after("SELECT 1 ; SET k 1 ; SELECT 0");
    let printed = run(&mut bench, ":inspect k");
    assert_eq!(printed[1..], ["Database 1 has had a key of this name. Type SELECT 1."]);
}

#[test]
fn a_miss_says_what_became_of_the_key() {
    let mut bench = after(&format!("{EVICTION} ; SET t 1 PX 1"));
    assert_eq!(notes_after(&mut bench, "GET s"), ["s: evicted 12 s ago by SET from job"]);
    let mut bench =
        after("SET t 1 EX 2 ; SET u 1 ; SET v 1 ; :client b ; DEL u ; :wait 5s ; FLUSHALL");
    assert_eq!(notes_after(&mut bench, "MGET t u v never"), ["t: expired 3 s ago"]);
    run(&mut bench, ":client main");
    assert_eq!(
        notes_after(&mut bench, "MGET u v never"),
        ["u: deleted 5 s ago by DEL from b", "v: deleted just now by FLUSHALL from b"]
    );
}

#[test]
fn undo_takes_the_story_back_too() {
    let mut bench = after("SET k 1 EX 5 ; GET k");
    let before = story(&mut bench, "k");
    for line in ["DEL k", "GET k", ":wait 9s", "FLUSHALL", ":fill 300"] {
        run(&mut bench, &format!("{line}\n:undo"));
        assert_eq!(story(&mut bench, "k"), before, "{line}");
    }
    run(&mut bench, "DEL k");
    assert_eq!(story(&mut bench, "k").len(), before.len() + 1);
}

#[test]
fn in_the_past_it_stops_at_the_command_on_show() {
    let mut bench = after("SET k 1 ; GET k ; DEL k ; :back command");
    assert_eq!(story(&mut bench, "k").len(), 2);
}

#[test]
fn each_engine_of_a_split_has_its_own_story_from_a_common_beginning() {
    let mut bench = after(
        "CONFIG SET maxmemory 4 ; SET a 1 ; :split maxmemory-policy allkeys-lfu ; \
         GET a ; GET a ; SET b 1 ; SET c 1 ; PING ; :undo",
    );
    let printed = run(&mut bench, ":inspect a");
    let of = |second: bool, words: &str| {
        printed
            .iter()
            .filter(|line| line.starts_with('[') == second && line.contains(words))
            .count()
    };
    assert_eq!([of(false, "created"), of(false, "allkeys-lru evicted")], [1, 1], "{printed:#?}");
    assert_eq!([of(true, "created"), of(true, "evicted it")], [1, 0], "{printed:#?}");
}

#[test]
fn a_flood_of_reads_leaves_the_writes_known_and_says_what_it_cost() {
    let mut bench = after("SET k 1 EX 900 ; GET k ; SET k 2");
    let client = bench.connect_remote("127.0.0.1:1".to_owned());
    let many: Vec<&[u8]> = [&b"MGET"[..]].into_iter().chain([&b"x"[..]; 10_000]).collect();
    (0..=LINES_KEPT / 10_000).for_each(|_| _ = bench.execute_remote(client, &many));
    bench.execute_remote(client, &[b"DEL", b"k"]);
    bench.log.take();
    let story = story(&mut bench, "k");
    assert!(story.len() == 3 && story[1].contains("dropped its TTL"), "{story:#?}");
    assert!(story[2].contains(&format!("DEL from #{} deleted it", client.0)), "{story:#?}");
    assert!(run(&mut bench, ":inspect k").last().unwrap().contains("may have been forgotten"));
}

fn app_after(lines: &str) -> App {
    let mut app = app();
    type_lines(&mut app, &lines.replace(" ; ", "\n"));
    app
}

fn step_on_show(app: &App) -> Option<Event> {
    Some(app.workbench.moment(&Viewpoint::default()).past?.step?.event.clone())
}

#[test]
fn enter_goes_to_the_step_that_ended_the_key() {
    let mut app = app_after(&format!("{EVICTION} ; GET s ; :inspect s"));
    insta::assert_snapshot!(screen(&mut app, 80, 24));
    press(&mut app, KeyCode::Enter);
    assert!(matches!(step_on_show(&app), Some(Event::Key(keyspace::KeyEvent::Evicting { .. }))));

    let mut app = app_after("SET s 1 EX 2 ; :wait 5s ; PING ; :inspect s");
    press(&mut app, KeyCode::Enter);
    assert!(matches!(step_on_show(&app), Some(Event::Key(keyspace::KeyEvent::Expired { .. }))));
}

#[test]
fn another_chapter_is_chosen_by_key_by_number_or_by_a_click() {
    let elapsed_ms = |app: &App| app.workbench.moment(&Viewpoint::default()).elapsed_ms;
    let open =
        || app_after("SET s 1 ; :wait 2s ; GET s ; :wait 3s ; DEL s ; :wait 4s ; :inspect s");
    let mut app = open();
    app.handle(&Input::Key(KeyEvent::new(KeyCode::Left, KeyModifiers::SHIFT)));
    press(&mut app, KeyCode::Enter);
    assert_eq!(elapsed_ms(&app), 2000);

    let mut app = open();
    type_lines(&mut app, ":moment 9");
    assert!(screen(&mut app, 80, 24).contains("no chapter 9") && !app.workbench.is_in_past());
    type_lines(&mut app, ":moment 3");
    assert_eq!(elapsed_ms(&app), 5000);

    let mut app = open();
    let shown = screen(&mut app, 80, 24);
    let (row, line) = (0..).zip(shown.lines()).find(|(_, line)| line.contains("created")).unwrap();
    let column = line.split("created").next().unwrap().chars().count() as u16;
    app.handle(&Input::Mouse(MouseEvent { kind: MouseEventKind::Click, column, row }));
    assert_eq!(elapsed_ms(&app), 0);
}

#[test]
fn a_key_that_background_traffic_evicted_can_be_followed_to_that_tick() {
    let mut app =
        app_after("CONFIG SET maxmemory 300 ; SET s 1 ; :traffic zipf ; :wait 20s ; :inspect s");
    assert!(screen(&mut app, 80, 24).contains("by SET from traffic"));
    press(&mut app, KeyCode::Enter);
    let moment = app.workbench.moment(&Viewpoint::default());
    assert!(moment.past.is_some() && moment.elapsed_ms < 19_000);
    assert!(moment.kept.unwrap().film.trace.departed(keyglass::trace::Reason::Evicted) > 0);
}

#[test]
fn a_network_command_deep_in_a_flood_is_one_key_press_away() {
    let mut app = app_after("CONFIG SET maxmemory 2000");
    let client = app.workbench.connect_remote("127.0.0.1:1".to_owned());
    for number in 0..2000 {
        app.workbench.execute_remote(client, &[b"SET", format!("k{number}").as_bytes(), b"v"]);
    }
    type_lines(&mut app, ":inspect k900");
    press(&mut app, KeyCode::Enter);
    let step = step_on_show(&app);
    let victim = keyglass::trace::Label::new(b"k900");
    assert!(
        matches!(step, Some(Event::Key(keyspace::KeyEvent::Evicting { key, .. })) if key == victim),
        "{step:?}"
    );
}

#[test]
fn a_network_clients_miss_says_what_became_of_the_key() {
    let mut app = app_after("SET s 1 EX 2 ; :wait 14s");
    let client = app.workbench.connect_remote("127.0.0.1:1".to_owned());
    app.workbench.execute_remote(client, &[b"GET", b"s"]);
    for (columns, rows) in [(80, 24), (120, 36)] {
        let shown = screen(&mut app, columns, rows);
        assert!(shown.contains("expired 12 s ago"), "{shown}");
    }
}

#[test]
fn a_live_key_has_its_structures_and_its_story_at_every_size() {
    let mut app = app_after(
        ":client web ; SET s 1 EX 30 ; SET t 1 ; :wait 5s ; GET s ; :client job ; SET s 2 ; :inspect s",
    );
    insta::assert_snapshot!(screen(&mut app, 80, 24));
    for line in [":inspect s", "DEL s\n:inspect s", ":view keys"] {
        type_lines(&mut app, line);
        (0..24).for_each(|size| _ = frame(&mut app, 40 + 3 * size, 14 + size));
    }
}

#[test]
fn looking_changes_nothing() {
    let setup = ":preset redis ; CONFIG SET maxmemory-policy allkeys-lfu ; :fill 12000 ttl 1s..9s ; GET key:1";
    let mut app = app_after(setup);
    let before = app.workbench.world().clone();
    for line in [":view keys", ":inspect key:1", ":inspect nothing"] {
        type_lines(&mut app, line);
        frame(&mut app, 120, 36);
    }
    let scene = app.workbench.moment_of(Side::First, &Viewpoint::default()).scene;
    assert!(matches!(scene.window(Slot::Entry), Some(Window::Entry(_))));
    assert!(*app.workbench.world() == before);
}

#[test]
fn a_long_name_that_is_gone_is_reached_by_tab_by_a_pattern_or_by_a_click() {
    let key = format!("page:{}:end", "x".repeat(60));
    let mut app = app_after(&format!("SET {key} 1 EX 1 ; :wait 3s ; GET {key}"));
    app.handle(&Input::Paste(":inspect pa".to_owned()));
    press(&mut app, KeyCode::Tab);
    press(&mut app, KeyCode::Enter);
    assert!(screen(&mut app, 80, 24).contains("EXPIRED"));
    type_lines(&mut app, "SET page:new 1\nGET page:new\nGET page:never\n:inspect page:*");
    assert!(screen(&mut app, 80, 24).contains("EXPIRED"));
    press(&mut app, KeyCode::Esc);
    app.workbench.inspect_drawn(&keyglass::trace::Label::new(key.as_bytes())).unwrap();
    assert!(screen(&mut app, 80, 24).contains("EXPIRED"));
}

#[test]
fn an_open_question_hides_how_a_key_ended_and_who_goes_next() {
    for (key, answer) in [("a", "EVICTED"), ("b", "first in line")] {
        let setup = format!("CONFIG SET maxmemory 2\nSET a 1\nSET b 1\n:inspect {key}");
        let mut app = app();
        let text = format!("{setup}\n:say Look.\n:ask Which key goes?\nSET c 1\n:answer victim");
        crate::presenting::start_with(&mut app, &text);
        (0..9).find(|_| {
            screen(&mut app, 120, 36).contains("Look.") || {
                press(&mut app, KeyCode::PageDown);
                false
            }
        });
        assert!(screen(&mut app, 120, 36).contains(answer));
        press(&mut app, KeyCode::PageDown);
        let shown = screen(&mut app, 120, 36);
        assert!(shown.contains("Which key goes?") && !shown.contains(answer), "{shown}");
        assert!(!shown.contains("evicted it"), "{shown}");
    }
}

#[test]
fn enter_goes_to_a_chapter_once_a_played_script_is_over() {
    let mut app = app();
    crate::presenting::start_with(&mut app, "SET s 1\nDEL s\nPING");
    type_lines(&mut app, ":step 9\n:inspect s");
    press(&mut app, KeyCode::Enter);
    assert!(app.workbench.is_in_past());
}
