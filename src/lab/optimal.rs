//! Belady's rule: evict the key whose next request is furthest off.
//!
//! **Idea.** No cache that admits every missed key can have more hits. It needs the future, so
//! it is a yardstick and not a policy: one backward pass over the requests supplies that future.
//!
//! **TTLs.** A key that will expire before its next request is as good as never wanted again.
//! So is one that will first be written or deleted.
//!
//! **Cost.** O(log capacity) for each request.

use std::collections::BTreeSet;

use super::requests::{Act, Requests};

const NEVER: u32 = u32::MAX;

pub(super) struct Oracle<'a> {
    requests: &'a Requests,
    capacity: usize,
    /// By position: where the same key is next requested.
    next_request: Vec<u32>,
    /// The cached keys, each behind the position of its next hit.
    cached: BTreeSet<(u32, u32)>,
    /// By key.
    deadlines_ms: Vec<i64>,
}

impl<'a> Oracle<'a> {
    pub fn new(requests: &'a Requests, capacity: usize) -> Self {
        let mut upcoming = vec![NEVER; requests.keys.distinct()];
        let mut next_request = vec![NEVER; requests.keys.order().len()];
        for (position, &key) in requests.keys.order().iter().enumerate().rev() {
            let wanted_at =
                if requests.act(position).is_request() { position as u32 } else { NEVER };
            next_request[position] = std::mem::replace(&mut upcoming[key as usize], wanted_at);
        }
        let deadlines_ms = vec![i64::MAX; requests.keys.distinct()];
        Self { requests, capacity, next_request, cached: BTreeSet::new(), deadlines_ms }
    }

    /// Notes the request at `position`, and names the key that must make room for it, if any.
    pub fn victim_for(&mut self, position: usize, hit: bool) -> Option<u32> {
        let key = self.requests.keys.order()[position];
        let act = self.requests.act(position);
        self.cached.remove(&(if hit { position as u32 } else { NEVER }, key));
        if act == Act::Delete {
            return None;
        }
        let victim = if self.cached.len() < self.capacity { None } else { self.cached.pop_last() };
        let deadline_ms = &mut self.deadlines_ms[key as usize];
        if let Some(ttl_ms) = self.requests.ttl_ms(key).filter(|_| act.sets(hit)) {
            *deadline_ms = self.requests.arrival_ms(position) + ttl_ms;
        }
        let next = self.next_request[position];
        let lives = self.requests.arrival_ms(next as usize) < *deadline_ms;
        self.cached.insert((if lives { next } else { NEVER }, key));
        victim.map(|(_, key)| key)
    }
}
