//! Hashes, lists and sets: what a comparison with Redis cannot show.

mod windows;

use std::collections::BTreeSet;

use keyglass::engine::value::Value;
use keyglass::engine::{CommandError, Preset, Reply};
use keyglass::structures::bytes::Bytes;
use keyglass::structures::random::Random;
use keyglass::trace::keyspace::KeyEvent;
use keyglass::trace::{Event, Slot, Trace, Tracer, Window};
use keyglass::ui::event::KeyCode;

use crate::support::{Session, app, press, screen, type_lines};

impl Session {
    fn texts(&mut self, line: &str) -> Vec<Bytes> {
        texts_of(self.run(line))
    }

    pub fn value(&self, key: &str) -> Option<Value> {
        self.engine.keyspace().peek(0, key.as_bytes()).map(|entry| entry.value().into_owned())
    }

    fn window(&self, key: &str) -> Window {
        self.value(key).unwrap().contents().window(0)
    }

    fn leave_no_spare_memory(&mut self) {
        let limit = self.engine.keyspace().used_memory();
        self.run(&format!("CONFIG SET maxmemory-policy noeviction maxmemory {limit}"));
    }

    /// Runs `command` with each number from 0 in the place of `#`.
    pub fn repeat(&mut self, command: &str, times: usize) {
        (0..times).for_each(|number| _ = self.run(&command.replace('#', &number.to_string())));
    }
}

/// Every bulk string in a reply, in order.
fn texts_of(reply: Reply) -> Vec<Bytes> {
    match reply.into_resp2() {
        Reply::Bulk(text) => vec![text],
        Reply::Array(items) => items.into_iter().flat_map(texts_of).collect(),
        _ => Vec::new(),
    }
}

fn conversions(trace: &Trace) -> Vec<(&'static str, &'static str)> {
    let conversion = |event: &Event| match event {
        Event::Key(KeyEvent::Converted { from, to, .. }) => Some((*from, *to)),
        _ => None,
    };
    trace.events().filter_map(conversion).collect()
}

#[test]
fn the_fifth_element_shows_a_conversion() {
    for (first, fifth, conversion) in [
        ("RPUSH k a b c d", "RPUSH k e", ("listpack", "quicklist")),
        ("SADD k 1 2 3 4", "SADD k 5", ("intset", "hashtable")),
        ("SADD k a b c d", "SADD k e", ("listpack", "hashtable")),
    ] {
        let mut session = Session::after(Preset::Textbook, &[]);
        assert_eq!(conversions(&session.trace(first, Tracer::filming()).1), []);
        assert_eq!(conversions(&session.trace(fifth, Tracer::filming()).1), [conversion]);
    }
}

#[test]
fn a_hash_follows_changed_settings_on_its_next_write() {
    let changes = ["HSET h a 1 b 2", "CONFIG SET hash-function byte-sum"];
    let mut session = Session::after(Preset::Textbook, &changes);
    session.run("HGET h a");
    assert!(matches!(session.window("h"), Window::Probing(table) if table.function == "djb2"));
    session.run("HSET h c 3");
    assert!(matches!(session.window("h"), Window::Probing(table) if table.function == "byte-sum"));
    session.run("CONFIG SET hash-fields chaining");
    session.run("HDEL h c");
    assert!(matches!(session.window("h"), Window::Table(_)));
    assert_eq!(session.texts("HMGET h a b c"), ["1".into(), "2".into()]);
}

#[test]
fn a_refused_move_changes_neither_key() {
    let filled = ["RPUSH list aaaa bbbb", "SADD set aaaa bbbb", "SET text x"];
    let mut session = Session::after(Preset::Textbook, &filled);
    session.leave_no_spare_memory();
    let values = |session: &Session| ["list", "set", "text", "new"].map(|key| session.value(key));
    let before = values(&session);
    for (line, error) in [
        ("LMOVE list text LEFT LEFT", CommandError::WRONG_TYPE),
        ("SMOVE set text aaaa", CommandError::WRONG_TYPE),
        ("SUNIONSTORE set set text", CommandError::WRONG_TYPE),
        ("LMOVE list new LEFT LEFT", CommandError::OUT_OF_MEMORY),
        ("SMOVE set new aaaa", CommandError::OUT_OF_MEMORY),
        ("SUNIONSTORE text set", CommandError::OUT_OF_MEMORY),
        ("RPUSH list c d e f", CommandError::OUT_OF_MEMORY),
    ] {
        assert_eq!(session.run(line), Reply::Error(error), "{line}");
        assert_eq!(values(&session), before, "{line}");
    }
}

#[test]
fn a_move_between_existing_keys_needs_no_spare_memory() {
    let mut session = Session::after(
        Preset::Textbook,
        &["RPUSH a xx yy", "RPUSH b zz", "SADD s xx yy", "SADD t z"],
    );
    session.leave_no_spare_memory();
    assert_eq!(session.run("RPOPLPUSH a b"), Reply::bulk("yy"));
    assert_eq!(session.run("SMOVE s t xx"), Reply::Integer(1));
}

#[test]
fn a_draw_with_repeats_is_refused_past_its_limits() {
    let large = format!("SADD large {}", "x".repeat(1 << 20));
    let mut session = Session::after(Preset::Redis, &["SADD s a", "HSET h a 1", &large]);
    for line in
        ["SRANDMEMBER s -1000001", "HRANDFIELD h -9223372036854775807", "SRANDMEMBER large -513"]
    {
        assert!(matches!(session.run(line), Reply::Error(error) if error.0.contains("at most")));
    }
    assert_eq!(session.texts("SRANDMEMBER s 9223372036854775807"), ["a".into()]);
}

#[test]
fn draws_are_distinct_and_reach_every_element() {
    for preset in Preset::ALL {
        for (fill, draw) in [
            ("SADD k #", "SRANDMEMBER"),
            ("SADD k m#", "SRANDMEMBER"),
            ("HSET k f# v", "HRANDFIELD"),
        ] {
            let mut session = Session::after(preset, &[]);
            session.repeat(fill, 20);
            for count in [1, 3, 15, -3] {
                let mut seen = BTreeSet::new();
                for _ in 0..200 {
                    let drawn = session.texts(&format!("{draw} k {count}"));
                    assert!(count < 0 || BTreeSet::from_iter(&drawn).len() as i32 == count);
                    seen.extend(drawn);
                }
                assert_eq!(seen.len(), 20, "{fill}, {count}");
            }
        }
    }
}

#[test]
fn a_scan_sees_every_lasting_field_while_the_hash_grows_and_shrinks() {
    for preset in Preset::ALL {
        let mut session = Session::after(preset, &["CONFIG SET hash-max-listpack-entries 0"]);
        session.repeat("HSET h lasting:# v", 50);
        let (mut seen, mut cursor) = (BTreeSet::new(), "0".to_owned());
        for call in 0.. {
            let mut page = session.texts(&format!("HSCAN h {cursor} COUNT 5 NOVALUES")).into_iter();
            cursor = String::from_utf8(page.next().unwrap().to_vec()).unwrap();
            seen.extend(page.filter(|field| field.starts_with(b"lasting")));
            match call {
                _ if cursor == "0" => break,
                1 | 9 => session.repeat("HSET h passing:# v", 1000),
                5 | 13 => session.repeat("HDEL h passing:#", 1000),
                _ => {}
            }
        }
        assert_eq!(seen.len(), 50);
    }
}

#[test]
fn work_does_not_grow_with_the_collection() {
    #[rustfmt::skip]
    let lines = [
        "LPUSH l x", "RPOP l", "LINDEX l -2", "LRANGE l 0 9", "LTRIM l 1 -2", "LMOVE l l LEFT RIGHT",
        "HSET h new v", "HGET h f7", "HDEL h f7", "HSCAN h 0", "SISMEMBER s m7", "SPOP s 3",
        "SINTER s small", "SDIFF small s", "SINTERCARD 2 s s LIMIT 3",
    ];
    let mut session = Session::after(Preset::Textbook, &["SADD small m1 m2 x"]);
    for fill in ["RPUSH l #", "HSET h f# v", "SADD s m#"] {
        session.repeat(fill, 5000);
    }
    for line in lines {
        let work = session.trace(line, Tracer::counting()).1.cost.total();
        assert!(work < 150, "{line}: {work}");
    }
}

fn random_line(random: &mut Random) -> String {
    #[rustfmt::skip]
    const TEMPLATES: &[&str] = &[
        "HSET h # #", "HSET h # # # #", "HDEL h # #", "HINCRBY h # 7", "HRANDFIELD h -2",
        "RPUSH l # #", "LPUSH l #", "LPOP l", "RPOP l 2", "LINSERT l AFTER # #", "LREM l -2 #",
        "LSET l 1 #", "LTRIM l 0 12", "RPOPLPUSH l m", "LPOS l #",
        "SADD s # #", "SADD t #", "SREM s #", "SPOP t", "SMOVE s t #", "SINTERSTORE u s t",
    ];
    const WORDS: &[&str] =
        &["1", "-7", "70000", "5000000000", "a", "bb", "a-word-too-long-to-be-held-inline"];
    let words = TEMPLATES[random.below(TEMPLATES.len())].split(' ');
    let words = words.map(|word| if word == "#" { WORDS[random.below(WORDS.len())] } else { word });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn watching_changes_nothing_and_accounting_matches_the_contents() {
    const READS: [(&str, &str); 6] = [
        ("h", "HGETALL h"),
        ("l", "LRANGE l 0 -1"),
        ("m", "LRANGE m 0 -1"),
        ("s", "SMEMBERS s"),
        ("t", "SMEMBERS t"),
        ("u", "SMEMBERS u"),
    ];
    for (seed, preset) in (0..4).zip(Preset::ALL.into_iter().cycle()) {
        let (mut plain, mut random) = (Session::after(preset, &[]), Random::new(seed));
        let mut watched = plain.clone();
        for _ in 0..300 {
            let line = random_line(&mut random);
            let (reply, trace) = watched.trace(&line, Tracer::filming());
            assert_eq!(plain.run(&line), reply, "{line}");
            assert!(plain == watched, "{line}");
            let mut shown = trace.windows().filter(|window| window.slot() == Slot::Value);
            assert!(shown.all(|window| window.bytes() < 20_000));
        }
        for (key, read) in READS {
            let bytes: usize = plain.texts(read).iter().map(|text| text.len()).sum();
            assert_eq!(plain.value(key).map_or(0, |value| value.size().payload), bytes, "{key}");
        }
    }
}

#[test]
fn the_value_panel_shows_each_encoding_and_survives_any_size() {
    let hundred = (0..100).map(|number| format!(" {number}")).collect::<String>();
    for (lines, shown) in [
        ("RPUSH k 한글 \"\\x1b[2J\" 7", ["listpack", "\\x1b[2J"]),
        ("RPUSH k a b c d e\nLINSERT k AFTER b x", ["quicklist", "count 4"]),
        ("RPUSH k #\nLINDEX k 50", ["quicklist", "▶50"]),
        ("SADD k 1 70000", ["intset", "70 11"]),
        (":preset redis\nSADD k #\nSISMEMBER k 99", ["intset", "▶99"]),
        (":preset redis\nHSET k #\nHGET k 98", ["listpack", "▶98"]),
        ("HSET k cat 1 eve 2\nHDEL k cat\nHGET k eve", ["tombstone", "home 5"]),
        ("HSET k #\nHSET k a 1", ["open addressing", "+a"]),
        ("ZADD k 1 a 2 b 3 c 4 d 5 e\nZRANK k e", ["skiplist", "spans followed"]),
        ("SADD k 1 2\nSADD j 2 3\nSINTER k j", ["kept  2", "left out  1"]),
        ("GEOADD k 0.0001 51.4779 east\nGEOHASH k east", ["│  u  │  1  │", "score"]),
    ] {
        let mut app = app();
        type_lines(&mut app, &format!(":view value\n{}", lines.replace(" #", &hundred)));
        let picture = screen(&mut app, 80, 24);
        assert!(shown.iter().all(|text| picture.contains(text)), "{lines}\n{picture}");
        for _ in 0..8 {
            for (columns, rows) in [(48, 16), (61, 19), (120, 36)] {
                assert!(screen(&mut app, columns, rows).contains("Value"));
            }
            press(&mut app, KeyCode::PageUp);
        }
    }
}
