//! Which key each policy evicts, and what choosing it costs.

use keyglass::engine::Preset;
use keyglass::engine::settings::Policy;
use keyglass::lab::rig::numbered_keys;
use keyglass::trace::Tracer;

use super::rig;
use crate::support::{run, workbench};

/// Four keys, each the best victim by one rule: `m` was modified first, `f` has the fewest uses,
/// `r` was used longest ago, and `t` has the soonest deadline.
const FOUR_KEYS: &str = "\
SET m 1 EX 900
:wait 2s
SET r 1 EX 800
:wait 2s
SET f 1 EX 700
SET t 1 EX 600
MGET m r m r t t
:wait 2s
MGET m f t";

/// Plays the story at a limit of five keys, with `p`, which has no TTL, first or last. Then it
/// writes a sixth, and returns the keys that are gone.
fn victims(settings: &str, p_comes_first: bool) -> Vec<&'static str> {
    let story = match p_comes_first {
        true => format!("SET p 1\n:wait 2s\n{FOUR_KEYS}"),
        false => format!("{FOUR_KEYS}\nSET p 1\nMGET p p p"),
    };
    let mut workbench = workbench();
    // With a log factor of 0, the sampled counter rises on every use.
    let setup = format!("CONFIG SET maxmemory 10 lfu-log-factor 0 {settings}");
    assert_eq!(run(&mut workbench, &setup), ["OK"]);
    run(&mut workbench, &format!("{story}\n:wait 2s"));
    assert_eq!(run(&mut workbench, "SET z 1"), ["OK"], "{settings}");
    let is_gone = |key: &&str| run(&mut workbench, &format!("EXISTS {key}")) == ["(integer) 0"];
    ["p", "m", "r", "f", "t", "z"].into_iter().filter(is_gone).collect()
}

#[test]
fn every_policy_evicts_its_own_victim_exact_or_sampled() {
    // The victim when the key with no TTL is the worst by every rule, and when it is the best.
    let policies = [
        ("allkeys-lru", "p", "r"),
        ("allkeys-lfu", "p", "f"),
        ("allkeys-lrm", "p", "m"),
        ("volatile-lru", "r", "r"),
        ("volatile-lfu", "f", "f"),
        ("volatile-lrm", "m", "m"),
        ("volatile-ttl", "t", "t"),
    ];
    // A sample of 10 takes in all six keys, so sampling must agree with the exact order.
    for samples in [0, 10] {
        for (policy, with_p_first, with_p_last) in policies {
            let settings = format!("maxmemory-policy {policy} maxmemory-samples {samples}");
            assert_eq!(victims(&settings, true), [with_p_first], "{settings}");
            assert_eq!(victims(&settings, false), [with_p_last], "{settings}");
        }
    }
}

#[test]
fn random_policies_evict_every_candidate_about_as_often_and_nothing_else() {
    for (policy, candidates) in [("allkeys-random", 8), ("volatile-random", 4)] {
        let mut rig = rig(Preset::Textbook, &[("maxmemory", "16"), ("maxmemory-policy", policy)]);
        let mut evictions = [0; 8];
        for _ in 0..100 * candidates {
            rig.send(&[b"FLUSHALL"]).unwrap();
            (0..8).for_each(|key| rig.set(&[key], (key < 4).then_some(1000)).unwrap());
            rig.set(b"z", None).unwrap();
            (0..8).for_each(|key| evictions[key] += usize::from(!rig.get(&[key as u8]).unwrap()));
        }
        let (may_go, must_stay) = evictions.split_at(candidates);
        assert!(may_go.iter().all(|count| (65..135).contains(count)), "{policy}: {evictions:?}");
        assert!(must_stay.iter().all(|&count| count == 0), "{policy}: {evictions:?}");
    }
}

#[test]
fn choosing_a_victim_costs_little_even_when_few_keys_have_a_ttl() {
    let mut full = rig(Preset::Textbook, &[]);
    for (index, key) in numbered_keys(3000).enumerate() {
        full.set(&key, index.is_multiple_of(1000).then_some(60_000)).unwrap();
    }
    let limit = full.engine.keyspace().used_memory().to_string();
    for (policy, _) in Policy::NAMED.iter().filter(|(name, _)| *name != "noeviction") {
        for samples in ["0", "5"] {
            let mut rig = full.clone();
            let settings = [
                ("maxmemory-policy", *policy),
                ("maxmemory-samples", samples),
                ("maxmemory", &limit),
            ];
            rig.configure(&settings).unwrap();
            let work = rig.cost_of(&[b"SET", b"z", b"1"]).unwrap().total();
            assert_eq!(rig.engine.keyspace().stats.evicted, 1, "{policy} {samples}");
            assert!(work < 40, "{policy} {samples}: {work}");
        }
    }
}

#[test]
fn a_write_overshoots_only_when_eviction_comes_before_commands() {
    for (timing, after_the_write) in [("after-write", 4), ("before-command", 6)] {
        let mut rig = rig(Preset::Textbook, &[("maxmemory", "4"), ("eviction-timing", timing)]);
        [b"a", b"b", b"c"].iter().for_each(|key| rig.set(*key, None).unwrap());
        assert_eq!(rig.engine.keyspace().used_memory(), after_the_write);
        rig.send(&[b"PING"]).unwrap();
        assert_eq!(rig.engine.keyspace().used_memory(), 4);
    }
}

#[test]
fn a_limit_below_the_size_of_the_buckets_shrinks_them_and_keeps_some_keys() {
    for (policy, ttl_ms) in [("allkeys-lru", None), ("volatile-random", Some(60_000))] {
        let mut rig = rig(Preset::Redis, &[("maxmemory-policy", policy)]);
        numbered_keys(4000).for_each(|key| rig.set(&key, ttl_ms).unwrap());
        let limit = rig.engine.keyspace().table(0).bucket_bytes();
        rig.configure(&[("maxmemory", &limit.to_string())]).unwrap();
        let used = rig.engine.keyspace().used_memory();
        assert!((limit / 2..=limit).contains(&used), "{policy}: {used} of {limit}");
    }
}

#[test]
fn the_sampled_lfu_counter_climbs_logarithmically() {
    let mut rig = rig(Preset::Redis, &[("maxmemory-policy", "allkeys-lfu")]);
    rig.set(b"k", None).unwrap();
    // Reaching 5 + n takes about 5n² uses at a log factor of 10.
    for (more_uses, expected) in [(100, 8..=12), (900, 15..=24), (9000, 42..=58)] {
        (0..more_uses).for_each(|_| assert!(rig.get(b"k").unwrap()));
        let counter = rig.send(&[b"OBJECT", b"FREQ", b"k"]).unwrap();
        assert!(
            expected.map(keyglass::engine::Reply::Integer).any(|n| n == counter),
            "{counter:?}"
        );
    }
}

#[test]
fn sampling_leaves_a_few_dead_keys_for_long_and_passive_expiry_for_ever() {
    let held_after = |mechanism: &str, elapsed_ms: i64| {
        let mut rig = rig(Preset::Redis, &[("expiry", mechanism)]);
        for (index, key) in numbered_keys(4200).enumerate() {
            rig.set(&key, Some(if index < 200 { 1000 } else { 3_600_000 })).unwrap();
        }
        rig.advance_to(elapsed_ms, &Tracer::off());
        rig.engine.keyspace().len() - 4000
    };
    assert_eq!(held_after("heap", 1000), 0);
    assert!((170..200).contains(&held_after("sampling", 2000)));
    assert_eq!(held_after("sampling", 30_000), 0);
    assert_eq!(held_after("passive", 600_000), 200);
}
