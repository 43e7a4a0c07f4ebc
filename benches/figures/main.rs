//! Every figure in `docs/performance.md`, each beside its peer in the same run.
//!
//! `cargo bench --bench figures [-- SECTION ...]`. It needs Linux, for `/proc`, and the servers named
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

fn main() -> Result<()> {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = SECTIONS.map(|(name, _)| name);
    ensure!(
        wanted.iter().all(|word| names.contains(&&**word)),
        "the sections are {}",
        names.join(", ")
    );
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            run()?;
        }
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

/// Measures each contender in turn, `rounds` times, so that drift falls on all alike.
fn medians<T: Copy, const N: usize>(
    contenders: [T; N],
    rounds: usize,
    mut measure: impl FnMut(T) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut samples: [Vec<f64>; N] = std::array::from_fn(|_| Vec::new());
    for _ in 0..rounds {
        for (contender, samples) in contenders.into_iter().zip(&mut samples) {
            samples.push(measure(contender)?);
        }
    }
    Ok(samples.map(median))
}
