//! Watching a piece of work, and what came of it.

use std::sync::Arc;

use super::Workbench;
use super::budget::{COMMAND_WORK, STEP_WORK};
use super::films::Source;
use super::journal::{Gap, Mark};
use super::world::{Input, Said};
use crate::engine::command::{self, Class};
use crate::engine::keyspace::Stats;
use crate::engine::{Reply, Shortage, Viewpoint};
use crate::narration::summary;
use crate::trace::expiry::DeadlinesEvent;
use crate::trace::{Event, Film, Scene, Slot, Trace, Tracer, Window};
use crate::words::{Message, duration, msg};

/// The two scenes of a film, besides their scans of the keys.
const FILM_WORK: u64 = 5000;
/// A scene scans no more keys than this.
const SCANNED_KEYS: usize = 10_000;

/// What came of a line, a tick or a network command.
pub(super) struct Outcome {
    pub source: Source,
    /// For the journal: a line's input, and where it began.
    pub entry: Option<(Mark, Input)>,
    /// `None` if the work was not filmed, or was a tick that found nothing to do.
    pub film: Option<Film>,
    pub summary: Message,
    /// One sample of a flood, which the next sample replaces.
    pub is_sample: bool,
    /// The client at the prompt.
    pub speaker: String,
    pub said: Vec<Said<Arc<Reply>>>,
    pub expired: u64,
    pub evicted: u64,
    /// The work counted inside its commands.
    pub inner_work: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Watching {
    Filmed,
    Counted,
}

/// A piece of work in progress.
pub(super) struct Watch {
    pub tracer: Tracer,
    pub began: Mark,
    before: Option<Scene>,
    stats: Stats,
}

/// A sample that found nothing is not worth a film.
fn did_work(trace: &Trace) -> bool {
    trace
        .events()
        .any(|event| !matches!(event, Event::Deadlines(DeadlinesEvent::Sampled { due: 0, .. })))
}

/// Where a film's last heap step was, so that the panel stays on the path that moved.
pub(super) fn heap_index(trace: &Trace) -> usize {
    let heaps = trace.windows().filter_map(|window| match &**window {
        Window::Heap(heap) => Some(heap.focus),
        _ => None,
    });
    heaps.max().unwrap_or(0)
}

/// For work that has no steps to be summed up from.
fn summary_of(input: &Input) -> Option<Message> {
    match input {
        Input::Client(name) => Some(msg!("client-speaks", name = name)),
        Input::Traffic(Some(plan)) => Some(match (plan.origin_ms, plan.lock_ms) {
            (None, _) => msg!("traffic-began"),
            (Some(ms), None) => msg!("traffic-began-origin", time = duration(ms)),
            (Some(_), Some(_)) => msg!("traffic-began-lock"),
        }),
        Input::Traffic(None) => Some(msg!("traffic-ended")),
        Input::Staging(order) => Some(super::event_loop::summary_of(order)),
        Input::Wait(ms) => Some(msg!("clock-moved", time = duration(*ms))),
        _ => None,
    }
}

impl Outcome {
    pub fn was_refused(&self) -> bool {
        matches!(self.said.first(), Some(Said::Reply { reply, .. }) if matches!(**reply, Reply::Error(_)))
    }

    fn summarize(&self, film: &Film) -> Message {
        let is_setting = matches!(self.source, Source::Line { command: Some(command), .. } if command.class == Class::Reconfigure);
        if is_setting && !self.was_refused() && film.trace.steps.is_empty() {
            return msg!("setting-applies-next");
        }
        summary::summarize(film, self.was_refused())
    }
}

impl Workbench {
    pub(super) fn watch(&mut self, watching: Watching) -> Watch {
        let is_filmed = watching == Watching::Filmed && self.setup.films;
        let tracer = if is_filmed {
            Tracer::filming()
        } else if self.setup.films || self.is_running_script() {
            Tracer::counting()
        } else {
            Tracer::off()
        };
        if tracer.is_watching() {
            let allowance = self.allowance();
            self.engine_mut().allow(allowance);
        }
        Watch {
            tracer,
            began: self.mark(),
            before: is_filmed.then(|| self.world().scene(&Viewpoint::default())),
            stats: self.engine().keyspace().stats,
        }
    }

    pub(super) fn outcome_of_line(&mut self, watch: Watch, input: Input, echo: &str) -> Outcome {
        let command = match &input {
            Input::Command(words) => command::find(words),
            _ => None,
        };
        let began = watch.began;
        let outcome = self.outcome(watch, Source::Line { text: echo.to_owned(), command });
        let summary = summary_of(&input).unwrap_or(outcome.summary);
        Outcome { summary, entry: self.setup.journal.then_some((began, input)), ..outcome }
    }

    pub(super) fn outcome(&mut self, watch: Watch, source: Source) -> Outcome {
        let inner_work = watch.tracer.work() + self.settle_allowance();
        let commands = self.world().work - watch.began.work;
        self.spend(inner_work + COMMAND_WORK * commands);
        let stats = self.engine().keyspace().stats;
        let mut outcome = Outcome {
            is_sample: match source {
                Source::Tick => self.world().has_traffic(),
                Source::Remote { .. } => self.flood.is_on(),
                _ => false,
            },
            source,
            entry: None,
            film: None,
            summary: Message::default(),
            speaker: self.world().client_name().to_owned(),
            said: self.session.world.take_said(),
            expired: stats.expired.saturating_sub(watch.stats.expired),
            evicted: stats.evicted.saturating_sub(watch.stats.evicted),
            inner_work,
        };
        let Some(mut before) = watch.before else { return outcome };
        let trace = watch.tracer.finish();
        let scanned = self.engine().keyspace().len().min(SCANNED_KEYS);
        self.spend(FILM_WORK + scanned as u64 + STEP_WORK * trace.steps.len() as u64);
        if outcome.source != Source::Tick || did_work(&trace) {
            let after = self.scene_after(&trace);
            before.now = after.now;
            let film = Film { before, trace, after };
            outcome.summary = outcome.summarize(&film);
            outcome.film = Some(film);
        }
        outcome
    }

    /// Takes the allowance back from the engine, and returns the work that was counted in it.
    fn settle_allowance(&mut self) -> u64 {
        let Some(allowance) = self.engine_mut().take_allowance() else { return 0 };
        if let Some(shortage) = allowance.shortage() {
            // Redis would not have refused, so neither the replies nor a replay would be true.
            self.session.world.said.clear();
            self.session.history.journal.interrupt(Gap::Limit);
            self.run_short_of(shortage);
        } else if self.is_running_script() && self.world().bytes() > self.setup.limits.bytes() {
            self.run_short_of(Shortage::Memory);
        }
        allowance.spent()
    }

    /// Logs what clients were told outside any piece of work, or in the middle of a long one.
    pub(super) fn pass_on_said(&mut self) {
        let said = self.session.world.take_said();
        self.log.add_said(&said, self.session.world.client_name(), self.setup.medium);
        self.session.last_replies.record(&said);
    }

    /// The live scene, as the film left it: on the heap's path, and inside the value.
    fn scene_after(&self, trace: &Trace) -> Scene {
        if trace.steps.is_empty() {
            return self.present_scene(&Viewpoint::default());
        }
        let mut scene =
            self.live_scene(&Viewpoint { heap_index: heap_index(trace), ..Viewpoint::default() });
        let exists = scene.window(Slot::Value).is_some();
        scene.turn_to(trace.subject.filter(|_| !exists));
        let about_subject = trace
            .steps
            .iter()
            .rev()
            .take_while(|step| step.subject.map(|s| s.key) == scene.subject.map(|s| s.key));
        let last_value = about_subject
            .flat_map(|step| &step.windows)
            .find(|window| window.slot() == Slot::Value);
        if let Some(window) = last_value.filter(|_| exists && trace.omitted == 0) {
            scene.show(window.clone());
        }
        scene
    }
}
