//! The worst single SET while the table grows, with each way of rehashing.
//!
//! The clock stands still, so no tick helps: commands do all the moving.

use std::time::{Duration, Instant};

use super::chart::Chart;
use super::report::{Cell, Table};
use super::rig::{Rig, VALUE, numbered_keys};
use super::{Progress, Report};
use crate::engine::CommandError;
use crate::script::Opening;
use crate::trace::Work;
use crate::words::text::number;
use crate::words::{Message, msg};

/// About half a gigabyte.
pub const MAX_KEYS: usize = 5_000_000;

const MODES: [&str; 2] = ["all-at-once", "incremental"];
/// The engine does the same work in every pass, and the system's interruptions fall elsewhere.
/// So a command's time is the lowest of this many.
const TIMED_PASSES: usize = 3;
/// Enough doublings to show a trend.
const SIZES_CHARTED: usize = 5;

/// The commands that ran while the table had one size, from the one that began the resize.
#[derive(Clone, Copy, Default)]
struct Stage {
    buckets: usize,
    /// At the stage's end.
    keys: usize,
    most_moved: u64,
    worst: Duration,
    total: Duration,
}

impl Stage {
    fn followed_by(self, next: Self) -> Self {
        Self {
            most_moved: self.most_moved.max(next.most_moved),
            worst: self.worst.max(next.worst),
            total: self.total + next.total,
            ..next
        }
    }

    fn cells(self, mode: &'static str) -> [Cell; 6] {
        [
            Cell::Name(mode),
            Cell::count(self.buckets),
            Cell::count(self.keys),
            Cell::Count(self.most_moved),
            Cell::Milliseconds(self.worst),
            Cell::Milliseconds(self.total),
        ]
    }
}

pub fn compare(
    keys: usize,
    opening: Opening,
    progress: &mut Progress,
) -> Result<Report, CommandError> {
    progress.plan((MODES.len() * (2 * TIMED_PASSES + 1) * keys) as u64);
    let mut runs = Vec::new();
    for mode in MODES {
        let mut rig = Rig::new(opening, &[("rehash", mode)])?;
        let mut stages = count_moves(&mut rig, keys, progress)?;
        let mut times = vec![Duration::MAX; keys];
        for _ in 0..TIMED_PASSES {
            delete_all(&mut rig, keys, progress)?;
            lower_times(&mut rig, &mut times, progress)?;
        }
        let mut first = 0;
        for stage in &mut stages {
            let times = &times[std::mem::replace(&mut first, stage.keys)..stage.keys];
            stage.worst = times.iter().copied().max().unwrap_or_default();
            stage.total = times.iter().sum();
        }
        runs.push((mode, stages));
    }
    Ok(report(keys, opening, &runs))
}

/// A pass of its own, since counting slows the commands that move the most.
fn count_moves(
    rig: &mut Rig,
    keys: usize,
    progress: &mut Progress,
) -> Result<Vec<Stage>, CommandError> {
    let mut stages: Vec<Stage> = Vec::new();
    for key in numbered_keys(keys) {
        let most_moved = rig.cost_of(&[b"SET", &key, VALUE])?.of(Work::Moved);
        let table = rig.engine.keyspace().table(0);
        let (buckets, keys) = (table.bucket_count(), table.len());
        let command = Stage { buckets, keys, most_moved, ..Stage::default() };
        match stages.last_mut() {
            Some(stage) if stage.buckets == buckets => *stage = stage.followed_by(command),
            _ => stages.push(command),
        }
        progress.advance();
    }
    Ok(stages)
}

/// Empties the table for the next pass, which shrinks it to its first size.
fn delete_all(rig: &mut Rig, keys: usize, progress: &mut Progress) -> Result<(), CommandError> {
    for key in numbered_keys(keys).rev() {
        rig.send(&[b"DEL", &key])?;
        progress.advance();
    }
    Ok(())
}

fn lower_times(
    rig: &mut Rig,
    times: &mut [Duration],
    progress: &mut Progress,
) -> Result<(), CommandError> {
    for (key, time) in numbered_keys(times.len()).zip(times) {
        let began = Instant::now();
        rig.set(&key, None)?;
        *time = began.elapsed().min(*time);
        progress.advance();
    }
    Ok(())
}

fn report(keys: usize, opening: Opening, runs: &[(&'static str, Vec<Stage>)]) -> Report {
    let columns = ["rehash", "buckets", "keys", "most_moved", "worst_ms", "total_ms"];
    let chart = |title: Message, figure: fn(&Stage) -> Cell| {
        let bars = runs.iter().flat_map(|(mode, stages)| {
            let largest = &stages[stages.len().saturating_sub(SIZES_CHARTED)..];
            largest.iter().map(move |s| (format!("{mode} {:>9}", number(s.buckets)), figure(s)))
        });
        Chart::Bars { title, bars: bars.collect() }
    };
    let whole =
        |stages: &[Stage]| stages.iter().copied().fold(Stage::default(), Stage::followed_by);
    Report {
        introduction: msg!(
            "compare-rehash-introduction",
            keys = keys,
            preset = opening.preset.name()
        ),
        table: Table::new(columns, runs.iter().map(|(mode, stages)| whole(stages).cells(mode))),
        charts: vec![
            chart(msg!("compare-rehash-moved-chart"), |stage| Cell::Count(stage.most_moved)),
            chart(msg!("compare-rehash-slowest-chart"), |stage| Cell::Milliseconds(stage.worst)),
        ],
        notes: msg!("compare-rehash-notes"),
        data: Table::new(
            columns,
            runs.iter().flat_map(|(mode, stages)| stages.iter().map(|stage| stage.cells(mode))),
        ),
    }
}
