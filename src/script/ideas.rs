//! The ideas that `:help` explains, each with the lesson that teaches it.

use super::directive::View;
use crate::narration::legend::{COLOURS, legend};
use crate::trace::Panel;
use crate::words::{Message, msg, text};

pub struct Idea {
    /// The first is its name in lists. The others are terms that its text explains too.
    pub names: &'static [&'static str],
    text: Message,
    pub lesson: &'static str,
    /// Where to watch it.
    pub view: View,
    has_legend: bool,
}

const fn idea(
    names: &'static [&'static str],
    text: Message,
    lesson: &'static str,
    view: View,
) -> Idea {
    Idea { names, text, lesson, view, has_legend: false }
}

/// In teaching order.
#[rustfmt::skip]
pub static IDEAS: &[Idea] = &[
    idea(&["hash-table", "hashtable", "dict", "dictionary", "keyspace", "hash-map"], msg!("idea-hash-table"), "one-set", View::One(Panel::Buckets)),
    idea(&["hash-function", "hashing", "djb2", "siphash", "byte-sum"], msg!("idea-hash-function"), "ruin-the-hash", View::One(Panel::Buckets)),
    idea(&["bucket"], msg!("idea-bucket"), "collisions", View::One(Panel::Buckets)),
    idea(&["collision", "chain", "chaining"], msg!("idea-collision"), "collisions", View::One(Panel::Buckets)),
    idea(&["load-factor", "load"], msg!("idea-load-factor"), "collisions", View::One(Panel::Buckets)),
    idea(&["rehash", "rehashing", "resize", "resizing", "incremental-rehash"], msg!("idea-rehash"), "slow-rehash", View::One(Panel::Buckets)),
    idea(&["open-addressing", "probing", "linear-probing", "tombstone"], msg!("idea-open-addressing"), "tombstones", View::One(Panel::Value)),
    idea(&["pointer", "link", "nil", "sentinel"], msg!("idea-pointer"), "lru-cache", View::One(Panel::Lru)),
    idea(&["linked-list", "doubly-linked-list", "node"], msg!("idea-linked-list"), "lru-cache", View::One(Panel::Lru)),
    idea(&["ttl", "time-to-live", "deadline"], msg!("idea-ttl"), "never-expires", View::One(Panel::Heap)),
    idea(&["expiry", "expiration", "expired", "passive-expiry", "active-expiry"], msg!("idea-expiry"), "dead-but-there", View::One(Panel::Heap)),
    idea(&["heap", "min-heap", "ttl-heap", "binary-heap", "priority-queue"], msg!("idea-heap"), "ttl-heap", View::One(Panel::Heap)),
    idea(&["stale-record", "stale", "lazy-deletion"], msg!("idea-stale-record"), "stale-records", View::One(Panel::Heap)),
    idea(&["eviction", "evict", "evicted", "victim", "eviction-policy"], msg!("idea-eviction"), "eviction-victim", View::One(Panel::Lru)),
    idea(&["lru", "least-recently-used", "lru-list", "recency"], msg!("idea-lru"), "lru-cache", View::One(Panel::Lru)),
    idea(&["lfu", "least-frequently-used", "frequency"], msg!("idea-lfu"), "scan-wrecks-lru", View::One(Panel::Lru)),
    idea(&["sampling", "sample", "pool", "eviction-pool", "approximate-lru"], msg!("idea-sampling"), "sampled-lru", View::One(Panel::Lru)),
    idea(&["volatile", "allkeys"], msg!("idea-volatile"), "allkeys-or-volatile", View::One(Panel::Lru)),
    idea(&["memory", "used-memory", "overhead", "payload", "oom"], msg!("idea-memory"), "key-cost", View::One(Panel::Memory)),
    idea(&["encoding", "conversion"], msg!("idea-encoding"), "cached-object", View::One(Panel::Value)),
    idea(&["sds", "string", "raw", "embstr", "int", "simple-dynamic-string"], msg!("idea-sds"), "growing-string", View::One(Panel::Value)),
    idea(&["listpack", "ziplist"], msg!("idea-listpack"), "ziplist-to-listpack", View::One(Panel::Value)),
    idea(&["intset", "binary-search"], msg!("idea-intset"), "mutual-friends", View::One(Panel::Value)),
    idea(&["quicklist"], msg!("idea-quicklist"), "quicklist", View::One(Panel::Value)),
    idea(&["skip-list", "tower", "span"], msg!("idea-skip-list"), "leaderboard", View::One(Panel::Value)),
    idea(&["bitmap", "bitset"], msg!("idea-bitmap"), "daily-active-users", View::One(Panel::Value)),
    idea(&["hyperloglog", "hll", "register", "sparse", "dense"], msg!("idea-hyperloglog"), "unique-visitors", View::One(Panel::Value)),
    idea(&["geohash"], msg!("idea-geohash"), "places-nearby", View::One(Panel::Value)),
    idea(&["stream", "radix-tree", "trie", "rax"], msg!("idea-stream"), "stream-log", View::One(Panel::Value)),
    idea(&["consumer-group", "consumer", "pending-entry", "pel", "lag"], msg!("idea-consumer-group"), "crashed-worker", View::One(Panel::Value)),
    idea(&["transaction", "rollback", "atomic", "atomicity"], msg!("idea-transaction"), "no-rollback", View::One(Panel::Clients)),
    idea(&["watch", "optimistic-locking", "race", "race-condition"], msg!("idea-watch"), "one-balance", View::One(Panel::Clients)),
    idea(&["pub/sub", "publish-subscribe", "channel", "subscriber"], msg!("idea-pubsub"), "nobody-heard", View::One(Panel::Clients)),
    idea(&["blocking", "blocked"], msg!("idea-blocking"), "job-queue", View::One(Panel::Clients)),
    idea(&["client-side-caching", "tracking", "invalidation"], msg!("idea-client-side-caching"), "client-cache", View::One(Panel::Clients)),
    idea(&["event-loop", "loop", "thread", "single-thread", "latency"], msg!("idea-event-loop"), "one-thread", View::One(Panel::Loop)),
    idea(&["slow-log"], msg!("idea-slow-log"), "one-slow-command", View::One(Panel::Loop)),
    idea(&["resp", "protocol"], msg!("idea-resp"), "pipelining", View::One(Panel::Loop)),
    idea(&["pipelining", "pipeline", "round-trip", "rtt"], msg!("idea-pipelining"), "pipelining", View::One(Panel::Loop)),
    idea(&["script", "lua"], msg!("idea-script"), "wrong-unlock", View::One(Panel::Replies)),
    idea(&["lock", "distributed-lock", "mutex", "lease"], msg!("idea-lock"), "lease-runs-out", View::One(Panel::Timers)),
    idea(&["reentrancy", "reentrant", "reentrant-lock"], msg!("idea-reentrancy"), "reentrancy", View::One(Panel::Value)),
    idea(&["watchdog", "renewal"], msg!("idea-watchdog"), "watchdog", View::One(Panel::Timers)),
    idea(&["fair-lock", "fairness"], msg!("idea-fair-lock"), "fair-lock", View::One(Panel::Timers)),
    idea(&["redlock", "quorum"], msg!("idea-redlock"), "redlock", View::One(Panel::Timers)),
    idea(&["timing-wheel", "wheel", "timer"], msg!("idea-timing-wheel"), "timing-wheel", View::One(Panel::Timers)),
    idea(&["complexity", "big-o", "cost", "o(1)", "o(n)"], msg!("idea-complexity"), "ruin-the-hash", View::One(Panel::Buckets)),
    idea(&["preset", "textbook", "redis"], msg!("idea-preset"), "slow-rehash", View::All),
    idea(&["step", "film"], msg!("idea-step"), "one-set", View::One(Panel::Code)),
    idea(&["marks", "legend", "symbols", "colours", "colors"], msg!("idea-marks"), "tour", View::All).with_legend(),
];

/// `Load Factor`, `load_factor` and `load-factors` are all spelled `loadfactor`.
fn plain_spelling(name: &str) -> String {
    let letters = name.chars().filter(|sign| !" -_/".contains(*sign));
    let mut plain: String = letters.flat_map(char::to_lowercase).collect();
    if plain.ends_with('s') {
        plain.pop();
    }
    plain
}

pub fn find(topic: &str) -> Option<&'static Idea> {
    let wanted = plain_spelling(topic);
    IDEAS.iter().find(|idea| idea.names.iter().any(|name| plain_spelling(name) == wanted))
}

impl Idea {
    const fn with_legend(mut self) -> Self {
        self.has_legend = true;
        self
    }

    pub fn name(&self) -> &'static str {
        self.names[0]
    }

    /// Its paragraphs, of which the last says where to learn more.
    pub fn paragraphs(&self) -> Vec<Message> {
        let mut paragraphs = vec![self.text.clone()];
        if self.has_legend {
            let signs = legend();
            let column = signs.iter().map(|(sign, _)| text::width(sign)).max().unwrap_or(0);
            paragraphs.extend(signs.into_iter().map(|(sign, meaning)| {
                msg!("help-row", typed = text::pad(sign, column), meaning = meaning)
            }));
            paragraphs.push(COLOURS);
        }
        paragraphs.push(msg!(
            "help-learn-more",
            lesson = self.lesson,
            view = self.view.to_string()
        ));
        paragraphs
    }
}
