//! The chained hash table: where a key goes, and what a search passes.

use super::Kind;
use crate::practice::dice::{Dice, Name};
use crate::practice::key::NONE;
use crate::practice::rig::{Brief, Rig, hash_of, names, prediction};
use crate::practice::{Key, Problem, Shape};
use crate::trace::table::{TableAction, TableWindow};
use crate::trace::{Depth, Event, Panel, Slot, Step, Window};
use crate::words::{Message, msg};

pub const KINDS: &[Kind] = &[bucket, search, chain];

/// A longer one does not fit a small screen.
const LONGEST_CHAIN: usize = 3;

pub(super) fn table(rig: &Rig) -> Option<Box<TableWindow>> {
    let Window::Table(table) = rig.window(Slot::Buckets)? else { return None };
    Some(table).filter(|table| table.longest_chain <= LONGEST_CHAIN)
}

pub(super) fn action(event: &Event) -> Option<&TableAction> {
    if let Event::Table(event) = event { Some(&event.action) } else { None }
}

fn matters(step: &Step) -> bool {
    step.depth == Depth::Main && action(&step.event).is_some()
}

fn brief(title: Message, statement: Message) -> Brief {
    Brief { title, statement, panel: Panel::Buckets }
}

/// Eight buckets with chains worth searching, and the names that are in them and that are not.
fn crowded(dice: &mut Dice) -> (Rig, Vec<Name>, Vec<Name>) {
    let (mut rig, (present, absent)) = (Rig::hashing(dice), dice.names(7..=8));
    rig.configure("load-factor", 2);
    rig.fill(&present);
    (rig, present, absent)
}

fn bucket(dice: &mut Dice) -> Option<Problem> {
    let (present, absent) = if dice.one_in(2) { dice.names(3..=5) } else { dice.names(7..=9) };
    let (mut rig, key) = (Rig::hashing(dice), absent[0]);
    rig.fill(&present);
    let size = table(&rig)?.current.size;
    rig.play(&format!("SET {key} v1"));
    rig.tell_hashes(&[key]);
    let bucket = rig.events().find_map(|(_, event)| match action(event)? {
        TableAction::Linked { bucket, .. } => Some(*bucket),
        _ => None,
    })?;
    let turns = prediction(msg!("ask-bucket", key = key), Key::one(bucket).or(0..size));
    Some(rig.pose(brief(msg!("title-bucket"), msg!("state-bucket")), turns, matters))
}

fn search(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, absent) = crowded(dice);
    table(&rig)?;
    let key = if dice.one_in(2) { absent[0] } else { dice.pick(&present)? };
    rig.play(&format!("GET {key}"));
    rig.tell_hashes(&[key]);
    let visited = names(rig.events().filter_map(|(_, event)| match action(event)? {
        TableAction::Compared { other, .. } => Some(other),
        _ => None,
    }));
    dice.favour(visited.len() >= 2)?;
    let right = Key::new(Shape::Sequence, visited).among(present).or([NONE]);
    let turns = prediction(msg!("ask-search", key = key), right);
    Some(rig.pose(brief(msg!("title-search"), msg!("state-search")), turns, matters))
}

fn chain(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, present, absent) = crowded(dice);
    let size = table(&rig)?.current.size;
    let bucket = hash_of(dice.pick(&present)?) % size;
    let belongs = |name: &&Name| hash_of(name) % size == bucket;
    let old = present.iter().filter(belongs).take(dice.between(1..=2));
    let new = absent.iter().filter(belongs).take(dice.between(1..=2));
    let stranger = absent.iter().find(|name| !belongs(name));
    let keys = dice.shuffled(old.chain(new).chain(stranger).copied());
    for key in &keys {
        let is_deleted = present.contains(key) && dice.one_in(2);
        rig.play(&if is_deleted { format!("DEL {key}") } else { format!("SET {key} v2") });
        table(&rig)?;
    }
    rig.tell_hashes(&keys);
    let chain = names(table(&rig)?.current.chains.get(bucket)?.nodes.iter().map(|node| &node.key));
    (chain.len() >= 2 && keys.len() >= 3).then_some(())?;
    let right = Key::new(Shape::Sequence, chain).among(present.iter().chain(&keys));
    let turns = prediction(msg!("ask-chain", bucket = bucket), right);
    let changes_or_hashes = |step: &Step| {
        matters(step)
            && !matches!(
                action(&step.event),
                Some(TableAction::Compared { equal: false, .. } | TableAction::Missing { .. })
            )
    };
    Some(rig.pose(brief(msg!("title-chain"), msg!("state-chain")), turns, changes_or_hashes))
}
