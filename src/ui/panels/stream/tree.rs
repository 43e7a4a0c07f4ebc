//! The radix tree, above the row of listpacks: forks as dots, and each edge with its bytes.

use super::packs::Row;
use super::twigs::{self, Below, Edge, Twig};
use crate::narration::steps::Mark;
use crate::ui::diagram::{Chip, Diagram, Id, Stroke, columns};
use crate::ui::panels::strip::left_out;
use crate::ui::theme::Tone;
use crate::words::msg;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Each edge has some line of its own under its bytes.
    Airy,
    /// Two rows to a level, and a root with one edge sits beside it.
    Close,
}

struct Drawing<'r> {
    diagram: Diagram,
    hooks: std::slice::Iter<'r, i32>,
    level_height: i32,
}

pub fn draw(row: &Row, spacing: Spacing) -> Diagram {
    let level_height = if spacing == Spacing::Airy { 3 } else { 2 };
    let mut drawing = Drawing { diagram: Diagram::new(), hooks: row.hooks.iter(), level_height };
    let (top, root) = (-level_height * twigs::levels(&row.twigs), Id::of("root"));
    let name = Tone::Note.on(msg!("stream-root"));
    match &row.twigs[..] {
        [] => _ = drawing.diagram.centred_text((row.width / 2, 0), name).id(root),
        [Twig::Edge(only)] if spacing == Spacing::Close => {
            let left = drawing.edge(only, top + 1) - chip(only).width() / 2;
            drawing.diagram.text_before((left - 1, top + 1), name).id(root);
        }
        twigs => {
            let x = drawing.fork(twigs, top, root);
            let name = Tone::Note.on(format!(" {} ", name.content));
            drawing.diagram.centred_text((x, top), name).id(root);
        }
    }
    drawing.diagram
}

fn chip(edge: &Edge) -> Chip {
    let chip = Chip::new(&edge.label).sized(columns(&edge.label) + 2).id(edge.id);
    chip.marked(edge.is_acted_on.then_some(Mark::Touched))
}

impl Drawing<'_> {
    /// Draws the edges that leave a fork in row `y`, and all below them. Gives the fork's column.
    fn fork(&mut self, twigs: &[Twig], y: i32, id: Id) -> i32 {
        let mut ends = Vec::new();
        for (index, twig) in twigs.iter().enumerate() {
            ends.push(match twig {
                Twig::Edge(edge) => {
                    (self.edge(edge, y + 1), Stroke::PLAIN.or_action(edge.is_acted_on), edge.id)
                }
                Twig::LeftOut(count) => {
                    let x = self.hooks.next().copied().unwrap_or_default();
                    self.diagram.centred_text((x, y + 1), left_out(*count)).id(id.part(index));
                    (x, Stroke::PLAIN, id.part(index))
                }
            });
        }
        let middle =
            ends.first().zip(ends.last()).map_or(0, |(first, last)| (first.0 + last.0) / 2);
        for (x, stroke, id) in ends {
            self.diagram.line([(middle, y), (x, y), (x, y + 1)], stroke).id(id.part("above"));
        }
        middle
    }

    /// Draws an edge from its bytes in row `y` down. Gives its column.
    fn edge(&mut self, edge: &Edge, y: i32) -> i32 {
        let stroke = Stroke::PLAIN.or_action(edge.is_acted_on);
        let (x, bottom) = match &edge.below {
            Below::Pack(_) => (self.hooks.next().copied().unwrap_or_default(), 0),
            Below::Fork(twigs) => {
                let bottom = y + self.level_height - 1;
                let x = self.fork(twigs, bottom, edge.id);
                let dot = Tone::Strong.or_action(edge.is_acted_on).on("●");
                self.diagram.text((x, bottom), dot).id(edge.id.part("fork"));
                (x, bottom)
            }
        };
        self.diagram.line([(x, y), (x, bottom)], stroke).id(edge.id.part("below"));
        self.diagram.centred_chip((x, y), chip(edge));
        x
    }
}
