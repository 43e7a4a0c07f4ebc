//! A lesson played once with nobody watching: its right answers, and what is wrong with it.

use super::goals::{MOST_SLICES, work_to_copy};
use super::task::{MAX_LINES, commands_in, joined};
use super::truth::Truth;
use crate::script::outline::{Exercise, Form, Question, Task};
use crate::script::teaching::task_line;
use crate::script::{Script, ScriptLine};
use crate::words::{Language, Message, msg};
use crate::workbench::budget::too_large_to_copy;
use crate::workbench::{Limits, Problem, Setup, Workbench, World};

/// Attempts at one task are tried newest first, until they have done this much work. Only a file
/// that was not written by a student's own typing comes near it.
const WORK_PER_TASK: u64 = 2 * MOST_SLICES * Workbench::SLICE_WORK;

pub struct AnswerKey {
    bench: Workbench,
    exercises: Vec<(Exercise, Key)>,
    /// Each with its line in the file.
    faults: Vec<(usize, Problem)>,
    /// The limit that ended the lesson early.
    stopped: Option<Problem>,
}

enum Key {
    /// The lesson never gave an answer.
    Missing,
    Truth(Truth),
    /// The world in which a task begins.
    Start(Box<World>),
}

impl AnswerKey {
    /// Fails if the lesson cannot be played to its end within the limits.
    pub fn of(script: &Script, limits: Limits) -> Result<Self, Problem> {
        let mut key = Self::rehearse(script, limits, |_, _| {});
        key.stopped.take().map_or(Ok(key), Err)
    }

    /// `watch` sees the workbench after each beat, with that beat's line in the file.
    pub fn rehearse(script: &Script, limits: Limits, watch: impl FnMut(&Workbench, usize)) -> Self {
        // A `:lang` in the lesson lasts only as long as the rehearsal.
        Language::current().during(|| Self::play(script, limits, watch))
    }

    fn play(script: &Script, limits: Limits, mut watch: impl FnMut(&Workbench, usize)) -> Self {
        let mut bench = Workbench::new(script.opening, Setup { limits, ..Setup::SCREEN });
        bench.begin_playback(script.clone().into());
        let exercises =
            script.outline.exercises.iter().map(|it| (it.clone(), Key::Missing)).collect();
        let mut key = Self { bench, exercises, faults: Vec::new(), stopped: None };
        // One turn more, for the checks of a script that has no beats.
        for beat in 1..=script.outline.beats.len().max(1) {
            key.play_to(beat);
            let Some(lesson) = key.bench.lesson.as_mut().filter(|it| it.beats() >= beat) else {
                break;
            };
            if let Some(settled) = lesson.settled.take() {
                key.exercises[settled.number - 1].1 = Key::Truth(settled.truth);
            }
            if let Some(Exercise { number, line, form: Form::Task(task), .. }) =
                script.outline.exercise_at(beat)
                && let Err(problem) = key.keep_start(*number, task)
            {
                key.faults.push((*line, problem.at(&script.name, *line)));
            }
            key.bench.log.trim();
            watch(&key.bench, script.lines[script.outline.beats[beat - 1]].number);
        }
        let beats = key.bench.lesson_status().map_or(0, |status| status.beats);
        for (exercise, found) in key.exercises.iter().filter(|(exercise, _)| exercise.beat <= beats)
        {
            let fault = flaw(exercise, found)
                .map(|flaw| Problem::from(flaw).at(&script.name, exercise.line));
            key.faults.extend(fault.map(|fault| (exercise.line, fault)));
        }
        key
    }

    fn play_to(&mut self, beat: usize) {
        loop {
            let was_within_limits = self.stopped.is_none();
            match self.bench.play_towards(beat) {
                Ok(true) => {}
                Ok(false) => return,
                Err(problem) => {
                    let lesson = self.bench.lesson.as_ref();
                    if was_within_limits && !self.bench.budget.has_script() {
                        self.stopped = Some(problem.clone());
                    }
                    self.faults.push((lesson.map_or(0, |lesson| lesson.line_number()), problem));
                }
            }
        }
    }

    fn keep_start(&mut self, number: usize, task: &Task) -> Result<(), Problem> {
        let bytes = |(_, key): &(Exercise, Key)| {
            if let Key::Start(world) = key { world.bytes() } else { 0 }
        };
        if self.exercises.iter().map(bytes).sum::<usize>() > self.bench.setup.limits.bytes() / 3 {
            return Err(too_large_to_copy(msg!("goal-too-large-to-copy")).into());
        }
        self.exercises[number - 1].1 = Key::Start(self.bench.copy_of_world()?.into());
        match self.bench.try_goals(task)? {
            None => Err(msg!("check-task-needs-nothing").into()),
            Some(_) => Ok(()),
        }
    }

    /// What an author should mend, each with its line in the file.
    pub fn faults(&self) -> &[(usize, Problem)] {
        &self.faults
    }

    /// The right answer to a question, or the lines of a task's solution.
    pub fn answer(&self, number: usize) -> Option<String> {
        match self.exercises.get(number.checked_sub(1)?)? {
            (Exercise { form: Form::Task(task), .. }, _) => {
                (!task.solution.is_empty()).then(|| joined(&task.solution, "\n"))
            }
            (Exercise { form: Form::Question(question), .. }, Key::Truth(truth)) => {
                let choice = truth.among(&question.choices).next();
                Some(choice.map_or_else(
                    || truth.shown.to_string(),
                    |(label, it)| format!("{label}) {it}"),
                ))
            }
            _ => None,
        }
    }

    /// Whether each exercise was got right, given every attempt in order with its exercise's
    /// number. Only the first guess at a question counts. Any attempt at a task counts, until an
    /// empty one, which means that the student looked at the solution.
    pub fn mark(&mut self, attempts: &[(usize, &str)]) -> Vec<bool> {
        let Self { bench, exercises, .. } = self;
        let is_right = |(exercise, key): &(Exercise, Key)| {
            let own = attempts.iter().filter(|(number, _)| *number == exercise.number);
            let mut own = own.map(|(_, text)| *text).take_while(|text| !text.is_empty());
            match (&exercise.form, key) {
                (Form::Question(question), Key::Truth(truth)) => {
                    own.next().is_some_and(|guess| truth.accepts(guess, &question.choices))
                }
                (Form::Task(task), Key::Start(world)) => {
                    let work_allowed = bench.work_done() + WORK_PER_TASK;
                    own.collect::<Vec<_>>().into_iter().rev().any(|attempt| {
                        bench.work_done() < work_allowed && bench.is_solved_by(attempt, task, world)
                    })
                }
                _ => false,
            }
        };
        exercises.iter().map(is_right).collect()
    }
}

impl Workbench {
    /// An answer file is a stranger's input, so its lines get no more than the task's own do.
    fn is_solved_by(&mut self, attempt: &str, task: &Task, start: &World) -> bool {
        let lines: Result<Vec<ScriptLine>, _> =
            attempt.lines().take(MAX_LINES + 1).map(task_line).collect();
        let is_allowed =
            |lines: &Vec<_>| lines.len() <= MAX_LINES && commands_in(lines) <= task.most_commands();
        let Some(lines) = lines.ok().filter(is_allowed) else { return false };
        self.begin_script();
        self.spend(work_to_copy(start));
        let outcome = self.in_world(start.clone(), |copy| {
            copy.run_briefly(&lines)?;
            copy.finish_task(task)
        });
        matches!(outcome, Ok(None))
    }
}

fn flaw(exercise: &Exercise, key: &Key) -> Option<Message> {
    match (&exercise.form, key) {
        (Form::Question(question), Key::Truth(truth)) => flaw_of_question(question, truth),
        // An `:answer` that failed has said why, at its own line.
        (Form::Question(question), _) => {
            question.answer.is_none().then_some(msg!("check-no-answer"))
        }
        (Form::Task(task), _) if task.solution.is_empty() => Some(msg!("check-no-solution")),
        (Form::Task(task), _) => {
            let (commands, limit) = (commands_in(&task.solution), task.most_commands());
            (commands > limit)
                .then(|| msg!("check-solution-too-long", commands = commands, limit = limit))
        }
    }
}

fn flaw_of_question(question: &Question, truth: &Truth) -> Option<Message> {
    let right = truth.among(&question.choices).count();
    if !question.choices.is_empty() && right != 1 {
        return Some(msg!("check-right-choices", count = right, answer = truth.shown.clone()));
    }
    (!truth.is_typable()).then_some(msg!("check-answer-too-long"))
}
