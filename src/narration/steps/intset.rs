use std::cmp::Ordering;

use super::Caption;
use crate::trace::Panel;
use crate::trace::intset::IntsetEvent;
use crate::words::{Message, msg, ungrouped};

const SEARCH: Message = msg!("code-intset-search");
const INSERT: Message = msg!("code-intset-insert");
const REMOVE: Message = msg!("code-intset-remove");

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Value, sentence)
}

pub fn caption_of(event: &IntsetEvent) -> Caption {
    match *event {
        IntsetEvent::Halved { wanted, middle, order, candidates } => {
            halved(wanted, middle, order, candidates)
        }
        IntsetEvent::Missing { wanted, index } => {
            let sentence =
                msg!("intset-missing", wanted = ungrouped(wanted), index = ungrouped(index));
            say(sentence).at(&SEARCH, 4).headline()
        }
        IntsetEvent::NotAnInteger { wanted } => {
            say(msg!("intset-not-an-integer", wanted = wanted)).at(&SEARCH, 0).headline()
        }
        IntsetEvent::TooWide { wanted, width } => {
            let sentence = msg!("intset-too-wide", wanted = ungrouped(wanted), width = width);
            say(sentence).at(&SEARCH, 0).headline()
        }
        IntsetEvent::Widened { number, from, to, members } => {
            let number = ungrouped(number);
            let sentence =
                msg!("intset-widened", number = number, members = members, from = from, to = to);
            say(sentence).at(&INSERT, 1).conversion()
        }
        IntsetEvent::Inserted { number, index, shifted } => {
            let (number, index) = (ungrouped(number), ungrouped(index));
            let sentence =
                msg!("intset-inserted", number = number, index = index, shifted = shifted);
            say(sentence).at(&INSERT, 2).headline()
        }
        IntsetEvent::Removed { number, shifted } => {
            let sentence = msg!("intset-removed", number = ungrouped(number), shifted = shifted);
            say(sentence).at(&REMOVE, 0).headline()
        }
    }
}

fn halved(wanted: i64, middle: i64, order: Ordering, candidates: usize) -> Caption {
    let (wanted, middle) = (ungrouped(wanted), ungrouped(middle));
    let sentence = match order {
        Ordering::Equal => {
            let sentence = msg!("intset-found", candidates = candidates, middle = middle);
            return say(sentence).at(&SEARCH, 2).headline();
        }
        Ordering::Less => {
            msg!("intset-look-left", candidates = candidates, middle = middle, wanted = wanted)
        }
        Ordering::Greater => {
            msg!("intset-look-right", candidates = candidates, middle = middle, wanted = wanted)
        }
    };
    say(sentence).at(&SEARCH, 3)
}
