//! A key's story in words: a sentence and a label for each chapter, and a note for a miss.

use super::steps::order::describe_score;
use crate::trace::keyspace::Choice;
use crate::trace::story::{Address, Chapter, Deed, End, Eviction, Pressure, Retiming, StoryWindow};
use crate::trace::{Label, Timestamp};
use crate::words::{Argument, Message, duration, list, msg, text};

/// A longer name would push the reason out of the sentence.
const WIDEST_NAME: usize = 24;

/// As `duration`, but in minutes where an application's TTLs usually lie.
pub fn span(ms: i64) -> Message {
    match (ms / 60_000, ms / 1000 % 60) {
        (minutes @ 2..60, 0) => msg!("story-minutes", minutes = minutes),
        (minutes @ 2..60, seconds) => {
            msg!("story-minutes-seconds", minutes = minutes, seconds = seconds)
        }
        _ => duration(ms),
    }
}

/// In whole seconds or minutes, so that a running clock seldom redraws it.
pub fn ago(at: Timestamp, now: Timestamp) -> Message {
    match now.ms_since(at) / 1000 {
        ..=0 => msg!("story-just-now"),
        seconds @ ..120 => msg!("story-ago", time = span(1000 * seconds)),
        seconds => msg!("story-ago", time = span(seconds / 60 * 60_000)),
    }
}

fn clients(chapter: &Chapter, first: Label) -> Argument {
    let named = [first].into_iter().chain(chapter.others.iter().copied()).map(Argument::from);
    list(named.chain(chapter.has_more_clients.then(|| msg!("story-other-clients").into())))
}

/// `SET from web`.
fn who(chapter: &Chapter) -> Message {
    let Some(doer) = chapter.doer else { return msg!("story-by-unknown") };
    let (command, clients) = (doer.command, clients(chapter, doer.client));
    match doer.within {
        None => msg!("story-by", command = command, clients = clients),
        Some(outer) => msg!("story-by-within", command = command, outer = outer, clients = clients),
    }
}

fn place(address: Option<Address>) -> Message {
    match address {
        Some(Address::Key(key)) => msg!("story-place-key", key = key),
        Some(Address::Database(number)) => msg!("story-place-database", number = number),
        None => msg!("story-place-unknown"),
    }
}

/// What happened, with "it" for the key.
pub fn sentence(chapter: &Chapter, now: Timestamp) -> Message {
    let once = deed(chapter);
    match chapter.count {
        1 => once,
        count => msg!("story-repeated", once = once, count = count, last = ago(chapter.at(), now)),
    }
}

fn deed(chapter: &Chapter) -> Message {
    use Retiming::{Dropped, Set, Untouched};
    let who = who(chapter);
    match chapter.deed {
        Deed::Created(Set(ms)) => msg!("story-created-ttl", who = who, ttl = span(ms)),
        Deed::Created(_) => msg!("story-created", who = who),
        Deed::Wrote(Set(ms)) => msg!("story-wrote-ttl", who = who, ttl = span(ms)),
        Deed::Wrote(Dropped(Some(ms))) => msg!("story-wrote-drop-left", who = who, left = span(ms)),
        Deed::Wrote(Dropped(None)) => msg!("story-wrote-drop", who = who),
        Deed::Wrote(Untouched) => msg!("story-wrote", who = who),
        Deed::Retimed(Set(ms)) => msg!("story-retimed", who = who, ttl = span(ms)),
        Deed::Retimed(_) => msg!("story-persisted", who = who),
        Deed::Arrived(from, Set(ms)) => {
            msg!("story-arrived-ttl", who = who, place = place(from), ttl = span(ms))
        }
        Deed::Arrived(from, _) => msg!("story-arrived", who = who, place = place(from)),
        Deed::Read => msg!("story-read", who = who),
        Deed::Missed => msg!("story-missed", who = who),
        Deed::Ended(End::Deleted) => msg!("story-deleted", who = who),
        Deed::Ended(End::Emptied) => msg!("story-emptied", who = who),
        Deed::Ended(End::Flushed) => msg!("story-flushed", who = who),
        Deed::Ended(End::Moved(to)) => msg!("story-moved", who = who, place = place(to)),
        Deed::Ended(End::Expired { late_ms: ms @ 1000.. }) => {
            msg!("story-expired-late", late = span(ms))
        }
        Deed::Ended(End::Expired { .. }) => msg!("story-expired"),
        Deed::Ended(End::Evicted(Some(eviction))) => evicted(&eviction, chapter, who),
        Deed::Ended(End::Evicted(None)) => msg!("story-evicted", who = who),
    }
}

fn evicted(eviction: &Eviction, chapter: &Chapter, who: Message) -> Message {
    let why = match eviction.choice {
        Choice::LeastRecentlyUsed => msg!("story-why-lru"),
        Choice::LeastRecentlyModified => msg!("story-why-lrm"),
        Choice::FewestUses(uses) => msg!("story-why-lfu", uses = uses),
        Choice::SoonestDeadline => msg!("story-why-ttl"),
        Choice::BestInPool(score) => {
            msg!("story-why-pool", score = describe_score(score, chapter.occasion.at))
        }
        Choice::Random => msg!("story-why-random"),
    };
    let (policy, limit) = (eviction.policy, text::bytes(eviction.limit));
    match (eviction.pressure, chapter.doer) {
        (Pressure::Wrote(key), _) => {
            let key = text::squeeze(&text::name(&key), WIDEST_NAME);
            msg!(
                "story-evicted-for",
                who = who,
                key = key,
                limit = limit,
                policy = policy,
                why = why
            )
        }
        (Pressure::Overshot, Some(_)) => {
            msg!("story-evicted-after", who = who, limit = limit, policy = policy, why = why)
        }
        (Pressure::Settings, Some(_)) => {
            msg!("story-evicted-by-setting", who = who, limit = limit, policy = policy, why = why)
        }
        (_, None) => msg!("story-evicted-over", limit = limit, policy = policy, why = why),
    }
}

/// A word or two, for the lifeline.
pub fn label(deed: Deed) -> Message {
    match deed {
        Deed::Created(_) => msg!("story-label-created"),
        Deed::Arrived(..) => msg!("story-label-arrived"),
        _ if matches!(deed.retiming(), Retiming::Dropped(_)) => msg!("story-label-dropped"),
        Deed::Wrote(_) => msg!("story-label-wrote"),
        Deed::Retimed(_) => msg!("story-label-retimed"),
        Deed::Read => msg!("story-label-read"),
        Deed::Missed => msg!("story-label-missed"),
        Deed::Ended(End::Deleted) => msg!("story-label-deleted"),
        Deed::Ended(End::Emptied) => msg!("story-label-emptied"),
        Deed::Ended(End::Flushed) => msg!("story-label-flushed"),
        Deed::Ended(End::Moved(Some(Address::Key(_)))) => msg!("story-label-renamed"),
        Deed::Ended(End::Moved(_)) => msg!("story-label-moved"),
        Deed::Ended(End::Expired { .. }) => msg!("story-label-expired"),
        Deed::Ended(End::Evicted(_)) => msg!("story-label-evicted"),
    }
}

/// `evicted 12 s ago by SET from web`, for a chapter that ends a key.
pub fn fate(chapter: &Chapter, now: Timestamp) -> Option<Message> {
    let Deed::Ended(end) = chapter.deed else { return None };
    let (when, who) = (ago(chapter.at(), now), who(chapter));
    Some(match end {
        End::Expired { .. } => msg!("story-fate-expired", when = when),
        End::Evicted(_) if chapter.doer.is_none() => msg!("story-fate-evicted", when = when),
        End::Evicted(Some(Eviction { pressure: Pressure::Overshot, .. })) => {
            msg!("story-fate-evicted-after", when = when, who = who)
        }
        End::Evicted(_) => msg!("story-fate-evicted-by", when = when, who = who),
        End::Moved(to) => msg!("story-fate-moved", when = when, who = who, place = place(to)),
        End::Deleted | End::Emptied | End::Flushed => {
            msg!("story-fate-deleted", when = when, who = who)
        }
    })
}

pub fn miss_note(key: &Label, end: &Chapter, now: Timestamp) -> Option<Message> {
    Some(msg!("story-miss", key = key, fate = fate(end, now)?))
}

/// The chosen chapter, for the sentence under the panels.
pub fn chosen(story: &StoryWindow, now: Timestamp) -> Option<Message> {
    let chapter = story.chosen()?;
    Some(msg!("story-chosen", when = ago(chapter.began, now), told = sentence(chapter, now)))
}

/// What a story cannot tell.
pub fn caveat(story: &StoryWindow, now: Timestamp) -> Option<Message> {
    let elsewhere = story.elsewhere.map(|number| msg!("story-elsewhere", number = number));
    elsewhere.or(story.kept_since.map(|since| msg!("story-kept-since", when = ago(since, now))))
}

/// For a front end without panels.
pub fn lines(story: &StoryWindow, now: Timestamp) -> Vec<Message> {
    let line = |chapter: &Chapter| {
        let (when, told) = (ago(chapter.began, now), sentence(chapter, now));
        msg!("story-line", number = chapter.number, when = when, told = told)
    };
    let heading = story.chapters.first().map(|_| msg!("story-heading"));
    heading.into_iter().chain(story.chapters.iter().map(line)).chain(caveat(story, now)).collect()
}
