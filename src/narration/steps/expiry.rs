use super::{Caption, Mark};
use crate::trace::expiry::{DeadlinesEvent, HeapEvent, HeapItem};
use crate::trace::{Panel, Timestamp};
use crate::words::{Message, duration, msg, ungrouped};

const SET: Message = msg!("code-expiry-set");
const POP: Message = msg!("code-expiry-pop");
const SWEEP: Message = msg!("code-expiry-sweep");
const COMPACT: Message = msg!("code-expiry-compact");
const CYCLE: Message = msg!("code-expiry-cycle");
const TABLE_SET: Message = msg!("code-expiry-table-set");
const TABLE_REMOVE: Message = msg!("code-expiry-table-remove");

#[rustfmt::skip]
pub fn caption_of_heap(event: &HeapEvent, now: Timestamp) -> Caption {
    let left = |item: &HeapItem| match item.deadline.ms_since(now) {
        ..=0 => msg!("heap-due"),
        ms => duration(ms),
    };
    let (listing, line, sentence) = match event {
        HeapEvent::Pushed { item } => (SET, 1,
            msg!("heap-pushed", key = item.key, left = left(item), index = ungrouped(item.index))),
        HeapEvent::WentStale { key } => (SET, 0, msg!("heap-went-stale", key = key)),
        HeapEvent::RoseAbove { item, former_parent: other } => (SET, 3,
            msg!("heap-rose", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::StaysBelow { item, parent: other } if item.deadline == other.deadline => (SET, 2,
            msg!("heap-ties-with-parent", key = item.key, left = left(item), other = other.key)),
        HeapEvent::StaysBelow { item, parent: other } => (SET, 2,
            msg!("heap-stays-below", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::SankBelow { item, former_child: other } => (POP, 3,
            msg!("heap-sank", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::StaysAbove { item, child: other } if item.deadline == other.deadline => (POP, 2,
            msg!("heap-ties-with-child", key = item.key, left = left(item), other = other.key)),
        HeapEvent::StaysAbove { item, child: other } => (POP, 2,
            msg!("heap-stays-above", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::EarlierChild { earlier: item, later: other } if item.deadline == other.deadline => (POP, 1,
            msg!("heap-children-tie", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::EarlierChild { earlier: item, later: other } => (POP, 1,
            msg!("heap-earlier-child", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::Popped { item, replacement: Some(other) } if item.stale => (SWEEP, 1,
            msg!("heap-dropped-stale", key = item.key, other = other.key, other_left = left(other))),
        HeapEvent::Popped { item, replacement: None } if item.stale => (SWEEP, 1,
            msg!("heap-dropped-last", key = item.key)),
        HeapEvent::Popped { item, replacement: Some(other) } => (POP, 0,
            msg!("heap-popped", key = item.key, left = left(item), other = other.key, other_left = left(other))),
        HeapEvent::Popped { item, replacement: None } => (POP, 0,
            msg!("heap-popped-last", key = item.key, left = left(item))),
        HeapEvent::NotDue { item } => (SWEEP, 3, msg!("heap-not-due", key = item.key, left = left(item))),
        HeapEvent::Compacted { dropped, kept } => (COMPACT, 0,
            msg!("heap-compacted", dropped = *dropped, kept = *kept)),
    };
    Caption::new(Panel::Heap, sentence).at(&listing, line)
}

pub fn caption_of_deadlines(event: &DeadlinesEvent, now: Timestamp) -> Caption {
    let say = |sentence: Message| Caption::new(Panel::Deadlines, sentence);
    match *event {
        DeadlinesEvent::Set { key, deadline } => {
            say(msg!("deadlines-set", key = key, left = duration(deadline.ms_since(now))))
                .at(&TABLE_SET, 0)
                .marking(key, Mark::Touched)
        }
        DeadlinesEvent::Removed { key } => {
            say(msg!("deadlines-removed", key = key)).at(&TABLE_REMOVE, 0)
        }
        DeadlinesEvent::Sampled { keys, due, again } => say(match again {
            true if keys == 0 => msg!("cycle-found-nothing"),
            true => msg!("cycle-repeats", keys = keys, due = due),
            false if due * 10 > keys => msg!("cycle-reached-end", keys = keys, due = due),
            false => msg!("cycle-stops", keys = keys, due = due),
        })
        .at(&CYCLE, 0),
    }
}
