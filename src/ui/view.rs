//! One frame, from the app's state.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::{Paragraph, Widget};

use super::app::App;
use super::canvas::Canvas;
use super::frame;
use super::layout::{Wishes, arrange};
use super::panels::{self, command, narration, reader, replies, sentence, status};
use crate::narration::steps::{self, Caption, Mark};
use crate::trace::keyspace::KeyEvent;
use crate::trace::table::{TableAction, TableEvent};
use crate::trace::{Event, Label, Panel, Slot, Step, Window};
use crate::workbench::Moment;

/// Draws the whole screen, and returns where the cursor belongs.
pub fn draw(app: &App, buffer: &mut Buffer) -> Option<Position> {
    let moment = app.workbench.moment(&app.viewpoint);
    let step = moment.past.and_then(|past| past.step);
    let told = step.map(|step| steps::caption_of(&step.event, moment.scene.now));
    let wishes = Wishes {
        view: moment.view,
        aside: aside(&moment, told.as_ref()),
        has_narration: app.workbench.lesson_status().is_some_and(|lesson| lesson.is_narrated),
        is_stepping: moment.past.is_some(),
    };
    let places = arrange(buffer.area, &wishes);
    let blank = Canvas {
        width: 0,
        height: 0,
        scene: &moment.scene,
        event: step.map(|step| &step.event),
        latest: None,
        marks: &[],
    };
    let canvas_for = |area: Rect| {
        let inside = frame::inside(area);
        blank.sized(inside.width.into(), inside.height.into())
    };
    if let Some(open) = &app.reader {
        reader::render(open, &canvas_for(places.stage), places.stage, buffer);
    } else {
        for &(view, area) in &places.panes {
            let marks = marks(&moment, told.as_ref(), view);
            let canvas =
                Canvas { latest: latest_in(&moment, view), marks: &marks, ..canvas_for(area) };
            let mut drawing = match view {
                Panel::Replies => replies::draw(app, &moment, &canvas),
                Panel::Code => panels::code::draw(told.as_ref(), &canvas),
                _ => panels::draw(view, &canvas),
            };
            drawing.footer =
                panels::departures::footer(view, &moment, app.lingers()).or(drawing.footer);
            frame::render(
                drawing,
                told.as_ref().is_some_and(|told| told.panel.place() == view),
                area,
                buffer,
            );
        }
        if let Some(area) = places.narration {
            frame::render(narration::draw(app, &moment, &canvas_for(area)), false, area, buffer);
        }
    }
    Paragraph::new(sentence::lines(app, &moment, told.as_ref(), places.sentence.width.into()))
        .render(places.sentence, buffer);
    status::line(app, &moment, places.is_cramped, places.status.width.into())
        .render(places.status, buffer);
    let cursor = command::render(app, &moment, places.command, buffer);
    app.options.look.apply(buffer);
    cursor
}

/// The steps that have happened, as of this moment.
pub(super) fn steps_so_far<'a>(moment: &Moment<'a>) -> &'a [Step] {
    let all = moment.kept.map_or(&[][..], |kept| &kept.film.trace.steps);
    match moment.past {
        Some(past) if past.step.is_some() => all.get(..=past.position).unwrap_or(all),
        _ => all,
    }
}

fn latest_in<'a>(moment: &Moment<'a>, view: Panel) -> Option<&'a Event> {
    let slot = view.slot()?;
    let subject = moment.scene.subject.map(|subject| subject.key);
    let steps = steps_so_far(moment).iter().rev();
    let mut relevant =
        steps.take_while(|step| slot != Slot::Value || step.subject.map(|own| own.key) == subject);
    relevant
        .find(|step| step.windows.iter().any(|window| window.slot() == slot))
        .map(|step| &step.event)
}

/// The panel beyond the main three that the command, or this step of it, is about.
fn aside(moment: &Moment, told: Option<&Caption>) -> Option<Panel> {
    let is_extra = |view: &Panel| matches!(view, Panel::Value | Panel::Clients | Panel::Timers);
    if let Some(view) = told.map(|told| told.panel.place()).filter(is_extra) {
        return Some(view);
    }
    let steps = moment.kept.map_or(&[][..], |kept| &kept.film.trace.steps);
    let moved = |slot: Slot| {
        steps.iter().filter_map(|step| step.windows.first()).any(|window| window.slot() == slot)
    };
    let has_traffic = moment
        .scene
        .window(Slot::Traffic)
        .is_some_and(|window| matches!(window, Window::Traffic(traffic) if traffic.running));
    let candidates = [
        (moved(Slot::Timers), Panel::Timers),
        (moved(Slot::Clients), Panel::Clients),
        (moved(Slot::Value), Panel::Value),
        (has_traffic && told.is_none(), Panel::Traffic),
    ];
    candidates.into_iter().find(|(wanted, _)| *wanted).map(|(_, view)| view)
}

fn marks(moment: &Moment, told: Option<&Caption>, view: Panel) -> Vec<(Label, Mark)> {
    let mut marks: Vec<_> =
        moment.scene.subject.map(|subject| (subject.key, Mark::Touched)).into_iter().collect();
    if let Some(told) = told {
        // A key that moves in one structure stays where it is in the others.
        let is_here = told.panel.place() == view;
        marks.extend(told.marks.iter().filter(|(_, mark)| is_here || *mark != Mark::Moved));
    }
    // The last sample goes on listing a key after its eviction.
    let lists_the_gone =
        view == Panel::Lru && matches!(moment.scene.window(Slot::Order), Some(Window::Pool(_)));
    for step in steps_so_far(moment) {
        match step.event {
            Event::Table(TableEvent { action: TableAction::Linked { key, .. }, .. }) => {
                marks.retain(|&mark| mark != (key, Mark::Evicted));
                marks.push((key, Mark::New))
            }
            Event::Table(TableEvent {
                action: TableAction::KeyMoved { key, from, to }, ..
            }) if from != to && told.is_none() && view == Panel::Buckets => {
                marks.push((key, Mark::Moved))
            }
            Event::Key(KeyEvent::Evicting { key, .. }) if told.is_some() || lists_the_gone => {
                marks.push((key, Mark::Evicted))
            }
            Event::Key(KeyEvent::Expired { key, .. }) if told.is_some() => {
                marks.push((key, Mark::Expired))
            }
            Event::Key(KeyEvent::Released { key, .. }) if !lists_the_gone => {
                marks.retain(|&(marked, mark)| marked != key || mark == Mark::Touched)
            }
            _ => {}
        }
    }
    marks
}
