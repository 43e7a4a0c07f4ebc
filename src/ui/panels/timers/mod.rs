//! The lock client: Redlock's engines, who believed they held each lock, and the timing wheel.

mod engines;
mod scale;
mod timeline;
mod track;
mod wheel;

use self::timeline::{Bars, Rows};
use crate::narration::steps::timers::timer_name;
use crate::trace::timers::{Stance, TimersEvent, TimersWindow};
use crate::trace::{Event, Label};
use crate::ui::diagram::{Area, Chip, Diagram};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{msg, text, ungrouped};

/// In a lower panel, bars would change their thickness whenever a client or a timer came.
const THICK_FROM: i32 = 14;

pub fn draw(timers: &TimersWindow, pane: &Pane) -> Picture {
    let overlaps =
        timers.timeline.iter().any(|span| span.stance == Stance::Overlap && span.until.is_none());
    let mut summary = Vec::from_iter(overlaps.then_some(msg!("timers-overlap")));
    let (running, engines) =
        (timers.voters.iter().filter(|voter| voter.is_running).count(), timers.voters.len());
    summary.extend(
        (engines > 0).then(|| msg!("timers-engines-up", running = running, engines = engines)),
    );
    summary
        .extend((timers.wheel.len > 0).then(|| msg!("timers-on-wheel", count = timers.wheel.len)));
    let waiting = timers.wheel.levels.iter().flatten().flat_map(|slot| &slot.first);
    let footer = waiting.min_by_key(|timer| timer.due).filter(|_| !pane.is_veiled).map(|next| {
        let seconds = ungrouped(next.due.ms_since(timers.wheel.origin) as f64 / 1000.0);
        Tone::Faint.on(msg!("timers-next", timer = timer_name(next.task), seconds = seconds)).into()
    });
    let diagram = match stacked(parts(timers, pane), pane) {
        nothing if nothing.height() == 0 => pane.promise(msg!("promise-timers")),
        diagram => diagram,
    };
    Picture { footer, ..Picture::new(summary, diagram) }
}

/// The engines, the timeline and the wheel, each in the richest form that leaves the others room.
fn parts(timers: &TimersWindow, pane: &Pane) -> Vec<Diagram> {
    let (all, live) = (Rows::all(&timers.timeline), Rows::live(&timers.timeline));
    let wheel_moved =
        matches!(pane.event.or(pane.latest), Some(Event::Timers(TimersEvent::Wheel { .. })));
    let is_spoken_of = wheel_moved && (pane.event.is_some() || timers.wheel.len > 0);
    let wheels = match timers.wheel_matters || is_spoken_of {
        true => wheel::forms(&timers.wheel, pane),
        false => Vec::new(),
    };
    let least_wheel = wheels.last().map_or(0, Diagram::height);
    let boxes = engines::forms(timers, pane);
    let least_timeline = live.height(Bars::BARE).min(timeline::LEAST_ROWS);
    let first_within = |forms: &[Diagram], rows: i32| {
        forms.iter().find(|form| form.fits(pane.width, rows)).cloned()
    };
    let mut room = pane.height;
    let boxes = first_within(&boxes, (room - live.height(Bars::BARE)).min(room / 2))
        .or_else(|| first_within(&boxes, room - least_timeline))
        .unwrap_or_default();
    room -= boxes.height();

    // In a low panel, a wheel that has had to make way does not return with each finished lock.
    let rival = if pane.height >= THICK_FROM { &live } else { &all };
    let has_wheel = wheel_moved || rival.height(Bars::CAPTIONED) + least_wheel <= room;
    let for_timeline = room - if has_wheel { least_wheel } else { 0 };
    // Thicker bars say nothing more, so they get only what a rich wheel leaves.
    let spare = room - wheels.first().map_or(0, |richest| richest.height() + 1) - 1;
    let thick = if pane.height >= THICK_FROM { spare } else { 0 };
    let choices = [
        (&all, Bars::THICK, thick),
        (&all, Bars::CAPTIONED, spare),
        (&live, Bars::THICK, thick),
        (&live, Bars::CAPTIONED, for_timeline),
    ];
    let timeline = match choices.into_iter().find(|&(rows, bars, most)| rows.height(bars) <= most) {
        Some((rows, bars, _)) => rows.draw(bars, timers, pane),
        None => live.cut_to(for_timeline).draw(Bars::BARE, timers, pane),
    };
    // A blank row between the parts is worth more than a richer wheel.
    let (left, gaps) = (room - timeline.height(), 1 + i32::from(boxes.height() > 0));
    let wheel = first_within(&wheels, left - gaps).or_else(|| first_within(&wheels, left));
    let wheel = wheel.filter(|_| has_wheel);
    vec![boxes, timeline, wheel.unwrap_or_default()]
}

/// One above another, with the spare rows shared out around them.
fn stacked(mut parts: Vec<Diagram>, pane: &Pane) -> Diagram {
    parts.retain(|part| part.height() > 0);
    let spare = (pane.height - parts.iter().map(Diagram::height).sum::<i32>()).max(0);
    let gap = spare
        .min(1)
        .max(spare / (parts.len() as i32 + 1))
        .min(spare / (parts.len() as i32 - 1).max(1));
    let (mut diagram, mut y) = (Diagram::new(), 0);
    for part in parts {
        let room = Area::new(0, y, pane.width, part.height());
        y = diagram.include((0, 0), part.centred_in(room)).bottom() + gap;
    }
    diagram.centred_in(pane.area())
}

/// In the colour that the client has in the Clients panel.
fn client_chip(name: &Label) -> Chip {
    Chip::new(text::name(name)).tinted(name.tint())
}
