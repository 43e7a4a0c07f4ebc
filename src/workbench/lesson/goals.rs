//! Checking a task's goals on a copy of the world, so that checking changes nothing.

use std::cmp::Ordering;

use super::truth::Truth;
use crate::engine::command;
use crate::script::ScriptLine;
use crate::script::outline::Task;
use crate::script::teaching::{Fact, Goal, Probe};
use crate::trace::Label;
use crate::words::text::clip;
use crate::words::{Message, msg};
use crate::workbench::budget::too_large_to_copy;
use crate::workbench::world::Input;
use crate::workbench::{Clock, Log, Problem, Session, Setup, Workbench, World};

/// Goals are checked between two key presses, so their lines get only this many slices of work.
pub(super) const MOST_SLICES: u64 = 10;
/// Copying takes about one unit of work for this many bytes.
const BYTES_PER_WORK: usize = 16;
/// The student's own client may be blocked, or in a transaction. No `:client` can have this name.
const CHECKER: &str = "(goal)";
const PROBE_COLUMNS: usize = 30;

/// A goal that is not true, and what was found instead.
pub(super) struct Miss {
    goal: Goal,
    found: Message,
}

impl Miss {
    /// For an attempt that is over.
    pub fn reason(&self) -> Message {
        let Goal { comparison, wanted, .. } = &self.goal;
        let (probe, found) = (self.probe(), self.found.clone());
        if comparison.is_equality() {
            return msg!("goal-differs", probe = probe, found = found, wanted = wanted);
        }
        let sign = comparison.to_string();
        msg!("goal-out-of-range", probe = probe, found = found, sign = sign, wanted = wanted)
    }

    pub fn forecast(&self) -> Message {
        msg!("task-not-yet", probe = self.probe(), found = self.found.clone())
    }

    /// The student has not seen the goal's own spelling.
    fn probe(&self) -> Message {
        match &self.goal.probe {
            Probe::Command(_) => {
                msg!("goal-of-command", command = clip(&self.goal.text, PROBE_COLUMNS))
            }
            Probe::Picture(Fact::Bucket(key)) => msg!("goal-of-bucket", key = Label::new(key)),
            Probe::Picture(Fact::Chain(key)) => msg!("goal-of-chain", key = Label::new(key)),
            Probe::Picture(Fact::Heap) => msg!("goal-of-heap"),
            Probe::Picture(Fact::Lru) => msg!("goal-of-list"),
        }
    }
}

pub(super) fn work_to_copy(world: &World) -> u64 {
    (world.bytes() / BYTES_PER_WORK) as u64
}

fn holds(goal: &Goal, found: &Truth) -> bool {
    let ordering = match goal.comparison.needs_numbers() {
        true => found
            .number()
            .zip(goal.wanted.parse().ok())
            .and_then(|(it, wanted)| it.partial_cmp(&wanted)),
        false => Some(if found.is(&goal.wanted) { Ordering::Equal } else { Ordering::Less }),
    };
    ordering.is_some_and(|ordering| goal.comparison.allows(ordering))
}

impl Workbench {
    /// Carries out `:goal`, which a script reaches after the task's solution.
    pub(super) fn check_goal(&mut self, goal: &Goal) -> Result<(), Problem> {
        let world = self.copy_of_world()?;
        match self.in_world(world, |copy| copy.first_miss(std::slice::from_ref(goal)))? {
            Some(miss) => Err(msg!("goal-not-met", why = miss.reason()).into()),
            None => Ok(()),
        }
    }

    /// What would come of the task if the student stopped now.
    pub(super) fn try_goals(&mut self, task: &Task) -> Result<Option<Miss>, Problem> {
        let world = self.copy_of_world()?;
        self.in_world(world, |copy| copy.finish_task(task))
    }

    pub(super) fn finish_task(&mut self, task: &Task) -> Result<Option<Miss>, Problem> {
        self.run_briefly(&task.then)?;
        self.first_miss(&task.goals)
    }

    /// The lesson's own world may be held too, so there can be three.
    pub(super) fn copy_of_world(&mut self) -> Result<World, Message> {
        if self.world().bytes() > self.setup.limits.bytes() / 3 {
            return Err(too_large_to_copy(msg!("goal-too-large-to-copy")));
        }
        self.as_script_work(|bench| bench.spend(work_to_copy(bench.world())));
        Ok(self.world().clone())
    }

    /// Works in another world, unseen, and then drops it.
    pub(super) fn in_world<T>(&mut self, world: World, work: impl FnOnce(&mut Self) -> T) -> T {
        let other = Session { world, ..Session::new(self.session.opening, Clock::new(false)) };
        let unseen = Setup { films: false, journal: false, explain: false, ..self.setup };
        let session = std::mem::replace(&mut self.session, other);
        let (setup, log) =
            (std::mem::replace(&mut self.setup, unseen), std::mem::take::<Log>(&mut self.log));
        let result = self.as_script_work(work);
        (self.session, self.setup, self.log, self.job) = (session, setup, log, None);
        result
    }

    /// Does work that is the script's, and within its limits, but is none of the lesson's beats.
    pub(super) fn as_script_work<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let lesson = self.lesson.take();
        let result = work(self);
        self.lesson = lesson;
        result
    }

    pub(super) fn run_briefly(&mut self, lines: &[ScriptLine]) -> Result<(), Problem> {
        let (work_before, mut slices) = (self.work_done(), 0);
        for line in lines {
            self.run(&line.line, &line.text)?;
            while slices <= MOST_SLICES && self.work() {
                slices += 1;
            }
            self.check_limits()?;
            if slices.max((self.work_done() - work_before) / Self::SLICE_WORK) > MOST_SLICES {
                self.interrupt();
                return Err(msg!("goal-takes-too-long").into());
            }
        }
        Ok(())
    }

    /// The pictures are read first, because a command may change them.
    fn first_miss(&mut self, goals: &[Goal]) -> Result<Option<Miss>, Problem> {
        let mut goals = Vec::from_iter(goals);
        goals.sort_by_key(|goal| matches!(goal.probe, Probe::Command(_)));
        let work_before = self.work_done();
        for goal in goals {
            let found = self.probe(goal)?;
            if !holds(goal, &found) {
                return Ok(Some(Miss { goal: goal.clone(), found: found.bare() }));
            }
            if self.work_done() - work_before > MOST_SLICES * Self::SLICE_WORK {
                return Err(msg!("goal-takes-too-long").into());
            }
        }
        Ok(None)
    }

    fn probe(&mut self, goal: &Goal) -> Result<Truth, Problem> {
        let words = match &goal.probe {
            Probe::Picture(fact) => {
                self.spend(Self::SLICE_WORK / 100);
                // A key or a structure that is not there fails the goal, and is no fault in it.
                return Ok(
                    Truth::of_fact(fact, self.world()).unwrap_or_else(|_| Truth::of_text("(nil)"))
                );
            }
            Probe::Command(words) => words,
        };
        self.perform(Input::Client(CHECKER.to_owned()), "")?;
        self.run_command(words, &goal.text)?;
        self.check_limits()?;
        let reply = self.session.last_replies.take(CHECKER).ok_or(msg!("answer-no-reply"))?;
        Ok(Truth::of_reply(&reply, command::find(words)))
    }
}
