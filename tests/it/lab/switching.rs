//! Changing mechanisms under live data.

use std::collections::{BTreeMap, BTreeSet};

use keyglass::engine::settings::names::SETTINGS;
use keyglass::engine::{Preset, Reply};
use keyglass::lab::rig::{Rig, numbered_keys};
use keyglass::structures::random::Random;
use keyglass::trace::Tracer;

use super::rig;

/// Every value of every setting that chooses a mechanism.
fn switches() -> Vec<(&'static str, &'static str)> {
    let choices = SETTINGS.iter().flat_map(|s| (s.choices)().into_iter().map(|to| (s.name, to)));
    let numbers = [("maxmemory-samples", ["0", "5"]), ("load-factor", ["0.25", "4"])];
    choices.chain(numbers.iter().flat_map(|(name, values)| values.map(|to| (*name, to)))).collect()
}

#[test]
fn any_run_of_switches_keeps_every_key_and_ttl() {
    let (switches, mut random) = (switches(), Random::new(5));
    let keys: Vec<Vec<u8>> = numbered_keys(90).collect();
    let (mut rig, mut deadlines) = (rig(Preset::Textbook, &[]), BTreeMap::new());
    for round in 0..20 * switches.len() {
        let now = round as i64 * 70;
        rig.advance_to(now, &Tracer::off());
        for _ in 0..4 {
            let key = &keys[random.below(keys.len())];
            let ttl = (random.below(3) > 0).then(|| 35 + 70 * random.below(40) as i64);
            rig.set(key, ttl).unwrap();
            deadlines.insert(key, ttl.map(|ttl| now + ttl));
        }
        // Each switch in turn, between random ones, so that it meets many combinations.
        let switch = switches[round % switches.len()];
        rig.configure(&[switches[random.below(switches.len())], switch]).unwrap();
        deadlines.retain(|_, deadline| deadline.is_none_or(|deadline| deadline > now));
        for (key, deadline) in &deadlines {
            let left = Reply::Integer(deadline.map_or(-1, |deadline| deadline - now));
            assert_eq!(rig.send(&[b"PTTL", key]).unwrap(), left, "round {round}: {switch:?}");
        }
        assert_eq!(rig.engine.keyspace().live_entries(0).count(), deadlines.len());
    }
}

#[test]
fn keys_still_expire_unread_and_can_all_be_evicted_after_each_switch() {
    for preset in Preset::ALL {
        for switch in switches() {
            let mut rig = rig(preset, &[("maxmemory-policy", "allkeys-lru")]);
            for (index, key) in numbered_keys(33).enumerate() {
                rig.set(&key, Some(if index < 13 { 1000 } else { 60_000 })).unwrap();
            }
            rig.configure(&[switch]).unwrap();
            rig.advance_to(2000, &Tracer::off());
            let held = if switch == ("expiry", "passive") { 33 } else { 20 };
            assert_eq!(rig.engine.keyspace().len(), held, "{preset:?} {switch:?}");
            rig.configure(&[("maxmemory", "1")]).unwrap();
            let held = if switch.1 == "noeviction" { 20 } else { 0 };
            assert_eq!(rig.engine.keyspace().len(), held, "{preset:?} {switch:?}");
        }
    }
}

#[test]
fn a_refused_setting_or_switch_changes_nothing() {
    let mut rig = rig(Preset::Textbook, &[("maxmemory", "100")]);
    numbered_keys(10).for_each(|key| rig.set(&key, Some(5000)).unwrap());
    let before = rig.engine.keyspace().clone();
    for setting in SETTINGS {
        let refusal = rig.configure(&[(setting.name, "?")]).unwrap_err().to_string();
        assert!((setting.choices)().iter().all(|choice| refusal.contains(choice)), "{refusal}");
    }
    let refusal = rig.configure(&[("memory-accounting", "total")]).unwrap_err();
    assert!(refusal.to_string().contains("over maxmemory 100"), "{refusal}");
    assert!(rig.engine.adopt(Preset::Redis, &Tracer::off()).is_err());
    assert_eq!(*rig.engine.keyspace(), before);
}

#[test]
fn a_rehash_stays_half_done_until_commands_or_ticks_move_it() {
    let mut rig = rig(Preset::Redis, &[("activerehashing", "no")]);
    let is_resizing = |rig: &Rig| rig.engine.keyspace().table(0).is_resizing();
    numbered_keys(65).for_each(|key| rig.set(&key, None).unwrap());
    rig.advance_to(60_000, &Tracer::off());
    assert!(is_resizing(&rig));
    let mut read = rig.clone();
    assert!(numbered_keys(65).all(|key| read.get(&key).unwrap()));
    assert!(!is_resizing(&read));
    rig.configure(&[("activerehashing", "yes")]).unwrap();
    rig.advance_to(60_100, &Tracer::off());
    assert!(!is_resizing(&rig));
}

#[test]
fn scan_returns_every_lasting_key_while_the_table_grows_and_shrinks() {
    for preset in Preset::ALL {
        let mut rig = rig(preset, &[]);
        let keys: Vec<Vec<u8>> = numbered_keys(840).collect();
        let (lasting, passing) = keys.split_at(40);
        lasting.iter().for_each(|key| rig.set(key, None).unwrap());
        let mut changes = (passing.iter().map(|key| vec![&b"SET"[..], key, b"v"]))
            .chain(passing.iter().map(|key| vec![&b"DEL"[..], key]));
        let (mut cursor, mut seen, mut sizes) = (b"0".to_vec(), BTreeSet::new(), Vec::new());
        while sizes.is_empty() || cursor != b"0" {
            let reply = rig.send(&[b"SCAN", &cursor, b"COUNT", b"2"]).unwrap();
            let Reply::Array(parts) = reply else { panic!("{reply:?}") };
            let [Reply::Bulk(next), Reply::Array(found)] = &parts[..] else { panic!("{parts:?}") };
            cursor = next.to_vec();
            seen.extend(lasting.iter().filter(|key| found.contains(&Reply::bulk(&key[..]))));
            changes.by_ref().take(70).for_each(|words| _ = rig.send(&words).unwrap());
            sizes.push(rig.engine.keyspace().table(0).bucket_count());
        }
        assert!(!sizes.is_sorted() && !sizes.iter().rev().is_sorted(), "{sizes:?}");
        assert_eq!(seen.len(), lasting.len(), "{preset:?}");
    }
}
