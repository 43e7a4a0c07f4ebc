//! One row of the timeline: a client's bars, and what happened where.

use std::ops::{Range, RangeInclusive};

use super::client_chip;
use super::scale::Scale;
use super::timeline::{Bars, INDENT, Row, STATE_COLUMNS, STATES_FROM};
use crate::trace::Timestamp;
use crate::trace::timers::{Span, Stance};
use crate::ui::diagram::{Chip, Diagram, Id, bars, columns, signed};
use crate::ui::pane::Pane;
use crate::ui::panels::clients::shelf::Shelf;
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// One row, while it is drawn. The middle of its bar is row 0.
pub struct Track<'a> {
    row: &'a Row<'a>,
    bars: Bars,
    scale: &'a Scale,
    pane: &'a Pane<'a>,
    chip: Chip,
    diagram: Diagram,
    /// What happened at which column. Where they do not all fit, the last matter most.
    captions: Vec<(i32, Message, Tone)>,
}

impl<'a> Track<'a> {
    pub fn new(row: &'a Row, bars: Bars, scale: &'a Scale, pane: &'a Pane) -> Self {
        let chip = client_chip(&row.client.unwrap_or_default()).id(Id::of((row.lock, row.client)));
        Self { row, bars, scale, pane, chip, diagram: Diagram::new(), captions: Vec::new() }
    }

    pub fn draw(mut self) -> Diagram {
        let now = self.pane.scene.now;
        if self.row.client.is_some() {
            self.diagram.text((0, 0), Tone::Frame.on("└"));
            self.diagram.chip((INDENT, 0), self.chip.clone().within(self.scale.left - 2 - INDENT));
        }
        for span in &self.row.spans {
            let first = self.scale.column(span.from);
            let stretch = first..self.edge(span.until).max(first + 1);
            match span.stance {
                Stance::Waiting => self.wait(span, &stretch),
                Stance::Overlap => self.overlap(span, &stretch),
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
            self.diagram.text((caption.0, self.bars.thickness / 2 + 1), tone.on(caption.1));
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
            let believed = held.end..stretch.end;
            self.hatch(&believed, "▒", Tone::Bad);
            self.inscribe(&believed, msg!("timers-bar-believes"), Tone::Bad);
            let why = match span.deleted_by {
                Some(client) => msg!("timers-mark-deleted", client = client),
                None => msg!("timers-mark-lease-ended"),
            };
            self.captions.push((held.end, why, Tone::Bad));
        } else if span.until.is_none() || span.crashed {
            self.hatch(&(held.end..lease_edge + 1), "░", Tone::of_tint(self.chip.tint()));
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
        for y in self.rows() {
            let face = match columns(&word) {
                _ if y != 0 => String::new(),
                wide if wide <= free => word.clone() + &cells[wide as usize..].concat(),
                _ => cells.concat(),
            };
            let id = Id::of((span.lock, span.client, span.from, y));
            let chip = self.chip.clone().saying(face).sized(signed(cells.len())).id(id);
            self.diagram.chip((stretch.start, y), chip);
        }
    }

    fn rows(&self) -> RangeInclusive<i32> {
        -(self.bars.thickness / 2)..=self.bars.thickness / 2
    }

    /// A stretch of one sign, as thick as a bar.
    fn hatch(&mut self, stretch: &Range<i32>, sign: &str, tone: Tone) {
        for y in self.rows() {
            let signs = bars::repeated(sign, signed(stretch.len()));
            self.diagram.text((stretch.start, y), tone.on(signs));
        }
    }

    /// Writes in the middle of a stretch, and returns true, if the words fit there.
    fn inscribe(&mut self, stretch: &Range<i32>, words: Message, tone: Tone) -> bool {
        let (words, width) = (format!(" {words} "), signed(stretch.len()));
        let fits = columns(&words) + 2 <= width;
        if fits {
            self.diagram.centred_text((stretch.start + width / 2, 0), tone.on(words));
        }
        fits
    }

    fn wait(&mut self, span: &Span, stretch: &Range<i32>) {
        let dots = bars::repeated("·", signed(stretch.len()));
        self.diagram.text((stretch.start, 0), Tone::Strong.on(dots));
        if !self.inscribe(stretch, msg!("timers-bar-waits"), Tone::Strong) && span.until.is_none() {
            self.captions.push((stretch.start, msg!("timers-mark-waits"), Tone::Plain));
        }
    }

    fn overlap(&mut self, span: &Span, stretch: &Range<i32>) {
        let words = msg!("timers-bar-overlap");
        self.hatch(stretch, "▲", Tone::Bad);
        if !self.inscribe(stretch, words.clone(), Tone::Bad) && self.row.spans.last() == Some(&span)
        {
            let width = columns(&words.to_string());
            let is_room_after = stretch.end + width < self.pane.width;
            let x = if is_room_after { stretch.end + 1 } else { stretch.start - width - 1 };
            self.diagram.text((x.max(0), 0), Tone::Bad.on(words));
        }
    }

    fn mark(&mut self, x: i32, sign: &str, tone: Tone) {
        self.diagram.text((x, 0), tone.on(sign));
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
