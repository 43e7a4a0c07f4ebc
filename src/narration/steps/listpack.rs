use std::cmp::Ordering;

use super::Caption;
use crate::trace::Panel;
use crate::trace::listpack::{Layout, ListpackEvent};
use crate::words::{Message, msg};

const FIND_PLACE: Message = msg!("code-listpack-find-place");
const SEEK: Message = msg!("code-listpack-seek");
const INSERT: Message = msg!("code-listpack-insert");
const REPLACE: Message = msg!("code-listpack-replace");
const REMOVE: Message = msg!("code-listpack-remove");

/// Of a pair, a search compares only the first entry.
fn find_in(layout: Layout) -> Message {
    match layout {
        Layout::Elements | Layout::Members => msg!("code-listpack-find"),
        Layout::Fields => msg!("code-listpack-find-field"),
        Layout::Scores => msg!("code-listpack-find-member"),
    }
}

pub fn caption_of(event: &ListpackEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        ListpackEvent::Compared { layout, wanted, index, equal: true, .. } => {
            let sentence = msg!("listpack-found", index = index, wanted = wanted);
            say(sentence).at(&find_in(layout), 1).headline()
        }
        ListpackEvent::Compared { layout, wanted, index, other, .. } => {
            let sentence = msg!("listpack-passed", index = index, other = other, wanted = wanted);
            say(sentence).at(&find_in(layout), 0)
        }
        ListpackEvent::Ordered { wanted, other, order } => {
            let sentence = match order {
                Ordering::Less => msg!("listpack-sorts-before", wanted = wanted, other = other),
                Ordering::Equal => msg!("listpack-sorts-level", wanted = wanted, other = other),
                Ordering::Greater => msg!("listpack-sorts-after", wanted = wanted, other = other),
            };
            say(sentence).at(&FIND_PLACE, usize::from(order.is_le()))
        }
        ListpackEvent::Missing { layout, wanted, compared } => {
            let sentence = msg!("listpack-missing", wanted = wanted, compared = compared);
            let caption = say(sentence).at(&find_in(layout), 2);
            if compared == 0 { caption } else { caption.headline() }
        }
        ListpackEvent::Reached { element, passed, from_back } => {
            let sentence = if from_back {
                msg!("listpack-reached-from-end", element = element, hops = passed)
            } else {
                msg!("listpack-reached", element = element, hops = passed)
            };
            say(sentence).at(&SEEK, 1).headline()
        }
        ListpackEvent::Inserted { element, value, bytes, shifted_bytes: shifted } => {
            let sentence = match value {
                Some(value) => msg!(
                    "listpack-pair-inserted",
                    element = element,
                    value = value,
                    bytes = bytes,
                    shifted = shifted
                ),
                None => {
                    msg!("listpack-inserted", element = element, bytes = bytes, shifted = shifted)
                }
            };
            say(sentence).at(&INSERT, 2).headline()
        }
        ListpackEvent::Replaced { old, new, old_bytes: was, new_bytes: size, following_bytes } => {
            let sentence = match size.cmp(&was) {
                Ordering::Less => msg!(
                    "listpack-replaced-by-smaller",
                    new = new,
                    size = size,
                    old = old,
                    was = was,
                    shifted = following_bytes
                ),
                Ordering::Equal => msg!("listpack-replaced", new = new, size = size, old = old),
                Ordering::Greater => msg!(
                    "listpack-replaced-by-larger",
                    new = new,
                    size = size,
                    old = old,
                    was = was,
                    shifted = following_bytes
                ),
            };
            say(sentence).at(&REPLACE, 2).headline()
        }
        ListpackEvent::Removed { first, items, bytes, shifted_bytes: shifted } => {
            let others = items.saturating_sub(1);
            let sentence = msg!(
                "listpack-removed",
                first = first,
                others = others,
                bytes = bytes,
                shifted = shifted
            );
            say(sentence).at(&REMOVE, 0).headline()
        }
    }
}
