pub use crate::trace::keyspace::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub rule: Rule,
    /// Only keys that have a TTL may be evicted.
    pub volatile_only: bool,
}

impl Policy {
    pub const NO_EVICTION: Self = Self::all_keys(Rule::Never);
    pub const ALLKEYS_LRU: Self = Self::all_keys(Rule::Lru);

    /// In the order of Redis's error message.
    pub const NAMED: &[(&str, Self)] = &[
        ("volatile-lru", Self::volatile(Rule::Lru)),
        ("volatile-lfu", Self::volatile(Rule::Lfu)),
        ("volatile-random", Self::volatile(Rule::Random)),
        ("volatile-ttl", Self::volatile(Rule::Ttl)),
        ("volatile-lrm", Self::volatile(Rule::Lrm)),
        ("allkeys-lru", Self::ALLKEYS_LRU),
        ("allkeys-lfu", Self::all_keys(Rule::Lfu)),
        ("allkeys-random", Self::all_keys(Rule::Random)),
        ("allkeys-lrm", Self::all_keys(Rule::Lrm)),
        ("noeviction", Self::NO_EVICTION),
    ];

    const fn all_keys(rule: Rule) -> Self {
        Self { rule, volatile_only: false }
    }

    const fn volatile(rule: Rule) -> Self {
        Self { rule, volatile_only: true }
    }

    pub fn name(self) -> &'static str {
        super::names::name_of(self, Self::NAMED)
    }
}
