//! Saying of a miss what became of the key.

use super::deeds::{self, Sighting};
use crate::engine::ledger::{Fingerprint, Ledger, Line, Lookup};
use crate::narration::story;
use crate::trace::Label;
use crate::trace::story::{Chapter, Deed, End, Life, Stamp};
use crate::words::Message;

/// Lines looked through for one miss. This is for every miss that is shown, so it must be quick.
const LINES_SEARCHED: usize = 1000;
/// Of one command: the reads that are looked at, and the misses that get a note.
const KEYS_TRIED: usize = 32;
const MISSES_EXPLAINED: usize = 3;

/// For the latest input, whose keys' names the ledger still has.
pub(super) fn of_latest(ledger: &Ledger) -> Vec<Message> {
    let own = ledger.named_reads().take_while(|(_, line)| line.occasion.stamp == ledger.stamp);
    let misses = own.take(KEYS_TRIED).filter(|(_, line)| line.what == Lookup::Miss);
    let notes = misses.filter_map(|(key, miss)| explain(ledger, key, miss));
    let mut notes: Vec<Message> = notes.take(MISSES_EXPLAINED).collect();
    notes.dedup();
    notes.reverse();
    notes
}

/// For those of these keys that an earlier input missed. The only key of a command needs no name.
pub(super) fn of_kept(ledger: &Ledger, input: u64, keys: &[&[u8]]) -> Vec<Message> {
    let (reads, stamp) = (&ledger.reads.lines, Stamp::during(input));
    let own = reads.since(reads.end_of(|line| line.occasion.stamp < stamp));
    let own = own.take_while(|line| line.occasion.stamp == stamp).take(KEYS_TRIED);
    let notes = own.filter(|line| line.what == Lookup::Miss).filter_map(|miss| {
        let key = keys.iter().take(KEYS_TRIED).find(|key| Fingerprint::of(key) == miss.name)?;
        match keys.len() {
            1 => story::fate(&news_for(ledger, miss)?, miss.occasion.at),
            _ => explain(ledger, key, miss),
        }
    });
    let mut notes: Vec<Message> = notes.take(MISSES_EXPLAINED).collect();
    notes.dedup();
    notes
}

pub(super) fn had_vanished(ledger: &Ledger, read: &Line<Lookup>) -> bool {
    read.what == Lookup::Miss && end_before(ledger, read).is_some()
}

fn explain(ledger: &Ledger, key: &[u8], miss: &Line<Lookup>) -> Option<Message> {
    story::miss_note(&Label::new(key), &news_for(ledger, miss)?, miss.occasion.at)
}

/// A client need not be told of what it did itself.
fn news_for(ledger: &Ledger, miss: &Line<Lookup>) -> Option<Chapter> {
    end_before(ledger, miss).filter(|end| {
        matches!(end.deed, Deed::Ended(End::Expired { .. } | End::Evicted(_)))
            || end.doer.map(|it| it.client) != ledger.doer(miss).map(|it| it.client)
    })
}

fn end_before(ledger: &Ledger, miss: &Line<Lookup>) -> Option<Chapter> {
    let last = (ledger.changes.around(miss.name, 0).take(LINES_SEARCHED)).find(|line| {
        (line.name, line.database) == (miss.name, miss.database) && line.rank() < miss.rank()
    })?;
    let (deed, life) = deeds::of_change(last, Life::Present, ledger);
    if life == Life::Absent {
        return Some(Sighting::Change(last).chapter(deed, life, ledger));
    }
    let later = ledger.upheavals.since(ledger.upheavals.end_of(|line| line.rank() < last.rank()));
    later.take(LINES_SEARCHED).take_while(|line| line.rank() < miss.rank()).find_map(|line| {
        let deed = Deed::Ended(deeds::end_in(miss.database, line.what)?);
        Some(Sighting::Upheaval(line).chapter(deed, Life::Absent, ledger))
    })
}
