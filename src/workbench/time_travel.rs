//! Looking at the past, and going back to it.

use super::budget::{COMMAND_WORK, STEP_WORK};
use super::journal::{CHECKPOINT_BYTES, Mark};
use super::{Direction, Kind, Problem, Workbench, World};
use crate::narration::steps;
use crate::script::directive::Stride;
use crate::words::text::clip;
use crate::words::{Message, msg};

impl Workbench {
    pub fn is_in_past(&self) -> bool {
        self.session.history.films.is_in_past()
    }

    /// Whether `:slow` has steps of the latest line still to show.
    pub fn is_in_slow_motion(&self) -> bool {
        self.session.history.films.is_playing()
    }

    pub fn return_to_present(&mut self) {
        self.session.history.films.return_to_present();
        (self.revisit, self.session.history.visits.refused) = (None, None);
    }

    pub(super) fn mark(&self) -> Mark {
        self.session.history.mark(self.world())
    }

    /// An earlier world, to be held beside the live one.
    pub(super) fn world_at(&mut self, mark: Mark) -> Result<World, Message> {
        let history = &self.session.history;
        if history.capture.covers(mark.records) {
            let (world, work) = history.capture.world_at(mark.records, mark.now)?;
            self.spend(COMMAND_WORK * work);
            return Ok(world);
        }
        let replay = history.journal.replay_to(mark)?;
        if replay.most_bytes() > CHECKPOINT_BYTES {
            return Err(msg!("replay-holds-too-much", mebibytes = CHECKPOINT_BYTES >> 20));
        }
        let (world, work) = (replay.run(), replay.whole_work());
        self.spend(COMMAND_WORK * work);
        Ok(world)
    }

    /// Moves through the films. If it cannot move at all, or has to close an inspection, it says why.
    pub fn travel(&mut self, direction: Direction, stride: Stride) -> Result<(), Message> {
        let lens = self.lens();
        let moves = match self.steps_through_capture(direction) {
            true => self.travel_through_capture(direction, stride)?,
            false => self.session.history.films.travel(direction, stride, lens),
        };
        let is_empty = self.session.history.films.next_serial() == 0;
        self.spend(STEP_WORK * moves as u64);
        match direction {
            _ if moves > 0 || stride == Stride::Steps(0) => self.follow_with_inspection(),
            Direction::Forward => Err(msg!("travel-at-present")),
            Direction::Back if self.filter().is_some() => Err(msg!("filter-at-start")),
            Direction::Back if is_empty => Err(msg!("travel-nothing-yet")),
            Direction::Back => Err(msg!("travel-at-start")),
        }
    }

    /// Where the cursor is, for a front end without panels.
    pub fn describe_position(&self) -> Message {
        let Some(place) = self.place() else { return msg!("position-present") };
        let Some(step) = place.kept.step_at(place.position) else {
            let summary = place.kept.comparison(self.view()).unwrap_or(place.kept.summary.clone());
            return msg!("position-result", summary = summary);
        };
        let told = steps::caption_of(&step.event, place.kept.film.after.now);
        let sentence = match place.kept.split.as_ref().zip(place.kept.locate(place.position)) {
            Some((split, (side, _))) => {
                msg!("split-step", name = split.contrast.name(side), sentence = told.sentence)
            }
            None => told.sentence,
        };
        msg!(
            "position-step",
            number = place.steps_before + 1,
            count = place.steps,
            panel = told.panel.name(),
            sentence = sentence
        )
    }

    /// The live world rebuilt from the last checkpoint and the journal, as `:undo` would.
    pub fn replayed(&self) -> Result<World, Message> {
        Ok(self.session.history.journal.replay_to(self.mark())?.run())
    }

    pub(super) fn undo(&mut self, echo: &str) -> Result<(), Problem> {
        self.begin_change()?;
        self.echo(echo);
        let journal = &self.session.history.journal;
        let outcome = match journal.last_change().map(|entry| (entry.at, entry.input.spell())) {
            _ if self.remote_clients() > 0 => Err(self.why_clients_forbid_it()),
            // A line begins with its number already taken.
            Some((mark, line)) => {
                self.rewind(mark, mark.number.saturating_sub(1)).map(|()| clip(&line, 200))
            }
            None if journal.gap.is_some() => Err(msg!("replay-across-gap")),
            None => {
                self.log.add(Kind::Notice, msg!("undo-nothing"));
                return Ok(());
            }
        };
        match outcome {
            Ok(line) => self.log.add(Kind::Done, msg!("undo-done", line = line)),
            Err(why) => self.log.add(Kind::Notice, msg!("undo-refused", why = why)),
        }
        Ok(())
    }

    /// Makes the end of the command being looked at the present, with the replies and the
    /// narration that it had.
    pub(super) fn branch(&mut self, echo: &str) -> Result<(), Problem> {
        let target = self.place().map(|place| {
            (place.kept.after, place.kept.backdrop.clone(), self.lens().view_of(place.kept))
        });
        let view_now = self.view();
        self.begin_change()?;
        let (kind, message) = match target {
            None => (Kind::Notice, msg!("branch-at-present")),
            Some((mark, backdrop, view)) => match self.rewind(mark, mark.number) {
                Err(why) => (Kind::Notice, msg!("branch-refused", why = why)),
                Ok(()) => {
                    self.log.truncate(backdrop.log_after);
                    self.session.narration = backdrop.narration;
                    if view != view_now {
                        self.set_view(view);
                    }
                    (Kind::Done, msg!("branch-done"))
                }
            },
        };
        self.echo(echo);
        self.log.add(kind, message);
        Ok(())
    }

    /// The clients of a pasted log are connected only in its replay.
    fn why_clients_forbid_it(&self) -> Message {
        match self.session.replay.has_begun {
            true => msg!("replay-across-gap"),
            false => msg!("replay-while-connected"),
        }
    }

    /// `last_input` is the number of the last line that stays done.
    fn rewind(&mut self, mark: Mark, last_input: u64) -> Result<(), Message> {
        if self.remote_clients() > 0 {
            return Err(self.why_clients_forbid_it());
        }
        let session = &mut self.session;
        let replay = session.history.journal.replay_to(mark)?;
        let ledgers = session.world.take_ledgers();
        // The live world goes first, so that two large ones are never held at once.
        (session.world, session.last_replies) = (World::new(session.opening), Default::default());
        session.world = replay.run();
        session.world.resume_ledgers(ledgers, Mark { number: last_input, ..mark });
        let work = replay.whole_work();
        session.history.truncate(mark);
        self.spend(COMMAND_WORK * work);
        self.end_inspection();
        self.make_way_for_line();
        self.flood.version_filmed = None;
        Ok(())
    }
}
