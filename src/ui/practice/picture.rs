//! A problem's panel, at one instant.

use std::sync::Arc;

use super::script;
use crate::narration::steps::Mark;
use crate::practice::{Problem, Shot, Turn};
use crate::trace::skip_list::Activity;
use crate::trace::{Panel, Scene, Slot, Window};
use crate::ui::diagram::Area;
use crate::ui::frame::{self, Content, Framed};
use crate::ui::marks::marks;
use crate::ui::pane::Pane;
use crate::ui::panels;

/// What goes with a question. The panel is told of no step, so it has no formula or mark to show,
/// and it leaves out the labels that say what comes next.
pub fn asking(problem: &Problem, turn: &Turn, area: Area) -> Framed {
    // Its lanes would say whether a watched key has changed, which is the question.
    if problem.panel == Panel::Clients {
        return script::in_lanes(problem, turn.shot, area);
    }
    let scene = after_any_descent(problem.scene(turn.shot));
    let subject = Vec::from_iter(turn.subject.map(|key| (key, Mark::Touched)));
    let pane = Pane {
        // Large buckets have a close-up of one chain, which could be the one that is asked for.
        is_large: problem.panel != Panel::Buckets,
        is_veiled: true,
        latest: problem.step(turn.shot).map(|step| &step.event),
        marks: &subject,
        ..Pane::at_rest(&scene, frame::inside(area))
    };
    framed(problem.panel, &pane, area)
}

/// A skip list's step shows the pointer that a search has turned down. The next question is asked
/// from the level below it.
fn after_any_descent(mut scene: Scene) -> Scene {
    if let Some(Window::SkipList(list)) = scene.window(Slot::Value)
        && list.spot.activity == Activity::Overshooting
    {
        let mut list = list.clone();
        (list.spot.level, list.spot.activity) =
            (list.spot.level.saturating_sub(1), Activity::Searching);
        scene.show(Window::SkipList(list));
    }
    scene
}

/// A step of the explanation, as the main screen would draw it.
pub fn explaining(problem: &Problem, shot: Shot, area: Area) -> Framed {
    let (scene, steps, place) =
        (problem.scene(shot), problem.steps_until(shot), problem.panel.place());
    let caption = problem.caption(shot);
    let own_caption = caption.as_ref().filter(|caption| caption.panel.place() == place);
    let is_own = |window: &Arc<Window>| Some(window.slot()) == place.slot();
    let latest = steps.iter().rfind(|step| step.windows.first().is_some_and(is_own));
    let pane = Pane {
        is_large: true,
        event: problem.step(shot).map(|step| &step.event),
        latest: latest.map(|step| &step.event),
        steps,
        marks: &marks(&scene, steps, caption.as_ref(), place),
        variables: own_caption.map_or(&[], |caption| &caption.variables),
        ..Pane::at_rest(&scene, frame::inside(area))
    };
    framed(problem.panel, &pane, area)
}

fn framed(panel: Panel, pane: &Pane, area: Area) -> Framed {
    let place = panel.place();
    let (title, picture) = (panels::title(place, pane.scene), panels::draw(place, pane));
    let mut framed = Framed::new(Content::Panel(place), area, title, picture);
    framed.title.spans.extend(panels::subject(place, pane));
    framed
}
