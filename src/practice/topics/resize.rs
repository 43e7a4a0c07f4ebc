//! Growing and shrinking: when it happens, and where the keys go.

use super::Kind;
use super::buckets::{action, table};
use crate::practice::dice::{Dice, Name};
use crate::practice::key::NONE;
use crate::practice::rig::{Brief, Rig, hash_of, label, names, prediction};
use crate::practice::{Key, Problem, Shape, Turn};
use crate::trace::table::TableAction;
use crate::trace::{Panel, Step};
use crate::words::{Message, msg};

pub const KINDS: &[Kind] = &[growth, moves, shrinking, movers];

/// Load factors, and how many keys each lets the first eight buckets hold.
const LOADS: [(&str, usize); 3] = [("0.5", 4), ("0.75", 6), ("1", 8)];

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Buckets }
}

fn begins_resize(step: &Step) -> bool {
    matches!(action(&step.event), Some(TableAction::ResizeBegan { .. }))
}

fn is_resizing(step: &Step) -> bool {
    begins_resize(step)
        || matches!(
            action(&step.event),
            Some(TableAction::KeyMoved { .. } | TableAction::ResizeEnded { .. })
        )
}

/// Plays each command on its key. The right answer is the key of the first that starts a resize.
fn first_to_resize(rig: &mut Rig, dice: &mut Dice, commands: Vec<(&str, Name)>) -> Option<Key> {
    let (size, mut first) = (table(rig)?.current.size, None);
    for &(verb, key) in &commands {
        let line = if verb == "SET" { format!("SET {key} v2") } else { format!("{verb} {key}") };
        rig.play(&line);
        let table = table(rig)?;
        let (keys, now) = (table.len, table.current.size);
        rig.remark(msg!("outcome-table", command = line, keys = keys, size = now));
        first = first.or((now != size).then_some(key));
    }
    dice.favour(first.is_some_and(|key| key != commands[0].1))?;
    Some(Key::one(first.unwrap_or(NONE)).among(commands.iter().map(|(_, key)| key)).or([NONE]))
}

fn with_verb<'a>(verb: &'a str, keys: &'a [Name]) -> impl Iterator<Item = (&'a str, Name)> {
    keys.iter().map(move |key| (verb, *key))
}

fn growth(dice: &mut Dice) -> Option<Problem> {
    let (load, most) = dice.pick(&LOADS)?;
    let (mut rig, (present, absent)) = (Rig::hashing(dice), dice.names(most - 2..=most));
    rig.configure("load-factor", load);
    rig.fill(&present);
    let old = [("SET", present[0]), (dice.pick(&["SET", "DEL"])?, present[1])];
    let commands = dice.shuffled(with_verb("SET", &absent[..4]).chain(old));
    let turns = prediction(msg!("ask-growth"), first_to_resize(&mut rig, dice, commands)?);
    let statement = msg!("state-growth", load = load);
    Some(rig.pose(brief(msg!("title-growth"), statement), turns, begins_resize))
}

fn shrinking(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, (mut present, absent)) = (Rig::hashing(dice), dice.names(7..=7));
    rig.fill(&present);
    for key in present.split_off(dice.between(3..=5)) {
        rig.prepare(&format!("DEL {key}"));
    }
    let deleted = with_verb("DEL", &present[..present.len().min(4)]);
    let others = [("DEL", absent[0]), (dice.pick(&["SET", "DEL"])?, absent[1])];
    let commands = dice.shuffled(deleted.chain(others));
    let turns = prediction(msg!("ask-shrinking"), first_to_resize(&mut rig, dice, commands)?);
    Some(rig.pose(brief(msg!("title-shrinking"), msg!("state-shrinking")), turns, begins_resize))
}

/// A full table that one more key has made grow, and all its keys in the order of the alphabet.
fn overfilled(dice: &mut Dice, (load, most): (&str, usize)) -> Option<(Rig, Vec<Name>)> {
    let (mut rig, (mut keys, _)) = (Rig::hashing(dice), dice.names(most + 1..=most + 1));
    rig.configure("load-factor", load);
    rig.fill(&keys[..most]);
    table(&rig).filter(|table| table.longest_chain <= 2)?;
    rig.play(&format!("SET {} v1", keys[most]));
    keys.sort_unstable();
    rig.tell_hashes(&keys);
    let size = table(&rig)?.current.size;
    let (mut reasons, mut changes) = (Vec::new(), 0);
    for (shot, event) in rig.events() {
        let Some(&TableAction::KeyMoved { key, from, to, .. }) = action(event) else { continue };
        let hash = hash_of(keys.iter().find(|name| label(name) == key)?);
        let reason =
            msg!("reason-moved", key = key, hash = hash, size = size, from = from, to = to);
        reasons.push((shot, reason));
        changes += usize::from(from != to);
    }
    rig.give_reasons(reasons);
    dice.favour((2..keys.len()).contains(&changes))?;
    Some((rig, keys))
}

fn moves(dice: &mut Dice) -> Option<Problem> {
    let (rig, _) = overfilled(dice, LOADS[0])?;
    let size = table(&rig)?.current.size;
    let (mut turns, mut shown) = (Vec::new(), None);
    for (shot, event) in rig.events() {
        match action(event) {
            Some(TableAction::ResizeBegan { .. }) => {}
            Some(&TableAction::KeyMoved { key, to, .. }) => turns.push(Turn {
                shot: shown?,
                subject: Some(key),
                question: msg!("ask-move", key = key),
                key: Key::one(to).or(0..size),
            }),
            _ => continue,
        }
        shown = Some(shot);
    }
    Some(rig.pose(brief(msg!("title-moves"), msg!("state-moves")), turns, is_resizing))
}

fn movers(dice: &mut Dice) -> Option<Problem> {
    let (rig, keys) = overfilled(dice, LOADS[1])?;
    let mut moved = names(rig.events().filter_map(|(_, event)| match action(event)? {
        TableAction::KeyMoved { key, from, to, .. } if from != to => Some(key),
        _ => None,
    }));
    moved.sort();
    let turns = prediction(msg!("ask-movers"), Key::new(Shape::Set, moved).among(keys).or([NONE]));
    Some(rig.pose(brief(msg!("title-movers"), msg!("state-movers")), turns, is_resizing))
}
