//! Who believed they held which lock, and when. It is only ever drawn: no client reads it.

use super::Locks;
use crate::engine::call::{TimeUnit, integer};
use crate::engine::command::{self, Class, Flags};
use crate::engine::{Engine, Reply};
use crate::trace::clients::client_tint;
use crate::trace::timers::{Deed, Span, Stance};
use crate::trace::{Label, Timestamp, Tracer};
use crate::workbench::engines::Engines;

/// More than a tall screen has rows for.
const SPANS_KEPT: usize = 64;
/// The latest of one span. More would run together on its bar.
const RENEWALS_KEPT: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    spans: Vec<Span>,
    /// Once true it stays so, or the wheel would come and go with its timers.
    pub wheel_matters: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Chosen,
    Crash,
}

fn is_belief_in(lock: Label, span: &Span) -> bool {
    span.lock == lock && span.until.is_none() && matches!(span.stance, Stance::Holding { .. })
}

impl Timeline {
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn wait(&mut self, lock: Label, client: Label, now: Timestamp) {
        self.open(lock, client, Stance::Waiting, now);
    }

    /// The client asked, and went away without the lock.
    pub fn refuse(&mut self, lock: Label, client: Label, now: Timestamp) {
        self.open(lock, client, Stance::Refused, now);
        self.close(now, Ending::Chosen, |span| span.stance == Stance::Refused);
    }

    pub fn stop_waiting(&mut self, client: Label, now: Timestamp) {
        self.close(now, Ending::Chosen, |span| {
            span.client == client && span.stance == Stance::Waiting
        });
    }

    /// Starts or extends a belief. If it is new, returns a client that has the same one.
    pub fn believe(
        &mut self,
        lock: Label,
        client: Label,
        lease_ends: Timestamp,
        now: Timestamp,
    ) -> Option<Label> {
        let stance = Stance::Holding { lease_ends };
        let own =
            self.spans.iter_mut().find(|span| is_belief_in(lock, span) && span.client == client);
        match own {
            // A lease that has run out stays in the picture.
            Some(span) if matches!(span.stance, Stance::Holding { lease_ends: old } if old < now.min(lease_ends)) =>
            {
                span.until = Some(now);
                self.open(lock, client, stance, now);
                None
            }
            Some(span) => {
                if matches!(span.stance, Stance::Holding { lease_ends: old } if old < lease_ends) {
                    span.renewals.drain(..span.renewals.len().saturating_sub(RENEWALS_KEPT - 1));
                    span.renewals.push(now);
                }
                (span.stance, span.deleted_by) = (stance, None);
                None
            }
            None => {
                let rival =
                    self.spans.iter().find(|span| is_belief_in(lock, span)).map(|span| span.client);
                if self.believers(lock) == 1 {
                    self.open(lock, Label::default(), Stance::Overlap, now);
                }
                self.open(lock, client, stance, now);
                rival
            }
        }
    }

    pub fn let_go(&mut self, lock: Label, client: Label, now: Timestamp) {
        self.close(now, Ending::Chosen, |span| is_belief_in(lock, span) && span.client == client);
    }

    /// The key is gone, so whoever still counts on it only believes.
    fn end_leases(&mut self, lock: Label, by: Label, now: Timestamp) {
        for span in self.spans.iter_mut().filter(|span| is_belief_in(lock, span)) {
            if matches!(span.stance, Stance::Holding { lease_ends } if lease_ends > now) {
                (span.stance, span.deleted_by) = (Stance::Holding { lease_ends: now }, Some(by));
            }
        }
    }

    pub fn crash(&mut self, client: Label, now: Timestamp) {
        self.close(now, Ending::Crash, |span| span.client == client);
    }

    fn has_lease(&self, lock: Label, client: Label, now: Timestamp) -> bool {
        let mut own =
            self.spans.iter().filter(|span| is_belief_in(lock, span) && span.client == client);
        own.any(|span| matches!(span.stance, Stance::Holding { lease_ends } if lease_ends > now))
    }

    fn believers(&self, lock: Label) -> usize {
        self.spans.iter().filter(|span| is_belief_in(lock, span)).count()
    }

    fn open(&mut self, lock: Label, client: Label, stance: Stance, now: Timestamp) {
        if self.spans.len() == SPANS_KEPT {
            self.spans.remove(self.spans.iter().position(|span| span.until.is_some()).unwrap_or(0));
        }
        self.spans.push(Span { lock, client, stance, from: now, ..Span::default() });
    }

    /// Ends the open spans that `ends` picks, and the overlaps that depended on them.
    fn close(&mut self, now: Timestamp, ending: Ending, ends: impl Fn(&Span) -> bool) {
        for span in self.spans.iter_mut().filter(|span| span.until.is_none() && ends(span)) {
            (span.until, span.crashed) = (Some(now), ending == Ending::Crash);
        }
        for place in 0..self.spans.len() {
            let span = &self.spans[place];
            if span.stance == Stance::Overlap
                && span.until.is_none()
                && self.believers(span.lock) < 2
            {
                self.spans[place].until = Some(now);
            }
        }
    }
}

impl Locks {
    /// Puts the plain lock on the timeline. A client believes it holds a key from a successful
    /// `SET key token NX` with a TTL, until it sends a DEL, or a script that leaves it no lease.
    pub fn observe(
        &mut self,
        name: &str,
        words: &[&[u8]],
        reply: &Reply,
        engines: &Engines,
        tracer: &Tracer,
    ) {
        let Some(command) = command::find(words) else { return };
        let (engine, now) = (engines.main(), engines.now());
        let may_take = command.class == Class::Deadline;
        let lease = plain_lease(words.get(3..).filter(|_| may_take).unwrap_or_default(), now);
        if lease.is_none() && self.timeline.is_empty() {
            return;
        }
        let places = command.keys.among(words).unwrap_or_default();
        let Some(key) = places.first().and_then(|&place| words.get(place)) else { return };
        let (client, lock) = (Label::new(name.as_bytes()), Label::new(key));
        let is_script = command.flags.contains(Flags::RUNS_SCRIPT);
        if let Some(lease_ends) = lease {
            let client = labelled(name, engine);
            if *reply == Reply::Nil && self.timeline.believers(lock) > 0 {
                self.timeline.refuse(lock, client, now);
            } else if *reply == Reply::OK
                && let Some(other) = self.timeline.believe(lock, client, lease_ends, now)
            {
                self.report(client, lock, Deed::Overlapped { other }, engines, tracer);
            }
        } else if command.class == Class::Delete {
            self.timeline.let_go(lock, client, now);
            if *reply == Reply::count(places.len()) {
                self.timeline.end_leases(lock, client, now);
            }
        } else if is_script || command.flags.contains(Flags::WRITE) {
            // A holder may extend its lease, by EXPIRE or by a script.
            let holds = self.timeline.has_lease(lock, client, now);
            let sender = holds.then(|| engine.client_named(name.as_bytes())).flatten();
            let entry = sender.and_then(|id| engine.keyspace().peek(engine.database_of(id), key));
            match entry.and_then(|entry| entry.deadline()) {
                Some(lease_ends) => _ = self.timeline.believe(lock, client, lease_ends, now),
                None if is_script => self.timeline.let_go(lock, client, now),
                None => {}
            }
        }
    }
}

/// A client's name, in the colour of its lane in the Clients panel.
pub(super) fn labelled(name: &str, engine: &Engine) -> Label {
    let label = Label::new(name.as_bytes());
    engine.client_named(name.as_bytes()).map_or(label, |id| label.tinted(client_tint(id.0)))
}

fn is(word: &[u8], keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword.as_bytes())
}

fn plain_lease(options: &[&[u8]], now: Timestamp) -> Option<Timestamp> {
    let deadline = options.windows(2).find_map(|pair| {
        let (_, unit) = TimeUnit::OPTIONS.iter().find(|(name, _)| is(pair[0], name))?;
        unit.deadline(integer(pair[1]).ok()?, now)
    });
    deadline.filter(|_| options.iter().any(|option| is(option, "NX")))
}
