use super::{Caption, Mark};
use crate::trace::timers::{
    Chore, Deed, Place, Span, Stance, Task, Timer, TimersEvent, TimersWindow, Turn, slot_ms,
};
use crate::trace::{Label, Panel, Timestamp};
use crate::words::{Argument, Message, duration, msg, ungrouped};

const SET_TIMER: Message = msg!("code-timers-set-timer");
const CANCEL: Message = msg!("code-timers-cancel");
const TURN: Message = msg!("code-timers-turn");
const LOCK: Message = msg!("code-timers-lock");
const WATCHDOG: Message = msg!("code-timers-watchdog");
const UNLOCK: Message = msg!("code-timers-unlock");

pub fn caption_of(event: &TimersEvent, now: Timestamp) -> Caption {
    match *event {
        TimersEvent::Wheel { timer, place, turn } => wheel(timer, place, turn, now),
        TimersEvent::Lock { client, lock, deed } => lock_client(client, lock, deed),
    }
}

fn say(sentence: Message) -> Caption {
    Caption::new(Panel::Timers, sentence)
}

/// A level goes by the seconds that each of its slots stands for.
pub fn level_seconds(level: usize) -> Argument {
    match slot_ms(level) {
        ms @ ..1000 => ungrouped(ms as f64 / 1000.0),
        ms => (ms / 1000).into(),
    }
}

pub fn timer_name(Task { chore, client, .. }: Task) -> Message {
    match chore {
        Chore::Renew => msg!("timer-renewal", client = client),
        Chore::Retry => msg!("timer-retry", client = client),
        Chore::GiveUp => msg!("timer-limit", client = client),
    }
}

/// How the latest lock stands, for when the timeline is on screen and the command had no step there.
pub fn latest_lock(window: &TimersWindow, now: Timestamp) -> Option<Message> {
    let lock = window.timeline.last()?.lock;
    let leases = window.timeline.iter().rev().filter_map(|span| match span.stance {
        Stance::Holding { lease_ends } if span.lock == lock => {
            Some((span, lease_ends.ms_since(now)))
        }
        _ => None,
    });
    let is_open = |span: &Span| span.until.is_none();
    let mut holders = leases.clone().filter(|&(span, left)| is_open(span) && left > 0);
    let believer = leases.clone().find(|&(span, left)| is_open(span) && left <= 0);
    let orphan = leases.clone().find(|&(span, left)| span.crashed && left > 0);
    Some(match (holders.next(), holders.next(), believer, orphan) {
        (Some((span, _)), Some((other, _)), ..) => {
            msg!("lock-overlap", other = other.client, client = span.client, lock = lock)
        }
        (Some((span, _)), _, Some((other, _)), _) => {
            msg!(
                "lock-is-held-and-believed",
                client = span.client,
                lock = lock,
                other = other.client
            )
        }
        (Some((span, left)), ..) => {
            msg!("lock-is-held", client = span.client, lock = lock, left = duration(left))
        }
        (.., Some((span, left))) => {
            msg!("lock-is-orphaned", client = span.client, lock = lock, left = duration(left))
        }
        (_, _, Some((span, _)), _) => msg!("lock-is-believed", client = span.client, lock = lock),
        _ => msg!("lock-is-free", lock = lock),
    })
}

fn wheel(Timer { task, due }: Timer, place: Place, turn: Turn, now: Timestamp) -> Caption {
    let (timer, slot, level) = (timer_name(task), place.slot, level_seconds(place.level));
    match turn {
        Turn::Inserted => {
            let wait = duration(due.ms_since(now));
            say(msg!("wheel-set", timer = timer, wait = wait, slot = slot, level = level))
                .at(&SET_TIMER, 1)
        }
        Turn::Cancelled => {
            say(msg!("wheel-cancelled", timer = timer, slot = slot, level = level)).at(&CANCEL, 0)
        }
        Turn::Cascaded { from } => say(msg!(
            "wheel-cascaded",
            old_slot = from.slot,
            old_level = level_seconds(from.level),
            timer = timer,
            slot = slot,
            level = level
        ))
        .at(&TURN, 2)
        .headline(),
        Turn::Fired => {
            say(msg!("wheel-fired", slot = slot, level = level, timer = timer)).at(&TURN, 1)
        }
    }
}

fn lock_client(client: Label, lock: Label, deed: Deed) -> Caption {
    let news = |sentence| say(sentence).marking(lock, Mark::Touched).headline();
    match deed {
        Deed::Sent { script, engine: None } => {
            say(msg!("lock-sent", client = client, script = script, lock = lock))
        }
        Deed::Sent { script, engine: Some(engine) } => say(msg!(
            "lock-sent-to-engine",
            client = client,
            script = script,
            lock = lock,
            engine = engine
        )),
        Deed::Unanswered { engine } => {
            say(msg!("lock-unanswered", engine = engine, client = client))
        }
        Deed::Retreated { taken, needed } => {
            say(msg!("lock-retreated", client = client, taken = taken, needed = needed))
                .at(&LOCK, 3)
        }
        Deed::Woken => say(msg!("lock-woken", client = client, lock = lock)).at(&LOCK, 5),
        Deed::Acquired { valid_ms, watchdog, votes } => {
            let (lease, seconds) = (duration(valid_ms), ungrouped(valid_ms as f64 / 1000.0));
            news(match (votes, watchdog) {
                (None, false) => msg!("lock-taken", client = client, lock = lock, lease = lease),
                (None, true) => {
                    msg!("lock-taken-with-watchdog", client = client, lock = lock, lease = lease)
                }
                (Some(engines), false) => msg!(
                    "redlock-taken",
                    client = client,
                    lock = lock,
                    engines = engines,
                    seconds = seconds
                ),
                (Some(engines), true) => msg!(
                    "redlock-taken-with-watchdog",
                    client = client,
                    lock = lock,
                    engines = engines,
                    seconds = seconds
                ),
            })
            .at(&LOCK, 1 + usize::from(watchdog))
            .handover()
        }
        Deed::Slept { retry_in_ms } => news(match retry_in_ms.map(duration) {
            Some(wait) => msg!("lock-sleeps-at-most", client = client, lock = lock, wait = wait),
            None => msg!("lock-sleeps", client = client, lock = lock),
        })
        .at(&LOCK, 4),
        Deed::GaveUp => news(msg!("lock-gave-up", client = client, lock = lock)).at(&LOCK, 5),
        Deed::Renewed { lease_ms } => {
            news(msg!("lock-renewed", client = client, lock = lock, lease = duration(lease_ms)))
                .at(&WATCHDOG, 0)
        }
        Deed::Lost => news(msg!("lock-lost", client = client, lock = lock)).at(&WATCHDOG, 2),
        Deed::Released { holds_left: 0 } => {
            news(msg!("lock-released", client = client, lock = lock)).at(&UNLOCK, 2)
        }
        Deed::Released { holds_left } => {
            news(msg!("lock-still-held", client = client, holds = holds_left, lock = lock))
                .at(&UNLOCK, 1)
        }
        Deed::NotOwner => news(msg!("lock-not-owner", lock = lock, client = client)).at(&UNLOCK, 0),
        Deed::Overlapped { other } => {
            news(msg!("lock-overlap", other = other, client = client, lock = lock)).handover()
        }
        Deed::Crashed => say(msg!("lock-crashed", client = client)).headline(),
        Deed::Switched { engine, is_running, is_empty } => say(match (is_running, is_empty) {
            (false, _) => msg!("redlock-stopped", engine = engine),
            (true, false) => msg!("redlock-started", engine = engine),
            (true, true) => msg!("redlock-restarted", engine = engine),
        })
        .headline(),
    }
}
