//! Filming a piece of work, and logging what came of it.

use super::films::{KeptFilm, Source};
use super::journal::{Mark, SCRIPT_WORK};
use super::world::Said;
use super::{Kind, Workbench};
use crate::engine::command::Command;
use crate::engine::keyspace::Stats;
use crate::engine::{Reply, Viewpoint};
use crate::narration::{reply, script_calls, steps, summary};
use crate::trace::expiry::DeadlinesEvent;
use crate::trace::{Event, Film, Reason, Scene, Slot, Timestamp, Trace, Tracer, Window};
use crate::words::text::plural;

/// A piece of work in progress.
pub(super) struct Filming {
    pub tracer: Tracer,
    pub began: Mark,
    /// For work that has no steps to be summed up from.
    pub summary: Option<String>,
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

impl Workbench {
    pub(super) fn start_filming(&self, wanted: bool) -> Filming {
        let (world, filming) = (self.world(), wanted && self.setup.films);
        Filming {
            tracer: if filming { Tracer::filming() } else { Tracer::off() },
            began: self.session.journal.mark(world),
            summary: None,
            before: filming.then(|| world.scene(&Viewpoint::default())),
            stats: world.engines.main().keyspace().stats,
        }
    }

    /// Logs the work's steps, replies and departures, and keeps its film. Returns whether it did.
    pub(super) fn finish_filming(&mut self, filming: Filming, source: Source) -> bool {
        let is_sample = match source {
            Source::Tick => self.world().has_traffic(),
            Source::Remote { .. } => self.flood.is_on(),
            _ => false,
        };
        let (trace, log_during) = (filming.tracer.finish(), self.log.end());
        let before = filming.before.filter(|_| source != Source::Tick || did_work(&trace));
        if self.setup.explain && before.is_some() && !is_sample {
            self.explain(&trace, self.world().now());
        }
        // A tick expires keys first, and only then can a waiter take a lock that was one of them.
        let departures_first = source == Source::Tick;
        if !is_sample && departures_first {
            self.log_departures(&trace, filming.stats, before.is_some());
        }
        if self.setup.script_calls && before.is_some() && !is_sample {
            script_calls::lines(&trace).into_iter().for_each(|line| self.log.add(Kind::Step, line));
        }
        let was_refused =
            matches!(self.world().said.first(), Some(Said::Reply { reply: Reply::Error(_), .. }));
        self.log_what_was_said();
        if let Source::Line { command: Some(_), .. } = source {
            self.judge_prediction();
        }
        if !is_sample && !departures_first {
            self.log_departures(&trace, filming.stats, before.is_some());
        }
        let Some(mut before) = before else { return false };
        if let Source::Line { command: Some(command), .. } = source {
            self.session.journal.count_work(self.extra_work(command, &trace));
        }
        let after = self.scene_after(&trace);
        before.now = after.now;
        let is_setting = matches!(source, Source::Line { command: Some(command), .. } if command.name == "CONFIG SET");
        let told = (is_setting && !was_refused && trace.steps.is_empty())
            .then(|| "The setting applies from the next command on.".to_owned());
        let film = Film { before, trace, after };
        let session = &mut self.session;
        session.films.push(KeptFilm {
            serial: session.films.next_serial(),
            summary: filming
                .summary
                .or(told)
                .map_or_else(|| summary::summarize(&film, was_refused), Into::into),
            film,
            source,
            is_sample,
            narration: session.narration.clone(),
            view: session.view,
            log_during,
            log_after: self.log.end(),
            after: session.journal.mark(&session.world),
        });
        self.flood.version_filmed = Some(self.engine().keyspace().version());
        true
    }

    /// What a replay of a command would cost beyond that of a quick one.
    fn extra_work(&self, command: &Command, trace: &Trace) -> u64 {
        if trace.events().any(|event| matches!(event, Event::Scripting(_))) {
            return SCRIPT_WORK;
        }
        let walked = if command.name == "KEYS" { self.engine().keyspace().len() } else { 0 };
        (trace.cost.total() + walked as u64) / 16
    }

    /// The live scene, as the film left it: on the heap's path, and inside the value.
    fn scene_after(&self, trace: &Trace) -> Scene {
        if trace.steps.is_empty() {
            return self.present_scene(&Viewpoint::default());
        }
        let mut scene = self
            .world()
            .scene(&Viewpoint { heap_index: heap_index(trace), ..Viewpoint::default() });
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

    fn explain(&mut self, trace: &Trace, now: Timestamp) {
        for told in trace.events().map(|event| steps::caption_of(event, now)) {
            self.log.add(Kind::Step, format!("  {}: {}", told.panel.name(), told.sentence));
        }
        if trace.omitted > 0 {
            self.log.add(
                Kind::Step,
                format!("  film: {} left out.", plural(trace.omitted, "more step")),
            );
        }
    }

    pub(super) fn log_what_was_said(&mut self) {
        for said in std::mem::take(&mut self.session.world.said) {
            match said {
                Said::Done(text) => self.log.add(Kind::Done, text),
                Said::Reply { client, reply } => self.log_reply(client, &reply),
            }
        }
    }

    fn log_reply(&mut self, client: String, reply: &Reply) {
        let kind = if matches!(reply, Reply::Error(_)) { Kind::Error } else { Kind::Reply };
        let lines = reply::lines(reply, self.setup.extent);
        let addressee = if client == self.world().client_name() {
            String::new()
        } else {
            format!("({client}) ")
        };
        lines.iter().for_each(|line| self.log.add(kind, format!("{addressee}{line}")));
        self.session.last_replies.insert(client, lines);
    }

    fn log_departures(&mut self, trace: &Trace, before: Stats, filmed: bool) {
        let after = self.engine().keyspace().stats;
        for (kind, reason, count) in [
            (Kind::Expired, Reason::Expired, after.expired.saturating_sub(before.expired)),
            (Kind::Evicted, Reason::Evicted, after.evicted.saturating_sub(before.evicted)),
        ] {
            if let Some(clause) = summary::departed(trace, reason).filter(|_| filmed) {
                self.log.add(kind, clause);
            } else if count > 0 {
                self.flood.count_departures(&mut self.log, kind, reason, count);
            }
        }
    }
}
