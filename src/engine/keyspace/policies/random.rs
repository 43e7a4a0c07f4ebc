//! Random eviction: any key will do, so nothing is kept.

use super::{DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::engine::keyspace::DATABASES;
use crate::structures::handle::Handle;
use crate::structures::hash_table::FAIR_SAMPLE;
use crate::trace::keyspace::Choice;
use crate::trace::order::Method;
use crate::trace::{Figure, Window};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnyKey {
    /// The databases take turns.
    next_table: u8,
}

impl EvictionPolicy for AnyKey {
    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)> {
        loop {
            let found = search.keys.sample(self.next_table, FAIR_SAMPLE, search.random);
            self.next_table = (self.next_table + 1) % DATABASES as u8;
            if found.is_empty() {
                continue;
            }
            let key = found[search.random.below(found.len())];
            if !search.is_spared(key) {
                return vec![(key, Choice::Random)];
            }
        }
    }

    fn window(&self, _: usize, keys: &Keys) -> Window {
        keys.unordered_window(Method::Random).into()
    }

    fn keys_ahead(&self, _: Handle, _: &Keys, _: Option<&DeadlineHeap>) -> Option<Figure> {
        None
    }
}
