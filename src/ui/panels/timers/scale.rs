//! From times to columns, and the axis that shows how.

use crate::trace::Timestamp;
use crate::ui::diagram::{Diagram, Id, Stroke, columns};
use crate::ui::panels::clients::shelf::Shelf;
use crate::ui::theme::Tone;
use crate::words::{duration, msg};

/// The picture starts at this scale, so that the first seconds do not fill the whole row.
const LEAST_SPAN_MS: i64 = 10_000;
const COLUMNS_PER_TICK: i32 = 7;
const COLUMNS_PER_LABEL: i64 = 10;
/// Round amounts of time, up to a day; beyond that they double.
const ROUND_SECONDS: [i64; 13] = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 3600, 21_600, 86_400];

pub struct Scale {
    /// The time that the axis calls 0.
    origin: Timestamp,
    start: Timestamp,
    tick_ms: i64,
    ticks: i64,
    pub left: i32,
    pub columns: i32,
}

impl Scale {
    /// It covers the times from `first` to `last` in whole ticks, and so changes seldom.
    pub fn new(origin: Timestamp, [first, last]: [Timestamp; 2], left: i32, columns: i32) -> Self {
        let wanted = last.ms_since(first).max(LEAST_SPAN_MS)
            / i64::from((columns / COLUMNS_PER_TICK).max(1));
        let doubled = std::iter::successors(Some(2 * 86_400_000_i64), |ms| ms.checked_mul(2));
        let mut round = ROUND_SECONDS.into_iter().map(|seconds| seconds * 1000).chain(doubled);
        let tick_ms = round.find(|&ms| ms >= wanted).unwrap_or(i64::MAX);
        let start = first.plus_ms(-first.ms_since(origin).rem_euclid(tick_ms));
        let ticks = (last.ms_since(start).max(LEAST_SPAN_MS) - 1) / tick_ms + 1;
        Self { origin, start, tick_ms, ticks, left, columns: columns.max(1) }
    }

    pub fn end(&self) -> Timestamp {
        self.start.plus_ms(self.tick_ms.saturating_mul(self.ticks))
    }

    pub fn column(&self, time: Timestamp) -> i32 {
        let span = self.end().ms_since(self.start).max(1);
        let ms = time.ms_since(self.start).clamp(0, span);
        self.left + (i128::from(ms) * i128::from(self.columns - 1) / i128::from(span)) as i32
    }

    /// In row 0, with the present marked.
    pub fn axis(&self, now: Timestamp, width: i32) -> Diagram {
        let (mut diagram, mut shelf) = (Diagram::new(), Shelf::new(width));
        diagram.line([(self.left, 0), (self.column(self.end()), 0)], Stroke::of(Tone::Frame));
        shelf.take(0..self.left - 2);
        let (x, word) = (self.column(now), msg!("timers-now").to_string());
        let (start, marker) = match x + 2 + columns(&word) < width {
            true => (x, format!("▼ {word} ")),
            false => (x - columns(&word) - 2, format!(" {word} ▼")),
        };
        shelf.take(start..start + columns(&marker));
        diagram.text((start, 0), Tone::Note.on(marker)).id(Id::of("now"));
        let every = if i64::from(self.columns) / self.ticks < COLUMNS_PER_LABEL { 2 } else { 1 };
        for tick in (0..=self.ticks).step_by(every) {
            let time = self.start.plus_ms(self.tick_ms.saturating_mul(tick));
            let label = format!(" {} ", duration(time.ms_since(self.origin)));
            let wide = columns(&label);
            let centred = shelf.centred(self.column(time), wide).max(self.left - 1);
            if let Some(start) = shelf.place([centred], wide) {
                diagram.text((start, 0), Tone::Faint.on(label));
            }
        }
        diagram
    }
}
