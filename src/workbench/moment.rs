//! What there is to show: the present, or a step in the past.

use super::filming::heap_index;
use super::films::{KeptFilm, Source};
use super::{Narration, Workbench, World};
use crate::engine::Viewpoint;
use crate::script::directive::View;
use crate::trace::{Scene, Slot, Step};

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
    pub position: usize,
    /// `None` at a film's result.
    pub step: Option<&'a Step>,
    /// Films between this one and the present.
    pub later_films: usize,
}

impl Workbench {
    /// Looking never changes anything.
    pub fn moment(&self, viewpoint: &Viewpoint) -> Moment<'_> {
        let session = &self.session;
        let since_start = |scene: &Scene| scene.now.ms_since(session.opening.start);
        let Some((kept, position, later_films)) = session.films.looking_at() else {
            let scene = self.present_scene(viewpoint);
            return Moment {
                elapsed_ms: since_start(&scene),
                scene,
                kept: self.working_films().next(),
                past: None,
                narration: session.narration.as_deref(),
                view: session.view,
                log_end: self.log.end(),
            };
        };
        let (scene, step) = (kept.film.scene_at(position), kept.film.trace.steps.get(position));
        Moment {
            elapsed_ms: since_start(&scene),
            scene,
            kept: self.working_films().find(|working| working.serial <= kept.serial),
            past: Some(Past { position, step, later_films }),
            narration: kept.narration.as_deref(),
            view: if self.lesson.is_some() && !session.view_chosen_in_past {
                kept.view
            } else {
                session.view
            },
            log_end: if step.is_some() { kept.log_during } else { kept.log_after },
        }
    }

    /// The live world rebuilt from the last checkpoint and the journal, as `:undo` would.
    pub fn replayed(&self) -> Result<World, String> {
        self.session.journal.replay(self.session.journal.mark(self.world()))
    }

    /// Newest first, without those that only narrate.
    pub fn working_films(&self) -> impl Iterator<Item = &KeptFilm> {
        self.session.films.kept_films().rev().filter(|kept| kept.source != Source::Narration)
    }

    /// The live structures, looked at from where the newest film left off.
    pub(super) fn present_scene(&self, viewpoint: &Viewpoint) -> Scene {
        let newest = self
            .working_films()
            .find(|kept| !kept.film.trace.steps.is_empty())
            .map(|kept| &kept.film);
        let heap_index = newest.map_or(0, |film| heap_index(&film.trace));
        let mut scene = self.world().scene(&Viewpoint { heap_index, ..*viewpoint });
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
