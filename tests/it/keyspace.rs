//! The entry's layout, giving memory back, tints, and inspecting a key.

use std::collections::{BTreeMap, HashMap};

use keyglass::engine::{Preset, Reply, Viewpoint};
use keyglass::structures::random::Random;
use keyglass::trace::entry::{EntryFacts, Neighbour, Standing};
use keyglass::trace::{Figure, Label, Scene, Tint, Tracer, Window};

use crate::support::Session;

/// Every mechanism that points at keys.
const MECHANISMS: [&str; 6] = [
    "maxmemory-policy allkeys-lru",
    "maxmemory-policy volatile-lru",
    "maxmemory-policy allkeys-lfu",
    "maxmemory-policy volatile-ttl",
    "maxmemory-policy volatile-lru maxmemory-samples 5 expiry sampling rehash incremental",
    "maxmemory-policy allkeys-random expiry passive",
];

fn with(mechanism: &str) -> Session {
    Session::after(Preset::Textbook, &[&format!("CONFIG SET {mechanism}")])
}

/// Runs the line for each number, which takes the place of `#`.
fn each(session: &mut Session, line: &str, numbers: impl IntoIterator<Item = usize>) {
    for number in numbers {
        let reply = session.run(&line.replace('#', &number.to_string()));
        assert!(!matches!(reply, Reply::Error(_)), "{line}: {reply:?}");
    }
}

fn facts(session: &Session, key: &str) -> EntryFacts {
    session.engine.inspect(0, key.as_bytes()).entry.unwrap()
}

#[test]
fn keys_values_and_deadlines_survive_every_move_between_packed_and_boxed() {
    let keys = [0, 1, 5, 5, 5, 22, 23, 255, 256].iter().enumerate();
    let keys: Vec<Vec<u8>> = keys.map(|(n, &len)| vec![b'a' + n as u8; len]).collect();
    let values = ["", "7", "-12", "007", "abc", "xyz"].map(String::from).into_iter();
    let values: Vec<String> =
        values.chain([22, 23, 1024, 1025].map(|len| "v".repeat(len))).collect();
    let deadlines = [4_000_000_000_000, (1 << 48) - 1, 1 << 48, i64::MAX / 2];
    for preset in Preset::ALL {
        let (mut session, mut random) = (Session::seeded(preset, 1), Random::new(5));
        let mut model: BTreeMap<&[u8], (Vec<u8>, i64)> = BTreeMap::new();
        for _ in 0..1500 {
            let [key, other] = [(); 2].map(|()| &keys[random.below(keys.len())][..]);
            let value = values[random.below(values.len())].as_bytes();
            let deadline = deadlines[random.below(deadlines.len())];
            match (random.below(8), model.remove(key)) {
                (0, _) => _ = session.send(&[&b"DEL"[..], key]),
                (1, Some((old, kept))) => {
                    session.send(&[&b"APPEND"[..], key, value]);
                    model.insert(key, ([&old, value].concat(), kept));
                }
                (2 | 3, Some((old, _))) => {
                    session.send(&[&b"PEXPIREAT"[..], key, deadline.to_string().as_bytes()]);
                    model.insert(key, (old, deadline));
                }
                (4, Some((old, _))) => {
                    session.send(&[&b"PERSIST"[..], key]);
                    model.insert(key, (old, -1));
                }
                (5, Some(whole)) => {
                    session.send(&[&b"RENAME"[..], key, other]);
                    model.insert(other, whole);
                }
                (_, old) => {
                    session.send(&[&b"SET"[..], key, value, b"KEEPTTL"]);
                    model.insert(key, (value.to_vec(), old.map_or(-1, |(_, kept)| kept)));
                }
            }
            let keyspace = session.engine.keyspace();
            let held = keyspace.live_entries(0).map(|(key, entry)| {
                let deadline = entry.deadline().map_or(-1, |deadline| deadline.0);
                (key, (entry.string().unwrap().bytes().into_owned(), deadline))
            });
            assert_eq!(held.collect::<BTreeMap<_, _>>(), model);
            assert_eq!(keyspace.check(), Ok(()));
        }
    }
}

#[test]
fn digits_that_were_stored_as_text_do_not_come_back_as_a_number() {
    let mut session = Session::after(Preset::Redis, &["SET n 4.5", "INCRBYFLOAT n 0.5", "SET m 5"]);
    assert_eq!(session.run("OBJECT ENCODING n"), Reply::bulk("embstr"));
    assert_eq!(session.run("OBJECT ENCODING m"), Reply::bulk("int"));
}

#[test]
fn with_the_mechanisms_of_redis_keys_move_together_a_few_at_a_time() {
    const KEYS: usize = 4000;
    let mut session = Session::after(Preset::Redis, &[]);
    each(&mut session, "SET k# v# EX 9#", 0..KEYS);
    each(&mut session, "RPUSH l# e#", 0..KEYS);
    for first in 0..3 {
        each(&mut session, "DEL k# l#", (first..KEYS).step_by(4));
        let keyspace = session.engine.keyspace();
        assert_eq!(keyspace.check(), Ok(()));
        assert!(keyspace.table(0).vacant_places() < 1100);
    }
    for n in (3..KEYS).step_by(4) {
        assert_eq!(session.run(&format!("GET k{n}")), Reply::bulk(format!("v{n}")));
        assert_eq!(session.run(&format!("LINDEX l{n} 0")), Reply::bulk(format!("e{n}")));
    }
}

#[test]
fn a_keyspace_that_empties_gives_its_memory_back_and_keeps_every_order() {
    const KEYS: usize = 3000;
    let kept = || (0..KEYS).step_by(100);
    for mechanism in MECHANISMS {
        let (mut small, mut emptied) = (with(mechanism), with(mechanism));
        for (session, numbers) in
            [(&mut small, kept().collect()), (&mut emptied, Vec::from_iter(0..KEYS))]
        {
            each(session, "SET k# v# EX 9#", numbers.iter().copied());
            each(session, "RPUSH l# e", numbers);
            each(session, "GET k#", kept().rev().step_by(2));
        }
        let tints = |session: &Session| {
            kept()
                .map(|n| session.engine.inspect(0, format!("k{n}").as_bytes()).key.tint())
                .collect::<Vec<_>>()
        };
        let (full, tints_before) = (emptied.engine.keyspace().held_bytes(), tints(&emptied));
        each(&mut emptied, "DEL k# l#", (0..KEYS).filter(|n| n % 100 != 0));

        let keyspace = emptied.engine.keyspace();
        assert_eq!(keyspace.check(), Ok(()), "{mechanism}");
        assert!(keyspace.table(0).vacant_places() < 1100, "{mechanism}");
        assert!(
            keyspace.held_bytes() < full / 6,
            "{mechanism}: {} of {full}",
            keyspace.held_bytes()
        );
        assert_eq!(tints(&emptied), tints_before);
        for key in kept().map(|n| format!("k{n}")) {
            let [one, other] = [&small, &emptied].map(|session| facts(session, &key));
            assert_eq!(
                (one.preview, one.order),
                (other.preview, other.order),
                "{mechanism}: {key}"
            );
        }
        emptied.engine.tick(emptied.engine.now().plus_ms(100_000_000), &Tracer::off());
        each(&mut emptied, "EXISTS k#", kept());
        assert_eq!(emptied.engine.keyspace().len(), kept().count(), "{mechanism}");
    }
}

#[test]
fn flushing_the_largest_database_gives_back_what_it_had_in_shared_structures() {
    for mechanism in MECHANISMS {
        let mut session = with(mechanism);
        each(&mut session, "SET k# v EX 99", 0..2000);
        let full = session.engine.keyspace().held_bytes();
        each(&mut session, "MOVE k# 1", 0..3);
        session.run("FLUSHDB");
        let keyspace = session.engine.keyspace();
        assert_eq!((keyspace.len(), keyspace.check()), (3, Ok(())));
        assert!(
            keyspace.held_bytes() < full / 15,
            "{mechanism}: {} of {full}",
            keyspace.held_bytes()
        );
    }
}

#[test]
fn a_clone_is_charged_for_what_it_copies_and_not_for_long_strings() {
    let mut session = Session::seeded(Preset::Redis, 1);
    let sizes = |session: &Session| {
        let keyspace = session.engine.keyspace();
        [keyspace.held_bytes(), keyspace.clone_bytes()].map(|bytes| bytes / 100_000)
    };
    session.send(&["SET", "k", &"v".repeat(100_000)]);
    assert_eq!(sizes(&session), [1, 0]);
    session.run("SETBIT k 0 1");
    assert_eq!(sizes(&session), [1, 1]);
}

/// The first figures are what keyglass 0.1.0 replied.
#[test]
fn format_1_keeps_its_prices() {
    let long = "w".repeat(40);
    let cases = [
        ("SET k v".to_owned(), 76, 34),
        ("SET k 7".to_owned(), 76, 41),
        (format!("SET k {long}"), 140, 73),
        ("RPUSH k a b".to_owned(), 188, 196),
    ];
    for (line, in_format_1, now) in cases {
        for (format, price) in [(1, in_format_1), (2, now)] {
            let mut session = Session::seeded(Preset::Redis, 1);
            session.engine = session.engine.in_format(format);
            session.run(&line);
            assert_eq!(
                session.run("MEMORY USAGE k"),
                Reply::Integer(price),
                "{line} in format {format}"
            );
        }
    }
}

/// Every key that a scene's keyspace panels name.
fn keys_in(scene: &Scene) -> Vec<Label> {
    let keys = |window: &Window| -> Vec<Label> {
        match window {
            Window::Table(table) => table.keys().collect(),
            Window::List(list) => list.nodes.iter().map(|node| node.item.key).collect(),
            Window::Frequency(order) => {
                order.buckets.iter().flat_map(|row| &row.items).map(|item| item.key).collect()
            }
            Window::Pool(pool) => [&pool.last_sample, &pool.pool, &pool.keys]
                .into_iter()
                .flatten()
                .map(|one| one.key)
                .collect(),
            Window::Heap(heap) => heap.items.iter().map(|item| item.key).collect(),
            Window::Deadlines(table) => {
                table.keys.iter().chain(&table.last_sample).map(|one| one.key).collect()
            }
            Window::Memory(memory) => memory.shares.iter().map(|share| share.key).collect(),
            _ => Vec::new(),
        }
    };
    scene.windows().flat_map(|window| keys(window)).collect()
}

#[test]
fn a_key_has_one_tint_in_every_window_and_the_next_key_has_another() {
    for mechanism in MECHANISMS {
        for limit in [6, 40] {
            let mut session = with(&format!("{mechanism} maxmemory {limit}"));
            let (mut tints, mut newest): (HashMap<Label, Tint>, _) = (HashMap::new(), None);
            for number in 10..40 {
                let (_, trace) =
                    session.trace(&format!("SET k{number} v EX 50"), Tracer::filming());
                session.engine.advance(session.engine.now().plus_ms(100), &Tracer::off());
                let mut keys = keys_in(&session.engine.scene(&Viewpoint::default()));
                keys.extend(trace.departures.iter().map(|departure| departure.key));
                for window in trace.windows() {
                    let mut scene = Scene::default();
                    scene.show(window.clone());
                    keys.extend(keys_in(&scene));
                }
                for key in keys {
                    let tint = key.tint().unwrap();
                    assert_eq!(*tints.entry(key).or_insert(tint), tint, "{mechanism}: {key:?}");
                }
                let tint = tints[&Label::new(format!("k{number}").as_bytes())];
                assert_ne!(newest.replace(tint), Some(tint));
            }
        }
    }
}

#[test]
fn inspecting_and_prefetching_change_nothing() {
    let mut session =
        Session::after(Preset::Redis, &["CONFIG SET activerehashing no expiry passive"]);
    session.engine.prefetch(session.client, &[b"k0"]);
    each(&mut session, "SET k# v PX 100", 0..8);
    each(&mut session, "RPUSH l a b c", 0..1);
    session.run("DEL k0");
    session.engine.advance(session.engine.now().plus_ms(500), &Tracer::off());
    assert!(session.engine.keyspace().table(0).is_resizing());

    let before = session.clone();
    let names: Vec<String> = (0..50).map(|number| format!("k{number}")).collect();
    session.engine.prefetch(session.client, &Vec::from_iter(names.iter().map(String::as_bytes)));
    assert!(facts(&session, "k1").is_dead);
    assert!(names[1..8].iter().any(|key| facts(&session, key).chain.is_in_old_array));
    let list = facts(&session, "l");
    assert_eq!((list.kind, list.elements, list.is_dead), ("list", Some(3), false));
    assert_eq!(list.preview, [b"a", b"b", b"c"].map(|element| Label::new(element)));
    assert_eq!(session.engine.inspect(0, b"k0").entry, None);
    assert!(session == before);
}

#[test]
fn a_keys_place_in_line_is_the_number_of_keys_evicted_before_it() {
    for mechanism in &MECHANISMS[..4] {
        let mut session = with(mechanism);
        (0..20).for_each(|n| _ = session.run(&format!("SET k{n:02} v EX {}", 100 + n * 7 % 20)));
        each(&mut session, "GET k1#", [3, 1, 3, 5]);
        let ahead = |n: usize| (facts(&session, &format!("k{n:02}")).order.keys_ahead, n);
        let places: Vec<_> = (0..20).map(ahead).collect();
        for evicted in 0..19 {
            session.run(&format!("CONFIG SET maxmemory {}", 4 * (19 - evicted)));
            let (_, n) =
                places.iter().find(|(ahead, _)| *ahead == Some(Figure::Exact(evicted))).unwrap();
            assert_eq!(session.run(&format!("EXISTS k{n:02}")), Reply::Integer(0), "{mechanism}");
        }
    }
    let session =
        Session::after(Preset::Textbook, &["SELECT 3", "SET a 1", "SELECT 0", "MSET b 2 c 3"]);
    let [newer, older] = [(b"c", None), (b"a", Some(3))]
        .map(|(key, elsewhere)| Some(Neighbour { key: Label::new(key), elsewhere }));
    assert_eq!(facts(&session, "b").order.standing, Standing::Listed { newer, older });
}

#[test]
fn a_place_in_line_is_exact_up_to_ten_thousand_keys_and_an_estimate_beyond() {
    let mut session = with("hash-function siphash");
    each(&mut session, "SET k# v EX 1#", 10_000..20_000);
    let mut longer = session.clone();
    each(&mut longer, "SET k# v EX 1#", 20_000..20_001);
    for mechanism in &MECHANISMS[..5] {
        let [exact, estimate] = [&mut session, &mut longer].map(|session| {
            session.run(&format!("CONFIG SET {mechanism}"));
            facts(session, "k14000").order.keys_ahead
        });
        assert_eq!(exact, Some(Figure::Exact(4000)), "{mechanism}");
        assert!(
            matches!(estimate, Some(Figure::Estimate(3500..4500))),
            "{mechanism}: {estimate:?}"
        );
    }
}

#[test]
fn a_prefetch_of_other_keys_or_in_another_order_changes_no_reply() {
    let mut plain = Session::seeded(Preset::Redis, 1);
    let mut prefetching = plain.clone();
    let mut random = keyglass::structures::random::Random::new(3);
    for _ in 0..60 {
        let mut names: Vec<String> = (0..8).map(|_| format!("k{}", random.below(40))).collect();
        prefetching
            .engine
            .prefetch(prefetching.client, &Vec::from_iter(names.iter().map(String::as_bytes)));
        names.swap(random.below(8), random.below(8));
        for name in names {
            let line = format!("{} {name}", ["INCR", "INCR", "GET", "DEL"][random.below(4)]);
            assert_eq!(prefetching.run(&line), plain.run(&line));
        }
        assert!(prefetching == plain);
    }
}
