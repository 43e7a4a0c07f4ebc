//! Looking at the past, and going back to it.

use super::journal::Mark;
use super::{Kind, Workbench};
use crate::narration::steps;
use crate::script::directive::Stride;
use crate::words::text::clip;

const CONNECTED: &str = "network clients are connected, and already hold their replies";

impl Workbench {
    pub fn is_in_past(&self) -> bool {
        self.session.films.looking_at().is_some()
    }

    pub fn return_to_present(&mut self) {
        self.session.films.return_to_present();
        self.session.view_chosen_in_past = false;
    }

    /// Moves through the films. If it cannot move at all, it says why.
    pub fn travel(&mut self, forward: bool, stride: Stride) -> Result<(), &'static str> {
        let (count, whole) = match stride {
            Stride::Steps(count) => (count, false),
            Stride::Command => (1, true),
        };
        let films = &mut self.session.films;
        let moves = (0..count)
            .take_while(|_| if forward { films.forward(whole) } else { films.back(whole) });
        match (moves.count(), forward) {
            (0, true) if count > 0 => Err("This is the present; there is nothing further."),
            (0, false) if count > 0 && films.next_serial() == 0 => Err("Nothing has happened yet."),
            (0, false) if count > 0 => Err("This is as far back as the history goes."),
            _ => Ok(()),
        }
    }

    /// Where the cursor is, for a front end without panels.
    pub fn describe_position(&self) -> String {
        let Some((kept, position, _)) = self.session.films.looking_at() else {
            return "Back in the present.".to_owned();
        };
        match kept.film.trace.steps.get(position) {
            Some(step) => {
                let told = steps::caption_of(&step.event, kept.film.after.now);
                format!(
                    "step {}/{}  {}: {}",
                    position + 1,
                    kept.result(),
                    told.panel.name(),
                    told.sentence
                )
            }
            None => format!("result  {}", kept.summary),
        }
    }

    pub(super) fn undo(&mut self, echo: &str) {
        self.return_to_present();
        self.begin_detour();
        self.echo(echo);
        let last = self.session.journal.last_change().map(|entry| (entry.at, entry.input.spell()));
        let outcome = match last {
            _ if self.flood.connected > 0 => Err(CONNECTED.to_owned()),
            Some((mark, line)) => self.rewind(mark).map(|()| format!("Undid {}", clip(&line, 200))),
            None if self.session.journal.gap.is_some() => Err("the history does not go back past what was not recorded, such as a network client's commands".to_owned()),
            None => return self.log.add(Kind::Notice, "Nothing to undo."),
        };
        match outcome {
            Ok(done) => self.log.add(Kind::Done, done),
            Err(why) => self.log.add(Kind::Notice, format!("Cannot undo: {why}.")),
        }
    }

    /// Makes the end of the command being looked at the present.
    pub(super) fn branch(&mut self, echo: &str) {
        let target = self.session.films.looking_at().map(|(kept, ..)| kept.after);
        self.return_to_present();
        self.begin_detour();
        self.echo(echo);
        let outcome = match target.map(|mark| self.rewind(mark)) {
            Some(Ok(())) => {
                return self.log.add(Kind::Done, "Going on from there; what came after is gone.");
            }
            Some(Err(why)) => format!("Cannot go on from there: {why}."),
            None => "This is the present. Go back first, with PageUp or :back.".to_owned(),
        };
        self.log.add(Kind::Notice, outcome);
    }

    fn rewind(&mut self, mark: Mark) -> Result<(), String> {
        if self.flood.connected > 0 {
            return Err(CONNECTED.to_owned());
        }
        let session = &mut self.session;
        session.world = session.journal.replay(mark)?;
        session.journal.truncate(mark);
        session.films.truncate(mark);
        session.last_replies.clear();
        self.flood.make_way_for_line(mark.now);
        self.flood.version_filmed = None;
        Ok(())
    }
}
