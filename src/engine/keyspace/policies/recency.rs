//! Exact LRU and LRM: every use moves the key to the front of a list, and the victim is at the back.

use super::{Access, DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::engine::settings::Rule;
use crate::structures::arena::Id;
use crate::structures::handle::{Column, Handle, NewHandles};
use crate::structures::linked_list::LinkedList;
use crate::structures::prices;
use crate::trace::entry::{Neighbour, Standing};
use crate::trace::keyspace::Choice;
use crate::trace::{Figure, Tracer, Window};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LeastRecent {
    list: LinkedList<Handle>,
    /// Each key knows its node.
    nodes: Column<Id>,
}

impl EvictionPolicy for LeastRecent {
    fn added(&mut self, key: Handle, keys: &Keys, tracer: &Tracer) {
        let node = self.list.push_front(key, &|key| keys.item(key), tracer);
        self.nodes.set(key, node);
    }

    fn used(&mut self, key: Handle, _: Access, keys: &Keys, tracer: &Tracer) {
        self.list.move_to_front(self.nodes.get(key), &|key| keys.item(key), tracer);
    }

    fn removed(&mut self, key: Handle, keys: &Keys, tracer: &Tracer) {
        self.list.remove(self.nodes.get(key), &|key| keys.item(key), tracer);
    }

    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)> {
        let choice = match search.keys.settings.policy.rule {
            Rule::Lrm => Choice::LeastRecentlyModified,
            _ => Choice::LeastRecentlyUsed,
        };
        search.first_of(self.list.iter_from_back().map(|key| (key, choice)))
    }

    fn window(&self, scroll: usize, keys: &Keys) -> Window {
        self.list.window(scroll, &|key| keys.item(key)).into()
    }

    fn keys_ahead(&self, key: Handle, keys: &Keys, _: Option<&DeadlineHeap>) -> Option<Figure> {
        keys.place_in_line(key, self.list.iter_from_back(), |key| keys.age(key))
    }

    fn standing(&self, key: Handle, keys: &Keys) -> Standing {
        let neighbours = self.list.neighbours(self.nodes.get(key));
        let describe = |other: Handle| Neighbour {
            key: keys.label(other),
            elsewhere: (other.table != key.table).then(|| keys.databases.number_of(other.table)),
        };
        let [newer, older] = neighbours.map(|neighbour| neighbour.map(describe));
        Standing::Listed { newer, older }
    }

    fn in_order(&self) -> Option<Box<dyn Iterator<Item = Handle> + '_>> {
        Some(Box::new(self.list.iter_from_front()))
    }

    fn renumber(&mut self, new: &NewHandles, keys: &Keys) {
        let old = std::mem::take(self);
        for key in old.list.iter_from_back().filter_map(|key| new.get(key)) {
            self.added(key, keys, &Tracer::off());
        }
    }

    fn node_bytes(&self) -> usize {
        prices::LIST_NODE
    }

    fn vacant_bytes(&self) -> usize {
        self.list.vacant_bytes() + self.nodes.bytes_beyond(self.list.len())
    }
}
