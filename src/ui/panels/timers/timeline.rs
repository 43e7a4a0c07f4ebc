//! A row of time for each client of each lock, and one more wherever their beliefs overlap.

use std::ops::Range;

use super::client_chip;
use super::scale::Scale;
use crate::trace::timers::{Span, Stance, TimersWindow};
use crate::trace::{Label, Timestamp};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Stroke, bars, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::panels::clients::shelf::Shelf;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// The axis and two clients: the least that can show an overlap.
pub const LEAST_ROWS: i32 = 3;
/// For `lock is gone`; a narrow panel does without.
const STATE_COLUMNS: i32 = 13;
const STATES_FROM: i32 = 60;
/// A lease is shown this far ahead at least, which is all of a watchdog's.
const LEAST_AHEAD_MS: i64 = 30_000;

#[derive(Clone, Copy)]
pub struct Bars {
    thickness: i32,
    /// 1 if a row under each bar says what happened where.
    caption_rows: i32,
}

impl Bars {
    pub const THICK: Self = Self { thickness: 2, caption_rows: 1 };
    pub const CAPTIONED: Self = Self { thickness: 1, caption_rows: 1 };
    pub const BARE: Self = Self { thickness: 1, caption_rows: 0 };
}

#[derive(Clone)]
struct Row<'a> {
    lock: Label,
    /// `None` for the row of overlaps.
    client: Option<Label>,
    spans: Vec<&'a Span>,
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
        let names = self.rows.iter().flat_map(|row| [Some(row.lock), row.client]).flatten();
        let widest = names.map(|name| Chip::of_key(&name).width()).max().unwrap_or(0);
        let left = widest.min(pane.width / 5) + 2;
        let states = if pane.width >= STATES_FROM { STATE_COLUMNS + 1 } else { 0 };
        Scale::new(origin, [first, last], left, pane.width - left - states)
    }

    pub fn draw(&self, bars: Bars, timers: &TimersWindow, pane: &Pane) -> Diagram {
        let (scale, now) = (self.scale(timers.wheel.origin, pane), pane.scene.now);
        let (mut diagram, mut y) = (Diagram::new(), 0);
        for rows in self.locks() {
            diagram.chip((0, y), pane.key(&rows[0].lock).marked(None).within(scale.left - 2));
            diagram.include((0, y), scale.axis(now, scale.left + scale.columns + 3));
            y += 1;
            for row in rows {
                let bars = if row.client.is_some() { bars } else { Bars::BARE };
                diagram.include((0, y), Lane::new(row, bars, &scale, pane).draw());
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

/// When the lease ends, if the key is still there: its holder has not unlocked, or has crashed.
fn lease_ahead(span: &Span, now: Timestamp) -> Option<Timestamp> {
    match span.stance {
        Stance::Holding { lease_ends } if span.until.is_none() || span.crashed => {
            Some(lease_ends).filter(|&ends| ends > now)
        }
        _ => None,
    }
}

/// One row, while it is drawn.
struct Lane<'a> {
    row: &'a Row<'a>,
    bars: Bars,
    scale: &'a Scale,
    pane: &'a Pane<'a>,
    chip: Chip,
    diagram: Diagram,
    /// What happened at which column. Where they do not all fit, the last matter most.
    captions: Vec<(i32, Message, Tone)>,
}

impl<'a> Lane<'a> {
    fn new(row: &'a Row, bars: Bars, scale: &'a Scale, pane: &'a Pane) -> Self {
        let chip =
            client_chip(&row.client.unwrap_or_default(), pane).id(Id::of((row.lock, row.client)));
        Self { row, bars, scale, pane, chip, diagram: Diagram::new(), captions: Vec::new() }
    }

    fn draw(mut self) -> Diagram {
        let now = self.pane.scene.now;
        if self.row.client.is_some() {
            self.diagram.chip((0, 0), self.chip.clone().within(self.scale.left - 2));
        }
        for span in &self.row.spans {
            let first = self.scale.column(span.from);
            let stretch = first..self.edge(span.until).max(first + 1);
            match span.stance {
                Stance::Waiting => {
                    self.hatch(stretch.clone(), "·", Some(msg!("timers-bar-waits")), Tone::Plain)
                }
                Stance::Overlap => {
                    self.hatch(stretch.clone(), "▲", Some(msg!("timers-bar-overlap")), Tone::Bad)
                }
                Stance::Refused => self.cross(first, msg!("timers-mark-refused")),
                Stance::Holding { lease_ends } => self.hold(span, stretch.clone(), lease_ends),
            }
            if span.crashed {
                self.cross(
                    stretch.end.min(self.scale.column(Timestamp::NEVER)),
                    msg!("timers-mark-crashed"),
                );
            }
        }
        let mut shelf = Shelf::new(self.pane.width);
        for (x, words, tone) in self.captions.iter().rev().filter(|_| self.bars.caption_rows > 0) {
            let width = columns(&words.to_string()) + 2;
            let caption = match shelf.place([*x, x + 1 - width], width) {
                Some(start) if start == *x => (start, format!("↑ {words}")),
                Some(start) => (start, format!("{words} ↑")),
                None => continue,
            };
            self.diagram.text((caption.0, self.bars.thickness), tone.on(caption.1));
        }
        if let Some((words, tone)) = state(self.row, now).filter(|_| self.pane.width >= STATES_FROM)
        {
            self.diagram.text((self.pane.width - STATE_COLUMNS, 0), tone.on(words));
        }
        self.diagram
    }

    /// What goes on reaches into the present's column; what has ended leaves it to what follows.
    fn edge(&self, until: Option<Timestamp>) -> i32 {
        until.map_or(self.scale.column(self.pane.scene.now) + 1, |time| self.scale.column(time))
    }

    fn hold(&mut self, span: &Span, stretch: Range<i32>, lease_ends: Timestamp) {
        let now = self.pane.scene.now;
        let has_ended = lease_ends <= span.until.unwrap_or(now);
        let lease_edge = self.scale.column(lease_ends).max(stretch.start + 1);
        let held = stretch.start..if has_ended { lease_edge.min(stretch.end) } else { stretch.end };
        self.bar(span, held.clone());
        if let Some(&renewed) = span.renewals.last() {
            self.captions.push((
                self.scale.column(renewed),
                msg!("timers-mark-renewed"),
                Tone::Note,
            ));
        }
        if has_ended {
            self.hatch(held.end..stretch.end, "▒", Some(msg!("timers-bar-believes")), Tone::Bad);
            let why = match span.deleted_by {
                Some(client) => msg!("timers-mark-deleted", client = client),
                None => msg!("timers-mark-lease-ended"),
            };
            self.captions.push((held.end, why, Tone::Bad));
        } else if span.until.is_none() || span.crashed {
            self.hatch(held.end..lease_edge + 1, "░", None, Tone::of_tint(self.chip.tint()));
            let words = match lease_ends {
                _ if lease_ends > self.scale.end() => {
                    return self.mark(lease_edge, "▶", Tone::Faint);
                }
                _ if lease_ends > now => msg!("timers-mark-lease-ends"),
                _ => msg!("timers-mark-lease-ended"),
            };
            self.captions.push((lease_edge, words, Tone::Faint));
        }
        if span.until.is_some() && !span.crashed {
            self.captions.insert(0, (stretch.end - 1, msg!("timers-mark-unlocked"), Tone::Faint));
        }
    }

    /// In the client's colour, with a diamond at each renewal. It is a chip, so it grows smoothly.
    fn bar(&mut self, span: &Span, stretch: Range<i32>) {
        let mut cells = vec!["━"; stretch.len()];
        let renewals = span.renewals.iter().map(|&time| self.scale.column(time) - stretch.start);
        for offset in renewals.clone() {
            cells.get_mut(offset as usize).into_iter().for_each(|cell| *cell = "◆");
        }
        let word = format!(" {} ", msg!("timers-bar-holds"));
        let free = renewals.min().unwrap_or(i32::MAX).min(signed(cells.len()));
        for y in 0..self.bars.thickness {
            let face = match columns(&word) {
                wide if y == 0 && wide <= free => word.clone() + &cells[wide as usize..].concat(),
                _ if y == 0 => cells.concat(),
                _ => cells.concat().replace('━', " "),
            };
            let id = Id::of((span.lock, span.client, span.from, y));
            let chip = self.chip.clone().saying(face).sized(signed(cells.len())).id(id);
            self.diagram.chip((stretch.start, y), chip);
        }
    }

    /// A stretch of one sign, with words in its middle if they fit.
    fn hatch(&mut self, stretch: Range<i32>, sign: &str, words: Option<Message>, tone: Tone) {
        let width = signed(stretch.len());
        for y in 0..self.bars.thickness {
            self.diagram.text((stretch.start, y), tone.on(bars::repeated(sign, width)));
        }
        let Some(words) = words.map(|words| format!(" {words} ")) else { return };
        if columns(&words) + 2 <= width {
            self.diagram.centred_text((stretch.start + width / 2, 0), tone.on(words));
        } else if self.row.client.is_none() && self.row.spans.len() == 1 {
            let is_room_after = stretch.end + columns(&words) <= self.pane.width;
            let x = if is_room_after { stretch.end } else { stretch.start - columns(&words) };
            self.diagram.text((x.max(0), 0), tone.on(words));
        }
    }

    fn mark(&mut self, x: i32, sign: &str, tone: Tone) {
        (0..self.bars.thickness).for_each(|y| _ = self.diagram.text((x, y), tone.on(sign)));
    }

    fn cross(&mut self, x: i32, words: Message) {
        self.mark(x, "✗", Tone::Bad);
        self.captions.push((x, words, Tone::Bad));
    }
}

fn state(row: &Row, now: Timestamp) -> Option<(Message, Tone)> {
    let Some(open) = row.spans.iter().rfind(|span| span.until.is_none()) else {
        return row.spans.last()?.crashed.then_some((msg!("timers-state-crashed"), Tone::Bad));
    };
    match open.stance {
        Stance::Waiting => Some((msg!("timers-state-waits"), Tone::Plain)),
        Stance::Holding { lease_ends } if lease_ends > now => {
            Some((msg!("timers-state-holds", left = text::countdown(lease_ends, now)), Tone::Good))
        }
        Stance::Holding { .. } => Some((msg!("timers-state-believes"), Tone::Bad)),
        Stance::Overlap | Stance::Refused => None,
    }
}
