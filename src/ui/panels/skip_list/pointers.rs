//! The pointers between towers, as the window has them: half-written ones too.

use super::columns::{Columns, Placed};
use super::positions_read;
use super::towers::id_of;
use crate::trace::Event;
use crate::trace::skip_list::{Activity, Hop, Pointer, SkipListEvent, Tower};
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, signed};
use crate::ui::theme::Tone;

/// The pointers of a half-linked node bend, and each takes the first free column for that. So they
/// come after the straight ones, and in the order in which they nest from left to right.
pub fn add(columns: &Columns, diagram: &mut Diagram) {
    let (read, loose) = (positions_read(columns.pane), columns.loose());
    let mut pointers: Vec<(&Placed, Option<usize>)> = Vec::new();
    for placed in &columns.towers {
        pointers.extend(
            columns.levels_of(placed.tower).map(Some).chain([None]).map(|level| (placed, level)),
        );
    }
    pointers.sort_by_key(|&(Placed { tower, .. }, level)| {
        let to = level.map_or(tower.previous, |level| target(tower, level));
        match level {
            _ if loose.is_none() => (0, 0),
            None if loose == Some(tower.position) => (1, 0),
            Some(level) if loose == to => (2, signed(level)),
            Some(level) if loose == Some(tower.position) => (3, -signed(level)),
            None if loose == to => (4, 0),
            _ => (0, 0),
        }
    });
    for (placed, level) in pointers {
        let Some(level) = level else {
            add_backward(columns, placed, &read, diagram);
            continue;
        };
        add_forward(columns, placed, level, &read, diagram);
        add_from_gap(columns, placed, level, diagram);
    }
}

/// Whether the step wrote or followed the tail pointer.
pub fn acts_on_tail(columns: &Columns) -> bool {
    matches!(
        columns.pane.latest,
        Some(Event::SkipList(
            SkipListEvent::StartedAtEnd { tail: Some(_) }
                | SkipListEvent::Relinked {
                    pointer: Pointer::BackIntoNode | Pointer::BackAroundNode,
                    after: None,
                    ..
                }
        ))
    )
}

fn forward_stroke(
    columns: &Columns,
    from: usize,
    to: usize,
    level: usize,
    read: &[usize],
) -> Stroke {
    let spot = columns.list.spot;
    let (here, is_level) = (spot.position, level == spot.level);
    let is_acted_on = match spot.activity {
        Activity::Overshooting if is_level && from == here => {
            return Stroke::of(Tone::Note).dashed();
        }
        Activity::Searching | Activity::Overshooting | Activity::Arrived => {
            columns.list.path.contains(&Hop { from, level, span: to - from })
        }
        Activity::Relinking(Pointer::OutOfNode) => is_level && from == here,
        Activity::Relinking(Pointer::IntoNode) => is_level && to == here,
        Activity::Relinking(Pointer::AroundNode) => is_level && from < here && here < to,
        Activity::Building => is_level && (from == here || to == here),
        Activity::Built => from == here || to == here,
        Activity::Mended => from <= here && here < to,
        Activity::Reading => level == 0 && read.windows(2).any(|pair| pair == [to, from]),
        Activity::Resting | Activity::Relinking(_) => false,
    };
    Stroke::PLAIN.or_action(is_acted_on)
}

fn target(tower: &Tower, level: usize) -> Option<usize> {
    Some(tower.position + (*tower.spans.get(level)?)? as usize)
}

fn add_forward(
    columns: &Columns,
    placed: &Placed,
    level: usize,
    read: &[usize],
    diagram: &mut Diagram,
) {
    let Some(to) = target(placed.tower, level) else { return };
    let (cell, id) = match (columns.tower_at(to), columns.gap_at(to)) {
        (Some(other), _) => (columns.cell(other, level), id_of(other.tower)),
        (None, Some(gap)) => (dots(columns, gap, level, diagram), Id::of("gap")),
        (None, None) => return,
    };
    let stroke = forward_stroke(columns, placed.tower.position, to, level, read);
    let from = columns.cell(placed, level).port(Side::Right);
    diagram.arrow(from, cell.port(Side::Left), stroke).id(id_of(placed.tower).part((level, id)));
}

/// Stands for the towers of a gap on one level.
fn dots(columns: &Columns, gap: Area, level: usize, diagram: &mut Diagram) -> Area {
    diagram.text((gap.centre().x, columns.row_of(level)), Tone::Faint.on("…")).area()
}

/// The pointer into a tower, if it comes from one that is left out.
fn add_from_gap(columns: &Columns, placed: &Placed, level: usize, diagram: &mut Diagram) {
    let position = placed.tower.position;
    let reaches = |other: &Placed| {
        other.tower.position < position
            && target(other.tower, level).is_some_and(|to| to >= position)
    };
    if columns.loose() == Some(position) || columns.towers.iter().any(reaches) {
        return;
    }
    if let Some((_, gap)) = columns.gaps.iter().rfind(|(members, _)| members.start < position) {
        let from = dots(columns, *gap, level, diagram).port(Side::Right);
        let arrow =
            diagram.arrow(from, columns.cell(placed, level).port(Side::Left), Stroke::PLAIN);
        arrow.id(id_of(placed.tower).part((level, "from a gap")));
    }
}

fn add_backward(columns: &Columns, placed: &Placed, read: &[usize], diagram: &mut Diagram) {
    let (spot, from) = (columns.list.spot, placed.tower.position);
    let Some(to) = placed.tower.previous.filter(|_| from > 0) else { return };
    let (base, id) = match (columns.tower_at(to), columns.gap_at(to)) {
        (Some(other), _) => (other.base, id_of(other.tower)),
        (None, Some(gap)) => (gap, Id::of("gap")),
        (None, None) => return,
    };
    let is_acted_on = match spot.activity {
        Activity::Relinking(Pointer::BackOutOfNode) => from == spot.position,
        Activity::Relinking(Pointer::BackIntoNode | Pointer::BackAroundNode) | Activity::Mended => {
            from == spot.position + 1
        }
        Activity::Built => from == spot.position || to == spot.position,
        Activity::Reading => read.windows(2).any(|pair| pair == [to, from]),
        _ => false,
    };
    let stroke = Stroke::PLAIN.or_action(is_acted_on);
    let arrow = diagram.arrow(placed.base.port(Side::Left), base.port(Side::Right), stroke);
    arrow.id(id_of(placed.tower).part(("previous", id)));
}
