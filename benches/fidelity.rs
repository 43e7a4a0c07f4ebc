//! Checks the `redis` preset against a real Redis, and its memory figure against the system's.
//!
//! ```sh
//! KEYGLASS_REDIS_SERVER=redis-server cargo bench --bench fidelity [-- hits|expiry|budget|memory]
//! ```
//!
//! Redis runs on the real clock, so this takes about five minutes. `docs/compatibility.md` has the
//! method and the results.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

// The differential tests' server and client, of which this needs only a part.
#[allow(dead_code)]
#[path = "../tests/it/differential/harness/frame.rs"]
mod frame;
#[allow(dead_code)]
#[path = "../tests/it/differential/harness/server.rs"]
mod server;

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};
use std::{env, thread};

use keyglass::engine::Preset;
use keyglass::lab::expiry::{self, Plan, Scenario, Tick};
use keyglass::lab::requests::{KeySequence, Requests};
use keyglass::lab::rig::{Rig, numbered_keys};
use keyglass::lab::{Progress, eviction};
use keyglass::script::Opening;
use keyglass::script::directive::Pattern;
use keyglass::structures::random::Random;
use keyglass::trace::Tracer;

use self::frame::Frame;
use self::server::{Connection, RealServer};

const POLICIES: [&str; 3] = ["allkeys-lru", "allkeys-lfu", "allkeys-random"];
const PAGES: usize = 20_000;
const REQUESTS: usize = 60_000;
const REQUESTS_PER_SECOND: usize = 1000;
/// Large, so that the server's own buffers, which come and go, are worth few keys.
const PAGE_BYTES: usize = 4000;
/// Room for about 2,000 pages.
const CACHE_BYTES: usize = 8_400_000;
const MOST_POINTS_APART: f64 = 2.0;

/// Few enough keys die in a tick that Redis's 25 ms, and so the machine's speed, hardly matter.
const EXPIRY_CASES: [(Scenario, usize); 3] =
    [(Scenario::AtOnce, 21_000), (Scenario::Spread, 21_000), (Scenario::FewDue, 210_000)];
const EXPIRY_PLAN: Plan = Plan { keys: 210_000, ttl_ms: 2000, duration_ms: 6000 };
const CYCLE_SECONDS: f64 = 0.025;
/// Time to load the keys before the first deadline, even on a busy machine.
const LOADING_TIME: Duration = Duration::from_secs(15);
/// Takes the first key's number, and then a deadline for each key.
const LOAD: &str =
    "for i = 2, #ARGV do redis.call('SET', 'key' .. ARGV[1] + i - 2, 'v', 'PXAT', ARGV[i]) end";
/// Enough that round trips take no time to speak of.
const KEYS_PER_LOAD: usize = 1000;
/// As a share of the keys that die, averaged over time.
const MOST_PERCENT_APART_IN_DEAD_KEYS: f64 = 10.0;

const MEMORY_KEYS: usize = 1_000_000;
const MOST_PERCENT_APART_IN_MEMORY: f64 = 20.0;

/// Prints a table, and returns whether every row was within its bound.
type Check = fn() -> bool;

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [mode, preset, value_bytes, ttl] = &words[..]
        && mode == "fill"
    {
        let (counted, real) =
            fill(preset.parse().unwrap(), value_bytes.parse().unwrap(), ttl.parse().unwrap());
        println!("{counted} {real}");
        return ExitCode::SUCCESS;
    }
    let checks: [(&str, Check); 4] =
        [("hits", hits), ("expiry", dead_keys), ("budget", budget), ("memory", memory)];
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| word == name);
    let failed = checks.iter().filter(|(name, check)| is_wanted(name) && !check());
    match failed.map(|(name, _)| *name).collect::<Vec<_>>()[..] {
        [] => ExitCode::SUCCESS,
        ref names => {
            eprintln!("out of bounds: {}", names.join(", "));
            ExitCode::FAILURE
        }
    }
}

fn start_redis() -> Option<RealServer> {
    let binary = env::var_os("KEYGLASS_REDIS_SERVER");
    if binary.is_none() {
        eprintln!("skipped: KEYGLASS_REDIS_SERVER does not name a redis-server");
    }
    binary.map(|binary| RealServer::start(&binary))
}

fn opening(preset: Preset) -> Opening {
    Opening { preset, ..Opening::default() }
}

fn sleep_until(moment: Instant) {
    thread::sleep(moment.saturating_duration_since(Instant::now()));
}

fn key_count(redis: &mut Connection) -> usize {
    let Frame::Integer(keys) = redis.ask(&["DBSIZE"]) else { panic!("DBSIZE gave no number") };
    keys as usize
}

fn info(redis: &mut Connection, field: &str) -> f64 {
    let text = String::from_utf8_lossy(redis.ask(&["INFO"]).text()).into_owned();
    let value = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    value.unwrap().parse().unwrap()
}

fn hits() -> bool {
    let mut random = Random::new(Opening::default().seed);
    let keys = KeySequence::generate(Pattern::Zipf, PAGES, REQUESTS, random.fork());
    let requests = Requests::new(keys, REQUESTS_PER_SECOND, None, random);
    let percent = |hits: usize| hits as f64 * 100.0 / REQUESTS as f64;
    let mut agrees = true;
    println!("\n| Policy | Keys | Redis | keyglass | Points apart |\n|---|---|---|---|---|");
    for policy in POLICIES {
        let Some(server) = start_redis() else { return true };
        let (real, capacity) = hits_in_redis(&mut server.connect(), policy, &requests);
        let rig = Rig::new(opening(Preset::Redis), &[("maxmemory-policy", policy)]).unwrap();
        let ours = eviction::hits_within(capacity, rig, &requests, &mut Progress::unseen());
        let (real, ours) = (percent(real), percent(ours.unwrap()));
        let apart = (real - ours).abs();
        println!("| `{policy}` | {capacity} | {real:.2}% | {ours:.2}% | {apart:.2} |");
        agrees &= apart <= MOST_POINTS_APART;
    }
    agrees
}

/// Returns the hits, and the mean number of keys held in the second half, when it is long full.
fn hits_in_redis(redis: &mut Connection, policy: &str, requests: &Requests) -> (usize, usize) {
    let limit = (info(redis, "used_memory") as usize + CACHE_BYTES).to_string();
    let reply = redis.ask(&["CONFIG", "SET", "maxmemory", &limit, "maxmemory-policy", policy]);
    assert_eq!(reply, Frame::Status("OK".into()));
    let (page, start) = ("x".repeat(PAGE_BYTES), Instant::now());
    let (mut hits, mut counts) = (0, Vec::new());
    for (position, key) in requests.keys.order().iter().enumerate() {
        sleep_until(start + Duration::from_millis(requests.arrival_ms(position) as u64));
        let key = format!("{key:08}");
        match redis.ask(&["GET", &key]) {
            Frame::Nil => assert_eq!(redis.ask(&["SET", &key, &page]), reply),
            Frame::Bulk(_) => hits += 1,
            other => panic!("GET gave {other:?}"),
        }
        if position >= REQUESTS / 2 && position.is_multiple_of(REQUESTS_PER_SECOND) {
            counts.push(key_count(redis));
        }
    }
    (hits, counts.iter().sum::<usize>() / counts.len())
}

fn dead_keys() -> bool {
    let mut agrees = true;
    for (scenario, keys) in EXPIRY_CASES {
        let Some(server) = start_redis() else { return true };
        let (ttls_ms, ours) = expire_in_keyglass(scenario, Plan { keys, ..EXPIRY_PLAN });
        let redis = &mut server.connect();
        let start = load(redis, &ttls_ms);
        let held = keys_held_by(redis, start, &ours);
        println!("\n| `{}` at | Dead in Redis | In keyglass |\n|---|---|---|", scenario.name());
        let mut gap = 0;
        for (tick, held) in ours.iter().zip(held) {
            let real = held.saturating_sub(tick.keys - tick.dead);
            gap += real.abs_diff(tick.dead);
            if tick.elapsed_ms % 500 == 0 {
                println!("| {:.1} s | {real} | {} |", tick.elapsed_ms as f64 / 1000.0, tick.dead);
            }
        }
        let dying = ttls_ms.iter().filter(|&&ttl_ms| ttl_ms <= EXPIRY_PLAN.duration_ms).count();
        let apart = gap as f64 * 100.0 / (ours.len() * dying) as f64;
        println!("\nMean gap: {apart:.1}% of the {dying} keys that die");
        agrees &= apart <= MOST_PERCENT_APART_IN_DEAD_KEYS;
    }
    agrees
}

/// How many keys one cycle can delete. Redis's figure is the machine's, so there is no bound.
fn budget() -> bool {
    let Some(server) = start_redis() else { return true };
    let (ttls_ms, ours) = expire_in_keyglass(Scenario::AtOnce, EXPIRY_PLAN);
    let redis = &mut server.connect();
    let cpu_seconds = |redis: &mut _| info(redis, "used_cpu_user") + info(redis, "used_cpu_sys");
    let start = load(redis, &ttls_ms);
    sleep_until(start);
    let before = cpu_seconds(redis);
    let held = keys_held_by(redis, start, &ours);
    let cycles = (cpu_seconds(redis) - before) / CYCLE_SECONDS;
    let most_in_a_tick = |held: &[u64]| held.windows(2).map(|two| two[0] - two[1]).max().unwrap();
    println!(
        "\nMost keys deleted in a tick: keyglass {}, Redis {}. Redis, for 25 ms of CPU: {:.0}",
        most_in_a_tick(&ours.iter().map(|tick| tick.keys).collect::<Vec<_>>()),
        most_in_a_tick(&held),
        info(redis, "expired_keys") / cycles,
    );
    true
}

fn expire_in_keyglass(scenario: Scenario, plan: Plan) -> (Vec<i64>, Vec<Tick>) {
    let ttls_ms = scenario.ttls_ms(plan, Opening::default().seed);
    let rig = Rig::new(opening(Preset::Redis), &[]).unwrap();
    let ticks = expiry::watch(rig, &ttls_ms, plan, &mut Progress::unseen()).unwrap();
    (ttls_ms, ticks)
}

/// Sets a key for each TTL, and returns the moment, still to come, that they count from.
fn load(redis: &mut Connection, ttls_ms: &[i64]) -> Instant {
    let start = Instant::now() + LOADING_TIME;
    let start_ms =
        (SystemTime::now() + LOADING_TIME).duration_since(UNIX_EPOCH).unwrap().as_millis();
    for (number, batch) in ttls_ms.chunks(KEYS_PER_LOAD).enumerate() {
        let mut words = ["EVAL", LOAD, "0"].map(str::to_owned).to_vec();
        words.push((number * KEYS_PER_LOAD).to_string());
        words.extend(batch.iter().map(|ttl_ms| (start_ms as i64 + ttl_ms).to_string()));
        assert_eq!(redis.ask(&words), Frame::Nil);
    }
    assert!(Instant::now() < start, "the machine is too busy to load the keys in time");
    start
}

/// DBSIZE at the time of each of these ticks.
fn keys_held_by(redis: &mut Connection, start: Instant, ticks: &[Tick]) -> Vec<u64> {
    let held_at = |tick: &Tick| {
        sleep_until(start + Duration::from_millis(tick.elapsed_ms as u64));
        key_count(redis) as u64
    };
    ticks.iter().map(held_at).collect()
}

fn memory() -> bool {
    let mut agrees = true;
    println!(
        "\n| Preset | Value | TTLs | `used_memory` | Growth | Apart |\n|---|---|---|---|---|---|"
    );
    for preset in Preset::ALL.map(Preset::name) {
        for (value_bytes, ttl) in [("8", "false"), ("8", "true"), ("100", "false"), ("100", "true")]
        {
            // A process of its own, whose allocator has nothing left over to reuse.
            let mut child = Command::new(env::current_exe().unwrap());
            let output = child.args(["fill", preset, value_bytes, ttl]).output().unwrap();
            let figures = String::from_utf8(output.stdout).unwrap();
            let (counted, real) = figures.trim().split_once(' ').expect("two figures");
            let [counted, real] = [counted, real].map(|bytes| bytes.parse::<f64>().unwrap() / 1e6);
            let apart = (counted / real - 1.0) * 100.0;
            println!(
                "| {preset} | {value_bytes} B | {ttl} | {counted:.1} MB | {real:.1} MB | {apart:+.1}% |"
            );
            agrees &= apart.abs() <= MOST_PERCENT_APART_IN_MEMORY;
        }
    }
    agrees
}

/// Returns `used_memory`, and how much the process grew.
fn fill(preset: Preset, value_bytes: usize, with_ttls: bool) -> (usize, usize) {
    let mut rig = Rig::new(opening(preset), &[("memory-accounting", "total")]).unwrap();
    let (value, before) = (vec![b'x'; value_bytes], resident_bytes());
    for key in numbered_keys(MEMORY_KEYS) {
        let words: [&[u8]; 5] = [b"SET", &key, &value, b"EX", b"3600"];
        rig.send(&words[..if with_ttls { 5 } else { 3 }]).unwrap();
    }
    // Time for an incremental rehash to end.
    rig.advance_to(60_000, &Tracer::off());
    (rig.engine.keyspace().used_memory(), resident_bytes() - before)
}

fn resident_bytes() -> usize {
    let ps =
        Command::new("ps").args(["-o", "rss=", "-p", &std::process::id().to_string()]).output();
    String::from_utf8(ps.expect("ps to run").stdout).unwrap().trim().parse::<usize>().unwrap()
        * 1024
}
