//! `noeviction` as Redis has it: keys are still stamped with the clock, and none is evicted.

use super::{Access, DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::structures::handle::Handle;
use crate::trace::keyspace::Choice;
use crate::trace::order::Method;
use crate::trace::{Figure, Tracer, Window};

#[derive(Clone, Debug, PartialEq)]
pub struct NoEviction;

impl EvictionPolicy for NoEviction {
    fn used(&mut self, key: Handle, before: Access, keys: &Keys, tracer: &Tracer) {
        tracer.step(|| (keys.describe_use(key, before), self.window(0, keys)));
    }

    fn victims(&mut self, _: &mut Search) -> Vec<(Handle, Choice)> {
        Vec::new()
    }

    fn window(&self, _: usize, keys: &Keys) -> Window {
        keys.unordered_window(Method::Never).into()
    }

    fn keys_ahead(&self, _: Handle, _: &Keys, _: Option<&DeadlineHeap>) -> Option<Figure> {
        None
    }
}
