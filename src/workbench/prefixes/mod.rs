//! `:view keys`: the keyspace grouped by prefix.
//!
//! Nothing is counted as commands run. A frame looks at a bounded sample of the keys and at the
//! ledger's latest reads, and adds them up by *stem*, which depends on a name alone. Stems that
//! turn out to name single things, as `user:alice:` does, then merge into the prefix they share.

mod stems;
mod tally;

use std::cmp::Reverse;

use self::tally::{Tallies, Tally};
use crate::engine::keyspace::{DATABASES, Keyspace};
use crate::engine::ledger::{Ledger, RECENT_READS};
use crate::trace::prefixes::PrefixesWindow;
use crate::trace::story::Occasion;

/// A tall screen's worth.
const GROUPS_SHOWN: usize = 48;
/// A prefix that goes on in more ways than this is followed by names, not by kinds.
const MOST_KINDS: usize = 8;
const MOST_FIRST_WORDS: usize = 100;

type Stem<'a> = (&'a [u8], Tally<'a>);

/// In the past, `keyspace` is a copy, and `until` is where to stop in the live engine's ledger.
pub(super) fn window(
    keyspace: &Keyspace,
    ledger: Option<&Ledger>,
    until: Option<Occasion>,
    scrolled: usize,
) -> PrefixesWindow {
    let mut tallies = Tallies::new();
    let seen: [usize; DATABASES] =
        std::array::from_fn(|database| tally::add_keys(&mut tallies, keyspace, ledger, database));
    let reads = (ledger.into_iter().flat_map(Ledger::named_reads))
        .skip_while(|(_, line)| until.is_some_and(|until| line.occasion > until));
    let reads = tally::add_reads(&mut tallies, reads.take(RECENT_READS));
    tally::mark_as_estimates(&mut tallies, |own| seen[own] < keyspace.table(own).len());
    let mut groups = grouped(tallies);
    groups.sort_by_key(|(_, (_, tally))| Reverse((tally.bytes(), tally.reads())));
    let groups_before = scrolled.min(groups.len().saturating_sub(1));
    let shown = groups.iter().skip(groups_before).take(GROUPS_SHOWN);
    PrefixesWindow {
        groups: shown.map(|(own, (prefix, tally))| tally.group(*own, prefix, keyspace)).collect(),
        groups_before,
        group_count: groups.len(),
        keys: keyspace.len(),
        bytes: groups.iter().map(|(_, (_, tally))| tally.bytes()).sum(),
        most_bytes: groups.first().map_or(0, |(_, (_, tally))| tally.bytes()),
        reads,
        sampled: Some(seen.iter().sum()).filter(|&seen| seen < keyspace.len()),
        has_several_databases: groups.iter().any(|(database, _)| *database != 0),
    }
}

fn grouped(tallies: Tallies) -> Vec<(usize, Stem)> {
    let mut by_database: [Vec<Stem>; DATABASES] = Default::default();
    for ((database, stem), tally) in tallies {
        by_database[database].push((stem, tally));
    }
    let mut groups = Vec::new();
    for (database, stems) in by_database.iter_mut().enumerate() {
        stems.sort_unstable_by_key(|(stem, _)| *stem);
        divide(b"", stems, &mut |group| groups.push((database, group)));
    }
    groups
}

/// Makes groups of sorted stems that all begin with `prefix`.
fn divide<'a>(prefix: &'a [u8], stems: &[Stem<'a>], keep: &mut impl FnMut(Stem<'a>)) {
    let longer = |(stem, _): &Stem<'a>| stems::one_word_longer(stem, prefix.len());
    let names = |stems: &[Stem]| stems.iter().map(|(_, tally)| tally.names()).sum::<usize>();
    let branches: Vec<&[Stem]> = stems.chunk_by(|a, b| longer(a) == longer(b)).collect();
    let (most, least) = if prefix.is_empty() { (MOST_FIRST_WORDS, 1) } else { (MOST_KINDS, 2) };
    // Among many branches, only one that has a good share of the names is a kind.
    let least = if branches.len() > most { (names(stems) / most).max(2) } else { least };
    let mut rest = Tally::default();
    for branch in branches {
        match longer(&branch[0]) {
            own if own != prefix && names(branch) >= least => divide(own, branch, keep),
            _ => rest = branch.iter().fold(rest, |sum, (_, tally)| sum.plus(tally)),
        }
    }
    if rest.names() > 0 {
        keep((prefix, rest));
    }
}
