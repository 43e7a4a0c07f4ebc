//! Each tower: a cell for each level with its span, over the member and its score.

use ratatui::text::Span;

use super::columns::{Columns, Placed, Style, score_of};
use super::pointers::acts_on_tail;
use super::positions_read;
use crate::narration::steps::{Held, Mark};
use crate::trace::skip_list::{Activity, Pointer, Tower};
use crate::ui::diagram::bars::repeated;
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, signed};
use crate::ui::panels::strip::left_out;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

pub fn add(columns: &Columns, diagram: &mut Diagram) {
    diagram.reserve(columns.reserved());
    for level in columns.levels.clone() {
        let is_current = columns.list.is_searching() && level == columns.list.spot.level;
        let name = Tone::Faint.or_action(is_current).on(msg!("skip-list-level", level = level + 1));
        diagram.text((0, columns.row_of(level)), name).id(Id::of(("level", level)));
    }
    for (members, area) in &columns.gaps {
        diagram.text(area.corner(), left_out(members.len()));
    }
    let read = positions_read(columns.pane);
    for placed in &columns.towers {
        add_tower(columns, placed, mark_of(columns, placed.tower, &read), diagram);
    }
    add_names(columns, diagram);
}

/// The head has no member, and an empty name is a member like any other.
pub fn id_of(tower: &Tower) -> Id {
    Id::of((tower.position > 0).then_some(tower.member))
}

fn mark_of(columns: &Columns, tower: &Tower, read: &[usize]) -> Option<Mark> {
    let (spot, is_next) = (columns.list.spot, columns.list.next_position() == Some(tower.position));
    let is_here = tower.position == spot.position;
    match spot.activity {
        Activity::Overshooting if is_next => Some(Mark::Other),
        Activity::Arrived => is_next.then_some(Mark::Touched),
        Activity::Building | Activity::Built => is_here.then_some(Mark::New),
        Activity::Relinking(_) if is_here => {
            columns.pane.mark_of(&tower.member).or(Some(Mark::Touched))
        }
        Activity::Reading if read.contains(&tower.position) => Some(Mark::Touched),
        Activity::Searching | Activity::Overshooting | Activity::Reading => {
            is_here.then_some(Mark::Touched)
        }
        Activity::Resting | Activity::Mended | Activity::Relinking(_) => None,
    }
}

fn add_tower(columns: &Columns, placed: &Placed, mark: Option<Mark>, diagram: &mut Diagram) {
    let (Placed { tower, base }, style) = (*placed, columns.style);
    let (id, inside) = (id_of(tower), base.inset(style.border(), 0));
    let chip = match tower.position {
        0 => Chip::new(msg!("skip-list-head")).id(id),
        _ => columns.pane.member(&tower.member),
    };
    let stroke = Stroke::of(Tone::of_tint(chip.tint()))
        .or_action(matches!(mark, Some(Mark::New | Mark::Touched)));
    for level in columns.levels_of(tower) {
        let cell = columns.cell(placed, level);
        let span = tower.spans[level].map_or("nil".to_owned(), text::number);
        let is_current = is_current(columns, tower, level);
        if style == Style::Boxes {
            diagram.boxed(cell.inset(0, -1), stroke).id(id.part(level));
            let tone = if tower.spans[level].is_some() { Tone::Plain } else { Tone::Faint };
            let span = format!("{span:^0$}", inside.width as usize);
            diagram
                .text((inside.x, cell.y), if is_current { Tone::Badge } else { tone }.on(span))
                .id(id.part(level));
            continue;
        }
        for (row, words) in (0..style.pitch()).zip([span, String::new()]) {
            let words = format!("{words:^0$}", cell.width as usize);
            let block = match is_current && row == 0 {
                true => vec![Tone::Badge.on(words)],
                false => chip.clone().marked(None).saying(words).sized(cell.width).spans(),
            };
            diagram.text((cell.x, cell.y + row), block).id(id.part((level, row)));
        }
    }
    if style == Style::Boxes {
        diagram.boxed(Area { y: base.y - 1, height: 4, ..base }, stroke).id(id.part("base"));
    }
    let name = match tower.position {
        0 => chip,
        _ => {
            let indent = repeated(" ", (inside.width - chip.width()) / 2);
            chip.marked(mark).saying(indent + &text::name(&tower.member))
        }
    };
    diagram.chip(inside.corner(), name.sized(inside.width));
    if tower.position > 0 && columns.pane.height > style.base_rows() {
        let score = text::clip(&score_of(tower), inside.width as usize);
        diagram
            .centred_text((base.centre().x, base.y + 1), Tone::Plain.on(score))
            .id(id.part("score"));
    }
}

/// Whether a search stands in this cell, or its pointer has just been written.
fn is_current(columns: &Columns, tower: &Tower, level: usize) -> bool {
    let spot = columns.list.spot;
    let position = match spot.activity {
        Activity::Searching
        | Activity::Overshooting
        | Activity::Building
        | Activity::Relinking(Pointer::OutOfNode) => Some(spot.position),
        Activity::Relinking(Pointer::IntoNode | Pointer::AroundNode) => {
            columns.list.position_before()
        }
        _ => None,
    };
    (position, spot.level) == (Some(tower.position), level)
}

/// The code's variables that hold this node, and the tail pointer.
fn names_of(columns: &Columns, tower: &Tower) -> Span<'static> {
    let held = match tower.position {
        0 => Held::Value(Message::verbatim("head")),
        _ => Held::Node(tower.member),
    };
    let holders = columns.pane.variables.iter().filter(|(_, value)| *value == held);
    let mut names: Vec<String> = holders.map(|(name, _)| (*name).to_owned()).collect();
    let is_tail = tower.position > 0 && columns.list.towers[0].previous == Some(tower.position);
    // Beside a half-linked node there is room only for what the step is about.
    let is_far = columns.loose().is_some_and(|loose| loose < columns.list.len);
    names.extend((is_tail && !is_far).then(|| msg!("skip-list-tail").to_string()));
    Tone::Note.or_action(is_tail && acts_on_tail(columns)).on(names.join(", "))
}

/// Under each tower. Where two would overlap, the left one gives way.
fn add_names(columns: &Columns, diagram: &mut Diagram) {
    let (y, mut end) = (columns.style.base_rows(), columns.pane.width);
    for Placed { tower, base } in columns.towers.iter().rev() {
        let names = names_of(columns, tower);
        let width = signed(names.width());
        if columns.loose() == Some(tower.position) {
            let is_last = base.right() + 1 + width > columns.pane.width;
            let at = match base.y + y < columns.reserved().y + columns.pane.height {
                true => ((base.centre().x - width / 2).min(columns.pane.width - width), base.y + y),
                false if is_last => (base.x - 1 - width, base.y + 1),
                false => (base.right() + 1, base.y + 1),
            };
            diagram.text(at, names);
            end = end.min(base.x - 1);
        } else if width > 0 && y < columns.reserved().bottom() {
            let x = (base.centre().x - width / 2).min(end - width).max(0);
            diagram.text((x, y), names);
            end = x - 1;
        }
    }
}
