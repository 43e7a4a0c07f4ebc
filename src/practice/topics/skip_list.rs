//! The skip list: the way that a search takes, and the pointers that a removal mends.

use super::Kind;
use crate::practice::dice::{Dice, Name};
use crate::practice::key::{NONE, STOP};
use crate::practice::rig::{Brief, Rig, names, prediction};
use crate::practice::{Key, Problem, Shape, Shot, Turn};
use crate::trace::skip_list::{Pointer, SkipListEvent};
use crate::trace::{Event, Label, Panel, Slot, Step, Window};
use crate::words::{Message, msg, text};

pub const KINDS: &[Kind] = &[search, path, removal];

const DOWN: &str = "down";
const HEAD: &str = "head";

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Value }
}

fn searches(step: &Step) -> bool {
    use SkipListEvent::{Advanced, Began, Stopped};
    matches!(step.event, Event::SkipList(Began { .. } | Advanced { .. } | Stopped { .. }))
}

fn steps(rig: &Rig) -> impl Iterator<Item = (Shot, &SkipListEvent)> {
    rig.events().filter_map(|(shot, event)| match event {
        Event::SkipList(event) => Some((shot, event)),
        _ => None,
    })
}

fn name_or_head(node: Option<Label>) -> String {
    node.map_or_else(|| HEAD.to_owned(), |node| text::name(&node))
}

/// A member and its score.
type Scored = (Name, usize);

/// A sorted set of three levels, its members, and a member with a score that it does not have.
fn towers(dice: &mut Dice) -> Option<(Rig, Vec<Scored>, Scored)> {
    let (mut rig, (names, _)) = (Rig::new(dice), dice.names(8..=8));
    let mut members: Vec<_> = names.into_iter().zip(dice.shuffled(10..=99)).collect();
    let spare = members.pop()?;
    rig.configure("zset-max-listpack-entries", 0);
    members.iter().for_each(|(member, score)| _ = rig.prepare(&format!("ZADD z {score} {member}")));
    let Window::SkipList(list) = rig.window(Slot::Value)? else { return None };
    let tall = list.towers.iter().filter(|tower| tower.position > 0 && tower.spans.len() > 1);
    (list.levels() == 3 && tall.count() >= 2).then_some((rig, members, spare))
}

fn member_names(members: &[(Name, usize)]) -> impl Iterator<Item = Name> {
    members.iter().map(|(member, _)| *member)
}

fn search(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, members, (member, score)) = towers(dice)?;
    rig.play(&format!("ZADD z {score} {member}"));
    let (mut turns, mut shown, mut at) = (Vec::new(), None, None);
    for (shot, event) in steps(&rig) {
        let asked_at = shown.replace(shot);
        let (level, answer, next) = match *event {
            SkipListEvent::Began { .. } => continue,
            SkipListEvent::Advanced { to, level, .. } => {
                (level, text::name(&to.member), Some(to.member))
            }
            SkipListEvent::Stopped { level: 0, .. } => (0, STOP.to_owned(), at),
            SkipListEvent::Stopped { level, .. } => (level, DOWN.to_owned(), at),
            _ => break,
        };
        let (node, other) = (name_or_head(at), if level == 0 { STOP } else { DOWN });
        let question = match level {
            0 => msg!("ask-last-hop", node = node),
            _ => msg!("ask-hop", node = node, level = level + 1),
        };
        let key = Key::one(answer).among(member_names(&members)).or([other]);
        turns.push(Turn { shot: asked_at?, subject: None, question, key });
        at = next;
    }
    (5..=7).contains(&turns.len()).then_some(())?;
    let statement = msg!("state-hops", member = member, score = score);
    Some(rig.pose(brief(msg!("title-hops"), statement), turns, searches))
}

fn path(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, members, _) = towers(dice)?;
    let (member, score) = dice.pick(&members)?;
    rig.play(&format!("ZRANK z {member}"));
    rig.tell_reply();
    let path = names(steps(&rig).filter_map(|(_, event)| match event {
        SkipListEvent::Advanced { to, .. } => Some(&to.member),
        _ => None,
    }));
    let passed = members.iter().filter(|(_, other)| *other < score).count();
    dice.favour(path.len() >= 2 && path.len() < passed)?;
    let right = Key::new(Shape::Sequence, path).among(member_names(&members)).or([NONE]);
    let statement = msg!("state-hops", member = member, score = score);
    Some(rig.pose(
        brief(msg!("title-path"), statement),
        prediction(msg!("ask-path"), right),
        searches,
    ))
}

fn removal(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, members, _) = towers(dice)?;
    let (member, _) = dice.pick(&members)?;
    rig.play(&format!("ZREM z {member}"));
    let owners = steps(&rig).filter_map(|(_, event)| match *event {
        SkipListEvent::Relinked { pointer: Pointer::AroundNode, before, .. } => Some(before),
        _ => None,
    });
    let mut owners: Vec<String> = owners.map(name_or_head).collect();
    owners.dedup();
    (owners.len() >= 2).then_some(())?;
    let right = Key::new(Shape::Set, owners).among(member_names(&members)).or([HEAD]);
    let turns = prediction(msg!("ask-removal", member = member), right);
    let mends = |step: &Step| matches!(step.event, Event::SkipList(_)) && !searches(step);
    Some(rig.pose(brief(msg!("title-removal"), msg!("state-removal")), turns, mends))
}
