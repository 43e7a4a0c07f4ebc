//! What is kept of the past: films to look at, a journal to go back with, and the capture.

use super::World;
use super::budget::COMMAND_WORK;
use super::capture::{Capture, Event, Heading, Sender, Visits};
use super::films::{Backdrop, Films, KeptFilm, Lens, Source};
use super::journal::{Journal, Mark};
use super::outcome::Outcome;
use super::world::Input;
use crate::script::Directive;
use crate::trace::{self, Film};

#[derive(Clone, Default)]
pub(super) struct History {
    pub journal: Journal,
    pub films: Films,
    pub capture: Capture,
    pub visits: Visits,
    /// The number of the latest network command that was no handshake.
    pub latest_remote: u64,
    /// The serial of the first film since the last line that changed anything.
    line_began: u64,
    line_number: u64,
}

impl History {
    pub fn mark(&self, world: &World) -> Mark {
        let (number, records) = (self.capture.latest_number(), self.capture.position());
        Mark { number, records, ..self.journal.mark(world) }
    }

    pub fn begin_line(&mut self, number: u64) {
        (self.line_began, self.line_number) = (self.films.next_serial(), number);
    }

    pub fn record(&mut self, mut outcome: Outcome, backdrop: Backdrop, world: &World) {
        let extra_work = outcome.inner_work / COMMAND_WORK;
        let number = match outcome.source {
            Source::Remote { .. } => Some(self.capture.latest_number()),
            Source::Line { .. } => Some(self.line_number),
            Source::Tick | Source::Narration => None,
        };
        if !matches!(outcome.source, Source::Remote { .. }) {
            self.capture.add_work(outcome.commands + outcome.expired + extra_work);
        }
        if let Some((began, input)) = outcome.entry.take() {
            let ran_script = |film: &Film| {
                film.trace.events().any(|event| matches!(event, trace::Event::Scripting(_)))
            };
            self.journal.has_script |=
                outcome.source.command().is_some() && outcome.film.as_ref().is_some_and(ran_script);
            self.capture_line(&input, &outcome, world);
            self.journal.record(began, input, extra_work, world);
        }
        let (after, serial) = (self.mark(world), self.films.next_serial());
        if let Some(kept) = KeptFilm::of(outcome, backdrop, after, serial) {
            self.films.push(KeptFilm { number, ..kept });
        }
    }

    fn capture_line(&mut self, input: &Input, outcome: &Outcome, world: &World) {
        self.capture.keep(world.now(), Event::Line(input));
        let Input::Command(words) = input else { return };
        let (answer, second) = outcome.answers();
        let heading = Heading {
            number: self.line_number,
            at: world.now(),
            sender: Sender::Prompt,
            client: world.client_id(),
            name: world.client_name().as_bytes(),
            database: world.database(),
            answer,
            second,
        };
        self.capture.keep_command(&heading, &Vec::from_iter(words.iter().map(|word| &**word)));
    }

    /// Keeps a line that changes nothing, for `:save`.
    pub fn note(&mut self, directive: Directive, world: &World) {
        let (at, input) = (self.mark(world), Input::Note(directive));
        self.capture.keep(at.now, Event::Line(&input));
        self.journal.record(at, input, 0, world);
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
        self.capture.truncate(mark);
        self.visits.forget();
    }
}
