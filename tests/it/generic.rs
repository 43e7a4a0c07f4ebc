//! Sorted sets, places, and the commands for keys of any type.

use keyglass::engine::keyspace::DATABASES;
use keyglass::engine::{CommandError, Preset, Reply, recreate};
use keyglass::script::Opening;
use keyglass::trace::Tracer;
use keyglass::ui::event::KeyCode;

use crate::support::{Session, app, press, screen, type_lines};

const OUT_OF_MEMORY: Reply = Reply::Error(CommandError::OUT_OF_MEMORY);

impl Session {
    /// Every key of every database with its TTL and contents, in a fixed order.
    fn contents(&mut self) -> Vec<String> {
        let mut found = Vec::new();
        for database in 0..DATABASES {
            self.engine.set_database(self.client, database);
            let keys =
                self.engine.keyspace().live_entries(database).map(|(_, entry)| entry.shared_key());
            for key in keys.collect::<Vec<_>>() {
                for line in [
                    "PTTL",
                    "GET",
                    "LRANGE 0 -1",
                    "SORT ALPHA",
                    "HGETALL",
                    "ZRANGE 0 -1 WITHSCORES",
                ] {
                    let mut words: Vec<&[u8]> = line.split(' ').map(str::as_bytes).collect();
                    words.insert(1, &key);
                    let mut reply = self.send(&words);
                    if let Reply::Map(fields) = &mut reply {
                        fields.sort_by_cached_key(|field| format!("{field:?}"));
                    }
                    found.push(format!("{database} {key:?} {line}: {reply:?}"));
                }
            }
        }
        found.sort();
        found
    }
}

fn numbered(start: &str, count: usize, each: fn(usize) -> String) -> String {
    (0..count).fold(start.to_owned(), |line, number| line + " " + &each(number))
}

#[test]
fn recreated_keys_equal_the_originals_on_another_clock() {
    let mut original = Session::after(
        Preset::Textbook,
        &[
            "SET gone x PX 5",
            "SET binary a\r\n\0b EX 100",
            &numbered("RPUSH list", 300, |n| format!("{}", n % 7)),
            &numbered("SADD set", 300, |n| format!("m{n}")),
            &numbered("HSET hash", 300, |n| format!("f{n} {n}")),
            "SELECT 15",
            &numbered("ZADD zset inf top 5e-324 tiny", 300, |n| format!("{} m{n}", n as f64 / 7.0)),
            "PEXPIRE zset 777",
        ],
    );
    original.engine.advance(Opening::default().start.plus_ms(50), &Tracer::off());
    let mut copy = Session::after(Preset::Redis, &["RPUSH list stale", "SET hash stale"]);
    copy.engine.advance(Opening::default().start.plus_ms(9_000_000), &Tracer::off());
    recreate::commands(original.engine.keyspace(), |words| {
        assert!(words.len() <= 2 + 2 * 128);
        assert!(!matches!(copy.send(words), Reply::Error(_)));
    });
    assert_eq!(copy.engine.keyspace().len(), 5);
    assert_eq!(copy.contents(), original.contents());
}

#[test]
fn a_write_refused_for_memory_loses_nothing() {
    let mut session = Session::after(
        Preset::Textbook,
        &[
            "ZADD z 1 1 2 2 3 3",
            "SET other value EX 100",
            "CONFIG SET maxmemory-policy noeviction maxmemory 40",
        ],
    );
    let before = session.clone().contents();
    for line in [
        "RENAME other a-much-longer-name",
        "COPY z other REPLACE",
        "COPY z z DB 1",
        "ZADD z 4 d 5 e",
        "ZUNIONSTORE other 1 z",
        "ZRANGESTORE other z 0 -1",
        "SORT z GET # GET # GET # GET # STORE other",
        "GEOADD z 1 1 here",
    ] {
        assert_eq!(session.run(line), OUT_OF_MEMORY, "{line}");
        assert_eq!(session.clone().contents(), before, "{line}");
    }
    assert_eq!(session.run("RENAME other alias"), Reply::OK);
    assert_eq!(session.run("MOVE z 1"), Reply::Integer(1));
}

#[test]
fn a_renamed_key_expires_on_time_and_its_old_name_does_not() {
    for preset in Preset::ALL {
        let mut session = Session::after(
            preset,
            &["SET a 1 PX 500", "RENAME a b", "COPY b c", "MOVE c 1", "SET a 2"],
        );
        session.engine.advance(Opening::default().start.plus_ms(400), &Tracer::off());
        assert_eq!(session.engine.keyspace().len(), 3);
        session.engine.advance(Opening::default().start.plus_ms(700), &Tracer::off());
        assert_eq!(session.run("KEYS *"), Reply::bulks(["a"]));
        assert_eq!(session.engine.keyspace().len(), 1);
    }
}

const WORKOUT: &[&str] = &[
    "ZADD z 3 c 1 a 2.5 b",
    "ZINCRBY z 5 a",
    "ZRANGE z (1 +inf BYSCORE",
    "ZADD z 4 d 5 a-member-too-long-to-be-held-inline",
    "ZADD z 6 f 7 g 8 h 9 i 0 a",
    "ZRANK z h",
    "ZREVRANGEBYSCORE z 8 1 LIMIT 1 3",
    "ZRANDMEMBER z -3",
    "ZUNIONSTORE u 2 z z",
    "ZREMRANGEBYRANK z 1 2",
    "RENAME u v",
    "ZPOPMAX z 100",
    "GEOADD z 2.35 48.85 paris 2.12 48.8 versailles",
    "GEOSEARCHSTORE v z FROMMEMBER paris BYRADIUS 30 km",
    "ZREM z paris versailles",
    "ZMPOP 2 z v MIN COUNT 2",
];

#[test]
fn watching_changes_nothing_and_all_memory_comes_back() {
    for preset in Preset::ALL {
        let mut watched = Session::after(preset, &["CONFIG SET zset-max-listpack-entries 4"]);
        let mut unwatched = watched.clone();
        for line in WORKOUT {
            assert_eq!(watched.trace(line, Tracer::filming()).0, unwatched.run(line), "{line}");
            assert!(watched.engine == unwatched.engine, "{line}");
        }
        assert_eq!(watched.run("DBSIZE"), Reply::Integer(0));
        assert_eq!(watched.engine.keyspace().used_memory(), 0);
    }
}

#[test]
fn work_on_a_large_sorted_set_is_logarithmic() {
    let mut session = Session::after(
        Preset::Redis,
        &[&numbered("ZADD z", 20_000, |n| format!("{n} m{n}")), "SADD few m7 m8"],
    );
    for line in [
        "ZADD z 9000.5 new",
        "ZINCRBY z 5000 m10",
        "ZREVRANK z m12345",
        "ZRANGE z 15000 15003",
        "ZRANGE z +inf 0 BYSCORE REV LIMIT 15000 3",
        "ZCOUNT z 1 19000",
        "ZREMRANGEBYSCORE z 700 703",
        "ZPOPMAX z 2",
        "ZINTER 2 z few",
        "ZDIFF 2 few z",
        "SORT z BY nosort DESC LIMIT 9000 2",
    ] {
        let (_, trace) = session.trace(line, Tracer::counting());
        assert!((1..200).contains(&trace.cost.total()), "{line}");
    }
}

#[test]
fn extreme_counts_get_an_answer_or_a_refusal() {
    let mut session = Session::after(Preset::Textbook, &["ZADD z 1 a 2 b 3 c 4 d 5 e"]);
    assert_eq!(
        session.run("ZRANGE z 0 9 BYSCORE LIMIT 9223372036854775807 1"),
        Reply::Array(Vec::new())
    );
    assert!(matches!(session.run("ZRANDMEMBER z -1000001"), Reply::Error(_)));
    assert_eq!(
        session.run("ZRANDMEMBER z 9223372036854775807"),
        Reply::bulks(["a", "b", "c", "d", "e"])
    );
    session.send(&["SET", "big:a", &"x".repeat(1 << 20)]);
    let greedy = numbered("SORT z ALPHA", 600, |_| "GET big:*".to_owned());
    assert!(matches!(session.run(&greedy), Reply::Error(error) if error.0.contains("512 MiB")));
}

#[test]
fn the_value_panel_shows_a_rank_adding_up_and_the_cells_of_a_search() {
    let mut app = app();
    type_lines(
        &mut app,
        &format!(
            ":view value\n{}\nZRANK z m1234",
            numbered("ZADD z", 2000, |n| format!("{n} m{n}"))
        ),
    );
    let shown = screen(&mut app, 120, 36);
    assert!(shown.contains("spans followed: 1,234") && shown.contains("▶m1234"), "{shown}");
    type_lines(
        &mut app,
        "GEOADD g 2.35 48.85 paris 2.12 48.8 versailles\nGEORADIUS g 2.3 48.8 10 km",
    );
    let shown = screen(&mut app, 80, 24);
    assert!(
        ["cell 1✓", "●  paris", "○  versailles", "1 inside"]
            .iter()
            .all(|part| shown.contains(part)),
        "{shown}"
    );
}

#[test]
fn awkward_scores_and_places_are_drawn_at_every_step_and_size() {
    let mut app = app();
    type_lines(&mut app, ":view value\nZADD g -inf 가나다 1e300 b -5 \"\" 3 d 4 e");
    for line in [
        "GEOADD g 180 85.05112878 corner",
        "GEOPOS g 가나다 b",
        "GEORADIUS g -180 -85 inf m",
        "GEOSEARCH g FROMMEMBER corner BYBOX 0 0 m",
        "ZREMRANGEBYRANK g 1 -1",
    ] {
        type_lines(&mut app, line);
        for _ in 0..16 {
            for (columns, rows) in [(48, 16), (80, 24), (130, 40)] {
                assert!(screen(&mut app, columns, rows).contains("Value"), "{line}");
            }
            press(&mut app, KeyCode::PageUp);
        }
        press(&mut app, KeyCode::Esc);
    }
}
