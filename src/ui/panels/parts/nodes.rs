//! Linked nodes in a row, each pointer drawn to where it really leads.

use ratatui::text::Line;

use crate::trace::keyspace::links::Field;
use crate::ui::diagram::{Area, Chip, Diagram, Id, Side, Stroke, columns, signed};
use crate::ui::theme::Tone;
use crate::words::text;

#[derive(Clone)]
pub enum Body {
    /// A sentinel, or a bucket.
    Named(String),
    /// With a few words under it.
    Key(Chip, String),
    /// Stands for nodes that are left out.
    Gap(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    /// The node has no such field, or it is not drawn.
    Absent,
    Nil,
    /// The node at this index of the row.
    To(usize),
}

#[derive(Clone)]
pub struct Node {
    pub id: Id,
    pub body: Body,
    pub prev: Pointer,
    pub next: Pointer,
    pub variables: Option<String>,
    /// Above its box.
    pub remark: Option<Line<'static>>,
    pub is_acted_on: bool,
}

impl Node {
    pub fn new(id: Id, body: Body) -> Self {
        let (prev, next) = (Pointer::Absent, Pointer::Absent);
        Self { id, body, prev, next, variables: None, remark: None, is_acted_on: false }
    }

    fn pointer(&self, field: Field) -> Pointer {
        if field == Field::Next { self.next } else { self.prev }
    }
}

/// How much room a row of nodes takes.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The pointer fields get rows of their own in each box.
    pub shows_fields: bool,
    pub arrow: i32,
    pub longest_chip: i32,
}

impl Scale {
    pub fn box_rows(self) -> i32 {
        if self.shows_fields { 7 } else { 4 }
    }

    fn row_of(self, field: Field) -> i32 {
        self.box_rows() - if field == Field::Next { 3 } else { 2 }
    }

    fn width_of(self, body: &Body) -> i32 {
        // The name of a variable, such as `node.prev`, must fit.
        let least = 11.min(self.longest_chip + 3);
        match body {
            Body::Named(name) => (columns(name) + 2).max(if self.shows_fields { 8 } else { 0 }),
            Body::Key(chip, _) => (chip.width().min(self.longest_chip) + 2).max(least),
            Body::Gap(count) => columns(count).max(3),
        }
    }

    /// The column where each node starts.
    pub fn starts(self, nodes: &[Node]) -> Vec<i32> {
        let advance = |x: &mut i32, node: &Node| {
            Some(std::mem::replace(x, *x + self.width_of(&node.body) + self.arrow))
        };
        nodes.iter().scan(0, advance).collect()
    }

    pub fn width(self, nodes: &[Node]) -> i32 {
        let nil =
            nodes.last().filter(|last| last.next == Pointer::Nil).map_or(0, |_| self.arrow + 4);
        nodes.iter().map(|node| self.width_of(&node.body) + self.arrow).sum::<i32>() - self.arrow
            + nil
    }
}

/// The boxes' top edge is row 0. Pointers that pass other nodes go above them (`next`) or below
/// (`prev`), so the caller must leave rows free there. `written` is the pointer that stands out.
pub fn row(nodes: &[Node], written: Option<(usize, Field)>, scale: Scale) -> Diagram {
    let (mut diagram, mut x) = (Diagram::new(), 0);
    let mut place = |node: &Node| {
        let area = Area::new(x, 0, scale.width_of(&node.body), scale.box_rows());
        x = area.right() + scale.arrow;
        let hop = if node.is_acted_on { -2 } else { 0 };
        diagram.include(area.corner(), boxed(node, area.width, scale).hopping((0, hop)));
        area
    };
    let areas: Vec<Area> = nodes.iter().map(&mut place).collect();
    let mut pointers: Vec<(usize, Field)> =
        (0..nodes.len()).flat_map(|at| [(at, Field::Next), (at, Field::Prev)]).collect();
    // Short arcs are routed first, so that long ones go around them.
    pointers.sort_by_key(|&(at, field)| match nodes[at].pointer(field) {
        Pointer::To(target) => target.abs_diff(at),
        _ => 0,
    });
    for (at, field) in pointers {
        add_pointer(
            &mut diagram,
            (nodes, &areas),
            (at, field),
            written == Some((at, field)),
            scale,
        );
    }
    for (node, area) in nodes.iter().zip(&areas) {
        if let Some(remark) = node.remark.clone() {
            diagram.centred_text((area.centre().x, -1), remark);
        }
    }
    diagram
}

fn boxed(node: &Node, width: i32, scale: Scale) -> Diagram {
    let (mut diagram, area) = (Diagram::new(), Area::new(0, 0, width, scale.box_rows()));
    let middle = width / 2;
    match &node.body {
        Body::Gap(count) => {
            diagram.centred_text((middle, scale.row_of(Field::Next)), Tone::Faint.on("…"));
            diagram.centred_text((middle, scale.row_of(Field::Prev)), Tone::Faint.on(count));
            return diagram.identified(node.id);
        }
        Body::Named(name) => _ = diagram.centred_text((middle, 1), Tone::Plain.on(name)),
        Body::Key(chip, detail) => {
            diagram.chip((1, 1), chip.clone().sized(width - 2));
            if scale.shows_fields || node.variables.is_none() {
                diagram.text((2, 2), Tone::Faint.on(text::clip(detail, (width - 3) as usize)));
            }
        }
    }
    diagram.boxed(area, Stroke::PLAIN.or_action(node.is_acted_on));
    if scale.shows_fields {
        diagram.line([(0, 3), (width - 1, 3)], Stroke::of(Tone::Wire));
        if node.next != Pointer::Absent {
            diagram.text_before((width - 1, scale.row_of(Field::Next)), Tone::Faint.on("next ●"));
        }
        if node.prev != Pointer::Absent {
            diagram.text((1, scale.row_of(Field::Prev)), Tone::Faint.on("● prev"));
        }
    }
    let mut diagram = diagram.identified(node.id);
    if let Some(variables) = &node.variables {
        let row = if scale.shows_fields { 3 } else { 2 };
        diagram.centred_text(
            (middle, row),
            Tone::Note.on(text::clip(variables, (width - 2) as usize)),
        );
    }
    diagram
}

fn add_pointer(
    diagram: &mut Diagram,
    (nodes, areas): (&[Node], &[Area]),
    (at, field): (usize, Field),
    is_written: bool,
    scale: Scale,
) {
    let (side, over, name) = match field {
        Field::Next => (Side::Right, Side::Top, "next"),
        Field::Prev => (Side::Left, Side::Bottom, "prev"),
    };
    let (from, stroke) =
        (areas[at].port_at(side, scale.row_of(field)), Stroke::PLAIN.or_action(is_written));
    let nil = Tone::Faint.or_action(is_written).on("nil");
    // The nodes that a gap stands for are linked in order, since no step is changing them.
    let pointer = match (&nodes[at].body, field) {
        (Body::Gap(_), Field::Next) if nodes.iter().any(|node| node.next != Pointer::Absent) => {
            Pointer::To(at + 1)
        }
        (Body::Gap(_), Field::Prev)
            if nodes.iter().any(|node| matches!(node.prev, Pointer::To(to) if to == at))
                && at > 0
                && nodes[at - 1].id != Id::of("bucket") =>
        {
            Pointer::To(at - 1)
        }
        _ => nodes[at].pointer(field),
    };
    match pointer {
        Pointer::Absent => {}
        Pointer::Nil if field == Field::Next && at + 1 == nodes.len() => {
            let end = diagram.text(from.at.shifted(scale.arrow + 1, 0), nil).area().inset(-1, 0);
            diagram.arrow(from, end.port(Side::Left), stroke).id(nodes[at].id.part("nil"));
        }
        Pointer::Nil if scale.arrow < 4 => {}
        Pointer::Nil if field == Field::Next => {
            _ = diagram.text(from.at, vec![stroke.tone.on("▶"), nil])
        }
        Pointer::Nil => {
            _ = diagram.text_before(from.at.shifted(1, 0), vec![nil, stroke.tone.on("◀")])
        }
        Pointer::To(target) => {
            let (Some(area), ahead) = (areas.get(target), signed(target) - signed(at)) else {
                return;
            };
            let is_neighbour = ahead == if field == Field::Next { 1 } else { -1 };
            let (near, far) = (
                |area: &Area| area.port_at(over, 2),
                |area: &Area| area.port_at(over, area.width - 3),
            );
            let (from, to) = match (is_neighbour, ahead > 0) {
                (true, _) => (from, area.port_at(side.opposite(), scale.row_of(field))),
                // A node's own pointer leaves from its middle, clear of those that arrive.
                (false, true) => {
                    (if scale.shows_fields { from } else { areas[at].port(over) }, near(area))
                }
                (false, false) => {
                    (if scale.shows_fields { from } else { areas[at].port(over) }, far(area))
                }
            };
            // Two arcs on one side need a row each, so their heads go on the boxes' edges.
            let step = if field == Field::Next { 1 } else { -1 };
            let is_arc = |(from, node): (usize, &Node)| matches!(node.pointer(field), Pointer::To(to) if signed(to) - signed(from) != step);
            let is_crowded = !is_neighbour
                && !scale.shows_fields
                && nodes.iter().enumerate().filter(|&node| is_arc(node)).count() > 1;
            let to = to.shifted(0, if is_crowded { step } else { 0 });
            let arrow =
                diagram.arrow(from, to, stroke).id(Id::of((nodes[at].id, name, nodes[target].id)));
            if is_written && !is_neighbour {
                arrow.labelled(Tone::Action.on(name));
            }
        }
    }
}
