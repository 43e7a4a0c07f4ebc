//! A row for each client: its name, what it is doing and where, its database and its address.

use super::present::doing;
use super::{client_chip, shared_chip};
use crate::narration::steps::clients::phrase;
use crate::trace::clients::ClientsWindow;
use crate::ui::diagram::{Diagram, Id, columns};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg};

pub fn draw(window: &ClientsWindow, first: usize, pane: &Pane, summary: Vec<Message>) -> Picture {
    let rows = &window.clients[..window.clients.len().min(pane.height as usize)];
    let widest = rows.iter().map(|row| client_chip(&row.party).width()).max().unwrap_or(0);
    let name_columns = widest.min(pane.width / 3);
    let mut diagram = Diagram::new();
    for (y, row) in (0..).zip(rows) {
        diagram.chip((0, y), client_chip(&row.party).within(name_columns));
        let (words, tone) = doing(row.party.posture, pane.scene.now)
            .unwrap_or((msg!("clients-is-idle"), Tone::Faint));
        let mut x = diagram.text((name_columns + 1, y), tone.on(words)).area().right() + 1;
        for &(_, shared) in row.ties.iter().flatten() {
            let chip = shared_chip(shared, pane).id(Id::of((row.party.id, shared)));
            if x + chip.width() <= pane.width {
                x = diagram.chip((x, y), chip).area().right() + 1;
            }
        }
        let database = row.party.database;
        let place = match row.address {
            Some(address) => {
                msg!("clients-from-network", database = database, address = phrase(&address))
            }
            None => msg!("clients-typed-here", database = database),
        };
        if x + columns(&place.to_string()) <= pane.width {
            diagram.text_before((pane.width, y), Tone::Faint.on(place));
        }
    }
    let footer = msg!("clients-listed", first = first + 1, last = first + rows.len());
    Picture::new(summary, diagram).with_footer(Tone::Faint.on(footer))
}
