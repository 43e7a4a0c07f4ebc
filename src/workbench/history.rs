//! What is kept of the past: films to look at, and a journal to go back with.

use super::World;
use super::budget::COMMAND_WORK;
use super::films::{Backdrop, Films, KeptFilm, Lens};
use super::journal::{Journal, Mark, SCRIPT_WORK};
use super::outcome::Outcome;
use crate::trace::{Event, Film};

#[derive(Clone, Default)]
pub(super) struct History {
    pub journal: Journal,
    pub films: Films,
    /// The serial of the first film since the last line that changed anything.
    line_began: u64,
}

impl History {
    pub fn begin_line(&mut self) {
        self.line_began = self.films.next_serial();
    }

    pub fn record(&mut self, outcome: Outcome, backdrop: Backdrop, world: &World) {
        let was_refused = outcome.was_refused();
        let Outcome { source, entry, film, summary, is_sample, inner_work, .. } = outcome;
        if let Some((began, input)) = entry {
            let ran_script =
                |film: &Film| film.trace.events().any(|event| matches!(event, Event::Scripting(_)));
            let is_script = source.command().is_some() && film.as_ref().is_some_and(ran_script);
            let extra_work = if is_script { SCRIPT_WORK } else { inner_work / COMMAND_WORK };
            self.journal.record(began, input, extra_work, world);
        }
        if let Some(film) = film {
            let (serial, after) = (self.films.next_serial(), self.journal.mark(world));
            let panels = Default::default();
            self.films.push(KeptFilm {
                serial,
                film,
                source,
                summary,
                was_refused,
                is_sample,
                backdrop,
                after,
                panels,
            });
        }
    }

    /// The films since the last line that changed anything, newest first.
    pub fn films_of_line(&self) -> impl Iterator<Item = &KeptFilm> {
        self.films.kept_films().rev().take_while(|kept| kept.serial >= self.line_began)
    }

    pub fn go_to_start_of_line(&mut self, lens: Lens) {
        self.films.play_from(self.line_began, lens);
    }

    /// Forgets everything after `mark`.
    pub fn truncate(&mut self, mark: Mark) {
        self.journal.truncate(mark);
        self.films.truncate(mark);
    }
}
