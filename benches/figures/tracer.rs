//! What the tracer costs when nobody watches, against a build that has it compiled out.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::servers::KEYGLASS;
use crate::{heading, medians};

/// Reads, writes, resizes, expiry and eviction, with no network to dilute the difference.
const WORK: &str =
    "CONFIG SET maxmemory 900kb\n:traffic zipf keys 1000000 rate 20000 ttl 1s..10s\n:wait 50s\n";

fn seconds(program: &Path, preset: &str, script: &Path) -> Result<f64> {
    let began = Instant::now();
    let status = Command::new(program)
        .args(["run", "--preset", preset])
        .arg(script)
        .stdout(Stdio::null())
        .status()?;
    ensure!(status.success(), "the script failed");
    Ok(began.elapsed().as_secs_f64())
}

fn instructions(program: &Path, preset: &str, script: &Path) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
    let output = valgrind
        .arg(program)
        .args(["run", "--preset", preset])
        .arg(script)
        .output()
        .context("valgrind is needed")?;
    let report = String::from_utf8_lossy(&output.stderr);
    let count = report.split_once("refs:").and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(count.context("valgrind gave no count")?.replace(',', "").parse()?)
}

pub fn run() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("without-tracer");
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--quiet", "--release", "--target-dir"])
        .arg(&folder)
        .env("RUSTFLAGS", "--cfg without_tracer");
    ensure!(build.status()?.success(), "the peer did not build");
    let (peer, script) = (folder.join("release/keyglass"), folder.join("work.redis"));
    heading(&["Preset", "Instructions", "Time"]);
    for preset in ["textbook", "redis"] {
        std::fs::write(&script, format!("CONFIG SET maxmemory-policy allkeys-lru\n{WORK}"))?;
        let builds = [Path::new(KEYGLASS), &peer];
        // The work is the same each time, so a slower run only measures the machine's other load.
        let mut fastest = [f64::INFINITY; 2];
        for _ in 0..21 {
            for (program, fastest) in builds.iter().zip(&mut fastest) {
                *fastest = fastest.min(seconds(program, preset, &script)?);
            }
        }
        let counts = medians(builds, 1, |program| instructions(program, preset, &script))?;
        let [counted, timed] =
            [counts, fastest].map(|[with, without]| (with / without - 1.0) * 100.0);
        println!("| {preset} | {counted:+.1}% | {timed:+.1}% |");
    }
    Ok(())
}
