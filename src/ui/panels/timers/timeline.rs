//! A row of time for each client of each lock, and one more wherever their beliefs overlap.

use super::scale::Scale;
use super::track::Track;
use crate::trace::timers::{Span, Stance, TimersWindow};
use crate::trace::{Label, Timestamp};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::theme::Tone;
use crate::words::msg;

/// The axis and two clients: the least that can show an overlap.
pub const LEAST_ROWS: i32 = 3;
/// For `only believes`; a narrow panel does without.
pub const STATE_COLUMNS: i32 = 13;
pub const STATES_FROM: i32 = 60;
/// A client is listed under its lock, behind a corner.
pub const INDENT: i32 = 2;
/// A lease is shown this far ahead at least.
const LEAST_AHEAD_MS: i64 = 60_000;

#[derive(Clone, Copy)]
pub struct Bars {
    pub thickness: i32,
    /// 1 if a row under each bar says what happened where.
    pub caption_rows: i32,
}

impl Bars {
    pub const THICK: Self = Self { thickness: 3, caption_rows: 1 };
    pub const CAPTIONED: Self = Self { thickness: 1, caption_rows: 1 };
    pub const BARE: Self = Self { thickness: 1, caption_rows: 0 };
}

#[derive(Clone)]
pub struct Row<'a> {
    pub lock: Label,
    /// `None` for the row of overlaps.
    pub client: Option<Label>,
    pub spans: Vec<&'a Span>,
}

/// Lock by lock, and client by client, in the order they came.
#[derive(Clone)]
pub struct Rows<'a> {
    rows: Vec<Row<'a>>,
    hidden: usize,
}

impl<'a> Rows<'a> {
    pub fn all(spans: &'a [Span]) -> Self {
        let mut rows: Vec<Row> = Vec::new();
        for span in spans {
            let (lock, client) =
                (span.lock, (span.stance != Stance::Overlap).then_some(span.client));
            match rows.iter_mut().find(|row| (row.lock, row.client) == (lock, client)) {
                Some(row) => row.spans.push(span),
                None => rows.push(Row { lock, client, spans: vec![span] }),
            }
        }
        let arrival = |row: &Row| spans.iter().position(|span| span.lock == row.lock);
        rows.sort_by_key(|row| (arrival(row), row.client.is_none()));
        Self { rows, hidden: 0 }
    }

    /// Without the locks that everyone has finished with, unless that is the latest.
    pub fn live(spans: &'a [Span]) -> Self {
        let in_use = spans.iter().filter(|span| span.until.is_none()).chain(spans.last());
        let mut all = Self::all(spans);
        all.rows.retain(|row| in_use.clone().any(|span| span.lock == row.lock));
        all
    }

    /// Leaves out the rows in which nothing has happened for longest.
    pub fn cut_to(&self, height: i32) -> Self {
        let mut cut = self.clone();
        let ended =
            |row: &Row| row.spans.iter().map(|span| span.until.unwrap_or(Timestamp::NEVER)).max();
        while cut.height(Bars::BARE) > height.max(0) {
            let staleness =
                |&place: &usize| (ended(&cut.rows[place]), cut.rows[place].client.is_some());
            let stalest = (0..cut.rows.len()).min_by_key(staleness).unwrap_or(0);
            cut.hidden += usize::from(cut.rows.remove(stalest).client.is_some());
        }
        cut
    }

    fn locks(&self) -> impl Iterator<Item = &[Row<'a>]> {
        self.rows.chunk_by(|a, b| a.lock == b.lock)
    }

    pub fn height(&self, bars: Bars) -> i32 {
        let rows = |row: &Row| row.client.map_or(1, |_| bars.thickness + bars.caption_rows);
        signed(self.locks().count()) + self.rows.iter().map(rows).sum::<i32>()
    }

    fn scale(&self, origin: Timestamp, pane: &Pane) -> Scale {
        let (spans, now) = (self.rows.iter().flat_map(|row| &row.spans), pane.scene.now);
        let first = spans.clone().map(|span| span.from).min().unwrap_or(now);
        let horizon = now.plus_ms(now.ms_since(first).max(LEAST_AHEAD_MS));
        let last = spans.filter_map(|span| lease_ahead(span, now)).fold(now, Ord::max).min(horizon);
        let width = |name: &Label| Chip::of_key(name).width();
        let locks = self.rows.iter().map(|row| lock_word_columns(pane) + width(&row.lock));
        let clients = self.rows.iter().flat_map(|row| &row.client).map(|it| INDENT + width(it));
        let left = locks.chain(clients).max().unwrap_or(0).min(pane.width / 4) + 2;
        let states = if pane.width >= STATES_FROM { STATE_COLUMNS + 1 } else { 0 };
        Scale::new(origin, [first, last], left, pane.width - left - states)
    }

    pub fn draw(&self, bars: Bars, timers: &TimersWindow, pane: &Pane) -> Diagram {
        let (scale, now) = (self.scale(timers.wheel.origin, pane), pane.scene.now);
        let (mut diagram, mut y) = (Diagram::new(), 0);
        for rows in self.locks() {
            let x = lock_word_columns(pane);
            if x > 0 {
                diagram.text((0, y), Tone::Strong.on(msg!("timers-lock")));
            }
            diagram.chip((x, y), pane.key(&rows[0].lock).marked(None).within(scale.left - 2 - x));
            diagram
                .include((0, y), scale.axis(now, pane.width.min(scale.left + scale.columns + 3)));
            y += 1;
            for row in rows {
                let bars = if row.client.is_some() { bars } else { Bars::BARE };
                diagram.include(
                    (0, y + bars.thickness / 2),
                    Track::new(row, bars, &scale, pane).draw(),
                );
                y += bars.thickness + bars.caption_rows;
            }
        }
        if self.hidden > 0 && y > 0 && pane.width >= STATES_FROM {
            let hidden = msg!("timers-rows-hidden", count = self.hidden);
            diagram.text_before((pane.width, 0), Tone::Faint.on(hidden));
        }
        if y > 1 {
            let present = [(scale.column(now), 1), (scale.column(now), y - 1)];
            diagram.line(present, Stroke::of(Tone::Frame).dashed()).id(Id::of("now"));
        }
        diagram.reserve(Area::new(0, 0, pane.width, y));
        diagram
    }
}

/// A lock and a client are both chips, so a word says which is the lock, where there is room.
fn lock_word_columns(pane: &Pane) -> i32 {
    if pane.width >= STATES_FROM { columns(&msg!("timers-lock").to_string()) + 1 } else { 0 }
}

/// When the lease ends, if the key is still there: its holder has not unlocked, or has crashed.
fn lease_ahead(span: &Span, now: Timestamp) -> Option<Timestamp> {
    match span.stance {
        Stance::Holding { lease_ends } if span.until.is_none() || span.crashed => {
            Some(lease_ends).filter(|&ends| ends > now)
        }
        _ => None,
    }
}
