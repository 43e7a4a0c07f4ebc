//! Playing a lesson on screen: what going on means now, and getting to a beat.

mod pace;

use self::pace::{BEFORE_ENTER_MS, GLANCE_MS};
use super::app::App;
use crate::script::directive::Stride;
use crate::script::teaching::Part;
use crate::script::{Directive, Line, Script, lessons};
use crate::words::{Message, msg, text};
use crate::workbench::{Between, Direction, GivenAnswer, Kind, Problem, Stage, Workbench};

/// On a terminal nobody collects them.
const FAILURES_KEPT: usize = 100;

#[derive(Default)]
pub(super) struct Presenter {
    activity: Activity,
    /// When a lesson that plays by itself goes on; `None` while someone has taken over.
    goes_on_ms: Option<u64>,
    /// The script itself went into the past, so going on means its next line, not the next step.
    script_went_back: bool,
    /// Moves of a `:step N` that are still to be made.
    moves_owed: usize,
    /// The beat that `:goto` is on its way to.
    destination: Option<usize>,
    /// The `:expect` lines that did not hold.
    failures: Vec<Problem>,
    /// Narration since it was last collected.
    markers: Vec<String>,
    /// Guesses and attempts since they were last collected. They outlive their lesson.
    answers: Vec<GivenAnswer>,
}

#[derive(Default)]
enum Activity {
    #[default]
    Idle,
    /// The lines before a beat are too many to run at once.
    Staging,
    Typing {
        text: String,
        since_ms: u64,
    },
    /// A beat is running. Without a start time, a wait goes as fast as it can.
    Running {
        since_ms: Option<u64>,
    },
}

impl Presenter {
    pub fn is_hurrying(&self) -> bool {
        self.moves_owed > 0
            || self.destination.is_some()
            || matches!(self.activity, Activity::Staging)
    }

    pub fn stop_hurrying(&mut self) {
        (self.moves_owed, self.destination) = (0, None);
        if let Activity::Staging = self.activity {
            self.activity = Activity::Idle;
        }
    }

    pub fn hold(&mut self) {
        (self.goes_on_ms, self.script_went_back) = (None, false);
        if let Activity::Typing { .. } = self.activity {
            self.activity = Activity::Idle;
        }
    }
}

impl App {
    pub fn start_lesson(&mut self, script: Script) -> Result<(), Message> {
        self.begin_presenting(script)?;
        self.continue_lesson();
        self.invalidate();
        Ok(())
    }

    /// Starts a lesson, and passes over the beats before this one.
    pub fn start_lesson_at(&mut self, script: Script, beat: usize) -> Result<(), Message> {
        self.begin_presenting(script)?;
        self.go_to_beat(beat);
        Ok(())
    }

    fn begin_presenting(&mut self, script: Script) -> Result<(), Message> {
        self.gather_answers();
        let beats = script.outline.beats.len();
        let needs_hint = script.is_replay() && beats > 1 && self.options.auto_pace.is_none();
        self.workbench.start_lesson(script)?;
        if needs_hint {
            self.workbench.log.add(Kind::Hint, msg!("replay-hint", beats = beats));
        }
        self.presenter = Presenter { answers: self.take_answers(), ..Presenter::default() };
        (self.reader, self.next_step_ms) = Default::default();
        Ok(())
    }

    /// Call before a line that may end the lesson, or begin it again.
    pub(super) fn gather_answers(&mut self) {
        self.presenter.answers.extend(self.workbench.take_given_answers());
    }

    pub fn take_answers(&mut self) -> Vec<GivenAnswer> {
        self.gather_answers();
        std::mem::take(&mut self.presenter.answers)
    }

    pub(super) fn go_to_beat(&mut self, beat: usize) {
        self.presenter.hold();
        (self.reader, self.viewpoint, self.replies_scroll, self.next_step_ms) = Default::default();
        (self.presenter.activity, self.presenter.destination) = (Activity::Idle, Some(beat));
        self.seek();
    }

    /// The beat on screen, or the one that is being sought.
    pub fn current_beat(&self) -> Option<usize> {
        self.presenter.destination.or_else(|| Some(self.workbench.lesson_status()?.beats_done))
    }

    fn seek(&mut self) {
        let Some(beat) = self.presenter.destination else { return };
        self.invalidate();
        match self.workbench.play_towards(beat) {
            Ok(true) => {}
            Ok(false) => {
                self.presenter.destination = None;
                self.dwell(self.reading_ms());
            }
            Err(failure) => self.fail(failure),
        }
    }

    /// True once a lesson that plays by itself has shown its last beat for long enough.
    pub fn has_finished_playing(&self) -> bool {
        let Presenter { activity, goes_on_ms, destination, .. } = &self.presenter;
        matches!(activity, Activity::Idle) && goes_on_ms.is_none() && destination.is_none()
    }

    pub fn take_failures(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.presenter.failures)
    }

    pub fn take_markers(&mut self) -> Vec<String> {
        std::mem::take(&mut self.presenter.markers)
    }

    /// Goes on with the lesson, if that is what going forward means now.
    pub(super) fn continue_lesson(&mut self) -> bool {
        let Some(status) = self.workbench.lesson_status() else { return false };
        let task = status.task.filter(|task| task.stage != Stage::ShowingSolution);
        let is_stepping = self.workbench.is_in_past() && !self.presenter.script_went_back;
        match self.presenter.activity {
            _ if self.presenter.destination.is_some() => {}
            Activity::Staging => self.begin_beat(),
            Activity::Typing { .. } => self.run_beat(),
            Activity::Running { .. } => {
                self.presenter.activity = Activity::Running { since_ms: None };
                self.workbench.work();
            }
            Activity::Idle if self.workbench.explain_further() => self.dwell(self.reading_ms()),
            Activity::Idle if is_stepping || self.workbench.progress().is_some() => {
                return false;
            }
            Activity::Idle if task.is_some() => {
                self.workbench.leave_task();
                match task.filter(|task| task.stage == Stage::SolvedAlike) {
                    Some(task) => self.go_to_beat(task.last_beat + 1),
                    None => self.begin_beat(),
                }
            }
            Activity::Idle if self.workbench.end_detour() => {
                self.flash = Some(msg!("lesson-detour-ended"));
                self.dwell(GLANCE_MS);
            }
            Activity::Idle => self.begin_beat(),
        }
        self.finish_beat();
        true
    }

    /// In a lesson, `:step N` does what N presses of PageDown do, without the typing.
    pub(super) fn step_lesson(&mut self, stride: Stride) -> bool {
        match stride {
            _ if self.workbench.lesson_status().is_none() => return false,
            Stride::Command if self.workbench.is_in_past() => return false,
            Stride::Command => self.presenter.moves_owed = 1,
            Stride::Steps(count) => self.presenter.moves_owed = count,
        }
        self.make_owed_moves();
        true
    }

    fn make_owed_moves(&mut self) {
        let work_before = self.workbench.work_done();
        while self.presenter.moves_owed > 0
            && self.workbench.work_done() - work_before < Workbench::SLICE_WORK
        {
            self.invalidate();
            let is_new_move = matches!(self.presenter.activity, Activity::Idle);
            let is_over = self.workbench.lesson_status().is_none_or(|status| status.is_over());
            if self.presenter.destination.is_some() {
                return;
            }
            if is_new_move && is_over && !self.workbench.is_in_past() {
                self.presenter.moves_owed = 1;
            }
            self.go_on();
            if matches!(self.presenter.activity, Activity::Idle) {
                self.presenter.moves_owed = self.presenter.moves_owed.saturating_sub(1);
            }
        }
    }

    /// The lesson's next beat, or the next step of the last one.
    fn go_on(&mut self) {
        if !self.continue_lesson()
            && self.workbench.travel(Direction::Forward, Stride::Steps(1)).is_ok()
        {
            self.presenter_stepped();
        }
    }

    /// Returns whether any of those lines are left.
    fn run_between_beats(&mut self, between: Between) -> bool {
        self.workbench.run_between_beats(between).unwrap_or_else(|failure| {
            self.fail(failure);
            true
        })
    }

    fn begin_beat(&mut self) {
        let is_staging = self.run_between_beats(Between::All);
        self.presenter.activity = if is_staging { Activity::Staging } else { Activity::Idle };
        let Some(beat) = self.workbench.upcoming_beat().filter(|_| !is_staging) else { return };
        match &beat.line {
            Line::Directive(Directive::Say(text)) => {
                self.presenter.markers.push(text.to_string());
                self.run_beat();
            }
            Line::Directive(
                Directive::Ask(_)
                | Directive::Replay(_)
                | Directive::Teach(Part::Task(_) | Part::Answer(_)),
            ) => self.run_beat(),
            _ => {
                self.presenter.activity =
                    Activity::Typing { text: text::clip(&beat.text, 400), since_ms: self.now_ms }
            }
        }
    }

    fn run_beat(&mut self) {
        let line = self.workbench.upcoming_beat().map(|beat| &beat.line);
        self.presenter.script_went_back =
            matches!(line, Some(Line::Directive(Directive::Back(_) | Directive::Step(_))));
        if let Err(failure) = self.workbench.run_beat() {
            self.fail(failure);
        }
        self.presenter.activity = Activity::Running { since_ms: Some(self.now_ms) };
        self.workbench.work_until(self.wait_limit());
    }

    fn finish_beat(&mut self) {
        if !matches!(self.presenter.activity, Activity::Running { .. })
            || self.workbench.progress().is_some()
        {
            return;
        }
        self.invalidate();
        if self.run_between_beats(Between::Checks) {
            self.presenter.activity = Activity::Running { since_ms: None };
        } else {
            self.presenter.activity = Activity::Idle;
            self.dwell(self.reading_ms());
            self.note_if_finished();
        }
    }

    fn note_if_finished(&mut self) {
        let status = self.workbench.lesson_status().filter(|status| status.is_over());
        self.finished_lessons
            .extend(status.and_then(|status| Some(lessons::find(&status.name)?.name.to_owned())));
    }

    fn fail(&mut self, failure: Problem) {
        self.workbench.log.add_problem(failure.clone());
        if self.presenter.failures.len() < FAILURES_KEPT {
            self.presenter.failures.push(failure);
        }
    }

    /// Going forward by hand lets a lesson that plays by itself go on again.
    pub(super) fn presenter_stepped(&mut self) {
        if self.workbench.lesson_status().is_some() {
            self.dwell(self.reading_ms());
        }
    }

    pub(super) fn present(&mut self) {
        if self.presenter.destination.is_some() {
            self.seek();
        } else if self.presenter.moves_owed > 0 {
            self.make_owed_moves();
        } else if let Activity::Staging = self.presenter.activity {
            self.go_on();
            self.invalidate();
        } else if let Activity::Typing { text, since_ms } = &self.presenter.activity {
            if self.now_ms >= since_ms + self.typing_ms(text) + self.paced(BEFORE_ENTER_MS) {
                self.run_beat();
            }
            self.invalidate();
        } else if self.presenter.goes_on_ms.take_if(|at| *at <= self.now_ms).is_some() {
            self.go_on();
            self.invalidate();
        }
        self.finish_beat();
    }
}
