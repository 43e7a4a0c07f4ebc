//! What is kept of the past: films to look at, and a journal to go back with.

use super::World;
use super::budget::COMMAND_WORK;
use super::films::{Backdrop, Films, KeptFilm, Lens};
use super::journal::{Journal, Mark, SCRIPT_WORK};
use super::outcome::Outcome;
use super::split::{SecondOutcome, SplitFilm};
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

    pub fn record(&mut self, mut outcome: Outcome, backdrop: Backdrop, world: &World) {
        if let Some((began, input)) = outcome.entry.take() {
            let ran_script =
                |film: &Film| film.trace.events().any(|event| matches!(event, Event::Scripting(_)));
            let is_script =
                outcome.source.command().is_some() && outcome.film.as_ref().is_some_and(ran_script);
            let extra_work =
                if is_script { SCRIPT_WORK } else { outcome.inner_work / COMMAND_WORK };
            self.journal.record(began, input, extra_work, world);
        }
        if let Some(kept) = self.to_keep(outcome, backdrop, self.journal.mark(world)) {
            self.films.push(kept);
        }
    }

    fn to_keep(&self, outcome: Outcome, backdrop: Backdrop, after: Mark) -> Option<KeptFilm> {
        outcome.film.as_ref()?;
        let (was_refused, replies) = (outcome.was_refused(), outcome.differing_replies());
        let Outcome { source, film, summary, is_sample, second, .. } = outcome;
        let split = second.and_then(|second| {
            let SecondOutcome { contrast, outcome, is_new } = *second;
            let second = self.to_keep(outcome, backdrop.clone(), after)?;
            Some(Box::new(SplitFilm { contrast, second, is_new, replies }))
        });
        Some(KeptFilm {
            serial: self.films.next_serial(),
            film: film?,
            source,
            summary,
            was_refused,
            is_sample,
            backdrop,
            after,
            panels: Default::default(),
            split,
        })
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
