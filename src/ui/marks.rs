//! Which keys a panel marks at a moment, and how.

use crate::narration::steps::{Caption, Mark};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::{TableAction, TableEvent};
use crate::trace::{Event, Label, Panel, Scene, Slot, Step, Window};

const MOST_MARKED: usize = 5;

/// `steps` are the command's so far, and `caption` is that of the step being looked at.
pub fn marks(
    scene: &Scene,
    steps: &[Step],
    caption: Option<&Caption>,
    panel: Panel,
) -> Vec<(Label, Mark)> {
    // After a wait, the scene is still about the last key, but nothing is working on it.
    let is_worked_on = |key: &Label| {
        caption.is_some()
            || steps.iter().any(|step| step.subject.is_some_and(|own| own.key == *key))
    };
    let subject = scene.subject.map(|subject| subject.key).filter(is_worked_on);
    let mut marks = Vec::from_iter(subject.map(|key| (key, Mark::Touched)));
    if let Some(caption) = caption {
        // A key that moves in one structure stays where it is in the others.
        let is_here = caption.panel.place() == panel;
        marks.extend(caption.marks.iter().filter(|(_, mark)| is_here || *mark != Mark::Moved));
    }
    // The last sample goes on listing a key after its eviction.
    let lists_the_gone =
        panel == Panel::Lru && matches!(scene.window(Slot::Order), Some(Window::Pool(_)));
    for step in steps {
        match step.event {
            Event::Table(TableEvent { action: TableAction::Linked { key, .. }, .. }) => {
                marks.retain(|&mark| mark != (key, Mark::Evicted));
                marks.push((key, Mark::New))
            }
            Event::Table(TableEvent {
                action: TableAction::KeyMoved { key, from, to, .. },
                ..
            }) if from != to && caption.is_none() && panel == Panel::Buckets => {
                marks.push((key, Mark::Moved))
            }
            Event::Key(KeyEvent::Evicting { key, .. }) if caption.is_some() || lists_the_gone => {
                marks.push((key, Mark::Evicted))
            }
            Event::Key(KeyEvent::Expired { key, .. }) if caption.is_some() => {
                marks.push((key, Mark::Expired))
            }
            Event::Key(KeyEvent::Released { key, .. }) if !lists_the_gone => {
                marks.retain(|&(marked, mark)| marked != key || mark == Mark::Touched)
            }
            _ => {}
        }
    }
    // A search that is under way has not found its key yet.
    if let Some(Event::Table(TableEvent {
        action:
            TableAction::Hashed { key, .. }
            | TableAction::Compared { key, equal: false, .. }
            | TableAction::Missing { key, .. },
        ..
    })) = caption.and(steps.last()).map(|step| &step.event)
    {
        marks.retain(|mark| *mark != (*key, Mark::Touched));
    }
    // Marks on most of the keys would single out none of them.
    let is_bulk = |kind: Mark| marks.iter().filter(|(_, mark)| *mark == kind).count() > MOST_MARKED;
    let bulk: Vec<Mark> =
        [Mark::New, Mark::Moved].into_iter().filter(|&kind| is_bulk(kind)).collect();
    let is_in_step =
        |mark: &(Label, Mark)| caption.is_some_and(|caption| caption.marks.contains(mark));
    marks.retain(|mark| !bulk.contains(&mark.1) || is_in_step(mark));
    marks
}
