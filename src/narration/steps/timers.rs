use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::timers::{Chore, Deed, Place, Timer, TimersEvent, Turn, slot_ms};
use crate::trace::{Label, Timestamp};
use crate::words::text::{duration, name, number, plural};
use crate::words::{Message, msg};

const SET_TIMER: Message = msg!("code-timers-set-timer");
const CANCEL: Message = msg!("code-timers-cancel");
const TURN: Message = msg!("code-timers-turn");
const LOCK: Message = msg!("code-timers-lock");
const WATCHDOG: Message = msg!("code-timers-watchdog");
const UNLOCK: Message = msg!("code-timers-unlock");

pub fn caption_of(event: &TimersEvent, now: Timestamp) -> Caption {
    match *event {
        TimersEvent::Wheel { timer, place, turn } => tell_turn(timer, place, turn, now),
        TimersEvent::Lock { client, lock, deed } => tell_deed(client, lock, deed),
    }
}

fn say(sentence: String) -> Caption {
    Caption::new(Panel::Timers, sentence)
}

/// A level goes by the time that each of its slots stands for.
pub fn level_name(level: usize) -> String {
    match slot_ms(level) / 1000 {
        0 => "0.1 s".to_owned(),
        seconds => format!("{} s", number(seconds)),
    }
}

pub fn chore_name(chore: Chore) -> &'static str {
    match chore {
        Chore::Renew => "renewal",
        Chore::Retry => "retry",
        Chore::GiveUp => "time limit",
    }
}

fn tell_turn(timer: Timer, place: Place, turn: Turn, now: Timestamp) -> Caption {
    let task = format!("{}'s {}", name(&timer.task.client), chore_name(timer.task.chore));
    let slot =
        |place: Place| format!("slot {} of the {} level", place.slot, level_name(place.level));
    match turn {
        Turn::Inserted => {
            let wait = duration(timer.due.ms_since(now));
            say(format!("{task} is due in {wait}, so it joins {}.", slot(place))).at(&SET_TIMER, 1)
        }
        Turn::Cancelled => {
            say(format!("{task} is unlinked from {}; no other timer moves.", slot(place)))
                .at(&CANCEL, 0)
        }
        Turn::Cascaded { from } => {
            say(format!("The hand reaches {}: {task} cascades to {}.", slot(from), slot(place)))
                .at(&TURN, 2)
                .headline()
        }
        Turn::Fired => {
            say(format!("The hand is on {}, so {task} fires.", slot(place))).at(&TURN, 1)
        }
    }
}

fn tell_deed(client: Label, key: Label, deed: Deed) -> Caption {
    let (who, lock) = (name(&client), name(&key));
    let told = match deed {
        Deed::Sent { script, engine: None } => {
            return say(format!("{who}'s lock client sends {script} for {lock}."));
        }
        Deed::Sent { script, engine: Some(engine) } => {
            return say(format!(
                "{who}'s lock client sends {script} for {lock} to engine {engine}."
            ));
        }
        Deed::Unanswered { engine } => {
            return say(format!("Engine {engine} does not answer {who}'s lock client."));
        }
        Deed::Retreated { taken, needed } => {
            return say(format!(
                "{who} got {taken} of the {needed} needed, and cannot keep a part alone."
            ))
            .at(&LOCK, 3);
        }
        Deed::Woken => {
            return say(format!(
                "{who}'s wait for {lock} is cut short by a message, for another try."
            ))
            .at(&LOCK, 5);
        }
        Deed::Acquired { valid_ms, watchdog, votes } => {
            acquired(&format!("{who} took {lock}"), valid_ms, watchdog, votes)
        }
        Deed::Slept { retry_in_ms } => {
            let or = retry_in_ms
                .map(|ms| format!(", or for {} at most", duration(ms)))
                .unwrap_or_default();
            say(format!("{who} cannot have {lock} yet, and sleeps until a message comes{or}."))
                .at(&LOCK, 4)
        }
        Deed::GaveUp => say(format!("{who} gave up on {lock}.")).at(&LOCK, 5),
        Deed::Renewed { lease_ms } => {
            say(format!("{who}'s watchdog renewed {lock} to {}.", duration(lease_ms)))
                .at(&WATCHDOG, 0)
        }
        Deed::Lost => {
            say(format!("{who}'s watchdog cannot renew {lock}, and stops. The job is not told."))
                .at(&WATCHDOG, 2)
        }
        Deed::Released { holds_left: 0 } => say(format!(
            "{who} released {lock}: the key is deleted, and a message wakes any waiter."
        ))
        .at(&UNLOCK, 2),
        Deed::Released { holds_left } => {
            say(format!("{who} still has {} on {lock}.", plural(holds_left, "hold"))).at(&UNLOCK, 1)
        }
        Deed::NotOwner => {
            say(format!("{lock} has no field for {who}, so the script changed nothing."))
                .at(&UNLOCK, 0)
        }
        Deed::Overlapped { other } => {
            say(format!("{} and {who} both believe that they hold {lock}.", name(&other)))
        }
        Deed::Crashed => {
            return say(format!(
                "{who} crashed: the timers are gone, but the keys stay until their leases end."
            ))
            .headline();
        }
        Deed::Switched { engine, is_running, is_empty } => {
            return switched(engine, is_running, is_empty);
        }
    };
    let told = told.marking(key, Mark::Touched);
    match deed {
        Deed::Acquired { .. } | Deed::Overlapped { .. } => told.handover(),
        _ => told.headline(),
    }
}

fn acquired(took: &str, valid_ms: i64, watchdog: bool, votes: Option<usize>) -> Caption {
    let term = match votes {
        Some(votes) => format!("on {votes} engines, valid for {} s", valid_ms as f64 / 1000.0),
        None => format!("for {}", duration(valid_ms)),
    };
    let then = if watchdog { "the watchdog will renew it" } else { "nothing will renew it" };
    say(format!("{took} {term}; {then}.")).at(&LOCK, 1 + usize::from(watchdog))
}

fn switched(engine: usize, is_running: bool, is_empty: bool) -> Caption {
    let what = match (is_running, is_empty) {
        (false, _) => "is stopped, and answers nobody",
        (true, false) => "is running, with the keys it had",
        (true, true) => "restarted empty: it has forgotten what it granted",
    };
    say(format!("Engine {engine} {what}.")).headline()
}
