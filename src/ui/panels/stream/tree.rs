//! The radix tree, above the row of listpacks: forks as dots, and each edge with its bytes.

use super::shelf::Row;
use super::twigs::{self, Below, Edge, Twig};
use crate::ui::diagram::{Diagram, Id, Stroke, columns};
use crate::ui::panels::strip::left_out;
use crate::ui::theme::Tone;
use crate::words::msg;

/// A fork this near to the column of one of its edges moves onto it, so that no line has a kink.
const SNAP: i32 = 4;

/// Its number is the rows that a level takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// Each edge has some line of its own above its bytes and below them.
    Grand = 4,
    Airy = 3,
    /// A root with one edge sits beside it.
    Close = 2,
}

struct Drawing<'r> {
    diagram: Diagram,
    hooks: std::slice::Iter<'r, i32>,
    spacing: Spacing,
}

pub fn draw(row: &Row, spacing: Spacing) -> Diagram {
    let mut drawing = Drawing { diagram: Diagram::new(), hooks: row.hooks.iter(), spacing };
    let (top, id) = (-(spacing as i32) * twigs::levels(&row.twigs), Id::of("root"));
    let (x, y) = match &row.twigs[..] {
        [] => (row.width / 2, 0),
        [Twig::Edge(only)] if spacing == Spacing::Close => {
            let start = drawing.edge(only, top) - columns(&only.label) / 2;
            drawing.diagram.line([(start - 3, top + 1), (start - 2, top + 1)], Stroke::PLAIN);
            (start - 3, top + 1)
        }
        twigs => (drawing.fork(twigs, top, id), top),
    };
    drawing.diagram.text((x, y), Tone::Strong.on("●")).id(id);
    let name = Tone::Note.on(format!(" {} ", msg!("stream-root")));
    drawing.diagram.text_before((x, y), name).id(id.part("name"));
    drawing.diagram
}

impl Drawing<'_> {
    /// The row of the bytes of an edge that leaves a fork in row `fork`.
    fn label_row(&self, fork: i32) -> i32 {
        fork + self.spacing as i32 / 2
    }

    fn next_hook(&mut self) -> i32 {
        self.hooks.next().copied().unwrap_or_default()
    }

    /// Draws the edges that leave a fork in row `y`, and all below them. Gives the fork's column.
    fn fork(&mut self, twigs: &[Twig], y: i32, id: Id) -> i32 {
        let (mut ends, label_row) = (Vec::new(), self.label_row(y));
        for (index, twig) in twigs.iter().enumerate() {
            let (label, stroke) = match twig {
                Twig::Edge(edge) => {
                    ends.push((
                        self.edge(edge, y),
                        Stroke::PLAIN.or_action(edge.is_acted_on),
                        edge.id,
                    ));
                    continue;
                }
                Twig::LeftOut(count) => (left_out(*count), Stroke::PLAIN),
                Twig::Coming(label) => (Tone::Faint.on(label), Stroke::FAINT),
            };
            let x = self.next_hook();
            self.diagram.centred_text((x, label_row), label).id(id.part(index));
            ends.push((x, stroke, id.part(index)));
        }
        let middle =
            ends.first().zip(ends.last()).map_or(0, |(first, last)| (first.0 + last.0) / 2);
        let mut inner = ends.iter().rev().skip(1).rev().skip(1).map(|end| end.0);
        let middle = inner.find(|x| (x - middle).abs() <= SNAP).unwrap_or(middle);
        for (x, stroke, id) in ends {
            self.diagram.line([(middle, y), (x, y), (x, label_row)], stroke).id(id.part("above"));
        }
        middle
    }

    /// Draws an edge of the fork in row `fork`, from its bytes down. Gives its column.
    fn edge(&mut self, edge: &Edge, fork: i32) -> i32 {
        let (y, tone) = (self.label_row(fork), Tone::Strong.or_action(edge.is_acted_on));
        let (x, bottom) = match &edge.below {
            Below::Pack(_) => (self.next_hook(), 0),
            Below::Fork(twigs) => {
                let bottom = fork + self.spacing as i32;
                let x = self.fork(twigs, bottom, edge.id);
                self.diagram.text((x, bottom), tone.on("●")).id(edge.id.part("fork"));
                (x, bottom)
            }
        };
        let stroke = Stroke::PLAIN.or_action(edge.is_acted_on);
        self.diagram.line([(x, y), (x, bottom)], stroke).id(edge.id.part("below"));
        self.diagram.centred_text((x, y), tone.on(&edge.label)).id(edge.id);
        x
    }
}
