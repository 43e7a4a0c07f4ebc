//! What there is to show: the present, or a step in the past.

use super::films::{KeptFilm, Lens, Place, Source};
use super::outcome::heap_index;
use super::{Narration, Workbench};
use crate::engine::Viewpoint;
use crate::narration::steps::event_loop;
use crate::narration::summary;
use crate::script::directive::View;
use crate::trace::{Panel, Scene, Slot, Step, Window};
use crate::words::Message;

pub struct Moment<'a> {
    pub scene: Scene,
    /// The film being looked at; in the present, the newest that did something.
    pub kept: Option<&'a KeptFilm>,
    pub past: Option<Past<'a>>,
    pub narration: Option<&'a Narration>,
    pub view: View,
    pub log_end: u64,
    /// Time since the session began.
    pub elapsed_ms: i64,
}

#[derive(Clone, Copy)]
pub struct Past<'a> {
    /// The index among all the film's steps, shown or not.
    pub position: usize,
    /// `None` at a film's result.
    pub step: Option<&'a Step>,
    /// `step 3/7`, counting only the steps that the view shows.
    pub number: usize,
    pub count: usize,
    /// Films between this one and the present.
    pub later_films: usize,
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
        let has_steps = |panel: &Panel| panel.slot().is_some() && *panel != Panel::Entry;
        let panels: Vec<Panel> = self.view.large_panels().filter(has_steps).collect();
        Some(if panels.is_empty() || kept.film.trace.steps.is_empty() {
            kept.summary.clone()
        } else {
            summary::summarize_for(&panels, &kept.film, kept.was_refused)
        })
    }
}

impl Workbench {
    /// Looking never changes anything.
    pub fn moment(&self, viewpoint: &Viewpoint) -> Moment<'_> {
        let session = &self.session;
        let since_start = |scene: &Scene| scene.now.ms_since(session.opening.start);
        let Some(place) = self.place() else {
            let scene = self.present_scene(viewpoint);
            return Moment {
                elapsed_ms: since_start(&scene),
                scene,
                kept: self.working_films().next(),
                past: None,
                narration: session.narration.as_deref(),
                view: self.view(),
                log_end: self.log.end(),
            };
        };
        let (kept, scene) = (place.kept, self.past_scene(&place, viewpoint));
        let step = kept.film.trace.steps.get(place.position);
        Moment {
            elapsed_ms: since_start(&scene),
            scene,
            kept: self.working_films().find(|working| working.serial <= kept.serial),
            past: Some(Past {
                position: place.position,
                step,
                number: place.steps_before + 1,
                count: place.steps,
                later_films: place.later_films,
                is_slow_motion: session.history.films.is_playing(),
            }),
            narration: kept.backdrop.narration.as_deref(),
            view: self.lens().view_of(kept),
            log_end: if step.is_some() {
                kept.backdrop.log_during
            } else {
                kept.backdrop.log_after
            },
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
    fn past_scene(&self, place: &Place, viewpoint: &Viewpoint) -> Scene {
        let mut scene = place.kept.film.scene_at(place.position);
        let Some(world) = self.world_on_show().filter(|_| place.position == place.kept.result())
        else {
            return scene;
        };
        if *viewpoint != Viewpoint::default() {
            let heap_index = heap_index(&place.kept.film.trace);
            let scrolled = world.scene(&Viewpoint { heap_index, ..*viewpoint });
            let moved =
                scrolled.windows().filter(|window| viewpoint.scroll[window.slot() as usize] != 0);
            moved.for_each(|window| scene.show(window.clone()));
        }
        if let (Lens::Chosen(_), Some(entry)) = (self.lens(), self.session.viewing.entry_in(world))
        {
            scene.show(Window::from(entry));
        }
        scene
    }

    pub(super) fn live_scene(&self, viewpoint: &Viewpoint) -> Scene {
        let mut scene = self.world().scene(viewpoint);
        if let Some(sockets) = self.sockets_window() {
            scene.show(Window::from(sockets));
        }
        if let Some(entry) = self.session.viewing.entry_in(self.world()) {
            scene.show(Window::from(entry));
        }
        scene
    }

    /// The live structures, looked at from where the newest film left off.
    pub(super) fn present_scene(&self, viewpoint: &Viewpoint) -> Scene {
        let newest = self
            .working_films()
            .find(|kept| !kept.film.trace.steps.is_empty())
            .map(|kept| &kept.film);
        let heap_index = newest.map_or(0, |film| heap_index(&film.trace));
        let mut scene = self.live_scene(&Viewpoint { heap_index, ..*viewpoint });
        let is_unchanged = self.flood.version_filmed == Some(self.engine().keyspace().version());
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
