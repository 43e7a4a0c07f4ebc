//! An intset: one sorted array with its bytes, and a binary search closing in under it.

use std::cmp::Ordering;
use std::ops::Range;

use super::set::verdicts;
use super::strip::{Cell, Laid, Strip, brace, point_down, shift_arrow, stacked, value_steps};
use crate::narration::steps::Mark;
use crate::trace::intset::{IntsetEvent, IntsetWindow};
use crate::trace::{Event, Label, Window};
use crate::ui::diagram::bars::repeated;
use crate::ui::diagram::{Area, Diagram, Id, Stroke, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

/// A member's bytes lie under it in rows of this many, so that widening adds rows.
const BYTES_PER_ROW: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Numbers,
    Bytes,
}

struct View<'a> {
    set: &'a IntsetWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a IntsetEvent>,
}

/// One comparison of a search.
struct Halving {
    candidates: Range<usize>,
    verdict: String,
}

pub fn draw(set: &IntsetWindow, pane: &Pane) -> Picture {
    let event = if let Some(Event::Intset(event)) = pane.latest { Some(event) } else { None };
    let view = View { set, pane, event };
    let comparisons = signed(set.len.max(1).ilog2() as usize + 1);
    let sum = msg!("intset-size", members = set.len, width = set.width, bytes = set.total_bytes);
    let sum = || Diagram::of_paragraph(&sum, Tone::Faint, pane.width);
    let fits = |detail| view.laid(detail, 0).is_whole;
    let whole = |detail, rows: i32, pitch| {
        fits(detail).then(|| view.searched(detail, 0, rows.max(0), pitch))
    };
    let rows_left = |detail| pane.height - view.laid(detail, 0).extent().height - 2;
    let is_search = !view.halvings().is_empty();
    let diagram = pane.richest(&[
        &|| Some(stacked([whole(Detail::Bytes, 0, 1)?, verdicts(pane)?], 2)),
        &|| Some(stacked([whole(Detail::Bytes, 0, 1)?, verdicts(pane)?], 1)),
        &|| Some(stacked([sum(), whole(Detail::Bytes, comparisons, 2)?], 0)),
        &|| whole(Detail::Bytes, comparisons, 1),
        &|| {
            whole(Detail::Bytes, rows_left(Detail::Bytes), 1)
                .filter(|_| !is_search || rows_left(Detail::Bytes) > 1)
        },
        &|| whole(Detail::Numbers, comparisons.min(rows_left(Detail::Numbers)), 1),
        &|| {
            Some(stacked(
                [view.searched(Detail::Numbers, 0, 0, 1), view.overview(pane.height - 6)?],
                1,
            ))
        },
        &|| Some(view.searched(Detail::Numbers, pane.height - 2, 0, 1)),
        &|| Some(view.strip(Detail::Numbers).bare(pane.width)),
    ]);
    let summary = vec![
        Message::verbatim("intset"),
        msg!("value-members", members = set.len),
        msg!("intset-width", width = set.width),
    ];
    Picture { wants_room: !fits(Detail::Numbers), ..Picture::new(summary, diagram) }
}

impl View<'_> {
    fn mark_at(&self, index: usize) -> Option<Mark> {
        match self.event.filter(|_| self.set.focus.as_ref().is_some_and(|it| it.index == index))? {
            IntsetEvent::Halved { order: Ordering::Equal, .. } => Some(Mark::Touched),
            IntsetEvent::Halved { .. } => Some(Mark::Other),
            IntsetEvent::Inserted { .. } => Some(Mark::New),
            _ => None,
        }
    }

    fn strip(&self, detail: Detail) -> Strip {
        let IntsetWindow { first, len, width, ref members, ref focus, .. } = *self.set;
        let candidates = focus.as_ref().and_then(|focus| focus.candidates.clone());
        // The bytes that the command has added to every member.
        let narrow = value_steps(self.pane).find_map(|(event, _)| match event {
            Event::Intset(IntsetEvent::Widened { from, .. }) => Some(*from),
            _ => None,
        });
        let widest = members.iter().map(|member| columns(&member.to_string())).max().unwrap_or(0);
        let cell = |(index, member): (usize, &i64)| {
            let mark = self.mark_at(index);
            let chip = self.pane.member(&Label::new(member.to_string().as_bytes())).marked(mark);
            let is_ruled_out = candidates.as_ref().is_some_and(|left| !left.contains(&index));
            let cell = Cell::new(Id::of(member)).at_least(widest + 2).acted_on(mark.is_some());
            let mut cell = match is_ruled_out && self.pane.event.is_some() {
                true => cell.text(Tone::Faint.on(member)),
                false => cell.chip(chip),
            };
            let bytes = member.to_le_bytes();
            for offset in (0..width).step_by(BYTES_PER_ROW).filter(|_| detail == Detail::Bytes) {
                let tone = Tone::Faint.or_action(narrow.is_some_and(|narrow| offset >= narrow));
                cell =
                    cell.text(tone.on(format!("{:02x} {:02x}", bytes[offset], bytes[offset + 1])));
            }
            cell.captioned(Tone::Faint.or_action(mark.is_some()).on(text::number(index)))
        };
        Strip {
            cells: (first..).zip(members).map(cell).collect(),
            beyond: (first, len - first - members.len()),
            focus: focus.as_ref().map_or(0, |focus| focus.index.saturating_sub(first)),
        }
    }

    /// The comparisons so far of the search that the step belongs to, in order.
    fn halvings(&self) -> Vec<Halving> {
        let mut halvings = Vec::new();
        for step in value_steps(self.pane) {
            let (Event::Intset(event), Window::Intset(window)) = step else { break };
            // A film that was cut short ends on an earlier state of the set.
            if window.len != self.set.len {
                break;
            }
            let candidates = window.focus.as_ref().and_then(|focus| focus.candidates.clone());
            match (event, candidates) {
                (IntsetEvent::Halved { wanted, middle, order, .. }, Some(candidates)) => {
                    let (sign, is_first) = (
                        ["<", "=", ">"][(*order as i8 + 1) as usize],
                        candidates.len() == window.len,
                    );
                    halvings.insert(
                        0,
                        Halving { candidates, verdict: format!("{wanted} {sign} {middle}") },
                    );
                    if is_first {
                        break;
                    }
                }
                (IntsetEvent::Missing { .. }, _) if halvings.is_empty() => {}
                _ => break,
            }
        }
        halvings
    }

    fn laid(&self, detail: Detail, height: i32) -> Laid {
        self.strip(detail).stretched(self.pane.width, 4).boxed(self.pane.width, height)
    }

    /// The order in which searches look: each middle member, over the middles of its two halves.
    /// Gives the column of this one.
    fn add_middles(
        &self,
        laid: &Laid,
        members: Range<usize>,
        (y, pitch): (i32, i32),
        diagram: &mut Diagram,
    ) -> Option<i32> {
        let middle = members.start + members.len() / 2;
        let x = laid.area(middle).filter(|_| !members.is_empty())?.centre().x;
        for half in [members.start..middle, middle + 1..members.end] {
            if let Some(below) = self.add_middles(laid, half, (y + pitch, pitch), diagram) {
                diagram.line([(x, y), (below, y), (below, y + pitch)], Stroke::FAINT);
            }
        }
        let number = format!(" {} ", self.set.members.get(middle)?);
        diagram.centred_text((x, y), Tone::Plain.on(number));
        Some(x)
    }

    /// The array, and under it `rows` of the search's comparisons, `pitch` rows apart.
    fn searched(&self, detail: Detail, height: i32, rows: i32, pitch: i32) -> Diagram {
        let laid = self.laid(detail, height);
        let (extent, mut diagram) = (laid.extent(), Diagram::new());
        let top = extent.bottom() + pitch;
        diagram.reserve(
            Area { height: extent.height + 2 + rows * pitch + 2 * (pitch - 1), ..extent }
                .shifted(0, -1),
        );
        let halvings = self.halvings();
        if halvings.is_empty() && laid.is_whole && (1..1 << rows.min(16)).contains(&self.set.len) {
            self.add_middles(&laid, 0..self.set.len, (top, pitch), &mut diagram);
            if pitch > 1 {
                let caption = Tone::Faint.on(msg!("intset-middles"));
                diagram.centred_text((extent.centre().x, top + rows * pitch), caption);
            } else if let Some(first) = laid.area(self.set.len / 4) {
                diagram.text_before(
                    (first.centre().x - 2, top),
                    Tone::Faint.on(msg!("intset-search-order")),
                );
            }
        }
        let latest = &halvings[halvings.len().saturating_sub(rows as usize)..];
        for (row, halving) in (0..).zip(latest) {
            let tone = Tone::Note.or_action(row + 1 == signed(latest.len()));
            if let Some(cells) = self.span(&laid, halving.candidates.clone()) {
                brace(&mut diagram, cells, top + row * pitch, &halving.verdict, tone);
            }
        }
        self.remark(&laid, halvings.last().filter(|_| rows == 0), &mut diagram);
        diagram.include((0, 0), laid.diagram);
        diagram
    }

    /// For an array that does not fit: the share of it that was left at each comparison.
    fn overview(&self, rows: i32) -> Option<Diagram> {
        let (halvings, mut diagram) = (self.halvings(), Diagram::new());
        let latest = &halvings[halvings.len().saturating_sub(rows.max(0) as usize)..];
        let width = self.pane.width / 2;
        let column =
            |index: usize| (index as u64 * width as u64 / self.set.len.max(1) as u64) as i32;
        for (y, Halving { candidates, verdict }) in (0..).zip(latest) {
            let tone = Tone::Note.or_action(y + 1 == signed(latest.len()));
            let (from, to) = (column(candidates.start), column(candidates.end));
            diagram.text((0, y), Tone::Frame.on(repeated("╌", width)));
            diagram.text((from, y), tone.on(repeated("━", (to - from).max(1))));
            diagram.text_before(
                (-1, y),
                Tone::Faint.on(msg!("intset-left", members = candidates.len())),
            );
            diagram.text((width + 1, y), tone.on(verdict));
        }
        (!latest.is_empty()).then_some(diagram)
    }

    fn span(&self, laid: &Laid, members: Range<usize>) -> Option<Area> {
        let cell = |index: usize| index.saturating_sub(self.set.first).min(self.set.members.len());
        laid.span(cell(members.start)..cell(members.end))
    }

    /// Above the array: what shifted, where a missing number belongs, or the latest comparison.
    fn remark(&self, laid: &Laid, comparison: Option<&Halving>, diagram: &mut Diagram) {
        let (Some(event), Some(focus)) = (self.event, &self.set.focus) else { return };
        let (index, len) = (focus.index, self.set.len);
        let mut shifted = |from: usize, way, members: usize| {
            if let Some(cells) = self.span(laid, from..len) {
                shift_arrow(diagram, cells, way, msg!("intset-shifted", members = members));
            }
        };
        let (at, label) = match *event {
            IntsetEvent::Inserted { shifted: count, .. } => {
                return shifted(index + 1, Ordering::Greater, count);
            }
            IntsetEvent::Removed { shifted: count, .. } => {
                return shifted(index, Ordering::Less, count);
            }
            IntsetEvent::Missing { wanted, .. } => {
                let before = self.span(laid, index..index + 1).map(|cell| (cell.x, cell.y));
                let after = self
                    .span(laid, index.saturating_sub(1)..index)
                    .map(|cell| (cell.right() - 1, cell.y));
                (before.or(after), msg!("intset-gap", number = wanted.to_string()))
            }
            IntsetEvent::Halved { wanted, .. } => {
                let label = match comparison {
                    Some(halving) => Message::verbatim(&halving.verdict),
                    None => msg!("value-wanted", name = wanted.to_string()),
                };
                (self.span(laid, index..index + 1).map(|cell| (cell.centre().x, cell.y)), label)
            }
            _ => return,
        };
        if let Some((x, y)) = at {
            point_down(diagram, (x, y - 1), label, laid.extent());
        }
    }
}
