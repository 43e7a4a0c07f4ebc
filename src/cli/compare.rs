//! `keyglass compare`: options and files in, a report out. The experiments are in `lab`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args, Subcommand, ValueEnum};

use super::printer::progress_bar;
use super::traces::{LayoutArgs, Trace, warn};
use super::{ScreenArgs, StartArgs, files};
use crate::lab::requests::{KeySequence, MAX_REQUESTS, Requests, Timing};
use crate::lab::{Progress, Report, eviction, expiry, hashes, rehash, rig};
use crate::script::Opening;
use crate::script::amounts::{self, TtlRange, spell_duration};
use crate::script::directive::Pattern;
use crate::structures::random::Random;
use crate::words::{Message, msg};

/// Around the time that a key stays in a default cache, so that both expiry and eviction matter.
const WORKLOAD_TTLS: TtlRange = TtlRange { shortest_ms: 5_000, longest_ms: 120_000 };
/// More than one Redis serves.
const MAX_RATE: usize = 10_000_000;
const DEFAULT_RATE: usize = 100;

#[derive(Args)]
pub struct CompareArgs {
    #[command(subcommand)]
    experiment: Experiment,
    #[arg(long, global = true)]
    #[arg(help = msg!("compare-help-csv").to_string())]
    csv: bool,
}

#[derive(Subcommand)]
enum Experiment {
    #[command(about = msg!("compare-help-hashes").to_string())]
    Hashes(HashesArgs),
    #[command(about = msg!("compare-help-eviction").to_string())]
    Eviction(EvictionArgs),
    #[command(about = msg!("compare-help-expiry").to_string())]
    Expiry(ExpiryArgs),
    #[command(about = msg!("compare-help-rehash").to_string())]
    Rehash {
        #[arg(long, value_name = "N", default_value = "500000", value_parser = up_to::<{ rehash::MAX_KEYS }>)]
        #[arg(help = msg!("compare-help-rehash-count").to_string())]
        count: usize,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("file").arg("keys_from")))]
struct HashesArgs {
    #[arg(long, value_name = "N", default_value = "40000", conflicts_with = "file", value_parser = up_to::<{ hashes::MAX_KEYS }>)]
    #[arg(help = msg!("compare-help-hashes-count").to_string())]
    count: usize,
    #[arg(long, value_name = "FILE")]
    #[arg(help = msg!("compare-help-hashes-keys-from").to_string())]
    keys_from: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
}

#[derive(Args)]
#[command(group(ArgGroup::new("file").arg("trace").conflicts_with_all(["workload", "requests", "keys"])))]
struct EvictionArgs {
    #[arg(long, value_name = "FILE")]
    #[arg(help = msg!("compare-help-eviction-trace").to_string())]
    trace: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value = "zipf")]
    #[arg(help = msg!("compare-help-eviction-workload").to_string())]
    workload: WorkloadName,
    #[arg(long, value_name = "N", default_value = "100000", value_parser = up_to::<MAX_REQUESTS>)]
    #[arg(help = msg!("compare-help-eviction-requests").to_string())]
    requests: usize,
    #[arg(long, value_name = "N", default_value = "5000", value_parser = up_to::<MAX_REQUESTS>)]
    #[arg(help = msg!("compare-help-eviction-keys").to_string())]
    keys: usize,
    #[arg(long, value_name = "KEYS", value_delimiter = ',', default_value = "300,1200", value_parser = capacity)]
    #[arg(help = msg!("compare-help-eviction-capacity").to_string())]
    capacity: Vec<usize>,
    #[arg(long, value_name = "N", value_parser = up_to::<MAX_RATE>)]
    #[arg(help = msg!("compare-help-eviction-rate").to_string())]
    rate: Option<usize>,
    #[arg(long, value_name = "RANGE", value_parser = TtlRange::parse)]
    #[arg(help = msg!("compare-help-eviction-ttl").to_string())]
    ttl: Option<TtlRange>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum WorkloadName {
    #[value(help = msg!("compare-help-workload-zipf").to_string())]
    Zipf,
    #[value(help = msg!("compare-help-workload-scan").to_string())]
    Scan,
    #[value(help = msg!("compare-help-workload-loop").to_string())]
    Loop,
    #[value(help = msg!("compare-help-workload-ttl").to_string())]
    Ttl,
}

#[derive(Args)]
struct ExpiryArgs {
    #[arg(long, value_name = "N", default_value = "100000", value_parser = up_to::<{ expiry::MAX_KEYS }>)]
    #[arg(help = msg!("compare-help-expiry-count").to_string())]
    count: usize,
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = span)]
    #[arg(help = msg!("compare-help-expiry-ttl").to_string())]
    ttl: i64,
    #[arg(long, value_name = "DURATION", value_parser = span)]
    #[arg(help = msg!("compare-help-expiry-duration").to_string())]
    duration: Option<i64>,
}

fn up_to<const MOST: usize>(text: &str) -> Result<usize, Message> {
    match amounts::count(text.trim(), MOST)? {
        0 => Err(msg!("compare-count-is-zero")),
        count => Ok(count),
    }
}

/// `1,000` would otherwise be read as two capacities.
fn capacity(text: &str) -> Result<usize, Message> {
    if text.len() > 1 && text.starts_with('0') {
        return Err(msg!("compare-capacity-has-comma"));
    }
    up_to::<MAX_REQUESTS>(text)
}

fn span(text: &str) -> Result<i64, Message> {
    let longest = spell_duration(expiry::MAX_DURATION_MS);
    Some(amounts::duration(text)?)
        .filter(|ms| (1..=expiry::MAX_DURATION_MS).contains(ms))
        .ok_or_else(|| msg!("compare-duration-out-of-range", longest = longest))
}

pub fn run(args: &CompareArgs, start: StartArgs, screen: ScreenArgs) -> Result<()> {
    let report = conduct(&args.experiment, start.scripted())?;
    let text = if args.csv { report.data.csv() } else { report.text(screen.ascii) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn conduct(experiment: &Experiment, opening: Opening) -> Result<Report> {
    let bar = progress_bar(&msg!("compare-progress").to_string(), 1);
    let show = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let progress = &mut Progress::new(&show);
    Ok(match experiment {
        Experiment::Hashes(args) => hashes::compare(&args.keys()?, opening, progress)?,
        Experiment::Eviction(args) => {
            let capacities = args.capacities()?;
            let (source, requests) = args.work(opening.seed)?;
            eviction::compare(source, &requests, &capacities, opening, progress)?
        }
        Experiment::Expiry(args) => expiry::compare(args.plan(), opening, progress)?,
        Experiment::Rehash { count } => rehash::compare(*count, opening, progress)?,
    })
}

impl HashesArgs {
    fn keys(&self) -> Result<Vec<Vec<u8>>> {
        let Some(path) = &self.keys_from else {
            return Ok(rig::numbered_keys(self.count).collect());
        };
        let keys = match self.layout.read(path)? {
            Trace::Keys(keys) => keys,
            Trace::Log(log) => log.into_names(),
        };
        ensure!(keys.distinct() > 0, msg!("keys-none"));
        let (found, most) = (keys.distinct(), hashes::MAX_KEYS);
        if found > most {
            bail!(msg!("compare-too-many-keys", found = found, most = most));
        }
        Ok(keys.into_names())
    }
}

impl EvictionArgs {
    fn capacities(&self) -> Result<Vec<usize>> {
        let most = eviction::MAX_CAPACITIES;
        ensure!(self.capacity.len() <= most, msg!("compare-too-many-capacities", most = most));
        let mut capacities = self.capacity.clone();
        capacities.dedup();
        Ok(capacities)
    }

    /// The requests, and a name for them.
    fn work(&self, seed: u64) -> Result<(Message, Requests)> {
        let mut random = Random::new(seed);
        let (pattern, usual_ttl) = match self.workload {
            WorkloadName::Zipf => (Pattern::Zipf, None),
            WorkloadName::Scan => (Pattern::Scan, None),
            WorkloadName::Loop => (Pattern::Loop, None),
            WorkloadName::Ttl => (Pattern::Zipf, Some(WORKLOAD_TTLS)),
        };
        let (source, trace) = match &self.trace {
            Some(path) => (files::name_of(path), self.layout.read(path)?),
            None => (
                msg!("compare-workload", name = pattern.name()),
                Trace::Keys(KeySequence::generate(
                    pattern,
                    self.keys,
                    self.requests,
                    random.fork(),
                )),
            ),
        };
        let requests = match trace {
            Trace::Keys(keys) => {
                if self.trace.is_some() && keys.distinct() == keys.order().len() {
                    warn(&msg!("trace-never-repeats"))?;
                }
                let rate = self.rate.unwrap_or(DEFAULT_RATE);
                Requests::new(keys, rate, self.ttl.or(usual_ttl), random.fork())
            }
            Trace::Log(log) => {
                let mut requests = log.into_requests()?.with_ttls(self.ttl, random.fork());
                self.rate.into_iter().for_each(|rate| requests.timing = Timing::PerSecond(rate));
                requests
            }
        };
        Ok((source, requests))
    }
}

impl ExpiryArgs {
    fn plan(&self) -> expiry::Plan {
        let usual_ms = (self.ttl * 5 / 2).min(expiry::MAX_DURATION_MS);
        let duration_ms = self.duration.unwrap_or(usual_ms);
        expiry::Plan { keys: self.count, ttl_ms: self.ttl, duration_ms }
    }
}
