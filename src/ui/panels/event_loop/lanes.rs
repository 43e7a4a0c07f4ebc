//! A row for each client: who ran and who waited, and how long its replies took.

use ratatui::text::{Line, Span};

use crate::narration::steps::event_loop::{command, time};
use crate::trace::event_loop::{Chart, Doing, Lane, MILLISECOND, Nanos, Timing};
use crate::ui::diagram::{Chip, Diagram, Stroke, bars, columns};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

pub const WAITING: &str = "•";
pub const TRAVELLING: &str = "╌";
const LONGEST_CHIP: i32 = 12;
const NOTE_COLUMNS: i32 = 25;
/// A narrower panel has no notes.
const NOTES_FROM: i32 = 56;
/// The latencies beside a lane, where they have no chart of their own.
const SMALL_CHART_COLUMNS: i32 = 10;

/// The columns that all the rows share.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Where a lane begins, and how long it is.
    pub left: i32,
    length: i32,
    pub width: i32,
}

/// What falls into each of `count` columns. None is left out, and none is empty.
fn in_columns<T>(cells: &[T], count: i32) -> impl Iterator<Item = &[T]> {
    let count = if cells.is_empty() { 0 } else { count.max(0) as usize };
    (0..count).map(move |column| {
        let start = column * cells.len() / count;
        &cells[start..((column + 1) * cells.len() / count).max(start + 1)]
    })
}

impl Grid {
    pub fn new(lanes: &[Lane], width: i32) -> Self {
        let longest = lanes.iter().map(|lane| columns(&text::name(&lane.name))).max();
        let left = (longest.unwrap_or(0) + 2).min(LONGEST_CHIP) + 1;
        let notes = if width >= NOTES_FROM { NOTE_COLUMNS + 2 } else { 0 };
        Self { left, length: (width - left - notes).max(0), width }
    }

    fn chip(self, lane: &Lane) -> Chip {
        Chip::new(text::name(&lane.name)).tinted(lane.tint).sized(self.left - 1)
    }

    pub fn lanes(self, chart: &Chart, lanes: &[Lane], notes_latency: bool) -> Diagram {
        let span = match chart.ago >= MILLISECOND {
            // A narrow border may have no room to say so.
            _ if self.width < NOTES_FROM && chart.timing != Timing::Measured => {
                msg!("loop-axis-modelled", time = time(chart.span))
            }
            true => msg!("loop-axis-ago", time = time(chart.span), ago = time(chart.ago)),
            false => Message::verbatim(time(chart.span)),
        };
        let first_runners = first_runners(lanes, self.length);
        self.rows(lanes, span, msg!("loop-axis-lanes"), |lane| {
            let cells = in_columns(&lane.cells, self.length).zip(&first_runners);
            let cells = cells.map(|(cells, first)| cell(cells, lane, *first));
            let latency = || match notes_latency && lane.worst > 0 {
                true => {
                    let mut line = columns_of(lane, chart, SMALL_CHART_COLUMNS);
                    line.extend([Span::raw(" "), worst(lane)]);
                    line
                }
                false => Line::default(),
            };
            (cells.collect(), state(lane).map_or_else(latency, Line::from))
        })
    }

    pub fn latencies(self, chart: &Chart, lanes: &[Lane]) -> Diagram {
        let span = Message::verbatim(time(chart.latency_span));
        self.rows(lanes, span, msg!("loop-axis-latency"), |lane| {
            let note = Line::from_iter((lane.worst > 0).then(|| worst(lane)));
            (columns_of(lane, chart, self.length), note)
        })
    }

    /// Each lane's drawing and its note, above an axis.
    fn rows(
        self,
        lanes: &[Lane],
        span: Message,
        title: Message,
        row: impl Fn(&Lane) -> (Line<'static>, Line<'static>),
    ) -> Diagram {
        let (mut diagram, right) = (Diagram::new(), self.left + self.length);
        let mut y = 0;
        for lane in lanes {
            let (drawing, note) = row(lane);
            diagram.chip((0, y), self.chip(lane));
            diagram.text((self.left, y), drawing);
            diagram.text((right + 2, y), note);
            y += 1;
        }
        diagram.line([(self.left, y), (right - 1, y)], Stroke::of(Tone::Frame));
        diagram.text((self.left, y), Tone::Frame.on("└"));
        diagram.text((right - 1, y), Tone::Frame.on("┘"));
        diagram.centred_text((self.left + self.length / 2, y), Tone::Faint.on(format!(" {span} ")));
        diagram.text((right + 2, y), Tone::Faint.on(title));
        diagram
    }
}

/// For each column in which several clients ran, the one that ran first.
fn first_runners(lanes: &[Lane], count: i32) -> Vec<Option<&Lane>> {
    let mut rows: Vec<_> = lanes.iter().map(|it| (it, in_columns(&it.cells, count))).collect();
    let column = |_| {
        let starts = rows.iter_mut().filter_map(|(lane, row)| {
            Some((row.next()?.iter().position(|&cell| cell == Doing::Running)?, *lane))
        });
        let starts: Vec<(usize, &Lane)> = starts.collect();
        let first = starts.iter().min_by_key(|(start, _)| *start);
        first.filter(|_| starts.len() > 1).map(|&(_, lane)| lane)
    };
    (0..count).map(column).collect()
}

/// A run that fills only part of its column takes one half of it, so that two clients that share a
/// column do not seem to run at once.
fn cell(cells: &[Doing], lane: &Lane, first_runner: Option<&Lane>) -> Span<'static> {
    let is_late = match first_runner {
        Some(first) => !std::ptr::eq(first, lane),
        None => cells.last() == Some(&Doing::Running),
    };
    let is_whole = first_runner.is_none() && cells.iter().all(|&cell| cell == Doing::Running);
    match cells.iter().max().unwrap_or(&Doing::Nothing) {
        Doing::Running if is_whole => Tone::Tinted(lane.tint).on("█"),
        Doing::Running => Tone::Tinted(lane.tint).on(if is_late { "▐" } else { "▌" }),
        Doing::Waiting => Tone::Bad.on(WAITING),
        Doing::Travelling => Tone::Wire.on(TRAVELLING),
        Doing::Nothing => Span::raw(" "),
    }
}

fn state(lane: &Lane) -> Option<Span<'static>> {
    let words = command(&lane.request.command);
    let name = text::clip(words.split(' ').next().unwrap_or_default(), 7);
    Some(match (lane.doing, lane.finished) {
        ((Doing::Running, _), _) => Tone::Strong.on(msg!("loop-note-running", command = name)),
        ((Doing::Waiting, since), _) => {
            Tone::Bad.on(msg!("loop-note-waiting", command = name, time = time(since)))
        }
        (_, Some((count, took))) => {
            Tone::Good.on(msg!("loop-note-finished", count = count, time = time(took)))
        }
        _ => return None,
    })
}

fn worst(lane: &Lane) -> Span<'static> {
    Tone::Plain.on(msg!("loop-note-worst", time = time(lane.worst)))
}

/// A column for each slice of time, on one scale for all the lanes. A client's usual latency stays
/// low in the row, so that a rise has room to show.
fn columns_of(lane: &Lane, chart: &Chart, count: i32) -> Line<'static> {
    let all = || chart.lanes.iter().flat_map(|lane| &lane.latencies).copied().filter(|&it| it > 0);
    let top = all().max().unwrap_or(0).max(8 * all().min().unwrap_or(0));
    let column = |latencies: &[Nanos]| match latencies.iter().copied().max() {
        Some(worst @ 1..) => {
            Tone::Tinted(lane.tint).on(bars::column_cell(worst as u64, top as u64, 0, 1))
        }
        _ => Span::raw(" "),
    };
    in_columns(&lane.latencies, count).map(column).collect()
}
