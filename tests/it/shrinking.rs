//! A value that shrinks gives its memory back, and is as quick as one that was always small.

use keyglass::engine::{Preset, Reply};

use crate::support::Session;

const GROWN: usize = 3000;
const KEPT: usize = 10;
/// No small encodings, so that a value of `KEPT` elements is built like a large one.
const ALWAYS_LARGE: &str = "CONFIG SET hash-max-listpack-entries 0 set-max-listpack-entries 0 \
    zset-max-listpack-entries 0 list-max-listpack-size 2 stream-node-max-entries 4";

/// What `total` accounting charges for the key, and the length of its debugging text. That text
/// spells out every slot, vacant or not, so it measures what is held without trusting the prices.
fn sizes(session: &Session) -> [usize; 2] {
    let value = session.value("k").unwrap();
    [value.size().allocated, format!("{value:?}").len()]
}

fn assert_shrinks(add: &str, remove: impl Fn(&mut Session)) {
    for preset in Preset::ALL {
        let mut small = Session::after(preset, &[ALWAYS_LARGE]);
        let mut trimmed = small.clone();
        small.repeat(add, KEPT);
        trimmed.repeat(add, GROWN);
        remove(&mut trimmed);
        let (held, needed) = (sizes(&trimmed), sizes(&small));
        let is_small = held.iter().zip(needed).all(|(&held, needed)| held <= 8 * needed);
        assert!(is_small, "{add} under {preset:?}: {held:?}, against {needed:?}");
    }
}

#[test]
fn a_value_emptied_one_element_at_a_time_gives_its_memory_back() {
    for (add, remove) in [
        ("HSET k f# v", "HDEL k f#"),
        ("SADD k m#", "SREM k m#"),
        ("SADD k m#", "SPOP k"),
        ("ZADD k # m#", "ZREM k m#"),
        ("ZADD k # m#", "ZPOPMAX k"),
        ("RPUSH k e#", "LPOP k"),
        ("RPUSH k e#", "LREM k 1 e#"),
        ("XADD k 1-# f v", "XDEL k 1-#"),
    ] {
        assert_shrinks(add, |session| session.repeat(remove, GROWN - KEPT));
    }
}

#[test]
fn a_value_trimmed_by_one_command_gives_its_memory_back() {
    let most = GROWN - KEPT;
    for (add, trim) in [
        ("SADD k m#", format!("SPOP k {most}")),
        ("ZADD k # m#", format!("ZREMRANGEBYRANK k {KEPT} -1")),
        ("ZADD k # m#", format!("ZREMRANGEBYSCORE k {KEPT} +inf")),
        ("ZADD k # m#", format!("ZPOPMIN k {most}")),
        ("RPUSH k e#", format!("LTRIM k {most} -1")),
        ("RPUSH k e#", format!("RPOP k {most}")),
        ("XADD k 1-# f v", format!("XTRIM k MAXLEN {KEPT}")),
    ] {
        assert_shrinks(add, |session| assert!(!matches!(session.run(&trim), Reply::Error(_))));
    }
}

#[test]
fn a_set_cut_to_one_member_has_few_buckets_left_to_draw_from() {
    let mut session = Session::after(Preset::Redis, &[]);
    session.repeat("SADD k m#", GROWN);
    session.repeat("SREM k m#", GROWN - 1);
    assert!(sizes(&session)[0] < 2000, "{:?}", sizes(&session));
    assert_eq!(session.run("SRANDMEMBER k"), Reply::bulk(format!("m{}", GROWN - 1)));
}
