//! One level of the towers, with its links.

use ratatui::text::{Line, Span};

use super::columns::{Columns, MARGIN};
use crate::trace::skip_list::{Activity, SkipListWindow, Tower};
use crate::ui::canvas::spaces;
use crate::ui::theme::Tone;
use crate::words::text;

const BLOCK: &str = "██";
const BLOCK_WIDTH: usize = 2;

pub fn level_row(list: &SkipListWindow, columns: &Columns, level: usize) -> Line<'static> {
    let high_enough = |&index: &usize| columns.towers[index].spans.len() > level;
    let stops: Vec<usize> = (0..columns.towers.len()).filter(high_enough).collect();
    let mut spans = vec![Tone::Faint.on(text::pad(&format!("L{}", level + 1), MARGIN))];
    for (nth, &index) in stops.iter().enumerate() {
        let (tower, next) = (columns.towers[index], stops.get(nth + 1).copied());
        let width: usize =
            (index..next.unwrap_or(columns.towers.len())).map(|at| columns.width_at(at)).sum();
        spans.push(block(list, tower, level));
        spans.push(link(
            list,
            tower,
            next.map(|next| columns.towers[next]),
            level,
            width - BLOCK_WIDTH,
        ));
    }
    spans.into()
}

/// The part of the towers between `level` and the one below.
pub fn row_between(list: &SkipListWindow, columns: &Columns, level: usize) -> Line<'static> {
    let mut spans = vec![spaces(MARGIN)];
    for (index, tower) in columns.towers.iter().enumerate() {
        spans.push(if tower.spans.len() > level {
            tone_of(list, tower).on(BLOCK)
        } else {
            spaces(BLOCK_WIDTH)
        });
        spans.push(spaces(columns.width_at(index) - BLOCK_WIDTH));
    }
    spans.into()
}

fn tone_of(list: &SkipListWindow, tower: &Tower) -> Tone {
    match list.spot.activity {
        Activity::Building | Activity::Built | Activity::Relinking(_)
            if tower.position == list.spot.position =>
        {
            Tone::New
        }
        _ => Tone::Faint,
    }
}

fn block(list: &SkipListWindow, tower: &Tower, level: usize) -> Span<'static> {
    let is_here = (tower.position, level) == (list.spot.position, list.spot.level);
    match list.spot.activity {
        Activity::Overshooting if is_here && level > 0 => Tone::Touched.on("▼ "),
        Activity::Searching | Activity::Overshooting | Activity::Reading if is_here => {
            Tone::Touched.on("▶ ")
        }
        _ => tone_of(list, tower).on(BLOCK),
    }
}

/// Heavy where the search went, and dashed where it leads to a tower that is not shown. Several
/// links that the search followed can so become one, which bears their sum.
fn link(
    list: &SkipListWindow,
    from: &Tower,
    shown_next: Option<&Tower>,
    level: usize,
    width: usize,
) -> Span<'static> {
    let Some(span) = from.spans[level] else { return Tone::Faint.on("─nil") };
    let target = shown_next.map(|next| next.position);
    let arrives = target == Some(from.position + span as usize);
    let mut hops = list.path.iter().filter(|hop| list.is_searching() && hop.level == level);
    let was_followed = hops.clone().any(|hop| hop.from == from.position)
        && hops.any(|hop| Some(hop.from + hop.span) == target);
    let is_refused = list.spot.activity == Activity::Overshooting
        && (from.position, level) == (list.spot.position, list.spot.level);
    let (tone, stroke, tip) = match (was_followed, arrives) {
        (true, true) => (Tone::Moved, "━", "▶"),
        (true, false) => (Tone::Moved, "╍", "▶"),
        (false, _) if is_refused => (Tone::Expired, "─", "✗"),
        (false, true) => (Tone::Plain, "─", "›"),
        (false, false) => (Tone::Faint, "╌", "╌"),
    };
    let members = target
        .filter(|_| arrives || was_followed)
        .map(|target| (target - from.position).to_string());
    let label = members.filter(|label| label.len() < width).unwrap_or_default();
    let strokes = width - 1 - label.len();
    tone.on([&stroke.repeat(strokes.div_ceil(2)), &label, &stroke.repeat(strokes / 2), tip].concat())
}
