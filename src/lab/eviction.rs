//! The same requests under each eviction policy: GET the key, and on a miss SET it.

use super::chart::Chart;
use super::optimal::Oracle;
use super::report::{Cell, Table};
use super::requests::{Act, Requests, Timing};
use super::rig::{Rig, VALUE};
use super::{Progress, Report};
use crate::engine::CommandError;
use crate::script::Opening;
use crate::trace::Tracer;
use crate::words::{Message, duration, msg};

/// Each is a run of every policy, and a chart.
pub const MAX_CAPACITIES: usize = 20;

/// A key is stored under its number, so that all are one size and a limit in bytes is a limit
/// in keys.
const ENTRY_BYTES: usize = size_of::<u32>() + VALUE.len();

/// What every policy shares, so that only the choice of victim differs: each missed key is
/// admitted, a dead key takes no room, and neighbouring buckets hold unrelated keys.
const LEVEL_FIELD: [(&str, &str); 3] =
    [("eviction-timing", "after-write"), ("expiry", "heap"), ("hash-function", "siphash")];

#[derive(Clone, Copy)]
enum Chooser {
    Engine { policy: &'static str, samples: &'static str },
    Oracle,
}

const POLICIES: [(&str, Chooser); 7] = [
    ("lru", Chooser::Engine { policy: "allkeys-lru", samples: "0" }),
    ("lru-sampled", Chooser::Engine { policy: "allkeys-lru", samples: "5" }),
    ("lfu", Chooser::Engine { policy: "allkeys-lfu", samples: "0" }),
    ("lfu-sampled", Chooser::Engine { policy: "allkeys-lfu", samples: "5" }),
    ("random", Chooser::Engine { policy: "allkeys-random", samples: "5" }),
    ("soonest-ttl", Chooser::Engine { policy: "volatile-ttl", samples: "0" }),
    ("optimal", Chooser::Oracle),
];

impl Chooser {
    fn needs_ttls(self) -> bool {
        matches!(self, Self::Engine { policy, .. } if policy.starts_with("volatile"))
    }
}

struct Outcome {
    policy: &'static str,
    capacity: usize,
    hits: usize,
}

/// `source` says where the requests came from. Capacities are in keys.
pub fn compare(
    source: Message,
    requests: &Requests,
    capacities: &[usize],
    opening: Opening,
    progress: &mut Progress,
) -> Result<Report, CommandError> {
    let mut policies = Vec::from(POLICIES);
    let all_have_ttls = requests.keys_with_ttls() == requests.keys.distinct();
    policies.retain(|(_, chooser)| all_have_ttls || !chooser.needs_ttls());
    progress.plan((policies.len() * capacities.len()) as u64 * requests.keys.order().len() as u64);
    let mut outcomes = Vec::new();
    for &capacity in capacities {
        for &(policy, chooser) in &policies {
            let hits = hits_under(chooser, capacity, requests, opening, progress)?;
            outcomes.push(Outcome { policy, capacity, hits });
        }
    }
    Ok(report(source, requests, &outcomes))
}

fn hits_under(
    chooser: Chooser,
    capacity: usize,
    requests: &Requests,
    opening: Opening,
    progress: &mut Progress,
) -> Result<usize, CommandError> {
    let mut rig = Rig::new(opening, &LEVEL_FIELD)?;
    let Chooser::Engine { policy, samples } = chooser else {
        let mut oracle = Oracle::new(requests, capacity);
        return replay(&mut rig, requests, progress, |at, hit| oracle.victim_for(at, hit));
    };
    rig.configure(&[("maxmemory-policy", policy), ("maxmemory-samples", samples)])?;
    hits_within(capacity, rig, requests, progress)
}

/// The hits of an engine that may hold `capacity` keys, under the policy that it has.
pub fn hits_within(
    capacity: usize,
    mut rig: Rig,
    requests: &Requests,
    progress: &mut Progress,
) -> Result<usize, CommandError> {
    let limit = (capacity * ENTRY_BYTES).to_string();
    rig.configure(&[("memory-accounting", "payload"), ("maxmemory", &limit)])?;
    replay(&mut rig, requests, progress, |_, _| None)
}

/// Counts hits. `victim_for` hears of each request's position and fate, and may name a key to
/// delete.
fn replay(
    rig: &mut Rig,
    requests: &Requests,
    progress: &mut Progress,
    mut victim_for: impl FnMut(usize, bool) -> Option<u32>,
) -> Result<usize, CommandError> {
    let mut hits = 0;
    for (position, &key) in requests.keys.order().iter().enumerate() {
        rig.advance_to(requests.arrival_ms(position), &Tracer::off());
        let act = requests.act(position);
        let hit = act.is_request() && rig.get(&key.to_be_bytes())?;
        if let Some(victim) = victim_for(position, hit) {
            rig.send(&[b"DEL", &victim.to_be_bytes()])?;
        }
        hits += usize::from(hit);
        if act.sets(hit) {
            rig.set(&key.to_be_bytes(), requests.ttl_ms(key))?;
        } else if act == Act::Delete {
            rig.send(&[b"DEL", &key.to_be_bytes()])?;
        }
        progress.advance();
    }
    Ok(hits)
}

fn report(source: Message, requests: &Requests, outcomes: &[Outcome]) -> Report {
    let rate = |outcome: &Outcome| {
        Cell::Percent(outcome.hits as f64 * 100.0 / requests.count().max(1) as f64)
    };
    let cells = |outcome: &Outcome| {
        let counts = [outcome.capacity, requests.count(), outcome.hits];
        let [capacity, requests, hits] = counts.map(Cell::count);
        [Cell::Name(outcome.policy), capacity, requests, hits]
    };
    let with_rate = |outcome: &Outcome| {
        let [policy, capacity, requests, hits] = cells(outcome);
        [policy, capacity, requests, hits, rate(outcome)]
    };
    let chart = |group: &[Outcome]| Chart::Bars {
        title: msg!("compare-eviction-chart", keys = group[0].capacity),
        bars: group.iter().map(|outcome| (outcome.policy.to_owned(), rate(outcome))).collect(),
    };
    Report {
        introduction: introduction(source, requests),
        table: Table::headed(
            [
                msg!("compare-column-policy"),
                msg!("compare-column-capacity"),
                msg!("compare-column-requests"),
                msg!("compare-column-hits"),
                msg!("compare-column-hit-rate"),
            ],
            outcomes.iter().map(with_rate),
        ),
        charts: outcomes.chunk_by(|a, b| a.capacity == b.capacity).map(chart).collect(),
        notes: msg!("compare-eviction-notes"),
        data: Table::new(["policy", "capacity", "requests", "hits"], outcomes.iter().map(cells)),
    }
}

fn introduction(source: Message, requests: &Requests) -> Message {
    let (count, keys) = (requests.count(), requests.keys.distinct());
    match (&requests.timing, requests.ttl) {
        (Timing::PerSecond(rate), None) => msg!(
            "compare-eviction-introduction",
            source = source,
            requests = count,
            keys = keys,
            rate = *rate
        ),
        (Timing::PerSecond(rate), Some(range)) => msg!(
            "compare-eviction-introduction-with-ttls",
            source = source,
            requests = count,
            keys = keys,
            rate = *rate,
            ttls = range.to_string()
        ),
        (Timing::Logged(arrivals_ms), _) => msg!(
            "trace-introduction",
            source = source,
            time = duration(arrivals_ms.last().copied().unwrap_or(0)),
            reads = count,
            others = arrivals_ms.len() - count,
            keys = keys,
            volatile = requests.keys_with_ttls()
        ),
    }
}
