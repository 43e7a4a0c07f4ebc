//! A stream: its radix tree, the listpacks that hang from it, and under them each group's cursor
//! and pending entries.

mod action;
mod cells;
mod groups;
mod outline;
mod shelf;
mod spelling;
mod tree;
mod twigs;

use self::action::Action;
use self::shelf::{Row, Shelf};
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

/// How the tree is drawn above the listpacks, if at all, and which groups are drawn below.
type Form = (Option<Spacing>, Readers);

const WITH_EVERYTHING: [Form; 3] = [
    (Some(Spacing::Grand), Readers::All),
    (Some(Spacing::Airy), Readers::All),
    (Some(Spacing::Close), Readers::All),
];

pub fn draw(stream: &StreamWindow, pane: &Pane) -> Picture {
    let view = View { stream, pane, action: Action::of(stream, pane) };
    let shelf = Shelf::fitted(&view);
    let is_whole = shelf.as_ref().is_some_and(|shelf| shelf.is_whole(stream));
    let row = shelf.filter(|_| is_whole || pane.is_large).map(|shelf| shelf.lay_out(&view));
    let upright = row.as_ref().and_then(|row| {
        let forms = WITH_EVERYTHING.iter().chain(view.lesser_forms());
        let mut drawn = forms.map(|&form| (view.upright(row, form), form.1 != Readers::Nobody));
        drawn.find(|(diagram, _)| diagram.fits(pane.width, pane.height))
    });
    let has_groups = upright.as_ref().is_some_and(|(_, has_groups)| *has_groups);
    let has_pending = has_groups && row.is_some_and(|row| groups::draws_pending(&view, &row));
    let diagram = upright.map_or_else(|| outline::draw(&view), |(diagram, _)| diagram);
    let mut summary = vec![
        msg!("stream-entries", count = stream.len),
        msg!("stream-packs", count = stream.pack_count),
    ];
    summary.extend(
        (stream.group_count > 0).then(|| msg!("stream-groups", count = stream.group_count)),
    );
    Picture {
        footer: spelling::footer(&view, has_pending),
        wants_room: !is_whole,
        ..Picture::new(summary, diagram.centred_in(pane.area()))
    }
}

impl View<'_> {
    /// Where the tree and the groups do not both fit, the command decides between them.
    fn lesser_forms(&self) -> &'static [Form] {
        match self.stream.groups.is_empty() || self.action.in_log().is_some() {
            true => &[(Some(Spacing::Close), Readers::Nobody)],
            false => &[(None, Readers::All), (None, Readers::One)],
        }
    }

    fn upright(&self, row: &Row, (tree, readers): Form) -> Diagram {
        let mut diagram = tree.map(|spacing| tree::draw(row, spacing)).unwrap_or_default();
        let gap = i32::from(tree.is_some_and(|spacing| spacing != Spacing::Close));
        diagram.include((0, 0), row.diagram.clone());
        diagram.include((0, cells::HEIGHT), groups::draw(self, row, readers, gap));
        if gap > 0 && self.stream.groups.is_empty() {
            diagram.include((0, cells::HEIGHT), row.captions.clone());
        }
        diagram
    }
}
