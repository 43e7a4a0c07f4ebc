//! The eviction policies. Each has a file, and the keyspace knows them only by [`EvictionPolicy`].

mod frequency;
mod never;
mod pool;
mod random;
mod recency;
mod sampling;
mod soonest;

use std::collections::BTreeMap;

use self::frequency::LeastFrequent;
use self::never::NoEviction;
use self::pool::BestOfSamples;
use self::random::AnyKey;
use self::recency::LeastRecent;
use self::soonest::SoonestDeadline;
use super::access::Access;
use super::keys::Keys;
use crate::engine::settings::{Rule, Settings};
use crate::structures::deadline_heap::DeadlineHeap;
use crate::structures::handle::{Handle, NewHandles};
use crate::structures::random::Random;
use crate::trace::entry::Standing;
use crate::trace::keyspace::Choice;
use crate::trace::{Figure, Tracer, Window};

/// A way to choose victims. It hears only of *candidates*, the keys that it may evict. The methods
/// that have a body are for a policy that keeps something for each key.
pub(super) trait EvictionPolicy {
    fn added(&mut self, _key: Handle, _keys: &Keys, _tracer: &Tracer) {}

    /// The key's 24 bits were `before` until this use.
    fn used(&mut self, _key: Handle, _before: Access, _keys: &Keys, _tracer: &Tracer) {}

    fn removed(&mut self, _key: Handle, _keys: &Keys, _tracer: &Tracer) {}

    /// At least one victim, the best first. The caller knows that one exists.
    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)>;

    fn window(&self, scroll: usize, keys: &Keys) -> Window;

    /// How many keys deserve eviction more than this one; `None` if only chance decides.
    fn keys_ahead(&self, key: Handle, keys: &Keys, heap: Option<&DeadlineHeap>) -> Option<Figure>;

    fn standing(&self, key: Handle, keys: &Keys) -> Standing {
        Standing::Scored(keys.score(key))
    }

    /// Every candidate as the window lists them, if the policy keeps them in an order.
    fn in_order(&self) -> Option<Box<dyn Iterator<Item = Handle> + '_>> {
        None
    }

    /// Takes over the counts of use that a snapshot has.
    fn recount(&mut self, _uses: &BTreeMap<Handle, u32>) {}

    /// Follows the keys to their new handles.
    fn renumber(&mut self, _new: &NewHandles, _keys: &Keys) {}

    /// The memory that it spends on each candidate.
    fn node_bytes(&self) -> usize {
        0
    }

    /// The memory that it still holds for keys that have left.
    fn vacant_bytes(&self) -> usize {
        0
    }
}

/// What a policy may use while it looks for victims.
pub(super) struct Search<'a> {
    pub keys: &'a Keys,
    /// Keys that must stay, sorted.
    pub spared: &'a [Handle],
    pub heap: Option<&'a mut DeadlineHeap>,
    pub random: &'a mut Random,
    pub tracer: &'a Tracer,
}

impl Search<'_> {
    fn is_spared(&self, key: Handle) -> bool {
        self.spared.binary_search(&key).is_ok()
    }

    /// The first victims of a policy that keeps an order. They are taken in batches, so that
    /// spared keys at the victims' end are not passed again for each one.
    fn first_of(&self, line: impl Iterator<Item = (Handle, Choice)>) -> Vec<(Handle, Choice)> {
        line.filter(|(key, _)| !self.is_spared(*key)).take(self.spared.len().max(1)).collect()
    }
}

macro_rules! policies {
    ($($policy:ident),*) => {
        /// Whichever policy is on. An enum, so that the keyspace can be cloned and compared.
        #[derive(Clone, Debug, PartialEq)]
        pub(super) enum Order {
            $($policy($policy),)*
        }

        impl Order {
            pub fn policy(&self) -> &dyn EvictionPolicy {
                match self {
                    $(Self::$policy(policy) => policy,)*
                }
            }

            pub fn policy_mut(&mut self) -> &mut dyn EvictionPolicy {
                match self {
                    $(Self::$policy(policy) => policy,)*
                }
            }
        }
    };
}

policies!(LeastRecent, LeastFrequent, SoonestDeadline, BestOfSamples, AnyKey, NoEviction);

impl Order {
    pub fn new(settings: &Settings) -> Self {
        let is_exact = settings.is_exact();
        match settings.policy.rule {
            // Without eviction the list is still kept, for the class to see.
            Rule::Lru | Rule::Lrm | Rule::Never if is_exact => {
                Self::LeastRecent(Default::default())
            }
            Rule::Lfu if is_exact => Self::LeastFrequent(Default::default()),
            Rule::Ttl if is_exact => Self::SoonestDeadline(SoonestDeadline),
            Rule::Lru | Rule::Lrm | Rule::Lfu | Rule::Ttl => {
                Self::BestOfSamples(Default::default())
            }
            Rule::Random => Self::AnyKey(Default::default()),
            Rule::Never => Self::NoEviction(NoEviction),
        }
    }
}
