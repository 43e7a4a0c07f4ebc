use std::cmp::Ordering;

use super::Caption;
use crate::trace::Panel;
use crate::trace::intset::IntsetEvent;
use crate::words::text::{name, plural};
use crate::words::{Message, msg};

const SEARCH: Message = msg!("code-intset-search");
const INSERT: Message = msg!("code-intset-insert");
const REMOVE: Message = msg!("code-intset-remove");

fn shift(members: usize, direction: &str) -> String {
    match members {
        0 => "no member has to move".to_owned(),
        1 => format!("1 larger member shifts {direction}"),
        _ => format!("{} shift {direction}", plural(members, "larger member")),
    }
}

pub fn caption_of(event: &IntsetEvent) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Value, sentence);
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
