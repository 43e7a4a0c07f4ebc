//! A task: the student's attempts, its hints, and going on to its solution.
//!
//! An attempt is a detour, so the lesson always goes on from its own state, on which its later
//! claims rest. The attempt's lines are the journal's entries since the task was posed, so `:undo`
//! works in it as it does anywhere.

use std::sync::Arc;

use super::narration::{Judgement, Verdict};
use crate::engine::command;
use crate::script::outline::Task;
use crate::script::teaching::task_line;
use crate::script::{Directive, Line, ScriptLine};
use crate::words::{Message, Prose, msg};
use crate::workbench::journal::Mark;
use crate::workbench::world::Input;
use crate::workbench::{Kind, Problem, Workbench};

/// Mistyped commands and changes of client are free, but only this many lines make one attempt.
pub(super) const MAX_LINES: usize = 200;

pub(super) struct Attempt {
    number: usize,
    task: Arc<Task>,
    /// The last beat of its solution and `:then` lines.
    last_beat: usize,
    began: Mark,
    /// How far the attempt had got when the goals were last checked.
    reviewed: Mark,
    stage: Stage,
    commands: usize,
    hints_given: usize,
    is_hint_on_show: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Trying,
    /// The commands are used up, and a goal is false.
    Failed,
    Solved,
    /// Solved with the very lines of the solution, which there is then no need to watch.
    SolvedAlike,
    ShowingSolution,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskStatus {
    pub stage: Stage,
    pub commands: usize,
    pub limit: Option<usize>,
    pub has_hints: bool,
    pub last_beat: usize,
}

impl Stage {
    /// Whether going on would throw the student's chance away.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Trying | Self::Failed)
    }
}

impl Attempt {
    pub fn new(number: usize, task: Task, beat: usize, began: Mark) -> Self {
        let is_beat =
            |line: &&ScriptLine| !matches!(line.line, Line::Directive(Directive::Client(_)));
        let last_beat = beat + task.solution.iter().chain(&task.then).filter(is_beat).count();
        Self {
            number,
            task: Arc::new(task),
            last_beat,
            began,
            reviewed: began,
            stage: Stage::Trying,
            commands: 0,
            hints_given: 0,
            is_hint_on_show: false,
        }
    }

    pub fn status(&self) -> TaskStatus {
        let Self { stage, commands, last_beat, .. } = *self;
        TaskStatus {
            stage,
            commands,
            limit: self.task.limit,
            has_hints: !self.task.hints.is_empty(),
            last_beat,
        }
    }

    pub fn is_open(&self) -> bool {
        self.stage.is_open()
    }
}

/// How many of these lines count against a task's limit.
pub(super) fn commands_in(lines: &[ScriptLine]) -> usize {
    let counts = |line: &&ScriptLine| match &line.line {
        Line::Command(words) => {
            command::resolve(&Vec::from_iter(words.iter().map(|word| &**word))).is_ok()
        }
        line => !matches!(line, Line::Directive(Directive::Client(_))),
    };
    lines.iter().filter(counts).count()
}

pub(super) fn joined(lines: &[ScriptLine], separator: &str) -> String {
    Vec::from_iter(lines.iter().map(|line| line.text.as_str())).join(separator)
}

impl Workbench {
    fn attempt(&mut self) -> Option<&mut Attempt> {
        self.lesson.as_mut()?.attempt.as_mut()
    }

    fn open_attempt(&mut self) -> Result<&mut Attempt, Message> {
        self.attempt().filter(|attempt| attempt.is_open()).ok_or(msg!("task-none"))
    }

    fn pronounce(&mut self, verdict: Option<Verdict>) {
        if let Some(told) = &mut self.session.narration {
            Arc::make_mut(told).verdict = verdict;
        }
    }

    /// Checks the goals, if the student has changed anything since they were last checked.
    pub fn review_attempt(&mut self) {
        let mark = self.mark();
        let is_at_rest = self.job.is_none();
        let Some(attempt) = self.attempt().filter(|it| it.is_open() && is_at_rest) else { return };
        if attempt.stage == Stage::Failed {
            // An `:undo` would take back only the task's own last line.
            if mark < attempt.reviewed {
                self.begin_again();
            }
            return;
        }
        if std::mem::replace(&mut attempt.reviewed, mark) == mark {
            return;
        }
        if let Err(problem) = self.judge_attempt(mark) {
            self.begin_again();
            self.log.add_problem(problem);
        }
    }

    fn judge_attempt(&mut self, mark: Mark) -> Result<(), Problem> {
        let Attempt { number, began, ref task, .. } = *self.open_attempt()?;
        let task = Arc::clone(task);
        let journal = &self.session.history.journal;
        let entries = journal
            .entries()
            .get(began.inputs..)
            .filter(|_| mark >= began && journal.gap.is_none());
        let inputs =
            entries.ok_or(msg!("task-went-back-too-far"))?.iter().map(|entry| &entry.input);
        let spelled = inputs.filter(|input| !matches!(input, Input::Note(_))).map(Input::spell);
        let lines: Vec<ScriptLine> =
            spelled.map(|line| task_line(&line)).collect::<Result<_, _>>()?;
        let commands = commands_in(&lines);
        self.open_attempt()?.commands = commands;
        if lines.is_empty() {
            self.pronounce(None);
            return Ok(());
        }
        let is_used_up = commands >= task.most_commands() || lines.len() >= MAX_LINES;
        let (stage, judgement, words) = match self.try_goals(&task)? {
            None if joined(&lines, "\n").eq_ignore_ascii_case(&joined(&task.solution, "\n")) => {
                (Stage::SolvedAlike, Judgement::Right, msg!("task-solved", commands = commands))
            }
            None => (Stage::Solved, Judgement::Right, msg!("task-solved", commands = commands)),
            Some(miss) if is_used_up => (Stage::Failed, Judgement::Wrong, miss.reason()),
            Some(miss) => (Stage::Trying, Judgement::Neither, miss.forecast()),
        };
        if stage != Stage::Trying {
            // The student sees for themselves what came of their commands.
            self.as_script_work(|bench| bench.run_briefly(&task.then))?;
            self.lesson
                .iter_mut()
                .for_each(|lesson| lesson.note_answer(number, joined(&lines, "\n")));
        }
        let mark = self.mark();
        let attempt = self.open_attempt()?;
        (attempt.stage, attempt.reviewed) = (stage, mark);
        attempt.is_hint_on_show &= stage == Stage::Trying;
        self.pronounce(Some(Verdict::new(judgement, words)));
        Ok(())
    }

    /// Carries out `:retry`.
    pub fn retry(&mut self) -> Result<(), Message> {
        self.attempt().filter(|it| it.stage != Stage::ShowingSolution).ok_or(msg!("task-none"))?;
        self.begin_again();
        Ok(())
    }

    /// After a failure, the next command is the first of a new attempt.
    pub(in crate::workbench) fn begin_again_if_failed(&mut self, line: &Line) {
        use Directive::*;
        let is_move = matches!(
            line,
            Line::Command(_)
                | Line::Directive(
                    Fill(_) | Wait(_) | Client(_) | Locking(_) | Preset(_) | Traffic(_)
                )
        );
        if is_move && self.attempt().is_some_and(|attempt| attempt.stage == Stage::Failed) {
            self.begin_again();
        }
    }

    fn begin_again(&mut self) {
        self.end_detour();
        self.return_to_present();
        let mark = self.mark();
        if let Some(attempt) = self.attempt() {
            (attempt.stage, attempt.commands, attempt.began, attempt.reviewed) =
                (Stage::Trying, 0, mark, mark);
        }
    }

    /// Carries out `:hint`. After the last hint comes the first again.
    pub fn give_hint(&mut self) -> Result<(), Message> {
        let attempt = self.open_attempt()?;
        if attempt.task.hints.is_empty() {
            return Err(msg!("task-has-no-hint"));
        }
        attempt.hints_given = attempt.hints_given % attempt.task.hints.len() + 1;
        attempt.is_hint_on_show = true;
        Ok(())
    }

    pub fn hint_on_show(&self) -> Option<Message> {
        let attempt = self.lesson.as_ref()?.attempt.as_ref().filter(|it| it.is_hint_on_show)?;
        let hint = attempt.task.hint_texts().nth(attempt.hints_given - 1)?;
        Some(hint_words(hint, attempt.hints_given, attempt.task.hints.len()))
    }

    /// Takes the student's commands back, so that the lesson's own solution can be played.
    pub fn leave_task(&mut self) {
        let Some(attempt) = self.attempt().filter(|it| it.stage != Stage::ShowingSolution) else {
            return;
        };
        let (number, was_open) = (attempt.number, attempt.is_open());
        let solution = joined(&attempt.task.solution, "; ");
        (attempt.stage, attempt.is_hint_on_show) = (Stage::ShowingSolution, false);
        self.end_detour();
        if let Some(lesson) = self.lesson.as_mut().filter(|_| was_open) {
            lesson.note_answer(number, String::new());
        }
        if solution.is_empty() {
            return self.log.add(Kind::Notice, msg!("task-has-no-solution"));
        }
        self.pronounce(Some(Verdict::new(
            Judgement::Neither,
            msg!("task-solution", lines = solution),
        )));
    }
}

pub fn hint_words(hint: &Prose, number: usize, hints: usize) -> Message {
    msg!("task-hint", number = number, hints = hints, hint = hint)
}
