//! A HyperLogLog, from top to bottom: a hash, the register it reached, the tally, the estimate.

use ratatui::text::Span;

use super::strip::{Cell, Strip, brace, stacked, value_steps};
use crate::narration::steps::Mark;
use crate::trace::hyperloglog::{
    HyperLogLogEvent, HyperLogLogWindow, INDEX_BITS, Observation, REGISTERS, Run,
};
use crate::trace::{Event, Label, Tint};
use crate::ui::diagram::bars::{column_cell, repeated};
use crate::ui::diagram::{Area, Chip, Diagram, Id, Side, Stroke, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

struct View<'a> {
    sketch: &'a HyperLogLogWindow,
    pane: &'a Pane<'a>,
    /// The hash that the step is about, and the element that gave it.
    added: Option<(Observation, Option<Label>)>,
}

pub fn draw(sketch: &HyperLogLogWindow, pane: &Pane) -> Picture {
    use HyperLogLogEvent::*;
    let is_adding = matches!(
        pane.latest,
        Some(Event::HyperLogLog(Hashed { .. } | Raised { .. } | Kept { .. } | TurnedDense { .. }))
    );
    let element = value_steps(pane).find_map(|(event, _)| match *event {
        Event::HyperLogLog(Hashed { element, seen }) if Some(seen) == sketch.latest => {
            Some(element)
        }
        _ => None,
    });
    let view = View {
        sketch,
        pane,
        added: sketch.latest.filter(|_| is_adding).map(|seen| (seen, element)),
    };
    let tallied = |above: Diagram, gap: i32| {
        let rows = pane.height - above.height() - gap - 2;
        (rows > 0).then(|| stacked([above, view.tally(rows.min(9))], gap))
    };
    let diagram = pane.richest(&[
        &|| tallied(view.hashed(3)?, 1),
        &|| view.hashed(3),
        &|| view.hashed(1),
        &|| {
            tallied(view.registers().0, i32::from(pane.height > 12))
                .filter(|_| view.added.is_none())
        },
        &|| Some(view.registers().0),
    ]);
    let form = if sketch.dense { msg!("hyperloglog-dense") } else { msg!("hyperloglog-sparse") };
    Picture::new(vec![form, msg!("value-bytes", bytes = sketch.bytes)], diagram)
        .with_footer(view.estimate())
}

impl View<'_> {
    fn cell(&self, run: &Run) -> Cell {
        let register = self.added.map(|(seen, _)| seen.register());
        let is_reached = register.is_some_and(|it| (run.first..run.end()).contains(&it));
        let cell = Cell::new(Id::of(run.first)).acted_on(is_reached).standing_for(run.len);
        let value = match run.len {
            1 => run.value.to_string(),
            len => format!("{} ×{}", run.value, text::number(len)),
        };
        let cell = match run.value {
            0 if run.len > 1 => {
                cell.text(Tone::Faint.on(msg!("hyperloglog-zeros", zeros = run.len)))
            }
            0 => cell.text(Tone::Faint.on(value)).at_least(3),
            rank => {
                let chip = Chip::new(value)
                    .id(Id::of(("register", run.first)))
                    .tinted(Tint::nth(rank.into()));
                cell.chip(chip.marked(is_reached.then_some(Mark::Touched)))
            }
        };
        // A dense register is too narrow for its number, which `registers` writes beside it.
        if self.sketch.dense || run.value == 0 {
            return cell;
        }
        cell.captioned(Tone::Faint.or_action(is_reached).on(text::number(run.first)))
    }

    /// One band of registers, and the place of the one in focus.
    fn registers(&self) -> (Diagram, Option<Area>) {
        let HyperLogLogWindow { runs, focus, dense, .. } = self.sketch;
        // The stored form may spell one stretch of zeros as several runs.
        let same = |a: &Run, b: &Run| !dense && a.value == 0 && b.value == 0;
        let joined = runs
            .chunk_by(same)
            .map(|runs| Run { len: runs.iter().map(|run| run.len).sum(), ..runs[0] });
        let runs: Vec<Run> = joined.collect();
        let beyond = (
            runs.first().map_or(0, |run| run.first),
            REGISTERS - runs.last().map_or(0, |run| run.end()),
        );
        let focus = runs.partition_point(|run| run.end() <= *focus);
        let strip = Strip { cells: runs.iter().map(|run| self.cell(run)).collect(), beyond, focus };
        let laid = strip.stretched(self.pane.width, 2).boxed(self.pane.width, 0);
        let (place, extent, mut diagram) = (laid.area(focus), laid.extent(), laid.diagram);
        diagram.reserve(extent.shifted(0, 1));
        if let Some(place) = place.filter(|_| *dense && self.added.is_some()) {
            let name = msg!("hyperloglog-register", register = self.sketch.focus);
            diagram.centred_text((place.centre().x, place.bottom()), Tone::Action.on(name));
        }
        (diagram, place)
    }

    /// The hash in binary above the registers, with an arrow to the one that it picks.
    fn hashed(&self, gap: i32) -> Option<Diagram> {
        let ((seen, element), (registers, place)) = (self.added?, self.registers());
        let name = element
            .map_or(msg!("hyperloglog-hash"), |name| msg!("hyperloglog-hash-of", element = name));
        let name = text::squeeze(&name.to_string(), (self.pane.width / 3) as usize);
        let binary = format!("{:064b}", seen.hash);
        let (high, index) = binary.split_at(binary.len() - INDEX_BITS as usize);
        let room = self.pane.width - columns(&name) - signed(index.len()) - 6;
        let shown = text::suffix(high, room.max(0) as usize);
        let (unused, rank) = shown.split_at(shown.len().saturating_sub(seen.rank().into()));
        let cut = if shown.len() < high.len() { "…" } else { "" };
        let mut hash = Diagram::new();
        let bits = vec![
            Tone::Plain.on(name),
            Tone::Faint.on(format!(" {cut}{unused}")),
            Tone::Badge.on(rank),
        ];
        let rank_end = hash.text((0, 0), bits).area().right();
        let index = hash.text((rank_end + 2, 0), Tone::Note.on(index)).area();
        hash.text_before(
            (rank_end, 1),
            Tone::Action.on(format!("{} ▲", msg!("hyperloglog-rank", rank = seen.rank()))),
        );
        brace(
            &mut hash,
            index.inset(-1, 0),
            1,
            msg!("hyperloglog-register", register = seen.register()),
            Tone::Note,
        );

        let mut diagram = Diagram::new();
        let left = registers.bounds().centre().x - hash.width() / 2;
        diagram.include((left, -2 - gap), hash);
        diagram.include((0, 0), registers);
        if let Some(place) = place {
            let from = index.shifted(left, -1 - gap).port(Side::Bottom);
            diagram.arrow(from, place.port(Side::Top), Stroke::ACTION).id(Id::of(seen.hash));
        }
        Some(diagram)
    }

    fn figure(&self) -> Message {
        msg!("hyperloglog-estimate", estimate = self.sketch.estimate)
    }

    fn basis(&self) -> Message {
        let used = REGISTERS - self.sketch.histogram.first().map_or(0, |&zeros| zeros as usize);
        msg!("hyperloglog-in-use", used = used, registers = REGISTERS)
    }

    fn estimate(&self) -> Vec<Span<'static>> {
        let (figure, basis) =
            (Tone::Good.on(self.figure()), Tone::Faint.on(format!(" · {}", self.basis())));
        let has_room = signed(figure.width() + basis.width()) + 4 <= self.pane.width;
        [figure].into_iter().chain(has_room.then_some(basis)).collect()
    }

    /// How many registers hold each value, beside the estimate. The zeros would dwarf the rest.
    fn tally(&self, rows: i32) -> Diagram {
        let counts = self.sketch.histogram.get(1..).unwrap_or_default();
        let top = counts.iter().copied().max().unwrap_or(0).max(rows as u32 / 2);
        let mut diagram = Diagram::new();
        diagram.reserve(Area::new(0, 0, 1, rows + 2));
        diagram.text_before((-1, rows), Tone::Faint.on(msg!("hyperloglog-registers")));
        diagram.text_before((-1, rows + 1), Tone::Faint.on(msg!("hyperloglog-that-hold")));
        let (figure, mut x) = (Tone::Good.on(format!("▶ {}", self.figure())), 0);
        let room = self.pane.width - diagram.width();
        let narrowest =
            ((room - signed(figure.width())) / signed(counts.len() + 1) - 1).clamp(2, 5);
        for (value, &count) in (1..).zip(counts) {
            let width = columns(&count.to_string()).max(narrowest);
            if x + width + 2 > room {
                diagram.text((x, rows + 1), Tone::Faint.on("…"));
                break;
            }
            for row in 0..rows {
                let glyph = column_cell(count.into(), top.into(), row, rows).to_string();
                diagram.text(
                    (x, rows - 1 - row),
                    Tone::Tinted(Tint::nth(value)).on(repeated(&glyph, width)),
                );
            }
            diagram.centred_text((x + width / 2, rows), Tone::Plain.on(count));
            diagram.centred_text((x + width / 2, rows + 1), Tone::Strong.on(value));
            x += width + 1;
        }
        // High values are rare, so the top right corner of a long chart is free.
        let left = (x + 1).min(room - signed(figure.width()));
        if left > x || (counts.len() > 8 && rows > 1 && left > x / 2) {
            diagram.text((left, if left > x { rows - 1 } else { 0 }), figure);
        }
        diagram
    }
}
