//! An intset: the sorted array, the bytes of each member, and what a search has left of it.

use std::cmp::Ordering;
use std::ops::Range;

use ratatui::text::Line;

use super::listpack::strip::{Cell, Strip, hex, showing, strip};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::intset::{IntsetEvent, IntsetWindow};
use crate::ui::canvas::{Canvas, Drawing, LONGEST_NAME, marked};
use crate::ui::theme::Tone;
use crate::words::text::{bytes, plural};

/// The bar of candidates is no longer than this.
const BAR_COLUMNS: usize = 32;

/// A way to show a member's bytes.
type Spelling = fn(&[u8]) -> String;

pub fn draw(set: &IntsetWindow, canvas: &Canvas) -> Drawing {
    let focus = set.focus.as_ref().map_or(0, |focus| focus.index.min(set.len.saturating_sub(1)));
    let above = canvas.sized(canvas.width, canvas.height.saturating_sub(1));
    let draw_strip = |spell: Option<Spelling>| {
        let members = (set.first..).zip(&set.members);
        let cells: Vec<Cell> =
            members.map(|(index, &member)| cell(set, index, member, spell, canvas)).collect();
        strip(&cells, focus.saturating_sub(set.first), &above)
    };
    // The bytes make a widening visible, but not at the price of hiding members.
    let spell: Spelling = if set.width < 8 { hex } else { |bytes| hex(bytes).replace(' ', "") };
    let spelled = Some(draw_strip(Some(spell)))
        .filter(|strip| strip.shown.len() == set.len && strip.has_edges);
    let Strip { mut lines, shown, .. } = spelled.unwrap_or_else(|| draw_strip(None));
    lines.extend(candidates(set, canvas).map(|range| search_line(range, set.len, canvas)));
    let summary = vec![
        "intset".to_owned(),
        format!("{} B each", set.width),
        plural(set.len, "member"),
        bytes(set.total_bytes),
    ];
    let part = showing("members", set.first + shown.start..set.first + shown.end, set.len);
    Drawing {
        footer: part.map(|text| Tone::Faint.on(text).into()),
        ..Drawing::new("Value", summary, lines)
    }
}

/// Only while a search is being stepped through: afterwards, no member should look ruled out.
fn candidates<'a>(set: &'a IntsetWindow, canvas: &Canvas) -> Option<&'a Range<usize>> {
    let is_searching = matches!(canvas.event, Some(Event::Intset(_)));
    set.focus.as_ref().filter(|_| is_searching)?.candidates.as_ref()
}

fn mark(canvas: &Canvas) -> Option<Mark> {
    match canvas.latest? {
        Event::Intset(IntsetEvent::Halved { order: Ordering::Equal, .. }) => Some(Mark::Touched),
        Event::Intset(IntsetEvent::Halved { .. }) => Some(Mark::Other),
        Event::Intset(IntsetEvent::Inserted { .. }) => Some(Mark::New),
        Event::Intset(IntsetEvent::Removed { .. }) => Some(Mark::Moved),
        _ => None,
    }
}

fn cell(
    set: &IntsetWindow,
    index: usize,
    member: i64,
    spell: Option<Spelling>,
    canvas: &Canvas,
) -> Cell {
    let is_focus = set.focus.as_ref().is_some_and(|focus| focus.index == index);
    let is_ruled_out = candidates(set, canvas).is_some_and(|range| !range.contains(&index));
    let name = match mark(canvas).filter(|_| is_focus) {
        Some(mark) => marked(&member.to_string(), &[mark], LONGEST_NAME),
        // The extra column keeps the boxes still while the mark moves among them.
        None if is_ruled_out => Tone::Stale.on(format!("░{member}")),
        None => Tone::Plain.on(format!(" {member}")),
    };
    let spelled = spell.map(|spell| spell(&member.to_le_bytes()[..set.width]));
    let shaded = spelled.map(|text| if is_ruled_out { "░".repeat(text.len()) } else { text });
    Cell::new([name].into_iter().chain(shaded.map(|text| Tone::Faint.on(text))))
}

fn search_line(range: &Range<usize>, len: usize, canvas: &Canvas) -> Line<'static> {
    let columns = BAR_COLUMNS.min(canvas.width / 2);
    let start = range.start * columns / len.max(1);
    let end = if range.is_empty() { start } else { (range.end * columns).div_ceil(len) };
    Line::from(vec![
        Tone::Faint.on("░".repeat(start)),
        Tone::Accent.on("█".repeat(end - start)),
        Tone::Faint.on("░".repeat(columns - end)),
        Tone::Strong.on(format!(" {} left", plural(range.len(), "candidate"))),
    ])
}
