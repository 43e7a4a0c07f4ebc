//! The slow log's two kinds of time, and client tracking where it depends on the clock or a limit.
//! `differential/tools.rs` compares the rest with Redis.

use std::sync::atomic::{AtomicU64, Ordering};

use keyglass::engine::{Origin, Preset, Reply, Timing};
use keyglass::trace::Tracer;

use crate::support::Session;

fn timed(timing: Timing, lines: &[&str]) -> Session {
    let session = Session::after(Preset::Textbook, lines);
    Session { engine: session.engine.timed(timing), ..session }
}

fn info(session: &mut Session, section: &str) -> String {
    let Reply::Text(text) = session.send(&["INFO", section]) else { panic!("INFO gives text") };
    String::from_utf8_lossy(&text).into_owned()
}

/// Each entry's microseconds and words.
fn slow_log(session: &mut Session) -> Vec<(Reply, Reply)> {
    let Reply::Array(entries) = session.run("SLOWLOG GET") else { panic!("a list") };
    let parts = |entry: Reply| match entry {
        Reply::Array(fields) => (fields[2].clone(), fields[3].clone()),
        other => panic!("{other:?}"),
    };
    entries.into_iter().map(parts).collect()
}

#[test]
fn a_modelled_time_says_so_and_is_the_same_whoever_watches() {
    let logs = [Tracer::off, Tracer::counting, Tracer::filming].map(|tracer| {
        let mut session = timed(Timing::Modelled, &["CONFIG SET slowlog-log-slower-than 50"]);
        for number in 0..800 {
            session.watch(&["SET", &number.to_string(), "v"], &tracer());
        }
        session.trace("KEYS none*", tracer());
        (slow_log(&mut session), info(&mut session, "commandstats"))
    });
    assert!(logs[0] == logs[1] && logs[0] == logs[2]);
    let (log, statistics) = &logs[0];
    assert_eq!(log[0].1, Reply::bulks(["KEYS", "none*", "... (modelled time)"]));
    // Of the SETs, only one that makes the table resize is slow.
    assert_eq!(log[1].1, Reply::bulks(["SET", "768", "v", "... (modelled time)"]));
    assert!(log.len() < 6 && statistics.contains("modelled from counted work"), "{log:?}");
}

#[test]
fn a_stopwatch_is_read_seldom_in_a_flood_but_for_every_command_that_may_be_slow() {
    static READINGS: AtomicU64 = AtomicU64::new(0);
    /// Each command that is timed takes 20 ms.
    fn stopwatch() -> u64 {
        READINGS.fetch_add(1, Ordering::Relaxed) * 20_000_000
    }
    let mut session = timed(Timing::Measured(stopwatch), &[]);
    session.run("GET k");
    assert_eq!(slow_log(&mut session), [(Reply::Integer(20_000), Reply::bulks(["GET", "k"]))]);
    assert!(!info(&mut session, "commandstats").contains("\n#"));

    (0..10_000).for_each(|_| _ = session.run("GET k"));
    assert!(READINGS.load(Ordering::Relaxed) < 300);
    session.run("DEL big");
    assert_eq!(slow_log(&mut session)[0].1, Reply::bulks(["DEL", "big"]));
    let statistics = info(&mut session, "commandstats");
    assert!(statistics.contains("cmdstat_get:calls=10001,") && statistics.contains("estimated"));

    session.run("CONFIG SET slowlog-log-slower-than 100");
    let before = READINGS.load(Ordering::Relaxed);
    (0..100).for_each(|_| _ = session.run("GET k"));
    assert_eq!(READINGS.load(Ordering::Relaxed) - before, 200);
}

#[test]
fn the_slow_log_keeps_no_password() {
    let mut session = timed(Timing::Modelled, &["CONFIG SET slowlog-log-slower-than 0"]);
    let long = "secret".repeat(30);
    for line in ["AUTH secret", "HELLO 3 AUTH default secret", &format!("AUTH {long}")] {
        session.run(line);
    }
    let log = format!("{:?}", slow_log(&mut session));
    assert!(log.matches("(redacted)").count() == 4 && !log.contains("secret"), "{log}");
}

#[test]
fn made_up_error_codes_are_bounded() {
    let mut session = timed(Timing::Modelled, &[]);
    for code in 0..200 {
        session.send(&["EVAL", "return {err = ARGV[1]}", "0", &format!("A:{code} b")]);
    }
    assert_eq!(info(&mut session, "errorstats").matches("errorstat_A_").count(), 128);
    assert!(info(&mut session, "stats").contains("total_error_replies:200\r"));
}

fn invalidated(session: &mut Session) -> Vec<Reply> {
    let keys = |(_, message): (_, Reply)| match message {
        Reply::Push(mut parts) => parts.pop().unwrap(),
        other => panic!("{other:?}"),
    };
    session.engine.take_deliveries().into_iter().map(keys).collect()
}

#[test]
fn expiry_and_eviction_invalidate_under_each_preset_and_mode() {
    for (preset, mode) in Preset::ALL.into_iter().flat_map(|it| [(it, "NOLOOP"), (it, "BCAST")]) {
        let track = format!("CLIENT TRACKING ON {mode}");
        let mut session =
            Session::after(preset, &["SET a 1 PX 50", "SET b 1", "HELLO 3", &track, "MGET a b"]);
        session.engine.advance(session.engine.now().plus_ms(1000), &Tracer::off());
        assert_eq!(invalidated(&mut session), [Reply::bulks(["a"])], "{preset:?} {mode}");
        session.client = session.engine.connect(None, Origin::Local);
        session.run("CONFIG SET maxmemory-policy allkeys-lru maxmemory 1");
        session.run("PING");
        assert_eq!(invalidated(&mut session), [Reply::bulks(["b"])], "{preset:?} {mode}");
    }
}

#[test]
fn a_key_that_leaves_a_full_table_is_invalidated() {
    let mut session = Session::after(
        Preset::Redis,
        &["HELLO 3", "CLIENT TRACKING ON", "CONFIG SET tracking-table-max-keys 10"],
    );
    (0..100).for_each(|key| _ = session.run(&format!("GET {key}")));
    assert!(info(&mut session, "stats").contains("tracking_total_keys:10\r"));
    let mut dropped = invalidated(&mut session);
    assert_eq!(dropped.len(), 90);
    (0..100).for_each(|key| _ = session.run(&format!("SET {key} v")));
    dropped.extend(invalidated(&mut session));
    assert_eq!(dropped.len(), 100);
    assert!((0..100).all(|key| dropped.contains(&Reply::bulks([key.to_string()]))));
}

#[test]
fn a_client_learns_that_its_redirect_has_gone_and_the_table_goes_with_the_last_tracker() {
    let mut session = Session::after(Preset::Redis, &["HELLO 3"]);
    let [listener, other] = [(); 2].map(|()| session.engine.connect(None, Origin::Local));
    session.run(&format!("CLIENT TRACKING ON REDIRECT {}", listener.0));
    session.run("MGET a b");
    session.engine.disconnect(listener);
    session.run("SET a 1");
    let warning = vec![Reply::bulk("tracking-redir-broken"), Reply::Integer(listener.0 as i64)];
    assert_eq!(session.engine.take_deliveries(), [(session.client, Reply::Push(warning))]);
    assert!(format!("{:?}", session.run("CLIENT TRACKINGINFO")).contains("broken_redirect"));

    assert!(info(&mut session, "stats").contains("tracking_total_items:1\r"));
    session.engine.disconnect(std::mem::replace(&mut session.client, other));
    assert!(info(&mut session, "stats").contains("tracking_total_items:0\r"));
}
