//! A stream: its radix tree, the listpacks that hang from it, and under them each group's cursor
//! and pending entries.

mod action;
mod groups;
mod outline;
mod packs;
mod spelling;
mod tree;
mod twigs;

use self::action::Action;
use self::packs::Shelf;
use self::tree::Spacing;
use crate::trace::stream::StreamWindow;
use crate::ui::diagram::Diagram;
use crate::ui::pane::{Pane, Picture};
use crate::words::msg;

struct View<'a> {
    stream: &'a StreamWindow,
    pane: &'a Pane<'a>,
    action: Action<'a>,
}

/// Which groups a form draws.
#[derive(Clone, Copy, PartialEq)]
enum Readers {
    All,
    /// The one that the command is about, with as many of its consumers as fit.
    One,
    Nobody,
}

pub fn draw(stream: &StreamWindow, pane: &Pane) -> Picture {
    let view = View { stream, pane, action: Action::of(stream, pane) };
    let shelf = Shelf::fitted(&view);
    let form = |spacing, readers| shelf.as_ref().map(|shelf| view.upright(shelf, spacing, readers));
    // Where the tree and the groups do not both fit, the step decides between them.
    let tree_can_go = !stream.groups.is_empty() && !view.action.is_in_tree();
    let diagram = pane.richest(&[
        &|| form(Some(Spacing::Airy), Readers::All),
        &|| form(Some(Spacing::Close), Readers::All),
        &|| form(None, Readers::All).filter(|_| tree_can_go),
        &|| form(None, Readers::One).filter(|_| tree_can_go),
        &|| form(Some(Spacing::Close), Readers::Nobody).filter(|_| !tree_can_go),
        &|| Some(outline::draw(&view)),
    ]);
    let mut summary = vec![
        msg!("stream-entries", count = stream.len),
        msg!("stream-packs", count = stream.pack_count),
    ];
    summary.extend(
        (stream.group_count > 0).then(|| msg!("stream-groups", count = stream.group_count)),
    );
    Picture {
        footer: spelling::footer(&view),
        wants_room: shelf.is_none_or(|shelf| !shelf.is_whole(stream)),
        ..Picture::new(summary, diagram)
    }
}

impl View<'_> {
    fn upright(&self, shelf: &Shelf, tree: Option<Spacing>, readers: Readers) -> Diagram {
        let row = shelf.lay_out(self);
        let mut diagram = tree.map(|spacing| tree::draw(&row, spacing)).unwrap_or_default();
        let gap = i32::from(tree == Some(Spacing::Airy));
        diagram.include((0, packs::HEIGHT), groups::draw(self, &row, readers, gap));
        diagram.include((0, 0), row.diagram);
        diagram
    }
}
