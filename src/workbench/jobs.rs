//! The passing of time, and work too long to do at once.

use super::films::Source;
use super::journal::Mark;
use super::outcome::{Outcome, Watch, Watching};
use super::replay::Playing;
use super::world::Input;
use super::{Kind, Problem, Side, Workbench, World};
use crate::engine::settings::Expiry;
use crate::script::Line;
use crate::script::amounts::DAY_MS;
use crate::script::directive::Fill;
use crate::trace::{Timestamp, Tracer};
use crate::words::msg;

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
    echo: String,
    task: Task,
}

enum Task {
    Fill { filling: Filling, watch: Box<Watch> },
    Wait { began: Mark, until: Timestamp, stock: FilmStock },
    Replay(Playing),
}

struct Filling {
    fill: Fill,
    done: usize,
    was_refused: bool,
}

/// How many more ticks may be filmed.
pub(super) struct FilmStock {
    films: usize,
    budget: usize,
}

impl FilmStock {
    pub fn of(films: usize) -> Self {
        Self { films, budget: FILMING_BUDGET }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub what: String,
    pub done: u64,
    pub total: u64,
}

impl Workbench {
    /// Counted work that a front end may do before it looks at its input again.
    pub const SLICE_WORK: u64 = 3_000_000;

    pub(super) fn begin_fill(&mut self, fill: &Fill, echo: &str) -> Result<(), Problem> {
        let client = self.world().client_id();
        if self.engine().in_transaction(client) || self.engine().is_blocked(client) {
            return Err(msg!("fill-while-busy").into());
        }
        self.begin_line(echo)?;
        self.end_inspection();
        let watch = Box::new(self.watch(Watching::Filmed));
        let task = Task::Fill {
            filling: Filling { fill: fill.clone(), done: 0, was_refused: false },
            watch,
        };
        self.job = Some(Job { echo: echo.to_owned(), task });
        Ok(())
    }

    pub(super) fn begin_replay_job(&mut self, playing: Playing, echo: &str) {
        self.job = Some(Job { echo: echo.to_owned(), task: Task::Replay(playing) });
    }

    /// Refuses a stretch of time that has too much work in it.
    pub(super) fn check_wait(&self, ms: i64) -> Result<(), Problem> {
        let world = self.world();
        let samples = (world.sides().map(|own| own.engines.main().keyspace()))
            .any(|keys| keys.settings().expiry == Expiry::Sampling && keys.volatile_len() > 0);
        if ms > DAY_MS && (samples || world.has_traffic()) {
            return Err(msg!("wait-too-many-ticks").into());
        }
        if world.traffic.as_ref().is_some_and(|traffic| traffic.requests_in(ms) > REQUESTS_PER_WAIT)
        {
            return Err(msg!("wait-too-many-requests", most = REQUESTS_PER_WAIT).into());
        }
        world.locks.check_wait(ms)?;
        Ok(world.stage.check_wait(ms)?)
    }

    pub(super) fn begin_wait(&mut self, ms: i64, echo: &str) -> Result<(), Problem> {
        self.check_wait(ms)?;
        let world = self.world();
        let stock = FilmStock::of(if world.has_traffic() { 0 } else { FILMS_PER_WAIT });
        let until = world.now().plus_ms(ms);
        self.begin_line(echo)?;
        self.session.viewing.wait_films = self.session.history.films.next_serial()..u64::MAX;
        let task = Task::Wait { began: self.mark(), until, stock };
        self.job = Some(Job { echo: echo.to_owned(), task });
        Ok(())
    }

    pub fn progress(&self) -> Option<Progress> {
        let job = self.job.as_ref()?;
        let [done, total] = match &job.task {
            Task::Fill { filling, .. } => [filling.done as u64, filling.fill.count as u64],
            Task::Wait { began, until, .. } => {
                [self.world().now(), *until].map(|time| time.ms_since(began.now).unsigned_abs())
            }
            Task::Replay(playing) => playing.progress(),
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
            Task::Fill { filling, watch } => self.fill_slice(filling, watch.tracers()),
            Task::Wait { until, stock, .. } => {
                self.tick_slice(limit.min(*until), stock);
                self.world().now() < *until && self.check_limits().is_ok()
            }
            Task::Replay(playing) => self.replay_slice(playing, limit),
        };
        if unfinished {
            self.pass_on_said();
            self.job = Some(job);
        } else {
            self.end_job(job);
        }
        unfinished
    }

    /// Where the wait in hand began, and where it will end.
    pub fn wait_span(&self) -> Option<(Timestamp, Timestamp)> {
        match self.job.as_ref()?.task {
            Task::Wait { began, until, .. } => Some((began.now, until)),
            Task::Replay(Playing { began, until, .. }) => Some((began, until)),
            Task::Fill { .. } => None,
        }
    }

    /// Stops long work, keeping what it has done. Returns whether there was any.
    pub fn interrupt(&mut self) -> bool {
        let wait_left_ms = self.wait_span().map(|(_, until)| until.ms_since(self.world().now()));
        let Some(job) = self.job.take() else { return false };
        self.log.add(Kind::Notice, msg!("interrupted"));
        if let Some(lesson) = self.lesson.as_mut().filter(|lesson| lesson.is_playing_line) {
            match &job.task {
                Task::Replay(playing) => lesson.go_on_with(Line::from(playing.rest()), &job.echo),
                _ => lesson.repeat_line(wait_left_ms),
            }
        }
        self.end_job(job);
        true
    }

    fn fill_slice(&mut self, filling: &mut Filling, tracers: [&Tracer; 2]) -> bool {
        let Filling { fill, done, was_refused } = filling;
        // A poor hash makes each key dear, so a slice counts the nodes it may have to pass.
        let world = &mut self.session.world;
        let longest =
            |own: &World| own.engines.main().keyspace().table(own.database()).longest_chain();
        let chain: usize = world.sides().map(longest).sum();
        let end = fill.count.min(*done + SLICE as usize / (1 + chain / 32) + 1);
        while *done < end && world.fill_both(fill, *done, tracers) {
            *done += 1;
        }
        *was_refused = *done < end;
        !*was_refused && end < fill.count
    }

    fn end_job(&mut self, job: Job) {
        if let Some(outcome) = self.outcome_of_job(job) {
            self.end_line(outcome);
        }
        self.lesson.iter_mut().for_each(|lesson| lesson.is_playing_line = false);
    }

    fn outcome_of_job(&mut self, Job { echo, task }: Job) -> Option<Outcome> {
        Some(match task {
            Task::Fill { filling: Filling { fill, done, was_refused }, watch } => {
                self.session.world.sort_deliveries();
                let world = &self.session.world;
                self.log.add_each(world.contrast().map(|it| &**it), |log, side: Side| {
                    log.add(Kind::Done, msg!("fill-done", count = world.keys_filled(side, done)));
                });
                // A refused key was tried too, and the replay must try it again.
                let tried = Fill { count: done + usize::from(was_refused), ..fill };
                self.outcome_of_line(*watch, Input::Fill(tried), &echo)
            }
            Task::Wait { began, .. } => {
                self.session.viewing.wait_films.end = self.session.history.films.next_serial();
                let is_quiet = self.session.history.films_of_line().next().is_none();
                let watch = self.watch(if is_quiet { Watching::Filmed } else { Watching::Counted });
                let input = Input::Wait(self.world().now().ms_since(began.now));
                let mut outcome = self.outcome_of_line(watch, input, &echo);
                outcome.entry.iter_mut().for_each(|(at, _)| *at = began);
                outcome
            }
            // Each of its commands has had an outcome of its own.
            Task::Replay(_) => return None,
        })
    }

    /// Lets real time pass. If the engine cannot keep up, its clock falls behind.
    pub fn pass(&mut self, real_ms: u64) {
        if self.clock_runs() {
            let ms = self.session.clock.engine_ms(real_ms);
            let films = usize::from(self.may_film_background());
            self.tick_slice(self.world().now().plus_ms(ms), &mut FilmStock::of(films));
        }
    }

    /// Moves the clock to `until` as real time would have, but all at once and with no films.
    pub(super) fn idle_until(&mut self, until: Timestamp) {
        while self.world().now() < until {
            self.tick_slice(until, &mut FilmStock::of(0));
            self.log.trim();
        }
    }

    /// Looking at the past holds the clock, unless a network client depends on it.
    pub fn clock_runs(&self) -> bool {
        let is_held = self.is_in_past() && self.remote_clients() == 0;
        self.session.clock.runs() && !is_held && self.job.is_none()
    }

    /// Real time until a tick has work to do.
    pub fn real_ms_to_next_tick(&self) -> Option<u64> {
        let deadline = self.world().next_deadline().filter(|_| self.clock_runs())?;
        Some(self.clock().real_ms(deadline.ms_since(self.world().now())))
    }

    pub(super) fn tick_slice(&mut self, until: Timestamp, stock: &mut FilmStock) {
        let (commands_before, work_before) = (self.world().work, self.work_done());
        while let Some(tick) = self.world().next_deadline().filter(|&tick| tick <= until) {
            self.count_quiet_time();
            let cost = FILM_COST + self.engine().keyspace().volatile_len().min(10_000);
            let is_filmed = stock.films > 0 && stock.budget >= cost;
            stock.budget -= if is_filmed { cost } else { 0 };
            let watch = self.watch(if is_filmed { Watching::Filmed } else { Watching::Counted });
            self.session.world.tick_both(tick, watch.tracers());
            let outcome = self.outcome(watch, Source::Tick);
            if outcome.film.is_some() {
                stock.films -= 1;
                self.flood.filmed_this_frame = true;
            }
            let commands = self.world().work - commands_before
                + outcome.expired.max(outcome.side(Side::Second).expired);
            self.publish(outcome);
            let is_long = commands >= SLICE || self.work_done() - work_before >= Self::SLICE_WORK;
            if is_long || self.check_limits().is_err() {
                return;
            }
        }
        self.session.world.advance(until);
    }
}
