//! Exact `volatile-ttl`: the victim is at the top of the heap of deadlines.

use super::{DeadlineHeap, EvictionPolicy, Keys, Search};
use crate::engine::keyspace::windows::{EXACT_UP_TO, count_among};
use crate::structures::handle::Handle;
use crate::trace::keyspace::Choice;
use crate::trace::order::Method;
use crate::trace::{Figure, Window};

#[derive(Clone, Debug, PartialEq)]
pub struct SoonestDeadline;

impl EvictionPolicy for SoonestDeadline {
    fn victims(&mut self, search: &mut Search) -> Vec<(Handle, Choice)> {
        let Some(heap) = search.heap.take() else { return Vec::new() };
        let (mut victims, mut set_aside) = (Vec::new(), Vec::new());
        while victims.is_empty() && !heap.is_empty() {
            match heap.pop(search.tracer) {
                Some((key, record)) if search.is_spared(key) => set_aside.push((key, record)),
                Some((key, _)) => victims.push((key, Choice::SoonestDeadline)),
                None => {}
            }
        }
        set_aside.into_iter().for_each(|(key, record)| heap.push(key, record, search.tracer));
        victims
    }

    fn window(&self, _: usize, keys: &Keys) -> Window {
        keys.unordered_window(Method::HeapTop).into()
    }

    fn keys_ahead(&self, key: Handle, keys: &Keys, heap: Option<&DeadlineHeap>) -> Option<Figure> {
        let own = keys.entry(key).deadline()?;
        let verdicts = heap?.spread_of_deadlines(EXACT_UP_TO).map(|deadline| deadline < own);
        Some(count_among(verdicts, keys.candidate_count()))
    }
}
