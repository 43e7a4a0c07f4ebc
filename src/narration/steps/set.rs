use super::{Listing, Telling};
use crate::narration::text::{name, plural};
use crate::trace::set::{Operation, SetEvent};

const INTERSECT: Listing = Listing {
    name: "intersect(sets)",
    lines: &[
        "for member in the smallest set:",
        "  if all others have it: keep it",
        "return what was kept",
    ],
};
const UNITE: Listing = Listing {
    name: "unite(sets)",
    lines: &["for member in each of the sets:", "  add it to a new set", "return the new set"],
};
const SUBTRACT: Listing = Listing {
    name: "subtract(first, others)",
    lines: &[
        "for member in the first set:",
        "  if no other has it: keep it",
        "return what was kept",
    ],
};

fn listing_of(operation: Operation) -> &'static Listing {
    match operation {
        Operation::Intersection => &INTERSECT,
        Operation::Union => &UNITE,
        Operation::Difference => &SUBTRACT,
    }
}

pub fn tell(event: &SetEvent) -> Telling {
    let say = |sentence: String| Telling::new("value", sentence);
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
            say(format!("{} {verdict}.", name(&member))).at(listing_of(operation), 1)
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
            say(sentence).at(listing_of(operation), 2).headline()
        }
    }
}
