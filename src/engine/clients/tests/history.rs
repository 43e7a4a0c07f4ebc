//! The chronicle that the lanes are drawn from.

use super::*;
use crate::trace::Label;
use crate::trace::clients::{Act, ClientsWindow, Glimpse, WatchDeed};

impl Stage {
    fn window(&self) -> ClientsWindow {
        self.0.clients.window(&Viewpoint::default())
    }

    fn acts(&self) -> Vec<Act> {
        self.window().records.iter().map(|record| record.act).collect()
    }
}

#[test]
fn a_server_keeps_no_chronicle() {
    let (mut stage, [listener, sender]) = Stage::new(Preset::Redis);
    let now = stage.0.now();
    stage.0.execute(listener, &[b"SUBSCRIBE", b"c"], now, &Tracer::off());
    stage.0.execute(sender, &[b"PUBLISH", b"c", b"m"], now, &Tracer::off());
    assert!(stage.0.clients.chronicle.is_none());
}

#[test]
fn an_update_is_lost_only_by_a_blind_write_after_an_outdated_read() {
    for (between, last, is_lost) in [
        ("SET k 50", "SET k 70", true),
        ("DECRBY k 50", "MULTI; SET k 70; EXEC", true),
        ("SET k 50", "DECRBY k 30", false),
        ("SET k 50", "GET k; SET k 20", false),
        ("SET k 50", "SET k 70 NX", false),
        ("SET k 50", "MULTI; SET k 70; DISCARD", false),
        ("GET k", "SET k 70", false),
        ("SET other 50", "SET k 70", false),
    ] {
        let (mut stage, [alice, bob]) = Stage::new(Preset::Textbook);
        stage.run(alice, "SET k 100; GET k");
        stage.run(bob, between);
        stage.run(alice, last);
        let lost = WatchDeed::Overwrote { key: Label::new(b"k"), unread: Label::new(b"50") };
        assert_eq!(stage.acts().contains(&Act::Did(lost.into())), is_lost, "{between}; {last}");
    }
}

#[test]
fn a_followed_key_is_seen_to_change_whatever_changes_it() {
    for cause in ["FLUSHALL", "RENAME k other", "EVAL redis.call('DEL','k') 0", "PEXPIRE k 50"] {
        let (mut stage, [a]) = Stage::new(Preset::Textbook);
        stage.run(a, &format!("SET k v; {cause}"));
        stage.wait(100);
        let is_gone = |act: &Act| matches!(act, Act::Changed { holds: Glimpse::Absent, .. });
        assert!(stage.acts().iter().any(is_gone), "{cause}");
    }
}

#[test]
fn commands_off_the_record_are_counted() {
    let (mut stage, [a]) = Stage::new(Preset::Textbook);
    stage.run(a, "MULTI; PING; EXEC");
    (0..7).for_each(|_| _ = stage.0.execute(a, &[b"PING"], stage.0.now(), &Tracer::off()));
    stage.run(a, "PING; PING");
    let counts = stage.acts().into_iter().filter(|act| matches!(act, Act::Unrecorded(_)));
    assert_eq!(counts.collect::<Vec<_>>(), [Act::Unrecorded(7)]);
}

#[test]
fn no_password_reaches_a_window() {
    for line in [
        "AUTH hunter2",
        "AUHT hunter2",
        "HELLO 3 AUTH default hunter2",
        "CONFIG SET requirepass hunter2",
        "MULTI; AUTH hunter2; EXEC",
        "CONFIG GET *pass*",
    ] {
        let (mut stage, [a]) = Stage::new(Preset::Textbook);
        stage.0.listen(Listening { port: 0, password: Some(Password::new(b"hunter2")) });
        stage.run(a, line);
        assert!(!stage.acts().is_empty() && !format!("{:?}", stage.window()).contains("hunter2"));
    }
}

#[test]
fn the_window_is_the_same_size_at_any_length_of_queue_or_line() {
    let size_with = |count: usize| {
        let (mut stage, [a]) = Stage::new(Preset::Textbook);
        for _ in 0..count {
            let waiter = stage.0.connect(None, Origin::Local);
            stage.run(waiter, "BLPOP q 0");
        }
        stage.run(a, "MULTI");
        (0..count).for_each(|_| _ = stage.run(a, "SET k v"));
        stage.window().owned_bytes()
    };
    assert_eq!(size_with(100), size_with(1000));
}
