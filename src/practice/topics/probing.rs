//! Open addressing: linear probing, and tombstones.

use super::Kind;
use crate::practice::dice::{Dice, Name};
use crate::practice::key::STOP;
use crate::practice::rig::{Brief, Rig, hash_of, prediction};
use crate::practice::{Key, Problem, Shot, Turn};
use crate::trace::probing::ProbingEvent;
use crate::trace::{Event, Panel, Step};
use crate::words::{Message, msg};

pub const KINDS: &[Kind] = &[slot, search, reuse];

const SLOTS: usize = 8;

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Value }
}

fn matters(step: &Step) -> bool {
    matches!(step.event, Event::Probing(_))
}

fn probes(rig: &Rig) -> impl Iterator<Item = (Shot, &ProbingEvent)> {
    rig.events().filter_map(|(shot, event)| match event {
        Event::Probing(event) => Some((shot, event)),
        _ => None,
    })
}

/// A hash whose fields crowd one part of its array, with `deleted` of them left as tombstones.
/// Also the fields that are in it, and others that would land among them.
fn clustered(dice: &mut Dice, used: usize, deleted: usize) -> (Rig, Vec<Name>, Vec<Name>) {
    let (mut rig, (_, mut present)) = (Rig::hashing(dice), dice.names(0..=0));
    let start = dice.between(0..=SLOTS - 1);
    present.retain(|name| (hash_of(name) + start) % SLOTS < 4);
    let absent = present.split_off(used);
    present.iter().for_each(|field| _ = rig.prepare(&format!("HSET h {field} v1")));
    let mut present = dice.shuffled(present);
    for field in present.split_off(used - deleted) {
        rig.prepare(&format!("HDEL h {field}"));
    }
    (rig, present, absent)
}

/// Asks where the last field went, unless the table was rebuilt.
fn last_placement(rig: &Rig, dice: &mut Dice) -> Option<Vec<Turn>> {
    let (_, &ProbingEvent::Placed { field, path, .. }) = probes(rig).last()? else { return None };
    probes(rig).all(|(_, event)| !matches!(event, ProbingEvent::Moved { .. })).then_some(())?;
    dice.favour(path.at != path.home)?;
    Some(prediction(msg!("ask-slot", field = field), Key::one(path.at).or(0..SLOTS)))
}

fn slot(dice: &mut Dice) -> Option<Problem> {
    let (used, deleted) = (dice.between(4..=5), dice.between(0..=1));
    let (mut rig, _, absent) = clustered(dice, used, deleted);
    rig.play(&format!("HSET h {} v1", absent[0]));
    rig.tell_hashes(&absent[..1]);
    let turns = last_placement(&rig, dice)?;
    Some(rig.pose(brief(msg!("title-slot"), msg!("state-slot")), turns, matters))
}

fn reuse(dice: &mut Dice) -> Option<Problem> {
    let used = dice.between(4..=5);
    let (mut rig, present, absent) = clustered(dice, used, 0);
    let earlier = [format!("HDEL h {}", present[0]), format!("HSET h {} v1", absent[0])];
    let second = dice.one_in(2).then(|| format!("HDEL h {}", present[1]));
    dice.shuffled(earlier.into_iter().chain(second)).iter().for_each(|line| _ = rig.play(line));
    rig.play(&format!("HSET h {} v1", absent[1]));
    rig.tell_hashes(&absent[..2]);
    let turns = last_placement(&rig, dice)?;
    let skips_probes = |step: &Step| {
        matters(step) && !matches!(step.event, Event::Probing(ProbingEvent::Probed { .. }))
    };
    Some(rig.pose(brief(msg!("title-reuse"), msg!("state-slot")), turns, skips_probes))
}

fn search(dice: &mut Dice) -> Option<Problem> {
    let (used, deleted) = (dice.between(5..=6), dice.between(1..=2));
    let (mut rig, present, absent) = clustered(dice, used, deleted);
    let is_present = dice.one_in(2);
    let field = if is_present { present[0] } else { absent[0] };
    rig.play(&format!("HGET h {field}"));
    rig.tell_hashes(&[field]);
    let turn = |shot, question, answer: String| Turn {
        shot,
        subject: None,
        question,
        key: Key::one(answer).or(0..SLOTS).or([STOP]),
    };
    let (mut shown, mut question) = (Shot::Opening, msg!("ask-first-probe", field = field));
    let mut turns = Vec::new();
    for (shot, event) in probes(&rig) {
        if let ProbingEvent::Probed { slot, .. } = *event {
            turns.push(turn(shown, question, slot.to_string()));
            (shown, question) = (shot, msg!("ask-next-probe", field = field, slot = slot));
        }
    }
    turns.push(turn(shown, question, STOP.to_owned()));
    // The picture has the home of each field that is there, so that is not worth asking.
    turns.drain(..usize::from(is_present));
    (3..=6).contains(&turns.len()).then_some(())?;
    Some(rig.pose(brief(msg!("title-probes"), msg!("state-probes")), turns, matters))
}
