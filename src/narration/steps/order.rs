use super::{Listing, Mark, Telling};
use crate::narration::text::{duration, listing, name, plural};
use crate::trace::Timestamp;
use crate::trace::order::{OrderEvent, Score};

const USE: Listing = Listing {
    name: "use(key)",
    lines: &[
        "if key has no node: make one",
        "else if node is first: return",
        "else: join its neighbours",
        "link the node after the head",
    ],
};
const FORGET: Listing = Listing { name: "forget(key)", lines: &["join the node's neighbours"] };
const COUNT: Listing = Listing {
    name: "count(key)",
    lines: &[
        "next = bucket for uses + 1",
        "move the node to the end of next",
        "drop the old bucket if empty",
    ],
};
const STAMP: Listing =
    Listing { name: "use(key)", lines: &["key.clock = now in seconds, 24 bits"] };
const ROLL: Listing = Listing {
    name: "use(key)",
    lines: &[
        "counter -= idle minutes",
        "odds = (counter - 5) × log factor + 1",
        "one time in odds: counter += 1",
    ],
};
const PICK: Listing = Listing {
    name: "victim()",
    lines: &[
        "sample a few random keys",
        "offer each to the pool of 16",
        "take the pool's best",
        "if it is gone, take the next",
    ],
};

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

pub fn tell(event: &OrderEvent, now: Timestamp) -> Telling {
    let about = |panel: &'static str, key, rest: &str| {
        Telling::new(panel, format!("{} {rest}.", name(&key))).marking(key, Mark::Touched)
    };
    match *event {
        OrderEvent::PushedFront { key } => about("lru", key, "gets a node at the head of the list")
            .at(&USE, 0)
            .marking(key, Mark::New),
        OrderEvent::AlreadyFront { key } => {
            about("lru", key, "is already at the head, so nothing moves").at(&USE, 1)
        }
        OrderEvent::Lifted { key } => about(
            "lru",
            key,
            "knows its node, so it is lifted out with no search; its neighbours join up",
        )
        .at(&USE, 2),
        OrderEvent::MovedToFront { key } => {
            about("lru", key, "is linked in at the head: it is now the last in line for eviction")
                .at(&USE, 3)
                .marking(key, Mark::Moved)
        }
        OrderEvent::Unlinked { key } => {
            about("lru", key, "leaves the list, and its neighbours join up").at(&FORGET, 0)
        }
        OrderEvent::Counted { key, uses } => {
            about("lfu", key, &format!("goes to the end of the bucket for {}", plural(uses, "use")))
                .at(&COUNT, 1)
                .marking(key, Mark::Moved)
        }
        OrderEvent::Uncounted { key, uses } => {
            about("lfu", key, &format!("leaves the bucket for {}", plural(uses, "use")))
                .at(&FORGET, 0)
        }
        OrderEvent::Stamped { key, clock } => about(
            "pool",
            key,
            &format!("is stamped with the 24-bit clock, {clock}; there is no list to move it in"),
        )
        .at(&STAMP, 0),
        OrderEvent::CounterRolled { key, from, to, odds } => {
            let outcome =
                if to > from { format!("rises to {to}") } else { format!("stays at {to}") };
            about(
                "pool",
                key,
                &format!("has counter {from}, which a use raises 1 time in {odds}: it {outcome}"),
            )
            .at(&ROLL, 2)
        }
        OrderEvent::Sampled { ref keys } => {
            let mut names: Vec<String> =
                keys.iter().take(NAMED).map(|candidate| name(&candidate.key)).collect();
            names.extend((keys.len() > NAMED).then(|| format!("{} more", keys.len() - NAMED)));
            let telling = Telling::new(
                "pool",
                format!("A sample from a random place in the table has {}.", listing(&names)),
            )
            .at(&PICK, 0);
            keys.iter()
                .fold(telling, |telling, candidate| telling.marking(candidate.key, Mark::Other))
        }
        OrderEvent::Pooled { candidate, place } => {
            let fate = match place {
                Some(0) => "is the pool's best victim so far".to_owned(),
                Some(place) => format!("enters the pool in place {}", place + 1),
                None => "is no better a victim than the 16 in the pool".to_owned(),
            };
            about(
                "pool",
                candidate.key,
                &format!("({}) {fate}", describe_score(candidate.score, now)),
            )
            .at(&PICK, 1)
        }
        OrderEvent::Ghost { key } => {
            about("pool", key, "was the pool's best, but can no longer be evicted, so try the next")
                .at(&PICK, 3)
        }
    }
}
