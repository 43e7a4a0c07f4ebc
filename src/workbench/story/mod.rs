//! A key's story: who wrote and read it, what became of its TTL, and how it ended.
//!
//! | Module | Its job |
//! |---|---|
//! | `lending` | Giving each live engine a [ledger](crate::engine::ledger), and keeping it true after `:undo` |
//! | `deeds`, `telling` | From the ledger's lines to the chapters of one key |
//! | `misses` | "evicted 12 s ago" |
//! | This file | The key that is open, its chosen chapter, and going to that moment |

mod deeds;
mod lending;
mod misses;
mod telling;

use std::cell::RefCell;

use self::telling::Telling;
use super::films::Place;
use super::outcome::Outcome;
use super::{Kind, Sent, Side, Source, Workbench, World};
use crate::engine::glob::Pattern;
use crate::engine::ledger::Ledger;
use crate::structures::bytes::Bytes;
use crate::trace::entry::EntryWindow;
use crate::trace::keyspace::KeyEvent;
use crate::trace::story::{Chapter, Deed, Occasion, StoryWindow};
use crate::trace::{Event, Label};
use crate::words::{Message, msg};

/// The key that `:inspect` has open.
#[derive(Clone)]
pub(super) struct OpenKey {
    database: usize,
    key: Bytes,
    /// For each side. `None` leaves the choice to the story.
    chosen: [Option<usize>; 2],
    /// What has been put together so far, so that a frame reads only the ledger's new lines.
    tellings: [RefCell<Option<Telling>>; 2],
}

impl OpenKey {
    pub fn new(database: usize, key: Bytes) -> Self {
        Self { database, key, chosen: [None; 2], tellings: Default::default() }
    }

    /// What putting the story together has cost so far, in counted work.
    pub fn work(&self) -> u64 {
        const WORK_PER_LINE: u64 = 10;
        let lines =
            |own: &RefCell<Option<Telling>>| own.borrow().as_ref().map_or(0, |it| it.lines_read);
        WORK_PER_LINE * self.tellings.iter().map(lines).sum::<u64>()
    }

    /// `world` is that side's, and `until` is its time if it is a copy of the past.
    pub fn window(
        &self,
        side: Side,
        world: &World,
        ledger: Option<&Ledger>,
        until: Option<Occasion>,
    ) -> EntryWindow {
        let mut window = world.engines.main().inspect(self.database, &self.key);
        let Some(ledger) = ledger else { return window };
        let mut telling = self.tellings[side as usize].borrow_mut();
        telling.take_if(|telling| telling.until != until);
        let telling = telling.get_or_insert_with(|| Telling::new(self.database, &self.key, until));
        telling.catch_up(ledger);
        window.story = telling.window(self.chosen[side as usize], ledger);
        if let Some(tint) = telling.tint.filter(|_| window.entry.is_none()) {
            window.key = window.key.tinted(tint);
        }
        window
    }
}

impl Workbench {
    /// That of the live engine, whichever moment is on show.
    pub(super) fn ledger(&self, side: Side) -> Option<&Ledger> {
        self.world().sides().nth(side as usize)?.engines.main().keyspace().ledger()
    }

    /// The end of the film on show, if that is in the past.
    pub(super) fn occasion_on_show(&self) -> Option<Occasion> {
        Some(self.place()?.kept.after.occasion())
    }

    pub(super) fn entry_on_show(&self, open: &OpenKey, side: Side) -> Option<EntryWindow> {
        let world = self.world_on_show()?.side(side);
        Some(open.window(side, world, self.ledger(side), self.occasion_on_show()))
    }

    fn story_on_show(&self, side: Side) -> Option<StoryWindow> {
        Some(self.entry_on_show(self.session.viewing.open_key.as_ref()?, side)?.story)
    }

    pub fn has_story_on_show(&self) -> bool {
        self.story_on_show(Side::First).is_some_and(|story| !story.chapters.is_empty())
    }

    /// Chooses a later chapter, or an earlier one.
    pub fn choose_chapter(&mut self, later_by: isize) {
        let chosen = Side::BOTH.map(|side| self.story_on_show(side).map(|story| story.chosen));
        if let Some(open) = &mut self.session.viewing.open_key {
            open.chosen = chosen.map(|number| Some(number?.saturating_add_signed(later_by)));
        }
    }

    /// Shows the moment of a chapter, or of the chosen one. If there is nothing at all to show of
    /// that moment, the story stays open.
    pub fn visit_chapter(&mut self, side: Side, number: Option<usize>) -> Result<(), Message> {
        let (key, chapter) = self.chapter(side, number)?;
        let viewing = self.session.viewing.clone();
        self.make_way_for_steps();
        let Occasion { stamp, at } = chapter.occasion;
        let arrival = match stamp.is_in_background() {
            true => self.go_to_tick(at),
            false => self.go_to_command(stamp.input()),
        };
        match arrival {
            Ok(()) if matches!(chapter.deed, Deed::Ended(_)) => self.turn_to_end_of(&key, side),
            Err(_) if self.refused_command().is_none() => self.session.viewing = viewing,
            _ => {}
        }
        arrival
    }

    fn chapter(&self, side: Side, number: Option<usize>) -> Result<(Label, Chapter), Message> {
        let mut open = self.session.viewing.open_key.clone().ok_or(msg!("visit-nothing-open"))?;
        open.chosen[side as usize] = number.or(open.chosen[side as usize]);
        let entry = self.entry_on_show(&open, side).ok_or(msg!("visit-nothing-open"))?;
        match (entry.story.chosen(), number) {
            (None, _) => Err(msg!("visit-no-story")),
            (Some(nearest), Some(number)) if nearest.number != number => {
                Err(msg!("visit-no-chapter", number = number))
            }
            (Some(chapter), _) => Ok((entry.key, chapter.clone())),
        }
    }

    /// Turns to the step of the film on show that chose the key as a victim, or found it too old.
    fn turn_to_end_of(&mut self, ended: &Label, side: Side) {
        let Some(Place { kept, .. }) = self.place() else { return };
        let is_end = |&position: &usize| {
            let event = kept.step_at(position).map(|step| &step.event);
            kept.locate(position).is_some_and(|(own, _)| own == side)
                && matches!(event, Some(Event::Key(KeyEvent::Evicting { key, .. } | KeyEvent::Expired { key, .. })) if key == ended)
        };
        if let Some(position) = (0..kept.result()).rfind(is_end) {
            self.session.history.films.visit_step(position);
        }
    }

    /// The keys of the latest reads with their databases, whether they exist or not. Newest first.
    pub fn keys_lately_read(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let reads = self.ledger(Side::First).into_iter().flat_map(Ledger::named_reads);
        reads.map(|(key, line)| (line.database.into(), key))
    }

    /// For a name with `*` that is no key: of the keys lately read in any database, the last match
    /// that was missed after it had existed, or else the last match.
    pub(super) fn key_meant_by(&self, database: usize, name: &[u8]) -> Option<(usize, Bytes)> {
        let is_pattern =
            name.contains(&b'*') && self.engine().keyspace().peek(database, name).is_none();
        let ledger = self.ledger(Side::First).filter(|_| is_pattern)?;
        let pattern = Pattern::new(name).ok()?;
        let matching = || ledger.named_reads().filter(|(key, _)| pattern.matches(key));
        let vanished = matching().find(|(_, line)| misses::had_vanished(ledger, line));
        let (key, line) = vanished.or_else(|| matching().next())?;
        Some((line.database.into(), Bytes::new(key)))
    }

    /// What became of the keys that a kept command did not find.
    pub fn why_missed(&self, side: Side, sent: &Sent) -> Vec<Message> {
        let ledger = self.ledger(side).filter(|_| sent.answer_of(side).counts.misses > 0);
        let Some((ledger, command)) = ledger.zip(sent.command()) else { return Vec::new() };
        let words = sent.words();
        let places = command.keys.among(&words).unwrap_or_default();
        let keys: Vec<&[u8]> =
            places.iter().filter_map(|&place| words.get(place).copied()).collect();
        misses::of_kept(ledger, sent.number, &keys)
    }

    /// Says what became of the keys that a typed command has just missed.
    pub(super) fn explain_misses(&mut self, outcome: &Outcome) {
        if !matches!(outcome.source, Source::Line { command: Some(_), .. }) {
            return;
        }
        let notes =
            Side::BOTH.map(|side| self.ledger(side).map(misses::of_latest).unwrap_or_default());
        self.log.add_each(outcome.contrast(), |log, side| {
            notes[side as usize].iter().for_each(|note| log.add(Kind::Hint, note.clone()));
        });
    }
}
