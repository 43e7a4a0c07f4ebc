use super::Caption;
use crate::trace::Panel;
use crate::trace::set::{Operation, SetEvent};
use crate::words::text::{name, plural};
use crate::words::{Message, msg};

const INTERSECT: Message = msg!("code-set-intersect");
const UNITE: Message = msg!("code-set-unite");
const SUBTRACT: Message = msg!("code-set-subtract");

fn listing_of(operation: Operation) -> Message {
    match operation {
        Operation::Intersection => INTERSECT,
        Operation::Union => UNITE,
        Operation::Difference => SUBTRACT,
    }
}

pub fn caption_of(event: &SetEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Value, sentence);
    match *event {
        SetEvent::Smallest { key, len } => {
            let (key, len) = (name(&key), plural(len, "member"));
            say(format!("{key} is the smallest set, with {len}, so it is the one to walk."))
                .at(&INTERSECT, 0)
        }
        SetEvent::Judged { operation, member, kept } => {
            let verdict = match (operation, kept) {
                (Operation::Difference, true) => "is in none of the other sets, so it is kept",
                (Operation::Difference, false) => "is in another set, so it is left out",
                (_, true) => "is in every set, so it is kept",
                (_, false) => "is missing from one set, so it is left out",
            };
            say(format!("{} {verdict}.", name(&member))).at(&listing_of(operation), 1)
        }
        SetEvent::Combined { operation, sets, members } => {
            let (sets, members) = (plural(sets, "set"), plural(members, "member"));
            let sentence = match operation {
                Operation::Intersection => {
                    format!("Walking the smallest of {sets} found {members} in common.")
                }
                Operation::Union => format!("Adding all of {sets} to a new one gave {members}."),
                Operation::Difference => {
                    format!("Taking the others from the first of {sets} left {members}.")
                }
            };
            say(sentence).at(&listing_of(operation), 2).headline()
        }
    }
}
