use super::Caption;
use super::listpack::{compared, first_of};
use crate::trace::Panel;
use crate::trace::quicklist::QuicklistEvent;
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const SEEK: Message = msg!("code-quicklist-seek");
const INSERT: Message = msg!("code-quicklist-insert");
const REPLACE: Message = msg!("code-quicklist-replace");
const REMOVE: Message = msg!("code-quicklist-remove");

pub fn caption_of(event: &QuicklistEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Value, sentence);
    match *event {
        QuicklistEvent::Skipped { node, len, left } => {
            let (node, len, left) = (number(node), plural(len, "element"), number(left));
            say(format!(
                "Node {node} counts {len}, so it is passed unopened, with {left} more to pass."
            ))
            .at(&SEEK, 2)
        }
        QuicklistEvent::Reached { element, node, index } => {
            let (index, node) = (number(index), number(node));
            say(format!("Index {index} falls in node {node}: it is {}.", name(&element)))
                .at(&SEEK, 1)
                .headline()
        }
        QuicklistEvent::Compared { wanted, node, other, equal } => {
            compared(&wanted, &other, equal, format!("This entry of node {}", number(node)))
        }
        QuicklistEvent::Inserted { element, node, node_len } => {
            let (node, len) = (number(node), plural(node_len, "element"));
            say(format!(
                "Node {node} has room, so {} is packed into it, making {len}.",
                name(&element)
            ))
            .at(&INSERT, 2)
            .headline()
        }
        QuicklistEvent::NodeAdded { element, node } => say(format!(
            "No node there has room, so {} starts a new one: node {}.",
            name(&element),
            number(node)
        ))
        .at(&INSERT, 3)
        .headline(),
        QuicklistEvent::Replaced { old, new, node } => {
            let (old, new, node) = (name(&old), name(&new), number(node));
            say(format!("{new} replaces {old} in node {node}; no other node changes."))
                .at(&REPLACE, 0)
                .headline()
        }
        QuicklistEvent::Removed { first, count, node } => say(format!(
            "{} cut out of node {}; no other node changes.",
            first_of(&first, count),
            number(node)
        ))
        .at(&REMOVE, 0)
        .headline(),
        QuicklistEvent::NodeDropped { first, count, node } => say(format!(
            "{} all that node {} held, so the node is unlinked.",
            first_of(&first, count),
            number(node)
        ))
        .at(&REMOVE, 1)
        .headline(),
        QuicklistEvent::Split { node, front_len, back_len } => {
            let (node, front, back) = (number(node), number(front_len), number(back_len));
            say(format!("Node {node} has no room, so it splits at the place of the insert, into nodes of {front} and {back}.")).at(&INSERT, 1)
        }
        QuicklistEvent::Merged { node, len } => {
            let (front, back, len) = (number(node), number(node + 1), plural(len, "element"));
            say(format!("After the split, nodes {front} and {back} fit in one, so they merge into a node of {len}."))
                .at(&INSERT, 4)
                .headline()
        }
    }
}
