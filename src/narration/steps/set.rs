use super::Caption;
use crate::trace::Panel;
use crate::trace::set::{Operation, SetEvent};
use crate::words::{Message, msg};

const INTERSECT: Message = msg!("code-set-intersect");
const UNITE: Message = msg!("code-set-unite");
const SUBTRACT: Message = msg!("code-set-subtract");
const SUBTRACT_BY_LOOKUP: Message = msg!("code-set-subtract-by-lookup");

pub fn caption_of(event: &SetEvent) -> Caption {
    let say = |sentence| Caption::new(Panel::Value, sentence);
    match *event {
        SetEvent::Smallest { key, len } => {
            say(msg!("set-smallest", key = key, members = len)).at(&INTERSECT, 0)
        }
        SetEvent::Judged { operation, member, kept } => {
            let (sentence, listing) = match (operation, kept) {
                (Operation::Difference, true) => {
                    (msg!("set-in-no-other", member = member), SUBTRACT_BY_LOOKUP)
                }
                (Operation::Difference, false) => {
                    (msg!("set-in-another", member = member), SUBTRACT_BY_LOOKUP)
                }
                (_, true) => (msg!("set-in-all", member = member), INTERSECT),
                (_, false) => (msg!("set-not-in-all", member = member), INTERSECT),
            };
            say(sentence).at(&listing, 1)
        }
        SetEvent::Subtracting { members } => {
            say(msg!("set-subtracting", members = members)).at(&SUBTRACT, 1)
        }
        SetEvent::Combined { operation, sets, members } => {
            let (sentence, listing) = match operation {
                Operation::Intersection => {
                    (msg!("set-intersected", sets = sets, members = members), INTERSECT)
                }
                Operation::Union => (msg!("set-united", sets = sets, members = members), UNITE),
                Operation::Difference => {
                    (msg!("set-subtracted", sets = sets, members = members), SUBTRACT)
                }
            };
            say(sentence).at(&listing, 2).headline()
        }
    }
}
