use super::Caption;
use crate::trace::probing::{Met, ProbePath, ProbingEvent, RehashCause};
use crate::trace::{Label, Panel};
use crate::words::{Message, msg, ungrouped};

const PROBE: Message = msg!("code-probing-probe");
const SET: Message = msg!("code-probing-set");
const DELETE: Message = msg!("code-probing-delete");
const REHASH: Message = msg!("code-probing-rehash");
const SCAN: Message = msg!("code-probing-scan");

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Value, sentence)
}

pub fn caption_of(event: &ProbingEvent) -> Caption {
    match *event {
        ProbingEvent::Hashed { field, function, hash, size, home: slot, scrambled } => {
            let (hash, size, home) = (ungrouped(hash), ungrouped(size), ungrouped(slot));
            let sentence = if scrambled {
                msg!(
                    "probing-scrambled",
                    function = function,
                    field = field,
                    hash = hash,
                    size = size,
                    home = home
                )
            } else {
                msg!(
                    "probing-hashed",
                    function = function,
                    field = field,
                    hash = hash,
                    size = size,
                    home = home
                )
            };
            say(sentence).at(&PROBE, 0).holding("slot", slot)
        }
        ProbingEvent::Probed { field, slot, met } => probed(field, slot, met).holding("slot", slot),
        ProbingEvent::Placed { field, path, on_tombstone: true } => {
            let sentence =
                msg!("probing-tombstone-reused", field = field, slot = ungrouped(path.at));
            say(sentence).at(&SET, 1).headline()
        }
        ProbingEvent::Placed { field, path, .. } => say(placed(field, path)).at(&SET, 2).headline(),
        ProbingEvent::Overwritten { field, value, slot } => {
            let slot = ungrouped(slot);
            let sentence = msg!("probing-overwritten", field = field, slot = slot, value = value);
            say(sentence).at(&SET, 0).headline()
        }
        ProbingEvent::Buried { field, slot } => {
            let sentence = msg!("probing-buried", field = field, slot = ungrouped(slot));
            say(sentence).at(&DELETE, 1).headline()
        }
        ProbingEvent::RehashBegan { fields, tombstones, from, to, cause } => {
            let sentence = match cause {
                RehashCause::Crowded { load_percent } => msg!(
                    "probing-crowded",
                    fields = fields,
                    tombstones = tombstones,
                    percent = load_percent,
                    from = from,
                    to = to
                ),
                RehashCause::Sparse => {
                    msg!("probing-sparse", fields = fields, from = from, to = to)
                }
                RehashCause::NewFunction => msg!("probing-new-function", to = to),
            };
            say(sentence).at(&REHASH, 0).headline()
        }
        ProbingEvent::Moved { field, from, path } => say(moved(field, from, path)).at(&REHASH, 2),
        ProbingEvent::RehashEnded { size, tombstones_cleared } => {
            let sentence = msg!("probing-rehashed", size = size, tombstones = tombstones_cleared);
            say(sentence).at(&REHASH, 3).headline()
        }
        ProbingEvent::Scanned { cursor, home, fields, next } => {
            let (cursor, slot) = (ungrouped(cursor), ungrouped(home));
            let sentence = match next {
                0 => msg!("probing-scan-ended", cursor = cursor, slot = slot, fields = fields),
                _ => msg!(
                    "probing-scanned",
                    cursor = cursor,
                    slot = slot,
                    fields = fields,
                    next = ungrouped(next)
                ),
            };
            say(sentence).at(&SCAN, 1)
        }
    }
}

fn probed(field: Label, slot: usize, met: Met) -> Caption {
    let slot = ungrouped(slot);
    match met {
        Met::Match => {
            say(msg!("probing-found", slot = slot, field = field)).at(&PROBE, 2).headline()
        }
        Met::Other(other) => {
            say(msg!("probing-passed", slot = slot, other = other, field = field)).at(&PROBE, 3)
        }
        Met::Tombstone => {
            say(msg!("probing-passed-tombstone", slot = slot, field = field)).at(&PROBE, 3)
        }
        Met::Empty => {
            say(msg!("probing-missing", slot = slot, field = field)).at(&PROBE, 4).headline()
        }
    }
}

fn placed(field: Label, ProbePath { home, at }: ProbePath) -> Message {
    if at == home {
        return msg!("probing-placed-at-home", field = field, slot = ungrouped(at));
    }
    msg!("probing-placed", field = field, slot = ungrouped(at), home = ungrouped(home))
}

fn moved(field: Label, from: usize, ProbePath { home, at }: ProbePath) -> Message {
    let (from, slot) = (ungrouped(from), ungrouped(at));
    if at == home {
        return msg!("probing-moved-home", field = field, from = from, slot = slot);
    }
    msg!("probing-moved", field = field, from = from, slot = slot, home = ungrouped(home))
}
