//! A string as bytes of eight bits, with the working of the step under them.

use ratatui::text::Span;

use super::strip::{Cell, Strip, point_down, stacked};
use crate::trace::Event;
use crate::trace::bits::{BitOperation, BitsEvent, BitsWindow, Source};
use crate::ui::diagram::{Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// A longer range is not highlighted, since that would hide which bits are set.
const MOST_HIGHLIGHTED: u64 = 64;
const LONGEST_NAME: i32 = 12;

struct View<'a> {
    bits: &'a BitsWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a BitsEvent>,
    /// Columns from one bit to the next.
    pitch: i32,
}

pub fn draw(bits: &BitsWindow, pane: &Pane) -> Picture {
    let event = if let Some(Event::Bits(event)) = pane.latest { Some(event) } else { None };
    let view = |pitch| View { bits, pane, event, pitch };
    let is_whole = |pitch, height| view(pitch).strip().boxed(pane.width, height).is_whole;
    // The widest bits at which the string fits in one band; or else narrow ones, to see more.
    let pitch = [3, 2].into_iter().find(|&pitch| is_whole(pitch, 0));
    let pitch =
        pitch.unwrap_or(if is_whole(2, pane.height - 5) || pane.width > 100 { 2 } else { 1 });
    let bytes = |rows_below: i32| view(pitch).bytes(pane.height - rows_below - 2);
    let diagram = pane.richest(&[
        &|| view(3).combined(2),
        &|| view(2).combined(2),
        &|| view(2).combined(1),
        &|| view(1).combined(1),
        &|| Some(stacked([bytes(9), view(3).masked(2)?], 2)),
        &|| Some(stacked([bytes(4), view(2).masked(1)?], 1)),
        &|| Some(bytes(0)),
        &|| Some(view(1).strip().bare(pane.width)),
    ]);
    let len = bits.excerpt.len;
    let ones = bits.ones.map(|ones| msg!("bits-panel-ones", ones = ones));
    let sizes = [msg!("value-bytes", bytes = len), msg!("bits-panel-bits", bits = 8 * len as u64)];
    let summary = ones.into_iter().chain(sizes).collect();
    Picture { wants_room: !is_whole(1, pane.height - 2), ..Picture::new(summary, diagram) }
}

impl View<'_> {
    /// Eight digits, `pitch` columns apart. `is_marked` is given each one's place.
    fn digits(&self, byte: u8, is_marked: impl Fn(u64) -> bool) -> Vec<Span<'static>> {
        let digit = |place: u64| {
            let is_set = byte << place >= 0x80;
            let tone = match (is_marked(place), is_set) {
                (true, _) => Tone::Badge,
                (false, true) => Tone::Good,
                (false, false) => Tone::Faint,
            };
            match self.pitch {
                2 => vec![Span::raw(" "), tone.on(u8::from(is_set))],
                pitch => vec![tone.on(format!("{:^1$}", u8::from(is_set), pitch as usize))],
            }
        };
        (0..8).flat_map(digit).chain((self.pitch == 2).then(|| Span::raw(" "))).collect()
    }

    /// The column of a bit, from the left border of its byte.
    fn column(&self, place: u64) -> i32 {
        1 + self.pitch * place as i32 + i32::from(self.pitch > 1)
    }

    fn strip(&self) -> Strip {
        let BitsWindow { excerpt, marked, .. } = self.bits;
        let is_short = marked.end - marked.start <= MOST_HIGHLIGHTED;
        let cell = |(offset, &byte): (usize, &u8)| {
            let is_marked = |place| is_short && marked.contains(&(8 * offset as u64 + place));
            let is_pass = matches!(self.event, Some(BitsEvent::Counted { .. }));
            let cell = Cell::new(Id::of(offset))
                .text(self.digits(byte, |place| is_marked(place) && !is_pass));
            let is_reached =
                marked.start < 8 * (offset as u64 + 1) && 8 * (offset as u64) < marked.end;
            let title = msg!("bits-panel-byte", byte = offset);
            let title = if columns(&title.to_string()) + 2 <= 8 * self.pitch {
                title.to_string()
            } else {
                offset.to_string()
            };
            cell.acted_on(is_reached && !marked.is_empty()).titled(title)
        };
        Strip {
            cells: excerpt.shown().zip(&excerpt.bytes).map(cell).collect(),
            beyond: (excerpt.start, excerpt.len - excerpt.shown().end),
            focus: excerpt.focus.saturating_sub(excerpt.start),
        }
    }

    /// The bytes, with its number under each bit that is set, where there is room.
    fn bytes(&self, height: i32) -> Diagram {
        let BitsWindow { excerpt, marked, .. } = self.bits;
        let (laid, mut diagram) = (self.strip().boxed(self.pane.width, height), Diagram::new());
        diagram.reserve(laid.extent().inset(0, -1));
        let mut free_from = (0, i32::MIN);
        for (cell, &byte) in excerpt.bytes.iter().enumerate() {
            let Some(area) = laid.area(cell) else { continue };
            for place in 0..8 {
                let (offset, x) =
                    (8 * (excerpt.start + cell) as u64 + place, area.x + self.column(place));
                if offset == marked.start && !marked.is_empty() {
                    point_down(&mut diagram, (x, area.y - 1), self.remark(), laid.extent());
                }
                let number = text::number(offset);
                let left =
                    (x - (columns(&number) - 1) / 2).min(laid.extent().right() - columns(&number));
                if byte << place >= 0x80 && (area.y, left) >= free_from {
                    free_from = (area.y, left + columns(&number) + 1);
                    diagram.text((left, area.bottom()), Tone::Good.on(number));
                }
            }
        }
        diagram.include((0, 0), laid.diagram);
        diagram
    }

    fn remark(&self) -> Message {
        let (first, count) =
            (self.bits.marked.start, self.bits.marked.end - self.bits.marked.start);
        match self.event {
            Some(&BitsEvent::Counted { ones, .. }) => {
                msg!("bits-panel-counted", ones = ones, bits = count)
            }
            Some(&BitsEvent::FieldRead { value, .. }) => {
                msg!("bits-panel-field", bits = count, value = value)
            }
            Some(&BitsEvent::FieldWritten { from, to, .. }) => {
                msg!("bits-panel-field-changed", bits = count, from = from, to = to)
            }
            _ if count > 1 => msg!("bits-panel-bits", bits = count),
            _ if self.pane.width < 60 => msg!("bits-panel-bit", offset = first),
            _ => msg!("bits-panel-place", offset = first, byte = first / 8, place = first % 8),
        }
    }

    /// How one bit is written or read: its byte, the mask, and what the two give.
    fn masked(&self, spacing: i32) -> Option<Diagram> {
        let (offset, was) = match *self.event? {
            BitsEvent::Set { offset, was, .. } => (offset, was),
            BitsEvent::Read { offset, bit, past_end: false } => (offset, bit),
            _ => return None,
        };
        let (now, mask) =
            (self.bits.excerpt.byte(usize::try_from(offset / 8).ok()?)?, 0x80 >> (offset % 8));
        let (operator, result) = match *self.event? {
            BitsEvent::Set { now: true, .. } => (msg!("bits-panel-or-mask"), now),
            BitsEvent::Set { .. } => (msg!("bits-panel-and-not-mask"), now),
            _ => (msg!("bits-panel-and-mask"), now & mask),
        };
        let before = if was { now | mask } else { now & !mask };
        let rows = [
            (msg!("bits-panel-byte", byte = offset / 8), before),
            (operator, mask),
            (Message::verbatim("="), result),
        ];
        let mut diagram = Diagram::new();
        for (row, (name, byte)) in (0..).zip(rows) {
            let y = if row == 2 { 1 + spacing } else { row };
            diagram.text_before((-1, y), Tone::Plain.on(name));
            diagram.text((0, y), self.digits(byte, |place| row == 2 && place == offset % 8));
        }
        if spacing > 1 {
            diagram.line([(0, 2), (8 * self.pitch - 1, 2)], Stroke::PLAIN);
        }
        Some(diagram)
    }

    /// BITOP: the sources, bit above bit, over the result.
    fn combined(&self, spacing: i32) -> Option<Diagram> {
        let Some(BitsEvent::Combined { operation, sources, first_sources, len }) = self.event
        else {
            return None;
        };
        let is_whole = first_sources.len() == *sources && *len <= Source::BYTES_KEPT;
        let laid = self.strip().boxed(self.pane.width - LONGEST_NAME, 0);
        if !is_whole || !laid.is_whole {
            return None;
        }
        let mut diagram = self.bytes(0);
        for (row, source) in (1..).zip(first_sources.iter().rev()) {
            let y = -row * spacing;
            let name = self.pane.key(&source.key).marked(None).within(LONGEST_NAME - 1);
            diagram.chip((-1 - name.width(), y), name);
            for (index, area) in (0..*len).filter_map(|index| Some((index, laid.area(index)?))) {
                let byte = source.bytes.get(index).copied().unwrap_or(0);
                diagram.text((area.x + 1, y), self.digits(byte, |_| false));
            }
        }
        let name = match operation {
            BitOperation::And => "AND",
            BitOperation::Or => "OR",
            BitOperation::Xor => "XOR",
            BitOperation::Not => "NOT",
        };
        diagram.text_before((-1, 1), Tone::Action.on(format!("{name} ▶")));
        Some(diagram).filter(|diagram| {
            diagram.height() + signed(*sources) * (spacing - 1) <= self.pane.height
        })
    }
}
