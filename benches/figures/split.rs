//! A split against its two engines, each run alone on the same lines.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::servers::{KEYGLASS, cpu_seconds, resident_bytes};
use crate::{heading, median};

const ROUNDS: usize = 5;
const LAST_WORDS: &str = "measured";
const LFU: &str = "maxmemory-policy allkeys-lfu";
/// What `:split redis` changes for string keys, in words that CONFIG SET takes too.
const REDIS: &str = "hash-function siphash load-factor 1 rehash incremental expiry sampling \
                     maxmemory-samples 5 eviction-timing before-command";

#[derive(Clone, Copy)]
struct Usage {
    seconds: f64,
    megabytes: f64,
}

/// The CPU time and the peak memory of `keyglass repl`, once it has answered every line.
fn usage_of(lines: &str) -> Result<Usage> {
    let mut command = Command::new(KEYGLASS);
    command.arg("repl").env("KEYGLASS_HISTORY", "").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let has_finished = std::thread::scope(|scope| {
        scope.spawn(|| input.write_all(format!("{lines}\nECHO {LAST_WORDS}\n").as_bytes()));
        let mut replies = BufReader::new(output).lines().map_while(Result::ok);
        replies.any(|reply| reply.contains(LAST_WORDS))
    });
    ensure!(has_finished, "the lines did not run to their end");
    let (seconds, bytes) = (cpu_seconds(child.id())?, resident_bytes(child.id(), "VmHWM")?);
    drop(input);
    ensure!(child.wait()?.success(), "a line was refused");
    Ok(Usage { seconds, megabytes: bytes / 1e6 })
}

pub fn run() -> Result<()> {
    heading(&["Work", "Split", "Both alone", "Time", "Split", "Both alone", "Memory"]);
    let cache = "CONFIG SET maxmemory 2mb";
    let traffic = ":traffic scan keys 1000000 rate 20000\n:wait 100s";
    let commands = String::from_iter((0..200_000).map(|n| format!("SET key:{n} v\nGET key:{n}\n")));
    // Two processes would otherwise count the program itself twice.
    let idle = usage_of("")?;
    for (name, start, change, work) in [
        ("LRU and LFU, 2,000,000 requests of traffic", cache, LFU, traffic),
        ("LRU and LFU, 400,000 commands", cache, LFU, commands.as_str()),
        (
            "Both presets, 1,000,000 keys that expire",
            "",
            REDIS,
            ":fill 1000000 ttl 1s..60s\n:wait 1m",
        ),
    ] {
        let mut rounds = Vec::new();
        for _ in 0..ROUNDS {
            let with = |how: &str| usage_of(&format!("{start}\n{how} {change}\n{work}"));
            rounds.push([with(":split")?, with("#")?, with("CONFIG SET")?]);
        }
        let compared = |figure: fn(Usage) -> f64| {
            let own =
                |at: usize| median(rounds.iter().map(|it| figure(it[at])).collect()) - figure(idle);
            (own(0), own(1) + own(2))
        };
        let (seconds, seconds_alone) = compared(|usage| usage.seconds);
        let (held, held_alone) = compared(|usage| usage.megabytes);
        println!(
            "| {name} | {seconds:.2} s | {seconds_alone:.2} s | {:.2}× | {held:.0} MB | {held_alone:.0} MB | {:.2}× |",
            seconds / seconds_alone,
            held / held_alone
        );
    }
    Ok(())
}
