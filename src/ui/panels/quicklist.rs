//! A quicklist: nodes with their two pointers, and the listpack that each one holds.

use super::strip::{Cell, Strip, left_out};
use crate::narration::steps::Mark;
use crate::trace::Event;
use crate::trace::quicklist::{NodeWindow, QuicklistEvent, QuicklistWindow};
use crate::ui::diagram::{Area, Diagram, Id, Side, Stroke, columns, signed};
use crate::ui::pane::{Pane, Picture};
use crate::ui::theme::Tone;
use crate::words::{Message, msg, text};

const LONGEST_CHIP: i32 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Each node is a box that points down at its listpack, with room around both.
    Airy,
    Hanging,
    /// Each node is a box around its elements.
    Inline,
}

impl Form {
    /// Between two nodes.
    fn gap(self) -> i32 {
        if self == Self::Airy { 4 } else { 2 + i32::from(self == Self::Inline) }
    }
}

struct View<'a> {
    list: &'a QuicklistWindow,
    pane: &'a Pane<'a>,
    event: Option<&'a QuicklistEvent>,
}

/// A node with its listpack, drawn from column 0, and the box that its pointers leave from.
struct Unit {
    number: usize,
    diagram: Diagram,
    node: Area,
}

pub fn draw(list: &QuicklistWindow, pane: &Pane) -> Picture {
    let event = if let Some(Event::Quicklist(event)) = pane.latest { Some(event) } else { None };
    let view = View { list, pane, event };
    let shown = |form, padding| view.units(form, padding).len();
    let whole = |form, padding| {
        (shown(form, padding) == list.node_count).then(|| view.chain(form, padding))
    };
    let diagram = pane.richest(&[
        &|| whole(Form::Airy, 2),
        &|| whole(Form::Airy, 1),
        &|| whole(Form::Airy, 0),
        &|| whole(Form::Hanging, 1),
        &|| whole(Form::Hanging, 0),
        &|| view.column(),
        &|| Some(view.chain(Form::Airy, 0)).filter(|_| shown(Form::Airy, 0) > 2),
        &|| Some(view.chain(Form::Hanging, 0)).filter(|_| shown(Form::Hanging, 0) > 1),
        &|| Some(view.chain(Form::Inline, 0)),
    ]);
    let summary = vec![
        Message::verbatim("quicklist"),
        msg!("value-elements", elements = list.len),
        msg!("quicklist-nodes", nodes = list.node_count),
    ];
    Picture {
        wants_room: shown(Form::Inline, 0) < list.node_count,
        ..Picture::new(summary, diagram)
    }
}

impl View<'_> {
    fn acts_on(&self, node: usize) -> bool {
        let focus = self.list.focus.map(|focus| focus.node);
        match self.event {
            Some(QuicklistEvent::Split { node: front, .. }) => (*front..front + 2).contains(&node),
            Some(QuicklistEvent::NodeDropped { .. }) => false,
            _ => focus == Some(node),
        }
    }

    /// Whether the step wrote the pointers between this node and the one before it.
    fn relinks(&self, back: usize) -> bool {
        match self.event {
            Some(&QuicklistEvent::NodeAdded { node, .. }) => (node..node + 2).contains(&back),
            Some(&QuicklistEvent::Split { node, .. }) => (node + 1..node + 3).contains(&back),
            Some(&QuicklistEvent::NodeDropped { node, .. }) => back == node,
            Some(&QuicklistEvent::Merged { node, .. }) => back == node + 1,
            _ => false,
        }
    }

    /// A node's elements, with a count in place of each run that the window leaves out.
    fn elements(&self, node: &NodeWindow) -> Strip {
        let focus =
            self.list.focus.filter(|focus| focus.node == node.number).and_then(|it| it.entry);
        let mark = self.event.map(|event| match event {
            QuicklistEvent::Inserted { .. } | QuicklistEvent::NodeAdded { .. } => Mark::New,
            QuicklistEvent::Compared { equal: false, .. } => Mark::Other,
            _ => Mark::Touched,
        });
        // Of a long node: its two ends and the focus.
        let is_shown = |index: usize| {
            node.len <= 5 || index == 0 || index + 1 == node.len || focus == Some(index)
        };
        let (mut strip, mut next) = (Strip::default(), 0);
        for &(index, element) in node.entries.iter().filter(|entry| is_shown(entry.0)) {
            if index > next {
                let gap = Cell::new(Id::of((node.number, next))).text(left_out(index - next));
                strip.cells.push(gap.standing_for(index - next));
            }
            if focus == Some(index) {
                strip.focus = strip.cells.len();
            }
            let chip = self.pane.member(&element).marked(mark.filter(|_| focus == Some(index)));
            strip.cells.push(Cell::new(Id::of(element)).chip(chip.within(LONGEST_CHIP)));
            next = index + 1;
        }
        strip
    }

    fn unit(&self, node: &NodeWindow, form: Form, padding: i32) -> Unit {
        let (id, number) = (Id::of(("node", node.number)), node.number);
        let stroke = Stroke::PLAIN.or_action(self.acts_on(number));
        let name =
            Tone::Strong.or_action(self.acts_on(number)).on(msg!("quicklist-node", node = number));
        let (elements, mut diagram) = (self.elements(node), Diagram::new());
        let area = if form == Form::Inline {
            let row = elements.bare(self.pane.width - 2).at((1, 1));
            let area = Area::new(0, 0, row.width().max(columns(&name.content)) + 2, 3);
            diagram.include((0, 0), row);
            diagram.text((1, 0), name).id(id.part("name"));
            area
        } else {
            let count = Tone::Plain.on(msg!("quicklist-count", count = node.len));
            let inside = columns(&name.content).max(columns(&count.content)) + 2;
            let (area, drop) = (
                Area::new(-inside / 2 - 1, 0, inside + 2, 4),
                if form == Form::Airy { 3 } else { 1 },
            );
            let pack =
                elements.stretched(self.pane.width, padding).boxed(self.pane.width, 0).diagram;
            let pack = diagram.include((-pack.width() / 2, area.bottom() + drop), pack.at((0, 0)));
            diagram.centred_text((0, 1), name).id(id.part("name"));
            diagram.centred_text((0, 2), count).id(id.part("count"));
            let down = area.port(Side::Bottom);
            let onto = Area { y: pack.y, ..area }.port(Side::Top);
            diagram.arrow(down, onto, Stroke::PLAIN).id(id.part("pack"));
            if form == Form::Airy {
                let size = Tone::Faint.on(msg!("quicklist-pack", bytes = text::bytes(node.bytes)));
                diagram.centred_text((0, pack.bottom()), size).id(id.part("size"));
            }
            area
        };
        diagram.boxed(area, stroke).id(id);
        let left = diagram.bounds().x;
        Unit { number, diagram: diagram.shifted(-left, 0), node: area.shifted(-left, 0) }
    }

    /// As many nodes as fit: the focus, the two ends, and then those nearest the focus.
    fn units(&self, form: Form, padding: i32) -> Vec<Unit> {
        let first = self.list.nodes.first().map_or(0, |node| node.number);
        let focus = self.list.focus.map_or(first, |focus| focus.node);
        let mut wanted: Vec<&NodeWindow> = self.list.nodes.iter().collect();
        wanted.sort_by_key(|node| {
            let is_end = node.number == 0 || node.number + 1 == self.list.node_count;
            (node.number != focus, !self.acts_on(node.number), !is_end, node.number.abs_diff(focus))
        });
        let mut units: Vec<Unit> = Vec::new();
        for node in wanted {
            let place = units.partition_point(|unit| unit.number < node.number);
            units.insert(place, self.unit(node, form, padding));
            if units.len() > 1 && self.width_of(&units, form) > self.pane.width {
                units.remove(place);
            }
        }
        units
    }

    /// How many nodes are left out before each unit, and after the last.
    fn skipped(&self, units: &[Unit]) -> Vec<usize> {
        let starts = units.iter().map(|unit| unit.number).chain([self.list.node_count]);
        let ends = [0].into_iter().chain(units.iter().map(|unit| unit.number + 1));
        starts.zip(ends).map(|(start, end)| start - end).collect()
    }

    fn width_of(&self, units: &[Unit], form: Form) -> i32 {
        let notes = self.skipped(units).into_iter().filter(|&count| count > 0);
        let notes = notes.map(|count| columns(&left_out(count).content) + 1 + form.gap());
        let nodes = units.iter().map(|unit| unit.diagram.width()).sum::<i32>();
        nodes + notes.sum::<i32>() + form.gap() * (signed(units.len()) - 1)
    }

    fn chain(&self, form: Form, padding: i32) -> Diagram {
        let (units, mut diagram) = (self.units(form, padding), Diagram::new());
        let skipped = self.skipped(&units);
        // Each box or note that pointers reach, with the number of the first node in it.
        let (mut stops, mut x, mut next) = (Vec::new(), 0, 0);
        for (count, unit) in skipped.into_iter().zip(units.into_iter().map(Some).chain([None])) {
            if count > 0 {
                let note = diagram.text((x, 1), left_out(count)).area();
                stops.push((Area::new(x, 0, note.width + 1, 4), next));
                x = note.right() + 1 + form.gap();
            }
            let Some(unit) = unit else { break };
            stops.push((unit.node.shifted(x, 0), unit.number));
            self.name_the_ends(unit.number, unit.node.shifted(x, 0), form, &mut diagram);
            (x, next) =
                (diagram.include((x, 0), unit.diagram).right() + form.gap(), unit.number + 1);
        }
        for pair in stops.windows(2) {
            let [(front, _), (back, number)] = [pair[0], pair[1]];
            let (stroke, id) =
                (Stroke::PLAIN.or_action(self.relinks(number)), Id::of(("link", number)));
            let (out, into) = (front.port_at(Side::Right, 1), back.port_at(Side::Left, 1));
            if form == Form::Inline {
                diagram.arrow(out, into, stroke.two_way()).id(id);
            } else {
                diagram.arrow(out, into, stroke).id(id.part("next"));
                diagram.arrow(into.shifted(0, 1), out.shifted(0, 1), stroke).id(id.part("prev"));
            }
        }
        diagram
    }

    /// For a narrow pane: every node, one under another.
    fn column(&self) -> Option<Diagram> {
        if self.list.nodes.len() < self.list.node_count {
            return None;
        }
        let (mut diagram, mut above) = (Diagram::new(), None::<Area>);
        for node in &self.list.nodes {
            let y = above.map_or(0, |above| above.bottom() + 1);
            let area = diagram.include((0, y), self.unit(node, Form::Inline, 0).diagram);
            if let Some(above) = above.replace(area) {
                let stroke = Stroke::PLAIN.or_action(self.relinks(node.number)).two_way();
                diagram.arrow(above.port_at(Side::Bottom, 3), area.port_at(Side::Top, 3), stroke);
            }
            if let Some(name) = self.end_at(node.number) {
                diagram.text_before((-1, y + 1), Tone::Note.on(name));
            }
        }
        Some(diagram)
    }

    fn end_at(&self, number: usize) -> Option<Message> {
        match (number == 0, number + 1 == self.list.node_count) {
            (true, true) => Some(msg!("quicklist-head-and-tail")),
            (true, false) => Some(msg!("quicklist-head")),
            (false, true) => Some(msg!("quicklist-tail")),
            (false, false) => None,
        }
    }

    fn name_the_ends(&self, number: usize, node: Area, form: Form, diagram: &mut Diagram) {
        let Some(name) = self.end_at(number) else { return };
        let (x, id) = (node.centre().x, Id::of(name.id()));
        if form == Form::Airy {
            diagram.text((x, -1), Tone::Note.on("▼")).id(id.part("point"));
        }
        let y = if form == Form::Airy { -2 } else { -1 };
        diagram.centred_text((x, y), Tone::Note.on(name)).id(id);
    }
}
