//! Exact LRU: the order of the list, its pointers, and its victims.

use super::Kind;
use crate::practice::dice::{Dice, Name};
use crate::practice::rig::{Brief, Rig, label, names, prediction};
use crate::practice::{Key, Problem, Shape, Shot, Turn};
use crate::trace::keyspace::KeyEvent;
use crate::trace::keyspace::links::{Assignment, Field, Pointee, PointerWrite};
use crate::trace::order::OrderEvent;
use crate::trace::{Depth, Event, Panel, Slot, Step, Window};
use crate::words::{Message, msg, text};

pub const KINDS: &[Kind] = &[victim, pointers, order, large_value];

/// A name of three letters, and a value of two.
const KEY_BYTES: usize = 5;

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Lru }
}

/// A cache with no room for another key, and the names that are in it and that are not. The first
/// name was set first.
pub(super) fn full_cache(dice: &mut Dice, policy: &str) -> (Rig, Vec<Name>, Vec<Name>) {
    let (mut rig, (present, absent)) = (Rig::new(dice), dice.names(5..=5));
    rig.configure("maxmemory-policy", policy);
    rig.configure("maxmemory", KEY_BYTES * present.len());
    rig.fill(&present);
    (rig, present, absent)
}

/// The steps that change the order of the keys, and the evictions.
pub(super) fn matters(step: &Step) -> bool {
    match &step.event {
        Event::Order(OrderEvent::Lifted { .. } | OrderEvent::Unlinked { .. }) => false,
        Event::Order(_) => step.depth == Depth::Main,
        event => matches!(event, Event::Key(KeyEvent::Evicting { .. })),
    }
}

/// The victim is usually one of the first keys in line, so most such draws are turned down. Then
/// no place in the picture is a good guess.
pub(super) fn even_out(dice: &mut Dice, place_in_line: usize) -> Option<()> {
    const ODDS: [usize; 5] = [8, 7, 3, 1, 1];
    dice.one_in(*ODDS.get(place_in_line)?).then_some(())
}

fn use_keys(rig: &mut Rig, dice: &mut Dice, present: &[Name], missing: Name) -> Option<()> {
    for _ in 0..dice.between(3..=5) {
        let key = dice.pick(present)?;
        rig.play(&match dice.between(1..=8) {
            1 => format!("GET {missing}"),
            2 | 3 => format!("SET {key} v2"),
            _ => format!("GET {key}"),
        });
    }
    Some(())
}

fn victim(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, absent) = full_cache(dice, "allkeys-lru");
    use_keys(&mut rig, dice, &present, absent[1])?;
    rig.play(&format!("SET {} v1", absent[0]));
    let victim = rig.departures().pop()?;
    even_out(dice, present.iter().position(|key| *key == victim)?)?;
    let turns = prediction(msg!("ask-victim", key = absent[0]), Key::one(victim).among(present));
    Some(rig.pose(brief(msg!("title-victim"), msg!("state-victim")), turns, matters))
}

fn order(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, mut present, absent) = full_cache(dice, "allkeys-lru");
    use_keys(&mut rig, dice, &present, absent[1])?;
    rig.play(&format!("SET {} v1", absent[0]));
    rig.play(&format!("GET {}", dice.pick(&present)?));
    present.push(absent[0]);
    let Window::List(list) = rig.window(Slot::Order)? else { return None };
    let order = names(list.nodes.iter().map(|node| &node.item.key));
    let turns = prediction(msg!("ask-order"), Key::new(Shape::Sequence, order).among(present));
    Some(rig.pose(brief(msg!("title-order"), msg!("state-victim")), turns, matters))
}

fn large_value(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, absent) = full_cache(dice, "allkeys-lru");
    use_keys(&mut rig, dice, &present, absent[1])?;
    let (key, value) = (absent[0], "x".repeat(dice.between(3..=13)));
    rig.play(&format!("SET {key} {value}"));
    let victims = rig.departures();
    dice.favour(victims.first()? != present[0])?;
    let statement =
        msg!("state-large-value", each = KEY_BYTES, key = key, bytes = key.len() + value.len());
    let turns = prediction(msg!("ask-victims"), Key::new(Shape::Sequence, victims).among(present));
    Some(rig.pose(brief(msg!("title-large-value"), statement), turns, matters))
}

fn pointers(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, (present, _)) = (Rig::new(dice), dice.names(4..=5));
    rig.fill(&present);
    // The last that was set is at the front already.
    let key = dice.pick(&present[..present.len() - 1])?;
    rig.play(&format!("GET {key}"));
    let (mut turns, mut shown) = (Vec::new(), Shot::Opening);
    for (shot, event) in rig.events() {
        if let Event::Order(OrderEvent::PointerWritten { write, .. }) = event {
            let (question, right) = pointer_turn(write);
            let right = right.among(&present).or(["head", "tail"]);
            turns.push(Turn { shot: shown, subject: Some(label(key)), question, key: right });
            shown = shot;
        }
    }
    let writes =
        |step: &Step| matches!(step.event, Event::Order(OrderEvent::PointerWritten { .. }));
    Some(rig.pose(brief(msg!("title-pointers"), msg!("state-pointers", key = key)), turns, writes))
}

/// The six writes would work in other orders too, so each question says which one is meant.
fn pointer_turn(write: &PointerWrite) -> (Message, Key) {
    let key = write.node;
    let question = match write.assignment {
        Assignment::PrevNext => msg!("ask-prev-next", key = key),
        Assignment::NextPrev => msg!("ask-next-prev", key = key),
        Assignment::NodePrev => msg!("ask-node-prev", key = key),
        Assignment::NodeNext => msg!("ask-node-next", key = key),
        Assignment::FirstPrev => msg!("ask-first-prev", key = key),
        Assignment::HeadNext => msg!("ask-head-next"),
    };
    let field = if write.assignment.field() == Field::Next { "next" } else { "prev" };
    let ends = [write.owner, write.target].map(|end| match end {
        Pointee::Key(key) => text::name(&key),
        Pointee::Head => "head".to_owned(),
        Pointee::Tail | Pointee::Nil => "tail".to_owned(),
    });
    (question, Key::new(Shape::Pointer(field), ends))
}
