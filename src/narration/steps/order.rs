use super::{Caption, Held, Mark};
use crate::trace::keyspace::links::{Assignment, Pointee, PointerWrite};
use crate::trace::order::{Candidate, ListOperation, OrderEvent, Score};
use crate::trace::{Panel, Timestamp};
use crate::words::{Argument, Message, duration, list, msg, ungrouped};

const MOVE: Message = msg!("code-lru-move");
const PUSH: Message = msg!("code-lru-push");
const REMOVE: Message = msg!("code-lru-remove");
const COUNT: Message = msg!("code-lfu-count");
const UNCOUNT: Message = msg!("code-lfu-remove");
const STAMP: Message = msg!("code-pool-stamp");
const ROLL: Message = msg!("code-pool-roll");
const PICK: Message = msg!("code-pool-pick");

/// Keys of a sample that are named in its sentence.
const NAMED: usize = 5;

pub fn describe_score(score: Score, now: Timestamp) -> Message {
    match score {
        Score::IdleSeconds(idle) => msg!("score-idle", seconds = ungrouped(idle)),
        Score::Counter(counter) => msg!("score-counter", counter = counter),
        Score::Deadline(deadline) if deadline <= now => msg!("score-due"),
        Score::Deadline(deadline) => msg!("score-due-in", left = duration(deadline.ms_since(now))),
        Score::Nothing => msg!("score-none"),
    }
}

pub fn caption_of(event: &OrderEvent, now: Timestamp) -> Caption {
    let about =
        |panel, key, sentence: Message| Caption::new(panel, sentence).marking(key, Mark::Touched);
    let listed = |key, sentence| about(Panel::Lru, key, sentence).holding("node", key);
    match *event {
        OrderEvent::PointerWritten { operation, ref write } => {
            let (listing, line) = line_of(operation, write.assignment);
            listed(write.node, pointer_sentence(write))
                .at(&listing, line)
                .holding("node.prev", held(write.node_prev))
                .holding("node.next", held(write.node_next))
        }
        OrderEvent::PushedFront { key } => {
            listed(key, msg!("lru-pushed", key = key)).at(&PUSH, 3).marking(key, Mark::New)
        }
        OrderEvent::AlreadyFront { key } => {
            listed(key, msg!("lru-already-first", key = key)).at(&MOVE, 0)
        }
        OrderEvent::Lifted { key } => listed(key, msg!("lru-lifted", key = key)).at(&MOVE, 2),
        OrderEvent::MovedToFront { key } => {
            listed(key, msg!("lru-linked-first", key = key)).at(&MOVE, 6).marking(key, Mark::Moved)
        }
        OrderEvent::Unlinked { key } => listed(key, msg!("lru-unlinked", key = key)).at(&REMOVE, 2),
        OrderEvent::Counted { key, uses } => {
            about(Panel::Lfu, key, msg!("lfu-counted", key = key, uses = uses))
                .at(&COUNT, 1)
                .marking(key, Mark::Moved)
        }
        OrderEvent::Uncounted { key, uses } => {
            about(Panel::Lfu, key, msg!("lfu-removed", key = key, uses = uses)).at(&UNCOUNT, 0)
        }
        OrderEvent::Stamped { key, clock } => {
            about(Panel::Pool, key, msg!("pool-stamped", key = key, clock = ungrouped(clock)))
                .at(&STAMP, 0)
        }
        OrderEvent::CounterRolled { key, from, to, odds } => {
            let odds = ungrouped(odds);
            let sentence = match to > from {
                true => msg!("pool-counter-rises", key = key, from = from, to = to, odds = odds),
                false => msg!("pool-counter-stays", key = key, from = from, to = to, odds = odds),
            };
            about(Panel::Pool, key, sentence).at(&ROLL, 2)
        }
        OrderEvent::Sampled { ref keys } => sampled(keys),
        OrderEvent::Pooled { candidate: Candidate { key, score }, place } => {
            let score = describe_score(score, now);
            let sentence = match place {
                Some(0) => msg!("pool-best-so-far", key = key, score = score),
                Some(place) => msg!("pool-entered", key = key, score = score, place = place + 1),
                None => msg!("pool-turned-away", key = key, score = score),
            };
            about(Panel::Pool, key, sentence).at(&PICK, 1)
        }
        OrderEvent::Ghost { key } => {
            about(Panel::Pool, key, msg!("pool-best-is-gone", key = key)).at(&PICK, 3)
        }
    }
}

fn sampled(keys: &[Candidate]) -> Caption {
    let named = keys.iter().take(NAMED).map(|candidate| Argument::from(candidate.key));
    let more =
        (keys.len() > NAMED).then(|| msg!("pool-sampled-more", count = keys.len() - NAMED).into());
    let caption = Caption::new(Panel::Pool, msg!("pool-sampled", keys = list(named.chain(more))));
    keys.iter().fold(caption.at(&PICK, 0), |caption, candidate| {
        caption.marking(candidate.key, Mark::Other)
    })
}

fn line_of(operation: ListOperation, assignment: Assignment) -> (Message, usize) {
    // The assignments are declared in the order in which a move makes them.
    let nth = assignment as usize;
    match operation {
        ListOperation::Move => (MOVE, nth + 1),
        ListOperation::Push => (PUSH, nth.saturating_sub(Assignment::NodePrev as usize)),
        ListOperation::Remove => (REMOVE, nth),
    }
}

fn held(pointee: Pointee) -> Held {
    match pointee {
        Pointee::Nil => Held::Nil,
        Pointee::Head => Held::Value(Message::verbatim("head")),
        Pointee::Tail => Held::Value(Message::verbatim("tail")),
        Pointee::Key(key) => Held::Node(key),
    }
}

fn pointer_sentence(write: &PointerWrite) -> Message {
    // In a list with sentinels, no write leaves a pointer nil.
    let [owner, target] = [write.owner, write.target].map(|end| match end {
        Pointee::Key(key) => Argument::from(key),
        Pointee::Head => msg!("lru-the-head").into(),
        Pointee::Tail | Pointee::Nil => msg!("lru-the-tail").into(),
    });
    let key = write.node;
    match write.assignment {
        Assignment::PrevNext => msg!("lru-prev-next", key = key, owner = owner, target = target),
        Assignment::NextPrev => msg!("lru-next-prev", key = key, owner = owner, target = target),
        Assignment::NodePrev => msg!("lru-node-prev", key = key),
        Assignment::NodeNext => msg!("lru-node-next", key = key, target = target),
        Assignment::FirstPrev => msg!("lru-first-prev", key = key, owner = owner),
        Assignment::HeadNext => msg!("lru-head-next", key = key),
    }
}
