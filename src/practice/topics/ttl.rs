//! What commands and time do to a key's TTL.

use super::Kind;
use super::heap::heap_of;
use crate::engine::Reply;
use crate::practice::dice::{Dice, Name};
use crate::practice::key::NONE;
use crate::practice::rig::{Brief, Rig, prediction};
use crate::practice::{Key, Problem, Shape};
use crate::trace::keyspace::KeyEvent;
use crate::trace::{Event, Panel, Step};
use crate::words::{Message, msg};

pub const KINDS: &[Kind] = &[time_left, survivors, order];

/// What TTL replies for a key that has none, and for a key that does not exist.
const NO_TTL: i64 = -1;
const NO_KEY: i64 = -2;

fn brief(title: Message) -> Brief {
    Brief { title, statement: msg!("state-ttl"), panel: Panel::Heap }
}

fn expires(step: &Step) -> bool {
    matches!(step.event, Event::Key(KeyEvent::Expired { .. }))
}

/// Five keys, whose TTLs are different whole tens of seconds.
fn timed_keys(dice: &mut Dice) -> (Rig, Vec<Name>) {
    let (keys, _) = dice.names(5..=5);
    let seconds = dice.shuffled((10..=70).step_by(10));
    let records: Vec<_> = keys.iter().copied().zip(seconds).collect();
    (heap_of(dice, &records), keys)
}

fn ttl_of(rig: &mut Rig, key: Name) -> Option<i64> {
    let Reply::Integer(ttl) = rig.peek(&format!("TTL {key}")) else { return None };
    Some(ttl)
}

/// Plays a command that may change the key's TTL.
fn touch(rig: &mut Rig, dice: &mut Dice, key: Name) -> Option<()> {
    let seconds = 10 * dice.between(1..=6);
    let line = match dice.between(1..=9) {
        1..=3 => format!("EXPIRE {key} {seconds}"),
        4 => format!("SET {key} v2 EX {seconds}"),
        5 => format!("PERSIST {key}"),
        6 => format!("SET {key} v2"),
        7 => format!("SET {key} v2 KEEPTTL"),
        8 => format!("APPEND {key} x"),
        _ => format!("GET {key}"),
    };
    // Writing to a key that is gone would make a new one, which is another subject.
    (ttl_of(rig, key)? != NO_KEY || line.starts_with("EXPIRE")).then_some(())?;
    rig.play(&line);
    let outcome = match ttl_of(rig, key)? {
        NO_KEY => msg!("outcome-no-key", command = line, key = key),
        NO_TTL => msg!("outcome-no-ttl", command = line, key = key),
        seconds => msg!("outcome-ttl", command = line, key = key, seconds = seconds),
    };
    rig.remark(outcome);
    Some(())
}

/// A command, a wait, and a command for each of the other keys.
fn timeline(rig: &mut Rig, dice: &mut Dice, keys: &[Name]) -> Option<()> {
    touch(rig, dice, keys[0])?;
    rig.wait(10 * dice.between(0..=2) + dice.between(2..=4));
    keys[1..].iter().try_for_each(|key| touch(rig, dice, key))
}

fn time_left(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, keys) = timed_keys(dice);
    let key = keys[0];
    timeline(&mut rig, dice, &[key, keys[1], key])?;
    rig.wait(10 * dice.between(0..=2) + dice.between(2..=5));
    let Reply::Integer(ttl) = rig.play(&format!("TTL {key}")) else { return None };
    (ttl >= 0 || dice.one_in(3)).then_some(())?;
    let turns = prediction(msg!("ask-ttl", key = key), Key::new(Shape::Number, [ttl]));
    Some(rig.pose(brief(msg!("title-time-left")), turns, expires))
}

fn survivors(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, keys) = timed_keys(dice);
    timeline(&mut rig, dice, &keys[..3])?;
    rig.wait(10 * dice.between(1..=3) + dice.between(2..=5));
    let mut alive: Vec<Name> =
        keys.iter().copied().filter(|key| ttl_of(&mut rig, key) != Some(NO_KEY)).collect();
    alive.sort_unstable();
    (1..keys.len()).contains(&alive.len()).then_some(())?;
    let right = Key::new(Shape::Set, alive).among(keys).or([NONE]);
    Some(rig.pose(
        brief(msg!("title-survivors")),
        prediction(msg!("ask-survivors"), right),
        expires,
    ))
}

fn order(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, keys) = timed_keys(dice);
    timeline(&mut rig, dice, &keys[..3])?;
    rig.wait(90);
    // Two keys that are due together have no order that a student could work out.
    rig.films().all(|film| film.trace.departures.len() <= 1).then_some(())?;
    let right = Key::new(Shape::Sequence, rig.departures()).among(keys);
    let turns = prediction(msg!("ask-expiry-order"), right);
    Some(rig.pose(brief(msg!("title-expiry-order")), turns, expires))
}
