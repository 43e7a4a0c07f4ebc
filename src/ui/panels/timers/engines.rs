//! Redlock's five engines, each a box with the client that it has granted the lock to.

use super::client_chip;
use crate::trace::timers::{Deed, TimersEvent, TimersWindow, Voter};
use crate::trace::{Event, Label};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const WIDEST_BOX: i32 = 20;

/// From the richest to the most compact. There are none until Redlock is used.
pub fn forms(timers: &TimersWindow, pane: &Pane) -> Vec<Diagram> {
    if timers.voters.is_empty() {
        return Vec::new();
    }
    let mut counted = boxes(timers, 4, pane);
    let middle = counted.bounds().centre().x;
    counted.centred_text((middle, 4), Tone::Note.on(tally(&timers.voters)));
    vec![counted, boxes(timers, 4, pane), boxes(timers, 3, pane), strip(timers, pane)]
}

/// Who has the most engines that answer, against what a lock takes.
fn tally(voters: &[Voter]) -> Message {
    let (engines, needed) = (voters.len(), voters.len() / 2 + 1);
    let running = voters.iter().filter(|voter| voter.is_running);
    let owners = running.filter_map(|voter| Some(voter.granted?.0));
    let counts =
        owners.clone().map(|owner| (owner, owners.clone().filter(|other| *other == owner).count()));
    match counts.max_by_key(|&(_, count)| count) {
        Some((client, count)) => {
            msg!(
                "timers-majority-tally",
                needed = needed,
                engines = engines,
                client = client,
                count = count
            )
        }
        None => msg!("timers-majority", needed = needed, engines = engines),
    }
}

/// What the step, or at rest the command, did to this engine in particular.
fn deed_on(number: usize, pane: &Pane) -> Option<Deed> {
    let mut deeds = pane.steps.iter().filter_map(|step| match step.event {
        Event::Timers(TimersEvent::Lock { deed, .. }) => Some(deed),
        _ => None,
    });
    match pane.event {
        None => {
            deeds.find(|deed| matches!(deed, Deed::Switched { engine, .. } if *engine == number))
        }
        Some(_) => deeds.next_back().filter(|deed| match *deed {
            Deed::Sent { engine, .. } => engine == Some(number),
            Deed::Unanswered { engine } | Deed::Switched { engine, .. } => engine == number,
            _ => false,
        }),
    }
}

fn boxes(timers: &TimersWindow, rows: i32, pane: &Pane) -> Diagram {
    let voters = &timers.voters;
    let pitch = ((pane.width + 1) / signed(voters.len())).min(WIDEST_BOX + 2);
    let width = pitch - if pitch > 16 { 2 } else { i32::from(pitch > 9) };
    let mut diagram = Diagram::new();
    for (number, voter) in (1..).zip(voters) {
        let area = Area::new(signed(number - 1) * pitch, 0, width, rows);
        let (middle, id) = (area.centre().x, Id::of(("engine", number)));
        let stroke = if voter.is_running { Stroke::PLAIN } else { Stroke::FAINT };
        let deed = deed_on(number, pane);
        diagram.boxed(area, stroke.or_action(deed.is_some())).id(id);
        let title = Some(msg!("timers-engine", number = number).to_string())
            .filter(|title| columns(title) + 4 <= width)
            .unwrap_or_else(|| number.to_string());
        diagram.centred_text((middle, 0), Tone::Strong.on(format!(" {title} "))).id(id);
        let words = match voter.granted {
            _ if !voter.is_running => Tone::Bad.on(msg!("timers-engine-down")),
            None if matches!(deed, Some(Deed::Switched { is_empty: true, .. })) && width > 10 => {
                Tone::Action.on(msg!("timers-engine-restarted"))
            }
            None => Tone::Faint.on(msg!("timers-engine-free")),
            Some((owner, until)) => {
                let chip = owner_chip(owner, timers).id(id.part(owner)).within(width - 2);
                diagram.centred_chip((middle, 1), chip);
                let left =
                    msg!("timers-state-holds", left = text::countdown(until, pane.scene.now));
                if rows > 3 && columns(&left.to_string()) <= width - 2 {
                    diagram.centred_text((middle, 2), Tone::Faint.on(left));
                }
                continue;
            }
        };
        diagram.centred_text((middle, 1), words);
    }
    diagram
}

/// An engine knows only its owner's name, and the timeline has the colour.
fn owner_chip(owner: Label, timers: &TimersWindow) -> Chip {
    let mut known = timers.timeline.iter().map(|span| span.client);
    client_chip(&known.find(|client| *client == owner).unwrap_or(owner))
}

/// One row, with each engine's number before its owner.
fn strip(timers: &TimersWindow, pane: &Pane) -> Diagram {
    let pitch = ((pane.width + 1) / signed(timers.voters.len())).min(WIDEST_BOX);
    let mut diagram = Diagram::new();
    for (number, voter) in (1..).zip(&timers.voters) {
        let tone = Tone::Strong.or_action(deed_on(number, pane).is_some());
        let x = diagram.text((signed(number - 1) * pitch, 0), tone.on(number)).area().right();
        let chip = match voter.granted {
            _ if !voter.is_running => Chip::new(msg!("timers-engine-down")),
            None => Chip::new(msg!("timers-engine-free")),
            Some((owner, _)) => owner_chip(owner, timers),
        };
        diagram.chip((x, 0), chip.sized(pitch - 2));
    }
    diagram
}
