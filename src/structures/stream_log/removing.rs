//! Deleting one entry, and trimming the oldest.

use super::pack::Place;
use super::{Onlooker, Pack, StreamLog, Totals};
use crate::trace::Work;
use crate::trace::stream::{LogEvent, StreamId};

/// What a trim leaves.
#[derive(Clone, Copy, Debug)]
pub enum Keep {
    Newest(usize),
    From(StreamId),
}

#[derive(Clone, Copy, Debug)]
pub struct Trim {
    pub keep: Keep,
    /// Only whole listpacks go, so none has to be walked.
    pub is_approximate: bool,
    /// It stops before a listpack that would take it past this many entries.
    pub most_removed: usize,
}

impl StreamLog {
    /// False if there is no such entry.
    pub fn delete(&mut self, id: StreamId, onlooker: Onlooker) -> bool {
        let Some((base, place)) = self.find(id, onlooker).map(|entry| (entry.base, entry.place()))
        else {
            onlooker.report(self, Some(id), || LogEvent::Missing { id });
            return false;
        };
        self.history.greatest_deleted = self.history.greatest_deleted.max(id);
        self.flag_all(base, &[(id, place)], onlooker);
        if id == self.first_id {
            self.find_first_id();
        }
        true
    }

    /// Gives the number of entries that it removed.
    pub fn trim(&mut self, trim: Trim, onlooker: Onlooker) -> usize {
        let len_before = self.len();
        while let Some((key, pack)) = self.packs.first()
            && self.has_more_than(trim.keep)
            && len_before - self.len() + pack.header().live <= trim.most_removed
        {
            let base = StreamId::of_number(key);
            onlooker.tracer.count(Work::Visited, 1);
            if self.keeps_none_of(pack, base, trim.keep) {
                self.drop_pack(base, onlooker);
                continue;
            }
            let len = self.len();
            if trim.is_approximate {
                onlooker.report(self, Some(base), || LogEvent::PackSpared { base, len });
                break;
            }
            let live = pack.entries(base).filter(|entry| !entry.is_deleted());
            let doomed = live.enumerate().take_while(|(older, entry)| match trim.keep {
                Keep::Newest(count) => len - older > count,
                Keep::From(id) => entry.id < id,
            });
            let doomed: Vec<_> = doomed.map(|(_, entry)| (entry.id, entry.place())).collect();
            onlooker.tracer.count(Work::Visited, doomed.len());
            self.flag_all(base, &doomed, onlooker);
            break;
        }
        let (removed, len) = (len_before - self.len(), self.len());
        if removed > 0 {
            self.find_first_id();
            onlooker.report(self, Some(self.first_id), || LogEvent::Trimmed { removed, len });
        }
        removed
    }

    fn has_more_than(&self, keep: Keep) -> bool {
        match keep {
            Keep::Newest(count) => self.len() > count,
            Keep::From(id) => self.packs.first().is_some_and(|(base, _)| base < id.number()),
        }
    }

    /// It can tell from the first listpack's count, or from its last entry.
    fn keeps_none_of(&self, pack: &Pack, base: StreamId, keep: Keep) -> bool {
        match keep {
            Keep::Newest(count) => self.len() - pack.header().live >= count,
            Keep::From(id) => pack.entries(base).next_back().is_some_and(|last| last.id < id),
        }
    }

    /// Flags live entries of one listpack, and frees it if they were its last.
    fn flag_all(&mut self, base: StreamId, entries: &[(StreamId, Place)], onlooker: Onlooker) {
        let (Some(pack), Some(&(id, _))) = (self.packs.get_mut(base.number()), entries.last())
        else {
            return;
        };
        let before = pack.totals();
        entries.iter().for_each(|&(_, place)| pack.flag(place));
        pack.count_flagged(entries.len());
        self.totals.replace(before, pack.totals());
        let (count, live) = (entries.len(), before.entries - entries.len());
        onlooker.report(self, Some(id), || LogEvent::Flagged { id, count, live });
        if live == 0 {
            self.drop_pack(base, onlooker);
        }
    }

    fn drop_pack(&mut self, base: StreamId, onlooker: Onlooker) {
        let Some(gone) = self.packs.detach(base.number()).map(|pack| pack.totals()) else { return };
        self.totals.replace(gone, Totals::default());
        onlooker.tracer.count(Work::PointerWritten, 1);
        onlooker.report(self, Some(base), || LogEvent::PackDropped { base, live: gone.entries });
        if let Some(depth) = self.packs.merge_edges(base.number()) {
            onlooker.tracer.count(Work::PointerWritten, 1);
            onlooker.report(self, Some(base), || LogEvent::EdgesMerged { id: base, depth });
        }
    }

    fn find_first_id(&mut self) {
        let first_id = self.iter().next().map_or(StreamId::MIN, |first| first.id);
        self.first_id = first_id;
    }
}
