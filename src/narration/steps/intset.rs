use std::cmp::Ordering;

use super::{Listing, Telling};
use crate::narration::text::{name, plural};
use crate::trace::intset::IntsetEvent;

const SEARCH: Listing = Listing {
    name: "search(n)",
    lines: &[
        "if n cannot be here: return nothing",
        "while candidates are left:",
        "  if n == the middle one: return it",
        "  keep the half that n could be in",
        "return nothing",
    ],
};
const INSERT: Listing = Listing {
    name: "insert(n)",
    lines: &[
        "if n is wider than the members:",
        "  rewrite them all at n's width",
        "shift the larger ones right; write n",
    ],
};
const REMOVE: Listing = Listing {
    name: "remove(n)",
    lines: &["shift the larger ones left", "keep the width as it is"],
};

fn shift(members: usize, direction: &str) -> String {
    match members {
        0 => "no member has to move".to_owned(),
        1 => format!("1 larger member shifts {direction}"),
        _ => format!("{} shift {direction}", plural(members, "larger member")),
    }
}

pub fn tell(event: &IntsetEvent) -> Telling {
    let say = |sentence: String| Telling::new("value", sentence);
    match *event {
        IntsetEvent::Halved { wanted, middle, order, candidates } => {
            let seen = match candidates {
                1 => format!("The only candidate is {middle}"),
                _ => format!("The middle of {} is {middle}", plural(candidates, "candidate")),
            };
            match order {
                Ordering::Equal => say(format!("{seen}: found.")).at(&SEARCH, 2).headline(),
                Ordering::Less => {
                    say(format!("{seen}; {wanted} is smaller, so look left.")).at(&SEARCH, 3)
                }
                Ordering::Greater => {
                    say(format!("{seen}; {wanted} is larger, so look right.")).at(&SEARCH, 3)
                }
            }
        }
        IntsetEvent::Missing { wanted, index } => say(format!(
            "No candidate is left: {wanted} is not a member, and would belong at index {index}."
        ))
        .at(&SEARCH, 4)
        .headline(),
        IntsetEvent::NotAnInteger { wanted } => {
            say(format!("{} is not an integer, so an intset cannot have it.", name(&wanted)))
                .at(&SEARCH, 0)
                .headline()
        }
        IntsetEvent::TooWide { wanted, width } => say(format!(
            "{wanted} does not fit in {width} bytes, so it cannot be a member: no search is needed."
        ))
        .at(&SEARCH, 0)
        .headline(),
        IntsetEvent::Widened { number, from, to, members } => {
            let members = plural(members, "member");
            say(format!("{number} needs {to} bytes, so the array of {members} is rewritten from {from} bytes each to {to}.")).at(&INSERT, 1).conversion()
        }
        IntsetEvent::Inserted { number, index, shifted } => {
            say(format!("{number} is written at index {index}; {}.", shift(shifted, "right")))
                .at(&INSERT, 2)
                .headline()
        }
        IntsetEvent::Removed { number, shifted } => {
            say(format!("{number} is removed; {}.", shift(shifted, "left")))
                .at(&REMOVE, 0)
                .headline()
        }
    }
}
