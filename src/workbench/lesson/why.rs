//! After a wrong guess, the few steps that show why it was wrong.

use std::collections::VecDeque;

use super::narration::Narration;
use crate::narration::steps::{self, Caption};
use crate::trace::{Depth, Label, Panel};
use crate::workbench::Workbench;

/// More would be a replay, and no longer a reason.
const MOST_STEPS: usize = 6;

/// How to tell the steps that bear on an answer.
pub(super) struct Clues {
    pub first_film: u64,
    pub panel: Option<Panel>,
    pub keys: Vec<Label>,
}

#[derive(Default)]
pub(super) struct Why {
    /// The steps are chosen once the last film has been kept.
    clues: Option<Clues>,
    /// A film's serial and a position in it, for each step that is still to be shown.
    steps: VecDeque<(u64, usize)>,
    has_begun: bool,
}

impl From<Clues> for Why {
    fn from(clues: Clues) -> Self {
        Self { clues: Some(clues), ..Self::default() }
    }
}

impl Why {
    pub fn is_waiting(&self) -> bool {
        !self.has_begun && !self.steps.is_empty()
    }
}

struct Candidate {
    place: (u64, usize),
    depth: Depth,
    caption: Caption,
}

/// Keeps those that pass the test, unless none does.
fn prefer<T>(all: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if all.iter().any(&test) {
        all.retain(test);
    }
}

impl Workbench {
    pub(super) fn choose_telling_steps(&mut self) {
        let clues = self.lesson.as_mut().and_then(|lesson| lesson.why.clues.take());
        // Under `:slow` the student is shown every step anyway.
        let Some(clues) = clues.filter(|_| self.slow_pace_ms().is_none()) else { return };
        let (films, mut found) = (self.session.history.films.kept_films(), Vec::new());
        for kept in films.filter(|kept| kept.serial >= clues.first_film) {
            for position in kept.stops(self.lens()) {
                let Some(step) = kept.step_at(position) else { continue };
                let caption = steps::caption_of(&step.event, kept.film.after.now);
                found.push(Candidate {
                    place: (kept.serial, position),
                    depth: step.depth,
                    caption,
                });
            }
        }
        prefer(&mut found, |step| Some(step.caption.panel.place()) == clues.panel);
        prefer(&mut found, |step| step.depth == Depth::Main);
        if found.len() > MOST_STEPS {
            prefer(&mut found, |step| {
                step.caption.marks.iter().any(|(key, _)| clues.keys.contains(key))
            });
        }
        let last_few = found.iter().skip(found.len().saturating_sub(MOST_STEPS));
        if let Some(lesson) = &mut self.lesson {
            lesson.why.steps = last_few.map(|step| step.place).collect();
        }
    }

    /// Shows the next of those steps, or after the last, the present. Returns false if there is
    /// nothing to explain, or if the student has turned away from it.
    pub fn explain_further(&mut self) -> bool {
        let is_on_track = self.is_explaining() || !self.is_in_past();
        let Some(why) = self.lesson.as_mut().map(|lesson| &mut lesson.why) else { return false };
        let films = &mut self.session.history.films;
        if why.has_begun && !films.is_playing() {
            *why = Why::default();
        }
        if !is_on_track || !(why.has_begun || why.is_waiting()) {
            return false;
        }
        match why.steps.pop_front() {
            Some((film, position)) => films.play_step(film, position),
            None => films.return_to_present(),
        }
        why.has_begun = films.is_playing();
        true
    }

    fn is_explaining(&self) -> bool {
        self.is_in_slow_motion() && self.lesson.as_ref().is_some_and(|lesson| lesson.why.has_begun)
    }

    /// The question and its verdict, which stay on screen through the steps that explain them.
    pub fn explained(&self) -> Option<&Narration> {
        self.session.narration.as_deref().filter(|_| self.is_explaining())
    }
}
