//! `keyglass compare`: options and files in, a report out. The experiments are in `lab`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{ArgGroup, Args, Subcommand, ValueEnum};

use super::printer::progress_bar;
use super::{ScreenArgs, StartArgs, files};
use crate::lab::key_file::{self, Column, MAX_FILE_BYTES};
use crate::lab::requests::{KeySequence, MAX_REQUESTS, Requests};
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

#[derive(Args)]
pub struct CompareArgs {
    #[command(subcommand)]
    experiment: Experiment,
    /// Print every measurement as CSV, and nothing else
    #[arg(long, global = true)]
    csv: bool,
}

#[derive(Subcommand)]
enum Experiment {
    /// How byte sum, DJB2 and SipHash spread the same keys
    Hashes(HashesArgs),
    /// The hits of each eviction policy on the same requests
    Eviction(EvictionArgs),
    /// Dead keys held and work per tick: heap, sampling and passive
    Expiry(ExpiryArgs),
    /// The worst single command while the table grows
    Rehash {
        /// Keys to set, at most 5,000,000
        #[arg(long, value_name = "N", default_value = "500000", value_parser = up_to::<{ rehash::MAX_KEYS }>)]
        count: usize,
    },
}

#[derive(Args)]
#[command(group(ArgGroup::new("file").arg("keys_from")))]
struct HashesArgs {
    /// Use key0 to keyN-1; at most 250,000
    #[arg(long, value_name = "N", default_value = "40000", conflicts_with = "file", value_parser = up_to::<{ hashes::MAX_KEYS }>)]
    count: usize,
    /// Use these keys: one a line, or a CSV with --column; - is standard input
    #[arg(long, value_name = "FILE")]
    keys_from: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
}

#[derive(Args)]
#[command(group(ArgGroup::new("file").arg("trace").conflicts_with_all(["workload", "requests", "keys"])))]
struct EvictionArgs {
    /// Replay these requests: one key a line, or a CSV with --column; - is standard input
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    layout: LayoutArgs,
    /// Make up the requests instead
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value = "zipf")]
    workload: WorkloadName,
    /// The workload's requests, at most 10,000,000
    #[arg(long, value_name = "N", default_value = "100000", value_parser = up_to::<MAX_REQUESTS>)]
    requests: usize,
    /// The pages that the workload asks for
    #[arg(long, value_name = "N", default_value = "5000", value_parser = up_to::<MAX_REQUESTS>)]
    keys: usize,
    /// Cache sizes in keys, separated by commas
    #[arg(long, value_name = "KEYS", value_delimiter = ',', default_value = "300,1200", value_parser = capacity)]
    capacity: Vec<usize>,
    /// Requests in a simulated second; Redis's LRU clock counts whole seconds
    #[arg(long, value_name = "N", default_value = "100", value_parser = up_to::<MAX_RATE>)]
    rate: usize,
    /// Give each key a TTL, such as 30s or 5s..60s
    #[arg(long, value_name = "RANGE", value_parser = TtlRange::parse)]
    ttl: Option<TtlRange>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum WorkloadName {
    /// Page n is asked for 1/n as often as page 1
    Zipf,
    /// zipf, interrupted by runs of keys that are read only once
    Scan,
    /// Every page in turn, again and again
    Loop,
    /// zipf, with TTLs of 5s..2m
    Ttl,
}

#[derive(Args)]
struct LayoutArgs {
    /// The keys' column in a CSV: its name, or its number from 1; 0 takes whole lines
    #[arg(long, value_name = "NAME|N", requires = "file")]
    column: Option<Column>,
    /// Leave out this many lines at the top of the file
    #[arg(long, value_name = "LINES", requires = "file")]
    skip: Option<usize>,
}

#[derive(Args)]
struct ExpiryArgs {
    /// Keys to set, at most 2,000,000
    #[arg(long, value_name = "N", default_value = "100000", value_parser = up_to::<{ expiry::MAX_KEYS }>)]
    count: usize,
    /// When the short-lived keys are due; spread ones fall between 0 and twice this
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = span)]
    ttl: i64,
    /// Simulated time to watch, at most 1h [default: two and a half times --ttl]
    #[arg(long, value_name = "DURATION", value_parser = span)]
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
        let keys = self.layout.read(path)?;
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
        let (source, keys) = match &self.trace {
            Some(path) => (files::name_of(path), self.layout.read(path)?),
            None => (
                msg!("compare-workload", name = pattern.name()),
                KeySequence::generate(pattern, self.keys, self.requests, random.fork()),
            ),
        };
        Ok((source, Requests::new(keys, self.rate, self.ttl.or(usual_ttl), random.fork())))
    }
}

impl ExpiryArgs {
    fn plan(&self) -> expiry::Plan {
        let usual_ms = (self.ttl * 5 / 2).min(expiry::MAX_DURATION_MS);
        let duration_ms = self.duration.unwrap_or(usual_ms);
        expiry::Plan { keys: self.count, ttl_ms: self.ttl, duration_ms }
    }
}

impl LayoutArgs {
    fn read(&self, path: &Path) -> Result<KeySequence> {
        let options = key_file::Options { column: self.column.clone(), skip: self.skip };
        let file = contents(path)
            .and_then(|text| Ok(key_file::read(&text, &options)?))
            .with_context(|| msg!("compare-unusable-file", name = files::name_of(path)))?;
        if file.rows_guessed_away > 0 {
            writeln!(
                io::stderr(),
                "{}",
                msg!("compare-left-out-rows", rows = file.rows_guessed_away)
            )?;
        }
        Ok(file.keys)
    }
}

/// One byte past the limit is enough for an endless stream to be refused.
fn contents(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64;
    let reader: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= limit, key_file::too_large());
        Box::new(file)
    };
    let mut text = Vec::new();
    reader.take(limit + 1).read_to_end(&mut text)?;
    Ok(text)
}
