use super::order::describe_score;
use super::{Caption, Mark, Prominence};
use crate::trace::Panel;
use crate::trace::keyspace::{Choice, ConversionCause, KeyEvent};
use crate::trace::{Figure, Rank, Timestamp};
use crate::words::text::{bytes, duration, figure, name, number, plural};
use crate::words::{Message, msg};

const EVICT: Message = msg!("code-keyspace-evict");
const EXPIRE: Message = msg!("code-keyspace-expire");
const ACCOUNT: Message = msg!("code-keyspace-account");

pub fn describe_rank(rank: Rank) -> String {
    match rank.better_victims {
        Figure::Exact(0) => "the true best victim".to_owned(),
        better => format!("{} of {} were better victims", figure(better), number(rank.candidates)),
    }
}

pub fn caption_of(event: &KeyEvent, now: Timestamp) -> Caption {
    let memory = |sentence: String| Caption::new(Panel::Memory, sentence);
    match *event {
        KeyEvent::Opened { key, kind, encoding } => Caption::new(
            Panel::Value,
            format!("{} holds a {kind}, encoded as {encoding}.", name(&key)),
        ),
        KeyEvent::Converted {
            to, cause: cause @ ConversionCause::SettingChanged { .. }, ..
        } => Caption::new(
            Panel::Value,
            format!("{}, so the value is converted to {to}.", conversion(cause)),
        )
        .conversion(),
        KeyEvent::Converted { from, to, cause } => Caption::new(
            Panel::Value,
            format!("{}, so the {from} is converted to {to}.", conversion(cause)),
        )
        .conversion(),
        KeyEvent::Stored { key, created, bytes: size, used } => {
            let verb = if created { "takes" } else { "now takes" };
            memory(format!(
                "{} {verb} {}, which makes used_memory {}.",
                name(&key),
                bytes(size),
                bytes(used)
            ))
            .at(&ACCOUNT, 0)
        }
        KeyEvent::Released { key, bytes: size, used } => memory(format!(
            "{} frees {}, which makes used_memory {}.",
            name(&key),
            bytes(size),
            bytes(used)
        ))
        .at(&ACCOUNT, 0),
        KeyEvent::Emptied { key } => Caption::new(
            Panel::Value,
            format!("{} has no elements left, so the key itself is removed.", name(&key)),
        )
        .headline(),
        KeyEvent::Expired { key, late_ms, on_access } => {
            let when = if late_ms > 0 {
                format!("{} ago", duration(late_ms))
            } else {
                "just now".to_owned()
            };
            let sentence = match on_access {
                true => format!(
                    "The lookup finds that {} expired {when}, and deletes it: passive expiry.",
                    name(&key)
                ),
                false => format!(
                    "{} reached its deadline {when}, and is deleted with nobody asking for it: active expiry.",
                    name(&key)
                ),
            };
            Caption::new(Panel::Buckets, sentence).at(&EXPIRE, 0).marking(key, Mark::Expired)
        }
        KeyEvent::Evicting { key, used, limit, choice, rank } => {
            let rank = rank.map_or_else(String::new, |rank| format!(" ({})", describe_rank(rank)));
            let (panel, why) = reason(choice, now);
            let sentence = format!(
                "{} is over the limit of {}, so {} is evicted: {why}{rank}.",
                bytes(used),
                bytes(limit),
                name(&key)
            );
            Caption::new(panel, sentence).at(&EVICT, 1).marking(key, Mark::Evicted)
        }
        KeyEvent::Refused { needed, limit } => {
            let (needed, limit) = (bytes(needed), bytes(limit));
            let sentence = format!(
                "Even after evicting all that may go, {needed} would be over the limit of {limit}, so the write is refused."
            );
            Caption { prominence: Prominence::Refusal, ..memory(sentence).at(&EVICT, 2) }
        }
        KeyEvent::Flushed { keys } => Caption::new(
            Panel::Buckets,
            format!("The table is replaced by an empty one, dropping {}.", plural(keys, "key")),
        )
        .headline(),
        KeyEvent::Swapped { a, b } => Caption::new(
            Panel::Buckets,
            format!("Databases {a} and {b} exchange their tables, so no key has to move."),
        )
        .headline(),
        KeyEvent::Rebuilt { keys: 0 } => {
            memory("The new mechanism starts empty, as there are no keys yet.".to_owned())
                .headline()
        }
        KeyEvent::Rebuilt { keys } => memory(format!(
            "The new mechanism is built from the {} already here, with every TTL kept.",
            plural(keys, "key")
        ))
        .headline(),
    }
}

fn reason(choice: Choice, now: Timestamp) -> (Panel, String) {
    match choice {
        Choice::LeastRecentlyUsed => {
            (Panel::Lru, "it is at the tail, the least recently used".to_owned())
        }
        Choice::LeastRecentlyModified => {
            (Panel::Lru, "it is at the tail, the least recently modified".to_owned())
        }
        Choice::FewestUses(uses) => {
            (Panel::Lfu, format!("it is the oldest of those with {}", plural(uses, "use")))
        }
        Choice::SoonestDeadline => (Panel::Heap, "it has the soonest deadline".to_owned()),
        Choice::BestInPool(score) => {
            (Panel::Pool, format!("it is the best in the pool, {}", describe_score(score, now)))
        }
        Choice::Random => (Panel::Pool, "it was picked at random".to_owned()),
    }
}

fn conversion(cause: ConversionCause) -> String {
    match cause {
        ConversionCause::TooMany { setting, limit } => {
            format!("{setting} allows only {}", number(limit))
        }
        ConversionCause::TooLarge { setting, limit } => {
            format!("{setting} allows only {}", plural(limit, "byte"))
        }
        ConversionCause::NotAnInteger => "The new member is not an integer".to_owned(),
        ConversionCause::EditedInPlace => {
            "Changing a string in place needs room to grow".to_owned()
        }
        ConversionCause::SmallAgain => "The value is small again".to_owned(),
        ConversionCause::SettingChanged { setting } => format!("{setting} has changed"),
    }
}
