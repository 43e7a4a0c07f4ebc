//! The same deadlines under each way of expiring keys that nobody reads.

use super::chart::Chart;
use super::report::{Cell, Table};
use super::rig::{Rig, numbered_keys};
use super::{Progress, Report};
use crate::engine::{CommandError, TICK_MS};
use crate::script::Opening;
use crate::script::amounts::{DAY_MS, HOUR_MS, TtlRange};
use crate::structures::random::Random;
use crate::trace::{Tracer, Work};
use crate::words::{Message, duration, msg};

/// Nine engines are filled in turn. This many keys take them about half a minute.
pub const MAX_KEYS: usize = 2_000_000;
/// 36,000 ticks, and so a CSV of 324,000 rows.
pub const MAX_DURATION_MS: i64 = HOUR_MS;

const MECHANISMS: [&str; 3] = ["heap", "sampling", "passive"];
/// Under `few-due`, one key in this many is short-lived: 10,000 beside 200,000, which is well
/// below the 10% at which Redis samples again.
const ONE_SHORT_IN: usize = 21;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scenario {
    AtOnce,
    Spread,
    FewDue,
}

impl Scenario {
    pub const ALL: [Self; 3] = [Self::AtOnce, Self::Spread, Self::FewDue];

    pub fn name(self) -> &'static str {
        match self {
            Self::AtOnce => "at-once",
            Self::Spread => "spread",
            Self::FewDue => "few-due",
        }
    }

    /// The TTL of each key.
    pub fn ttls_ms(self, plan: Plan, seed: u64) -> Vec<i64> {
        let mut random = Random::new(seed);
        let spread = TtlRange { shortest_ms: 1, longest_ms: 2 * plan.ttl_ms };
        let ttl_of = |index: usize| match self {
            Self::Spread => spread.at(random.fraction()),
            Self::FewDue if !index.is_multiple_of(ONE_SHORT_IN) => DAY_MS,
            Self::AtOnce | Self::FewDue => plan.ttl_ms,
        };
        (0..plan.keys).map(ttl_of).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub keys: usize,
    /// The short-lived keys' TTL; when they are spread, its mean.
    pub ttl_ms: i64,
    pub duration_ms: i64,
}

impl Plan {
    fn ticks(self) -> i64 {
        (self.duration_ms + TICK_MS - 1) / TICK_MS
    }
}

/// The state just after a tick, and what the tick cost.
pub struct Tick {
    pub elapsed_ms: i64,
    pub keys: u64,
    pub dead: u64,
    pub work: u64,
}

struct Run {
    scenario: Scenario,
    mechanism: &'static str,
    ticks: Vec<Tick>,
}

pub fn compare(
    plan: Plan,
    opening: Opening,
    progress: &mut Progress,
) -> Result<Report, CommandError> {
    let units_each = plan.keys as u64 + plan.ticks() as u64;
    progress.plan((Scenario::ALL.len() * MECHANISMS.len()) as u64 * units_each);
    let mut runs = Vec::new();
    for scenario in Scenario::ALL {
        let ttls_ms = scenario.ttls_ms(plan, opening.seed);
        for mechanism in MECHANISMS {
            let rig = Rig::new(opening, &[("expiry", mechanism)])?;
            runs.push(Run { scenario, mechanism, ticks: watch(rig, &ttls_ms, plan, progress)? });
        }
    }
    Ok(report(plan, &runs))
}

/// Sets a key for each TTL, and then only lets time pass.
pub fn watch(
    mut rig: Rig,
    ttls_ms: &[i64],
    plan: Plan,
    progress: &mut Progress,
) -> Result<Vec<Tick>, CommandError> {
    for (key, &ttl_ms) in numbered_keys(ttls_ms.len()).zip(ttls_ms) {
        rig.set(&key, Some(ttl_ms))?;
        progress.advance();
    }
    let mut deadlines_ms = ttls_ms.to_vec();
    deadlines_ms.sort_unstable();
    let tick = |number: i64| {
        let (elapsed_ms, tracer) = (number * TICK_MS, Tracer::counting());
        rig.advance_to(elapsed_ms, &tracer);
        progress.advance();
        // Read directly, since a command such as DBSIZE would do some of the heap's work.
        let keys = rig.engine.keyspace().len();
        let alive = deadlines_ms.len() - deadlines_ms.partition_point(|&due| due <= elapsed_ms);
        // Moves are those of a table that shrinks, which is the rehash's work and not expiry's.
        let cost = tracer.finish().cost;
        let work = cost.total() - cost.of(Work::Moved);
        Tick { elapsed_ms, keys: keys as u64, dead: (keys - alive) as u64, work }
    };
    Ok((1..=plan.ticks()).map(tick).collect())
}

impl Run {
    fn series(&self, figure: fn(&Tick) -> u64) -> impl Iterator<Item = u64> {
        self.ticks.iter().map(figure)
    }

    fn summary(&self) -> [Cell; 6] {
        [
            Cell::Name(self.scenario.name()),
            Cell::Name(self.mechanism),
            Cell::Count(self.series(|tick| tick.dead).max().unwrap_or(0)),
            Cell::Count(self.ticks.last().map_or(0, |tick| tick.dead)),
            Cell::Count(self.series(|tick| tick.work).max().unwrap_or(0)),
            Cell::Count(self.series(|tick| tick.work).sum()),
        ]
    }

    fn rows(&self) -> impl Iterator<Item = [Cell; 6]> {
        self.ticks.iter().map(|tick| {
            let counts = [tick.elapsed_ms.unsigned_abs(), tick.keys, tick.dead, tick.work];
            let [time, keys, dead, work] = counts.map(Cell::Count);
            [Cell::Name(self.scenario.name()), Cell::Name(self.mechanism), time, keys, dead, work]
        })
    }
}

fn report(plan: Plan, runs: &[Run]) -> Report {
    let end = duration(plan.ticks() * TICK_MS);
    let charts = |runs: &[Run]| {
        let chart = |title: Message, figure: fn(&Tick) -> u64| Chart::Timelines {
            title,
            end: end.clone(),
            lines: runs.iter().map(|run| (run.mechanism, run.series(figure).collect())).collect(),
        };
        let scenario = runs[0].scenario.name();
        [
            chart(msg!("compare-expiry-dead-chart", scenario = scenario), |tick| tick.dead),
            chart(msg!("compare-expiry-work-chart", scenario = scenario), |tick| tick.work),
        ]
    };
    Report {
        introduction: msg!(
            "compare-expiry-introduction",
            keys = plan.keys,
            watched = end.clone(),
            ttl = duration(plan.ttl_ms),
            twice = duration(2 * plan.ttl_ms),
            share = ONE_SHORT_IN
        ),
        table: Table::headed(
            [
                msg!("compare-column-scenario"),
                msg!("compare-column-expiry"),
                msg!("compare-column-most-dead"),
                msg!("compare-column-dead-at-end"),
                msg!("compare-column-busiest-tick"),
                msg!("compare-column-total-work"),
            ],
            runs.iter().map(Run::summary),
        ),
        charts: runs.chunks(MECHANISMS.len()).flat_map(charts).collect(),
        notes: msg!("compare-expiry-notes"),
        data: Table::new(
            ["scenario", "expiry", "time_ms", "keys", "dead", "work"],
            runs.iter().flat_map(Run::rows),
        ),
    }
}
