//! What `:inspect` prints where there are no panels.

use crate::narration::story;
use crate::trace::entry::{
    ChainPlace, EntryFacts, EntryWindow, ExpiryPlace, Neighbour, OrderPlace, Standing,
};
use crate::trace::order::Score;
use crate::trace::{Label, Timestamp};
use crate::words::{Argument, Message, duration, msg, text, ungrouped};

pub(super) fn facts(window: &EntryWindow, now: Timestamp) -> Vec<Message> {
    [present(window, now), story::lines(&window.story, now)].concat()
}

fn present(window: &EntryWindow, now: Timestamp) -> Vec<Message> {
    let Some(entry) = &window.entry else {
        return vec![msg!("inspect-missing", key = window.key, database = window.database)];
    };
    let mut facts = vec![
        msg!(
            "inspect-key",
            key = window.key,
            database = window.database,
            kind = entry.kind,
            encoding = entry.encoding
        ),
        value(entry),
        msg!(
            "inspect-memory",
            key_bytes = entry.key_bytes,
            value_bytes = entry.value_bytes,
            charged = entry.charged_bytes
        ),
    ];
    facts.extend(chain(&entry.chain));
    facts.extend(standing(entry.order.standing));
    facts.push(place_in_line(&entry.order));
    facts.extend(
        entry.expiry.map_or_else(|| vec![msg!("inspect-no-ttl")], |place| expiry(place, now)),
    );
    facts
}

fn value(entry: &EntryFacts) -> Message {
    let shown = entry.preview.iter().map(text::name).collect::<Vec<_>>().join(" ");
    match entry.elements {
        None => msg!("inspect-string", value = shown),
        Some(count) => msg!("inspect-elements", count = count, first = shown),
    }
}

fn link(key: Option<Label>) -> Argument {
    key.map_or_else(|| msg!("inspect-no-link").into(), Argument::from)
}

fn neighbour(neighbour: Option<Neighbour>) -> Argument {
    match neighbour {
        Some(Neighbour { key, elsewhere: Some(database) }) => {
            msg!("key-of-database", key = key, database = database).into()
        }
        _ => link(neighbour.map(|it| it.key)),
    }
}

fn chain(place: &ChainPlace) -> [Message; 2] {
    let ChainPlace { function, bucket, buckets, chain_len, .. } = *place;
    let (hash, bucket) = (ungrouped(place.hash), ungrouped(bucket));
    let picked = if place.is_in_old_array {
        msg!(
            "inspect-old-bucket",
            function = function,
            hash = hash,
            bucket = bucket,
            buckets = buckets
        )
    } else {
        msg!("inspect-bucket", function = function, hash = hash, bucket = bucket, buckets = buckets)
    };
    let (previous, next) = (link(place.previous), link(place.next));
    [
        picked,
        msg!(
            "inspect-chain",
            number = place.depth + 1,
            length = chain_len,
            previous = previous,
            next = next
        ),
    ]
}

fn standing(standing: Standing) -> Option<Message> {
    Some(match standing {
        Standing::Listed { newer, older } => {
            msg!("inspect-listed", newer = neighbour(newer), older = neighbour(older))
        }
        Standing::Counted { uses } => msg!("inspect-counted", uses = uses),
        Standing::Scored(Score::IdleSeconds(seconds)) => msg!("inspect-idle", seconds = seconds),
        Standing::Scored(Score::Counter(counter)) => msg!("inspect-counter", counter = counter),
        Standing::Scored(Score::Deadline(_) | Score::Nothing) => return None,
    })
}

fn place_in_line(place: &OrderPlace) -> Message {
    match place.keys_ahead {
        Some(ahead) => msg!("inspect-in-line", ahead = ahead, candidates = place.candidates),
        None => msg!("inspect-not-in-line"),
    }
}

fn expiry(place: ExpiryPlace, now: Timestamp) -> Vec<Message> {
    let ttl = match place.deadline.ms_since(now) {
        left @ 0.. => msg!("inspect-ttl", time = duration(left)),
        overdue => msg!("inspect-overdue", time = duration(overdue)),
    };
    let record = place.heap.map(|(index, records)| match index {
        Some(index) => msg!("inspect-record", index = ungrouped(index), records = records),
        None => msg!("inspect-some-record", records = records),
    });
    std::iter::once(ttl).chain(record).collect()
}
