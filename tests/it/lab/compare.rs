//! `keyglass compare`, through the binary.

use std::path::Path;

use keyglass::structures::random::Random;

use crate::support::keyglass;

/// Returns standard output, or standard error if it failed. `input` is the file named `-`.
fn compare(options: &str, input: &str) -> Result<String, String> {
    let args: Vec<&str> = ["compare"].into_iter().chain(options.split(' ')).collect();
    let output = keyglass(Path::new("."), &args, input.as_bytes());
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(output.status.success() || out.is_empty(), "{out}");
    if output.status.success() { Ok(out) } else { Err(err) }
}

struct Csv(String);

impl Csv {
    fn of(options: &str, input: &str, header: &str) -> Self {
        let text = compare(&format!("{options} --csv"), input).unwrap();
        assert_eq!(text.lines().next(), Some(header));
        assert!(text.lines().all(|line| line.split(',').count() == header.split(',').count()));
        Self(text)
    }

    /// One column of the rows that start with these cells.
    fn column(&self, start: &str, index: usize) -> Vec<usize> {
        let rows = self.0.lines().filter(|row| row.starts_with(&format!("{start},")));
        rows.map(|row| row.split(',').nth(index).unwrap().parse().unwrap()).collect()
    }

    fn hits(&self, policy: &str) -> usize {
        self.column(policy, 3)[0]
    }
}

fn hashes(options: &str, input: &str) -> Csv {
    Csv::of(&format!("hashes {options}"), input, "function,buckets,used,longest,put_ms,get_ms")
}

fn eviction(options: &str, input: &str) -> Csv {
    Csv::of(&format!("eviction {options}"), input, "policy,capacity,requests,hits")
}

#[test]
fn forty_thousand_keys_spread_as_the_textbook_says() {
    let csv = hashes("--count 40000", "").0;
    assert!(csv.contains("\nbyte-sum,65536,130,1990,"), "{csv}");
    assert!(csv.contains("\ndjb2,65536,24179,6,"), "{csv}");
    assert!(csv.contains("\nsiphash,65536,"), "{csv}");
}

#[test]
fn a_key_list_counts_each_key_once() {
    let csv = hashes("--keys-from - --column Word", "n;word\r\n1;stop\r\n2;pots\r\n3;stop\r\n");
    assert!(csv.0.contains("\nbyte-sum,8,1,2,"), "{}", csv.0);
}

/// Hits of a cache that, on a miss when full, evicts the key with the highest `badness`, given
/// the key and the position of the request.
fn model_hits(trace: &[usize], capacity: usize, badness: impl Fn(usize, usize) -> usize) -> usize {
    let (mut cached, mut hits) = (Vec::new(), 0);
    for (now, &key) in trace.iter().enumerate() {
        if cached.contains(&key) {
            hits += 1;
        } else if cached.len() < capacity {
            cached.push(key);
        } else {
            *cached.iter_mut().max_by_key(|other| badness(**other, now)).unwrap() = key;
        }
    }
    hits
}

#[test]
fn exact_lru_and_the_optimum_agree_with_their_definitions() {
    let mut random = Random::new(9);
    let trace: Vec<usize> = (0..600).map(|_| random.below(8) * random.below(8)).collect();
    // Keys of many lengths, since capacity is in keys and not in bytes.
    let text: String = trace.iter().map(|&key| "k".repeat(key + 1) + "\n").collect();
    let csv = eviction("--trace - --capacity 1,4,11,100", &text);
    let since_last = |key, now: usize| trace[..now].iter().rev().take_while(|&&k| k != key).count();
    let until_next = |key, now: usize| trace[now..].iter().take_while(|&&k| k != key).count();
    let capacities = [1, 4, 11, 100];
    assert_eq!(csv.column("lru", 3), capacities.map(|keys| model_hits(&trace, keys, since_last)));
    let optimal = capacities.map(|keys| model_hits(&trace, keys, until_next));
    assert_eq!(csv.column("optimal", 3), optimal);
    for policy in ["lru-sampled", "lfu", "lfu-sampled", "random"] {
        let hits = csv.column(policy, 3);
        assert!(hits.iter().zip(optimal).all(|(&hits, best)| hits <= best), "{policy}");
        // With room for one key or for all, there is no choice to make.
        assert_eq!([hits[0], hits[3]], [optimal[0], optimal[3]], "{policy}");
    }
}

#[test]
fn each_workload_shows_what_it_is_known_for() {
    let under = |workload: &str| {
        eviction(&format!("--workload {workload} --keys 100 --requests 3000 --capacity 60"), "")
    };
    let looping = under("loop");
    assert!(looping.hits("lru") == 0 && looping.hits("random") > 500);
    let scanning = under("scan");
    assert!(scanning.hits("lfu") > scanning.hits("lru") + 50);
    assert!(!scanning.0.contains("soonest-ttl"));
    let expiring = under("ttl");
    assert!((1..expiring.hits("optimal")).contains(&expiring.hits("soonest-ttl")));
}

#[test]
fn a_key_that_has_expired_is_a_miss_under_every_policy() {
    let csv = eviction("--trace - --capacity 5 --rate 1 --ttl 3s", &"a\n".repeat(9));
    assert!(csv.0.lines().skip(1).all(|row| row.ends_with(",5,9,6")), "{}", csv.0);
}

#[test]
fn sampled_lru_nears_exact_lru_only_when_its_clock_can_tell_keys_apart() {
    let at = |rate: &str| {
        eviction(&format!("--keys 1000 --requests 4000 --capacity 100 --rate {rate}"), "")
    };
    let (slow, fast) = (at("10"), at("100000"));
    assert!(slow.hits("lru").abs_diff(slow.hits("lru-sampled")) < 40, "{}", slow.0);
    assert!(fast.hits("lru-sampled") + 100 < fast.hits("lru"), "{}", fast.0);
}

#[test]
fn a_seed_repeats_a_run_and_another_changes_it() {
    let with = |seed: u8| eviction(&format!("--requests 500 --capacity 20 --seed {seed}"), "").0;
    assert_eq!(with(1), with(1));
    assert_ne!(with(1), with(2));
}

#[test]
fn expiry_shows_dead_keys_and_the_work_of_each_tick() {
    let csv = Csv::of("expiry --count 2100 --ttl 2s", "", "scenario,expiry,time_ms,keys,dead,work");
    let (dead, work) = (|run| csv.column(run, 4), |run| csv.column(run, 5));
    assert_eq!(dead("spread,heap"), [0; 50]);
    assert_eq!(dead("at-once,passive")[18..21], [0, 2100, 2100]);
    assert_eq!(work("at-once,passive"), [0; 50]);
    assert!((1..100).contains(&dead("few-due,sampling")[49]));
    for [at_once, spread] in
        [["at-once,heap", "spread,heap"], ["at-once,sampling", "spread,sampling"]]
    {
        assert!(work(at_once).iter().max() > work(spread).iter().max(), "{at_once}");
    }
}

#[test]
fn one_command_moves_every_key_unless_the_rehash_is_incremental() {
    let csv =
        Csv::of("rehash --count 1000", "", "rehash,buckets,keys,most_moved,worst_ms,total_ms");
    assert_eq!(csv.column("all-at-once", 3), [0, 7, 13, 25, 49, 97, 193, 385, 769]);
    assert!(csv.column("incremental", 3).iter().all(|&moved| moved < 10), "{}", csv.0);
    assert_eq!(csv.column("incremental,2048", 2), [1000]);
}

#[test]
fn every_report_has_a_chart_fits_80_columns_and_can_be_ascii() {
    for options in
        ["hashes --count 1", "eviction --requests 99", "expiry --count 9", "rehash --count 99"]
    {
        let text = compare(options, "").unwrap();
        assert!(
            text.contains('█') && text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        let text = compare(&format!("{options} --ascii"), "").unwrap();
        assert!(text.contains('#') && text.is_ascii(), "{text}");
    }
}

#[test]
fn bad_options_and_files_are_refused_with_the_cause() {
    let cases = [
        ("hashes --count 250001", "over the limit of 250,000"),
        ("hashes --count 0", "at least 1"),
        ("hashes --count 5 --keys-from -", "cannot be used with"),
        ("hashes --column key", "--keys-from"),
        ("eviction --trace no-such-file", "cannot use no-such-file"),
        ("eviction --trace -", "no keys"),
        ("eviction --trace - --workload zipf", "cannot be used with"),
        ("eviction --workload hot", "zipf, scan, loop, ttl"),
        ("eviction --capacity 1,000", "write 1000"),
        ("eviction --requests 99999999999999999999", "over the limit"),
        ("expiry --duration 2h", "limit of 1h"),
        ("rehash --count 5000001", "over the limit"),
    ];
    for (options, cause) in cases {
        let message = compare(options, "").unwrap_err();
        assert!(message.contains(cause), "{options}: {message}");
    }
}
