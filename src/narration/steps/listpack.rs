use std::cmp::Ordering;

use super::Caption;
use crate::trace::Label;
use crate::trace::Panel;
use crate::trace::listpack::ListpackEvent;
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const FIND: Message = msg!("code-listpack-find");
const FIND_PLACE: Message = msg!("code-listpack-find-place");
const SEEK: Message = msg!("code-listpack-seek");
const INSERT: Message = msg!("code-listpack-insert");
const REPLACE: Message = msg!("code-listpack-replace");
const REMOVE: Message = msg!("code-listpack-remove");

fn say(sentence: String) -> Caption {
    Caption::new(Panel::Value, sentence)
}

/// `a is`, `a and 2 more are`.
pub(super) fn first_of(first: &Label, count: usize) -> String {
    match count {
        ..=1 => format!("{} is", name(first)),
        _ => format!("{} and {} more are", name(first), number(count - 1)),
    }
}

/// One comparison of a search that goes entry by entry.
pub(super) fn compared(wanted: &Label, other: &Label, equal: bool, place: String) -> Caption {
    if equal {
        return say(format!("{place} is {}: found.", name(wanted))).at(&FIND, 1).headline();
    }
    say(format!("{place} is {}, not {}, so go on.", name(other), name(wanted))).at(&FIND, 0)
}

fn shift(bytes: usize, direction: &str) -> String {
    match bytes {
        0 => "no other entry has to move".to_owned(),
        _ => format!("the {} behind shift {direction}", plural(bytes, "byte")),
    }
}

pub fn caption_of(event: &ListpackEvent) -> Caption {
    match *event {
        ListpackEvent::Compared { wanted, index, other, equal } => {
            compared(&wanted, &other, equal, format!("Entry {}", number(index)))
        }
        ListpackEvent::Ordered { wanted, other, order } => {
            let (verdict, line) = match order {
                Ordering::Less => ("sorts before", 1),
                Ordering::Equal => ("sorts level with", 1),
                Ordering::Greater => ("sorts after", 0),
            };
            say(format!("{} {verdict} {}.", name(&wanted), name(&other))).at(&FIND_PLACE, line)
        }
        ListpackEvent::Missing { wanted, compared: 0 } => {
            say(format!("The listpack is empty, so {} is not in it.", name(&wanted))).at(&FIND, 2)
        }
        ListpackEvent::Missing { wanted, compared } => {
            let (wanted, compared) = (name(&wanted), plural(compared, "comparison"));
            say(format!("The listpack ends after {compared}, so {wanted} is not in it."))
                .at(&FIND, 2)
                .headline()
        }
        ListpackEvent::Reached { element, passed, from_back } => {
            let (element, hops) = (name(&element), plural(passed, "hop"));
            let sentence = match (passed, from_back) {
                (0, false) => format!(
                    "Reaching {element} takes no hops: it is the first entry, right behind the header."
                ),
                (0, true) => {
                    format!("{element} is the last entry; its back-length says where it starts.")
                }
                (_, false) => format!(
                    "Entries differ in size, so reaching {element} takes {hops} from the front."
                ),
                (_, true) => {
                    format!("Reaching {element} takes {hops} from the end, along the back-lengths.")
                }
            };
            say(sentence).at(&SEEK, 1).headline()
        }
        ListpackEvent::Inserted { element, value, bytes, shifted_bytes } => {
            let what = match value {
                Some(value) => format!("{} and {} are", name(&element), name(&value)),
                None => format!("{} is", name(&element)),
            };
            let (size, shift) = (plural(bytes, "byte"), shift(shifted_bytes, "right"));
            say(format!("{what} packed into {size}; {shift}.")).at(&INSERT, 2).headline()
        }
        ListpackEvent::Replaced { old, new, old_bytes, new_bytes, following_bytes } => {
            let shift = match new_bytes.cmp(&old_bytes) {
                Ordering::Less => shift(following_bytes, "left"),
                Ordering::Equal => shift(0, ""),
                Ordering::Greater => shift(following_bytes, "right"),
            };
            let (old, new) = (name(&old), name(&new));
            say(format!("{new} ({new_bytes} B) replaces {old} ({old_bytes} B); {shift}."))
                .at(&REPLACE, 2)
                .headline()
        }
        ListpackEvent::Removed { first, items, bytes, shifted_bytes } => {
            let (what, size) = (first_of(&first, items), plural(bytes, "byte"));
            say(format!("{what} cut out, freeing {size}; {}.", shift(shifted_bytes, "left")))
                .at(&REMOVE, 0)
                .headline()
        }
    }
}
