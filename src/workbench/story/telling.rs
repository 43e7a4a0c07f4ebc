//! One key's story, put together from the ledger, and kept up with it.
//!
//! A busy key has a line for each of a million commands, and its story must still fit a screen. So
//! between two *turning points* (a beginning, an end, a change of TTL), deeds of one kind by one
//! command make one chapter. Such chapters overlap in time, so the latest deed never joins one that
//! has another after it: the last chapter is always what happened last.

use std::collections::VecDeque;

use super::deeds::{self, Sighting};
use crate::engine::keyspace::DATABASES;
use crate::engine::ledger::{Fingerprint, Ledger, Line, Lookup, Upheaval};
use crate::trace::Tint;
use crate::trace::story::{Chapter, Deed, End, Life, Occasion, Retiming, StoryWindow};

const CHAPTERS_KEPT: usize = 1000;
/// On each side of the chosen chapter: more than a tall screen lists.
const CHAPTERS_AROUND: usize = 40;
const OTHERS_NAMED: usize = 2;

#[derive(Clone)]
pub(super) struct Telling {
    name: Fingerprint,
    database: u8,
    /// The story stops here, if it is of the past.
    pub until: Option<Occasion>,
    /// The first read, change and upheaval that have not been taken in.
    unread: [u64; 3],
    /// Of this name in each database, since SWAPDB may bring any of them here.
    lives: [Life; DATABASES],
    elsewhere: Option<u8>,
    pub tint: Option<Tint>,
    pub lines_read: u64,
    chapters: VecDeque<Chapter>,
    /// The number of the latest turning point.
    turned_at: usize,
}

impl Telling {
    pub fn new(database: usize, key: &[u8], until: Option<Occasion>) -> Self {
        Self {
            name: Fingerprint::of(key),
            database: database as u8,
            until,
            unread: [0; 3],
            lives: Default::default(),
            elsewhere: None,
            tint: None,
            lines_read: 0,
            chapters: VecDeque::new(),
            turned_at: 0,
        }
    }

    pub fn catch_up(&mut self, ledger: &Ledger) {
        let Ledger { reads, changes, upheavals, .. } = ledger;
        let (name, [read, change, upheaval]) = (self.name, self.unread);
        self.unread = [reads.lines.end(), changes.lines.end(), upheavals.end()];
        let reads = reads.around(name, read).filter(|line| line.name == name);
        let changes = changes.around(name, change).filter(|line| line.name == name);
        let mut news: Vec<Sighting> = (reads.map(Sighting::Read))
            .chain(changes.map(Sighting::Change))
            .chain(upheavals.since(upheaval).map(Sighting::Upheaval))
            .filter(|sighting| self.until.is_none_or(|until| sighting.rank().0 <= until))
            .collect();
        self.lines_read += news.len() as u64;
        news.sort_by_key(|sighting| sighting.rank());
        for sighting in news {
            if let Some(deed) = self.follow(sighting, ledger) {
                self.add(sighting.chapter(deed, self.life(), ledger));
            }
        }
    }

    fn life(&self) -> Life {
        self.lives[usize::from(self.database)]
    }

    /// Brings the lives up to date, and returns what happened to this database's key.
    fn follow(&mut self, sighting: Sighting, ledger: &Ledger) -> Option<Deed> {
        match sighting {
            Sighting::Read(line) => {
                let life = &mut self.lives[usize::from(line.database)];
                if line.what == Lookup::Hit && *life == Life::Absent {
                    *life = Life::Present;
                }
                let deed = if line.what == Lookup::Hit { Deed::Read } else { Deed::Missed };
                (line.database == self.database).then_some(deed)
            }
            Sighting::Change(line) => {
                let life = &mut self.lives[usize::from(line.database)];
                let (deed, after) = deeds::of_change(line, *life, ledger);
                *life = after;
                if line.database != self.database {
                    self.elsewhere = Some(line.database);
                    return None;
                }
                self.tint = Some(line.what.tint);
                Some(deed)
            }
            Sighting::Upheaval(line) => self.follow_upheaval(line),
        }
    }

    fn follow_upheaval(&mut self, line: &Line<Upheaval>) -> Option<Deed> {
        let before = self.life();
        match line.what {
            Upheaval::Flushed(None) => self.lives = Default::default(),
            Upheaval::Flushed(Some(own)) => self.lives[usize::from(own)] = Life::Absent,
            Upheaval::Swapped(a, b) => self.lives.swap(a.into(), b.into()),
        }
        match (deeds::end_in(self.database, line.what)?, self.life()) {
            (End::Moved(other), Life::Until(deadline)) => {
                Some(Deed::Arrived(other, Retiming::Set(deadline.ms_since(line.occasion.at))))
            }
            (End::Moved(other), Life::Present | Life::Endless) => {
                Some(Deed::Arrived(other, Retiming::Untouched))
            }
            (end, _) => (before != Life::Absent).then_some(Deed::Ended(end)),
        }
    }

    fn newest(&self) -> usize {
        self.chapters.back().map_or(0, |chapter| chapter.number)
    }

    fn add(&mut self, next: Chapter) {
        let is_turning_point = !is_routine(&next) || next.deed.retiming() != Retiming::Untouched;
        if !is_turning_point || self.first_alike(&next).is_some() {
            self.fold_last_chapter();
        }
        let (alike, number) = (self.first_alike(&next), self.newest() + 1);
        match alike {
            Some(index) if index + 1 == self.chapters.len() => {
                return join(&mut self.chapters[index], &next);
            }
            None if is_turning_point => self.turned_at = number,
            _ => {}
        }
        self.chapters.push_back(Chapter { number, ..next });
        if self.chapters.len() > CHAPTERS_KEPT {
            self.chapters.pop_front();
        }
    }

    /// The index of the first chapter since the latest turning point that a deed could join.
    fn first_alike(&self, next: &Chapter) -> Option<usize> {
        let command = |chapter: &Chapter| chapter.doer.map(|doer| (doer.command, doer.within));
        let since_turning = (self.chapters.iter().enumerate().rev())
            .take_while(|(_, chapter)| is_routine(next) && chapter.number >= self.turned_at);
        let alike = since_turning
            .filter(|(_, chapter)| chapter.deed == next.deed && command(chapter) == command(next));
        alike.map(|(index, _)| index).last()
    }

    /// A deed that stood apart for being the latest joins its like, now that another follows it.
    fn fold_last_chapter(&mut self) {
        let earlier = self.chapters.back().and_then(|last| self.first_alike(last));
        if let Some(earlier) = earlier.filter(|earlier| earlier + 1 < self.chapters.len())
            && let Some(last) = self.chapters.pop_back()
        {
            join(&mut self.chapters[earlier], &last);
        }
    }

    /// What most needs explaining: how the key ended or lost its TTL, or else its last change.
    fn climax(&self) -> usize {
        let changes = || self.chapters.iter().rev().filter(|chapter| !chapter.deed.is_lookup());
        let turning_point = changes().find(|chapter| chapter.number == self.turned_at);
        let dropped = turning_point.filter(|it| matches!(it.deed.retiming(), Retiming::Dropped(_)));
        let latest = || changes().max_by_key(|chapter| (chapter.occasion, chapter.number));
        dropped.or_else(latest).map_or(self.newest(), |chapter| chapter.number)
    }

    /// `chosen` is brought within the story.
    pub fn window(&self, chosen: Option<usize>, ledger: &Ledger) -> StoryWindow {
        let first = self.chapters.front().map_or(0, |chapter| chapter.number);
        let chosen = chosen.unwrap_or_else(|| self.climax()).clamp(first, self.newest());
        let is_near = |chapter: &&Chapter| chapter.number.abs_diff(chosen) <= CHAPTERS_AROUND;
        StoryWindow {
            chapters: self.chapters.iter().filter(is_near).cloned().collect(),
            chosen,
            newest: self.newest(),
            last_end: self.last_end().cloned(),
            kept_since: ledger.kept_since(),
            elsewhere: self.elsewhere.filter(|_| self.tint.is_none()).map(usize::from),
        }
    }

    fn last_end(&self) -> Option<&Chapter> {
        let last_change = self.chapters.iter().rfind(|chapter| !chapter.deed.is_lookup());
        last_change.filter(|chapter| matches!(chapter.deed, Deed::Ended(_)))
    }
}

fn is_routine(chapter: &Chapter) -> bool {
    matches!(chapter.deed, Deed::Read | Deed::Missed | Deed::Wrote(_) | Deed::Retimed(_))
}

/// `next` is a single deed.
fn join(chapter: &mut Chapter, next: &Chapter) {
    (chapter.count, chapter.occasion, chapter.life) = (chapter.count + 1, next.occasion, next.life);
    let Some(client) = next.doer.map(|doer| doer.client) else { return };
    if chapter.doer.is_some_and(|first| first.client == client) || chapter.others.contains(&client)
    {
        return;
    }
    match chapter.others.len() < OTHERS_NAMED {
        true => chapter.others.push(client),
        false => chapter.has_more_clients = true,
    }
}
