//! Exact LFU: buckets of keys by their number of uses.

use super::Kind;
use super::eviction::{even_out, full_cache, matters};
use crate::practice::dice::{Dice, Name};
use crate::practice::rig::{Brief, Rig, names, prediction};
use crate::practice::{Key, Problem, Shape};
use crate::trace::order::FrequencyRow;
use crate::trace::{Panel, Slot, Window};
use crate::words::{Message, msg};

pub const KINDS: &[Kind] = &[victim, bucket, victims];

fn brief(title: Message) -> Brief {
    Brief { title, statement: msg!("state-lfu"), panel: Panel::Lfu }
}

/// `None` if they would not fit a small screen.
fn buckets(rig: &Rig) -> Option<Vec<FrequencyRow>> {
    let Window::Frequency(order) = rig.window(Slot::Order)? else { return None };
    Some(order.buckets).filter(|buckets| buckets.iter().all(|bucket| bucket.len <= 3))
}

fn keys_in(bucket: &FrequencyRow) -> Vec<String> {
    names(bucket.items.iter().map(|item| &item.key))
}

/// A full cache whose keys have had different numbers of uses.
fn used_cache(dice: &mut Dice) -> Option<(Rig, Vec<Name>, Vec<Name>)> {
    let (mut rig, present, absent) = full_cache(dice, "allkeys-lfu");
    for _ in 0..dice.between(4..=8) {
        rig.prepare(&format!("GET {}", dice.pick(&present)?));
    }
    (2..=4).contains(&buckets(&rig)?.len()).then_some((rig, present, absent))
}

fn read(rig: &mut Rig, dice: &mut Dice, keys: &[Name], times: usize) -> Option<()> {
    for _ in 0..times {
        rig.play(&format!("GET {}", dice.pick(keys)?));
    }
    Some(())
}

fn victim(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, absent) = used_cache(dice)?;
    let in_line: Vec<String> = buckets(&rig)?.iter().flat_map(keys_in).collect();
    read(&mut rig, dice, &present, 5)?;
    rig.play(&format!("SET {} v1", absent[0]));
    let victim = rig.departures().pop()?;
    even_out(dice, in_line.iter().position(|key| *key == victim)?)?;
    let turns = prediction(msg!("ask-victim", key = absent[0]), Key::one(victim).among(present));
    Some(rig.pose(brief(msg!("title-lfu-victim")), turns, matters))
}

fn bucket(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, _) = used_cache(dice)?;
    let before = buckets(&rig)?;
    read(&mut rig, dice, &present, 4)?;
    let is_new = |bucket: &FrequencyRow| before.iter().all(|old| keys_in(old) != keys_in(bucket));
    let asked =
        dice.shuffled(buckets(&rig)?).into_iter().find(|own| own.len >= 2 && is_new(own))?;
    let right = Key::new(Shape::Sequence, keys_in(&asked)).among(present);
    let turns = prediction(msg!("ask-lfu-bucket", uses = asked.uses), right);
    Some(rig.pose(brief(msg!("title-lfu-bucket")), turns, matters))
}

fn victims(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, mut keys, absent) = used_cache(dice)?;
    for &key in &absent[..dice.between(2..=3)] {
        let times = dice.between(1..=2);
        // The newest key is read often, since it would otherwise always be the next victim.
        let favoured: Vec<Name> = keys.iter().chain([*keys.last()?; 3].iter()).copied().collect();
        read(&mut rig, dice, &favoured, times)?;
        rig.play(&format!("SET {key} v1"));
        keys.push(key);
    }
    let right = Key::new(Shape::Sequence, rig.departures()).among(keys);
    Some(rig.pose(
        brief(msg!("title-lfu-victims")),
        prediction(msg!("ask-victims"), right),
        matters,
    ))
}
