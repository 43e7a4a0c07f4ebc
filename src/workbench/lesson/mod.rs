//! Presenting a script, one beat at a time.
//!
//! | Modules | Their job |
//! |---|---|
//! | `playback`, `narration` | The place in the script, and the words on screen |
//! | `question`, `truth`, `why` | A guess, the engine's answer, and the steps that explain it |
//! | `task`, `goals` | A student's attempt, and checking it on a copy |
//! | `answer_key` | The whole lesson played unseen, for `check`, `grade` and handouts |

mod answer_key;
mod goals;
mod narration;
mod playback;
mod question;
mod task;
mod truth;
mod why;

use std::sync::Arc;

pub use self::answer_key::AnswerKey;
pub use self::narration::{Judgement, Narration, Role, Verdict};
pub use self::playback::GivenAnswer;
pub(super) use self::playback::Playback;
use self::question::Asked;
use self::task::Attempt;
pub use self::task::{Stage, TaskStatus, hint_words};
use self::why::Why;
use super::budget::too_large_to_copy;
use super::films::Source;
use super::outcome::{Outcome, Watching};
use super::{Clock, Kind, Problem, Session, Workbench};
use crate::script::outline::Form;
use crate::script::teaching::Part;
use crate::script::{Directive, Line, Script, ScriptLine};
use crate::words::{Message, Prose, msg};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonStatus {
    pub name: String,
    /// The title of the section that the last beat is in.
    pub section: Option<Prose>,
    pub beats_done: usize,
    pub beats: usize,
    pub is_narrated: bool,
    pub is_on_detour: bool,
    /// A question waits for a guess.
    pub takes_prediction: bool,
    /// A guess has been made, and the lines that decide it are still to be played.
    pub owes_verdict: bool,
    /// Going on shows the steps that explain a wrong guess.
    pub can_explain: bool,
    pub task: Option<TaskStatus>,
}

impl LessonStatus {
    pub fn is_over(&self) -> bool {
        self.beats_done == self.beats
    }

    pub fn has_open_task(&self) -> bool {
        self.task.as_ref().is_some_and(|task| task.stage.is_open())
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
    pub fn start_lesson(&mut self, script: impl Into<Arc<Script>>) -> Result<(), Message> {
        if self.setup.listening {
            return Err(msg!("lesson-while-listening"));
        }
        self.begin_playback(script.into());
        Ok(())
    }

    fn begin_playback(&mut self, script: Arc<Script>) {
        let own = self.replace_session(Session::new(script.opening, Clock::new(false)));
        self.set_aside.get_or_insert_with(|| Box::new(own));
        self.log.start_afresh();
        (self.lesson, self.job) = (Some(Playback::new(script)), None);
        self.budget.begin_script();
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
        let earlier = std::mem::replace(&mut self.session, session);
        self.recount_remote_clients();
        earlier
    }

    pub fn lesson_script(&self) -> Option<&Arc<Script>> {
        Some(&self.lesson.as_ref()?.script)
    }

    pub fn lesson_status(&self) -> Option<LessonStatus> {
        let lesson = self.lesson.as_ref()?;
        let has_guess = lesson.asked.as_ref().is_some_and(|asked| asked.guess.is_some());
        Some(LessonStatus {
            name: lesson.script.name.clone(),
            section: lesson
                .script
                .outline
                .section_at(lesson.beats_done())
                .map(|it| it.title.clone()),
            beats_done: lesson.beats_done(),
            beats: lesson.beats(),
            is_narrated: lesson.is_narrated,
            is_on_detour: lesson.detour.is_some(),
            takes_prediction: lesson.takes_guess(),
            owes_verdict: has_guess && lesson.has_answer_ahead(),
            can_explain: lesson.why.is_waiting(),
            task: lesson.attempt.as_ref().map(Attempt::status),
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

    /// The guesses and attempts since this was last called.
    pub fn take_given_answers(&mut self) -> Vec<GivenAnswer> {
        self.lesson.as_mut().map_or_else(Vec::new, |lesson| std::mem::take(&mut lesson.given))
    }

    /// Called before anything changes the world: if the presenter is the cause, a copy of the
    /// lesson's state is put by first.
    pub(super) fn begin_detour(&mut self) -> Result<(), Message> {
        let Some(lesson) = self.lesson.as_mut().filter(|lesson| {
            let goes_on = lesson.upcoming().is_some()
                || lesson.attempt.as_ref().is_some_and(Attempt::is_open);
            !lesson.is_playing_line && lesson.detour.is_none() && goes_on
        }) else {
            return Ok(());
        };
        if self.session.world.bytes() > self.setup.limits.bytes() / 2 {
            return Err(too_large_to_copy(msg!("lesson-too-large-to-copy")));
        }
        let mut own = self.session.clone();
        own.world.copy_ledgers_of(&self.session.world);
        own.history.films.return_to_present();
        lesson.detour = Some(Box::new((own, self.log.clone())));
        lesson.why = Why::default();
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
            let is_students_turn = lesson.attempt.as_ref().is_some_and(Attempt::is_open);
            let is_due = |line: &ScriptLine| {
                let is_check = matches!(
                    line.line,
                    Line::Directive(
                        Directive::Expect(..) | Directive::Teach(Part::Answer(_) | Part::Goal(_))
                    )
                );
                between == Between::All
                    || (!is_students_turn && (is_check || lesson.upcoming().is_none()))
            };
            if !lesson.line_before_beat().is_some_and(is_due) {
                break;
            }
            if self.work_done() - work_before > Self::SLICE_WORK {
                return Ok(true);
            }
            self.run_next_line()?;
        }
        self.choose_telling_steps();
        Ok(false)
    }

    fn stop_lesson(&mut self, problem: Problem) -> Problem {
        self.budget.end_script();
        let Some(lesson) = &mut self.lesson else { return problem };
        lesson.end_here();
        problem.at(&lesson.script.name, lesson.line_number())
    }

    pub fn run_beat(&mut self) -> Result<(), Problem> {
        self.end_detour();
        self.run_between_beats(Between::All)?;
        self.run_next_line()
    }

    /// Does a slice of the work of getting to the end of this beat, and returns whether any is
    /// left. A beat that has been played is reached by starting again. After a failure, go on.
    pub fn play_towards(&mut self, beat: usize) -> Result<bool, Problem> {
        let Some(lesson) = &mut self.lesson else { return Ok(false) };
        if lesson.beats_done() > beat {
            let script = Arc::clone(&lesson.script);
            self.begin_playback(script);
        }
        self.lesson.iter_mut().for_each(|lesson| lesson.is_seeking = true);
        let outcome = self.seek(beat);
        self.lesson.iter_mut().for_each(|lesson| lesson.is_seeking = false);
        outcome
    }

    fn seek(&mut self, beat: usize) -> Result<bool, Problem> {
        let has_arrived = |bench: &Self| {
            bench.lesson.as_ref().is_none_or(|it| it.beats_done() >= beat.min(it.beats()))
        };
        let work_before = self.work_done();
        while !self.work() && self.work_done() - work_before < Self::SLICE_WORK {
            self.end_detour();
            if has_arrived(self) {
                self.return_to_present();
                return self.run_between_beats(Between::Checks);
            }
            if !self.run_between_beats(Between::All)? {
                self.run_next_line()?;
            }
        }
        Ok(true)
    }

    fn run_next_line(&mut self) -> Result<(), Problem> {
        self.leave_task();
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        let Some(line) = lesson.take_line() else { return Ok(()) };
        lesson.is_playing_line = true;
        let outcome = self.run(&line.line, &line.text);
        let Some(lesson) = &mut self.lesson else { return Ok(()) };
        lesson.is_playing_line = self.job.is_some();
        outcome.map(drop).map_err(|problem| problem.at(&lesson.script.name, line.number))
    }

    /// Carries out `:say`, `:ask` and `:task`.
    pub(super) fn narrate(&mut self, role: Role, text: &Prose) -> Result<(), Problem> {
        self.begin_change()?;
        // A saved task has lost its goals, so it is only words.
        self.note(if role == Role::Question {
            Directive::Ask(text.clone())
        } else {
            Directive::Say(text.clone())
        });
        let (mark, next_film) = (self.mark(), self.session.history.films.next_serial());
        let Some(lesson) = &mut self.lesson else {
            self.log.add(Kind::Narration, text);
            return Ok(());
        };
        let section = lesson.script.outline.section_at(lesson.beats_done());
        let mut told =
            Narration { section: section.map(|it| it.title.clone()), ..Narration::new(role, text) };
        if lesson.is_playing_line {
            (lesson.asked, lesson.attempt, lesson.why) = (None, None, Why::default());
            if let Some(exercise) = lesson.exercise_just_posed().cloned() {
                told.exercise = Some(exercise.number);
                match exercise.form {
                    Form::Question(question) => {
                        told.choices = question.choices.clone();
                        lesson.asked = Some(Asked::new(exercise.number, question, next_film));
                    }
                    Form::Task(task) => {
                        lesson.attempt =
                            Some(Attempt::new(exercise.number, task, exercise.beat, mark))
                    }
                }
            }
        }
        self.session.narration = Some(Arc::new(told));
        self.film_narration();
        Ok(())
    }

    /// In a lesson, narration has a film of its own, so that going back finds it.
    fn film_narration(&mut self) {
        let newest = self.session.history.films.kept_films().next_back();
        let summary = newest.map(|kept| kept.summary.clone()).unwrap_or_default();
        let watch = self.watch(Watching::Filmed);
        let outcome = self.outcome(watch, Source::Narration);
        self.publish(Outcome { summary, ..outcome });
    }

    pub(super) fn run_part(&mut self, part: &Part) -> Result<(), Problem> {
        match part {
            Part::Section(_) => self.note(Directive::Teach(part.clone())),
            Part::Goal(goal) => self.check_goal(goal)?,
            _ if !self.is_running_script() => return Err(msg!("teaching-only-in-a-file").into()),
            Part::Task(text) => self.narrate(Role::Task, text)?,
            Part::Answer(answer) => self.reveal(answer)?,
            // The script's outline has these already.
            Part::Choices(_)
            | Part::Limit(_)
            | Part::Hint(_)
            | Part::Then(_)
            | Part::Solution(_) => {}
        }
        Ok(())
    }
}
