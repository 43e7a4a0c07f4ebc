use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::{Departure, Depth, EngineId, Event, Reason, Slot, Step, Subject, Trace, Window, Work};

/// Collects the steps of one command. Unwatched, every method is one comparison: the closures
/// that build events and windows never run.
#[derive(Default)]
pub struct Tracer(Mode);

#[derive(Default)]
enum Mode {
    #[default]
    Off,
    /// Nobody watches, but the structures' work is added up.
    Tallying(Box<Cell<u64>>),
    Watching(Box<RefCell<Recording>>),
}

#[derive(Default)]
struct Recording {
    trace: Trace,
    step_limit: usize,
    pointer_steps: usize,
    subject: Option<Subject>,
    engine: EngineId,
}

impl Recording {
    fn is_full(&self) -> bool {
        self.trace.steps.len() - self.pointer_steps >= self.step_limit
    }
}

impl Tracer {
    /// Nobody steps through more by hand, and it bounds a film to a few megabytes.
    pub const STEP_LIMIT: usize = 400;
    /// Pointer writes have a limit of their own, so that they crowd out no main step.
    pub const POINTER_STEP_LIMIT: usize = 400;
    /// More than any panel or log shows at once; the rest are counted.
    const DEPARTURE_LIMIT: usize = 32;

    pub const fn off() -> Self {
        Self(Mode::Off)
    }

    pub fn filming() -> Self {
        Self::with_step_limit(Self::STEP_LIMIT)
    }

    /// Counts work and keeps no steps.
    pub fn counting() -> Self {
        Self::with_step_limit(0)
    }

    /// Stands in for a tracer that is off, where only [`Self::counted`] is wanted.
    pub fn tallying() -> Self {
        Self(Mode::Tallying(Box::default()))
    }

    /// Takes over the recording, for code that cannot borrow it. [`Self::take_back`] undoes this.
    pub fn lend(&self) -> Self {
        Self(match &self.0 {
            Mode::Off => Mode::Off,
            Mode::Tallying(tally) => Mode::Tallying(tally.clone()),
            Mode::Watching(recording) => Mode::Watching(Box::new(RefCell::new(recording.take()))),
        })
    }

    pub fn take_back(&self, lent: Self) {
        match (&self.0, lent.0) {
            (Mode::Tallying(own), Mode::Tallying(lent)) => own.swap(&lent),
            (Mode::Watching(own), Mode::Watching(lent)) => own.swap(&lent),
            _ => {}
        }
    }

    pub fn with_step_limit(step_limit: usize) -> Self {
        let recording = Recording { step_limit, ..Recording::default() };
        Self(Mode::Watching(Box::new(RefCell::new(recording))))
    }

    #[inline(always)]
    fn mode(&self) -> &Mode {
        // The benchmark builds a peer with this flag, to measure what the checks cost.
        if cfg!(without_tracer) { const { &Mode::Off } } else { &self.0 }
    }

    #[inline(always)]
    fn recording(&self) -> Option<&RefCell<Recording>> {
        if let Mode::Watching(recording) = self.mode() { Some(recording) } else { None }
    }

    /// Whether steps are wanted. Work must be counted alike either way; see [`Self::is_counting`].
    #[inline(always)]
    pub fn is_watching(&self) -> bool {
        self.recording().is_some()
    }

    #[inline(always)]
    pub fn is_counting(&self) -> bool {
        !matches!(self.mode(), Mode::Off)
    }

    /// Runs `work` behind one check instead of one for each step. Where `work` is inlined, the
    /// compiler makes a copy of it for a tracer that is off, with the steps left out.
    #[inline(always)]
    pub fn checked_once<R>(&self, work: impl FnOnce(&Self) -> R) -> R {
        const OFF: &Tracer = &Tracer::off();
        if self.is_counting() { out_of_line(move || work(self)) } else { work(OFF) }
    }

    /// Reports a step, with the structure's window at this instant.
    #[inline(always)]
    pub fn step<E: Into<Event>, W: Into<Window>>(&self, describe: impl FnOnce() -> (E, W)) {
        if let Some(recording) = self.recording() {
            add_step(recording, || {
                let (event, window) = describe();
                (event.into(), Some(window.into()))
            });
        }
    }

    /// Counts one pointer write, and reports it as a fine step with the links as they now are.
    #[inline(always)]
    pub fn pointer_write<E: Into<Event>, W: Into<Window>>(
        &self,
        describe: impl FnOnce() -> (E, W),
    ) {
        match self.mode() {
            Mode::Off => {}
            Mode::Tallying(tally) => tally.update(|sum| sum + 1),
            Mode::Watching(recording) => add_pointer_step(recording, || {
                let (event, window) = describe();
                (event.into(), window.into())
            }),
        }
    }

    /// Reports a step that changes no picture.
    #[inline(always)]
    pub fn note<E: Into<Event>>(&self, describe: impl FnOnce() -> E) {
        if let Some(recording) = self.recording() {
            add_step(recording, || (describe().into(), None));
        }
    }

    /// Adds another structure's window to the step just reported.
    #[inline(always)]
    pub fn also<W: Into<Window>>(&self, describe: impl FnOnce() -> W) {
        if let Some(recording) = self.recording() {
            add_window(recording, || describe().into());
        }
    }

    /// Adds a fresh window to the latest step, unless the film already ends on the same one.
    /// `describe` gets the last window filmed in that slot, so that it can keep its focus.
    pub fn refresh(&self, slot: Slot, describe: impl FnOnce(Option<&Window>) -> Window) {
        let Some(recording) = self.recording() else { return };
        let Recording { trace, engine, .. } = &mut *recording.borrow_mut();
        if trace.omitted > 0 || trace.steps.last().is_none_or(|step| step.engine != *engine) {
            return;
        }
        let own = trace.steps.iter().filter(|step| step.engine == *engine);
        let filmed = own
            .flat_map(|step| &step.windows)
            .rfind(|window| window.slot() == slot)
            .map(|window| &**window);
        let fresh = describe(filmed);
        if filmed != Some(&fresh)
            && let Some(step) = trace.steps.last_mut()
        {
            step.windows.push(Arc::new(fresh));
        }
    }

    #[inline(always)]
    pub fn count(&self, work: Work, amount: usize) {
        match self.mode() {
            Mode::Off => {}
            Mode::Tallying(tally) => tally.update(|sum| sum + amount as u64),
            Mode::Watching(recording) => recording.borrow_mut().trace.cost.add(work, amount as u64),
        }
    }

    /// The structures' work so far, which is the same whether steps are kept or not.
    #[inline]
    pub fn counted(&self) -> u64 {
        match self.mode() {
            Mode::Off => 0,
            Mode::Tallying(tally) => tally.get(),
            Mode::Watching(recording) => recording.borrow().trace.cost.total(),
        }
    }

    /// Everything counted so far, with one for each step, kept or not.
    pub fn work(&self) -> u64 {
        self.recording().map_or(0, |recording| {
            let trace = &recording.borrow().trace;
            trace.cost.total() + trace.steps.len() as u64 + trace.omitted
        })
    }

    /// The steps that `work` reports are this engine's.
    pub fn on_engine<R>(&self, engine: EngineId, work: impl FnOnce() -> R) -> R {
        let Some(recording) = self.recording() else { return work() };
        let outer = std::mem::replace(&mut recording.borrow_mut().engine, engine);
        let result = work();
        recording.borrow_mut().engine = outer;
        result
    }

    /// Names the key that the following steps are about.
    #[inline(always)]
    pub fn about(&self, describe: impl FnOnce() -> Subject) {
        if let Some(recording) = self.recording().filter(|it| it.borrow().step_limit > 0) {
            let subject = describe();
            recording.borrow_mut().subject = Some(subject);
        }
    }

    /// Whether a departure would be kept, and so is worth a scan to describe.
    #[inline(always)]
    pub fn wants_departures(&self) -> bool {
        self.recording().is_some_and(|recording| {
            let recording = recording.borrow();
            recording.step_limit > 0 && recording.trace.departures.len() < Self::DEPARTURE_LIMIT
        })
    }

    /// Reports that a key left. Unlike steps, departures are counted past the step limit.
    #[inline(always)]
    pub fn departure(&self, reason: Reason, describe: impl FnOnce() -> Departure) {
        if let Some(recording) = self.recording() {
            let departure = self.wants_departures().then(describe);
            let trace = &mut recording.borrow_mut().trace;
            trace.departures.extend(departure);
            trace.departed[reason as usize] += 1;
        }
    }

    pub fn finish(self) -> Trace {
        let Mode::Watching(recording) = self.0 else { return Trace::default() };
        let Recording { trace, subject, .. } = recording.into_inner();
        Trace { subject, ..trace }
    }
}

#[inline(never)]
fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cold]
#[inline(never)]
fn add_step(recording: &RefCell<Recording>, describe: impl FnOnce() -> (Event, Option<Window>)) {
    {
        let mut recording = recording.borrow_mut();
        if recording.is_full() {
            recording.trace.omitted += 1;
            return;
        }
    }
    let (event, window) = describe();
    let mut recording = recording.borrow_mut();
    let windows = window.into_iter().map(Arc::new).collect();
    let Recording { subject, engine, .. } = *recording;
    recording.trace.steps.push(Step { event, windows, subject, depth: Depth::Main, engine });
}

#[cold]
#[inline(never)]
fn add_pointer_step(recording: &RefCell<Recording>, describe: impl FnOnce() -> (Event, Window)) {
    {
        let mut recording = recording.borrow_mut();
        recording.trace.cost.add(Work::PointerWritten, 1);
        if recording.is_full() || recording.pointer_steps >= Tracer::POINTER_STEP_LIMIT {
            return;
        }
    }
    let (event, window) = describe();
    let mut recording = recording.borrow_mut();
    let (windows, subject, engine) = (vec![Arc::new(window)], recording.subject, recording.engine);
    recording.trace.steps.push(Step { event, windows, subject, depth: Depth::Pointer, engine });
    recording.pointer_steps += 1;
}

#[cold]
#[inline(never)]
fn add_window(recording: &RefCell<Recording>, describe: impl FnOnce() -> Window) {
    if recording.borrow().trace.omitted > 0 {
        return;
    }
    let window = Arc::new(describe());
    if let Some(step) = recording.borrow_mut().trace.steps.last_mut() {
        step.windows.push(window);
    }
}
