//! Ten minutes of a busy application, sent at full speed, and the time to open commands from it.

use std::time::Duration;

use anyhow::Result;
use keyglass::structures::random::Random;

use crate::servers::{Client, Peer, Server, resident_bytes};
use crate::visualizer::Visualizer;
use crate::{heading, median, share};

const KEYS: usize = 100_000;
const VALUE_BYTES: usize = 1000;
/// Ten minutes at 1,000 a second.
const COMMANDS: usize = 600_000;
const PIPELINE: usize = 64;
const OPENED: usize = 60;
/// Every budget is full after about half of these.
const LATER_RUNS: u64 = 20;
/// A rate limiter. It has no spaces, because a command here is split at them.
const SCRIPT: &str = "local\tn=redis.call('INCR',KEYS[1])\tif\tn==1\tthen\t\
                      redis.call('EXPIRE',KEYS[1],60)\tend\treturn\tn";

/// Five GETs, three SETs and two EVALSHAs in ten. Returns the seconds that the server took.
fn application(client: &mut Client, sha: &str, seed: u64) -> Result<f64> {
    let (mut random, value, mut seconds) = (Random::new(seed), "v".repeat(VALUE_BYTES), 0.0);
    for _ in 0..COMMANDS / PIPELINE {
        let command = |_| match (random.below(10), random.below(KEYS)) {
            (0..5, key) => format!("GET session:{key}"),
            (5..8, key) => format!("SET session:{key} {value} EX 3600"),
            (_, key) => format!("EVALSHA {sha} 1 rate:{}", key % 1000),
        };
        seconds += client.round_trip(&Vec::from_iter((0..PIPELINE).map(command)))?.1.as_secs_f64();
    }
    Ok(seconds)
}

/// Returns a client of the filled server, and the script's name.
fn prepare(port: u16) -> Result<(Client, String)> {
    let (mut client, value) = (Client::connect(port)?, "v".repeat(VALUE_BYTES));
    for first in (0..KEYS).step_by(100) {
        let set = |key| format!("SET session:{key} {value} EX 3600");
        client.round_trip(&Vec::from_iter((first..first + 100).map(set)))?;
    }
    let (sha, _) = client.round_trip(&[format!("SCRIPT LOAD {SCRIPT}")])?;
    Ok((client, sha.lines().last().unwrap_or_default().to_owned()))
}

/// From typing `:open` until the screen is at that command, for commands all over the run.
fn opening_times(visualizer: &mut Visualizer) -> Result<Vec<f64>> {
    let (mut random, latest) = (Random::new(1), KEYS + 1 + COMMANDS);
    let spread = (0..OPENED).map(|part| part * COMMANDS / OPENED + random.below(COMMANDS / OPENED));
    let open = |later: usize| {
        let badge = format!("PAST -{} ", keyglass::words::text::number(later + 1));
        let taken = visualizer.time_until(&format!(":open {}\r", latest - later - 1), &badge)?;
        Ok(taken.as_secs_f64() * 1000.0)
    };
    spread.map(open).collect()
}

pub fn run() -> Result<()> {
    heading(&[
        "Preset",
        "Median to open",
        "Slowest",
        "Share of serve's speed, first run",
        "Later runs",
        "Resident after each fifth run, MB",
    ]);
    for preset in ["textbook", "redis"] {
        let (mut visualizer, server) =
            (Visualizer::start(preset)?, Server::start(Peer::Keyglass { preset })?);
        let ((mut watched, sha), (mut served, _)) =
            (prepare(visualizer.port)?, prepare(server.port)?);
        let first = application(&mut served, &sha, 0)? / application(&mut watched, &sha, 0)?;
        std::thread::sleep(Duration::from_secs(1));
        let times = opening_times(&mut visualizer)?;
        let slowest = times.iter().copied().fold(0.0, f64::max);
        visualizer.time_until(":now\r", "127.0.0.1")?;
        let (mut own, mut peer, mut resident) = (Vec::new(), Vec::new(), Vec::new());
        for run in 1..=LATER_RUNS {
            own.push(application(&mut watched, &sha, run)?.recip());
            peer.push(application(&mut served, &sha, run)?.recip());
            if run % 5 == 0 {
                resident.push(format!("{:.0}", resident_bytes(visualizer.pid()?, "VmRSS")? / 1e6));
            }
        }
        println!(
            "| {preset} | {:.0} ms | {slowest:.0} ms | {:.0}% | {} | {} |",
            median(times),
            first * 100.0,
            share(&own, &peer),
            resident.join(", ")
        );
    }
    Ok(())
}
