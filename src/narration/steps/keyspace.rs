use super::order::describe_score;
use super::{Caption, Mark, Prominence};
use crate::trace::keyspace::{Choice, ConversionCause, KeyEvent};
use crate::trace::{Figure, Label, Panel, Rank, Timestamp};
use crate::words::text::bytes;
use crate::words::{Message, duration, msg, ungrouped};

const EVICT: Message = msg!("code-keyspace-evict");
const EXPIRE: Message = msg!("code-keyspace-expire");
const ACCOUNT: Message = msg!("code-keyspace-account");

pub fn describe_rank(rank: Rank) -> Message {
    match rank.better_victims {
        Figure::Exact(0) => msg!("rank-best"),
        better => msg!("rank-behind", better = better, candidates = rank.candidates),
    }
}

pub fn caption_of(event: &KeyEvent, now: Timestamp) -> Caption {
    let memory = |sentence: Message| Caption::new(Panel::Memory, sentence);
    match *event {
        KeyEvent::Opened { key, kind, encoding } => Caption::new(
            Panel::Value,
            msg!("value-opened", key = key, kind = kind, encoding = encoding),
        ),
        KeyEvent::Converted { from, to, cause } => {
            Caption::new(Panel::Value, converted(from, to, cause)).conversion()
        }
        KeyEvent::Stored { key, created: true, bytes: size, used } => {
            memory(msg!("key-created", key = key, size = bytes(size), used = bytes(used)))
                .at(&ACCOUNT, 0)
        }
        KeyEvent::Stored { key, created: false, bytes: size, used } => {
            memory(msg!("key-changed", key = key, size = bytes(size), used = bytes(used)))
                .at(&ACCOUNT, 0)
        }
        KeyEvent::Released { key, bytes: size, used } => {
            memory(msg!("key-released", key = key, size = bytes(size), used = bytes(used)))
                .at(&ACCOUNT, 0)
        }
        KeyEvent::Emptied { key } => {
            Caption::new(Panel::Value, msg!("value-emptied", key = key)).headline()
        }
        KeyEvent::Expired { key, late_ms, on_access } => {
            let sentence = match (on_access, late_ms) {
                (true, 1..) => msg!("expired-passively", key = key, late = duration(late_ms)),
                (true, _) => msg!("expired-passively-now", key = key),
                (false, 1..) => msg!("expired-actively", key = key, late = duration(late_ms)),
                (false, _) => msg!("expired-actively-now", key = key),
            };
            Caption::new(Panel::Buckets, sentence).at(&EXPIRE, 0).marking(key, Mark::Expired)
        }
        KeyEvent::Evicting { key, used, limit, choice, rank } => {
            let (panel, sentence) = evicted(key, [used, limit], choice, rank, now);
            Caption::new(panel, sentence)
                .at(&EVICT, 1)
                .holding("victim", key)
                .marking(key, Mark::Evicted)
        }
        KeyEvent::Refused { needed, limit } => {
            let sentence = msg!("write-refused", needed = bytes(needed), limit = bytes(limit));
            Caption { prominence: Prominence::Refusal, ..memory(sentence).at(&EVICT, 2) }
        }
        KeyEvent::Flushed { keys } => {
            Caption::new(Panel::Buckets, msg!("keyspace-flushed", keys = keys)).headline()
        }
        KeyEvent::Swapped { a, b } => Caption::new(
            Panel::Buckets,
            msg!("keyspace-swapped", a = ungrouped(a), b = ungrouped(b)),
        )
        .headline(),
        KeyEvent::Rebuilt { keys } => memory(msg!("keyspace-rebuilt", keys = keys)).headline(),
    }
}

fn evicted(
    key: Label,
    memory: [usize; 2],
    choice: Choice,
    rank: Option<Rank>,
    now: Timestamp,
) -> (Panel, Message) {
    let [used, limit] = memory.map(bytes);
    match choice {
        Choice::LeastRecentlyUsed => {
            (Panel::Lru, msg!("evicted-least-used", key = key, used = used, limit = limit))
        }
        Choice::LeastRecentlyModified => {
            (Panel::Lru, msg!("evicted-least-modified", key = key, used = used, limit = limit))
        }
        Choice::FewestUses(uses) => (
            Panel::Lfu,
            msg!("evicted-fewest-uses", key = key, used = used, limit = limit, uses = uses),
        ),
        Choice::SoonestDeadline => {
            (Panel::Heap, msg!("evicted-soonest", key = key, used = used, limit = limit))
        }
        Choice::Random => {
            (Panel::Pool, msg!("evicted-at-random", key = key, used = used, limit = limit))
        }
        Choice::BestInPool(score) => {
            let score = describe_score(score, now);
            let sentence = match rank.map(describe_rank) {
                Some(rank) => msg!(
                    "evicted-from-pool",
                    key = key,
                    used = used,
                    limit = limit,
                    score = score,
                    rank = rank
                ),
                None => msg!(
                    "evicted-from-pool-unranked",
                    key = key,
                    used = used,
                    limit = limit,
                    score = score
                ),
            };
            (Panel::Pool, sentence)
        }
    }
}

fn converted(from: &str, to: &str, cause: ConversionCause) -> Message {
    match cause {
        ConversionCause::TooMany { setting, limit } => {
            msg!("converted-too-many", from = from, to = to, setting = setting, limit = limit)
        }
        ConversionCause::TooLarge { setting, limit } => {
            msg!("converted-too-large", from = from, to = to, setting = setting, limit = limit)
        }
        ConversionCause::NotAnInteger => msg!("converted-not-integer", from = from, to = to),
        ConversionCause::EditedInPlace => msg!("converted-for-editing", from = from, to = to),
        ConversionCause::SmallAgain => msg!("converted-small-again", from = from, to = to),
        ConversionCause::SettingChanged { setting } => {
            msg!("converted-by-setting", to = to, setting = setting)
        }
    }
}
