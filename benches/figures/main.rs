//! Every figure in `docs/performance.md`, each beside its peer in the same run.
//!
//! `cargo bench --bench figures [-- SECTION[/ROW] ...]`. It needs Linux, for `/proc`, and the servers named
//! by `KEYGLASS_REDIS_SERVER` and `KEYGLASS_VALKEY_SERVER`, which it starts on loopback.

mod capture;
mod complexity;
mod frames;
mod languages;
mod latency;
mod memory;
mod recording;
mod servers;
mod split;
mod throughput;
mod tracer;
mod visualizer;

use anyhow::{Result, ensure};

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: [Section; 12] = [
    ("throughput", throughput::run),
    ("memory", memory::run),
    ("latency", latency::run),
    ("visualizer", visualizer::run),
    ("capture", capture::run),
    ("frames", frames::run),
    ("motion", frames::run_moving),
    ("complexity", complexity::run),
    ("recording", recording::run),
    ("split", split::run),
    ("languages", languages::run),
    ("tracer", tracer::run),
];

fn wanted() -> Vec<String> {
    std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect()
}

/// Whether the command line names this section or row, its section, one of its rows, or nothing.
fn is_wanted(name: &str) -> bool {
    let is_in = |row: &str, section: &str| row.split('/').next() == Some(section);
    let wanted = wanted();
    wanted.is_empty()
        || wanted.iter().any(|word| word == name || is_in(name, word) || is_in(word, name))
}

fn main() -> Result<()> {
    let sections = SECTIONS.into_iter().map(|(name, _)| name.to_owned());
    let names: Vec<String> = sections.chain(throughput::row_names()).collect();
    ensure!(wanted().iter().all(|word| names.contains(word)), "choose from {}", names.join(", "));
    for (name, run) in SECTIONS.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n## {name}\n");
        run()?;
    }
    Ok(())
}

fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

/// One rate against another in the same round: the lowest ratio, the median and the highest.
fn ratios(own: &[f64], peer: &[f64]) -> [f64; 3] {
    let all: Vec<f64> = own.iter().zip(peer).map(|(own, peer)| own / peer).collect();
    let [lowest, highest] =
        [f64::min, f64::max].map(|pick| all.iter().copied().fold(f64::NAN, pick));
    [lowest, median(all), highest]
}

fn share(own: &[f64], peer: &[f64]) -> String {
    let [lowest, median, highest] = ratios(own, peer).map(|ratio| 100.0 * ratio);
    format!("{median:.0}% ({lowest:.0}% to {highest:.0}%)")
}

/// Measures each contender in turn, `rounds` times, so that drift falls on all alike.
fn samples<T: Copy, const N: usize>(
    contenders: [T; N],
    rounds: usize,
    mut measure: impl FnMut(T) -> Result<f64>,
) -> Result<[Vec<f64>; N]> {
    let mut samples: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (contender, samples) in contenders.into_iter().zip(&mut samples) {
            samples.push(measure(contender)?);
        }
    }
    Ok(samples)
}

fn medians<T: Copy, const N: usize>(
    contenders: [T; N],
    rounds: usize,
    measure: impl FnMut(T) -> Result<f64>,
) -> Result<[f64; N]> {
    Ok(samples(contenders, rounds, measure)?.map(median))
}
