//! A chained hash table: the array with its chains, and the hash that picks a bucket.
//!
//! Keys have names while they fit, then are blocks of colour, and then a histogram.

mod array;
mod close_up;
mod histogram;

use ratatui::text::Line;

use self::array::ArrayView;
use crate::trace::table::{ArrayWindow, Role, Side as Which, TableAction, TableWindow};
use crate::trace::{Event, Label};
use crate::ui::diagram::{Area, Chip, Diagram, Port, Side, Stroke, width_of};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, ungrouped};

/// From this height a large panel always has a close-up of one chain.
const CLOSE_UP_FROM: i32 = 17;

/// A table, and what the command has done in it so far.
#[derive(Clone, Copy)]
struct Table<'a> {
    window: &'a TableWindow,
    pane: &'a Pane<'a>,
}

pub fn draw(window: &TableWindow, pane: &Pane) -> Picture {
    let table = Table { window, pane };
    let mut picture = Picture::new(table.summary(), Diagram::new());
    let is_relinking =
        pane.is_large && matches!(table.action(), Some(TableAction::PointerWritten { .. }));
    let formula = table.formula().filter(|_| !pane.is_veiled);
    let mut room = pane.area();
    if is_relinking
        || (pane.is_large && pane.height >= CLOSE_UP_FROM && window.old.is_none() && window.len > 0)
    {
        room.height = (room.height - close_up::ROWS).max(0);
        picture.diagram.include(
            (0, room.height),
            close_up::draw(table, pane.width, pane.height - room.height),
        );
    }
    let (mut diagram, mut is_said_inside) = (Diagram::new(), false);
    match &window.old {
        _ if room.height < 2 && is_relinking => {}
        Some((old, cursor)) => {
            (diagram, picture.wants_room) = both_arrays(table, old, *cursor, room)
        }
        None => {
            let view = ArrayView::new(table, &window.current, Which::Only);
            // The room above the array is for the hash, where the chains can spare it.
            let headroom = if room.height >= 13 { 2 } else { 1 };
            let roomy = view.hanging(room.width, room.height - headroom).filter(|drawn| {
                drawn.is_whole
                    && drawn.above_focus.is_some() == view.has_focus()
                    && room.height >= 7
            });
            let has_headroom = roomy.is_some();
            let drawn = roomy.unwrap_or_else(|| view.richest(room.width, room.height).0);
            (diagram, picture.wants_room) = (drawn.diagram, !drawn.is_whole);
            if has_headroom {
                let array = diagram.bounds();
                diagram.reserve(Area::new(array.x, -headroom, array.width, headroom));
                let has_room = |(formula, port): &(Line, Port)| {
                    width_of(formula) + 4 <= (port.at.x - array.x).max(array.right() - port.at.x)
                };
                if let Some((formula, port)) =
                    formula.clone().zip(drawn.above_focus).filter(has_room)
                {
                    let is_left = port.at.x - array.x >= width_of(&formula) + 3;
                    let x =
                        if is_left { port.at.x - 3 - width_of(&formula) } else { port.at.x + 4 };
                    let words = diagram.text((x, -headroom), formula).area().inset(-1, 0);
                    diagram.arrow(
                        words.port(if is_left { Side::Right } else { Side::Left }),
                        port.shifted(0, 2 - headroom),
                        Stroke::of(Tone::Action),
                    );
                    is_said_inside = true;
                }
            }
            if window.len == 0 && window.role == Role::Keyspace && has_headroom {
                let middle = diagram.bounds().centre().x;
                diagram.centred_text((middle, 4), Tone::Faint.on(msg!("promise-buckets")));
                is_said_inside = true;
            }
        }
    }
    // The overview comes first, so that its chips are the ones that glide to the close-up.
    diagram = diagram.centred_in(room);
    diagram.include((0, 0), picture.diagram);
    let promise = (window.len == 0 && window.role == Role::Keyspace)
        .then(|| Tone::Faint.on(msg!("promise-buckets")).into());
    let footer = formula.or(promise).filter(|_| !is_said_inside);
    Picture { diagram, footer, ..picture }
}

impl Table<'_> {
    fn chip(self, key: &Label) -> Chip {
        if self.window.role == Role::Keyspace { self.pane.key(key) } else { self.pane.member(key) }
    }

    fn own(self, event: &Event) -> Option<&TableAction> {
        match event {
            Event::Table(event) if event.role == self.window.role => Some(&event.action),
            _ => None,
        }
    }

    /// What the step being looked at does in this table.
    fn action(&self) -> Option<&TableAction> {
        self.own(self.pane.event?)
    }

    fn actions_so_far(&self) -> impl Iterator<Item = &TableAction> {
        self.pane.steps.iter().rev().filter_map(|step| self.own(&step.event))
    }

    /// The key that was hashed to the bucket in view, and the array that was searched last.
    fn hashed(&self) -> Option<(Label, Which)> {
        self.actions_so_far().find_map(|action| match *action {
            TableAction::Hashed { key, hash, side, .. } if hash == self.window.focus.hash => {
                Some((key, side))
            }
            _ => None,
        })
    }

    fn formula(&self) -> Option<Line<'static>> {
        let TableWindow { function, focus, current, old, .. } = self.window;
        let (key, side) = match self.action() {
            Some(&TableAction::KeyMoved { key, .. }) => (key, Which::New),
            // A key that was hashed before this resize began has not moved yet.
            _ => self.hashed().filter(|&(_, side)| old.is_none() || side != Which::Only)?,
        };
        let size =
            old.as_ref().filter(|_| side == Which::Old).map_or(current.size, |(old, _)| old.size);
        let (function, size, bucket) =
            (*function, ungrouped(size), ungrouped(focus.hash as usize % size));
        let forms = [
            msg!(
                "buckets-formula-long",
                function = function,
                key = key,
                hash = ungrouped(focus.hash),
                size = size.clone(),
                bucket = bucket.clone()
            ),
            msg!(
                "buckets-formula",
                function = function,
                key = key,
                size = size.clone(),
                bucket = bucket.clone()
            ),
            msg!("buckets-formula-short", size = size, bucket = bucket),
        ];
        let room =
            if self.pane.width >= 60 { self.pane.width / 2 - 4 } else { self.pane.width - 3 };
        forms
            .into_iter()
            .map(|form| Line::from(Tone::Action.on(form)))
            .find(|line| width_of(line) <= room)
    }

    fn summary(&self) -> Vec<Message> {
        let TableWindow { role, len, function, longest_chain, current, .. } = self.window;
        let mut summary = Vec::new();
        match role {
            Role::Value => summary.extend(
                self.pane
                    .scene
                    .subject
                    .and_then(|subject| subject.holds)
                    .map(|(_, encoding)| Message::verbatim(encoding)),
            ),
            Role::Keyspace if self.pane.scene.database != 0 => {
                summary.push(msg!("buckets-database", number = self.pane.scene.database))
            }
            Role::Keyspace => {}
        }
        summary.push(match (role, self.pane.width >= 50) {
            (Role::Keyspace, true) => msg!("buckets-keys-in", keys = *len, size = current.size),
            (Role::Value, _) => msg!("buckets-entries-in", keys = *len, size = current.size),
            _ => msg!("buckets-keys-in-short", keys = *len, size = current.size),
        });
        summary
            .push(msg!("buckets-load", load = format!("{:.2}", *len as f64 / current.size as f64)));
        summary.extend((*len > 0).then(|| msg!("buckets-longest", length = *longest_chain)));
        summary.push(Message::verbatim(*function));
        summary
    }
}

/// During a resize. Returns whether keys are left out.
fn both_arrays(table: Table, old: &ArrayWindow, cursor: usize, room: Area) -> (Diagram, bool) {
    let new = &table.window.current;
    let views = [ArrayView::new(table, old, Which::Old), ArrayView::new(table, new, Which::New)];
    let lay_out = |rooms: [Area; 2]| {
        let (mut diagram, mut coarseness, mut is_cut) = (Diagram::new(), 0, false);
        for (index, (view, room)) in views.iter().zip(rooms).enumerate() {
            let (drawn, rank) = view.richest(room.width, room.height - 1);
            let heading = match (index, room.width >= 40) {
                (0, true) => msg!("buckets-old", size = old.size, keys = old.keys, cursor = cursor),
                (0, false) => msg!("buckets-old-short", size = old.size),
                (_, true) => msg!("buckets-new", size = new.size, keys = new.keys),
                (_, false) => msg!("buckets-new-short", size = new.size),
            };
            let width = drawn.diagram.width();
            let x = room.x
                + if room.width == rooms[1].width && room.x == rooms[1].x - rooms[0].x {
                    (room.width - width).max(0) / 2
                } else {
                    0
                };
            diagram.text(
                (x, room.y),
                Tone::Strong.on(crate::words::text::clip(
                    &format!("{heading} "),
                    room.width.max(0) as usize,
                )),
            );
            // The rule ties the columns of one array together.
            diagram.line(
                [(x, room.y), (x + width.min(room.width) - 1, room.y)],
                Stroke::of(Tone::Frame),
            );
            diagram.include((0, 0), drawn.diagram.at((x, room.y + 1)));
            diagram.reserve(room);
            (coarseness, is_cut) = (coarseness + rank, is_cut || !drawn.is_whole);
        }
        (coarseness, diagram, is_cut)
    };
    let Area { width, height, .. } = room;
    let left = if width < 60 {
        width / 2
    } else if old.size < new.size {
        width * 7 / 20
    } else {
        width * 13 / 20
    };
    let beside = lay_out([
        Area::new(0, 0, left - 1, height),
        Area::new(left + 1, 0, width - left - 1, height),
    ]);
    let stacked = lay_out([
        Area::new(0, 0, width, height / 2),
        Area::new(0, height / 2, width, height - height / 2),
    ]);
    let is_stacked =
        stacked.0 < beside.0 || (stacked.0 == beside.0 && (height >= 16 || width < 36));
    let (_, diagram, is_cut) = if is_stacked && height >= 6 { stacked } else { beside };
    (diagram, is_cut)
}
