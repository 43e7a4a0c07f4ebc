use super::Caption;
use crate::trace::Label;
use crate::trace::Panel;
use crate::trace::probing::{Met, ProbePath, ProbingEvent, RehashCause};
use crate::words::text::{name, number, plural};
use crate::words::{Message, msg};

const PROBE: Message = msg!("code-probing-probe");
const SET: Message = msg!("code-probing-set");
const DELETE: Message = msg!("code-probing-delete");
const REHASH: Message = msg!("code-probing-rehash");
const SCAN: Message = msg!("code-probing-scan");

fn say(sentence: String) -> Caption {
    Caption::new(Panel::Value, sentence)
}

pub fn caption_of(event: &ProbingEvent) -> Caption {
    match *event {
        ProbingEvent::Hashed { field, function, hash, size, home, scrambled } => {
            let how = if scrambled { format!("scrambled and taken mod {size} gives") } else { format!("mod {size} is") };
            say(format!("{function}({}) = {hash}, which {how} {home}: its home slot.", name(&field))).at(&PROBE, 0)
        }
        ProbingEvent::Probed { field, slot, met } => probed(&field, slot, met),
        ProbingEvent::Placed { field, path, on_tombstone: true } => {
            say(format!("{} reuses the first tombstone on its path, in slot {}.", name(&field), path.at)).at(&SET, 1).headline()
        }
        ProbingEvent::Placed { field, path, .. } => {
            say(format!("{} takes {}.", name(&field), place(path))).at(&SET, 2).headline()
        }
        ProbingEvent::Overwritten { field, value, slot } => {
            say(format!("{} stays in slot {slot}, and its value becomes {}.", name(&field), name(&value))).at(&SET, 0).headline()
        }
        ProbingEvent::Buried { field, slot } => {
            say(format!("{} leaves a tombstone in slot {slot}: an empty slot would hide any field that probed past it.", name(&field))).at(&DELETE, 1).headline()
        }
        ProbingEvent::RehashBegan { fields, tombstones, from, to, cause } => {
            say(format!("{}, so a fresh array of {} is made.", why_rehash(fields, tombstones, from, cause), number(to))).at(&REHASH, 0).headline()
        }
        ProbingEvent::Moved { field, from, path } => {
            say(format!("{} leaves old slot {from} for {}.", name(&field), place(path))).at(&REHASH, 2)
        }
        ProbingEvent::RehashEnded { size, tombstones_cleared } => {
            let cleared = match tombstones_cleared {
                0 => String::new(),
                count => format!(", and dropped {}", plural(count, "tombstone")),
            };
            say(format!("The rehash moved every field to a fresh array of {} slots{cleared}.", number(size))).at(&REHASH, 3).headline()
        }
        ProbingEvent::Scanned { cursor, home, fields, next } => {
            let then = if next == 0 { "the scan is complete".to_owned() } else { format!("the next cursor is {next}") };
            say(format!("Cursor {cursor} is slot {home}, the home of {}; {then}.", plural(fields, "field"))).at(&SCAN, 1)
        }
    }
}

fn probed(field: &Label, slot: usize, met: Met) -> Caption {
    let field = name(field);
    match met {
        Met::Match => say(format!("Slot {slot} holds {field}: found.")).at(&PROBE, 2).headline(),
        Met::Other(other) => {
            say(format!("Slot {slot} holds {}, not {field}, so try the next slot.", name(&other)))
                .at(&PROBE, 3)
        }
        Met::Tombstone => {
            say(format!("Slot {slot} is a tombstone: {field} may lie beyond it, so go on."))
                .at(&PROBE, 3)
        }
        Met::Empty => say(format!(
            "Slot {slot} is empty, which ends the search: {field} is not in the table."
        ))
        .at(&PROBE, 4)
        .headline(),
    }
}

fn place(ProbePath { home, at }: ProbePath) -> String {
    if at == home {
        format!("its home, slot {at}")
    } else {
        format!("slot {at}, the first free one after its home, slot {home}")
    }
}

fn why_rehash(fields: usize, tombstones: usize, size: usize, cause: RehashCause) -> String {
    let (fields, size) = (plural(fields, "field"), number(size));
    match cause {
        RehashCause::Crowded { load_percent } if tombstones == 0 => {
            format!("{fields} fill more than {load_percent}% of {size} slots")
        }
        RehashCause::Crowded { load_percent } => {
            let tombstones = plural(tombstones, "tombstone");
            format!("{fields} and {tombstones} fill more than {load_percent}% of {size} slots")
        }
        RehashCause::Sparse => format!("{size} slots are too many for {fields}"),
        RehashCause::NewFunction => "The hash function has changed".to_owned(),
    }
}
