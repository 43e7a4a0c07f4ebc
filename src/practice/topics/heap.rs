//! The heap of deadlines: sifting up, sifting down, and the array.

use super::Kind;
use crate::practice::dice::{Dice, Name};
use crate::practice::key::STOP;
use crate::practice::rig::{Brief, Rig, names, prediction};
use crate::practice::{Key, Problem, Shape, Turn};
use crate::trace::expiry::HeapEvent;
use crate::trace::{Event, Panel, Slot, Step, Window};
use crate::words::{Message, msg, text};

pub const KINDS: &[Kind] = &[sift_up, sift_down, array];

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Heap }
}

fn matters(step: &Step) -> bool {
    matches!(&step.event, Event::Heap(event) if !matches!(event, HeapEvent::NotDue { .. }))
}

/// Each key with its TTL in seconds. No two are equal, so every comparison has one answer.
fn timed(dice: &mut Dice, keys: Vec<Name>) -> Vec<(Name, usize)> {
    keys.into_iter().zip(dice.shuffled(10..=99)).collect()
}

fn set((key, seconds): &(Name, usize)) -> String {
    format!("SET {key} v1 EX {seconds}")
}

pub(super) fn heap_of(dice: &mut Dice, records: &[(Name, usize)]) -> Rig {
    let mut rig = Rig::new(dice);
    records.iter().for_each(|record| _ = rig.prepare(&set(record)));
    rig
}

fn soonest(records: &[(Name, usize)]) -> Option<usize> {
    records.iter().map(|(_, seconds)| *seconds).min()
}

/// A turn for each swap that the engine made, and one more for stopping.
fn swaps(rig: &Rig, dice: &mut Dice, records: &[(Name, usize)]) -> Option<Vec<Turn>> {
    let (mut shots, mut partners, mut moving) = (Vec::new(), Vec::new(), None);
    for (shot, event) in rig.events() {
        let Event::Heap(event) = event else { continue };
        match event {
            HeapEvent::Pushed { item } | HeapEvent::Popped { replacement: Some(item), .. } => {
                moving = Some(item.key)
            }
            HeapEvent::RoseAbove { former_parent: other, .. }
            | HeapEvent::SankBelow { former_child: other, .. } => {
                partners.push(text::name(&other.key))
            }
            _ => continue,
        }
        shots.push(shot);
    }
    dice.favour(partners.len() >= 2)?;
    (!partners.is_empty() || dice.one_in(4)).then_some(())?;
    let (moving, answers) = (moving?, partners.into_iter().chain([STOP.to_owned()]));
    let turn = |(shot, answer)| Turn {
        shot,
        subject: Some(moving),
        question: msg!("ask-swap", key = moving),
        key: Key::one(answer).among(records.iter().map(|(key, _)| key)).or([STOP]),
    };
    Some(shots.into_iter().zip(answers).map(turn).collect())
}

fn sift_up(dice: &mut Dice) -> Option<Problem> {
    let (keys, _) = dice.names(7..=10);
    let records = timed(dice, keys);
    let (new, old) = records.split_last()?;
    let mut rig = heap_of(dice, old);
    rig.play(&set(new));
    let turns = swaps(&rig, dice, &records)?;
    Some(rig.pose(brief(msg!("title-sift-up"), msg!("state-sift-up", key = new.0)), turns, matters))
}

fn sift_down(dice: &mut Dice) -> Option<Problem> {
    let (keys, _) = dice.names(8..=11);
    let mut records = timed(dice, keys);
    let (mut rig, due) = (heap_of(dice, &records), soonest(&records)?);
    rig.wait(due);
    records.retain(|(_, seconds)| *seconds != due);
    let turns = swaps(&rig, dice, &records)?;
    let statement = msg!("state-sift-down", key = rig.departures().pop()?);
    Some(rig.pose(brief(msg!("title-sift-down"), statement), turns, matters))
}

fn array(dice: &mut Dice) -> Option<Problem> {
    let (keys, _) = dice.names(6..=7);
    let records = timed(dice, keys);
    let (old, new) = records.split_at(records.len() - dice.between(1..=2));
    let mut rig = heap_of(dice, old);
    new.iter().for_each(|record| _ = rig.play(&set(record)));
    let rose = |event: &Event| matches!(event, Event::Heap(HeapEvent::RoseAbove { .. }));
    rig.events().find(|(_, event)| rose(event))?;
    if new.len() == 1 {
        rig.wait(soonest(&records)?);
    }
    let Window::Heap(heap) = rig.window(Slot::Expiry)? else { return None };
    let right = Key::new(Shape::Sequence, names(heap.items.iter().map(|item| &item.key)));
    let turns = prediction(msg!("ask-array"), right.among(records.iter().map(|(key, _)| key)));
    Some(rig.pose(brief(msg!("title-array"), msg!("state-array")), turns, matters))
}
