//! Keeping a lock, and the two ways to leave it: unlocking and crashing.

use super::sending::{LockScript, Part, RELEASE, RENEW};
use super::{Actor, Hold, RENEWAL_MS, WATCHDOG_LEASE_MS, redlock};
use crate::engine::{CommandError, Reply};
use crate::script::locking::{LockKind, REDLOCK_ENGINES};
use crate::structures::arena::Id;
use crate::structures::bytes::Bytes;
use crate::trace::Label;
use crate::trace::timers::{Chore, Deed};
use crate::words::text::{number, word};

/// What the parts of one lock answered to a script.
struct Answers {
    /// Of the parts that answered with a number, the largest first.
    numbers: Vec<i64>,
    needed: usize,
    unanswered: usize,
    error: Option<CommandError>,
}

impl Answers {
    /// The largest number that enough parts reach.
    fn agreed(&self) -> i64 {
        self.numbers.get(self.needed - 1).copied().unwrap_or(0)
    }
}

impl Actor<'_> {
    /// Records a belief. Returns a client that already had the same one.
    pub(super) fn keep(&mut self, hold: Hold) -> Option<Label> {
        let (client, now) = (self.label(), self.now());
        let rival = self.locks.timeline.believe(hold.name.label(), client, hold.valid_until, now);
        self.client().holds.push(hold);
        rival
    }

    fn ask_all(
        &mut self,
        script: &LockScript,
        name: &Bytes,
        kind: LockKind,
        lease_ms: i64,
    ) -> Answers {
        let parts = Part::all_of(std::slice::from_ref(name), kind);
        let mut answers = Answers {
            numbers: Vec::new(),
            needed: Part::quorum(&parts),
            unanswered: 0,
            error: None,
        };
        for part in &parts {
            match self.run(script, part, lease_ms) {
                None => answers.unanswered += 1,
                Some(Reply::Integer(number)) => answers.numbers.push(number),
                Some(Reply::Error(error)) => answers.error = Some(error),
                Some(_) => {}
            }
        }
        answers.numbers.sort_unstable_by(|a, b| b.cmp(a));
        answers
    }

    /// The watchdog: a timer that sets itself again. It never looks at how the job is going.
    pub(super) fn renew(&mut self, timer: Id) {
        let holds = &mut self.client().holds;
        let Some(place) = holds.iter().position(|hold| hold.renewal == Some(timer)) else { return };
        let hold = holds.remove(place);
        let (name, now, lease_ms) = (hold.name.clone(), self.now(), WATCHDOG_LEASE_MS);
        let answers = self.ask_all(&RENEW, &name, hold.kind, lease_ms);
        if answers.agreed() == 0 {
            // Nothing interrupts the job, so the belief goes on.
            self.keep(Hold { renewal: None, valid_until: hold.valid_until.min(now), ..hold });
            return self.report(&name, Deed::Lost);
        }
        let valid_until =
            now.plus_ms(redlock::validity_ms(hold.kind, lease_ms, answers.unanswered));
        let renewal = Some(self.set_timer(Chore::Renew, &name, RENEWAL_MS));
        self.keep(Hold { lease_ms, valid_until, renewal, ..hold });
        self.report(&name, Deed::Renewed { lease_ms });
    }

    pub(super) fn unlock(&mut self, names: &[Bytes]) {
        let (mut released, mut first_error) = (Vec::new(), None);
        for name in names {
            match self.release(name) {
                Ok(0) => released.push(word(name)),
                Ok(1) => released.push(format!("{} (1 hold left)", word(name))),
                Ok(left) => released.push(format!("{} ({} holds left)", word(name), number(left))),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if !released.is_empty() {
            self.answer(Ok(format!("released {}", released.join(" "))));
        }
        if let Some(error) = first_error {
            self.answer(Err(error));
        }
    }

    /// Returns the holds left. Only the engine knows who owns a lock, so it is asked even by a
    /// client that never took it.
    fn release(&mut self, name: &Bytes) -> Result<usize, CommandError> {
        let hold = self.client().take_hold(name);
        let (kind, lease_ms) = hold
            .as_ref()
            .map_or((LockKind::Unfair, WATCHDOG_LEASE_MS), |hold| (hold.kind, hold.lease_ms));
        let (answers, now) = (self.ask_all(&RELEASE, name, kind, lease_ms), self.now());
        let holds_left =
            hold.as_ref().map_or(0, |hold| (hold.count - 1).min(answers.agreed() as usize));
        match hold {
            Some(hold) if holds_left > 0 => {
                let valid_until =
                    now.plus_ms(redlock::validity_ms(kind, lease_ms, answers.unanswered));
                self.keep(Hold { count: holds_left, valid_until, ..hold });
            }
            Some(hold) => {
                self.cancel_timers(hold.renewal);
                self.locks.timeline.let_go(name.label(), self.label(), now);
            }
            None => {}
        }
        if answers.unanswered == REDLOCK_ENGINES {
            return Err(CommandError::fixed(
                "ERR no engine answered, so the lock stays until its lease ends",
            ));
        }
        if answers.numbers.is_empty() {
            self.report(name, Deed::NotOwner);
            let not_owner = format!("ERR {} does not hold {}", self.client().name, word(name));
            return Err(answers.error.unwrap_or_else(|| CommandError::new(not_owner)));
        }
        self.report(name, Deed::Released { holds_left });
        Ok(holds_left)
    }

    /// The process dies with its timers and connections. Its keys stay where they are.
    pub(super) fn crash(&mut self) {
        let timers: Vec<Id> = self.client().timers().collect();
        self.cancel_timers(timers);
        self.disconnect();
        let client = self.client();
        client.holds.clear();
        client.waiting = None;
        client.crashes += 1;
        self.locks.timeline.crash(self.label(), self.engines.now());
        self.report(&Bytes::default(), Deed::Crashed);
        self.answer(Ok("crashed".to_owned()));
    }
}
