//! A row of time for each client of each lock, and one more wherever their beliefs overlap.

use ratatui::text::{Line, Span as Text};

use crate::trace::timers::{Span, Stance, TimersWindow};
use crate::trace::{Label, Timestamp};
use crate::ui::canvas::{Canvas, fit, spaces};
use crate::ui::theme::Tone;
use crate::words::text::{countdown, duration, name, squeeze, width};

/// The picture starts at this scale, so that the first seconds do not fill the whole row.
const LEAST_SPAN_MS: i64 = 10_000;
const NAME_COLUMNS: usize = 12;
/// For `holds, 30s left`; a narrow panel does without.
const STATE_COLUMNS: usize = 16;
const OVERLAP: &str = "OVERLAP";

type Cell = (&'static str, Tone);

const HOLDS: Cell = ("█", Tone::Good);
const BELIEVES: Cell = ("▒", Tone::Expired);
const WAITS: Cell = ("·", Tone::Strong);
const CRASHES: Cell = ("✗", Tone::Bad);
const ORPHANED: Cell = ("┄", Tone::Plain);
const OVERLAPS: Cell = ("▲", Tone::Bad);

pub fn legend() -> Line<'static> {
    let entries = [(HOLDS, " holds  "), (BELIEVES, " lease over  "), (WAITS, " waits")];
    entries
        .into_iter()
        .flat_map(|((sign, tone), meaning)| [tone.on(sign), Tone::Faint.on(meaning)])
        .collect()
}

struct Row {
    lock: Label,
    /// Empty for the row of overlaps.
    client: Label,
    spans: Vec<Span>,
}

impl Row {
    fn is_overlap(&self) -> bool {
        self.spans[0].stance == Stance::Overlap
    }

    fn ended(&self) -> Timestamp {
        self.spans
            .iter()
            .map(|span| span.until.unwrap_or(Timestamp::NEVER))
            .max()
            .unwrap_or_default()
    }

    fn title(&self) -> String {
        if self.is_overlap() { OVERLAP.to_owned() } else { name(&self.client) }
    }
}

/// Lock by lock, and client by client, in the order they came.
fn rows(spans: &[Span]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for &span in spans {
        match rows.iter_mut().find(|row| (row.lock, row.client) == (span.lock, span.client)) {
            Some(row) => row.spans.push(span),
            None => rows.push(Row { lock: span.lock, client: span.client, spans: vec![span] }),
        }
    }
    rows.sort_by_key(|row| (spans.iter().position(|span| span.lock == row.lock), row.is_overlap()));
    rows
}

pub fn rows_wanted(spans: &[Span]) -> usize {
    rows(spans).len() + usize::from(!spans.is_empty())
}

struct Scale {
    start: Timestamp,
    span_ms: i64,
    columns: usize,
}

impl Scale {
    fn column(&self, time: Timestamp) -> usize {
        let ms = time.ms_since(self.start).clamp(0, self.span_ms);
        (i128::from(ms) * (self.columns as i128 - 1) / i128::from(self.span_ms)) as usize
    }
}

pub fn lines(timers: &TimersWindow, canvas: &Canvas) -> Vec<Line<'static>> {
    let (mut rows, now) = (rows(&timers.timeline), canvas.scene.now);
    let all_rows = rows.len();
    while rows.len() >= canvas.height.max(1) {
        let stalest =
            (0..rows.len()).min_by_key(|&place| (rows[place].ended(), rows[place].is_overlap()));
        rows.remove(stalest.unwrap_or(0));
    }
    let Some(start) = rows.iter().map(|row| row.spans[0].from).min() else { return Vec::new() };
    let widest =
        |text: &dyn Fn(&Row) -> String| rows.iter().map(|row| width(&text(row))).max().unwrap_or(0);
    let most = NAME_COLUMNS.min(canvas.width / 5);
    let (lock_columns, name_columns) =
        (widest(&|row| name(&row.lock)).min(most) + 3, widest(&Row::title).min(most) + 1);
    let state_columns = if canvas.width >= 60 { STATE_COLUMNS + 1 } else { 0 };
    let columns = canvas.width.saturating_sub(lock_columns + name_columns + state_columns).max(1);
    let scale = Scale { start, span_ms: now.ms_since(start).max(LEAST_SPAN_MS), columns };

    let mut lines = Vec::new();
    for (place, row) in rows.iter().enumerate() {
        let opens_group = place == 0 || rows[place - 1].lock != row.lock;
        let mut line = fit(
            Vec::from_iter(opens_group.then(|| canvas.key(&row.lock, lock_columns - 1))),
            lock_columns,
        );
        let tone = if row.is_overlap() { Tone::Bad } else { Tone::Strong };
        line.extend(fit(vec![tone.on(squeeze(&row.title(), name_columns - 1))], name_columns));
        line.extend(bar(row, &scale, now));
        line.extend([spaces(1), state(row, now)].into_iter().filter(|_| state_columns > 0));
        lines.push(line.into());
    }
    let hidden =
        (all_rows > rows.len()).then(|| Tone::Faint.on(format!("+{} more", all_rows - rows.len())));
    let mut last = fit(Vec::from_iter(hidden), lock_columns + name_columns);
    last.push(axis(&scale, timers.wheel.origin));
    lines.push(last.into());
    lines
}

fn bar(row: &Row, scale: &Scale, now: Timestamp) -> Vec<Text<'static>> {
    let mut cells = vec![(" ", Tone::Plain); scale.columns];
    // What goes on reaches into the present's column; what has ended leaves it to what follows.
    let edge =
        |time: Option<Timestamp>| time.map_or(scale.column(now) + 1, |time| scale.column(time));
    for span in &row.spans {
        let first = scale.column(span.from);
        let end = edge(span.until).max(first + 1);
        match span.stance {
            Stance::Waiting => cells[first..end].fill(WAITS),
            Stance::Overlap => cells[first..end].fill(OVERLAPS),
            Stance::Holding { lease_ends } => {
                let lease_edge = edge(Some(lease_ends).filter(|&ends| ends <= now)).max(first + 1);
                cells[first..end].fill(HOLDS);
                if lease_edge < end {
                    cells[lease_edge..end].fill(BELIEVES);
                } else if span.crashed {
                    cells[end..lease_edge].fill(ORPHANED);
                }
            }
        }
        if span.crashed {
            cells[end.min(scale.columns - 1)] = CRASHES;
        }
    }
    cells.chunk_by(|a, b| a == b).map(|run| run[0].1.on(run[0].0.repeat(run.len()))).collect()
}

fn state(row: &Row, now: Timestamp) -> Text<'static> {
    let open = row.spans.iter().rfind(|span| span.until.is_none());
    match open.map(|span| span.stance) {
        Some(Stance::Waiting) => Tone::Plain.on("waits"),
        Some(Stance::Overlap) => Tone::Bad.on("right now"),
        Some(Stance::Holding { lease_ends }) if lease_ends > now => {
            Tone::Good.on(format!("holds, {} left", countdown(lease_ends, now)))
        }
        Some(Stance::Holding { .. }) => Tone::Expired.on("only believes"),
        None if row.spans.last().is_some_and(|span| span.crashed) => Tone::Bad.on("crashed"),
        None => spaces(0),
    }
}

fn axis(scale: &Scale, origin: Timestamp) -> Text<'static> {
    let [from, to] = [0, scale.span_ms]
        .map(|ms| duration(scale.start.plus_ms(ms).ms_since(origin) / 1000 * 1000));
    let rule = "─".repeat(scale.columns.saturating_sub(width(&from) + width(&to) + 4));
    Tone::Faint.on(format!("└{from} {rule} {to}┘"))
}
