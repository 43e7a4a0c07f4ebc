//! One bucket's chain as nodes, with their real pointers.

use super::Table;
use crate::trace::keyspace::links::Target;
use crate::trace::table::{ArrayWindow, ChainWindow, Linking, Side};
use crate::ui::diagram::{Area, Diagram, Id};
use crate::ui::panels::parts::ends_and;
use crate::ui::panels::parts::nodes::{self, Body, Node, Pointer, Scale};
use crate::words::{msg, text::number, ungrouped};

/// The boxes, and two rows on each side for the pointers that pass a node.
pub(super) const ROWS: i32 = 8;

pub(super) fn draw(table: Table, width: i32, height: i32) -> Diagram {
    let chain_in = |array: &'_ ArrayWindow| {
        let bucket = table.window.focus.hash as usize % array.size;
        Some((bucket, array.chains.get(bucket.checked_sub(array.first)?)?.clone()))
    };
    let old = table.window.old.as_ref().and_then(|(old, _)| chain_in(old));
    let is_in_old = |(_, chain): &(usize, ChainWindow)| {
        chain.relinking.is_some() && table.hashed().is_none_or(|(_, side)| side != Side::Only)
    };
    let Some((bucket, chain)) = old.filter(is_in_old).or_else(|| chain_in(&table.window.current))
    else {
        return Diagram::new();
    };
    let looked_at = chain.nodes.iter().rposition(|node| table.pane.mark_of(&node.key).is_some());
    let centre = chain.relinking.map(|relinking| relinking.node).or(looked_at).unwrap_or(0);
    let wanted = [centre, centre.saturating_sub(1), centre + 1, 0];
    let choices = (0..=chain.nodes.len()).rev().flat_map(|room| [(room, 5, 14), (room, 3, 10)]);
    let mut rows = choices.map(|(room, arrow, longest_chip)| {
        let shown = ends_and(&wanted, chain.nodes.len(), room);
        (row(table, bucket, &chain, &shown), Scale { shows_fields: false, arrow, longest_chip })
    });
    let Some(((nodes, places), scale)) =
        rows.find(|((nodes, _), scale)| scale.width(nodes) <= width)
    else {
        return Diagram::new();
    };
    let written =
        chain.relinking.and_then(|relinking| relinking.written).and_then(|(owner, field)| {
            match owner {
                Target::Node(index) => Some((*places.get(index)?, field)),
                _ => Some((0, field)),
            }
        });
    let mut diagram = nodes::row(&nodes, written, scale);
    diagram.reserve(Area::new(0, -2, 1, ROWS));
    diagram.centred_in(Area::new(0, 0, width, height))
}

/// The nodes, and for each node of the window the place of its box, or of the gap that hides it.
fn row(
    table: Table,
    bucket: usize,
    chain: &ChainWindow,
    shown: &[usize],
) -> (Vec<Node>, Vec<usize>) {
    let name = msg!("buckets-bucket", number = ungrouped(bucket));
    let mut nodes = vec![Node::new(Id::of("bucket"), Body::Named(format!(" {name} ")))];
    let gap = |count: usize, at: usize| {
        Node::new(Id::of(("gap", at)), Body::Gap(format!("+{}", number(count))))
    };
    let (mut places, mut hidden) = (Vec::new(), chain.skipped);
    for (index, node) in chain.nodes.iter().enumerate() {
        if !shown.contains(&index) {
            hidden += 1;
            places.push(nodes.len());
            continue;
        }
        nodes.extend((hidden > 0).then(|| gap(std::mem::take(&mut hidden), index)));
        places.push(nodes.len());
        nodes.push(Node {
            variables: table.pane.variables_of(&node.key),
            is_acted_on: chain.relinking.is_some_and(|relinking| relinking.node == index),
            ..Node::new(Id::of(("node", node.key)), Body::Key(table.chip(&node.key), String::new()))
        });
    }
    hidden += chain.len.saturating_sub(chain.skipped + chain.nodes.len());
    nodes.extend((hidden > 0).then(|| gap(hidden, usize::MAX)));
    let pointer = |target: Target, beside: usize| match target {
        Target::Node(index) => {
            places.get(index).map_or(Pointer::Absent, |&place| Pointer::To(place))
        }
        Target::Hidden => Pointer::To(beside),
        _ => Pointer::Nil,
    };
    nodes[0].next = pointer(chain.first, 1);
    for &index in shown {
        let (place, node) = (places[index], chain.nodes[index]);
        nodes[place].next = pointer(node.next, place + 1);
        if table.window.linking == Linking::BothWays {
            nodes[place].prev = pointer(node.prev, place - 1);
        }
    }
    (nodes, places)
}
