use super::{Caption, Mark};
use crate::trace::Panel;
use crate::trace::Timestamp;
use crate::trace::order::{OrderEvent, Score};
use crate::words::text::{duration, listing, name, plural};
use crate::words::{Message, msg};

const USE: Message = msg!("code-order-use");
const FORGET: Message = msg!("code-order-forget");
const COUNT: Message = msg!("code-order-count");
const STAMP: Message = msg!("code-order-stamp");
const ROLL: Message = msg!("code-order-roll");
const PICK: Message = msg!("code-order-pick");

/// Keys of a sample that are named in its sentence.
const NAMED: usize = 5;

pub fn describe_score(score: Score, now: Timestamp) -> String {
    match score {
        Score::IdleSeconds(idle) => format!("idle {idle} s"),
        Score::Counter(counter) => format!("counter {counter}"),
        Score::Deadline(deadline) if deadline <= now => "already due".to_owned(),
        Score::Deadline(deadline) => format!("due in {}", duration(deadline.ms_since(now))),
        Score::Nothing => "no score".to_owned(),
    }
}

pub fn caption_of(event: &OrderEvent, now: Timestamp) -> Caption {
    let about = |panel: Panel, key, rest: &str| {
        Caption::new(panel, format!("{} {rest}.", name(&key))).marking(key, Mark::Touched)
    };
    match *event {
        OrderEvent::PushedFront { key } => {
            about(Panel::Lru, key, "gets a node at the head of the list")
                .at(&USE, 0)
                .marking(key, Mark::New)
        }
        OrderEvent::AlreadyFront { key } => {
            about(Panel::Lru, key, "is already at the head, so nothing moves").at(&USE, 1)
        }
        OrderEvent::Lifted { key } => about(
            Panel::Lru,
            key,
            "knows its node, so it is lifted out with no search; its neighbours join up",
        )
        .at(&USE, 2),
        OrderEvent::MovedToFront { key } => about(
            Panel::Lru,
            key,
            "is linked in at the head: it is now the last in line for eviction",
        )
        .at(&USE, 3)
        .marking(key, Mark::Moved),
        OrderEvent::Unlinked { key } => {
            about(Panel::Lru, key, "leaves the list, and its neighbours join up").at(&FORGET, 0)
        }
        OrderEvent::Counted { key, uses } => about(
            Panel::Lfu,
            key,
            &format!("goes to the end of the bucket for {}", plural(uses, "use")),
        )
        .at(&COUNT, 1)
        .marking(key, Mark::Moved),
        OrderEvent::Uncounted { key, uses } => {
            about(Panel::Lfu, key, &format!("leaves the bucket for {}", plural(uses, "use")))
                .at(&FORGET, 0)
        }
        OrderEvent::Stamped { key, clock } => about(
            Panel::Pool,
            key,
            &format!("is stamped with the 24-bit clock, {clock}; there is no list to move it in"),
        )
        .at(&STAMP, 0),
        OrderEvent::CounterRolled { key, from, to, odds } => {
            let outcome =
                if to > from { format!("rises to {to}") } else { format!("stays at {to}") };
            about(
                Panel::Pool,
                key,
                &format!("has counter {from}, which a use raises 1 time in {odds}: it {outcome}"),
            )
            .at(&ROLL, 2)
        }
        OrderEvent::Sampled { ref keys } => {
            let mut names: Vec<String> =
                keys.iter().take(NAMED).map(|candidate| name(&candidate.key)).collect();
            names.extend((keys.len() > NAMED).then(|| format!("{} more", keys.len() - NAMED)));
            let caption = Caption::new(
                Panel::Pool,
                format!("A sample from a random place in the table has {}.", listing(&names)),
            )
            .at(&PICK, 0);
            keys.iter()
                .fold(caption, |caption, candidate| caption.marking(candidate.key, Mark::Other))
        }
        OrderEvent::Pooled { candidate, place } => {
            let fate = match place {
                Some(0) => "is the pool's best victim so far".to_owned(),
                Some(place) => format!("enters the pool in place {}", place + 1),
                None => "is no better a victim than the 16 in the pool".to_owned(),
            };
            about(
                Panel::Pool,
                candidate.key,
                &format!("({}) {fate}", describe_score(candidate.score, now)),
            )
            .at(&PICK, 1)
        }
        OrderEvent::Ghost { key } => about(
            Panel::Pool,
            key,
            "was the pool's best, but can no longer be evicted, so try the next",
        )
        .at(&PICK, 3),
    }
}
