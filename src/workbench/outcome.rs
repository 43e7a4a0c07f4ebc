//! Watching a piece of work, and what came of it.

use std::sync::Arc;

use super::budget::{COMMAND_WORK, STEP_WORK};
use super::capture::{Answer, Counts};
use super::films::Source;
use super::journal::{Gap, Mark};
use super::split::SecondOutcome;
use super::world::{Input, Said};
use super::{Side, Workbench};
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
    /// What a network client was told, if its command was filmed.
    pub remote_reply: Option<Arc<Reply>>,
    pub misses: u64,
    pub expired: u64,
    pub evicted: u64,
    /// Its commands and ticks, and the work counted inside them.
    pub commands: u64,
    pub inner_work: u64,
    /// During a split. Either both sides have a film, or neither has.
    pub second: Option<Box<SecondOutcome>>,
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
    charged: u64,
    /// During a split.
    second: Option<Box<Watch>>,
}

impl Watch {
    /// One for each side.
    pub fn tracers(&self) -> [&Tracer; 2] {
        [&self.tracer, &self.second.as_deref().unwrap_or(self).tracer]
    }

    /// For a second engine that began as a copy of the first, and has done what `tracer` saw.
    pub fn with_second(self, tracer: Tracer) -> Self {
        let second = Self { tracer, before: self.before.clone(), second: None, ..self };
        Self { second: Some(Box::new(second)), ..self }
    }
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
        Input::Split(Some(_)) => Some(msg!("split-summary-began")),
        Input::Split(None) => Some(msg!("split-summary-ended")),
        Input::Wait(ms) => Some(msg!("clock-moved", time = duration(*ms))),
        _ => None,
    }
}

impl Outcome {
    pub fn was_refused(&self) -> bool {
        let first = match (&self.remote_reply, self.said.first()) {
            (Some(reply), _) | (_, Some(Said::Reply { reply, .. })) => reply,
            _ => return false,
        };
        matches!(**first, Reply::Error(_))
    }

    /// The reply to the command itself.
    pub fn own_reply(&self) -> Option<&Arc<Reply>> {
        self.remote_reply.as_ref().or_else(|| {
            self.said.iter().rev().find_map(|said| match said {
                Said::Reply { client, reply } if *client == self.speaker => Some(reply),
                _ => None,
            })
        })
    }

    pub fn add_remote_reply(&mut self, reply: &Reply) {
        let Some(film) = &self.film else { return };
        self.remote_reply = Some(Arc::new(reply.clone()));
        if self.was_refused() {
            self.summary = self.summarize(film);
        }
    }

    pub fn counts(&self) -> Counts {
        Counts { errors: 0, misses: self.misses, evicted: self.evicted, expired: self.expired }
    }

    /// What the capture keeps of a typed command: the first engine's, and the second's if it differs.
    pub fn answers(&self) -> (Answer<'_>, Option<Answer<'_>>) {
        fn answer_of(own: &Outcome) -> Answer<'_> {
            Answer::of(own.own_reply().map_or(&Reply::Silence, |reply| reply), own.counts()).0
        }
        let (first, second) = (answer_of(self), self.second.as_ref());
        (first, second.map(|second| answer_of(&second.outcome)).filter(|second| *second != first))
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
    pub(super) fn tracer_for(&self, watching: Watching) -> Tracer {
        if watching == Watching::Filmed && self.setup.films {
            Tracer::filming()
        } else if self.setup.films || self.is_running_script() {
            Tracer::counting()
        } else {
            Tracer::off()
        }
    }

    pub(super) fn watch(&mut self, watching: Watching) -> Watch {
        let is_split = self.world().split.is_some();
        let second = is_split.then(|| Box::new(self.watch_side(Side::Second, watching)));
        Watch { second, ..self.watch_side(Side::First, watching) }
    }

    fn watch_side(&mut self, side: Side, watching: Watching) -> Watch {
        let tracer = self.tracer_for(watching);
        if tracer.is_watching() {
            let (world, mut allowance) = (self.world(), self.allowance());
            if world.split.is_some() {
                allowance = allowance.shared(world.side(side).own_bytes(), world.bytes());
            }
            self.session.world.side_mut(side).engines.main_mut().allow(allowance);
        }
        let (world, is_filmed) =
            (self.world().side(side), watching == Watching::Filmed && self.setup.films);
        Watch {
            tracer,
            began: self.mark(),
            before: is_filmed.then(|| world.scene(&Viewpoint::default())),
            stats: world.engines.main().keyspace().stats,
            charged: world.charged(),
            second: None,
        }
    }

    pub(super) fn outcome_of_line(&mut self, watch: Watch, input: Input, echo: &str) -> Outcome {
        let command = match &input {
            Input::Command(words) => command::find(words),
            _ => None,
        };
        let began = watch.began;
        let mut outcome = self.outcome(watch, Source::Line { text: echo.to_owned(), command });
        if let Some(summary) = summary_of(&input) {
            outcome.second.iter_mut().for_each(|second| {
                second.outcome.summary = summary.clone();
                second.is_new = matches!(input, Input::Split(_));
            });
            outcome.summary = summary;
        }
        Outcome { entry: self.setup.journal.then_some((began, input)), ..outcome }
    }

    pub(super) fn outcome(&mut self, mut watch: Watch, source: Source) -> Outcome {
        let second = watch.second.take().zip(self.world().contrast().cloned());
        let mut inner_work = watch.tracer.work() + self.settle_allowance(Side::First);
        if let Some((second, _)) = &second {
            inner_work += second.tracer.work() + self.settle_allowance(Side::Second);
        }
        // Lua's steps are counted even when nobody watches.
        inner_work = inner_work.max(self.world().charged().saturating_sub(watch.charged));
        let commands = self.world().work - watch.began.work;
        self.spend(inner_work + COMMAND_WORK * commands);
        let (mut outcome, shot) = self.end_watch(Side::First, watch, source);
        let second = second.map(|(watch, contrast)| {
            (self.end_watch(Side::Second, *watch, outcome.source.clone()), contrast)
        });
        let mut shots = shot.iter().chain(second.iter().flat_map(|((_, shot), _)| shot));
        let is_kept = outcome.source != Source::Tick || shots.any(|(_, trace)| did_work(trace));
        self.add_film(Side::First, &mut outcome, shot.filter(|_| is_kept));
        let second = second.map(|((mut outcome, shot), contrast)| {
            self.add_film(Side::Second, &mut outcome, shot.filter(|_| is_kept));
            Box::new(SecondOutcome { contrast, outcome, is_new: false })
        });
        Outcome { commands, inner_work, second, ..outcome }
    }

    /// One side's outcome without its film, and the scene and trace to make that from.
    fn end_watch(
        &mut self,
        side: Side,
        watch: Watch,
        source: Source,
    ) -> (Outcome, Option<(Scene, Trace)>) {
        let keyspace = self.world().side(side).engines.main().keyspace();
        let (stats, scanned) = (keyspace.stats, keyspace.len().min(SCANNED_KEYS));
        let outcome = Outcome {
            is_sample: match source {
                Source::Tick => self.world().has_traffic() || self.is_in_flood(),
                Source::Remote { .. } => self.is_in_flood(),
                _ => false,
            },
            source,
            entry: None,
            film: None,
            summary: Message::default(),
            speaker: self.world().client_name().to_owned(),
            said: self.session.world.side_mut(side).take_said(),
            remote_reply: None,
            misses: stats.misses.saturating_sub(watch.stats.misses),
            expired: stats.expired.saturating_sub(watch.stats.expired),
            evicted: stats.evicted.saturating_sub(watch.stats.evicted),
            commands: 0,
            inner_work: 0,
            second: None,
        };
        let Some(before) = watch.before else { return (outcome, None) };
        let trace = watch.tracer.finish();
        self.spend(FILM_WORK + scanned as u64 + STEP_WORK * trace.steps.len() as u64);
        (outcome, Some((before, trace)))
    }

    fn add_film(&self, side: Side, outcome: &mut Outcome, shot: Option<(Scene, Trace)>) {
        let Some((mut before, trace)) = shot else { return };
        let after = self.scene_after(side, &trace);
        before.now = after.now;
        let film = Film { before, trace, after };
        outcome.summary = outcome.summarize(&film);
        outcome.film = Some(film);
    }

    /// Takes the allowance back from an engine, and returns the work that was counted in it.
    pub(super) fn settle_allowance(&mut self, side: Side) -> u64 {
        let engine = self.session.world.side_mut(side).engines.main_mut();
        let Some(allowance) = engine.take_allowance() else { return 0 };
        if let Some(shortage) = allowance.shortage() {
            // Redis would not have refused, so neither the replies nor a replay would be true.
            self.session.world.forget_said();
            self.session.history.journal.interrupt(Gap::Limit);
            self.session.history.capture.interrupt();
            self.run_short_of(shortage);
        } else if self.is_running_script() && self.world().bytes() > self.setup.limits.bytes() {
            self.run_short_of(Shortage::Memory);
        }
        allowance.spent()
    }

    /// Logs what clients were told outside any piece of work, or in the middle of a long one.
    pub(super) fn pass_on_said(&mut self) {
        let world = &mut self.session.world;
        let said = Side::BOTH.map(|side| world.side_mut(side).take_said());
        let (said, contrast) = (said.each_ref().map(Vec::as_slice), world.contrast());
        let (contrast, speaker) = (contrast.map(|it| &**it), world.client_name());
        self.log.add_said_by_each(contrast, said, speaker, self.setup.medium);
        for side in Side::BOTH {
            self.session.last_replies.record(side, said[side as usize]);
        }
    }

    /// The live scene, as the film left it: on the heap's path, and inside the value.
    fn scene_after(&self, side: Side, trace: &Trace) -> Scene {
        if trace.steps.is_empty() {
            return self.present_scene(side, &Viewpoint::default());
        }
        let viewpoint = Viewpoint { heap_index: heap_index(trace), ..Viewpoint::default() };
        let mut scene = self.live_scene(side, &viewpoint);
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
