//! One array of buckets, in the richest form that fits.

use super::{Table, histogram};
use crate::trace::table::{ArrayWindow, Linking, Side, TableAction};
use crate::ui::diagram::{Area, Diagram, Id, Stroke};
use crate::ui::pane::first_shown;
use crate::ui::panels::parts::chains::{Chain, Chains, Drawn};
use crate::ui::theme::Tone;

/// A bucket's number and two names.
const SLICE_COLUMNS: i32 = 34;
const BLOCKS_FROM_WIDTH: i32 = 20;

pub(super) struct ArrayView<'a> {
    table: Table<'a>,
    array: &'a ArrayWindow,
    side: Side,
    chains: Vec<Chain>,
    /// The index in `chains` of the bucket that the window is built around.
    centre: usize,
}

impl<'a> ArrayView<'a> {
    pub fn new(table: Table<'a>, array: &'a ArrayWindow, side: Side) -> Self {
        let focus = table.window.focus.hash as usize % array.size;
        let is_picked = match table.action() {
            Some(
                TableAction::ResizeBegan { .. }
                | TableAction::ResizeEnded { .. }
                | TableAction::CursorAdvanced { .. },
            ) => false,
            Some(TableAction::KeyMoved { .. } | TableAction::Scanned { .. }) => true,
            Some(TableAction::Linked { .. }) => side != Side::Old,
            _ => table.hashed().is_some_and(|(_, searched)| {
                side == Side::Only || (searched == Side::Old) == (side == Side::Old)
            }),
        };
        let cursor =
            table.window.old.as_ref().filter(|_| side == Side::Old).map(|(_, cursor)| *cursor);
        let describe = |(bucket, chain): (usize, &crate::trace::table::ChainWindow)| Chain {
            id: Id::of((array.size, bucket)),
            heading: bucket.to_string(),
            tone: (if cursor == Some(bucket) { Tone::Note } else { Tone::Faint })
                .or_action(is_picked && bucket == focus),
            len: chain.len,
            shows_nil: is_picked
                && bucket == focus
                && matches!(table.action(), Some(TableAction::Missing { .. })),
            skipped: chain.skipped,
            chips: chain.nodes.iter().map(|node| table.chip(&node.key)).collect(),
        };
        let chains = (array.first..).zip(&array.chains).map(describe).collect();
        Self { table, array, side, chains, centre: focus.saturating_sub(array.first) }
    }

    pub fn has_focus(&self) -> bool {
        self.chains.iter().any(|chain| chain.tone == Tone::Action)
    }

    fn of<'c>(&self, chains: &'c [Chain]) -> Chains<'c> {
        let is_two_way = self.table.window.linking == Linking::BothWays;
        Chains { chains, link: Stroke { is_two_way, ..Stroke::PLAIN }, is_listed: false }
    }

    fn whole(&self) -> Option<Chains<'_>> {
        (self.chains.len() == self.array.size).then(|| self.of(&self.chains))
    }

    pub fn hanging(&self, width: i32, height: i32) -> Option<Drawn> {
        self.whole()?.hanging(width, height)
    }

    /// With how coarse the form is: 0 if it has every bucket with names, 1 with blocks, 2 if it
    /// has only some buckets.
    pub fn richest(&self, width: i32, height: i32) -> (Drawn, u8) {
        let named =
            [self.hanging(width, height), self.whole().and_then(|all| all.rows(width, height))];
        let mut named: Vec<Drawn> = named.into_iter().flatten().collect();
        if !named.is_empty() {
            return (
                named.swap_remove(named.iter().position(|drawn| drawn.is_whole).unwrap_or(0)),
                0,
            );
        }
        let has_slice = i32::from(height >= 5);
        let blocks = self
            .whole()
            .filter(|_| width >= BLOCKS_FROM_WIDTH)
            .and_then(|all| all.blocks(width, height - has_slice));
        let rank = if blocks.is_some() { 1 } else { 2 };
        let room = Area::new(0, 0, width, height);
        let (mut diagram, rest) = match blocks {
            Some(blocks) => above(blocks.diagram, room),
            None if self.side != Side::Only || height < 4 => (Diagram::new(), room),
            None if width >= 2 * SLICE_COLUMNS => {
                let left = Area { width: width / 2 - 3, ..room };
                let chart = histogram::draw(self.table.window, left.width, height).centred_in(left);
                (chart, Area::new(width / 2, 0, width - width / 2, height))
            }
            None => above(histogram::draw(self.table.window, width, (height - 3).max(3)), room),
        };
        diagram.include((0, 0), self.slice(rest.width, rest.height).centred_in(rest));
        diagram.reserve(room);
        (Drawn { diagram, is_whole: false, above_focus: None }, rank)
    }

    /// As many buckets around the focus as fit, with names.
    fn slice(&self, width: i32, height: i32) -> Diagram {
        let stacks = 1_usize << (width / SLICE_COLUMNS).max(1).ilog2();
        let room = (stacks * height.max(0) as usize).min(self.chains.len());
        let first = first_shown(self.chains.len(), room, self.centre);
        let chains = self.of(&self.chains[first..first + room]);
        chains.rows(width, height).map(|drawn| drawn.diagram).unwrap_or_default()
    }
}

/// `diagram` at the top of `room`, and the room that is left under it.
fn above(diagram: Diagram, room: Area) -> (Diagram, Area) {
    let rows = diagram.height() + i32::from(room.height - diagram.height() > 3);
    let rest = Area::new(0, rows, room.width, (room.height - rows).max(0));
    (diagram.centred_in(Area { height: 0, ..room }), rest)
}
