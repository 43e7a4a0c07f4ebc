//! The passing of time, and work too long to do at once.

use super::filming::Filming;
use super::films::Source;
use super::world::Input;
use super::{Kind, Workbench};
use crate::engine::settings::Expiry;
use crate::script::amounts::DAY_MS;
use crate::script::directive::Fill;
use crate::trace::{Timestamp, Tracer};
use crate::words::text::{duration, number, plural};

/// Commands and ticks in one slice of work: a few milliseconds, so that Esc is felt at once.
const SLICE: u64 = 10_000;
/// A wait films ticks until this many keys have been looked over for their pictures.
const FILMING_BUDGET: usize = 400_000;
/// What filming a tick costs besides, in keys.
const FILM_COST: usize = 100;
/// Films that one wait may keep, so that it does not flush the history.
const FILMS_PER_WAIT: usize = 64;
/// Background requests in one wait: about ten seconds of work.
const REQUESTS_PER_WAIT: i64 = 10_000_000;

pub(super) struct Job {
    filming: Filming,
    echo: String,
    task: Task,
    is_lessons: bool,
}

enum Task {
    Fill { fill: Fill, done: usize },
    Wait { until: Timestamp, allowance: Allowance },
}

/// How many more ticks may be filmed.
struct Allowance {
    films: usize,
    budget: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub what: String,
    pub done: u64,
    pub total: u64,
}

impl Workbench {
    pub(super) fn begin_fill(&mut self, fill: &Fill, echo: &str) -> Result<(), String> {
        let client = self.world().client_id();
        if self.engine().in_transaction(client) || self.engine().is_blocked(client) {
            return Err(
                ":fill cannot run while this client is in a transaction or blocked".to_owned()
            );
        }
        self.begin_job(echo, Task::Fill { fill: fill.clone(), done: 0 });
        Ok(())
    }

    pub(super) fn begin_wait(&mut self, ms: i64, echo: &str) -> Result<(), String> {
        let (world, keyspace) = (self.world(), self.engine().keyspace());
        let samples = keyspace.settings().expiry == Expiry::Sampling && keyspace.volatile_len() > 0;
        if ms > DAY_MS && (samples || world.has_traffic()) {
            return Err("sampling and traffic work on every tick, so one :wait is limited to 1d while either runs".to_owned());
        }
        if world.traffic.as_ref().is_some_and(|traffic| traffic.requests_in(ms) > REQUESTS_PER_WAIT)
        {
            return Err(format!(
                "one :wait may run {} requests of traffic; wait less, or lower the rate",
                number(REQUESTS_PER_WAIT)
            ));
        }
        world.locks.check_wait(ms)?;
        let films = if world.has_traffic() { 0 } else { FILMS_PER_WAIT };
        self.begin_job(
            echo,
            Task::Wait {
                until: world.now().plus_ms(ms),
                allowance: Allowance { films, budget: FILMING_BUDGET },
            },
        );
        Ok(())
    }

    fn begin_job(&mut self, echo: &str, task: Task) {
        self.begin_line(echo);
        let filming = self.start_filming(matches!(task, Task::Fill { .. }));
        self.job =
            Some(Job { filming, echo: echo.to_owned(), task, is_lessons: self.is_playing_line() });
    }

    pub fn progress(&self) -> Option<Progress> {
        let job = self.job.as_ref()?;
        let (done, total) = match &job.task {
            Task::Fill { fill, done } => (*done as u64, fill.count as u64),
            Task::Wait { until, .. } => {
                let [done, total] = [self.world().now(), *until]
                    .map(|time| time.ms_since(job.filming.began.now).unsigned_abs());
                (done, total)
            }
        };
        Some(Progress { what: job.echo.clone(), done, total })
    }

    /// Does a slice of the long work in hand, and returns whether any is left.
    pub fn work(&mut self) -> bool {
        self.work_until(Timestamp::NEVER)
    }

    /// Like [`Self::work`], but a wait stops at `limit`, so that it can be watched.
    pub fn work_until(&mut self, limit: Timestamp) -> bool {
        let Some(mut job) = self.job.take() else { return false };
        let unfinished = match &mut job.task {
            Task::Fill { fill, done } => self.fill_slice(fill, done, &job.filming.tracer),
            Task::Wait { until, allowance } => {
                self.tick_slice(limit.min(*until), allowance);
                self.world().now() < *until
            }
        };
        if unfinished {
            self.job = Some(job);
        } else {
            self.end_job(job);
        }
        unfinished
    }

    /// Where the wait in hand began, and where it will end.
    pub fn wait_span(&self) -> Option<(Timestamp, Timestamp)> {
        match self.job.as_ref()? {
            Job { task: Task::Wait { until, .. }, filming, .. } => {
                Some((filming.began.now, *until))
            }
            _ => None,
        }
    }

    /// Stops long work, keeping what it has done. Returns whether there was any.
    pub fn interrupt(&mut self) -> bool {
        let wait_left_ms = self.wait_span().map(|(_, until)| until.ms_since(self.world().now()));
        let Some(job) = self.job.take() else { return false };
        self.log.add(Kind::Notice, "Interrupted.");
        if job.is_lessons {
            self.repeat_lessons_line(wait_left_ms);
        }
        self.end_job(job);
        true
    }

    fn fill_slice(&mut self, fill: &Fill, done: &mut usize, tracer: &Tracer) -> bool {
        // A poor hash makes each key dear, so a slice counts the nodes it may have to pass.
        let world = &mut self.session.world;
        let chain = world
            .engines
            .main()
            .keyspace()
            .table(world.engines.main().database_of(world.client_id()))
            .longest_chain();
        let end = fill.count.min(*done + SLICE as usize / (1 + chain / 32) + 1);
        while *done < end && world.fill_one(fill, *done, tracer) {
            *done += 1;
        }
        world.sort_deliveries();
        *done == end && end < fill.count
    }

    fn end_job(&mut self, Job { mut filming, echo, task, .. }: Job) {
        let input = match task {
            Task::Fill { fill, done } => {
                self.log.add(Kind::Done, format!("Set {}.", plural(done, "key")));
                // A refused key was tried too, and the replay must try it again.
                let tried = usize::try_from(self.world().work - filming.began.work)
                    .unwrap_or(done)
                    .min(fill.count);
                Input::Fill(Fill { count: tried, ..fill })
            }
            Task::Wait { .. } => {
                let waited_ms = self.world().now().ms_since(filming.began.now);
                let is_quiet = self.session.films.next_serial() == self.session.line_began;
                let began = filming.began;
                filming = self.start_filming(is_quiet);
                filming.began = began;
                filming.summary = Some(format!("The clock moved on by {}.", duration(waited_ms)));
                Input::Wait(waited_ms)
            }
        };
        self.end_line(input, filming, Source::Line { text: echo, command: None });
    }

    /// Lets real time pass. If the engine cannot keep up, its clock falls behind.
    pub fn pass(&mut self, real_ms: u64) {
        if self.clock_runs() {
            let ms = self.session.clock.engine_ms(real_ms);
            let until = self.world().now().plus_ms(ms);
            let films = usize::from(self.may_film_background());
            self.tick_slice(until, &mut Allowance { films, budget: FILMING_BUDGET });
        }
    }

    /// Looking at the past holds the clock, unless a network client depends on it.
    pub fn clock_runs(&self) -> bool {
        let is_held = self.session.films.looking_at().is_some() && self.flood.connected == 0;
        self.session.clock.runs() && !is_held && self.job.is_none()
    }

    /// Real time until a tick has work to do.
    pub fn real_ms_to_next_tick(&self) -> Option<u64> {
        let deadline = self.world().next_deadline().filter(|_| self.clock_runs())?;
        Some(self.clock().real_ms(deadline.ms_since(self.world().now())))
    }

    fn tick_slice(&mut self, until: Timestamp, allowance: &mut Allowance) {
        let stop_at = self.world().work + SLICE;
        while let Some(tick) = self.world().next_deadline().filter(|&tick| tick <= until) {
            let cost = FILM_COST + self.engine().keyspace().volatile_len().min(10_000);
            let wanted = allowance.films > 0 && allowance.budget >= cost;
            let filming = self.start_filming(wanted);
            let expired_before = self.engine().keyspace().stats.expired;
            self.session.world.tick(tick, &filming.tracer);
            let expired = self.engine().keyspace().stats.expired - expired_before;
            allowance.budget -= if wanted { cost } else { 0 };
            if self.finish_filming(filming, Source::Tick) {
                allowance.films -= 1;
                self.flood.filmed_this_frame = true;
            }
            if self.world().work >= stop_at || expired >= SLICE {
                return;
            }
        }
        self.session.world.advance(until);
    }
}
