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

/// The array or arrays, without the close-up.
#[derive(Default)]
struct Overview {
    diagram: Diagram,
    wants_room: bool,
    /// It has the words that would otherwise go on the bottom border.
    has_words: bool,
}

pub fn draw(window: &TableWindow, pane: &Pane) -> Picture {
    let table = Table { window, pane };
    let is_relinking =
        pane.is_large && matches!(table.action(), Some(TableAction::PointerWritten { .. }));
    let has_close_up = is_relinking
        || (pane.is_large
            && pane.height >= CLOSE_UP_FROM
            && window.old.is_none()
            && window.len > 0);
    let formula = table.formula().filter(|_| !pane.is_veiled);
    let mut room = pane.area();
    let below = room.cut_bottom(if has_close_up { close_up::ROWS } else { 0 });
    let overview = match &window.old {
        _ if room.height < 2 && is_relinking => Overview::default(),
        Some((old, cursor)) => {
            let (diagram, wants_room) = both_arrays(table, old, *cursor, room);
            Overview { diagram, wants_room, has_words: false }
        }
        None => one_array(table, formula.as_ref(), room),
    };
    // The overview comes first, so that its chips are the ones that glide to the close-up.
    let mut diagram = overview.diagram.centred_in(room);
    if has_close_up {
        diagram.include(below.corner(), close_up::draw(table, below.width, below.height));
    }
    let footer = formula.or(table.promise()).filter(|_| !overview.has_words);
    Picture { footer, wants_room: overview.wants_room, ..Picture::new(table.summary(), diagram) }
}

fn one_array(table: Table, formula: Option<&Line<'static>>, room: Area) -> Overview {
    let view = ArrayView::new(table, &table.window.current, Which::Only);
    // The room above the array is for the hash, where the chains can spare it.
    let headroom = if room.height >= 13 { 2 } else { 1 };
    let roomy = view.hanging(room.width, room.height - headroom).filter(|drawn| {
        drawn.is_whole && drawn.above_focus.is_some() == view.has_focus() && room.height >= 7
    });
    let Some(drawn) = roomy else {
        let (drawn, _) = view.richest(room.width, room.height);
        return Overview { diagram: drawn.diagram, wants_room: !drawn.is_whole, has_words: false };
    };
    let (mut diagram, mut has_words) = (drawn.diagram, false);
    let array = diagram.bounds();
    let above = Area::new(array.x, -headroom, array.width, headroom);
    diagram.reserve(above);
    if let Some((formula, bucket)) = formula.zip(drawn.above_focus) {
        has_words = point_at_bucket(&mut diagram, formula, bucket, above);
    }
    if let Some(promise) = table.promise() {
        diagram.centred_text((diagram.bounds().centre().x, 4), promise);
        has_words = true;
    }
    Overview { diagram, wants_room: false, has_words }
}

/// Writes the formula in `room`, with an arrow to its bucket. Returns whether it fitted.
fn point_at_bucket(
    diagram: &mut Diagram,
    formula: &Line<'static>,
    bucket: Port,
    room: Area,
) -> bool {
    let (width, x) = (width_of(formula), bucket.at.x);
    if width + 4 > (x - room.x).max(room.right() - x) {
        return false;
    }
    let (left, side) =
        if x - room.x >= width + 3 { (x - 3 - width, Side::Right) } else { (x + 4, Side::Left) };
    let words = diagram.text((left, room.y), formula.clone()).area().inset(-1, 0);
    diagram.arrow(words.port(side), bucket.shifted(0, 2 - room.height), Stroke::of(Tone::Action));
    true
}

impl Table<'_> {
    fn promise(self) -> Option<Line<'static>> {
        let is_empty = self.window.len == 0 && self.window.role == Role::Keyspace;
        is_empty.then(|| Tone::Faint.on(msg!("promise-buckets")).into())
    }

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
