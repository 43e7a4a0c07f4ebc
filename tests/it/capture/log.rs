use keyglass::ui::event::KeyCode;

use super::{Watched, assert_has, assert_lacks};
use crate::support::{control, frame, press, screen};

/// Three busy seconds. The second has 2 errors, 7 misses and an expiry, and the last evicts.
fn busy() -> Watched {
    let mut watched = Watched::after(":view replies");
    let client = watched.connect();
    watched.flood(client, 0..100);
    watched.pass(1000);
    watched.send(client, "SET brief 1 PX 50");
    watched.pass(200);
    watched.flood(client, 100..130);
    (0..2).for_each(|_| _ = watched.send(client, "INCR key:1"));
    (0..7).for_each(|_| _ = watched.send(client, "GET nothing"));
    watched.pass(800);
    watched.flood(client, 130..430);
    watched
}

#[test]
fn a_folded_line_counts_its_troubles_and_opens() {
    let mut watched = busy();
    let shown = watched.shows();
    assert_has(&shown, &["40 commands 2 errors 7 misses † 1 expired", "300 commands", "key:429"]);
    assert_lacks(&shown, &["SET brief"]);
    assert_has(&watched.clicks("40 commands"), &["▼ 101", "» 101", "SET brief 1 PX 50", "key:100"]);
    assert_has(&watched.clicks("key:103"), &["key:103 is new in bucket"]);
    press(&mut watched.app, KeyCode::Esc);
    assert_has(&watched.types(":open"), &["» 141"]);
}

#[test]
fn a_folded_line_counts_evictions() {
    let mut watched = Watched::after("CONFIG SET maxmemory 2kb maxmemory-policy allkeys-lru");
    let client = watched.connect();
    watched.flood(client, 0..500);
    let before = watched.app.workbench.engine().keyspace().stats.evicted;
    watched.pass(1000);
    watched.flood(client, 500..800);
    let evicted = watched.app.workbench.engine().keyspace().stats.evicted - before;
    assert_has(&watched.types(":view replies"), &[&format!("300 commands ✗ {evicted} evicted")]);
}

#[test]
fn a_scrolled_log_holds_still_and_the_keyboard_opens_its_last_row() {
    let mut watched = busy();
    let scrolled = watched.types(":scroll replies up 1");
    assert_lacks(&scrolled, &["300 commands"]);
    watched.pass(1000);
    let client = watched.connect();
    watched.flood(client, 0..50);
    assert_lacks(&watched.shows(), &["300 commands"]);
    control(&mut watched.app, 'p');
    assert_eq!(watched.selected(), Some(101));
}

#[test]
fn after_a_flood_the_sentence_is_about_its_last_command() {
    let mut watched = Watched::after("SET typed 1");
    let client = watched.connect();
    watched.flood(client, 0..70);
    assert_has(&watched.shows(), &["key:69 is new in bucket"]);
    watched.flood(client, 70..1000);
    assert_has(&watched.shows(), &["the latest command, from #2: SET key:999 v999 → OK"]);
    press(&mut watched.app, KeyCode::PageUp);
    assert_eq!(watched.selected(), Some(watched.latest()));
}

#[test]
fn a_line_typed_during_a_flood_keeps_the_sentence_for_a_while() {
    let mut watched = busy();
    let client = watched.connect();
    watched.types(":view all\nSET mine 1");
    watched.flood(client, 0..300);
    assert_has(&watched.shows(), &["mine is new in bucket"]);
    watched.pass(2500);
    assert_lacks(&watched.shows(), &["mine is new in bucket"]);
}

#[test]
fn handshakes_fold_away_unless_they_fail_and_no_password_shows() {
    let mut watched = Watched::after(":view replies");
    let client = watched.connect();
    for line in ["HELLO 3 AUTH default hunter2", "CLIENT SETINFO LIB-NAME x", "CLIENT SETNAME web"]
    {
        watched.send(client, line);
    }
    let long = format!("CONFIG SET requirepass hunter2{}", "x".repeat(300));
    for line in ["AUTH hunter2", "AUHT hunter2", "HELLO 3 AUTH hunter2", &long, "GET a"] {
        watched.send(client, line);
    }
    let shown = watched.shows();
    assert_has(
        &shown,
        &["web handshake: HELLO, CLIENT SETINFO, CLIENT SETNAME", "AUTH (redacted)"],
    );
    assert_has(&shown, &["AUHT … ERR unknown command 'AUHT'"]);
    assert_has(&watched.clicks("handshake"), &["HELLO 3 AUTH (redacted) (redacted)"]);
    for number in 1..=watched.latest() {
        for view in ["replies", "clients", "all"] {
            assert_lacks(&watched.types(&format!(":view {view}\n:open {number}")), &["hunter"]);
        }
    }
}

#[test]
fn a_command_that_blocked_shows_its_reply_once_that_has_come() {
    let mut watched = Watched::after(":view replies");
    let (worker, web) = (watched.connect(), watched.connect());
    watched.send(worker, "BRPOP jobs 0");
    assert_has(&watched.shows(), &["BRPOP jobs 0 (blocked)"]);
    watched.pass(1500);
    watched.send(web, "LPUSH jobs mail");
    watched.app.workbench.take_remote_deliveries();
    assert_has(&watched.shows(), &["BRPOP jobs 0 2 elements after 1.5"]);
    assert_has(&watched.types(":open 1"), &["BRPOP jobs 0 (blocked)"]);
}

#[test]
fn a_split_shows_each_engines_reply() {
    let mut watched = Watched::after("SET old 1\n:split maxmemory 8\n:view replies");
    let client = watched.connect();
    watched.send(client, "SET new 2");
    watched.send(client, "SET newer 3");
    watched.send(client, "GET old");
    assert_has(&watched.shows(), &["GET old → \"1\" ≠", "GET old → (nil) ≠", "The replies differ"]);
}

#[test]
fn a_split_says_why_each_engine_missed_and_that_a_filter_is_on() {
    let mut watched = Watched::after("SET old 1\n:split maxmemory 8\n:view replies");
    let client = watched.connect();
    for line in ["SET new 2", "SET newer 3", "MGET old new"] {
        watched.send(client, line);
    }
    let shown = watched.types(":filter mget");
    assert_has(&shown, &["old: evicted", "new: evicted", ":filter command MGET", "1 match"]);
}

#[test]
fn the_selected_command_shows_its_whole_error_at_any_width() {
    let mut watched = Watched::after(":view replies");
    let client = watched.connect();
    watched.send(client, &format!("EVAL error('{}') 0", "long.".repeat(20)));
    watched.send(client, "INCRBY n x");
    assert_has(&screen(&mut watched.app, 80, 24), &["ERR value is not an integer or out of range"]);
    assert_has(&watched.types(":open 1"), &["@user_script:1."]);
    assert_has(&screen(&mut watched.app, 80, 24), &["@user_script:1."]);
}

#[test]
fn the_log_is_drawn_at_any_size() {
    let mut watched = busy();
    let client = watched.connect();
    watched.send(client, "CLIENT SETNAME 웹서버-with-a-long-name");
    watched.send(client, &format!("MSET {} \u{1b}[2J", "열쇠".repeat(90)));
    for line in [":now", ":open 120", ":back", ":filter errors", ":split redis"] {
        watched.types(line);
        for (columns, rows) in [(0, 0), (1, 5), (7, 7), (20, 12), (48, 16), (66, 20), (200, 60)] {
            let buffer = frame(&mut watched.app, columns, rows);
            assert!(!keyglass::export::text(&buffer).contains('\u{1b}'));
        }
    }
}
