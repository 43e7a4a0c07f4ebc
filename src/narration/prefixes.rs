//! The keyspace by prefix, in words.

use crate::trace::prefixes::{Group, PrefixesWindow};
use crate::words::{Message, msg, text};

/// As a pattern for KEYS or `:filter` would have it.
pub fn name(group: &Group) -> Message {
    match group.prefix.full_len() {
        0 => msg!("keys-other"),
        _ => Message::verbatim(text::name(&group.prefix) + "*"),
    }
}

pub fn sentence(window: &PrefixesWindow) -> Option<Message> {
    let largest =
        window.groups.first().filter(|_| window.groups_before == 0 && window.bytes > 0)?;
    Some(msg!("keys-sentence", name = name(largest), percent = window.percent_of(largest)))
}

/// Where the figures come from.
pub fn method(window: &PrefixesWindow) -> Message {
    match window.sampled {
        Some(sampled) => msg!("keys-method-sampled", reads = window.reads, sampled = sampled),
        None => msg!("keys-method", reads = window.reads),
    }
}

/// For a front end without panels.
pub fn lines(window: &PrefixesWindow) -> Vec<Message> {
    let mut lines = Vec::new();
    for group in &window.groups {
        lines.push(msg!(
            "keys-line",
            name = name(group),
            database = group.database,
            keys = group.keys,
            bytes = group.bytes,
            endless = group.keys_without_ttl,
            hits = group.hits,
            misses = group.misses
        ));
        lines.extend(
            group.hottest.map(|it| msg!("keys-line-hottest", key = it.key, reads = it.amount)),
        );
        lines.extend(
            group.largest.map(|it| msg!("keys-line-largest", key = it.key, bytes = it.amount)),
        );
    }
    let left_out = window.group_count - window.groups.len();
    lines.extend((left_out > 0).then(|| msg!("keys-more", count = left_out)));
    lines.push(method(window));
    lines
}
