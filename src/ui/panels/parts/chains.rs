//! An array whose cells each lead to a chain of keys.

use std::ops::Range;

use crate::narration::steps::Mark;
use crate::ui::diagram::{Area, Chip, Diagram, Id, Point, Port, Side, Stroke, columns, signed};
use crate::ui::theme::Tone;
use crate::words::text::number;

/// A name is not cut shorter than this to make a form fit.
const SHORTEST_NAME: i32 = 6;
const WIDEST_CELL: i32 = 16;

pub struct Chain {
    /// Of its cell.
    pub id: Id,
    pub heading: String,
    pub tone: Tone,
    pub len: usize,
    /// Keys before the first chip.
    pub skipped: usize,
    pub chips: Vec<Chip>,
    /// A search has just run off its end.
    pub shows_nil: bool,
}

pub struct Chains<'a> {
    pub chains: &'a [Chain],
    /// Between two keys of a chain.
    pub link: Stroke,
    /// The cells are nodes of a list, and not an array.
    pub is_listed: bool,
}

pub struct Drawn {
    pub diagram: Diagram,
    /// Every key is named.
    pub is_whole: bool,
    /// Where an arrow from above can meet the cell that is acted on.
    pub above_focus: Option<Port>,
}

impl Chain {
    fn is_focus(&self) -> bool {
        self.tone == Tone::Action
    }

    /// The chips to show where `room` fit, with the one being looked at among them.
    fn visible(&self, room: usize) -> Range<usize> {
        let compared = self.chips.iter().rposition(|chip| chip.mark() == Some(Mark::Other));
        let wanted = compared.or_else(|| self.chips.iter().position(|chip| chip.mark().is_some()));
        let first = (wanted.unwrap_or(0) + 1).saturating_sub(room.max(1));
        first..self.chips.len().min(first + room)
    }

    /// The pointer that leads to a chip is the one being followed if that chip is looked at.
    fn pointer_to(&self, chip: &Chip, stroke: Stroke) -> Stroke {
        let is_followed =
            self.is_focus() && matches!(chip.mark(), Some(Mark::Touched | Mark::Other | Mark::New));
        Stroke { tone: stroke.tone.or_action(is_followed), ..stroke }
    }

    fn count(&self) -> String {
        if self.len == 0 { String::new() } else { format!("×{}", number(self.len)) }
    }
}

/// The rows of a hanging form: of a cell, between it and its first key, and from key to key.
#[derive(Clone, Copy)]
struct Spacing {
    cell: i32,
    stem: i32,
    pitch: i32,
}

impl Spacing {
    const RICHEST_FIRST: [Self; 5] = [
        Self { cell: 3, stem: 2, pitch: 2 },
        Self { cell: 3, stem: 1, pitch: 2 },
        Self { cell: 3, stem: 0, pitch: 2 },
        Self { cell: 3, stem: 0, pitch: 1 },
        Self { cell: 1, stem: 0, pitch: 1 },
    ];

    fn rows(self, keys: i32) -> i32 {
        self.cell + self.stem + (keys - 1) * self.pitch + 1
    }
}

impl Chains<'_> {
    fn widest_chip(&self) -> i32 {
        self.chains.iter().flat_map(|chain| &chain.chips).map(Chip::width).max().unwrap_or(0)
    }

    fn longest(&self) -> i32 {
        signed(self.chains.iter().map(|chain| chain.len).max().unwrap_or(0))
    }

    /// The array across the top, with each chain hanging from its cell.
    pub fn hanging(&self, width: i32, height: i32) -> Option<Drawn> {
        let gap = if self.is_listed { 4 } else { 0 };
        let count = signed(self.chains.len()).max(1);
        let pitch = ((width - 1 + gap) / count).min(WIDEST_CELL.max(self.widest_chip() + 1) + gap);
        let inner = pitch - gap - 1;
        if inner < (self.widest_chip() - 1).clamp(3, SHORTEST_NAME) || height < 2 {
            return None;
        }
        // The form holds still while chains are of ordinary lengths.
        let depth = self.longest().max(2);
        let fits = |spacing: &Spacing| {
            spacing.rows(if spacing.stem > 1 { depth.max(4) } else { depth }) <= height
        };
        let tightest = Spacing::RICHEST_FIRST[if height >= 7 { 3 } else { 4 }];
        let spacing = Spacing::RICHEST_FIRST.into_iter().find(fits).unwrap_or(tightest);
        let room = ((height - spacing.rows(1)) / spacing.pitch + 1) as usize;
        let mut drawn = Drawn { diagram: Diagram::new(), is_whole: true, above_focus: None };
        drawn.diagram.reserve(Area::new(
            0,
            0,
            count * pitch + 1 - gap,
            spacing.rows(depth.max(3)).min(height),
        ));
        for (index, chain) in (0..).zip(self.chains) {
            let cell = Area::new(index * pitch, 0, inner + 2, spacing.cell);
            self.add_cell(chain, cell, &mut drawn.diagram);
            drawn.diagram.target(Area { height, ..cell }, &chain.heading);
            if self.is_listed && index > 0 {
                let before = cell.shifted(-pitch, 0).port(Side::Right);
                drawn.diagram.arrow(before, cell.port(Side::Left), Stroke::PLAIN.two_way());
            }
            if chain.is_focus() && spacing.cell > 1 {
                drawn.above_focus = Some(cell.port(Side::Top));
            }
            drawn.is_whole &= self.hang(chain, cell, spacing, room, &mut drawn.diagram);
        }
        Some(drawn)
    }

    fn add_cell(&self, chain: &Chain, cell: Area, diagram: &mut Diagram) {
        let (row, count) =
            (cell.centre().y, if self.is_listed { String::new() } else { chain.count() });
        if cell.height > 1 {
            let stroke = if self.is_listed { Stroke::PLAIN } else { Stroke::CELL };
            diagram.boxed(cell, stroke.or_action(chain.is_focus())).id(chain.id);
        } else {
            [cell.x, cell.right() - 1]
                .into_iter()
                .for_each(|x| _ = diagram.text((x, row), Tone::Wire.on("│")));
        }
        let spare = cell.width - 2 - columns(&chain.heading) - columns(&count);
        let margin = 1 + i32::from(spare >= 3);
        let at = if self.is_listed {
            cell.centre().x - columns(&chain.heading) / 2
        } else {
            cell.x + margin
        };
        diagram.text((at, row), chain.tone.on(&chain.heading)).id(chain.id);
        if spare >= 1 {
            diagram.text_before((cell.right() - margin, row), Tone::Plain.on(count));
        }
    }

    /// Returns whether the whole chain is shown.
    fn hang(
        &self,
        chain: &Chain,
        cell: Area,
        spacing: Spacing,
        room: usize,
        diagram: &mut Diagram,
    ) -> bool {
        let is_whole = chain.len <= room && chain.len == chain.chips.len();
        let shown = chain.visible(if is_whole { room } else { (room - 1).max(1) });
        let (x, mut y) = (cell.centre().x, cell.bottom() + spacing.stem);
        let mut above = Point { x, y: cell.bottom() - 1 - i32::from(spacing.stem == 0) };
        for (place, chip) in chain.chips[shown.clone()].iter().enumerate() {
            let stroke = match place {
                0 if chain.skipped + shown.start > 0 => Stroke::FAINT,
                0 => Stroke::PLAIN,
                _ => self.link,
            };
            if y - above.y > 1 && spacing.cell > 1 {
                let ends = (above.port(Side::Bottom), Point { x, y }.port(Side::Top));
                diagram
                    .arrow(ends.0, ends.1, chain.pointer_to(chip, stroke))
                    .id(chain.id.part(place));
            }
            let width = (cell.width - 2).min(self.widest_chip().max(8));
            let area = diagram.centred_chip((x, y), chip.clone().sized(width)).area();
            if spacing.pitch == 1 && place > 0 {
                let sign = if self.link.is_two_way { "↕" } else { "▼" };
                diagram.text((area.x - 1, y), chain.pointer_to(chip, stroke).tone.on(sign));
            }
            (above, y) = (Point { x, y }, y + spacing.pitch);
        }
        if chain.shows_nil && is_whole {
            diagram.centred_text((x, (above.y + 1).max(cell.bottom())), Tone::Action.on("▼ nil"));
        } else if !is_whole && room > 1 {
            diagram.centred_text(
                (x, above.y + 1),
                Tone::Faint.on(format!("+{}", number(chain.len - shown.len()))),
            );
        }
        is_whole
    }

    /// The array down the side, in as few columns as it takes, with each chain to its right.
    pub fn rows(&self, width: i32, height: i32) -> Option<Drawn> {
        let stacks = self.chains.len().div_ceil(height.max(1) as usize).max(1).next_power_of_two();
        let per_stack = self.chains.len().div_ceil(stacks).max(1);
        let stack_width = (width + 1) / signed(stacks);
        let heading = self.chains.iter().map(|chain| columns(&chain.heading)).max().unwrap_or(0);
        let least = heading + 3 + (self.widest_chip() - 1).clamp(1, SHORTEST_NAME) + 3;
        if height < 1 || (stacks > 1 && stack_width < least) {
            return None;
        }
        let mut drawn = Drawn { diagram: Diagram::new(), is_whole: true, above_focus: None };
        for (index, chains) in (0..).zip(self.chains.chunks(per_stack)) {
            let room = Area::new(index * stack_width, 0, stack_width - 1, height);
            drawn.is_whole &= self.stack(chains, heading, room, &mut drawn.diagram);
        }
        Some(drawn)
    }

    fn stack(&self, chains: &[Chain], heading: i32, room: Area, diagram: &mut Diagram) -> bool {
        let (count, is_roomy) = (signed(chains.len()), room.width >= 34);
        let pitch = if 2 * count < room.height { 2 } else { 1 };
        let counts = if is_roomy && !self.is_listed {
            3 + signed(number(self.longest()).len()) + 1
        } else {
            0
        };
        let whole = Area::new(room.x, -1, heading + counts + 2, pitch * (count - 1) + 3);
        if pitch == 1 && whole.height <= room.height {
            diagram.boxed(whole, Stroke::CELL);
        } else if pitch == 1 {
            for (y, chain) in (0..).zip(chains) {
                diagram.text((whole.x, y), Tone::Wire.on("│"));
                diagram.text(
                    (whole.right() - 1, y),
                    Tone::Wire.on(if chain.len > 0 { "├" } else { "│" }),
                );
            }
        }
        diagram.reserve(Area::new(
            room.x,
            0,
            room.width.min(whole.width + 3 * (self.widest_chip().max(8) + 3)),
            1,
        ));
        let mut is_whole = true;
        for (index, chain) in (0..).zip(chains) {
            let cell = Area::new(room.x, index * pitch, whole.width, 1);
            if pitch == 2 {
                diagram.boxed(cell.inset(0, -1), Stroke::CELL.or_action(chain.is_focus()));
            }
            diagram.target(Area { width: room.width, ..cell }, &chain.heading);
            let tone = if chain.is_focus() { Tone::Badge } else { chain.tone };
            let start = cell.x + 1 + i32::from(counts > 0);
            diagram.text_before((start + heading, cell.y), tone.on(&chain.heading));
            if counts > 0 {
                diagram.text((start + heading + 1, cell.y), Tone::Plain.on(chain.count()));
            }
            is_whole &= self.lay(chain, cell, room.right(), if is_roomy { 3 } else { 1 }, diagram);
        }
        is_whole
    }

    /// Lays a chain from `cell` as far as the column `end`. Returns whether all of it is shown.
    fn lay(&self, chain: &Chain, cell: Area, end: i32, gap: i32, diagram: &mut Diagram) -> bool {
        let rest = |shown: usize| {
            if shown < chain.len {
                format!("+{}", number(chain.len - shown))
            } else {
                String::new()
            }
        };
        let needs = |shown: &Range<usize>, padding: i32| {
            let chips = chain.chips[shown.clone()].iter().map(|chip| gap + chip.width() - padding);
            chips.sum::<i32>() + columns(&rest(shown.len()))
        };
        // A chip gives up its padding before a key is left out.
        let choices = (1..=chain.chips.len())
            .rev()
            .flat_map(|room| [0, 1].map(|padding| (chain.visible(room), padding)));
        let mut fitting =
            choices.filter(|(shown, padding)| cell.right() + needs(shown, *padding) <= end);
        let (shown, padding) = fitting.next().unwrap_or((chain.visible(1), 0));
        let (mut before, rest) = (cell, rest(shown.len()));
        for (place, chip) in chain.chips[shown.clone()].iter().enumerate() {
            let x = before.right() + gap;
            let area = diagram
                .chip(
                    (x, cell.y),
                    chip.clone().within((chip.width() - padding).min(end - x - columns(&rest))),
                )
                .area();
            let stroke = match place {
                0 if chain.skipped + shown.start > 0 => Stroke::FAINT,
                0 => Stroke::PLAIN,
                _ => self.link,
            };
            diagram
                .arrow(
                    before.port(Side::Right),
                    area.port(Side::Left),
                    chain.pointer_to(chip, stroke),
                )
                .id(chain.id.part(place));
            before = area;
        }
        let after = diagram.text((before.right(), cell.y), Tone::Faint.on(&rest)).area().right();
        if chain.shows_nil && after + 4 <= end {
            diagram.text((after, cell.y), Tone::Action.on("▶nil"));
        }
        rest.is_empty()
    }

    /// Too many cells for names: each key is a block of its colour, hanging from a ruler.
    pub fn blocks(&self, width: i32, height: i32) -> Option<Drawn> {
        let per_band = (1_usize << width.max(1).ilog2()).min(self.chains.len()).max(1);
        let bands = signed(self.chains.len().div_ceil(per_band)).max(1);
        let (pitch, room) = ((width / signed(per_band)).min(4), height / bands - 2);
        if room < self.longest().clamp(1, 2) || pitch < 1 {
            return None;
        }
        let rows = room.min(self.longest().max(3));
        let mut diagram = Diagram::new();
        for (band, chains) in (0..).zip(self.chains.chunks(per_band)) {
            let top = band * (rows + 2);
            diagram.reserve(Area::new(0, top, pitch * signed(per_band), rows + 2));
            diagram.line([(0, top + 1), (pitch * signed(per_band) - 1, top + 1)], Stroke::PLAIN);
            let focus = chains.iter().position(Chain::is_focus).map(|at| signed(at) * pitch);
            for (index, chain) in (0..).zip(chains) {
                let x = index * pitch;
                diagram.target(Area::new(x, top, pitch, rows + 2), &chain.heading);
                let is_clear =
                    focus.is_none_or(|focus| (focus - x).abs() > columns(&chain.heading));
                if chain.is_focus() || (index % 8 == 0 && is_clear) {
                    diagram.text(
                        (x.min(width - columns(&chain.heading)), top),
                        chain.tone.on(&chain.heading),
                    );
                    diagram.text(
                        (x, top + 1),
                        if chain.is_focus() {
                            Tone::Action.on("▼")
                        } else {
                            Tone::Wire.on("┴")
                        },
                    );
                }
                let is_cut = signed(chain.len) > rows || chain.len > chain.chips.len();
                let shown = chain.chips.iter().take(rows as usize - usize::from(is_cut));
                let mut y = top + 2;
                for chip in shown {
                    diagram.chip((x, y), chip.clone().saying("").sized((pitch - 1).max(1)));
                    y += 1;
                }
                if is_cut {
                    diagram.text((x, y), Tone::Faint.on("⋮"));
                }
            }
        }
        Some(Drawn { diagram, is_whole: false, above_focus: None })
    }
}
