//! A string as bytes of eight bits, with the working of the step under them.

use std::ops::Range;

use ratatui::text::Span;

use super::strip::{Cell, Strip, point_down, stacked};
use crate::trace::bits::{BitOperation, BitsEvent, BitsWindow, Field, Source};
use crate::trace::{Event, Tint};
use crate::ui::diagram::bars::repeated;
use crate::ui::diagram::{Chip, Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// A longer range is not highlighted, since that would hide which bits are set.
const MOST_HIGHLIGHTED: u64 = 64;
const LONGEST_NAME: i32 = 12;
const MOST_TERMS: usize = 12;
const TALL_FROM: i32 = 15;
/// The colour of a bit that is set.
const LIT: Tint = Tint::nth(1);

struct View<'a> {
    bits: &'a BitsWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a BitsEvent>,
    /// Columns from one bit to the next.
    pitch: i32,
    /// A bit that is set is a block three rows high.
    is_tall: bool,
}

pub fn draw(bits: &BitsWindow, pane: &Pane) -> Picture {
    let event = if let Some(Event::Bits(event)) = pane.latest { Some(event) } else { None };
    let is_tall = pane.height >= TALL_FROM;
    // Laying out bytes that cannot fit would make a long string's frame cost more than a short one's.
    let most_bytes =
        |pitch: i32, height: i32| (pane.width / (8 * pitch + 1) * (height.max(0) / 4 + 1)) as usize;
    let bits = &BitsWindow {
        excerpt: bits.excerpt.page(most_bytes(1, pane.height).max(MOST_TERMS)),
        ..bits.clone()
    };
    let view = |pitch| View { bits, pane, event, pitch, is_tall };
    let is_whole = |pitch, height| {
        bits.excerpt.len <= most_bytes(pitch, height).max(1)
            && view(pitch).strip().boxed(pane.width, height).is_whole
    };
    // The widest bits at which the string fits in one band. Narrow ones, if only they show it all.
    let needs_narrow =
        !is_whole(2, pane.height - 2) && (is_whole(1, pane.height - 2) || pane.width < 60);
    let pitch = [5, 3, 2]
        .into_iter()
        .find(|&pitch| is_whole(pitch, 0))
        .unwrap_or(2 - i32::from(needs_narrow));
    let bytes = |rows_below: i32| view(pitch).bytes(pane.height - rows_below - 2);
    let diagram = pane.richest(&[
        &|| view(3).combined(2),
        &|| view(2).combined(2),
        &|| view(2).combined(1),
        &|| view(1).combined(1),
        &|| view(pitch.max(3)).working(2).map(|working| stacked([bytes(6), working], 2)),
        &|| {
            view(3)
                .working(1)
                .filter(|_| !needs_narrow)
                .map(|working| stacked([bytes(4), working], 1))
        },
        &|| Some(bytes(0)),
        &|| Some(View { is_tall: false, ..view(1) }.strip().bare(pane.width)),
    ]);
    let len = bits.excerpt.len;
    let ones = bits.ones.map(|ones| msg!("bits-panel-ones", ones = ones));
    let sizes = [msg!("value-bytes", bytes = len), msg!("bits-panel-bits", bits = 8 * len as u64)];
    let summary = ones.into_iter().chain(sizes).collect();
    Picture { wants_room: !is_whole(1, pane.height - 2), ..Picture::new(summary, diagram) }
}

impl View<'_> {
    /// The width of a bit, and of the gap before it.
    fn bit_columns(&self) -> (i32, i32) {
        if self.pitch == 3 { (3, 0) } else { ((self.pitch - 2).max(1), self.pitch / 2) }
    }

    /// Eight bits. `is_marked` is given each one's place, and `spell` its value.
    fn row(
        &self,
        byte: u8,
        is_marked: impl Fn(u64) -> bool,
        spell: fn(bool) -> &'static str,
    ) -> Vec<Span<'static>> {
        let (width, gap) = self.bit_columns();
        let bit = |place: u64| {
            let is_set = byte << place >= 0x80;
            let words = format!("{:^1$}", spell(is_set), width as usize);
            let drawn = match (is_marked(place), is_set) {
                (true, _) => vec![Tone::Badge.on(words)],
                (false, true) => Chip::new(words).tinted(LIT).sized(width).spans(),
                (false, false) => vec![Tone::Faint.on(words)],
            };
            [vec![Span::raw(repeated(" ", gap))], drawn].concat()
        };
        (0..8).flat_map(bit).chain([Span::raw(repeated(" ", gap))]).collect()
    }

    fn digits(&self, byte: u8, is_marked: impl Fn(u64) -> bool) -> Vec<Span<'static>> {
        self.row(byte, is_marked, |is_set| if is_set { "1" } else { "0" })
    }

    /// The column of a bit, from the left border of its byte.
    fn column(&self, place: u64) -> i32 {
        let (width, gap) = self.bit_columns();
        1 + self.pitch * place as i32 + gap + width / 2
    }

    fn strip(&self) -> Strip {
        let BitsWindow { excerpt, marked, .. } = self.bits;
        let is_short = marked.end - marked.start <= MOST_HIGHLIGHTED;
        let cell = |(offset, &byte): (usize, &u8)| {
            let is_pass = matches!(self.event, Some(BitsEvent::Counted { .. }));
            let is_marked =
                |place| is_short && !is_pass && marked.contains(&(8 * offset as u64 + place));
            let (cell, digits) = (Cell::new(Id::of(offset)), self.digits(byte, is_marked));
            let blocks = || self.row(byte, is_marked, |_| "");
            let cell = if self.is_tall {
                cell.text(blocks()).text(digits).text(blocks())
            } else {
                cell.text(digits)
            };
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

    /// The arithmetic of the step, with `spacing` rows from its terms to its result.
    fn working(&self, spacing: i32) -> Option<Diagram> {
        match *self.event? {
            BitsEvent::Counted { ref bits, ones } => self.sum_of_bytes(bits, ones),
            BitsEvent::FieldRead { field, value }
            | BitsEvent::FieldWritten { field, to: value, .. } => sum_of_places(field, value),
            _ => self.masked(spacing),
        }
    }

    /// BITCOUNT of a few whole bytes: how many ones each has.
    fn sum_of_bytes(&self, bits: &Range<u64>, ones: u64) -> Option<Diagram> {
        let bytes = usize::try_from(bits.start / 8).ok()?..usize::try_from(bits.end / 8).ok()?;
        if bits.start % 8 + bits.end % 8 > 0 || !(2..=MOST_TERMS).contains(&bytes.len()) {
            return None;
        }
        let terms =
            bytes.map(|offset| Some(self.bits.excerpt.byte(offset)?.count_ones().to_string()));
        let sum = terms.collect::<Option<Vec<_>>>()?.join(" + ");
        Some(Diagram::of_lines([Tone::Strong
            .on(msg!("bits-panel-byte-sum", sum = sum, ones = ones))
            .into()]))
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
        diagram.text_before((-1, laid.extent().centre().y), Tone::Action.on(format!("{name} ▶")));
        Some(diagram).filter(|diagram| {
            diagram.height() + signed(*sources) * (spacing - 1) <= self.pane.height
        })
    }
}

/// A short field's number, as the worth of each of its ones. The sign bit is worth less than zero.
fn sum_of_places(field: Field, value: i64) -> Option<Diagram> {
    let worth = |place: u32| {
        (1_i128 << place) * if field.signed && place + 1 == field.width { -1 } else { 1 }
    };
    let ones = (0..field.width).rev().filter(|place| value >> place & 1 == 1);
    let terms: Vec<String> = ones.map(|place| worth(place).to_string()).collect();
    let sum = format!("{} = {value}", terms.join(" + "));
    (2..=MOST_TERMS)
        .contains(&terms.len())
        .then(|| Diagram::of_lines([Tone::Strong.on(sum).into()]))
}
