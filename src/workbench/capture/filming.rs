//! Filming a command or a tick long after it ran.
//!
//! A replay rebuilds the world as it was, and that world stands in for the live one while the
//! ordinary machinery films. Nothing is published, so the log and the history do not notice.

use std::sync::Arc;

use super::block::{Event, Kept};
use super::sent::{Sender, Sent};
use crate::engine::Engine;
use crate::trace::{Timestamp, Tracer};
use crate::words::{Message, msg};
use crate::workbench::budget::COMMAND_WORK;
use crate::workbench::films::{Backdrop, KeptFilm, Source};
use crate::workbench::journal::Mark;
use crate::workbench::outcome::{Outcome, Watching};
use crate::workbench::world::Input;
use crate::workbench::{Workbench, World};

/// One replay also films this many commands on each side, so that stepping seldom needs another.
/// Those before give the clients' lanes their context, too.
const NEIGHBOURS: usize = 16;
/// Under a filter the neighbours may be far away. Those further than this are left for later.
const NEIGHBOURHOOD: u64 = 2000;

/// The films of the latest replay.
#[derive(Clone, Default)]
pub(in crate::workbench) struct Visits {
    pub(super) films: Vec<Arc<KeptFilm>>,
    /// These films take their serials from the top down, clear of those in the ring.
    made: u64,
    /// The command that is selected though it has no film, and why it has none.
    pub refused: Option<(u64, Message)>,
}

impl Visits {
    pub fn forget(&mut self) {
        (self.films, self.refused) = Default::default();
    }
}

impl Workbench {
    pub(super) fn film_of_command(&mut self, number: u64) -> Result<Arc<KeptFilm>, Message> {
        let find = |bench: &Self| {
            let history = &bench.session.history;
            let visit = history.visits.films.iter().find(|kept| kept.number == Some(number));
            history.films.numbered(number).or(visit).cloned()
        };
        if let Some(kept) = find(self) {
            return Ok(kept);
        }
        let films = match self.capture().command(number).map(|sent| sent.sender) {
            Some(Sender::Network | Sender::Handshake) => self.film_around(number)?,
            _ => vec![self.film_line(number)?],
        };
        self.session.history.visits.films = films;
        find(self).ok_or_else(|| msg!("capture-replay-too-old"))
    }

    /// Does `work` with an earlier world in the live one's place. The capture is lent to it.
    fn in_earlier_world<T>(
        &mut self,
        world: World,
        work: impl FnOnce(&mut Self, &super::Capture) -> T,
    ) -> T {
        let live = std::mem::replace(&mut self.session.world, world);
        let capture = std::mem::take(&mut self.session.history.capture);
        let (sockets, setup) = (std::mem::take(&mut self.sockets), self.setup);
        let (version, began) = (self.flood.version_filmed.take(), self.world().work);
        self.setup.films = true;
        let result = work(self, &capture);
        self.spend(COMMAND_WORK * (self.world().work - began));
        (self.session.world, self.session.history.capture) = (live, capture);
        (self.sockets, self.setup, self.flood.version_filmed) = (sockets, setup, version);
        result
    }

    /// Films a network command, and those that stepping would come to next.
    fn film_around(&mut self, number: u64) -> Result<Vec<Arc<KeptFilm>>, Message> {
        let capture = self.capture();
        let near = number.saturating_sub(NEIGHBOURHOOD)..number + NEIGHBOURHOOD;
        let before = capture.stops(near.start..number).rev().take(NEIGHBOURS);
        let after = capture.stops(number + 1..near.end).take(NEIGHBOURS);
        let wanted: Vec<u64> =
            before.chain(after).map(|sent| sent.number).chain([number]).collect();
        let end = capture.store.position_of(wanted.iter().max().map_or(number, |&last| last) + 1);
        let at = capture.command(number).map_or(Timestamp::NEVER, |sent| sent.at);
        let (world, from) = capture.checkpoint_before(capture.store.position_of(number), at)?;
        self.in_earlier_world(world, |bench, capture| {
            let (mut films, tally) = (Vec::new(), Tracer::tallying());
            for (position, kept) in capture.store.range(from..end) {
                let is_wanted = near.contains(&kept.number) && wanted.contains(&kept.number);
                let repeated = match kept.event {
                    Event::Command(sent) if is_wanted && sent.sender != Sender::Prompt => {
                        bench.film_again(&sent, position, number).map(|film| films.extend(film))
                    }
                    _ => bench.session.world.repeat(&kept, &tally),
                };
                match repeated {
                    Err(why) if kept.number <= number => return Err(why),
                    Err(_) => break,
                    Ok(()) => {}
                }
            }
            Ok(films)
        })
    }

    /// A neighbour of the `chosen` command that gives another answer is only left without a film.
    fn film_again(
        &mut self,
        sent: &Sent,
        position: u64,
        chosen: u64,
    ) -> Result<Option<Arc<KeptFilm>>, Message> {
        self.session.world.replay_until(sent.at);
        let watch = self.watch(Watching::Filmed);
        let (world, words) = (&mut self.session.world, sent.words());
        let served = world.serve(sent.client, &words, Engine::execute_on_record, watch.tracers());
        let source = Source::remote(&sent.who(), &sent.shown(), sent.command());
        let outcome = self.outcome_of_remote(watch, source, &served);
        self.session.world.deliver_again();
        served.check(sent, sent.number == chosen)?;
        let after = Mark::in_capture(sent.at, sent.number, position + 1);
        let film = self.keep_visit(outcome, after, Some(sent.number));
        Ok(film.filter(|_| served.check(sent, true).is_ok()))
    }

    /// A typed line whose film was dropped, or was never made.
    fn film_line(&mut self, number: u64) -> Result<Arc<KeptFilm>, Message> {
        let (input, world, after) = self.world_before_line(number)?;
        let outcome = self.in_earlier_world(world, |bench, _| {
            let watch = bench.watch(Watching::Filmed);
            bench.session.world.apply_to_both(&input, watch.tracers());
            bench.outcome_of_line(watch, input.clone(), &input.spell())
        });
        let kept = self.capture().command(number);
        if kept.is_some_and(|sent| outcome.answers() != (sent.answer, sent.second)) {
            return Err(msg!("capture-replay-differs", number = number));
        }
        self.keep_visit(outcome, after, Some(number)).ok_or_else(|| msg!("capture-replay-too-old"))
    }

    /// The line, the world that it found, and the mark that it left.
    fn world_before_line(&self, number: u64) -> Result<(Input, World, Mark), Message> {
        let (capture, journal) = (self.capture(), &self.session.history.journal);
        let own = capture.store.position_of(number)..capture.store.position_of(number + 1);
        let line = |(position, kept): (u64, Kept)| match kept.event {
            Event::Line(Input::Note(_)) => None,
            Event::Line(input) => Some((position, kept.at, input.clone())),
            _ => None,
        };
        if let Some((position, at, input)) = capture.store.range(own).find_map(line) {
            let after = Mark::in_capture(at, number, position + 1);
            return Ok((input, capture.world_at(position, at)?.0, after));
        }
        let entry = journal.line(number).ok_or_else(|| msg!("replay-too-far-back"))?;
        let after = Mark { inputs: entry.at.inputs + 1, now: entry.ended(), ..entry.at };
        let after = Mark { records: capture.store.position_of(number + 1), ..after };
        Ok((entry.input.clone(), journal.replay_to(entry.at)?.run(), after))
    }

    pub(super) fn film_of_tick(&mut self, at: Timestamp) -> Result<Arc<KeptFilm>, Message> {
        if let Some(kept) = self.session.history.films.tick_at(at) {
            return Ok(Arc::clone(kept));
        }
        let before = self.mark_before(at);
        let world = self.world_at(before)?;
        let outcome = self.in_earlier_world(world, |bench, _| {
            (bench.world().next_deadline() == Some(at)).then(|| {
                let watch = bench.watch(Watching::Filmed);
                bench.session.world.tick_both(at, watch.tracers());
                bench.outcome(watch, Source::Tick)
            })
        });
        let film = outcome.and_then(|it| self.keep_visit(it, Mark { now: at, ..before }, None));
        film.ok_or_else(|| msg!("capture-no-tick"))
    }

    /// The point just before a tick. All that happened at the time of a tick came after it.
    fn mark_before(&self, tick: Timestamp) -> Mark {
        let store = &self.capture().store;
        let (mut low, mut high) = (store.positions().start, store.positions().end);
        while low < high {
            let middle = low.midpoint(high);
            match store.range(middle..high).next() {
                Some((position, kept)) if kept.at < tick => low = position + 1,
                _ => high = middle,
            }
        }
        let number = store.range(0..low).next_back().map_or(0, |(_, kept)| kept.number);
        let in_journal = self.session.history.journal.mark_before(tick, self.world());
        match self.capture().covers(low) {
            true => Mark::in_capture(tick.plus_ms(-1), number, low),
            false => Mark { records: low, ..in_journal },
        }
    }

    fn keep_visit(
        &mut self,
        outcome: Outcome,
        after: Mark,
        number: Option<u64>,
    ) -> Option<Arc<KeptFilm>> {
        let (log_during, log_after) = self.log.ends_at(after.number);
        let log_during = if number.is_some() { log_during } else { log_after };
        let backdrop = Backdrop { narration: None, view: self.view(), log_during, log_after };
        let visits = &mut self.session.history.visits;
        visits.made += 1;
        let kept = KeptFilm::of(outcome, backdrop, after, u64::MAX - visits.made)?;
        Some(Arc::new(KeptFilm { number, is_sample: false, is_visit: true, ..kept }))
    }
}
