//! What there is to show: the present, or a step in the past.

use super::capture::LogEnd;
use super::films::{KeptFilm, Lens, Place, Source};
use super::outcome::heap_index;
use super::{Contrast, Narration, Side, Workbench};
use crate::engine::Viewpoint;
use crate::narration::steps::event_loop;
use crate::narration::summary;
use crate::script::directive::View;
use crate::trace::{Panel, Scene, Slot, Step, Window};
use crate::words::Message;

pub struct Moment<'a> {
    pub scene: Scene,
    /// The film being looked at. In the present it is the newest that did something, unless
    /// network commands have gone unfilmed since.
    pub kept: Option<&'a KeptFilm>,
    pub past: Option<Past<'a>>,
    pub narration: Option<&'a Narration>,
    pub view: View,
    pub log_end: LogEnd,
    /// Time since the session began.
    pub elapsed_ms: i64,
    /// During a split: what differs, and the engine that the scene and the film are of.
    pub contrast: Option<&'a Contrast>,
    pub side: Side,
    /// No panel was chosen, so the split chose those of `view`.
    pub is_narrowed: bool,
}

#[derive(Clone, Copy)]
pub struct Past<'a> {
    /// The index among all the steps of this side's film, shown or not.
    pub position: usize,
    /// `None` at a film's result.
    pub step: Option<&'a Step>,
    /// `step 3/7`, counting only the steps that the view shows.
    pub number: usize,
    pub count: usize,
    /// Films between this one and the present; with a network, commands.
    pub later: u64,
    /// `:slow` is showing the latest line for the first time. To the viewer that is not the past.
    pub is_slow_motion: bool,
}

impl Moment<'_> {
    /// What the film did, speaking only of the panels that are on screen.
    pub fn summary(&self) -> Option<Message> {
        let kept = self.kept?;
        if self.view.large_panels().next() == Some(Panel::Loop) {
            return event_loop::news_in(&self.scene);
        }
        Some(kept.comparison(self.view).unwrap_or_else(|| kept.summary_in(self.view)))
    }
}

impl KeptFilm {
    pub(super) fn summary_in(&self, view: View) -> Message {
        let has_steps =
            |panel: &Panel| panel.slot().is_some() && ![Panel::Entry, Panel::Keys].contains(panel);
        let panels: Vec<Panel> = view.large_panels().filter(has_steps).collect();
        if panels.is_empty() || self.film.trace.steps.is_empty() {
            self.summary.clone()
        } else {
            summary::summarize_for(&panels, &self.film, self.was_refused)
        }
    }
}

impl Workbench {
    /// Looking never changes anything. In a split it is of the engine whose step is on show, or
    /// else of the first.
    pub fn moment(&self, viewpoint: &Viewpoint) -> Moment<'_> {
        let acting = self.place().and_then(|place| place.kept.locate(place.position));
        self.moment_of(acting.map_or(Side::First, |(side, _)| side), viewpoint)
    }

    /// The first engine takes all its steps of a command, and then the second takes its own.
    pub fn moment_of(&self, side: Side, viewpoint: &Viewpoint) -> Moment<'_> {
        let session = &self.session;
        let since_start = |scene: &Scene| scene.now.ms_since(session.opening.start);
        let Some(place) = self.place() else {
            let (scene, working) =
                (self.present_scene(side, viewpoint), self.working_films().next());
            let view = working.map_or(self.view(), |kept| kept.narrowed(self.view()));
            return Moment {
                elapsed_ms: since_start(&scene),
                scene,
                kept: working
                    .filter(|_| self.unfilmed_command().is_none())
                    .and_then(|kept| kept.side(side)),
                past: None,
                narration: session.narration.as_deref(),
                view,
                log_end: self.present_log_end(),
                contrast: self.world().contrast().map(|contrast| &**contrast),
                side,
                is_narrowed: view != self.view(),
            };
        };
        let (kept, own) = (place.kept, place.kept.side(side).unwrap_or(place.kept));
        let acting = kept.locate(place.position);
        let is_waiting = side == Side::Second && matches!(acting, Some((Side::First, _)));
        let own_step = acting.filter(|&(whose, _)| whose == side);
        let position = own_step.map_or(own.film.trace.steps.len(), |(_, index)| index);
        let scene = match acting {
            None => self.result_scene(side, own, viewpoint),
            Some(_) if is_waiting => own.film.before.clone(),
            Some(_) => own.film.scene_at(position),
        };
        let working = match kept.source {
            Source::Narration => self.films_until(kept).next(),
            _ => Some(kept),
        };
        let chosen = self.lens().view_of(kept);
        let view = working.map_or(chosen, |working| working.narrowed(chosen));
        Moment {
            elapsed_ms: since_start(&scene),
            scene,
            kept: working.and_then(|working| working.side(side)).filter(|_| !is_waiting),
            past: Some(Past {
                position,
                step: own.film.trace.steps.get(position),
                number: place.steps_before + 1,
                count: place.steps,
                later: match self.capture().is_empty() {
                    true => place.later_films as u64,
                    false => self.capture().latest_number() - kept.after.number,
                },
                is_slow_motion: session.history.films.is_playing(),
            }),
            narration: kept.backdrop.narration.as_deref(),
            view,
            log_end: LogEnd {
                line: acting.map_or(kept.backdrop.log_after, |_| kept.backdrop.log_during),
                number: kept.after.number,
            },
            contrast: kept.split.as_ref().map(|split| &*split.contrast),
            side,
            is_narrowed: view != chosen,
        }
    }

    /// A command that is selected without a film ends the log, though the panels show the present.
    fn present_log_end(&self) -> LogEnd {
        match self.refused_command() {
            Some(&(number, _)) => LogEnd { line: self.log.ends_at(number).1, number },
            None => LogEnd { line: self.log.end(), number: self.capture().latest_number() },
        }
    }

    /// Newest first, without those that only narrate.
    pub fn working_films(&self) -> impl Iterator<Item = &KeptFilm> {
        self.session
            .history
            .films
            .kept_films()
            .rev()
            .filter(|kept| kept.source != Source::Narration)
    }

    pub(super) fn place(&self) -> Option<Place<'_>> {
        self.session.history.films.looking_at(self.lens())
    }

    /// The film's own windows, and what only a replay can add: scrolled panels, and the entry.
    fn result_scene(&self, side: Side, own: &KeptFilm, viewpoint: &Viewpoint) -> Scene {
        let mut scene = own.film.after.clone();
        let Some(world) = self.world_on_show().map(|world| world.side(side)) else { return scene };
        if *viewpoint != Viewpoint::default() {
            let heap_index = heap_index(&own.film.trace);
            let scrolled = world.scene(&Viewpoint { heap_index, ..*viewpoint });
            let moved =
                scrolled.windows().filter(|window| viewpoint.scroll[window.slot() as usize] != 0);
            moved.for_each(|window| scene.show(window.clone()));
        }
        if let Lens::Chosen(_) = self.lens() {
            self.show_on_demand(&mut scene, (side, world), Some(own.after.occasion()), viewpoint);
        }
        scene
    }

    pub(super) fn live_scene(&self, side: Side, viewpoint: &Viewpoint) -> Scene {
        let world = self.world().side(side);
        let mut scene = world.scene(viewpoint);
        if let Some(sockets) = self.sockets_window() {
            scene.show(Window::from(sockets));
        }
        self.show_on_demand(&mut scene, (side, world), None, viewpoint);
        scene
    }

    /// The live structures, looked at from where the newest film left off.
    pub(super) fn present_scene(&self, side: Side, viewpoint: &Viewpoint) -> Scene {
        let newest = self
            .working_films()
            .map_while(|kept| kept.side(side))
            .find(|kept| !kept.film.trace.steps.is_empty())
            .map(|kept| &kept.film);
        let heap_index = newest.map_or(0, |film| heap_index(&film.trace));
        let mut scene = self.live_scene(side, &Viewpoint { heap_index, ..*viewpoint });
        let is_unchanged = self.flood.version_filmed == Some(self.world().version());
        let Some(after) = newest.filter(|_| is_unchanged).map(|film| &film.after) else {
            return scene;
        };
        if scene.subject.is_none() {
            scene.subject = after.subject.filter(|subject| subject.holds.is_none());
        }
        // The film's own window shows the way the command took through the same, unchanged value.
        let shows_path =
            scene.subject == after.subject && viewpoint.scroll[Slot::Value as usize] == 0;
        if let Some(window) =
            after.windows().find(|window| window.slot() == Slot::Value).filter(|_| shows_path)
        {
            scene.show(window.clone());
        }
        scene
    }
}
