//! The skip list: towers, the links between them with their spans, and a search's path.

mod columns;
mod links;

use ratatui::text::{Line, Span};

use self::columns::{Columns, GAP, HEAD_WIDTH, MARGIN};
use crate::engine::number::format_double;
use crate::narration::steps::Mark;
use crate::trace::skip_list::{Activity, SkipListWindow, Tower};
use crate::ui::canvas::{Canvas, Drawing, fit, marked};
use crate::ui::theme::Tone;
use crate::words::text::{self, number, plural};

const LEGEND: &str = "The number on a link is its span: how many members it moves ahead. \
                      A dict beside the towers maps each member to its score.";
const FOLLOWED: &str = "spans followed: ";

pub fn draw(list: &SkipListWindow, canvas: &Canvas) -> Drawing {
    let levels = list.towers.first().map_or(1, |head| head.spans.len());
    let columns = Columns::choose(list, canvas.width);
    let mut captions = captions(list, &columns);
    captions.truncate(canvas.height.saturating_sub(levels.min(3)).max(1));
    let room = canvas.height.saturating_sub(captions.len()).max(1);
    // A list too high for the pane shows the levels around the one being worked on.
    let lowest = list.spot.level.saturating_sub(room / 2).min(levels.saturating_sub(room));
    let rows_between = if 4 * levels < room { 2 } else { usize::from(2 * levels <= room + 1) };
    let mut lines = Vec::new();
    for level in (lowest..levels.min(lowest + room)).rev() {
        lines.push(links::level_row(list, &columns, level));
        let between = links::row_between(list, &columns, level);
        lines.extend(vec![between; if level > 0 { rows_between } else { 0 }]);
    }
    lines.extend(captions);
    let legend = canvas.paragraph(LEGEND, Tone::Faint);
    if lines.len() + legend.len() < canvas.height {
        lines.push(Line::default());
        lines.extend(legend);
    }
    let summary = vec!["skiplist".to_owned(), plural(list.len, "member"), plural(levels, "level")];
    Drawing { footer: footer(list, canvas.width), ..Drawing::new("Value", summary, lines) }
}

/// Each tower's member, score and rank.
fn captions(list: &SkipListWindow, columns: &Columns) -> Vec<Line<'static>> {
    let room = columns.width - 1;
    let row = |title: &str, caption: &dyn Fn(&Tower) -> Span<'static>| -> Line<'static> {
        let mut spans = fit(vec![Tone::Faint.on(title)], MARGIN + HEAD_WIDTH);
        spans.extend(columns.has_gap_after(0).then(|| Tone::Faint.on(GAP)));
        for (index, tower) in columns.towers.iter().enumerate().skip(1) {
            spans.extend(fit(vec![caption(tower)], columns.width));
            spans.extend(columns.has_gap_after(index).then(|| Tone::Faint.on(GAP)));
        }
        spans.into()
    };
    let name =
        |tower: &Tower| marked(&text::name(&tower.member), mark_of(list, tower).as_slice(), room);
    vec![
        row("   head", &name),
        row("score", &|tower| Span::raw(text::clip(&format_double(tower.score), room))),
        row("rank", &|tower| Tone::Faint.on(text::clip(&(tower.position - 1).to_string(), room))),
    ]
}

fn mark_of(list: &SkipListWindow, tower: &Tower) -> Option<Mark> {
    let is_next = Some(tower.position) == list.next_position();
    match list.spot.activity {
        Activity::Overshooting if is_next => Some(Mark::Other),
        Activity::Arrived => is_next.then_some(Mark::Touched),
        _ if tower.position != list.spot.position => None,
        Activity::Resting | Activity::Mended => None,
        Activity::Building | Activity::Built | Activity::Relinking(_) => Some(Mark::New),
        Activity::Searching | Activity::Overshooting | Activity::Reading => Some(Mark::Touched),
    }
}

/// The coin flips of a new tower, or the sum that a search has reached.
fn footer(list: &SkipListWindow, width: usize) -> Option<Line<'static>> {
    let total = number(list.spot.position);
    Some(match list.spot.activity {
        Activity::Resting | Activity::Mended | Activity::Reading => return None,
        Activity::Building | Activity::Built | Activity::Relinking(_) => {
            let stopped = list.spot.activity == Activity::Built;
            let last = if stopped { "tails" } else { "?" };
            let flips = Tone::New.on("heads ".repeat(list.spot.level));
            vec![Span::raw("coin: "), flips, Tone::Strong.on(last)].into()
        }
        Activity::Searching | Activity::Overshooting | Activity::Arrived => {
            let sum = sum_within(list, width.saturating_sub(FOLLOWED.len() + total.len() + 2));
            vec![Span::raw(format!("{FOLLOWED}{sum}")), Tone::Strong.on(total)].into()
        }
    })
}

/// `3 + 3 + 1 = `, without its earliest terms if it is too long.
fn sum_within(list: &SkipListWindow, columns: usize) -> String {
    let terms: Vec<String> = list.path.iter().map(|hop| number(hop.span)).collect();
    let from = |first: usize| {
        format!("{}{} = ", if first > 0 { "… + " } else { "" }, terms[first..].join(" + "))
    };
    (0..terms.len().saturating_sub(1))
        .map(from)
        .find(|sum| text::width(sum) <= columns)
        .unwrap_or_default()
}
