//! The limit on unread messages, where nobody can read: inside a script or a transaction.

use super::*;

const MIB: usize = 1 << 20;

/// Each way to pile up about 40 MiB for a client that has sent the first line.
fn floods() -> [(&'static str, String); 5] {
    let (big, forty) = ("x".repeat(MIB), |call: &str| format!("for\ti=1,40\tdo\t{call}\tend"));
    let script = |call: &str| format!("EVAL {} 0 {big}", forty(&format!("redis.call({call})")));
    [
        ("SUBSCRIBE c", script("'PUBLISH','c',ARGV[1]")),
        ("SSUBSCRIBE c", script("'SPUBLISH','c',ARGV[1]")),
        ("PSUBSCRIBE *", format!("MULTI; {}EXEC", format!("PUBLISH c {big}; ").repeat(40))),
        ("MONITOR", script("'STRLEN',ARGV[1]")),
        ("SUBSCRIBE __keyevent@0__:set", script("'SET',ARGV[1],i")),
    ]
}

#[test]
fn a_listener_is_cut_off_at_its_limit_and_its_messages_are_dropped() {
    for (listens, flood) in floods() {
        let (mut stage, [typed, sender]) = Stage::new(Preset::Textbook);
        let remote = stage.0.connect(None, Origin::Network { address: "a:1".into() });
        stage.run(sender, "CONFIG SET notify-keyspace-events E$");
        [typed, remote].into_iter().for_each(|listener| _ = stage.run(listener, listens));
        assert!(!matches!(stage.run(sender, &flood), Reply::Error(_)), "{listens}");
        let deliveries = stage.0.take_deliveries();
        let [(first, Reply::Error(_)), (second, Reply::Silence)] = deliveries[..] else {
            panic!("{listens}: {} deliveries", deliveries.len());
        };
        assert_eq!((first, second), (typed, remote));
        assert_eq!(stage.0.standing_of(remote), Standing::Dismissed);
        assert_eq!(stage.run(sender, "PUBLISH c m"), Reply::Integer(0));
        assert_eq!(stage.run(typed, "GET k"), Reply::Nil);
        assert_eq!(stage.0.take_deliveries(), []);
    }
}

#[test]
fn no_more_than_the_limit_is_held_while_the_flood_goes_on() {
    let (mut stage, [listener]) = Stage::new(Preset::Textbook);
    stage.run(listener, "SUBSCRIBE c");
    let (clients, message) = (&mut stage.0.clients, Bytes::new(&vec![b'x'; MIB]));
    for _ in 0..100 {
        assert_eq!(clients.publish(&"c".into(), &message, &Tracer::off()), 1);
    }
    assert_eq!(clients.deliveries.len(), MAX_UNREAD_BYTES / MIB - 1);
}

#[test]
fn a_listener_that_keeps_reading_is_never_cut_off() {
    let (mut stage, [listener, sender]) = Stage::new(Preset::Textbook);
    stage.run(listener, "SUBSCRIBE c");
    let publish = format!("PUBLISH c {}", "x".repeat(MIB));
    for _ in 0..40 {
        assert_eq!(stage.run(sender, &publish), Reply::Integer(1));
        assert!(matches!(stage.0.take_deliveries()[..], [(_, Reply::Push(_))]));
    }
}
