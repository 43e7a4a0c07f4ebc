//! The same keys under each hash function.

use std::time::{Duration, Instant};

use super::chart::Chart;
use super::report::{Cell, Table};
use super::rig::Rig;
use super::{Progress, Report};
use crate::engine::CommandError;
use crate::script::Opening;
use crate::trace::Tracer;
use crate::words::{Message, msg};

/// Byte sum's time grows with the square of the keys. This many take it about half a minute.
pub const MAX_KEYS: usize = 250_000;

const FUNCTIONS: [&str; 3] = ["byte-sum", "djb2", "siphash"];

struct Spread {
    function: &'static str,
    buckets: usize,
    used: usize,
    longest: usize,
    put: Duration,
    get: Duration,
}

/// `keys` are distinct.
pub fn compare(
    keys: &[Vec<u8>],
    opening: Opening,
    progress: &mut Progress,
) -> Result<Report, CommandError> {
    progress.plan((FUNCTIONS.len() * 2 * keys.len()) as u64);
    let spreads = FUNCTIONS.iter().map(|function| measure(function, keys, opening, progress));
    let spreads: Vec<Spread> = spreads.collect::<Result<_, _>>()?;
    let table = Table::new(
        ["function", "buckets", "used", "longest", "put_ms", "get_ms"],
        spreads.iter().map(|spread| {
            [
                Cell::Name(spread.function),
                Cell::count(spread.buckets),
                Cell::count(spread.used),
                Cell::count(spread.longest),
                Cell::Milliseconds(spread.put),
                Cell::Milliseconds(spread.get),
            ]
        }),
    );
    let chart = |title: Message, figure: fn(&Spread) -> usize| Chart::Bars {
        title,
        bars: spreads.iter().map(|s| (s.function.to_owned(), Cell::count(figure(s)))).collect(),
    };
    Ok(Report {
        introduction: msg!(
            "compare-hashes-introduction",
            keys = keys.len(),
            preset = opening.preset.name()
        ),
        charts: vec![
            chart(msg!("compare-hashes-used-chart"), |spread| spread.used),
            chart(msg!("compare-hashes-longest-chart"), |spread| spread.longest),
        ],
        notes: msg!("compare-hashes-notes"),
        data: table.clone(),
        table,
    })
}

fn measure(
    function: &'static str,
    keys: &[Vec<u8>],
    opening: Opening,
    progress: &mut Progress,
) -> Result<Spread, CommandError> {
    let mut rig = Rig::new(opening, &[("hash-function", function)])?;
    let put = time_each(keys, progress, |key| rig.set(key, None))?;
    // An incremental rehash ends first, so that the figures describe one array.
    while let Some(tick) = rig.engine.next_deadline() {
        rig.engine.tick(tick, &Tracer::off());
    }
    let get = time_each(keys, progress, |key| rig.get(key))?;
    let table = rig.engine.keyspace().table(0);
    let (buckets, used) = (table.bucket_count(), table.used_buckets());
    Ok(Spread { function, buckets, used, longest: table.longest_chain(), put, get })
}

fn time_each<T>(
    keys: &[Vec<u8>],
    progress: &mut Progress,
    mut command: impl FnMut(&[u8]) -> Result<T, CommandError>,
) -> Result<Duration, CommandError> {
    let began = Instant::now();
    for key in keys {
        command(key)?;
        progress.advance();
    }
    Ok(began.elapsed())
}
