//! A film must end on the value as it really is.

use std::collections::BTreeMap;
use std::mem::discriminant;

use keyglass::engine::value::Value;
use keyglass::engine::{Preset, Reply};
use keyglass::structures::random::Random;
use keyglass::trace::{Slot, Tracer, Window};

use crate::support::{Session, seeds};

/// `#` is a word, and `%` a small number. The values stay small enough for one window.
#[rustfmt::skip]
const TEMPLATES: &[&str] = &[
    "SET s #", "APPEND s #", "SETRANGE s % #", "INCRBY n %", "GETRANGE s 1 %", "SETBIT b % 1",
    "SETBIT b % 0", "BITFIELD b INCRBY u4 % %", "BITOP XOR c b s", "PFADD p # %", "PFCOUNT p",
    "PFMERGE q p", "HSET h # #", "HDEL h #", "HGET h #", "RPUSH l # #", "LPOP l 3",
    "LINSERT l AFTER # #", "LREM l 0 #", "LSET l 1 #", "LTRIM l 0 %", "SADD i %", "SREM i %",
    "SADD t #", "SREM t #", "ZADD z % # % # % #", "ZINCRBY z % #", "ZREM z #", "ZRANK z #",
    "ZRANGE z 0 % REV", "ZREMRANGEBYRANK z % 20", "GEOADD g % % #", "GEOPOS g #", "DEL h i p t",
    "XADD x MAXLEN 9 * f #", "XGROUP CREATE x g 0", "XREADGROUP GROUP g # COUNT 2 STREAMS x >", "XAUTOCLAIM x g # 0 0 COUNT 1",
];
const WORDS: &[&str] = &["1", "-7", "70000", "a", "bb", "ccc", "dd", "e"];

fn random_line(random: &mut Random) -> String {
    let words = TEMPLATES[random.below(TEMPLATES.len())].split(' ').map(|word| match word {
        "#" => WORDS[random.below(WORDS.len())].to_owned(),
        "%" => random.below(20).to_string(),
        _ => word.to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// The kind of a window and what it says of the structure, without where it is looking.
fn contents(window: &Window) -> Option<(&'static str, String)> {
    Some(match window {
        Window::String(it) => ("string", format!("{:?}", (it.layout, &it.excerpt.bytes))),
        Window::Bits(it) => ("bits", format!("{:?}", (it.ones, &it.excerpt.bytes))),
        Window::HyperLogLog(it) => ("sketch", format!("{:?}", (it.bytes, &it.histogram))),
        Window::Listpack(it) => ("listpack", format!("{:?}", (it.total_bytes, &it.entries))),
        Window::Intset(it) => ("intset", format!("{:?}", (it.width, &it.members))),
        Window::Quicklist(it) => ("quicklist", format!("{:?}", (it.len, &it.nodes))),
        Window::Probing(it) => ("probing", format!("{:?}", (it.tombstones, &it.current, &it.old))),
        Window::SkipList(it) => ("skip list", format!("{:?}", it.towers)),
        Window::Stream(it) => {
            let pending = it.groups.iter().map(|group| (group.cursor, group.pending_count));
            ("stream", format!("{:?}", (&it.root, &it.packs, Vec::from_iter(pending))))
        }
        _ => return None,
    })
}

/// Compares a filmed window with the value, and gives its kind.
fn compare(
    filmed: &Window,
    key: &str,
    value: &Value,
    session: &mut Session,
) -> Option<&'static str> {
    let fresh = value.contents().window(0);
    match filmed {
        Window::Geo(geo) => {
            let score = session.send(&[&b"ZSCORE"[..], key.as_bytes(), geo.name?.parts().0]);
            assert_eq!(score, Reply::Double(geo.score as f64));
            Some("geo")
        }
        Window::Bits(bits) if discriminant(filmed) != discriminant(&fresh) => {
            assert_eq!(session.send(&["GET", key]), Reply::bulk(&bits.excerpt.bytes));
            Some("bits")
        }
        _ => {
            let filmed = contents(filmed)?;
            assert_eq!(Some(&filmed), contents(&fresh).as_ref());
            Some(filmed.0)
        }
    }
}

#[test]
fn each_values_last_window_in_a_film_equals_a_fresh_one() {
    let mut compared = BTreeMap::<_, usize>::new();
    for seed in seeds(4) {
        let mut session = Session::seeded(Preset::Textbook, seed);
        let mut random = Random::new(seed);
        for _ in 0..500 {
            let line = random_line(&mut random);
            let (_, trace) = session.trace(&line, Tracer::filming());
            let shown = trace.steps.iter().flat_map(|step| {
                step.windows.iter().filter_map(|window| Some((step.subject?.key, window)))
            });
            let Some((key, filmed)) = shown.rev().find(|(_, it)| it.slot() == Slot::Value) else {
                continue;
            };
            let key = String::from_utf8_lossy(key.parts().0);
            println!("seed {seed}: {line}");
            let kind =
                session.value(&key).and_then(|value| compare(filmed, &key, &value, &mut session));
            kind.into_iter().for_each(|kind| *compared.entry(kind).or_default() += 1);
        }
    }
    assert!(compared.len() == 10 && compared.values().all(|&times| times >= 10), "{compared:?}");
}
