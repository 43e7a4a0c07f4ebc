//! A skip list: towers, their real pointers with their spans, and the way that a search took.

mod columns;
mod pointers;
mod towers;

use ratatui::text::Span;

use self::columns::{Columns, Style};
use super::strip::value_steps;
use crate::trace::Event;
use crate::trace::skip_list::{Activity, SkipListEvent, SkipListWindow};
use crate::ui::diagram::Diagram;
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// A longer sum would not fit on the border.
const TERMS_SHOWN: usize = 8;

pub fn draw(list: &SkipListWindow, pane: &Pane) -> Picture {
    let drawn = |style| {
        let columns = Columns::new(list, pane, style);
        let mut diagram = Diagram::new();
        towers::add(&columns, &mut diagram);
        pointers::add(&columns, &mut diagram);
        diagram
    };
    let has_rows = |style: Style| style.rows_for(list) <= pane.height;
    let shown = |style| Columns::new(list, pane, style).towers.len();
    let is_whole = shown(Style::Blocks) > list.len;
    // Boxes are wider, and are not worth hiding many members for.
    let enough = if is_whole { list.len + 1 } else { (shown(Style::Blocks) * 3).div_ceil(4) };
    let suits_boxes = has_rows(Style::Boxes) && shown(Style::Boxes) >= enough;
    let diagram = pane.richest(&[
        &|| suits_boxes.then(|| drawn(Style::Boxes)),
        &|| has_rows(Style::TallBlocks).then(|| drawn(Style::TallBlocks)),
        &|| Some(drawn(Style::Blocks)),
    ]);
    let summary = vec![
        Message::verbatim("skiplist"),
        msg!("value-members", members = list.len),
        msg!("value-levels", levels = list.levels()),
    ];
    let footer = footer(list, pane).map(Into::into);
    Picture { footer, wants_room: !is_whole, ..Picture::new(summary, diagram) }
}

/// The spans that a search has added up, or the coin flips of a new tower.
fn footer(list: &SkipListWindow, pane: &Pane) -> Option<Span<'static>> {
    let words = match list.spot.activity {
        Activity::Built => msg!("skip-list-coins", heads = list.spot.level),
        _ if list.is_searching() && !list.path.is_empty() => {
            let passed: usize = list.path.iter().map(|hop| hop.span).sum();
            let terms: Vec<String> = list.path.iter().map(|hop| text::number(hop.span)).collect();
            match terms.len() {
                2..=TERMS_SHOWN => msg!("skip-list-sum", sum = terms.join(" + "), passed = passed),
                _ => msg!("skip-list-passed", passed = passed),
            }
        }
        _ if pane.is_large => return Some(Tone::Faint.on(msg!("skip-list-key"))),
        _ => return None,
    };
    Some(Tone::Action.on(words))
}

/// The positions that the range now being read has reached, the latest first.
fn positions_read(pane: &Pane) -> Vec<usize> {
    let read = value_steps(pane).map_while(|(event, _)| match event {
        Event::SkipList(SkipListEvent::Read { rank, .. }) => Some(rank + 1),
        _ => None,
    });
    read.collect()
}
