use super::Caption;
use crate::trace::Panel;
use crate::trace::stream::{GroupAction, GroupEvent, LogEvent, StreamId, Turn};
use crate::words::{Message, duration, msg};

const ADD: Message = msg!("code-stream-add");
const FIND: Message = msg!("code-stream-find");
const READ: Message = msg!("code-stream-read");
const DELETE: Message = msg!("code-stream-delete");
const DROP: Message = msg!("code-stream-drop");
const TRIM: Message = msg!("code-stream-trim");
const DELIVER: Message = msg!("code-stream-deliver");
const ACKNOWLEDGE: Message = msg!("code-stream-acknowledge");
const CLAIM: Message = msg!("code-stream-claim");

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Value, sentence)
}

/// What a listpack stores for an ID: `+250,0`.
pub fn difference(id: StreamId, base: StreamId) -> String {
    format!("+{},{}", id.ms.wrapping_sub(base.ms), id.difference_from(base).1)
}

pub fn caption_of_log(event: &LogEvent) -> Caption {
    match *event {
        LogEvent::Stamped { id, is_from_clock: true } => {
            say(msg!("stream-stamped", id = id)).at(&ADD, 0)
        }
        LogEvent::Stamped { id, .. } => say(msg!("stream-counted-on", id = id)).at(&ADD, 0),
        LogEvent::PackFull { limit, is_of_entries: true, .. } => {
            say(msg!("stream-full-of-entries", limit = limit)).at(&ADD, 2)
        }
        LogEvent::PackFull { limit, .. } => {
            say(msg!("stream-full-of-bytes", limit = limit)).at(&ADD, 2)
        }
        LogEvent::EdgeSplit { id, depth } => {
            say(msg!("stream-edge-split", id = id, bytes = depth)).at(&ADD, 3)
        }
        LogEvent::PackAdded { id, depth: 0 } => {
            say(msg!("stream-pack-at-root", id = id)).at(&ADD, 4).headline()
        }
        LogEvent::PackAdded { id, depth } => {
            say(msg!("stream-pack-added", id = id, bytes = depth)).at(&ADD, 4).headline()
        }
        LogEvent::Appended { id, base, shares_names } => {
            let (difference, names) =
                (difference(id, base), if shares_names { "shared" } else { "own" });
            let sentence = msg!("stream-appended", id = id, difference = difference, names = names);
            say(sentence).at(&ADD, 1).headline()
        }
        LogEvent::Followed { wanted, depth, turn, .. } => followed(wanted, depth, turn),
        LogEvent::Passed { id, is_deleted: true } => {
            say(msg!("stream-passed-deleted", id = id)).at(&FIND, 3)
        }
        LogEvent::Passed { id, .. } => say(msg!("stream-passed", id = id)).at(&FIND, 3),
        LogEvent::Read { id, base } => {
            let sentence =
                msg!("stream-read", id = id, base = base, difference = difference(id, base));
            say(sentence).at(&READ, 2)
        }
        LogEvent::Returned { ends: None, .. } => {
            say(msg!("stream-none-in-range")).at(&READ, 3).headline()
        }
        LogEvent::Returned { count, ends: Some([first, last]) } => {
            let sentence = msg!("stream-returned", count = count, first = first, last = last);
            say(sentence).at(&READ, 3).headline()
        }
        LogEvent::Missing { id } => say(msg!("stream-missing", id = id)).at(&FIND, 2).headline(),
        LogEvent::Flagged { id, count: 1, .. } => {
            say(msg!("stream-flagged", id = id)).at(&DELETE, 0).headline()
        }
        LogEvent::Flagged { id, count, .. } => {
            say(msg!("stream-flagged-many", id = id, count = count)).at(&TRIM, 3)
        }
        LogEvent::PackDropped { base, live: 0 } => {
            say(msg!("stream-pack-emptied", base = base)).at(&DROP, 0).headline()
        }
        LogEvent::PackDropped { base, live } => {
            say(msg!("stream-pack-dropped", base = base, count = live)).at(&DROP, 0)
        }
        LogEvent::EdgesMerged { .. } => say(msg!("stream-edges-merged")).at(&DROP, 2),
        LogEvent::PackSpared { len, .. } => {
            say(msg!("stream-pack-spared", count = len)).at(&TRIM, 2).headline()
        }
        LogEvent::Trimmed { removed, len } => {
            say(msg!("stream-trimmed", count = removed, left = len)).at(&TRIM, 4).headline()
        }
        LogEvent::LastIdSet { id } => say(msg!("stream-last-id-set", id = id)).headline(),
    }
}

fn followed(id: StreamId, depth: usize, turn: Turn) -> Caption {
    match turn {
        Turn::Matches => say(msg!("stream-edge-matches", id = id, bytes = depth)).at(&FIND, 0),
        Turn::Before => say(msg!("stream-edge-before", id = id)).at(&FIND, 1),
        Turn::First => say(msg!("stream-edge-first")).at(&FIND, 1),
        Turn::Last => say(msg!("stream-edge-last")).at(&FIND, 1),
    }
}

pub fn caption_of_group(&GroupEvent { group, action }: &GroupEvent) -> Caption {
    let caption = match action {
        GroupAction::Created { cursor } => {
            say(msg!("stream-group-created", group = group, cursor = cursor))
        }
        GroupAction::CursorSet { cursor } => {
            say(msg!("stream-cursor-set", group = group, cursor = cursor))
        }
        GroupAction::Destroyed { pending } => {
            say(msg!("stream-group-destroyed", group = group, count = pending))
        }
        GroupAction::ConsumerAdded { consumer } => {
            say(msg!("stream-consumer-added", group = group, consumer = consumer))
        }
        GroupAction::ConsumerRemoved { consumer, pending } => {
            say(msg!("stream-consumer-removed", consumer = consumer, count = pending))
        }
        GroupAction::Delivered { id, consumer, is_pending: true } => {
            say(msg!("stream-delivered", id = id, consumer = consumer)).at(&DELIVER, 2)
        }
        GroupAction::Delivered { id, consumer, .. } => {
            say(msg!("stream-delivered-unrecorded", id = id, consumer = consumer)).at(&DELIVER, 1)
        }
        GroupAction::DeliveredAll { count, cursor, consumer } => {
            let sentence =
                msg!("stream-delivered-all", count = count, cursor = cursor, consumer = consumer);
            say(sentence).at(&DELIVER, 3)
        }
        GroupAction::NothingNew { .. } => {
            say(msg!("stream-nothing-new", group = group)).at(&DELIVER, 0)
        }
        GroupAction::Reread { id, consumer, deliveries } => {
            say(msg!("stream-reread", id = id, consumer = consumer, deliveries = deliveries))
        }
        GroupAction::Acknowledged { id, consumer } => {
            say(msg!("stream-acknowledged", id = id, consumer = consumer)).at(&ACKNOWLEDGE, 1)
        }
        GroupAction::NotPending { id } => say(msg!("stream-not-pending", id = id, group = group)),
        GroupAction::TooFresh { id, consumer, idle_ms, least_ms } => {
            let (idle, least) = (duration(idle_ms), duration(least_ms));
            let sentence =
                msg!("stream-too-fresh", id = id, consumer = consumer, idle = idle, least = least);
            say(sentence).at(&CLAIM, 1)
        }
        GroupAction::Vanished { id } => say(msg!("stream-vanished", id = id)).at(&CLAIM, 0),
        // It outranks the entries that the same command had to leave.
        GroupAction::Claimed { id, from, to, idle_ms, deliveries } => {
            let sentence = from.map_or(msg!("stream-forced", id = id, to = to), |from| {
                let idle = duration(idle_ms);
                msg!(
                    "stream-claimed",
                    id = id,
                    from = from,
                    to = to,
                    idle = idle,
                    deliveries = deliveries
                )
            });
            return say(sentence).at(&CLAIM, 2).handover();
        }
    };
    caption.headline()
}
