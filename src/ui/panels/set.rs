//! What an intersection or a difference has decided so far, to go under the set being searched.

use super::strip::{Cell, Strip};
use crate::trace::Event;
use crate::trace::set::SetEvent;
use crate::ui::diagram::{Diagram, Id, columns};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::msg;

const LONGEST_CHIP: i32 = 14;

/// Nothing while a search is under way: the panel then has that to show.
pub fn verdicts(pane: &Pane) -> Option<Diagram> {
    let Event::Set(SetEvent::Judged { .. } | SetEvent::Combined { .. }) = pane.steps.last()?.event
    else {
        return None;
    };
    let rows = [
        (true, Tone::Good.on(msg!("set-panel-kept"))),
        (false, Tone::Faint.on(msg!("set-panel-left-out"))),
    ];
    let (mut diagram, mut judged) = (Diagram::new(), 0);
    for (y, (wanted, name)) in (0..).zip(rows) {
        let cells: Vec<Cell> = (pane.steps.iter())
            .filter_map(|step| match step.event {
                Event::Set(SetEvent::Judged { member, kept, .. }) if kept == wanted => {
                    let id = Id::of((member, "judged"));
                    let chip = pane.member(&member).id(id).within(LONGEST_CHIP);
                    Some(Cell::new(id).chip(if kept { chip } else { chip.tinted(None) }))
                }
                _ => None,
            })
            .collect();
        judged += cells.len();
        let strip = Strip { focus: cells.len().saturating_sub(1), ..Strip::of(cells) };
        diagram.include((0, y), strip.bare(pane.width - columns(&name.content) - 6).at((0, 0)));
        diagram.text_before((-1, y), name);
    }
    (judged > 0).then_some(diagram)
}
