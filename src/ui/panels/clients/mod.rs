//! Clients as lanes, with time running down, and the keys and channels that they share between them.
//!
//! ```text
//!  alice          balance          bob
//!    ├──── GET ────▶ 100            │
//!    │◀╌╌╌ "100" ╌╌╌╌╌┤             │
//!    │               50 ◀─ SET 50 ──┤
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | `story` | Gathers the records into beats, each of which is about one row |
//! | `lanes` | Chooses the lanes, and places them |
//! | `beats` | Draws one beat |
//! | `present` | Draws what each lane is in the middle of now |
//! | `shelf` | Fits labels into a row |
//! | `list` | Lists every client, for when there are too many for lanes |

mod beats;
mod lanes;
mod list;
mod present;
pub(super) mod shelf;
mod story;

use self::lanes::{Lane, Lanes};
use self::shelf::Shelf;
use self::story::Beat;
use crate::narration::steps::clients::client_name;
use crate::trace::clients::{ClientsWindow, Party, Posture, Shared, client_tint};
use crate::ui::diagram::{Chip, Diagram, Id, Stroke, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{msg, text};

/// From this height, a reply has an arrow of its own.
const REPLY_ARROWS_FROM: i32 = 8;
/// From this height, a blank row shows where another client takes over.
const SPACED_FROM: i32 = 15;
/// Below this height, the history needs every row.
const PRESENT_FROM: i32 = 5;

pub fn draw(window: &ClientsWindow, pane: &Pane) -> Picture {
    let mut summary = vec![msg!("clients-connected", count = window.connected)];
    summary.extend((window.blocked > 0).then(|| msg!("clients-blocked", count = window.blocked)));
    if let Some(first) = window.listed_from {
        return list::draw(window, first, pane, summary);
    }
    let replies = match pane.height {
        REPLY_ARROWS_FROM.. => story::Replies::OwnRow,
        _ => story::Replies::SameRow,
    };
    let beats = story::beats(&window.records, replies);
    let lanes = Lanes::choose(window, &beats, pane);
    if lanes.is_empty() {
        return Picture::new(summary, pane.promise(msg!("promise-clients")));
    }
    summary.push(msg!("clients-one-at-a-time"));
    let hidden = lanes.hidden_clients;
    if hidden == 0 {
        // The lanes count themselves.
        summary.remove(0);
    }
    Picture {
        footer: (hidden > 0).then(|| Tone::Faint.on(msg!("clients-hidden", count = hidden)).into()),
        wants_room: hidden > 0,
        ..Picture::new(summary, diagram(window, &beats, &lanes, pane))
    }
}

fn diagram(window: &ClientsWindow, beats: &[Beat], lanes: &Lanes, pane: &Pane) -> Diagram {
    let present = present::row(window, lanes, pane).filter(|_| pane.height >= PRESENT_FROM);
    let bottom = pane.height - i32::from(present.is_some());
    let latest_turn = beats.last().map(|beat| beat.turn);
    // Each beat that fits, newest first, with the rows from its top to the end of the history.
    let (mut shown, mut rows) = (Vec::new(), 0);
    for (index, beat) in beats.iter().enumerate().rev() {
        let drawn = beats::draw(beat, Some(beat.turn) == latest_turn, lanes, pane);
        let is_handover = beats.get(index + 1).is_some_and(|next| {
            next.turn != beat.turn && next.speaker != beat.speaker && pane.height >= SPACED_FROM
        });
        let needed = rows + drawn.height() + i32::from(is_handover);
        if needed >= bottom && rows > 0 {
            break;
        }
        rows = needed;
        shown.push((beat, drawn, rows));
    }
    let top = if pane.height >= SPACED_FROM && rows + 1 < bottom { 2 } else { 1 };
    let mut diagram = Diagram::new();
    let (earlier, mut tops) = (&beats[..beats.len() - shown.len()], Vec::new());
    for (beat, drawn, from_end) in shown.into_iter().rev() {
        tops.push((top + rows - from_end, beat));
        diagram.include((0, top + rows - from_end), drawn);
    }
    let mut heads = Shelf::new(pane.width);
    for &(lane, x) in &lanes.places {
        let chip = diagram.centred_chip((x, 0), lanes.chip(lane, pane)).area();
        heads.take(chip.x..chip.right());
        let changes = match lane {
            Lane::Client(id) => postures(window, id, earlier, &tops),
            Lane::Shared(_) => vec![(0, Posture::Idle)],
        };
        // It runs on past the last beat, so that an arrow there joins it and does not end it.
        let ends = changes.iter().skip(1).map(|&(y, _)| y).chain([pane.height]);
        for (index, (&(from, posture), to)) in changes.iter().zip(ends).enumerate() {
            if let Some(stroke) = lifeline(posture) {
                diagram.line([(x, from), (x, to.max(from))], stroke).id(Id::of((lane, index)));
            }
        }
    }
    for &(lane, x) in &lanes.places {
        let kind = match lane {
            Lane::Client(_) => continue,
            Lane::Shared(Shared::Key { .. }) => msg!("clients-key"),
            Lane::Shared(Shared::Channel(_)) => msg!("clients-channel"),
        };
        let width = columns(&kind.to_string());
        let [_, before] = heads.beside(x, width);
        // Nearer to another chip, it could be taken for that one's.
        if heads.place([before - 2], width + 2).is_some() {
            diagram.text((before, 0), Tone::Faint.on(kind)).id(Id::of((lane, "kind")));
        }
    }
    present.into_iter().for_each(|present| _ = diagram.include((0, bottom), present));
    diagram
}

/// A client's posture at the top of its lane, and each row at which that changes.
fn postures(
    window: &ClientsWindow,
    id: u64,
    earlier: &[Beat],
    shown: &[(i32, &Beat)],
) -> Vec<(i32, Posture)> {
    let after = |beat: &Beat| Some(beat.parties.iter().rfind(|party| party.id == id)?.posture);
    let later: Vec<_> = shown.iter().filter_map(|&(y, beat)| Some((y, after(beat)?))).collect();
    let now = window.clients.iter().find(|row| row.party.id == id && later.is_empty());
    let first = now.map(|row| row.party.posture).or_else(|| earlier.iter().rev().find_map(after));
    let mut changes = [vec![(0, first.unwrap_or(Posture::Idle))], later].concat();
    changes.dedup_by_key(|(_, posture)| lifeline(*posture));
    changes
}

fn lifeline(posture: Posture) -> Option<Stroke> {
    Some(match posture {
        Posture::Gone => return None,
        Posture::Idle => Stroke::of(Tone::Frame),
        Posture::Blocked { .. } => Stroke::of(Tone::Note).heavy().dashed(),
        Posture::Doomed => Stroke::of(Tone::Bad).heavy(),
        Posture::Queueing { .. } | Posture::Executing { .. } => Stroke::of(Tone::Note).heavy(),
        Posture::Watching | Posture::Listening | Posture::Monitoring | Posture::Tracking => {
            Stroke::of(Tone::Note)
        }
    })
}

fn client_chip(party: &Party) -> Chip {
    Chip::new(client_name(party)).tinted(client_tint(party.id)).id(Id::of(Lane::Client(party.id)))
}

fn shared_chip(shared: Shared, pane: &Pane) -> Chip {
    let chip = match shared {
        Shared::Key { database, key } if database == pane.scene.database => {
            pane.key(&key).marked(None)
        }
        Shared::Key { database, key } => {
            Chip::new(msg!("clients-key-elsewhere", key = key, database = database))
        }
        Shared::Channel(name) => Chip::new(text::name(&name)),
    };
    chip.id(Id::of(shared))
}
