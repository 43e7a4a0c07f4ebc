use super::Caption;
use crate::trace::Panel;
use crate::trace::quicklist::QuicklistEvent;
use crate::words::{Message, msg};

const SEEK: Message = msg!("code-quicklist-seek");
const FIND: Message = msg!("code-quicklist-find");
const INSERT: Message = msg!("code-quicklist-insert");
const REPLACE: Message = msg!("code-quicklist-replace");
const REMOVE: Message = msg!("code-quicklist-remove");

pub fn caption_of(event: &QuicklistEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        QuicklistEvent::Skipped { node, len, left } => {
            say(msg!("quicklist-skipped", node = node, elements = len, left = left)).at(&SEEK, 2)
        }
        QuicklistEvent::Reached { element, node, index } => {
            let sentence = msg!("quicklist-reached", index = index, node = node, element = element);
            say(sentence).at(&SEEK, 1).headline()
        }
        QuicklistEvent::Compared { wanted, node, equal: true, .. } => {
            say(msg!("quicklist-found", node = node, wanted = wanted)).at(&FIND, 1).headline()
        }
        QuicklistEvent::Compared { wanted, node, other, .. } => {
            say(msg!("quicklist-passed", node = node, other = other, wanted = wanted)).at(&FIND, 0)
        }
        QuicklistEvent::Inserted { element, node, node_len } => {
            let sentence =
                msg!("quicklist-inserted", node = node, element = element, elements = node_len);
            say(sentence).at(&INSERT, 2).headline()
        }
        QuicklistEvent::NodeAdded { element, node } => {
            let sentence = msg!("quicklist-node-added", element = element, node = node);
            say(sentence).at(&INSERT, 3).headline()
        }
        QuicklistEvent::Replaced { old, new, node } => {
            let sentence = msg!("quicklist-replaced", new = new, old = old, node = node);
            say(sentence).at(&REPLACE, 0).headline()
        }
        QuicklistEvent::Removed { first, count, node } => {
            let others = count.saturating_sub(1);
            let sentence = msg!("quicklist-removed", first = first, others = others, node = node);
            say(sentence).at(&REMOVE, 0).headline()
        }
        QuicklistEvent::NodeDropped { first, count, node } => {
            let others = count.saturating_sub(1);
            let sentence =
                msg!("quicklist-node-dropped", first = first, others = others, node = node);
            say(sentence).at(&REMOVE, 1).headline()
        }
        QuicklistEvent::Split { node, front_len, back_len } => {
            let sentence = msg!("quicklist-split", node = node, front = front_len, back = back_len);
            say(sentence).at(&INSERT, 1)
        }
        QuicklistEvent::Merged { node, len } => {
            let sentence = msg!("quicklist-merged", node = node, next = node + 1, elements = len);
            say(sentence).at(&INSERT, 4).headline()
        }
    }
}
