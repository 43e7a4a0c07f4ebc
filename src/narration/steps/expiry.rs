use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::Timestamp;
use crate::trace::expiry::{DeadlinesEvent, HeapEvent, HeapItem};
use crate::words::text::{duration, name, number, plural};
use crate::words::{Message, msg};

const SET: Message = msg!("code-expiry-set");
const POP: Message = msg!("code-expiry-pop");
const SWEEP: Message = msg!("code-expiry-sweep");
const COMPACT: Message = msg!("code-expiry-compact");
const CYCLE: Message = msg!("code-expiry-cycle");

fn record(item: &HeapItem, now: Timestamp) -> String {
    let left =
        if item.deadline > now { duration(item.deadline.ms_since(now)) } else { "due".to_owned() };
    format!("{} ({left})", name(&item.key))
}

pub fn caption_of_heap(event: &HeapEvent, now: Timestamp) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Heap, sentence);
    let show = |item: &HeapItem| record(item, now);
    match event {
        HeapEvent::Pushed { item } => say(format!("A record for {} is appended to the array, at index {}.", show(item), item.index)).at(&SET, 1),
        HeapEvent::WentStale { key } => {
            say(format!("The heap cannot find the record of {}, so it stays behind, stale by its version.", name(key))).at(&SET, 0)
        }
        HeapEvent::RoseAbove { item, former_parent } => {
            say(format!("{} is due before its parent {}, so they swap.", show(item), show(former_parent))).at(&SET, 3)
        }
        HeapEvent::StaysBelow { item, parent } => {
            say(format!("{} is not due before its parent {}, so it stays.", show(item), show(parent))).at(&SET, 2)
        }
        HeapEvent::SankBelow { item, former_child } => {
            say(format!("{} is due after its child {}, so they swap.", show(item), show(former_child))).at(&POP, 3)
        }
        HeapEvent::StaysAbove { item, child } => {
            say(format!("{} is not due after its child {}, so it stays.", show(item), show(child))).at(&POP, 2)
        }
        HeapEvent::EarlierChild { earlier, later } if earlier.deadline == later.deadline => {
            say(format!("The children {} and {} are due together, so either will do.", show(earlier), show(later))).at(&POP, 1)
        }
        HeapEvent::EarlierChild { earlier, later } => {
            say(format!("Of the two children, {} is due before {}.", show(earlier), show(later))).at(&POP, 1)
        }
        HeapEvent::Popped { item, replacement } => {
            let then = replacement.map_or_else(|| "the heap is empty".to_owned(), |last| format!("the last record, {}, takes its place", show(&last)));
            match item.stale {
                true => say(format!("The top record, for {}, is stale, so it is dropped; {then}.", name(&item.key))).at(&SWEEP, 1),
                false => say(format!("The top record, {}, is popped; {then}.", show(item))).at(&POP, 0),
            }
        }
        HeapEvent::NotDue { item } => say(format!("The top, {}, is not due, so nothing below it is: the sweep stops.", show(item))).at(&SWEEP, 3),
        HeapEvent::Compacted { dropped, kept } => {
            say(format!("Stale records far outnumber live ones, so {} are dropped and the heap is rebuilt from {}.", number(*dropped), number(*kept))).at(&COMPACT, 0)
        }
    }
}

pub fn caption_of_deadlines(event: &DeadlinesEvent, now: Timestamp) -> Caption {
    let say = |sentence: String| Caption::new(Panel::Deadlines, sentence);
    match *event {
        DeadlinesEvent::Set { key, deadline } => {
            let left = duration(deadline.ms_since(now));
            say(format!(
                "The deadline of {}, in {left}, goes into a second hash table, in no order.",
                name(&key)
            ))
            .marking(key, Mark::Touched)
        }
        DeadlinesEvent::Removed { key } => {
            say(format!("{} leaves the table of deadlines.", name(&key)))
        }
        DeadlinesEvent::Sampled { keys, due, again } => {
            let then = match again {
                true if keys == 0 => "so it looks further",
                true => "which is over 10%, so it will go round again",
                false if due * 10 > keys => "and has reached the table's end",
                false => "few enough to stop until the next tick",
            };
            say(format!("The cycle looks at {} and finds {due} due, {then}.", plural(keys, "key")))
                .at(&CYCLE, 0)
        }
    }
}
