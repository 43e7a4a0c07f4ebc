//! Presenting a script, one beat at a time.

mod playback;

use std::sync::Arc;

pub use self::playback::Narration;
pub(super) use self::playback::Playback;
use super::films::Source;
use super::outcome::{Outcome, Watching};
use super::{Clock, Kind, Problem, Session, Workbench};
use crate::script::{Directive, Line, Script, ScriptLine};
use crate::words::text::printable;
use crate::words::{Message, msg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonStatus {
    pub name: String,
    pub beats_done: usize,
    pub beats: usize,
    pub is_narrated: bool,
    pub is_on_detour: bool,
    pub takes_prediction: bool,
}

impl LessonStatus {
    pub fn is_over(&self) -> bool {
        self.beats_done == self.beats
    }
}

/// Which of the lines between two beats to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Between {
    /// Those that check the last beat. What sets the stage waits until the next one begins.
    Checks,
    All,
}

impl Workbench {
    /// Starts a lesson on an engine of its own. The user's keys wait for `:stop`.
    pub fn start_lesson(&mut self, script: Script) -> Result<(), Message> {
        if self.setup.listening {
            return Err(msg!("lesson-while-listening"));
        }
        let own = self.replace_session(Session::new(script.opening, Clock::new(false)));
        self.set_aside.get_or_insert_with(|| Box::new(own));
        self.log.take();
        self.lesson = Some(Playback::new(script));
        self.budget.begin_script();
        Ok(())
    }

    pub(super) fn leave_lesson(&mut self) -> Result<(), Message> {
        let own = self.set_aside.take().ok_or(msg!("lesson-none"))?;
        self.replace_session(*own);
        self.lesson = None;
        self.budget.end_script();
        self.log.add(Kind::Notice, msg!("lesson-left"));
        Ok(())
    }

    fn replace_session(&mut self, session: Session) -> Session {
        (self.flood.version_filmed, self.revisit) = (None, None);
        std::mem::replace(&mut self.session, session)
    }

    pub fn lesson_status(&self) -> Option<LessonStatus> {
        let lesson = self.lesson.as_ref()?;
        let is_asking = self.session.narration.as_ref().is_some_and(|asked| asked.is_open());
        Some(LessonStatus {
            name: lesson.script.name.clone(),
            beats_done: lesson.beats_done(),
            beats: lesson.beats.len(),
            is_narrated: lesson.is_narrated,
            is_on_detour: lesson.detour.is_some(),
            takes_prediction: is_asking && lesson.prediction.is_none() && lesson.has_answer_ahead(),
        })
    }

    /// The next beat, so that it can be shown being typed.
    pub fn upcoming_beat(&self) -> Option<&ScriptLine> {
        self.lesson.as_ref()?.upcoming()
    }

    pub fn has_just_narrated(&self) -> bool {
        let newest = self.session.history.films.kept_films().next_back();
        newest.is_some_and(|kept| kept.source == Source::Narration)
    }

    pub fn predict(&mut self, typed: &str) {
        if let Some(lesson) = &mut self.lesson {
            lesson.prediction = Some(printable(typed));
        }
    }

    /// Called before anything changes the world: if the presenter is the cause, a copy of the
    /// lesson's state is put by first.
    pub(super) fn begin_detour(&mut self) -> Result<(), Message> {
        let Some(lesson) = self.lesson.as_mut().filter(|lesson| {
            !lesson.is_playing_line && lesson.detour.is_none() && lesson.upcoming().is_some()
        }) else {
            return Ok(());
        };
        if self.session.world.bytes() > self.setup.limits.bytes() / 2 {
            return Err(msg!("lesson-too-large-to-copy"));
        }
        let mut own = self.session.clone();
        own.history.films.return_to_present();
        lesson.detour = Some(Box::new((own, self.log.clone())));
        Ok(())
    }

    /// Drops the presenter's own commands. Returns whether there were any.
    pub fn end_detour(&mut self) -> bool {
        let Some(detour) = self.lesson.as_mut().and_then(|lesson| lesson.detour.take()) else {
            return false;
        };
        let (session, log) = *detour;
        self.replace_session(session);
        self.log = log;
        true
    }

    /// Runs a slice of the lines before the next beat, and returns whether any are left. A failure
    /// names its line. A lesson that has passed a limit ends here.
    pub fn run_between_beats(&mut self, between: Between) -> Result<bool, Problem> {
        let work_before = self.work_done();
        while let Some(lesson) = &self.lesson {
            if let Err(problem) = self.check_limits() {
                return Err(self.stop_lesson(problem));
            }
            let is_due = |line: &ScriptLine| {
                let is_check = matches!(line.line, Line::Directive(Directive::Expect(..)));
                is_check || between == Between::All || lesson.upcoming().is_none()
            };
            if !lesson.line_before_beat().is_some_and(is_due) {
                break;
            }
            if self.work_done() - work_before > Self::SLICE_WORK {
                return Ok(true);
            }
            self.run_next_line()?;
        }
        Ok(false)
    }

    fn stop_lesson(&mut self, problem: Problem) -> Problem {
        self.budget.end_script();
        let Some(lesson) = &mut self.lesson else { return problem };
        lesson.end_here();
        problem.at(&lesson.script.name, lesson.script.lines.last().map_or(0, |line| line.number))
    }

    pub fn run_beat(&mut self) -> Result<(), Problem> {
        self.end_detour();
        self.run_between_beats(Between::All)?;
        self.run_next_line()
    }

    fn run_next_line(&mut self) -> Result<(), Problem> {
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        let Some(line) = lesson.script.lines.get(lesson.next).cloned() else { return Ok(()) };
        lesson.next += 1;
        lesson.is_playing_line = true;
        let outcome = self.run(&line.line, &line.text);
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        lesson.is_playing_line = self.job.is_some();
        outcome.map(drop).map_err(|problem| problem.at(&lesson.script.name, line.number))
    }

    /// In a lesson, narration has a film of its own, so that going back finds it.
    pub(super) fn narrate(&mut self, narration: Narration) {
        let Some(lesson) = &mut self.lesson else {
            return self.log.add(Kind::Narration, Message::verbatim(narration.text));
        };
        lesson.prediction = None;
        self.session.narration = Some(Arc::new(narration));
        let newest = self.session.history.films.kept_films().next_back();
        let summary = newest.map(|kept| kept.summary.clone()).unwrap_or_default();
        let watch = self.watch(Watching::Filmed);
        let outcome = self.outcome(watch, Source::Narration);
        self.publish(Outcome { summary, ..outcome });
    }
}
