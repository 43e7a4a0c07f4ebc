//! The foot of the lanes: who stands in line at each key or channel, and what each client is doing.

use super::client_chip;
use super::lanes::{Lane, Lanes};
use super::shelf::Shelf;
use crate::trace::Timestamp;
use crate::trace::clients::{ClientsWindow, Crowd, Posture, Tie};
use crate::ui::diagram::{Diagram, Id, bars, columns};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// `None` if nobody is in the middle of anything.
pub fn row(window: &ClientsWindow, lanes: &Lanes, pane: &Pane) -> Option<Diagram> {
    let (mut diagram, mut shelf) = (Diagram::new(), Shelf::new(pane.width));
    for crowd in &window.crowds {
        let Some(x) = lanes.column(Lane::Shared(crowd.at)) else { continue };
        // With as many of their names as there is room for.
        for line in (0..=crowd.first.len()).rev().map(|named| line_up(crowd, named)) {
            let (width, room) = (line.width(), 3 * lanes.room_at(x) / 2 + 6);
            if width <= room
                && let Some(start) = shelf.place([shelf.centred(x, width)], width)
            {
                // The spaces between the names must hide the lanes too.
                diagram.text((start, 0), bars::repeated(" ", width));
                diagram.include((start, 0), line);
                break;
            }
        }
    }
    for party in &lanes.parties {
        let lane = Lane::Client(party.id);
        let (Some(x), Some((words, tone))) =
            (lanes.column(lane), doing(party.posture, pane.scene.now))
        else {
            continue;
        };
        let width = columns(&words.to_string());
        if let Some(start) = shelf.place([shelf.centred(x, width)], width) {
            diagram.text((start, 0), tone.on(words)).id(Id::of((lane, "doing")));
        }
    }
    (diagram.height() > 0).then_some(diagram)
}

/// `in line: ann bob +3`.
fn line_up(crowd: &Crowd, named: usize) -> Diagram {
    let heading = match crowd.tie {
        Tie::Waits => msg!("clients-in-line"),
        Tie::Watches => msg!("clients-watched-by"),
        Tie::Listens => msg!("clients-listeners"),
        Tie::Tracks => msg!("clients-tracked-by"),
    };
    let (mut diagram, id) = (Diagram::new(), Id::of((crowd.tie, crowd.at)));
    let mut x = diagram.text((0, 0), Tone::Note.on(heading)).id(id).area().right() + 1;
    for party in &crowd.first[..named] {
        x = diagram.chip((x, 0), client_chip(party).id(id.part(party.id))).area().right() + 1;
    }
    let rest = match crowd.total - named {
        0 => return diagram,
        count if named == 0 => text::number(count),
        count => format!("+{}", text::number(count)),
    };
    diagram.text((x, 0), Tone::Note.on(rest));
    diagram
}

pub fn doing(posture: Posture, now: Timestamp) -> Option<(Message, Tone)> {
    let words = match posture {
        Posture::Idle | Posture::Gone => return None,
        Posture::Doomed => return Some((msg!("clients-doomed"), Tone::Bad)),
        Posture::Blocked { until: None } => msg!("clients-is-blocked"),
        Posture::Blocked { until: Some(until) } => {
            msg!("clients-is-blocked-for", left = text::countdown(until, now))
        }
        Posture::Queueing { queued } => msg!("clients-is-queueing", count = queued),
        Posture::Executing { left } => msg!("clients-is-executing", count = left),
        Posture::Watching => msg!("clients-is-watching"),
        Posture::Listening => msg!("clients-is-listening"),
        Posture::Monitoring => msg!("clients-is-monitoring"),
        Posture::Tracking => msg!("clients-is-tracking"),
    };
    Some((words, Tone::Note))
}
