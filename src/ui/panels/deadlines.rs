//! Redis's table of deadlines: the keys that are dead but still there, and the last sample.
//! Where the dead keys are too many to list, the large panel charts them over time.

use super::parts::grid::{self, Band, Cell, Style};
use super::parts::history::{self, Series, Timeline};
use crate::narration::steps::Mark;
use crate::trace::Figure;
use crate::trace::expiry::{Deadline, DeadlinesWindow, ExpiryChart};
use crate::ui::diagram::{Area, Diagram, bars};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

pub fn draw(window: &DeadlinesWindow, pane: &Pane) -> Picture {
    let mode = if window.sampling { msg!("deadlines-sampling") } else { msg!("deadlines-passive") };
    let summary = vec![mode, msg!("deadlines-count", count = window.len)];
    let has_room = pane.is_large && pane.height >= history::LEAST_ROWS && window.skipped == 0;
    let can_list_all = (1..=window.keys.len()).contains(&window.len);
    if let Some(chart) = window.chart.as_ref().filter(|_| has_room && !can_list_all) {
        return Picture::new(summary, over_time(chart, window.dead, pane));
    }
    if window.len == 0 {
        return Picture::new(summary, pane.promise(msg!("promise-deadlines")));
    }
    let rows = 1 + i32::from(pane.height >= 8);
    let (grid, is_cut) = grid::stacked(&bands(window, pane), pane.width, pane.height - rows);
    let mut diagram = grid.centred_in(Area::new(0, rows, pane.width, pane.height - rows));
    diagram.include((0, 0), dead_share(window, pane.width));
    Picture { wants_room: is_cut, ..Picture::new(summary, diagram) }
}

fn over_time(chart: &ExpiryChart, dead_now: Figure, pane: &Pane) -> Diagram {
    let (dead, work): (Vec<u64>, Vec<u64>) =
        chart.columns.iter().map(|column| (u64::from(column.dead), u64::from(column.work))).unzip();
    let work_now = Figure::Exact(chart.latest_work as usize);
    let both = [
        series(msg!("deadlines-chart-dead"), Tone::Expired, dead, dead_now, chart.estimated_from),
        series(msg!("deadlines-chart-work"), Tone::Note, work, work_now, None),
    ];
    let timeline = Timeline { seconds: (chart.span_ms + 500) / 1000, changes: Vec::new() };
    history::stacked(&both, &timeline, pane.width, pane.height)
}

fn series(
    name: Message,
    tone: Tone,
    values: Vec<u64>,
    latest: Figure,
    estimated_from: Option<usize>,
) -> Series {
    let top = values.iter().copied().max().unwrap_or(0);
    let is_estimate = estimated_from
        .and_then(|from| values.get(from..))
        .is_some_and(|rough| rough.contains(&top));
    let peak =
        if is_estimate { Figure::Estimate(top as usize) } else { Figure::Exact(top as usize) };
    let figures = vec![msg!("history-latest", count = latest), msg!("history-peak", count = peak)];
    Series { name, figures, tone, values, top, top_label: text::number(top.max(1)) }
}

/// A bar of all the keys with a TTL, on which the dead ones are solid.
fn dead_share(window: &DeadlinesWindow, width: i32) -> Diagram {
    let (Figure::Exact(dead) | Figure::Estimate(dead)) = window.dead;
    let words = match (dead, width >= 56) {
        (0, _) => Tone::Faint.on(msg!("deadlines-dead", dead = window.dead, count = window.len)),
        (_, true) => Tone::Expired.on(format!(
            "† {}",
            msg!("deadlines-dead-long", dead = window.dead, count = window.len)
        )),
        (_, false) => Tone::Expired
            .on(format!("† {}", msg!("deadlines-dead", dead = window.dead, count = window.len))),
    };
    let mut diagram = Diagram::new();
    let start = (diagram.text((0, 0), words).area().right() + 1).max(if width >= 56 {
        width / 2
    } else {
        0
    });
    diagram.text(
        (start, 0),
        bars::meter(dead as u64, window.len as u64, width - start, Tone::Expired),
    );
    diagram
}

fn bands(window: &DeadlinesWindow, pane: &Pane) -> [Band; 2] {
    let now = pane.scene.now;
    let most = window
        .keys
        .iter()
        .chain(&window.last_sample)
        .map(|key| text::seconds_left(key.deadline, now))
        .max()
        .unwrap_or(0);
    let cell = |key: &Deadline, was_caught: bool| {
        let (chip, amount) =
            (pane.key(&key.key), Some((text::seconds_left(key.deadline, now), most)));
        match (key.deadline <= now, was_caught) {
            (true, true) => Cell {
                chip: chip.marked(Mark::Expired).stale(true),
                figure: Tone::Expired.on(msg!("deadlines-gone")),
                amount,
            },
            (true, false) => Cell {
                chip: chip.marked(Mark::Expired),
                figure: Tone::Expired.on(msg!("deadlines-is-dead")),
                amount,
            },
            _ => Cell { chip, figure: Tone::Plain.on(text::countdown(key.deadline, now)), amount },
        }
    };
    // In a small table the sample is every key, and would only repeat it.
    let has_sample = window.sampling
        && window.skipped == 0
        && (window.len > window.last_sample.len() || pane.height >= 14);
    let sample = if has_sample { &window.last_sample[..] } else { &[] };
    let (due, alive): (Vec<Deadline>, Vec<Deadline>) =
        sample.iter().partition(|key| key.deadline <= window.sampled_at);
    let sampled =
        due.iter().map(|key| cell(key, true)).chain(alive.iter().map(|key| cell(key, false)));
    [
        Band {
            heading: Tone::Strong.on(msg!("deadlines-table")),
            cells: window.keys.iter().map(|key| cell(key, false)).collect(),
            len: window.len,
            styles: &[Style::Boxed, Style::Airy, Style::Metered, Style::Inline],
        },
        Band {
            heading: Tone::Strong.on(msg!(
                "deadlines-sample",
                due = due.len(),
                count = sample.len()
            )),
            cells: sampled.collect(),
            len: sample.len(),
            styles: &[Style::Metered, Style::Inline],
        },
    ]
}
