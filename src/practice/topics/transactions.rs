//! MULTI, EXEC and WATCH, with two clients.

use super::Kind;
use crate::engine::Reply;
use crate::practice::dice::{Dice, Name};
use crate::practice::rig::{Brief, Rig, prediction};
use crate::practice::{Key, Problem, Shape, Turn};
use crate::trace::{Event, Panel, Step};
use crate::words::{Message, msg, text};

pub const KINDS: &[Kind] = &[race, failure, server];

const ALICE: &str = "alice";
const BOB: &str = "bob";
const NIL: &str = "nil";
const ERROR: &str = "error";

/// Who sends what, in order.
type Plan = Vec<(&'static str, String)>;

/// Two keys and their values at the start.
struct Accounts {
    key: Name,
    value: usize,
    other: Name,
    other_value: String,
}

impl Accounts {
    fn open(dice: &mut Dice, other_value: String) -> (Rig, Self) {
        let (mut rig, (names, _)) = (Rig::new(dice), dice.names(2..=2));
        let (key, other, value) = (names[0], names[1], 10 * dice.between(2..=9));
        rig.introduce(&[ALICE, BOB], &format!("MSET {key} {value} {other} {other_value}"));
        (rig, Self { key, value, other, other_value })
    }

    fn brief(self, title: Message) -> Brief {
        let Self { key, value, other, other_value } = self;
        let statement = msg!(
            "state-accounts",
            key = key,
            value = value,
            other = other,
            other_value = other_value
        );
        Brief { title, statement, panel: Panel::Clients }
    }
}

fn matters(step: &Step) -> bool {
    matches!(step.event, Event::Clients(_))
}

/// A reply as a student gives it.
fn spoken(reply: &Reply) -> Vec<String> {
    vec![match reply {
        Reply::Array(replies) => return replies.iter().flat_map(spoken).collect(),
        Reply::Status(status) => status.to_string(),
        Reply::Integer(number) => number.to_string(),
        Reply::Bulk(bytes) => text::printable(bytes),
        Reply::Error(_) => ERROR.to_owned(),
        _ => NIL.to_owned(),
    }]
}

/// Amounts that differ, so that each way for the commands to go ends in another number.
fn amounts(dice: &mut Dice) -> Vec<usize> {
    dice.shuffled(1..=9)
}

/// Alice changes a key in a transaction, and Bob does something in the meantime.
fn interleaved(dice: &mut Dice, &Accounts { key, other, .. }: &Accounts) -> Option<Plan> {
    let by = amounts(dice);
    let watched = if dice.one_in(4) { other } else { key };
    let mut plan = vec![(ALICE, format!("WATCH {watched}"))];
    plan.extend(dice.one_in(6).then(|| (ALICE, "UNWATCH".to_owned())));
    plan.extend([(ALICE, "MULTI".to_owned()), (ALICE, format!("INCRBY {key} {}", by[0]))]);
    let write = match dice.between(1..=4) {
        1 => format!("SET {key} {}", 100 * by[1]),
        2 => format!("INCRBY {other} {}", by[1]),
        _ => format!("INCRBY {key} {}", by[1]),
    };
    for line in [write, format!("GET {}", dice.pick(&[key, key, other])?)] {
        plan.insert(dice.between(0..=plan.len()), (BOB, line));
    }
    plan.push((ALICE, "EXEC".to_owned()));
    Some(plan)
}

/// Plays the plan, and asks what the key holds after it.
fn final_value(mut rig: Rig, plan: Plan, accounts: Accounts, title: Message) -> Problem {
    for (client, line) in plan {
        rig.play_as(Some(client), &line);
        if line == "EXEC" {
            rig.tell_reply();
        }
    }
    let value = spoken(&rig.play_as(Some(BOB), &format!("GET {}", accounts.key)));
    let turns = prediction(msg!("ask-value", key = accounts.key), Key::new(Shape::Number, value));
    rig.pose(accounts.brief(title), turns, matters)
}

fn two_numbers(dice: &mut Dice) -> (Rig, Accounts) {
    let other_value = dice.between(1..=9).to_string();
    Accounts::open(dice, other_value)
}

fn race(dice: &mut Dice) -> Option<Problem> {
    let (rig, accounts) = two_numbers(dice);
    let mut plan = interleaved(dice, &accounts)?;
    // With it, the answer is never a number that is on the screen already.
    plan.push((BOB, format!("DECRBY {} {}", accounts.key, dice.between(11..=19))));
    Some(final_value(rig, plan, accounts, msg!("title-race")))
}

fn failure(dice: &mut Dice) -> Option<Problem> {
    let (rig, accounts) = Accounts::open(dice, "hello".to_owned());
    let (Accounts { key, other, .. }, by) = (&accounts, amounts(dice));
    let trouble = match dice.between(1..=5) {
        1 => format!("INCRBY {other} {}", by[3]),
        2 => format!("LPUSH {other} x"),
        3 => format!("INCRBY {key}"),
        4 => format!("SET {other}"),
        _ => format!("GET {other}"),
    };
    let mut queue = vec![format!("INCRBY {key} {}", by[1]), format!("INCRBY {key} {}", 10 * by[2])];
    queue.insert(dice.between(0..=queue.len()), trouble);
    let end = if dice.one_in(6) { "DISCARD" } else { "EXEC" };
    let lines = [vec!["MULTI".to_owned()], queue, vec![end.to_owned()]].concat();
    let mut plan: Plan = lines.into_iter().map(|line| (ALICE, line)).collect();
    plan.insert(dice.between(0..=plan.len()), (BOB, format!("INCRBY {key} {}", by[0])));
    Some(final_value(rig, plan, accounts, msg!("title-failure")))
}

fn server(dice: &mut Dice) -> Option<Problem> {
    let (mut rig, accounts) = two_numbers(dice);
    let mut turns = Vec::new();
    for (client, line) in interleaved(dice, &accounts)? {
        let (shot, reply) = (rig.latest(), rig.play_as(Some(client), &line));
        let question = match &*line {
            "EXEC" => msg!("ask-exec-reply", client = client),
            _ => msg!("ask-reply", client = client, command = line),
        };
        let key = Key::new(Shape::Replies, spoken(&reply)).or(["OK", "QUEUED", NIL, ERROR]);
        turns.push(Turn { shot, subject: None, question, key });
        rig.tell_reply();
    }
    Some(rig.pose(accounts.brief(msg!("title-server")), turns, matters))
}
