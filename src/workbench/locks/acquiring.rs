//! Trying for a lock, waiting for it, and giving up.
//!
//! Every kind of lock is taken the same way: ask each of its parts in turn, and keep them only if
//! enough said yes. A waiter never polls. It sleeps until a part that refused it publishes its
//! release, or until that part's lease should have ended, since a crashed holder publishes nothing.

use super::sending::{ACQUIRE, ACQUIRE_FAIR, LEAVE_QUEUE, Part, RELEASE};
use super::{Actor, Hold, RENEWAL_MS, WATCHDOG_LEASE_MS, Waiting, redlock};
use crate::engine::{CommandError, Reply};
use crate::script::locking::{LockKind, LockRequest, REDLOCK_ENGINES, spell_names};
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::trace::timers::{Chore, Deed};

/// What one round of asking came to.
#[derive(Default)]
struct Round {
    granted: Vec<Part>,
    refused: Vec<Part>,
    /// When the first of those leases ends.
    retry_in_ms: Option<i64>,
    unanswered: usize,
    error: Option<CommandError>,
}

enum Attempt {
    Acquired { valid_ms: i64, votes: usize },
    Refused(Round),
    Failed(CommandError),
}

impl Actor<'_> {
    pub(super) fn lock(&mut self, request: &LockRequest) {
        let attempt = self.attempt(request);
        if !matches!(attempt, Attempt::Refused(_)) || request.wait_ms == Some(0) {
            return self.conclude(request, Some(attempt));
        }
        let give_up =
            request.wait_ms.map(|ms| self.set_timer(Chore::GiveUp, &request.names[0], ms));
        self.client().waiting = Some(Waiting { request: request.clone(), retry: None, give_up });
        let (client, now) = (self.label(), self.now());
        request.names.iter().for_each(|name| self.locks.timeline.wait(name.label(), client, now));
        self.answer(Ok(format!("waiting for {}", spell_names(&request.names))));
        self.sleep_or_conclude(request, attempt);
    }

    /// A message came.
    pub(super) fn wake(&mut self) {
        let Some(Waiting { request, .. }) = self.client().waiting.clone() else { return };
        self.report(&request.names[0], Deed::Woken);
        let attempt = self.attempt(&request);
        self.sleep_or_conclude(&request, attempt);
    }

    /// One of a waiter's two timers fired.
    pub(super) fn stop_sleeping(&mut self, timer: Id) {
        let Some(waiting) = &mut self.client().waiting else { return };
        let request = waiting.request.clone();
        if waiting.give_up.take_if(|id| *id == timer).is_some() {
            return self.conclude(&request, None);
        }
        waiting.retry = None;
        let attempt = self.attempt(&request);
        self.sleep_or_conclude(&request, attempt);
    }

    fn attempt(&mut self, request: &LockRequest) -> Attempt {
        let (parts, lease_ms) = (Part::all_of(&request.names, request.kind), lease_of(request));
        let needed = Part::quorum(&parts);
        let mut round = self.ask(&parts, needed, lease_ms);
        let votes = round.granted.len();
        if votes >= needed {
            match redlock::validity_ms(request.kind, lease_ms, round.unanswered) {
                valid_ms @ 1.. => return Attempt::Acquired { valid_ms, votes },
                _ => {
                    round.error = Some(CommandError::fixed(
                        "ERR the lease was over before a majority had granted it",
                    ))
                }
            }
        }
        if let Some(first) = round.granted.first() {
            self.report(&first.name, Deed::Retreated { taken: votes, needed });
        }
        for part in &round.granted {
            // A part that it held before goes back to the lease that it had.
            let lease_ms = self.client().hold(&part.name).map_or(lease_ms, |hold| hold.lease_ms);
            self.run(&RELEASE, part, lease_ms);
        }
        round.error.take().map_or(Attempt::Refused(round), Attempt::Failed)
    }

    /// Asks the parts in order, for as long as `needed` of them could still say yes.
    fn ask(&mut self, parts: &[Part], needed: usize, lease_ms: i64) -> Round {
        let mut round = Round::default();
        for (asked, part) in parts.iter().enumerate() {
            if round.granted.len() + parts.len() - asked < needed {
                break;
            }
            let script = if part.kind == LockKind::Fair { &ACQUIRE_FAIR } else { &ACQUIRE };
            match self.run(script, part, lease_ms) {
                None => round.unanswered += 1,
                Some(Reply::Error(error)) => round.error = Some(error),
                Some(Reply::Integer(left_ms)) => {
                    round.refused.push(part.clone());
                    // -1 is a key with no TTL.
                    let lease_ends = (left_ms >= 0).then_some(left_ms);
                    round.retry_in_ms = round.retry_in_ms.into_iter().chain(lease_ends).min();
                }
                Some(_) => round.granted.push(part.clone()),
            }
        }
        round
    }

    fn sleep_or_conclude(&mut self, request: &LockRequest, attempt: Attempt) {
        let Attempt::Refused(Round { refused, retry_in_ms, .. }) = attempt else {
            return self.conclude(request, Some(attempt));
        };
        let obstacle = refused.first().map_or(&request.names[0], |part| &part.name).clone();
        self.listen_to(refused);
        let earlier = self.client().waiting.as_mut().and_then(|waiting| waiting.retry.take());
        self.cancel_timers(earlier);
        let retry = retry_in_ms.map(|ms| self.set_timer(Chore::Retry, &obstacle, ms));
        if let Some(waiting) = &mut self.client().waiting {
            waiting.retry = retry;
        }
        self.report(&obstacle, Deed::Slept { retry_in_ms });
    }

    /// Ends a request with its last attempt, or with none when time ran out.
    fn conclude(&mut self, request: &LockRequest, attempt: Option<Attempt>) {
        if let Some(waiting) = self.client().waiting.take() {
            self.cancel_timers(waiting.retry.into_iter().chain(waiting.give_up));
            self.listen_to(Vec::new());
            self.locks.timeline.stop_waiting(self.label(), self.engines.now());
        }
        let names = spell_names(&request.names);
        if let Some(Attempt::Acquired { valid_ms, votes }) = attempt {
            let votes = (request.kind == LockKind::Redlock).then_some(votes);
            request.names.iter().for_each(|name| self.begin_hold(name, request, valid_ms, votes));
            let on = votes.map(|votes| format!(" on {votes} of {REDLOCK_ENGINES} engines"));
            return self.answer(Ok(format!("acquired {names}{}", on.unwrap_or_default())));
        }
        if request.kind == LockKind::Fair {
            self.run(&LEAVE_QUEUE, &Part::all_of(&request.names, request.kind)[0], 0);
        }
        self.locks.timeline.refuse(request.names[0].label(), self.label(), self.engines.now());
        self.report(&request.names[0], Deed::GaveUp);
        self.answer(match attempt {
            Some(Attempt::Failed(error)) => Err(error),
            _ => Ok(format!("gave up on {names}")),
        });
    }

    fn begin_hold(
        &mut self,
        name: &Bytes,
        request: &LockRequest,
        valid_ms: i64,
        votes: Option<usize>,
    ) {
        let earlier = self.client().take_hold(name);
        let (count, mut renewal) = earlier.map_or((1, None), |hold| (hold.count + 1, hold.renewal));
        if request.lease_ms.is_none() && renewal.is_none() {
            renewal = Some(self.set_timer(Chore::Renew, name, RENEWAL_MS));
        }
        let (kind, lease_ms, valid_until) =
            (request.kind, lease_of(request), self.now().plus_ms(valid_ms));
        let rival =
            self.keep(Hold { name: name.clone(), kind, count, lease_ms, valid_until, renewal });
        self.report(name, Deed::Acquired { valid_ms, watchdog: renewal.is_some(), votes });
        if let Some(other) = rival {
            self.report(name, Deed::Overlapped { other });
        }
    }
}

fn lease_of(request: &LockRequest) -> i64 {
    request.lease_ms.unwrap_or(WATCHDOG_LEASE_MS)
}
